"""The plies that are worth choosing between. Every level keeps clear of a forbidden finish."""

from daifugo.bots.model import bits
from daifugo.bots.model.ply import PASS, Ply
from daifugo.bots.model.position import NOBODY, Position
from daifugo.engine.debt import DebtKind

SHORT_HAND = 4
"""Longer hands so seldom go out in one play that it is not worth a look."""


def plies_without_fouls(position: Position) -> list[Ply]:
    """The plies that neither foul nor leave only cards that would; failing that, the least bad."""
    plies = position.plies()
    if not position.rules.forbidden_finish or len(plies) == 1:
        return plies
    harms = [_harm(position, step) for step in plies]
    least = min(harms)
    return [step for step, harm in zip(plies, harms, strict=True) if harm == least]


def _harm(position: Position, step: Ply) -> int:
    """2 for a foul, 1 for a hand that only a revolution could save from one."""
    if step is PASS:
        return 0
    rest, top = position.hands[position.turn] - step.cards, position.top
    if not rest:
        if not position.debts:
            return 2 * position.fouls(step, position.revolution)
        if top is None or position.debts[0].kind is DebtKind.BOMB:
            return 0
        return 2 * position.fouls(top, position.revolution != position.revolts(top))
    rules, revolution = position.rules, position.revolution != position.revolts(step)
    if "joker" in rules.fouls:
        rest &= bits.ALL_NATURALS
    if "strongest" in rules.fouls:
        rest &= ~bits.OF_RANK[bits.THREE if revolution else bits.TWO]
    if "eight_cut" in rules.fouls and rules.eight_cut != "off":
        rest &= ~bits.OF_RANK[bits.EIGHT]
    return not rest or (rest == bits.SPADE_THREE and "spade_three" in rules.fouls)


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
