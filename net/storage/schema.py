"""The format of a stored match, and reading it. docs/records.md describes it.

SQLite notices a broken page but not a changed byte, so every row carries a checksum of its key
and body, and the manifest says how many rows there must be.
"""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, overload
from zlib import crc32

import msgspec

from daifugo.phrase import Phrase
from net.api.summary import Summary
from net.storage import disk, old_formats, write_count
from net.storage.database import FORMAT, connect, explaining, format_of, reading
from net.wire.codec import Bytes32, Count, Decoder, Malformed, TableId, Value, pack

_SINCE_FORMAT_1 = (
    "CREATE TABLE notes (name TEXT PRIMARY KEY, body BLOB, checksum INTEGER) WITHOUT ROWID",
    """CREATE TABLE entries (log INTEGER, number INTEGER, body BLOB, checksum INTEGER,
                             PRIMARY KEY (log, number))""",
)
_SINCE_FORMAT_3 = (
    """CREATE TABLE seeds (log INTEGER, deal INTEGER, seat INTEGER, body BLOB, checksum INTEGER,
                           PRIMARY KEY (log, deal, seat)) WITHOUT ROWID""",
    """CREATE TABLE checkpoints (log INTEGER, number INTEGER, body BLOB, checksum INTEGER,
                                 PRIMARY KEY (log, number))""",
    f"PRAGMA user_version = {FORMAT}",
)


class StoredLog(Value, frozen=True):
    """What the node holds of one table."""

    lineage: tuple[TableId, ...]
    length: Count = 0
    commit: Count = 0
    term: Count = 0
    vote: Bytes32 | None = None
    seeds: Count = 0
    checkpoint: Count = 0
    """The index that the latest checkpoint is at, or 0."""
    archived: bool = False
    """It comes from a file of an older format. It can be read, but no node is given it."""
    has_gap: bool = False
    """That file lacked some entries, so `commit` is the last one before them."""


class Manifest(Value, frozen=True):
    logs: tuple[StoredLog, ...] = ()
    current: Count = 0
    """The place in `logs` of the table that the node is at."""
    writes: Count = 0
    """How many transactions have changed the manifest."""

    def places(self) -> dict[bytes, int]:
        """Where the log is of each table at which the node can play."""
        return {log.lineage[-1]: place for place, log in enumerate(self.logs) if not log.archived}


class KnownAddresses(Value, frozen=True):
    """Enough for a table to find itself again without mDNS."""

    port: Count | None = None
    peers: tuple[tuple[Bytes32, tuple[tuple[str, Count], ...]], ...] = ()


class StoredRows(Sequence[bytes]):
    """The entries or checkpoints with these indexes, read from the file each time."""

    def __init__(
        self, read: Callable[[Sequence[int]], list[bytes]], indexes: Sequence[int]
    ) -> None:
        self._read = read
        self._indexes = indexes

    def __len__(self) -> int:
        return len(self._indexes)

    @overload
    def __getitem__(self, at: int) -> bytes: ...
    @overload
    def __getitem__(self, at: slice) -> list[bytes]: ...
    def __getitem__(self, at: int | slice) -> bytes | list[bytes]:
        if isinstance(at, slice):
            return self._read(self._indexes[at])
        return self._read([self._indexes[at]])[0]


_read_manifest: Decoder[Manifest] = Decoder(Manifest)
_read_known_addresses: Decoder[KnownAddresses] = Decoder(KnownAddresses)


def read_summary(path: Path) -> Summary | None:
    """None if the node never sat down. The match may be in play in another program."""
    with reading(path) as db:
        summary = summary_in(db, path)
    if summary is None and _has_lost_writes(path):  # All of the match was in the journal.
        raise disk.DiskError(_lost_moves(path))
    return summary


def read_known_addresses(path: Path) -> KnownAddresses:
    with reading(path) as db:
        return known_addresses_in(db)


def read_logs(path: Path, table: bytes | None = None) -> list[tuple[bytes, list[bytes]]]:
    """The id and committed entries of a table and of its ancestors, oldest first.

    The table is the current one unless it is named.
    """
    with reading(path) as db:
        return logs_in(db, table)


def caveat(path: Path) -> Phrase | None:
    """What to tell someone who reads this match, if the file lacks part of it."""
    if _has_lost_writes(path):
        return _lost_moves(path)
    with reading(path) as db:
        manifest = manifest_in(db)
    if any(log.has_gap for log in manifest.logs):
        return Phrase(
            "{path} lacks rounds that were played before you joined, and is read only as far as"
            " those. Another player's copy of the match may have them.",
            path=path,
        )
    return None


def _has_lost_writes(path: Path) -> bool:
    if write_count.journal_is_damaged(path):
        return True
    # The count is read first, since another program may be writing.
    if not (written := write_count.read(path)):
        return False
    with reading(path) as db:
        return manifest_in(db).writes < written


def _lost_moves(path: Path) -> Phrase:
    return Phrase(
        "{path} has lost its last moves, since its -wal file is damaged or gone. Another"
        " player's copy of the match may have them.",
        path=path,
    )


def create(path: Path) -> None:
    disk.make_folder(path.parent)
    # SQLite would play the journal of a file that has been moved away into its namesake.
    for suffix in ("-wal", "-shm", "-journal", write_count.SUFFIX):
        Path(f"{path}{suffix}").unlink(missing_ok=True)
    with disk.drafting(path) as draft, explaining(path), closing(connect(draft, "mode=rw")) as db:
        db.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")
        db.execute("PRAGMA page_size = 1024")  # Most writes are of a few hundred bytes.
        for statement in (*_SINCE_FORMAT_1, *_SINCE_FORMAT_3):
            db.execute(statement)
        put(db, "notes", ("ledger",), pack(Manifest()))
        put(db, "notes", ("whereabouts",), pack(KnownAddresses()))
        put(db, "notes", ("summary",), b"")
        db.execute("PRAGMA journal_mode = WAL")


def upgrade(db: sqlite3.Connection, summary: Summary | None) -> None:
    """Bring an older file to the present format, in one transaction.

    Its logs cannot be played on, so their seeds and checkpoints are of no more use.
    """
    with db:
        db.execute("BEGIN IMMEDIATE")
        put(db, "notes", ("ledger",), pack(manifest_in(db)))
        put(db, "notes", ("summary",), pack(summary) if summary else b"")
        for statement in ("DROP TABLE seeds", "DROP TABLE IF EXISTS checkpoints", *_SINCE_FORMAT_3):
            db.execute(statement)


def _checksum(key: tuple[object, ...], body: bytes) -> int:
    return crc32(body, crc32(("%s/" * len(key) % key).encode()))


def put(db: sqlite3.Connection, table: str, key: tuple[str | int, ...], body: bytes) -> None:
    row = (*key, body, _checksum(key, body))
    db.execute(f"INSERT OR REPLACE INTO {table} VALUES ({','.join('?' * len(row))})", row)


def _rows(db: sqlite3.Connection, query: str, *values: object) -> dict[Any, bytes]:
    """Checked bodies by their keys."""
    found = {}
    for *key, body, checksum in db.execute(query, values):
        if type(body) is not bytes or checksum != _checksum(tuple(key), body):
            raise Malformed("a row has changed")
        found[tuple(key)] = body
    return found


def _row(db: sqlite3.Connection, query: str, *key: object) -> bytes:
    body = _rows(db, query, *key).get(key)
    if body is None:
        raise Malformed("a row is missing")
    return body


def _note(db: sqlite3.Connection, name: str) -> bytes:
    return _row(db, "SELECT * FROM notes WHERE name = ?", name)


def manifest_in(db: sqlite3.Connection) -> Manifest:
    body = _note(db, "ledger")
    if format_of(db) == FORMAT:
        return _read_manifest(body)
    old = old_formats.read_manifest(body, format_of(db))
    logs = (
        StoredLog(it.lineage, it.length, it.readable, archived=True, has_gap=it.has_gap)
        for it in old.logs
    )
    return Manifest(tuple(logs), old.current, old.writes)


def known_addresses_in(db: sqlite3.Connection) -> KnownAddresses:
    return _read_known_addresses(_note(db, "whereabouts"))


def summary_in(db: sqlite3.Connection, path: Path) -> Summary | None:
    if not (body := _note(db, "summary")):
        return None
    try:  # A `Decoder` limits the length of an array, and a table may have any number of games.
        summary = msgspec.msgpack.decode(body, type=Summary)
    except msgspec.MsgspecError as error:
        raise Malformed("the summary cannot be read") from error
    if format_of(db) < FORMAT:
        return old_formats.paid(summary, path, partial(logs_in, db))
    return summary


def logs_in(db: sqlite3.Connection, table: bytes | None = None) -> list[tuple[bytes, list[bytes]]]:
    return [
        (log.lineage[-1], entries_in(db, place, range(1, log.commit + 1)))
        for place, log in _line_of(db, table)
    ]


def logs_on_demand(
    db: sqlite3.Connection, table: bytes | None
) -> tuple[list[tuple[bytes, StoredRows]], dict[bytes, StoredRows]]:
    """As `logs_in`, with each table's checkpoints. Nothing is read until it is asked for."""
    logs, checkpoints = [], {}
    for place, log in _line_of(db, table):
        entries = StoredRows(partial(entries_in, db, place), range(1, log.commit + 1))
        logs.append((log.lineage[-1], entries))
        if log.checkpoint:
            query = "SELECT number FROM checkpoints WHERE log = ? ORDER BY number"
            indexes = [index for (index,) in db.execute(query, (place,))]
            checkpoints[log.lineage[-1]] = StoredRows(partial(_checkpoints_in, db, place), indexes)
    return logs, checkpoints


def _line_of(db: sqlite3.Connection, table: bytes | None) -> list[tuple[int, StoredLog]]:
    """A table and its ancestors, each with its place, as far as anything of them is committed."""
    manifest = manifest_in(db)
    # Format 1 began a new copy of a table's log each time that a node came back to it.
    fullest = sorted(enumerate(manifest.logs), key=lambda held: held[1].commit)
    held = {log.lineage[-1]: (place, log) for place, log in fullest}
    if not held:
        return []
    lineage = (held[table][1] if table else manifest.logs[manifest.current]).lineage
    return [held[it] for it in lineage if it in held and held[it][1].commit]


def seeds_in(db: sqlite3.Connection, place: int, count: int) -> dict[tuple[int, int], bytes]:
    rows = _rows(db, "SELECT * FROM seeds WHERE log = ?", place)
    if len(rows) != count:
        raise Malformed("a seed is missing")
    return {key[-2:]: seed for key, seed in rows.items()}


def checkpoint_in(db: sqlite3.Connection, place: int, index: int) -> bytes:
    return _row(db, "SELECT * FROM checkpoints WHERE log = ? AND number = ?", place, index)


def _checkpoints_in(db: sqlite3.Connection, place: int, indexes: Sequence[int]) -> list[bytes]:
    return [checkpoint_in(db, place, index) for index in indexes]


def entries_in(db: sqlite3.Connection, place: int, indexes: Sequence[int]) -> list[bytes]:
    """The indexes follow each other."""
    query = "SELECT * FROM entries WHERE log = ? AND number BETWEEN ? AND ?"
    rows = _rows(db, query, place, indexes[0], indexes[-1]) if indexes else {}
    if len(rows) != len(indexes):
        raise Malformed("an entry is missing")
    return [rows[place, index] for index in indexes]
