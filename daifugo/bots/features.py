"""What the policy is told about a ply: the table, the ply itself, and the hand that it leaves.

Each feature has a row of weights, packed into one integer, and describing a ply is adding up its
rows. Most of the sum is the same for every ply of a decision, and the rest is looked up by the
half hand. Only the hand in turn is read, and of the other cards only which are yet unseen.

A *piece* is one set of the hand's plan, as bit `size - 1` of its rank's nibble. It is a *boss* if
the unseen cards hold no stronger set of its size, and otherwise a *loser*.
"""

from collections.abc import Sequence
from itertools import islice
from math import prod
from typing import Any

from daifugo.bots import bits, ply
from daifugo.bots.bits import ALL_NATURALS, EACH_RANK, JOKER_SHIFT, STRONGER
from daifugo.bots.plan import fewest_plays
from daifugo.bots.ply import PASS, Ply
from daifugo.bots.position import Position

LAYOUT = {
    # The table.
    "holders": (3, 6),  # following, leading or paying; how many are still in
    "rivals": (5,),  # how many could answer
    "next_count": (7,),
    "least_count": (7,),
    "mean_count": (7,),
    "owner_count": (9,),  # or the pile's owner is out, or is this seat
    "unseen_jokers": (3,),
    "flags": (10,),
    "owed": (3, 3),  # exchange, gift or discard; how many cards
    # The ply.
    "play": (2, 5, 14),  # following or leading; kind; strength
    "pass_on": (3, 14),
    "hand_over": (14,),
    "jokers_spent": (3,),
    "effect": (8,),
    "threat": (3, 8),  # kind; how much could beat it
    "fit": (4, 4),  # its size; the size of the smallest other hand
    "bind": (2, 3),  # old or new; who has the best card of the suit
    "retake": (3, 3),  # pieces of its size left to win the pile back: bosses, others
    # The hand that it leaves.
    "piece": (13, 4),
    "run": (2, 4),
    "jokers": (3,),
    "eights": (1,),
    "spade_three": (2,),  # against an unseen joker or not
    "tempo": (2, 8, 5),  # whether the ply is sure to win; losers; bosses and jokers
    "weak": (7, 4),  # pieces that several ranks beat; the singles among them
}
FEATURES = sum(map(prod, LAYOUT.values()))

_COUNT_BAND = (0, 0, 1, 2, 3, 4, 4, 5, 5, 5, *(6,) * 64)
_THREAT_BAND = (0, 2, 3, 4, 4, 5, 5, 5, *(6,) * 5, *(7,) * 52)
_UP_TO = tuple(tuple(min(n, most) for n in range(64)) for most in range(8))
_TOP_BITS = 8 * EACH_RANK
_OF_SIZE = (0, *(EACH_RANK << size for size in range(4)), *(0,) * 12)
_UP_TO_SIZE = (0, EACH_RANK, 3 * EACH_RANK, 7 * EACH_RANK, *(ALL_NATURALS,) * 64)
_LOW_HALF = (1 << 28) - 1
_EFFECTS = (
    ply.CLEARS,
    ply.REVOLTS,
    ply.JACK_BACK,
    ply.FIVE_SKIPS,
    ply.NINE_REVERSES,
    ply.SEVEN_GIVES,
    ply.TEN_DISCARDS,
)


class _Halves(dict[int, tuple[int, int]]):
    """From the tally of some ranks to the sum of their rows, and their pieces."""

    def __init__(self, rows: dict[str, Any], low_wins: bool) -> None:
        self.rows, self.low_wins = rows, low_wins

    def __missing__(self, tally: int) -> tuple[int, int]:
        jokers = tally >> JOKER_SHIFT
        total, pieces = self.rows["jokers"][jokers] if jokers else 0, 0
        for rank in range(13):
            if size := tally >> 4 * rank & 15:
                total += self.rows["piece"][bits.strength(rank, self.low_wins)][size - 1]
                total += self.rows["eights"][0] if rank == bits.EIGHT else 0
                pieces |= 1 << 4 * rank + size - 1
        self[tally] = total, pieces
        return total, pieces


class Features:
    def __init__(self, rows: Sequence[int]) -> None:
        """`rows` has one for each feature, in the order of `LAYOUT`."""
        flat = iter(rows)

        def nest(size: int, *inner: int) -> list[Any]:
            return [nest(*inner) for _ in range(size)] if inner else list(islice(flat, size))

        self._rows = {name: nest(*shape) for name, shape in LAYOUT.items()}
        self._halves = _Halves(self._rows, False), _Halves(self._rows, True)
        self._plays: dict[tuple[Ply, bool, bool, int], int] = {}
        self._flags: dict[tuple[bool, ...], int] = {}

    def sums(self, position: Position, plies: Sequence[Ply]) -> list[int]:
        """For each ply, the sum of its features' rows."""
        rows, rules, seat, top = self._rows, position.rules, position.turn, position.top
        hand = position.hands[seat]
        unseen = position.live - hand
        others = position.counts[:]
        del others[seat]
        if position.out:
            others = [count for count in others if count]
        least, rivals = min(others), len(others) - (position.locked_out & ~position.out).bit_count()
        table = (
            self._table(position, others, least, rivals)
            + rows["unseen_jokers"][wild := unseen >> JOKER_SHIFT]
        )
        unseen &= ALL_NATURALS
        unseen_sets = _sets_in(unseen) & _UP_TO_SIZE[max(others)]
        cutting = bits.OF_RANK[bits.EIGHT] if position.effects & ply.SET_CUTS else 0
        usual = _beaten(unseen_sets, position.revolution, cutting)
        has_runs = rules.runs != "off" and bits.run_starts(hand)
        has_spade = rules.spade_three and hand & bits.SPADE_THREE
        tally, paying, in_force = bits.tally(hand), position.debts, position.effects
        tempo, weak_rows, retake = rows["tempo"], rows["weak"], rows["retake"]
        fit = rows["fit"][_UP_TO[3][least - 1]]
        two, three, four, six, seven = _UP_TO[2], _UP_TO[3], _UP_TO[4], _UP_TO[6], _UP_TO[7]

        sums = []
        for step in plies:
            rest = hand - step.cards
            effects = step.effects & in_force
            revolution, low_wins = position.revolution, position.low_wins
            beaten, well_beaten = usual
            if effects & ply.REVOLTS:
                revolution, low_wins = not revolution, not low_wins
                beaten, well_beaten = _beaten(unseen_sets, revolution, cutting)
            if effects & ply.JACK_BACK:
                low_wins = not low_wins

            total, left, runs = table, tally - step.tally, 0
            if has_runs:
                _, planned, in_sets = fewest_plays(rest)
                left, runs = bits.tally(in_sets), len(planned)
                for run in planned:
                    total += rows["run"][run.size > 3][bits.strength(run.rank + 1, revolution) // 4]
            halves = self._halves[revolution]
            low_row, low_pieces = halves[left & _LOW_HALF]
            high_row, high_pieces = halves[left & ~_LOW_HALF]
            pieces = low_pieces | high_pieces
            losers, weak = pieces & beaten, pieces & well_beaten
            total += low_row + high_row
            total += weak_rows[six[weak.bit_count()]][three[(weak & EACH_RANK).bit_count()]]
            if has_spade and rest & bits.SPADE_THREE:
                total += rows["spade_three"][wild > 0]

            sure = False
            if paying:
                total += (
                    0 if step is PASS else rows["hand_over"][bits.strength(step.rank, revolution)]
                )
            elif step is PASS:
                assert top is not None
                total += rows["pass_on"][two[top.size - 1]][bits.strength(top.rank, low_wins)]
            else:
                size, bound = step.size, position.bound | step.binds
                key = step, top is None, low_wins, effects
                total += self._plays.get(key) or self._play(key)
                stronger = STRONGER[low_wins][step.rank]
                threat = 0
                if rivals and not effects & ply.CLEARS:
                    if size > 1 or bound:
                        threat = _threat(step, bound, unseen, unseen_sets, wild, stronger)
                    else:
                        threat = _THREAT_BAND[(unseen & stronger).bit_count()]
                    if wild >= size and not threat and _jokers_answer(position, step, stronger):
                        threat = 1
                sure = not threat
                total += rows["threat"][two[size - 1]][threat] + fit[three[size - 1]]
                if higher := pieces & stronger & _OF_SIZE[size]:
                    doubtful = (higher & losers).bit_count()
                    total += retake[two[higher.bit_count() - doubtful]][two[doubtful]]
                if bound:
                    suit = stronger & bound * EACH_RANK
                    total += rows["bind"][step.binds > 0][
                        _lead_in(rest & suit, unseen & suit, low_wins)
                    ]
            bosses = (pieces - losers).bit_count() + runs + (rest >> JOKER_SHIFT)
            sums.append(total + tempo[sure][seven[losers.bit_count()]][four[bosses]])
        return sums

    def _table(self, position: Position, others: list[int], least: int, rivals: int) -> int:
        rows, rules, seat, counts = self._rows, position.rules, position.turn, position.counts
        flags = (
            position.revolution,
            position.low_wins != position.revolution,
            rules.pass_locks_out,
            rules.joker_rank == "top",
            rules.eight_cut == "off",
            rules.shibari == "automatic",
            rules.forbidden_finish,
            rules.bankruptcy and position.rich == seat and not position.ahead,
            rules.spade_three and position.live & ~position.hands[seat] & bits.SPADE_THREE > 0,
            position.number_locked,
        )
        total = self._flags.get(flags)
        if total is None:
            raised = (row for row, flag in zip(rows["flags"], flags, strict=True) if flag)
            total = self._flags[flags] = sum(raised)
        if position.debts:
            debt, stage = position.debts[0], 2
            total += rows["owed"][debt.optional + (debt.receiver is None)][_UP_TO[2][debt.size - 1]]
        elif position.top is None:
            stage = 1
        else:
            stage, held = 0, counts[position.owner]
            total += rows["owner_count"][
                8 if position.owner == seat else _COUNT_BAND[held] if held else 7
            ]
        following = counts[position.next_seats[seat][position.out]]
        total += (
            rows["holders"][stage][_UP_TO[5][len(others) - 1]]
            + rows["rivals"][_UP_TO[4][rivals]]
            + rows["next_count"][_COUNT_BAND[following]]
            + rows["least_count"][_COUNT_BAND[least]]
            + rows["mean_count"][_COUNT_BAND[sum(others) // len(others)]]
        )
        return int(total)

    def _play(self, key: tuple[Ply, bool, bool, int]) -> int:
        step, leading, low_wins, effects = key
        rows = self._rows
        kind = 4 if step.run else min(step.size, 4) - 1
        total: int = rows["play"][leading][kind][bits.strength(step.rank, low_wins)]
        total += rows["jokers_spent"][step.jokers]
        total += sum(rows["effect"][n] for n, effect in enumerate(_EFFECTS) if effects & effect)
        total += rows["effect"][-1] if step.binds.bit_count() > 1 else 0
        self._plays[key] = total
        return total


def _sets_in(naturals: int) -> int:
    """Every set that can be made of the cards, in the bits of pieces."""
    tally = bits.tally(naturals)
    return (
        (tally + 7 * EACH_RANK & _TOP_BITS) >> 3
        | (tally + 6 * EACH_RANK & _TOP_BITS) >> 2
        | (tally + 5 * EACH_RANK & _TOP_BITS) >> 1
        | (tally + 4 * EACH_RANK & _TOP_BITS)
    )


def _beaten(sets: int, low_wins: bool, cutting: int) -> tuple[int, int]:
    """The pieces that one rank of these sets beats, and those that two do."""
    once = _below(sets, low_wins)
    return once & ~cutting, _below(sets & once, low_wins) & ~cutting


def _below(sets: int, low_wins: bool) -> int:
    if low_wins:
        sets |= sets << 4
        sets |= sets << 8
        sets |= sets << 16
        return (sets | sets << 32) << 4 & ALL_NATURALS
    sets |= sets >> 4
    sets |= sets >> 8
    sets |= sets >> 16
    return (sets | sets >> 32) >> 4


def _threat(step: Ply, bound: int, unseen: int, sets: int, wild: int, stronger: int) -> int:
    """How many unseen answers a play has, as a band: 0 for none, 1 if it would take a joker."""
    if step.run:
        starts = bits.run_starts(unseen & (bound * EACH_RANK or ALL_NATURALS))
        return _THREAT_BAND[(starts & stronger).bit_count()] or (wild > 0 and stronger > 0)
    answers = sets & stronger & _OF_SIZE[step.size]
    for suit in range(4 if bound else 0):
        if bound >> suit & 1:
            answers &= (unseen >> suit & EACH_RANK) * 15
    if answers:
        return _THREAT_BAND[answers.bit_count()]
    return step.size > wild > 0 and sets & stronger & _OF_SIZE[step.size - wild] > 0


def _jokers_answer(position: Position, step: Ply, stronger: int) -> bool:
    return stronger > 0 or (position.rules.joker_rank == "top" and step.rank != bits.ABOVE_ALL)


def _lead_in(mine: int, theirs: int, low_wins: bool) -> int:
    """Of the bound suits' cards that could follow: 0 if I have none, 2 if I have the best."""
    if not mine:
        return 0
    if low_wins and theirs:
        return 1 + (mine & -mine < theirs & -theirs)
    return 1 + (mine > theirs)
