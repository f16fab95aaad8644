"""The web server: the page's files, the calls that the page makes, and the guards on both.

A GET fetches one of the page's files, which are the same for everyone. All else is a POST of JSON.
Every check here is cheap, since the server shares its event loop with the table.
"""

import asyncio
import logging
import re
import socket
import time
from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
from aiohttp import web
from aiohttp.http import HttpProcessingError

from cli.frontends.phones.reception import Call, Handler, NotYet, Reception
from cli.frontends.phones.words import voice_for
from daifugo.errors import Refusal
from net.lan.token_bucket import TokenBucket

PAGE = Path(__file__).with_name("page")
LARGEST_BODY = 4096
MOST_CONNECTIONS = 100
REQUESTS_A_SECOND = 200
"""For each seated phone, and for each address that is not seated."""
PATIENCE = 5.0
"""Seconds for a request's headers to arrive, and as many for its body."""

# Stated here because Windows' registry can call a script plain text, which no browser runs.
_CONTENT_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self';"
    " img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none';"
    " frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Server": "daifugo",
    "X-Content-Type-Options": "nosniff",
}
_BEARER = re.compile(r"Bearer ([0-9a-f]{32})")


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A stranger's malformed requests must not fill the log."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | web.RequestPayloadError | ConnectionError)


_log = logging.getLogger(__name__)
_log.addFilter(_is_our_fault)


class PageServer:
    def __init__(self, reception: Reception) -> None:
        self._reception, self._routes = reception, reception.routes
        self._files = {
            "/" + path.name.removeprefix("index.html"): (path.read_bytes(), kind)
            for path in PAGE.iterdir()
            if (kind := _CONTENT_TYPES.get(path.suffix))
        }
        self._bucket_of = lru_cache(maxsize=1024)(lambda _: TokenBucket(REQUESTS_A_SECOND))
        self._http = _CappedServer(
            self._answer,
            handler_cancellation=True,
            keepalive_timeout=PATIENCE,
            lingering_time=0,
            auto_decompress=False,
            max_line_size=1024,
            max_headers=48,
            access_log=None,
            logger=_log,
        )

    async def serve(self, sock: socket.socket) -> None:
        """Until it is cancelled. Polls that are open are then told how the table was left."""
        listener = await asyncio.get_running_loop().create_server(self._http, sock=sock)
        try:
            await asyncio.Event().wait()
        finally:
            listener.close()
            self._reception.close()
            self._http.pre_shutdown()
            await self._http.shutdown(timeout=0.2)

    async def _answer(self, request: web.BaseRequest) -> web.Response:
        bearer = _BEARER.fullmatch(request.headers.get("Authorization", ""))
        token, address = bearer[1] if bearer else "", request.remote or ""
        seated = self._reception.is_seated(token)
        if seated:
            self._http.favour(request.protocol)
        bucket = self._bucket_of(token if seated else address)
        if bucket.delay(time.monotonic()):
            return _turned_away(429)
        bucket.spend(1)
        # Any other name for this machine is a web site that has pointed its own name at us.
        host = _own_host(request)
        if host is None or request.headers.get("Host") != host:
            return _turned_away(421)
        if request.method in ("GET", "HEAD") and request.path in self._files:
            return _response(200, *self._files[request.path])
        if request.method != "POST" or request.path not in self._routes:
            return _turned_away(404)
        if request.headers.get("Origin") != f"http://{host}" or not token:
            return _turned_away(403)
        if request.content_length is None or request.content_length > LARGEST_BODY:
            return _turned_away(413)
        try:
            async with asyncio.timeout(PATIENCE):
                body = await request.read()
        except TimeoutError:
            return _turned_away(408)
        voice = voice_for(request.headers.get("Accept-Language", ""))
        return await _call(self._routes[request.path], Call(token, address, voice, body))


async def _call(route: Handler, call: Call) -> web.Response:
    try:
        status, answer = 200, await route(call)
    except Refusal as refusal:
        status, answer = 403, {"refusal": call.voice.say(refusal.reason)}
    except NotYet:
        return _turned_away(503)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return _turned_away(400)
    return _response(status, msgspec.json.encode(answer), "application/json")


def _own_host(request: web.BaseRequest) -> str | None:
    """The address and port that this request came to, unless its connection has gone."""
    name = request.get_extra_info("sockname")
    return name and f"{name[0]}:{name[1]}"


def _response(status: int, body: bytes, kind: str) -> web.Response:
    return web.Response(
        status=status, body=body, content_type=kind, charset="utf-8", headers=_HEADERS
    )


def _turned_away(status: int) -> web.Response:
    response = _response(status, b"", "text/plain")
    response.force_close()
    return response


class _CappedServer(web.Server):
    """When it is full, a new connection takes the place of an old one.

    Refusing the new one would let a few idle connections lock every phone out.
    """

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._addresses: dict[web.RequestHandler, str] = {}
        """Oldest first."""
        self._favoured: set[web.RequestHandler] = set()

    def favour(self, handler: web.RequestHandler) -> None:
        """A seated phone uses this connection."""
        if handler in self._addresses:
            self._favoured.add(handler)

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        if len(self._addresses) >= MOST_CONNECTIONS:
            self._drop_one()
        self._addresses[handler] = (transport.get_extra_info("peername") or ("",))[0]

    def connection_lost(
        self, handler: web.RequestHandler, exc: BaseException | None = None
    ) -> None:
        super().connection_lost(handler, exc)
        self._forget(handler)

    def _drop_one(self) -> None:
        """The oldest of the address that has the most, and a stranger's before a seated phone's."""
        held = Counter(self._addresses.values())
        handler = max(
            self._addresses, key=lambda it: (held[self._addresses[it]], it not in self._favoured)
        )
        self._forget(handler)
        if handler.transport is not None:
            handler.transport.abort()

    def _forget(self, handler: web.RequestHandler) -> None:
        self._addresses.pop(handler, None)
        self._favoured.discard(handler)
