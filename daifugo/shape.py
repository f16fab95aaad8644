"""What a play counts as, and whether it may go on the pile."""

from typing import NamedTuple

from daifugo.cards import SUITS, Rank, Suit
from daifugo.errors import IllegalMove
from daifugo.moves import Play
from daifugo.phrase import Phrase
from daifugo.rules import Rules

NO_SUITS: frozenset[Suit] = frozenset()


class Shape(NamedTuple):
    """A play with its jokers resolved: all that a later play has to answer."""

    rank: Rank
    size: int
    suits: frozenset[Suit]


def shape_of(play: Play, bound: frozenset[Suit], low_wins: bool) -> Shape:
    faces = (*play.naturals, *play.jokers)
    if not faces:
        raise IllegalMove(Phrase("Name some cards, like 4S 4H, or pass."))
    ranks = {rank for rank, _ in faces if rank is not None}
    if len(ranks) > 1:
        raise IllegalMove(Phrase("Cards played together must all be of one rank."))
    named = [suit for _, suit in faces if suit is not None]
    suits = frozenset(named)
    if len(suits) < len(named):
        raise IllegalMove(Phrase("That names one card twice. Give the joker another suit."))
    lacking = [suit for suit in SUITS if suit in bound and suit not in suits]
    rank = ranks.pop() if ranks else Rank.THREE if low_wins else Rank.TWO
    return Shape(rank, len(faces), suits.union(lacking[: len(faces) - len(named)]))


def check_answer(
    rules: Rules, shape: Shape, top: Shape, bound: frozenset[Suit], low_wins: bool
) -> None:
    if rules.count == "exact" and shape.size != top.size:
        raise IllegalMove(Phrase("Play exactly {size} of a rank, or pass.", size=top.size))
    if shape.size < top.size:
        raise IllegalMove(Phrase("Play at least {size} of a rank, or pass.", size=top.size))
    if low_wins and shape.rank >= top.rank:
        raise IllegalMove(Phrase("Low cards win now: play below {rank}, or pass.", rank=top.rank))
    if not low_wins and shape.rank <= top.rank:
        raise IllegalMove(Phrase("Play a rank above {rank}, or pass.", rank=top.rank))
    if not bound <= shape.suits:
        lacking = tuple(suit for suit in SUITS if suit in bound - shape.suits)
        raise IllegalMove(Phrase("The pile is bound: your play needs {suits}.", suits=lacking))


def suits_bound_by(rules: Rules, play: Play, shape: Shape, top: Shape | None) -> frozenset[Suit]:
    if play.bind is None:
        alike = top is not None and shape.suits == top.suits and shape.size == len(shape.suits)
        return shape.suits if rules.shibari == "automatic" and alike else NO_SUITS
    if rules.shibari != "declared":
        raise IllegalMove(Phrase("Binds are not declared at this table. Leave out bind."))
    shared = shape.suits & top.suits if top else NO_SUITS
    if not shared or not play.bind <= shared:
        raise IllegalMove(Phrase("You can bind only a suit that the play you beat has too."))
    return play.bind or shared
