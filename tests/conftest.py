import asyncio
import gc
import os
import runpy
import signal
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import pytest

from cli.main import main
from daifugo.cards import NATURALS
from tests.installed.programs import QUIET, Program

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Without bytecode, each program that a test starts would compile the whole game first.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
gc.set_threshold(100_000)  # Games make many objects and few cycles.
if sys.platform == "win32":  # The loop that the program itself runs there.
    asyncio.set_event_loop_policy(asyncio.WindowsSelectorEventLoopPolicy())


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    def refused(self, code=1):
        """The one line of a refusal."""
        assert self.code == code, self
        (line,) = self.err.splitlines()
        return line


@pytest.fixture(autouse=True, scope="session")
def programs_get_default_signals():
    """Under `nohup` or `&`, pytest starts with SIGHUP or SIGINT ignored.

    A program that it starts inherits an ignored signal, but gets the default for a handled one.
    So handle those signals by doing nothing.
    """
    for number in signal.Signals:
        if number.name in ("SIGHUP", "SIGINT") and signal.getsignal(number) is signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty home, in an environment that keeps off the real network."""
    for name, value in {**QUIET, "DAIFUGO_HOME": str(tmp_path / "home")}.items():
        monkeypatch.setenv(name, value)
    return tmp_path / "home"


@pytest.fixture
def short_deck(monkeypatch):
    """Only the 3s to the 8s, here and in every program that is started. It halves each round."""
    folder = Path(__file__).with_name("installed") / "short_deck"
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    monkeypatch.setattr("daifugo.rules.ruleset.NATURALS", NATURALS)
    runpy.run_path(str(folder / "sitecustomize.py"))


@pytest.fixture
def daifugo(home, capsys):
    """Run a command in this process."""

    def run(*arguments):
        return Outcome(main([str(argument) for argument in arguments]), *capsys.readouterr())

    return run


@pytest.fixture
def start(home):
    """Start the installed program with `--json`."""
    with ExitStack() as programs:
        yield lambda *arguments, **how: programs.enter_context(Program(home, *arguments, **how))
