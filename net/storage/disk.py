"""Writing a file so that a crash leaves the old one or the new, and what to say when it fails."""

import errno
import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from daifugo.errors import Refusal
from daifugo.phrase import Phrase

PRIVATE = 0o600


class DiskError(Refusal):
    """A file cannot be read, written or trusted. It has been left as it was."""


def disk_full(path: Path) -> DiskError:
    reason = Phrase(
        "The disk is full, so {path} could not be saved. Free some space and try again:"
        " all that was saved before is safe.",
        path=path,
    )
    return DiskError(reason)


def unusable(path: Path, cause: object) -> DiskError:
    reason = Phrase(
        "Cannot use {path}: {cause}. Check the path, its permissions and the free space.",
        path=path,
        cause=cause,
    )
    return DiskError(reason)


def too_new(path: Path) -> DiskError:
    reason = Phrase("{path} was made by a newer Daifugo. Upgrade this one to open it.", path=path)
    return DiskError(reason)


@contextmanager
def using(path: Path) -> Iterator[None]:
    """Turns the system's errors into `DiskError`."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise disk_full(path) from error
        raise unusable(path, error.strerror or error) from error


def is_absent(path: Path) -> bool:
    """Whether nothing is there, not even a link. Raises `DiskError` if that cannot be known.

    `Path.exists` and its kin will not do: from Python 3.14 they take any error for a no.
    """
    return _kind(path) is None


def _kind(path: Path) -> int | None:
    with using(path):
        try:
            return stat.S_IFMT(path.lstat().st_mode)
        except (FileNotFoundError, NotADirectoryError):
            return None


def followed(path: Path) -> Path:
    """Where a symbolic link leads, whether or not anything is there. Any other path as it is."""
    return Path(os.path.realpath(path)) if _kind(path) == stat.S_IFLNK else path


def listing(folder: Path) -> list[Path]:
    """What is in a folder, or nothing if there is no folder. `Path.glob` would hide errors."""
    if _kind(followed(folder)) in (None, stat.S_IFREG):
        return []
    with using(folder):
        return [folder / name for name in os.listdir(folder)]


def may_replace(path: Path, beginnings: tuple[bytes, ...]) -> bool:
    """Whether the path is free, or is a file that is empty or has one of these beginnings."""
    kind = _kind(followed(path))
    if kind != stat.S_IFREG:
        return kind is None
    with using(path), path.open("rb") as file:
        beginning = file.read(max(map(len, beginnings)))
    return not beginning or beginning.startswith(beginnings)


@contextmanager
def drafting(path: Path, mode: int = PRIVATE) -> Iterator[Path]:
    """An empty file to fill. It takes the place of `path` only once it is whole and on disk.

    If `path` is a symbolic link, the link stays and the file that it leads to is replaced.
    """
    path = followed(path)
    draft = path.with_name(f".{os.urandom(6).hex()}.draft")
    with using(path):
        draft.touch(mode, exist_ok=False)
        try:
            yield draft
            with draft.open("r+b") as file:
                _sync(file.fileno())
            _replace(draft, path)
        finally:
            draft.unlink(missing_ok=True)
        _sync_folder(path.parent)


def write_whole(path: Path, content: bytes, mode: int = PRIVATE) -> None:
    with drafting(path, mode) as draft:
        draft.write_bytes(content)


def make_folder(path: Path) -> None:
    """A private folder, and any that lead to it."""
    with using(path):
        if not path.is_dir():
            if path.parent != path:
                make_folder(path.parent)
            path.mkdir(0o700, exist_ok=True)
            _sync_folder(path.parent)


def _replace(draft: Path, path: Path) -> None:
    if sys.platform != "win32":
        draft.replace(path)
        return
    # Windows refuses while any program has either file open, as a virus scanner does for a moment.
    for delay in (0.01, 0.05, 0.2):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(delay)
    # An editor may keep it open for hours. A crash during this copy leaves the draft beside it.
    with path.open("wb") as file:
        file.write(draft.read_bytes())
        file.flush()
        os.fsync(file)


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # Its fsync leaves the data in the drive's own cache.
        import fcntl

        with suppress(OSError):  # Not every file system has the full sync.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync_folder(path: Path) -> None:
    if sys.platform == "win32":  # It cannot open a folder, and journals the change by itself.
        return
    folder = os.open(path, os.O_RDONLY)
    try:
        _sync(folder)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # As some shared drives answer.
            raise
    finally:
        os.close(folder)
