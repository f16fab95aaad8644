"""What a play counts as: a set, a run or jokers above every rank."""

from typing import NamedTuple

from daifugo.cards import SUITS, Rank, Suit
from daifugo.errors import IllegalMove
from daifugo.moves import FACES, Play
from daifugo.phrase import Phrase
from daifugo.rules.ruleset import Rules

NO_SUITS: frozenset[Suit] = frozenset()
SHORTEST_RUN = 3


class Shape(NamedTuple):
    """A play with its jokers resolved: all that a later play has to answer."""

    rank: Rank
    """Of a run, its lowest in the normal order. `Rank.JOKER` for jokers that beat every rank."""
    size: int
    suits: frozenset[Suit]
    run: bool = False

    @property
    def ranks(self) -> tuple[Rank, ...]:
        """Every rank in the play, once."""
        return tuple(map(Rank, range(self.rank, self.rank + (self.size if self.run else 1))))


LONE_SPADE_THREE = Shape(Rank.THREE, 1, frozenset({Suit.SPADES}))


def strongest(low_wins: bool) -> Rank:
    return Rank.THREE if low_wins else Rank.TWO


def shape_of(
    rules: Rules, play: Play, top: Shape | None, bound: frozenset[Suit], low_wins: bool
) -> Shape:
    """Raises `IllegalMove` for cards that do not go together."""
    faces = play.naturals + play.jokers
    size = len(faces)
    if not size or not FACES.issuperset(faces):
        raise IllegalMove(Phrase("Name some cards, like 4S 4H, or pass."))
    ranks = {rank for rank, _ in faces if rank is not None}
    if len(ranks) > 1:
        return _run(rules, play, low_wins)
    # One card with jokers is a set, unless only a run will do.
    if top and top.run and ranks and len(play.naturals) <= 1 and size >= SHORTEST_RUN:
        as_a_set = rules.effect_table[min(ranks), size, False]
        if not as_a_set.trump:
            return _run(rules, play, low_wins)
    named = [suit for _, suit in faces if suit is not None]
    suits = frozenset(named)
    if len(suits) < len(named):
        if rules.decks == 1:
            raise IllegalMove(Phrase("That names one card twice. Name each card only once."))
        if max(map(named.count, suits)) > rules.decks:
            raise IllegalMove(Phrase("That names one card three times. There are only two of it."))
    if bound and len(named) < size:
        lacking = [suit for suit in SUITS if suit in bound and suit not in suits]
        suits = suits.union(lacking[: size - len(named)])
    if ranks:
        return Shape(ranks.pop(), size, suits)
    return Shape(Rank.JOKER if rules.joker_rank == "top" else strongest(low_wins), size, suits)


def _run(rules: Rules, play: Play, low_wins: bool) -> Shape:
    if rules.runs == "off":
        raise IllegalMove(Phrase("Cards played together must all be of one rank."))
    faces = play.naturals + play.jokers
    size = len(faces)
    ranks = sorted(rank for rank, _ in faces if rank is not None)
    suits = frozenset(suit for _, suit in faces if suit is not None)
    spare = size - (ranks[-1] - ranks[0] + 1)
    if size < SHORTEST_RUN or len(suits) != 1 or len(set(ranks)) < len(ranks) or spare < 0:
        raise IllegalMove(
            Phrase("Play cards of one rank, or a run: three or more in sequence in one suit.")
        )
    if size > Rank.TWO - Rank.THREE + 1:
        raise IllegalMove(Phrase("A run cannot go past the 3 or the 2. Leave out a joker."))
    # Jokers that fill no gap extend the strong end as far as it goes, and then the weak end.
    low = max(ranks[0] - spare, Rank.THREE) if low_wins else min(ranks[0], Rank.TWO - size + 1)
    return Shape(Rank(low), size, suits, run=True)
