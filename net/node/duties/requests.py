"""What one of this node's people asks of the table, kept until the table grants or refuses it."""

from collections.abc import Iterator
from math import inf

from msgspec.structs import replace

from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.api.news import RequestRefused
from net.api.player_options import PlayerOptions
from net.node.duties.timeouts import BOT_TIME
from net.node.effects import Effects
from net.protocol import member_acts as acts
from net.protocol.member_acts import MemberAct
from net.table.fold import with_member_act
from net.table.membership import may_join
from net.table.state import Table
from net.table.stewardship import MATCH_OVER
from net.wire.identity import Who


class PendingRequests:
    """Each request is a state to reach, not a message, so asking again after a fault is harmless.

    The methods that take a request raise `Refusal` if the table would not grant it now.
    """

    def __init__(self, who: Who, name: str, options: PlayerOptions) -> None:
        self.name = name
        self.watch = options.watch
        """Whether to come in only to watch. Once they are in, it follows the table."""
        self.joining = False
        """A join is on its way. It has to land before it can be undone."""
        self._who = who
        self._bots = options.brought_levels
        self._queue: list[MemberAct] = [] if options.watch else [self._join(watch=False)]
        self._ready_for: object = None
        """What the person is ready for, as `_occasion` names it."""
        self._gathered_at = inf
        """At a successor: when to stop waiting for the others, and say ready."""

    def move(self, gathered_at: float) -> None:
        """The node goes to another table of the match."""
        self.joining, self._queue, self._gathered_at = False, [], gathered_at

    # Requests.

    def ask(self, table: Table, act: MemberAct) -> None:
        """It replaces a like request. Its serial and guest numbers are filled in later."""
        self._try(table, act)
        self._queue = [it for it in self._queue if _subject(it) != _subject(act)] + [act]

    def sit(self, table: Table) -> None:
        person = table.people[self._who]
        if person.queued:
            raise Refusal(Phrase("You are in the queue for a seat already."))
        if person.wants_to_play:
            raise Refusal(Phrase("You have a seat already."))
        self.ask(table, self._join(watch=False))

    def get_ready(self, table: Table) -> None:
        if table.over and not table.called:
            raise Refusal(MATCH_OVER)
        if not self._is_ready(table):
            self._try(table, acts.Ready(0, 0, table.played))
            self._ready_for, self._gathered_at = _occasion(table), inf
        elif table.over:
            self.ask(table, acts.Hurry(0, 0))

    def call_rematch(self, table: Table) -> None:
        if not table.over:
            raise Refusal(Phrase("The match is not over. A rematch comes after its end."))
        # Someone who has opened a finished match is not at its table until that has a host.
        if table.is_present(self._who) and not self._is_ready(table):
            self._try(table, acts.Ready(0, 0, table.played))
        self._ready_for = _occasion(table)

    def wants_rematch(self, table: Table) -> bool:
        return table.over and self._ready_for == _occasion(table)

    def change_bots(self, table: Table, by: int) -> None:
        fixed = len(table.seated) + sum(bot.brought for bot in table.bots.values())
        asked = (act.bots for act in self._queue if isinstance(act, acts.SetBots))
        bots = next(asked, len(table.seated) + len(table.bots) - fixed) + by
        self._try(table, acts.SetBots(0, 0, 0))
        if bots + max(fixed, 1) > table.rules.max_players:
            raise Refusal(Phrase("There is no free seat for another bot."))
        if bots < 0:
            raise Refusal(Phrase("There is no bot to remove."))
        if table.started and bots + fixed < table.rules.min_players:
            raise Refusal(Phrase("There would be too few players, so that bot has to stay."))
        self.ask(table, acts.SetBots(0, 0, bots))

    # What is owed.

    def coming_or_going(self, table: Table, farewell: MemberAct | None) -> MemberAct | None:
        """The act that brings the person in or, with `farewell`, takes them out.

        Raises `Refusal` if the table will not have them.
        """
        who = self._who
        if not table.is_present(who):
            was_joining, self.joining = self.joining, False
            if (was_joining or farewell is None) and may_join(table, who):
                join = self._try(table, self._join(self.watch))
                self.joining = True
                return join
            return None
        self.joining = False
        if farewell and (who.guest or not table.is_last_voter(who.node)):
            return self._try(table, farewell)
        if not who.guest and table.machines[who.node].missed_by:
            # This says "I am here". If the votes carry first, it brings them back to their place.
            return self._try(table, self._join(watch=not table.people[who].wants_to_play))
        return None

    def owed(
        self, table: Table, since: float, now: float, options: PlayerOptions, effects: Effects
    ) -> MemberAct | None:
        """The next act of a person who is at the table. `since` is when it last got further."""
        person = table.people[self._who]
        self.name = person.name
        self._queue = [act for act in self._queue if not _is_met(table, self._who, act)]
        if not any(isinstance(act, acts.Join) for act in self._queue):
            self.watch = not person.wants_to_play
        for act in (*self._queue, *self._unmet(table, since, now, options)):
            try:
                return self._try(table, act)
            except Refusal as refusal:
                effects.tell(RequestRefused(refusal.reason), guest=self._who.guest)
                self._queue = [it for it in self._queue if it is not act]
                if isinstance(act, acts.Ready):
                    self._ready_for = None
        return None

    def _unmet(
        self, table: Table, since: float, now: float, options: PlayerOptions
    ) -> Iterator[MemberAct]:
        person, seated = table.people[self._who], self._who in table.seated
        if seated and not person.kicked and person.stepped_away != options.stepped_away:
            yield acts.SetSteppedAway(0, 0, options.stepped_away)
        if table.deal or self._is_ready(table):
            self._ready_for, self._gathered_at = None, inf
        elif now < self._gathered_at < inf:
            return
        elif self._ready_for == _occasion(table):
            yield acts.Ready(0, 0, table.played)
        elif not (seated and table.started):
            return
        elif table.over:
            if options.bot_plays and options.stays and table.called:
                yield acts.Ready(0, 0, table.played, unasked=True)
        elif now >= min(self._gathered_at, _read_at(since, options) if options.autoplay else inf):
            yield acts.Ready(0, 0, table.played)
        elif not person.ready and now >= _out_of_time_at(table, since, options):
            yield acts.Ready(0, 0, table.played, unasked=True)

    def _is_ready(self, table: Table) -> bool:
        """A table at which nobody has said so themselves still waits for one of them."""
        return table.deal is None and table.people[self._who].ready and table.called

    def _join(self, watch: bool) -> acts.Join:
        return acts.Join(0, 0, self.name, watch, self._bots)

    def _try(self, table: Table, act: MemberAct) -> MemberAct:
        """The act with this machine's next serial number, if the table would accept it."""
        node, guest = self._who
        serial = table.machines[node].serial if node in table.machines else 0
        act = replace(act, serial=serial, guest=guest)
        with_member_act(table, node, act, 0, [])
        return act


def _occasion(table: Table) -> object:
    """Nobody is ready for a round, or for rules, that they have not seen."""
    return table.game, table.played, table.over, table.settings.rules


def _read_at(since: float, options: PlayerOptions) -> float:
    """When a bot has let the people read the results."""
    return since + 3 * options.pace


def _out_of_time_at(table: Table, since: float, options: PlayerOptions) -> float:
    allowed = table.settings.turn_timer or (BOT_TIME if options.stepped_away else inf)
    return min(since + allowed, _read_at(since, options) if options.stepped_away else inf)


def _subject(act: MemberAct) -> object:
    """What an act is about. Of two requests about one thing, only the later counts."""
    match act:
        case acts.Admit(node=node) | acts.AllowBots(node=node):
            return type(act), node
        case acts.KickVote(target=target):
            return target
        case acts.SetLevel(bot=bot):
            return bot
        case acts.Join() | acts.StandUp():
            return "seat"
    return type(act)


def _is_met(table: Table, who: Who, act: MemberAct) -> bool:
    person, settings = table.people[who], table.settings
    match act:
        case acts.Join():
            return person.wants_to_play
        case acts.StandUp():
            return not person.wants_to_play
        case acts.Hurry():
            return not table.over
        case acts.Admit(node=node):
            return table.lets_in(node)
        case acts.AllowBots(node=node):
            return node not in table.machines or table.machines[node].bots_allowed
        case acts.SetBots(bots=bots):
            return settings.bots == bots
        case acts.SetRules(rules=rules):
            return settings.rules == rules
        case acts.SetLevel(bot=bot, level=level):
            return table.levels.get(bot) == level
        case acts.SetTurnTimer(seconds=seconds):
            return settings.turn_timer == seconds
        case acts.SetHints(allowed=allowed):
            return settings.hints == allowed
        case acts.SetName(name=name):
            return person.name == name
        case acts.KickVote(target=target):
            them = table.people.get(Who(*target))
            return them is None or who in them.kick_votes or them.kicked or not them.present
    return isinstance(act, acts.FinishMatch) and (table.last_round or table.over)
