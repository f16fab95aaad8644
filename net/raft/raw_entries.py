"""A log's entries as bytes: the old ones left on disk, and the recent ones in memory."""

from collections.abc import Iterable, Sequence
from typing import overload


class RawEntries(Sequence[bytes]):
    """Like a list whose first `count` items are read from `stored` only when they are asked for.

    The entry with log index `n` is at `n - 1`.
    """

    def __init__(self, stored: Sequence[bytes] = (), count: int = 0) -> None:
        self._stored = stored
        self._count = count
        self._recent: list[bytes] = []

    def copy(self) -> "RawEntries":
        copy = RawEntries(self._stored, self._count)
        copy._recent = self._recent.copy()
        return copy

    def __len__(self) -> int:
        return self._count + len(self._recent)

    @overload
    def __getitem__(self, at: int) -> bytes: ...
    @overload
    def __getitem__(self, at: slice) -> list[bytes]: ...
    def __getitem__(self, at: int | slice) -> bytes | list[bytes]:
        count = self._count
        if not isinstance(at, slice):
            at = range(len(self))[at]
            return self._recent[at - count] if at >= count else self._stored[at]
        start, stop, _ = at.indices(len(self))
        recent = self._recent[max(start - count, 0) : max(stop - count, 0)]
        return [*self._stored[start : min(stop, count)], *recent] if start < count else recent

    def __setitem__(self, at: slice, entries: Iterable[bytes]) -> None:
        """What is stored is never written to: from the slice's start on, entries move to memory."""
        start, stop, _ = at.indices(len(self))
        if start < self._count:
            self._recent[:0] = self._stored[start : self._count]
            self._count = start
        self._recent[start - self._count : stop - self._count] = entries
