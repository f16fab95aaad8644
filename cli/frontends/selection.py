"""Chooses the front end: the full screen, unless it cannot run or another was asked for."""

import asyncio
import gc
import os
import sys
from collections.abc import Awaitable, Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from cli.app.launch import Launcher
from cli.app.signals import attend
from cli.args.arguments import Options
from cli.config.settings import remember, remembered
from cli.frontends.screen.toolkit.errors import NoTerminal
from daifugo.errors import Refusal
from daifugo.phrase import Phrase

if TYPE_CHECKING:
    from net.api.snapshot import Ending
    from net.lan.discovery.listing import Listing
    from net.records.verification import PlayedMatch
    from net.runtime.session import Session

T = TypeVar("T")

Start = Callable[[Launcher], Awaitable["Session | None"]]
"""Opens a session, or gives None if the person backed out."""


class FrontEnd(Protocol):
    """What the `entry` modules of the full screen and of plain mode both have."""

    async def home(self, launcher: Launcher) -> None: ...
    async def ask_name(self, launcher: Launcher) -> str | None: ...
    async def choose_table(self, launcher: Launcher) -> "Listing | None": ...
    async def play(
        self, launcher: Launcher, starting: Awaitable["Session | None"]
    ) -> "Ending | None": ...
    async def replay(self, launcher: Launcher, match: "PlayedMatch") -> None: ...


class _Deferred:
    """Opens the session only when it is awaited, so that a front end can draw first."""

    def __init__(self, launcher: Launcher, start: Start) -> None:
        self._launcher, self._start = launcher, start

    def __await__(self) -> Generator[Any, None, "Session | None"]:
        return self._start(self._launcher).__await__()


def show_home(options: Options) -> int:
    launcher = _prepared(options)
    attend(launcher, _in_front_end(launcher, lambda front: front.home(launcher)))
    return 0


def play(options: Options, start: Start) -> int:
    launcher = _prepared(options)
    attend(launcher, _play(launcher, start))
    return 0


def show_replay(options: Options, match: "PlayedMatch") -> int:
    launcher = Launcher(options)
    attend(launcher, _in_front_end(launcher, lambda front: front.replay(launcher, match)))
    return 0


async def choose_table(launcher: Launcher) -> "Listing | None":
    return await _in_front_end(launcher, lambda front: front.choose_table(launcher))


async def _in_front_end(launcher: Launcher, show: Callable[[FrontEnd], Awaitable[T]]) -> T:
    if _may_have_screen(launcher.options):
        with _importing():
            from cli.frontends.screen import entry as screen
        with suppress(NoTerminal):
            return await show(screen)
    from cli.frontends.plain import entry as plain

    return await show(plain)


@contextmanager
def _importing() -> Iterator[None]:
    """Modules are never garbage, and one collection of them takes a tenth of the launch."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _may_have_screen(options: Options) -> bool:
    """A quick check, so that a program with no terminal need not load prompt-toolkit."""
    if options.plain or os.environ.get("TERM") == "dumb":
        return False
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def _prepared(options: Options) -> Launcher:
    """A wrong rule, bot or number of seats is refused here, before any question is asked."""
    launcher = Launcher(options)
    if options.rules is not None or options.rule or options.bots or options.start_at:
        launcher.settings()
    if options.bot:
        _check_own_bots(options.bot)
    _remember_options(launcher)
    return launcher


def _check_own_bots(names: Sequence[str]) -> None:
    from daifugo.bots.loading import load_bot

    with redirect_stdout(sys.stderr):  # What a module prints must not get among JSON lines.
        for name in names:
            load_bot(name)


def _remember_options(launcher: Launcher) -> None:
    """A person's choices are kept for the next time. A script's are for that run alone."""
    options, folder = launcher.options, launcher.folder
    if launcher.attended:
        keys = {"name", "lang", "theme", "ascii", "bell", "auto_pass"}
        # A second name on one machine is a guest, and does not replace the first.
        keys -= {"name"} & remembered(folder).keys()
        remember(folder, **{key: it for key in keys if (it := getattr(options, key)) is not None})


async def _play(launcher: Launcher, start: Start) -> None:
    nameless = launcher.preferences.name is None and launcher.options.command != "resume"
    asks_name = nameless and launcher.attended
    if asks_name and not await _in_front_end(launcher, lambda front: front.ask_name(launcher)):
        return
    if launcher.options.json:
        from cli.frontends.jsonl import JsonClient
        from cli.frontends.phones.service import Phones

        if (session := await start(launcher)) is None:
            return
        async with Phones(session, launcher) as phones:
            ending: Ending | None = await JsonClient(launcher, session, phones).run()
    else:
        starting: Awaitable[Session | None] = _Deferred(launcher, start)
        if launcher.options.command == "join":
            # Finding a table prints and may ask a question, so it comes before the screen.
            starting = asyncio.ensure_future(starting)
            if await starting is None:
                return
        ending = await _in_front_end(launcher, lambda front: front.play(launcher, starting))
    from net.api.snapshot import Outcome

    if ending is not None and ending.outcome is Outcome.REFUSED:
        raise Refusal(ending.reason or Phrase("The table did not let you in."))
