import tracemalloc

import pytest

from tests.net.lan.members import LoopbackLan


@pytest.fixture(autouse=True)
def no_mdns(monkeypatch):
    """These tests run on the machine's own network, so they keep to 127.0.0.1."""
    monkeypatch.setenv("DAIFUGO_MDNS", "off")


@pytest.fixture
async def lan():
    lan = LoopbackLan()
    yield lan
    await lan.close()


@pytest.fixture
def peak_memory():
    """Gives the most bytes that Python has held for this test so far."""
    tracemalloc.start()
    yield lambda: tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
