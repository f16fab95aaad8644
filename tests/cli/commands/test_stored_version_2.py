"""The commands that read stored files, on those of format and protocol version 2."""

import asyncio
import json
import shutil

import pytest

from cli.app.launch import Launcher
from cli.args.arguments import Options
from cli.config.settings import Preferences
from daifugo import Rules
from tests.cli.commands.test_stored_matches import V1, objects

V2 = V1.with_name("v2")
SEEN = json.loads((V2 / "seen.json").read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(V2 / "home", home)


def test_the_settings_and_saved_rules_are_read(home):
    launcher = Launcher(Options(home=home))
    expected = Preferences("Uo", "en", "light", True, False, False, False, False, 0, "easy", True)
    assert launcher.preferences == expected
    assert launcher.saved_rules() == {"Sunday": Rules.preset("party", jokers=1)}


def test_the_solo_match_goes_on_from_its_last_result_and_its_record_is_of_version_3(
    start, daifugo, tmp_path
):
    uo = start("resume")
    uo.my_turn()
    (dealt,) = uo.seen("round")
    assert SEEN["round"][0].items() <= dealt.items()
    record = tmp_path / "record"
    assert daifugo("export", record).code == 0
    assert record.read_bytes().startswith(b"daifugo record 3\n")
    *results, _carried_on = objects(daifugo("verify", record, "--json"))
    assert results == SEEN["results"]


def test_a_finished_match_shows_its_end_again_and_keeps_its_date_and_players(start, daifugo):
    before = sorted(daifugo("history", "--json").out.splitlines())
    uo = start("resume", "Kitchen")
    assert uo.expect("end") == SEEN["record"][-1]
    assert sorted(daifugo("history", "--json").out.splitlines()) == before


async def test_its_side_match_stays_in_the_history_when_the_node_moves_to_another_table(home):
    launcher = Launcher(Options(home=home, interface="127.0.0.1"))
    (kitchen,) = (it for it in launcher.history() if it.side_matches)
    session = await launcher.resume(kitchen)
    session.node._effects.side_matches = ()  # As after a move, of the tables that the node holds.
    told = asyncio.Event()
    session.subscribe(lambda _: told.set())
    running = asyncio.create_task(session.run())
    await told.wait()
    running.cancel()
    await session.wait_closed()
    assert [it.state for it in launcher.history()].count("aside") == 1


def test_the_history_has_each_match_and_the_side_match_verifies(daifugo):
    sofa, kitchen, side = objects(daifugo("history", "--json"))
    assert (sofa["state"], sofa["scores"]) == ("open", SEEN["results"][-1]["scores"])
    assert (kitchen["state"], kitchen["scores"]) == ("finished", SEEN["record"][-1]["scores"])
    assert (side["state"], side["scores"]) == ("aside", SEEN["aside"]["scores"])
    lines = objects(daifugo("verify", side["match"], "--json"))
    assert [it for it in lines if it["event"] == "result"] == [SEEN["record"][0], SEEN["aside"]]


def test_the_season_counts_each_round_once(daifugo):
    (uo,) = (it for it in objects(daifugo("stats", "--json")) if it["player"] == "Uo")
    results = (*SEEN["results"], *SEEN["record"][:-1], SEEN["aside"])
    places = [it["order"].index("Uo") for it in results if "Uo" in it["order"]]
    assert (uo["rounds"], uo["points"]) == (len(places), sum(3 - place for place in places))


def test_the_record_verifies_with_its_proofs_new_name_stand_in_successor_and_end(daifugo):
    lines = objects(daifugo("verify", V2 / "kitchen.record", "--json"))
    assert [it for it in lines if it["event"] != "notice"] == SEEN["record"]
    assert [it["message"] for it in lines if it["event"] == "notice"] == [
        "Tohru took the name Honda.",
        "In round 1, a bot on the machine of Uo played for Honda.",
        "Kyo carried on at a new table after round 1.",
    ]
