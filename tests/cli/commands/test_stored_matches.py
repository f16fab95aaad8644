"""`history`, `export`, `verify`, `replay` and `resume`, on files of format version 1."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from cli.app.launch import Launcher
from cli.args.arguments import Options
from cli.config.settings import Preferences
from net.records.file_format import pack_record
from tests.installed.programs import run
from tests.net.records.log_writer import LogWriter
from tests.net.storage.test_store import without_roots_rights
from tests.net.table.log import identity

V1 = Path(__file__).parents[2] / "fixtures" / "v1"
RECORD = V1 / "kitchen.record"
SEEN = json.loads((V1 / "seen.json").read_text())


@pytest.fixture
def store(home):
    shutil.copytree(V1 / "home", home)
    (store,) = home.glob("players/*/*.db")
    return store


def objects(outcome):
    assert outcome.code == 0, outcome
    return [json.loads(line) for line in outcome.out.splitlines()]


def test_the_settings_are_read(store, home):
    preferences = Launcher(Options(home=home)).preferences
    assert preferences == Preferences(
        "Uo", "en", "light", True, False, False, False, False, 0, "easy"
    )


def as_released(results):
    """Release 1 left `proven` out when it was false."""
    return [{**result, "proven": False} for result in results]


def test_the_match_goes_on_from_its_last_result_to_a_verified_end(store, start, daifugo):
    uo = start("resume", "--autoplay")
    assert uo.finish() == (0, "")
    (result,) = uo.seen("result")
    assert (result["number"], result["verified"]) == (3, True)
    before, order = SEEN["results"][-1]["scores"], result["order"]
    assert result["scores"] == {name: before[name] + 3 - order.index(name) for name in order}
    *rounds, carried_on, _end = objects(daifugo("verify", "--json"))
    assert rounds == [*as_released(SEEN["results"]), result]
    assert carried_on["message"] == "Uo carried on at a new table after round 2."
    again = start("resume", "Sofa")
    assert again.expect("end")["scores"] == result["scores"]
    assert again.finish() == (0, "")


def test_the_history_has_its_standings(store, daifugo):
    (match,) = objects(daifugo("history", "--json"))
    assert (match["table"], match["state"], match["rounds"]) == ("Sofa", "open", 2)
    assert match["scores"] == SEEN["results"][-1]["scores"]
    text = daifugo("history").out
    assert text.startswith(f"{store.name[:8]}  ")
    assert f"Uo {match['scores']['Uo']}" in text
    assert "No match" in daifugo("history", "--name", "Kyo").out


def test_the_record_verifies_with_nothing_but_the_file(daifugo, home):
    lines = objects(daifugo("verify", RECORD, "--json"))
    assert [line for line in lines if line["event"] == "result"] == as_released(SEEN["record"])
    assert not home.exists()


def test_an_export_has_the_closed_rounds_and_no_secret(store, daifugo, home, tmp_path):
    before = store.read_bytes()
    assert daifugo("export", store.name[:4], tmp_path / "record").code == 0
    assert objects(daifugo("verify", tmp_path / "record", "--json")) == as_released(SEEN["results"])
    assert store.read_bytes() == before

    record = (tmp_path / "record").read_bytes()
    with closing(sqlite3.connect(store)) as db:
        seeds = db.execute("SELECT deal, body FROM seeds").fetchall()
    assert ({deal for deal, seed in seeds if seed in record}, len(seeds)) == ({1, 2}, 12)
    assert bytes.fromhex((store.parent / "identity").read_text().split()[4]) not in record


def test_an_export_replaces_a_record_and_nothing_else(store, daifugo, tmp_path):
    (tmp_path / "letter").write_text("Dear Kyo")
    for path in (tmp_path / "letter", tmp_path, store):
        assert "not a record" in daifugo("export", path).refused()
    assert (tmp_path / "letter").read_text() == "Dear Kyo"
    shutil.copy(RECORD, tmp_path / "old")
    assert objects(daifugo("export", tmp_path / "old", "--json"))[0]["table"] == "Sofa"
    assert b"Sofa" in (tmp_path / "old").read_bytes()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["home", "letter", "old"]


def test_a_changed_record_fails_and_names_the_entry(daifugo, tmp_path):
    changed = RECORD.read_bytes().replace(b"Kitchen", b"Kitchin", 1)
    (tmp_path / "changed").write_bytes(changed)
    for command in ("verify", "replay"):
        assert daifugo(command, tmp_path / "changed").refused().startswith("Entry 1 fails")


def test_verify_tells_what_it_could_not_check_and_fails_on_a_forgery(daifugo, tmp_path):
    code, report, _ = daifugo("verify", *V1.glob("held-points/*.record"))
    assert code == 0
    assert "Round 1 is NOT verified" in report and "Its deal was not proven." in report
    assert "Rounds verified: 0 of 1." in report

    writer = LogWriter()
    writer.append(bytes(200))
    (tmp_path / "record").write_bytes(pack_record(identity("Kyo"), [writer.log]))
    assert f"Entry {len(writer.entries)} fails" in daifugo("verify", tmp_path / "record").refused()


def test_the_record_replays_without_a_terminal(home):
    replay = run(home, "replay", RECORD)
    assert (replay.returncode, replay.stderr) == (0, "")
    assert "Kitchen" in replay.stdout
    assert "透" in replay.stdout


@pytest.mark.skipif(not hasattr(os, "setresuid"), reason="Windows has no read-only folders")
@pytest.mark.parametrize("command", ["history", "verify", "export"])
def test_a_read_only_home_is_read_like_any_other(daifugo, command):
    with TemporaryDirectory() as name:
        Path(name).chmod(0o777)
        home, record = shutil.copytree(V1 / "home", Path(name, "home")), Path(name, "record")
        arguments = (command, *([record] if command == "export" else []), "--home", home)
        usual = daifugo(*arguments)
        record.unlink(missing_ok=True)
        for path in (home, *home.rglob("*")):
            path.chmod(0o555 if path.is_dir() else 0o444)
        with without_roots_rights():
            assert daifugo(*arguments) == usual
        assert usual.code == 0 and record.exists() == (command == "export")


def test_what_is_not_there_is_one_line(store, daifugo, tmp_path):
    assert "no match or file 'nothing'" in daifugo("verify", "nothing").refused()
    assert "not a record" in daifugo("verify", store).refused()
    assert "No match" in daifugo("export", tmp_path / "record", "--name", "Kyo").refused()
    assert "No match" in daifugo("resume", "--name", "Kyo").refused()
    assert "Cannot use" in daifugo("export", tmp_path / "no" / "record").refused()


@pytest.mark.parametrize("command", ["history", "verify", "replay", "resume", "solo", "join"])
def test_every_command_tells_of_a_damaged_match_and_leaves_it(store, daifugo, command):
    store.write_bytes(damaged := store.read_bytes()[:5000])
    assert f"{store} is damaged" in daifugo(command).refused()
    assert store.read_bytes() == damaged
