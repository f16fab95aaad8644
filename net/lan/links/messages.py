"""The messages that open a connection and keep it up. A `Node` sees none of them."""

from typing import Annotated

from msgspec import Meta

from daifugo.seats import MOST_PLAYERS
from net.lan.address import MAX_PORT
from net.protocol.messages import MAX_LINKS
from net.protocol.settings import ShortText
from net.wire.codec import Bytes32, Count, TableId, Tagged, Value

MAX_SUMMARY = 120

Port = Annotated[int, Meta(ge=1, le=MAX_PORT)]
Epoch = Annotated[bytes, Meta(min_length=8, max_length=8)]


class Preface(Tagged, frozen=True, tag="daifugo"):
    """The first frame each way, in this and every later version."""

    version: Count


class Probe(Tagged, frozen=True, tag="probe"):
    """What table are you at?"""


class TableInfo(Tagged, frozen=True, tag="table"):
    """The answer to a probe: what anyone on the network may know of a table."""

    match: TableId
    node: Bytes32
    name: ShortText
    players: Annotated[tuple[ShortText, ...], Meta(max_length=MOST_PLAYERS)]
    """Empty if the table is private."""
    rules: Annotated[str, Meta(max_length=MAX_SUMMARY)]
    private: bool
    free_seats: Annotated[int, Meta(ge=0, le=MOST_PLAYERS)]
    started: bool
    knock: bool = False
    """A newcomer has to be let in."""
    over: bool = False
    """The match has ended, and I can give its end to a player who missed it."""


class Absent(Tagged, frozen=True, tag="absent"):
    """I am at no table, or I am not the node and match that you dialled."""


class Dial(Tagged, frozen=True, tag="dial"):
    match: TableId
    node: Bytes32
    """Whom the dialler expects."""
    ephemeral: Bytes32


class DialReply(Tagged, frozen=True, tag="answer"):
    ephemeral: Bytes32


class StreamHeader(Tagged, frozen=True, tag="stream"):
    """All my later frames are sealed, in the secretstream that has this header."""

    header: Annotated[bytes, Meta(min_length=24, max_length=24)]


class LinkProof(Value, frozen=True):
    """What each end signs with its node's key."""

    transcript: Bytes32
    dialler: bool
    port: Port
    """Where the signer listens."""
    epoch: Epoch
    """Drawn anew when the signer starts, wakes or loses an address: its older links are dead."""


class Chosen(Tagged, frozen=True, tag="chosen"):
    """From the node with the lower key: this connection is our one link."""


class Alive(Tagged, frozen=True, tag="alive"):
    """Sent when there has been nothing else to send, so that silence means a dead link."""


class Neighbour(Value, frozen=True):
    node: Bytes32
    host: Annotated[bytes, Meta(min_length=4, max_length=4)]
    port: Port


class Neighbours(Tagged, frozen=True, tag="neighbours"):
    """Every node that I am linked to, and where I see it listening."""

    nodes: Annotated[tuple[Neighbour, ...], Meta(max_length=MAX_LINKS)]
