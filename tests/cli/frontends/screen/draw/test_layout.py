"""Every screen at three sizes, in three languages, in ASCII and without colour."""

import random
import re
import weakref
from dataclasses import replace
from functools import cache
from itertools import product
from operator import attrgetter

import pytest

from cli import i18n
from cli.client.tutorial.lessons import EXCHANGE, LESSONS, RESULTS
from cli.frontends.screen.draw.players import points
from cli.frontends.screen.draw.table import RING
from cli.frontends.screen.toolkit import text as text_module
from cli.frontends.screen.toolkit.text import cells, wrap
from cli.frontends.screen.toolkit.theme import Theme
from cli.frontends.screen.toolkit.widgets import SMALLEST
from daifugo import Bot, Lineup, Title
from daifugo.cards import parse_cards
from net.api.news import Said
from tests.cli.frontends.screen.gallery import FOURTEEN, NOW, SCREENS
from tests.cli.frontends.screen.tables import (
    NAMES,
    TWELVE,
    OpenTable,
    deal,
    draw,
    table_of,
)
from tests.daifugo.random_rules import any_rules

STEPS = 40
SIZES = ((50, 16), (80, 24), (132, 40))
THEMES = (Theme("dark"), Theme("mono"), Theme("light", ascii=True, emoji=False))
LANGUAGES = tuple(i18n.LANGUAGES)
KEYS = (
    *("enter", "tab", "s-tab", "escape", "backspace", "delete", "home", "end", "c-u", "c-w"),
    *("left", "right", "up", "down", "pageup", "pagedown", "wheel-up", "wheel-down"),
    *" 7qjb?/+ewy札\u0301",
)
_cells = cache(cells)


@cache
def page(name):
    return SCREENS[name]()


def row_widths(canvas):
    return {*map(_cells, ("".join(map(attrgetter("char"), row)) for row in canvas.rows))}


def shown(name, size, theme=THEMES[0], language="en"):
    return draw(page(name), size, replace(theme, language=language), NOW)


@pytest.mark.parametrize("name", SCREENS)
def test_every_row_is_as_wide_as_the_window_and_every_button_is_in_it(name):
    """Each language, size and theme meets each of the others."""
    for (down, language), (across, size) in product(enumerate(LANGUAGES), enumerate(SIZES)):
        theme = THEMES[(down + across) % len(THEMES)]
        canvas = shown(name, size, theme, language)
        assert row_widths(canvas) == {size[0]}, (language, size, theme)
        assert canvas.targets
        assert all(area.width and area.height for area, _ in canvas.targets)
        if theme.ascii:
            strays = {c for c in "".join(canvas.lines()) if not c.isascii()}
            assert all(c.isalpha() or c >= "\u3000" for c in strays), strays
            assert all(c < "\U0001f000" for c in strays)


@pytest.mark.parametrize("name", SCREENS)
async def test_no_key_click_or_size_breaks_a_screen(name):
    rng, mashed = random.Random(name), SCREENS[name]()
    mashed.close = lambda answer: None
    sizes = [(rng.randint(35, rng.choice((90, 200))), rng.randint(12, 50)) for _ in range(STEPS)]
    for size in (SMALLEST, (1, 1), RING, *sizes):
        language = rng.choice(LANGUAGES)
        canvas = draw(mashed, size, replace(rng.choice(THEMES), language=language), NOW)
        assert row_widths(canvas) == {size[0]}
        assert any(cell.char != " " for row in canvas.rows for cell in row)
        for target in rng.choices((*KEYS, *(target for _, target in canvas.targets))):
            (mashed.press if isinstance(target, str) else mashed.click)(target)
        if rng.random() < 0.05:
            mashed.paste("e\u0301 大富豪 " * rng.randint(1, 60))


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("theme", THEMES)
def test_seven_players_and_fourteen_cards_are_all_in_sight(size, language, theme):
    canvas = shown("seven_players", size, theme, language)
    text = "\n".join(canvas.lines())
    assert all(name[:3] in text for name in NAMES)
    cards = {target: area for area, target in canvas.targets if isinstance(target, int)}
    for at, card in enumerate(parse_cards(FOURTEEN)):
        area, rank = cards[at], str(card.rank)
        rows = canvas.rows[area.y : area.y + area.height]
        assert any(rank in "".join(c.char for c in r[area.x : area.x + area.width]) for r in rows)
    assert {"enter", "up", "help"} <= {target for _, target in canvas.targets}
    if size != SIZES[0]:
        assert all(canvas.area.show(title) in text for title in Title)


@pytest.mark.parametrize("language", LANGUAGES)
def test_only_names_and_cards_are_ever_cut_short(language, monkeypatch):
    cut, head = set(), text_module.head
    monkeypatch.setattr(text_module, "head", lambda text, width: cut.add(text) or head(text, width))
    wrap.cache_clear()
    pages = [name for name in SCREENS if name != "rule_editor" and page(name)]
    cut.clear()
    for name in pages:
        for size in SIZES:
            shown(name, size, language=language)
    assert cut, "a long name is cut in a small window"
    names = "|".join((*map(i18n.Voice(language).show, TWELVE), "Yuki", *"♠♥♦♣"))
    assert [text for text in cut if not re.search(names, text) and text not in names] == []


def test_japanese_names_line_up_with_the_rest():
    rows = shown("seven_players", (80, 24)).rows[1:8]
    assert len({[cell.char for cell in row].index("▮") for row in rows}) == 1


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_coach_is_never_cut_short_in_the_smallest_window(language):
    for words in (*(lesson.says for lesson in LESSONS), EXCHANGE, RESULTS):
        assert len(wrap(i18n.Voice(language).say(words), 46)) <= 4, i18n.Voice(language).say(words)


def test_playable_and_picked_cards_differ_without_colour():
    table = table_of("4S 9H KS", "3C", "5C", "7C 8C", leader=3)
    table.play("7C")
    table.draw()
    table.type("k")
    above, top, _, _, bottom, marks = draw(table.page, theme=Theme("mono")).lines()[-9:-3]
    assert above.split() == ["╭───╮"]
    assert top.strip().startswith("╭┄┄┄╮╭───╮")
    assert marks.split() == ["▔▔▔▔", "▔▔▔▔"]
    assert bottom.count("╰") == 2


def test_a_frame_is_freed_without_the_garbage_collector():
    frame = weakref.ref(shown("seven_players", (80, 24)))
    assert frame() is None


def test_others_text_stays_text():
    table = table_of("4S", "3C", "5C", "7C")
    text = table.change(Said("Kyo", "<b>{x}</b> \x1b[2J\u202e%s"))
    assert "<b>{x}</b> [2J%s" in text


@pytest.mark.parametrize("seed", range(6))
def test_a_round_under_any_rules_is_drawn_and_played_by_tab(seed):
    rng = random.Random(seed)
    names = NAMES[: rng.randint(4, 7)]
    lineup = Lineup.draw_up(any_rules(rng), names, names, names)
    table = OpenTable(deal(lineup, rng), lineup, rng.randrange(len(names)))
    table.language = LANGUAGES[seed % len(LANGUAGES)]
    while not table.game.over:
        if table.snapshot.decision:
            before = len(table.intents)
            table.press(*["tab"] * rng.randint(1, 2), "up", "enter")
            assert len(table.intents) == before + 1, table.text
        else:
            table.play(Bot("easy", seed).choose(table.game.view()))
        table.draw(rng.choice(SIZES))


def test_a_score_of_one_is_singular():
    assert [points(score, i18n.ENGLISH) for score in (0, 1, 2, 11)] == [
        "0 pts",
        "1 pt",
        "2 pts",
        "11 pts",
    ]
