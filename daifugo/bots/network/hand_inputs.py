"""What both networks are told of a hand.

A *piece* is one set of a hand, once its runs are taken out. It is a *boss* if no other hand can
have a stronger set of its size, and otherwise a *loser*. It is *weak* if two ranks can beat it.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from daifugo.bots.model import bits, ply_effects
from daifugo.bots.model.bits import ALL_NATURALS, EACH_RANK, JOKER_SHIFT
from daifugo.bots.network.card_arrays import (
    OF_SUIT,
    Array,
    beaten_by,
    by_strength,
    count,
    ranks_in,
    run_starts,
    sets_in,
    whole_sets,
)
from daifugo.bots.network.encoding import FLAG, CountInput
from daifugo.rules.ruleset import Rules


class HandInputs(NamedTuple):
    plane: Array
    """The pieces, ordered by strength."""
    counts: list[CountInput]
    pieces: Array
    losers: Array
    plays: Array
    """How many it takes to empty the hand. Jokers ride along with other cards."""
    tempo: Array
    """Bosses and jokers, less losers."""


class SpecialSets(NamedTuple):
    clearing: int
    """The sets that clear the pile."""
    shedding: int
    """Those that let their player give, discard or bomb."""


@lru_cache(maxsize=16)
def special_sets(rules: Rules) -> SpecialSets:
    found = ply_effects.effects_under(rules)
    return SpecialSets(found.sets_with(ply_effects.CLEARS), found.sets_with(ply_effects.SHEDS))


def describe_hands(
    rules: Rules, hands: Array, theirs: Array, their_sets: Array, revolution: Array
) -> HandInputs:
    naturals, jokers = hands & ALL_NATURALS, hands >> JOKER_SHIFT
    ordered, theirs = by_strength(naturals, revolution), by_strength(theirs, revolution)
    in_runs = near_runs = np.zeros_like(hands)
    if rules.runs != "off":
        starts = run_starts(ordered)
        in_runs = starts | starts << 4 | starts << 8
        # Runs are planned only where that takes no more plays than sets alone.
        split = count(ranks_in(ordered & ~in_runs)) + count(in_runs & ~(in_runs << 4))
        in_runs *= split <= count(ranks_in(ordered))
        loose = ordered & ~in_runs
        near_runs = loose & (ordered >> 4 | ordered >> 8) * (jokers > 0)
    runs = count(in_runs & ~(in_runs << 4)).astype(np.int64)
    pieces = whole_sets(sets_in(ordered & ~in_runs))
    clearing, shedding = (
        by_strength(np.full_like(hands, sets), revolution) for sets in special_sets(rules)
    )
    their_sets = by_strength(their_sets, revolution)
    beaten = beaten_by(their_sets)
    losers = pieces & beaten & ~clearing
    weak = losers & beaten_by(their_sets & beaten)
    plays = count(pieces) + runs
    bosses = count(pieces & ~losers) + jokers
    tempo = bosses - count(losers)
    counts: list[CountInput] = [
        (jokers, (1, 2)),
        (naturals & rules.spade_three * bits.SPADE_THREE, FLAG),
        (count(naturals) + jokers, (1, 2, 3, 4, 6, 9)),
        (plays, range(1, 11)),
        (count(losers), range(1, 8)),
        (count(losers & EACH_RANK), range(1, 5)),
        (count(weak), range(1, 6)),
        (count(weak & EACH_RANK), range(1, 4)),
        (bosses, range(1, 5)),
        (tempo, range(-5, 3)),
        (count(pieces & clearing), (1, 2)),
        (count(pieces & shedding), (1, 2)),
        (count(ordered & ~beaten_by(ranks_in(theirs) * 15)), (1, 2, 3, 4)),
        (((ordered & OF_SUIT) > (theirs & OF_SUIT)).sum(axis=0), (1, 2, 3)),
        ((ordered >> 36 & OF_SUIT > 0).sum(axis=0), (2, 3, 4)),
        (runs, (1, 2)),
        (count(in_runs), (4, 5)),
        (count(in_runs >> 20) > 0, FLAG),
        (count(in_runs >> 40), (1, 2)),
        (count(near_runs), (1, 3)),
    ]
    raw_pieces, raw_losers = by_strength(pieces, revolution), by_strength(losers, revolution)
    return HandInputs(pieces, counts, raw_pieces, raw_losers, plays, tempo)
