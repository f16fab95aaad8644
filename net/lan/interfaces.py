"""This machine's own IPv4 addresses, and which other addresses are safe to dial."""

import os
import re
import socket
import struct
import sys
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Interface, IPv4Network

import ifaddr

from daifugo.errors import Refusal
from daifugo.phrase import Phrase

LOOPBACK = "127.0.0.1"

# The last is the shared address space, which overlay networks such as Tailscale use.
_HOME_NETWORKS = tuple(
    map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "100.64.0.0/10"))
)
# Linux and macOS name an interface by its driver. Windows gives a description in words.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|docker|feth|ipsec|lx[cd]br|podman|ppp|tap|u?tun|vbox|veth|virbr"
    r"|vm|vnic|wg|zt)|hyper-v|tailscale|tunnel|virtual|vpn|wireguard|zerotier",
    re.IGNORECASE,
)

_SIOCGIFFLAGS, _IFF_RUNNING = 0x8913, 0x40
_IFREQ = struct.Struct("16sH22x")


def is_loopback(host: str) -> bool:
    return host.startswith("127.")


def can_bind(host: str) -> bool:
    """Windows lists a 169.254 address for an adapter that is unplugged, but cannot use it."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_STREAM) as sock:
            sock.bind((host, 0))
    except OSError:
        return False
    return True


def is_connected(name: str) -> bool:
    """Linux keeps the fixed address of a card that has no cable, and lets a program bind it."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sock:
            answer = fcntl.ioctl(sock, _SIOCGIFFLAGS, _IFREQ.pack(os.fsencode(name), 0))
            return bool(_IFREQ.unpack(answer)[1] & _IFF_RUNNING)
    return True


@dataclass(frozen=True, slots=True)
class Interface:
    name: str
    address: IPv4Interface
    connected: bool = True
    """If not, its address is given to nobody, but its links may yet outlive the gap."""

    @property
    def host(self) -> str:
        return str(self.address.ip)

    @property
    def virtual(self) -> bool:
        """A guess, from its name, that it leads to virtual machines or a VPN and not to the LAN."""
        return _VIRTUAL.search(self.name) is not None


@dataclass(frozen=True, slots=True)
class Interfaces:
    """The interfaces in use, the likeliest to reach a friend first."""

    ranked: tuple[Interface, ...]
    pinned: str | None = None
    """The one address that the player asked for."""

    @classmethod
    def scan(cls, pinned: str | None = None) -> "Interfaces":
        try:
            adapters = list(ifaddr.get_adapters())
        except OSError:  # Some sandboxes forbid asking. Joining by address needs no answer.
            adapters = []
        found = [
            Interface(
                adapter.nice_name,
                IPv4Interface((each.ip, each.network_prefix)),
                is_connected(adapter.nice_name),
            )
            for adapter in adapters
            for each in adapter.ips
            # Windows gives 255 for a prefix length that it does not know.
            if isinstance(each.ip, str) and each.network_prefix <= 32 and can_bind(each.ip)
        ]
        chosen = (interface for interface in found if pinned in (None, interface.host))
        return cls(tuple(sorted(chosen, key=_rank)), pinned)

    @classmethod
    def choose(cls, pinned: str | None) -> "Interfaces":
        """As `scan`, but raises `Refusal` if this machine does not have the pinned address."""
        interfaces = cls.scan(pinned)
        if pinned is not None and not interfaces.ranked:
            raise Refusal(
                Phrase(
                    "{address} is not an IPv4 address of this machine. "
                    "Leave --interface out, or give one of these: {addresses}.",
                    address=pinned,
                    addresses=cls.scan().hosts,
                )
            )
        return interfaces

    @property
    def hosts(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(interface.host for interface in self.ranked))

    @property
    def offered(self) -> tuple[str, ...]:
        """The addresses to give to others."""
        return tuple(dict.fromkeys(it.host for it in self.ranked if it.connected or self.pinned))

    @property
    def best(self) -> str:
        return self.pinned or next(iter(self.offered), LOOPBACK)

    @property
    def offline(self) -> bool:
        """Whether only programs on this machine can be reached."""
        return all(map(is_loopback, (self.best, *self.hosts)))

    def distance(self, host: str) -> int:
        """The rank of the interface whose subnet holds an address; past the last if none does."""
        address = IPv4Address(host)
        near = (n for n, each in enumerate(self.ranked) if address in each.address.network)
        return next(near, len(self.ranked))

    def is_elsewhere(self, host: str) -> bool:
        """Whether a host is on none of this machine's subnets. False for a name, or if offline."""
        with suppress(ValueError):
            return not (self.offline or is_loopback(host)) and self.distance(host) == len(
                self.ranked
            )
        return False

    def may_dial(self, host: str, *, from_this_machine: bool) -> bool:
        """Whether to dial an address that came from an mDNS record or from a peer.

        Nobody may point this node at the internet, and only a program on this machine may point
        it at this machine's loopback.
        """
        if is_loopback(host):
            return from_this_machine and (self.pinned is None or self.offline)
        if self.offline:
            return False
        on_our_subnets = self.distance(host) < len(self.ranked)
        return on_our_subnets or any(IPv4Address(host) in network for network in _HOME_NETWORKS)


def _rank(interface: Interface) -> tuple[bool, bool, bool, bool, int]:
    address = interface.address.ip
    home_ranks = (n for n, network in enumerate(_HOME_NETWORKS) if address in network)
    return (
        not interface.connected,
        address.is_loopback,
        interface.virtual,
        address.is_link_local,
        next(home_ranks, len(_HOME_NETWORKS)),
    )
