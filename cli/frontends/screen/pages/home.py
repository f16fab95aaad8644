"""The home screen, with the tables on this network as they come and go."""

import time
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import TYPE_CHECKING

from cli.frontends.screen.draw.art import draw_title
from cli.frontends.screen.draw.cards import CardSize
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.keys import latin
from cli.frontends.screen.toolkit.menu import Item, Menu
from cli.frontends.screen.toolkit.page import Page
from cli.frontends.screen.toolkit.text import cells, widest, wrap
from cli.frontends.screen.toolkit.widgets import BACK, CHOOSE, MOVE, Key, draw_keys
from cli.i18n import ENGLISH, Voice
from daifugo.phrase import Phrase

if TYPE_CHECKING:
    from net.api.summary import Summary
    from net.lan.discovery.listing import Listing


class HomeAction(Enum):
    RESUME = auto()
    SOLO = auto()
    NEW = auto()
    PHONES = auto()
    LEARN = auto()
    ADDRESS = auto()
    HISTORY = auto()
    SEASON = auto()
    SETTINGS = auto()
    QUIT = auto()


HomeChoice = HomeAction | tuple["Listing", bool]
"""Something to do, or a table to join and whether only to watch."""

_WIDEST = 72
_ACTIONS = (
    (HomeAction.SOLO, "p", Phrase("Play alone"), Phrase("against bots")),
    (HomeAction.NEW, "n", Phrase("New table"), Phrase("for friends on this network")),
    (HomeAction.PHONES, "o", Phrase("Play with phones"), Phrase("scan a code, install nothing")),
    (HomeAction.LEARN, "l", Phrase("Learn to play"), Phrase("a short guided game")),
    (HomeAction.ADDRESS, "a", Phrase("Join by address"), Phrase("if a table is not listed")),
    (HomeAction.HISTORY, "h", Phrase("History"), Phrase("past matches and replays")),
    (HomeAction.SEASON, "t", Phrase("Season"), Phrase("all matches added up")),
    (HomeAction.SETTINGS, "s", Phrase("Settings"), Phrase("name, language, display")),
    (HomeAction.QUIT, "q", Phrase("Quit"), None),
)


class HomePage(Page[HomeChoice]):
    def __init__(self, tables_only: bool = False) -> None:
        self.name = ""
        self.tables: Sequence[Listing] = ()
        self.trouble: Phrase | None = None
        self.unfinished: Summary | None = None
        self._tables_only = tables_only
        self._menu: Menu[HomeAction | bytes] = Menu()
        self._touched = False
        self._width, self._voice = _WIDEST, ENGLISH

    def point_at(self, action: HomeAction) -> None:
        self._menu.chosen = action

    def draw(self, area: Area) -> None:
        self._width, self._voice = min(area.width, _WIDEST), area.voice
        self._offer()
        if self.tables and not self._touched and not isinstance(self._menu.chosen, bytes):
            self._menu.chosen = self.tables[0].match  # most who see a table have come for it
        room, keys = area.split_bottom(1)
        size = CardSize.LARGE if area.height >= 26 and area.width >= 60 else CardSize.MEDIUM
        tall = area.height >= 22
        rows = size + tall * 2 + 2 * (area.height >= 32)
        felt = room.row(0, rows).paint("felt")
        draw_title(felt.row(rows - size - tall - (area.height >= 32), size), size)
        if tall:
            greeting = Phrase("Rich Man, Poor Man. Welcome, {name}!", name=self.name)
            felt.centre(rows - 1 - (area.height >= 32), area.say(greeting), "faint")
        room = room.part(0, rows + tall).middle(_WIDEST)
        trouble = wrap(area.say(self.trouble), room.width - 2, 2) if self.trouble else ()
        room, below = room.split_bottom(len(trouble))
        self._menu.draw(room)
        for y, line in enumerate(trouble):
            below.put(1, y, line, "red")
        if isinstance(self._menu.chosen, bytes):
            shown = [CHOOSE._replace(does=Phrase("Join")), Key("w", Phrase("Watch"), "w"), MOVE]
        else:
            shown = [CHOOSE, MOVE]
        draw_keys(keys, [*shown, BACK] if self._tables_only else shown)

    def press(self, key: str) -> None:
        self._touched = True
        self._offer()
        if key == "escape" and self._tables_only:
            self.close(None)
        elif latin(key) == "w" and isinstance(self._menu.chosen, bytes):
            self._choose(self._menu.chosen, watch=True)
        else:
            self._choose(self._menu.press(key))

    def click(self, item: int) -> None:
        self._touched = True
        self._choose(self._menu.click(item))

    def _choose(self, value: HomeAction | bytes | None, watch: bool = False) -> None:
        if isinstance(value, HomeAction):
            self.close(value)
        for table in self.tables:
            if table.match == value:
                self.close((table, watch))

    def _offer(self) -> None:
        """An explanation that does not fit beside its item is left out rather than cut."""
        voice = self._voice
        items: list[Item[HomeAction | bytes]] = [
            Item(None, voice.say(Phrase("Tables on this network")))
        ]
        for number, table in enumerate(self.tables, 1):
            items.append(
                Item(table.match, table.table, _about(table, voice), str(number) * (number < 10))
            )
        if not self.tables:
            items.append(Item(None, voice.say(Phrase("None yet. Still looking...")), ink="faint"))
        if not self._tables_only:
            items.append(Item(None, ""))
            actions: list[Item[HomeAction | bytes]] = [
                Item(action, voice.say(label), voice.say(about) if about else "", key)
                for action, key, label, about in _ACTIONS
            ]
            if match := self.unfinished:
                about = f"{match.table} · {date_of(match)}"
                actions.insert(0, Item(HomeAction.RESUME, voice.say(Phrase("Resume")), about, "r"))
            room = self._width - widest(voice.show(item.label) for item in actions) - 8
            items += (
                it if cells(voice.show(it.detail)) <= room else replace(it, detail="")
                for it in actions
            )
        self._menu.offer(items)


class TitlePage(Page[None]):
    """The game's title, and what is being waited for."""

    def __init__(self, doing: Phrase) -> None:
        self._doing = doing

    def draw(self, area: Area) -> None:
        middle = area.paint("felt").middle(area.width, CardSize.MEDIUM + 2)
        draw_title(middle.row(0, CardSize.MEDIUM), CardSize.MEDIUM)
        middle.centre(CardSize.MEDIUM + 1, area.say(self._doing), "faint")

    def press(self, key: str) -> None:
        """Keys are ignored. Ctrl-C is handled by the terminal."""


def _about(table: "Listing", voice: Voice) -> str:
    from daifugo.rules.ruleset import PRESET_NAMES  # not needed before a table is found

    preset, _, changes = table.rules.partition(",")
    facts = [voice.show(PRESET_NAMES.get(preset, preset)) + " *" * bool(changes)]
    if not table.free_seats:
        facts.append(voice.say(Phrase("full")))
    if table.private:
        facts.append(voice.say(Phrase("private")))
    if table.started:
        facts.append(voice.say(Phrase("playing")))
    if table.players:
        facts.append(voice.show(table.players))
    return " · ".join(facts)


def date_of(match: "Summary") -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(match.when))
