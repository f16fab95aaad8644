"""What holds for every bot: legal under any rules, blind to other hands, and never thrown."""

import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from daifugo import Bot, Game, IllegalMove, Rules
from daifugo.arena import ArenaMatch, Contestant, play_match
from daifugo.bots.levels import LEVELS, UnknownLevel
from daifugo.cards import JOKER, NATURALS, in_order, spell_cards
from daifugo.coach.hints import hint
from daifugo.engine.events import Fouled, Gave
from daifugo.engine.hand import bomb_answer
from daifugo.rules.ruleset import PRESETS
from tests.daifugo.bots.rounds import after, dealt, decisions, shrink_search


@pytest.fixture(autouse=True)
def small_search(monkeypatch):
    shrink_search(monkeypatch)


@pytest.mark.parametrize(
    ("level", "rounds"), [("beginner", 25), ("easy", 40), ("normal", 8), ("hard", 1)]
)
def test_it_plays_whole_rounds_under_any_rules(level, rounds):
    for seed in range(rounds):
        game = dealt(Random(seed))
        for _ in range(1000):
            if not game.over:
                game.play(str(Bot(level, 1).choose(game.view())))
        assert game.over


@pytest.mark.parametrize(
    ("level", "every"), [("beginner", 2), ("easy", 1), ("normal", 3), ("hard", 20)]
)
def test_it_moves_legally_wherever_random_play_leads(level, every):
    for seed in range(6):
        for number, game in enumerate(decisions(seed)):
            if number % every == 0:
                view = game.view()
                assert view.preview(Bot(level, 1).choose(view)).events


@pytest.mark.parametrize("level", LEVELS)
def test_it_plays_whole_rounds_with_two_decks_under_any_rules(level):
    for seed in range(5):
        game = dealt(Random(f"{level} {seed}"), decks=2)
        for _ in range(2000):
            if not game.over:
                game.play(str(Bot(level).choose(game.view())))
            for seat in list(game.completions())[:1]:
                if move := Bot(level).complete(game.view(seat)):
                    game.play(move, seat)
        assert game.over


def test_a_large_gift_from_a_large_hand_is_chosen_without_listing_every_one():
    rules = Rules(decks=2, seven_give=True, must_shed=True)
    sevens = [card for card in rules.deck if card.rank == 7] + [JOKER] * 4
    game = Game(rules, [sevens + [card for card in NATURALS if card.rank > 7], "3C"])
    game.play(spell_cards(sevens))
    assert len(hint(game.view()).move.cards) == 12


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("decks", [1, 2])
def test_it_completes_in_turn_and_out_of_turn(level, decks):
    hands = ["6S 3C 3D", "6H 6D 6C 4C 9D KD", "KS 5C", "QS 5D"]
    view = after(hands, "6S", "president", completion="in_turn", decks=decks).view()
    first_choice = Bot(level, stop=lambda: True).choose(view)
    assert str(first_choice) == "6H 6D 6C" and Bot(level).complete(view) is None
    game = after(hands, "6S,pass", "president", completion="any_time", decks=decks)
    assert [Bot(level).complete(game.view(seat)) for seat in (0, 1)] == [
        None,
        *game.completions().values(),
    ]


@pytest.mark.parametrize(
    ("hand", "options"), [("2H 2D 2C 4C 9D", {}), ("2H 2D 2C", {"forbidden_finish": True})]
)
def test_it_does_not_complete_to_its_own_harm(hand, options):
    game = after(["2S 3C", "KS 5C", hand], "2S", completion="any_time", **options)
    assert game.completions() and Bot().complete(game.view(2)) is None


@pytest.mark.parametrize("level", LEVELS)
def test_changing_the_hidden_hands_never_changes_the_move(level):
    rng, changed = Random(level), 0
    for seed in range(4):
        for game in decisions(seed):
            if rng.random() > {"hard": 0.04, "normal": 0.25}.get(level, 0.5):
                continue
            true_hands, others = game.hands[:], set(range(len(game.hands))) - {game.turn}
            move = Bot(level, seed).choose(game.view())
            hidden = [card for seat in others for card in game.hands[seat]]
            rng.shuffle(hidden)
            for seat in others:
                game.hands[seat] = in_order(hidden.pop() for _ in game.hands[seat])
            changed += game.hands != true_hands
            assert Bot(level, seed).choose(game.view()) == move
            game.hands = true_hands
    assert changed >= 10


@pytest.mark.parametrize("level", LEVELS)
def test_passes_made_for_a_seat_that_is_away_do_not_upset_it(level):
    for seed in range({"hard": 1, "normal": 3}.get(level, 10)):
        rng = Random(seed)
        game = dealt(rng)
        while not game.over:
            if not game.round.exchanging and rng.random() < 0.3:
                game.round, events = game.round.without_a_move()
                game.history += events
            else:
                game.play(Bot(level, 1).choose(game.view()))
        assert sorted(game.finished) == list(range(len(game.hands)))


@pytest.mark.parametrize("level", LEVELS)
def test_a_rigged_deal_with_cards_twice_over_does_not_upset_it(level):
    for seed in range({"hard": 1, "normal": 4}.get(level, 16)):
        rng = Random(seed)
        game = dealt(rng)
        game.round = game.round.replace(must_play=None)
        copies = [*rng.sample(game.rules.deck, 4), JOKER]
        game.hands = [in_order((*hand[2:], *rng.sample(copies, 2))) for hand in game.hands]
        while not game.over:
            answer = bomb_answer(game.round, game.hands[game.turn])
            if answer and len(answer.cards) > game.round.debts[0].size:
                # The engine takes no fifth card of a rank, so the table would move for this seat.
                game.round = game.round.without_a_move().round
            else:
                game.play(Bot(level, 1).choose(game.view()))
        assert sorted(game.finished) == list(range(len(game.hands)))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("hand", ["5S 2H", "5S 8H", "9S 9H JK", "3S 6H", "4D 8H 2C"])
@pytest.mark.parametrize("decks", [1, 2])
def test_it_sheds_in_time_what_it_may_not_finish_on(level, hand, decks):
    game = after([hand, "3H 4H KC", "3D 4C AC", "3C 4S QC"], preset="federation", decks=decks)
    while 0 not in game.finished:
        game.play(Bot(level, 1).choose(game.view()) if game.turn == 0 else "pass")
    assert not any(isinstance(event, Fouled) for event in game.history)


@pytest.mark.parametrize("level", LEVELS)
def test_it_passes_rather_than_foul(level):
    game = after(["4S 5S", "2H", "3D 4C", "3C 4D"], "4S", "federation")
    assert str(Bot(level, 1).choose(game.view())) == "pass"


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_keeps_its_best_cards_out_of_a_free_gift(level):
    for seed in range(20):
        game = dealt(Random(seed), PRESETS["classic"], 4)
        while game.round.debts:
            game.play(Bot(level, 1).choose(game.view()))
        gifts = [event for event in game.history if isinstance(event, Gave) and not event.forced]
        assert all(str(card.rank) not in ("2", "JK") for gift in gifts for card in gift.cards)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("sizes", [(40, 13), (2,) * 26])
def test_the_library_may_give_it_hands_that_no_deal_would(level, sizes):
    deck = iter(Random(1).sample(PRESETS["uecda"].deck, 53))
    game = Game(PRESETS["uecda"], [[next(deck) for _ in range(size)] for size in sizes])
    assert game.play(Bot(level, 1).choose(game.view()))


def test_an_unknown_level_is_named_with_the_known_ones():
    with pytest.raises(UnknownLevel, match=r"no level 'expert'.*easy, normal, hard"):
        Bot("expert")


def test_it_has_no_move_out_of_turn():
    view = after(["4S", "5S", "6S", "7S"]).view()
    with pytest.raises(IllegalMove, match="not your turn"):
        Bot().choose(replace(view, seat=1))


def test_importing_the_game_loads_no_weights_or_search():
    code = "import sys, daifugo; daifugo.Bot('hard'); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert "daifugo.bots.bot" in loaded.stdout.split()
    assert "daifugo.bots.model" not in loaded.stdout and "numpy" not in loaded.stdout


def test_a_beginner_leads_its_best_first_and_never_passes_when_it_can_play():
    others = ["3H 4H", "3D 4C"]
    assert str(Bot("beginner").choose(after(["4S 9S AS AH", "5S", *others]).view())) == "AS AH"
    on_a_five = after(["5S 6S", "9S 9H 9D", *others], "5S", "classic").view()
    assert [str(Bot(level).choose(on_a_five)) for level in LEVELS[:2]] == ["9S", "pass"]


@pytest.mark.parametrize(
    ("level", "below", "preset", "seats"),
    [
        ("easy", "beginner", "finnish", 4),
        ("normal", "easy", "president", 3),
        ("normal", "easy", "party", 4),
        ("easy", "beginner", "classic", 8),
        ("normal", "easy", "classic", 8),
    ],
)
def test_a_level_beats_a_table_of_the_one_below(level, below, preset, seats):
    table = [Contestant(name, Bot(name).choose) for name in (level, *[below] * (seats - 1))]
    rules = Rules.preset(preset, decks=1 + (seats > 7))
    ours, *_ = play_match(ArenaMatch(rules, 1, 0, 20), table, lambda: 0)
    assert sum(ours.places) / 20 < (seats - 1) / 2 - 0.2
