"""The LAN code's one periodic timer. It detects sleep and changes of address, and paces mDNS."""

import asyncio
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass
from itertools import count

from net.lan.interfaces import Interfaces

TICK = 1.0
SCAN_TICKS = 2
SLEEP_GAP = 5.0
"""After a gap this long between ticks, the machine has slept and its links cannot be trusted."""
LONGEST_INTERVAL = 3600
"""Ticks between two mDNS questions."""


@dataclass(frozen=True, slots=True)
class Tick:
    number: int
    interfaces: Interfaces
    interfaces_changed: bool
    slept: bool


async def ticks(interfaces: Interfaces) -> AsyncIterator[Tick]:
    # The wall clock, because the monotonic one stops with a closed lid on Linux and macOS.
    # If the wall clock is only being set, links are made anew for nothing, which does no harm.
    last = time.time()
    for number in count(1):
        await asyncio.sleep(TICK)
        before = interfaces
        if number % SCAN_TICKS == 0 or time.time() - last > SLEEP_GAP:
            interfaces = await asyncio.to_thread(Interfaces.scan, interfaces.pinned)
        earlier, last = last, time.time()
        yield Tick(number, interfaces, interfaces != before, slept=last - earlier > SLEEP_GAP)


class QueryBackoff:
    """When to repeat an mDNS question: after one tick, and then twice as many (RFC 6762, 5.2)."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._interval = self._left = 1

    def tick(self) -> bool:
        """Whether a question is due now."""
        self._left -= 1
        if self._left:
            return False
        self._interval = self._left = min(2 * self._interval, LONGEST_INTERVAL)
        return True
