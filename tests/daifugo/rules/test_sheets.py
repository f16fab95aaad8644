"""Rules as a table's log holds them."""

from random import Random

import pytest

from daifugo import Rules, RulesError
from daifugo.rules.sheets import (
    exact_sheet,
    read_exact_sheet,
)
from tests.daifugo.random_rules import any_rules


def test_the_exact_spelling():
    assert exact_sheet(Rules()) == ()
    rules = Rules(jokers=1, effects="kx2:trump 10:give K:skip", fouls=[], coup=True, points=[3, 1])
    assert exact_sheet(rules) == (
        ("coup", "yes"),
        ("effects", "10:give,K:skip,Kx2:trump"),
        ("fouls", ""),
        ("jokers", "1"),
        ("points", "3,1"),
    )


def test_a_sheet_reads_back():
    for seed in range(100):
        rules = any_rules(Random(seed))
        assert read_exact_sheet(exact_sheet(rules)) == rules


@pytest.mark.parametrize(
    "sheet",
    [
        [("jokers", "1"), ("coup", "yes")],
        [("coup", "yes"), ("coup", "yes")],
        [("coup", "on")],
        [("coup", "no")],
        [("Coup", "yes")],
        [("jokers", "１")],
        [("points", "3, 1")],
        [("effects", "K:skip,4:skip")],
        [("effects", "k:skip")],
        [("fouls", "joker,strongest")],
        [("spade_three", "yes")],
    ],
    ids=str,
)
def test_any_other_spelling_is_refused(sheet):
    with pytest.raises(RulesError):
        read_exact_sheet(tuple(sheet))


@pytest.mark.parametrize(
    "pair", [("four_stop", "yes"), ("runs", "wrapping"), ("effects", "4:swap")]
)
def test_a_rule_of_a_later_release_is_named(pair):
    with pytest.raises(RulesError, match=f"{'='.join(pair)}.*Upgrade"):
        read_exact_sheet((pair,))
