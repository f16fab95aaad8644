"""What a node does only while it hosts: order commands, keep the voters right, and hand over."""

from collections.abc import Mapping

from daifugo.errors import Refusal
from net.node.replication.proposals import BACKLOG, Proposal, Proposals
from net.protocol.deal_acts import Gift, Turn
from net.protocol.messages import Status
from net.raft.messages import MAX_BATCH
from net.raft.raft import Raft
from net.table.fold import obey
from net.table.state import Table
from net.wire.identity import NodeKey

TRANSFER_AGAIN_AFTER = 3.0


class Hosting:
    def __init__(self, raft: Raft) -> None:
        self.proposals = Proposals()
        self._raft = raft
        self._uncommitted: dict[object, tuple[NodeKey, int]] = {}
        """By its `_place`, the author and index of each command that was ordered in this term."""
        self._term = 0
        self._transfer_at = 0.0

    def has_proposals(self, now: float) -> bool:
        return self.proposals.any_due(now) and self._raft.accepts_proposals

    def order_next(self, table: Table, now: float) -> None:
        """Put one proposal in the log, unless the committed table would refuse it."""
        raft = self._raft
        author, command, signed = proposal = self.proposals.take(table)
        if self._term != raft.term:
            self._term, self._uncommitted = raft.term, {}
        self._uncommitted = {k: it for k, it in self._uncommitted.items() if it[1] > raft.commit}
        backlog = sum(other == author for other, _ in self._uncommitted.values())
        if _place(proposal) in self._uncommitted or backlog >= BACKLOG:
            return
        try:
            obey(table, author, command, len(raft.chain) + 1, raft.me, [])
        except Refusal:
            return
        if self.proposals.admit(table, proposal, now):
            raft.propose(signed)
            self._uncommitted[_place(proposal)] = author, len(raft.chain)

    def reconfigure(self, table: Table, statuses: Mapping[NodeKey, Status], now: float) -> None:
        """Change the voters, or else transfer leadership. `table` must be the whole log, folded."""
        if (voters := self._better_voters(table, now)) is not None:
            self._raft.change_voters(voters)
        elif now >= self._transfer_at and (target := self._next_host(table, statuses, now)):
            self._transfer_at = now + TRANSFER_AGAIN_AFTER + self._raft.timers.allowance(target)
            self._raft.transfer_leadership(target, now)

    def _better_voters(self, table: Table, now: float) -> frozenset[NodeKey] | None:
        """One step towards the voters being the machines that play."""
        raft, voters = self._raft, self._raft.chain.voters
        if len(voters) == len(table.playing) and voters.issuperset(table.playing):
            return None
        live = raft.responsive(now)
        changes = [voters - {node} for node in sorted(voters) if node not in table.playing]
        for node in table.playing:
            # A new voter catches up first, so that commits do not wait for it (thesis, §4.2.1).
            if node in live and node not in voters and self._caught_up(node, MAX_BATCH):
                changes.append(voters | {node})
        # A change that the nodes at hand could not commit would pause the table for nothing.
        return next((it for it in changes if raft.me in it and raft.is_majority(live, it)), None)

    def _next_host(
        self, table: Table, statuses: Mapping[NodeKey, Status], now: float
    ) -> NodeKey | None:
        raft, dealer = self._raft, table.dealer_node
        leaving = raft.me not in table.playing
        if not leaving and (dealer == raft.me or (table.deal and table.deal.commits)):
            return None
        live = raft.responsive(now)
        for node in [dealer, *table.playing] if leaving else [dealer]:
            if node and node in table.electorate and node in live and self._caught_up(node, 0):
                # Two firewalled laptops have no link, so neither should host the other.
                reach = {node, *statuses[node].links} if node in statuses else set()
                if leaving or reach.issuperset(table.electorate.intersection(live)):
                    return node
        return None

    def _caught_up(self, node: NodeKey, within: int) -> bool:
        match = self._raft.followers[node].match
        return match > 0 and len(self._raft.chain) - match <= within


def _place(proposal: Proposal) -> object:
    """Two commands with one place cannot both take effect.

    Of two moves that race for one decision, the loser stays out of the log, since it shows cards.
    """
    act = proposal.command.act
    return (act.deal, act.decision) if isinstance(act, Turn | Gift) else proposal.signed
