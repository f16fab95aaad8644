"""Several installed programs at one table, joined by address."""

import json
import socket

import pytest

from tests.installed.programs import SHARED

QUICK = ("--pace", "0", "--level", "easy")


def opened(start, *arguments):
    founder = start("new", "--name", "Kyo", "--table", "Kitchen", *QUICK, *arguments)
    return founder, founder.expect("table")["address"]


def test_four_programs_print_the_same_verified_match_as_its_record(start, daifugo, tmp_path):
    kyo, address = opened(start, "--autoplay", "--start-at", 4, "--rounds", 2)
    names = ("Uo", "透", "Yuki")
    others = [start("join", address, "--name", name, "--autoplay", *QUICK) for name in names]
    for program in (kyo, *others):
        program.process.stdin.close()
    assert [program.finish() for program in (kyo, *others)] == [(0, "")] * 4
    assert all(other.seen(*SHARED) == kyo.seen(*SHARED) for other in others)
    first, second = kyo.seen("result")
    (end,) = kyo.seen("end")
    assert all(other.events[-1] == end for other in others)
    assert (end["scores"], end["rounds"]) == (second["scores"], 2)
    assert [round["proven"] for round in kyo.seen("round")] == [True, True]
    assert all(result["verified"] is result["proven"] is True for result in (first, second))
    assert kyo.seen("round")[1]["dealer"] == first["order"][-1]

    assert daifugo("export", tmp_path / "match", "--name", "透").code == 0
    verified = daifugo("verify", tmp_path / "match", "--json")
    assert [json.loads(line) for line in verified.out.splitlines()] == [first, second, end]


@pytest.mark.usefixtures("short_deck")
def test_a_match_ends_when_someone_has_the_points(start):
    uo = start("solo", "--name", "Uo", "--autoplay", "--play-to", 4, *QUICK)
    assert uo.finish() == (0, "")
    *earlier, last = [max(result["scores"].values()) for result in uo.seen("result")]
    assert max(earlier) < 4 <= last and uo.events[-1]["event"] == "end"


@pytest.mark.usefixtures("short_deck")
def test_a_joiner_s_bots_are_named_as_theirs_and_never_hold_every_other_hand(start):
    kyo, address = opened(start)
    uo = start("join", address, "--name", "Uo", "--bot", "easy", "--bot", "easy", *QUICK)
    owners = kyo.expect("table", lambda table: len(table["players"]) == 4)["owners"]
    assert list(owners.values()) == ["Uo", "Uo"]
    kyo.send("start")
    assert len(uo.expect("round")["seats"]) == 5


@pytest.mark.usefixtures("short_deck")
def test_a_table_that_was_killed_whole_finds_itself_by_its_stored_addresses(start):
    kyo, address = opened(start, "--start-at", 2)
    uo = start("join", address, "--name", "Uo", *QUICK)
    # The founder deals, so the lead is on their left.
    lead = uo.my_turn()["moves"][0]
    uo.send(lead)
    turn = kyo.my_turn()
    uo.expect("turn", player="Kyo")
    kyo.kill()
    uo.kill()

    kyo_again, uo_again = (start("join", "--name", name, *QUICK) for name in ("Kyo", "Uo"))
    assert kyo_again.my_turn() == turn
    kyo_again.send("pass")
    uo_again.expect("pass", player="Kyo")
    for before, after in ((kyo, kyo_again), (uo, uo_again)):
        assert after.seen("hand")[-1] == before.seen("hand")[-1]
        assert after.seen(*SHARED)[: len(before.seen(*SHARED))] == before.seen(*SHARED)


@pytest.mark.usefixtures("short_deck")
def test_a_match_that_was_carried_on_has_one_record(start, daifugo, tmp_path):
    kyo, address = opened(start, "--autoplay", "--start-at", 2, "--rounds", 2)
    uo = start("join", address, "--name", "Uo", *QUICK)
    while not uo.seen("result"):
        if moves := uo.next().get("moves"):
            uo.send(moves[0])
    uo.send("ready")
    kyo.expect("round", number=2)
    uo.kill()
    kyo.expect("paused", waiting_for=["Uo"])
    kyo.send("carry on")
    assert kyo.finish() == (0, "")

    assert daifugo("export", tmp_path / "match", "--name", "Kyo").code == 0
    verified = daifugo("verify", tmp_path / "match")
    assert verified.code == 0
    assert "Kyo carried on at a new table after round 1." in verified.out
    assert "Rounds verified: 2 of 2." in verified.out
    assert "rest on the word" not in verified.out


def test_a_taken_name_is_one_line_and_leaves_no_match(start, home):
    _, address = opened(start)
    twin = start("join", address, "--name", "KYO", "--home", home / "other")
    code, complaint = twin.finish()
    assert code == 1
    assert "--name" in complaint
    assert len(complaint.splitlines()) == 1
    assert list(home.glob("other/players/*/*.db*")) == []


def test_a_private_table_tells_of_a_knock_and_the_end_of_input_leaves(start):
    kyo, address = opened(start, "--private")
    uo = start("join", address, "--name", "Uo")
    kyo.expect("knock", player="Uo")
    kyo.send("admit Uo")
    uo.expect("table", players=["Kyo", "Uo"])
    uo.send("say hello")
    kyo.expect("chat", player="Uo", text="hello")
    uo.process.stdin.close()
    assert uo.finish() == (0, "")
    kyo.expect("table", players=["Kyo"])


def test_a_spectator_who_was_cut_off_comes_back_as_one(start, daifugo):
    _, address = opened(start)
    for watch in (["--watch"], []):
        uo = start("join", address, "--name", "Uo", *watch)
        assert uo.expect("table")["players"] == ["Kyo"]
        uo.send("say still here")
        uo.expect("chat")
        uo.kill()
    assert json.loads(daifugo("history", "--name", "Uo", "--json").out)["players"] == ["Kyo"]


def test_a_busy_port_is_one_line_and_leaves_no_match(daifugo, home):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        port = squatter.getsockname()[1]
        assert str(port) in daifugo("new", "--json", "--port", port).refused()
    assert list(home.glob("players/*/*.db*")) == []


def test_an_address_with_no_table_is_one_line(daifugo, monkeypatch):
    monkeypatch.setattr("cli.app.finding.ADDRESS_WAIT", 0)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        assert f"No table is open at {address}" in daifugo("join", address, "--json").refused()
