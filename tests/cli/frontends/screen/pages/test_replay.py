"""Stepping through a finished match."""

import asyncio
import random
import re
from dataclasses import replace

import pytest

from cli.client.replay_cursor import frames_of, last_view
from cli.frontends.screen.pages.replay import ReplayPage
from daifugo.coach.decisions import decisions
from daifugo.coach.review import Mistake, RoundReview
from daifugo.moves import PASS
from daifugo.phrase import Phrase
from tests.cli.frontends.screen import gallery
from tests.cli.frontends.screen.tables import (
    NAMES,
    play_match,
    text_of,
)
from tests.daifugo.random_rules import release_1_rules


def replay_of(*rounds):
    return ReplayPage("Kitchen", rounds, NAMES[0], lambda: None)


@pytest.mark.parametrize("seed", range(4))
def test_a_replay_holds_the_true_hands_at_every_move(seed):
    rng = random.Random(seed)
    rules = release_1_rules(rng).changed(seven_give=True, ten_discard=True)
    for played in play_match(NAMES[: 4 + seed], 2, rules, seed)[0]:
        frames = frames_of(played)
        for frame in frames:
            assert tuple(map(len, frame.hands)) == frame.round.counts
        left = dict(zip(played.lineup.players, frames[-1].hands, strict=True))
        assert all(set(left[name]) == set(cards) for name, cards in played.result.left.items())


def test_a_replay_goes_back_through_the_same_pictures():
    replay = replay_of(*play_match(NAMES[:4], 2)[0])
    pictures = [text_of(replay)]
    while "Results of round 2" not in pictures[-1]:
        replay.press("right")
        pictures.append(text_of(replay))
    for picture in reversed(pictures):
        assert text_of(replay) == picture
        replay.press("left")
    assert len(set(pictures)) == len(pictures)


def test_a_replay_keeps_an_unrevealed_hand_closed():
    played = play_match(NAMES[:4], 1)[0][0]
    played = replace(played, hands=(None, *played.hands[1:]))
    replay = replay_of(played)
    for _ in range(9):
        assert "never revealed" in text_of(replay)
        replay.press("right")


def test_a_match_with_no_finished_round_says_so():
    replay = replay_of()
    for key in ("right", "down", "end", "left", "up"):
        replay.press(key)
    assert "No round of this match" in text_of(replay)


async def test_a_review_takes_keys_while_it_thinks_and_leads_to_the_move_in_the_replay():
    table, found = gallery.between_rounds(4), asyncio.Future()
    table.reviewing = lambda view: found
    assert "Going through your moves" in table.enter("review")
    view, played = list(decisions(last_view(table.played, NAMES[0])))[3]
    mistake = Mistake(view, played, PASS, 0.4, Phrase("It keeps your 2s."))
    found.set_result(RoundReview(view.seat, 3, 4, 9, 1.5, (mistake,), True))
    await asyncio.sleep(0)
    assert "Cost in expected place: 0.4" in table.draw()
    text = table.press("1")
    assert "Better: Pass. It keeps your 2s." in " ".join(text.split())
    assert re.search(f"▶.*{NAMES[0]}", text), "it is the player's turn in that picture"
    assert "Better" not in table.press("right")
    assert "Cost in expected place" in table.press("r")


async def test_leaving_a_review_stops_its_search():
    table, search = gallery.between_rounds(4), asyncio.Future()
    table.reviewing = lambda view: search
    table.enter("review")
    await asyncio.sleep(0)
    assert "Results of round 5" in table.press("escape")
    assert search.cancelled()


def test_someone_who_only_watched_has_no_review():
    table = gallery.between_rounds(4)
    table.change(me="Yuki")
    assert "a round that you played" in table.enter("review")
