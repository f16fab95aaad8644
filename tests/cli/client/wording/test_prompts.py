"""The prompt on a turn says what would beat the pile, no more and no less."""

import re
from random import Random

import pytest

from cli.client.circumstances import Circumstances
from cli.client.wording.prompts import conditions, demand, prompt
from cli.i18n import ENGLISH
from daifugo import Game, IllegalMove, Lineup, Play, Rank, Rules
from daifugo.cards import RANKS
from daifugo.engine.hand import legal_moves, without
from tests.cli.client.positions import facing, snapshot_of
from tests.daifugo.random_rules import any_rules


@pytest.mark.parametrize(
    ("pile", "preset", "options", "said"),
    [
        ("", "finnish", {}, "Your lead: any card, or several of one rank."),
        ("9S 9H", "finnish", {}, "Your turn: 2 or more of a kind above 9."),
        ("9S", "classic", {}, "Your turn: one card above 9."),
        ("9S 9H 9D 9C", "classic", {}, "Your turn: 4 of a kind below 9."),
        ("2S", "finnish", {}, "Your turn. Nothing can beat this, so pass."),
        ("2S", "classic", {}, "Your turn: only jokers on their own."),
        ("2S JK", "classic", {}, "Your turn. Nothing can beat this, so pass."),
        ("JK", "classic", {}, "Your turn: only the 3 of spades."),
        ("JK", "finnish", {"joker_rank": "top"}, "Your turn. Nothing can beat this, so pass."),
        ("JK", "party", {}, "Your turn: only the 3 of spades, or three 3s."),
        ("4D 5D 6D", "federation", {}, "Your turn: a run of 3, 5 to 7 or higher."),
        ("4D 5D 6D", "uecda", {}, "Your turn: a run of 3, 7 to 9 or higher."),
        ("9S 9H", "president", {}, "Your turn: 2 of a kind above 9, or 2 more 9s, or a single 2."),
        ("9S 9H 9D", "president", {}, "Your turn: 3 of a kind above 9, or a single 2."),
    ],
)
def test_the_prompt(pile, preset, options, said):
    assert ENGLISH.say(prompt(Circumstances(facing(pile, "4H", preset, **options)))) == said


@pytest.mark.parametrize(
    ("moves", "mine", "theirs"),
    [
        (["QS"], "Bomb: name a rank for everyone to discard, or pass.", "choosing what to bomb"),
        (["QS", "bomb 3"], "The bomb takes every 3 that you hold.", "answering the bomb"),
        (["7S"], "You must give Kyo 1 of your cards.", "choosing what to give"),
        (["10S"], "You must discard 1 of your cards.", "choosing what to discard"),
    ],
)
def test_the_prompt_for_a_decision(moves, mine, theirs):
    game = Game(Rules.preset("party", must_shed=True), ["QS 7S 10S", "4S", "5S"])
    for move in moves:
        game.play(move)
    assert ENGLISH.say(prompt(Circumstances(snapshot_of(game)))) == mine
    assert ENGLISH.say(prompt(Circumstances(snapshot_of(game, seat=1)))) == f"Tohru is {theirs}."


def test_a_reversed_order_goes_by_the_name_of_its_row():
    for options, name in (
        ({"eleven_back": True}, "Eleven-back"),
        ({"effects": "J:back 4:back"}, "Ranks over"),
    ):
        round = facing("JS", "4H", **options).round
        assert [*map(ENGLISH.say, conditions(round))] == [f"{name}: low cards win"]


RANK = {word: rank for rank in RANKS for word in (str(rank), rank.name.lower())}
NUMBER = {"a single": 1, "a pair of": 2, "three": 3, "four": 4, "five": 5, "six": 6}


def offered_by(words):
    """Each way to answer that the English names, as a set of (rank, size, run)."""
    words = re.sub(r", with [♠♥♦♣ ]+", "", words.removeprefix("only "))
    for way in words.split(", or "):
        if way == "nothing can beat this":
            return
        if way == "the 3 of spades":
            yield {(Rank.THREE, 1, False)}
        elif way == "jokers on their own":
            yield {(Rank.JOKER, size, False) for size in (1, 2)}
        elif found := re.fullmatch(r"the run from (\w+) to (\w+)", way):
            yield {(RANK[found[1]], RANK[found[2]] - RANK[found[1]] + 1, True)}
        elif found := re.fullmatch(r"a run of (\d+), (\w+) to \w+ or (higher|lower)", way):
            sign = 1 if found[3] == "higher" else -1
            yield {(r, int(found[1]), True) for r in RANKS if sign * (r - RANK[found[2]]) >= 0}
        elif found := re.fullmatch(r"another (\w+)", way):
            yield {(RANK[found[1]], 1, False)}
        elif found := re.fullmatch(r"(\d) more (\w+?)s", way):
            yield {(RANK[found[2]], int(found[1]), False)}
        elif found := re.fullmatch(r"(.+?)(?: (above|below) (\w+)|, of rank (\w+) only)", way):
            size = int(found[1][0]) if found[1][0].isdigit() else 1
            sizes = range(size, 7) if " or " in found[1] else [size]
            if found[4]:
                ranks = [RANK[found[4]]]
            else:
                sign = 1 if found[2] == "above" else -1
                # Jokers that beat every rank are stronger in either order.
                ranks = [Rank.JOKER, *(r for r in RANKS if sign * (r - RANK[found[3]]) > 0)]
            yield {(rank, size, False) for rank in ranks for size in sizes}
        else:
            number, rank = re.fullmatch(r"(.+) (\w+?)s?", way).groups()
            sizes = range(1, 7) if number == "one or more" else [NUMBER[number]]
            yield {(RANK[rank], size, False) for size in sizes}


def piles(seed):
    rng = Random(seed)
    rules = any_rules(rng)
    game = Game.deal(Lineup.draw_up(rules, "abcd"), rng.sample(rules.deck, len(rules.deck)))
    while not game.over:
        moves = game.legal_moves()
        move = rng.choice(moves[:3] if rng.random() < 0.5 else moves)
        game.play(move)
        if isinstance(move, Play) and game.round.pile and not game.round.debts and not game.over:
            yield game.round


@pytest.mark.parametrize("batch", range(5))
def test_every_prompt_holds_to_the_legal_moves_of_the_rest_of_the_deck(batch):
    for seed in range(batch * 6, batch * 6 + 6):
        for round in piles(seed):
            last, words = round.pile[-1], ENGLISH.say(demand(round))
            # A prompt for a run does not count which of its cards lie on the pile.
            gone = last.play.cards[len(last.play.naturals) if last.shape.run else 0 :]
            moves = legal_moves(round, without(round.rules.deck, gone))
            plays = [move for move in moves if isinstance(move, Play) and move.bind is None]
            legal = {(s.rank, s.size, s.run) for s in (round.judge(play)[0] for play in plays)}
            ways = list(offered_by(words))
            assert legal <= set().union(*ways), words
            assert all(way & legal for way in ways), words
            for rank, size, run in set().union(*ways):
                if not run and rank not in (Rank.JOKER, last.shape.rank) and size <= 4:
                    assert (rank, size, run) in legal, words
            assert ("with" in words) == bool(
                round.bound and (round.demand.ranks or round.demand.equal)
            )


def test_a_refusal_offers_what_the_prompt_does():
    game = Game(Rules.preset("president"), ["9S 9H 3C", "4S 4H"])
    game.play("9S 9H")
    with pytest.raises(IllegalMove, match=ENGLISH.say(demand(game.round))):
        game.play("4S 4H")
