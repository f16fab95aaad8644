"""The `Rules` value: presets, spellings, and what is refused."""

import pickle
from dataclasses import fields
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daifugo import Rules, RulesError
from daifugo.rules.descriptions import CLASHES, OPTIONS
from daifugo.rules.ruleset import ABOUT_PRESETS, PRESET_NAMES, PRESETS
from daifugo.rules.sheets import exact_sheet
from tests.daifugo.random_rules import any_rules

# Stored matches hold these spellings, so a change here breaks them. A dash is the empty text.
SPELLED = """
    option            finnish      classic    federation  tycoon     uecda
    jokers            2            2          2           2          1
    count             at_least     exact      exact       exact      exact
    joker_rank        wild         top        top         top        top
    pass_locks_out    no           no         yes         no         yes
    leader_may_pass   no           no         no          no         yes
    own_turn          no           no         no          no         yes
    revolution        yes          yes        yes         yes        yes
    shibari           declared     off        automatic   off        automatic
    shibari_jokers    yes          yes        no          yes        yes
    number_lock       no           no         no          no         no
    runs              off          off        overlap     off        above
    revolution_run    0            0          0           0          5
    eight_cut         off          sets       sets        sets       all
    spade_three       no           yes        yes         yes        yes
    eleven_back       no           no         no          no         no
    five_skip         no           no         no          no         no
    nine_reverse      no           no         no          no         no
    seven_give        no           no         no          no         no
    ten_discard       no           no         no          no         no
    forbidden_finish  no           no         yes         no         no
    bankruptcy        no           no         yes         yes        no
    tribute           rich         poor       poor        poor       poor
    tribute_cards     1,1,1        2,1        2,1         2,1        2,1
    first_lead        dealer_left  diamond_3  diamond_3   diamond_3  diamond_3
    next_lead         poor         poor       poor        poor       diamond_3
    reseat            yes          yes        no          no         no
    deal              all          all        even        all        all
    points            -            -          6,4,2       30,20,10   5,4,3,2,1
"""


def test_the_presets_and_their_spellings():
    (_, *names), *rows = map(str.split, SPELLED.strip().splitlines())
    assert [*names, "president", "party"] == [*PRESETS] == [*ABOUT_PRESETS] == [*PRESET_NAMES]
    for column, name in enumerate(names, 1):
        sheet = tuple((row[0], row[column].strip("-")) for row in rows)
        assert Rules.preset("finnish", **dict(sheet)) == Rules.preset(name)
        assert Rules.preset(name).spelled().items() >= set(sheet)


def test_president_and_party():
    assert dict(exact_sheet(Rules.preset("president"))) == {
        "jokers": "0",
        "count": "exact",
        "revolution": "no",
        "shibari": "off",
        "equal": "skips",
        **dict.fromkeys(("four_clears", "two_clears", "two_trumps", "must_open"), "yes"),
        "first_lead": "club_3",
        "min_players": "3",
        "tribute": "poor",
        "tribute_cards": "2,1",
    }
    switches = (
        "eleven_back five_skip nine_reverse seven_give ten_discard ambulance rokurokubi sandstorm"
        " queen_bomber forbidden_finish bankruptcy"
    )
    assert Rules.preset("party").differences(Rules.preset("classic")) == {
        "runs": "overlap",
        "shibari": "automatic",
        **dict.fromkeys(switches.split(), True),
    }


def test_presidents_titles_outlast_a_few_changes_and_reach_no_other_preset():
    assert [name for name, rules in PRESETS.items() if rules.president_titles] == ["president"]
    assert Rules.preset("president", jokers=2, equal="answers").president_titles
    assert not Rules(equal="skips", min_players=3).president_titles


def test_a_pickle_holds_the_options_alone():
    rules = Rules.preset("party")
    assert rules.effect_table.trumps
    pickled = pickle.dumps(rules)
    assert pickle.loads(pickled) == rules and b"EffectTable" not in pickled


def test_every_field_is_described_and_every_choice_has_words():
    assert sorted(OPTIONS) == sorted(field.name for field in fields(Rules))
    for option in OPTIONS.values():
        assert len({str(option.words(value)) for value in option.choices}) == len(option.choices)
        for value in option.choices:
            assert option.after(option.after(value), -1) == value != option.after(value)


def test_spellings_and_differences_lead_back_to_the_same_rules():
    for seed in range(100):
        rules = any_rules(Random(seed))
        name, changes = rules.nearest_preset()
        assert list(rules.spelled()) == list(OPTIONS)
        assert Rules.preset(**rules.spelled()) == Rules.preset(name, **changes) == rules


def test_the_nearest_preset():
    assert Rules.preset("tycoon", five_skip=True).nearest_preset() == (
        "tycoon",
        {"five_skip": True},
    )
    assert [rules.nearest_preset() for rules in PRESETS.values()] == [(n, {}) for n in PRESETS]


@pytest.mark.parametrize(
    ("name", "written", "key", "value"),
    [
        ("Eleven-Back", "ON", "eleven_back", True),
        ("five skip", 1, "five_skip", True),
        ("reseat", "False", "reseat", False),
        ("eight_cut", True, "eight_cut", "sets"),
        ("shibari", False, "shibari", "off"),
        ("tribute", "off", "tribute", "none"),
        ("count", " At-Least ", "count", "at_least"),
        ("jokers", "１", "jokers", 1),
        ("jokers", "none", "jokers", 0),
        ("tribute_cards", [3, "2"], "tribute_cards", (3, 2)),
        ("tribute_cards", 2, "tribute_cards", (2,)),
        ("points", "[6, 4, 2]", "points", (6, 4, 2)),
        ("fouls", ["Spade-Three", "joker"], "fouls", ("joker", "spade_three")),
        ("fouls", "eight cut, strongest", "fouls", ("strongest", "eight_cut")),
        ("fouls", [], "fouls", ()),
        ("equal", True, "equal", "answers"),
        ("equal", "no", "equal", "never"),
    ],
)
def test_values_as_people_write_them(name, written, key, value):
    read = Rules.preset("Finnish", **{name: written}).value(key)
    assert (read, type(read)) == (value, type(value))


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"eigth_cut": "all"}, "Did you mean eight_cut?"),
        ({"xyzzy": "all"}, "daifugo rules --all"),
        ({"count": "exat"}, "Did you mean exact?"),
        ({"shibari": 2}, "off, declared, automatic"),
        ({"jokers": 3}, "0, 1, 2"),
        ({"jokers": -1}, "0, 1, 2"),
        ({"min_players": True}, "3, 4"),
        ({"jokers": 10**5000}, "0, 1, 2"),
        ({"jokers": float("nan")}, "jokers cannot be 'nan'"),
        ({"min_players": 2}, "3, 4"),
        ({"fouls": ["jokr"]}, "Did you mean joker?"),
        ({"fouls": ["jokers"]}, "Did you mean joker?"),
        ({"fouls": ["eight"]}, "Did you mean eight_cut?"),
        ({"reseat": None}, "no, yes"),
        ({"revolution_run": 2}, "0, 3, 4"),
        ({"tribute_cards": "6"}, "from 0 to 5"),
        ({"tribute_cards": ""}, "like 2,1"),
        ({"tribute_cards": "1,1,1,1"}, "up to 3"),
        ({"points": "2,1,-1001"}, "from -1000 to 1000"),
        ({"points": "1,000"}, "from -1000 to 1000"),
        ({"points": [1.5]}, "whole numbers"),
        ({"points": [""]}, "whole numbers"),
        ({"five_skip": True, "Five-Skip": False}, "five_skip is given twice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_says_what_would_do(options, said):
    with pytest.raises(RulesError) as refusal:
        Rules.preset(**options)
    assert said in str(refusal.value)


def test_an_unknown_preset():
    with pytest.raises(RulesError, match="Did you mean classic"):
        Rules.preset("clasic")
    with pytest.raises(RulesError, match="finnish, classic, federation, tycoon, uecda"):
        Rules.preset("poker")


def test_the_constructor_checks_too():
    with pytest.raises(RulesError):
        Rules(count="most")


@pytest.mark.parametrize("clash", CLASHES, ids=str)
def test_a_rule_with_nothing_to_act_on_is_refused_if_asked_for_and_else_turned_off(clash):
    rules = Rules.preset("uecda", number_lock=True)
    with pytest.raises(RulesError) as refusal:
        rules.changed(**{clash.option: rules.value(clash.option), clash.other: clash.value})
    assert refusal.value.options == (clash.option, clash.other)
    assert f"{clash.option} = " in str(refusal.value) and f"{clash.other} = " in str(refusal.value)
    changes = rules.changed(**{clash.other: clash.value}).differences(rules)
    assert changes == {clash.other: clash.value, clash.option: False}


ANYTHING = st.recursive(
    st.text() | st.integers() | st.floats() | st.none() | st.binary(), st.lists, max_leaves=5
)


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(st.sampled_from([*OPTIONS, "self", "cls", "name"]) | st.text(), ANYTHING)
def test_anything_gives_rules_or_a_short_printable_refusal(key, value):
    try:
        rules = Rules.preset(**{key: value})
    except RulesError as refusal:
        assert str(refusal).isprintable() and len(str(refusal)) < 600
    else:
        assert Rules.preset(**rules.spelled()) == rules
