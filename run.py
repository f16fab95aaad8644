#!/usr/bin/env python3
"""Play daifugo from a checkout, in an environment of its own. `run.py test` runs the checks."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python meets first)
    sys.exit("Daifugo needs Python 3.11 or newer. Get one from python.org, then run this again.")

import hashlib
import os
import shlex
import shutil
import signal
import sqlite3
import subprocess
import tomllib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV, DRAFT, OUTGOING = ROOT / ".venv", ROOT / ".venv-new", ROOT / ".venv-old"
BIN = "Scripts" if os.name == "nt" else "bin"
DEV = "[dev]"
CHECKS = [
    "ruff check .",
    "ruff format --check .",
    "mypy",
    "lint-imports",
    'pytest -n 3 --maxschedchunk=1 -m "not slow"',
]


class SetUpFailed(Exception):
    """`.venv` is as it was."""


def set_up(extra: str) -> None:
    """Install the project, unless this Python has installed the same libraries here before."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8-sig"))["project"]
    recipe = hashlib.sha256(repr((project, sys.version, ROOT)).encode()).hexdigest()
    if _stamp(VENV).startswith(recipe + extra):
        return
    try:
        with _one_at_a_time():
            if not _stamp(VENV).startswith(recipe + extra):
                _make_draft(recipe, DEV if _stamp(VENV).endswith(DEV) else extra)
                _adopt_draft()
    except (OSError, sqlite3.Error) as error:
        raise SetUpFailed(
            f"Could not write .venv ({error}). Close any other window of the game, and check that"
            " this folder can be written to."
        ) from None


def _stamp(venv: Path) -> str:
    """What was installed there. It is written last, so an unfinished environment has none."""
    try:
        return (venv / "installed").read_text()
    except OSError:
        return ""


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """SQLite has the standard library's only lock that works everywhere and ends with its owner."""
    with closing(sqlite3.connect(ROOT / ".venv.lock", timeout=0.5)) as lock:
        print("Setting up daifugo in .venv. This happens once.", file=sys.stderr)
        while not lock.in_transaction:
            try:
                lock.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
        yield


def _make_draft(recipe: str, extra: str) -> None:
    if _stamp(DRAFT) == recipe + extra:  # An earlier run stopped just short of adopting it.
        return
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(DRAFT)], stdout=sys.stderr):
        raise SetUpFailed(
            "Could not make .venv. On Debian or Ubuntu: sudo apt install python3-venv"
        )
    pip = [str(DRAFT / BIN / "python"), "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    pip += ["--retries", "1"]  # With no internet, the usual five would wait 8 s for each library.
    failed = subprocess.call([*pip, "-e", "." + extra], cwd=ROOT, stdout=sys.stderr)
    if failed or not _works(DRAFT):
        shutil.rmtree(DRAFT)
        raise SetUpFailed("Could not install the libraries. Check the internet connection.")
    # Each script names its Python by a whole path, which is about to change.
    for script in (DRAFT / BIN).iterdir():
        if script.is_file() and not script.is_symlink():
            text = script.read_bytes()
            if DRAFT.name.encode() in text:
                script.write_bytes(text.replace(DRAFT.name.encode(), VENV.name.encode()))
    (DRAFT / "installed").write_text(recipe + extra)


def _adopt_draft() -> None:
    shutil.rmtree(OUTGOING, ignore_errors=True)
    if os.path.lexists(VENV):
        VENV.replace(OUTGOING)
    DRAFT.replace(VENV)
    shutil.rmtree(OUTGOING, ignore_errors=True)


def _game(venv: Path) -> list[str]:
    """It runs this checkout, even in an environment that was made before the folder moved."""
    start = f"import sys; sys.path.insert(0, {str(ROOT)!a}); from cli.__main__ import launch"
    return [str(venv / BIN / "python"), "-P", "-c", f"{start}; sys.exit(launch())"]


def _works(venv: Path) -> bool:
    try:
        return subprocess.run([*_game(venv), "--version"], capture_output=True).returncode == 0
    except OSError:
        return False


def main(arguments: "list[str]") -> int:
    if arguments[:1] == ["test"]:
        set_up(DEV)
        commands = [shlex.split(check) for check in CHECKS]
        commands[-1] += arguments[1:]
        codes = [subprocess.call([VENV / BIN / tool, *rest], cwd=ROOT) for tool, *rest in commands]
        return int(any(codes))
    try:
        set_up("")
    except SetUpFailed as failure:
        if not _works(VENV):
            raise
        print(failure, "Going on with the libraries from last time.", file=sys.stderr)
    game = [*_game(VENV), *arguments]
    if sys.platform != "win32":
        os.execv(game[0], game)
    # Ctrl-C reaches this process as well as the game, which is the one to act on it.
    for number in (signal.SIGINT, signal.SIGBREAK):
        signal.signal(number, lambda *_: None)
    return subprocess.call(game)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except SetUpFailed as failure:
        sys.exit(str(failure))
    except KeyboardInterrupt:
        sys.exit("Stopped before the end.")
