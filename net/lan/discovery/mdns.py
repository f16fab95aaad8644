"""mDNS: announcing this node, and reading others' records. The one module that imports zeroconf."""

import asyncio
import logging
import os
import socket
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from zeroconf import (  # type: ignore[attr-defined]  # Exported, but missing from its __all__.
    DNSAddress,
    DNSIncoming,
    DNSOutgoing,
    DNSQuestion,
    DNSRecord,
    DNSService,
    DNSText,
    RecordUpdate,
    RecordUpdateListener,
    ServiceInfo,
    Zeroconf,
)
from zeroconf.asyncio import AsyncZeroconf

from net.lan.address import Address, NodeRecord, Sighting
from net.lan.interfaces import Interfaces, is_loopback
from net.lan.links.address_book import MAX_ADDRESSES
from net.wire.codec import VERSION

SERVICE = "_daifugo._tcp.local."
EVERY_SERVICE = "_services._dns-sd._udp.local."
GROUP = ("224.0.0.251", 5353)
MAX_SIGHTINGS = 4
"""In one packet, so that a single packet cannot set off a storm of connections."""
REANNOUNCE_DELAYS = (1, 2, 4, 8, 16)
"""With zeroconf's own three, the eight announcements that RFC 6762, section 8.3, allows.

Wi-Fi loses multicast, and a program that has been looking for a while seldom asks again.
"""

_QUERY, _POINTER, _INTERNET = 0, 12, 1


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """zeroconf logs a traceback whenever an address goes away, which is routine for a laptop."""
    return not (record.exc_info and isinstance(record.exc_info[1], OSError))


logging.getLogger("zeroconf").addFilter(_is_worth_logging)


def sightings(
    records: Iterable[DNSRecord], interfaces: Interfaces, *, from_this_machine: bool
) -> Iterator[Sighting]:
    """The nodes that one packet describes, with those of their addresses that may be dialled."""
    services: list[DNSService] = []
    texts: dict[str, bytes] = {}
    hosts: dict[str, list[str]] = defaultdict(list)
    for record in records:
        match record:
            case DNSRecord(ttl=0):  # The record is being withdrawn.
                pass
            case DNSService() if record.key.endswith(f".{SERVICE}") and record.port:
                services.append(record)
            case DNSText():
                texts[record.key] = record.text
            case DNSAddress() if len(record.address) == 4:
                hosts[record.key].append(socket.inet_ntoa(record.address))
    for service in services[:MAX_SIGHTINGS]:
        fields = ServiceInfo(SERVICE, SERVICE, properties=texts.get(service.key, b"")).properties
        near = (
            Address(host, service.port)
            for host in hosts[service.server_key]
            if interfaces.may_dial(host, from_this_machine=from_this_machine)
        )
        match_id, node = _unhex(fields.get(b"match"), 16), _unhex(fields.get(b"node"), 32)
        yield Sighting(match_id, node, tuple(islice(near, MAX_ADDRESSES)))


def _unhex(field: bytes | None, size: int) -> bytes | None:
    with suppress(ValueError):
        if field and len(value := bytes.fromhex(field.decode("ascii"))) == size:
            return value
    return None


class Querier(asyncio.DatagramProtocol):
    """Asks on one interface, from a port of its own (RFC 6762, section 6.7).

    A responder may hold a multicast answer back for over a second, but it answers such a
    question at once and directly. That also works while another program holds port 5353.
    """

    def __init__(self, on_answer: Callable[[list[DNSRecord], str], None]) -> None:
        self.error: Exception | None = None
        """Why the last question could not be sent."""
        self._on_answer = on_answer
        self._transport: asyncio.DatagramTransport

    async def open(self, host: str) -> None:
        """Raises `OSError`."""
        sock = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        try:
            sock.bind((host, 0))
            sock.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(host))
        except OSError:
            sock.close()
            raise
        loop = asyncio.get_running_loop()
        self._transport, _ = await loop.create_datagram_endpoint(lambda: self, sock=sock)

    def ask(self, service: str = SERVICE) -> None:
        # Responders ignore a packet that is the same as a recent one, hence the random id.
        question = DNSOutgoing(_QUERY, multicast=False, id_=int.from_bytes(os.urandom(2)))
        question.add_question(DNSQuestion(service, _POINTER, _INTERNET))
        self.error = None
        self._transport.sendto(question.packets()[0], GROUP)

    def close(self) -> None:
        self._transport.abort()

    def datagram_received(self, data: bytes, addr: tuple[str, int]) -> None:
        packet = DNSIncoming(data)
        if packet.valid and packet.is_response():
            self._on_answer(packet.answers(), addr[0])

    def error_received(self, exc: Exception) -> None:
        self.error = exc


class MulticastDns(RecordUpdateListener):
    """mDNS on one set of interfaces. When they change, close it and open another."""

    def __init__(self, interfaces: Interfaces, on_sighting: Callable[[Sighting], None]) -> None:
        super().__init__()
        self.error: Exception | None = None
        """Why this node can neither announce itself nor receive multicast. It may still ask."""
        self._interfaces = interfaces
        self._on_sighting = on_sighting
        self._queriers: list[Querier] = []
        self._zeroconf: AsyncZeroconf | None = None
        self._id = os.urandom(8).hex()
        self._foreign: set[DNSRecord] = set()

    async def open(self) -> None:
        for host in self._interfaces.offered:
            querier = Querier(self._answered)
            with suppress(OSError):
                await querier.open(host)
                self._queriers.append(querier)
        try:
            self._zeroconf = AsyncZeroconf(interfaces=list(self._interfaces.offered))
        except (OSError, RuntimeError) as error:
            self.error = error
        else:
            self._zeroconf.zeroconf.async_add_listener(self, None)
            await self._zeroconf.zeroconf.async_wait_for_start()

    @property
    def send_error(self) -> Exception | None:
        """Why the last question could not be sent on the likeliest interface."""
        return self._queriers[0].error if self._queriers else None

    def ask(self) -> None:
        for querier in self._queriers:
            querier.ask()

    async def announce(self, record: NodeRecord) -> None:
        """The record is published until `close`. Cancelling this only ends the repeats."""
        if self._zeroconf is None:
            return
        hosts = self._interfaces.offered
        outer = [host for host in hosts if not is_loopback(host)][:MAX_ADDRESSES]
        info = ServiceInfo(
            SERVICE,
            f"{self._id}.{SERVICE}",
            port=record.port,
            server=f"{self._id}.local.",
            parsed_addresses=outer or list(hosts[:1]),
            properties={
                "version": VERSION,
                "match": record.match.hex(),
                "node": record.node.hex(),
            },
        )
        # The name is random, so there is no need to spend a second probing for a clash.
        await (await self._zeroconf.async_register_service(info, cooperating_responders=True))
        zeroconf = self._zeroconf.zeroconf
        for delay in REANNOUNCE_DELAYS:
            await asyncio.sleep(delay)
            zeroconf.async_send(zeroconf.generate_service_broadcast(info, None))

    async def close(self) -> None:
        for querier in self._queriers:
            querier.close()
        if self._zeroconf is not None:
            await self._zeroconf.async_close()

    def async_update_records(self, zc: Zeroconf, now: float, records: list[RecordUpdate]) -> None:
        heard = [update.new for update in records if not update.new.is_expired(now)]
        self._foreign = {
            record
            for record in heard
            if not getattr(record, "alias", record.name).startswith(self._id)
        }
        self._report(heard, from_this_machine=self._interfaces.offline)

    def async_update_records_complete(self) -> None:
        # zeroconf would keep ten thousand records of any size for us. We never look at them again.
        if self._zeroconf is not None:
            cache = self._zeroconf.zeroconf.cache
            cache.async_remove_records([each for each in self._foreign if cache.get(each)])
        self._foreign = set()

    def _answered(self, records: list[DNSRecord], source: str) -> None:
        self._report(records, from_this_machine=is_loopback(source))

    def _report(self, records: list[DNSRecord], *, from_this_machine: bool) -> None:
        for sighting in sightings(records, self._interfaces, from_this_machine=from_this_machine):
            self._on_sighting(sighting)
