"""A grid of cells to draw a screen on, which also notes what can be clicked.

Text goes in as cells and is never parsed, so nothing that another player wrote can be markup.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from prompt_toolkit.layout.screen import Char

from cli.frontends.screen.toolkit.text import (
    cells,
    fit,
    grapheme_cells,
    graphemes,
    is_unsure,
    shortened,
    wrap,
)
from cli.frontends.screen.toolkit.theme import TO_ASCII, Theme
from cli.i18n import Voice
from daifugo.phrase import Phrase
from net.wire.names import as_text

Span = tuple[str, str]
"""Text and its ink."""
Target = str | int
"""What a click means: the same as a key, or the item with this index."""

SUIT_INKS = {"♥": "hearts", "♦": "diamonds", "♣": "clubs"}


class UnsureCell(Char):
    """It holds an emoji or several code points, on whose width terminals disagree."""

    __slots__ = ()


class Rectangle(NamedTuple):
    """Unlike an `Area` it does not refer to the canvas, so frames form no reference cycles."""

    x: int
    y: int
    width: int
    height: int


class Canvas:
    def __init__(self, width: int, height: int, theme: Theme, now: float = 0.0) -> None:
        self.width, self.height, self.theme, self.now = width, height, theme, now
        self.rows = [[_cell(" ", "")] * width for _ in range(height)]
        self.targets: list[tuple[Rectangle, Target]] = []
        self.caret: tuple[int, int] | None = None
        self.stale_at: float | None = None
        """When the picture must be redrawn although nothing has happened, as for a countdown."""

    @property
    def area(self) -> "Area":
        return Area(self, 0, 0, self.width, self.height)

    def expire(self, when: float) -> None:
        self.stale_at = when if self.stale_at is None else min(when, self.stale_at)

    def target_at(self, x: int, y: int) -> Target | None:
        for place, target in reversed(self.targets):
            if 0 <= x - place.x < place.width and 0 <= y - place.y < place.height:
                return target
        return None

    def lines(self) -> list[str]:
        return ["".join(cell.char for cell in row).rstrip() for row in self.rows]


@dataclass(slots=True)
class Area:
    """A rectangle of a canvas. Places are counted from its corner, and nothing leaves it."""

    canvas: Canvas
    x: int
    y: int
    width: int
    height: int
    surface: str = ""

    @property
    def theme(self) -> Theme:
        return self.canvas.theme

    @property
    def voice(self) -> Voice:
        return self.canvas.theme.voice

    def say(self, phrase: Phrase) -> str:
        return self.voice.say(phrase)

    def show(self, value: object) -> str:
        return self.voice.show(value)

    def name(self, name: str, among: Iterable[str], width: int) -> str:
        """A player's name within the width, cut so that it differs from the others."""
        return shortened(tuple(map(self.show, (*among, name))), width)[self.show(name)]

    def part(self, x: int, y: int, width: int | None = None, height: int | None = None) -> "Area":
        """A rectangle within this one, by default as far as its far edges."""
        x, y = min(max(x, 0), self.width), min(max(y, 0), self.height)
        width = self.width - x if width is None else max(0, min(width, self.width - x))
        height = self.height - y if height is None else max(0, min(height, self.height - y))
        return Area(self.canvas, self.x + x, self.y + y, width, height, self.surface)

    def row(self, y: int, height: int = 1) -> "Area":
        return self.part(0, y, None, height)

    def columns(self, count: int, gap: int = 0) -> list["Area"]:
        """A row for each of `count` things, in as few columns as the height allows."""
        across = max(1, -(-count // max(self.height, 1)))
        down, step = -(-count // across), (self.width + gap) // across
        return [self.part(at // down * step, at % down, step - gap, 1) for at in range(count)]

    def inset(self, across: int, down: int = 0) -> "Area":
        return self.part(across, down, self.width - 2 * across, self.height - 2 * down)

    def middle(self, width: int, height: int | None = None) -> "Area":
        height = self.height if height is None else height
        return self.part((self.width - width) // 2, (self.height - height) // 2, width, height)

    def split_bottom(self, height: int) -> tuple["Area", "Area"]:
        return self.row(0, self.height - height), self.part(0, self.height - height)

    def split_right(self, width: int) -> tuple["Area", "Area"]:
        return self.part(0, 0, self.width - width), self.part(self.width - width, 0)

    def paint(self, surface: str) -> "Area":
        """Cover this area with a surface, and return it to be written on."""
        painted = Area(self.canvas, self.x, self.y, self.width, self.height, surface)
        for y in range(self.height):
            painted.put(0, y, " " * self.width)
        return painted

    def put(self, x: int, y: int, text: str, ink: str = "") -> int:
        """Write text, and return the column after it."""
        run = _run(text, self.surface, ink, self.canvas.theme.ascii)
        after = x + len(run)
        if after > self.width or x < 0:
            run, x = run[max(-x, 0) : max(self.width - x, 0)], max(x, 0)
        if run and 0 <= y < self.height:
            _write(self.canvas.rows[self.y + y], self.x + x, run)
        return after

    def spans(self, x: int, y: int, spans: Iterable[Span]) -> int:
        for text, ink in spans:
            x = self.put(x, y, text, ink)
        return x

    def line(self, y: int, text: str, ink: str = "") -> int:
        return self.put(0, y, fit(text, self.width), ink)

    def centre(self, y: int, text: str, ink: str = "") -> None:
        text = fit(text, self.width)
        self.put((self.width - cells(text)) // 2, y, text, ink)

    def right(self, y: int, text: str, ink: str = "") -> int:
        """Write text against the right edge, and return the column where it begins."""
        text = fit(text, self.width)
        self.put(self.width - cells(text), y, text, ink)
        return self.width - cells(text)

    def paragraph(self, y: int, text: str, ink: str = "", centred: bool = False) -> int:
        """Write text over as many lines as it needs, and return the row after it."""
        for line in wrap(text, self.width, self.height - y):
            (self.centre if centred else self.line)(y, line, ink)
            y += 1
        return y

    def heading(self, y: int, text: str) -> None:
        x = self.line(y, text, "gold")
        self.put(x + 1, y, "─" * (self.width - x - 1), "faint")

    def box(self, ink: str = "", dashed: bool = False) -> None:
        across, down = "┄┆" if dashed else "─│"
        inner = self.width - 2
        self.put(0, 0, f"╭{across * inner}╮", ink)
        for y in range(1, self.height - 1):
            self.put(0, y, down, ink)
            self.put(inner + 1, y, down, ink)
        self.put(0, self.height - 1, f"╰{across * inner}╯", ink)

    def clickable(self, target: Target) -> None:
        self.canvas.targets.append((Rectangle(self.x, self.y, self.width, self.height), target))


def _write(row: list[Char], start: int, run: tuple[Char, ...]) -> None:
    """A wide letter is followed by an empty cell. Half of one is never left standing."""
    end = start + len(run)
    if not row[start].char:
        row[start - 1] = _cell(" ", row[start].style)
    if end < len(row) and not row[end].char:
        row[end] = _cell(" ", row[end].style)
    row[start:end] = run
    if run[-1].width > 1:
        row[end - 1] = _cell(" ", run[-1].style)
    if not run[0].char:
        row[start] = _cell(" ", run[0].style)


@lru_cache(maxsize=4096)
def _cell(grapheme: str, style: str) -> Char:
    # Some terminals would join whatever is written next to a joiner that has been left open.
    cell = (UnsureCell if is_unsure(grapheme) else Char)(grapheme.rstrip("\u200d"), style)
    cell.width = grapheme_cells(grapheme)  # prompt-toolkit would count a flag as four cells
    return cell


@lru_cache(maxsize=2048)
def _run(text: str, surface: str, ink: str, ascii: bool) -> tuple[Char, ...]:
    plain = " ".join(f"class:{name}" for name in f"{surface} {ink}".split())
    run: list[Char] = []
    for letter in graphemes(as_text(text)):
        style = f"{plain} class:{SUIT_INKS[letter]}" if letter in SUIT_INKS else plain
        if width := grapheme_cells(letter):
            run.append(_cell(letter.translate(TO_ASCII) if ascii else letter, style))
            run += [_cell("", style)] * (width - 1)
    return tuple(run)
