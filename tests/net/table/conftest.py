from random import Random

import pytest

from tests.sim.cheap_curve import cheap_curve
from tests.sim.short_deck import short_deck


@pytest.fixture(autouse=True)
def quick_cards():
    """The stand-in curve, and a deck of 26 cards."""
    with cheap_curve(), short_deck(Random(0)):
        yield
