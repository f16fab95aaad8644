"""The rule editor's two small forms: a row of one's own, and a name to save the rules under."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from cli.config.saved_rules import LONGEST_NAME, is_saved, save_rules
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.field import EMPTY
from cli.frontends.screen.toolkit.menu import Item, Menu
from cli.frontends.screen.toolkit.page import Page
from cli.frontends.screen.toolkit.widgets import CHANGE, Key, framed
from daifugo.cards import RANKS, Rank
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from daifugo.rules.row_wording import effect_name, row_example, row_meaning
from daifugo.rules.rows import LARGEST_SET, EffectRow, RankEffect
from daifugo.rules.ruleset import Rules

CANCEL = Key("Esc", Phrase("Cancel"), "escape")
WIDEST = 90

_PARTS: dict[str, tuple[Phrase, Sequence[Any]]] = {
    "rank": (Phrase("Rank"), (*RANKS, None)),
    "count": (Phrase("How many cards"), (None, *range(1, LARGEST_SET + 1))),
    "effect": (Phrase("What happens"), tuple(RankEffect)),
}
_FIRST_ROW = EffectRow(Rank.FOUR, RankEffect.REVERSE)


def draw_about(area: Area, text: Phrase, example: Phrase | None, ink: str = "") -> None:
    """The panel under a list, which explains the chosen line."""
    area = area.paint("rail").middle(WIDEST).inset(1)
    if area.theme.mono:
        area.put(0, 0, "─" * area.width, "faint")
    y = area.paragraph(1, area.say(text), ink)
    if example and y < area.height:
        area.paragraph(y, area.say(Phrase("Example: {example}", example=example)), "faint")


class RowForm(Page[EffectRow]):
    """Picks a rank, a count and an effect. `objection` says why a row cannot be had, if so."""

    def __init__(
        self, row: EffectRow | None, objection: Callable[[EffectRow], Phrase | None]
    ) -> None:
        self._row = row or _FIRST_ROW
        self._objection = objection
        self._menu: Menu[str] = Menu()
        self._offer()

    def draw(self, area: Area) -> None:
        keys = (Key("Enter", Phrase("Add"), "enter"), CHANGE, CANCEL)
        room = framed(area, area.say(Phrase("A rule of your own")), keys)
        self._menu.draw(room.row(1, len(_PARTS)).middle(WIDEST))
        about = room.row(len(_PARTS) + 2, min(8, room.height - len(_PARTS) - 2))
        if objection := self._objection(self._row):
            draw_about(about, objection, None, "red")
        else:
            draw_about(about, row_meaning(self._row), row_example(self._row))

    def press(self, key: str) -> None:
        match key:
            case "enter" if not self._objection(self._row):
                self.close(self._row)
            case "escape":
                self.close(None)
            case "left" | "right" | " " if part := self._menu.chosen:
                self._row = _stepped(self._row, part, -1 if key == "left" else 1)
                self._offer()
            case _:
                self._menu.press(key)

    def click(self, item: int) -> None:
        self._menu.click(item)
        self.press("right")

    def _offer(self) -> None:
        row = self._row
        count = Phrase("exactly {count}", count=row.count) if row.count else Phrase("any number")
        rank = row.rank or Phrase("any rank")
        values = {"rank": rank, "count": count, "effect": effect_name(row.effect)}
        self._menu.offer([Item(part, _PARTS[part][0], values[part], ink="gold") for part in _PARTS])


def _stepped(row: EffectRow, part: str, step: int) -> EffectRow:
    """A row for any rank needs a count, so it is given one, and steps past having none."""
    values = _PARTS[part][1]
    at = values.index(getattr(row, part)) + step
    row = replace(row, **{part: values[at % len(values)]})
    if row.rank or row.count:
        return row
    return _stepped(row, part, step) if part == "count" else replace(row, count=4)


class SaveForm(Page[str]):
    """Asks for a name, and saves the rules under it."""

    def __init__(self, home: Path, rules: Rules) -> None:
        self._home, self._rules = home, rules
        self._name = EMPTY
        self._warning: Phrase | None = None

    def draw(self, area: Area) -> None:
        keys = (Key("Enter", Phrase("Save"), "enter"), CANCEL)
        room = framed(area, area.say(Phrase("Keep these rules")), keys).middle(WIDEST).inset(2)
        y = room.paragraph(
            1, area.say(Phrase("Give them a name. They are then offered with the presets."))
        )
        self._name.draw(room.row(y + 1).part(0, 0, LONGEST_NAME + 2).paint("rail").inset(1))
        if self._warning:
            room.paragraph(y + 3, area.say(self._warning), "red")

    def press(self, key: str) -> None:
        if key == "escape":
            self.close(None)
        elif key != "enter":
            self._name = self._name.press(key, LONGEST_NAME)
            self._warn_of_replacing()
        elif self._name.text.strip():
            try:
                self.close(save_rules(self._home, self._name.text, self._rules).stem)
            except Refusal as refusal:
                self._warning = refusal.reason

    def paste(self, text: str) -> None:
        self._name = self._name.insert(" ".join(text.split()), LONGEST_NAME)
        self._warn_of_replacing()

    def _warn_of_replacing(self) -> None:
        taken = is_saved(self._home, self._name.text)
        self._warning = (
            Phrase("That name is in use. Enter replaces those rules.") if taken else None
        )
