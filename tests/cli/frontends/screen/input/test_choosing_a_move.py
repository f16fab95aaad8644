"""Typing, arrows and mouse edit one move, and no move lands on a pile that was not seen."""

import asyncio

import pytest

from daifugo import Game, Lineup
from daifugo.coach.hints import Hint
from daifugo.moves import parse_move
from daifugo.phrase import Phrase
from net.api.intents import MakeMove, Say
from net.api.news import Said
from tests.cli.frontends.screen.tables import FINNISH, NAMES, OpenTable, draw, table_of

HANDS = ("4S 7H 7D QD KS JK JK", "3C 8S 8H JD 2C", "5C 9S 9H AC", "6D 6H 10D 2S")


def on_my_turn(*moves):
    """Hanajima, after the player on her right has made the first of these moves."""
    table = table_of(*HANDS, leader=3)
    table.play(*moves)
    table.draw()
    return table


def line(table):
    return table.canvas.lines()[-3][3:].split("  ")[0]


def note(table):
    return table.canvas.lines()[-2].strip()


def raised(table):
    return table.canvas.lines()[-8].split()


def moves(table):
    return [str(intent.move) for intent in table.intents if isinstance(intent, MakeMove)]


def test_the_three_ways_show_and_play_the_same():
    typed, keyed, clicked = (on_my_turn("6D 6H") for _ in range(3))
    typed.type("77")
    keyed.press("right", " ", "right", " ")
    clicked.page.click(1)
    clicked.page.click(2)
    clicked.draw()
    for table in (typed, keyed, clicked):
        assert raised(table).count("7") == 2
        assert note(table).startswith("Play 7♥ 7♦")
        table.press("enter")
        assert moves(table) == ["7H 7D"]


def test_a_typed_move_is_carried_on_with_the_arrows():
    table = on_my_turn("6D")
    table.type("7h")
    table.press("right", "right", " ", "enter")
    assert moves(table) == ["7H 7D"]


def test_each_joker_can_be_picked_and_put_back():
    table = on_my_turn("6D")
    table.press("end", " ", "left", " ")
    assert line(table) == "JK JK"
    table.press("backspace")
    assert line(table) == "JK"


def test_tab_goes_through_every_offer_and_comes_round():
    table = on_my_turn("10D")
    seen = [line(table) for _ in range(40) if table.press("tab")]
    lap = seen[: seen.index("pass") + 1]
    assert seen[len(lap)] == seen[0] == "QD"
    assert {"KS", "JK"} <= set(lap)
    for text in lap:
        table.game.view().preview(parse_move(text))
    table.press("escape", "s-tab")
    assert line(table) == "pass"


def test_tab_completes_a_word():
    table = on_my_turn("10D")
    table.type("hi")
    assert line(table) == "hint", "the rest of the word is shown ahead of the caret"
    table.press("tab", "backspace")
    assert table.canvas.caret[0] == len(" > hin")


def test_a_bind_is_offered_only_when_it_is_possible():
    table = on_my_turn("10D")
    assert "Bind" not in table.type("k")
    table.press("escape")
    assert "↑ Bind ♦" in table.type("q")
    table.click("↑ Bind")
    assert "↑ No bind" in table.text
    table.press("enter")
    assert moves(table) == ["QD bind"]


def test_up_goes_through_partial_binds_and_back_to_none():
    table = on_my_turn("6D 6H")
    table.type("77")
    lines = [line(table) for _ in range(4) if table.press("up")]
    assert lines[:3] == ["7H 7D bind", "7H 7D bind H", "7H 7D bind D"]
    assert lines[3].startswith("7H 7D") and "binds" not in note(table)


@pytest.mark.parametrize("word", ["b", "bind", "sido"])
def test_bind_can_be_typed_after_picking(word):
    table = on_my_turn("10D")
    table.press("tab", *word, "enter")
    assert moves(table) == ["QD bind"]


@pytest.mark.parametrize(("word", "intent"), [("say hi", Say("hi")), ("pass", None)])
def test_a_command_typed_after_picking_takes_the_place_of_the_cards(word, intent):
    table = on_my_turn("10D")
    table.press("tab", *word, "enter")
    assert table.intents == [intent] if intent else moves(table) == ["pass"]


def test_nothing_passes_unasked():
    table = on_my_turn("2S")
    assert "No card will do" in table.text
    table.press(" ", "enter", "enter", "escape")
    table.clock += 3600
    table.draw()
    assert moves(table) == []
    table.press("down")
    assert moves(table) == []
    table.press("enter")
    assert moves(table) == ["pass"]


def test_an_illegal_move_says_why_and_stays_on_the_line():
    table = on_my_turn("10D")
    table.press("4", "enter")
    assert moves(table) == []
    assert line(table) == "4"
    assert "above 10" in note(table)


def test_a_move_chosen_for_an_earlier_pile_takes_a_second_enter():
    table = table_of(*HANDS, leader=2)
    table.play("5C")
    table.draw()
    table.type("k")
    table.play("10D")
    assert "The pile has changed" in table.draw()
    table.press("enter")
    assert moves(table) == []
    assert note(table).startswith("Play K♠")
    table.press("enter")
    assert moves(table) == ["KS"]


def test_a_move_chosen_early_is_played_at_once_if_the_others_only_passed():
    table = table_of(*HANDS, leader=2)
    table.play("5C")
    table.draw()
    table.type("k")
    table.play("pass")
    table.draw()
    table.press("enter")
    assert moves(table) == ["KS"]


def test_enter_answers_the_pile_on_the_screen_and_not_one_yet_to_be_drawn():
    table = on_my_turn("6D")
    table.type("k")
    table.play("pass", "8S", "9S", "10D")  # the turn timer passed, and the turn has come round
    table.page.press("enter")
    assert moves(table) == []
    table.draw()
    table.press("enter")
    assert moves(table) == []


def test_enter_out_of_turn_is_not_kept_for_later():
    table = table_of(*HANDS, leader=3)
    table.press("k", "enter")
    table.play("6D")
    table.draw()
    assert moves(table) == []


def test_half_typed_chat_survives_moves_chat_and_a_move_of_ones_own():
    table = table_of(*HANDS, leader=3)
    table.type("say well")
    table.play("6D")
    table.change(Said("Kyo", "hurry"))
    assert line(table) == "say well"
    table.page.click(1)
    table.press("enter")
    assert (moves(table), line(table)) == (["7H"], "say well")


def test_picked_cards_stay_picked_when_a_revolution_turns_the_hand_round():
    table = table_of("4S 9D KS", "5S 5H 5D 5C 3C", "6C", "7C", leader=1)
    table.press("right", " ")
    table.play("5S 5H 5D 5C", "pass", "pass")
    table.draw()
    assert table.canvas.lines()[-7].split()[:2] == ["K", "9"]
    assert line(table) == "4S"
    table.press(" ")
    assert line(table) == ""


def test_the_exchange_preselects_a_forced_card_and_tells_both_halves():
    lineup = Lineup.draw_up(FINNISH, NAMES[:4], NAMES[:4], NAMES[:4])
    game = Game.deal(lineup, FINNISH.deck)
    table = OpenTable(game, lineup)
    best = max(game.hands[0], key=lambda card: card.rank)
    assert line(table) == f"give {best}"
    table.press("enter")
    table.play_until(lambda game: not game.round.exchanging)
    assert "You gave" in note(table)
    assert "and got" in note(table)


def test_a_forbidden_finish_is_warned_of_before_enter():
    table = table_of("2S", "3C 4C", "5C", "6C", forbidden_finish=True)
    table.type("2")
    assert note(table).startswith("!")
    assert "Nobody may go out on a 2" in note(table)


def test_a_run_is_picked_or_typed():
    table = table_of("5D 6D 7D KS", "3C 4C", "5C", "6C", runs="overlap")
    table.type("5-7d")
    typed = note(table)
    table.press("escape", "right", " ", "right", " ", "right", " ")
    assert note(table) == typed
    table.press("enter")
    assert moves(table) == ["5D 6D 7D"]


def test_a_crowded_hand_can_still_be_clicked_card_by_card():
    cards = " ".join(f"{rank}{suit}" for rank in "56789Q" for suit in "SHDC")
    table = table_of(cards, "3C", "4C", "KC")
    canvas = draw(table.page, (50, 16))
    assert {target for _, target in canvas.targets if isinstance(target, int)} == set(range(24))
    assert all(area.width and area.height for area, _ in canvas.targets)


async def test_a_hint_fills_the_line_and_plays_nothing():
    table = on_my_turn("10D")
    table.suggestion = Hint(parse_move("KS"), Phrase("It keeps your jokers."))
    table.press(*"hint", "enter")
    await asyncio.sleep(0)
    table.draw()
    assert (line(table), moves(table)) == ("KS", [])
    assert note(table) == "Hint: Play K♠. It keeps your jokers."


async def test_a_hint_for_another_move_does_not_repeat_the_last_reason():
    table, notes = on_my_turn("10D"), []
    for move in ("pass", "pass", "KS"):
        table.suggestion = Hint(parse_move(move), Phrase("It keeps a 2."), Phrase("It is cheap."))
        table.press("c-u", *"hint", "enter")
        await asyncio.sleep(0)
        table.draw()
        notes.append(note(table).partition(". ")[2])
    assert notes == ["It keeps a 2.", "It keeps a 2.", "It is cheap."]


def test_the_bell_rings_once_for_each_turn():
    table = on_my_turn("6D")
    table.change(Said("Kyo", "your go"))
    assert table.bells == 1
    table.play("pass", "8S", "9S", "10D")
    assert table.bells == 2


def bombing():
    table = table_of("QS QH 5S 5D KS 4C", "5C 9D", "KD 8C", "6C", queen_bomber=True)
    table.enter("qq")
    return table


def test_a_bombs_ranks_are_named_by_keys_typing_or_mouse_held_or_not():
    keyed, typed, clicked = bombing(), bombing(), bombing()
    assert "×2" in keyed.text
    keyed.press("home", "right", "right", " ", *["right"] * 4, " ")
    typed.type("5 9")
    clicked.page.click(6)
    clicked.page.click(2)
    clicked.draw()
    for table in (keyed, typed, clicked):
        assert {"5", "9"} <= set(raised(table))
        table.click("Enter Bomb")
        assert moves(table)[1:] == ["bomb 5 9"]


def test_what_a_bomb_took_is_shown_until_the_players_next_move():
    table = bombing()
    table.enter("5")
    table.play("discard 5S 5D", "discard 5C")
    assert "lost 5♣" in table.draw()
    table.play("pass", "pass")
    table.draw()
    assert note(table) == "The bomb took your 5♠ 5♦."


@pytest.mark.parametrize(("language", "bind"), [("fi", "sido"), ("ja", "縛り")])
def test_a_picked_move_is_written_and_read_in_the_players_language(language, bind):
    table = on_my_turn("6D 6H")
    table.language = language
    table.press("7", "7", "up", "up")
    assert line(table) == f"7H 7D {bind} H"
    table.press("enter")
    assert moves(table) == ["7H 7D bind H"]
    table = bombing()
    table.language = language
    table.press("home", " ")
    assert "bomb" not in line(table)
    table.press("enter")
    assert moves(table)[1:] == ["bomb 3"]
