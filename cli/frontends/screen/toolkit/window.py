"""The one prompt-toolkit window. It shows a canvas cell for cell, with no second layout."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from prompt_toolkit.application import get_app
from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout import Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseEvent

from cli.frontends.screen.toolkit.canvas import Canvas, UnsureCell

_UNKNOWN = Char("", "class:unknown")
"""It differs from every cell, so the renderer writes all of a row that it takes to be of these."""


class CanvasWindow(Window):
    def __init__(
        self, draw: Callable[[int, int], Canvas], on_mouse: Callable[[MouseEvent], Any]
    ) -> None:
        super().__init__()
        self._draw = draw
        self._handlers: defaultdict[int, Callable[[MouseEvent], Any]]
        self._handlers = defaultdict(lambda: on_mouse)
        self._shown: list[list[Char]] = []

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        canvas = self._draw(write_position.width, write_position.height)
        # The renderer compares each cell with the last screen's, which is most of what a key
        # costs. A row that has not changed is left out of both, and so stays as it is.
        # prompt-toolkit does not promise that this works; test_window.py fails if it stops.
        last = get_app().renderer.last_rendered_screen
        if last is not None:
            last.data_buffer.clear()
        for y, row in enumerate(canvas.rows):
            mouse_handlers.mouse_handlers[y] = self._handlers
            if last is not None and row == self._shown[y]:  # quick: most cells are one object
                continue
            screen.data_buffer[y].update(enumerate(row))
            unsure = UnsureCell in map(type, row)
            if unsure:
                _pin_columns(screen, y, row)
            if last is not None:
                before = [_UNKNOWN] * len(row) if unsure else self._shown[y]
                last.data_buffer[y].update(enumerate(before))
        self._shown = canvas.rows
        screen.height = write_position.height
        if canvas.caret:
            screen.show_cursor = True
            screen.set_cursor_position(self, Point(*canvas.caret))


def _pin_columns(screen: Screen, y: int, row: list[Char]) -> None:
    """Keep the row right whatever width the terminal gives its unsure cells.

    The room of each is erased first, in case it is drawn narrower. The next cell is then written
    at its own column, and so is the rest of the row, over whatever has spilled.
    """
    escapes = screen.zero_width_escapes[y]
    for x, cell in enumerate(row):
        if isinstance(cell, UnsureCell):
            escapes[x] += f"\x1b[{cell.width}X"
            escapes[x + cell.width] += f"\x1b[{x + cell.width + 1}G"
    # The renderer leaves out the spaces that end a row, unless the last has a colour.
    if row[-1].char == " ":
        screen.data_buffer[y][len(row) - 1] = Char(" ", f"fg:ansidefault {row[-1].style}")
