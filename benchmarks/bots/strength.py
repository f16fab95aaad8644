"""How strong each level is: one seat against a table of another level, in matches of 100 rounds.

    python -m benchmarks.bots.strength         every level but hard against the one below
    python -m benchmarks.bots.strength hard normal --rounds 600
    python -m benchmarks.bots.strength normal easy --seats 8

Eight seats or more play with two decks. No weight or setting was tuned on this seed. Times are of
the processor, for decisions with a real choice.

The deal decides much of a round. So each round's points are corrected for its luck: how much
better the critic rates the hand than other deals to the same seat. Luck averages to nothing
whatever the critic thinks, so the correction narrows the error and adds no bias. The critic
knows only one deck, so rounds with two are not corrected.
"""

import argparse
import os
import sys
import time
from random import Random
from statistics import mean, stdev

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from daifugo import Bot, Game, Lineup, Rules
from daifugo.arena import MATCH_ROUNDS
from daifugo.bots.model import bits
from daifugo.bots.model.conversion import position_of, tribute_in
from daifugo.bots.network.batch import PositionBatch
from daifugo.bots.network.critic import PLACE, critic_inputs, expected_places
from daifugo.bots.network.networks import networks_for
from daifugo.bots.policy.shortlist import next_choice

SEED = 2027
BLOCK = 10
"""Titles carry over, so the standard error comes from blocks of so many rounds."""
OTHER_DEALS = 30
LEAST_ERRORS = 5
LEAST_GAIN_WITH_TWO_DECKS = 0.5
"""In places, above par."""
QUICK_TRIALS = (
    ("easy", "beginner", "finnish", 4, 400),
    ("normal", "easy", "finnish", 4, 300),
    ("normal", "easy", "president", 4, 300),
    ("normal", "easy", "president", 3, 300),
    ("normal", "easy", "party", 4, 300),
    ("normal", "easy", "finnish", 8, 1000),
)


def luck(lineup: Lineup, deck: list, seat: int, rng: Random) -> float:
    """By how many places the critic expects this deal to be better for the seat than most."""
    positions, opening, owners = [], lineup.opening(), lineup.owners
    for cards in (deck, *(rng.sample(deck, len(deck)) for _ in range(OTHER_DEALS))):
        hands = [
            bits.pack(card for owner, card in zip(owners, cards, strict=True) if owner == holder)
            for holder in range(len(lineup.players))
        ]
        positions.append(position_of(opening, hands))
        positions[-1].tribute = tribute_in(opening)
        next_choice(positions[-1])
    batch = PositionBatch(positions)
    scores = networks_for(lineup.rules.count).critic.scores(critic_inputs(batch))
    this, *others = expected_places(batch, scores)[batch.seats == seat].tolist()
    return (mean(others) - this) / PLACE


def estimate(points: list[float]) -> tuple[float, float]:
    blocks = [mean(points[at : at + BLOCK]) for at in range(0, len(points), BLOCK)]
    return mean(points), stdev(blocks) / len(blocks) ** 0.5


def holds(level: str, opponent: str, preset: str, seats: int, rounds: int) -> bool:
    rules = Rules.preset(preset, decks=1 if seats <= Rules().max_players else 2)
    rng, names = Random(SEED), list("ABCDEFGHIJKL"[:seats])
    bot, their_bot = Bot(level, SEED), Bot(opponent, SEED)
    points, corrected, thinking = [], [], []
    for number in range(rounds):
        if number % MATCH_ROUNDS == 0:
            last: tuple = ()
            rng.shuffle(names)
        lineup, deck = Lineup.draw_up(rules, names, *last), rng.sample(rules.deck, len(rules.deck))
        game, seat = Game.deal(lineup, deck), lineup.players.index("A")
        while not game.over:
            view, began = game.view(), time.process_time()
            move = (bot if game.turn == seat else their_bot).choose(view)
            if game.turn == seat:
                thinking += [time.process_time() - began] * (len(view.legal_moves()) > 1)
            game.play(move)
        last = [lineup.players[it] for it in game.finished], lineup.players
        points.append(seats - 1 - game.finished.index(seat))
        corrected.append(points[-1] - (luck(lineup, deck, seat, rng) if rules.decks == 1 else 0))
    (raw, raw_error), (found, error), par = estimate(points), estimate(corrected), (seats - 1) / 2
    before = f"; before correcting for luck {raw:.3f} ± {raw_error:.3f}" * (rules.decks == 1)
    print(
        f"{level} against {seats - 1} {opponent}, {preset}, {rounds} rounds:\n"
        f"  {found:.3f} ± {error:.3f} points a round, {(found - par) / error:.1f} errors above the"
        f" par of {par}{before}\n"
        f"  {1000 * mean(thinking):.1f} ms a decision, longest {1000 * max(thinking):.0f} ms",
        flush=True,
    )
    return found - par >= max(LEAST_ERRORS * error, LEAST_GAIN_WITH_TWO_DECKS * (rules.decks > 1))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("level", nargs="?")
    parser.add_argument("opponent", nargs="?", default="normal")
    parser.add_argument("--rules", default="finnish")
    parser.add_argument("--seats", type=int, default=4)
    parser.add_argument("--rounds", type=int, default=1000)
    it = parser.parse_args()
    trials = [(it.level, it.opponent, it.rules, it.seats, it.rounds)] if it.level else QUICK_TRIALS
    held = [holds(*trial) for trial in trials]
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
