"""How well `hard` guesses the hidden hands, and how often a hint's "probably" comes true.

    python -m benchmarks.bots.guess [--rounds N]

A `normal` bot plays fresh rounds against one level. At one of its decisions in each round, deals
are sampled. The log-loss is that of where each unseen card lies, in nats a card, with the error of
its gap from the baseline. The baseline knows only how many cards each seat holds.
"""

import argparse
import os
import sys
from collections.abc import Iterator
from itertools import islice
from random import Random

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

from daifugo import Bot, Game, Lineup, Rules
from daifugo.bots.model import bits
from daifugo.bots.model.conversion import counted_position, plies_of
from daifugo.bots.search.sampling import likely_deals
from daifugo.coach.hints import probably_silent
from daifugo.engine.view import View
from daifugo.moves import Move

SEED = 2028
DEALS = 256
DOUBT = 0.02
"""So much of the baseline is mixed in, since a card may lie where no sampled deal has it."""
MOST_LOSS = 0.95
"""As a share of the baseline's."""
LEAST_TRUE = 0.8
TABLES = (
    ("finnish", 4, "normal"),
    ("finnish", 4, "easy"),
    ("finnish", 4, "beginner"),
    ("uecda", 5, "normal"),
    ("president", 4, "normal"),
)

Decision = tuple[View, Move, list[int]]
"""A view, the move made, and every seat's true hand."""


def rounds_at(preset: str, seats: int, level: str, rng: Random) -> Iterator[list[Decision]]:
    """Of each round, one seat's choices of a play while there are two hands or more to guess."""
    rules, last = Rules.preset(preset), ()
    while True:
        lineup = Lineup.draw_up(rules, list("ABCDE"[:seats]), *last)
        game, found = Game.deal(lineup, rng.sample(rules.deck, len(rules.deck))), []
        while not game.over:
            view, is_ours = game.view(), lineup.players[game.turn] == "A"
            move = Bot("normal" if is_ours else level).choose(view)
            is_open = len(view.round.holders) > 2 and not view.round.debts
            if is_ours and is_open and len(view.legal_moves()) > 1:
                found.append((view, move, list(map(bits.pack, game.hands))))
            game.play(move)
        last = [lineup.players[seat] for seat in game.finished], lineup.players
        if found:
            yield found


def losses(view: View, hands: list[int]) -> tuple[float, float, int]:
    """The guess's and the baseline's, summed over the unseen naturals, and how many those are."""
    position, others = counted_position(view), sorted(set(view.round.holders) - {view.seat})
    deals = np.array([hands, *islice(likely_deals(view, position, Random(1)), DEALS)])
    holds = deals[:, others, None] >> np.arange(bits.JOKER_SHIFT) & 1
    seats, cards = holds[0].nonzero()
    counts = np.array(position.counts)[others]
    baseline = counts[seats] / counts.sum()
    guessed = (1 - DOUBT) * holds[1:, seats, cards].mean(axis=0) + DOUBT * baseline
    return -np.log(guessed).sum(), -np.log(baseline).sum(), len(cards)


def claim(view: View, move: Move, hands: list[int]) -> Iterator[bool]:
    """Whether what a hint would guess about this move is true, if it would guess anything."""
    if silent := probably_silent(view, move):
        after = counted_position(view).after(*plies_of(view, move))
        rivals = (seat for seat in silent if not after.locked_out >> seat & 1)
        yield not any(after.answers(hands[seat], after.top) for seat in rivals)


def holds(preset: str, seats: int, level: str, rounds: int) -> bool:
    rng, found, claims = Random(SEED), [], []
    for decisions in islice(rounds_at(preset, seats, level, Random(SEED)), rounds):
        view, _, hands = rng.choice(decisions)
        found.append(losses(view, hands))
        claims += [true for decision in decisions for true in claim(*decision)]
    guessed, baseline, cards = np.array(found).T
    gap = (guessed - baseline).sum() / cards.sum()
    error = np.linalg.norm(guessed - baseline - gap * cards) / cards.sum()
    print(
        f"{preset}, against {level}: log-loss {guessed.sum() / cards.sum():.3f} ± {error:.3f},"
        f" baseline {baseline.sum() / cards.sum():.3f}; {sum(claims)} of {len(claims)} hints true",
        flush=True,
    )
    return guessed.sum() <= MOST_LOSS * baseline.sum() and sum(claims) >= LEAST_TRUE * len(claims)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=100)
    rounds = parser.parse_args().rounds
    held = [holds(*table, rounds) for table in TABLES]
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
