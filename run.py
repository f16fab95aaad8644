#!/usr/bin/env python3
"""Play daifugo from a checkout, in an environment of its own. `run.py test` runs every check."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python meets first)
    sys.exit("Daifugo needs Python 3.11 or newer. Get one from python.org, then run this again.")

import hashlib
import os
import signal
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
CHECKS = [
    "ruff check .",
    "ruff format --check .",
    "mypy",
    "lint-imports",
    "pytest -n 3 --maxschedchunk=1",
]


def set_up(extra: str) -> None:
    """Install the project, unless this Python has installed this pyproject.toml here before."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + repr((sys.version, ROOT)).encode()
    wanted = hashlib.sha256(recipe).hexdigest()
    stamp = VENV / "installed"
    found = stamp.read_text() if stamp.exists() else ""
    if found.startswith(wanted + extra):
        return
    print("Setting up daifugo in .venv. This happens once.", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)], stdout=sys.stderr):
        sys.exit("Could not make .venv. On Debian or Ubuntu: sudo apt install python3-venv")
    pip = [str(BIN / "python"), "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-e", "." + extra], cwd=ROOT, stdout=sys.stderr):
        sys.exit("Could not install the libraries. Check the internet connection and try again.")
    stamp.write_text(wanted + extra)


def main(arguments: "list[str]") -> int:
    if arguments[:1] == ["test"]:
        set_up("[dev]")
        commands = [check.split() for check in CHECKS]
        commands[-1] += arguments[1:]
        failed = [subprocess.call([str(BIN / tool), *rest], cwd=ROOT) for tool, *rest in commands]
        return int(any(failed))
    set_up("")
    game = [str(BIN / "daifugo"), *arguments]
    if sys.platform != "win32":
        os.execv(game[0], game)
    # Ctrl-C reaches this process as well as the game, which is the one to act on it.
    for number in (signal.SIGINT, signal.SIGBREAK):
        signal.signal(number, lambda *_: None)
    return subprocess.call(game)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped before the end.")
