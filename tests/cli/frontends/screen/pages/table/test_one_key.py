"""What one key does at the table: a forced pass, a completion, an early gift and a second deck."""

import asyncio
from dataclasses import replace
from random import Random

import pytest
from msgspec.structs import replace as changed

from cli.client.controller import Controller
from cli.client.inputs import Refused
from cli.client.tutorial.guide import Guide
from daifugo import Game, Give, Lineup
from daifugo.cards import parse_cards
from daifugo.coach.hints import Hint
from daifugo.phrase import Phrase
from net.api import intents
from net.api.snapshot import Decision, Opening, Wait
from tests.cli.frontends.screen import gallery
from tests.cli.frontends.screen.tables import FINNISH, NAMES, OpenTable, deal, table_of

RACE = ("7D 7C KD", "7S 7H 3S", "9S 9H 4S", "5S 6S")


def moves(table):
    return [str(it.move) for it in table.intents if isinstance(it, intents.MakeMove)]


def test_enter_passes_when_nothing_beats_the_pile_and_never_otherwise():
    table = table_of("4S 7H", "3C 8S", "5C 9S", "6D KH 3D", leader=3)
    table.play("6D")
    table.draw()
    table.press("enter")
    assert table.intents == []
    table.play("pass", "pass", "pass", "KH")
    assert "Enter passes" in table.draw() and "Enter Pass" in table.text
    table.press("enter")
    assert moves(table) == ["pass"]


def with_a_chance():
    table = table_of(*RACE, leader=1, completion="any_time")
    table.play("7S 7H")
    table.draw()
    return table


@pytest.mark.parametrize("size", [(50, 16), (80, 24), (132, 40)])
def test_a_chance_is_shown_at_once_and_rings_no_bell_for_the_room_to_hear(size):
    table = with_a_chance()
    text = table.draw(size)
    assert "You can complete the four with 7♦ 7♣!" in text and "↑ Complete" in text
    assert table.bells == 0


@pytest.mark.parametrize("keys", [["up"], [*"77", "enter"], ["right", " ", "right", " ", "enter"]])
def test_a_completion_is_made_with_one_key_or_like_any_move(keys):
    table = with_a_chance()
    table.press(*keys)
    assert moves(table) == ["7D 7C"] and table.game.turn == table.me


def test_the_key_completes_in_turn_too_and_keeps_half_a_message():
    table = table_of(*RACE, leader=1, completion="in_turn")
    table.play("7S 7H")
    table.draw()
    table.press("up", *"/watch th")
    table.play("pass", "pass")
    table.draw()
    assert "say watch th" in table.press("up")
    assert moves(table) == ["7D 7C"]


def test_a_pause_is_told_in_place_of_a_chance():
    table = with_a_chance()
    text = table.change(wait=Wait(Phrase("Kyo is missing."), paused=True))
    assert "complete" not in text.lower()
    assert str(table.page._composer.view.prompt) == "Kyo is missing."


def test_a_lost_race_gets_a_friendly_line_and_costs_nothing():
    table = with_a_chance()
    table.play("9S 9H")
    table.draw()
    assert "Someone was quicker" in table.press("up")
    table.clock += 10
    assert "quicker" not in table.press("up")
    assert table.intents == []


def test_a_completion_that_is_a_foul_says_so_before_the_key_is_pressed():
    hands = ("2D 2C", "2S 2H 3S", "9S 4S", "5S 6S")
    table = table_of(*hands, leader=1, completion="any_time", forbidden_finish=True)
    table.play("2S 2H")
    assert "Careful!" in table.draw((132, 40))


def in_the_exchange():
    """This player is the Vice Rich, whose gift comes after the Rich Man's."""
    lineup = Lineup.draw_up(FINNISH, NAMES[:4], NAMES[:4], NAMES[:4])
    table = OpenTable(Game.deal(lineup, FINNISH.deck), lineup, me=lineup.ranking[1])
    early = table.snapshot.view.early_gift()
    table.change(early=Opening(Decision(b"t", 1, 0, "early"), early))
    return table


def test_a_gift_is_chosen_before_its_turn_and_held():
    table = in_the_exchange()
    assert "Exchange: give" in table.text and table.bells == 1
    assert "Your gift is chosen" in table.press("tab", "enter")
    (made,) = table.intents
    assert made.decision.kind == "early" and isinstance(made.move, Give)


def test_a_gift_that_could_be_chosen_early_does_not_ring_again_in_its_turn():
    table = in_the_exchange()
    early = table.snapshot.early
    while table.game.turn != table.me:
        table.game.play(table.game.legal_moves()[0])
    view = table.game.view()
    table.change(
        early=None, decision=early.decision._replace(kind="turn"), view=view, round=view.round
    )
    assert table.bells == 1


async def test_a_gift_that_is_chosen_early_can_have_a_hint():
    table = in_the_exchange()
    table.suggestion = Hint(table.snapshot.early.view.legal_moves()[0], Phrase("It is cheap."))
    table.enter("hint")
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})
    assert "Hint: Give" in table.draw()


def test_pass_all_is_not_offered_in_the_exchange():
    assert "pass all" not in in_the_exchange().press("menu")


@pytest.mark.parametrize("place", [gallery.in_lobby, lambda: gallery.between_rounds(7)])
def test_the_steward_is_asked_for_a_second_deck_and_adds_it_with_one_key(place):
    table = place()
    text = table.change(spectators=("Ayame",), queue=("Ayame",))
    assert "no seat for Ayame. Add a second deck?" in text and "↑ Add a deck" in text
    table.press("up")
    assert table.intents == [intents.ChangeRules(table.snapshot.rules.changed(decks=2))]
    assert "second deck" not in table.change(steward="Kyo")


def test_someone_in_the_queue_is_told_their_place_and_can_leave_it():
    table = gallery.between_rounds(7)
    text = table.change(me="Ayame", spectators=("Ritsu", "Ayame"), queue=("Ritsu", "Ayame"))
    assert "Your place in the queue for a seat: 2." in text
    table.press("enter")
    table.enter("watch")
    assert table.intents == [intents.Watch()]


def test_a_steward_with_no_seat_starts_the_game_with_enter():
    table = gallery.in_lobby()
    table.change(spectators=(table.snapshot.me,), players=table.snapshot.players[1:])
    table.press("enter")
    assert table.intents == [intents.GetReady()]


def test_twins_are_picked_one_at_a_time():
    table = table_of("7S 7S 9D", "3C 8S", "5C 9S", "6D KH", decks=2)
    assert "Play 7♠" in table.press("right", "right", " ")
    assert [card.picked for card in table.page._composer.view.hand] == [False, True, False]
    table.press("left", " ", "enter")
    assert moves(table) == ["7S 7S"]


def test_a_given_joker_marks_one_joker():
    lineup = Lineup.draw_up(FINNISH, NAMES[:4], NAMES[:4], NAMES[:4])
    rich, poor = lineup.ranking[0], lineup.ranking[-1]
    (joker,) = parse_cards("JK")
    games = (deal(lineup, Random(seed)) for seed in range(99))
    game = next(it for it in games if joker in it.hands[rich] and joker in it.hands[poor])
    table = OpenTable(game, lineup, me=poor)
    while game.round.exchanging:
        table.play(game.legal_moves()[0])
    table.draw()
    jokers = [card.given for card in table.page._composer.view.hand if card.slot.card == joker]
    assert sorted(jokers) == [False, True]


@pytest.mark.parametrize(
    ("moves_made", "changes", "warning"),
    [
        ((), {}, "dealt again without you"),
        (("7S 7H",), {}, "Your seat passes until you join again"),
        (("7S 7H",), {"bot": True}, "It is saved"),
        (("7S 7H",), {"owner": NAMES[0]}, "their phones play through this computer: Kyo"),
    ],
)
def test_the_warning_before_leaving_says_what_will_happen(moves_made, changes, warning):
    table = table_of(*RACE, leader=1)
    table.play(*moves_made)
    me, *others = table.snapshot.players
    table.change(players=(me, *(replace(player, **changes) for player in others)))
    table.enter("quit")
    assert warning in str(table.page._composer.view.question.text)


@pytest.mark.parametrize(("heard", "warned"), [(0, True), (1, False)])
def test_carrying_on_alone_warns_that_those_rounds_will_not_count(heard, warned):
    table = table_of(*RACE)
    me, *others = table.snapshot.players
    players = (me, *(replace(it, linked=at < heard) for at, it in enumerate(others)))
    table.change(players=players, wait=Wait(Phrase("Paused."), paused=True), decision=None)
    table.enter("carry on")
    assert ("you play alone" in str(table.page._composer.view.question.text)) is warned


@pytest.mark.parametrize(
    ("language", "line", "advice"),
    [
        ("en", "who has the queen?", "begin with /"),
        ("fi", "mitä kuuluu", "merkillä /"),
        ("ja", "こんにちは", "チャットは /"),
    ],
)
def test_a_sentence_in_mid_round_is_told_of_the_slash_in_the_smallest_window(
    language, line, advice
):
    table = table_of(*RACE)
    table.language = language
    table.enter(line)
    assert advice in table.draw((40, 14))


def test_a_forbidden_hint_says_so_before_enter():
    table = table_of(*RACE)
    table.change(settings=changed(table.snapshot.settings, hints=False))
    text = table.type("hint")
    assert "Hints are off" in text and "> hints" not in text


def test_the_guided_game_offers_only_what_it_takes():
    controller = Controller(Guide("Uo", "Learn to play", 0))
    view = controller.view()
    for offer in view.menu:
        assert not isinstance(controller.handle(offer.input, view), Refused), offer.label
    assert len(view.menu) > 5


def test_someone_who_was_voted_off_is_not_asked_to_come_back():
    table = table_of(*RACE, leader=1)
    me, *others = table.snapshot.players
    text = table.change(players=(replace(me, stepped_away=True, kicked=True), *others))
    assert "voted to go on without you" in text and "back" not in text
    menu = table.press("menu")
    assert not any(f" {word}  " in menu for word in ("back", "away", "kick"))
