"""Learn the bots' policy and critic by self-play, and write them to daifugo/bots/network/.

    python -m benchmarks.bots.train_networks exact --rounds 600000
    python -m benchmarks.bots.train_networks at_least

Proximal policy optimisation (Schulman and others, 2017), with a critic that sees every hand. The
reward is the place. Rounds are played by the code that the bots run, on the rounded weights.
With `--checkpoint FILE` a run that was stopped goes on where it was.
"""

import argparse
import gc
import os
import pickle
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

from benchmarks.bots.train_optimiser import Trainee
from daifugo import Lineup, Rules
from daifugo.bots.model import bits
from daifugo.bots.model.conversion import position_of, tribute_in
from daifugo.bots.model.position import NOBODY, Position
from daifugo.bots.network.batch import PositionBatch
from daifugo.bots.network.critic import PLACE, critic_inputs, expected_places
from daifugo.bots.network.encoding import Rows
from daifugo.bots.network.networks import LOGIT, Network, weights_path
from daifugo.bots.network.policy_inputs import policy_inputs
from daifugo.bots.policy.shortlist import next_choice
from daifugo.rules.ruleset import PRESETS
from tests.daifugo.random_rules import any_rules

MAIN_TABLES = {"exact": ("uecda", 5), "at_least": ("finnish", 4)}
MAIN_ROUNDS, OTHER_ROUNDS = 200, 50
"""In each batch: at the main table, and at one other that is drawn at random."""
DECISIONS_A_STEP = 1500
RATE = 2e-3
TRACE = 0.88
"""How much of the outcome, and how little of the critic, is carried back over each decision."""
CLIP = 0.25
SETTLED = 0.99
"""A decision that the policy is this sure of teaches too little to be worth its time."""
UNLIKELY = 0.002
"""And so does a ply with less than this chance, unless it was picked."""
CRITIC_SHARE = 0.5


class Turns(NamedTuple):
    """One decision in each of several rounds."""

    rounds: np.ndarray
    batch: PositionBatch
    plies: Rows
    hands: Rows
    picked: np.ndarray
    chance: np.ndarray
    unsettled: np.ndarray
    expected: np.ndarray


class Lesson(NamedTuple):
    """Rows, and what to learn from them: some numbers for each table or for each row."""

    inputs: Rows
    by_table: np.ndarray
    by_row: np.ndarray

    def only(self, tables: np.ndarray) -> "Lesson":
        sizes = self.inputs.sizes[tables]
        rows = np.repeat(firsts(self.inputs.sizes)[tables] - firsts(sizes), sizes)
        rows += np.arange(len(rows))
        inputs = Rows(self.inputs.tables[tables], self.inputs.rows[rows], sizes)
        return Lesson(inputs, self.by_table[tables], self.by_row[rows])


def firsts(sizes: np.ndarray) -> np.ndarray:
    return np.cumsum(sizes) - sizes


def joined(lessons: list[Lesson]) -> Lesson:
    inputs, by_table, by_row = zip(*lessons, strict=True)
    rows = Rows(*map(np.concatenate, zip(*inputs, strict=True)))
    return Lesson(rows, np.concatenate(by_table), np.concatenate(by_row))


def log_chances(logits: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    logits = logits - np.repeat(np.maximum.reduceat(logits, firsts(sizes)), sizes)
    return logits - np.repeat(np.log(np.add.reduceat(np.exp(logits), firsts(sizes))), sizes)


def other_table(count: str, rng: Random) -> tuple[Rules, int]:
    rules = rng.choice([rules for rules in PRESETS.values() if rules.count == count])
    if count == "exact" and rng.random() < 0.4:
        rules = PRESETS[rng.choice(("president", "party"))]  # The least like the main table.
    elif rng.random() < 0.25:
        rules = any_rules(rng).changed(count=count)
    return rules, rng.choice((3, 3, 4, 4, 4, 5, 5, 6, 7))


def dealt(rules: Rules, seats: int, rounds: int, rng: Random) -> list[Position]:
    names, positions = list("ABCDEFG"[:seats]), []
    deck = list(bits.each(bits.ALL_NATURALS + rules.jokers * bits.ONE_JOKER))
    for number in range(rounds):
        if number % 10 == 0:
            order = rng.sample(names, seats) if rng.random() < 0.93 else ()
            lineup = Lineup.draw_up(rules, names, order, names)
            opening, owners = lineup.opening(), lineup.owners
            tribute = tribute_in(opening)
        rng.shuffle(deck)
        hands = [0] * seats
        for seat, card in zip(owners, deck, strict=True):
            if seat is not None:
                hands[seat] += card
        positions.append(position_of(opening, hands))
        positions[-1].tribute = tribute
    return positions


class Learner:
    def __init__(self, count: str, seed: int) -> None:
        self.count, self.rounds, self.seconds = count, 0, 0.0
        self.rng, self.noise = Random(f"train {seed}"), np.random.default_rng(seed)
        positions = dealt(Rules(), 4, 1, self.rng)
        batch = PositionBatch(positions)
        self.policy = Trainee(policy_inputs(batch, [positions[0].plies()]), self.noise)
        self.critic = Trainee(critic_inputs(batch), self.noise)
        self.log: list[tuple[float, float]] = []

    def learn_from_a_batch(self, rate: float, entropy: float) -> None:
        preset, seats = MAIN_TABLES[self.count]
        for_policy, for_critic = [], []
        for positions in (
            dealt(PRESETS[preset], seats, MAIN_ROUNDS, self.rng),
            dealt(*other_table(self.count, self.rng), OTHER_ROUNDS, self.rng),
        ):
            turns = self._play(positions, self.policy.rounded(), self.critic.rounded())
            self._look_back(positions, turns, for_policy, for_critic)
            self.rounds += len(positions)
        plies, hands = joined(for_policy), joined(for_critic)
        for some in self._steps(plies.by_table[:, 3] > 0):
            self._improve_policy(plies.only(some), rate, entropy)
        for some in self._steps(self.noise.random(len(hands.by_table)) < CRITIC_SHARE):
            self._improve_critic(hands.only(some), rate)
        self.log.append((plies.by_table[:, 1].mean(), plies.by_table[:, 2].std()))

    def _steps(self, wanted: np.ndarray) -> list[np.ndarray]:
        order = self.noise.permutation(wanted.nonzero()[0])
        return np.array_split(order, max(round(len(order) / DECISIONS_A_STEP), 1))

    def _play(self, positions: list[Position], policy: Network, critic: Network) -> list[Turns]:
        turns, rounds = [], range(len(positions))
        while choices := {at: found for at in rounds if (found := next_choice(positions[at]))}:
            rounds, plies = list(choices), list(choices.values())
            batch = PositionBatch([positions[at] for at in rounds])
            rows, hands = policy_inputs(batch, plies), critic_inputs(batch)
            starts = firsts(rows.sizes)
            chances = np.exp(log_chances(policy.scores(rows) / LOGIT, rows.sizes))
            lots = np.arange(len(rounds)) + self.noise.random(len(rounds))
            picked = (np.cumsum(chances).searchsorted(lots) - starts).clip(0, rows.sizes - 1)
            unsettled = np.maximum.reduceat(chances, starts) < SETTLED
            expected = expected_places(batch, critic.scores(hands)) / PLACE
            chance = chances[starts + picked]
            kept = chances > UNLIKELY
            kept[starts + picked] = True
            rows = Rows(rows.tables, rows.rows[kept], np.add.reduceat(kept, starts, dtype=int))
            among_kept = np.cumsum(kept)[starts + picked] - 1 - firsts(rows.sizes)
            turns.append(
                Turns(np.array(rounds), batch, rows, hands, among_kept, chance, unsettled, expected)
            )
            for at, some, pick in zip(rounds, plies, picked.tolist(), strict=True):
                positions[at].play(some[pick])
        return turns

    def _look_back(self, positions, turns: list[Turns], for_policy: list, for_critic: list) -> None:
        """From the last decision to the first, compare what the critic expected with what came."""
        assert all(position.turn == NOBODY for position in positions)
        seats = range(len(positions[0].counts))
        later = np.array(
            [[position.place(seat) for seat in seats] for position in positions], float
        )
        for turn in reversed(turns):
            holding, at = turn.batch.holding, (turn.rounds[:, None], turn.batch.seats)
            came = later[at]
            gain = turn.expected[:, 0] - came[:, 0]
            notes = np.stack([turn.picked, turn.chance, gain, turn.unsettled], axis=1)
            for_policy.append(Lesson(turn.plies, notes, np.zeros(len(turn.plies.rows))))
            behind = came - turn.batch.placed[:, None]
            for_critic.append(Lesson(turn.hands, gain, behind[holding]))
            later[at] = np.where(holding, TRACE * came + (1 - TRACE) * turn.expected, came)

    def _improve_policy(self, lesson: Lesson, rate: float, entropy: float) -> None:
        sizes, (picked, chance, gain, _) = lesson.inputs.sizes, lesson.by_table.T
        rows = firsts(sizes) + picked.astype(int)

        def slope_at(logits: np.ndarray) -> np.ndarray:
            logs = log_chances(logits, sizes)
            chances = np.exp(logs)
            ratio = np.minimum(chances[rows] / chance, 3)
            pull = gain * ratio * np.where(gain > 0, ratio < 1 + CLIP, ratio > 1 - CLIP)
            slope = -chances * np.repeat(pull, sizes)
            slope[rows] += pull
            mean_log = np.repeat(np.add.reduceat(chances * logs, firsts(sizes)), sizes)
            return slope - entropy * chances * (logs - mean_log)

        self.policy.ascend(rate, lesson.inputs, slope_at)

    def _improve_critic(self, lesson: Lesson, rate: float) -> None:
        sizes = lesson.inputs.sizes
        holding = np.arange(sizes.max()) < sizes[:, None]

        def slope_at(scores: np.ndarray) -> np.ndarray:
            spread = np.zeros(holding.shape, np.float32)
            spread[holding] = scores
            beaten = np.tanh((spread[:, None, :] - spread[:, :, None]) / 2) / 2 + 0.5
            error = (beaten * holding[:, None, :]).sum(axis=2)[holding] - 0.5 - lesson.by_row
            # A late foul can move a bankrupt seat, so the places need not add up as expected.
            return error - np.repeat(np.add.reduceat(error, firsts(sizes)) / sizes, sizes)

        self.critic.ascend(rate, lesson.inputs, slope_at)

    def write(self, path: Path) -> None:
        layers = {
            f"{name} {layer}": weights.astype(np.int16)
            for name, trainee in (("policy", self.policy), ("critic", self.critic))
            for layer, weights in trainee.rounded()._asdict().items()
        }
        np.savez_compressed(path, **layers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("count", choices=MAIN_TABLES)
    parser.add_argument("--rounds", type=int, default=400_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--checkpoint", type=Path)
    parser.add_argument("--until", type=int, help="stop after this many of the rounds")
    parser.add_argument("--to", type=Path, help="write the weights to another file")
    options = parser.parse_args()
    gc.set_threshold(100_000)
    learner, checkpoint = Learner(options.count, options.seed), options.checkpoint
    if checkpoint and checkpoint.exists():
        vars(learner).update(pickle.loads(checkpoint.read_bytes()))
    while learner.rounds < (options.until or options.rounds):
        began = time.process_time()
        for _ in range(20):
            # Constant at first, and then down in a straight line.
            pace = min(1, 4 / 3 * (1 - learner.rounds / options.rounds))
            learner.learn_from_a_batch(RATE * max(pace, 0.02), entropy=0.005 + 0.012 * pace)
        learner.seconds += time.process_time() - began
        chance, surprise = np.mean(learner.log[-20:], axis=0)
        print(
            f"{learner.rounds:8} rounds, {learner.seconds:5.0f} s: the ply picked had a chance of"
            f" {chance:.3f}, and the critic was out by {surprise:.3f} places",
            flush=True,
        )
        if checkpoint:
            checkpoint.write_bytes(pickle.dumps(vars(learner)))
        learner.write(options.to or weights_path(options.count))


if __name__ == "__main__":
    main()
