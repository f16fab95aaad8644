"""A quick batch of storms, and planted bugs that a few seeds of one theme must catch."""

import pytest

from tests.sim.planted_bugs import BUGS
from tests.sim.storm import THEMES, Storm

QUICK_BATCH = range(12)
SEEDS_OF_A_THEME = range(2)
SEEDS_FOR_A_BUG = range(30)


@pytest.mark.parametrize("seed", QUICK_BATCH)
def test_the_match_finishes_after_the_storm(seed):
    assert Storm(seed).play()["entries"] > 0


@pytest.mark.parametrize("theme", THEMES)
def test_the_match_finishes_after_each_kind_of_storm(theme):
    assert sum(Storm(seed, theme).play()["entries"] for seed in SEEDS_OF_A_THEME) > 0


@pytest.mark.parametrize("seed", range(16, 18))
def test_the_match_finishes_after_the_storm_on_the_real_curve(seed):
    assert Storm(seed, real_curve=True).play()["entries"] > 0


def test_a_seed_tells_the_same_story_again():
    first, second = Storm(7), Storm(7)
    assert first.play() == second.play()
    assert first.world.invariants.committed == second.world.invariants.committed


@pytest.mark.parametrize("bug", BUGS, ids=lambda bug: bug.plant.__name__)
def test_a_planted_bug_is_caught_by_a_storm_that_passes_without_it(bug, monkeypatch):
    """Any change to the node changes every seed's story, so no particular seed is relied on."""
    with monkeypatch.context() as patch, pytest.raises(Exception, match=bug.symptom):
        bug.plant(patch)
        for seed in SEEDS_FOR_A_BUG:
            Storm(seed, bug.theme).play()
    if seed not in SEEDS_OF_A_THEME:
        Storm(seed, bug.theme).play()
