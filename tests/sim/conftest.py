import pytest

from tests.sim.cheap_curve import cheap_curve
from tests.sim.world import World


@pytest.fixture
def world():
    """A world on the stand-in curve, for tests that are not about cryptography."""
    with cheap_curve():
        yield World()


@pytest.fixture
def real_world():
    return World()
