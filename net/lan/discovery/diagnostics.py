"""The network checks of `daifugo doctor`. They report what happened, and the command judges it."""

import asyncio
import os
from collections.abc import Iterable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from functools import partial

from net.lan.address import Address, NodeRecord, Sighting
from net.lan.discovery.listing import Listing
from net.lan.discovery.mdns import EVERY_SERVICE, MulticastDns, Querier
from net.lan.discovery.probe import QUICK_TIMEOUT, Unreachable, probe
from net.lan.interfaces import Interface, Interfaces, is_loopback

QUESTIONS = 3
QUESTION_INTERVAL = 0.5
MAX_NODES = 32

_NO_MATCH = bytes(16)


@dataclass(slots=True)
class MulticastCheck:
    """The result of sending and receiving multicast on one interface."""

    interface: Interface
    start_error: Exception | None = None
    send_error: Exception | None = None
    heard_itself: bool = False


@dataclass(frozen=True, slots=True)
class MdnsSurvey:
    checks: list[MulticastCheck]
    devices: set[str]
    """Other machines that answer mDNS, about anything."""
    nodes: list[tuple[Address, ...]]
    """The addresses of each node that was announced."""


async def survey(interfaces: Interfaces, port: int) -> MdnsSurvey:
    """Announce a dummy record on each interface, and note which records and devices answer."""
    checks = {os.urandom(32): MulticastCheck(it) for it in interfaces.ranked if it.connected}
    devices: set[str] = set()
    nodes: dict[object, tuple[Address, ...]] = {}

    def sighted(by: bytes, sighting: Sighting) -> None:
        if sighting.node == by:
            checks[by].heard_itself = True
        elif sighting.match != _NO_MATCH and sighting.addresses and len(nodes) < MAX_NODES:
            nodes[sighting.node or sighting.addresses] = sighting.addresses

    def answered(_: object, source: str) -> None:
        if source not in interfaces.hosts and not is_loopback(source):
            devices.add(source)

    async def run(key: bytes, check: MulticastCheck) -> None:
        async with AsyncExitStack() as stack:
            alone = Interfaces((check.interface,), interfaces.pinned)
            mdns = MulticastDns(alone, partial(sighted, key))
            stack.push_async_callback(mdns.close)
            await mdns.open()
            check.start_error = mdns.error
            record = NodeRecord(_NO_MATCH, key, port)
            stack.callback(asyncio.create_task(mdns.announce(record)).cancel)
            querier = Querier(answered)
            try:
                await querier.open(check.interface.host)
            except OSError as error:
                check.send_error = error
                return
            stack.callback(querier.close)
            for _ in range(QUESTIONS):
                mdns.ask()
                querier.ask(EVERY_SERVICE)
                await asyncio.sleep(QUESTION_INTERVAL)
            check.send_error = querier.error

    await asyncio.gather(*(run(key, check) for key, check in checks.items()))
    return MdnsSurvey(list(checks.values()), devices, list(nodes.values()))


async def reach(addresses: Iterable[Address]) -> Listing | Unreachable:
    """The table at any of a node's addresses, or else what went wrong with the first."""
    probes = [asyncio.create_task(probe(address, QUICK_TIMEOUT + 1)) for address in addresses]
    try:
        for earliest in asyncio.as_completed(probes):
            with suppress(Unreachable):
                return await earliest
        return await probes[0]
    except Unreachable as error:
        return error
    finally:
        for task in probes:
            task.cancel()
        await asyncio.gather(*probes, return_exceptions=True)
