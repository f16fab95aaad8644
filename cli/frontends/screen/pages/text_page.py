"""A page of text that scrolls, as for the help, the rules in force and the log."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from cli.frontends.screen.toolkit.canvas import Area, Span
from cli.frontends.screen.toolkit.keys import latin
from cli.frontends.screen.toolkit.page import Page
from cli.frontends.screen.toolkit.text import cells, widest, wrap
from cli.frontends.screen.toolkit.widgets import BACK, SCROLL, Key, framed
from cli.i18n import Voice
from daifugo.phrase import Phrase


class Passage(NamedTuple):
    text: Phrase | None
    """None is a blank line."""
    ink: str = ""
    term: str = ""
    """A key or a word, which the text explains."""
    heading: bool = False


class TextPage(Page[None]):
    def __init__(
        self, title: Phrase, passages: Callable[[], Sequence[Passage]], at_end: bool = False
    ) -> None:
        self.keys: Sequence[Key] = ()
        """Shown before the keys that every text has."""
        self._title, self._passages = title, passages
        self._top: int | None = None if at_end else 0
        """None follows the end of a text that is still growing."""
        self._last = self._page = 0

    def draw(self, area: Area) -> None:
        room = framed(area, area.say(self._title), (*self.keys, SCROLL, BACK))
        column = room.middle(min(room.width - 4, 100))
        lines = list(_lay_out(self._passages(), column.width, area.voice))
        self._last, self._page = max(0, len(lines) - room.height), room.height - 1
        top = self._last if self._top is None else min(self._top, self._last)
        for y, spans in enumerate(lines[top : top + room.height]):
            column.spans(0, y, spans)
        if self._last:
            thumb = max(1, room.height**2 // len(lines))
            start = (room.height - thumb) * top // self._last
            for y in range(room.height):
                room.right(y, *(("█", "gold") if start <= y < start + thumb else ("│", "faint")))

    def press(self, key: str) -> None:
        page, everything = self._page, self._last
        steps = {"up": -1, "down": 1, "wheel-up": -3, "wheel-down": 3, "pageup": -page} | {
            "pagedown": page,
            " ": page,
            "home": -everything,
            "end": everything,
        }
        if key in steps:
            top = (self._last if self._top is None else self._top) + steps[key]
            self._top = None if 0 < self._last <= top else max(0, min(top, self._last))
        elif latin(key) in ("escape", "enter", "help", "?", "q"):
            self.close(None)


def _lay_out(passages: Sequence[Passage], width: int, voice: Voice) -> Iterator[Sequence[Span]]:
    column = min(widest(passage.term for passage in passages) + 2, width // 3)
    for text, ink, term, heading in passages:
        said = voice.say(text) if text else ""
        if heading:
            yield (said, "gold"), (" " + "─" * width, "faint")
            continue
        indent = (column if len(term) > 1 else 2) if term else 0
        if term and cells(term) >= indent:
            yield ((term, "strong"),)
            term = ""
        for line in wrap(said, width - indent) or ("",):
            yield (term + " " * (indent - cells(term)), "strong"), (line, ink)
            term = ""
