from dataclasses import replace
from functools import partial
from random import Random

import pytest

from tests.sim.cheap_curve import cheap_curve
from tests.sim.shared_work import shared_work
from tests.sim.short_deck import short_deck
from tests.sim.world import AUTOPLAY, World


@pytest.fixture
def world():
    """A deck of 14 cards, and players so slow that few moves are made while a timer runs."""
    with cheap_curve(), short_deck(Random(0), 3), shared_work():
        world = World()
        world.table_of = partial(world.table_of, player_options=replace(AUTOPLAY, pace=0.4))
        yield world
