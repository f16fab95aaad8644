"""The facts that a node's duties read: the committed table, and how the log and links stand."""

from collections.abc import Mapping

from msgspec import Struct

from daifugo.phrase import Phrase
from net.table.state import Table
from net.wire.identity import NodeKey


class Situation(Struct, frozen=True):
    me: NodeKey
    now: float
    lineage: tuple[bytes, ...]
    """The ids of the table's ancestors, and then its own. Empty until the node has a table."""
    table: Table
    applied: int
    """The index of the last entry that `table` reflects."""
    behind: int
    """How many more entries are known to be committed."""
    catching_up: bool
    """Some of those are on this node already, and wait to be applied."""
    has_log: bool
    voters: frozenset[NodeKey]
    """As of the log's last entry, committed or not."""
    term: int
    host: NodeKey | None
    current: bool
    """The table is as fresh as its host can make it, so what it asks for is really owed."""
    hostless_since: float | None
    paused: bool
    forked: bool
    """Two nodes hold different committed entries, so the table has stopped."""
    cheat: NodeKey | None
    """The host that is proved to have caused the fork, or to have made up voters."""
    unknown_rules: Phrase | None
    """Why this program cannot play by the rules that the log has set."""
    links: tuple[NodeKey, ...]
    """The linked peers that are at this table."""
    audible: frozenset[NodeKey]
    """Those of them that have spoken in the last moments."""
    heard_at: Mapping[NodeKey, float]
    """When each of the links last brought anything."""
    status_due: Mapping[NodeKey, float]
    """By when each peer should next have said that it has a host."""
    confirmed: Mapping[NodeKey, int]
    """The last of our entries that each peer has itself said that it committed."""
