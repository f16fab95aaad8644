"""This node's copy of one table: Raft, joined to the state machine, hosting and the disk."""

from collections.abc import Sequence
from math import inf
from random import Random

from daifugo.phrase import Phrase
from net.api.news import Notice
from net.node.effects import Effects
from net.node.jobs import Jobs
from net.node.replication.forks import ForkDetector
from net.node.replication.hosting import Hosting
from net.node.replication.liveness import PAUSE_AFTER, STATUS_EVERY, Liveness
from net.node.replication.persistence import Persistence, restored
from net.node.replication.proposals import Proposal, RateLimit
from net.node.replication.situation import Situation
from net.node.replication.state_machine import Applied, StateMachine
from net.node.saved import SaveCommit, Saved, SaveEntries
from net.protocol.commands import read_command, sign_command
from net.protocol.member_acts import FoundTable
from net.protocol.messages import Fork, Status
from net.raft.messages import (
    MAX_BATCH,
    PRE_VOTE,
    AppendEntries,
    RaftMessage,
    RequestVote,
)
from net.raft.progress import batch_of
from net.raft.raft import Diverged, Raft
from net.table.state import Table
from net.wire.codec import Malformed
from net.wire.identity import Identity, NodeKey

MAX_TERM_LEAP = 2**20
"""So that no single message can use up all the terms that there are."""
STRANGERS_ELECTIONS = (1, 4.0)
"""Strangers may call one election in so many seconds, which leaves the voters time for theirs."""
STATUS_SLACK = 0.12
"""How late a status may be on a steady link."""

LOST_WRITES = Phrase(
    "The last moves that this machine saved are lost, since the match's -wal file was damaged or"
    " gone. If others play at this table, their machines will give them back."
)

ReplicaMessage = Status | Fork | RaftMessage


class Replica:
    def __init__(
        self, identity: Identity, saved: Saved, jobs: Jobs, random: Random, now: float
    ) -> None:
        """Raises `Malformed` if the saved entries do not form a chain."""
        self.lineage = saved.lineage
        chain, table = restored(saved)
        stored = saved.term, saved.vote, saved.commit
        self.raft = raft = Raft(identity, chain, stored, self._may_read, random)
        self.machine = StateMachine(identity.key, chain, table, jobs)
        self.forks = ForkDetector(raft)
        self._persistence = Persistence(raft, saved)
        self._liveness = Liveness(now)
        self._hosting = Hosting(raft)
        self._identity = identity
        self._strangers_elections = RateLimit(*STRANGERS_ELECTIONS)
        self._status_at = now
        self._lost_writes = saved.lost_writes
        self._loading: tuple[int, float] = (0, now)
        """The commit index that the sender of new entries claims, and until when to show it."""

    @property
    def table(self) -> Table:
        return self.machine.table

    @property
    def links(self) -> list[NodeKey]:
        return self._liveness.links

    @property
    def host(self) -> NodeKey | None:
        return None if self.forks.forked else self.raft.leader

    @property
    def current(self) -> bool:
        return self.raft.current and not self._catching_up and not self.forks.forked

    @property
    def wanted(self) -> frozenset[NodeKey]:
        """The nodes to keep a link to."""
        return (self.table.expected | self.raft.chain.voters) - {self.raft.me}

    @property
    def revision(self) -> object:
        """Differs from its last value whenever all the duties should look again."""
        return self.machine.applied, self.host, self.raft.term, self.current, self.forks.cheat

    @property
    def peers_with_no_log(self) -> set[NodeKey]:
        return {peer for peer, status in self.forks.statuses.items() if not status.commit}

    def deadline(self, now: float) -> float:
        can_apply = self._catching_up and not self.machine.blocked
        if can_apply or (self._hosting.has_proposals(now) and self.current):
            return now
        return min(self._status_at, inf if self.forks.forked else self.raft.deadline)

    def situation(self, now: float) -> Situation:
        raft, liveness, forks = self.raft, self._liveness, self.forks
        claimed, until = self._loading
        ahead = raft.leader_commit if self.host else claimed if now < until else 0
        return Situation(
            me=raft.me,
            now=now,
            lineage=self.lineage,
            table=self.table,
            applied=self.machine.applied,
            behind=max(raft.commit, ahead) - self.machine.applied,
            catching_up=self._catching_up,
            has_log=len(raft.chain) > 0,
            voters=raft.chain.voters,
            term=raft.term,
            host=self.host,
            current=self.current,
            hostless_since=liveness.hostless_since,
            paused=forks.forked or self._is_paused(now),
            forked=forks.forked,
            cheat=forks.cheat,
            unknown_rules=self.machine.unknown_rules,
            links=tuple(liveness.links),
            audible=liveness.audible(now),
            heard_at=liveness.heard_at,
            status_due=liveness.status_due,
            confirmed=forks.confirmed,
        )

    def page(self, after: int) -> tuple[bytes, ...]:
        """The next committed entries after an index."""
        return batch_of(self.raft.chain.raw[after : min(after + MAX_BATCH, self.raft.commit)])

    # Inputs.

    def found(self, nonce: bytes, act: FoundTable) -> None:
        command = sign_command(self._identity, self.table.id, act)
        self.raft.found(nonce, command)

    def link_up(self, peer: NodeKey, now: float) -> None:
        self._liveness.link_up(peer, now)
        self.raft.link_up(peer, now)
        self._status_at = now

    def link_down(self, peer: NodeKey, now: float) -> None:
        self._liveness.link_down(peer, now)
        self.raft.link_down(peer, now)
        self._hosting.proposals.link_down(peer)
        self.forks.link_down(peer)
        # Nothing is kept of a stranger, so that new keys cannot fill this node's memory.
        known = {*self.links, *self.table.machines}.__contains__
        self._liveness.keep_only(known)
        self.forks.keep_only(known)

    def wake(self, now: float) -> None:
        self._liveness.restart(now)

    def receive(self, peer: NodeKey, message: ReplicaMessage, now: float) -> None:
        """Raises `Malformed`."""
        self._liveness.hear(peer, now)
        if isinstance(message, Status):
            self._hear_status(peer, message, now)
        elif isinstance(message, Fork):
            self.forks.weigh(peer, message)
        elif self._heeds(peer, message, now):
            self._step_raft(peer, message, now)

    def learn(self, after: int, entries: Sequence[bytes], now: float) -> None:
        """Take entries that a peer, not a host, says are committed. Raises `Malformed`."""
        try:
            self.raft.learn(after, entries, now)
        except Diverged:
            raise Malformed("those entries contradict ours") from None

    def offer(self, peer: NodeKey, signed: bytes) -> None:
        """As the host, queue a command for the log. Raises `Malformed`."""
        self._hosting.proposals.add(self.table, peer, Proposal(*read_command(signed), signed))

    # The node's loop.

    def advance(self, now: float) -> list[Applied]:
        """Run Raft's timers, and apply what is committed."""
        applied = []
        if not self.forks.forked:
            self.raft.tick(now)
            for step in self.machine.apply(self.raft.commit):
                applied.append(step)
                if len(step.after.results) > len(step.before.results):
                    self._persistence.checkpoint(step.at, step.after)
                if step.after.ended_at == step.at:
                    self._status_at = now
            if self.machine.cheat:
                self.forks.stop(self.machine.cheat)
        self.forks.compare()
        if self._liveness.note_host(self.host, now):
            self._status_at = now
        return applied

    def flush(self, now: float, effects: Effects) -> None:
        """Do the host's work, and add to `effects` what there is to store and send."""
        if self.raft.accepts_proposals and self.current:
            if len(self.raft.chain) == self.machine.applied:
                self._hosting.reconfigure(self.table, self.forks.statuses, now)
            if self._hosting.has_proposals(now):
                self._hosting.order_next(self.table, now)
        effects.writes += self._persistence.take()
        if not self.forks.forked and (messages := self.raft.outgoing()):
            if effects.writes and not effects.sends and self._may_send_early(messages, effects):
                effects.early = len(messages)
            effects.sends += messages
        effects.sends += self.forks.evidence(self._may_read)
        if now >= self._status_at:
            self._status_at = now + STATUS_EVERY
            self._send_status(effects)
        if self._lost_writes:
            self._lost_writes = False
            effects.tell(Notice(LOST_WRITES), guest=0)

    def store(self, effects: Effects) -> None:
        effects.writes += self._persistence.take()

    @property
    def _catching_up(self) -> bool:
        return self.machine.applied < self.raft.commit and not self.forks.forked

    def _may_read(self, peer: NodeKey) -> bool:
        return self.table.lets_in(peer)

    def _may_send_early(
        self, messages: list[tuple[NodeKey, RaftMessage]], effects: Effects
    ) -> bool:
        """A leader may replicate while it writes to its own disk (thesis, §10.2.1).

        Its own copy counts towards a commit only in a later flush, which waits for the write.
        """
        return all(isinstance(message, AppendEntries) for _, message in messages) and all(
            isinstance(write, SaveCommit)
            or (isinstance(write, SaveEntries) and write.first > self.raft.commit)
            for write in effects.writes
        )

    def _is_paused(self, now: float) -> bool:
        liveness = self._liveness
        if liveness.hostless_since is None:
            return False
        return liveness.paused(self.raft.is_majority(liveness.links), now)

    def _heeds(self, peer: NodeKey, message: RaftMessage, now: float) -> bool:
        """Anyone may follow, or send entries, which prove themselves. Few may raise the term."""
        raft = self.raft
        if self.forks.forked or message.term > raft.term + MAX_TERM_LEAP:
            return False
        if peer in raft.chain.voters or peer in self.table.playing:
            return True
        if not isinstance(message, RequestVote):
            return isinstance(message, AppendEntries) or message.term <= raft.term
        # A voter that this node has not heard of yet may be the only way to a majority (thesis,
        # §4.1). If it is no voter after all, its votes are of no use to it.
        if self._liveness.hostless_for(now) < PAUSE_AFTER:
            return False
        if (allowed := self._strangers_elections.allows(now)) and message.kind != PRE_VOTE:
            self._strangers_elections.spend(now)
        return allowed

    def _step_raft(self, peer: NodeKey, message: RaftMessage, now: float) -> None:
        last = len(self.raft.chain)
        if isinstance(message, RequestVote) and self._is_only_partner(peer, message):
            self.raft.end_recovery()
        try:
            self.raft.receive(peer, message, now)
        except Diverged as diverged:
            self.forks.diverged(peer, diverged)
        grown = len(self.raft.chain) > last
        if grown and self.raft.leader is None and isinstance(message, AppendEntries):
            # The entry that shows who hosts is still to come, but the table is not paused.
            self._liveness.restart(now)
            self._loading = message.commit, now + PAUSE_AFTER

    def _is_only_partner(self, peer: NodeKey, request: RequestVote) -> bool:
        """Whether the peer holds all that this node can have forgotten, and so does this node.

        Of two voters, neither commits anything without the other. That stays so until a third
        machine sits down or one of them leaves, and the other would hold that entry too.
        """
        raft = self.raft
        same_log = (request.last_term, request.last_index) == raft.last
        applied = self.machine.applied == len(raft.chain)
        return (
            same_log and applied and raft.chain.voters == {*self.table.playing} == {raft.me, peer}
        )

    def _hear_status(self, peer: NodeKey, status: Status, now: float) -> None:
        self.forks.hear(peer, status)
        # A peer that has no host, or another history, cannot play however well we hear it.
        can_play = status.hosted and peer not in self.forks.differing
        late = self._liveness.hear_status(peer, can_play, now)
        self.raft.timers.note_jitter(peer, late - STATUS_SLACK)

    def _send_status(self, effects: Effects) -> None:
        table, commit = self.table, self.raft.commit
        head = self.raft.chain.hash_at(commit)
        status = Status(commit, head, self.host is not None, tuple(self.links))
        effects.sends += [
            (it, status) for it in self.links if not table.founded or table.lets_in(it)
        ]
