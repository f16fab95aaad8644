"""How a newcomer picks a table: on the word of a `hello` alone, since it has nothing to lose."""

from net.node.replication.situation import Situation
from net.node.succession.fetching import has_played
from net.node.succession.peers import Peer, Peers
from net.table.state import Table
from net.wire.identity import NodeKey

OFFER_STANDS = 1.0
"""A paused table gets this long to find a host before its people go to another."""


def heard_of(at: Situation, known: Table, peers: Peers) -> NodeKey | None:
    """A peer whose table this node should move to. `known` is the last table whose log it had."""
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
