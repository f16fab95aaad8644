"""One node's part in one match, kept in one SQLite file as the node asks."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace as replace_saved
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from net.api.summary import Summary
from net.node.saved import (
    LogWrite,
    SaveCheckpoint,
    SaveCommit,
    Saved,
    SaveEntries,
    SaveSeed,
    SaveTable,
    SaveVote,
    Write,
)
from net.raft.raw_entries import RawEntries
from net.raft.recovery import ABSTAIN
from net.storage import database, disk, schema, write_count
from net.storage.database import explaining
from net.storage.schema import KnownAddresses, Manifest, StoredLog, StoredRows, put
from net.wire.codec import Malformed, pack

CHECKPOINT_SPACING = 1024
"""Of each stretch of this many entries, about ten rounds, the last checkpoint is kept."""


class Store:
    """Open for writing, by one thread at a time. Trouble with the file raises `DiskError`."""

    def __init__(self, path: Path) -> None:
        """Opens the file, or makes it. Nothing is written to one that fails a check.

        The entries before a checkpoint are neither read nor checked until they are asked for.
        """
        self.path = path
        with disk.using(path):
            if disk.is_absent(path):
                schema.create(path)
        self._written = write_count.read(path)
        self._reader: sqlite3.Connection | None = None
        with database.reading(path) as db:
            self._manifest = manifest = schema.manifest_in(db)
            if write_count.journal_is_damaged(path):
                self._written = max(self._written, manifest.writes + 1)
            flat = any(log.checkpoint for log in manifest.logs)
            if not flat and db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise Malformed("a page is broken")
            self.known_addresses = schema.known_addresses_in(db)
            self.summary = schema.summary_in(db, path)
            self.saved = self._load(db)
            """As it was when the file was opened. An archived log is never in it."""
            log = manifest.logs[manifest.current] if manifest.logs else None
            self.archive = schema.logs_in(db) if log and log.archived and not log.has_gap else []
            """The logs of a match from an older format, until it is carried on at a successor."""
            sides = self.summary.side_matches if self.summary else ()
            self.archived_sides = tuple(it for it in sides if it.table not in manifest.places())
            """The side matches in such logs, of which the node knows nothing."""
            outdated = database.format_of(db) < database.FORMAT
        with explaining(path):
            self._db = database.connect_for_writing(path)
            if outdated:
                schema.upgrade(self._db, self.summary)
        self._count = write_count.WriteCount(path)
        self._count.note(self._written)

    def write(self, writes: Sequence[Write], summary: Summary | None = None) -> None:
        """All of it is on disk when this returns, or none of it is."""
        if not writes and summary is None:
            return
        manifest = replace(self._manifest, writes=max(self._manifest.writes, self._written) + 1)
        try:
            with self._db as db:
                db.execute("BEGIN IMMEDIATE")
                for write in writes:
                    manifest = self._apply(write, manifest)
                put(db, "notes", ("ledger",), pack(manifest))
                if summary is not None:
                    put(db, "notes", ("summary",), pack(summary))
                db.execute("COMMIT")  # Leaving the block would parse this anew each time.
        except sqlite3.DatabaseError as error:  # As `explaining` does, but every move waits here.
            raise database.trouble(self.path, error) from error
        self._count.note(manifest.writes)
        self._manifest = manifest
        self.summary = summary or self.summary

    def remember(self, known_addresses: KnownAddresses) -> None:
        if known_addresses != self.known_addresses:
            with explaining(self.path):
                put(self._db, "notes", ("whereabouts",), pack(known_addresses))
            self.known_addresses = known_addresses

    def close(self) -> None:
        """A node that never got as far as the table leaves no file behind."""
        if self._reader is not None:
            self._reader.close()
        self._db.close()
        manifest = self._manifest
        kept = self.summary is not None or any(log.seeds for log in manifest.logs)
        at_risk = manifest.writes < self._written or database.has_journal(self.path)
        self._count.close(needed=kept and at_risk)
        if not kept:
            with suppress(OSError):
                self.path.unlink()

    def _load(self, db: sqlite3.Connection) -> Saved:
        manifest = self._manifest
        lost = manifest.writes < self._written
        if lost and not (self.summary and self.summary.solo):
            # The node may have forgotten a vote or an entry that others count on.
            logs = tuple(replace(log, vote=ABSTAIN) for log in manifest.logs)
            self._manifest = manifest = replace(manifest, logs=logs)
        tables = {table: self._table(db, place) for table, place in manifest.places().items()}
        if not tables:
            return Saved(lost_writes=lost)
        current = tables.pop(manifest.logs[manifest.current].lineage[-1])
        return replace_saved(current, lost_writes=lost, earlier=tables)

    def _table(self, db: sqlite3.Connection, place: int) -> Saved:
        log = self._manifest.logs[place]
        entries: list[bytes] | RawEntries
        entries = recent = schema.entries_in(db, place, range(log.checkpoint + 1, log.length + 1))
        checkpoint = None
        if last := log.checkpoint:
            checkpoint = SaveCheckpoint(last, schema.checkpoint_in(db, place, last))
            entries = RawEntries(StoredRows(partial(self._read, place), range(1, last + 1)), last)
            entries[last:] = recent
        seeds = schema.seeds_in(db, place, log.seeds)
        return Saved(log.lineage, log.term, log.vote, entries, log.commit, seeds, checkpoint)

    def _read(self, place: int, indexes: Sequence[int]) -> list[bytes]:
        """On a connection of its own, since another thread may be writing."""
        with explaining(self.path):
            self._reader = self._reader or database.connect(self.path, "mode=ro")
            return schema.entries_in(self._reader, place, indexes)

    def _apply(self, write: Write, manifest: Manifest) -> Manifest:
        logs, place = manifest.logs, manifest.current
        if isinstance(write, SaveTable):
            if logs and not logs[-1].length and not logs[-1].seeds:
                manifest = replace(manifest, logs=(logs := logs[:-1]))
            if (known := manifest.places().get(write.lineage[-1])) is not None:
                return replace(manifest, current=known)
            return replace(manifest, logs=(*logs, StoredLog(write.lineage)), current=len(logs))
        if isinstance(write, SaveSeed):
            put(self._db, "seeds", (place, write.deal, write.seat), write.seed)
            query = "SELECT count(*) FROM seeds WHERE log = ?"
            log = replace(logs[place], seeds=self._db.execute(query, (place,)).fetchone()[0])
        else:
            log = self._apply_to_log(write, place, logs[place])
        return replace(manifest, logs=(*logs[:place], log, *logs[place + 1 :]))

    def _apply_to_log(self, write: LogWrite, place: int, log: StoredLog) -> StoredLog:
        match write:
            case SaveVote(term, vote):
                return replace(log, term=term, vote=vote)
            case SaveCommit(commit) if log.commit <= commit <= log.length:
                return replace(log, commit=commit)
            case SaveEntries(first, entries) if log.commit < first <= log.length + 1:
                if first <= log.length:
                    cut = "DELETE FROM entries WHERE log = ? AND number >= ?"
                    self._db.execute(cut, (place, first))
                for index, entry in enumerate(entries, first):
                    put(self._db, "entries", (place, index), entry)
                return replace(log, length=first - 1 + len(entries))
            case SaveCheckpoint(last, data) if last <= log.commit:
                cut = "DELETE FROM checkpoints WHERE log = ? AND number >= ?"
                self._db.execute(cut, (place, last - last % CHECKPOINT_SPACING))
                put(self._db, "checkpoints", (place, last), data)
                return replace(log, checkpoint=last)
        raise ValueError(f"{log} cannot take {type(write).__name__}({write[0]})")
