"""The acts of a deal: each seat's steps and moves."""

from typing import Annotated

from msgspec import Meta

from daifugo.seats import MOST_PLAYERS
from net.wire.codec import Bytes32, Count, Tagged

MOST_CARDS = 108

Row = Annotated[bytes, Meta(max_length=32 * MOST_CARDS)]
"""Points or scalars, end to end."""
DeckPosition = Annotated[int, Meta(ge=0, lt=MOST_CARDS)]
Positions = Annotated[tuple[DeckPosition, ...], Meta(max_length=MOST_CARDS)]
ProofBytes = Annotated[bytes, Meta(max_length=32 * (4 * MOST_CARDS + 6))]
"""The longest is the proof of a shuffle."""


class DealAct(Tagged, frozen=True):
    deal: Count
    seat: Annotated[int, Meta(ge=0, lt=MOST_PLAYERS)]


class Commit(DealAct, frozen=True, tag="commit"):
    commitment: Bytes32
    box_key: Bytes32


class Shuffle(DealAct, frozen=True, tag="shuffle"):
    points: Row


class ProveShuffle(DealAct, frozen=True, tag="prove"):
    """An act of its own, so that the next seat can shuffle while this proof is being made."""

    proof: ProofBytes


class Lock(DealAct, frozen=True, tag="lock"):
    points: Row


class Unlock(DealAct, frozen=True, tag="unlock"):
    """The seat's scalars for the positions that other seats own, in order of position."""

    scalars: Row
    proof: ProofBytes = b""


class Claim(DealAct, frozen=True, tag="claim"):
    """Whether the seat holds the card that leads. A seat that does shows it."""

    holds: bool
    position: DeckPosition = 0
    scalar: Row = b""


class Turn(DealAct, frozen=True, tag="turn"):
    """Any move but a gift, with the first owner's scalar for each card that it shows."""

    decision: Count
    move: Annotated[str, Meta(max_length=256)]
    positions: Positions
    scalars: Row


class Gift(DealAct, frozen=True, tag="gift"):
    decision: Count
    positions: Positions
    box: Row


class Dispute(DealAct, frozen=True, tag="dispute"):
    """A gift will not open. The seat gives up its box key, so that everyone can try."""

    box_seed: Bytes32 = bytes(32)


class Reveal(DealAct, frozen=True, tag="reveal"):
    seed: Bytes32


SeatAct = Commit | Shuffle | ProveShuffle | Lock | Unlock | Claim | Turn | Gift | Dispute | Reveal
