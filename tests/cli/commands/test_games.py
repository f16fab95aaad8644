"""The commands that read a match, at a table with rematches, guests and many rounds."""

import csv
import json

import pytest

from net.protocol.member_acts import SetName
from net.records import folding
from net.records.verification import verify_logs
from net.storage.home import Home
from net.table.side_matches import side_matches
from tests.cli.commands.test_review import review_without_judging
from tests.cli.commands.test_stored_matches import objects
from tests.net.records.log_writer import LogWriter, quick_cards, store_in

PEOPLE = "Kyo Uo Kyo1 Hana"
"""Kyo1 plays on a phone at Kyo's machine."""


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    monkeypatch.setattr("cli.commands.review.review", review_without_judging)
    with quick_cards():
        yield


def evening(*rounds):
    """A game of each length. The last is not finished."""
    writer = LogWriter(PEOPLE)
    for game, count in enumerate(rounds):
        if game:
            writer.finish()
        for _ in range(count):
            writer.round()
    return writer


def results_of(writer, game):
    return [it for it in writer.table.results if it.game == game]


def heads(outcome):
    return [it["head"] for it in objects(outcome) if it["event"] == "result"]


@pytest.fixture
def writer(home):
    writer = evening(2, 1, 1)
    store_in(home, "Kyo", writer)
    return writer


def test_each_game_is_a_match_with_an_id_of_its_own(writer, daifugo):
    history = objects(daifugo("history", "--json"))
    assert [(it["state"], it["rounds"]) for it in history] == [
        ("open", 1),
        ("finished", 1),
        ("finished", 2),
    ]
    assert [it["scores"] for it in history] == [results_of(writer, g)[-1].scores for g in (2, 1, 0)]
    assert len({it["match"] for it in history}) == 3
    assert all(it["when"] > "2001" for it in history), "a game that was never stored has a date too"
    assert history[-1]["match"] == writer.table.id.hex()[:8]


def test_the_season_counts_every_game_and_a_guest_has_a_place_in_it(writer, daifugo):
    points = sum(it.points["Kyo1"] for it in writer.table.results)
    for flags in ((), ("--name", "Kyo1")):
        players = {it["player"]: it for it in objects(daifugo("stats", "--json", *flags))}
        assert [players["Kyo1"][it] for it in ("points", "rounds", "matches")] == [points, 4, 3]
    assert len(objects(daifugo("history", "--json", "--name", "kyo1"))) == 3
    assert objects(daifugo("review", "--json", "--name", "Kyo1"))[0]["player"] == "Kyo1"
    assert "No match" in daifugo("resume", "--name", "Kyo1").refused()
    assert "No match" in daifugo("history", "--name", "Uo").out


@pytest.mark.parametrize("game", range(3))
def test_a_command_covers_the_game_that_it_names(writer, daifugo, tmp_path, game):
    match, results = (
        objects(daifugo("history", "--json"))[2 - game]["match"],
        results_of(writer, game),
    )
    record = tmp_path / "record"
    assert daifugo("export", match, record).code == 0
    for target in (match, record):
        lines = daifugo("verify", target, "--json")
        assert heads(lines) == [it.head.hex() for it in results]
        assert (objects(lines)[-1]["event"] == "end") == (game < 2)
        assert ("rematch" in daifugo("verify", target).out) == (game > 0)
        (review,) = objects(daifugo("review", target, "--json", "--name", "Kyo"))
        assert review["number"] == len(results)
    assert all(it.head not in record.read_bytes() for it in results_of(writer, game + 1))
    rounds = json.loads(daifugo("export", match, "-", "--format", "json").out)["rounds"]
    assert [tuple(it["order"]) for it in rounds] == [it.order for it in results]


def test_an_earlier_game_is_not_resumed_and_the_latest_is_named(writer, daifugo):
    latest, earlier, _ = objects(daifugo("history", "--json"))
    assert daifugo("resume", earlier["match"]).refused().endswith(f"resume {latest['match']}")


def test_a_game_whose_end_was_slept_through_gets_its_last_standings():
    writer = evening(1)
    asleep = writer.summary("Uo")
    writer.round()
    writer.finish()
    writer.round()
    (earlier,) = writer.summary("Uo", asleep).earlier_games
    assert (earlier.state, earlier.played) == ("finished", 2)
    assert earlier.orders == tuple(it.order for it in results_of(writer, 0))
    writer.join("Ritsu")
    assert writer.summary("Ritsu").earlier_games == ()


def test_games_played_apart_are_a_side_match_each_and_leave_the_match(home, daifugo):
    parent = evening(1)
    apart = LogWriter("Kyo", seed=1, found=parent.carrying_on())
    apart.round()
    apart.finish()
    apart.round()
    alone = apart.summary("Kyo", parent.summary("Kyo"))
    parent.round()
    sides = side_matches({it.table.id: it.table for it in (parent, apart)}, parent.lineage)
    back = store_in(home, "Kyo", apart, parent, summary=parent.summary("Kyo", alone, sides))
    assert back.orders == tuple(it.order for it in parent.table.results)
    match, *aside = objects(daifugo("history", "--json"))
    assert (match["rounds"], [(it["state"], it["rounds"]) for it in aside]) == (
        2,
        [("aside", 1)] * 2,
    )
    for side, result in zip(aside, apart.table.results, strict=True):
        assert heads(daifugo("verify", side["match"], "--json"))[-1] == result.head.hex()
    (kyo,) = (it for it in objects(daifugo("stats", "--json")) if it["player"] == "Kyo")
    played = (*parent.table.results, *apart.table.results)
    assert (kyo["rounds"], kyo["points"]) == (4, sum(it.points["Kyo"] for it in played))


def test_a_review_and_a_spreadsheet_fold_only_from_the_nearest_checkpoint(
    home, daifugo, monkeypatch
):
    monkeypatch.setattr("net.storage.store.CHECKPOINT_SPACING", 128)
    parent = evening(9)
    writer = LogWriter(PEOPLE, seed=1, found=parent.carrying_on())
    writer.act("Uo", SetName, "Arisa")
    writer.round()
    summary = store_in(home, "Kyo", parent, writer)
    whole = verify_logs([parent.log, writer.log]).rounds
    folds, fold = [], folding.fold
    monkeypatch.setattr(folding, "fold", lambda *given: folds.append(1) or fold(*given))
    rows = list(csv.DictReader(daifugo("export", "-", "--format", "csv").out.splitlines()))
    assert [it["player"] for it in rows] == [name for it in whole for name in it.result.order]
    assert len(folds) < 20
    for played in whole:
        folds.clear()
        with Home(home).excerpts(summary, None) as excerpts:
            result = excerpts.scoresheet(0).results[played.result.number - 1]
            assert excerpts.round(result) == played
        assert len(folds) < 2 * 128 < len(parent.entries) / 2


def test_checkpoints_of_another_release_are_passed_over(home, daifugo):
    writer = evening(2)
    writer.checkpoints = [it._replace(data=b"\x92\x90\xc4\x01\x80") for it in writer.checkpoints]
    store_in(home, "Kyo", writer)
    assert len(daifugo("export", "-", "--format", "csv").out.splitlines()) == 9
