"""Playing on through the turns that need no thought, for playouts and for training."""

from daifugo.bots.model.ply import Ply
from daifugo.bots.model.position import Position
from daifugo.bots.model.seats import NOBODY
from daifugo.bots.policy.fouls import plies_without_fouls

SHORT_HAND = 4
"""Longer hands so seldom go out in one play that it is not worth a look."""


def next_choice(position: Position) -> list[Ply]:
    """Make each ply that is forced, completes or empties a hand, and return the first real choice.

    There is none once the round is over.
    """
    while (seat := position.turn) != NOBODY:
        plies = plies_without_fouls(position)
        if len(plies) > 1 and position.counts[seat] <= SHORT_HAND:
            hand = position.hands[seat]
            plies = [step for step in plies if step.cards == hand][:1] or plies
        if position.missing:
            plies = [step for step in plies if position.completes(step)][:1] or plies
        if len(plies) > 1:
            return plies
        position.play(plies[0])
    return []
