"""A hint's reason is true of the position, whatever the hidden hands are."""

from collections import Counter
from copy import copy
from itertools import groupby
from random import Random

import pytest

from daifugo import Bot, Play, Rules
from daifugo.cards import JOKER, in_order
from daifugo.coach.hints import hint, probably_silent
from daifugo.coach.reasons import reason_for
from daifugo.engine.events import WentOut
from daifugo.engine.hand import legal_moves, without
from daifugo.moves import PASS, parse_move
from tests.daifugo.bots.rounds import after, after_polls, dealt, decisions, shrink_search


@pytest.fixture(autouse=True)
def short_endings(monkeypatch):
    monkeypatch.setattr("daifugo.coach.reasons.ENDGAME_POSITIONS", 200)


OTHERS = ["3C 4C 6D 7D 9C 10C", "3D 4D 6C 7C JC QD", "3H 4H 6H 7H JD QC"]


@pytest.mark.parametrize(
    ("hands", "before", "options", "move", "reason"),
    [
        (["5S 5H", *OTHERS], "", {}, "5S 5H", "It takes you out of the round."),
        (["5S 2S", *OTHERS], "", {}, "2S", "From here nobody can stop you going out"),
        (["5S 6S 9H 2S 2H", *OTHERS], "", {}, "5S", "It keeps your pair of 2s to take the lead"),
        (["5S 6S 9H 2S", *OTHERS], "", {}, "2S", "Nobody can beat it, so you lead next."),
        (["5S 6S 9H", *OTHERS], "", {}, "5S", "It gets rid of the weakest that you hold."),
        (["5S 6S 8H", *OTHERS], "", {"eight_cut": "sets"}, "8H", "It clears the pile"),
        (["5S 6S 8S 8H 8D 8C", *OTHERS], "", {}, "8S 8H 8D 8C", "It turns the ranks over"),
        (["KS 5S", "4S 5H", *OTHERS[:2]], "KS", {}, "pass", "It is your only move."),
        (["KS 5S", "4S JK", *OTHERS[:2]], "KS", {}, "pass", "Any play would cost you a joker."),
        (["KS 5S", "4S 2H 2D", *OTHERS[:2]], "KS", {}, "pass", "It keeps your pair of 2s"),
        (["5S 6S", "4S 5H 9S 2S", *OTHERS[:2]], "5S", {}, "9S bind", "It binds S, where you hold"),
        (["5S 6S QS", *OTHERS], "QS", {"queen_bomber": True}, "bomb 5", "It rids you of 5S"),
    ],
)
def test_the_reason_names_what_matters(hands, before, options, move, reason):
    view = after(hands, before, **options).view()
    assert str(reason_for(view, parse_move(move))).startswith(reason)


def leads_next(game, seat):
    """With the true hands: no other seat has a play, and the turn comes back."""
    while game.turn != seat:
        assert not any(isinstance(move, Play) for move in game.legal_moves())
        assert set(game.completions()) <= {seat}
        game.play("pass")
    return True


def test_every_reason_holds_against_the_true_hands_for_any_legal_move():
    seen = Counter()
    for seed in range(12):
        for game in decisions(seed, decks=1 + (seed % 4 == 0)):
            view = game.view()
            move = Random(len(game.history)).choice(view.legal_moves())
            reason, seat, hand = reason_for(view, move), view.seat, view.hand
            later = copy(game)
            later.hands, later.history = game.hands[:], game.history[:]
            events, rest = later.play(move), without(hand, move.cards)
            order = -1 if view.round.revolution else 1
            strength = {card: 99 if card == JOKER else order * card.rank for card in hand}
            plays = [it for it in view.legal_moves() if isinstance(it, Play)]
            match opening := " ".join(reason.template.split()[:5]):
                case "It takes you out of":
                    assert any(isinstance(it, WentOut) and it.seat == seat for it in events)
                case "Nobody can beat it, so":
                    assert leads_next(later, seat)
                case "It clears the pile, so":
                    assert later.turn == seat and not later.round.pile
                case "It gets rid of the":
                    assert all(strength[a] < strength[b] for a in move.cards for b in rest)
                case "It leaves you fewer ranks":
                    assert move.cards and not {c.rank for c in move.cards} & {c.rank for c in rest}
                case "Any play would cost you":
                    assert plays and all(play.jokers for play in plays)
                case "It saves {cards} for later.":
                    assert not move.cards and set(reason.values["cards"]) <= set(hand)
                case "It is your only move.":
                    assert view.legal_moves() == [move]
                case _:
                    continue
            seen[opening] += 1
    assert len(seen) == 8


def test_a_pass_is_not_said_to_keep_a_joker_that_the_ace_kept_too():
    view = after(["KS 5S", "4S AH JK", *OTHERS[:2]], "KS", "classic", spade_three=False).view()
    assert str(reason_for(view, PASS, parse_move("AH"))) == "It saves AH for later."
    assert "keeps your joker" in str(reason_for(view, PASS, parse_move("JK")))


def test_a_reason_for_one_move_over_another_is_never_also_a_reason_for_the_other():
    compared = 0
    for seed in range(10):
        rng = Random(seed)
        for game in decisions(seed, decks=1 + (seed % 5 == 0)):
            view = game.view()
            one, other = rng.choices(view.legal_moves(), k=2)
            if view.round.debts or [c.rank for c in one.cards] == [c.rank for c in other.cards]:
                continue
            ours, theirs = reason_for(view, one, other), reason_for(view, other, one)
            assert ours.values.get("reason", ours) != theirs.values.get("reason", theirs)
            if ours.template.startswith("It keeps {cards}"):
                kept = ours.values["cards"].values
                rank = kept.get("rank") or kept.get("card", JOKER).rank
                assert rank in {c.rank for c in other.cards} - {c.rank for c in one.cards}
            compared += 1
    assert compared > 100


@pytest.mark.parametrize("decks", [1, 2])
def test_different_hints_in_a_row_have_different_reasons(decks):
    for seed in range(3):
        game, hints = dealt(Random(seed), Rules.preset("classic", decks=decks), 4 * decks), []
        while not game.over:
            if game.turn == 0:
                hints.append(hint(game.view(), after_polls(0)))
            game.play(hints[-1].move if game.turn == 0 else Bot("easy").choose(game.view()))
        for _, run in groupby(hints, key=lambda it: it.reason):
            assert len({it.move for it in run}) <= 2


def test_what_is_said_to_be_probable_mostly_comes_true(monkeypatch):
    monkeypatch.setattr("daifugo.coach.hints.DEALS", 64)
    monkeypatch.setattr("daifugo.bots.search.sampling.WALKS", 32)
    outcomes = {"nobody": [], "shortest": []}
    for seed in range(8):
        game = dealt(Random(seed), Rules(), 4)
        while len(game.round.holders) > 2:
            view = game.view()
            game.play(move := Bot("normal").choose(view))
            if len(view.hand) < 7 and (silent := probably_silent(view, move)):
                is_all = silent == set(view.round.holders) - {view.seat}
                turns = ((game.round.replace(player=it), game.hands[it]) for it in silent)
                is_true = all(list(legal_moves(*it)) == [PASS] for it in turns)
                outcomes["nobody" if is_all else "shortest"].append(is_true)
    for some in outcomes.values():
        assert len(some) >= 3 and sum(some) >= 0.75 * len(some)


@pytest.mark.parametrize(("decks", "polls"), [(1, 10**6), (2, 10**6), (1, 0)])
def test_a_hint_ends_with_the_guess_unless_there_are_two_decks_or_no_time(decks, polls):
    hands = ["KS KH KD 3S 7S 7D", "AS AH AD 4S", "3C 4C 6D", "3D 4D 6C 7C"]
    game = after(hands, "KS KH KD", decks=decks, jokers=0)
    found = hint(game.view(), after_polls(polls))
    for reason in (found.reason, found.second_reason):
        has_guess = str(reason).endswith(". Probably nobody can answer.")
        assert has_guess == (decks == 1 and polls > 0)


def test_changing_the_hidden_hands_never_changes_the_hint(monkeypatch):
    shrink_search(monkeypatch)
    for seed in range(2):
        rng = Random(seed)
        game = dealt(rng)
        for _ in range(12):
            game.play(Bot("easy").choose(game.view()))
        before, true_hands = hint(game.view()), game.hands[:]
        others = [seat for seat in range(len(game.hands)) if seat != game.turn]
        hidden = rng.sample(cards := [c for seat in others for c in game.hands[seat]], len(cards))
        for seat in others:
            game.hands[seat] = in_order(hidden.pop() for _ in game.hands[seat])
        assert game.hands != true_hands and hint(game.view()) == before
