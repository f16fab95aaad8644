"""Matches between bots, and how well each did. The same seed gives the same result anywhere.

A contest is cut into matches of `MATCH_ROUNDS`. Within one, titles and the exchange carry over
from round to round. Each match starts afresh, in other seats, so several can be played at once.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from typing import NamedTuple, TypeVar

from daifugo.bots.bot import Bot
from daifugo.bots.loading import BotFailed, Chooser, describe, legal_move, spelled
from daifugo.cards import spell_cards
from daifugo.engine.game import Game
from daifugo.engine.lineup import Lineup, points_for
from daifugo.engine.view import View
from daifugo.errors import IllegalMove
from daifugo.phrase import Phrase
from daifugo.rules.ruleset import Rules
from daifugo.spelling import quoted

MATCH_ROUNDS = 100
FEWEST_BLOCKS = 10
MOST_MOVES = 5000
"""In one round. Where the leader may pass, bots that all do could go on for ever."""

T = TypeVar("T")


class Contestant(NamedTuple):
    name: str
    choose: Chooser


class ArenaMatch(NamedTuple):
    rules: Rules
    seed: int
    number: int
    rounds: int


@dataclass(slots=True)
class BotTally:
    """How one contestant did, in one match or in several."""

    places: bytearray = field(default_factory=bytearray)
    """For each round, from 0."""
    moves: int = 0
    seconds: float = 0.0


class BotStanding(NamedTuple):
    mean_place: float
    """1 is first."""
    error: float | None
    """The standard error of `mean_place`. One round gives none."""
    mean_points: float
    ms_per_move: float


def schedule(rules: Rules, games: int, seed: int) -> Iterator[ArenaMatch]:
    for number, played in enumerate(range(0, games, MATCH_ROUNDS)):
        yield ArenaMatch(rules, seed, number, min(MATCH_ROUNDS, games - played))


def play_match(
    match: ArenaMatch,
    contestants: Sequence[Contestant],
    clock: Callable[[], float],
    on_round: Callable[[], object] = lambda: None,
) -> list[BotTally]:
    """A tally for each contestant. `clock` only times the bots. Raises `BotFailed`."""
    tallies = [BotTally() for _ in contestants]
    players = [str(entry) for entry in seating(match, len(contestants))]
    lineup = Lineup.draw_up(match.rules, players)
    for played in range(match.rounds):
        number = match.number * MATCH_ROUNDS + played + 1
        game = Game.deal(lineup, _shuffled(match.rules.deck, f"deal {match.seed} {number}"))
        for _ in range(MOST_MOVES):
            if game.turn is None:
                break
            entry, view = int(lineup.players[game.turn]), game.view()
            began = clock()
            move = _ask(contestants[entry], view, number)
            tallies[entry].seconds += clock() - began
            tallies[entry].moves += 1
            _play(game, contestants[entry].name, move, view, number)
            _complete_out_of_turn(game)
        else:
            raise _endless(
                [contestants[int(lineup.players[s])] for s in game.round.holders], number
            )
        order = [lineup.players[seat] for seat in game.finished]
        for place, player in enumerate(order):
            tallies[int(player)].places.append(place)
        lineup = Lineup.draw_up(match.rules, players, order, lineup.players)
        on_round()
    return tallies


def seating(match: ArenaMatch, contestants: int) -> list[int]:
    """Everyone moves on one seat each match, and after a full circle they get new neighbours."""
    circles, turned = divmod(match.number, contestants)
    order = _shuffled(range(contestants), f"seats {match.seed} {circles}")
    return order[turned:] + order[:turned]


def standings(rules: Rules, matches: Iterable[Sequence[BotTally]]) -> list[BotStanding]:
    """For each contestant, from the tallies of every match in order."""
    totals: list[BotTally] = []
    for tallies in matches:
        totals = totals or [BotTally() for _ in tallies]
        for total, tally in zip(totals, tallies, strict=True):
            total.places += tally.places
            total.moves += tally.moves
            total.seconds += tally.seconds
    points = [points_for(rules, place, len(totals)) for place in range(len(totals))]
    return [
        BotStanding(
            1 + sum(total.places) / len(total.places),
            standard_error(total.places),
            sum(points[place] for place in total.places) / len(total.places),
            1000 * total.seconds / max(total.moves, 1),
        )
        for total in totals
    ]


def standard_error(places: Sequence[int]) -> float | None:
    """Of the mean. The rich stay rich, so it comes from blocks of rounds and not from rounds.

    A block is a whole match, or in a short contest the longest even part of one that still gives
    `FEWEST_BLOCKS`.
    """
    parts = (size for size in range(MATCH_ROUNDS, 0, -1) if MATCH_ROUNDS % size == 0)
    size = next((size for size in parts if len(places) >= FEWEST_BLOCKS * size), 1)
    blocks = [places[at : at + size] for at in range(0, len(places), size)]
    if len(blocks) < 2:
        return None
    rounds, total = len(places), sum(places)
    # In integers, each block's distance from the mean times `rounds`, so that every Python agrees.
    spread = sum((rounds * sum(block) - total * len(block)) ** 2 for block in blocks)
    return sqrt(spread * len(blocks) / (len(blocks) - 1)) / rounds**2


def _shuffled(items: Iterable[T], seed: str) -> list[T]:
    # Python promises the same `random()` for a seed in every version, but not the same `shuffle`.
    rng = Random(seed)
    return sorted(items, key=lambda _: rng.random())


def _ask(contestant: Contestant, view: View, number: int) -> object:
    try:
        return contestant.choose(view)
    except (Exception, SystemExit) as error:
        reason = Phrase(
            "The bot {bot} failed in round {number}, holding {hand}: {error}",
            bot=contestant.name,
            number=number,
            hand=spell_cards(view.hand),
            error=describe(error),
        )
        raise BotFailed(reason) from error


def _play(game: Game, name: str, answer: object, view: View, number: int) -> None:
    try:
        game.play(legal_move(answer, view))
    except IllegalMove as error:
        reason = Phrase(
            "The bot {bot} made the illegal move {move} in round {number}, holding {hand}. {why}",
            bot=name,
            move=quoted(spelled(answer)),
            number=number,
            hand=spell_cards(view.hand),
            why=error.reason,
        )
        raise BotFailed(reason) from None


def _complete_out_of_turn(game: Game) -> None:
    """Every bot, a user's too, completes as the levels do, and before the seat in turn moves."""
    if game.rules.completion != "any_time":
        return
    turn, seats = game.turn or 0, len(game.hands)
    for seat in sorted(game.completions(), key=lambda seat: (seat - turn) % seats):
        if move := Bot().complete(game.view(seat)):
            game.play(move, seat)
            return


def _endless(contestants: Sequence[Contestant], number: int) -> BotFailed:
    reason = Phrase(
        "Round {number} never ends, because these bots keep passing: {bots}. Make one lead.",
        number=number,
        bots=tuple(dict.fromkeys(contestant.name for contestant in contestants)),
    )
    return BotFailed(reason)
