"""Life around the table: absences, the menu, looking things up, and the end of the match."""

import re
from dataclasses import replace

import pytest

from cli import i18n
from cli.frontends.screen.pages.table.runner import final_text
from cli.frontends.screen.toolkit.theme import Theme
from daifugo.phrase import Phrase
from net.api import intents
from net.api.news import HostChanged, Nudged, RematchCalled, Said
from net.api.snapshot import Phase, Wait
from tests.cli.frontends.screen import gallery
from tests.cli.frontends.screen.tables import table_of

HANDS = ("4S 7H KD", "3C 8S", "5C 9S", "6D 10H")


def with_player(table, name, **fields):
    players = tuple(replace(p, **fields) if p.name == name else p for p in table.snapshot.players)
    return table.change(players=players)


def row_of(name, text):
    return next(row for row in text.splitlines()[1:] if name in row)


@pytest.mark.parametrize("size", [(50, 16), (80, 24), (132, 40)])
def test_the_header_has_one_mark_for_a_proven_deal(size):
    table = table_of(*HANDS)
    assert table.draw(size).splitlines()[0].split() == ["Kitchen", "·", "round", "1", "✓"]


def test_hosting_and_the_proof_are_told_when_asked_for_and_never_at_a_solo_table():
    table = table_of(*HANDS)
    assert "runs the table" not in table.change(HostChanged("Uo", "Uo"), host="Uo")
    told = table.enter("status")
    assert "The computer of Uo runs the table." in told and "Deal proven" in told
    table.address = None
    table.change(
        players=tuple(replace(p, bot=p.name != "Hanajima") for p in table.snapshot.players)
    )
    for text in (table.draw(), table.press("escape"), table.press("help", "end")):
        assert not re.search("✓|prove|peek|runs the table|host", text)


@pytest.mark.parametrize(
    "place",
    [
        *(gallery.in_lobby, gallery.in_mid_round, lambda: table_of(*HANDS)),
        *(lambda: gallery.between_rounds(4), lambda: gallery.at_the_end(4)),
    ],
)
def test_the_footer_offers_at_most_five_things_and_the_menu_is_one(place):
    footer = re.split(r" {3}", place().draw((132, 40)).splitlines()[-1].strip())
    assert len(footer) <= 5 and "F2 Menu" in footer


def test_a_seat_that_a_bot_plays_says_so_and_still_shows_its_moves():
    table = table_of(*HANDS, leader=1)
    assert "bot plays" in row_of("Kyo", with_player(table, "Kyo", stepped_away=True))
    table.play("3C")
    assert "bot: 3♣" in row_of("Kyo", with_player(table, "Kyo", stepped_away=True))


def test_enter_brings_back_a_player_who_stepped_away():
    table = table_of(*HANDS, leader=1)
    table.enter("away")
    assert "A bot plays for you" in with_player(table, table.snapshot.me, stepped_away=True)
    table.press("enter")
    assert table.intents == [intents.StepAway(), intents.ComeBack()]


def test_a_move_made_while_away_takes_the_seat_back_and_is_then_played():
    table = table_of(*HANDS)
    turn = table.snapshot.decision
    table.change(decision=None)
    with_player(table, table.snapshot.me, stepped_away=True)
    table.enter("7")
    assert table.intents == [intents.ComeBack()]
    with_player(table, table.snapshot.me, stepped_away=False)
    table.change(decision=turn)
    table.press("enter")
    assert str(table.intents[1].move) == "7H"


def test_silence_offers_to_wait_or_go_on_and_none_of_a_pauses_choices():
    table = table_of(*HANDS, leader=1)
    text = table.change(wait=Wait(Phrase("Kyo is silent."), ("Kyo",), silent=True))
    assert "Carry on" not in text and "Paused" not in text
    table.click("wait")
    table.click("go on")
    assert table.intents == [intents.KeepWaiting(), intents.GoOn()]


def test_a_nudge_rings_only_for_the_one_nudged():
    table = table_of(*HANDS, leader=1)
    table.change(Nudged("Uo", "Kyo"))
    assert table.bells == 0
    assert "Uo nudges you!" in table.change(Nudged("Uo", table.snapshot.me))
    assert table.bells == 1


def test_the_timer_counts_down_for_ready_too():
    table = gallery.between_rounds(4)
    assert "10 s" in table.change(turn_ends=table.clock + 9.5)


def test_auto_pass_is_remembered():
    table = table_of(*HANDS)
    table.enter("auto pass on")
    assert (table.intents, table.auto_pass) == ([intents.SetAutoPass(True)], True)


@pytest.mark.parametrize(
    ("clicks", "typed", "intent"),
    [
        (["away  "], "", intents.StepAway()),
        (["pass all  "], "", intents.PassAll()),
        (["nudge  "], "", intents.Nudge()),
        (["timer  ", "timer 30"], "", intents.SetTimer(30)),
        (["timer  ", "timer off"], "", intents.SetTimer(None)),
        (["kick  ", "kick Uo"], "yes", intents.Kick("Uo")),
        (["finish  "], "yes", intents.Finish()),
        (["Change your name"], "Hana", intents.Rename("Hana")),
    ],
)
def test_each_word_has_a_place_in_the_menu(clicks, typed, intent):
    table = table_of(*HANDS, leader=1)
    table.play(table.game.legal_moves()[0])
    table.click("F2 Menu")
    table.draw((80, 30))
    for text in clicks:
        table.click(text)
    if typed:
        table.enter(typed)
    assert table.intents == [intent]


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_the_menus_own_lines_are_understood_in_every_language(language):
    for first in range(4):
        table = gallery.in_lobby()
        table.language = language
        table.draw()
        table.press("menu", *["down"] * first, "enter")
        if not table.intents:
            table.press("enter")
        assert len(table.intents) == 1 and not isinstance(table.intents[0], intents.Say)


def test_the_cards_played_are_told_from_those_in_hand_and_those_unseen():
    table = table_of(*HANDS, leader=1)
    table.play("3C", "9S")
    table.draw()
    table.enter("played")
    face_up = "".join(c.char for row in table.canvas.rows for c in row if "face " in f"{c.style} ")
    assert face_up.split() == ["9", "♠", "3", "♣"]
    assert [table.text.count(f"{pip}★") for pip in "♠♥♦♣"] == [1, 1, 1, 0]


def test_the_last_round_is_replayed_without_leaving_the_table():
    table = gallery.between_rounds(4)
    assert "The cards are dealt." in table.click("replay")
    assert "round 5, move 1/" in table.press("right")
    assert "Results of round 5" in table.press("escape")
    assert table.intents == []


def test_a_replay_that_outlasts_the_results_tells_of_the_players_turn():
    table = gallery.between_rounds(4)
    table.enter("replay")
    turn = table_of(*HANDS).snapshot
    assert "Your turn" in table.change(phase=turn.phase, decision=turn.decision, view=turn.view)


@pytest.mark.parametrize("size", [(50, 16), (80, 24), (132, 40)])
@pytest.mark.parametrize("players", [4, 7])
def test_the_winners_screen_has_the_winner_every_score_and_an_honour(size, players):
    table = gallery.at_the_end(players)
    text, snapshot = table.draw(size), table.snapshot
    assert f"{snapshot.winners[0]} wins the match!" in text
    standings = text.partition("Final standings")[2]
    assert all(f" {score} " in row_of(name, standings) for name, score in snapshot.scores.items())
    assert "Most often in the armchair" in text
    assert "round by round" in text


def test_people_chat_on_the_winners_screen_and_enter_alone_does_nothing():
    table = gallery.at_the_end(4)
    table.press("enter", "enter")
    table.enter("say gg")
    table.enter("well played all")
    assert table.intents == [intents.Say("gg"), intents.Say("well played all")]
    for size in (50, 16), (80, 24), (132, 40):
        table.change(Said("Kyo", "thanks"))
        assert "Kyo says: thanks" in table.draw(size)
    table.press("escape")
    assert table.intents[2:] == [intents.Quit()]


def test_a_rematch_is_an_invitation_that_shows_who_has_accepted():
    table = gallery.at_the_end(4)
    text = table.change(RematchCalled("Kyo"), rematch=("Kyo",))
    assert "Rematch accepted: Kyo. Not yet: " in text and "Will you play a rematch?" in text
    table.enter("y")
    assert "Will you" not in table.change(rematch=("Kyo", table.snapshot.me))
    table.press("enter")
    assert table.intents == [intents.Rematch()]
    table.click("start")
    assert table.intents[1:] == [intents.GetReady()]


def test_a_rematch_waits_for_a_newcomer_and_not_for_one_who_has_stood_up():
    table = gallery.at_the_end(4)
    text = table.change(rematch=("Hanajima", "Kyo"), spectators=("Uo",), newcomers=("Yuki",))
    assert "Not yet: Tohru, Yuki." in text


def test_what_is_printed_at_the_end_has_the_standings_and_the_winner():
    snapshot = gallery.at_the_end(4).snapshot
    text = final_text(replace(snapshot, me="Yuki"), Theme(), 80)
    assert "Standings" in text and f"{snapshot.winners[0]} wins the match!" in text


def test_a_newcomer_at_a_paused_table_is_told_why_and_offered_no_choice():
    wait = Wait(Phrase("The table is paused."), paused=True)
    text = gallery.in_lobby().change(phase=Phase.ARRIVING, players=(), wait=wait)
    assert "The table is paused." in text and "Carry on" not in text
