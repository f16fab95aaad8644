"""Two players left and no card set aside: each knows the other's hand, so it can be solved."""

from collections.abc import Callable, Sequence

from daifugo.bots.model import bits
from daifugo.bots.model.ply import Ply
from daifugo.bots.model.position import Position
from daifugo.bots.model.seats import NOBODY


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
