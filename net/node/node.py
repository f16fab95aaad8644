"""The node: one machine in one match. It has no I/O and no clock.

Messages, intents and the time go in, and each is handed to the part that it concerns. `flush` then
runs the loop: apply what is committed, ask each duty what it owes, and return what is to be stored,
sent and shown. Duties work from the table's state, never from events, so a crash, a lost message or
a new host is no special case for any of them.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from math import inf
from random import Random

from msgspec import structs

from daifugo.errors import Refusal
from daifugo.moves import Move
from daifugo.phrase import Phrase
from net.api import intents
from net.api.news import Notice, Paused
from net.api.player_options import PlayerOptions
from net.api.snapshot import Decision, Ending, Outcome, Snapshot, Wait
from net.node.controls import Controls
from net.node.duties.admission import Admission
from net.node.duties.chat import ChatRoom
from net.node.duties.dealing import Dealing, awaited_seeds
from net.node.duties.departure import Departure
from net.node.duties.outbox import Outbox
from net.node.duties.timeouts import Deadlines, Timeouts
from net.node.duties.turns import Turns
from net.node.effects import Effects
from net.node.jobs import Job, Jobs
from net.node.own_seats import OwnSeats
from net.node.people import LocalPeople
from net.node.replication.replica import Replica, ReplicaMessage
from net.node.replication.situation import Situation
from net.node.reporting.snapshots import arriving, own_snapshot, public_snapshot
from net.node.reporting.waits import FAR_BEHIND, PAUSED_FOR_NEWCOMER, wait_at
from net.node.saved import Saved
from net.node.succession.other_tables import OtherTables
from net.node.succession.peers import Peer, Peers
from net.node.succession.successors import GATHER, Destination, Succession
from net.protocol.commands import Act
from net.protocol.heritage import Heritage
from net.protocol.member_acts import FoundTable
from net.protocol.messages import (
    ChatMessage,
    Denied,
    Fetch,
    Fetched,
    Hello,
    Knock,
    Message,
    Submit,
)
from net.protocol.settings import Settings
from net.table.state import Table
from net.wire.codec import VERSION, Malformed
from net.wire.identity import Identity, NodeKey

REVIEW_EVERY = 0.25
ASLEEP = 2.0
"""A node is woken several times a second, so a gap this long means that it was not running."""

NOT_ARRIVED = Phrase("You are not at the table yet. Try again in a moment.")


class Node:
    """Call any of the methods that take the time, then `flush`, and `tick` again by `deadline`.

    A `guest` is the number of one of the machine's people. Its owner is 0.
    """

    def __init__(
        self,
        identity: Identity,
        name: str,
        saved: Saved,
        options: PlayerOptions,
        entropy: Callable[[int], bytes],
        now: float,
    ) -> None:
        """`Saved()` makes a newcomer. Raises `Malformed` if what was saved is damaged."""
        self.ending: Ending | None = None
        self.people = LocalPeople(identity.key, name, options)
        self._identity, self._me = identity, identity.key
        self._entropy, self._now = entropy, now
        self._effects = Effects()
        self._jobs = Jobs()
        self._peers = Peers()
        self._chat = ChatRoom()
        self._departure = Departure(now)
        self._others = OtherTables(saved, self._replica_of)
        self._succession = Succession(self._me, self._peers, self._others, entropy)
        self._wait: Wait | None = None
        self._open(saved)

    def _open(self, saved: Saved) -> None:
        """Set up the parts that belong to one table. Moving to a successor replaces them all."""
        self.replica = self._replica_of(saved)
        self.seats = OwnSeats(self._me, saved.seeds, self._jobs.result)
        self.dealing = Dealing(self.seats, self._entropy)
        self.turns = Turns(self.seats, self._entropy)
        self.timeouts = Timeouts(self._now)
        self.admission = Admission()
        self.outbox = Outbox(self._identity)
        self._controls = Controls(self.turns, self.timeouts, self.admission, self._chat)
        for person in self.people:
            person.narrator.restart(saved.commit)
            person.snapshot = Snapshot(person.requests.name)
        self._reviewed: object = None
        self._review_at = self._now

    def _replica_of(self, saved: Saved) -> Replica:
        return Replica(self._identity, saved, self._jobs, Random(self._entropy(16)), self._now)

    # The loop.

    def flush(self) -> Effects:
        if not self.ending:
            for applied in self.replica.advance(self._now):
                for person in self.people:
                    news = person.narrator.tell(applied, self.seats)
                    self._effects.tell(*news, guest=person.who.guest)
            if self.replica.revision != self._reviewed or self._now >= self._review_at:
                self._review(self.replica.situation(self._now))
            self.replica.flush(self._now, self._effects)
        effects, self._effects = self._effects, Effects()
        effects.jobs = self._jobs.take_new()
        self._others.flushed(effects.writes)
        return effects

    def _review(self, at: Situation) -> None:
        """Give every duty its turn."""
        effects, denied = self._effects, self.admission.is_denied(at)
        self._reviewed, effects.wanted = self.replica.revision, self.replica.wanted
        self.people.follow(at)
        self.turns.follow(at.table, at.now, effects)
        for person in self.people:
            effects.tell(*person.narrator.review(at, self.seats, denied), guest=person.who.guest)
        deadlines = self._deadlines(at)
        self.ending = self._ending(at, deadlines)
        if at.current and at.host and at.table.founded and not self.ending:
            self._submit_owed(at, at.host, deadlines)
        # Someone who was kicked is turned away as they go, and still has the scores to see.
        self._report(at, deadlines, denied and self._departure.quit_at is None)
        self._review_at = min(at.now + REVIEW_EVERY, self.turns.deadline(at.now))
        if not (self.ending or at.catching_up) and self._departure.quit_at is None:
            self._mind_the_door(at, deadlines)
            founding = self._founding(at.table.settings)
            if found := self._succession.destination(at, self.replica, founding, denied, effects):
                self._move_to(found)
            if self._others.can_apply:
                self._review_at = at.now

    def _deadlines(self, at: Situation) -> Deadlines:
        return self.timeouts.read(at, self._arrived, self.people.silent_guests(at.now))

    def _ending(self, at: Situation, deadlines: Deadlines) -> Ending | None:
        table, owner, departure = at.table, self.people.owner, self._departure
        linked = bool(self._peers.at_any_table - self.replica.peers_with_no_log)
        if refusal := departure.refusal(at, linked, self.admission.is_banned(at)):
            return refusal
        if not owner.options.stays:
            if table.over and self._me not in table.machines and not at.behind:
                return Ending(Outcome.REFUSED, Phrase("That match is over. Find another table."))
            deal, told_the_end = table.last_deal, owner.narrator.last_end is not None
            owe_seeds = {deal.runners[seat] for seat in awaited_seeds(table)} if deal else set()
            departure.leave_after_the_end(at, told_the_end, deadlines.step_since, owe_seeds)
        busy = owner.requests.joining or (at.current and any(self.dealing.reveals(at)))
        return departure.ending(at, self._arrived, owner.was_here, busy)

    def _owed(self, at: Situation, deadlines: Deadlines) -> Iterator[Act]:
        """Raises `Refusal` if the table will not have this node."""
        effects = self._effects
        yield from self.dealing.owed(at, deadlines.step_since, effects)
        yield from self.turns.owed(at, self.people.options_at(at.table), effects)
        yield from self.timeouts.owed(at, deadlines)
        # A node that has lost a seed cannot play its hands, so it leaves until the next deal.
        lost = self.seats.has_lost_a_seed(at.table.dealing)
        leaving = lost or self._departure.quit_at is not None
        yield from islice(self.people.owed(at, deadlines, leaving, effects), 1)

    def _submit_owed(self, at: Situation, host: NodeKey, deadlines: Deadlines) -> None:
        try:
            owed = list(self._owed(at, deadlines))
        except Refusal as refusal:
            self.ending = Ending(Outcome.REFUSED, refusal.reason)
            return
        for signed in self.outbox.due(at, owed):
            if host == self._me:
                self.replica.offer(host, signed)
            else:
                self._effects.sends.append((host, Submit(signed)))

    def _report(self, at: Situation, deadlines: Deadlines, denied: bool) -> None:
        """Say what the table waits for, and bring each person's snapshot up to date."""
        table, people = at.table, self.people
        wait = wait_at(
            at,
            deadlines,
            arrived=self._arrived,
            denied=denied,
            wants_play=self._wants_play,
            quit_at=None if table.over else self._departure.quit_at,
        )
        if wait and wait != self._wait and (wait.paused or wait.reason is PAUSED_FOR_NEWCOMER):
            self._effects.tell(Paused(wait.names, wait.reason))
        self._wait, public = wait, None
        if self._arrived and not denied and (at.behind <= FAR_BEHIND or at.forked):
            stepped_away = [it.who for it in people if it.options_at(table).stepped_away]
            public = public_snapshot(at, people.silent_guests(at.now), stepped_away, wait)
        for person in people.by_number.values():
            if person.snapshot.ending:
                continue
            if public and person.narrator.arrived and person.who in table.people:
                parts = self.seats, self.turns, self.admission
                bot_plays = person.options_at(table).bot_plays
                fresh = own_snapshot(public, table, person.who, bot_plays, *parts)
            else:
                fresh = arriving(at, person.requests.name, wait)
            if ending := person.ending or self.ending:
                fresh = replace(fresh, ending=ending)
            if fresh != person.snapshot:
                person.snapshot = fresh

    def _mind_the_door(self, at: Situation, deadlines: Deadlines) -> None:
        owner = self.people.owner
        knock = Knock(owner.requests.name, owner.requests.watch)
        self.admission.turn_away(at, deadlines.step_since, self._effects)
        self.admission.knock(at, knock, owner.was_here, self._effects)

    def _founding(self, settings: Settings) -> FoundTable:
        owner = self.people.owner
        wishes = owner.requests.watch, owner.options.brought_levels
        return FoundTable(owner.requests.name, settings, None, VERSION, *wishes)

    def _move_to(self, destination: Destination) -> None:
        lineage = destination.saved.lineage
        self.people.move(self.table, destination.gathered_at)
        self._open(destination.saved)
        self._effects.sends += [(peer, Hello(lineage)) for peer in sorted(self._peers.linked)]
        if destination.founding:
            self.replica.found(*destination.founding)
        for peer in self._peers.at(lineage):
            self.replica.link_up(peer, self._now)

    @property
    def _arrived(self) -> bool:
        return self.people.owner.narrator.arrived

    @property
    def _wants_play(self) -> bool:
        table = self.table
        return not table.over or any(it.requests.wants_rematch(table) for it in self.people)

    # What the shell reads.

    @property
    def table(self) -> Table:
        return self.replica.table

    @property
    def options(self) -> PlayerOptions:
        """The owner's."""
        return self.people.owner.options_at(self.table)

    @property
    def match(self) -> bytes | None:
        return next(iter(self.replica.lineage), None)

    @property
    def deadline(self) -> float:
        return min(self._review_at, self.replica.deadline(self._now))

    @property
    def guests(self) -> tuple[int, ...]:
        return tuple(person.who.guest for person in self.people if person.who.guest)

    def snapshot(self, guest: int = 0) -> Snapshot:
        """As of the last flush. The same object for as long as nothing in it changes."""
        if guest not in self.people.by_number:
            return Snapshot("", ending=Ending(Outcome.LEFT))
        return self.people.by_number[guest].snapshot

    # What the shell tells the node.

    def found(self, settings: Settings, now: float) -> None:
        """Open a new table. Raises `Refusal`."""
        self.tick(now)
        act = self._founding(settings)
        self._move_to(self._succession.found(act, self.replica, now, self._effects))

    def found_successor(self, act: FoundTable, now: float) -> None:
        """Go on with a match whose log this node is not given. Raises `Refusal`."""
        self.tick(now)
        own = self._founding(act.settings)
        act = structs.replace(act, watch=own.watch, bots=own.bots)
        destination = self._succession.found(act, self.replica, now, self._effects)
        if act.heritage and len(act.heritage.people) == 1:
            gathered_at = now
        elif self.options.autoplay or not self.options.stays:
            gathered_at = now + GATHER  # No result comes for a script to answer with `ready`.
        else:
            gathered_at = inf  # A person knows who is still to come.
            if act.heritage and not act.heritage.standing.over:
                self._tell_who_is_awaited(act.heritage)
        self._move_to(destination._replace(gathered_at=gathered_at))

    def _tell_who_is_awaited(self, heritage: Heritage) -> None:
        others = (it for it in heritage.people if it.node != self._me and not it.guest)
        if names := tuple(it.name for it in others if it.role == "player"):
            text = Phrase(
                "This match goes on from its last result. Ask {names} to type daifugo join.",
                names=names,
            )
            self._effects.tell(Notice(text))

    def tick(self, now: float) -> None:
        if now - self._now > ASLEEP:
            self.replica.wake(now)
            self.timeouts.restart(now)
        self._now = now

    def decide(self, decision: Decision, move: Move, now: float) -> None:
        """A bot has chosen its move."""
        self._changed(now)
        self.turns.decide(self.table.deal, decision, move)

    def finish(self, job: Job, result: object, now: float) -> None:
        """A job is done."""
        self._changed(now)
        self._jobs.finish(job, result)

    def link_up(self, peer: NodeKey, now: float) -> None:
        self.tick(now)
        self._peers.linked.add(peer)
        self._effects.sends.append((peer, Hello(self.replica.lineage)))

    def link_down(self, peer: NodeKey, now: float) -> None:
        self._changed(now)
        self._peers.link_down(peer)
        self._leaves_table(peer)
        self._effects.forget(peer)

    def receive(self, peer: NodeKey, message: Message, now: float) -> None:
        self.tick(now)
        try:
            if isinstance(message, Hello):
                self._greet(peer, message)
            elif isinstance(message, Fetch | Fetched):
                self._changed(now)
                self._succession.receive(peer, message, self.replica, now, self._effects)
            elif peer in self.replica.links:
                self._receive_at_table(peer, message)
        except Malformed:
            self._effects.drops.append(peer)

    def add_guest(self, name: str, now: float, was: int | None = None) -> int:
        """Returns the guest's number. Raises `Refusal`."""
        self._changed(now)
        if not self._arrived:
            raise Refusal(NOT_ARRIVED)
        return self.people.add_guest(self.table, name, now, self._entropy, was).who.guest

    def hear_guest(self, guest: int, now: float) -> None:
        """The guest's phone is awake."""
        self.tick(now)
        if guest and (person := self.people.by_number.get(guest)):
            if person.is_silent(now):
                self._changed(now)
            person.heard_at = now

    def act(self, intent: intents.Intent, now: float, guest: int = 0) -> None:
        """Raises `Refusal`."""
        self._changed(now)
        at, person = self.replica.situation(now), self.people.by_number.get(guest)
        if person is None or person.ending:
            return
        match intent:
            case intents.Quit() if guest:
                person.quitting = True
            case intents.Quit():
                self._departure.quit(now)
            case intents.SetAutoPass(on):
                person.options = replace(person.options, auto_pass=on)
            case _ if not person.narrator.arrived or person.who not in at.table.people:
                raise Refusal(NOT_ARRIVED)
            case intents.Abandon() | intents.CarryOn():
                self._resolve_pause(intent, at, guest)
            case _:
                self._controls.act(person, intent, at, self._deadlines(at), self._effects)

    def _resolve_pause(
        self, intent: intents.Abandon | intents.CarryOn, at: Situation, guest: int
    ) -> None:
        if not (self._wait and self._wait.paused):
            raise Refusal(Phrase("The table is not paused. To leave it, type quit."))
        if isinstance(intent, intents.CarryOn):
            if all(person.requests.watch for person in self.people):
                raise Refusal(Phrase("Only a player can carry the match on. Wait, or quit."))
            self._succession.carry_on(at)
        elif guest:
            name = self.people.owner.requests.name
            raise Refusal(Phrase("Only {name} can give the match up. Ask them.", name=name))
        else:
            self.ending = Ending(Outcome.FINISHED if at.table.over else Outcome.ABANDONED)
            self._report(at, self._deadlines(at), denied=False)

    def _changed(self, now: float) -> None:
        """Something is about to change that the table's state does not show."""
        self.tick(now)
        self._review_at = now

    def _greet(self, peer: NodeKey, hello: Hello) -> None:
        self._changed(self._now)
        self._peers.greeted[peer] = Peer(hello.lineage, self._now)
        self._leaves_table(peer)
        if hello.lineage and hello.lineage == self.replica.lineage:
            self.replica.link_up(peer, self._now)

    def _leaves_table(self, peer: NodeKey) -> None:
        self.admission.link_down(peer)
        if peer in self.replica.links:
            self.replica.link_down(peer, self._now)

    def _receive_at_table(self, peer: NodeKey, message: Message) -> None:
        """Raises `Malformed`."""
        now = self._now
        if isinstance(message, ReplicaMessage):
            self.replica.receive(peer, message, now)
        elif isinstance(message, Submit):
            if self.table.lets_in(peer) and self.replica.host == self._me:
                self.replica.offer(peer, message.command)
        elif isinstance(message, Denied):
            self._changed(now)
            self.admission.hear_denial(self.replica.situation(now), peer, message)
        elif isinstance(message, Knock):
            self._changed(now)
            self.admission.hear_knock(peer, message, self._effects)
        elif isinstance(message, ChatMessage) and self._arrived:
            self._controls.hear(peer, message, self.replica.situation(now), self._effects)
