"""`stats` and `export --format`."""

import csv
import json
import locale
import shutil
from contextlib import closing
from datetime import date, datetime
from io import StringIO
from pathlib import Path

import pytest
from msgspec import structs

from cli.app.results_file import as_csv
from cli.client.season import Season, totals
from net.api.snapshot import Result
from net.api.summary import Summary, join_places, pack_places, standings_of
from net.protocol.settings import Settings
from net.records.excerpts import Scoresheet
from net.storage.home import Home
from net.storage.store import Store
from tests.net.storage.test_store import flip_a_byte

V1 = Path(__file__).parents[2] / "fixtures" / "v1"
RESULTS = json.loads((V1 / "seen.json").read_text())["results"]


@pytest.fixture
def release_1(home):
    shutil.copytree(V1 / "home", home)


def summary(number, *orders, state="finished"):
    """A letter is a player."""
    names = tuple(dict.fromkeys("".join(orders)))
    scores = {name: sum(3 - it.index(name) for it in orders if name in it) for name in names}
    return Summary(
        *(bytes([number]) * 16, "A", Settings("Kitchen", ()), False, False, names, ("D",)),
        *(standings_of(scores), len(orders), state, 0.0),
        scorers=names,
        places=join_places(pack_places(names, map(tuple, orders))),
    )


def test_a_season_adds_up_points_places_wins_and_streaks():
    first, unfinished = summary(1, "ABCD", "ABDC", "BACD"), summary(2, "BCaD", "BCDE", state="kept")
    players = {total.player: total for total in totals([first, unfinished])}
    assert list(players) == ["B", "A", "C", "D", "E"]
    a, b = players["A"], players["B"]
    assert (a.points, a.rounds, a.matches, a.won, a.mean_place) == (9, 4, 2, 1, 1.75)
    assert (b.points, b.won, b.rich, b.poor, b.best_streak) == (13, 0, 3, 0, 2)
    assert (players["D"].bot, players["D"].poor, players["E"].rounds) == (True, 3, 1)


def test_a_match_that_two_names_on_one_machine_sat_at_counts_once():
    left_early, whole = summary(1, "ABCD", state="left"), summary(1, "ABCD", "ABCD")
    assert totals([left_early, whole]) == totals([whole, left_early]) == totals([whole])


def test_a_side_match_adds_only_what_was_played_at_it():
    side = structs.replace(
        summary(1, "ABCD", state="aside"),
        side_table=bytes(16),
        standings=(("A", 5), ("E", 3), ("B", 2)),
        inherited=(("E", 3), ("A", 2)),
    )
    players = totals([summary(1, "EACD"), side])
    assert {it.player: (it.points, it.rounds) for it in players[:3]} == {
        "A": (5, 2),
        "E": (3, 1),
        "B": (2, 1),
    }


def on(day, match):
    return structs.replace(match, when=datetime.fromisoformat(day).timestamp())


def points_in(players):
    return {it.player: it.points for it in players}


def test_the_season_keeps_practice_apart_and_can_begin_on_a_day():
    matches = [
        on("2026-09-01 00:00", summary(1, "AB")),
        on("2026-08-31 23:59", summary(2, "BA")),
        on("2026-09-02 20:00", summary(3, "DA")),
    ]
    whole, autumn = Season.of(matches), Season.of(matches, date(2026, 9, 1))
    assert points_in(whole.with_people) == {"A": 5, "B": 5}
    assert points_in(autumn.with_people) == {"A": 3, "B": 2}
    assert points_in(whole.practice) == points_in(autumn.practice) == {"D": 3, "A": 2}


def test_rounds_played_alone_at_a_side_match_are_practice():
    side = structs.replace(
        summary(1, "AD", state="aside"), side_table=bytes(16), standings=(("A", 5), ("B", 2))
    )
    assert Season.of([side]).with_people == []


@pytest.mark.parametrize("day", ["2026-09-01", "1.9.2026", "2026/9/1", "２０２６年９月１日"])
def test_stats_can_be_kept_to_people_and_to_a_day(home, daifugo, day):
    for match in (
        on("2026-09-01 00:00", summary(1, "AB")),
        on("2026-08-31 23:59", summary(2, "AC")),
        on("2026-09-02 20:00", summary(3, "AD")),
    ):
        with closing(Store(Home(home).store_path(match))) as store:
            store.write([], match)

    def players(*flags):
        lines = daifugo("stats", "--json", *flags).out.splitlines()
        return "".join(json.loads(line)["player"] for line in lines)

    assert (players(), players("--with-people")) == ("ABCD", "ABC")
    assert (players("--since", day), players("--since", day, "--with-people")) == ("ABD", "AB")


@pytest.mark.parametrize("day", ["", "today", "2026-02-30", "9/1/2026", "1.9.26", "0000-01-01"])
def test_a_day_that_is_not_clear_is_refused_with_an_example(daifugo, day):
    assert "2026-12-31" in daifugo("stats", "--since", day).refused(2)


def test_stats_counts_a_release_1_match_and_reads_no_log(release_1, daifugo, monkeypatch):
    monkeypatch.delattr("net.storage.schema.entries_in")
    players = [json.loads(line) for line in daifugo("stats", "--json").out.splitlines()]
    assert {it["player"]: it["points"] for it in players} == RESULTS[-1]["scores"]
    assert {(it["rounds"], it["mean_place"]) for it in players} == {(2, None)}
    heading, best, *_ = daifugo("stats").out.splitlines()
    assert best.split() == ["Bot", "Aki", "4", "2", "0", *"----"]
    assert len(heading) == len(best) < 80
    assert "Bot Aki. Points: 4." in daifugo("stats", "--plain").out


def test_stats_with_no_matches(daifugo):
    assert daifugo("stats", "--json") == (0, "", "")
    assert "No round" in daifugo("stats").out


def test_results_are_exported_as_csv_and_json(release_1, daifugo, tmp_path):
    path = tmp_path / "results"
    assert daifugo("export", path, "--format", "csv").code == 0
    assert path.read_bytes().decode() == "\ufeff" + daifugo("export", "--format", "csv").out
    rows = list(csv.DictReader(StringIO(path.read_text(encoding="utf-8-sig"))))
    last = [row for row in rows if row["round"] == "2"]
    assert [row["player"] for row in last] == RESULTS[1]["order"]
    assert {row["player"]: int(row["score"]) for row in last} == RESULTS[1]["scores"]
    assert daifugo("export", "Sofa", path, "--format", "json").code == 0
    rounds = json.loads(path.read_text())["rounds"]
    assert [it["order"] for it in rounds] == [it["order"] for it in RESULTS]


def test_results_never_replace_another_file(release_1, daifugo, tmp_path):
    (path := tmp_path / "budget.csv").write_text("rent,900")
    assert "is there already" in daifugo("export", path, "--format", "csv").refused()
    assert path.read_text() == "rent,900"


@pytest.mark.parametrize(
    ("flags", "decimal_point", "separator"),
    [
        ("", ".", ","),
        ("", ",", ";"),
        ("--lang fi", ".", ";"),
        ("--lang fi --separator ,", ",", ","),
        ("--separator ;", ".", ";"),
        ("--separator tab", ".", "\t"),
    ],
)
def test_the_separator_is_the_one_that_the_spreadsheet_expects(
    release_1, daifugo, tmp_path, monkeypatch, flags, decimal_point, separator
):
    monkeypatch.setattr(locale, "localeconv", lambda: {"decimal_point": decimal_point})
    for _ in range(2):  # The second export replaces the first.
        assert daifugo("export", tmp_path / "out", "--format", "csv", *flags.split()).code == 0
    lines = (tmp_path / "out").read_text(encoding="utf-8-sig").splitlines()
    assert {len(row) for row in csv.reader(lines, delimiter=separator)} == {6}


def test_a_separator_needs_a_csv_file(daifugo):
    assert "--format csv" in daifugo("export", "out", "--separator", ";").refused(2)


FORMULAS = ("=1+1", "+1", "-1", "@A1", "＝1")
DATES = ("1/2", "Jan 2", "Mon Jan 2", "SEPT2", "Dec/25", "tammi 2", "H3.1.2")
VALUES = ("007", "TRUE", "epätosi", "€5", *DATES)


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in (*FORMULAS, *VALUES)),
        *((name, name) for name in ("Äiti", "夾", "🌵", 'U, "o"; 1', "May", "Janne 2", "R2D2")),
        ("x;=1+1;", "x;'=1+1;"),
        ('x, "=1+1"', 'x,\' "=1+1"'),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(name, cell):
    result = Result(1, (name,), (name,), {}, {}, {}, b"")
    text = as_csv(Scoresheet("Kitchen", (result,), ()))
    assert list(csv.reader(StringIO(text)))[1][1] == cell


@pytest.mark.parametrize("command", ["history", "stats", "verify", "export --format csv"])
@pytest.mark.parametrize("release", ["v1", "v2"])
def test_moves_lost_with_a_damaged_journal_are_told_of(home, daifugo, release, command):
    shutil.copytree(V1.with_name(release) / "unfinished" / "uo", home)
    assert daifugo(*command.split()).err == ""
    flip_a_byte(*home.glob("players/*/*-wal"), 5000)
    assert daifugo(*command.split()).err.count("lost its last moves") == 1


def test_a_kept_match_whose_later_moves_went_with_its_journal_is_told_of(home, daifugo):
    kept = summary(1, "ABCD", state="kept")
    with closing(Store(path := Home(home).store_path(kept))) as store:
        store.write([], kept)
    Path(f"{path}-writes").write_bytes((9).to_bytes(8) * 2)
    assert "lost its last moves" in daifugo("history").err
