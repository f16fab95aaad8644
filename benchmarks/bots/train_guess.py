"""Learn what moves show of a hidden hand, and write it to daifugo/bots/search/.

    python -m benchmarks.bots.train_guess

Run it after `train_networks`. The network learns to tell the true hands from the same hands with
two cards swapped, which is just the question that the sampler of deals asks. It watches players of
every level, and careless ones, so that it does not take everyone for `normal`.
"""

import gc
import os
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

from benchmarks.bots.train_networks import MAIN_TABLES, dealt, firsts, other_table
from benchmarks.bots.train_optimiser import Trainee
from daifugo import Rules
from daifugo.bots.model import bits
from daifugo.bots.model.ply import Ply
from daifugo.bots.model.position import Position
from daifugo.bots.network.batch import PositionBatch
from daifugo.bots.network.encoding import Rows
from daifugo.bots.network.networks import LOGIT, networks_for
from daifugo.bots.network.policy_inputs import policy_inputs
from daifugo.bots.policy import simple
from daifugo.bots.policy.certain_wins import forced_win
from daifugo.bots.policy.shortlist import plies_without_fouls
from daifugo.bots.search import guess
from daifugo.bots.search.guess import RANKS, ROUND_FLOORS, ROUND_SIGNS, TALLIES, TURN_SIGNS
from daifugo.bots.search.inference import SeenTurn, exchange_turns, seen_turn

PLAYERS = {0.0: 72, 1.0: 9, 2.5: 6, 6.0: 2, simple.easy: 8, simple.beginner: 3}
"""Each kind of player, and its share. A number is the policy, with so many logits of noise."""
ROUNDS = {"at_least": 64_000, "exact": 16_000}
"""The second network begins from the first, and so needs fewer."""
PASSES = 2
ROUNDS_A_TABLE, ROUNDS_A_LESSON = 160, 8
OTHER_TABLES = {"at_least": 0.12, "exact": 0.5}
SHORT_HAND = 6
"""Longer hands so seldom have a forced win that it is not worth a look."""
SWAPS_A_ROUND = 128
UNITS = 128, 64, guess.TRAITS * TALLIES
RATE = 2e-3


class Watched:
    """One seat's view of a round, until one other hand is left or a play sets off a gift."""

    def __init__(self, position: Position, rng: Random) -> None:
        seats = len(position.counts)
        self.position, self.opening = position, position.copy()
        self.players = rng.choices(list(PLAYERS), list(PLAYERS.values()), k=seats)
        self.watcher = rng.randrange(seats)
        self.shown, self.known, self.ruled_out = ([0] * seats for _ in range(3))
        self.gifts: Counter[tuple[int, int, bool]] = Counter()
        self.turns: list[SeenTurn] = []
        self.hands: list[list[int]] = []
        """Everyone's, after each of the turns."""
        self.ended = False

    def next_choice(self) -> list[Ply]:
        """Play on until the policy is needed. It is not once the watch has ended."""
        while not self.ended:
            plies = plies_without_fouls(self.position)
            seat = self.position.turn
            if len(plies) == 1:
                self.play(plies[0])
            elif callable(self.players[seat]):
                self.play(self.players[seat](self.position))
            elif self.position.counts[seat] <= SHORT_HAND and (step := forced_win(self.position)):
                self.play(step)
            else:
                return plies
        return []

    def play(self, step: Ply) -> None:
        position, seat = self.position, self.position.turn
        debt = position.debts[0] if position.debts else None
        in_exchange = debt and position.top is None
        if in_exchange:
            self.gifts[seat, debt.receiver, debt.forced] += step.cards
        elif debt:
            self.ended = step.cards > 0
        elif seat != self.watcher:
            self.shown[seat] += step.cards
            self.turns.append(seen_turn(position, seat, step, self.shown[seat]))
        position.play(step)
        if in_exchange and not position.debts:
            self._see_exchange()
        self.hands += [position.hands[:]] * (len(self.turns) - len(self.hands))
        holders = len(position.counts) - position.counts.count(0)
        self.ended |= holders < 3 or bool(position.out >> self.watcher & 1)

    def _see_exchange(self) -> None:
        for (giver, receiver, forced), gift in self.gifts.items():
            if giver == self.watcher:
                self.known[receiver] = gift
                continue
            seen = gift if receiver == self.watcher else None
            self.turns += exchange_turns(self.opening, giver, receiver, forced, seen)
            if seen and forced:
                self.ruled_out[giver] = -16 << (next(bits.each(gift)).bit_length() - 1 & ~3)


class Lesson(NamedTuple):
    """The turns of several rounds, one round after another."""

    inputs: guess.TurnInputs
    lengths: np.ndarray
    seats: np.ndarray
    hands: np.ndarray
    """By turn and seat. The watcher's is left empty."""
    known: np.ndarray
    ruled_out: np.ndarray
    """These two are by round and seat."""


def watch(rules: Rules, seats: int, rng: Random) -> list[Watched]:
    noise, policy = np.random.default_rng(rng.getrandbits(64)), networks_for(rules.count).policy
    rounds = [Watched(position, rng) for position in dealt(rules, seats, ROUNDS_A_TABLE, rng)]
    while choices := [(it, plies) for it in rounds if (plies := it.next_choice())]:
        waiting, plies = zip(*choices, strict=True)
        rows = policy_inputs(PositionBatch([it.position for it in waiting]), plies)
        carelessness = np.repeat([it.players[it.position.turn] for it in waiting], rows.sizes)
        scores = policy.scores(rows) / LOGIT + carelessness * noise.gumbel(size=len(rows.rows))
        scores = scores.tolist()
        for (it, some), first in zip(choices, firsts(rows.sizes).tolist(), strict=True):
            own = scores[first : first + len(some)]
            it.play(some[own.index(max(own))])
    return rounds


def lessons(count: str, rounds: int, rng: Random) -> Iterator[Lesson]:
    preset, seats = MAIN_TABLES[count]
    for _ in range(rounds // ROUNDS_A_TABLE):
        is_other = rng.random() < OTHER_TABLES[count]
        table = other_table(count, rng) if is_other else (Rules.preset(preset), seats)
        watched = watch(*table, rng)
        for first in range(0, ROUNDS_A_TABLE, ROUNDS_A_LESSON):
            some = watched[first : first + ROUNDS_A_LESSON]
            turns = [turn for it in some for turn in it.turns]
            inputs = guess.turn_inputs(turns)
            lengths = np.array([len(it.turns) for it in some])
            hands = np.array([hands for it in some for hands in it.hands])
            hands[np.arange(len(turns)), np.repeat([it.watcher for it in some], lengths)] = 0
            yield Lesson(
                inputs._replace(rows=_with_bits(inputs.rows, np.packbits)),
                lengths,
                np.array([turn.position.turn for turn in turns], np.int8),
                hands,
                np.array([it.known for it in some]),
                np.array([it.ruled_out for it in some]),
            )


def _with_bits(rows, convert):
    return rows._replace(tables=convert(rows.tables, axis=1), rows=convert(rows.rows, axis=1))


class Swaps:
    """Some swaps of two cards, each at a moment of its own in one of a lesson's rounds.

    A swap has two sides, one for each seat, and a side bears on that seat's turns until then.
    """

    def __init__(self, lesson: Lesson, noise: np.random.Generator) -> None:
        turns = len(lesson.seats)
        rounds = np.repeat(np.arange(len(lesson.lengths)), lesson.lengths)
        moments = noise.integers(turns, size=SWAPS_A_ROUND * len(lesson.lengths))
        hands, known = lesson.hands[moments], lesson.known[rounds[moments]]
        hands -= hands & known & bits.ALL_NATURALS
        hands -= np.minimum(hands & bits.ALL_JOKERS, known & bits.ALL_JOKERS)
        sizes = np.bitwise_count(hands) + (hands >> bits.JOKER_SHIFT + 1)
        # Two seats, the likelier the more they hold, and any card of each.
        seats = (noise.exponential(size=hands.shape) / (sizes + 1e-9)).argsort(axis=1)[:, :2]
        pairs = np.take_along_axis(hands, seats, axis=1)
        lost = _any_card(pairs.ravel(), noise).reshape(-1, 2)
        gained = lost[:, ::-1]
        allowed = (pairs > 0) & (gained & lesson.ruled_out[rounds[moments, None], seats] == 0)
        both = allowed.all(axis=1)
        moments = np.repeat(moments[both], 2)
        seats, lost, gained = (it[both].ravel() for it in (seats, lost, gained))

        keys = (rounds * 8 + lesson.seats) * turns + np.arange(turns)
        order, own = keys.argsort(), (rounds[moments] * 8 + seats) * turns
        first, last = keys[order].searchsorted([own, own + moments + 1])
        self.sides = len(seats)
        self.side = np.repeat(np.arange(self.sides), last - first)
        self.turn = order[np.arange(len(self.side)) + (first - firsts(last - first))[self.side]]

        kept = lesson.hands[np.arange(turns), lesson.seats]
        self.true = guess.holding(kept[:, None], RANKS)
        false = kept[self.turn] + (gained - lost)[self.side]
        one, other = (np.log2(cards).astype(int)[self.side] >> 2 for cards in (lost, gained))
        self.cells = [
            (self.turn * 16 + guess.holding(hand, rank)) * len(RANKS) + rank
            for hand, rank in (
                (false, one),
                (np.where(one == other, kept[self.turn], false), other),
            )
        ]
        """Where the two ranks of each false hand are in a table of tallies."""


def _any_card(hands: np.ndarray, noise: np.random.Generator) -> np.ndarray:
    places = np.arange(54)
    held = (hands | hands >> 1 & bits.ONE_JOKER)[:, None] >> places & 1
    picked = (held * noise.random(held.shape, np.float32)).argmax(axis=1)
    return 1 << np.minimum(picked, bits.JOKER_SHIFT)


def _sums(values: np.ndarray, at: np.ndarray, size: int) -> np.ndarray:
    """The rows of `values`, added up by their number in `at`."""
    width = values.shape[1]
    sums = np.zeros(size * width, np.float32)
    np.add.at(sums, (at[:, None] * width + np.arange(width)).ravel(), values.ravel())
    return sums.reshape(size, width)


def judge(inputs: guess.TurnInputs, swaps: Swaps, scores: np.ndarray) -> tuple[float, np.ndarray]:
    """The log-loss of telling true from false, and the slope by which the scores would lower it."""
    table, turns, split = guess.tally_table(inputs, scores), len(swaps.true), len(ROUND_SIGNS)
    each = np.arange(turns)[:, None]
    of_true = table[each, swaps.true, RANKS]
    table -= of_true[:, None]
    cells = table.reshape(-1, TALLIES)
    true = of_true.sum(axis=1).take(swaps.turn, axis=0)
    false = true + sum(cells.take(at, axis=0) for at in swaps.cells)

    def fits(tallies: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each side's fit, and its slope in each of the tallies."""
        of_round, of_turn = _sums(tallies[:, :split], swaps.side, swaps.sides), tallies[:, split:]
        found = np.maximum(of_round, ROUND_FLOORS) @ ROUND_SIGNS
        found += np.bincount(swaps.side, np.maximum(of_turn, 0) @ TURN_SIGNS, swaps.sides)
        slopes = ((of_round > ROUND_FLOORS) * ROUND_SIGNS)[swaps.side], (of_turn > 0) * TURN_SIGNS
        return found, np.concatenate(slopes, axis=1)

    (true_fit, true_slope), (false_fit, false_slope) = fits(true), fits(false)
    margin = (true_fit - false_fit).reshape(-1, 2).sum(axis=1)
    wrong = np.repeat(0.5 - np.tanh(margin / 2) / 2, 2)[swaps.side, None]
    false_slope *= -wrong
    by_turn = _sums(true_slope * wrong + false_slope, swaps.turn, turns)
    by_cell = _sums(np.tile(false_slope, (2, 1)), np.concatenate(swaps.cells), len(cells))
    traits = guess.traits(inputs.demands)
    by_trait = traits.swapaxes(1, 2) @ by_cell.reshape(turns, 16, -1)
    slope = by_trait.reshape(turns, guess.TRAITS, -1, TALLIES).swapaxes(1, 2)[inputs.in_play]
    # Every holding has the first trait, so its slope is the sum over a rank's false holdings.
    at, rank = inputs.in_play.nonzero()
    slope += traits[at, swaps.true[at, rank], :, None] * (by_turn[at] - slope[:, 0])[:, None]
    return np.logaddexp(0, -margin).mean(), slope


def learn(trainee: Trainee, lesson: Lesson, rate: float, noise: np.random.Generator) -> float:
    (tables, rows, sizes), losses = lesson.inputs.rows, []
    of_table, of_row = (len(layer.weights) for layer in trainee.layers[:2])
    tables = np.unpackbits(tables, axis=1, count=of_table)
    rows = np.unpackbits(rows, axis=1, count=of_row)

    def slope_at(scores: np.ndarray) -> np.ndarray:
        loss, slope = judge(lesson.inputs, Swaps(lesson, noise), scores)
        losses.append(loss)
        return slope

    trainee.ascend(rate, Rows(tables, rows, sizes), slope_at)
    return losses[0]


def main() -> None:
    gc.set_threshold(100_000)
    noise = np.random.default_rng(1)
    trainee = Trainee(guess.turn_inputs(watch(Rules(), 4, Random(1))[0].turns).rows, noise, UNITS)
    for count, rounds in ROUNDS.items():
        course, losses = list(lessons(count, rounds, Random(f"guess {count}"))), []
        order = np.concatenate([noise.permutation(len(course)) for _ in range(PASSES)])
        for step, at in enumerate(order, 1):
            # Constant at first, and then down in a straight line.
            pace = min(1, 1.25 * (1 - step / len(order)))
            losses.append(learn(trainee, course[at], RATE * pace, noise))
            if step % 500 == 0:
                print(f"{count}, {step} of {len(order)}: {np.mean(losses[-500:]):.4f}", flush=True)
        layers = {name: it.astype(np.int16) for name, it in trainee.rounded()._asdict().items()}
        np.savez_compressed(guess.weights_path(count), **layers)


if __name__ == "__main__":
    main()
