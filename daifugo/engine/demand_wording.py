"""A `Demand` in words: for the prompt on a turn, and for the refusal of a play that misses it."""

from functools import reduce

from daifugo.cards import SUITS, Rank
from daifugo.engine.demand import Demand
from daifugo.engine.shape import Shape
from daifugo.phrase import Phrase
from daifugo.rules.row_wording import rank_word, row_cards


def describe_demand(demand: Demand) -> Phrase:
    """Every way to answer, as the end of a sentence such as "Your turn: ..."."""
    if demand.unbeatable:
        return Phrase("nothing can beat this")
    ways = [_stronger(demand)] if demand.ranks else []
    size, rank = demand.top.size, rank_word(demand.top.rank)
    if demand.equal and (demand.suits or demand.missing != size):
        ways.append(_more(size, rank))
    if ways and demand.suits:
        ways = [Phrase("{cards}, with {suits}", cards=_any_of(ways), suits=demand.suits)]
    ordinary = bool(ways)
    # Where stronger ranks would do, it goes without saying that jokers would too.
    if demand.jokers and demand.top.rank is Rank.JOKER:
        ways.append(Phrase("more jokers"))
    elif demand.jokers and (demand.locked or not demand.ranks):
        ways.append(Phrase("jokers on their own"))
    if demand.missing:
        ways.append(Phrase("{cards} to complete the four", cards=_more(demand.missing, rank)))
    if demand.spade_three:
        ways.append(Phrase("the 3 of spades"))
    ways += map(row_cards, demand.trumps)
    return _any_of(ways) if ordinary else Phrase("only {cards}", cards=_any_of(ways))


def _more(size: int, rank: Rank | Phrase) -> Phrase:
    if size == 1:
        return Phrase("another {rank}", rank=rank)
    return Phrase("{size} more {rank}s", size=size, rank=rank)


def _any_of(ways: list[Phrase]) -> Phrase:
    return reduce(lambda one, other: Phrase("{one}, or {other}", one=one, other=other), ways)


def _weakest(demand: Demand) -> Shape:
    return demand.top._replace(rank=demand.ranks[-1 if demand.low_wins else 0])


def _stronger(demand: Demand) -> Phrase:
    size, rank, weakest = demand.top.size, demand.top.rank, _weakest(demand)
    if weakest.run:
        first, last = weakest.ranks[0], weakest.ranks[-1]
        if demand.locked:
            return Phrase("the run from {first} to {last}", first=first, last=last)
        if demand.low_wins:
            return Phrase(
                "a run of {size}, {first} to {last} or lower", size=size, first=first, last=last
            )
        return Phrase(
            "a run of {size}, {first} to {last} or higher", size=size, first=first, last=last
        )
    if len(demand.sizes) == 1:
        cards = Phrase("one card") if size == 1 else Phrase("{size} of a kind", size=size)
    elif size == 1:
        cards = Phrase("a card or a set")
    else:
        cards = Phrase("{size} or more of a kind", size=size)
    if demand.locked:
        return Phrase("{cards}, of rank {rank} only", cards=cards, rank=weakest.rank)
    if demand.low_wins:
        return Phrase("{cards} below {rank}", cards=cards, rank=rank)
    return Phrase("{cards} above {rank}", cards=cards, rank=rank)


def why_refused(demand: Demand, shape: Shape) -> Phrase:
    """Why a play that the demand does not admit is refused, and what would do."""
    top = demand.top
    if demand.admits_but_for_suits(shape):
        lacking = tuple(suit for suit in SUITS if suit in demand.suits - shape.suits)
        return Phrase("The pile is bound: your play needs {suits}.", suits=lacking)
    if not shape.run and (shape.rank, shape.size) == (top.rank, demand.missing):
        return Phrase("A joker cannot complete four of a rank. Play something else, or pass.")
    more_jokers = demand.jokers and top.rank is Rank.JOKER
    if demand.equal or demand.trumps or demand.missing or more_jokers:
        return Phrase("That will not do. Play {demand}, or pass.", demand=describe_demand(demand))
    if not demand.ranks:
        return _no_rank_would_do(demand)
    if shape.run != top.run or shape.size not in demand.sizes:
        if top.run:
            return Phrase("Play a run of exactly {size}, or pass.", size=top.size)
        if len(demand.sizes) == 1:
            return Phrase("Play exactly {size} of a rank, or pass.", size=top.size)
        return Phrase("Play at least {size} of a rank, or pass.", size=top.size)
    weakest = _weakest(demand).ranks
    if demand.locked:
        return Phrase("Ranks are locked: play exactly {ranks}, or pass.", ranks=weakest)
    if top.run:
        return Phrase("That run is too weak. The weakest that would do is {ranks}.", ranks=weakest)
    if demand.low_wins:
        return Phrase("Low cards win now: play below {rank}, or pass.", rank=top.rank)
    return Phrase("Play a rank above {rank}, or pass.", rank=top.rank)


def _no_rank_would_do(demand: Demand) -> Phrase:
    rank = demand.top.rank
    if demand.spade_three:
        return Phrase("Only the 3 of spades beats a lone joker. Play it, or pass.")
    if demand.jokers:
        return Phrase("No rank beats {rank} now. Play jokers alone, or pass.", rank=rank)
    if demand.top.run:
        return Phrase("No run can beat that one. Pass.")
    if rank is Rank.JOKER:
        return Phrase("Nothing beats jokers played on their own. Pass.")
    return Phrase("Nothing beats {rank} now. Pass.", rank=rank)
