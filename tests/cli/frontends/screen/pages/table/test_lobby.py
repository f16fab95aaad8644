"""The lobby, and the table between rounds."""

import pytest

from cli.frontends.screen.draw.lobby import join_command
from net.api.intents import ChangeBots, ChangeRules, GetReady, LetIn, Say, SetBotLevel, Sit
from net.api.news import MatchEnded, RematchBegan
from net.api.snapshot import Phase, Player, Request
from tests.cli.frontends.screen import gallery
from tests.cli.frontends.screen.tables import FINNISH


def _names(table):
    return [player.name for player in table.snapshot.players]


def test_the_results_show_who_has_left_and_who_is_joining():
    table = gallery.between_rounds(4)
    text = table.change(players=(*table.snapshot.players[:3], Player("Yuki")))
    assert "has left" in text
    assert "Joining: Yuki …" in text
    gone = next(it for it in table.snapshot.results[-1].order if it not in _names(table))
    assert "has left" not in table.change(spectators=(gone,))


@pytest.mark.parametrize(
    ("table", "argument"),
    [
        ("Kitchen", "Kitchen"),
        ("こたつ", "こたつ"),
        ("Uo's room", '"Uo\'s room"'),
        *((name, "10.0.0.7:4321") for name in ("$(reboot)", 'a"b', "--watch", "at:9", "hi!")),
    ],
)
def test_the_command_for_a_friend_is_safe_to_paste(table, argument):
    assert join_command(table, "10.0.0.7:4321") == f"daifugo join {argument}"


def test_the_lobby_shows_the_preset_and_what_differs():
    text = gallery.in_lobby().text
    assert all(shown in text for shown in ("Classic", "Eleven-back: yes", "Five-skip: yes"))


def test_the_founder_has_a_key_for_each_thing():
    table = gallery.in_lobby()
    table.change(knocking=(Request("Yuki", "sit"),))
    table.press("+", "enter", "-", "enter", "y", "enter", "enter")
    assert table.intents == [ChangeBots(1), ChangeBots(-1), LetIn("Yuki"), GetReady()]


def test_others_are_not_offered_the_founders_keys():
    table = gallery.in_lobby()
    assert "Edit rules" not in table.change(steward="Kyo")
    assert "House rules" not in table.enter("e")


def test_a_spectator_takes_a_seat_with_enter():
    table = gallery.in_lobby()
    table.change(spectators=(table.snapshot.me,), players=table.snapshot.players[1:], steward="Kyo")
    table.press("enter")
    assert table.intents == [Sit()]


def test_edited_rules_are_sent_only_when_they_differ():
    table = gallery.in_lobby()
    table.press("e", "enter", "right", "escape", "e", "enter", "enter")
    assert table.intents == []
    table.press("e", "enter", "right", "enter")
    assert [type(intent) for intent in table.intents] == [ChangeRules]


def test_the_editor_gives_way_when_the_round_begins():
    table = gallery.in_lobby()
    table.enter("e")
    assert "before the rules were changed" in table.change(phase=Phase.DEALING)


def test_a_bare_enter_starts_the_game_only_for_the_steward():
    table = gallery.in_lobby()
    assert "Waiting for Kyo to start" in table.change(steward="Kyo")
    table.enter("hello all")
    table.press("enter")
    assert table.intents == [Say("hello all")]
    table.enter("start")
    assert table.intents[1:] == [GetReady()]


def test_a_click_on_a_bot_gives_it_the_next_level():
    table = gallery.in_lobby()
    table.click("‹ normal ›")
    assert table.intents == [SetBotLevel("Shigure", "hard")]
    text = table.change(steward="Kyo")
    assert "normal" in text and "‹" not in text


def test_a_guest_keeps_the_rules_and_can_offer_them_at_their_own_table():
    table = gallery.in_lobby()
    liked = table.snapshot.rules
    table.change(steward="Kyo")
    table.click("save rules")
    assert "Saved as Kyo's." in table.enter("Kyo's")
    assert table.saved == {"Kyo's": liked}
    table.change(steward=table.snapshot.me, rules=FINNISH)
    table.press("menu")
    table.click("rule  ")
    table.click("rule Kyo's")
    assert table.intents == [ChangeRules(liked)]


def test_a_knock_that_is_declined_makes_way_for_the_next_and_can_still_be_answered():
    table = gallery.in_lobby()
    table.change(knocking=(Request("Yuki", "sit"), Request("Ritsu", "watch")))
    text = table.enter("n")
    assert "Ritsu asks to watch." in text and "Yuki" not in text
    assert "asks to" not in table.click("Not now")
    table.enter("admit Yuki")
    assert table.intents == [LetIn("Yuki")]


@pytest.mark.parametrize("language", ["en", "fi", "ja"])
def test_the_smallest_window_shows_how_to_answer_a_knock(language):
    table = gallery.between_rounds(4)
    table.language = language
    table.change(knocking=(Request("Väinämöinen-Ilmarinen", "sit"),))
    table.draw((40, 14))
    table.click(" y ")
    assert table.intents == [LetIn("Väinämöinen-Ilmarinen")]


@pytest.mark.parametrize("language", ["en", "fi", "ja"])
def test_the_smallest_lobby_gives_both_commands_for_a_friend_uncut(language):
    table = gallery.in_lobby()
    table.language = language
    _, by_name, by_address, *_ = table.draw((40, 14)).splitlines()
    assert "daifugo join Kitchen" in by_name and "daifugo join 10.0.0.7:4321" in by_address
    assert "…" not in by_name + by_address


def test_the_smallest_window_says_whose_a_bot_is_in_the_lobby_and_at_each_deal():
    lobby = gallery.with_company(gallery.twelve_in_lobby())
    assert "Uo (Kyo's bot)" in lobby.draw((40, 14))
    table = gallery.with_company(gallery.in_mid_round())
    round = table.snapshot.round
    table.change(round=None)
    table.change(round=round)
    assert "Uo is Kyo's bot." in table.draw((40, 14))


def test_the_table_only_screen_says_whose_a_bot_is_on_a_narrow_plate():
    table = gallery.watching(12)
    brought = {"Bot Aki": Player("Bot Aki", bot=True, owner="Kyo")}
    players = tuple(brought.get(it.name, it) for it in table.snapshot.players)
    assert "Bot Aki (Kyo)" in table.change(players=players)


def test_someone_in_the_queue_sees_their_place_during_a_round():
    table = gallery.with_company(gallery.watching(7))
    assert "Your place in the queue for a seat: 1." in table.change(me="Yuki")


@pytest.mark.parametrize(("seconds", "told"), [(0, True), (30, False)])
def test_whoever_passes_the_end_too_fast_to_read_it_is_told_the_result(seconds, told):
    table = gallery.at_the_end(4)
    table.change(MatchEnded(("Kyo",), {"Kyo": 7, "Uo": 2}, 2))
    table.clock += seconds
    table.change(RematchBegan(), game=1, phase=Phase.DEALING)
    table.clock += 60
    assert ("Before it: Kyo wins the match! Scores: Kyo 7, Uo 2." in table.draw()) is told
