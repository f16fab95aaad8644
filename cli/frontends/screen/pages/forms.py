"""Pages that ask for something: a line of text, or a value for each of some rows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from cli.app.launch import Launcher
from cli.frontends.screen.draw.art import draw_title
from cli.frontends.screen.draw.cards import CardSize
from cli.frontends.screen.pages.message import OK
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.field import Field
from cli.frontends.screen.toolkit.menu import Item, Menu
from cli.frontends.screen.toolkit.page import Page
from cli.frontends.screen.toolkit.terminal import Terminal
from cli.frontends.screen.toolkit.widgets import (
    BACK,
    CHANGE,
    CHOOSE,
    buttons_width,
    draw_buttons,
    draw_keys,
    framed,
)
from cli.i18n import Spaced
from daifugo.errors import Refusal
from daifugo.phrase import Phrase

T = TypeVar("T")

_LONGEST = 100


class TextForm(Page[T]):
    """One question. `read` turns the text into the answer, or raises `Refusal` to ask again."""

    def __init__(self, question: Phrase, suggestion: str, read: Callable[[str], T]) -> None:
        self._question, self._suggestion, self._read = question, suggestion, read
        self._field = Field()
        self._trouble: Phrase | None = None

    def draw(self, area: Area) -> None:
        room, keys = area.split_bottom(1)
        draw_keys(keys, (OK, BACK))
        size = CardSize.LARGE if area.height >= 24 and area.width >= 60 else CardSize.MEDIUM
        room = room.paint("felt").middle(min(area.width - 4, 60), size + 9)
        draw_title(room.row(0, size), size)
        y = room.paragraph(size + 1, area.say(self._question), "strong", centred=True) + 1
        entry, button = room.row(y).middle(44).split_right(buttons_width([OK], area.voice))
        entry = entry.paint("rail")
        entry.put(1, 0, ">", "gold")
        self._field.draw(entry.part(3, 0), "" if self._field.text else self._suggestion)
        draw_buttons(button, 1, [OK])
        if self._trouble:
            room.paragraph(y + 2, area.say(self._trouble), "red", centred=True)

    def press(self, key: str) -> None:
        self._trouble = None
        if key == "escape":
            self.close(None)
        elif key == "enter":
            try:
                self.close(self._read(self._field.text.strip() or self._suggestion))
            except Refusal as refusal:
                self._trouble = refusal.reason
        else:
            self._field = self._field.press(key, _LONGEST)

    def paste(self, text: str) -> None:
        self._field = self._field.insert(text, _LONGEST)


@dataclass(frozen=True)
class FormRow:
    label: Phrase
    value: object
    choices: Mapping[Any, object] | None = None
    """None for a row that leads to a page of its own."""
    opens: bool = False
    """The arrows go through the choices, and Enter leads to a page with more."""

    @property
    def shown(self) -> object:
        words = (self.choices or {}).get(self.value, self.value)
        return Spaced(("‹", words, "›")) if self.choices else words

    def after(self, step: int) -> object:
        values = list(self.choices or ())
        at = values.index(self.value) + step if self.value in values else 0
        return values[at % len(values)]


class ChoiceForm(Page[str]):
    """Rows whose values the arrows change. It closes with the key of a row that leads on."""

    def __init__(
        self,
        title: Phrase,
        rows: Callable[[], Mapping[str, FormRow]],
        change: Callable[[str, object], None],
    ) -> None:
        self._title, self._rows, self._change = title, rows, change
        self._menu: Menu[str] = Menu()
        self._trouble: Phrase | None = None
        self._offer()

    def draw(self, area: Area) -> None:
        self._offer()
        room = framed(area, area.say(self._title), (CHOOSE, CHANGE, BACK))
        if room.height >= 20:
            draw_title(room.row(0, CardSize.MEDIUM + 2).paint("felt"), CardSize.MEDIUM)
            room = room.part(0, CardSize.MEDIUM + 2)
        room = room.middle(56).part(0, 1)
        self._menu.draw(room)
        if self._trouble:
            room.inset(1).paragraph(len(self._menu.items) + 1, area.say(self._trouble), "red")

    def press(self, key: str) -> None:
        self._trouble = None
        chosen = self._menu.chosen
        if key == "escape":
            self.close(None)
        elif key not in ("enter", " ", "left", "right") or chosen is None:
            self._menu.press(key)
        elif (row := self._rows()[chosen]).choices and not (row.opens and key in ("enter", " ")):
            try:
                self._change(chosen, row.after(-1 if key == "left" else 1))
            except Refusal as refusal:
                self._trouble = refusal.reason
        elif key in ("enter", " "):
            self.close(chosen)

    def click(self, item: int) -> None:
        self._menu.click(item)
        self.press("enter")

    def _offer(self) -> None:
        self._menu.offer(
            [Item(key, row.label, row.shown, ink="strong") for key, row in self._rows().items()]
        )


def yes_or_no(label: Phrase, value: bool) -> FormRow:
    return FormRow(label, value, {True: Phrase("yes"), False: Phrase("no")})


async def ask_name(terminal: Terminal, launcher: Launcher) -> str | None:
    def remember(name: str) -> str:
        launcher.remember(name=name)
        return launcher.name

    return await terminal.ask(TextForm(Phrase("What is your name?"), launcher.name, remember))
