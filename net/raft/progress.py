"""What a leader knows of one follower's log, and so what it sends next."""

from collections.abc import Iterable
from dataclasses import dataclass

from net.raft.entries import Chain
from net.raft.messages import MAX_BATCH, AppendEntries, AppendReply

BATCH_BYTES = 128 * 1024


def batch_of(entries: Iterable[bytes], room: int = BATCH_BYTES) -> tuple[bytes, ...]:
    """The first of these entries, as many as fit in `room` bytes, but at least one."""
    batch: list[bytes] = []
    for raw in entries:
        if (room := room - len(raw)) < 0 and batch:
            break
        batch.append(raw)
    return tuple(batch)


@dataclass(slots=True)
class FollowerProgress:
    """A link delivers in order or breaks, so appends are pipelined (thesis, §10.2.2)."""

    sent: int
    """The thesis's nextIndex, less one."""
    heard: float
    """When it last showed that it keeps up."""
    match: int = 0
    """It has stored the leader's log up to here."""
    answered: int = 0
    """Entries up to here are no longer in flight."""
    told: int | None = None
    """The commit index that it was last sent. None when a heartbeat is due."""

    def next_append(self, chain: Chain, term: int, commit: int) -> AppendEntries | None:
        after = self.sent
        entries: tuple[bytes, ...] = ()
        if after - self.answered < MAX_BATCH:
            entries = batch_of(chain.raw[after : after + MAX_BATCH])
        if not entries and self.told == commit:
            return None
        self.sent += len(entries)
        self.told = commit
        return AppendEntries(term, after, chain.hash_at(after), entries, commit)

    def note(self, reply: AppendReply, last: int, now: float) -> None:
        self.answered = index = min(reply.index, last)
        # A follower that answers but acknowledges nothing new cannot keep its leader in office.
        if not reply.ok or index > self.match or index == last:
            self.heard = now
        if reply.ok:
            self.match = max(self.match, index)
            self.sent = max(self.sent, index)
        else:
            self.match = min(self.match, index)
            self.sent = index
