"""Matches between bots: seats, titles, errors, and bots that misbehave."""

import sys
from itertools import count
from statistics import stdev

import pytest

from daifugo import Bot, Play, Rules, arena
from daifugo.arena import ArenaMatch, BotTally, Contestant, play_match, schedule, seating
from daifugo.bots.loading import BotFailed
from daifugo.engine.events import Completed, Gave

EASY = Contestant("easy", Bot("easy").choose)


def play(first, rounds=2, seed=1, rules=None):
    match = ArenaMatch(rules or Rules(), seed, 0, rounds)
    return play_match(match, [first, EASY, EASY, EASY], count().__next__)


def test_a_contest_is_cut_into_matches_of_a_hundred():
    assert [match.rounds for match in schedule(Rules(), 250, 1)] == [100, 100, 50]


def test_every_round_gives_each_place_once_and_the_seed_decides_which():
    tallies = play(EASY, rounds=10)
    assert all(
        sorted(round) == [0, 1, 2, 3] for round in zip(*(r.places for r in tallies), strict=True)
    )
    assert tallies == play(EASY, rounds=10) != play(EASY, rounds=10, seed=2)


def test_twelve_play_with_two_decks_and_every_bot_completes_out_of_turn():
    completers = set()

    def watch(view):
        completers.update(
            e.seat for e in view.history if isinstance(e, Completed) and e.out_of_turn
        )
        return EASY.choose(view)

    rules = Rules.preset("president", decks=2, completion="any_time", points="1,0,-1")
    tallies = play_match(ArenaMatch(rules, 1, 0, 3), [Contestant("a", watch)] * 12, lambda: 0)
    assert sorted(tally.places[2] for tally in tallies) == list(range(12))
    assert len(completers) > 3


def test_a_seed_gives_the_same_places_on_every_machine_and_python():
    assert list(play(EASY, rounds=12)[0].places) == [3, 0, 0, 3, 0, 2, 3, 2, 0, 3, 3, 0]


def test_titles_carry_over_within_a_match_and_the_first_round_has_none():
    exchanged = {}

    def watch(view):
        exchanged[id(view.opening)] = view.opening, any(isinstance(e, Gave) for e in view.history)
        return EASY.choose(view)

    play(Contestant("watch", watch), rounds=3)
    assert [gave for _, gave in exchanged.values()] == [False, True, True]


def test_everyone_has_every_seat_and_in_time_every_neighbour():
    seatings = [seating(ArenaMatch(Rules(), 1, number, 100), 5) for number in range(100)]
    assert {order.index(0) for order in seatings[:5]} == {0, 1, 2, 3, 4}
    assert {order[order.index(0) - 1] for order in seatings} == {1, 2, 3, 4}


def test_the_error_comes_from_blocks_so_streaks_do_not_flatter_it():
    means = [0, 3, 1, 1, 2, 0, 3, 3, 0, 2]
    places = bytes(place for place in means for _ in range(100))
    assert arena.standard_error(places) == pytest.approx(stdev(means) / 10**0.5)
    assert arena.standard_error(bytes(means)) == pytest.approx(stdev(means) / 10**0.5)
    assert arena.standard_error(b"\1") is None


def test_standings_add_up_the_matches():
    one = [BotTally(bytearray([place]), 10, 0.5) for place in (0, 1, 2, 3)]
    other = [BotTally(bytearray([place]), 30, 0.5) for place in (1, 0, 2, 3)]
    first, *_, last = arena.standings(Rules.preset("tycoon"), [one, other])
    assert first == (1.5, 0.5, 25, 25)
    assert last == (4, 0, 0, 25)


@pytest.mark.parametrize(
    ("choose", "complaint"),
    [
        (lambda view: 1 / 0, "failed in round 1, .*ZeroDivisionError.*test_arena.py:"),
        (lambda view: sys.exit(), "failed in round 1, .*SystemExit"),
        (lambda view: "2S 3S", "illegal move '2S 3S' in round 1, .*one rank"),
        (lambda view: "banana", "illegal move 'banana'.*not a card"),
        (lambda view: None, "illegal move 'None'.*Return one of"),
        (lambda view: Play(7), "illegal move 'Play'"),
    ],
)
def test_a_bot_that_raises_or_plays_illegally_is_named(choose, complaint):
    with pytest.raises(BotFailed, match=f"The bot mine:bot .*{complaint}"):
        play(Contestant("mine:bot", choose))


def test_bots_that_pass_for_ever_are_named(monkeypatch):
    monkeypatch.setattr(arena, "MOST_MOVES", 100)
    shy = Contestant("shy", lambda view: "pass")
    with pytest.raises(BotFailed, match="keep passing: shy"):
        play_match(ArenaMatch(Rules.preset("uecda"), 1, 0, 1), [shy] * 4, count().__next__)
