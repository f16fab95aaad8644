"""Which of two tables of a match goes on when they meet.

The answer follows from their logs, so both sides come to the same one. A *branch* is the tables of
one lineage after the last ancestor that the two share. It is empty if the table is that ancestor.
A newcomer has nothing to lose, and moves on the word of a `hello` alone.
"""

from collections.abc import Callable, Sequence, Set
from enum import Enum, auto
from itertools import dropwhile, pairwise
from math import inf

from net.node.replication.replica import Replica
from net.node.replication.situation import Situation
from net.node.succession.fetching import has_played
from net.node.succession.other_tables import TableIds, is_applied
from net.node.succession.peers import Peer, Peers
from net.raft.entries import Entry
from net.table.founding import inherited_digest, is_true_successor
from net.table.membership import awaited_heirs, is_side_match
from net.table.state import Presence, Table
from net.wire.identity import NodeKey

OFFER_STANDS = 1.0
"""A paused table gets this long to find a host before its people go to another."""

Branch = Sequence[Table]


class Verdict(Enum):
    STAY = auto()
    FOLLOW = auto()
    START_AGAIN = auto()
    """Both tables are side matches, so neither can take the other's player."""


def heard_of(at: Situation, known: Table, peers: Peers) -> NodeKey | None:
    """A peer whose table a newcomer should move to. `known` is the last table whose log it had."""
    for key, peer in peers.elsewhere(at.lineage).items():
        if at.me not in known.machines and not at.links:
            # Two newcomers would swap tables for ever, so the one with the greater lineage waits.
            moves = peer.lineage > at.lineage or at.now >= peer.since + OFFER_STANDS
        else:
            believed = not known.founded or (has_played(known, key) and key != at.cheat)
            moves = believed and _is_worth_moving_to(at, peer)
        if moves:
            return key
    return None


def _is_worth_moving_to(at: Situation, peer: Peer) -> bool:
    ours, theirs = at.lineage, peer.lineage
    is_ancestor, is_descendant = ours[: len(theirs)] == theirs, theirs[: len(ours)] == ours
    if is_ancestor:
        return False  # If the match goes back there, this table's players will leave it.
    if not is_descendant:
        return theirs < ours  # A sibling. Any order will do, so long as it is always the same.
    if not at.table.founded:
        return True
    if at.forked and at.cheat is None:
        return False  # Nothing shows who stopped the table, and it may be this peer.
    return at.paused and at.now >= peer.since + OFFER_STANDS


def tables_to_read(ours: TableIds, theirs: TableIds) -> tuple[list[TableIds], list[TableIds]]:
    """Each side's tables, from the last ancestor that the two share."""
    shared = sum(ours[:n] == theirs[:n] for n in range(1, len(ours) + 1))
    our_line, their_line = ([it[:n] for n in range(shared, len(it) + 1)] for it in (ours, theirs))
    return our_line, their_line


def verdict_on(
    at: Situation,
    theirs: TableIds,
    replica_of: Callable[[TableIds], Replica],
    pull: Callable[[Replica], bool],
) -> Verdict:
    """On what has been read so far. `pull` asks the peer for more, and says if that is all."""
    our_line, their_line = (
        [replica_of(it) for it in side] for side in tables_to_read(at.lineage, theirs)
    )
    if not all(map(pull, their_line[:-1])):
        return Verdict.STAY
    read_to_the_end, their_table = pull(their_line[-1]), their_line[-1].table
    if (
        their_line[-1].machine.cheat
        or not their_table.founded
        or not all(map(is_applied, our_line))
    ):
        return Verdict.STAY
    # More entries can only strengthen a table's claim, unless they make it a side match.
    if not (read_to_the_end or their_table.had_company or not awaited_heirs(their_table)):
        return Verdict.STAY
    ancestor = our_line[0].table
    our_branch = [it.table for it in our_line[1:] if it.table.founded]
    readable = list(dropwhile(lambda it: not it.table.founded, their_line))
    if not (ancestor.founded or _has_same_origin(readable[0], our_branch)):
        return Verdict.STAY
    if not all(_descends(at, parent, child) for parent, child in pairwise(readable)):
        return Verdict.STAY
    their_branch = [it.table for it in readable if it is not their_line[0]]
    present = {at.me, *at.audible}.intersection(at.table.playing) if at.current else set()
    return weigh(at.me, ancestor, our_branch, their_branch, present)


def weigh(
    me: NodeKey, ancestor: Table, ours: Branch, theirs: Branch, present: Set[NodeKey]
) -> Verdict:
    """`present` is who plays at our table, if it has a host.

    Rounds that one person played with only bots never count against another, so such a side match
    gives way to any other table.
    """
    our_table, their_table = (branch[-1] if branch else ancestor for branch in (ours, theirs))
    if is_side_match(their_table) and me in awaited_heirs(their_table):
        return Verdict.START_AGAIN if is_side_match(our_table) else Verdict.STAY
    if is_side_match(our_table) and _may_sit(their_table, me):
        return Verdict.FOLLOW
    return Verdict.FOLLOW if gives_way(ancestor, ours, theirs, present) else Verdict.STAY


def gives_way(ancestor: Table, ours: Branch, theirs: Branch, present: Set[NodeKey]) -> bool:
    """The table at which more of the common players have played since they parted goes on.

    Then the one with more rounds; then the ancestor; then the one with the lower id.
    """
    our_table, their_table = (branch[-1] if branch else ancestor for branch in (ours, theirs))
    our_rounds, their_rounds = ((it.game, it.played) for it in (our_table, their_table))
    unplayed = not any(it.results for it in (*ours, *theirs))
    if unplayed and not ancestor.founded and our_rounds != their_rounds:
        return their_rounds > our_rounds  # One player's copy of an old match had more of it.
    common = {
        it
        for it in _players(ancestor, ours)
        if _may_sit(our_table, it) and _may_sit(their_table, it)
    }
    with_us = common & (_played_at(ancestor, ours, theirs) | present)
    with_them = common & _played_at(ancestor, theirs, ours)
    if (not ours and not with_them) or (not theirs and _left_a_fork(ours)):
        return False
    if our_table.over and not _goes_on_from_the_end(our_table, theirs):
        # Only someone who finished apart from most of the players goes back.
        return len(with_them) > len(with_us | common.intersection(our_table.playing))
    our_rank = len(with_us), our_rounds, not ours
    their_rank = len(with_them), their_rounds, not theirs
    return their_rank > our_rank if their_rank != our_rank else theirs[0].id < ours[0].id


def _goes_on_from_the_end(table: Table, branch: Branch) -> bool:
    """Whether the branch was founded for a rematch, with this table's final result."""
    standings = (it.heritage.standing for it in branch[:1] if it.heritage)
    return any(it.over and (it.game, it.played) == (table.game, table.played) for it in standings)


def _has_same_origin(root: Replica, ours: Branch) -> bool:
    """Whether both sides go on from one match of an older version, whose log neither can show."""
    table, heritage = root.table, root.table.heritage
    if not (ours and ours[0].heritage and ours[0].heritage.from_archive):
        return False
    if not (heritage and heritage.from_archive and heritage.ancestors == root.lineage[:-1]):
        return False
    same_round = heritage.standing.played == ours[0].heritage.standing.played
    return not same_round or inherited_digest(table) == inherited_digest(ours[0])


def _descends(at: Situation, parent: Replica, child: Replica) -> bool:
    """Whether the parent's own entries bear out all that the child says it took over."""
    heritage = child.table.heritage
    if heritage is None or heritage.ancestors != parent.lineage:
        return False
    if heritage.evidence and not _convicts(parent, heritage.evidence):
        return False
    # After a fork, the founder's entries may be ones that this node can never have.
    forked = bool(heritage.evidence) or (at.forked and parent.lineage == at.lineage)
    reached = heritage.index <= parent.machine.applied
    return (reached or forked) and is_true_successor(parent.table, child.table)


def _convicts(parent: Replica, evidence: tuple[bytes, ...]) -> bool:
    """Anyone can sign two entries. They count only if the parent's log shows that it hosted."""
    entry = Entry.read(evidence[0], trusted=True)
    hosted = len(evidence) == 2 and parent.raft.chain.leader_of(entry.body.term) == entry.host
    return hosted or entry.host in (parent.forks.cheat, parent.machine.cheat)


def _players(ancestor: Table, ours: Branch) -> set[NodeKey]:
    """Keys that only came and went do not count, since anyone can make more of those."""
    if not ancestor.founded:
        return {heir.node for it in ours[:1] if it.heritage for heir in it.heritage.people}
    scorers = (who for who, it in ancestor.people.items() if it.name in ancestor.scores)
    return {who.node for who in (*scorers, *ancestor.seat_holders)}


def _may_sit(table: Table, node: NodeKey) -> bool:
    return table.status(node) not in (None, Presence.BANNED, Presence.KICKED)


def _played_at(ancestor: Table, branch: Branch, other: Branch) -> set[NodeKey]:
    """Who has signed a command in this branch since the two parted."""
    players = _signers(branch, 0)
    if _parted_at(branch) > _parted_at(other):
        # A founder may not have heard of the last moves of those who then followed it.
        players |= _signers([ancestor], _parted_at(other)) - _signers(other, 0)
    return players


def _signers(tables: Branch, after: float) -> set[NodeKey]:
    return {
        node for it in tables for node, machine in it.machines.items() if machine.latest > after
    }


def _parted_at(branch: Branch) -> float:
    return branch[0].heritage.index if branch and branch[0].heritage else inf


def _left_a_fork(branch: Branch) -> bool:
    return any(it.heritage and it.heritage.evidence for it in branch[:1])
