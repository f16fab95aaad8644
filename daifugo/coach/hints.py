"""A hint: the move that `hard` would make, and why."""

from collections.abc import Callable
from typing import NamedTuple

from daifugo.bots import rules_of_thumb
from daifugo.bots.bot import Bot
from daifugo.coach.reasons import reason_for
from daifugo.engine.view import View
from daifugo.moves import Move
from daifugo.phrase import Phrase


class Hint(NamedTuple):
    move: Move
    reason: Phrase
    """One or two sentences that are true of this move, and not of the likeliest other one."""


def hint(view: View, stop: Callable[[], bool] | None = None) -> Hint:
    """The same for the same view, unless `stop` cuts it short. Raises `IllegalMove` out of turn."""
    move = Bot("hard", 0, stop).choose(view)
    return Hint(move, reason_for(view, move, _alternative(view, move)))


def _alternative(view: View, move: Move) -> Move | None:
    """The most tempting move with other ranks. The reason has to tell the hint apart from it."""
    if view.round.debts:
        return None
    ranks = [card.rank for card in move.cards]
    others = (it for it in rules_of_thumb.ranked(view) if [c.rank for c in it.cards] != ranks)
    return next(others, None)
