"""What the policy is told of each ply, and of the hand that it leaves.

It reads only the hand in turn, and of the other cards only which are unseen.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from daifugo.bots.model import ply_effects
from daifugo.bots.model.bits import ALL_NATURALS, EACH_RANK, JOKER_SHIFT
from daifugo.bots.model.ply import Ply
from daifugo.bots.network.batch import PositionBatch
from daifugo.bots.network.card_arrays import (
    OF_RANK,
    OF_SIZE,
    by_strength,
    count,
    sets_in,
    strength,
)
from daifugo.bots.network.encoding import FLAG, Rows, encode
from daifugo.bots.network.hand_inputs import describe_hands
from daifugo.bots.network.table_inputs import RANK_STEPS, table_inputs

_SHOWN_EFFECTS = (
    ply_effects.CLEARS,
    ply_effects.REVOLTS,
    ply_effects.TURNS_ORDER,
    ply_effects.SKIPS,
    ply_effects.REVERSES,
    ply_effects.SHEDS,
    ply_effects.BOMBS,
)


def policy_inputs(batch: PositionBatch, plies: Sequence[Sequence[Ply]]) -> Rows:
    """A row for each ply of each position."""
    sizes = np.array([len(some) for some in plies])
    table = np.repeat(np.arange(len(plies)), sizes)
    steps = list(chain.from_iterable(plies))
    cards = np.array([step.cards for step in steps])
    code = np.array([step.code for step in steps])
    found = np.array(list(map(batch.effects.__getitem__, steps)))
    rank, size, binds, run = code & 15, code >> 4 & 15, code >> 12 & 15, code >> 16
    unseen, unseen_sets = batch.unseen[table], batch.unseen_sets[table]
    jokers, paying = batch.unseen_jokers[table], batch.paying[table]
    plays = (size > 0) & (paying == 0)
    revolts = found // ply_effects.REVOLTS & 1
    low_wins = batch.low_wins[table] ^ revolts ^ found // ply_effects.TURNS_ORDER & 1
    rest = batch.hands[table, 0] - cards
    hand = describe_hands(batch.rules, rest, unseen, unseen_sets, batch.revolution[table] ^ revolts)

    # What could answer the play, and what this hand could then take the pile back with.
    bound = (batch.bound[table] | binds) * plays
    stronger = batch.stronger(rank, low_wins, batch.locked[table]) * plays
    contested = plays & (found & ply_effects.CLEARS == 0) & (batch.rivals[table] > 0)
    answers = batch.answers(unseen, unseen_sets, code, bound, stronger) * contested
    with_joker = (jokers > 0) & contested & (size <= batch.most[table])
    with_joker &= (size <= jokers) | (unseen_sets & stronger & OF_SIZE[size - jokers] > 0)
    naturals = rest & ALL_NATURALS
    retakes = batch.answers(naturals, sets_in(naturals), code, bound, stronger)
    retakes_best = by_strength(retakes, low_wins) >= by_strength(answers, low_wins)
    in_suit = stronger & np.where(bound, bound, code >> 8 & 15) * EACH_RANK
    mine, theirs = naturals & in_suit, unseen & in_suit
    same_size = hand.pieces & OF_SIZE[size] * plays
    row = encode(
        hand.plane,
        [
            *hand.counts,
            (strength(rank, low_wins) * (size > 0), RANK_STEPS),
            (size, range(1, 6)),
            (run, FLAG),
            (cards >> JOKER_SHIFT, (1, 2)),
            *((found & effect > 0, FLAG) for effect in _SHOWN_EFFECTS),
            (count(binds), (1, 2)),
            (bound, FLAG),
            (count(answers), (1, 2, 3, 4, 6, 8)),
            (with_joker, FLAG),
            (plays & (answers == 0) & ~with_joker, FLAG),
            (count(retakes), (1, 2, 3)),
            ((retakes > 0) & retakes_best, FLAG),
            (count(mine), (1, 2)),
            (count(theirs), (1, 2, 3, 5)),
            (by_strength(mine, low_wins) > by_strength(theirs, low_wins), FLAG),
            (count(same_size & stronger), (1, 2)),
            (count(same_size & ~stronger), (1, 2)),
            ((size - batch.least[table] + 1) * plays, (1, 2)),
            (naturals & OF_RANK[rank] * (size > 0) > 0, FLAG),
            (count(unseen & OF_RANK[rank]) * (size > 0), (1, 2, 3)),
            (rest & batch.opening_card[table] > 0, FLAG),
        ],
    )
    return Rows(table_inputs(batch), row, sizes)
