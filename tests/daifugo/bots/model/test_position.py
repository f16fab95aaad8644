"""The bots' fast positions agree with the engine, under any rules."""

from copy import copy
from random import Random

import pytest

from daifugo import Play
from daifugo.bots.model import ply_effects
from daifugo.bots.model.conversion import is_modelled, move_by, play_of, plies_of
from daifugo.bots.model.position import NOBODY
from tests.daifugo.bots.rounds import dealt, decisions, open_position


def state(position):
    top = position.top
    fields = vars(position) | {
        "top": top and (top.cards, top.rank, top.size, top.suits, top.natural_suits, top.run),
        "leader": position.debts and not top and position.leader,
    }
    if top and clears(position, top):  # Only a gift or the like is left before the pile goes.
        fields |= dict.fromkeys(("bound", "number_locked", "equals"))
    return fields


def clears(position, step):
    return position.effects[step] & ply_effects.CLEARS


def outcomes(position, plies):
    """Of the plays without jokers. A bind makes no difference to one that clears the pile."""
    return {(it.cards, 0 if clears(position, it) else it.binds) for it in plies if not it.jokers}


def play(game, move):
    """The model takes a bomb and all the answers to it as one step."""
    game.play(move)
    while not game.over and not is_modelled(game.view()):
        game.play(*game.legal_moves())


def twin_after(game, move):
    twin = copy(game)
    twin.hands, twin.history = game.hands[:], game.history[:]
    play(twin, move)
    return twin


def assert_alike(position, game):
    if game.over:
        assert position.turn == NOBODY
        assert [position.place(seat) for seat in game.finished] == list(range(len(game.hands)))
    else:
        assert state(position) == state(open_position(game))


@pytest.mark.parametrize("batch", range(4))
def test_a_whole_playout_keeps_in_step_with_the_engine(batch):
    rng = Random(batch)
    taken = []

    def at_random(position):
        taken.append(rng.choice(position.plies()))
        return taken[-1]

    for _ in range(16):
        game = dealt(rng)
        position = open_position(game)
        while not game.over:
            taken.clear()
            play(game, move_by(at_random, position))
            for step in taken:
                position.play(step)
            assert_alike(position, game)


@pytest.mark.parametrize("batch", range(4))
def test_every_ply_is_legal_and_does_what_the_engine_does(batch):
    for seed in range(batch, 24, 4):
        for game in decisions(seed):
            position = open_position(game)
            for step in [] if position.debts else position.plies():
                assert_alike(position.after(step), twin_after(game, play_of(step, position)))


@pytest.mark.parametrize("batch", range(4))
def test_any_legal_move_can_be_made_on_the_model(batch):
    rng = Random(batch)
    for seed in range(100 + batch, 124, 4):
        for game in decisions(seed):
            if is_modelled(view := game.view()):
                position, move = open_position(game), rng.choice(view.legal_moves())
                for step in plies_of(view, move):
                    position.play(step)
                assert_alike(position, twin_after(game, move))


@pytest.mark.parametrize("batch", range(4))
def test_only_plays_that_waste_a_joker_are_left_out(batch):
    for seed in range(batch, 40, 4):
        for game in decisions(seed):
            if game.round.debts:
                continue
            legal = [move for move in game.legal_moves() if isinstance(move, Play)]
            position, view = open_position(game), game.view()
            plies = [step for step in position.plies() if step.size]
            allowed = [plies_of(view, move)[0] for move in legal if not move.jokers]
            assert outcomes(position, plies) == outcomes(position, allowed)
            if game.round.pile:
                # What makes a play unbeatable: nothing answers it, or nothing small enough.
                fewest = min((len(play.cards) for play in legal), default=0)
                assert min((step.size for step in plies), default=0) == fewest
