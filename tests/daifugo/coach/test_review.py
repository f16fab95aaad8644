"""A review finds the costly moves from what the seat could see, and blames the cards otherwise."""

from random import Random

import pytest

from daifugo import Bot, Game, Rules
from daifugo.coach.decisions import decisions, final_view
from daifugo.coach.review import review
from tests.daifugo.bots.rounds import after, dealt

OTHERS = ["6D", "9C", "JD"]


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    monkeypatch.setattr("daifugo.bots.search.hard.MOST_BATCHES", 1)


def finished(game, level="easy"):
    while not game.over:
        game.play(Bot(level).choose(game.view()))
    return game


def test_the_last_view_gives_back_every_earlier_view_and_move():
    for seed in range(14):
        rng = Random(seed)
        game, made = dealt(rng), []
        hands = game.hands[:]
        while not game.over:
            if not game.round.exchanging and rng.random() < 0.05:
                game.round, events = game.round.without_a_move()
                game.history += events
            elif (completions := game.completions()) and rng.random() < 0.7:
                game.play(*completions.popitem()[::-1])
            else:
                made.append((game.view(), Bot("easy").choose(game.view())))
                game.play(made[-1][1])
        seat = seed % len(hands)
        assert list(decisions(game.view(seat))) == [it for it in made if it[0].seat == seat]
        assert final_view(game.opening, seat, hands[seat], game.history) == game.view(seat)


def test_a_win_thrown_away_is_found_with_the_better_move_and_its_cost():
    game = finished(after(["3S 2S", "4H 4D 4C", "5H 5D 5C", "6H 6D 6C"], "3S"))
    found = review(game.view(0))
    (mistake,) = found.mistakes
    assert (str(mistake.played), str(mistake.better)) == ("3S", "2S")
    assert mistake.cost > 0.2 and "nobody can stop you" in str(mistake.reason)
    assert found.expected == 0 and not found.lost_to_the_cards


def test_a_hopeless_hand_is_blamed_on_the_cards():
    found = review(finished(after(["3S 4H", *OTHERS], "3S")).view(0))
    assert found.place == 3 and found.lost_to_the_cards and found.expected > 2


def test_cards_that_were_never_shown_do_not_change_the_review():
    def reviewed(last_hand):
        game = finished(Game(Rules(), ["4S 9S 2S", "KH KD KC", "AH AD AC", last_hand]))
        return review(game.view(0))

    assert reviewed("3H 3D 3C") == reviewed("3S 3D 4C")


def test_at_most_three_mistakes_come_costliest_first():
    game = dealt(Random(2), Rules(), 7)
    while not game.over:
        game.play(Bot("beginner" if game.turn == 0 else "easy").choose(game.view()))
    costs = [mistake.cost for mistake in review(game.view(0)).mistakes]
    assert 1 <= len(costs) <= 3 and costs == sorted(costs, reverse=True)


def test_a_round_with_two_decks_is_not_judged_and_blames_nothing():
    found = review(finished(after(["3S 4H", *OTHERS], "3S", decks=2)).view(0))
    assert found.two_decks and found.place == 3 and not found.lost_to_the_cards


def test_a_completion_that_was_missed_is_found():
    hands = ["9S 4C 4D", "3S 9H 9D 9C", "KS 4H", "AS 4S"]
    game = finished(after(hands, "9S,pass", "classic", completion="any_time"))
    assert str(review(game.view(1)).mistakes[0].better) == "9H 9D 9C"


def test_a_review_that_is_stopped_blames_nothing():
    found = review(finished(after(["3S 4H", *OTHERS], "3S")).view(0), lambda: True)
    assert not found.complete and not found.lost_to_the_cards and not found.mistakes
