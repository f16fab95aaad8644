"""A hint: the move that `hard` would make, and why."""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from random import Random
from typing import NamedTuple

from daifugo.bots import rules_of_thumb
from daifugo.bots.bot import Bot
from daifugo.bots.model.conversion import counted_position, is_modelled, plies_of
from daifugo.bots.policy.certain_wins import can_be_answered
from daifugo.bots.search.playouts import SearchStopped
from daifugo.bots.search.sampling import likely_deals
from daifugo.coach.reasons import reasons_for
from daifugo.engine.view import View
from daifugo.moves import Move, Play
from daifugo.phrase import Phrase

DEALS = 128
PROBABLY = 0.85
"""The share of the likely deals in which a thing must hold."""


class Hint(NamedTuple):
    move: Move
    reason: Phrase
    """One or two sentences that are true of this move, and not of the likeliest other one.

    One more may say who probably cannot beat the move.
    """
    second_reason: Phrase | None = None
    """The next most telling, for someone who has just been given `reason` for another move."""


def hint(view: View, stop: Callable[[], bool] | None = None) -> Hint:
    """The same for the same view, unless `stop` cuts it short. Raises `IllegalMove` out of turn."""
    move = Bot("hard", 0, stop).choose(view)
    *facts, by_search = reasons_for(view, move, _alternative(view, move))
    reasons = [*facts, by_search][:2] if is_modelled(view) or not facts else facts[:2]
    with suppress(SearchStopped):
        if silent := probably_silent(view, move, stop or (lambda: False)):
            words = (
                Phrase("Probably nobody can answer.")
                if len(silent) == len(view.round.holders) - 1
                else Phrase("The shortest hand probably cannot answer.")
            )
            reasons = [Phrase("{first} {second}", first=it, second=words) for it in reasons]
    return Hint(move, *reasons)


def probably_silent(view: View, move: Move, stop: Callable[[], bool] = lambda: False) -> set[int]:
    """Who cannot beat the move, by the guess: all the others, the one with fewest cards, or nobody.

    What counting alone proves is left to the reasons. Raises `SearchStopped`.
    """
    if not isinstance(move, Play) or not is_modelled(view):
        return set()
    position = counted_position(view)
    after = position.after(*plies_of(view, move))
    top, counts = after.top, after.counts
    if top is None or after.debts or not counts[view.seat] or not can_be_answered(after, view.seat):
        return set()
    others = set(view.round.holders) - {view.seat}
    rivals = {seat for seat in others if not after.locked_out >> seat & 1}
    answerers = [
        {seat for seat in rivals if after.answers(hands[seat], top)}
        for hands in islice(likely_deals(view, position, Random(0), stop), DEALS)
    ]
    fewest = min(counts[seat] for seat in others)
    shortest = {seat for seat in others if counts[seat] == fewest}
    is_in_doubt = len(shortest) == 1 and shortest <= rivals and fewest >= top.size
    for seats in (others, shortest) if is_in_doubt else (others,):
        if sum(map(seats.isdisjoint, answerers)) >= PROBABLY * DEALS:
            return seats
    return set()


def _alternative(view: View, move: Move) -> Move | None:
    """The most tempting move with other ranks. The reason has to tell the hint apart from it."""
    if view.round.debts:
        return None
    ranks = [card.rank for card in move.cards]
    others = (it for it in rules_of_thumb.ranked(view) if [c.rank for c in it.cards] != ranks)
    return next(others, None)
