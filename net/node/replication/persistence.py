"""Between Raft and the disk: the log that was saved, and the writes that keep it saved.

A checkpoint is Raft's snapshot (thesis, §5.1), taken as each round closes, so that resuming costs
the same however long the evening. It never leaves its machine, and the entries before it are kept,
since latecomers and the match's record need them.
"""

from contextlib import suppress

from net.node.saved import LogWrite, SaveCheckpoint, SaveCommit, Saved, SaveEntries, SaveVote
from net.raft.entries import Chain
from net.raft.raft import Raft
from net.raft.raw_entries import RawEntries
from net.table.checkpoint import pack_checkpoint, unpack_checkpoint
from net.table.state import Table
from net.wire.codec import Malformed


def restored(saved: Saved) -> tuple[Chain, Table]:
    """The whole saved log, and the table as of its base. Raises `Malformed`."""
    table_id = saved.lineage[-1] if saved.lineage else b""
    chain, table = Chain(table_id), Table(table_id)
    if saved.checkpoint:
        # Another release may pack a table differently. Then the log is folded from its start.
        with suppress(Malformed):
            chain, table = unpack_checkpoint(saved.checkpoint.data)
    chain.raw = RawEntries(saved.entries, chain.base)
    for raw in saved.entries[chain.base :]:
        chain.extend(raw, trusted=True)
    if not chain.base <= saved.commit <= len(saved.entries):
        raise Malformed("committed entries are missing")
    return chain, table


class Persistence:
    def __init__(self, raft: Raft, saved: Saved) -> None:
        self._raft = raft
        self._vote = saved.term, saved.vote
        self._commit = saved.commit
        self._checkpoints: list[SaveCheckpoint] = []

    def checkpoint(self, index: int, table: Table) -> None:
        data = pack_checkpoint(self._raft.chain, index, table)
        self._checkpoints.append(SaveCheckpoint(index, data))

    def take(self) -> list[LogWrite]:
        """The writes for all that has changed since the last call."""
        raft, writes = self._raft, list[LogWrite]()
        if (raft.term, raft.vote) != self._vote and len(raft.chain) + raft.term > 0:
            self._vote = raft.term, raft.vote
            writes.append(SaveVote(*self._vote))
        if (unsaved := raft.unsaved()) is not None:
            writes.append(SaveEntries(*unsaved))
        if raft.commit != self._commit:
            self._commit = raft.commit
            writes.append(SaveCommit(raft.commit))
        checkpoints, self._checkpoints = self._checkpoints, []
        return [*writes, *checkpoints]
