"""The phones of one session, as a front end turns them on and off.

Every table has one of these, so it loads nothing and opens no port until phones are asked for.
"""

import asyncio
import os
import socket
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from cli.app.launch import Launcher
from cli.client.inviting import Poster
from daifugo.errors import Refusal
from net.storage import disk

if TYPE_CHECKING:
    from cli.frontends.phones.guest_list import GuestList, Invitation
    from cli.frontends.phones.reception import Reception
    from net.runtime.session import Session

USUAL_PORT = 8825
"""Tried first, so that one firewall rule serves, and a phone remembers its name."""


def had_phones(store: Path) -> bool:
    return not disk.is_absent(_list_beside(store))


def _list_beside(store: Path) -> Path:
    return store.with_suffix(".phones")


def _load_aiohttp() -> None:
    """Its client, which is never used, would load every root certificate twice: 2 MB and more."""
    before = os.environ.get("SSL_CERT_FILE")
    os.environ["SSL_CERT_FILE"] = os.devnull
    try:
        import_module("aiohttp.web")
    finally:
        if before is None:
            del os.environ["SSL_CERT_FILE"]
        else:
            os.environ["SSL_CERT_FILE"] = before


class Phones:
    """Use it in `async with`, around the session's run."""

    def __init__(self, session: "Session", launcher: Launcher) -> None:
        self._session, self._interface = session, launcher.options.interface
        self._wanted = launcher.phones_wanted
        self._posters: dict[Invitation, Poster] = {}
        self._port = 0
        self._serving: asyncio.Task[None] | None = None

    async def __aenter__(self) -> "Phones":
        """A match that had phones serves them again, so that their open pages come back."""
        try:
            served = had_phones(self._session.store_path)
            if self._wanted or (served and self._guest_list.inviting):
                self.invite()
            elif served:
                self._listen()
        except Refusal:
            await self._session.close()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._serving is not None:
            self._serving.cancel()
            await asyncio.wait([self._serving])
            if not self._serving.cancelled():
                self._serving.result()

    @property
    def poster(self) -> Poster | None:
        """The latest one that is still open."""
        posters = reversed(self._posters.items())
        return next((it for shown, it in posters if self._guest_list.is_open(shown)), None)

    def invite(self, name: str = "") -> Poster:
        """Any newcomer, or another phone for the guest of this name. Raises `Refusal`."""
        from net.lan.interfaces import Interfaces

        host = Interfaces.choose(self._interface).best
        guest, name = self._reception.silent_guest(name) if name else (None, "")
        self._listen()
        invitation = self._guest_list.invite(guest)
        poster = Poster(f"{host}:{self._port}", invitation.secret, invitation.code, name or None)
        self._posters.pop(invitation, None)
        self._posters[invitation] = poster
        return poster

    def stop_inviting(self) -> None:
        """Those who are seated play on."""
        if self._serving is not None:
            self._guest_list.stop_inviting()

    @cached_property
    def _guest_list(self) -> "GuestList":
        from cli.frontends.phones.guest_list import GuestList

        return GuestList(_list_beside(self._session.store_path))

    @cached_property
    def _reception(self) -> "Reception":
        from cli.frontends.phones.reception import Reception

        return Reception(self._session, self._guest_list)

    def _listen(self) -> None:
        from net.lan.sockets import listen

        if self._serving is None:
            guest_list = self._guest_list
            sock = listen(self._interface, None, guest_list.port or USUAL_PORT)
            self._port = sock.getsockname()[1]
            self._serving = asyncio.create_task(self._serve(sock))
            self._serving.add_done_callback(lambda _: sock.close())
            guest_list.keep_port(self._port)

    async def _serve(self, sock: socket.socket) -> None:
        """A phone that is quicker than the import waits in the socket's backlog."""
        await asyncio.to_thread(_load_aiohttp)
        from cli.frontends.phones.server import PageServer

        await PageServer(self._reception).serve(sock)
