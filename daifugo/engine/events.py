"""What a move brought about, in the order in which it happened. Seats are numbered clockwise.

An effect has one event whichever row set it off, and the event's `row` says which. So a family's
`4:give` is told by `SevenGive`, which is named after the best-known row with that effect.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar

from daifugo.cards import DIAMOND_THREE, Card, Rank, Suit
from daifugo.engine.debt import Action
from daifugo.engine.shape import Shape
from daifugo.moves import Play
from daifugo.rules.named_rows import NAMED_ROWS
from daifugo.rules.rows import EffectRow


@dataclass(frozen=True, slots=True)
class Played:
    seat: int
    play: Play
    shape: Shape
    bound: frozenset[Suit]
    """Every suit that is bound once these cards lie on the pile."""
    low_wins: bool
    """Whether the order is reversed once these cards lie on the pile."""
    completes: bool = field(default=False, repr=False)
    """The play is a completion. `Completed` comes next."""


@dataclass(frozen=True, slots=True)
class Completed:
    """The play made four of its rank. The pile is cleared once its rows have acted."""

    seat: int
    out_of_turn: bool = False


@dataclass(frozen=True, slots=True)
class Passed:
    seat: int
    away: bool = False
    """The table passed for a seat that is away, so this says nothing about its hand."""
    locked_out: bool = False
    """The seat sits out until the pile is cleared."""


@dataclass(frozen=True, slots=True)
class Gave:
    seat: int
    receiver: int
    count: int
    forced: bool
    """The cards had to be the giver's highest."""
    cards: tuple[Card, ...] | None
    """None for everyone but the giver and the receiver."""
    exchange: bool = True
    """False for a gift that a play set off."""


@dataclass(frozen=True, slots=True)
class Revolted:
    seat: int
    revolution: bool
    """False when this revolution undid an earlier one."""
    row: EffectRow | None = field(default=None, repr=False)
    """None when the size of the play made it one."""


@dataclass(frozen=True, slots=True)
class Bound:
    seat: int
    suits: frozenset[Suit]
    """The suits that this play added to the bind."""
    automatic: bool = False
    """The suits matched, and nobody had to ask."""


@dataclass(frozen=True, slots=True)
class WentOut:
    """A seat has gone out by the rules. One that may not is `Fouled` instead."""

    seat: int
    place: int
    """0 for the Rich Man."""


@dataclass(frozen=True, slots=True)
class Cleared:
    leader: int


@dataclass(frozen=True, slots=True)
class DiamondLead:
    """The 3 of diamonds has settled who leads the round."""

    seat: int
    held: bool
    """False when the card was set aside, so that whoever was dealt to first leads."""
    card: ClassVar[Card] = DIAMOND_THREE


@dataclass(frozen=True, slots=True)
class CardLead:
    """As `DiamondLead`, for any other card that leads."""

    seat: int
    held: bool
    card: Card


@dataclass(frozen=True, slots=True)
class ElevenBack:
    """A `back` row has reversed the order until the pile is cleared."""

    seat: int
    low_wins: bool
    row: EffectRow = field(default=NAMED_ROWS["eleven_back"].row, repr=False)


@dataclass(frozen=True, slots=True)
class ElevenBackEnded:
    """Follows the `Cleared` that undid an eleven-back."""

    low_wins: bool


@dataclass(frozen=True, slots=True)
class Reversed:
    """A `reverse` row has changed the direction of play."""

    seat: int
    clockwise: bool
    row: EffectRow = field(default=NAMED_ROWS["nine_reverse"].row, repr=False)


@dataclass(frozen=True, slots=True)
class NumberLocked:
    """The play was of the very next rank, and now each reply must be one step on."""

    seat: int


@dataclass(frozen=True, slots=True)
class SevenGive:
    """A `give` row lets the seat give up to `size` cards. `Gave` or `Declined` comes next."""

    seat: int
    receiver: int
    size: int
    row: EffectRow = field(default=NAMED_ROWS["seven_give"].row, repr=False)


@dataclass(frozen=True, slots=True)
class TenDiscard:
    """A `discard` row lets the seat drop up to `size` cards. `Discarded` or `Declined` is next."""

    seat: int
    size: int
    row: EffectRow = field(default=NAMED_ROWS["ten_discard"].row, repr=False)


@dataclass(frozen=True, slots=True)
class BombOffered:
    """A `bomb` row lets the seat name up to `size` ranks. `Bombed` or `Declined` comes next."""

    seat: int
    size: int
    row: EffectRow


@dataclass(frozen=True, slots=True)
class Bombed:
    """The seat named these ranks. A `Discarded` or a `Declined` follows from each seat in turn."""

    seat: int
    ranks: tuple[Rank, ...]


@dataclass(frozen=True, slots=True)
class Discarded:
    """Cards thrown away face up."""

    seat: int
    cards: tuple[Card, ...]
    bombed: bool = field(default=False, repr=False)
    """A bomb took them."""


@dataclass(frozen=True, slots=True)
class Declined:
    """The seat gave, discarded or bombed nothing."""

    seat: int
    action: Action
    away: bool = False
    bombed: bool = field(default=False, repr=False)
    """This answers a bomb: unless it is away, the seat holds no card of the named ranks."""


class Foul(StrEnum):
    """What a seat may not go out with."""

    JOKER = "joker"
    TWO = "two"
    THREE = "three"
    """The strongest rank in a revolution."""
    EIGHT_CUT = "eight_cut"
    SPADE_THREE = "spade_three"


@dataclass(frozen=True, slots=True)
class Fouled:
    """A forbidden finish. The play stands, and the seat takes the lowest free place."""

    seat: int
    foul: Foul
    place: int


@dataclass(frozen=True, slots=True)
class Bankrupted:
    """The last round's Rich Man drops out, cards in hand, because `by` was first out."""

    seat: int
    by: int


@dataclass(frozen=True, slots=True)
class Overthrown:
    """Gekokujo: the last round's Poor Man was first out, which ends the round."""

    seat: int


@dataclass(frozen=True, slots=True)
class EightCut:
    """8s end the pile. `Cleared` comes next."""

    seat: int


@dataclass(frozen=True, slots=True)
class SpadeThree:
    """The 3 of spades has beaten a lone joker. `Cleared` comes next."""

    seat: int


@dataclass(frozen=True, slots=True)
class RowClear:
    """A `clear` or `trump` row ends the pile. `Cleared` comes next."""

    seat: int
    row: EffectRow


@dataclass(frozen=True, slots=True)
class FourClear:
    """Equal plays in a row have come to four cards. `Cleared` comes next."""

    seat: int


@dataclass(frozen=True, slots=True)
class EqualClear:
    """A play of the same rank and size as the last ends the pile. `Cleared` comes next."""

    seat: int


@dataclass(frozen=True, slots=True)
class OutClear:
    """The pile ends because its player is out. `Cleared` comes next."""

    seat: int


@dataclass(frozen=True, slots=True)
class Skipped:
    """The seat loses its turn to a play made by `by`."""

    seat: int
    by: int
    row: EffectRow | None = field(default=NAMED_ROWS["five_skip"].row, repr=False)
    """None when it is skipped because the play equalled the last."""


Event = (
    Played
    | Passed
    | Gave
    | Revolted
    | Bound
    | WentOut
    | Cleared
    | DiamondLead
    | ElevenBack
    | ElevenBackEnded
    | Reversed
    | NumberLocked
    | SevenGive
    | TenDiscard
    | Discarded
    | Declined
    | Fouled
    | Bankrupted
    | EightCut
    | SpadeThree
    | Skipped
    | CardLead
    | BombOffered
    | Bombed
    | Overthrown
    | RowClear
    | FourClear
    | EqualClear
    | OutClear
    | Completed
)
