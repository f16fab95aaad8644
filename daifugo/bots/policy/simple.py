"""The two levels that follow a few fixed habits, and use no network."""

from daifugo.bots.model import bits
from daifugo.bots.model.bits import ALL_NATURALS, OF_RANK, ONE_JOKER
from daifugo.bots.model.ply import JOKER_AS_SPADE, PASS, SPADE_ON_JOKER, Ply
from daifugo.bots.model.position import Position
from daifugo.bots.policy.shortlist import plies_without_fouls


def easy(position: Position) -> Ply:
    """The baseline: the strategy of the sample program of the UECda contest.

    Of equal plies `min` takes the first, which is the plain one: `easy` declares no binds.
    A completion, which it always makes, comes first of all.
    """
    plies = plies_without_fouls(position)
    if len(plies) == 1 or position.completes(plies[0]):
        return plies[0]
    if position.debts:
        low_wins = position.revolution
        held = [step for step in plies if step.cards] or plies[-1:]
        return min(held, key=lambda step: bits.strength(step.rank, low_wins))
    if position.top is None:
        return min(plies, key=lambda step: _as_a_lead(step, position.low_wins))
    fitting = [step for step in plies if _fits(position, step, position.top)]
    return min(fitting, key=lambda step: _cost(step, position.low_wins), default=PASS)


def _as_a_lead(step: Ply, low_wins: bool) -> tuple[int, ...]:
    """The longest run, else the largest set, lengthened by one joker; the weakest such."""
    squanders = step.jokers > 1 or step.jokers == step.size
    return (squanders, not step.run, -step.size, _cost(step, low_wins)[1], step.jokers)


def _cost(step: Ply, low_wins: bool) -> tuple[int, int]:
    strength = bits.strength(step.rank, low_wins)
    # Jokers on their own go last, and as high as they can.
    return step.jokers, strength if step.cards & ALL_NATURALS else 99 - strength


def _fits(position: Position, step: Ply, top: Ply) -> bool:
    """Whether the play is of just the pile's size, and splits no set or run; or a trump."""
    if position.rules.effect_table[bits.unpack_rank(step.rank), step.size, step.run].trump:
        return step is not PASS
    if step.size != top.size or step in (SPADE_ON_JOKER, JOKER_AS_SPADE):
        return False
    if step.cards >= ONE_JOKER:
        return True
    hand = position.hands[position.turn] & ALL_NATURALS
    if step.run:
        longer = step.cards >> 4 if position.low_wins else step.cards << 4
        return not hand & longer & ~step.cards
    if step.size > 1 and step.suits == position.bound:
        return True
    if step.size == 1 and position.rules.runs != "off":
        starts = bits.run_starts(hand)
        if step.cards & (starts | starts << 4 | starts << 8):
            return False
    return hand & OF_RANK[step.rank] == step.cards


def beginner(position: Position) -> Ply:
    """A level for a child to beat. It makes the mistakes of someone who has just learned the rules.

    It leads its best cards first and is left with the small ones. It never passes when it can play,
    even if that breaks up a set or spends a joker.
    """
    if position.debts:
        return easy(position)
    plays = [step for step in plies_without_fouls(position) if step is not PASS]
    if plays and position.completes(plays[0]):
        return plays[0]

    def strength(step: Ply) -> int:
        return bits.strength(step.rank, position.low_wins)

    if position.top is None:
        return max(plays, key=lambda step: (-step.jokers, strength(step), step.size))
    return min(plays, key=lambda step: (step.size, step.jokers, strength(step)), default=PASS)
