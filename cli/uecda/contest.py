"""A whole match at a contest server, game after game until the server ends it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from cli.uecda.connection import ServerConnection, empty_grid
from cli.uecda.grids import grid_of_gift, grid_of_play, read_hand, read_play, read_state
from cli.uecda.tracking import TrackedGame
from daifugo.engine.view import View
from daifugo.moves import Give, Move, Play

_REFUSED, _ACCEPTED = 8, 9
_NEXT_TURN, _NEXT_GAME, _MATCH_OVER = 0, 1, 2


@dataclass
class ContestResult:
    games: int = 0
    places: list[int] = field(default_factory=list)
    """From 0, for each game that was not decided by lots."""
    refused: int = 0
    """Plays that the server did not accept."""
    moves: int = 0
    seconds: float = 0.0
    """Of the processor, in the bot."""


def play_contest(
    server: ServerConnection, player: int, choose: Callable[[View], Move]
) -> ContestResult:
    """`choose` gives legal moves. Raises `ServerFault`."""
    result = ContestResult()

    def timed(view: View) -> Move:
        began = time.process_time()
        move = choose(view)
        result.seconds += time.process_time() - began
        result.moves += 1
        return move

    status = _NEXT_GAME
    while status != _MATCH_OVER:
        deal = server.read_grid()
        game = TrackedGame(player, read_state(deal), read_hand(deal))
        if game.must_give:
            gift = Give(timed(game.view).cards)
            game.give(gift)
            server.send(grid_of_gift(gift.cards))
        status = _NEXT_TURN
        while status == _NEXT_TURN:
            before = server.read_grid()
            game.before_move(read_state(before), read_hand(before))
            if game.round.turn == game.seat:
                result.refused += not _accepted(server, game, timed(game.view))
            after = server.read_grid()
            game.after_move(read_state(after), read_play(after))
            status = server.read_number((_NEXT_TURN, _NEXT_GAME, _MATCH_OVER))
        result.games += 1
        result.places += [] if game.place is None else [game.place]
    return result


def _accepted(server: ServerConnection, game: TrackedGame, move: Move) -> bool:
    if isinstance(move, Play):
        server.send(grid_of_play(move, game.round.judge(move)[0], game.round.top))
    else:
        server.send(empty_grid())
    # The server answers a pass on a pile as if it had refused it.
    return server.read_number((_REFUSED, _ACCEPTED)) == _ACCEPTED or not isinstance(move, Play)
