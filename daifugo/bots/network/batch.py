"""Many positions as arrays, so that the networks' inputs are worked out for all of them at once."""

from collections.abc import Sequence

import numpy as np

from daifugo.bots.model.bits import ALL_NATURALS, EACH_RANK, JOKER_SHIFT
from daifugo.bots.model.position import NOBODY, Position
from daifugo.bots.network.card_arrays import (
    OF_RANK,
    OF_SIZE,
    STRONGER,
    UP_TO_SIZE,
    Array,
    obeying,
    run_starts,
    sets_in,
)
from daifugo.engine.debt import DebtKind

_FIELDS = 17
EXCHANGE, _GIFT, _DISCARD, _BOMB = 1, 2, 3, 4
"""The values of `PositionBatch.paying`, which is 0 when a play is due."""


class PositionBatch:
    """The positions must have the same rules and number of seats.

    An array over seats begins with the seat in turn, goes on in the order of play, and has the
    seats that are out at its end.
    """

    def __init__(self, positions: Sequence[Position]) -> None:
        self.rules, self.effects = positions[0].rules, positions[0].effects
        seats = len(positions[0].counts)
        numbers = np.array([_numbers(position) for position in positions])
        fields = numbers[:, :_FIELDS].T.copy()
        turn, live, self.top, self.bound, owner, passed, locked_out, rich = fields[:8]
        self.revolution, self.low_wins, self.locked, clockwise = fields[8:12]
        self.paying, self.owed, self.opening_card, self.placed, self.equals = fields[12:]

        each = np.arange(len(positions))[:, None]
        ring = (turn[:, None] + np.arange(seats) * (2 * clockwise[:, None] - 1)) % seats
        is_out = numbers[each, _FIELDS + ring] == 0
        self.seats = ring = ring[each, is_out.argsort(axis=1, kind="stable")]
        self.counts = numbers[each, _FIELDS + ring]
        self.hands = numbers[each, _FIELDS + seats + ring]
        self.tribute = numbers[each, _FIELDS + 2 * seats + ring]
        self.holding = self.counts > 0
        self.holders = self.holding.sum(axis=1)
        self.owns_pile, self.is_rich = ring == owner[:, None], ring == rich[:, None]
        self.passed, self.locked_out = passed[:, None] >> ring & 1, locked_out[:, None] >> ring & 1

        others = self.counts[:, 1:]
        self.least, self.most = np.where(others, others, 54).min(axis=1), others.max(axis=1)
        self.rivals = (self.holding > self.locked_out)[:, 1:].sum(axis=1)
        """How many could answer a play."""
        unseen = live - self.hands[:, 0]
        self.unseen, self.unseen_jokers = unseen & ALL_NATURALS, unseen >> JOKER_SHIFT
        self.unseen_sets = sets_in(self.unseen) & UP_TO_SIZE[self.most]

    def stronger(self, rank: Array, low_wins: Array, locked: Array) -> Array:
        """Every card of the ranks that may answer this one."""
        stronger: Array = STRONGER[low_wins, rank]
        if self.rules.equal != "never":
            stronger |= OF_RANK[rank] & ALL_NATURALS
        if locked.any():
            stronger &= np.where(locked, OF_RANK[(rank + 1 - 2 * low_wins) % 14], ALL_NATURALS)
        return stronger

    def answers(
        self, naturals: Array, sets: Array, code: Array, bound: Array, stronger: Array
    ) -> Array:
        """One bit for each rank with which these cards could answer the play with this code."""
        answers = sets & OF_SIZE[code >> 4 & 15] & obeying(naturals, bound)
        if self.rules.runs != "off":
            runs = run_starts(naturals & np.where(bound, bound, 15) * EACH_RANK)
            answers = np.where(code >> 16, runs, answers)
        found: Array = answers & stronger
        return found


def _numbers(it: Position) -> tuple[int, ...]:
    """`_FIELDS` numbers, and then three for each seat."""
    paying = owed = 0
    if it.debts:
        debt = it.debts[0]
        paying = EXCHANGE if it.top is None else _DISCARD if debt.receiver is None else _GIFT
        paying = _BOMB if debt.kind is DebtKind.BOMB else paying
        owed = debt.size
    return (
        *(it.turn, it.live, it.top.code if it.top else 0, it.bound, it.owner, it.passed),
        *(it.locked_out, it.rich if it.rules.bankruptcy and not it.ahead else NOBODY),
        *(it.revolution, it.low_wins, it.number_locked, it.clockwise),
        *(paying, owed, it.opening_card, len(it.ahead), it.equals),
        *it.counts,
        *it.hands,
        *it.tribute,
    )
