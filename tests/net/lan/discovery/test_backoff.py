"""mDNS questions are repeated ever more seldom."""

import asyncio
from itertools import pairwise

import pytest

from net.lan import endpoint
from net.lan.discovery import browser
from net.lan.discovery.service import Discovery
from net.lan.interfaces import LOOPBACK
from net.lan.ticker import QueryBackoff, Tick
from tests.net.lan.members import IDENTITIES, MATCH, Recorder


class Clock:
    """Ticks given by hand, and those at which a question was asked."""

    def __init__(self):
        self.now = 0
        self.asked = []
        self._queue = asyncio.Queue()

    async def ticks(self, interfaces):
        while True:
            slept = await self._queue.get()
            self.now += 1
            yield Tick(self.now, interfaces, interfaces_changed=False, slept=slept)
            self._queue.task_done()

    async def advance(self, count, *, slept=False):
        for _ in range(count):
            self._queue.put_nowait(slept)
        await self._queue.join()


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(browser, "ticks", clock.ticks)
    monkeypatch.setattr(endpoint, "ticks", clock.ticks)
    monkeypatch.setattr(Discovery, "ask", lambda _: clock.asked.append(clock.now))
    return clock


def test_the_interval_doubles_up_to_an_hour():
    backoff = QueryBackoff()
    due = [0, *(tick for tick in range(1, 12_000) if backoff.tick())]
    assert [b - a for a, b in pairwise(due)] == [*(2**n for n in range(12)), 3600, 3600]


async def test_a_browser_backs_off_and_starts_again_on_waking(clock):
    async with browser.Browser(LOOPBACK):
        await clock.advance(99)
        await clock.advance(1, slept=True)
        await clock.advance(4)
    assert clock.asked == [1, 3, 7, 15, 31, 63, 101, 103]


async def test_a_node_backs_off_and_starts_again_when_another_peer_goes_missing(clock):
    node = endpoint.LanEndpoint(IDENTITIES[0], MATCH, Recorder())
    await node.open(interface=LOOPBACK)
    await clock.advance(10)
    node.want(frozenset({IDENTITIES[1].key}))
    await clock.advance(90)
    node.want(frozenset({IDENTITIES[1].key, IDENTITIES[2].key}))
    await clock.advance(4)
    await node.close()
    assert clock.asked == [11, 13, 17, 25, 41, 73, 101, 103]
