"""The level that searches: a certain win if there is one, else playouts of likely deals.

The policy's best few plies are played out on the same deals. The policy's score counts as some
playouts already made, and a ply is dropped once it is clearly behind, so easy decisions are quick.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from math import sqrt
from random import Random

from daifugo.bots.model import bits
from daifugo.bots.model.ply import Ply
from daifugo.bots.model.position import Position
from daifugo.bots.network.critic import PLACE
from daifugo.bots.network.networks import LOGIT
from daifugo.bots.policy.certain_wins import forced_win, winning_ply
from daifugo.bots.policy.normal import scored
from daifugo.bots.policy.shortlist import plies_without_fouls
from daifugo.bots.search.playouts import BATCH, SearchStopped, play_out
from daifugo.bots.search.sampling import likely_deals
from daifugo.engine.view import View

MOST_BATCHES = 16
MOST_CANDIDATES = 6
ENDGAME_POSITIONS = 12_000

PLACES_A_LOGIT = 0.012
"""How much worse a ply turns out, on average, for scoring one logit below another."""
PRIOR_VARIANCE = 0.005
"""How far that is from the truth, in places squared."""
DROP_ERRORS = 1.5
NEGLIGIBLE = 0.01
"""A ply is dropped if, even allowing it so many standard errors, it gains under so many places."""


@dataclass(slots=True)
class Candidate:
    step: Ply
    prior: float
    """The place that the policy expects of it, relative to the policy's favourite."""
    places: list[int] = field(default_factory=list)

    def behind(self, other: "Candidate") -> tuple[float, float]:
        """By how many places this is expected to finish behind the other, and the variance."""
        gaps = [mine - theirs for mine, theirs in zip(self.places, other.places, strict=True)]
        total, squares = sum(gaps) / PLACE, sum(gap * gap for gap in gaps) / PLACE**2
        # A made-up deal that disagrees keeps a few that happen to agree from looking certain.
        noise = (squares + 0.5 - total * total / len(gaps)) / (len(gaps) + 1)
        weight = noise / PRIOR_VARIANCE
        deals = len(gaps) + weight
        return (total + weight * (self.prior - other.prior)) / deals, noise / deals


def choose(view: View, rng: Random, stop: Callable[[], bool], position: Position) -> Ply:
    plies = plies_without_fouls(position)
    if len(plies) == 1:
        return plies[0]
    if forced := forced_win(position):
        return forced
    scores = scored(position, plies)
    if winning := winning_ply(position, list(scores), ENDGAME_POSITIONS, stop):
        return winning
    return _best_of(position, candidates(scores), likely_deals(view, position, rng, stop), stop)


def candidates(scores: dict[Ply, int]) -> list[Candidate]:
    """The best few. Of plies that differ only in their suits, the policy's favourite will do."""
    found: dict[tuple[int, int, int], Candidate] = {}
    best = max(scores.values())
    for step, score in scores.items():
        prior = (best - score) * PLACES_A_LOGIT / LOGIT
        found.setdefault((bits.tally(step.cards), step.rank, step.binds), Candidate(step, prior))
    return list(found.values())[:MOST_CANDIDATES]


def _best_of(
    position: Position, left: list[Candidate], deals: Iterator[list[int]], stop: Callable[[], bool]
) -> Ply:
    with suppress(SearchStopped):
        for _ in range(MOST_BATCHES):
            if len(left) == 1:
                break
            some = list(islice(deals, BATCH // len(left)))
            places = play_out(position, [[it.step] for it in left], some, stop)
            for candidate, row in zip(left, places.tolist(), strict=True):
                candidate.places += row
            left = _still_in(left)
    return left[0].step


def _still_in(left: list[Candidate]) -> list[Candidate]:
    """The leader first, then those that might yet catch it."""
    leader = min(left, key=lambda candidate: candidate.behind(left[0])[0])
    kept = [leader]
    for candidate in left:
        gap, variance = candidate.behind(leader)
        if candidate is not leader and DROP_ERRORS * sqrt(variance) - gap > NEGLIGIBLE:
            kept.append(candidate)
    return kept
