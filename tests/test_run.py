"""`run.py` in a small checkout, with real environments and a pip that needs no network."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import run

PROJECT = '[project]\nname = "daifugo"\ndependencies = ["{}"]\n'
GAME = """
import sys, library
def launch(): print("playing with", library.NAME, *sys.argv[1:])
"""
PIP = """
import os, pathlib, sys, sysconfig, tomllib
with open("installs", "a") as installs:
    print(sys.argv[-1], file=installs)
match os.environ["PIP_WILL"]:
    case "be offline": sys.exit(1)
    case "install nothing": sys.exit(0)
    case "wait": print("waiting", flush=True); sys.stdin.read() or sys.exit(1)
(name,) = tomllib.loads(pathlib.Path("pyproject.toml").read_text())["project"]["dependencies"]
pathlib.Path(sysconfig.get_path("purelib"), "library.py").write_text(f"NAME = {name!r}")
pathlib.Path(sysconfig.get_path("scripts"), "tool").write_text(f"#!{sys.executable}")
"""


class Checkout:
    def __init__(self, folder):
        self.path, self.mocks = folder / "pöytä peli", folder / "mocks"
        (self.path / "cli").mkdir(parents=True)
        (self.path / "cli/__main__.py").write_text(GAME)
        (self.path / "cli/__init__.py").touch()
        shutil.copy(run.__file__, self.path)
        self.mocks.mkdir()
        (self.mocks / "pip.py").write_text(PIP)
        # Putting the real pip into each environment would take seconds.
        hook = "import venv; venv.EnvBuilder._setup_pip = lambda *_: None"
        (self.mocks / "sitecustomize.py").write_text(hook)
        self.needs("old")

    def needs(self, library, more=""):
        (self.path / "pyproject.toml").write_text(PROJECT.format(library) + more)

    def start(self, *arguments, pip="work"):
        env = {**os.environ, "PYTHONPATH": str(self.mocks), "PIP_WILL": pip}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, *(arguments or ("run.py", "solo"))]
        return subprocess.Popen(command, cwd=self.path, env=env, text=True, **pipes)

    def play(self, pip="work"):
        game = self.start(pip=pip)
        out, self.said = game.communicate(timeout=60)
        assert game.returncode == (0 if out else 1)
        return out.strip()

    @property
    def installs(self):
        return (self.path / "installs").read_text().split()


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


def wait_for(line, process):
    assert any(each.startswith(line) for each in process.stderr)


def test_an_older_python_is_told_what_it_needs(checkout):
    pretend = "import runpy, sys; sys.version_info = (3, 10, 0); runpy.run_path('run.py')"
    _, said = (process := checkout.start("-c", pretend)).communicate()
    assert process.returncode == 1 and said.startswith("Daifugo needs Python 3.11 or newer")


def test_it_sets_up_again_only_for_other_libraries_and_keeps_the_test_tools(checkout):
    assert checkout.play() == "playing with old solo"
    checkout.needs("old", "# A comment.\n[tool.ruff]\n")
    assert (checkout.play("be offline"), checkout.said) == ("playing with old solo", "")
    for _ in range(2):
        checkout.start("-c", "import run; run.set_up('[dev]')").communicate()
    checkout.needs("new")
    assert checkout.play() == "playing with new solo"
    assert checkout.installs == [".", ".[dev]", ".[dev]"]
    assert not list(checkout.path.glob(".venv-*"))
    tool = checkout.path / ".venv" / run.BIN / "tool"
    assert Path(tool.read_text().removeprefix("#!")).parent == tool.parent


@pytest.mark.parametrize("pip", ["be offline", "install nothing"])
def test_the_old_libraries_serve_until_new_ones_work(checkout, pip):
    checkout.play()
    checkout.needs("new")
    assert checkout.play(pip) == "playing with old solo"
    assert "Going on with the libraries from last time." in checkout.said
    assert checkout.play() == "playing with new solo"


def test_a_checkout_that_has_moved_plays_with_no_internet(checkout):
    checkout.play()
    checkout.path = checkout.path.rename(checkout.path.with_name("moved"))
    assert checkout.play("be offline") == "playing with old solo"


def test_a_first_run_with_no_internet_says_so(checkout):
    assert checkout.play("be offline") == ""
    assert checkout.said.endswith("Check the internet connection.\n")


def test_a_run_that_is_killed_while_it_installs_harms_and_blocks_nothing(checkout):
    checkout.play()
    checkout.needs("new")
    with checkout.start(pip="wait") as killed:
        wait_for("waiting", killed)
        killed.kill()
        killed.communicate()
    assert checkout.play("be offline") == "playing with old solo"


def test_two_first_runs_at_once_both_play_and_install_once(checkout):
    first = checkout.start(pip="wait")
    wait_for("waiting", first)
    second = checkout.start()
    wait_for("Setting up", second)
    assert first.communicate("go on")[0] == second.communicate()[0] == "playing with old solo\n"
    assert checkout.installs == ["."]


def test_any_check_that_fails_fails_the_test_command(monkeypatch):
    monkeypatch.setattr(run, "set_up", lambda extra: None)
    monkeypatch.setattr(run.subprocess, "call", lambda command, cwd: command[0].name == "mypy")
    assert run.main(["test"]) == 1
