"""The format of a stored match, and reading it. docs/records.md describes it.

SQLite notices a broken page but not a changed byte, so every row carries a checksum of its key
and body, and the manifest says how many rows there must be.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any
from zlib import crc32

from msgspec.structs import replace

from daifugo.phrase import Phrase
from net.api.summary import Summary
from net.raft.recovery import ABSTAIN
from net.storage import disk, write_count
from net.storage.database import FORMAT, connect, explaining, format_of, reading
from net.storage.database import damaged as damaged
from net.wire.codec import Bytes32, Count, Decoder, Malformed, TableId, Value, pack

_SINCE_FORMAT_1 = (
    "CREATE TABLE notes (name TEXT PRIMARY KEY, body BLOB, checksum INTEGER) WITHOUT ROWID",
    """CREATE TABLE entries (log INTEGER, number INTEGER, body BLOB, checksum INTEGER,
                             PRIMARY KEY (log, number))""",
)
_SINCE_FORMAT_2 = (
    """CREATE TABLE seeds (log INTEGER, deal INTEGER, seat INTEGER, body BLOB, checksum INTEGER,
                           PRIMARY KEY (log, deal, seat)) WITHOUT ROWID""",
    "CREATE TABLE checkpoints (log INTEGER PRIMARY KEY, body BLOB, checksum INTEGER)",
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
    """The index that the stored checkpoint is at, or 0."""
    unchecked: bool = False
    missing: tuple[Count, Count] = (0, 0)
    """The first index whose entry was skipped, and the first after it whose entry is here."""


class Manifest(Value, frozen=True):
    logs: tuple[StoredLog, ...] = ()
    current: Count = 0
    """The place in `logs` of the table that the node is at."""
    writes: Count = 0
    """How many transactions have changed the manifest."""

    def places(self) -> dict[bytes, int]:
        """Where each table's log is. Format 1 began a new one each time that a node came back."""
        order = sorted(
            range(len(self.logs)), key=lambda n: (n == self.current, self.logs[n].commit)
        )
        return {self.logs[place].lineage[-1]: place for place in order}


class _Format1Manifest(Value, frozen=True):
    logs: tuple[StoredLog, ...] = ()
    """The other fields are about the last of these."""
    term: Count = 0
    vote: Bytes32 | None = None
    seeds: Count = 0


class KnownAddresses(Value, frozen=True):
    """Enough for a table to find itself again without mDNS."""

    port: Count | None = None
    peers: tuple[tuple[Bytes32, tuple[tuple[str, Count], ...]], ...] = ()


_read_manifest: Decoder[Manifest] = Decoder(Manifest)
_read_format_1_manifest: Decoder[_Format1Manifest] = Decoder(_Format1Manifest)
_read_known_addresses: Decoder[KnownAddresses] = Decoder(KnownAddresses)
_read_summary: Decoder[Summary] = Decoder(Summary)


def read_summary(path: Path) -> Summary | None:
    """None if the node never sat down. The match may be in play in another program."""
    with reading(path) as db:
        summary = summary_in(db)
    if summary is None and _has_lost_writes(path):  # All of the match was in the journal.
        raise disk.DiskError(_lost_moves(path))
    return summary


def read_known_addresses(path: Path) -> KnownAddresses:
    with reading(path) as db:
        return known_addresses_in(db)


def read_logs(path: Path, table: bytes | None = None) -> list[tuple[bytes, list[bytes]]]:
    """The id and committed entries of a table and of its ancestors, oldest first.

    The table is the current one unless it is named. A log ends before its first missing entry.
    """
    with reading(path) as db:
        manifest = manifest_in(db)
        logs, places = manifest.logs, manifest.places()
        if not logs:
            return []
        found = []
        for ancestor in logs[places[table] if table else manifest.current].lineage:
            copies = [place for place, log in enumerate(logs) if log.lineage[-1] == ancestor]
            if copies:
                place = max(copies, key=lambda place: logs[place].commit)
                log, missing = logs[place], range(*logs[place].missing)
                stop = missing.start if missing else log.commit + 1
                found.append((ancestor, entries_in(db, place, range(1, stop), log)))
        return found


def caveat(path: Path) -> Phrase | None:
    """What to tell someone who reads this match, if the file lacks part of it."""
    if _has_lost_writes(path):
        return _lost_moves(path)
    with reading(path) as db:
        manifest = manifest_in(db)
    if any(range(*log.missing) for log in manifest.logs):
        return Phrase(
            "{path} lacks rounds that were played before you joined, and is read only as far as"
            " those. Join the table again to fetch them.",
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
        for statement in (*_SINCE_FORMAT_1, *_SINCE_FORMAT_2):
            db.execute(statement)
        put(db, "notes", ("ledger",), pack(Manifest()))
        put(db, "notes", ("whereabouts",), pack(KnownAddresses()))
        put(db, "notes", ("summary",), b"")
        db.execute("PRAGMA journal_mode = WAL")


def upgrade(db: sqlite3.Connection) -> None:
    """Bring a file of format 1 to the present format, in one transaction."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        manifest = manifest_in(db)
        seeds = seeds_in(db, manifest, manifest.current) if manifest.logs else {}
        for statement in ("DROP TABLE seeds", *_SINCE_FORMAT_2):
            db.execute(statement)
        for (deal, seat), seed in seeds.items():
            put(db, "seeds", (manifest.current, deal, seat), seed)
        put(db, "notes", ("ledger",), pack(manifest))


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


def _row(db: sqlite3.Connection, query: str, key: object) -> bytes:
    body = _rows(db, query, key).get((key,))
    if body is None:
        raise Malformed("a row is missing")
    return body


def _note(db: sqlite3.Connection, name: str) -> bytes:
    return _row(db, "SELECT * FROM notes WHERE name = ?", name)


def manifest_in(db: sqlite3.Connection) -> Manifest:
    if format_of(db) > 1:
        return _read_manifest(_note(db, "ledger"))
    old = _read_format_1_manifest(_note(db, "ledger"))
    if not old.logs:
        return Manifest()
    last = replace(old.logs[-1], term=old.term, vote=old.vote, seeds=old.seeds)
    # The votes that were cast at earlier tables were not kept.
    earlier = (replace(log, vote=ABSTAIN) for log in old.logs[:-1])
    return Manifest((*earlier, last), len(old.logs) - 1)


def known_addresses_in(db: sqlite3.Connection) -> KnownAddresses:
    return _read_known_addresses(_note(db, "whereabouts"))


def summary_in(db: sqlite3.Connection) -> Summary | None:
    body = _note(db, "summary")
    return _read_summary(body) if body else None


def seeds_in(
    db: sqlite3.Connection, manifest: Manifest, place: int
) -> dict[tuple[int, int], bytes]:
    if format_of(db) > 1:
        rows = _rows(db, "SELECT * FROM seeds WHERE log = ?", place)
    else:
        rows = _rows(db, "SELECT * FROM seeds") if place == manifest.current else {}
    if len(rows) != manifest.logs[place].seeds:
        raise Malformed("a seed is missing")
    return {key[-2:]: seed for key, seed in rows.items()}


def checkpoint_in(db: sqlite3.Connection, place: int) -> bytes:
    return _row(db, "SELECT * FROM checkpoints WHERE log = ?", place)


def entries_in(db: sqlite3.Connection, place: int, indexes: range, log: StoredLog) -> list[bytes]:
    """The entries with these indexes. Those that the log has skipped are empty."""
    query = "SELECT * FROM entries WHERE log = ? AND number >= ? AND number < ?"
    rows, missing = _rows(db, query, place, indexes.start, indexes.stop), range(*log.missing)
    try:
        return [b"" if index in missing else rows[place, index] for index in indexes]
    except KeyError:
        raise Malformed("an entry is missing") from None
