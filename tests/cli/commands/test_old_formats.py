"""Every command that reads a match, on each awkward match that an earlier release stored."""

import csv
import json
import os
import re
import shutil
from collections import Counter
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

from net.wire import crypto
from tests.cli.commands.test_stored_matches import objects

FIXTURES = Path(__file__).parents[2] / "fixtures"
LINE_OF_CARDS = r"(?m)^\w+(?: \w+)? (holds|plays) (?:\d|jack|queen|king|ace|joker)"


class Scene(NamedTuple):
    """A folder of tests/fixtures, and what the release of protocol 2 printed for it."""

    folder: Path
    seen: dict

    def records(self):
        return {path.stem: path for path in self.folder.glob("*.record")}

    def results(self, match):
        return [it for it in self.seen["verify"][match]["out"] if it["event"] == "result"]


@pytest.fixture(scope="module", autouse=True)
def each_curve_operation_once():
    """All the commands check the same signatures and proofs, and these functions are pure."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("verify", "is_point", "multiply", "add"):
            patch.setattr(crypto, name, cache(getattr(crypto, name)))
        yield


@pytest.fixture(
    params=sorted(path.parent for path in FIXTURES.glob("v*/*/seen.json")),
    ids=lambda folder: f"{folder.parent.name}/{folder.name}",
)
def scene(request, tmp_path):
    folder = shutil.copytree(request.param, tmp_path / "scene")
    return Scene(folder, json.loads((folder / "seen.json").read_text(encoding="utf-8")))


@pytest.fixture
def homes(scene):
    return [scene.folder / name for name in scene.seen["history"]]


def as_seen(outcome):
    lines = [json.loads(line) for line in outcome.out.splitlines()]
    return {"code": outcome.code, "out": lines, "err": outcome.err}


def with_instants(history):
    return [{**match, "when": datetime.fromisoformat(match["when"])} for match in history]


def test_the_history_and_the_season_are_as_they_were(scene, homes, daifugo):
    for home in homes:
        history = objects(daifugo("history", "--json", "--home", home))
        assert with_instants(history) == with_instants(scene.seen["history"][home.name])
        assert objects(daifugo("stats", "--json", "--home", home)) == scene.seen["stats"][home.name]


def test_the_record_and_each_store_verify_as_they_did(scene, homes, daifugo):
    assert scene.records().keys() == scene.seen["verify"].keys()
    for match, record in scene.records().items():
        for target in ([record], *([match, "--home", home] for home in homes)):
            assert as_seen(daifugo("verify", *target, "--json")) == scene.seen["verify"][match]


def test_an_export_is_the_record_that_the_release_wrote(scene, homes, daifugo, tmp_path):
    for match, record in scene.records().items():
        assert daifugo("export", match, tmp_path / "new", "--home", homes[0]).code == 0
        assert (tmp_path / "new").read_bytes() == record.read_bytes()


def test_the_spreadsheet_has_each_place_and_score(scene, homes, daifugo):
    for match in scene.records():
        table = daifugo("export", match, "-", "--format", "csv", "--home", homes[0]).out
        rows = csv.DictReader(table.splitlines())
        assert [(int(it["round"]), it["player"], int(it["score"])) for it in rows] == [
            (result["number"], name, result["scores"][name])
            for result in scene.results(match)
            for name in result["order"]
        ]


def test_the_replay_has_every_open_hand_and_every_play(scene, daifugo, monkeypatch):
    for match, record in scene.records().items():
        with open(os.devnull, encoding="utf-8") as no_input:
            monkeypatch.setattr("sys.stdin", no_input)
            replay = daifugo("replay", record, "--plain")
        counts = Counter(re.findall(LINE_OF_CARDS, replay.out))
        assert (replay.code, counts) == (0, scene.seen["replay"][match])


def test_the_last_round_can_be_reviewed(scene, homes, daifugo, monkeypatch):
    monkeypatch.setattr("daifugo.bots.search.hard.MOST_BATCHES", 1)
    monkeypatch.setattr("daifugo.coach.review.BATCHES", 1)
    match = scene.seen["history"][homes[0].name][0]
    (review,) = objects(daifugo("review", "--json", "--home", homes[0]))
    assert (review["player"], review["number"]) == (match["name"], match["rounds"])
    assert review["decisions"] > 0
