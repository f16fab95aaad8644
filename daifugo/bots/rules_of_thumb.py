"""Every level at a table with two decks, where the bit model cannot hold a hand.

These bots read only a `View` and its legal moves. `beginner` and `easy` follow the same ideas as
with one deck. `normal` and `hard` both weigh the hand that each move would leave.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from math import exp
from typing import NamedTuple

from daifugo.bots.counting import Unseen, strength
from daifugo.cards import RANKS, SPADE_THREE, Card, Rank, in_order
from daifugo.engine.debt import Debt, DebtKind
from daifugo.engine.effects import cuts, effects_of, foul_in
from daifugo.engine.events import Played
from daifugo.engine.hand import Hand, bomb_answer, without
from daifugo.engine.shape import NO_SUITS, Shape, strongest
from daifugo.engine.view import View
from daifugo.moves import PASS, Bomb, Discard, Give, Move, Play
from daifugo.rules.ruleset import Rules

WINNER = 0.5
"""What a set that nobody can beat is worth. A hopeless one is a burden of 1."""
JOKER_WORTH = 0.8
EVEN_ODDS = 3.0
"""A set with this many expected answers is halfway between a winner and hopeless."""


class _Playable(NamedTuple):
    """A legal play, and what it leaves."""

    play: Play
    shape: Shape
    rest: Hand
    harm: int
    completes: bool


def choose(level: str, view: View) -> Move:
    if view.round.debts:
        return bomb_answer(view.round, view.hand) or _payment(level, view, view.round.debts[0])
    candidates = _candidates(view, view.legal_moves())
    if move := _completion(view, candidates):
        return move
    if level in ("normal", "hard"):
        return _ranked(view, candidates)[0]
    return (_easy if level == "easy" else _beginner)(view, candidates)


def completion(view: View) -> Move | None:
    """The completion that every level makes out of turn, with one deck or two."""
    plays = view.completions()
    return _completion(view, _candidates(view, plays)) if plays else None


def ranked(view: View) -> list[Move]:
    """The moves that `normal` considers when a play is due, best first."""
    return _ranked(view, _candidates(view, view.legal_moves()))


def _completion(view: View, candidates: list[_Playable]) -> Move | None:
    """One is always worth making, unless it spends several of the best cards on one lead."""
    for play, shape, rest, _, completes in candidates:
        precious = shape.rank is strongest(view.round.revolution) and shape.size > 1
        if completes and (not precious or len({card.rank for card in rest}) <= 1):
            return play
    return None


def _ranked(view: View, candidates: list[_Playable]) -> list[Move]:
    scales = _Scales(view)
    worth: dict[Move, float] = {
        candidate.play: scales.worth_of(candidate) for candidate in candidates
    }
    if view.round.pile:
        worth[PASS] = -sum(scales.burdens(view.hand, view.round.revolution))
    return sorted(worth, key=lambda move: -worth[move])


def _candidates(view: View, moves: Iterable[Move]) -> list[_Playable]:
    """One play for each choice of ranks, with no declared bind, and as harmless as any move is."""
    round, demand = view.round, view.round.demand
    found: dict[object, _Playable] = {}
    for play in moves:
        if isinstance(play, Play) and play.bind is None:
            shape, bound = round.judge(play, demand)
            kind = shape.rank, shape.run, tuple(card.rank for card in play.cards)
            if kind not in found or found[kind].harm:
                rest = without(view.hand, play.cards)
                harm = _harm(view, Played(view.seat, play, shape, bound, round.low_wins), rest)
                found[kind] = _Playable(play, shape, rest, harm, round.is_completed_by(play))
    least = 0 if round.pile else min(candidate.harm for candidate in found.values())
    return [candidate for candidate in found.values() if candidate.harm == least]


def _harm(view: View, played: Played, rest: Hand) -> int:
    """2 for a foul, 1 for leaving only cards that would be one, and otherwise 0."""
    rules, revolution = view.round.rules, view.round.revolution
    if not rest:
        return 2 * (foul_in(rules, played, revolution) is not None)
    return is_dead_end(rules, rest, revolution != effects_of(rules, played.shape).revolts)


def is_dead_end(rules: Rules, hand: Sequence[Card], revolution: bool) -> bool:
    """Whether going out on any of these cards would be a foul."""
    if not rules.forbidden_finish or not hand:
        return False
    fouls = rules.fouls
    safe = [
        card
        for card in hand
        if not ("joker" in fouls and card.rank is Rank.JOKER)
        and not ("strongest" in fouls and card.rank is strongest(revolution))
        and not ("eight_cut" in fouls and cuts(rules, Shape(card.rank, 1, NO_SUITS)))
    ]
    return not safe or ("spade_three" in fouls and safe == [SPADE_THREE])


def _beginner(view: View, candidates: list[_Playable]) -> Move:
    """It leads its best cards first, and never passes when it can play."""

    def rank(it: _Playable) -> int:
        return strength(it.shape.rank, view.round.low_wins)

    if not view.round.pile:
        return max(candidates, key=lambda it: (-len(it.play.jokers), rank(it), it.shape.size)).play
    candidates.sort(key=lambda it: (it.shape.size, len(it.play.jokers), rank(it)))
    return candidates[0].play if candidates else PASS


def _easy(view: View, candidates: list[_Playable]) -> Move:
    """It leads its longest run or largest set, and answers as cheaply as it can without a split."""
    round = view.round

    def cost(it: _Playable) -> tuple[int, int]:
        rank = strength(it.shape.rank, round.low_wins)
        # Jokers on their own go last, and as high as they can.
        return len(it.play.jokers), rank if it.play.naturals else 99 - rank

    def as_a_lead(it: _Playable) -> tuple[int, ...]:
        jokers, rank = cost(it)
        squanders = jokers > 1 or not it.play.naturals
        return squanders, not it.shape.run, -it.shape.size, rank, jokers

    if (top := round.top) is None:
        return min(candidates, key=as_a_lead).play
    fitting = [
        it
        for it in candidates
        if effects_of(round.rules, it.shape).trump
        or (it.shape.size == top.size and (it.play.jokers or it.shape.run or not _splits(it)))
    ]
    return min(fitting, key=cost).play if fitting else PASS


def _splits(candidate: _Playable) -> bool:
    return any(card.rank is candidate.shape.rank for card in candidate.rest)


class _Scales:
    """Weighs hands. Each rank in a hand is a burden, by how many others could beat it."""

    def __init__(self, view: View) -> None:
        self._round = view.round
        self._unseen = Unseen(view)
        self._answers: dict[tuple[int, bool], list[float]] = {}

    def answers(self, rank: Rank, size: int, low_wins: bool) -> float:
        """About how many sets in other hands would beat this one."""
        if (size, low_wins) not in self._answers:
            strongest_first = RANKS if low_wins else RANKS[::-1]
            sets = (self._unseen.expected_sets(rank, size) for rank in strongest_first)
            jokers_win = self._round.rules.joker_rank == "top"
            jokers = self._unseen.expected_sets(Rank.JOKER, size) * jokers_win
            self._answers[size, low_wins] = list(accumulate(sets, initial=jokers))
        stronger_ranks = strength(Rank.TWO, False) - strength(rank, low_wins)
        return 0 if rank is Rank.JOKER else self._answers[size, low_wins][stronger_ranks]

    def burdens(self, hand: Sequence[Card], low_wins: bool) -> list[float]:
        """For each rank in the hand. A rank that will win its pile counts below zero."""
        found = []
        for rank, size in Counter(card.rank for card in hand).items():
            if rank is Rank.JOKER:
                found.append(-JOKER_WORTH * size)
                continue
            answers = self.answers(rank, size, low_wins)
            effects = self._round.rules.effect_table[rank, size, False]
            if effects.eight_cut or effects.clear:
                answers = 0 if effects.trump else answers / 10
            found.append((1 + WINNER) * answers / (answers + EVEN_ODDS) - WINNER)
        return found

    def worth_of(self, candidate: _Playable) -> float:
        """How good the hand is after the play, with its chance of winning the lead."""
        if not candidate.rest:
            return 100
        round, shape = self._round, candidate.shape
        effects = effects_of(round.rules, shape)
        burdens = self.burdens(candidate.rest, round.revolution != effects.revolts)
        if effects.eight_cut or effects.clear or candidate.completes:
            chance = 1.0
        else:
            low_wins = round.low_wins ^ effects.revolts ^ bool(effects.back)
            chance = exp(-self.answers(shape.rank, shape.size, low_wins))
        # A lead sheds the worst burden. With only one left, it takes the hand out.
        lead = 3 if sum(burden > 0 for burden in burdens) <= 1 else max(burdens)
        return chance * lead + bool(effects.decision) * max(0, *burdens) - sum(burdens)


def _payment(level: str, view: View, debt: Debt) -> Move:
    """A gift, a discard or a bomb. They are built card by card, as there can be millions."""
    hand, revolution = in_order(view.hand), view.round.revolution
    if debt.forced or debt.lowest:
        return Give(hand[-debt.size :] if debt.forced else hand[: debt.size])
    scales = _Scales(view)

    def burden(rest: Hand) -> float:
        if is_dead_end(view.round.rules, rest, revolution):
            return 100
        if level in ("normal", "hard"):
            return sum(scales.burdens(rest, revolution)) if rest else -100
        return sum(14 - strength(card.rank, revolution) for card in rest)

    if debt.kind is DebtKind.BOMB:
        return _bomb(hand, debt.size, revolution, burden)
    rest = hand
    for _ in range(debt.size):
        lighter = min((without(rest, (card,)) for card in dict.fromkeys(rest)), key=burden)
        if debt.optional and burden(lighter) > burden(rest):
            break
        rest = lighter
    if not (cards := without(hand, rest)):
        return PASS
    return Discard(cards) if debt.receiver is None else Give(cards)


def _bomb(hand: Hand, size: int, revolution: bool, burden: Callable[[Hand], float]) -> Move:
    """The ranks that the hand is best rid of, and then the strongest of those that it lacks."""
    ranks = sorted(RANKS, key=lambda rank: -strength(rank, revolution))
    named: list[Rank] = []
    for _ in range(size):
        rests = {
            rank: tuple(card for card in hand if card.rank is not rank)
            for rank in ranks
            if rank not in named
        }
        rank = min(rests, key=lambda rank: burden(rests[rank]))
        if burden(rests[rank]) > burden(hand):
            break
        hand = rests[rank]
        named.append(rank)
    return Bomb(tuple(sorted(named))) if named else PASS
