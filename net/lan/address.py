"""Where a node listens: as a person types it, and as mDNS tells it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.wire.identity import NodeKey

MAX_PORT = 65535

_HOST_AND_PORT = re.compile(r"([A-Za-z0-9][A-Za-z0-9._-]*):([0-9]{1,20})")


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


Contacts = Mapping[NodeKey, tuple[Address, ...]]
"""The nodes of a match, and where each has been reached."""


def parse_address(text: str) -> Address | None:
    """The address that a person typed, or None if the text is not shaped like HOST:PORT."""
    found = _HOST_AND_PORT.fullmatch(text.strip())
    if found is None:
        return None
    host, port = found[1], int(found[2])
    if not 1 <= port <= MAX_PORT:
        raise Refusal(
            Phrase("There is no port {port}. Copy the address from your friend's lobby.", port=port)
        )
    return Address(host, port)


@dataclass(frozen=True, slots=True)
class NodeRecord:
    """What this node publishes by mDNS."""

    match: bytes
    node: NodeKey
    port: int


@dataclass(frozen=True, slots=True)
class Sighting:
    """Another's mDNS record. Anyone can forge one, so it only says where to try connecting."""

    match: bytes | None
    node: NodeKey | None
    """None, like `match`, if the record lacks the field, as one of a later version might."""
    addresses: tuple[Address, ...]
