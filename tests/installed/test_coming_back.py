"""Installed programs that come back: after a pause, from a table apart, or under a new name."""

import json
import shutil

import pytest

from net.api.intents import Quit
from tests.installed.test_table_programs import QUICK, opened

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("short_deck")]


def objects(outcome):
    assert outcome.code == 0, outcome
    return [json.loads(line) for line in outcome.out.splitlines()]


def test_two_who_quit_at_a_pause_get_back_with_a_bare_join(start):
    kyo, address = opened(start, "--start-at", 2)
    uo = start("join", address, "--name", "Uo", *QUICK)
    turn = uo.my_turn()
    uo.kill()
    kyo.expect("paused")
    kyo.send("quit")
    assert kyo.finish() == (0, "")
    uo = start("resume", "--name", "Uo")
    uo.expect("paused")
    uo.send("quit")
    assert uo.finish() == (0, "")

    kyo, uo = (start("join", "--name", name, *QUICK) for name in ("Kyo", "Uo"))
    assert uo.my_turn() == turn
    uo.send(turn["moves"][0])
    kyo.expect("play", player="Uo")


def test_rounds_played_apart_are_a_match_of_their_own_and_a_friend_gives_the_end(start, daifugo):
    kyo, address = opened(start, "--start-at", 4, "--bots", 1, "--rounds", 2, "--grace", 1)
    tohru, uo = (start("join", address, "--name", name, *QUICK) for name in ("Tohru", "Uo"))
    uo.expect("hand")
    kyo.kill()
    tohru.kill()
    uo.expect("paused")
    uo.send("carry on")
    uo.expect("round")
    while not uo.seen("result"):
        if moves := uo.next().get("moves"):
            uo.send(moves[0])
    uo.kill()
    (apart,) = uo.seen("result")

    others = [start("resume", "--name", name, "--autoplay", *QUICK) for name in ("Kyo", "Tohru")]
    assert [program.finish() for program in others] == [(0, "")] * 2
    friend, uo = start("resume", "Kitchen", "--name", "Kyo"), start("resume", "--name", "Uo")
    uo.expect("notice", lambda event: "stays in your history" in event["message"])
    assert uo.expect("end") == friend.expect("end") == others[0].seen("end")[0]
    uo.send("quit")
    assert uo.finish() == (0, "")

    match, side = objects(daifugo("history", "--name", "Uo", "--json"))
    assert (match["state"], match["rounds"]) == ("finished", 2)
    assert (side["state"], side["rounds"], side["scores"]) == ("aside", 1, apart["scores"])
    assert objects(daifugo("verify", side["match"], "--json"))[0] == apart
    assert "Round 1" in daifugo("replay", side["match"], "--plain").out
    results = objects(daifugo("verify", match["match"], "--name", "Uo", "--json"))
    assert [it for it in results if it["event"] == "result"] == others[0].seen("result")
    assert "played apart" in daifugo("resume", side["match"]).refused()


def test_a_new_name_keeps_the_hand_and_the_history(start, daifugo, tmp_path):
    kyo, address = opened(start, "--start-at", 2, "--autoplay", "--rounds", 1)
    uo = start("join", address, "--name", "Uo", *QUICK)
    moves = uo.my_turn()["moves"]
    uo.send("name Arisa")
    uo.expect("table", lambda event: "Arisa" in event["players"])
    uo.kill()

    arisa = start("join", "--name", "Arisa", *QUICK)
    assert arisa.my_turn()["moves"] == moves
    arisa.kill()
    assert start("resume", "--name", "Arisa", "--autoplay", *QUICK).finish() == (0, "")
    score = kyo.expect("end")["scores"]["Arisa"]
    for name in ("Arisa", "Uo"):
        (match,) = objects(daifugo("history", "--name", name, "--json"))
        assert (match["name"], match["scores"]["Arisa"]) == ("Arisa", score)
    season = {it["player"]: it for it in objects(daifugo("stats", "--name", "Arisa", "--json"))}
    assert (season["Arisa"]["points"], season["Arisa"]["rounds"]) == (score, 1)
    assert daifugo("export", tmp_path / "record", "--name", "Arisa").code == 0
    assert "Exported by: Arisa." in daifugo("verify", tmp_path / "record").out


def test_a_copied_home_is_told_and_offered_another_name(start, daifugo, home, monkeypatch):
    kyo, address = opened(start)
    shutil.copytree(home, copy := home.with_name("copy"))
    join = ("join", address, "--name", "Kyo", "--home", copy)
    assert "--name" in daifugo(*join).refused()

    questions, names = [], []
    monkeypatch.setattr("cli.app.launch.Launcher.attended", True)
    monkeypatch.setattr("builtins.input", lambda question: questions.append(question) or "Uo")

    async def play(launcher, starting):
        session = await starting
        names.append(session.snapshot.me)
        session.act(Quit())
        return await session.run()

    monkeypatch.setattr("cli.frontends.plain.entry.play", play)
    assert daifugo(*join, "--plain").code == 0
    assert "a copy of that one's Daifugo folder" in questions[0] and names == ["Uo"]
    assert kyo.process.poll() is None
