"""The people at this machine: its owner, and the guests on its phones.

They outlast any one table of the match. The machine has one serial number for all of them, so only
one of their acts is on its way at a time.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import inf

from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.api.player_options import PlayerOptions
from net.api.snapshot import Decision, Ending, Outcome, Snapshot
from net.node.duties.requests import PendingRequests
from net.node.duties.timeouts import KICKED_TIME, Deadlines
from net.node.effects import Effects
from net.node.replication.situation import Situation
from net.node.reporting.narrator import Narrator
from net.protocol.member_acts import Asleep, Leave, MemberAct
from net.table.naming import check_name_is_free, name_taken
from net.table.state import Presence, Table
from net.wire.identity import NodeKey, Who
from net.wire.names import appearance, check_visible_name

SILENT_AFTER = 7.0
"""A phone that is awake asks for news more often than this."""
MOST_GUESTS = 24

GUEST_KICKED = Phrase("The others voted to go on without you. Your score is kept.")


class LocalPerson:
    def __init__(self, who: Who, name: str, options: PlayerOptions, heard_at: float) -> None:
        self.who = who
        self.options = options
        self.heard_at = heard_at
        self.requests = PendingRequests(who, name, options)
        self.narrator = Narrator(who)
        self.snapshot = Snapshot(name)
        self.was_here = False
        """They have been at the table since this node started, and not only in its stored log."""
        self.wants_in = heard_at > -inf
        """They are to be brought to the table, even if their phone is silent by then."""
        self.quitting = False
        self.hinted_at: Decision | None = None
        self.ending: Ending | None = None

    def is_silent(self, now: float) -> bool:
        return now >= self.heard_at + SILENT_AFTER

    def options_at(self, table: Table) -> PlayerOptions:
        """As they stand now. Someone who was kicked has stepped away, like it or not."""
        if not self.is_kicked(table):
            return self.options
        return replace(self.options, stepped_away=True, pace=min(self.options.pace, KICKED_TIME))

    def is_kicked(self, table: Table) -> bool:
        return self.who in table.people and table.people[self.who].kicked


class LocalPeople:
    def __init__(self, me: NodeKey, name: str, options: PlayerOptions) -> None:
        self.owner = LocalPerson(Who(me), name, options, heard_at=inf)
        self.by_number = {0: self.owner}
        """With the guests who have gone, so that they can be told why."""
        self._me = me

    def __iter__(self) -> Iterator[LocalPerson]:
        return (person for person in self.by_number.values() if person.ending is None)

    def silent_guests(self, now: float) -> list[Who]:
        return [person.who for person in self if person.is_silent(now)]

    def options_at(self, table: Table) -> dict[int, PlayerOptions]:
        return {number: person.options_at(table) for number, person in self.by_number.items()}

    def add_guest(
        self, table: Table, name: str, now: float, entropy: Callable[[int], bytes], was: int | None
    ) -> LocalPerson:
        """A guest who quit gets their score back with their name. Raises `Refusal`.

        `was` is the number that this phone had before, if it had one.
        """
        key = appearance(check_visible_name(name))
        if sum(1 for _ in self) > MOST_GUESTS:
            raise Refusal(Phrase("This computer has all the phones it can take. Try another."))
        who = Who(self._me, 1 + int.from_bytes(entropy(4)) % (2**32 - 1))
        for it in table.people_of(self._me):
            gone = it.guest and table.presence(it) is Presence.QUIT
            # A hand goes back only to its own phone, or anyone could open it by typing that name.
            allowed = it not in table.seat_holders or it.guest == was
            if gone and allowed and appearance(table.people[it].name) == key:
                who = it
        check_name_is_free(table, who, name)
        if any(appearance(it.requests.name) == key for it in self if it.wants_in):
            raise Refusal(name_taken(name))
        self.by_number = {
            number: it
            for number, it in self.by_number.items()
            if it.ending is None or table.presence(it.who) is Presence.AWAY
        }
        return self._add(who, name, now)

    def follow(self, at: Situation) -> None:
        """Find the guests of a stored log, and notice who has come or gone."""
        table = at.table
        if at.catching_up:
            return
        for who in table.people_of(self._me):
            known = table.people[who]
            if who.guest not in self.by_number and (
                known.present or known.presence is Presence.AWAY
            ):
                watch = known.presence is Presence.WATCHING and not known.queued
                self._add(who, known.name, -inf, watch=watch, stepped_away=known.stepped_away)
        for person in self:
            presence, joining = table.presence(person.who), person.requests.joining
            if table.is_present(person.who):
                person.was_here |= at.current
                person.wants_in &= not at.current
            elif person.who.guest and presence is Presence.KICKED:
                person.ending = Ending(Outcome.LEFT, GUEST_KICKED)
            elif person.who.guest and person.quitting and not joining:
                person.ending = Ending(Outcome.FINISHED if table.over else Outcome.LEFT)

    def move(self, table: Table, gathered_at: float) -> None:
        """The node leaves this table for another of the match, with all who were here."""
        for person in self:
            person.wants_in |= table.is_present(person.who)
            person.requests.move(gathered_at)

    def owed(
        self, at: Situation, deadlines: Deadlines, leaving: bool, effects: Effects
    ) -> Iterator[MemberAct]:
        """Take only the first. Everyone comes in before anyone is ready, so that none is left out.

        Raises `Refusal` if the table will not have this machine.
        """
        table = at.table
        if table.status(self._me) is Presence.BANNED:
            return
        if act := self.owner.requests.coming_or_going(table, Leave(0, 0) if leaving else None):
            yield act
        if leaving:
            return
        for guest in (person for person in self if person.who.guest):
            try:
                if act := guest.requests.coming_or_going(table, _farewell(guest, at, deadlines)):
                    yield act
            except Refusal as refusal:
                guest.ending = Ending(Outcome.REFUSED, refusal.reason)
        for person in (it for it in self if table.is_present(it.who)):
            options = person.options_at(table)
            if act := person.requests.owed(table, deadlines.step_since, at.now, options, effects):
                yield act

    def _add(
        self, who: Who, name: str, heard_at: float, watch: bool = False, stepped_away: bool = False
    ) -> LocalPerson:
        pace = self.owner.options.pace
        options = PlayerOptions(watch=watch, pace=pace, stays=True, stepped_away=stepped_away)
        person = self.by_number[who.guest] = LocalPerson(who, name, options, heard_at)
        return person


def _farewell(guest: LocalPerson, at: Situation, deadlines: Deadlines) -> MemberAct | None:
    """What takes a guest from the table or, if they are not there, keeps them from joining."""
    if guest.quitting:
        return Leave(0, 0)
    if at.table.is_present(guest.who):
        asleep = at.now >= deadlines.away_at.get(guest.who, inf)
    else:
        asleep = guest.is_silent(at.now) and not guest.wants_in
    return Asleep(0, 0) if asleep else None
