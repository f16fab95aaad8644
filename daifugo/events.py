"""What a move brought about, in the order in which it happened. Seats are numbered clockwise."""

from dataclasses import dataclass

from daifugo.cards import Card, Suit
from daifugo.moves import Play
from daifugo.shape import Shape


@dataclass(frozen=True, slots=True)
class Played:
    seat: int
    play: Play
    shape: Shape
    bound: frozenset[Suit]
    """Every suit that is bound once these cards lie on the pile."""
    low_wins: bool
    """Whether the order is reversed once these cards lie on the pile."""


@dataclass(frozen=True, slots=True)
class Passed:
    seat: int
    away: bool = False
    """The table passed for a seat that is away, so this says nothing about its hand."""


@dataclass(frozen=True, slots=True)
class Gave:
    seat: int
    receiver: int
    count: int
    forced: bool
    """The cards had to be the giver's highest."""
    cards: tuple[Card, ...] | None
    """None for everyone but the giver and the receiver."""


@dataclass(frozen=True, slots=True)
class Revolted:
    seat: int
    revolution: bool
    """False when this revolution undid an earlier one."""


@dataclass(frozen=True, slots=True)
class Bound:
    seat: int
    suits: frozenset[Suit]
    """The suits that this play added to the bind."""


@dataclass(frozen=True, slots=True)
class WentOut:
    seat: int
    place: int
    """0 for the Rich Man."""


@dataclass(frozen=True, slots=True)
class Cleared:
    leader: int


Event = Played | Passed | Gave | Revolted | Bound | WentOut | Cleared
