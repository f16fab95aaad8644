"""A file that cannot be examined is never taken for a missing one, and a link stays a link."""

import errno
import os
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from cli.app.results_file import write_results
from cli.config.saved_rules import is_saved, save_rules
from cli.config.settings import remember, remembered
from daifugo import Rules
from net.storage import disk
from net.storage.home import Home
from net.storage.record_files import write_record
from net.storage.store import Store
from tests.net.storage.test_store import POSIX

OLD_HOME = Path(__file__).parents[2] / "fixtures/v2/unfinished/uo"


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(OLD_HOME, tmp_path, dirs_exist_ok=True)
    remember(tmp_path, name="Uo")
    save_rules(tmp_path, "Sunday", Rules.preset("party"))
    (tmp_path / "letter").write_text("Dear Kyo")
    return tmp_path


@contextmanager
def unexaminable(path):
    """Each look at the path fails, and `exists` takes that for a no, as from Python 3.14."""

    def failing(look):
        def look_or_fail(at, *arguments, **options):
            if not isinstance(at, int) and Path(at) == path:
                raise OSError(errno.EIO, os.strerror(errno.EIO))
            return look(at, *arguments, **options)

        return look_or_fail

    with pytest.MonkeyPatch.context() as patch:
        for name in ("stat", "lstat", "listdir", "scandir"):
            patch.setattr(os, name, failing(getattr(os, name)))
        patch.setattr(Path, "exists", lambda self: os.path.exists(self))
        yield


def hold_the_key(folder, _):
    with Home(folder).profile("Uo").held():
        pass


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files if path.name != "lock"}


@pytest.mark.parametrize(
    ("pattern", "use"),
    [
        ("players/*/identity", hold_the_key),
        ("players/*/*.db", lambda _, path: Store(path)),
        ("players/*/*.db-wal", lambda _, path: Store(path.with_suffix(".db"))),
        ("players", lambda folder, _: Home(folder).history()),
        ("settings.toml", lambda folder, _: remember(folder, theme="dark")),
        ("rules", lambda folder, _: is_saved(folder, "Sunday")),
        ("letter", lambda _, path: write_record(path, b"daifugo record 2\n")),
        ("letter", lambda _, path: write_results(path, "{}", "json")),
    ],
)
def test_a_file_that_cannot_be_examined_is_told_of_and_left(folder, pattern, use):
    (path,), before = folder.glob(pattern), contents(folder)
    with pytest.raises(disk.DiskError, match=os.strerror(errno.EIO)), unexaminable(path):
        use(folder, path)
    assert contents(folder) == before


@pytest.mark.parametrize("pattern", ["players/uo-*", "players/*/*.db-wal"])
def test_a_match_that_cannot_be_examined_is_not_left_out_of_the_history_in_silence(folder, pattern):
    (path,) = folder.glob(pattern)
    with unexaminable(path):
        matches, (unreadable,) = Home(folder).history()
    assert not matches and os.strerror(errno.EIO) in str(unreadable.trouble)


@pytest.mark.skipif(not POSIX, reason="Windows lets few users make links")
class TestLinks:
    def moved(self, path, to):
        path.symlink_to(path.rename(to))
        return to

    def test_settings_and_rules_are_saved_through_their_links(self, folder):
        settings, rules = folder / "settings.toml", folder / "rules/Sunday.toml"
        targets = self.moved(settings, folder / "a"), self.moved(rules, folder / "b")
        remember(folder, theme="dark")
        save_rules(folder, "Sunday", Rules.preset("president"))
        assert settings.is_symlink() and rules.is_symlink()
        assert "dark" in targets[0].read_text() and "president" in targets[1].read_text()

    def test_a_link_to_settings_that_are_yet_to_be_made_is_followed(self, folder):
        self.moved(folder / "settings.toml", folder / "a").unlink()
        assert remembered(folder) == {}
        remember(folder, theme="dark")
        assert "dark" in (folder / "a").read_text()

    def test_a_link_to_a_key_that_is_out_of_reach_gets_no_new_key(self, folder):
        (key,) = folder.glob("players/*/identity")
        self.moved(key, folder / "a").unlink()
        with pytest.raises(disk.DiskError, match="identity"):
            hold_the_key(folder, key)
        assert key.is_symlink() and not (folder / "a").exists()


@pytest.mark.parametrize("supported", [True, False])
def test_on_macos_a_file_is_flushed_from_the_drives_cache_too(tmp_path, monkeypatch, supported):
    syncs = []

    def fcntl(_, command):
        if not supported:
            raise OSError(errno.ENOTSUP, "as a shared drive answers")
        syncs.append(command)

    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"))
    monkeypatch.setattr(os, "fsync", lambda _: syncs.append("plain"))
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(disk, "_sync_folder", disk._sync_folder if POSIX else lambda _: None)
    disk.write_whole(tmp_path / "identity", b"key")
    assert set(syncs) == {"full" if supported else "plain"}
