"""Dials every known address of each missing node, and retries with exponential backoff."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from net.lan.address import Address
from net.lan.links.address_book import AddressBook, Route
from net.lan.links.link import Link
from net.lan.token_bucket import TokenBucket
from net.wire.identity import NodeKey

CONNECT_TIMEOUT = 2.5
FIRST_PAUSE = 0.1
LONGEST_PAUSE = 2.0
UNVERIFIED_DIALS_A_SECOND = 32


class Dialler:
    def __init__(
        self,
        book: AddressBook,
        new_link: Callable[[NodeKey], Link],
        source: str | None,
        on_other_version: Callable[[Address, int], None],
    ) -> None:
        """`on_other_version` hears once of each stored address where another version listens."""
        self._book = book
        self._new_link = new_link
        self._on_other_version = on_other_version
        self._reported: set[Address] = set()
        self._source = None if source is None else (source, 0)
        self._attempts: dict[Route, asyncio.Task[None]] = {}
        self._unverified_dials = TokenBucket(UNVERIFIED_DIALS_A_SECOND)

    def review(self, pause: float = 0.0) -> None:
        """Start and cancel attempts to match the address book. New ones begin after `pause`."""
        routes = self._book.routes()
        for route in self._attempts.keys() - routes:
            self._attempts.pop(route).cancel()
        for route in routes - self._attempts.keys():
            self._attempts[route] = asyncio.create_task(self._keep_dialling(route, pause))

    def stop(self) -> list[asyncio.Task[None]]:
        """Cancel every attempt. The next `review` starts afresh."""
        tasks = list(self._attempts.values())
        self._attempts.clear()
        for task in tasks:
            task.cancel()
        return tasks

    async def _keep_dialling(self, route: Route, pause: float) -> None:
        key, address = route
        loop = asyncio.get_running_loop()
        while True:
            await asyncio.sleep(pause)
            pause = min(max(2 * pause, FIRST_PAUSE), LONGEST_PAUSE)
            if self._book.is_unverified(route):
                if self._unverified_dials.delay(loop.time()):
                    continue
                self._unverified_dials.spend(1)
            with suppress(OSError):
                async with asyncio.timeout(CONNECT_TIMEOUT):
                    _, link = await loop.create_connection(
                        lambda: self._new_link(key), *address, local_addr=self._source
                    )
                # If the handshake succeeds, the route is no longer needed and this is cancelled.
                await asyncio.shield(link.closed)
                news = address not in self._reported and not self._book.is_unverified(route)
                if news and link.other_version is not None:
                    self._reported.add(address)
                    self._on_other_version(address, link.other_version)
