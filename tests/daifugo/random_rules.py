"""Rules drawn at random, for property tests and the simulator."""

from contextlib import suppress
from random import Random

from daifugo import Rules, RulesError
from daifugo.cards import RANKS
from daifugo.rules.descriptions import CLASHES, OPTIONS
from daifugo.rules.named_rows import NAMED_ROWS
from daifugo.rules.rows import EffectRow, RankEffect

RELEASE_1_OPTIONS = (
    *("jokers", "count", "joker_rank", "pass_locks_out", "leader_may_pass", "own_turn"),
    *("revolution", "shibari", "shibari_jokers", "number_lock", "runs", "revolution_run"),
    *("eight_cut", "spade_three", "eleven_back", "five_skip", "nine_reverse", "seven_give"),
    *("ten_discard", "forbidden_finish", "bankruptcy", "tribute", "tribute_cards", "first_lead"),
    *("next_lead", "reseat", "deal", "points"),
)


def release_1_rules(rng: Random) -> Rules:
    """Any combination that release 1 can play."""
    newer = ("partial", "club_3", "spade_3", "heart_queen", (2, 1, -1, -2))
    values = {
        key: rng.choice([value for value in OPTIONS[key].choices if value not in newer])
        for key in RELEASE_1_OPTIONS
    }
    return _workable(values, rng)


def any_rules(rng: Random) -> Rules:
    """Any combination for one deck and no completions, with up to six rows of a family's own."""
    newer = ("heart_queen", (2, 1, -1, -2))
    while True:
        values = {
            key: rng.choice([value for value in option.choices if value not in newer])
            for key, option in OPTIONS.items()
            if key not in ("decks", "completion", "revolution_size")
        }
        share = rng.choice((0.1, 0.3, 0.6))
        values |= {key: rng.random() < share for key in NAMED_ROWS}
        values["effects"] = [str(random_row(rng)) for _ in range(rng.randint(0, 6))]
        try:
            return _workable(values, rng)
        except RulesError:  # One play would have set off two decisions.
            continue


def party_rules(rng: Random, **fixed) -> Rules:
    """As `any_rules`, and also with two decks, completions and rows for any rank."""
    while True:
        rules = any_rules(rng)
        rows = [f"*x{rng.randint(1, 5)}:{rng.choice(tuple(RankEffect))}"] * (rng.random() < 0.4)
        values = {
            "decks": rng.choice((1, 2)),
            "completion": rng.choice(OPTIONS["completion"].choices),
            "revolution_size": rng.choice((4, 4, 5, 6, 8)),
            "next_lead": rng.choice((rules.next_lead, "heart_queen")),
            "points": rng.choice((rules.points, (3, 1, 0, -1, -3))),
            "effects": [*rules.effects, *rows],
        }
        with suppress(RulesError):
            return rules.changed(**values | fixed)


def random_row(rng: Random) -> EffectRow:
    count = rng.choice((None, None, None, None, 1, 1, 2, 2, 3, 4, 5, 6))
    return EffectRow(rng.choice(RANKS), rng.choice(tuple(RankEffect)), count)


def _workable(values, rng):
    values["revolution_run"] = rng.choice((0, 3, 4, 5))
    if rng.random() < 0.2:
        values["tribute_cards"] = [rng.randint(0, 3) for _ in range(rng.randint(1, 3))]
    for key, other, value in CLASHES:
        if values[other] == value:
            values[key] = False
    return Rules(**values)
