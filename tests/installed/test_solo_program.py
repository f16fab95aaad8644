"""`daifugo solo --json`, as the installed program."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.installed.programs import DAIFUGO, PATIENCE, SHARED, environment, run

SOLO = ("solo", "--name", "Uo", "--pace", "0", "--level", "easy")
FIELDS = {
    "table": {"table", "address", "players", "host", "owners"},
    "round": {"number", "seats", "dealer", "host", "proven"},
    "hand": {"cards"},
    "turn": {"player", "action"},
    "gift": {"from", "to", "count"},
    "play": {"player", "cards", "bound", "reversed"},
    "pass": {"player"},
    "clear": {"leader"},
    "result": {"number", "order", "scores", "verified", "proven", "head"},
    "end": {"winners", "scores", "rounds"},
}


def states(home):
    return [
        json.loads(line)["state"] for line in run(home, "history", "--json").stdout.splitlines()
    ]


@pytest.mark.usefixtures("short_deck")
def test_a_script_plays_two_rounds_with_the_moves_that_it_is_offered(start):
    uo = start(*SOLO, "--rounds", 2)
    while len(uo.seen("result")) < 2:
        event = uo.next()
        if "moves" in event:
            uo.send(event["moves"][0])
        elif event["event"] == "result" and event["number"] == 1:
            uo.send("ready")
    assert uo.finish() == (0, "")
    assert {event["event"] for event in uo.events} == set(FIELDS)
    for event in uo.events:
        mine = {"turn": {"moves"}, "gift": {"cards"}}.get(event["event"], set())
        involved = "Uo" in (event.get("player"), event.get("from"), event.get("to"))
        assert set(event) - {"given"} == {
            "event",
            *FIELDS[event["event"]],
            *(mine if involved else ()),
        }
    first, second = uo.seen("result")
    assert first["verified"] is second["verified"] is True
    assert first["scores"] == dict(zip(first["order"], (3, 2, 1, 0), strict=True))
    (received,) = (gift for gift in uo.seen("gift") if gift["to"] == "Uo")
    second_round = uo.events[uo.events.index(received) :]
    for play in (it for it in second_round if it["event"] == "play" and it["player"] == "Uo"):
        marked = [it["card"] for it in play.get("given", ()) if it["from"] == received["from"]]
        assert set(marked) - {"JK"} == set(play["cards"]) & set(received["cards"]) - {"JK"}
    assert uo.seen("round")[1]["seats"] == first["order"]
    assert uo.seen("round")[1]["dealer"] == first["order"][-1]


def test_bad_input_is_an_error_and_changes_nothing(start):
    uo = start(*SOLO)
    turn = uo.my_turn()
    for line in (b"3s 4h 9d", b"frobnicate", b"\xff\xfe\x00\x1b[2J", b"7" * 1_000_000, b"abandon"):
        uo.send(line)
        event = uo.next()
        assert event["event"] == "error"
        assert event["message"].isprintable()
        assert len(event["message"]) < 300
    uo.send("")
    uo.send("hint")
    assert set(uo.next()) == {"event", "move", "reason"}
    uo.send("help")
    assert uo.next()["lines"]
    uo.send("say こんにちは")
    assert uo.next() == {"event": "chat", "player": "Uo", "text": "こんにちは"}
    uo.send(turn["moves"][0] + "\r")
    assert uo.next()["player"] == "Uo"


def test_a_killed_match_goes_on_with_the_same_hand_and_every_move(start, home):
    before = start(*SOLO)
    before.send(before.my_turn()["moves"][0])
    turn = before.my_turn()
    before.kill()
    after = start(*SOLO)
    assert after.my_turn() == turn
    assert after.seen("hand")[-1] == before.seen("hand")[-1]
    assert after.seen(*SHARED) == before.seen(*SHARED)


def test_the_end_of_input_keeps_the_match_for_resume(start, home):
    before = start(*SOLO, "--table", "Sofa")
    turn = before.my_turn()
    before.process.stdin.close()
    assert before.finish() == (0, "")
    assert states(home) == ["kept"]
    after = start("resume", "sofa")
    assert after.my_turn() == turn


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_the_table_cleanly(start, daifugo, number):
    uo = start(*SOLO)
    uo.my_turn()
    uo.process.send_signal(number)
    assert uo.finish() == (0, "")
    assert json.loads(daifugo("history", "--json").out)["state"] == "kept"


def test_two_programs_cannot_be_one_player(start, daifugo):
    start(*SOLO).expect("table")
    assert "already playing" in daifugo("solo", "--json", "--name", "UO").refused()


def test_a_reader_that_goes_away_ends_the_match_without_a_traceback(home):
    command = [DAIFUGO, *SOLO, "--json", "--autoplay"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, env=environment(home), **pipes) as program:
        program.stdout.readline()
        program.stdout.close()
        assert program.wait(PATIENCE) == 1
        assert program.stderr.read() == b""
    assert not (home / "daifugo.log").exists()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="this system has no /dev/full")
def test_output_that_cannot_be_written_is_a_failure_but_no_fault_of_ours(home):
    with open("/dev/full", "w") as full:
        done = run(home, *SOLO, "--json", capture_output=False, stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1
    assert done.stderr.startswith("The output could not be written")
    assert not (home / "daifugo.log").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a running program")
def test_a_disk_that_takes_no_more_is_told_and_nothing_unsaved_is_shown(start):
    import resource

    before = start(*SOLO)
    turn = before.my_turn()
    resource.prlimit(before.process.pid, resource.RLIMIT_FSIZE, (1, 1))
    before.send(turn["moves"][0])
    code, complaint = before.finish()
    assert (code, before.events[-1]) == (1, turn)
    assert "space" in complaint
    assert len(complaint.splitlines()) == 1
    after = start(*SOLO)
    assert after.my_turn() == turn
    assert after.seen(*SHARED) == before.seen(*SHARED)


def test_solo_opens_no_network_socket_and_loads_neither_mdns_nor_the_screen(home):
    watcher = """if True:
        import socket, sys
        from cli.main import main
        sys.addaudithook(
            lambda event, of: event == "socket.__new__" and of[1] != socket.AF_UNIX and sys.exit(9)
        )
        main(["solo", "--json", "--autoplay", "--pace", "0", "--rounds", "1"])
        print(*{"zeroconf", "prompt_toolkit", "net.lan"} & set(sys.modules), file=sys.stderr)
    """
    done = subprocess.run(
        [sys.executable, "-c", watcher],
        env={**environment(home), "LOGNAME": "tohru"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=PATIENCE,
    )
    assert (done.returncode, done.stderr.strip()) == (0, b"")
    assert "tohru" in json.loads(done.stdout.splitlines()[-1])["scores"]
    assert os.listdir(home) == ["players"], "a script's options are not remembered"


@pytest.mark.usefixtures("short_deck")
def test_the_evening_s_commands_have_events(start):
    uo = start(*SOLO)
    uo.my_turn()
    for line, event in [
        ("timer 600.5", {"event": "timer", "seconds": 600.5, "by": "Uo"}),
        ("name Arisa", {"event": "rename", "from": "Uo", "to": "Arisa"}),
        ("finish", {"event": "last_round", "by": "Arisa"}),
        ("away", {"event": "away", "player": "Arisa"}),
    ]:
        uo.send(line)
        assert uo.expect(event["event"]) == event
    result = uo.expect("result")
    end = uo.expect("end")
    assert end == {
        "event": "end",
        "winners": result["order"][:1],
        "scores": result["scores"],
        "rounds": 1,
    }
    assert uo.finish() == (0, "")


@pytest.mark.usefixtures("short_deck")
def test_a_script_can_replay_and_review_the_round_just_played(start):
    uo = start(*SOLO)
    while (event := uo.next())["event"] != "result":
        if "moves" in event:
            uo.send(event["moves"][0])
    uo.send("replay")
    told = " ".join(uo.expect("answer")["lines"])
    assert told.count(" plays ") == len(uo.seen("play"))
    uo.send("review")
    assert uo.expect("review")["place"] == event["order"].index("Uo") + 1


def test_the_command_that_began_a_release_1_match_goes_on_with_it(start, home):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "v1" / "home", home)
    assert start(*SOLO, "--table", "Sofa", "--rounds", 3).expect("round")["number"] == 3


@pytest.mark.usefixtures("short_deck")
def test_a_bot_of_one_s_own_takes_a_seat_and_one_that_cannot_be_loaded_is_refused(
    start, daifugo, tmp_path
):
    assert "nowhere" in daifugo(*SOLO, "--json", "--bot", "nowhere:bot").refused()
    (tmp_path / "mine.py").write_text(
        "print('loading')\ndef bot(view):\n"
        "    open('asked', 'w').close()\n    return view.legal_moves()[0]\n"
    )
    uo = start(*SOLO, "--autoplay", "--rounds", 1, "--bot", "mine:bot", cwd=tmp_path)
    assert uo.expect("result")["verified"]
    assert (tmp_path / "asked").exists()
    assert uo.seen("notice") == []
