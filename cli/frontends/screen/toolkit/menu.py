"""A list to choose from, by arrows, by an item's own key, or by mouse."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.keys import latin
from cli.frontends.screen.toolkit.text import widest

T = TypeVar("T", bound=Hashable)

_STEPS = {"up": -1, "down": 1, "s-tab": -1, "tab": 1, "wheel-up": -1, "wheel-down": 1} | {
    "pageup": -8,
    "pagedown": 8,
}


@dataclass(frozen=True, slots=True)
class Item(Generic[T]):
    value: T | None
    """None for a line that cannot be chosen."""
    label: object
    detail: object = ""
    """Like the label, it is anything that a `Voice` can show."""
    key: str = ""
    ink: str = ""
    """The detail's ink. If the line cannot be chosen, the label's; with none it is a heading."""


class Menu(Generic[T]):
    """The cursor is on a value, not a row, so it stays on its item when the list changes."""

    def __init__(self) -> None:
        self.items: Sequence[Item[T]] = ()
        self.chosen: T | None = None
        self._top = 0

    def offer(self, items: Sequence[Item[T]]) -> None:
        self.items = items
        if self.chosen not in (values := self._values()):
            self.chosen = values[0] if values else None

    def press(self, key: str) -> T | None:
        """Move the cursor, or return what the key chooses."""
        values = self._values()
        if key in _STEPS and self.chosen is not None:
            at = values.index(self.chosen) + _STEPS[key]
            at = at % len(values) if "tab" in key else min(max(at, 0), len(values) - 1)
            self.chosen = values[at]
        elif key == "enter":
            return self.chosen
        return next((item.value for item in self.items if item.key == latin(key)), None)

    def click(self, index: int) -> T | None:
        self.chosen = self.items[index].value
        return self.chosen

    def draw(self, area: Area) -> None:
        at = next((i for i, item in enumerate(self.items) if item.value == self.chosen), 0)
        self._top = max(0, min(self._top, at - 1, len(self.items) - area.height))
        self._top = max(self._top, min(at + 2, len(self.items)) - area.height)
        left = 5 if any(item.key for item in self.items) else 3
        labels = widest(area.show(item.label) for item in self.items if item.value is not None)
        details = widest(area.show(item.detail) for item in self.items)
        column = (
            left + 2 + min(labels, max(area.width // 2 - left, area.width - details - left - 4))
        )
        shown = self.items[self._top : self._top + area.height]
        for y, item in enumerate(shown):
            row, label, detail = area.row(y), area.show(item.label), area.show(item.detail)
            if item.value is None:
                if item.ink:
                    row.part(3, 0).line(0, label, item.ink)
                elif label:
                    row.inset(1).heading(0, label)
                continue
            if item.value == self.chosen:
                row = row.paint("lit")
                row.put(1, 0, "▶")
            row.put(3, 0, item.key, "gold")
            row.part(left, 0, column - left - 1 if detail else None).line(0, label)
            row.part(column, 0, area.width - column - 1).line(0, detail, item.ink or "faint")
            row.clickable(self._top + y)
        if self._top:
            area.right(0, "↑", "gold")
        if self._top + area.height < len(self.items):
            area.right(area.height - 1, "↓", "gold")

    def _values(self) -> list[T]:
        return [item.value for item in self.items if item.value is not None]
