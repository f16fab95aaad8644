"""Many playouts side by side, so that the networks score a whole batch of positions at once.

A playout is cut short after a few decisions, and the critic says how it would end. That is both
quicker and less noisy than playing every round to its end.
"""

from collections.abc import Callable, Sequence

import numpy as np

from daifugo.bots.model.ply import Ply
from daifugo.bots.model.position import Position
from daifugo.bots.network.batch import PositionBatch
from daifugo.bots.network.card_arrays import Array
from daifugo.bots.network.critic import PLACE, critic_inputs, expected_places
from daifugo.bots.network.networks import networks_for
from daifugo.bots.network.policy_inputs import policy_inputs
from daifugo.bots.policy.shortlist import next_choice

DEPTH = 6
"""How many decisions, of any seat, are played out."""
BATCH = 128
"""Playouts that are worth making together. One step of so many takes a few milliseconds."""


class SearchStopped(Exception):
    """`stop` became true."""


def check(stop: Callable[[], bool]) -> None:
    if stop():
        raise SearchStopped


def play_out(
    position: Position,
    moves: Sequence[Sequence[Ply]],
    deals: Sequence[list[int]],
    stop: Callable[[], bool],
) -> Array:
    """For each move and deal, the place that the seat in turn comes to, times `PLACE`.

    A move is one ply, or several for a gift. Raises `SearchStopped`.
    """
    seat, networks = position.turn, networks_for(position.rules.count)
    playouts = [_after(position, move, hands) for move in moves for hands in deals]
    places = np.zeros(len(playouts), np.int64)
    running: Sequence[int] = range(len(playouts))
    for depth in range(DEPTH + 1):
        check(stop)
        choices = {}
        for at in running:
            plies = next_choice(playouts[at])
            if playouts[at].out >> seat & 1:
                places[at] = playouts[at].place(seat) * PLACE
            else:
                choices[at] = plies
        if not (running := list(choices)):
            break
        batch = PositionBatch([playouts[at] for at in running])
        if depth == DEPTH:
            expected = expected_places(batch, networks.critic.scores(critic_inputs(batch)))
            places[running] = expected[batch.seats == seat]
            break
        scores = networks.policy.scores(policy_inputs(batch, list(choices.values()))).tolist()
        first = 0
        for at, plies in choices.items():
            own = scores[first : first + len(plies)]
            playouts[at].play(plies[own.index(max(own))])
            first += len(plies)
    return places.reshape(len(moves), len(deals))


def _after(position: Position, move: Sequence[Ply], hands: list[int]) -> Position:
    position = position.copy()
    position.hands = hands[:]
    for step in move:
        position.play(step)
    return position
