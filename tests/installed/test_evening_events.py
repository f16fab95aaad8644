"""What is typed around the table, and the JSON events that the others get."""

import pytest

from tests.installed.test_table_programs import QUICK, opened

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("short_deck")]


@pytest.fixture
def players(start):
    """Three people in round 1, waiting for Uo to lead."""
    kyo, address = opened(start, "--start-at", 3)
    uo = start("join", address, "--name", "Uo", *QUICK)
    kyo.expect("table", lambda table: "Uo" in table["players"])
    yuki = start("join", address, "--name", "Yuki", *QUICK)
    for program in (kyo, uo, yuki):
        program.expect("turn", player="Uo")
    return kyo, uo, yuki


def test_a_hint_a_nudge_stepping_away_and_a_kick_are_told_to_the_others(players):
    kyo, uo, yuki = players
    uo.send("hint")
    assert kyo.expect("took_hint") == {"event": "took_hint", "player": "Uo"}
    kyo.send("hints off")
    assert uo.expect("hints") == {"event": "hints", "allowed": False, "by": "Kyo"}
    uo.send("hint")
    assert "Hints are off" in uo.expect("error")["message"]

    yuki.send("away")
    assert kyo.expect("away") == {"event": "away", "player": "Yuki"}
    yuki.send("back")
    assert kyo.expect("back") == {"event": "back", "player": "Yuki"}

    kyo.send("nudge")
    assert uo.expect("nudge") == {"event": "nudge", "player": "Uo", "by": "Kyo"}
    kyo.send("kick Uo")
    vote = yuki.expect("kick_vote")
    assert vote == {"event": "kick_vote", "player": "Uo", "by": "Kyo", "needed": 1}
    yuki.send("kick Uo")
    assert kyo.expect("kicked") == {"event": "kicked", "player": "Uo"}
    kyo.expect("play", player="Uo")

    kyo.send("finish")
    yuki.expect("last_round")
    for program in (kyo, yuki):
        program.send("away")
    assert [program.finish() for program in players] == [(0, "")] * 3
    assert kyo.seen("end") and not uo.seen("end")


def test_a_lost_player_s_seat_passes_and_they_come_back_to_the_same_hand(players, start):
    kyo, uo, yuki = players
    uo.send(uo.events[-1]["moves"][0])
    hand = uo.expect("hand")["cards"]
    for program in (kyo, yuki):
        program.expect("turn", player="Yuki")
    uo.kill()
    for program in (kyo, yuki):
        assert program.expect("silent") == {"event": "silent", "waiting_for": ["Uo"]}
        program.send("go on")
    play_until(lambda: kyo.seen("pass") and kyo.seen("pass")[-1]["player"] == "Uo", kyo, yuki)
    assert [play["player"] for play in kyo.seen("play")].count("Uo") == 1

    back = start("join", "--name", "Uo", *QUICK)
    back.expect("hand", cards=hand)


def test_whoever_is_out_and_shuts_the_lid_gets_the_points_of_their_place(start):
    kyo, address = opened(start, "--start-at", 3, "--rounds", 1, "--rule", "min_players=3")
    uo = start("join", address, "--name", "Uo", "--autoplay", *QUICK)
    yuki = start("join", address, "--name", "Yuki", *QUICK)
    play_until(lambda: is_out("Uo", kyo, uo), kyo, yuki, choose=lambda moves: moves[-1])
    uo.kill()
    play_until(lambda: kyo.seen("result"), kyo, yuki)
    (result,) = kyo.seen("result")
    assert result["order"][0] == "Uo" and result["verified"]
    assert result["scores"] == dict(zip(result["order"], (2, 1, 0), strict=True))
    assert yuki.finish() == (0, "") and yuki.seen("result") == [result]
    assert not kyo.seen("void", "paused")


def test_a_player_stands_up_to_watch_and_sits_down_again(start):
    kyo, address = opened(start)
    uo = start("join", address, "--name", "Uo", *QUICK)
    uo.expect("table", players=["Kyo", "Uo"])
    uo.send("watch")
    kyo.expect("watching", player="Uo")
    uo.expect("table", players=["Kyo"])
    uo.send("sit")
    kyo.expect("table", players=["Kyo", "Uo"])


def test_a_script_is_told_of_a_chance_and_completes_out_of_turn(start):
    rules = ("--rule", "completion=any_time", "--rule", "decks=2")
    uo = start("solo", "--name", "Uo", *rules, "--level", "easy", "--pace", 0.05)
    while not any(made["cards"] == tried for made in uo.seen("play")[-1:] for tried in chances(uo)):
        event = uo.next()
        if event["event"] == "chance":
            uo.send(event["moves"][0])
        elif event["event"] == "result":
            uo.send("ready")
        elif "moves" in event:
            uo.send(event["moves"][-1])
    assert uo.expect("clear")["leader"] == "Uo"


def chances(program):
    return [chance["moves"][0].split() for chance in program.seen("chance")[-1:]]


def is_out(name, watcher, program):
    """Whether the watcher has seen as many cards played as the program was dealt."""
    if not program.seen("hand") and watcher.seen("round"):
        program.expect("hand")
    played = sum(len(play["cards"]) for play in watcher.seen("play") if play["player"] == name)
    return any(len(hand["cards"]) == played for hand in program.seen("hand")[:1])


def play_until(done, watcher, *others, choose=lambda moves: moves[0]):
    """Answer each turn that the watcher is told of, for itself and for the others."""
    players = {program.name: program for program in (watcher, *others)}
    turn = watcher.seen("turn")[-1] if watcher.seen("turn") else watcher.expect("turn")
    while not done():
        if turn["event"] == "turn" and (player := players.get(turn["player"])):
            player.answer(choose)
        turn = watcher.next()


def test_a_bomb_names_its_ranks_and_the_hand_loses_them(start):
    rows = ",".join(f"{rank}:bomb" for rank in "345678")
    solo = start("solo", "--name", "Uo", "--rule", f"effects={rows}", *QUICK)
    while True:
        event = solo.next()
        if event["event"] == "hand":
            naturals = [card for card in event["cards"] if card != "JK"]
        elif event["event"] == "result":
            solo.send("ready")
        elif "moves" in event:
            if event["action"] == "bomb" and naturals:
                break
            solo.send(event["moves"][0])
    rank = naturals[0][:-1]
    solo.send(f"bomb {rank}")
    assert solo.expect("bomb") == {"event": "bomb", "player": "Uo", "ranks": [rank]}
    lost = solo.expect("discard", player="Uo")["cards"]
    assert sorted(lost) == sorted(card for card in naturals if card[:-1] == rank)
