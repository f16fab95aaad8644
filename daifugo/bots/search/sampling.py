"""Deals that fit all that one seat has seen, each about as often as it is likely.

Many Metropolis walks run side by side: two unseen cards change hands, and change back unless the
guess network allows it. The deals that they reach are weighed by the policy's regret, and drawn
by weight. What is known for certain, from gifts, the tribute and the opening card, holds in all.
"""

from bisect import bisect
from collections.abc import Callable, Iterator
from itertools import accumulate, chain, repeat
from math import log, prod
from operator import getitem
from random import Random

import numpy as np

from daifugo.bots.model import bits
from daifugo.bots.model.position import Position
from daifugo.bots.network.card_arrays import Array
from daifugo.bots.search.guess import HOLDINGS, LOG_UNIT, RANKS, fit_to
from daifugo.bots.search.inference import SeatFacts, facts_by_seat
from daifugo.bots.search.playouts import check
from daifugo.bots.search.regret import weights_of
from daifugo.engine.view import View

WALKS = 128
DRAWS = 64
"""So many deals are drawn from each set of the walks' deals, the weightiest more than once."""
FIRST_SWEEPS = (8, 4, 3, 2.5, 2, 2, 1.75, 1.5, 1.5, 1.25, 1.25, 1, 1, 1)
"""The temperature of each sweep, which tries a swap for each unseen card.

Hot sweeps let a walk forget where it began. Floats hold quarters exactly.
"""
SWEEPS = (1, 1, 1)
"""Between one deal of a walk and its next."""

_TOLERANCE = np.array([round(LOG_UNIT * log((n + 0.5) / 256)) for n in range(256)])
"""How much fit a swap may lose, for each value of a random byte."""
_PLACES = np.arange(bits.JOKER_SHIFT + 1)
"""Here a card is the place of its bit."""
_CARDS, _SHIFTS = 1 << _PLACES, _PLACES & ~3


def likely_deals(
    view: View, position: Position, rng: Random, stop: Callable[[], bool] = lambda: False
) -> Iterator[list[int]]:
    """Every seat's hand, without end. `position` is the view's own, with its cards counted.

    Raises `SearchStopped`.
    """
    facts = [
        it if count and seat != view.seat else SeatFacts()
        for seat, (it, count) in enumerate(zip(facts_by_seat(view), position.counts, strict=True))
    ]
    walks, weights = _Walks(position, facts, rng), [dict[int, int]() for _ in facts]
    for temperatures in chain([FIRST_SWEEPS], repeat(SWEEPS)):
        for temperature in temperatures:
            check(stop)
            walks.sweep(temperature)
        by_seat = [seat.hands.tolist() for seat in walks.seats[:-1]]
        for it, known, hands in zip(facts, weights, by_seat, strict=True):
            check(stop)
            known |= weights_of(it, [hand for hand in hands if hand not in known])
        deals = list(zip(*by_seat, strict=True))
        totals = list(accumulate(prod(map(getitem, weights, deal)) for deal in deals))
        # Evenly spaced draws add less noise than independent ones.
        for draw in range(DRAWS):
            yield list(deals[bisect(totals, (2 * draw + 1) * totals[-1] // (2 * DRAWS))])


class _Holder:
    """One seat's hand in each walk, and how well it fits."""

    def __init__(self, facts: SeatFacts, hands: Array) -> None:
        self.fit, self.hands = fit_to(facts), hands
        self.allows = _CARDS & facts.ruled_out == 0
        table, ranks = self.fit.by_holding, _PLACES[:, None] >> 2
        with_card = HOLDINGS + (1 << _PLACES[:, None] % 4) & 15
        self.steps = (table[ranks, with_card] - table[ranks, HOLDINGS]).reshape(-1, table.shape[2])
        """What a card adds to the tallies, at `16 * card + holding` of its rank without it."""
        self.tallies = table[RANKS, hands[:, None] >> 4 * RANKS & 15].sum(axis=1)
        self.fits = self.fit.of(self.tallies)

    def try_swap(self, lost: Array, gained: Array) -> Array:
        """What each walk's fit would gain."""
        rest = self.hands - _CARDS[lost]
        tallies = self.steps.take(16 * gained + (rest >> _SHIFTS[gained] & 15), axis=0)
        tallies -= self.steps.take(16 * lost + (rest >> _SHIFTS[lost] & 15), axis=0)
        tallies += self.tallies
        fits = self.fit.of(tallies)
        self.tried = rest + _CARDS[gained], tallies, fits
        gain: Array = fits - self.fits
        return gain

    def keep_swap(self, walks: Array) -> None:
        for kept, tried in zip((self.hands, self.tallies, self.fits), self.tried, strict=True):
            kept[walks] = tried.take(walks, axis=0)


class _Walks:
    """The last of the seats stands for the cards that are out of the round unseen."""

    def __init__(self, position: Position, facts: list[SeatFacts], rng: Random) -> None:
        self.rng = rng
        known, pool = position.hands[:], list(bits.each(position.live - sum(position.hands)))
        for seat, it in enumerate(facts):
            for held in it.held[: position.counts[seat]]:
                if (card := bits.pack((held,))) in pool:
                    pool.remove(card)
                    known[seat] += card
        pool.sort(key=lambda _: rng.random())
        dealt: list[list[int]] = [[] for _ in facts]
        for seat in sorted(range(len(facts)), key=lambda seat: not facts[seat].ruled_out):
            room = position.counts[seat] - bits.size_of(known[seat])
            dealt[seat] = sorted(pool, key=lambda card: card & facts[seat].ruled_out > 0)[:room]
            for card in dealt[seat]:
                pool.remove(card)
        dealt.append(pool)
        self.seats = [
            _Holder(it, np.full(WALKS, hand + sum(cards)))
            for it, hand, cards in zip([*facts, SeatFacts()], [*known, 0], dealt, strict=True)
        ]
        self.slots = [
            (seat, np.full(WALKS, card.bit_length() - 1))
            for seat, cards in zip(self.seats, dealt, strict=True)
            for card in cards
        ]
        """A place in a seat's hand, and the card that each walk has there."""

    def sweep(self, temperature: float) -> None:
        if len({seat for seat, _ in self.slots}) < 2:
            return
        rivals = {seat: [it for it in self.slots if it[0] is not seat] for seat in self.seats}
        tolerance = _TOLERANCE * temperature
        for seat, cards in self.slots:
            rival, others = rivals[seat][int(self.rng.random() * len(rivals[seat]))]
            gain = seat.try_swap(cards, others) + rival.try_swap(others, cards)
            draws = np.frombuffer(self.rng.randbytes(WALKS), np.uint8)
            allowed = (gain >= tolerance[draws]) & seat.allows[others] & rival.allows[cards]
            (walks,) = allowed.nonzero()
            seat.keep_swap(walks)
            rival.keep_swap(walks)
            cards[walks], others[walks] = others[walks], cards[walks]
