"""`daifugo review`, on a record and a stored match of format version 1."""

import json
import shutil
from pathlib import Path

import pytest

from cli.main import main
from daifugo.coach.decisions import decisions
from daifugo.coach.review import RoundReview

V1 = Path(__file__).parents[2] / "fixtures" / "v1"
RECORD = str(V1 / "kitchen.record")


def review_without_judging(last):
    """For tests of finding a round. It only holds each move against the hand that made it."""
    made = [view.preview(move) for view, move in decisions(last)]
    place, seats = last.round.finished.index(last.seat), len(last.round.counts)
    return RoundReview(last.seat, place, seats, len(made), None, (), complete=True)


@pytest.fixture(autouse=True)
def short_searches(home, monkeypatch):
    monkeypatch.setenv("DAIFUGO_HOME", str(home))
    monkeypatch.setattr("daifugo.bots.search.hard.MOST_BATCHES", 1)
    monkeypatch.setattr("daifugo.coach.review.BATCHES", 1)


def test_it_reviews_my_last_round_of_the_last_match(home, capsys):
    shutil.copytree(V1 / "home", home)
    assert main(["review"]) == 0
    heading, _verdict, *_ = capsys.readouterr().out.splitlines()
    assert heading.startswith("Uo at Sofa, round 2: place ")


def test_it_reviews_any_player_and_round_of_a_record_as_json(capsys):
    assert main(["review", RECORD, "--name", "bot aki", "--round", "1", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["event"], found["player"], found["number"]) == ("review", "Bot Aki", 1)
    assert main(["review", RECORD, "--name", "bot aki", "--round", "2", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["decisions"] > 0 and 1 <= len(found["mistakes"]) <= 3
    assert all(it["played"] != it["better"] and it["cost"] >= 0.1 for it in found["mistakes"])


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [(["--name", "Nobody"], "Give one of these with --name: "), (["--round", "9"], "from 1 to 2")],
)
def test_a_player_or_round_that_is_not_there_is_refused_with_those_that_are(
    flags, complaint, capsys
):
    assert main(["review", RECORD, *flags]) == 1
    assert complaint in capsys.readouterr().err
