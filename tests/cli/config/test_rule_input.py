"""The one reader of `KEY=VALUE`."""

import re

import pytest

from cli.config.rule_input import read_assignments, rules_from_typed
from cli.config.rule_names import names_of
from cli.i18n import LANGUAGES, Voice
from daifugo import Rules, RulesError
from daifugo.rules.descriptions import OPTIONS
from daifugo.rules.ruleset import PRESET_NAMES, PRESETS

CURRENT = Rules(jokers=1)
SAVED = {"Our Game": Rules.preset("tycoon", five_skip=True), "Burn": Rules(coup=True)}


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
        ("縛り=あり 階段=あり", CURRENT.changed(shibari="automatic", runs="overlap")),
        ("しばり=ナシ", CURRENT.changed(shibari="off")),
        ("シバリ=なし", CURRENT.changed(shibari="off")),
        ("Ｊバック=あり 5スキップ=あり", CURRENT.changed(eleven_back=True, five_skip=True)),
        ("straight=yes trade=no", CURRENT.changed(runs="overlap", tribute="none")),
        ("burn=yes", CURRENT.changed(two_clears=True)),
        ("burn", SAVED["Burn"]),
        ("8=yes 11=yes", CURRENT.changed(eight_cut="sets", eleven_back=True)),
        ("queens=on kuningas=joo", CURRENT.changed(queen_bomber=True, king_skip=True)),
        ("大富豪 激縛り=あり", Rules.preset("classic", shibari="automatic", number_lock=True)),
        ("スペ3=あり", CURRENT.changed(spade_three=True, joker_rank="top")),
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
        ("9=yes", "Name one: nine_reverse, ambulance, coup."),
        ("4=yes", "like effects=4:clear"),
        ("straihgt=yes", "Did you mean runs?"),
        ("revolution_run=1", "cannot be '1'"),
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


def test_no_two_rules_share_a_name():
    names = [name for key in OPTIONS for name in set(names_of(key))]
    assert {name for name in names if names.count(name) > 1} == set()


@pytest.mark.parametrize("preset", ["finnish", "president"])
def test_yes_turns_on_every_rule_that_no_turns_off(preset):
    switched = []
    for key in OPTIONS.keys() - {"effects"}:
        try:
            off = rules_from_typed(f"{key}=no", PRESETS[preset], {})
        except RulesError:
            continue
        assert rules_from_typed(f"{key}=yes", off, {}).value(key) != off.value(key), key
        switched.append(key)
    assert {"jokers", "tribute", "fouls", "spade_three", "number_lock"} < set(switched)
