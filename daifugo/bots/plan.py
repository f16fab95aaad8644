"""A hand planned as the fewest plays: some runs, and the rest as one set of each rank."""

from functools import lru_cache
from typing import NamedTuple

from daifugo.bots import bits
from daifugo.bots.ply import Ply, run_of
from daifugo.shape import SHORTEST_RUN


class Plan(NamedTuple):
    plays: int
    """How many it takes. Jokers ride along with other cards."""
    runs: tuple[Ply, ...]
    rest: int


@lru_cache(maxsize=8192)
def fewest_plays(hand: int) -> Plan:
    """For a table with runs. Between plans of equal length, the one with fewer runs wins."""
    ranks = (hand | hand >> 1 | hand >> 2 | hand >> 3) & bits.EACH_RANK & bits.ALL_NATURALS
    best = Plan(ranks.bit_count(), (), hand)
    for start in bits.each(bits.run_starts(hand)):
        rank, suit = divmod(start.bit_length() - 1, 4)
        cards, card = 0, start
        while card & hand & bits.ALL_NATURALS:
            cards, card = cards + card, card << 4
            if cards.bit_count() >= SHORTEST_RUN:
                plays, runs, rest = fewest_plays(hand - cards)
                if plays + 1 < best.plays:
                    best = Plan(plays + 1, (run_of(cards, rank, 1 << suit), *runs), rest)
    return best
