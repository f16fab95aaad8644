"""Noticing that a match's file has lost its last writes.

After a crash the last moves are in SQLite's `-wal` file, and SQLite takes any damage there for the
journal's end. So a count of writes is noted beside the file, after each write is on disk. It is
never synced itself: it may be behind the file, but is ahead only if the file has lost something.
Where the count is behind or missing, the journal can still show its own damage.
"""

import os
import struct
from contextlib import suppress
from pathlib import Path

from net.storage import disk
from net.storage.database import journal_of

SUFFIX = "-writes"

_WAL_HEADER, _FRAME_HEADER = 32, 24


def read(path: Path) -> int:
    """0 if no count was noted, or if the note itself is damaged."""
    with disk.using(path):
        try:
            note = Path(f"{path}{SUFFIX}").read_bytes()
        except FileNotFoundError:
            return 0
    return int.from_bytes(note[:8]) if note[:8] == note[8:] else 0


def journal_is_damaged(path: Path) -> bool:
    """Whether the `-wal` file has finished writes beyond the point at which SQLite stops reading.

    The format is in section 4 of https://sqlite.org/fileformat2.html.
    """
    with disk.using(path):
        try:
            journal = journal_of(path).read_bytes()
        except FileNotFoundError:
            return False
    if len(journal) < _WAL_HEADER:
        return False
    order = ">" if journal[3] & 1 else "<"
    checksum = _wal_checksum(journal[:24], order, (0, 0))
    if checksum != struct.unpack_from(">2I", journal, 24):
        return len(journal) > _WAL_HEADER
    salt, size = journal[16:24], _FRAME_HEADER + int.from_bytes(journal[8:12])
    readable, commits_beyond = True, 0
    for start in range(_WAL_HEADER, len(journal) - size + 1, size):
        frame = journal[start : start + size]
        is_current = frame[8:16] == salt  # Other salts are left from before the last checkpoint.
        if readable:
            checksum = _wal_checksum(frame[:8] + frame[_FRAME_HEADER:], order, checksum)
            readable = is_current and checksum == struct.unpack_from(">2I", frame, 16)
        if is_current and not readable and any(frame[4:8]):
            commits_beyond += 1
    return commits_beyond > 1  # A crash may tear the last write, on which nobody has relied.


def _wal_checksum(data: bytes, order: str, so_far: tuple[int, int]) -> tuple[int, int]:
    first, second = so_far
    for even, odd in struct.iter_unpack(f"{order}2I", data):
        first = (first + even + second) & 0xFFFFFFFF
        second = (second + odd + first) & 0xFFFFFFFF
    return first, second


class WriteCount:
    def __init__(self, path: Path) -> None:
        self._path = Path(f"{path}{SUFFIX}")
        with disk.using(self._path):
            self._path.touch(disk.PRIVATE)
            self._file = self._path.open("r+b", buffering=0)

    def note(self, writes: int) -> None:
        with suppress(OSError):  # A count that is behind is still true.
            self._file.seek(0, os.SEEK_SET)
            self._file.write(writes.to_bytes(8) * 2)

    def close(self, *, needed: bool) -> None:
        self._file.close()
        if not needed:
            with suppress(OSError):
                self._path.unlink()
