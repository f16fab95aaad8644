"""A level for a child to beat. It makes the mistakes of someone who has just learned the rules.

It leads its best cards first and is left with the small ones. It never passes when it can play,
even if that breaks up a set or spends a joker.
"""

from daifugo.bots.model import bits
from daifugo.bots.model.ply import PASS, Ply
from daifugo.bots.model.position import Position
from daifugo.bots.policy import easy
from daifugo.bots.policy.fouls import plies_without_fouls


def choose(position: Position) -> Ply:
    if position.debts:
        return easy.choose(position)
    plays = [step for step in plies_without_fouls(position) if step is not PASS]
    if plays and position.completes(plays[0]):
        return plays[0]

    def strength(step: Ply) -> int:
        return bits.strength(step.rank, position.low_wins)

    if position.top is None:
        return max(plays, key=lambda step: (-step.jokers, strength(step), step.size))
    return min(plays, key=lambda step: (step.size, step.jokers, strength(step)), default=PASS)
