"""A `Channel` on a TCP connection, with limits on the memory and time that the peer can use."""

import asyncio
import logging
import socket
from contextlib import suppress
from typing import Protocol, cast

from net.lan.address import Address
from net.lan.links.channel import MAX_BODY, Channel, OtherVersion, RemoteNode, Traffic
from net.lan.links.messages import Alive, Probe, TableInfo
from net.lan.token_bucket import TokenBucket
from net.wire.codec import Malformed, pack

MAX_QUEUE = 1024 * 1024
FRAMES_A_SECOND = 5000
LINGER = 1.0
"""How long a closing link waits for the other end to take what was sent."""
IDLE_TICKS = 2
DEAD_TICKS = 10
"""Outlasts a Wi-Fi stall of 3 s and TCP's backoff after it.

Silence is counted in this node's own ticks, so a node that stalls does not blame its peers.
"""
ANSWER_TIME = 2.5
"""Seconds within which a live peer sends something, if only `alive`."""

_READ = 16 * 1024
_FRAMES_A_TURN = 16
_BYTES_AS_A_FRAME = 8 * 1024
_ALIVE = pack(Alive())

log = logging.getLogger(__name__)


class LinkOwner(Protocol):
    def opened(self, link: "Link") -> None: ...
    def probed(self) -> TableInfo | None: ...
    def proved(self, link: "Link", peer: RemoteNode) -> None: ...
    def received(self, peer: RemoteNode, traffic: Traffic) -> None: ...
    def ended(self, link: "Link") -> None:
        """No more traffic will come. Called once, and never from inside a call to the link."""


class Link(asyncio.BufferedProtocol):
    peer: RemoteNode
    """Known once the owner has been told that the link is `proved`."""
    host: str
    own_host: str

    def __init__(self, owner: LinkOwner, channel: Channel) -> None:
        self._loop = asyncio.get_running_loop()
        self.rate_limit = self._own_rate_limit = TokenBucket(FRAMES_A_SECOND)
        """What the peer may make this node read and send. Beyond it, reading waits."""
        self.age = 0
        """In ticks."""
        self.closed: asyncio.Future[None] = self._loop.create_future()
        """Done when the socket is closed."""
        self.other_version: int | None = None
        """The peer's protocol version, if that is why the handshake failed."""
        self._owner = owner
        self._channel = channel
        self._buffer = memoryview(bytearray(_READ))
        self._transport: asyncio.Transport
        self._open = True
        self._paused = False
        self._data_came = asyncio.Event()
        self._proved = False
        self._ticks_since_read = self._ticks_since_write = 0

    @property
    def address(self) -> Address:
        """Where the peer listens."""
        return Address(self.host, self.peer.port)

    @property
    def is_open(self) -> bool:
        return self._open

    def share_rate_limit(self, shared: TokenBucket | None) -> None:
        """None gives the link its own again."""
        self.rate_limit = shared or self._own_rate_limit

    def choose(self) -> None:
        self._channel.choose()
        self._flush()

    def send(self, body: bytes) -> None:
        if not self._open or self._transport.is_closing():
            return
        if len(body) > MAX_BODY:
            log.error("A message of %d bytes does not fit a frame", len(body))
            self.abort()
        elif self._transport.get_write_buffer_size() + len(body) > MAX_QUEUE:
            log.info("Closing the link to %s, which does not read", self.host)
            self.abort()
        else:
            self._ticks_since_write = 0
            self.rate_limit.spend(len(body) / _BYTES_AS_A_FRAME)
            self._transport.write(self._channel.seal(body))

    def keep_alive(self) -> None:
        self.send(_ALIVE)

    async def still_answers(self) -> bool:
        """Wait for the peer's next bytes. If it has restarted, its machine sends a reset."""
        self._data_came.clear()
        self.keep_alive()
        with suppress(TimeoutError):
            async with asyncio.timeout(ANSWER_TIME - max(0, self._ticks_since_read - 1)):
                await self._data_came.wait()
                return self._open
        return False

    def pause(self) -> None:
        """Hand the owner no traffic until `resume`."""
        self._paused = True
        self._transport.pause_reading()

    def resume(self) -> None:
        self._paused = False
        self._read_frames()

    def tick(self) -> None:
        """Call once a second on a link that is in use."""
        self.age += 1
        self._ticks_since_read += 1
        self._ticks_since_write += 1
        if self._ticks_since_read >= DEAD_TICKS:
            log.info("Closing the link to %s, which has gone silent", self.host)
            self.abort()
        elif self._ticks_since_write >= IDLE_TICKS:
            self.keep_alive()

    def close(self) -> None:
        """Close once what was sent has arrived."""
        if not self._end():
            return
        # Closing with input unread would reset the connection, and the peer could lose our last
        # messages. So shut the sending side, and read on until the peer closes too.
        self._transport.resume_reading()
        try:
            self._transport.write_eof()
        except OSError:
            self._transport.abort()
        timer = self._loop.call_later(LINGER, self._transport.abort)
        self.closed.add_done_callback(lambda _: timer.cancel())

    def abort(self) -> None:
        self._end()
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        # A connection that was reset at once has no addresses.
        self.host = (transport.get_extra_info("peername") or ("",))[0]
        self.own_host = (transport.get_extra_info("sockname") or ("",))[0]
        with suppress(OSError):  # asyncio does this only for sockets that it made itself.
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._flush()
        self._owner.opened(self)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        if self._open:
            self.rate_limit.spend(nbytes / _BYTES_AS_A_FRAME)
            self._data_came.set()
            self._channel.feed(self._buffer[:nbytes])
            self._read_frames()

    def eof_received(self) -> None:
        self.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._end()
        self.closed.set_result(None)

    def _read_frames(self) -> None:
        """Handle a few frames. If more wait, stop reading, and let the other links have a turn."""
        self._ticks_since_read = 0
        try:
            for _ in range(_FRAMES_A_TURN):
                if self._paused or not self._open:
                    return
                if not self._step():
                    self._transport.resume_reading()
                    return
                self.rate_limit.spend(1)
                if delay := self.rate_limit.delay(self._loop.time()):
                    break
        except Malformed as error:
            log.info("Closing the connection with %s: %s", self.host, error)
            if isinstance(error, OtherVersion):
                self.other_version = error.version
            self._flush()
            self.close()
        if self._open:
            self._transport.pause_reading()
            self._loop.call_later(delay, self._read_frames)

    def _step(self) -> bool:
        event = self._channel.next_event()
        if not self._proved:
            self._flush()
        match event:
            case None:
                return False
            case Probe():
                self._channel.answer_probe(self._owner.probed())
                self._flush()
                self.close()
            case RemoteNode():
                self.peer, self._proved = event, True
                self._owner.proved(self, event)
            case _:
                self._owner.received(self.peer, event)
        return True

    def _flush(self) -> None:
        if (data := self._channel.output()) and self._open:
            self._transport.write(data)

    def _end(self) -> bool:
        was_open, self._open = self._open, False
        if was_open:
            self._data_came.set()
            self._loop.call_soon(self._owner.ended, self)
        return was_open
