"""Real meshes on 127.0.0.1, which a test ticks by hand, and clients that may break the protocol."""

import asyncio
import os
import socket

from daifugo.rules.ruleset import Rules
from net.api.snapshot import Phase, Player, Snapshot
from net.lan.address import Address
from net.lan.endpoint import describe_table
from net.lan.interfaces import LOOPBACK, Interfaces
from net.lan.links.channel import Channel, Credentials
from net.lan.links.mesh import Mesh
from net.protocol.settings import Settings
from net.wire.codec import pack
from net.wire.identity import Identity

MATCH = b"m" * 16
PATIENCE = 30
IDENTITIES = sorted((Identity(bytes([n]) * 32) for n in range(80)), key=lambda each: each.key)
"""In order of key, so that a test can say which end chooses the link."""


def lobby(table="Kitchen", *players):
    seated = tuple(map(Player, players or ("Uo",)))
    return Snapshot(seated[0].name, Phase.LOBBY, Settings(table, ()), Rules(), players=seated)


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110 - the state watched is not the test's own
            await asyncio.sleep(0.002)


class Recorder:
    """A listener that fails the test unless ups and downs alternate and messages come between."""

    def __init__(self):
        self.linked = set()
        self.changes = []
        self.inbox = []
        self.stored = None
        self.shown = lobby()
        self.notices = []
        self.copies = []
        """The addresses at which this node's own key was found."""
        self.faults = []

    def link_up(self, peer):
        self._expect(peer not in self.linked, "up twice")
        self.linked.add(peer)
        self.changes.append(("up", peer))

    def link_down(self, peer):
        self._expect(peer in self.linked, "down twice")
        self.linked.discard(peer)
        self.changes.append(("down", peer))

    def receive(self, peer, message):
        self._expect(peer in self.linked, "a message without a link")
        self.inbox.append((peer, message))

    def remember(self, port, contacts):
        self.stored = (port, contacts)

    def snapshot(self):
        return self.shown

    def key_in_use(self, refusal):
        self.copies.append(refusal.address)

    def notice(self, text):
        self.notices.append(str(text))

    def _expect(self, holds, fault):
        if not holds:
            self.faults.append(fault)


class Member(Recorder):
    def __init__(self, number, match):
        super().__init__()
        self.identity, self.match = IDENTITIES[number], match
        self.key = self.identity.key
        self.socket = socket.socket()
        self.socket.bind((LOOPBACK, 0))
        self.address = Address(*self.socket.getsockname())
        self.sockets = []

    async def start(self, *knows):
        contacts = {other.key: (other.address,) for other in knows}
        self.mesh = Mesh(
            self.identity,
            self.match,
            self,
            self,
            Interfaces.choose(LOOPBACK),
            self.address.port,
            contacts,
        )
        self.server = await asyncio.get_running_loop().create_server(self._accept, sock=self.socket)
        return self

    def describe(self):
        return describe_table(self.shown, self.match, self.key)

    def other_version_at(self, address, version):
        self.notice(address)

    def want(self, *others):
        self.mesh.want(frozenset(other.key for other in others))

    async def close(self):
        self.server.close()
        await self.mesh.close()

    def _accept(self):
        self.sockets.append(link := self.mesh.new_link())
        return link


class Caller:
    """The dialling end of a link, worked by hand."""

    def __init__(self, number, reader, writer, callee, epoch, port):
        self.key = IDENTITIES[number].key
        self.reader, self.writer = reader, writer
        me = Credentials(IDENTITIES[number], MATCH, port, epoch)
        self.channel = Channel(me, os.urandom(32), callee.key)
        self._chooses = self.key < callee.key

    async def shake_hands(self):
        if await self.next_event() and self._chooses:
            self.channel.choose()
            self.writer.write(self.channel.output())
        return self

    async def next_event(self):
        """None once the other end has closed."""
        while True:
            event = self.channel.next_event()
            if output := self.channel.output():
                self.writer.write(output)
            if event is not None:
                return event
            if not (data := await read_some(self.reader)):
                return None
            self.channel.feed(data)

    def send(self, message):
        self.writer.write(self.channel.seal(pack(message)))


async def read_some(reader):
    try:
        return await asyncio.wait_for(reader.read(65536), PATIENCE)
    except ConnectionError:
        return b""


async def read_all(reader):
    """Returns only when the other end has closed."""
    data = b""
    while more := await read_some(reader):
        data += more
    return data


class LoopbackLan:
    """Makes members, callers and fake servers, and closes them after a test."""

    def __init__(self):
        self.calls_to_fake_servers = 0
        self._members = []
        self._writers = []
        self._servers = []

    def place(self, number, match=MATCH):
        """A member that holds its port, but refuses connections until it is started."""
        self._members.append(member := Member(number, match))
        return member

    async def member(self, number, *knows, match=MATCH):
        return await self.place(number, match).start(*knows)

    async def pair(self):
        low = await self.member(0)
        high = await self.member(1, low)
        low.want(high)
        high.want(low)
        await until(lambda: low.linked and high.linked)
        return low, high

    async def connect(self, member):
        reader, writer = await asyncio.open_connection(*member.address)
        self._writers.append(writer)
        return reader, writer

    async def caller(self, number, member, epoch=bytes(8), port=1):
        return await Caller(number, *await self.connect(member), member, epoch, port).shake_hands()

    async def fake_server(self, reply, *, close=False):
        """The address of a server that says `reply`, and then nothing."""

        def serve(_, writer):
            self._writers.append(writer)
            self.calls_to_fake_servers += 1
            writer.write(reply)
            if close:
                writer.write_eof()

        self._servers.append(server := await asyncio.start_server(serve, LOOPBACK, 0))
        return Address(*server.sockets[0].getsockname())

    async def close(self):
        for writer in self._writers:
            writer.transport.abort()
        for server in self._servers:
            server.close()
        await asyncio.gather(*(each.close() for each in self._members if hasattr(each, "server")))
        for member in self._members:
            member.socket.close()
        assert not [fault for member in self._members for fault in member.faults]
