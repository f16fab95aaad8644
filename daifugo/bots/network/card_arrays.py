"""Arrays of hands, in the layout of `model.bits`, so that one operation counts cards in them all.

Sets are kept as bits too: a set of n cards is bit `n - 1` of its rank's nibble.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from daifugo.bots.model import bits
from daifugo.bots.model.bits import ALL_NATURALS, EACH_RANK

Array = NDArray[Any]

count = np.bitwise_count

STRONGER = np.array(bits.STRONGER)
OF_RANK = np.array(bits.OF_RANK)
OF_SIZE = np.array((0, *(EACH_RANK << size for size in range(4)), *(0,) * 11))
"""Every set of that size."""
UP_TO_SIZE = np.array((0, EACH_RANK, 3 * EACH_RANK, 7 * EACH_RANK, *(ALL_NATURALS,) * 51))
OF_SUIT = np.array([[EACH_RANK << suit] for suit in range(4)])

_LOW_NIBBLES = 0x0F0F_0F0F_0F0F_0F0F


def by_strength(cards: Array, low_wins: Array) -> Array:
    """Natural cards, or sets, with the ranks reversed where low wins: higher bits are stronger."""
    if not low_wins.any():
        return cards
    swapped = cards.byteswap()
    mirrored = (swapped >> 4 & _LOW_NIBBLES | (swapped & _LOW_NIBBLES) << 4) >> 12 & ALL_NATURALS
    return np.where(low_wins, mirrored, cards)


def ranks_in(cards: Array) -> Array:
    """The lowest bit of each rank that has a card."""
    cards = cards | cards >> 2
    ranks: Array = (cards | cards >> 1) & EACH_RANK
    return ranks


def sets_in(naturals: Array) -> Array:
    """Every set that the cards could make. For a hand of 3H 3C 4S 5S 5H 5C:

                  5s   4s   3s
    naturals    1011 0001 1010    a bit for each suit
    held        0011 0001 0010    three, one and two cards
    sets        0111 0001 0011    a single, a pair and a triple; a single; a single and a pair
    """
    in_two_suits = naturals - (naturals >> 1 & 0b0101 * EACH_RANK)
    held = (in_two_suits & 0b0011 * EACH_RANK) + (in_two_suits >> 2 & 0b0011 * EACH_RANK)

    def at_least(size: int) -> Array:
        """Adding `8 - size` to a count carries into its nibble's top bit just if it is enough."""
        ranks: Array = (held + (8 - size) * EACH_RANK) >> 3 & EACH_RANK
        return ranks

    sets: Array = at_least(1) | at_least(2) << 1 | at_least(3) << 2 | at_least(4) << 3
    return sets


def whole_sets(sets: Array) -> Array:
    """Of each rank, only the largest."""
    largest: Array = sets & ~(sets >> 1 & 7 * EACH_RANK)
    return largest


def beaten_by(sets: Array) -> Array:
    """The sets that one of these beats. Both are ordered `by_strength`."""
    sets = sets | sets >> 4
    sets |= sets >> 8
    sets |= sets >> 16
    beaten: Array = (sets | sets >> 32) >> 4
    return beaten


def run_starts(naturals: Array) -> Array:
    starts: Array = naturals & naturals >> 4 & naturals >> 8
    return starts


def obeying(naturals: Array, bound: Array) -> Array:
    """Every card of the ranks in which these cards have all the bound suits."""
    cards: Array = ~(ranks_in(~naturals & bound * EACH_RANK) * 15)
    return cards


def strength(rank: Array, low_wins: Array) -> Array:
    return np.where(low_wins & (rank < bits.ABOVE_ALL), bits.TWO - rank, rank)
