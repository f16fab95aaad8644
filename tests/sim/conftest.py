from random import Random

import pytest

from tests.sim.cheap_curve import cheap_curve
from tests.sim.shared_work import shared_work
from tests.sim.short_deck import short_deck
from tests.sim.world import World


@pytest.fixture
def world():
    """The stand-in curve, a deck of 26 cards, and each entry folded once for all the nodes."""
    with cheap_curve(), short_deck(Random(0)), shared_work():
        world = World()
        world.network.encodes = False
        yield world


@pytest.fixture
def real_world():
    """The real curve, proofs and codec, with a deck of 14 cards."""
    with short_deck(Random(0), ranks=3), shared_work():
        yield World()
