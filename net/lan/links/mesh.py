"""One link to each other node of a match, whichever end dials."""

import asyncio
import os
import socket
from collections import Counter
from collections.abc import Iterable, Set
from dataclasses import replace
from typing import Protocol

from net.lan.address import Address, Contacts
from net.lan.interfaces import Interfaces
from net.lan.links.address_book import AddressBook, routes_to
from net.lan.links.channel import Channel, Credentials, RemoteNode, Traffic
from net.lan.links.dialler import Dialler
from net.lan.links.link import Link
from net.lan.links.messages import Alive, Neighbour, Neighbours, TableInfo
from net.lan.links.own_key import KeyInUse, OwnKeyChecks
from net.lan.token_bucket import TokenBucket
from net.protocol.messages import MAX_LINKS, Message
from net.wire.codec import pack
from net.wire.identity import Identity, NodeKey

HANDSHAKE_TIMEOUT = 5.0
MAX_PENDING = 64
STRANGERS_FRAMES_A_SECOND = 500
"""One limit shared by all unwanted peers, so that more keys or links gain them nothing."""
NEIGHBOURS_DELAY = 0.05
REDIAL_DELAY = 0.5
"""Before redialling a node whose link did not last a tick."""


class MeshListener(Protocol):
    """Called from the event loop, and never from inside a call to the mesh."""

    def link_up(self, peer: NodeKey) -> None: ...
    def link_down(self, peer: NodeKey) -> None: ...
    def receive(self, peer: NodeKey, message: Message) -> None: ...
    def remember(self, port: int, contacts: Contacts) -> None:
        """Store these with the match, in place of the last."""

    def key_in_use(self, refusal: KeyInUse) -> None:
        """Another machine plays with this node's key. Stop, without a word to the table."""


class LocalTable(Protocol):
    """What the mesh asks of the node's own table."""

    def describe(self) -> TableInfo | None: ...
    def other_version_at(self, address: Address, version: int) -> None: ...


class Mesh:
    def __init__(
        self,
        identity: Identity,
        match: bytes,
        listener: MeshListener,
        table: LocalTable,
        interfaces: Interfaces,
        port: int,
        contacts: Contacts,
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self._me = Credentials(identity, match, port, os.urandom(8))
        self._listener = listener
        self._table = table
        self.probed = table.describe
        self._interfaces = interfaces
        self._book = AddressBook(identity.key, contacts)
        self._dialler = Dialler(
            self._book, self.new_link, interfaces.pinned, table.other_version_at
        )
        self._links: dict[NodeKey, Link] = {}
        self._pending: dict[Link, asyncio.TimerHandle] = {}
        """Oldest first: every open socket that is not a link, whether opening or closing."""
        self._contests: set[asyncio.Task[None]] = set()
        self._own_key_checks = OwnKeyChecks(listener.key_in_use)
        self._strangers_rate_limit = TokenBucket(STRANGERS_FRAMES_A_SECOND)
        self._neighbours_timer: asyncio.TimerHandle | None = None
        self._remembered: Contacts | None = None
        self._last_packed: tuple[Message | None, bytes] = (None, b"")
        self._closed = False
        self._review()

    @property
    def alone(self) -> bool:
        return not self._links

    def missing(self) -> Set[NodeKey]:
        """The nodes that this one should be linked to, and is not."""
        return self._book.missing()

    def new_link(self, dialling: NodeKey | None = None) -> Link:
        return Link(self, Channel(self._me, os.urandom(32), dialling))

    def want(self, peers: frozenset[NodeKey]) -> None:
        if peers != self._book.wanted:
            self._book.wanted = peers
            self._review()

    def send(self, peer: NodeKey, message: Message) -> None:
        if link := self._links.get(peer):
            if message is not self._last_packed[0]:  # A broadcast is packed once.
                self._last_packed = (message, pack(message))
            link.send(self._last_packed[1])

    def drop(self, peer: NodeKey) -> None:
        if link := self._links.get(peer):
            link.close()

    def announced(self, key: NodeKey, addresses: Iterable[Address]) -> None:
        if not self._closed:
            self._book.announced(key, addresses)
            self._dialler.review()

    def look_for_own_key(self, addresses: Iterable[Address]) -> None:
        """This node's key is said to be at these addresses. The listener hears if that is so."""
        own = {Address(host, self._me.port) for host in self._interfaces.hosts}
        if not self._closed:
            self._own_key_checks.start(self._me, set(addresses) - own)

    def tick(self) -> None:
        """Call once a second."""
        for link in self._links.values():
            link.tick()

    def restart(self, interfaces: Interfaces, *, slept: bool) -> None:
        """After sleep or a change of address: close the links that cannot have survived."""
        self._interfaces = interfaces
        self._me = replace(self._me, epoch=os.urandom(8))
        self._own_key_checks.stop()  # With a new epoch, this node would look like another.
        for link in (*self._links.values(), *self._pending):
            if slept or link.own_host not in interfaces.hosts:
                link.abort()
        self._dialler.stop()
        self._review()

    async def close(self) -> None:
        self._closed = True
        if self._neighbours_timer:
            self._neighbours_timer.cancel()
        links, pending = list(self._links.values()), list(self._pending)
        for link in (*links, *pending):
            link.close()
        ends = [*self._dialler.stop(), *(link.closed for link in (*links, *pending))]
        ends += (*self._own_key_checks.stop(), *self._contests)
        if ends:
            await asyncio.wait(ends)

    def opened(self, link: Link) -> None:
        if self._closed or not link.host:
            link.abort()
        else:
            self._add_pending(link)

    def proved(self, link: Link, peer: RemoteNode) -> None:
        old = self._links.get(peer.key)
        if old and old.peer.epoch != peer.epoch and old.address != link.address:
            link.pause()
            self._contests.add(contest := asyncio.create_task(self._keep_one(old, link)))
            contest.add_done_callback(self._contests.discard)
        else:
            self._accept(link)

    async def _keep_one(self, old: Link, new: Link) -> None:
        """One key at two addresses: the node has moved, or else there are two copies of it."""
        two_copies = await old.still_answers()
        if not new.is_open:
            return
        if two_copies:
            if self._me.identity.key < new.peer.key:
                new.choose()
            new.send(self._neighbours())  # The second copy finds its own key there.
            new.close()
        else:
            self._accept(new)
            new.resume()

    def _accept(self, link: Link) -> None:
        peer = link.peer
        old = self._links.get(peer.key)
        if self._me.identity.key < peer.key:
            if old and old.peer.epoch == peer.epoch:
                # Both dialled. Or else the peer gave the old link up and we did not hear: then
                # its machine answers this with a reset, and the next dial succeeds.
                old.keep_alive()
                link.abort()
                return
            link.choose()
        self._pending.pop(link).cancel()
        if old:
            self._remove(old)
        elif len(self._links) >= MAX_LINKS:
            if not (stranger := self._stranger_to_evict()):
                link.abort()
                return
            self._remove(stranger)
        self._links[peer.key] = link
        self._book.linked(peer.key, link.address)
        self._links_changed()
        self._listener.link_up(peer.key)

    def received(self, peer: RemoteNode, traffic: Traffic) -> None:
        match traffic:
            case Alive():
                pass
            case Neighbours(nodes):
                sender = self._links[peer.key].host
                routes = dict(routes_to(nodes, sender, self._interfaces))
                self._book.set_neighbours(peer.key, routes.items())
                if self._book.trusts(peer.key) and (seen := routes.get(self._me.identity.key)):
                    self.look_for_own_key([seen])
                self._dialler.review()
            case _:
                self._listener.receive(peer.key, traffic)

    def ended(self, link: Link) -> None:
        if not self._closed and link in self._links.values():
            if not link.closed.done():
                self._add_pending(link)
            self._forget(link)
            self._links_changed(pause=0.0 if link.age else REDIAL_DELAY)
            self._listener.link_down(link.peer.key)

    def _add_pending(self, link: Link) -> None:
        if len(self._pending) >= MAX_PENDING:
            oldest = next(iter(self._pending))
            self._remove_pending(oldest)
            oldest.abort()
        self._pending[link] = self._loop.call_later(HANDSHAKE_TIMEOUT, link.abort)
        link.closed.add_done_callback(lambda _: self._remove_pending(link))

    def _remove_pending(self, link: Link) -> None:
        if timer := self._pending.pop(link, None):
            timer.cancel()

    def _remove(self, link: Link) -> None:
        link.abort()
        self._forget(link)
        self._listener.link_down(link.peer.key)

    def _forget(self, link: Link) -> None:
        del self._links[link.peer.key]
        self._book.unlinked(link.peer.key)

    def _stranger_to_evict(self) -> Link | None:
        """The oldest unwanted link from the machine that has most, so one cannot evict others'."""
        strangers = [link for key, link in self._links.items() if key not in self._book.wanted]
        per_host = Counter(link.host for link in strangers)
        return max(strangers, key=lambda link: per_host[link.host], default=None)

    def _links_changed(self, pause: float = 0.0) -> None:
        self._review(pause)
        if self._neighbours_timer is None:
            self._neighbours_timer = self._loop.call_later(NEIGHBOURS_DELAY, self._tell_neighbours)

    def _tell_neighbours(self) -> None:
        self._neighbours_timer = None
        body = self._neighbours()
        for link in self._links.values():
            link.send(body)

    def _neighbours(self) -> bytes:
        nodes = (
            Neighbour(key, socket.inet_aton(link.host), link.peer.port)
            for key, link in self._links.items()
        )
        return pack(Neighbours(tuple(nodes)))

    def _review(self, pause: float = 0.0) -> None:
        if self._closed:
            return
        self._dialler.review(pause)
        for key, link in self._links.items():
            link.share_rate_limit(None if key in self._book.wanted else self._strangers_rate_limit)
        self._loop.call_soon(self._remember)

    def _remember(self) -> None:
        if not self._closed and (contacts := self._book.contacts()) != self._remembered:
            self._remembered = contacts
            self._listener.remember(self._me.port, contacts)
