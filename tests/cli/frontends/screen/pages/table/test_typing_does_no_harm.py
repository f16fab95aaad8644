"""A letter is text, a sentence is chat, and what cannot be undone asks first."""

import pytest

from daifugo.phrase import Phrase
from net.api.intents import Abandon, CarryOn, Finish, Kick, Quit, Say
from net.api.snapshot import Request, Wait
from tests.cli.frontends.screen import gallery
from tests.cli.frontends.screen.tables import table_of

PAUSE = Wait(Phrase("Waiting for {name}.", name="Kyo"), ("Kyo",), paused=True)


def playing():
    return table_of("4S 7H", "3C", "5C", "6D")


def paused():
    table = playing()
    assert " Paused " in table.change(wait=PAUSE, decision=None)
    return table


def knocked_at():
    table = gallery.in_lobby()
    table.change(knocking=(Request("Yuki", "sit"),))
    return table


PLACES = [gallery.in_lobby, knocked_at, paused, lambda: gallery.between_rounds(4)]
SENTENCES = ["everyone ready?", "come back", "x marks it", "yes please", "+1 to that", "こんばんは"]


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("sentence", SENTENCES)
def test_a_sentence_does_nothing_until_enter_and_is_then_chat(place, sentence):
    table = place()
    assert f"Say to everyone: {sentence}" in table.type(sentence)
    assert table.intents == []
    table.press("enter")
    assert table.intents == [Say(sentence)]


def test_a_word_that_may_be_a_mistyped_command_is_sent_only_on_a_second_enter():
    table = gallery.in_lobby()
    text = table.enter("strat")
    assert "start?" in text and "Press Enter to say it" in text
    assert table.intents == []
    table.press("enter")
    assert table.intents == [Say("strat")]


def test_in_a_round_a_sentence_is_refused_and_stays_on_the_line():
    table = playing()
    assert "> you there" in table.enter("you there")
    assert table.intents == []


@pytest.mark.parametrize("slash", ["/", "／", "・"])
def test_a_slash_of_any_width_opens_chat(slash):
    table = playing()
    table.enter(f"{slash}hi")
    assert table.intents == [Say("hi")]


@pytest.mark.parametrize(
    ("place", "line", "intent"),
    [
        (paused, "c", CarryOn()),
        (paused, "carry on", CarryOn()),
        (paused, "x", Abandon()),
        (playing, "kick Kyo", Kick("Kyo")),
        (playing, "finish", Finish()),
        (playing, "quit", Quit()),
    ],
)
def test_what_cannot_be_undone_takes_a_typed_yes(place, line, intent):
    table = place()
    assert "Type yes and press Enter" in table.enter(line)
    table.press("enter", "enter", "escape")
    table.enter(line)
    table.enter("no")
    table.enter(line)
    assert "> hold on there" in table.enter("hold on there")
    assert table.intents == []
    table.press("c-u")
    table.enter(line)
    table.enter("y")
    assert table.intents == [intent]


def test_the_mouse_is_asked_too():
    table = paused()
    assert "This round is lost" in table.click("c Carry on")
    assert table.intents == []
    table.click("Carry on ")
    assert table.intents == [CarryOn()]


def test_escape_and_enter_leave_but_not_with_a_sentence_between():
    table = playing()
    table.press("escape")
    table.enter("good game")
    assert table.intents == []
    table.press("escape", "escape", "enter")
    assert table.intents == [Quit()]


def test_a_question_goes_away_with_the_pause_that_it_was_about():
    table = paused()
    table.enter("x")
    assert "Abandon" not in table.change(wait=None)


@pytest.mark.parametrize("keys", [("w", "enter"), ("escape",)])
def test_waiting_puts_the_pause_away_and_keeps_its_buttons(keys):
    table = paused()
    text = table.press(*keys)
    assert "w Wait" not in text and "c Carry on" in text
    assert table.intents == []


def test_half_typed_text_survives_a_pause():
    table = playing()
    table.type("say e")
    table.change(wait=PAUSE, decision=None)
    table.enter("xc")
    assert table.intents == [Say("exc")]


def test_no_half_sentence_shows_beside_a_dialog():
    boxed = [row.strip() for row in paused().text.splitlines() if set(row) & set("╭│╰")]
    assert len(boxed) > 4 and all(row[0] in "╭│╰" and row[-1] in "╮│╯" for row in boxed)


@pytest.mark.parametrize("keys", [("right", " ", "right", " "), tuple("4s 7h")])
def test_cards_chosen_before_a_pause_are_never_sent_as_chat(keys):
    table = playing()
    table.press(*keys)
    assert "Say to everyone" not in table.change(wait=PAUSE, decision=None)
    table.press("enter", "enter")
    assert table.intents == []
