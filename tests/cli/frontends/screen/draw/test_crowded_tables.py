"""Twelve seats, two decks, the smallest window, and the table-only screen."""

import random
import re
from dataclasses import replace
from itertools import product

import pytest

from cli.client.wording.answers import cards_played
from cli.frontends.screen.draw.lettering import draw_letters
from cli.frontends.screen.draw.lobby import draw_lobby
from cli.frontends.screen.draw.scene import PhoneCode, Scene
from cli.frontends.screen.toolkit.canvas import Canvas
from cli.frontends.screen.toolkit.theme import Theme
from cli.frontends.screen.toolkit.widgets import SMALLEST
from daifugo import Game, Lineup
from daifugo.phrase import Phrase
from tests.cli.frontends.screen import gallery
from tests.cli.frontends.screen.draw.test_layout import LANGUAGES, shown
from tests.cli.frontends.screen.tables import FINNISH, TWELVE, TWO_DECKS, OpenTable, deal, draw

PEOPLE = [name for name in TWELVE if "Bot" not in name]


def text_at(canvas, area):
    rows = canvas.rows[area.y : area.y + area.height]
    return "".join(cell.char for row in rows for cell in row[area.x : area.x + area.width])


def has_large(canvas, text, scale, raised=False):
    wanted = Canvas(canvas.width, 3 * scale, Theme())
    draw_letters(wanted.area, text, scale, "", raised)
    width = max(map(len, wanted.lines()))
    lines = [line.ljust(width) for line in wanted.lines()]
    rows = ["".join(cell.char or " " for cell in row) for row in canvas.rows]
    return any(
        [row[x : x + width] for row in rows[y : y + len(lines)]] == lines
        for y in range(canvas.height)
        for x in range(canvas.width)
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_in_the_smallest_window_six_seats_differ_and_the_pile_shows(language):
    names = ("Uo", "Bot Aki", "Bot Momo", "Bot Otso", "Bot Hana", "Bot Sisu")
    game = Game(FINNISH, ["3S KS", "4S 4H", "5S 5H", "6S 6H", "7S 7H", "9D 8H"], 5)
    table = OpenTable(game, Lineup.draw_up(FINNISH, names))
    table.language = language
    table.play("9D")
    above = "\n".join(table.draw(SMALLEST).splitlines()[1:6])
    assert len(set(re.findall(r"([^\d\s▶][^\d▶\n]*?) +[12]\b", above))) == 6, above
    assert "9" in above and "♦" in above


@pytest.mark.parametrize("size", [(80, 24), (118, 30), (160, 46)])
@pytest.mark.parametrize(
    "name",
    [
        "twelve_players",
        "table_only_of_twelve",
        "lobby_of_twelve",
        "results_of_twelve",
        "winner_of_twelve",
    ],
)
def test_twelve_names_are_written_in_full(name, size):
    text = "\n".join(shown(name, size).lines())
    assert [name for name in TWELVE if name not in text] == []


@pytest.mark.parametrize("players", range(8, 13))
def test_the_plates_go_clockwise_from_ones_own(players):
    lineup = Lineup.draw_up(TWO_DECKS, TWELVE[:players])
    table = OpenTable(deal(lineup, random.Random(1)), lineup, me=3)
    lines = table.draw((132, 40)).splitlines()
    seats = [*table.lineup.players[table.me :], *table.lineup.players[: table.me]]
    places = []
    for name in seats:
        pattern = rf"╭[─▶][^╭]*? {name} [─(╮]"
        ((y, found),) = [(y, m) for y, line in enumerate(lines) if (m := re.search(pattern, line))]
        places.append(complex(found.start() - 38, 2 * y - 26))
    assert places[0].imag == max(place.imag for place in places)
    turns = zip(places, places[1:] + places[:1], strict=True)
    assert all((after / before).imag > 0 for before, after in turns)


@pytest.mark.parametrize("size", [SMALLEST, (50, 16), (80, 24), (132, 40)])
def test_each_of_27_cards_is_in_sight_and_a_twin_is_picked_alone(size):
    table = gallery.with_two_decks()
    hand, theme = table.snapshot.view.hand, Theme("mono")
    canvas = draw(table.page, size, theme)
    cards = {target: area for area, target in canvas.targets if isinstance(target, int)}
    texts = [text_at(canvas, cards[at]) for at in range(len(hand))]
    assert len(texts) == 27
    ranks = [re.search(r"10|JK|[2-9JQKA]", text)[0] for text in texts]
    assert sorted(ranks) == sorted(str(card.rank) for card in hand)
    twin = next(at for at in range(1, 27) if texts[at] == texts[at - 1])
    table.page.click(twin)
    canvas = draw(table.page, size, theme)
    assert [at for at in range(27) if text_at(canvas, cards[at]) != texts[at]] == [twin]


def test_a_hand_too_long_for_the_window_follows_the_cursor():
    deck = TWO_DECKS.deck
    table = OpenTable(Game(TWO_DECKS, [deck[:36], deck[36:72], deck[72:]], 0))
    for _ in range(36):
        table.page.press("right")
        assert "▶" in "".join(table.draw(SMALLEST).splitlines()[-7:-3])


def test_played_shows_each_twin_that_has_gone():
    table = gallery.in_mid_round(12)
    table.play_until(lambda game: len(game.history) > 150)
    gone = cards_played(table.snapshot)
    assert len(set(gone)) < len(gone)
    table.enter("played")
    for size in (SMALLEST, (80, 24), (132, 40)):
        rows = draw(table.page, size).rows
        face_up = ("".join(c.char if "face" in c.style else " " for c in row) for row in rows)
        ranks = re.findall(r"10|JK|[2-9JQKA]", " ".join(face_up))
        assert sorted(ranks) == sorted(str(card.rank) for card in gone)


@pytest.mark.parametrize(("size", "name", "card"), [((120, 36), 1, 1), ((240, 67), 2, 2)])
def test_the_table_only_screen_grows_with_the_window(size, name, card):
    table = gallery.watching(5)
    canvas, round = draw(table.page, size), table.snapshot.round
    assert has_large(canvas, f"▶ {table.lineup.players[round.turn]}", name)
    assert has_large(canvas, str(round.pile[-1].play.cards[0].rank), card, raised=True)
    assert has_large(canvas, "Kyo", name)


@pytest.mark.parametrize(("size", "row"), [((80, 24), "▀▄█ " * 9), ((132, 44), "██  ██  " * 9)])
def test_a_code_for_phones_stands_beside_twelve_players(size, row):
    view = gallery.twelve_in_lobby().page._controller.view()
    code = PhoneCode(["▀▄█ " * 9 + "█"] * 19, [Phrase("Rules")])
    canvas = Canvas(*size, Theme())
    draw_lobby(canvas.area, replace(Scene(view), phones=code))
    assert sum(row in line for line in canvas.lines()) == 19
    assert all(name in "\n".join(canvas.lines()) for name in PEOPLE)


@pytest.mark.parametrize("size", [(80, 24), (132, 40)])
@pytest.mark.parametrize(
    "name", ["company", "company_of_twelve", "company_in_lobby", "company_at_results"]
)
def test_every_screen_says_whose_a_bot_is_and_who_waits_for_a_seat(name, size):
    text = "\n".join(shown(name, size).lines())
    assert "Uo (Kyo's bot)" in text and "In the queue:" in text and "Yuki" in text


@pytest.mark.parametrize("size", [(50, 16), (80, 24), (132, 40)])
def test_the_winners_screen_shows_chat_and_who_has_accepted_a_rematch(size):
    text = "\n".join(shown("rematch", size).lines())
    assert "Uo says: gg" in text
    assert re.findall(r"(\w+) +✓ +\d", text) == ["Kyo", "Uo"]


def test_a_chance_to_complete_lights_the_prompt():
    canvas = shown("chance", (80, 24))
    (y,) = (y for y, line in enumerate(canvas.lines()) if "You can complete" in line)
    assert "class:lit" in canvas.rows[y][0].style


def test_the_header_warns_of_a_computer_that_can_work_the_hand_out():
    assert "Kyo's computer can work out your hand" in shown("exposed", (80, 24)).lines()[0]


@pytest.mark.parametrize("name", ["seven_players", "twelve_players", "table_only_of_twelve"])
def test_the_pile_shows_in_a_window_of_any_size(name):
    for size in product((40, 79, 80, 104, 118, 230), (14, 17, 21, 24, 30, 44)):
        canvas = shown(name, size)
        hand = min((area.y for area, to in canvas.targets if isinstance(to, int)), default=None)
        assert any("face" in cell.style for row in canvas.rows[:hand] for cell in row), size
