"""`--rules`, `--rule`, rule files and `daifugo rules`."""

import re
import tomllib
from pathlib import Path
from random import Random

import pytest
from wcwidth import wcswidth

from cli import i18n
from cli.client.wording.rules import rules_in_force
from cli.config.rule_files import rules_as_toml
from cli.config.saved_rules import load_rules
from cli.main import main
from daifugo import Rules
from daifugo.errors import Refusal
from daifugo.rules.descriptions import OPTIONS
from daifugo.rules.ruleset import PRESETS
from tests.daifugo.random_rules import any_rules


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DAIFUGO_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("LANGUAGE", raising=False)


def saved(text):
    Path("ours.toml").write_text(text, encoding="utf-8")
    return "ours.toml"


def test_flags_are_laid_over_a_preset_or_a_file():
    assert load_rules(None, []) == Rules()
    assert load_rules("Classic", ["Five-Skip=on"]) == Rules.preset("classic", five_skip=True)
    file = saved('five_skip = true\njokers = 1\npreset = "tycoon"')
    assert load_rules(file, ["five_skip = no", "points=default"]) == Rules.preset(
        "tycoon", jokers=1, points=()
    )


def test_a_presets_name_wins_over_a_file_and_any_other_name_may_be_one():
    for name in ("classic", "ours"):
        Path(name).write_text("jokers = 0")
    assert load_rules("classic", []) == Rules.preset("classic")
    assert load_rules("./classic", []) == load_rules("ours", []) == Rules(jokers=0)


@pytest.mark.parametrize(
    ("name", "flags", "said"),
    [
        ("clasic", [], "Did you mean classic?"),
        ("our.toml", [], "There is no file our.toml"),
        (None, ["five_skip"], "like this: five_skip=yes"),
        (None, ["five_skips=yes"], "Did you mean five_skip?"),
        (None, ["jokers=1", "JOKERS=0"], "jokers is given twice"),
        (None, ["spade_three=on", "joker_rank=wild"], "yes cannot work with joker_rank = wild"),
    ],
)
def test_bad_flags(name, flags, said):
    with pytest.raises(Refusal, match=re.escape(said)):
        load_rules(name, flags)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('\npreset = "clasic"', "line 2: There is no preset 'clasic'. Did you mean classic?"),
        ('\n\ncount = "exat"', "line 3: count cannot be 'exat'. Did you mean exact?"),
        (
            "jokers = 1\nbankrupcy = true",
            "line 2: There is no setting 'bankrupcy'. Did you mean ba",
        ),
        ("jokers = { n = 1 }", "line 1: jokers cannot be"),
        ('shibari = "off"\n\nnumber_lock = true', "lines 1 and 3: number_lock = yes cannot work"),
        ('preset = "party"\neffects = "7:bomb"', "line 2: One play would set off both"),
        ("# jokers = 1", "sets no rules"),
        ("jokers = nan", "line 1: jokers cannot be 'nan'. It takes one of: 0, 1, 2."),
        ('\neffects = ["4:reverse",\n "K:trmp"]', "line 2: The row 'K:trmp' cannot be read."),
        ('seven_give = true\neffects = ["7x2:bomb"]', "lines 1 and 2: One play would set off both"),
    ],
)
def test_bad_files(text, said):
    with pytest.raises(Refusal, match=re.escape(said)):
        load_rules(saved(text), [])


@pytest.mark.parametrize(
    "text",
    [
        'effects = ["4:reverse", "Kx2:trump"]\nfouls = ["joker", "eight_cut"]',
        "Effects = [k × 2 : Trump, # kings\n  4:REVERSE,\n]\nFouls = [Eight-Cut, joker]",
        "effects = 4:reverse Kx2:trump\nfouls = eight cut, joker",
        "effects = [“4:reverse”, “Kx2:trump”]\nfouls = “joker, eight_cut”",
    ],
)
def test_lists_of_words_need_no_quotes(text):
    rules = load_rules(saved(text), [])
    assert (rules.effects, rules.fouls) == (("4:reverse", "Kx2:trump"), ("joker", "eight_cut"))


def test_a_file_may_name_its_rules_in_japanese():
    assert load_rules(saved("8切り = あり\n都落ち＝あり"), []) == Rules(
        eight_cut="sets", bankruptcy=True
    )


def test_a_rule_brings_what_it_needs_from_a_file_as_from_a_flag():
    meant = Rules(runs="overlap", revolution_run=4)
    assert (
        load_rules(saved("階段革命 = あり"), []) == load_rules(None, ["revolution_run=4"]) == meant
    )


def test_a_written_file_holds_the_preset_and_what_differs_and_reads_back():
    for seed in range(15):
        rules = any_rules(Random(seed))
        text = rules_as_toml(rules, i18n.ENGLISH)
        assert set(tomllib.loads(text)) == {"preset", *rules.nearest_preset()[1]}
        assert load_rules(saved(text), []) == rules


@pytest.mark.parametrize("lang", i18n.LANGUAGES)
def test_every_commented_setting_of_a_written_file_can_be_switched_on(lang, capsys):
    assert main(["rules", "uecda", "--toml", "--lang", lang]) == 0
    text, count = re.subn(r"(?m)^# (\w+ = )", r"\1", capsys.readouterr().out)
    assert count == len(OPTIONS)
    assert load_rules(saved(text), []) == Rules.preset("uecda")


@pytest.mark.parametrize("lang", i18n.LANGUAGES)
def test_the_full_list_names_every_option_and_fits_the_window(lang, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    assert main(["rules", saved("jokers = 1"), "--rule=runs=above", "--all", "--lang", lang]) == 0
    page = capsys.readouterr().out
    assert "jokers=1" in page and "runs=above" in page
    assert all(f"  {key}=" in page for key in OPTIONS) and all(name in page for name in PRESETS)
    assert max(map(wcswidth, page.splitlines())) <= 50


@pytest.mark.parametrize("lang", i18n.LANGUAGES)
@pytest.mark.parametrize("preset", ["finnish", "classic", "tycoon", "uecda", "president"])
def test_a_preset_is_told_in_one_screen_with_the_way_to_more(preset, lang, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    assert main(["rules", preset, "--lang", lang]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) < 24 and max(map(wcswidth, lines)) < 80
    assert "daifugo rules --all" in lines[-1]
    said = "".join("".join(lines).split())
    for sentence in map(i18n.Voice(lang).say, rules_in_force(PRESETS[preset])):
        assert "".join(sentence.split()) in said


def test_the_command_refuses_in_one_line(capsys):
    assert main(["rules", "classic", "--rules", "tycoon"]) == 2
    assert main(["rules", "clasic", "--toml"]) == 1
    printed = capsys.readouterr()
    assert (printed.out, len(printed.err.splitlines())) == ("", 2)
