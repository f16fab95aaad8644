"""A hint: the move that `hard` would make, and why."""

from collections.abc import Callable
from typing import NamedTuple

from daifugo.bots import rules_of_thumb
from daifugo.bots.bot import Bot
from daifugo.bots.search.sampling import likely_answerers
from daifugo.coach.reasons import reason_for
from daifugo.engine.view import View
from daifugo.moves import Move
from daifugo.phrase import Phrase

PROBABLY = 0.85
"""The share of the likely deals in which a thing must hold."""


class Hint(NamedTuple):
    move: Move
    reason: Phrase
    """One or two sentences that are true of this move, and not of the likeliest other one.

    One more may say who probably cannot beat the move.
    """


def hint(view: View, stop: Callable[[], bool] | None = None) -> Hint:
    """The same for the same view, unless `stop` cuts it short. Raises `IllegalMove` out of turn."""
    move = Bot("hard", 0, stop).choose(view)
    reason = reason_for(view, move, _alternative(view, move))
    return Hint(move, reason if stop and stop() else with_guess(reason, view, move))


def with_guess(reason: Phrase, view: View, move: Move) -> Phrase:
    """Adds what the moves so far suggest and counting cannot prove, if there is any such thing."""
    if not (deals := likely_answerers(view, move)):
        return reason
    if deals.count(set()) >= PROBABLY * len(deals):
        return Phrase("{reason} Probably nobody can beat {cards}.", reason=reason, cards=move.cards)
    counts = view.round.counts
    nearest, *rest = sorted(set(view.round.holders) - {view.seat}, key=counts.__getitem__)
    is_alone = all(counts[seat] > counts[nearest] for seat in rest)
    if is_alone and PROBABLY * len(deals) <= sum(nearest not in it for it in deals) < len(deals):
        return Phrase(
            "{reason} The player nearest to going out probably cannot beat {cards}.",
            reason=reason,
            cards=move.cards,
        )
    return reason


def _alternative(view: View, move: Move) -> Move | None:
    """The most tempting move with other ranks. The reason has to tell the hint apart from it."""
    if view.round.debts:
        return None
    ranks = [card.rank for card in move.cards]
    others = (it for it in rules_of_thumb.ranked(view) if [c.rank for c in it.cards] != ranks)
    return next(others, None)
