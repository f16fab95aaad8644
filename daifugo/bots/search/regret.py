"""How well a whole hand explains a seat's moves, by asking the policy what it would have played.

A move's *regret* is how far the policy scores it below its favourite, had the seat held that hand.
This sees all that the policy sees, which the guess network cannot. But it is too slow to judge
each swap of two cards, so it only weighs the deals that the walks have found.
"""

from collections.abc import Sequence
from math import exp

from daifugo.bots.model.bits import ALL_JOKERS, ALL_NATURALS
from daifugo.bots.network.batch import PositionBatch
from daifugo.bots.network.networks import LOGIT, networks_for
from daifugo.bots.network.policy_inputs import policy_inputs
from daifugo.bots.policy.shortlist import plies_without_fouls
from daifugo.bots.search.inference import SeatFacts

_STEP = LOGIT // 8
_LEAST_WEIGHT = 10
"""Of a player who is nothing like the policy, every hand has this weight, so none is favoured."""
_WEIGHTS = tuple(_LEAST_WEIGHT + round(256 * exp(-steps / 5)) for steps in range(33))
"""By the steps of regret over all of a seat's turns."""
_MOST_REGRET = (len(_WEIGHTS) - 1) * _STEP


def weights_of(facts: SeatFacts, hands: Sequence[int]) -> dict[int, int]:
    """For each hand that the seat may hold now."""
    return {
        hand: _WEIGHTS[min(regret, _MOST_REGRET) // _STEP]
        for hand, regret in regrets(facts, hands).items()
    }


def regrets(facts: SeatFacts, hands: Sequence[int]) -> dict[int, int]:
    """Summed over the seat's plays and passes. Its gifts are left to the guess network."""
    found, choices = dict.fromkeys(hands, 0), []
    for faced, step, shown in facts.turns:
        if faced.debts:
            continue
        since, made = _joined(facts.shown - shown, step.cards), (step.cards, step.rank, step.binds)
        for hand in found:
            position = faced.copy()
            position.hands[position.turn] = _joined(hand, since)
            plies = plies_without_fouls(position)
            kinds = [(it.cards, it.rank, it.binds) for it in plies]
            if made not in kinds:
                found[hand] += _MOST_REGRET
            elif len(plies) > 1:
                choices.append((position, plies, hand, kinds.index(made)))
    if choices:
        positions, all_plies, *_ = zip(*choices, strict=True)
        policy = networks_for(positions[0].rules.count).policy
        scores = policy.scores(policy_inputs(PositionBatch(positions), all_plies)).tolist()
        first = 0
        for _, plies, hand, chosen in choices:
            found[hand] += max(scores[first : first + len(plies)]) - scores[first + chosen]
            first += len(plies)
    return found


def _joined(cards: int, more: int) -> int:
    """A rigged deal can have a card in both, and that must not carry into the next bit."""
    return (cards | more & ALL_NATURALS) + (more & ALL_JOKERS)
