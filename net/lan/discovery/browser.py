"""A live list of the tables on this LAN. mDNS gives addresses, and a probe confirms each."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Self

from daifugo.phrase import Phrase
from net.lan.address import Address, Sighting
from net.lan.discovery.listing import Listing
from net.lan.discovery.probe import QUICK_TIMEOUT, Failure, Unreachable, probe
from net.lan.discovery.service import Discovery
from net.lan.interfaces import Interfaces
from net.lan.sockets import cause_of
from net.lan.ticker import QueryBackoff, ticks
from net.wire.identity import NodeKey
from net.wire.names import folded

PROBE_INTERVAL = 1.0
SEARCH_TIME = QUICK_TIMEOUT + 1
"""Long enough to learn that an announced table does not answer."""
MAX_UNCONFIRMED = 64
MAX_CONFIRMED = 128
MAX_ON_A_HOST = 24
"""Enough for a full table and all its spectators in terminals of one machine."""
SETTLE_TIME = 0.4
TROUBLE_TICKS = 12
"""How long a failure is reported for. It outlasts the ten seconds that `join` waits."""

_BLOCKED = (Failure.SILENCE, Failure.NO_ROUTE)


class Browser:
    def __init__(
        self, interface: str | None = None, on_change: Callable[[], None] = lambda: None
    ) -> None:
        self.tables: tuple[Listing, ...] = ()
        """One for each match that can be joined, in order of name."""
        self.finished: tuple[Listing, ...] = ()
        """The matches that are over, and that some node still has open."""
        self.trouble: Phrase | None = None
        """Why a table might be missing from the list."""
        self._interface = interface
        self._on_change = on_change
        self._watching: dict[Address, asyncio.Task[None]] = {}
        self._confirmed: dict[Address, Listing] = {}
        self._failures: dict[Failure, tuple[Unreachable, int]] = {}
        """The latest failure of each kind at an announced address, and the tick when it came."""
        self._tick = 0
        self._changed = asyncio.Event()
        self._may_ask_early = True

    async def __aenter__(self) -> Self:
        self._interfaces = Interfaces.choose(self._interface)
        self._discovery = Discovery(self._interfaces, self.consider)
        self._asking = asyncio.create_task(self._keep_asking())
        self._publish()
        return self

    async def __aexit__(self, *_: object) -> None:
        self._on_change = lambda: None
        self._asking.cancel()
        await self._discovery.close()
        for task in self._watching.values():
            task.cancel()
        await asyncio.wait((self._asking, *self._watching.values()))

    async def wait_for(
        self,
        wanted: Callable[[Listing], bool],
        timeout: float = SEARCH_TIME,  # noqa: ASYNC109 - running out of time is an answer here
        *,
        finished_too: bool = False,
    ) -> Listing | None:
        """The first table that is wanted. The time runs from the first mDNS question."""
        await self._discovery.started.wait()
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                while True:
                    listed = (*self.tables, *self.finished) if finished_too else self.tables
                    if found := next(filter(wanted, listed), None):
                        return found
                    await self._changed.wait()
        return None

    async def settle(self, timeout: float = SEARCH_TIME) -> tuple[Listing, ...]:  # noqa: ASYNC109
        """The tables, once some have been found and no more are turning up."""
        await self._discovery.started.wait()
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                seen = 0
                while not self.tables or len(self.tables) > seen:
                    if seen := len(self.tables):
                        self._discovery.ask()  # Wi-Fi loses multicast often.
                        await asyncio.sleep(SETTLE_TIME)
                    else:
                        await self._changed.wait()
        self._publish()
        return self.tables

    def consider(self, sighting: Sighting) -> None:
        if not sighting.addresses and self._may_ask_early:
            # Perhaps a table on loopback, whose address is accepted only from a direct answer.
            self._may_ask_early = False
            self._discovery.ask()
        # Beside an address on one of our subnets, the failure of a VPN's address explains nothing.
        near = [at for at in sighting.addresses if not self._interfaces.is_elsewhere(at.host)]
        for address in sighting.addresses:
            if address in self._watching:
                continue
            unconfirmed = [each for each in self._watching if each not in self._confirmed]
            if len(unconfirmed) >= MAX_UNCONFIRMED:
                self._watching.pop(unconfirmed[0]).cancel()
            watch = self._watch(address, report_failure=address in near or not near)
            self._watching[address] = asyncio.create_task(watch)

    async def _keep_asking(self) -> None:
        backoff = QueryBackoff()
        async for tick in ticks(self._interfaces):
            self._tick, self._interfaces, self._may_ask_early = tick.number, tick.interfaces, True
            if tick.interfaces_changed or tick.slept:
                self._discovery.restart(tick.interfaces)
                backoff.reset()
            elif backoff.tick():
                self._discovery.ask()
            self._publish()

    async def _watch(self, address: Address, *, report_failure: bool) -> None:
        """List the table at an address for as long as it answers. One timeout is retried."""
        may_retry = False
        while True:
            try:
                listing = await probe(address, QUICK_TIMEOUT)
            except Unreachable as error:
                if report_failure and address not in self._confirmed:
                    self._failures[error.failure] = (error, self._tick)
                if not (may_retry and error.failure is Failure.SILENCE):
                    break
                may_retry = False
            else:
                if address not in self._confirmed and not self._has_room(address.host):
                    break
                self._confirmed[address] = listing
                may_retry = True
                self._publish()
                await asyncio.sleep(PROBE_INTERVAL)
        del self._watching[address]
        # A failure is shown at the next tick, since another of the node's addresses may answer.
        if self._confirmed.pop(address, None):
            self._publish()

    def _has_room(self, host: str) -> bool:
        on_host = sum(address.host == host for address in self._confirmed)
        return on_host < MAX_ON_A_HOST and len(self._confirmed) < MAX_CONFIRMED

    def _publish(self) -> None:
        matches: dict[bytes, list[Listing]] = {}
        for address in sorted(self._confirmed, key=lambda at: self._interfaces.distance(at.host)):
            listing = self._confirmed[address]
            matches.setdefault(listing.match, []).append(listing)
        merged = sorted(map(_merge, matches.values()), key=lambda it: (folded(it.table), it.match))
        tables = tuple(table for table in merged if not table.over)
        finished = tuple(table for table in merged if table.over)
        if tables:  # A laptop often announces unreachable addresses beside the one that works.
            for failure in _BLOCKED:
                self._failures.pop(failure, None)
        trouble = self._trouble()
        if (tables, finished, trouble) != (self.tables, self.finished, self.trouble):
            self.tables, self.finished, self.trouble = tables, finished, trouble
            self._changed.set()
            self._changed = asyncio.Event()
            self._on_change()

    def _trouble(self) -> Phrase | None:
        if self._discovery.unavailable:
            return Phrase(
                "Tables may not show up here, because mDNS is not running. "
                "Join by address, or run daifugo doctor."
            )
        if refusal := self._discovery.send_error:
            return Phrase(
                "Tables may not show up here, because this computer refuses to send multicast"
                " ({cause}). Join by address, or run daifugo doctor.",
                cause=cause_of(refusal),
            )
        for failure, (error, tick) in self._failures.items():
            if self._tick > tick + TROUBLE_TICKS:
                continue
            if failure in (Failure.OLDER, Failure.NEWER):
                return error.reason
            if failure in _BLOCKED and self._interfaces.is_elsewhere(error.address.host):
                return Phrase(
                    "A table was announced at {address}, which is on another network. "
                    "Put everyone on the same Wi-Fi or router.",
                    address=str(error.address),
                )
            if failure in _BLOCKED:
                return Phrase(
                    "A table was announced at {address}, but a firewall may be blocking it. "
                    "Let another player open the table, or run daifugo doctor.",
                    address=str(error.address),
                )
        return None


def _merge(listings: list[Listing]) -> Listing:
    """One match's listing: the first node's description, with the addresses of all its nodes."""
    contacts: dict[NodeKey, tuple[Address, ...]] = {}
    for listing in listings:
        for node, addresses in listing.contacts.items():
            contacts[node] = contacts.get(node, ()) + addresses
    # A node that slept through the end still describes a match in play.
    return replace(listings[0], contacts=contacts, over=any(each.over for each in listings))
