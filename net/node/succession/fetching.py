"""Committed entries from a peer that is not their host, a page at a time.

This is how a node looks at another table. At its own table, while that has no host, it is how a
newcomer gets the log, and how someone who slept gets the rounds and the end that they missed.
"""

from collections.abc import Iterator
from contextlib import suppress

from net.node.effects import Effects
from net.node.replication.replica import Replica
from net.node.replication.situation import Situation
from net.node.succession.other_tables import is_applied
from net.node.succession.peers import Download, Peers
from net.protocol.messages import Fetch, Fetched
from net.table.state import Presence, Table
from net.wire.codec import Malformed
from net.wire.identity import NodeKey

CATCH_UP_AFTER = 1.0
"""Without a host for this long, a node asks its peers for what it lacks."""
ASK_AGAIN = 1.0
ANSWER_WITHIN = 2.0


def has_played(table: Table, node: NodeKey) -> bool:
    """Only such a peer is believed about what is committed, or listened to about other tables."""
    status = table.status(node)
    if status in (None, Presence.BANNED):
        return False
    scored = any(name in table.scores for name in table.names(table.people_of(node)))
    return scored or status is Presence.AWAY or node in table.playing or node in table.voters


def needs_peers(at: Situation) -> bool:
    """Whether to take a peer's word for what is committed, since no host is about to say."""
    if at.hostless_since is None or at.forked or at.now < at.hostless_since + CATCH_UP_AFTER:
        return False
    may_elect = 2 * len(at.voters.intersection((at.me, *at.audible))) > len(at.voters)
    return at.paused or not may_elect


class Fetcher:
    def __init__(self, peers: Peers) -> None:
        self._peers = peers
        self._hostless_since: float | None = None

    def catch_up(self, at: Situation, replica: Replica, denied: bool, effects: Effects) -> None:
        """Ask the peers at this node's own table, if it has no host or none that will have it."""
        table, since = at.table, at.hostless_since
        if since != self._hostless_since:  # What peers had at the last pause says nothing now.
            self._hostless_since = since
            for peer in self._peers.greeted.values():
                peer.downloads.pop(table.id, None)
        for key in at.links if denied or needs_peers(at) else ():
            if denied or key in at.audible:
                believed = at.me not in table.machines or has_played(table, key)
                self.pull(key, replica, at.now, effects, believed=believed)

    def pull(
        self, key: NodeKey, replica: Replica, now: float, effects: Effects, *, believed: bool = True
    ) -> bool:
        """Ask for more, if it is time. Returns whether all that the peer has is applied here.

        A page is asked for only when the one before is applied, so a peer cannot flood this node.
        """
        table, commit = replica.table.id, replica.raft.commit
        download = self._peers.greeted[key].downloads.setdefault(table, Download(None))
        due = download.after is None and (
            not download.drained or now >= download.asked_at + ASK_AGAIN
        )
        if replica.machine.cheat:
            return True
        awaited = any(it.after is not None for it in self._flowing(table, now))
        if due and not awaited and is_applied(replica):
            download.replica = replica if believed else None
            download.asked_at, download.after = now, commit
            effects.sends.append((key, Fetch(table, commit)))
        return download.drained and is_applied(replica)

    def is_busy(self, table: bytes, now: float) -> bool:
        """Whether a peer that still answers may have more of this table's entries."""
        return any(self._flowing(table, now))

    def take(self, key: NodeKey, page: Fetched, now: float) -> None:
        """An answer that was not asked for is dropped."""
        download = self._peers.greeted[key].downloads.get(page.table)
        if download is None or download.after != page.after:
            return
        download.after, download.drained = None, True
        if (replica := download.replica) is not None and page.entries and replica.host is None:
            with suppress(Malformed):  # An honest peer may hold the other side of a fork.
                replica.learn(page.after, page.entries, now)
            download.drained = replica.raft.commit <= page.after

    def _flowing(self, table: bytes, now: float) -> Iterator[Download]:
        for peer in self._peers.greeted.values():
            it = peer.downloads.get(table)
            if it and it.replica and not it.drained and now < it.asked_at + ANSWER_WITHIN:
                yield it
