"""A built-in bot of any level, as the library offers it."""

from collections.abc import Callable
from functools import partial
from random import Random

from daifugo.bots.levels import LEVELS, UnknownLevel
from daifugo.engine.view import View
from daifugo.errors import IllegalMove
from daifugo.moves import Move
from daifugo.phrase import Phrase
from daifugo.spelling import quoted


class Bot:
    """Keeps nothing between decisions: the move depends on the level, seed and view alone.

    Only `hard` uses chance, and only `hard` takes time. It counts its playouts, so that a seed
    gives the same move on any machine. To bound its time as well, pass `stop`: it is polled
    throughout the search, and once it is true the bot answers with its best move so far.

    With two decks there is no search, and `hard` plays as `normal` does.
    """

    def __init__(
        self, level: str = "normal", seed: int | None = None, stop: Callable[[], bool] | None = None
    ) -> None:
        if level not in LEVELS:
            reason = Phrase(
                "There is no level {name}. The levels are: {known}.",
                name=quoted(str(level)),
                known=LEVELS,
            )
            raise UnknownLevel(reason)
        self.level = level
        self.seed = seed
        self.stop = stop

    def complete(self, view: View) -> Move | None:
        """The completion that the bot makes out of turn now. None if it has or wants none."""
        from daifugo.bots import rules_of_thumb

        return rules_of_thumb.completion(view)

    def choose(self, view: View) -> Move:
        """A legal move for the seat in turn. Raises `IllegalMove` for any other seat's view."""
        if view.round.turn != view.seat:
            raise IllegalMove(Phrase("It is not your turn."))
        # Imported here, so that `import daifugo` pays for no tables or weights.
        from daifugo.bots import rules_of_thumb
        from daifugo.bots.model import conversion
        from daifugo.bots.policy import simple

        if not conversion.is_modelled(view):
            return rules_of_thumb.choose(self.level, view)
        if self.level in ("beginner", "easy"):
            habits = simple.easy if self.level == "easy" else simple.beginner
            return conversion.move_by(habits, conversion.own_position(view))
        from daifugo.bots.policy import normal
        from daifugo.bots.search import hard

        strategy: conversion.Strategy = normal.choose
        if self.level == "hard":
            strategy = partial(hard.choose, view, Random(self.seed), self.stop or (lambda: False))
        return conversion.move_by(strategy, conversion.counted_position(view))
