"""The plays that are worth judging: the sets and runs in a hand, of a size and rank that may do."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, groupby

from daifugo.cards import JOKER, RANKS, SPADE_THREE, SUITS, Card, Rank, Suit
from daifugo.engine.demand import Demand
from daifugo.engine.shape import SHORTEST_RUN
from daifugo.moves import Joker, Play
from daifugo.rules.ruleset import Rules

_UNNAMED = Joker()
_ANY_SIZE = range(1, len(RANKS) + 1)
"""The longest run is longer than the largest set."""


def candidates(rules: Rules, demand: Demand | None, hand: Sequence[Card]) -> Iterator[Play]:
    """Plays from a sorted hand, the plainest first and without binds.

    They include every legal play. Some lack a bound suit or repeat another, so judge each.
    """
    jokers = hand.count(JOKER)
    naturals = hand[: len(hand) - jokers]
    # A joker's suit is worth naming only where it could start a bind.
    # Only an automatic bind counts how often a suit is shown.
    suits = SUITS if rules.shibari != "off" and rules.shibari_jokers else ()
    if rules.shibari == "automatic":
        suits = tuple(suit for suit in suits for _ in range(rules.decks))
    ranks, sizes = (RANKS, _ANY_SIZE) if demand is None else (demand.ranks, demand.sizes)
    on_a_run = demand is not None and demand.top.run
    if not on_a_run:
        yield from _sets(naturals, jokers, ranks, sizes, suits)
    if rules.runs != "off" and (demand is None or on_a_run):
        yield from _runs(naturals, jokers, ranks, sizes)
    if jokers and not on_a_run:
        yield from _jokers_alone(jokers, ranks, sizes, suits)
    if demand is None:
        return
    if demand.spade_three:
        if SPADE_THREE in naturals:
            yield Play((SPADE_THREE,))
        if jokers:
            yield Play((), (Joker(*SPADE_THREE),))
    if demand.missing:
        yield from completing_sets(demand, naturals)
    others: list[tuple[Rank, int | None]] = [
        (rank, row.count) for row in demand.trumps for rank in RANKS if row.rank in (None, rank)
    ]
    if demand.equal:
        others.insert(0, (demand.top.rank, demand.top.size))
    for rank, size in others:
        sizes = range(size, size + 1) if size else _ANY_SIZE
        yield from _sets(naturals, jokers, (rank,), sizes, suits)
        yield from _jokers_alone(jokers, (rank,), sizes, suits)


def completing_sets(demand: Demand, hand: Sequence[Card]) -> Iterator[Play]:
    """Each set from a sorted hand that would be a completion."""
    size = demand.missing
    return _sets(hand, 0, (demand.top.rank,), range(size, size + 1), ())


def _sets(
    naturals: Sequence[Card],
    jokers: int,
    ranks: Sequence[Rank],
    sizes: range,
    suits: tuple[Suit, ...],
) -> Iterator[Play]:
    for rank, group in groupby(naturals, key=lambda card: card.rank):
        if rank not in ranks:
            continue
        held = tuple(group)
        for size in range(max(1, sizes.start - jokers), min(len(held) + 1, sizes.stop)):
            for cards in dict.fromkeys(combinations(held, size)):
                if size in sizes:
                    yield Play(cards)
                for wild in range(1, jokers + 1):
                    if size + wild in sizes:
                        for names in _namings(_UNNAMED, rank, _unshown(suits, cards), wild):
                            yield Play(cards, names)


def _unshown(suits: tuple[Suit, ...], cards: Sequence[Card]) -> tuple[Suit, ...]:
    """The suits that are left for jokers once each card has taken its own."""
    left = list(suits)
    for card in cards:
        if card.suit in left:
            left.remove(card.suit)
    return tuple(left)


def _jokers_alone(
    jokers: int, ranks: Sequence[Rank], sizes: range, suits: tuple[Suit, ...]
) -> Iterator[Play]:
    for wild in range(sizes.start, min(jokers + 1, sizes.stop)):
        yield Play((), (_UNNAMED,) * wild)
        for rank in ranks:
            for names in _namings(Joker(rank), rank, suits, wild):
                yield Play((), names)


@cache
def _namings(
    suitless: Joker, rank: Rank, suits: tuple[Suit, ...], wild: int
) -> tuple[tuple[Joker, ...], ...]:
    """Each way to give some of these suits to none, some or all of `wild` jokers."""
    return tuple(
        (suitless,) * (wild - named) + tuple(Joker(rank, suit) for suit in chosen)
        for named in range(wild + 1)
        for chosen in dict.fromkeys(combinations(suits, named))
    )


def _runs(
    naturals: Sequence[Card], jokers: int, ranks: Sequence[Rank], sizes: range
) -> Iterator[Play]:
    by_suit = [{card.rank: card for card in naturals if card.suit is suit} for suit in SUITS]
    long_enough = [
        (suit, held)
        for suit, held in zip(SUITS, by_suit, strict=True)
        if len(held) + jokers >= max(SHORTEST_RUN, sizes.start)
    ]
    for low in ranks:
        onward = RANKS[low - Rank.THREE :]
        for suit, held in long_enough:
            gaps: list[Rank] = []
            for size, rank in enumerate(onward[: sizes.stop - 1], 1):
                if rank not in held:
                    gaps.append(rank)
                    if len(gaps) > jokers:
                        break
                if size >= SHORTEST_RUN and size in sizes:
                    cards = [held[rank] for rank in onward[:size] if rank in held]
                    yield from _run_fillings(cards, gaps, suit, jokers - len(gaps))


def _run_fillings(cards: list[Card], gaps: list[Rank], suit: Suit, spare: int) -> Iterator[Play]:
    """One run, with jokers in its gaps and spare jokers standing in for cards that are kept."""
    for size in range(spare + 1):
        for kept in combinations(cards, size):
            wild = sorted([*gaps, *(card.rank for card in kept)])
            played = tuple(card for card in cards if card not in kept)
            yield Play(played, tuple(Joker(rank, suit) for rank in wild))
