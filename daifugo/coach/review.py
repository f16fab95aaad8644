"""The decisions of one seat that cost it most in a round, judged by what it could see then.

Each decision is searched as `hard` would search it, with the move that was made among the
candidates. Whatever looks costly is then measured again on fresh deals, because the largest of
many noisy gaps is mostly noise.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from math import sqrt
from random import Random

from daifugo.bots.bot import Bot
from daifugo.bots.model.conversion import counted_position, is_modelled, plies_of
from daifugo.bots.model.ply import PASS
from daifugo.bots.network.critic import PLACE
from daifugo.bots.policy.certain_wins import winning_ply, wins_by_force
from daifugo.bots.search.hard import ENDGAME_POSITIONS
from daifugo.bots.search.playouts import BATCH, SearchStopped, play_out
from daifugo.bots.search.sampling import likely_deals
from daifugo.coach.decisions import decisions
from daifugo.coach.reasons import reason_for
from daifugo.engine.view import View
from daifugo.moves import Move
from daifugo.phrase import Phrase

MOST_MISTAKES = 3
LEAST_COST = 0.1
"""In places. A smaller one is within the critic's own error."""
SURE = 3
"""A cost must be this many standard errors."""
BATCHES = 3


@dataclass(frozen=True, slots=True)
class Mistake:
    view: View
    """What the seat saw as it chose."""
    played: Move
    better: Move
    cost: float
    """By how many places the move played is expected to finish behind the better one."""
    reason: Phrase
    """What holds for the better move and not for the one played."""


@dataclass(frozen=True, slots=True)
class RoundReview:
    seat: int
    place: int | None
    """From 0. None if the seat was still in when the round stopped."""
    seats: int
    decisions: int
    """How many of the seat's turns had more than one move, and were judged."""
    expected: float | None
    """The place, from 0, that good play could expect at the first of them."""
    mistakes: tuple[Mistake, ...]
    """The costliest few, costliest first."""
    complete: bool
    """False if the review was stopped before its end."""
    two_decks: bool = False
    """The search cannot hold two decks, so no move of such a round is judged."""

    @property
    def lost_to_the_cards(self) -> bool:
        """Whether the seat finished in the lower half through no mistake of its own."""
        lost = self.place is not None and 2 * self.place > self.seats - 1
        return lost and self.complete and not self.mistakes and not self.two_decks


def review(last: View, stop: Callable[[], bool] | None = None) -> RoundReview:
    """`last` is the seat's view at the end of the round. The same view gives the same review."""
    stop = stop or (lambda: False)
    choices = [it for it in decisions(last) if is_modelled(it[0]) and _is_a_choice(it[0])]
    mistakes: list[Mistake] = []
    expected, judged = None, 0
    with suppress(SearchStopped):
        for view, played in choices:
            better = Bot("hard", 0, stop).choose(view)
            if stop():
                break
            if expected is None:
                (places,) = _places(view, [better], 1, stop)
                expected = sum(places) / len(places) / PLACE
            if plies_of(view, better) != plies_of(view, played) and not _wins(view, played):
                mistakes += _if_costly(view, played, better, stop)
            judged += 1
    mistakes.sort(key=lambda mistake: -mistake.cost)
    return RoundReview(
        last.seat,
        _place(last),
        len(last.round.counts),
        judged,
        expected,
        tuple(mistakes[:MOST_MISTAKES]),
        complete=judged == len(choices),
        two_decks=last.round.rules.decks > 1,
    )


def _is_a_choice(view: View) -> bool:
    forced = any(debt.forced or debt.lowest for debt in view.round.debts[:1])
    return not forced and len(view.legal_moves()) > 1


def _wins(view: View, move: Move) -> bool:
    """Whether the move is as good as any can be. Playouts alone might miss that."""
    position, (step, *_) = counted_position(view), plies_of(view, move)
    return not position.debts and (
        (step is not PASS and wins_by_force(position, step))
        or winning_ply(position, [step], ENDGAME_POSITIONS, lambda: False) is not None
    )


def _place(last: View) -> int | None:
    finished = last.round.finished
    return finished.index(last.seat) if last.round.over else None


def _if_costly(
    view: View, played: Move, better: Move, stop: Callable[[], bool]
) -> Iterator[Mistake]:
    gaps = [
        (worse - best) / PLACE
        for worse, best in zip(*_places(view, [played, better], BATCHES, stop), strict=True)
    ]
    cost = sum(gaps) / len(gaps)
    error = sqrt(sum((gap - cost) * (gap - cost) for gap in gaps)) / len(gaps)
    if cost >= max(LEAST_COST, SURE * error):
        yield Mistake(view, played, better, round(cost, 2), reason_for(view, better, played))


def _places(
    view: View, moves: Sequence[Move], batches: int, stop: Callable[[], bool]
) -> list[list[int]]:
    """For each move, its places on deals that the search for the better move never saw."""
    position = counted_position(view)
    deals = likely_deals(view, position, Random(1), stop)
    lines = [plies_of(view, it) for it in moves]
    places: list[list[int]] = [[] for _ in moves]
    for _ in range(batches):
        some = list(islice(deals, BATCH // len(moves)))
        for found, row in zip(places, play_out(position, lines, some, stop).tolist(), strict=True):
            found += row
    return places
