"""What each kind of play sets off under one set of rules. The engine and the bots both read it."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from daifugo.cards import Rank
from daifugo.rules.rows import DECISIONS, EffectRow, RankEffect


class PlayEffects(NamedTuple):
    """All that one play sets off. However many rows ask for an effect, it happens once."""

    revolts: bool = False
    """By the size of the play, or by a row."""
    revolution: EffectRow | None = None
    back: EffectRow | None = None
    reverse: EffectRow | None = None
    decision: EffectRow | None = None
    """The row that lets the player give, discard or bomb."""
    decision_size: int = 0
    """How many cards that is for, or for a bomb how many ranks."""
    eight_cut: bool = False
    clear: EffectRow | None = None
    """A `clear` row or a `trump` row."""
    trump: bool = False
    """The play may go on any pile. A run never does."""
    skip: EffectRow | None = None
    skips: int = 0
    """How many players are skipped."""


NO_EFFECTS = PlayEffects()


class EffectRules(NamedTuple):
    """The part of `Rules` that decides what a play sets off."""

    rows: tuple[EffectRow, ...]
    effects_in_runs: bool
    revolution_size: int
    """0 where no set is a revolution by its size."""
    revolution_run: int
    eight_cut: str


class EffectTable(dict[tuple[int, int, bool], PlayEffects]):
    """`table[rank, size, run]`, where a run's rank is its lowest. Entries are made on first use."""

    def __init__(self, rules: EffectRules) -> None:
        self._rules = rules
        self.trumps = tuple(row for row in rules.rows if row.effect is RankEffect.TRUMP)

    def __missing__(self, key: tuple[int, int, bool]) -> PlayEffects:
        effects = _effects(self._rules, *key)
        self[key] = NO_EFFECTS if effects == NO_EFFECTS else effects
        return self[key]


table_for = lru_cache(maxsize=32)(EffectTable)


def _effects(rules: EffectRules, rank: int, size: int, run: bool) -> PlayEffects:
    if run:
        ranks = range(rank, rank + size)
        rows = [r for r in rules.rows if rules.effects_in_runs and r.rank in ranks and not r.count]
        revolts = 0 < rules.revolution_run <= size
        eight_cut = rules.eight_cut == "all" and Rank.EIGHT in ranks
    else:
        rows = [row for row in rules.rows if row.fits(rank, size)]
        revolts = 0 < rules.revolution_size <= size and rank != Rank.JOKER
        eight_cut = rules.eight_cut != "off" and rank == Rank.EIGHT

    def first(*effects: RankEffect) -> EffectRow | None:
        return next((row for effect in effects for row in rows if row.effect is effect), None)

    def cards(*effects: RankEffect) -> int:
        """How many of the play's cards set off one of these effects."""
        ranks = {row.rank for row in rows if row.effect in effects}
        return len(ranks) if run else size if ranks else 0

    return PlayEffects(
        revolts=revolts or first(RankEffect.REVOLUTION) is not None,
        revolution=None if revolts else first(RankEffect.REVOLUTION),
        back=first(RankEffect.BACK),
        reverse=first(RankEffect.REVERSE),
        decision=first(*DECISIONS),
        decision_size=cards(*DECISIONS),
        eight_cut=eight_cut,
        clear=first(RankEffect.TRUMP, RankEffect.CLEAR),
        trump=not run and first(RankEffect.TRUMP) is not None,
        skip=first(RankEffect.SKIP),
        skips=cards(RankEffect.SKIP),
    )


def two_decisions(rows: tuple[EffectRow, ...], in_runs: bool) -> tuple[EffectRow, ...]:
    """Two rows that one play could set off, and that ask for different decisions. Else empty."""
    for one, other in combinations((row for row in rows if row.effect in DECISIONS), 2):
        in_one_run = in_runs and not one.count and not other.count
        if one.effect is not other.effect and (one.meets(other) or in_one_run):
            return one, other
    return ()
