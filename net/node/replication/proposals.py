"""The commands that wait for the host to order them, and how fast each author may fill the log.

Acts of a deal and votes are taken only when the table asks for them, so they need no limit. A
person's own acts do, and so do newcomers, since a key costs nothing to make.
"""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from net.protocol.commands import Command
from net.protocol.member_acts import Join, Leave, NumberedAct, Ready
from net.table.state import Table
from net.wire.identity import NodeKey

BACKLOG = 16
"""Commands that one peer may have waiting, and that one author may have uncommitted."""
NEWCOMERS = (32, 10.0)
"""So many may join at once, and then one in so many seconds."""
OWN_ACTS = (64, 2.0)
"""The same, for one machine's guests, changes of name, settings and the like."""


class Proposal(NamedTuple):
    author: NodeKey
    command: Command
    signed: bytes


@dataclass(slots=True)
class RateLimit:
    """A token bucket, kept as the time at which it will be full again."""

    burst: int
    interval: float
    full_at: float = float("-inf")

    def allows(self, now: float) -> bool:
        return self.full_at - now <= (self.burst - 1) * self.interval

    def spend(self, now: float) -> None:
        self.full_at = max(self.full_at, now) + self.interval


class Proposals:
    def __init__(self) -> None:
        self._queues: dict[NodeKey, deque[Proposal]] = {}
        """By the peer that sent them, the one that has waited longest first."""
        self._newcomers: dict[NodeKey, Proposal] = {}
        """Joins, in the order of first asking, so that asking more often gains nothing."""
        self._newcomers_limit = RateLimit(*NEWCOMERS)
        self._limits: dict[NodeKey, RateLimit] = {}

    def any_due(self, now: float) -> bool:
        return bool(self._queues) or (bool(self._newcomers) and self._newcomers_limit.allows(now))

    def add(self, table: Table, peer: NodeKey, proposal: Proposal) -> None:
        """What finds no room is dropped. Its author sends it again."""
        if _is_newcomer(table, proposal):
            if proposal.author == peer:
                self._newcomers[peer] = proposal
        elif len(queue := self._queues.setdefault(peer, deque())) < BACKLOG:
            queue.append(proposal)

    def link_down(self, peer: NodeKey) -> None:
        self._queues.pop(peer, None)
        self._newcomers.pop(peer, None)

    def take(self, table: Table) -> Proposal:
        """Peers take turns, and players go first, so that a crowd of others slows only itself."""
        if not self._queues:
            return self._newcomers.pop(next(iter(self._newcomers)))
        peer = min(self._queues, key=lambda peer: peer not in table.playing)
        queue = self._queues.pop(peer)
        proposal = queue.popleft()
        if queue:
            self._queues[peer] = queue
        return proposal

    def admit(self, table: Table, proposal: Proposal, now: float) -> bool:
        """Whether one that the table would accept may go in the log now. That uses it up."""
        act = proposal.command.act
        if not isinstance(act, NumberedAct) or isinstance(act, Ready | Leave):
            return True
        if _is_newcomer(table, proposal):
            limit = self._newcomers_limit
        else:
            self._limits = {node: it for node, it in self._limits.items() if it.full_at > now}
            limit = self._limits.setdefault(proposal.author, RateLimit(*OWN_ACTS))
        if allowed := limit.allows(now):
            limit.spend(now)
        return allowed


def _is_newcomer(table: Table, proposal: Proposal) -> bool:
    """Someone who has played here, or is here, never waits behind strangers."""
    if not isinstance(proposal.command.act, Join) or proposal.author in table.expected:
        return False
    return not any(name in table.scores for name in table.names(table.people_of(proposal.author)))
