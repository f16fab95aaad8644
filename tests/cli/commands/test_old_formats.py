"""Every command that reads a match, on each awkward match that an earlier release stored."""

import csv
import json
import os
import re
import shutil
from collections import Counter
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

from net.records.lineage import successor_of
from net.records.verification import verify_logs
from net.storage.home import Home, Profile
from net.storage.record_files import read_record
from net.storage.store import Store
from net.table.founding import founded, inherited_digest
from net.table.state import Table
from tests.cli.commands.test_review import review_without_judging
from tests.cli.commands.test_stored_matches import objects
from tests.net.records.log_writer import LogWriter

FIXTURES = Path(__file__).parents[2] / "fixtures"
LINE_OF_CARDS = r"(?m)^\w+(?: \w+)? (holds|plays) (?:\d|jack|queen|king|ace|joker)"

PAID = {
    "v1/held-points": [{"Uo": 4, "Kyo": 3}],
    "v2/held-points": [{"Hanajima": 4, "Kyo": 3}],
    "v1/false-late-seed": [{"Hanajima": 3}, {"Hanajima": 3}],
    "v1/late-seed": [{"Kyo": 3}, {}],
    "v2/late-seed": [{"Kyo": 4, "Hanajima": 3}, {}],
}
"""For each round, the scores that lacked points which were held for a seed."""
FOUND = {
    "v1/held-points": [{"reason": "The cards of Kyo, Uo could not be checked."}],
    "v1/false-late-seed": [
        {"reason": "Hanajima turned out to have cheated in it."},
        {"reason": "The cards of Hanajima could not be checked."},
    ],
    "v2/held-points": [{"verified": True, "reason": None}],
}
"""For each round, what the audit says that it did not. A proven deal needs no seeds."""


class Scene(NamedTuple):
    """A folder of tests/fixtures, and what the release of protocol 2 printed for it, made good."""

    folder: Path
    seen: dict

    def records(self):
        return {path.stem: path for path in self.folder.glob("*.record")}

    def results(self, match):
        return [it for it in self.seen["verify"][match]["out"] if it["event"] == "result"]


@pytest.fixture(
    params=sorted(path.parent for path in FIXTURES.glob("v*/*/seen.json")),
    ids=lambda folder: f"{folder.parent.name}/{folder.name}",
)
def scene(request, tmp_path):
    folder = shutil.copytree(request.param, tmp_path / "scene")
    seen = json.loads((folder / "seen.json").read_text(encoding="utf-8"))
    make_good(seen, f"{request.param.parent.name}/{request.param.name}")
    return Scene(folder, seen)


def make_good(seen, name):
    """Pay the points that were held, and say what version 1 left unsaid."""
    for match, verdict in seen["verify"].items():
        lines = [it for it in verdict["out"] if "gets its points" not in it.get("message", "")]
        results = [it for it in lines if it["event"] == "result"]
        for result, paid in zip(results, PAID.get(name, ()), strict=False):
            result["scores"] |= paid
        for result, found in zip(results, FOUND.get(name, ()), strict=False):
            result |= found
            if result["reason"] is None:
                del result["reason"]
        for result in results:
            result.setdefault("proven", False)
        scores = results[-1]["scores"]
        winners = [player for player, score in scores.items() if score == max(scores.values())]
        verdict["out"] = [it for it in lines if it["event"] != "end"]
        listed = [it for home in seen["history"].values() for it in home if it["match"] == match]
        if listed[0]["state"] == "finished":
            end = {"event": "end", "winners": winners, "scores": scores, "rounds": len(results)}
            verdict["out"].append(end)
        if name in PAID:
            listed[0]["scores"], (season,) = scores, seen["stats"].values()
            for total in season:
                total |= {"points": scores[total["player"]], "won": total["player"] in winners}
            season.sort(key=lambda total: (-total["points"], -total["won"], total["player"]))
        if name.endswith(("held-points", "false-late-seed")):  # The play shows the other hands.
            seen["replay"][match]["holds"] = sum(len(it["order"]) for it in results)


@pytest.fixture
def homes(scene):
    return [scene.folder / name for name in scene.seen["history"]]


def as_seen(outcome):
    lines = [json.loads(line) for line in outcome.out.splitlines()]
    return {"code": outcome.code, "out": lines, "err": outcome.err}


def with_instants(history):
    return [{**match, "when": datetime.fromisoformat(match["when"])} for match in history]


def test_the_history_and_the_season_are_as_they_were_but_for_held_points(scene, homes, daifugo):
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
    monkeypatch.setattr("cli.commands.review.review", review_without_judging)
    match = scene.seen["history"][homes[0].name][0]
    (review,) = objects(daifugo("review", "--json", "--home", homes[0]))
    assert (review["player"], review["number"]) == (match["name"], match["rounds"])
    assert review["decisions"] > 0


def test_any_player_can_carry_it_on_at_version_3_and_the_whole_verifies(scene):
    for record in scene.records().values():
        logs, exporter = read_record(record)
        before, act = verify_logs(logs), successor_of(logs, exporter)
        found = {"name": act.name, "settings": act.settings, "heritage": act.heritage}
        home = Home(scene.folder / min(scene.seen["history"]))
        owner = Profile("", next(home.path.glob("players/*/identity")).parent).identity()
        with mock.patch("tests.net.table.log.identity", return_value=owner):
            successor = LogWriter("Founder", found=found)
        after = verify_logs([*logs, successor.log])
        assert act.heritage.from_archive
        assert (after.rounds, after.standings) == (before.rounds, before.standings)
        assert (after.faults, after.end) == (before.faults, before.end)
        assert len(after.remarks) == len(before.remarks) + 1
        assert successor_of(logs, bytes(32)) is None


@pytest.mark.parametrize("release", ["v1", "v2"])
def test_all_who_resume_one_match_found_tables_that_know_each_other_as_its_heirs(release, tmp_path):
    digests = []
    for path in shutil.copytree(FIXTURES / release / "unfinished", tmp_path / "it").rglob("*.db"):
        key = Profile("", path.parent).identity().key
        with closing(Store(path)) as store:
            act = successor_of(store.archive, key)
        table = founded(Table(key[:16]), key, act)
        digests.append((act.heritage.ancestors, inherited_digest(table)))
    assert digests == digests[:1] * 3


def test_points_that_only_the_log_shows_are_looked_up_once(daifugo, home, monkeypatch):
    shutil.copytree(FIXTURES / "v2/held-points/tohru", home)
    (store,) = home.glob("players/*/*.db")
    original, first = store.read_bytes(), daifugo("history")
    with monkeypatch.context() as patch:
        patch.delattr("net.storage.schema.entries_in")
        assert daifugo("history") == first and "Hanajima 4, Kyo 3" in first.out
    (note,) = home.glob("players/*/*-paid")
    note.write_bytes(note.read_bytes().replace(b"Hanajima", b"Hanajimo"))
    assert daifugo("history") == first and store.read_bytes() == original
    Store(store).close()
    note.unlink()
    assert daifugo("history") == first
