"""The narration of a round, and the rules in force, in words."""

import re
from functools import cache
from random import Random
from typing import get_args

import pytest

from cli.client.wording.events import is_moot, narrate_event
from cli.client.wording.rules import rules_in_force, rules_summary
from cli.i18n import ENGLISH
from daifugo import Game, Lineup, Rules, events
from daifugo.rules.descriptions import OPTIONS
from daifugo.rules.named_rows import NAMED_ROWS
from tests.cli.client.positions import NAMES
from tests.daifugo.random_rules import any_rules


@cache
def happenings():
    """Real events of every kind, each with the round after it."""
    found = []
    for seed in range(40):
        rng = Random(seed)
        rules = any_rules(rng)
        lineup = Lineup.draw_up(rules, NAMES[:4], NAMES[:4] if seed % 3 else ())
        game = Game.deal(lineup, rng.sample(rules.deck, len(rules.deck)))
        found += [(event, game.round) for event in game.history]
        while not game.over:
            happened = game.play(rng.choice(game.legal_moves()[:8]))
            found += [(event, game.round) for event in happened]
    rules = Rules.preset("classic", equal="answers", four_clears=True, gekokujo=True)
    game = Game(rules, ["JK 4S 4H 9C", "3S 4D 4C 6S 6H 6D 6C"], last_order=[0, 1])
    for move in ("JK", "3S", "4D 4C", "4S 4H", "9C"):
        found += [(event, game.round) for event in game.play(move)]
    game = Game(rules, ["9C", "6S 6H 6D 6C"], leader=1, last_order=[0, 1])
    found += [(event, game.round) for event in game.play("6S 6H 6D 6C")]
    game = Game(Rules(completion="in_turn"), ["6S 9C", "6H 6D 6C 4C"])
    found += [(event, game.round) for move in ("6S", "6H 6D 6C") for event in game.play(move)]
    return [(event, round) for event, round in found if not is_moot(event, round)]


def told(game, *moves, me=None):
    happened = [(event, game.round) for move in moves for event in game.play(move)]
    return [
        ENGLISH.say(line.text)
        for e, round in happened
        for line in narrate_event(e, NAMES, round, me)
    ]


def test_every_kind_of_event_has_words_of_its_own():
    kinds = {}
    for event, round in happenings():
        (line,) = narrate_event(event, NAMES, round)
        assert kinds.setdefault(ENGLISH.say(line.text), type(event)) is type(event)
    assert set(kinds.values()) == set(get_args(events.Event))


def test_a_player_is_you_and_never_their_name_and_is_shown_no_notation():
    for event, round in happenings():
        for me in NAMES[:2]:
            text = ENGLISH.say(narrate_event(event, NAMES, round, me)[0].text)
            assert me not in text and not re.search(r"\w_\w|\w:\w", text), text


def test_a_bind_and_a_revolution_say_what_follows():
    game = Game(Rules(), ["JD 3S", "QD 4S", "KS KH KD KC 5H", "5S"])
    assert told(game, "JD", "QD bind", "KS KH KD KC", "pass", me="Kyo") == [
        "Tohru plays J♦.",
        "You play Q♦.",
        "You bind ♦! Every play on this pile needs ♦.",
        "Uo plays K♠ K♥ K♦ K♣.",
        "Revolution! Uo turns the ranks over. Low cards win now.",
        "Hana passes.",
    ]


def test_a_bind_that_an_eight_cut_ends_at_once_is_not_told():
    game = Game(Rules.preset("federation"), ["4S 3H", "8S 4H", "5S", "6S"])
    assert told(game, "4S", "8S")[2:] == [
        "Eight-cut! An 8 ends the pile at once.",
        "The pile is cleared. Kyo leads.",
    ]


def test_a_foul_names_its_rule():
    game = Game(Rules.preset("federation"), ["2S", "4S", "5S", "6S"])
    assert told(game, "2S")[1] == "Foul! Nobody may go out on a 2. Tohru drops to place 4."


@pytest.mark.parametrize(
    ("options", "move", "said"),
    [
        ({"ambulance": True}, "9S 9H", "Ambulance! After a pair of 9s, the pile ends at once."),
        (
            {"effects": "9x2:clear"},
            "9S 9H",
            "Ambulance! After a pair of 9s, the pile ends at once.",
        ),
        ({"effects": "9:skip"}, "9S", "Skip! Kyo loses a turn to the 9."),
        (
            {"effects": "9x1:trump"},
            "9S",
            "Trump! Anything is beaten by a single 9, and the pile ends.",
        ),
        ({"effects": "9:give"}, "9S 9H", "Give! For the 9, Tohru gets to give Kyo a card."),
    ],
)
def test_a_row_is_told_by_its_name_its_cards_and_its_effect(options, move, said):
    assert told(Game(Rules(**options), ["9S 9H 3C", "4S", "5S"]), move)[1] == said


def test_a_player_sees_what_a_bomb_took():
    game = Game(Rules.preset("party"), ["QS 3C", "5S 5H 6C", "7S"])
    assert told(game, "QS", "bomb 5", "pass", "discard 5S 5H", me="Kyo")[1:] == [
        "Queen bomber! For the queen, Tohru may name a rank for everyone to discard.",
        "Bomb! Tohru names 5, and everyone discards those.",
        "The bomb misses Tohru.",
        "You lose 5♠ 5♥ to the bomb.",
    ]


def test_president_has_its_own_titles():
    game = Game(Rules.preset("president"), ["4S", "5S", "6S"])
    assert told(game, "4S")[1] == "Tohru is out of cards: President!"
    assert "Rich Man" not in " ".join(map(ENGLISH.say, rules_in_force(game.rules)))


@pytest.mark.parametrize("key", OPTIONS)
def test_every_value_of_every_rule_changes_the_rules_in_words(key):
    needed = {"equal": "answers", "effects": "3:give", "forbidden_finish": True}
    base = Rules.preset("uecda", spade_three=False, revolution_run=0, **needed)
    choices = OPTIONS[key].choices
    texts = {
        tuple(map(ENGLISH.say, rules_in_force(base.changed(**{key: value})))) for value in choices
    }
    assert len(texts) == len(choices)


def test_the_help_shows_only_the_rules_in_force():
    idle = {"four_clears": True, "must_shed": True, "must_open": True, "effects_in_runs": True}
    assert rules_in_force(Rules(**idle, fouls=["joker"])) == rules_in_force(Rules())
    text = " ".join(map(ENGLISH.say, rules_in_force(Rules(coup=True))))
    assert [key for key, named in NAMED_ROWS.items() if ENGLISH.say(named.label) in text] == [
        "coup"
    ]


def test_the_summary_is_the_preset_and_what_differs():
    assert ENGLISH.say(
        rules_summary(Rules.preset("classic", five_skip=True, effects="4x2:reverse"))
    ) == (
        "Rules: Classic, but with Five-skip (yes), Rules of your own (Reverse with a pair of 4s)."
    )
