"""Two decks, completions, rows for any rank, and gifts that are chosen before their turn."""

from random import Random

import pytest

from daifugo import Game, IllegalMove, Lineup, Rules, RulesError, events, points_for
from daifugo.cards import HEART_QUEEN
from daifugo.engine.demand_wording import describe_demand
from daifugo.rules.sheets import exact_sheet, read_exact_sheet

TWELVE = list("abcdefghijkl")


def played(rules, hands, *moves):
    game = Game(rules, hands)
    for move in moves:
        game.play(move)
    return game


def spelled(moves):
    return [str(move) for move in moves]


def test_a_second_deck_follows_the_first_and_seats_twelve():
    one, two = Rules(), Rules(decks=2)
    assert (one.max_players, two.max_players, len(two.deck)) == (7, 12, 108)
    assert two.deck == one.deck * 2
    assert Lineup.draw_up(two, TWELVE).opening().counts == (9,) * 12


@pytest.mark.parametrize(("seats", "leader"), [((0, 3), 3), ((1, 2), 1), ((0, 0), 0), ((4, 2), 2)])
def test_of_two_holders_the_first_from_the_first_card_leads(seats, leader):
    rules = Rules(decks=2, first_lead="heart_queen", must_open=True)
    lineup = Lineup.draw_up(rules, TWELVE[:5])
    first = lineup.owners.index(seats[0])
    deck = [card for card in rules.deck if card != HEART_QUEEN]
    for at in sorted((first, lineup.owners.index(seats[1], 10))):
        deck.insert(at, HEART_QUEEN)
    game = Game.deal(lineup, deck)
    assert game.history == [events.CardLead(leader, True, HEART_QUEEN)]
    assert all(HEART_QUEEN in move.cards for move in game.legal_moves())


def test_twins_are_listed_once():
    game = Game(Rules(decks=2), ["7S 7S 7H", "4C"])
    assert spelled(game.legal_moves()) == ["7S", "7H", "7S 7S", "7S 7H", "7S 7S 7H"]


def test_jokers_above_every_rank_make_no_revolution_and_set_off_no_row():
    rules = Rules.preset("classic", decks=2, effects="*x4:reverse")
    game = Game(rules, ["JK JK JK JK 3C", "4C"])
    assert [type(event) for event in game.play("JK JK JK JK")] == [events.Played]


def test_where_more_cards_will_do_more_jokers_beat_jokers():
    game = played(Rules(decks=2, joker_rank="top"), ["JK 3C", "JK JK 4C"], "JK")
    assert spelled(game.legal_moves()) == ["JK JK", "pass"]
    assert str(describe_demand(game.round.demand)) == "only more jokers"


def test_a_bomb_takes_both_twins():
    game = played(Rules(decks=2, queen_bomber=True), ["QS 5S 5S 9C", "4C 6C"], "QS", "bomb 5")
    assert spelled(game.legal_moves()) == ["discard 5S 5S"]
    with pytest.raises(IllegalMove, match="The bomb takes 5S, 5S"):
        game.play("discard 5S")


def test_a_completion_is_told_and_its_rows_act_before_the_pile_is_cleared():
    rules = Rules(completion="any_time", seven_give=True)
    game = played(rules, ["7S 3C 3D", "KS 4C", "7H 7D 7C 5C 6C", "AH"], "7S", "pass")
    assert spelled(game.view(2).completions()) == ["7H 7D 7C"] and not game.view(2).legal_moves()
    first, second, third = game.play("7H 7D 7C", seat=2)
    assert first.completes and second == events.Completed(2, out_of_turn=True)
    assert (third.receiver, game.turn, game.completions()) == (3, 2, {})
    assert game.play("give 5C")[-1] == events.Cleared(2)


def test_a_player_completes_their_own_play_and_a_second_completer_is_too_late():
    rules = Rules(decks=2, completion="any_time")
    game = played(rules, ["7S 7S 7H 7H 3C", "KS 4C", "7D 7C 7C 5C"], "7S 7S")
    assert list(game.completions()) == [0, 2]
    assert spelled(game.view(2).completions()) == ["7D 7C", "7C 7C"]
    game.play("7H 7H", seat=0)
    with pytest.raises(IllegalMove):
        game.play("7C 7C", seat=2)
    assert (game.turn, game.round.pile) == (0, ())


@pytest.mark.parametrize("seat", [-1, 3])
def test_nobody_completes_from_a_seat_that_is_not_there(seat):
    game = played(Rules(completion="any_time"), ["7S 7H 3C", "KS", "7D 7C 5C"], "7S 7H")
    with pytest.raises(IllegalMove):
        game.play("7D 7C", seat)


def test_a_pile_that_can_be_completed_is_not_unbeatable():
    game = played(Rules(completion="in_turn"), ["2S 2H 3C", "2D JK 4C"], "2S 2H")
    assert str(describe_demand(game.round.demand)) == "only 2 more 2s to complete the four"
    with pytest.raises(IllegalMove, match="A joker cannot complete"):
        game.play("2D JK")


def test_twelve_points_from_minus_a_thousand_are_stored_and_read_back():
    rules = Rules(points=", ".join(["\u22121000"] * 12), effects="*X4:Clear", decks=2)
    assert points_for(rules, 11, 12) == -1000 and rules.effects == ("*x4:clear",)
    assert read_exact_sheet(exact_sheet(rules)) == rules


@pytest.mark.parametrize(
    ("effects", "said"),
    [
        ("*:clear", "needs a count"),
        ("anyx4:clear", r"Did you mean \*x4:clear"),
        ("*x2:give 9:bomb", "One play would set off both"),
    ],
)
def test_a_row_for_any_rank_that_cannot_work_is_refused(effects, said):
    with pytest.raises(RulesError, match=said):
        Rules(effects=effects)


@pytest.mark.parametrize("seed", range(6))
def test_a_gift_chosen_early_has_the_choices_that_its_turn_brings(seed):
    rng, players = Random(seed), TWELVE[:7]
    rules = Rules(tribute=("rich", "poor")[seed % 2], tribute_cards=(2, 1, 1))
    game = Game.deal(Lineup.draw_up(rules, players, players), rng.sample(rules.deck, 54))
    early = {}
    while game.round.exchanging:
        debts = game.round.debts
        for seat in range(7):
            view = game.view(seat).early_gift()
            owes = [at for at, debt in enumerate(debts) if debt.seat == seat]
            waits = owes and any(debt.receiver == seat for debt in debts[: owes[0]])
            assert (view is not None) == (bool(owes) and not waits and seat != game.turn)
            if view:
                early.setdefault(seat, view.legal_moves())
        assert early.get(game.turn, game.legal_moves()) == game.legal_moves()
        game.play(rng.choice(game.legal_moves()))
    assert len(early) == 5
    assert all(game.view(seat).early_gift() is None for seat in range(7))
