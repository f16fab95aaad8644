"""Opening a match's SQLite file, and what to say when SQLite fails."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from daifugo.phrase import Phrase
from net.storage import disk
from net.wire.codec import Malformed

FORMAT = 3

_NO_SHARED_MEMORY = (
    sqlite3.SQLITE_IOERR_SHMOPEN,
    sqlite3.SQLITE_IOERR_SHMSIZE,
    sqlite3.SQLITE_IOERR_SHMMAP,
    sqlite3.SQLITE_IOERR_SHMLOCK,
)
"""How a WAL fails on a network share: its index is a file that programs map into memory."""


def connect(path: Path, query: str) -> sqlite3.Connection:
    # Every slash is escaped, so that SQLite never takes the server of a UNC path for a URI's host.
    address = f"file:{quote(os.fsencode(path.resolve()), safe='')}?{query}"
    return sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)


def connect_for_writing(path: Path) -> sqlite3.Connection:
    """Each transaction is on the disk itself when its commit returns."""
    db = connect(path, "mode=rw")
    try:
        format_of(db)
    except sqlite3.OperationalError as error:
        db.close()
        if error.sqlite_errorcode not in _NO_SHARED_MEMORY:
            raise
        # Only a sole user can open a WAL there, so the file changes to a rollback journal.
        with closing(connect(path, "mode=rw")) as alone:
            alone.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = DELETE")
        db = connect(path, "mode=rw")
    if db.execute("PRAGMA journal_mode").fetchone() != ("wal",):
        db.execute("PRAGMA journal_mode = TRUNCATE")  # Deleting a journal is never synced.
    db.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
    # A short journal is soon written over again, and that syncs faster than growing it.
    db.execute("PRAGMA wal_autocheckpoint = 256")
    return db


def format_of(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    return version


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One consistent view of the file, which is left as it was. It may be in a read-only folder."""
    with explaining(path), ExitStack() as opened:
        try:
            db = _begin(opened, path, _mode(path))
        except sqlite3.OperationalError as error:
            read_only = _code(error) in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
            if not read_only and error.sqlite_errorcode not in _NO_SHARED_MEMORY:
                raise
            db = _begin_without_writing(opened, path)
        if not 1 <= (version := format_of(db)) <= FORMAT:
            raise disk.too_new(path) if version > FORMAT else damaged(path)
        yield db


def _mode(path: Path) -> str:
    # On closing, a writable connection would fold a crashed program's journal into a file that
    # has not been checked yet. A read-only one would leave an empty journal where there was none.
    if has_journal(path):
        return "mode=ro"
    return "mode=rw" if os.access(path, os.W_OK) else "immutable=1&mode=ro"


def _begin_without_writing(opened: ExitStack, path: Path) -> sqlite3.Connection:
    """To read through a journal, SQLite must make an index file beside it."""
    if not has_journal(path):
        return _begin(opened, path, "immutable=1&mode=ro")
    from tempfile import TemporaryDirectory

    copy = Path(opened.enter_context(TemporaryDirectory())) / path.name
    shutil.copyfile(path, copy)
    shutil.copyfile(journal_of(path), journal_of(copy))
    return _begin(opened, copy, "mode=ro")


def _begin(opened: ExitStack, path: Path, query: str) -> sqlite3.Connection:
    with ExitStack() as attempt:
        db = attempt.enter_context(closing(connect(path, query)))
        db.execute("BEGIN")
        format_of(db)  # SQLite opens the file only when it first reads.
        opened.enter_context(attempt.pop_all())
    return db


def journal_of(path: Path) -> Path:
    return Path(f"{disk.followed(path)}-wal")


def has_journal(path: Path) -> bool:
    """Closing folds the journal into the file, unless another program is reading just then."""
    return not disk.is_absent(journal_of(path))


def damaged(path: Path) -> disk.DiskError:
    reason = Phrase(
        "{path} is damaged, and has been left as it is. Put back a copy of it, or move it away"
        " and join or start a table again.",
        path=path,
    )
    return disk.DiskError(reason)


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Turns the errors of the system, of SQLite and of a changed row into `DiskError`."""
    try:
        with disk.using(path):
            yield
    except (Malformed, UnicodeError) as error:
        raise damaged(path) from error
    except sqlite3.DatabaseError as error:
        raise trouble(path, error) from error


def trouble(path: Path, error: sqlite3.DatabaseError) -> disk.DiskError:
    match _code(error):
        case sqlite3.SQLITE_FULL:
            return disk.disk_full(path)
        # A body that has turned into text fails to decode, and that error has no code.
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB | sqlite3.SQLITE_ERROR | 0:
            return damaged(path)
        case sqlite3.SQLITE_IOERR | sqlite3.SQLITE_BUSY | sqlite3.SQLITE_PROTOCOL:
            reason = Phrase(
                "Cannot use {path}: {cause}. Check the free space. If it is on a network share,"
                " choose a folder on this computer with --home.",
                path=path,
                cause=error,
            )
            return disk.DiskError(reason)
    return disk.unusable(path, error)


def _code(error: sqlite3.DatabaseError) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
