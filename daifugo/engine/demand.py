"""What would beat the pile, as one value.

The engine judges plays by it and lists moves from it, and prompts and refusals put it into words,
so none of them can disagree with another.
"""

from collections.abc import Sequence
from typing import NamedTuple

from daifugo.cards import RANKS, SUITS, Rank, Suit
from daifugo.engine.events import Played
from daifugo.engine.shape import LONE_SPADE_THREE, Shape
from daifugo.moves import Play
from daifugo.rules.rows import LARGEST_SET, EffectRow
from daifugo.rules.ruleset import Rules

# Every play is judged here, and looking up an enum's member is slow.
_THREE, _JOKER = Rank.THREE, Rank.JOKER


class Demand(NamedTuple):
    """Every way to answer the last play. None of them counts on a joker that is in that play."""

    top: Shape
    ranks: tuple[Rank, ...]
    """The ranks that beat `top`, lowest first. A run goes by its lowest card."""
    sizes: range
    """How many cards a play of one of `ranks` may have."""
    suits: frozenset[Suit]
    """The bound suits. Every answer but a trump or the 3 of spades must hold them."""
    low_wins: bool
    locked: bool
    """Ranks are locked, so `ranks` has the very next one at most."""
    equal: bool
    """The same rank and size as `top` would do."""
    jokers: bool
    """Unnamed jokers on their own would do, since they beat every rank."""
    spade_three: bool
    trumps: tuple[EffectRow, ...]
    missing: int = 0
    """How many more cards of `top`'s rank would be a completion. 0 if there can be none."""

    @property
    def unbeatable(self) -> bool:
        ways = (self.ranks, self.equal, self.jokers, self.spade_three, self.trumps, self.missing)
        return not any(ways)

    def is_completed_by(self, play: Play) -> bool:
        cards = play.naturals
        if play.jokers or not 0 < len(cards) == self.missing:
            return False
        return all(card.rank is self.top.rank for card in cards)

    def admits(self, shape: Shape) -> bool:
        """Whether the shape beats the pile. A completion need not."""
        if self.admits_but_for_suits(shape) and self.suits <= shape.suits:
            return True
        return (self.spade_three and shape == LONE_SPADE_THREE) or self._is_trump(shape)

    def _is_trump(self, shape: Shape) -> bool:
        return not shape.run and any(row.fits(shape.rank, shape.size) for row in self.trumps)

    def admits_but_for_suits(self, shape: Shape) -> bool:
        rank, size, _, run = shape
        if run != self.top.run or size not in self.sizes:
            return False
        if rank is _JOKER:
            return self.jokers
        return rank in self.ranks or (self.equal and (rank, size) == self.top[:2])


def next_rank(rules: Rules, top: Shape, low_wins: bool) -> int:
    """The `rank` of the weakest shape that beats `top`. It may lie beyond the 3 or the 2."""
    step = top.size if top.run and rules.runs == "above" else 1
    return top.rank - step if low_wins else top.rank + step


def demand_after(rules: Rules, pile: Sequence[Played], locked: bool) -> Demand:
    last = pile[-1]
    top, low_wins = last.shape, last.low_wins
    rank, size, _, run = top
    spare_jokers = rules.jokers * rules.decks - len(last.play.jokers)
    ranks: tuple[Rank, ...] = ()
    if rank is not _JOKER and (run or size <= len(SUITS) * rules.decks + spare_jokers):
        possible = RANKS[: len(RANKS) - size + 1] if run else RANKS
        at = next_rank(rules, top, low_wins) - _THREE
        if 0 <= at < len(possible):
            ranks = (possible[at],) if locked else possible[: at + 1] if low_wins else possible[at:]
    largest = size if run or rules.count == "exact" else LARGEST_SET * rules.decks
    # Jokers that beat every rank have no equal, so only more of them can answer them.
    fewest = size + (rank is _JOKER)
    jokers = rules.joker_rank == "top" and not run and fewest <= min(largest, spare_jokers)
    if trumps := rules.effect_table.trumps:
        trumps = tuple(
            row for row in trumps if (row.count or 1) <= _left(rules, row.rank, last) + spare_jokers
        )
    return Demand(
        top,
        ranks,
        range(fewest if jokers else size, largest + 1),
        last.bound,
        low_wins,
        locked,
        rules.equal != "never" and not locked and _can_be_equalled(rules, last, spare_jokers),
        jokers,
        rules.spade_three and rank is _JOKER and size == 1,
        trumps,
        0 if rules.completion == "no" else _missing_from_four(pile),
    )


def _missing_from_four(pile: Sequence[Played]) -> int:
    rank, in_a_row = pile[-1].shape.rank, 0
    for played in reversed(pile):
        if played.shape.run or played.shape.rank is not rank:
            break
        in_a_row += played.shape.size
    return 4 - in_a_row if 0 < in_a_row < 4 and rank is not _JOKER else 0


def _can_be_equalled(rules: Rules, last: Played, spare_jokers: int) -> bool:
    top = last.shape
    if top.run or top.rank is _JOKER:
        return False
    suits = [card.suit for card in last.play.naturals]
    bound_and_gone = sum(suits.count(suit) >= rules.decks for suit in last.bound)
    left = _left(rules, top.rank, last)
    return bound_and_gone <= spare_jokers and top.size <= left + spare_jokers


def _left(rules: Rules, rank: Rank | None, last: Played) -> int:
    """How many cards of the rank are not in the last play. None stands for any other rank."""
    return len(SUITS) * rules.decks - sum(card.rank is rank for card in last.play.naturals)
