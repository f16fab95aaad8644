"""A node's mDNS record: as this node publishes its own, and as it sees another's."""

from dataclasses import dataclass

from net.lan.address import Address
from net.wire.identity import NodeKey


@dataclass(frozen=True, slots=True)
class NodeRecord:
    match: bytes
    node: NodeKey
    port: int


@dataclass(frozen=True, slots=True)
class Sighting:
    """Anyone can forge one, so it only says where to try connecting."""

    match: bytes | None
    node: NodeKey | None
    """None, like `match`, if the record lacks the field, as one of a later version might."""
    addresses: tuple[Address, ...]
