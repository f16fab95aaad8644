"""A match that an earlier release left unfinished goes on from its last result."""

import json
import shutil
from pathlib import Path

import pytest

from tests.cli.commands.conftest import each_curve_operation_once  # noqa: F401
from tests.cli.commands.test_stored_matches import objects

pytestmark = pytest.mark.slow

AUTOPLAY = ("--autoplay", "--pace", "0", "--level", "easy")
NAMES = ("kyo", "tohru", "uo")


def play_to_the_end(program):
    """A turn may have come while the others were still arriving."""
    turns = program.seen("turn", "void")
    event = turns[-1] if turns else program.next()
    while event["event"] != "end":
        if "moves" in event:
            program.send(event["moves"][0])
        elif event["event"] == "result" and event["number"] < 3:
            program.send("ready")
        event = program.next()


def test_three_who_each_go_back_to_it_finish_it_at_one_table(start, daifugo, tmp_path):
    scene = tmp_path / "scene"
    shutil.copytree(Path(__file__).parents[1] / "fixtures/v2/unfinished", scene)
    (seen,) = json.loads((scene / "seen.json").read_text(encoding="utf-8"))["verify"].values()
    kyo = start("resume", "--home", scene / "kyo", "--pace", 0)
    address = kyo.expect("table")["address"]
    others = [
        start("join", address, "--home", scene / it, "--name", it, *AUTOPLAY) for it in NAMES[1:]
    ]
    kyo.expect("table", lambda table: {"Tohru", "Uo"} <= set(table["players"]))
    play_to_the_end(kyo)
    assert [program.finish() for program in (kyo, *others)] == [(0, "")] * 3

    (end,) = kyo.seen("end")
    assert end["rounds"] == 3 and sum(end["scores"].values()) == 3 * 6
    for name in NAMES:
        lines = objects(daifugo("verify", "--json", "--home", scene / name))
        first, *_, last = (it for it in lines if it["event"] == "result")
        assert (first["head"], lines[-1]) == (seen["out"][0]["head"], end)
        assert {"Kyo", "Tohru", "Uo"} <= set(last["order"])
        assert not any("word of" in it.get("message", "") for it in lines)
        match, *_ = objects(daifugo("history", "--json", "--home", scene / name))
        assert (match["state"], match["scores"]) == ("finished", end["scores"])
