"""The installed program, played from the home screen to a second round in each of three ways."""

import re

import pytest

from cli.client.tutorial.lessons import LESSONS
from cli.i18n import ENGLISH
from tests.installed.terminal.program import MY_TURN

SUITS = str.maketrans("♠♥♦♣", "SHDC")


def hand(program):
    """Each card in notation, and its column."""
    ranks, suits = program.lines[-7:-5]
    return [
        (
            rank[0] + suits[rank.start() : rank.start() + 3].strip(" ★").translate(SUITS),
            rank.start(),
        )
        for rank in re.finditer(r"\w+", ranks)
    ]


def drafted(program):
    return program.lines[-3][3] != " "


def some_legal_cards(program):
    """The cards of the first move that the screen offers. None for a pass."""
    program.press("tab")
    program.until(lambda: drafted(program))
    cards = re.findall(r"\b(?:JK|(?:10|[2-9JQKA])[SHDC])\b", re.sub(r"=\w+", "", program.lines[-3]))
    program.press("escape")
    program.until(lambda: not drafted(program))
    return cards


def places_of(cards, program):
    held = [card for card, _ in hand(program)]
    return [held.index(card) + cards[:at].count(card) for at, card in enumerate(cards)]


def by_typing(program, cards):
    program.press(" ".join(cards).lower() or "pass")


def by_keys(program, cards):
    for place in places_of(cards, program):
        program.press("end", *["right"] * (place + 1), " ")
    if not cards:
        program.press("down")


def by_mouse(program, cards):
    columns = [column for _, column in hand(program)]
    # With a card picked, a pass shows as the draft going away.
    for place in places_of(cards, program) or [0]:
        program.click_at(columns[place], program.screen.lines - 7)


def take_turn(program, choose, verb="Play"):
    cards = some_legal_cards(program)
    choose(program, cards)
    if cards:
        named = [card for card in cards if card != "JK"]
        program.until(lambda: program.lines[-2].startswith(f" {verb}"))
        program.until(lambda: len(re.findall(r"JK|\w[♠♥♦♣]", program.lines[-2])) >= len(cards))
        assert all(card in program.lines[-2].translate(SUITS) for card in named)
    else:
        program.until(
            lambda: drafted(program) and (choose is by_mouse or "Enter Pass" in program.text)
        )
    if choose is by_mouse:
        program.click(f"Enter {verb}" if cards else "↓ Pass")
    else:
        program.press("enter")
    program.until(lambda: not drafted(program))
    return cards


@pytest.mark.parametrize("choose", [by_keys, by_typing, by_mouse])
def test_from_the_home_screen_to_a_second_round(start, choose, short_deck):
    program = start("--pace", "0", "--level", "easy")

    def accept(button):
        program.see(button)
        program.click(button) if choose is by_mouse else program.press("enter")

    program.see("What is your name?")
    program.press("Hanako")
    program.see("> Hanako")
    accept("Enter OK")
    program.see("Welcome, Hanako!")
    assert re.search("▶ l Learn to play", program.text)
    if choose is by_keys:
        program.press("up", "up", "up")
    program.press("p") if choose is by_typing else accept("Play alone")
    accept("Deal the cards")
    while program.see(*MY_TURN, "Enter Results", "Results of round 1") in MY_TURN:
        take_turn(program, choose)

    program.press(" ")
    program.see("Results of round 1")
    for shown in ("Rich Man", "Poor Man", "Standings"):
        assert shown in program.text
    assert "verified" not in program.text and "✓" not in program.lines[0]
    program.press("ready\r") if choose is by_typing else accept("Enter Next round")

    program.see("Exchange: give")
    assert "round 2" in program.text
    if "highest" in program.text:
        assert program.lines[-2].startswith(" Give")
        accept("Enter Give")
    else:
        take_turn(program, choose, "Give")
    program.see(*MY_TURN)
    assert re.search("You gave .* and got", program.text)
    held = len(hand(program))
    cards = take_turn(program, choose)
    program.until(lambda: "You gave" not in program.text)
    assert len(hand(program)) == held - len(cards)
    assert b"\a" in program.output


def test_the_guided_game_is_played_as_it_says(start):
    program = start("--name", "Uo", "--pace", "0")
    program.see("Learn to play")
    program.press("l")
    keys = (["right", "right", " "], ["9 9"], ["down"], ["q", "up"], ["666 jk"], ["10"], ["tab"])
    for lesson, pressed in zip(LESSONS, keys, strict=True):
        program.see(ENGLISH.say(lesson.says)[:40])
        program.press(*pressed, "enter")
    program.see("Enter Results")
    program.press("ready\r")
    program.see("The exchange: the Rich Man")
    program.press("enter")
    program.see("That is the whole game!")
    assert re.search("You gave .* and got", program.text)
    program.press("quit\ryes\r")
    program.see("3 Daifugo")
    program.press("2")
    program.see("Bot Aki")
    program.press("rules\r")
    program.see("Rules: President")


def test_a_finished_match_is_replayed_from_the_history(start, short_deck):
    played = start(
        "solo", "--name", "Uo", "--pace", "0", "--autoplay", "--rounds", "2", "--level", "easy"
    )
    assert played.finish() == 0
    parting = played.printed_after
    for shown in ("Results of round 2", "Rich Man", "Standings", "Uo", "The match is over."):
        assert shown in parting
    assert b"\a" not in played.output

    program = start("--name", "Uo")
    program.click("History")
    program.see("Rounds: 2")
    program.press("enter")
    program.see("The cards are dealt.")
    program.press("right")
    program.see("round 1, move 1/")
    program.press("down", "end")
    program.see("Results of round 2")


def test_half_typed_input_survives_a_resize(start):
    program = start("solo", "--name", "Uo", "--pace", "0", "--level", "easy")
    program.see(*MY_TURN)
    program.press("say half a thou")
    program.see("> say half a thou")
    for size in ((50, 16), (130, 40), (30, 8), (80, 24)):
        mark = len(program.output)
        program.resize(*size)
        shown = "> say half a thou" if size != (30, 8) else "Make this window larger"
        program.until(lambda: b"\x1b[J" in program.output[mark:] and shown in program.text)  # noqa: B023
    program.press("ght\r")
    program.see("You say: half a thought")


def test_language_and_display_are_remembered(start):
    program = start("--name", "Uo")
    program.click("Settings")
    program.click("ASCII only")
    program.click("Language")
    program.see("< suomi >")
    program.press("ctrl-c")
    assert program.finish() == 0

    again = start()
    again.see("Uo")
    assert "Play alone" not in again.text
    assert "▄" not in again.text
    assert "─" not in again.text


def test_two_people_meet_at_a_private_table(start):
    founder = start("new", "--name", "Uo", "--table", "Kitchen", "--private", "--pace", "0")
    founder.see("daifugo join Kitchen")
    address = re.search(r"daifugo join (127\S+)", founder.text)[1]
    friend = start("--name", "Kyo")
    friend.click("Join by address")
    friend.see("Type the address")
    friend.press(f"\x1b[200~daifugo join {address}\n\x1b[201~", "enter")
    founder.see("y Let Kyo in")
    founder.press("y", "enter")
    friend.see("Kyo (you)")

    founder.press("e", "enter")
    founder.see("House rules")
    founder.press("right", "enter")
    friend.see("Classic")
    friend.press("/", "<b>hi</b>", "enter")
    founder.see("Kyo says: <b>hi</b>")

    founder.press("enter")
    for program in (founder, friend):
        program.see("round 1")


def test_colour_and_the_bell_can_be_turned_off(start):
    program = start(
        "solo", "--name", "Uo", "--pace", "0", "--level", "easy", "--no-bell", NO_COLOR="1"
    )
    program.see(*MY_TURN)
    codes = {
        code for run in re.findall(rb"\x1b\[([\d;]*)m", program.output) for code in run.split(b";")
    }
    assert codes <= {b"0", b"1", b"2", b"7"}
    assert b"\a" not in program.output


def test_keys_as_a_real_terminal_sends_them_edit_the_line_and_never_leave(start):
    program = start("solo", "--name", "Uo", "--pace", "0", "--level", "easy")
    program.see(*MY_TURN)
    alt_backspace, alt_left, keypad_7, keypad_enter = "\x1b\x7f", "\x1b[1;3D", "\x1bOw", "\x1bOM"
    program.press("／one two three", alt_backspace, alt_left, keypad_7, "🇫🇮\x7f ", "\x1bx")
    program.press(keypad_enter)
    program.see("You say: one 7 two")


def test_ctrl_c_at_a_table_opened_from_the_home_screen_prints_the_standings(start, short_deck):
    program = start("--name", "Uo", "--pace", "0", "--level", "easy")
    program.click("Play alone")
    program.click("Deal the cards")
    program.see(*MY_TURN)
    program.press("away\r")
    program.see("round 2", "Standings")
    program.press("ctrl-c")
    assert program.finish() == 0
    assert "Standings" in program.printed_after
