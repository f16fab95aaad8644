"""A node's access to the LAN: its listening port, its links to peers and its mDNS record."""

import asyncio
import logging
from collections.abc import Set
from typing import Protocol

from daifugo.phrase import Phrase
from daifugo.rules.ruleset import Rules
from daifugo.seats import MOST_PLAYERS
from net.api.snapshot import Phase, Snapshot
from net.lan.address import Address, Contacts, NodeRecord, Sighting
from net.lan.discovery.probe import Failure, Unreachable
from net.lan.discovery.service import Discovery
from net.lan.interfaces import Interfaces
from net.lan.links import mesh
from net.lan.links.channel import Credentials
from net.lan.links.messages import MAX_SUMMARY, TableInfo
from net.lan.links.own_key import KeyInUse, holds_our_key
from net.lan.sockets import listen
from net.lan.ticker import QueryBackoff, ticks
from net.protocol.messages import Message
from net.wire.identity import Identity, NodeKey

RESUMING_TICKS = 4
"""Long enough for three mDNS questions to be answered."""

log = logging.getLogger(__name__)


class EndpointListener(mesh.MeshListener, Protocol):
    def snapshot(self) -> Snapshot:
        """The table that probes are told about."""

    def notice(self, text: Phrase) -> None:
        """Tell the player."""


class LanEndpoint:
    """Call `open` before any other method."""

    address: Address
    """The address that the lobby shows for others to join by."""

    def __init__(self, identity: Identity, match: bytes, listener: EndpointListener) -> None:
        self._identity = identity
        self._match = match
        self._listener = listener
        self._server: asyncio.Server | None = None

    async def open(
        self,
        *,
        interface: str | None = None,
        port: int | None = None,
        last_port: int | None = None,
        contacts: Contacts | None = None,
    ) -> None:
        """Start listening and dialling.

        Raises `Refusal` if `interface` or `port` cannot be had, and `KeyInUse` if `contacts` lead
        to another copy of this node.
        """
        interfaces = Interfaces.choose(interface)
        for address in (contacts or {}).get(self._identity.key, ()):
            if await holds_our_key(Credentials(self._identity, self._match, 1, bytes(8)), address):
                raise KeyInUse(address)
        self._just_resumed = last_port is not None
        sock = listen(interface, port, last_port)
        self.address = Address(interfaces.best, sock.getsockname()[1])
        self._mesh = mesh.Mesh(
            self._identity,
            self._match,
            self._listener,
            self,
            interfaces,
            self.address.port,
            contacts or {},
        )
        self._discovery = Discovery(interfaces, self._sighted)
        self._ticking = asyncio.create_task(self._on_ticks(interfaces))
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(self._mesh.new_link, sock=sock)

    def want(self, peers: frozenset[NodeKey]) -> None:
        """Keep dialling these nodes, and never close their links to make room for others."""
        self._mesh.want(peers)

    def send(self, peer: NodeKey, message: Message) -> None:
        """Never waits. Without a link the message is lost."""
        self._mesh.send(peer, message)

    def drop(self, peer: NodeKey) -> None:
        """Close a link once what was sent on it has gone."""
        self._mesh.drop(peer)

    def announce(self) -> None:
        """Publish the mDNS record, once the node is at a table. Further calls do nothing."""
        self._discovery.announce(NodeRecord(self._match, self._identity.key, self.address.port))

    async def close(self) -> None:
        """Deliver what was sent and withdraw the mDNS record. The listener is not called again."""
        if self._server is None:
            return
        self._server.close()
        self._server = None
        self._ticking.cancel()
        withdrawal = asyncio.create_task(self._discovery.close())
        await self._mesh.close()
        await asyncio.wait((withdrawal, self._ticking))

    def describe(self) -> TableInfo | None:
        return describe_table(self._listener.snapshot(), self._match, self._identity.key)

    def other_version_at(self, address: Address, version: int) -> None:
        self._listener.notice(Unreachable(Failure.of_version(version), address).reason)

    def _sighted(self, sighting: Sighting) -> None:
        if sighting.match != self._match or not sighting.node or not sighting.addresses:
            return
        if sighting.node != self._identity.key:
            self._mesh.announced(sighting.node, sighting.addresses)
        elif self._just_resumed and self._mesh.alone:
            # Each of two copies sees the other's record. Only the later one is to give way.
            self._mesh.look_for_own_key(sighting.addresses)

    async def _on_ticks(self, interfaces: Interfaces) -> None:
        backoff = QueryBackoff()
        missing: Set[NodeKey] = frozenset()
        async for tick in ticks(interfaces):
            self._mesh.tick()
            self._just_resumed &= tick.number < RESUMING_TICKS
            if tick.interfaces_changed or tick.slept:
                log.info("The addresses are now %s", tick.interfaces.hosts)
                self.address = self.address._replace(host=tick.interfaces.best)
                self._mesh.restart(tick.interfaces, slept=tick.slept)
                self._discovery.restart(tick.interfaces)
                backoff.reset()
                continue
            missing_before, missing = missing, self._mesh.missing()
            if missing - missing_before:
                backoff.reset()
            if missing and backoff.tick():
                self._discovery.ask()


def describe_table(snapshot: Snapshot, match: bytes, node: NodeKey) -> TableInfo | None:
    """The answer to a probe. None while the node is not at the table."""
    settings, rules = snapshot.settings, snapshot.rules
    if settings is None or rules is None or snapshot.ending:
        return None
    started = snapshot.phase is not Phase.LOBBY
    names = (*(player.name for player in snapshot.players), *snapshot.newcomers)
    # A bot gives its seat up to a person.
    people = len(names) - sum(player.bot for player in snapshot.players)
    return TableInfo(
        match=match,
        node=node,
        name=settings.name,
        players=() if settings.private else names[:MOST_PLAYERS],
        rules=_summary(rules),
        private=settings.private,
        free_seats=max(0, rules.max_players - people),
        started=started,
        knock=settings.private or (settings.attended and started),
        over=snapshot.phase is Phase.OVER,
    )


def _summary(rules: Rules) -> str:
    """The nearest preset and what differs from it, as `--rules` and `--rule` would take them."""
    preset, changes = rules.nearest_preset()
    spelled = rules.spelled()
    summary = ", ".join((preset, *(f"{key}={spelled[key]}" for key in changes)))
    if len(summary) > MAX_SUMMARY:
        summary = summary[: MAX_SUMMARY - len(" ...")].rpartition(" ")[0] + " ..."
    return summary
