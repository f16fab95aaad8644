"""A quick batch of storms, and planted bugs that a few seeds of one theme must catch."""

from functools import cache

import pytest

from tests.sim.planted_bugs import BUGS
from tests.sim.storm import THEMES, Storm

QUICK_BATCH = range(8)
SEEDS_FOR_A_BUG = 30


@cache
def without_a_bug(seed, theme):
    return Storm(seed, theme).play()


@pytest.mark.parametrize("seed", QUICK_BATCH)
def test_the_match_finishes_after_the_storm(seed):
    assert Storm(seed).play()["entries"] > 0


@pytest.mark.parametrize("theme", THEMES)
def test_the_match_finishes_after_each_kind_of_storm(theme):
    assert without_a_bug(0, theme)["entries"] > 0


def test_the_match_finishes_after_the_storm_on_the_real_curve():
    assert Storm(16, real_curve=True).play()["entries"] > 0


def test_a_seed_tells_the_same_story_again():
    first, second = Storm(8), Storm(8)
    assert first.play() == second.play()
    assert first.world.invariants.committed == second.world.invariants.committed


@pytest.mark.parametrize("bug", BUGS, ids=lambda bug: bug.plant.__name__)
def test_a_planted_bug_is_caught_by_a_storm_that_passes_without_it(bug, monkeypatch):
    """Any change to the node changes every seed's story, so no particular seed is relied on."""
    with monkeypatch.context() as patch, pytest.raises(Exception, match=bug.symptom):
        bug.plant(patch)
        for seed in range(bug.first_seed, bug.first_seed + SEEDS_FOR_A_BUG):
            Storm(seed, bug.theme).play()
    without_a_bug(seed, bug.theme)
