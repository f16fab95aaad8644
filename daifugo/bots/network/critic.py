"""The critic: what it is told of each open hand, and the places that its scores stand for."""

from math import exp

import numpy as np

from daifugo.bots.model.bits import ALL_NATURALS, EACH_RANK, JOKER_SHIFT
from daifugo.bots.network.batch import EXCHANGE, PositionBatch
from daifugo.bots.network.card_arrays import (
    Array,
    by_strength,
    count,
    sets_in,
)
from daifugo.bots.network.encoding import FLAG, Rows, encode
from daifugo.bots.network.hand_inputs import describe_hands, special_sets
from daifugo.bots.network.networks import LOGIT
from daifugo.bots.network.table_inputs import TRIBUTE_STEPS, table_inputs

PLACE = 1024
"""Expected places are whole numbers, this many to a place."""

_STEP = LOGIT // 32
_REACH = 256
_LOGISTIC = np.array([round(PLACE / (1 + exp(-at / 32))) for at in range(-_REACH, _REACH + 1)])


def expected_places(batch: PositionBatch, scores: Array) -> Array:
    """From the critic's scores, in the batch's order of seats. Meaningless for a seat that is out.

    A seat finishes ahead of another with the logistic of the gap between their scores.
    """
    spread = np.zeros(batch.holding.shape, np.int64)
    spread[batch.holding] = scores // _STEP
    gaps = (spread[:, None, :] - spread[:, :, None]).clip(-_REACH, _REACH)
    behind = (_LOGISTIC[gaps + _REACH] * batch.holding[:, None, :]).sum(axis=2) - PLACE // 2
    places: Array = batch.placed[:, None] * PLACE + behind
    return places


def critic_inputs(batch: PositionBatch) -> Rows:
    """A row for each hand that is still in, beside the others. All must be known."""
    holding = batch.holding
    table, turn = holding.nonzero()
    naturals = (batch.hands & ALL_NATURALS) * holding
    sets = sets_in(naturals)
    apart = ~np.eye(holding.shape[1], dtype=bool)
    theirs = (naturals.sum(axis=1)[:, None] - naturals)[holding]
    their_sets = np.bitwise_or.reduce(sets[:, None, :] * apart, axis=2)[holding]
    hands, naturals, sets = batch.hands[holding], naturals[holding], sets[holding]
    revolution, low_wins, top = batch.revolution[table], batch.low_wins[table], batch.top[table]
    hand = describe_hands(batch.rules, hands, theirs, their_sets, revolution)

    def ahead(merit: Array) -> Array:
        """For each hand, how many others have more of this. No merit is negative."""
        spread = np.zeros(holding.shape, np.int64)
        spread[holding] = merit
        more: Array = (spread[table] > merit[:, None]).sum(axis=1)
        return more

    locked_out = batch.locked_out[holding]
    stronger = batch.stronger(top & 15, low_wins, batch.locked[table]) * (locked_out == 0)
    answers = batch.answers(naturals, sets, top, batch.bound[table], stronger)
    in_order, counts = by_strength(sets, revolution), batch.counts[holding]
    jokers = hands >> JOKER_SHIFT
    row = encode(
        hand.plane,
        [
            *hand.counts,
            (turn, range(1, 6)),
            (turn == batch.holders[table] - 1, FLAG),
            ((turn == 0) & (top == 0), FLAG),
            (batch.owns_pile[holding], FLAG),
            (batch.passed[holding], FLAG),
            (locked_out, FLAG),
            (batch.is_rich[holding], FLAG),
            (batch.tribute[holding], TRIBUTE_STEPS),
            (batch.tribute[holding] * (batch.paying[table] == EXCHANGE) < 0, FLAG),
            (hands & batch.opening_card[table] > 0, FLAG),
            (counts == top >> 4 & 15, FLAG),
            (count(answers), (1, 2, 3)),
            (count(answers & hand.pieces), (1, 2)),
            (answers & hand.losers > 0, FLAG),
            (answers & special_sets(batch.rules).clearing > 0, FLAG),
            (ahead(by_strength(answers, low_wins)), (1, 2)),
            (ahead(answers > 0), (1, 2)),
            (ahead(in_order & EACH_RANK), (1, 2, 3)),
            (ahead(in_order & 2 * EACH_RANK), (1, 2, 3)),
            (ahead(in_order & 4 * EACH_RANK), (1, 2)),
            (ahead(jokers), FLAG),
            (ahead(64 - counts), (1, 2, 3)),
            (ahead(64 - hand.plays), (1, 2, 3)),
            (ahead(64 + hand.tempo), (1, 2, 3)),
        ],
    )
    return Rows(table_inputs(batch), row, batch.holders)
