"""What each ply sets off under one table's rules, worked out once from the engine's rows."""

from functools import lru_cache
from typing import Final

from daifugo.bots.model import bits
from daifugo.bots.model.ply import JOKER_AS_SPADE, SPADE_ON_JOKER, Ply, set_of
from daifugo.rules.rows import RankEffect
from daifugo.rules.ruleset import Rules

# Plain bits: `IntFlag` would double the cost of a ply.
CLEARS: Final = 1
REVOLTS: Final = 2
TURNS_ORDER: Final = 4
SKIPS: Final = 8
REVERSES: Final = 16
GIVES: Final = 32
DISCARDS: Final = 64
BOMBS: Final = 128
EIGHT_CUTS: Final = 256
SHEDS: Final = GIVES | DISCARDS | BOMBS
SKIPS_SHIFT: Final = 12
"""The nibble from here says how many players are skipped."""
DECISION_SHIFT: Final = 16
"""And this one how many cards are given or discarded, or ranks bombed."""

_DECISIONS = {RankEffect.GIVE: GIVES, RankEffect.DISCARD: DISCARDS, RankEffect.BOMB: BOMBS}


class PlyEffects(dict[Ply, int]):
    """From a ply to its effects."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        locks = rules.number_lock or rules.step_lock
        self.compares_ranks = locks or rules.equal != "never" or rules.completion != "no"
        """Whether it can matter how far a play's rank is from the last one's."""

    def sets_with(self, effect: int) -> int:
        """The natural sets that have the effect, as `card_arrays.sets_in` writes them."""
        return sum(
            1 << 4 * rank + size
            for rank in range(13)
            for size, suits in enumerate((1, 3, 7, 15))
            if self[set_of(suits << 4 * rank, rank, suits)] & effect
        )

    def __missing__(self, step: Ply) -> int:
        found = 0
        if step.suits or step.jokers:
            it = self.rules.effect_table[bits.unpack_rank(step.rank), step.size, step.run]
            returns_joker = step in (SPADE_ON_JOKER, JOKER_AS_SPADE)
            found = (
                CLEARS * (it.eight_cut or it.clear is not None or returns_joker)
                | REVOLTS * it.revolts
                | TURNS_ORDER * (it.back is not None)
                | SKIPS * (it.skips > 0)
                | REVERSES * (it.reverse is not None)
                | (_DECISIONS[it.decision.effect] if it.decision else 0)
                | EIGHT_CUTS * it.eight_cut
                | it.skips << SKIPS_SHIFT
                | it.decision_size << DECISION_SHIFT
            )
        self[step] = found
        return found


@lru_cache(maxsize=16)
def effects_under(rules: Rules) -> PlyEffects:
    return PlyEffects(rules)
