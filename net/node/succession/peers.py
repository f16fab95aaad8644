"""Who is at the other end of each link, and which table of this match they are at."""

from dataclasses import dataclass, field
from math import inf

from net.node.replication.replica import Replica
from net.wire.identity import NodeKey


@dataclass(slots=True)
class Download:
    """This node's fetching of one table's entries from one peer."""

    replica: Replica | None
    """Where the entries go. None if the peer is not believed."""
    asked_at: float = -inf
    after: int | None = None
    """While a question is unanswered, the index that it asked from."""
    drained: bool = False
    """The last answer brought nothing new."""


@dataclass(slots=True)
class Peer:
    """A new `hello` makes a new one of these, and so ends the downloads."""

    lineage: tuple[bytes, ...]
    since: float
    """When it, or this node, last came to another table."""
    downloads: dict[bytes, Download] = field(default_factory=dict)
    """By table id."""


class Peers:
    def __init__(self) -> None:
        self.linked: set[NodeKey] = set()
        self.greeted: dict[NodeKey, Peer] = {}
        """The linked peers that have said hello."""

    def link_down(self, peer: NodeKey) -> None:
        self.linked.discard(peer)
        self.greeted.pop(peer, None)

    def restart(self, now: float) -> None:
        """This node has moved to another table."""
        self.greeted = {key: Peer(it.lineage, now) for key, it in self.greeted.items()}

    @property
    def at_any_table(self) -> set[NodeKey]:
        return {key for key, peer in self.greeted.items() if peer.lineage}

    def at(self, lineage: tuple[bytes, ...]) -> list[NodeKey]:
        return [key for key, peer in self.greeted.items() if lineage and peer.lineage == lineage]

    def elsewhere(self, lineage: tuple[bytes, ...]) -> dict[NodeKey, Peer]:
        """The peers at other tables of this match, or at any table if `lineage` is empty."""
        return {
            key: peer
            for key, peer in self.greeted.items()
            if peer.lineage not in ((), lineage) and lineage[:1] in ((), peer.lineage[:1])
        }
