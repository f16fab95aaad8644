"""The season's page, on a home that has a match between people and one of practice."""

import shutil
from pathlib import Path

HOME = Path(__file__).parents[2] / "fixtures" / "v2" / "home"


def test_practice_is_apart_and_a_new_season_is_remembered(start, tmp_path):
    shutil.copytree(HOME, tmp_path / "Uo")
    (tmp_path / "Uo" / "settings.toml").write_text('name = "Uo"')
    uo = start(home="Uo")
    uo.click("Season")
    uo.see("Season: With people")
    assert "Kyo" in uo.text
    uo.click("Practice")
    uo.see("Season: Practice")
    assert "Bot Aki" in uo.text and "Kyo" not in uo.text
    uo.click("New season")
    uo.see("On which day")
    uo.enter("1.1.2100")
    uo.see("Season from 2100-01-01")
    assert "No matches yet." in uo.text
    assert "season_start = 2100-01-01" in (tmp_path / "Uo" / "settings.toml").read_text()
    uo.click("All time")
    uo.see("Kyo")
