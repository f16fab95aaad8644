"""Runs mDNS in the background, and restarts it when the interfaces change."""

import asyncio
import importlib
import logging
import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from net.lan.address import NodeRecord, Sighting
from net.lan.interfaces import Interfaces

if TYPE_CHECKING:
    from net.lan.discovery.mdns import MulticastDns

log = logging.getLogger(__name__)


def mdns_is_on() -> bool:
    return os.environ.get("DAIFUGO_MDNS", "").strip().lower() not in ("off", "no", "false", "0")


class Discovery:
    """No method blocks or raises: without mDNS, everything still works by address."""

    def __init__(self, interfaces: Interfaces, on_sighting: Callable[[Sighting], None]) -> None:
        self._on_sighting = on_sighting
        self._mdns: MulticastDns | None = None
        self._record: asyncio.Future[NodeRecord]
        self._record = asyncio.get_running_loop().create_future()
        self.started = asyncio.Event()
        """The first question has been asked, or none can be."""
        self._stop = asyncio.Event()
        self._task = asyncio.create_task(self._serve(interfaces, self._stop, None))
        self._task.add_done_callback(lambda _: self.started.set())

    @property
    def unavailable(self) -> bool:
        return not mdns_is_on() or (self._mdns is not None and self._mdns.error is not None)

    @property
    def send_error(self) -> Exception | None:
        return None if self._mdns is None else self._mdns.send_error

    def ask(self) -> None:
        if self._mdns is not None:
            self._mdns.ask()

    def announce(self, record: NodeRecord) -> None:
        if not self._record.done():
            self._record.set_result(record)

    def restart(self, interfaces: Interfaces) -> None:
        self._stop.set()
        self._stop = asyncio.Event()
        self._task = asyncio.create_task(self._serve(interfaces, self._stop, self._task))

    async def close(self) -> None:
        self._stop.set()
        await asyncio.shield(self._task)

    async def _serve(
        self, interfaces: Interfaces, stop: asyncio.Event, earlier: asyncio.Task[None] | None
    ) -> None:
        if earlier is not None:
            await earlier
        if not mdns_is_on():
            return
        try:
            # On the event loop, the import would delay heartbeats.
            module = await asyncio.to_thread(importlib.import_module, "net.lan.discovery.mdns")
            if not stop.is_set():
                await self._run(module.MulticastDns(interfaces, self._on_sighting), stop)
        except Exception:
            log.exception("mDNS has failed")

    async def _run(self, mdns: "MulticastDns", stop: asyncio.Event) -> None:
        async def announce() -> None:
            await mdns.announce(await asyncio.shield(self._record))

        try:
            await mdns.open()
            if mdns.error:
                log.warning("mDNS cannot start: %s", mdns.error)
            self._mdns = mdns
            mdns.ask()
            self.started.set()
            async with asyncio.TaskGroup() as group:
                announcing = group.create_task(announce())
                await stop.wait()
                announcing.cancel()
        finally:
            self._mdns = None
            await mdns.close()
