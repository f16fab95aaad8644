"""`CanvasWindow` hides unchanged rows from prompt-toolkit's renderer, to make a key quicker.

That rests on how the renderer compares two screens, which it does not document. These tests fail
if a new version compares them otherwise, or no longer needs the help.
"""

import io
import random

import pyte
import pytest
from prompt_toolkit.application import Application
from prompt_toolkit.application.current import set_app
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.layout import Layout
from prompt_toolkit.layout.screen import Char
from prompt_toolkit.output.vt100 import Vt100_Output

from cli.frontends.screen.toolkit.canvas import Canvas
from cli.frontends.screen.toolkit.theme import Theme
from cli.frontends.screen.toolkit.window import CanvasWindow

WIDTH, HEIGHT = 20, 6


class Display:
    def __init__(self):
        self._written, self._screen = io.StringIO(), pyte.Screen(WIDTH, HEIGHT)
        output = Vt100_Output(self._written, lambda: Size(HEIGHT, WIDTH), enable_cpr=False)
        window = CanvasWindow(lambda width, height: self._canvas, lambda event: None)
        self._app = Application(Layout(window), full_screen=True, input=DummyInput(), output=output)

    def show(self, lines, caret=None):
        """What a terminal shows after these lines have been rendered."""
        self._canvas, start = Canvas(WIDTH, HEIGHT, Theme()), self._written.tell()
        for y, line in enumerate(lines):
            self._canvas.area.put(0, y, line)
        self._canvas.caret = caret
        with set_app(self._app):
            self._app.renderer.render(self._app, self._app.layout)
        pyte.Stream(self._screen).feed(self._written.getvalue()[start:])
        return ["".join(self.row(y)).rstrip() for y in range(HEIGHT)]

    def row(self, y):
        return [self._screen.buffer[y][x].data for x in range(WIDTH)]

    @property
    def caret(self):
        return self._screen.cursor.x, self._screen.cursor.y


def test_rows_that_are_left_out_stay_on_the_terminal_and_the_others_are_redrawn():
    rng, display, lines = random.Random(1), Display(), ["first"] * HEIGHT
    for _ in range(60):
        assert display.show(lines) == lines
        lines[rng.randrange(HEIGHT)] = rng.choice(("", "a", "a longer line", "first"))


EMOJI = (
    "👍🏽",
    "🇫🇮",
    "👨\u200d👩\u200d👧\u200d👦",
    "👨\u200d",
    "❤\ufe0f",
    "1\ufe0f\u20e3",
    "🫠",
    "⚽",
)


@pytest.mark.parametrize("width", [1, 2])
def test_an_emoji_leaves_no_debris_whatever_width_the_terminal_gives_it(width, monkeypatch):
    """This terminal joins no code points, and gives each of them the same width."""
    monkeypatch.setattr(pyte.screens, "wcwidth", lambda letter: 1 if letter.isascii() else width)
    rng, display, lines = random.Random(width), Display(), [""] * HEIGHT
    for _ in range(150):
        pieces = rng.choices((*EMOJI, *"abc   ", "xyz"), k=rng.randint(0, 14))
        lines[rng.randrange(HEIGHT)] = "".join(pieces)
        caret = rng.randrange(WIDTH), rng.randrange(HEIGHT)
        display.show(lines, caret)
        assert display.caret == caret
        for y, row in enumerate(display._canvas.rows):
            for cell, shown in zip(row, display.row(y), strict=True):
                if cell.char and cell.char.isascii():
                    assert shown == cell.char, lines[y]
                else:
                    assert not shown.isalpha(), lines[y]


def test_the_renderer_compares_only_the_cells_of_changed_rows(monkeypatch):
    display, compared = Display(), []
    display.show(["unchanged"] * HEIGHT)
    slot = Char.char

    def read(cell):
        compared.append(slot.__get__(cell))
        return compared[-1]

    monkeypatch.setattr(Char, "char", property(read, slot.__set__))
    monkeypatch.setattr(Char, "__eq__", lambda one, other: one is other)
    display.show(["unchanged"] * (HEIGHT - 1) + ["x"])
    assert "x" in compared
    assert compared.count("h") < HEIGHT - 1
