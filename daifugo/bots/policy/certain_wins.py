"""Wins that no luck can spoil, of two kinds.

A forced win is plays that nobody can answer, one after another, until the hand is empty. An ending
has two players left and no card set aside: each knows the other's hand, so it can be solved.
"""

from collections.abc import Callable, Sequence

from daifugo.bots.model import bits
from daifugo.bots.model.ply import PASS, Ply
from daifugo.bots.model.position import NOBODY, Position
from daifugo.engine.debt import DebtKind

MOST_PLIES = 200
"""Keeps the search near a millisecond. Real ones are found in a few dozen."""


def forced_win(position: Position) -> Ply | None:
    """The first ply of one, whoever holds which of the unseen cards. Reads no other hand."""
    if position.bombed or (position.debts and position.top is None):
        return None
    return _ForcedWinSearch(position.turn).first_ply(position)


def wins_by_force(position: Position, step: Ply) -> bool:
    return _ForcedWinSearch(position.turn).gets_out(position.after(step))


def can_be_answered(position: Position, seat: int) -> bool:
    """Whether some of the cards that this seat has not seen could take the pile from it."""
    if position.top is None:
        return position.turn != seat
    silent = position.locked_out | position.passed | 1 << seat
    most = max((n for other, n in enumerate(position.counts) if not silent >> other & 1), default=0)
    top, unseen = position.top, position.live - position.hands[seat]
    if position.rules.completion == "any_time" and position.completions(unseen, top):
        return True
    if top.size <= min(most, 4) and not (top.run or position.bound or position.number_locked):
        # The usual case, without listing the answers: a stronger rank has enough unseen cards.
        stronger = bits.tally(unseen & bits.STRONGER[position.low_wins][top.rank])
        if stronger + (8 - top.size) * bits.EACH_RANK & 8 * bits.EACH_RANK:
            return True
    return any(answer.size <= most for answer in position.answers(unseen, top))


class _ForcedWinSearch:
    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.plies_left = MOST_PLIES
        self.dead_ends: set[tuple[int, bool]] = set()

    def first_ply(self, position: Position) -> Ply | None:
        if position.debts and position.debts[0].kind is DebtKind.BOMB:
            # What a bomb would do to the other hands cannot be known.
            return PASS if self.gets_out(position.after(PASS)) else None
        for step in sorted(position.plies(), key=lambda step: (step.jokers, -step.size)):
            if step is PASS and not position.debts:
                continue
            self.plies_left -= 1
            if self.plies_left < 0:
                return None
            if self.gets_out(position.after(step)):
                return step
        return None

    def gets_out(self, position: Position) -> bool:
        seat = self.seat
        if position.out >> seat & 1:
            return seat in position.ahead
        if position.debts:
            return self.first_ply(position) is not None
        if can_be_answered(position, seat):
            return False
        position.clear(seat)
        lead = position.hands[seat], position.revolution
        if lead in self.dead_ends:
            return False
        self.dead_ends.add(lead)
        return self.first_ply(position) is not None


class _TooLong(Exception):
    pass


def winning_ply(
    position: Position, plies: Sequence[Ply], positions: int, stop: Callable[[], bool]
) -> Ply | None:
    """The first of these plies that wins against any play, if this is such an ending.

    It gives up after looking at so many positions.
    """
    seat = position.turn
    others = [other for other, count in enumerate(position.counts) if count and other != seat]
    unseen = position.live - position.hands[seat]
    if len(others) != 1 or position.counts[others[0]] != bits.size_of(unseen):
        return None
    opened = position.copy()
    opened.hands[others[0]] = unseen
    solver = _Solver(seat, others[0], positions, stop)
    try:
        return next((step for step in plies if solver.wins(opened.after(step))), None)
    except _TooLong:
        return None


class _Solver:
    def __init__(self, seat: int, other: int, positions: int, stop: Callable[[], bool]) -> None:
        self.seat, self.other, self.positions_left, self.stop = seat, other, positions, stop
        self.known: dict[tuple[object, ...], bool] = {}

    def wins(self, position: Position) -> bool:
        if position.turn == NOBODY:
            return position.place(self.seat) < position.place(self.other)
        key = (
            position.hands[self.seat],
            position.hands[self.other],
            position.turn,
            position.top,
            position.owner,
            position.bound,
            position.passed,
            position.locked_out,
            position.number_locked,
            position.revolution,
            position.low_wins,
            position.debts,
            position.equals,
            position.missing,
            position.completed,
            position.bombed,
        )
        if (won := self.known.get(key)) is None:
            self.positions_left -= 1
            if self.positions_left < 0 or self.stop():
                raise _TooLong
            outcomes = (self.wins(position.after(step)) for step in _largest_first(position))
            won = self.known[key] = any(outcomes) if position.turn == self.seat else all(outcomes)
        return won


def _largest_first(position: Position) -> list[Ply]:
    """Large plays end the round soonest, so they settle a position with the least search."""
    return sorted(position.plies(), key=lambda step: -step.size)
