"""The node: one person in one match. It has no I/O and no clock.

Messages, intents and the time go in, and each is handed to the part that it concerns. `flush` then
runs the loop: apply what is committed, ask each duty what it owes, and return what is to be stored,
sent and shown.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

from msgspec import structs

from daifugo.errors import Refusal
from daifugo.moves import Move
from daifugo.phrase import Phrase
from net.api import intents
from net.api.news import Paused
from net.api.player_options import PlayerOptions
from net.api.snapshot import Decision, Ending, Outcome, Snapshot, Wait
from net.node.controls import Controls
from net.node.duties.admission import knocking
from net.node.duties.departure import Departure
from net.node.duties.requests import PendingRequests
from net.node.duties.timeouts import Deadlines
from net.node.effects import Effects, Urgency
from net.node.jobs import Job, Jobs
from net.node.replication.replica import Replica, ReplicaMessage
from net.node.replication.situation import Situation
from net.node.reporting.narrator import Narrator
from net.node.reporting.snapshots import LocalState, OwnTurn, build_snapshot, with_turn
from net.node.reporting.waits import PAUSED_FOR_NEWCOMER, wait_at
from net.node.saved import Saved
from net.node.seats import Seats
from net.node.succession.other_tables import OtherTables
from net.node.succession.peers import Peers
from net.node.succession.successors import Destination, Succession
from net.node.table_duties import Duties
from net.protocol.chat import ChatMessage
from net.protocol.commands import Act
from net.protocol.member_acts import FoundTable
from net.protocol.messages import Denied, Fetch, Fetched, Hello, Message, Status, Submit
from net.protocol.settings import Settings, rules_of, sheet_of
from net.raft.messages import RaftMessage
from net.table.state import Table
from net.wire.codec import Malformed
from net.wire.identity import Identity, NodeKey

REVIEW_EVERY = 0.25
ASLEEP = 2.0
"""A node is woken several times a second, so a gap this long means that it was not running."""


class Node:
    """Call any of the methods that take the time, then `flush`, and `tick` again by `deadline`."""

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
        self._identity, self._me, self._name = identity, identity.key, name
        self._entropy, self._now = entropy, now
        self._effects = Effects()
        self._jobs = Jobs()
        self._peers = Peers()
        self._controls = Controls(self._me, options)
        self._departure = Departure(now)
        others = OtherTables(saved, self._replica_of)
        self._succession = Succession(self._me, name, self._peers, others, entropy)
        self._wait: Wait | None = None
        self._snapshot, self._stale, self._moved = Snapshot(name), True, False
        self._open(saved, options)

    def _open(self, saved: Saved, options: PlayerOptions) -> None:
        """Set up the parts that belong to one table. Moving to a successor replaces them all."""
        self.replica = self._replica_of(saved)
        self.seats = Seats(self._identity, saved.seeds, self._jobs.result)
        self.duties = Duties(
            self._identity, self._name, self.seats, options, self._entropy, self._now
        )
        self._narrator = Narrator(self._me, self.seats, saved.commit)
        self._reviewed: object = None
        self._review_at = self._turn_at = self._now

    def _replica_of(self, saved: Saved) -> Replica:
        return Replica(self._identity, saved, self._jobs, Random(self._entropy(16)), self._now)

    # The loop.

    def flush(self) -> Effects:
        if not self.ending:
            self._apply_and_review()
            committed = self.replica.raft.commit
            self.replica.flush(self._now, self._effects)
            if self.replica.raft.commit > committed and not (self.ending or self.replica.links):
                self._apply_and_review()  # Alone, an entry is committed as it is made.
                self.replica.store(self._effects)
        effects, self._effects = self._effects, Effects()
        effects.jobs = self._jobs.take_new()
        self._succession.flushed(effects.writes)
        return effects

    def _apply_and_review(self) -> None:
        steps = self.replica.advance(self._now)
        for applied in steps:
            self._effects.news += self._narrator.tell(applied)
        if self.replica.revision != self._reviewed or self._now >= self._review_at:
            self._review(self.replica.situation(self._now))
        elif steps or self._now >= self._turn_at:
            self._review_turn()

    def _review_turn(self) -> None:
        """After a move, only the next turn is urgent. The other duties wait for their review."""
        turns, table = self.duties.turns, self.table
        turns.follow(table, self._now)
        if table.deal and table.deal.acting_node(table.deal.round.turn or 0) == self._me:
            at = self.replica.situation(self._now)
            if at.current and at.host:
                for act in self._owed_move(at):
                    if signed := self.duties.outbox.add(at, act):
                        self._submit(at.host, signed)
        self._turn_at, self._moved = turns.deadline(self._now), True

    def _review(self, at: Situation) -> None:
        """Give every duty its turn. All of them work from the table's state, not from events."""
        duties, effects = self.duties, self._effects
        self._reviewed, self._stale = self.replica.revision, True
        effects.wanted = self.wanted
        duties.turns.follow(at.table, at.now)
        effects.news += self._narrator.review(at)
        deadlines = duties.timeouts.read(at, self._narrator.arrived)
        self.ending = self._ending(at, deadlines)
        if at.current and at.host and at.table.founded and not self.ending:
            self._submit_owed(at, at.host, deadlines)
        self._report_wait(at, deadlines)
        self._review_at, self._turn_at = at.now + REVIEW_EVERY, duties.turns.deadline(at.now)
        if not (self.ending or at.catching_up) and self._departure.quit_at is None:
            duties.admission.turn_away(at, self._knocking(), deadlines.step_since, effects)
            if destination := self._succession.destination(at, self.replica, effects):
                self._move_to(destination)
            self._review_at = min(self._review_at, self._succession.deadline(at.now))

    def _ending(self, at: Situation, deadlines: Deadlines) -> Ending | None:
        banned = self.duties.admission.is_banned(at)
        linked = bool(self._peers.at_any_table - self.replica.peers_with_no_log)
        refusal = self._departure.refusal(at, linked, banned)
        listing = self._succession.list_side_matches(at, self._effects)
        busy = self.duties.are_unfinished(at) or at.fetching or listing
        return refusal or self._departure.ending(
            at, deadlines.step_since, self._narrator.arrived, busy
        )

    def _owed(self, at: Situation, deadlines: Deadlines) -> Iterator[Act]:
        options, leaving = self._controls.options_at(at.table), self._departure.is_leaving(at)
        return self.duties.owed(at, deadlines, options, leaving, self._effects)

    def _owed_move(self, at: Situation) -> Iterator[Act]:
        return self.duties.turns.owed(at, self.options, self._effects)

    def _submit_owed(self, at: Situation, host: NodeKey, deadlines: Deadlines) -> None:
        try:
            owed = list(self._owed(at, deadlines))
        except Refusal as refusal:
            self.ending = Ending(Outcome.REFUSED, refusal.reason)
            return
        for peer, signed in self.duties.outbox.due(at, host, owed):
            self._submit(peer, signed)

    def _submit(self, peer: NodeKey, signed: bytes) -> None:
        if peer == self._me:
            self.replica.offer(peer, signed)
        else:
            self._effects.sends.append((peer, Submit(signed)))

    def _report_wait(self, at: Situation, deadlines: Deadlines) -> None:
        arrived, denied = self._narrator.arrived, self.duties.admission.denied
        wait = wait_at(
            at, deadlines, arrived=arrived, denied=denied, quit_at=self._departure.quit_at
        )
        if wait and wait != self._wait and (wait.paused or wait.reason is PAUSED_FOR_NEWCOMER):
            self._effects.news.append(Paused(wait.names, wait.reason))
        self._wait = wait

    def _move_to(self, destination: Destination) -> None:
        lineage = destination.saved.lineage
        self._open(destination.saved, replace(self.options, watch=self.requests.watch))
        self.requests.ready_at = destination.ready_at
        hello = self._succession.hello(lineage)
        self._effects.sends += [(peer, hello) for peer in sorted(self._peers.linked)]
        if destination.founding:
            self.replica.found(*destination.founding)
        for peer in self._peers.at(lineage):
            self.replica.link_up(peer, self._now)

    # What the shell reads.

    @property
    def table(self) -> Table:
        return self.replica.machine.table

    @property
    def requests(self) -> PendingRequests:
        return self.duties.requests

    @property
    def options(self) -> PlayerOptions:
        return self._controls.options_at(self.table)

    @property
    def match(self) -> bytes | None:
        return next(iter(self.replica.lineage), None)

    @property
    def deadline(self) -> float:
        return min(self._review_at, self._turn_at, self.replica.deadline(self._now))

    @property
    def wanted(self) -> frozenset[NodeKey]:
        """The nodes to keep a link to."""
        return self.replica.wanted

    def snapshot(self) -> Snapshot:
        """The same object for as long as nothing in it changes."""
        if self._stale:
            fresh = self._fresh_snapshot()
            self._snapshot = self._snapshot if fresh == self._snapshot else fresh
        elif self._moved:
            self._snapshot = with_turn(self._snapshot, self.table, self._own_turn())
        self._stale = self._moved = False
        return self._snapshot

    def _own_turn(self) -> OwnTurn:
        table, turns = self.table, self.duties.turns
        deal = table.deal
        seat = self.seats.own(deal) if deal and self._narrator.arrived else None
        view = seat.view(deal) if deal and seat else None
        asked = view and view.round.turn == view.seat and self._me in table.seated
        return OwnTurn(
            view,
            turns.open_decision(deal, self.options) if asked else None,
            turns.turn_ends,
            turns.passing_all,
        )

    def _fresh_snapshot(self) -> Snapshot:
        local = LocalState(
            self._name,
            self._narrator.arrived,
            self.options.stepped_away,
            self._own_turn(),
            tuple(self._knocking().values()),
            self._wait,
            self.ending,
        )
        return build_snapshot(self.replica.situation(self._now), local)

    def _knocking(self) -> dict[NodeKey, str]:
        private = self._narrator.arrived and self.table.settings.private
        return knocking(self.table, self._peers.at(self.replica.lineage)) if private else {}

    # What the shell tells the node.

    def found(self, settings: Settings, now: float, protocol: int = 2) -> None:
        """Open a new table. Raises `Refusal`."""
        self.tick(now)
        settings = structs.replace(settings, rules=sheet_of(rules_of(settings.rules), protocol))
        act = FoundTable(self._name, settings, None, protocol, None, self.options.brought_levels)
        self._move_to(self._succession.found(act, self.replica, now, self._effects))

    def found_rematch(self, act: FoundTable, at: float) -> None:
        """As a newcomer: found this table at that time, unless one of its people has by then."""
        self._succession.found_rematch(act, at)

    def tick(self, now: float) -> None:
        if now - self._now > ASLEEP:
            self.replica.wake(now)
            self.duties.timeouts.restart(now)
        self._now = now

    def look_ahead(self) -> None:
        """Optional, once all is sent: use the wait for a commit to check the entry."""
        self.replica.look_ahead()
        if self._jobs.has_new:
            self._review_at = self._now

    def decide(self, decision: Decision, move: Move, now: float) -> None:
        """A bot has chosen its move."""
        self.tick(now)
        self._turn_at = now
        self.duties.turns.decide(self.table.deal, decision, move, self.options.pace)

    def finish(self, job: Job, result: object, now: float) -> None:
        """A job is done."""
        self._changed(now)
        self._jobs.finish(job, result)

    def link_up(self, peer: NodeKey, now: float) -> None:
        self.tick(now)
        self._peers.link_up(peer)
        self._effects.sends.append((peer, self._succession.hello(self.replica.lineage)))

    def link_down(self, peer: NodeKey, now: float) -> None:
        self._changed(now)
        self._peers.link_down(peer)
        self._controls.chat.link_down(peer)
        self._leaves_table(peer)
        self._effects.forget(peer)

    def receive(self, peer: NodeKey, message: Message, now: float) -> Urgency:
        self.tick(now)
        try:
            if isinstance(message, RaftMessage) and peer in self.replica.links:
                return self.replica.receive(peer, message, now)
            if isinstance(message, Hello):
                self._greet(peer, message)
            elif isinstance(message, Fetch | Fetched):
                self._changed(now)
                self._succession.receive(peer, message, self.replica, now, self._effects)
            elif peer in self.replica.links:
                self._receive_at_table(peer, message)
        except Malformed:
            self._effects.drops.append(peer)
        return Urgency.NORMAL

    def act(self, intent: intents.Intent, now: float) -> None:
        """Raises `Refusal`."""
        self.tick(now)
        options = self.options
        playing = self._narrator.arrived and not options.stepped_away
        if playing and isinstance(intent, intents.MakeMove):
            self._turn_at = now
            self.duties.turns.make_move(self.table.deal, intent.decision, intent.move, options)
            return
        self._review_at = now
        at = self.replica.situation(now)
        match intent:
            case intents.Quit():
                self._departure.quit(now)
            case intents.SetAutoPass(on):
                self._controls.options = replace(self._controls.options, auto_pass=on)
            case _ if not self._narrator.arrived:
                raise Refusal(Phrase("You are not at the table yet. Try again in a moment."))
            case intents.Abandon() | intents.CarryOn() if not at.paused or at.table.over:
                raise Refusal(Phrase("The table is not paused. To leave it, type quit."))
            case intents.Abandon():
                self.ending, self._stale = Ending(Outcome.ABANDONED), True
            case intents.CarryOn():
                self._succession.carry_on(at, self.requests.watch)
            case _:
                names = self._peers.at(at.lineage)
                self._controls.act(intent, at, self.duties, names, self._effects)

    def _changed(self, now: float) -> None:
        """Something is about to change that the table's state does not show."""
        self.tick(now)
        self._review_at = now

    def _greet(self, peer: NodeKey, hello: Hello) -> None:
        self._changed(self._now)
        self._peers.greet(peer, hello, self._now)
        self._leaves_table(peer)
        if hello.lineage and hello.lineage == self.replica.lineage:
            self.replica.link_up(peer, self._now)

    def _leaves_table(self, peer: NodeKey) -> None:
        self.duties.admission.link_down(peer)
        if peer in self.replica.links:
            self.replica.link_down(peer, self._now)

    def _receive_at_table(self, peer: NodeKey, message: Message) -> None:
        table, now = self.table, self._now
        if isinstance(message, Denied):
            self.duties.admission.hear(self.replica.situation(now), peer, message)
        elif isinstance(message, ChatMessage):
            if self._narrator.arrived:
                at = self.replica.situation(now)
                self._controls.hear(peer, message, at, self.duties, self._effects)
        elif isinstance(message, Submit):
            if table.lets_in(peer) and self.replica.host == self._me:
                self.replica.offer(peer, message.command)
            elif table.lets_in(peer):
                self.duties.outbox.relay(table, message.command)
        elif isinstance(message, ReplicaMessage):
            self.replica.receive(peer, message, now)
            if isinstance(message, Status) and table.awaits_confirmation:
                self._changed(now)
