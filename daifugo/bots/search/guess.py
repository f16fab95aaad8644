"""How well a hand fits what its seat has done: a learned guess, for sampling deals.

A player chooses from its own hand and what everyone sees. So the chance of a deal is a product
over the seats, and the log of each factor is the *fit* of that seat's hand to its turns.

The guess network looks at one turn and one rank. For whatever the seat may have kept of that rank,
it says how much that adds to each of a few *tallies*, and the fit is made from the tallies. One
counts as it is: whoever passes on a 9 seldom holds a lone 10. The others count only above zero,
which lets the ranks, and the turns, depend on each other. The network is run once for a decision,
and after that any hand is judged by adding up rows of a table.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from daifugo.bots.model import bits
from daifugo.bots.model.bits import ALL_NATURALS, EACH_RANK, JOKER_SHIFT, ONE_JOKER
from daifugo.bots.network.batch import PositionBatch
from daifugo.bots.network.card_arrays import (
    OF_RANK,
    STRONGER,
    Array,
    count,
    sets_in,
    strength,
)
from daifugo.bots.network.encoding import FLAG, CountInput, Rows, encode
from daifugo.bots.network.hand_inputs import special_sets
from daifugo.bots.network.networks import LOGIT, Network
from daifugo.bots.network.table_inputs import RANK_STEPS, table_inputs
from daifugo.bots.search.inference import SeatFacts, SeenTurn

LOG_UNIT = 256
"""A fit that is this much higher makes a hand e times as likely."""

ROUND_SIGNS = np.array((1, 1, -1), np.float32)
"""Whether each tally that runs over all of a seat's turns speaks for the hand or against it."""
ROUND_FLOORS = np.array((-np.inf, 0, 0), np.float32)
TURN_SIGNS = np.array((1, -1, -1, -1, -1), np.float32)
"""The same for the tallies that each turn has to itself. Their floor is 0."""
TALLIES = len(ROUND_SIGNS) + len(TURN_SIGNS)
TRAITS = 10
RANKS = np.arange(14)
HOLDINGS = np.arange(16)
"""What a hand may have of one rank: a bit for each suit."""


class TurnInputs(NamedTuple):
    rows: Rows
    """A table for each turn, and a row for each rank that was still in play."""
    in_play: Array
    """By turn and rank: whether there is a row."""
    demands: Array
    """By turn: the size and suits of the play to beat, the suits bound, and those played."""


class Fit(NamedTuple):
    """Judges the hands of one seat. All are whole numbers, which floats add exactly."""

    by_holding: Array
    """By rank, holding and tally: what those cards add to it."""
    floors: Array
    signs: Array

    def of(self, tallies: Array) -> Array:
        fits: Array = np.maximum(tallies, self.floors) @ self.signs
        return fits


def weights_path(count: str) -> Path:
    return Path(__file__).with_name(f"guess_{count}.npz")


@cache
def network_for(count: str) -> Network:
    """For this value of the `count` rule. `benchmarks/bots/train_guess.py` writes the weights."""
    with np.load(weights_path(count)) as stored:
        return Network._make(stored[layer].astype(np.float32) for layer in Network._fields)


def fit_to(facts: SeatFacts) -> Fit:
    """With no turns to go by, every hand fits alike."""
    turns, by_turn = facts.turns, np.zeros((0, len(RANKS), len(HOLDINGS), TALLIES), np.float32)
    if turns:
        inputs = turn_inputs(turns)
        scores = network_for(turns[0].position.rules.count).scores(inputs.rows)
        by_turn = tally_table(inputs, scores // (LOGIT // LOG_UNIT))
        # At an earlier turn the seat had the hand in question and all that it has shown since.
        since = np.array([facts.shown - turn.shown for turn in turns])[:, None, None]
        now = HOLDINGS << 4 * RANKS[:, None]
        then = holding((now | since & ALL_NATURALS) + (since & bits.ALL_JOKERS), RANKS[:, None])
        by_turn = by_turn[np.arange(len(turns))[:, None, None], then, RANKS[:, None]]
    of_round, of_turns = np.split(by_turn, [len(ROUND_SIGNS)], axis=3)
    return Fit(
        np.concatenate([of_round.sum(axis=0), *of_turns], axis=2),
        np.concatenate([ROUND_FLOORS, np.zeros(len(turns) * len(TURN_SIGNS), np.float32)]),
        np.concatenate([ROUND_SIGNS, np.tile(TURN_SIGNS, len(turns))]),
    )


def holding(hands: Array, rank: Array) -> Array:
    """Two jokers become two bits, as if they had suits."""
    found: Array = (hands | hands >> 1 & ONE_JOKER) >> 4 * rank & 15
    return found


def tally_table(inputs: TurnInputs, scores: Array) -> Array:
    """By turn, holding, rank and tally. The network gives a score for each trait and tally."""
    turns = len(inputs.in_play)
    by_trait = np.zeros((turns, TRAITS, len(RANKS), TALLIES), np.float32)
    by_trait.swapaxes(1, 2)[inputs.in_play] = scores.reshape(-1, TRAITS, TALLIES)
    table: Array = traits(inputs.demands) @ by_trait.reshape(turns, TRAITS, -1)
    return table.reshape(turns, len(HOLDINGS), len(RANKS), TALLIES)


def traits(demands: Array) -> Array:
    """By turn, holding and trait: how many cards it has, and how their suits stand to the turn."""
    size, top, bound, played = demands.T[:, :, None]
    obeys, enough = HOLDINGS & bound == bound, count(HOLDINGS) >= size
    found = np.broadcast_arrays(
        *(count(HOLDINGS) >= least for least in range(5)),
        (bound > 0) & obeys,
        (bound > 0) & obeys & enough,
        (HOLDINGS & top & ~bound > 0) & obeys & enough,
        count(HOLDINGS & top),
        count(HOLDINGS & played),
    )
    return np.stack(found, axis=2).astype(np.float32)


def turn_inputs(turns: Sequence[SeenTurn]) -> TurnInputs:
    """The turns must be from tables with the same rules and number of seats."""
    batch = PositionBatch([turn.position for turn in turns])
    cards, code, shown, live = np.array(
        [(it.step.cards, it.step.code, it.shown, it.position.live) for it in turns]
    ).T
    live &= ~(cards & ALL_NATURALS)
    live = np.maximum(live - (cards & bits.ALL_JOKERS), live & ALL_NATURALS)
    size, played_suits, top_suits = code >> 4 & 15, code >> 8 & 15, batch.top >> 8 & 15
    played = strength(code & 15, batch.low_wins)
    stronger = live & STRONGER[batch.low_wins, code & 15] * (size > 0)
    move = _thresholds(
        (size, range(1, 6)),
        (played * (size > 0), RANK_STEPS),
        (code >> 16, FLAG),
        (cards >> JOKER_SHIFT, (1, 2)),
        (size - (batch.top >> 4 & 15), (1, 2)),
        (batch.counts[:, 0] - size, (1, 2, 3, 4, 5, 7)),
        (count(played_suits & top_suits & ~batch.bound), (1, 2)),
        (count(stronger), (1, 2, 4, 7)),
        (count(stronger & played_suits * EACH_RANK), (1, 2, 3)),
        (count(code >> 12 & 15), (1, 2)),
    )
    in_play = live[:, None] & OF_RANK > 0
    in_play[:, 0] = True  # Every turn needs a row.
    at, rank = in_play.nonzero()
    live, low_wins, top = live[at], batch.low_wins[at], batch.top[at]
    own, power = holding(live, rank), strength(rank, low_wins)
    above = live & STRONGER[low_wins, rank]
    below = live & ALL_NATURALS & ~above & ~OF_RANK[rank]
    answering = batch.stronger(batch.top & 15, batch.low_wins, batch.locked)[at] * (top > 0)
    clearing, shedding = special_sets(batch.rules)
    row = _thresholds(
        (power, RANK_STEPS),
        (np.where(top, power - strength(top & 15, low_wins), -1), (0, 1, 2, 3, 5)),
        (np.where(size[at], power - played[at], -20), (-13, -5, -3, -2, -1, 0, 1, 2, 3, 5)),
        (count(own), (2, 3, 4)),
        (count(above), (1, 2, 3, 5, 7, 10, 14)),
        (count(sets_in(above) & 2 * EACH_RANK), (1, 2, 3)),
        (count(below), (1, 3, 6, 10)),
        (answering & OF_RANK[rank] > 0, FLAG),
        (count(answering & below), (1, 4)),
        (count(above & played_suits[at] * EACH_RANK), (1, 2, 3)),
        (count(above & top_suits[at] * EACH_RANK), (1, 2)),
        (own & batch.bound[at] == batch.bound[at], FLAG),
        (shown[at] & OF_RANK[rank] > 0, FLAG),
        (clearing & OF_RANK[rank] > 0, FLAG),
        (shedding & OF_RANK[rank] > 0, FLAG),
    )
    tables = np.concatenate([table_inputs(batch), move], axis=1)
    demands = np.stack([batch.top >> 4 & 15, top_suits, batch.bound, played_suits], axis=1)
    return TurnInputs(Rows(tables, row, in_play.sum(axis=1)), in_play, demands)


def _thresholds(*counts: CountInput) -> Array:
    """As `encode`, with no cards."""
    return encode(np.zeros_like(counts[0][0]), counts)[:, 52:]
