"""Rows and the newer options, each on its own: what it allows and what it tells."""

import pytest

from daifugo import Bomb, Game, IllegalMove, Lineup, Rank, Rules, Title, UnreadableMove
from daifugo import events as told
from daifugo.cards import CLUB_THREE, SPADE_THREE, parse_cards
from daifugo.engine.hand import bomb_answer, hand_after
from daifugo.engine.round import Action
from daifugo.moves import PASS, parse_move
from daifugo.rules.rows import parse_row
from tests.daifugo.engine.test_house_rules import allows, effects, game_after


def moves_of(game):
    return [str(move) for move in game.legal_moves()]


def test_an_effects_event_names_the_row_that_set_it_off():
    game = game_after("KS KH 3C, 4S 4H 5C, 9S 9H, 6C", effects="Kx2:back 4:reverse 4:skip")
    assert effects(game, "KS KH") == [told.ElevenBack(0, True, parse_row("Kx2:back"))]
    assert effects(game, "4S 4H") == [
        told.Reversed(1, False, parse_row("4:reverse")),
        told.Skipped(0, 1, parse_row("4:skip")),
        told.Skipped(3, 1, parse_row("4:skip")),
    ]


def test_a_joker_counts_towards_a_rows_number():
    game = game_after("9S JK 3C, 4S, 5S", ambulance=True)
    assert effects(game, "9S JK") == [told.RowClear(0, parse_row("9x2:clear")), told.Cleared(0)]


def test_one_play_makes_one_revolution():
    game = game_after("9S 9H 9D 9C 3C, 4S, 5S", effects="9:revolution 9x4:revolution")
    assert effects(game, "9S 9H 9D 9C") == [told.Revolted(0, True)]


def test_a_trump_ignores_shape_bind_and_lock():
    options = {"runs": "above", "shibari": "automatic", "number_lock": True, "sandstorm": True}
    game = game_after("4S 5S 6S AC, 7S 8S 9S AD, 3H JK JK AH", "4S 5S 6S, 7S 8S 9S", **options)
    assert game.round.number_locked and not allows(game, "3H JK")
    assert effects(game, "3H JK JK") == [told.RowClear(2, parse_row("3x3:trump")), told.Cleared(2)]


def test_a_run_sets_off_only_rows_with_no_count_and_only_when_asked():
    options = {"runs": "overlap", "effects": "4:discard 5:discard 6x1:clear"}
    assert effects(game_after("4S 5S 6S 9C 9D 9H, 3C", **options), "4S 5S 6S") == []
    game = game_after("4S 5S 6S 9C 9D 9H, 3C", effects_in_runs=True, **options)
    assert effects(game, "4S 5S 6S") == [told.TenDiscard(0, 2, parse_row("4:discard"))]


BOMBERS = "QS QH 5D 3C, 9D JK, 5S KC, KH 6C"


def test_a_bomb_is_answered_by_each_seat_in_the_direction_of_play():
    game = game_after(BOMBERS, queen_bomber=True, effects="Q:reverse")
    assert effects(game, "QS QH")[-1] == told.BombOffered(0, 2, parse_row("Q:bomb"))
    assert game.round.action is Action.BOMB and len(game.legal_moves()) == 13 + 78 + 1
    assert game.play("BOMB k 5") == (told.Bombed(0, (Rank.FIVE, Rank.KING)),)
    answers = []
    while answer := bomb_answer(game.round, game.hands[game.turn]):
        assert game.legal_moves() == [answer] and game.round.action is Action.DISCARD
        answers.append((game.turn, str(answer)))
        game.play(answer)
    assert answers == [(0, "discard 5D"), (3, "discard KH"), (2, "discard 5S KC"), (1, "pass")]
    assert (game.turn, game.finished, game.round.passed) == (3, [2], frozenset())


@pytest.mark.parametrize(
    "move", ["bomb 5 6 7", "bomb 5 5", "discard 5D", "5D", Bomb(()), Bomb((Rank.JOKER,))], ids=str
)
def test_what_is_no_bomb(move):
    with pytest.raises(IllegalMove, match="Name up to 2 ranks"):
        game_after(BOMBERS, "QS QH", queen_bomber=True).play(move)


@pytest.mark.parametrize("text", ["bomb", "bomb JK", "bomb 5S", "bomb 1"])
def test_a_bomb_names_ranks(text):
    with pytest.raises(UnreadableMove, match="name only ranks"):
        parse_move(text)


def test_a_bomb_may_be_declined_and_is_not_offered_to_a_player_who_is_out():
    game = game_after(BOMBERS, "QS", queen_bomber=True)
    assert game.play("pass") == (told.Declined(0, Action.BOMB),) and game.turn == 1
    assert effects(game_after("QS, 4S, 5S", queen_bomber=True), "QS") == [told.WentOut(0, 0)]


def test_going_out_by_a_bomb_is_no_foul_and_can_bankrupt():
    options = {"queen_bomber": True, "forbidden_finish": True, "bankruptcy": True}
    game = game_after("QS JK 2S, 2H 4C, 5C, 6C", "QS JK, bomb 2", rich=1, **options)
    assert effects(game, "discard 2S") == [told.WentOut(0, 0), told.Bankrupted(1, 0)]
    assert game.turn == 2


def test_a_bomb_that_would_empty_everyone_leaves_the_last_to_answer_last():
    game = game_after("QS 5S, 5H, 5D", "QS, bomb 5, discard 5S, discard 5H", queen_bomber=True)
    assert (game.over, game.finished) == (True, [0, 1, 2])


def test_a_seat_that_is_away_keeps_its_cards_whatever_it_owes():
    bombed = game_after(BOMBERS, "QS, bomb 5", queen_bomber=True).round
    assert bombed.without_a_move().events == (told.Declined(0, Action.DISCARD, True, True),)
    forced = game_after("7S 3C, 4S", "7S", seven_give=True, must_shed=True).round
    assert forced.without_a_move().events == (told.Declined(0, Action.GIVE, True),)


def test_must_shed_takes_the_full_number_or_the_whole_hand():
    options = {"ten_discard": True, "must_shed": True}
    assert moves_of(game_after("10S 10H 3C 4C, 4S", "10S 10H", **options)) == ["discard 3C 4C"]
    assert moves_of(game_after("10S 10H 3C, 4S", "10S 10H", **options)) == ["discard 3C"]


def test_an_equal_play_skips_one_more_than_its_row():
    game = game_after("5S 3C, 4C, 5H 3D, 6C, 7C, 8C", "5S", equal="skips", five_skip=True)
    assert effects(game, "5H") == [told.Skipped(3, 2), told.Skipped(4, 2, None)]


def test_an_equal_play_may_clear_and_is_refused_under_a_lock():
    game = game_after("5S 3C, 5H 4C, 6C", "5S", equal="clears")
    assert effects(game, "5H") == [told.EqualClear(1), told.Cleared(1)]
    locked = game_after("4S 3C, 5H 4C, 5D 6D", "4S, 5H", equal="answers", step_lock=True)
    assert moves_of(locked) == ["6D", "pass"]


def test_four_in_a_row_counts_across_passes_but_takes_two_plays():
    options = {"equal": "answers", "four_clears": True}
    game = game_after("5S 5C 3C, 5H 4C, 5D 6C", "5S, 5H, 5D", **options)
    assert effects(game, "5C") == [told.FourClear(0), told.Cleared(0)]
    at_once = game_after("5S 5C 5H 5D 3C, 4C", **options)
    assert effects(at_once, "5S 5C 5H 5D") == [told.Revolted(0, True)]


def test_a_joker_above_every_rank_starts_no_step_lock():
    game = game_after("2S 3C, JK 4C, 5C", "2S", joker_rank="top", step_lock=True)
    assert effects(game, "JK") == []


def test_going_out_clears():
    game = game_after("4S, 5S 6S, 7S", out_clears=True)
    assert effects(game, "4S") == [told.WentOut(0, 0), told.OutClear(0), told.Cleared(1)]


@pytest.mark.parametrize("last", ["2S", "JK=9", "8S", "3S"])
def test_only_the_chosen_finishes_are_fouls(last):
    foul = {"2S": "strongest", "JK=9": "joker", "8S": "eight_cut", "3S": "spade_three"}[last]
    for fouls, fouled in (([foul], True), ([f for f in Rules().fouls if f != foul], False)):
        hands = f"{last[:2]}, 4C, 5C"
        game = game_after(hands, last, forbidden_finish=True, eight_cut=True, fouls=fouls)
        assert bool(game.round.fouled) is fouled


def test_the_poor_man_first_out_reverses_the_last_order_above_those_who_fouled():
    rules = Rules(gekokujo=True, forbidden_finish=True, bankruptcy=True)
    game = Game(rules, ["JK", "5S", "6S", "7S", "8S"], last_order=[3, 0, 4, 2, 1])
    game.play("JK=4")
    assert effects(game, "5S") == [told.WentOut(1, 0), told.Overthrown(1)]
    assert (game.over, game.finished) == (True, [1, 2, 4, 3, 0])


def test_a_newcomer_is_in_the_middle_of_the_order_that_an_overthrow_reverses():
    lineup = Lineup.draw_up(Rules(reseat=False), "abcde", "dcba", "abcd")
    assert [lineup.players[seat] for seat in lineup.opening().last_order] == list("dceba")


@pytest.mark.parametrize("order", [[0, 1], [0, 0, 1], [1, 0, 2]])
def test_a_last_order_that_does_not_fit(order):
    with pytest.raises(ValueError, match="last_order"):
        Game(Rules(), ["3S", "4S", "5S"], rich=0, last_order=order)


def first_round(**options):
    rules = Rules.preset("president", **options)
    return Game.deal(Lineup.draw_up(rules, "abc"), rules.deck)


def test_the_opening_card_must_be_in_the_first_play():
    game = first_round(leader_may_pass=True)
    assert game.history == [told.CardLead(1, True, CLUB_THREE)]
    assert moves_of(game) == ["3C", "3S 3C"]
    for move in ("3S", "pass"):
        with pytest.raises(IllegalMove, match="must hold the 3C"):
            game.play(move)
    handed_on = game.round.without_a_move().round
    assert (handed_on.turn, handed_on.must_play) == (2, None)
    assert first_round(must_open=False, first_lead="spade_3").history[0].card == SPADE_THREE
    assert first_round().opening.led_by(None).round.must_play is None


def test_three_players_have_three_titles_and_one_exchange():
    lineup = Lineup.draw_up(Rules.preset("president"), "abc", "cab", "abc")
    assert [*map(lineup.title, range(3))] == [Title.RICH, Title.COMMONER, Title.POOR]
    assert [debt[:4] for debt in lineup.opening().debts] == [(2, 0, 2, True), (0, 2, 2, False)]


def test_the_lowest_cards_go_back():
    rules = Rules(tribute="poor", tribute_cards=[1], tribute_back="lowest", min_players=3)
    game = Game.deal(Lineup.draw_up(rules, "abc", "abc"), rules.deck)
    game.play("give 2C")
    assert moves_of(game) == ["give 3H"]
    with pytest.raises(IllegalMove, match="your lowest, such as 3H"):
        game.play("give JK")


def test_no_card_is_kept_from_a_bomb():
    round = game_after(BOMBERS, "QS, bomb 5", queen_bomber=True).round
    hand = parse_cards("5D 5C 9S")
    for move in (PASS, parse_move("discard 5D")):
        with pytest.raises(IllegalMove, match="The bomb takes 5D, 5C"):
            hand_after(round, hand, move)
