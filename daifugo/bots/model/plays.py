"""The plays that a bot considers: every legal one, but for those that waste a joker.

A joker joins only all that the hand has of a rank, unless a bind leaves no other way. In a run it
stands only for a card that the hand lacks. Jokers on their own go as high as they can, or as 8s,
or as the last play's equal or a trump. A trump never declares a bind, as it clears the pile.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from daifugo.bots.model import bits
from daifugo.bots.model.bits import (
    ABOVE_ALL,
    ALL_JOKERS,
    ALL_NATURALS,
    JOKER_SHIFT,
    OF_RANK,
    ONE_JOKER,
)
from daifugo.bots.model.ply import JOKER_AS_SPADE, SPADE_ON_JOKER, Ply, run_of, set_of
from daifugo.engine.shape import SHORTEST_RUN
from daifugo.rules.ruleset import Rules


class _SetDemand(NamedTuple):
    """What the pile asks of a set, its rank aside."""

    size: int
    or_more: bool
    suits: int
    natural_suits: int
    bound: int
    shibari: str
    shibari_jokers: bool


class _SetsByCards(dict[int, tuple[Ply, ...]]):
    """From the cards held of one rank, with the jokers, to the sets that meet one demand."""

    def __init__(self, demand: _SetDemand) -> None:
        self.demand = demand

    def __missing__(self, held: int) -> tuple[Ply, ...]:
        rank = ((held & ALL_NATURALS).bit_length() - 1) // 4
        sets = self[held] = _sets_of(held, rank, self.demand)
        return sets


@lru_cache(maxsize=512)
def _sets_meeting(*demand: object) -> _SetsByCards:
    return _SetsByCards(_SetDemand._make(demand))


_LEADS = _SetsByCards(_SetDemand(1, True, 0, 0, 0, "off", False))


def leads(rules: Rules, hand: int, low_wins: bool) -> list[Ply]:
    plays = _sets(rules, _LEADS, hand & ALL_NATURALS, hand & ALL_JOKERS, ALL_NATURALS, low_wins)
    if rules.runs != "off" and (hand >= ONE_JOKER or bits.run_starts(hand)):
        plays += _runs(hand)
    return plays


def answers(
    rules: Rules, hand: int, top: Ply, bound: int, low_wins: bool, number_locked: bool
) -> list[Ply]:
    if top.run:
        plays = _on_a_run(rules, hand, top, bound, low_wins, number_locked)
    elif top.rank == ABOVE_ALL:
        plays = _on_jokers(rules, hand, top)
    else:
        plays = _on_a_set(rules, hand, top, bound, low_wins, number_locked)
    return _with_trumps(rules, hand, bound, plays) if rules.effect_table.trumps else plays


def _on_a_set(
    rules: Rules, hand: int, top: Ply, bound: int, low_wins: bool, number_locked: bool
) -> list[Ply]:
    ranks = bits.STRONGER[low_wins][top.rank]
    if number_locked and ranks:
        ranks = OF_RANK[top.rank - 1 if low_wins else top.rank + 1]
    naturals, jokers = hand & ranks, hand & ALL_JOKERS
    may_equal = rules.equal != "never" and not number_locked
    if not jokers and naturals.bit_count() < top.size and not may_equal:
        return []
    sets = _sets_meeting(
        top.size,
        rules.count == "at_least",
        top.suits,
        top.natural_suits,
        bound,
        rules.shibari,
        rules.shibari_jokers,
    )
    plays = _sets(rules, sets, naturals, jokers, ranks, low_wins)
    if may_equal:
        for held in _with_and_without(hand & OF_RANK[top.rank], jokers):
            plays += [it for it in _sets_of(held, top.rank, sets.demand) if it.size == top.size]
    return plays


def _with_trumps(rules: Rules, hand: int, bound: int, plays: list[Ply]) -> list[Ply]:
    found = {(step.cards, step.rank) for step in plays if not step.run}
    for row, rank in product(rules.effect_table.trumps, range(bits.ABOVE_ALL)):
        if row.rank not in (None, bits.unpack_rank(rank)):
            continue
        for held in _with_and_without(hand & OF_RANK[rank], hand & ALL_JOKERS):
            for step in _sets_of(held, rank, _LEADS.demand):
                if row.count in (None, step.size) and (step.cards, rank) not in found:
                    found.add((step.cards, rank))
                    # Its jokers take the bound suits that it lacks, as they would on any pile.
                    lacking = [*bits.each(bound & ~step.suits)][: step.jokers]
                    plays.append(set_of(step.cards, rank, step.suits + sum(lacking)))
    return plays


def _with_and_without(naturals: int, jokers: int) -> list[int]:
    """The cards of one rank with the jokers, and the jokers alone."""
    return [held for held in (naturals and naturals + jokers, jokers) if held]


def _sets(
    rules: Rules, sets: _SetsByCards, naturals: int, jokers: int, ranks: int, low_wins: bool
) -> list[Ply]:
    plays: list[Ply] = []
    while naturals:
        held = naturals & OF_RANK[naturals.bit_length() - 1 >> 2]
        naturals -= held
        plays += sets[held + jokers]
    if jokers:
        if rules.joker_rank == "top":
            plays += _sets_of(jokers, ABOVE_ALL, sets.demand)
        elif ranks:
            best = (ranks & -ranks if low_wins else ranks).bit_length() - 1 >> 2
            plays += _sets_of(jokers, best, sets.demand)
            ranks -= OF_RANK[best]
        if rules.eight_cut != "off" and ranks & OF_RANK[bits.EIGHT]:
            plays += _sets_of(jokers, bits.EIGHT, sets.demand)
    return plays


@lru_cache(maxsize=1024)
def _sets_of(held: int, rank: int, demand: _SetDemand) -> tuple[Ply, ...]:
    group = (held & ALL_NATURALS) >> 4 * rank
    plays: list[Ply] = []
    for part in [part for part in range(1, 16) if part & group == part] or [0]:
        lacking = demand.bound & ~part
        for jokers in range(lacking.bit_count(), (held >> JOKER_SHIFT) + 1):
            size = part.bit_count() + jokers
            if size < demand.size or (size > demand.size and not demand.or_more):
                continue
            needed = size == demand.size and lacking and not lacking & group
            if part == group or not jokers or needed:
                cards = (part << 4 * rank) + jokers * ONE_JOKER
                plays += _with_binds(set_of(cards, rank, part | lacking), demand)
    return tuple(plays)


def _with_binds(plain: Ply, demand: _SetDemand) -> Iterator[Ply]:
    """The set, plain first, then with each bind that it can declare or name its jokers for."""
    bindable = demand.suits & ~demand.bound
    if not demand.shibari_jokers:
        bindable &= plain.natural_suits & demand.natural_suits
    unnamed = 0 if plain.rank == ABOVE_ALL else plain.size - plain.suits.bit_count()

    def binding(suits: int) -> Ply:
        return set_of(plain.cards, plain.rank, plain.suits | suits, suits & ~plain.suits, suits)

    if demand.shibari == "automatic" and bindable:
        matched = bindable | demand.bound
        if matched.bit_count() == plain.size and not plain.suits & ~matched:
            if plain.suits != matched:
                yield plain
            if plain.suits == matched or unnamed:
                yield binding(bindable)
            return
    unasked = bindable & plain.suits if demand.shibari == "partial" else 0
    if not unasked:
        yield plain
    if demand.shibari in ("declared", "partial"):
        for suits in range(1, 16):
            if (
                suits & bindable == suits
                and suits & unasked == unasked
                and (suits & ~plain.suits).bit_count() <= unnamed
            ):
                yield binding(suits)


def _on_jokers(rules: Rules, hand: int, top: Ply) -> list[Ply]:
    if top.size > 1 or not rules.spade_three:
        return []
    return [SPADE_ON_JOKER] * (hand & bits.SPADE_THREE) + [JOKER_AS_SPADE] * (hand >= ONE_JOKER)


def _on_a_run(
    rules: Rules, hand: int, top: Ply, bound: int, low_wins: bool, number_locked: bool
) -> list[Ply]:
    if hand < ONE_JOKER and not bits.run_starts(hand):
        return []
    nearest = top.size if rules.runs == "above" else 1
    plays = []
    for run in _runs(hand):
        lead = top.rank - run.rank if low_wins else run.rank - top.rank
        if run.size != top.size or lead < nearest or (number_locked and lead > nearest):
            continue
        if bound and run.suits != bound:
            continue
        may_bind = not bound and run.suits == top.suits and rules.shibari != "off"
        if not may_bind or rules.shibari == "declared":
            plays.append(run)
        if may_bind:
            plays.append(run_of(run.cards, run.rank, run.suits, run.suits))
    return plays


def _runs(hand: int) -> list[Ply]:
    runs: list[Ply] = []
    for suit in range(4):
        runs += _runs_in(hand & bits.EACH_RANK << suit, suit, hand >> JOKER_SHIFT)
    return runs


@lru_cache(maxsize=4096)
def _runs_in(held: int, suit: int, jokers: int) -> tuple[Ply, ...]:
    runs = []
    for rank in range(14 - SHORTEST_RUN):
        for size in range(SHORTEST_RUN, 14 - rank):
            naturals = held & ((1 << 4 * size) - 1) << 4 * rank
            gaps = size - naturals.bit_count()
            if gaps > jokers:
                break
            runs.append(run_of(naturals + gaps * ONE_JOKER, rank, 1 << suit))
    return tuple(runs)
