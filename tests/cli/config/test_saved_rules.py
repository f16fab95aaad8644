"""Rules saved by name, and the last rules played."""

from random import Random

import pytest

from cli.config.saved_rules import (
    last_rules,
    load_rules,
    remember_last_rules,
    save_rules,
    saved_names,
    saved_rules,
)
from cli.main import main
from daifugo import Rules
from daifugo.errors import Refusal
from tests.daifugo.random_rules import any_rules

OURS = Rules.preset("classic", effects=["4:reverse"])


@pytest.mark.parametrize("name", ["ours", "Mökin säännöt", "田中家ルール", "Uo's (2)"])
def test_saved_rules_come_back_by_their_name_in_any_case(tmp_path, name):
    save_rules(tmp_path, name, OURS)
    assert saved_rules(tmp_path) == {name: OURS}
    assert load_rules(name.upper(), ["jokers=1"], tmp_path) == OURS.changed(jokers=1)


def test_saving_again_replaces(tmp_path):
    save_rules(tmp_path, "Ours", Rules())
    save_rules(tmp_path, "ours", OURS)
    assert saved_rules(tmp_path) == {"Ours": OURS}


def test_a_file_with_a_rules_name_still_opens_and_can_be_replaced(tmp_path):
    save_rules(tmp_path, "ours", Rules()).rename(tmp_path / "rules" / "大富豪.toml")
    save_rules(tmp_path, "大富豪", OURS)
    assert load_rules("大富豪", [], tmp_path) == OURS


@pytest.mark.parametrize(
    "name", ["", " ", "../up", "a/b", "a.b", "-x", "x" * 33, "\x1b[2J", "Classic", "jokers", "NUL"]
)
def test_a_name_that_would_not_work_is_refused_and_nothing_is_written(tmp_path, name):
    with pytest.raises(Refusal) as refusal:
        save_rules(tmp_path, name, OURS)
    assert str(refusal.value).isprintable() and not list(tmp_path.iterdir())


def test_a_damaged_file_hides_no_other_and_says_its_line_when_asked_for(tmp_path):
    save_rules(tmp_path, "good", OURS)
    save_rules(tmp_path, "bad", OURS).write_text("\njokers = 9")
    assert (saved_names(tmp_path), saved_rules(tmp_path)) == (["bad", "good"], {"good": OURS})
    with pytest.raises(Refusal, match=r"bad\.toml, line 2"):
        load_rules("bad", [], tmp_path)
    with pytest.raises(Refusal, match="Did you mean good"):
        load_rules("god", [], tmp_path)


def test_a_file_put_there_by_hand_cannot_change_a_preset(tmp_path):
    save_rules(tmp_path, "ours", OURS).rename(tmp_path / "rules" / "classic.toml")
    assert saved_rules(tmp_path) == {}
    assert load_rules("classic", [], tmp_path) == Rules.preset("classic")


def test_the_last_rules_played(tmp_path):
    assert last_rules(tmp_path) is None
    for rules in (Rules(), *(any_rules(Random(seed)) for seed in range(5))):
        remember_last_rules(tmp_path, rules)
        assert last_rules(tmp_path) == rules
    (tmp_path / "last-rules.toml").write_bytes(b"\xff\0junk")
    assert last_rules(tmp_path) is None


def test_the_command_saves_lists_and_finds_them(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("DAIFUGO_HOME", str(tmp_path))
    english = ("--lang", "en")
    assert (
        main(["rules", "classic", "--rule", "effects=4:reverse", "--save", "ours", *english]) == 0
    )
    assert capsys.readouterr().out == "Saved as ours. Play them with: daifugo new --rules ours\n"
    assert main(["rules", "--rules", "ours", "--all", *english]) == 0
    page = capsys.readouterr().out
    assert "effects=4:reverse" in page and "Your saved rules: ours" in page
