"""How strong each level is, and how long it thinks: one seat against a table of a lower level.

    python -m benchmarks.strength              normal, in about 90 seconds of one core
    python -m benchmarks.strength hard         hard, in about 20 minutes

The matches are the arena's, so `daifugo arena` gives the same places for the same seed. No weight
or setting was tuned on this seed. Times are of the processor, for decisions with a real choice.
"""

import argparse
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from daifugo import Bot, Move, Rules, View
from daifugo.arena import Contestant, Match, Record, play_match, schedule, standings

SEED = 2026
MEAN_SECONDS = {"normal": 0.002, "hard": 0.3}
MOST_SECONDS = 2


class Trial(NamedTuple):
    level: str
    opponent: str
    preset: str
    seats: int
    games: int
    floor: float | None
    """The points a round to reach. Without one, three standard errors above par."""


TRIALS = (
    Trial("normal", "easy", "uecda", 5, 5000, 4.0),
    Trial("normal", "easy", "finnish", 4, 2000, None),
    Trial("hard", "easy", "uecda", 5, 600, 4.45),
    Trial("hard", "normal", "finnish", 4, 600, None),
)


def play(trial: Trial, match: Match) -> tuple[list[Record], list[float]]:
    bot, thinking = Bot(trial.level, match.seed), []

    def timed(view: View) -> Move:
        began = time.process_time()
        move = bot.choose(view)
        spent = time.process_time() - began
        if len(view.legal_moves()) > 1:
            thinking.append(spent)
        return move

    opponent = Contestant(trial.opponent, Bot(trial.opponent, match.seed).choose)
    table = [Contestant(trial.level, timed), *[opponent] * (trial.seats - 1)]
    return play_match(match, table, time.process_time), thinking


def holds(trial: Trial, jobs: int | None) -> bool:
    rules = Rules.preset(trial.preset)
    with ProcessPoolExecutor(jobs) as pool:
        results = list(pool.map(partial(play, trial), schedule(rules, trial.games, SEED)))
    ours, *theirs = standings(rules, (records for records, _ in results))
    # Under both presets a place is worth one point, so their errors are the same.
    points, error = ours.mean_points, ours.error
    baseline = sum(other.mean_points for other in theirs) / len(theirs)
    par = (points + baseline * len(theirs)) / trial.seats
    floor = trial.floor or par + 3 * error
    thinking = [seconds for _, times in results for seconds in times]
    mean, most = sum(thinking) / len(thinking), max(thinking)
    held = points > floor and mean <= MEAN_SECONDS[trial.level] and most <= MOST_SECONDS
    print(
        f"{trial.level} against {len(theirs)} {trial.opponent}, {trial.preset},"
        f" {trial.games} rounds: {'holds' if held else 'FAILS'}\n"
        f"  {points:.3f} ± {error:.3f} points a round, {points / baseline:.2f} times their"
        f" {baseline:.3f}; {(points - par) / error:.1f} errors above par; must pass {floor:.2f}\n"
        f"  {1000 * mean:.1f} ms a decision (limit {1000 * MEAN_SECONDS[trial.level]:.0f}),"
        f" longest {1000 * most:.0f} ms (limit {1000 * MOST_SECONDS})",
        flush=True,
    )
    return held


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("level", nargs="?", choices=MEAN_SECONDS, default="normal")
    parser.add_argument("--rules", choices=("uecda", "finnish"), help="only this preset's trial")
    parser.add_argument("--jobs", type=int, help="how many cores to use")
    options = parser.parse_args()
    trials = [t for t in TRIALS if t.level == options.level and options.rules in (None, t.preset)]
    held = [holds(trial, options.jobs) for trial in trials]
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
