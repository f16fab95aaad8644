from dataclasses import asdict, replace
from datetime import date

import pytest

from cli.app.launch import Launcher
from cli.args.arguments import Options
from cli.config.settings import Preferences, home_folder
from cli.frontends.selection import _remember_options
from daifugo.errors import Refusal


def launcher(home, **options):
    return Launcher(Options(home=home, **options))


def test_every_preference_is_remembered(home):
    switches = {key: not it for key, it in asdict(Preferences()).items() if isinstance(it, bool)}
    chosen = Preferences('花 "H" \\ #1', "ja", "light", pace=0.25, level="hard", **switches)
    chosen = replace(chosen, season_start=date(2026, 9, 1))
    launcher(home).remember(**asdict(chosen))
    assert launcher(home).preferences == chosen
    assert launcher(home).preferences.voice.language == "ja"


def test_the_command_line_wins_and_is_not_written_by_the_way(home):
    launcher(home).remember(name="Uo", bell=False)
    guest = launcher(home, name="Kyo", bell=True)
    guest.remember(theme="dark")
    assert guest.preferences == Preferences("Kyo", theme="dark")
    assert launcher(home).preferences == Preferences("Uo", theme="dark", bell=False)


def test_two_programs_keep_each_others_changes_and_a_language_can_be_forgotten(home):
    one, other = launcher(home), launcher(home)
    one.remember(ascii=True, lang="fi")
    other.remember(mouse=False, lang=None)
    assert launcher(home).preferences == Preferences(ascii=True, mouse=False)


def test_a_persons_options_stay_but_a_second_name_is_a_guest(home, monkeypatch):
    monkeypatch.setattr(Launcher, "attended", True)
    _remember_options(launcher(home, name="Uo", lang="fi", pace=0))
    _remember_options(launcher(home, name="Kyo", bell=False))
    assert launcher(home).preferences == Preferences("Uo", "fi", bell=False)


def test_a_name_that_no_table_would_take_is_not_remembered(home):
    with pytest.raises(Refusal):
        launcher(home).remember(name="\u202eoU")
    assert not home.exists()


def test_the_file_is_read_as_people_save_it(home):
    home.mkdir()
    text = 'Name = Uo\r\nBELL = "off"\r\nLang = FI\r\npace = 1,5\r\n'
    (home / "settings.toml").write_bytes(text.encode("utf-16"))
    assert launcher(home).preferences == Preferences("Uo", "fi", bell=False, pace=1.5)


@pytest.mark.parametrize(
    ("line", "words"),
    [("bel = no", "bell"), ("theme = drak", "dark"), ('name = ""', "name"), ("pace = -1", "0 to")],
)
def test_a_mistake_in_the_file_gets_its_line_and_the_file_stays(daifugo, home, line, words):
    home.mkdir()
    (home / "settings.toml").write_text(text := f"ascii = true\n{line}\n")
    complaint = daifugo("solo", "--json").refused()
    assert "settings.toml, line 2" in complaint
    assert words in complaint
    assert (home / "settings.toml").read_text() == text
    assert daifugo("--help").code == 0


def test_a_mac_keeps_the_folder_that_it_had_before_xdg_data_home_counted(tmp_path, monkeypatch):
    earlier, later = tmp_path / "Library/Application Support/daifugo", tmp_path / "xdg/daifugo"
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: later)
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    monkeypatch.setattr("sys.platform", "darwin")
    assert home_folder(Options()) == later
    earlier.mkdir(parents=True)
    assert home_folder(Options()) == earlier
    later.mkdir(parents=True)
    assert home_folder(Options()) == later
