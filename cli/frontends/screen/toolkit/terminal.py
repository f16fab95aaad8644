"""The one prompt-toolkit application: it shows pages, feeds them keys, and always cleans up."""

import asyncio
import gc
import os
import sys
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from prompt_toolkit.application import Application
from prompt_toolkit.filters import Condition
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import Output, create_output
from prompt_toolkit.styles import BaseStyle, DynamicStyle

from cli.frontends.screen.toolkit.canvas import Canvas
from cli.frontends.screen.toolkit.errors import NoTerminal
from cli.frontends.screen.toolkit.keys import DecodedInput
from cli.frontends.screen.toolkit.page import Page
from cli.frontends.screen.toolkit.theme import Palette, Theme
from cli.frontends.screen.toolkit.widgets import draw_page
from cli.frontends.screen.toolkit.window import CanvasWindow
from net.wire.names import as_text

if TYPE_CHECKING:
    from cli.config.settings import Preferences

T = TypeVar("T")

FRAME = 1 / 30
"""The least time between two redraws by `refresh`. A key redraws it at once."""

_KEYS = {
    "c-m": "enter",
    "c-j": "enter",
    "c-i": "tab",
    "c-h": "backspace",
    "c-d": "delete",
    "c-b": "left",
    "c-f": "right",
    "s-left": "left",
    "s-right": "right",
    "f1": "help",
    "f2": "menu",
    **{key: key for key in ("escape", "s-tab", "left", "right", "up", "down", "home", "end")},
    **{key: key for key in ("pageup", "pagedown", "delete", "c-delete", "c-left", "c-right")},
    **{key: key for key in ("c-a", "c-e", "c-k", "c-u", "c-w", "c-y")},
}
"""prompt-toolkit's name for each key that a page may use, and the name that the page is given."""
_WHEEL = {MouseEventType.SCROLL_UP: "wheel-up", MouseEventType.SCROLL_DOWN: "wheel-down"}


class Terminal:
    def __init__(
        self,
        preferences: "Preferences",
        style_for: Callable[[Palette, bool], BaseStyle],
        input: Input | None = None,
        output: Output | None = None,
    ) -> None:
        """Raises `NoTerminal`, unless it is given somewhere to read and draw."""
        self._output = output or _open_output()
        self.adopt(preferences)
        self.canvas = Canvas(0, 0, self.theme)
        """What is on the screen now."""
        self.drawn = asyncio.Event()
        self.on_interrupt: Callable[[], None] | None = None
        """Called on Ctrl-C, to end in good order. Without it, the running flow is cancelled."""
        self.interrupted = False
        self._pages: list[Page[Any]] = []
        self._flow: asyncio.Future[Any] | None = None
        self._crash: Exception | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._app: Application[None] = Application(
            Layout(CanvasWindow(self._draw, self._on_mouse)),
            style=DynamicStyle(lambda: style_for(self.theme.palette, self.theme.four_colours)),
            include_default_pygments_style=False,
            color_depth=lambda: self.theme.depth,
            key_bindings=self._bindings(),
            full_screen=True,
            mouse_support=Condition(lambda: self._preferences.mouse),
            erase_when_done=True,
            enable_page_navigation_bindings=False,
            max_render_postpone_time=None,
            # Only Windows has no signal for a resize.
            terminal_size_polling_interval=0.5 if sys.platform == "win32" else None,
            input=DecodedInput(input or create_input()),
            output=self._output,
        )
        self._app.ttimeoutlen = 0.05

    def adopt(self, preferences: "Preferences") -> None:
        self._preferences = preferences
        self.theme = Theme.choose(preferences, os.environ)

    async def run(self, flow: Awaitable[T]) -> T | None:
        """Keep the screen up while `flow` shows pages. None if Ctrl-C cut it short."""
        self._flow = task = asyncio.ensure_future(flow)
        screen = asyncio.create_task(self._keep_screen())
        try:
            await asyncio.wait((task, screen), return_when=asyncio.FIRST_COMPLETED)
            if screen.done():
                screen.result()
                await asyncio.wait((task,))
            if self._crash:
                raise self._crash
            return None if task.cancelled() else task.result()
        finally:
            task.cancel()
            screen.cancel()
            await asyncio.gather(task, screen, return_exceptions=True)
            if self._timer:
                self._timer.cancel()

    @contextmanager
    def showing(self, page: Page[Any]) -> Iterator[None]:
        self._pages.append(page)
        self._app.invalidate()
        try:
            yield
        finally:
            self._pages.remove(page)
            page.stop()
            self._app.invalidate()

    async def ask(self, page: Page[T]) -> T | None:
        """Show a page until it closes, and return its answer."""
        answer: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()
        page.close = lambda value: None if answer.done() else answer.set_result(value)
        with self.showing(page):
            return await answer

    def refresh(self) -> None:
        """Redraw soon, because something other than a key has changed what is shown."""
        self._redraw_at(self.canvas.now + FRAME)

    def ring(self) -> None:
        if self._preferences.bell and self._app.is_running:
            with suppress(OSError):
                self._output.bell()

    def interrupt(self) -> None:
        """Ctrl-C. A second one cancels the flow without waiting for `on_interrupt` to end it."""
        first, self.interrupted = not self.interrupted, True
        if first and self.on_interrupt:
            self.on_interrupt()
        elif self._flow:
            self._flow.cancel()

    def guarded(self, call: Callable[[T], object], value: T) -> None:
        """Call a page. If it raises, `run` raises: the event loop would only log the error."""
        try:
            call(value)
        except Exception as error:
            self._crash = self._crash or error
            if self._flow:
                self._flow.cancel()

    async def _keep_screen(self) -> None:
        try:
            await self._app.run_async(set_exception_handler=False, handle_sigint=False)
        except (EOFError, OSError):
            _discard_unwritable_output()
            if not self.interrupted:
                self.interrupt()

    def _redraw_at(self, when: float) -> None:
        loop = asyncio.get_running_loop()
        delay = when - time.monotonic()
        if self._timer:
            if self._timer.when() <= loop.time() + delay:
                return
            self._timer.cancel()
        self._timer = loop.call_later(delay, self._app.invalidate)

    def _draw(self, width: int, height: int) -> Canvas:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        # Between two pages, the last one stays up.
        if self._pages or (width, height) != (self.canvas.width, self.canvas.height):
            self.canvas = Canvas(width, height, self.theme, time.monotonic())
        if self._pages:
            self.guarded(partial(draw_page, self.canvas), self._pages[-1])
            if self.canvas.stale_at is not None:
                self._redraw_at(self.canvas.stale_at)
            if not self.drawn.is_set():
                _resume_garbage_collection()
                self.drawn.set()
        return self.canvas

    def _to_page(self, handle: Callable[[Page[Any]], None]) -> None:
        if self._pages:
            self.guarded(handle, self._pages[-1])

    def _on_key(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        name = _KEYS.get(key.value) if isinstance(key, Keys) else as_text(key)
        if name:
            self._to_page(lambda page: page.press(name))

    def _on_paste(self, event: KeyPressEvent) -> None:
        self._to_page(lambda page: page.paste(as_text(" ".join(event.data.split()))))

    def _on_mouse(self, event: MouseEvent) -> Any:
        target: str | int | None = _WHEEL.get(event.event_type)
        if event.event_type is MouseEventType.MOUSE_DOWN and event.button is MouseButton.LEFT:
            target = self.canvas.target_at(*event.position)
        match target:
            case str(key):
                self._to_page(lambda page: page.press(key))
            case int(item):
                self._to_page(lambda page: page.click(item))
        return NotImplemented if target is None else None  # NotImplemented spares a redraw

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        bindings.add(Keys.Any)(self._on_key)
        for key in _KEYS:
            bindings.add(key, eager=True)(self._on_key)
        bindings.add(Keys.BracketedPaste)(self._on_paste)
        bindings.add("c-c", eager=True)(lambda _: self.interrupt())
        bindings.add("c-l")(lambda event: event.app.renderer.clear())
        bindings.add("c-z")(lambda event: event.app.suspend_to_background())
        return bindings


def _resume_garbage_collection() -> None:
    """Collection is put off during the launch. From now on, keep each one too short to notice."""
    gc.freeze()
    gc.set_threshold(1000)


def print_after(text: str) -> None:
    """Print on the ordinary screen, unless the window has been closed."""
    with suppress(OSError):
        print(text, flush=True)
    _discard_unwritable_output()


def _discard_unwritable_output() -> None:
    """After the window has closed, flushing at exit would fail. Send the rest to nowhere."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _open_output() -> Output:
    streams = (sys.stdin, sys.stdout)
    if not all(s and s.isatty() for s in streams) or os.environ.get("TERM") in ("dumb", "unknown"):
        raise NoTerminal
    try:
        return create_output()
    except Exception as error:  # Git Bash has no console, and the error's class is Windows' alone
        raise NoTerminal from error
