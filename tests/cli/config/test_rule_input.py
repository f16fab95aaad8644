"""The one reader of `KEY=VALUE`."""

import re

import pytest

from cli.config.rule_input import read_assignments, rules_from_typed
from cli.i18n import LANGUAGES, Voice
from daifugo import Rules, RulesError
from daifugo.rules.descriptions import OPTIONS
from daifugo.rules.ruleset import PRESET_NAMES, PRESETS

CURRENT = Rules(jokers=1)
SAVED = {"Our Game": Rules.preset("tycoon", five_skip=True)}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Classic", Rules.preset("classic")),
        ("our game", SAVED["Our Game"]),
        ("our game jokers=0", SAVED["Our Game"].changed(jokers=0)),
        ("classic Five-Skip = on jokers=1", Rules.preset("classic", five_skip=True, jokers=1)),
        ("five skip=yes", CURRENT.changed(five_skip=True)),
        ("points=6, 4, 2, coup=on", CURRENT.changed(points=[6, 4, 2], coup=True)),
        ("effects=K × 2 : trump effects=4:reverse", CURRENT.changed(effects="4:reverse Kx2:trump")),
        ("8切り=あり", CURRENT.changed(eight_cut="sets")),
        ("８切り＝あり　革命＝なし", CURRENT.changed(eight_cut="sets", revolution=False)),
        ("vallankumous=ei", CURRENT.changed(revolution=False)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_typed_line(typed, meant):
    assert rules_from_typed(typed, CURRENT, SAVED) == meant


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("", "Name a rule or a preset"),
        ("clasic", "Did you mean classic?"),
        ("our gam", "Did you mean Our Game?"),
        ("five_skip", "like this: five_skip=yes"),
        ("five_skips=on", "Did you mean five_skip?"),
        ("jokers=1 Jokers=0", "given twice"),
        ("8切り=たぶん", "cannot be 'たぶん'"),
    ],
)
def test_a_line_that_cannot_be_followed(typed, said):
    with pytest.raises(RulesError, match=re.escape(said)):
        rules_from_typed(typed, CURRENT, SAVED)


@pytest.mark.parametrize("language", LANGUAGES)
def test_whatever_the_editor_shows_can_be_typed(language):
    for key, option in OPTIONS.items():
        for value in option.choices[:2]:
            typed = (
                f"{Voice(language).say(option.label)}={Voice(language).say(option.words(value))}"
            )
            assert read_assignments([typed]) == {key: value}, typed
    for key, name in PRESET_NAMES.items():
        assert rules_from_typed(Voice(language).say(name), CURRENT, {}) == PRESETS[key]
