"""`normal` counts cards, and takes a forced win or a solved ending."""

from random import Random

from daifugo import Bot, Play
from daifugo.bots.model import bits
from daifugo.bots.model.conversion import counted_position, is_modelled, move_by
from daifugo.bots.policy.certain_wins import forced_win, winning_ply
from daifugo.cards import parse_cards
from daifugo.engine.events import Played, WentOut
from daifugo.rules.ruleset import PRESETS
from tests.daifugo.bots.rounds import after, dealt

OTHERS = ["3C 4C 6D 7D 9C 10C", "3D 4D 6C 7C JC QD", "3H 4H 6H 7H JD QC"]


def choice(game):
    return str(Bot("normal").choose(game.view()))


def test_it_plays_what_cannot_be_beaten_first_and_its_last_card_last():
    assert choice(after(["5S 2S", *OTHERS])) == "2S"
    assert choice(after(["5S 8S", *OTHERS], preset="classic")) == "8S"


def test_it_knows_from_the_cards_seen_that_an_ace_cannot_be_beaten():
    hands = ["2S 2H 2D 2C 5S AS", *OTHERS]
    rules = {"jokers": 0, "revolution": False}
    unseen = after(["5S AS", *OTHERS], **rules)
    assert forced_win(counted_position(unseen.view())) is None
    seen = after(hands, "2S 2H 2D 2C, pass, pass, pass", **rules)
    assert forced_win(counted_position(seen.view())).cards == bits.pack(parse_cards("AS"))


def test_a_forced_win_holds_whatever_the_others_try():
    taken = 0
    for seed in range(30):
        rng = Random(seed)
        game = dealt(rng)
        while not game.over and not (
            is_modelled(game.view()) and forced_win(counted_position(game.view()))
        ):
            game.play(Bot("easy").choose(game.view()))
        seat, since = game.turn, len(game.history)
        while seat is not None and seat not in game.finished:
            if game.turn == seat:
                position = counted_position(game.view())
                game.play(move_by(lambda now: forced_win(now) or now.plies()[-1], position))
            else:
                assert not any(isinstance(move, Play) for move in game.legal_moves())
                assert set(game.completions()) <= {seat}
                game.play("pass")
        if seat is not None:
            taken += 1
            assert any(isinstance(e, WentOut) and e.seat == seat for e in game.history[since:])
    assert taken > 25


def test_it_starts_a_revolution_with_a_weak_hand_and_not_with_a_strong_one():
    others = ["7D 7C 8D 8C 10D 10C JD JC", "7S 7H 8S 8H 10S 10H JS JH", "QS QH QD QC KC AC 2C 6C"]
    weak = after(["9S 9H 9D 9C 3S 3H 4D 4C 5S", *others])
    strong = after(["9S 9H 9D 9C 2S 2H AD AS KS 6D", *others])
    assert choice(weak) == "9S 9H 9D 9C"
    assert choice(strong) != "9S 9H 9D 9C"


def test_it_binds_when_it_pays_and_not_always():
    bound = free = 0
    for seed in range(8):
        game = dealt(Random(seed), PRESETS["finnish"], 4)
        while not game.over:
            could = any(getattr(move, "bind", None) is not None for move in game.legal_moves())
            first = game.play(Bot("normal").choose(game.view()))[0]
            if could and isinstance(first, Played):
                bound += first.play.bind is not None
                free += first.play.bind is None
    assert bound > 7 and free > 7


def test_it_wins_an_ending_of_two_that_can_be_won():
    won = 0
    for seed in range(40):
        game = dealt(Random(seed), PRESETS["finnish"], 4)
        while len(game.round.holders) > 2 or sum(game.round.counts) > 7:
            if game.over:
                break
            game.play(Bot("easy").choose(game.view()))
        if game.over:
            continue
        seat, position = game.turn, counted_position(game.view())
        if winning_ply(position, position.plies(), 10**6, lambda: False):
            while not game.over:
                game.play(Bot("normal" if game.turn == seat else "easy").choose(game.view()))
            assert game.finished[2] == seat
            won += 1
    assert won >= 10
