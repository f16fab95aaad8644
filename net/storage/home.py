"""The folder that holds a machine's identities and their matches."""

import os
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.api.summary import Summary
from net.storage import disk
from net.storage.database import reading
from net.storage.schema import caveat, logs_on_demand, read_logs, read_summary
from net.wire.names import folded

if TYPE_CHECKING:
    from net.records.excerpts import Excerpts
    from net.records.folding import Progress
    from net.wire.identity import Identity

_OPENED = "opened"
"""A file with a line for each time that a match was opened, oldest first."""
_KEY_FORMAT = 1
_KEY_FILE = re.compile(rb"daifugo identity (\d{1,9})\s+(.*)", re.DOTALL)
_KEY_PAIR = re.compile(rb"secret ([0-9a-f]{64})\s+public ([0-9a-f]{64})\s*")


@dataclass(frozen=True)
class Profile:
    """One player's folder: their key, and a store for each of their matches."""

    name: str
    path: Path

    @contextmanager
    def held(self) -> Iterator["Identity"]:
        """The identity, for this program alone. Two programs with one key could vote twice."""
        from filelock import FileLock, Timeout

        disk.make_folder(self.path)
        lock = FileLock(self.path / "lock", mode=disk.PRIVATE, thread_local=False)
        with disk.using(self.path):
            try:
                lock.acquire(blocking=False)
            except Timeout:
                reason = Phrase(
                    "{name} is already playing in another window. Quit there, or play as someone"
                    " else with --name.",
                    name=self.name,
                )
                raise Refusal(reason) from None
        try:
            if disk.is_absent(self._key_file):
                self._make_key()
            yield self.identity()
        finally:
            lock.release()

    def identity(self) -> "Identity":
        path = self._key_file
        with disk.using(path), path.open("rb") as file:
            heading = _KEY_FILE.fullmatch(file.read(1024))
        if heading and int(heading[1]) > _KEY_FORMAT:
            raise disk.too_new(path)
        if heading and (pair := _KEY_PAIR.fullmatch(heading[2])):
            identity = _identity(bytes.fromhex(pair[1].decode()))
            if identity.key.hex() == pair[2].decode():
                return identity
        reason = Phrase(
            "The key in {path} is damaged, and has been left as it is. Put back a copy of it, or"
            " move its folder away to start afresh.",
            path=path,
        )
        raise disk.DiskError(reason)

    def store_path(self, match: bytes) -> Path:
        return self.path / f"{match.hex()}.db"

    def note_opened(self, match: bytes) -> None:
        journal = self.path.parent / _OPENED
        with disk.using(journal):
            journal.touch(disk.PRIVATE)
            with journal.open("ab") as file:
                file.write(_journal_line(self.store_path(match)) + b"\n")

    @property
    def _key_file(self) -> Path:
        return self.path / "identity"

    def _make_key(self) -> None:
        secret = os.urandom(32)
        public = _identity(secret).key
        text = f"daifugo identity {_KEY_FORMAT}\nsecret {secret.hex()}\npublic {public.hex()}\n"
        disk.write_whole(self._key_file, text.encode())


def _identity(secret: bytes) -> "Identity":
    from net.wire.identity import Identity

    return Identity(secret)


class Unreadable(NamedTuple):
    path: Path
    when: float
    trouble: disk.DiskError


class History(NamedTuple):
    """Newest first."""

    matches: list[Summary]
    unreadable: list[Unreadable]


@dataclass(frozen=True)
class Home:
    path: Path

    def profile(self, name: str, match: bytes | None = None) -> Profile:
        """A name's own profile, or else the one that holds this match and now goes by the name."""
        own = Profile(name, self.path / "players" / _folder_name(name))
        if match is None:
            return own
        with disk.using(self.path):
            stores = sorted(self.path.glob(f"players/*/{match.hex()}.db"))
        if stores == [own.store_path(match)]:
            return own
        for path in sorted(stores, key=lambda path: path.parent != own.path):
            with suppress(disk.DiskError):
                if (summary := read_summary(path)) and folded(summary.me) == folded(name):
                    return Profile(name, path.parent)
        return own

    def store_path(self, match: Summary) -> Path:
        return self.profile(match.me, match.match).store_path(match.match)

    def logs(self, match: Summary) -> list[tuple[bytes, list[bytes]]]:
        """The id and committed entries of the match's table and its ancestors, oldest first."""
        path = self.store_path(match)
        logs = read_logs(path, match.side_table)
        if not logs and (reason := caveat(path)):
            raise Refusal(reason)
        return logs

    @contextmanager
    def excerpts(self, match: Summary, progress: "Progress | None") -> Iterator["Excerpts"]:
        """For a match's results or one round of it, without reading all of its logs."""
        from net.records.excerpts import Excerpts

        with reading(self.store_path(match)) as db:
            yield Excerpts(*logs_on_demand(db, match.side_table), progress)

    def history(
        self, name: str | None = None, *, present_names: bool = False, as_guest: bool = False
    ) -> History:
        """The matches of one player, under any name that they have had, or those of all.

        `present_names` is for adding matches up: this machine's players go by their latest names.
        `as_guest` adds the matches that the player had on a phone at this machine.
        """
        matches, unreadable = self._read_stores()
        names = _latest_names(matches)
        folders = {at for at, it in names.items() if name and folded(it) == folded(name)}
        folders |= {self.profile(name).path} if name else set()

        def is_theirs(path: Path, match: Summary) -> bool:
            people = (match.me, *(match.guests if as_guest else ()))
            return not name or path.parent in folders or folded(name) in map(folded, people)

        listed = [
            it.renamed(names[path.parent]) if present_names else it
            for path, summary in matches.items()
            for it in summary.each_match()
            if is_theirs(path, it)
        ]
        if name:
            unreadable = [it for it in unreadable if {it.path, it.path.parent} & folders]
        return History(listed, unreadable)

    def losses(self, matches: Iterable[Summary]) -> Iterator[Phrase]:
        """What to say of each of these matches whose file has lost its last moves."""
        ids = {match.match.hex() for match in matches}
        left_by_a_crash = self.path.glob("players/*/*.db-w*")
        for path in sorted({it.with_suffix(".db") for it in left_by_a_crash if it.stem in ids}):
            with suppress(disk.DiskError):  # The history names a file that cannot be read.
                if reason := caveat(path):
                    yield reason

    def _read_stores(self) -> tuple[dict[Path, Summary], list[Unreadable]]:
        """The match that was opened last comes first, so that a wrong clock cannot hide it."""
        unreadable: list[Unreadable] = []
        matches, files = {}, []
        for folder in disk.listing(self.path / "players"):
            with _noting(folder, unreadable):
                files += disk.listing(folder)
        for path in (path for path in files if path.suffix == ".db"):
            with _noting(path, unreadable):
                summary = read_summary(path)
                # A copy put aside under another name is not a second match.
                if summary is not None and path.stem == summary.match.hex():
                    matches[path] = summary
        journal = self.path / "players" / _OPENED
        with disk.using(journal):
            lines = [] if disk.is_absent(journal) else journal.read_bytes().split()
        opened = {line: number for number, line in enumerate(lines)}

        def age(path: Path) -> tuple[int, float]:
            return -opened.get(_journal_line(path), -1), -matches[path].when

        unreadable.sort(key=lambda file: -file.when)
        return {path: matches[path] for path in sorted(matches, key=age)}, unreadable


@contextmanager
def _noting(path: Path, unreadable: list[Unreadable]) -> Iterator[None]:
    try:
        yield
    except disk.DiskError as trouble:
        try:
            unreadable.append(Unreadable(path, path.lstat().st_mtime, trouble))
        except FileNotFoundError:
            pass  # Another program was turned away from its table just now.
        except OSError:
            unreadable.append(Unreadable(path, time.time(), trouble))


def _folder_name(name: str) -> str:
    # The hash tells names apart. The letters before it are only for whoever looks inside,
    # and the two together are never a name that Windows reserves or macOS respells.
    alike = folded(name)
    letters = re.sub("[^a-z0-9]", "", alike)[:24] or "player"
    return f"{letters}-{blake2b(alike.encode(), digest_size=8).hexdigest()}"


def _journal_line(store: Path) -> bytes:
    return f"{store.parent.name}/{store.name}".encode()


def _latest_names(matches: dict[Path, Summary]) -> dict[Path, str]:
    """By folder, the name that its player had in their latest match."""
    return {path.parent: summary.me for path, summary in reversed(matches.items())}
