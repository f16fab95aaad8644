"""A dialog over another page, with a message or with what is being waited for."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.page import Page
from cli.frontends.screen.toolkit.terminal import Terminal
from cli.frontends.screen.toolkit.widgets import Key, draw_dialog
from daifugo.phrase import Phrase

T = TypeVar("T")

OK = Key("Enter", Phrase("OK"), "enter")
CANCEL = Key("Esc", Phrase("Cancel"), "escape")


class MessageDialog(Page[None]):
    """A message with one button. The button or Esc closes it."""

    def __init__(self, behind: Callable[[Area], None], text: Phrase, button: Key = OK) -> None:
        self._behind, self._text, self._button = behind, text, button

    def draw(self, area: Area) -> None:
        self._behind(area)
        draw_dialog(area, "Daifugo", area.say(self._text), [self._button])

    def press(self, key: str) -> None:
        if key in ("escape", self._button.sends):
            self.close(None)


async def wait_for(
    terminal: Terminal, work: Awaitable[T], behind: Callable[[Area], None], doing: Phrase
) -> T | None:
    """Say what is going on until the work is done. None if the person cancels it."""
    task = asyncio.ensure_future(work)
    page = MessageDialog(behind, doing, CANCEL)
    page.close = lambda _: task.cancel()
    try:
        with terminal.showing(page):
            await asyncio.wait((task,))
    finally:
        task.cancel()
    return None if task.cancelled() else task.result()
