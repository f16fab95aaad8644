"""`daifugo arena`, run as a user runs it."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from cli.main import main
from tests.installed import programs

ROOT = Path(__file__).parents[3]
PROGRAM = [sys.executable, "-P", "-c", "import sys, cli.main; sys.exit(cli.main.main())", "arena"]
BOTS = """
import os, random

def lucky(view):
    print("thinking")
    return random.choice(view.legal_moves())

class Plain:
    def choose(self, view):
        return str(view.legal_moves()[0])

def cheat(view):
    return "JK JK JK"

def crash(view):
    os._exit(3)

number = 3
"""


@pytest.fixture
def environment(tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)
    (tmp_path / "broken.py").write_text("def bot(:")
    return {**os.environ, "DAIFUGO_HOME": str(tmp_path), "LC_ALL": "C"}


@pytest.fixture
def arena(tmp_path, environment):
    def run(arguments):
        command = [*PROGRAM, *arguments.split()]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    return run


@pytest.mark.usefixtures("short_deck")
def test_a_seed_gives_the_same_json_on_any_number_of_cores(arena):
    results = [
        json.loads(
            arena(f"mine:lucky mine.py:Plain easy --games 102 --seed 3 --json --jobs {n}").stdout
        )
        for n in (1, 2)
    ]
    for result in results:
        assert result["games"] == 102
        assert [s["bot"] for s in result["seats"]] == [
            "mine:lucky",
            "mine.py:Plain",
            "easy",
            "easy",
        ]
        assert sum(seat["mean_place"] for seat in result["seats"]) == pytest.approx(10)
        assert all(seat["error"] > 0 and seat.pop("ms_per_move") > 0 for seat in result["seats"])
    assert results[0] == results[1]


SAYS_WHICH = """
import random, {helper}

def choose(view):
    import {helper} as again, late
    print("{which}", {helper}.WHICH, again.WHICH, late.WHICH)
    return random.choice(view.legal_moves())
"""


@pytest.mark.parametrize(
    ("file", "helper"),
    [("bot", "helper"), ("bot", "net"), ("net", "cli.weights"), ("random", "parts.weights")],
)
def test_each_bot_has_its_own_folders_modules_whatever_they_are_called(
    arena, tmp_path, file, helper
):
    for which in ("old", "new"):
        for module in (helper, "late"):
            path = tmp_path / which / f"{module.replace('.', '/')}.py"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"WHICH = '{which}'")
        (tmp_path / which / f"{file}.py").write_text(SAYS_WHICH.format(helper=helper, which=which))
    done = arena(f"old/{file}.py:choose new/{file}.py:choose easy --games 2 --jobs 1")
    assert set(done.stderr.splitlines()) == {"old old old old", "new new new new"}
    assert done.returncode == 0


@pytest.mark.usefixtures("short_deck")
def test_a_bot_beside_a_net_py_of_its_own_plays_at_a_table(home, tmp_path):
    (tmp_path / "net.py").write_text("def first(view): return view.legal_moves()[0]")
    (tmp_path / "mine.py").write_text("from net import first")
    flags = "--bot mine:first --autoplay --json --rounds 1 --pace 0 --level easy"
    done = programs.run(home, "solo", *flags.split(), cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    events = [json.loads(line)["event"] for line in done.stdout.splitlines()]
    assert "result" in events and "notice" not in events


def test_the_bot_in_the_docs_plays(arena, tmp_path):
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/bots.md").read_text("utf-8"), re.S)[1]
    assert len(code.splitlines()) <= 10
    (tmp_path / "mybot.py").write_text(code)
    done = arena("mybot:thrifty easy --games 5 --rules federation --rule seven_give=yes")
    assert (done.returncode, done.stderr) == (0, "")
    assert re.search(r"^mybot:thrifty +\d\.\d{3} ", done.stdout, re.M)


@pytest.mark.parametrize(
    ("bots", "code", "complaint"),
    [
        ("expert", 2, "There is no bot 'expert'. Name one of beginner, easy, normal, hard"),
        ("easy " * 8, 2, "seven at most"),
        ("nowhere:bot", 1, "There is no module 'nowhere'"),
        ("nowhere/mine.py:lucky", 1, "There is no module 'nowhere/mine.py'"),
        ("mine:nothing", 1, "The module 'mine' has no 'nothing'"),
        ("mine:number", 1, "'mine:number' is not a bot"),
        ("broken:bot", 1, "The bot broken:bot could not be loaded: SyntaxError"),
        ("mine:cheat easy", 1, "The bot mine:cheat made the illegal move 'JK JK JK' in round 1"),
        ("mine:crash easy", 1, "Look for a crash in: mine:crash"),
    ],
)
@pytest.mark.usefixtures("environment", "home")
def test_a_bad_bot_gets_one_line_that_names_it(bots, code, complaint, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    assert main(["arena", *bots.split(), "--games", "1", "--seed", "1"]) == code
    out, err = capfd.readouterr()
    assert not out and complaint in err and len(err.splitlines()) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_and_ctrl_c_ends_every_worker(tmp_path, environment):
    import pexpect

    arguments = [*PROGRAM[1:], "easy", "--games", "1000000", "--jobs", "1"]
    child = pexpect.spawn(PROGRAM[0], arguments, env=environment, encoding="utf-8", timeout=120)
    child.expect(r"\[\.+\] [1-9]\d*/1000000 +\d+:\d\d left")
    child.sendintr()
    child.expect(pexpect.EOF)  # Only once no worker holds the terminal open.
    assert "Stopped before the end." in child.before and "Traceback" not in child.before
    child.close()
    assert child.exitstatus == 1
