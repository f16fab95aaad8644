"""What a review says."""

import re
from dataclasses import replace

import pytest

from cli.client.wording.coaching import review_fields, review_lines
from cli.i18n import ENGLISH
from daifugo.coach.review import Mistake, RoundReview
from daifugo.moves import parse_move
from daifugo.phrase import Phrase
from tests.daifugo.bots.rounds import after

CLEAN = RoundReview(1, place=3, seats=4, decisions=5, expected=2.4, mistakes=(), complete=True)


def said(review):
    return [ENGLISH.say(line.text) for line in review_lines(review)]


@pytest.mark.parametrize(
    ("changes", "verdict"),
    [
        ({}, "You lost to the cards alone. .* about place 3.4 with that hand."),
        ({"expected": 1.0}, "You lost to the cards alone. .* could not see lay badly."),
        ({"place": 1}, "Well played"),
        ({"complete": False}, "The review was stopped"),
        ({"decisions": 0, "expected": None}, "You had no choice"),
    ],
)
def test_with_no_mistake_it_says_why_the_round_went_as_it_did(changes, verdict):
    (line,) = said(replace(CLEAN, **changes))
    assert re.match(verdict, line)


def test_a_mistake_shows_the_hand_the_pile_both_moves_and_the_cost():
    view = after(["5S 6S", "9H 2S", "4D", "4C"], "5S").view()
    mistake = Mistake(view, parse_move("9H"), parse_move("2S"), 0.62, Phrase("Pass"))
    review = replace(CLEAN, mistakes=(mistake,))
    assert said(review)[1:4] == [
        "1. You held 9♥ 2♠, on 5♠.",
        "Your move: Play 9♥. Cost in expected place: 0.6.",
        "Better: Play 2♠. Pass",
    ]
    fields = review_fields(review, ENGLISH)
    assert (fields["place"], fields["lost_to_the_cards"]) == (4, False)
    assert [(it["pile"], it["better"], it["cost"]) for it in fields["mistakes"]] == [
        ("5S", "2S", 0.62)
    ]
