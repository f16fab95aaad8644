"""What both networks are told of the table: only what the seat in turn can see."""

from functools import lru_cache

import numpy as np

from daifugo.bots.model import bits, ply_effects
from daifugo.bots.network.batch import PositionBatch
from daifugo.bots.network.card_arrays import (
    Array,
    by_strength,
    count,
    run_starts,
    strength,
)
from daifugo.bots.network.encoding import FLAG, CountInput, encode
from daifugo.bots.network.hand_inputs import special_sets
from daifugo.rules.ruleset import Rules

_SIZES = (1, 2, 3, 4, 5, 6, 8, 10, 12)
RANK_STEPS = range(1, 14)
_NEXT_SEATS = 4
"""How many of the following seats the table's row describes one by one."""
TRIBUTE_STEPS = (-1, 0, 1, 2)


def table_inputs(batch: PositionBatch) -> Array:
    nobody = np.zeros_like(batch.top)
    following: list[CountInput] = []
    for at in range(1, _NEXT_SEATS + 1):
        counts, passed, locked_out, owns_pile, tribute = (
            field[:, at] * batch.holding[:, at] if at < field.shape[1] else nobody
            for field in (
                batch.counts,
                batch.passed,
                batch.locked_out,
                batch.owns_pile,
                batch.tribute,
            )
        )
        following += [(counts, _SIZES), (passed, FLAG), (locked_out, FLAG)]
        following += [(owns_pile, FLAG), (tribute, (1, 2)), (-tribute, (1, 2))]
    top_size = batch.top >> 4 & 15
    last = batch.counts[np.arange(len(nobody)), batch.holders - 1]
    row = encode(
        by_strength(batch.unseen_sets, batch.revolution),
        [
            *following,
            (batch.unseen_jokers, (1, 2)),
            (batch.unseen & batch.rules.spade_three * bits.SPADE_THREE, FLAG),
            (count(run_starts(batch.unseen)) * (batch.rules.runs != "off"), (1, 3, 8)),
            (batch.counts[:, 0], _SIZES[1:]),
            (batch.holders, range(3, 8)),
            (batch.rivals, range(1, 5)),
            (batch.least, (2, 3, 4, 5, 7, 10)),
            (batch.most, (2, 3, 4, 6, 9)),
            (last, (2, 3, 5, 8)),
            ((batch.counts * batch.owns_pile).sum(axis=1), (1, 2, 3, 4, 6, 9)),
            (batch.owns_pile[:, 0], FLAG),
            (batch.is_rich[:, 0], FLAG),
            (batch.tribute[:, 0], TRIBUTE_STEPS),
            (top_size, range(1, 5)),
            (strength(batch.top & 15, batch.low_wins) * (top_size > 0), RANK_STEPS),
            (batch.top >> 16, FLAG),
            (count(batch.bound), (1, 2)),
            (batch.locked, FLAG),
            (batch.equals, (2, 3)),
            (batch.revolution, FLAG),
            (batch.revolution ^ batch.low_wins, FLAG),
            (batch.paying, range(1, 5)),
            (batch.owed, (2, 3)),
        ],
    )
    return np.concatenate([row, _options(batch.rules).repeat(len(row), axis=0)], axis=1)


@lru_cache(maxsize=16)
def _options(rules: Rules) -> Array:
    flags = (
        True,
        rules.pass_locks_out,
        rules.joker_rank == "top",
        rules.shibari == "off",
        rules.shibari == "declared",
        rules.runs == "off",
        rules.forbidden_finish,
        not rules.revolution,
        rules.number_lock or rules.step_lock,
        rules.equal != "never",
        rules.out_clears,
        rules.tribute == "rich",
        special_sets(rules).clearing & bits.OF_RANK[bits.EIGHT] == 0,
        special_sets(rules).clearing & bits.OF_RANK[bits.TWO] > 0,
        special_sets(rules).shedding > 0,
        ply_effects.effects_under(rules).sets_with(ply_effects.TURNS_ORDER) > 0,
    )
    return np.array([flags], np.uint8)
