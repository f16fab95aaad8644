import os
import shutil
import sqlite3
import stat
from contextlib import closing, contextmanager
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgpack
import pytest
from msgspec.structs import replace as replace_fields

from net.api.summary import Summary
from net.node.saved import (
    SaveCheckpoint,
    SaveCommit,
    Saved,
    SaveEntries,
    SaveSeed,
    SaveTable,
    SaveVote,
)
from net.protocol.settings import Settings
from net.raft.recovery import ABSTAIN
from net.storage.disk import DiskError
from net.storage.schema import KnownAddresses, caveat, put, read_logs, read_summary
from net.storage.store import Store

POSIX = os.name == "posix"
FIRST, SECOND, THIRD = (bytes([number]) * 16 for number in (1, 2, 3))
KEY, SEED = b"k" * 32, b"s" * 32
ENTRIES = tuple(b"entry %d " % number * 40 for number in range(20))
SUMMARY = Summary(FIRST, "Uo", Settings("Sofa", ()), True, False, ("Uo",), (), (), 0, "open", 1.0)
WHEREABOUTS = KnownAddresses(4000, ((KEY, (("10.0.0.2", 4001),)),))
SAVED = Saved((FIRST,), 3, KEY, list(ENTRIES), 10, {(1, 2): SEED})


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / ("odd name #%20" + "?" * POSIX) / "match.db")) as store:
        writes = [SaveTable((FIRST,)), SaveVote(3, KEY), SaveEntries(1, ENTRIES), SaveCommit(10)]
        store.write([*writes, SaveSeed(1, 2, SEED)], SUMMARY)
        store.remember(WHEREABOUTS)
        yield store


@pytest.fixture
def path(store):
    store.close()
    return store.path


def contents(path):
    with closing(Store(path)) as store:
        return store.saved, store.summary, store.known_addresses


def is_private(path):
    """Windows has no such modes: the home's folder is its user's own."""
    return not POSIX or stat.S_IMODE(path.stat().st_mode) == 0o600


def after_a_crash(store, tmp_path):
    """A copy of the open file, as a killed program leaves it. SQLite makes its index anew."""
    folder = tmp_path / "crashed"
    shutil.copytree(store.path.parent, folder, ignore=shutil.ignore_patterns("*-shm"))
    return folder / store.path.name


def tamper(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(statement)


def assert_refused_untouched(path, words):
    before = path.read_bytes()
    with pytest.raises(DiskError, match=words):
        Store(path)
    assert path.read_bytes() == before


def test_what_was_written_comes_back_from_one_private_file_of_format_three(path):
    assert contents(path) == (SAVED, SUMMARY, WHEREABOUTS)
    assert read_summary(path) == SUMMARY
    assert list(path.parent.iterdir()) == [path]
    assert is_private(path)
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (3,)


def test_a_crash_loses_nothing_and_its_journal_is_private_too(store, tmp_path):
    after_a_crash(store, tmp_path)
    assert all(map(is_private, store.path.parent.iterdir()))
    assert contents(tmp_path / "crashed" / "match.db") == (SAVED, SUMMARY, WHEREABOUTS)


def test_the_journal_of_a_file_that_was_moved_away_is_not_played_into_a_new_one(store, tmp_path):
    after_a_crash(store, tmp_path)
    (tmp_path / "crashed" / "match.db").unlink()
    assert contents(tmp_path / "crashed" / "match.db") == (Saved(), None, KnownAddresses())


def test_a_batch_is_one_synced_transaction_and_nothing_is_none(store):
    assert store._db.execute("PRAGMA synchronous").fetchone() == (2,)
    statements = []
    store._db.set_trace_callback(statements.append)
    store.write([])
    store.remember(WHEREABOUTS)
    assert statements == []
    store.write([SaveVote(4, None), SaveEntries(21, ENTRIES), SaveCommit(30)])
    assert statements.count("COMMIT") == 1


def test_entries_above_the_commit_index_can_be_replaced(store):
    store.write([SaveEntries(11, (b"other",))])
    assert contents(store.path)[0].entries == [*ENTRIES[:10], b"other"]


@pytest.mark.parametrize(
    "write", [SaveEntries(10, (b"x",)), SaveEntries(22, (b"x",)), SaveCommit(9), SaveCommit(21)]
)
def test_what_is_committed_is_never_undone_and_the_batch_fails_whole(store, write):
    with pytest.raises(ValueError, match="cannot"):
        store.write([SaveVote(9, None), SaveSeed(2, 2, SEED), write])
    assert contents(store.path)[0] == SAVED


def test_a_successor_starts_afresh_and_only_its_ancestors_logs_are_read(store):
    store.write([SaveTable((FIRST, THIRD)), SaveEntries(1, (b"loser",)), SaveCommit(1)])
    store.write([SaveTable((FIRST, SECOND)), SaveEntries(1, (b"a", b"b")), SaveCommit(1)])
    saved = contents(store.path)[0]
    assert replace(saved, earlier={}) == Saved((FIRST, SECOND), 0, None, [b"a", b"b"], 1, {})
    assert read_logs(store.path, THIRD) == [(FIRST, list(ENTRIES[:10])), (THIRD, [b"loser"])]
    assert read_logs(store.path) == [(FIRST, list(ENTRIES[:10])), (SECOND, [b"a"])]


def test_a_full_disk_is_told_and_spoils_nothing(store):
    store._db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(DiskError, match="disk is full"):
        store.write([SaveVote(4, None), SaveEntries(21, ENTRIES * 10)])
    assert contents(store.path)[0] == SAVED


def test_a_newer_file_is_left_alone(path):
    tamper(path, "PRAGMA user_version = 4")
    assert_refused_untouched(path, "newer Daifugo")


def test_a_newer_file_is_left_alone_even_if_only_its_journal_says_so(store, tmp_path):
    store._db.execute("PRAGMA user_version = 4")
    after_a_crash(store, tmp_path)
    assert_refused_untouched(tmp_path / "crashed" / "match.db", "newer Daifugo")


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE seeds SET body = zeroblob(32)",
        "UPDATE seeds SET seat = 3",
        "DELETE FROM seeds",
        "UPDATE entries SET body = zeroblob(9) WHERE number = 20",
        "UPDATE entries SET body = CAST(x'ff' AS TEXT) WHERE number = 2",
        "DELETE FROM entries WHERE number = 20",
        "DELETE FROM notes WHERE name = 'summary'",
        "UPDATE notes SET checksum = NULL",
        "DROP TABLE seeds",
        "PRAGMA user_version = 0",
    ],
)
def test_damage_that_sqlite_would_not_notice_is_told(path, statement):
    tamper(path, statement)
    assert_refused_untouched(path, "damaged")


@pytest.mark.parametrize("keep", [0, 1, 100, 4096, 10_000, -1])
def test_a_file_that_is_cut_short_is_told(path, keep):
    path.write_bytes(path.read_bytes()[:keep] if keep >= 0 else b"a shopping list\n" * 99)
    assert_refused_untouched(path, "damaged")


def test_a_changed_byte_is_either_told_or_of_no_account(path):
    whole, random, told = path.read_bytes(), Random(1), 0
    used = [at for at, byte in enumerate(whole) if byte and at > 100]
    for at in (*range(100), *random.sample(used, 400)):
        changed = whole[:at] + bytes([whole[at] ^ 1 << random.randrange(8)]) + whole[at + 1 :]
        path.write_bytes(changed)
        try:
            assert contents(path) == (SAVED, SUMMARY, WHEREABOUTS)
        except DiskError:
            assert path.read_bytes() == changed
            told += 1
    assert told > 300


def test_a_node_that_never_sat_down_leaves_no_file(tmp_path):
    with closing(Store(tmp_path / "match.db")) as store:
        store.write([SaveTable((FIRST,)), SaveVote(2, KEY), SaveEntries(1, ENTRIES)])
    assert list(tmp_path.iterdir()) == []


def test_a_table_that_the_node_comes_back_to_is_as_it_was_left(store):
    mirror = deepcopy(SAVED)
    writes = [
        SaveTable((FIRST, THIRD)),
        SaveTable((FIRST, SECOND)),
        SaveVote(7, None),
        SaveEntries(1, (b"a",)),
    ]
    writes += [SaveSeed(1, 2, KEY), SaveTable((FIRST,))]
    store.write(writes)
    for write in writes:
        mirror.apply(write)
    successor = Saved((FIRST, SECOND), 7, None, [b"a"], 0, {(1, 2): KEY})
    assert contents(store.path)[0] == mirror == replace(SAVED, earlier={SECOND: successor})


def copy_of(tmp_path, pattern):
    original = next((Path(__file__).parents[2] / "fixtures").glob(pattern))
    return Path(shutil.copyfile(original, tmp_path / "match.db"))


@pytest.mark.parametrize("home", ["v1/home", "v1/successor/kyo", "v2/successor/kyo"])
def test_an_older_store_is_read_as_it_is_and_its_logs_are_archived_when_it_is_played_on(
    tmp_path, home
):
    path = copy_of(tmp_path, f"{home}/players/*/*.db")
    original = path.read_bytes()
    logs, summary = read_logs(path), read_summary(path)
    assert logs and path.read_bytes() == original
    lineage = (*(table for table, _ in logs), THIRD)
    for _ in range(2):
        with closing(Store(path)) as store:
            assert (store.saved, store.archive, store.summary) == (Saved(), logs, summary)
    with closing(Store(path)) as store:
        store.write([SaveTable(lineage), SaveEntries(1, (b"a",)), SaveCommit(1)])
        store.write([SaveSeed(1, 2, SEED), checkpoint := SaveCheckpoint(1, b"state")])
    with closing(Store(path)) as store:
        assert (store.saved.checkpoint, store.saved.earlier, store.archive) == (checkpoint, {}, [])
        assert store.saved.seeds == {(1, 2): SEED}
    assert read_logs(path) == [*logs, (THIRD, [b"a"])]
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (3,)


def test_an_older_store_with_a_gap_is_read_that_far_and_has_nothing_to_carry_on_from(tmp_path):
    path = copy_of(tmp_path, "v2/unfinished/kyo/players/*/*.db")
    ((table, entries),), summary = read_logs(path), read_summary(path)
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        (body,) = db.execute("SELECT body FROM notes WHERE name = 'ledger'").fetchone()
        ledger = msgpack.unpackb(body)
        ledger[0][0][-2:] = True, (11, 31)
        put(db, "notes", ("ledger",), msgpack.packb(ledger))
        db.execute("DELETE FROM entries WHERE number BETWEEN 11 AND 30")
    for _ in range(2):
        assert read_logs(path) == [(table, entries[:10])]
        assert "before you joined" in str(caveat(path))
        with closing(Store(path)) as store:
            assert (store.saved, store.archive, store.summary) == (Saved(), [], summary)


def test_the_last_checkpoint_of_each_stretch_is_kept(store, monkeypatch):
    monkeypatch.setattr("net.storage.store.CHECKPOINT_SPACING", 4)
    store.write([SaveCheckpoint(last, b"state") for last in (1, 3, 5, 6, 8, 10)])
    assert store._db.execute("SELECT number FROM checkpoints").fetchall() == [(3,), (6,), (10,)]
    assert contents(store.path)[0].checkpoint.last == 10


def test_entries_before_a_checkpoint_are_read_and_checked_only_when_asked_for(store):
    store.write([checkpoint := SaveCheckpoint(8, b"state")])
    store.close()
    tamper(store.path, "UPDATE entries SET body = zeroblob(9) WHERE number = 2")
    with closing(Store(store.path)) as again:
        assert again.saved.checkpoint == checkpoint
        assert again.saved.entries[2:] == list(ENTRIES[2:])
        with pytest.raises(DiskError, match="damaged"):
            again.saved.entries[1]


def flip_a_byte(journal, at):
    whole = bytearray(journal.read_bytes())
    whole[at] ^= 1
    journal.write_bytes(whole)


@pytest.mark.parametrize(
    "damage",
    [
        lambda journal: flip_a_byte(journal, -1),
        lambda journal: flip_a_byte(journal, 5000),
        lambda journal: flip_a_byte(journal, 20),
        lambda journal: os.truncate(journal, journal.stat().st_size - 2000),
        Path.unlink,
    ],
    ids=["last write", "middle", "heading", "cut short", "gone"],
)
def test_moves_lost_with_a_damaged_journal_are_told_of_and_cost_the_vote(path, tmp_path, damage):
    with closing(Store(path)) as store:
        for commit in range(11, 21):
            store.write([SaveCommit(commit)])
        crashed = after_a_crash(store, tmp_path)
    assert caveat(crashed) is None
    Path(f"{crashed}-shm").unlink()
    damage(Path(f"{crashed}-wal"))
    for _ in range(2):  # Until something is written, the loss is still to be told.
        assert "lost its last moves" in str(caveat(crashed))
        assert contents(crashed)[0].lost_writes
    with closing(Store(crashed)) as store:
        assert store.saved.commit < 20
        store.write([], replace_fields(SUMMARY, solo=True))
    assert caveat(crashed) is None


@pytest.mark.parametrize("at", [0, 20, 45, 5000], ids=["magic", "salt", "frame's salt", "page"])
def test_a_damaged_journal_is_told_of_even_with_no_count_beside_it(path, tmp_path, at):
    with closing(Store(path)) as store:
        for commit in range(11, 21):
            store.write([SaveCommit(commit)])
        crashed = after_a_crash(store, tmp_path)
    Path(f"{crashed}-writes").unlink()
    flip_a_byte(Path(f"{crashed}-wal"), at)
    for _ in range(2):
        assert "lost its last moves" in str(caveat(crashed))
        assert contents(crashed)[0].lost_writes


def test_a_journal_that_has_begun_again_or_whose_last_write_was_torn_is_no_loss(store, tmp_path):
    for commit in range(11, 21):
        store.write([SaveCommit(commit)])
    store._db.execute("PRAGMA wal_checkpoint")
    for term in (4, 5):
        store.write([SaveVote(term, None)])
    frames = store._db.execute("PRAGMA wal_checkpoint").fetchone()[1]
    crashed = after_a_crash(store, tmp_path)
    Path(f"{crashed}-writes").unlink()
    assert caveat(crashed) is None
    flip_a_byte(Path(f"{crashed}-wal"), frames * (24 + 1024))
    assert caveat(crashed) is None


@pytest.mark.skipif(not POSIX, reason="Windows has no named pipes among its files")
@pytest.mark.parametrize("crashed", [False, True])
def test_a_match_is_played_and_read_where_there_is_no_shared_memory(store, tmp_path, crashed):
    """SQLite fails to map a pipe as it fails to map a file on a network share."""
    if not crashed:
        store.close()
    path = after_a_crash(store, tmp_path)
    os.mkfifo(f"{path}-shm")
    assert read_summary(path) == SUMMARY
    with closing(Store(path)) as again:
        assert again.saved == SAVED
        again.write([SaveCommit(11)])
        assert read_logs(path) == [(FIRST, list(ENTRIES[:11]))]
    assert contents(path)[0] == replace(SAVED, commit=11)


def test_a_match_that_was_all_in_its_lost_journal_does_not_just_vanish(store, tmp_path):
    crashed = after_a_crash(store, tmp_path)
    Path(f"{crashed}-wal").unlink()
    with pytest.raises(DiskError, match="lost its last moves"):
        read_summary(crashed)


def test_a_voter_that_has_lost_writes_keeps_no_vote(path, tmp_path):
    with closing(Store(path)) as store:
        store.write([], replace_fields(SUMMARY, solo=False))
    with closing(Store(path)) as store:
        store.write([SaveVote(4, KEY)])
        crashed = after_a_crash(store, tmp_path)
    Path(f"{crashed}-wal").unlink()
    with closing(Store(crashed)) as store:
        assert store.saved.vote == ABSTAIN
        store.write([SaveCommit(11)])
    assert contents(crashed)[0] == replace(SAVED, vote=ABSTAIN, commit=11)


@contextmanager
def without_roots_rights():
    """Root may write anywhere."""
    user = os.geteuid()
    os.setresuid(user or 65534, user or 65534, user)
    try:
        yield
    finally:
        os.setresuid(user, user, user)


@pytest.mark.skipif(not hasattr(os, "setresuid"), reason="Windows has no read-only folders")
@pytest.mark.parametrize("kept", [("",), ("", "-wal"), ("", "-wal", "-shm")], ids=str)
@pytest.mark.parametrize("file_mode", [0o444, 0o666])
def test_a_match_is_read_in_a_read_only_folder(store, kept, file_mode):
    if kept == ("",):
        store.close()
    with TemporaryDirectory() as name:
        folder = Path(name)
        for suffix in kept:
            shutil.copyfile(f"{store.path}{suffix}", folder / f"match.db{suffix}").chmod(file_mode)
        folder.chmod(0o555)
        with without_roots_rights():
            assert read_summary(folder / "match.db") == SUMMARY
            assert read_logs(folder / "match.db") == [(FIRST, list(ENTRIES[:10]))]
            assert caveat(folder / "match.db") is None
        assert len(list(folder.iterdir())) == len(kept)
