"""What a node keeps on disk: the writes that it asks for, and the state that they add up to."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from net.raft.raw_entries import RawEntries
from net.wire.identity import NodeKey


class SaveTable(NamedTuple):
    """Later writes are about this table. All that was stored for it before is taken up again.

    The table that is left is kept, unless its log is empty.
    """

    lineage: tuple[bytes, ...]


class SaveVote(NamedTuple):
    term: int
    vote: NodeKey | None


class SaveEntries(NamedTuple):
    """These entries replace all from index `first` on. The log's first index is 1."""

    first: int
    entries: tuple[bytes, ...]


class SaveCommit(NamedTuple):
    commit: int


class SaveSeed(NamedTuple):
    deal: int
    seat: int
    seed: bytes


class SaveCheckpoint(NamedTuple):
    """The table as of one committed entry. A restart begins at the latest of these."""

    last: int
    data: bytes


LogWrite = SaveVote | SaveEntries | SaveCommit | SaveCheckpoint
Write = SaveTable | SaveSeed | LogWrite


@dataclass
class Saved:
    """All that a node needs to carry on after a crash."""

    lineage: tuple[bytes, ...] = ()
    term: int = 0
    vote: NodeKey | None = None
    entries: list[bytes] | RawEntries = field(default_factory=list)
    commit: int = 0
    seeds: dict[tuple[int, int], bytes] = field(default_factory=dict)
    checkpoint: SaveCheckpoint | None = None
    lost_writes: bool = False
    """The file has lost the last changes that were written to it."""
    earlier: dict[bytes, "Saved"] = field(default_factory=dict)
    """The match's other tables, by id."""

    def copy(self) -> "Saved":
        earlier = {table: saved.copy() for table, saved in self.earlier.items()}
        return replace(self, entries=self.entries.copy(), seeds=dict(self.seeds), earlier=earlier)

    def apply(self, write: Write) -> None:
        """Do in memory what the store does on disk."""
        match write:
            case SaveTable(lineage):
                tables = self.earlier
                if self.entries:
                    tables[self.lineage[-1]] = replace(self, earlier={})
                vars(self).update(vars(tables.pop(lineage[-1], Saved(lineage))), earlier=tables)
            case SaveVote(term, vote):
                self.term, self.vote, self.lost_writes = term, vote, False
            case SaveEntries(first, entries):
                self.entries[first - 1 :] = entries
            case SaveCommit(commit):
                self.commit = commit
            case SaveSeed(deal, seat, seed):
                self.seeds[deal, seat] = seed
            case SaveCheckpoint():
                self.checkpoint = write
