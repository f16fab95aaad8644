"""Leads from page to page: what each choice on the home screen opens.

The other pages, the node and zeroconf are imported only when they are needed, and so after the
first screen is up.
"""

import asyncio
import gc
from collections.abc import AsyncIterator, Awaitable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING, TypeVar

from cli.app.launch import Launcher
from cli.frontends.screen.pages.forms import TextForm, ask_name
from cli.frontends.screen.pages.home import HomeAction, HomeChoice, HomePage, TitlePage
from cli.frontends.screen.pages.message import MessageDialog, wait_for
from cli.frontends.screen.toolkit.terminal import Terminal, print_after
from daifugo.errors import Refusal
from daifugo.phrase import Phrase

if TYPE_CHECKING:
    from net.api.snapshot import Ending
    from net.lan.discovery.listing import Listing
    from net.runtime.session import Session

T = TypeVar("T")

_PAGES = "cli.frontends.screen.pages"
FROM_HOME = tuple(f"{_PAGES}.{page}" for page in ("setup", "history", "season", "table.runner"))
FROM_TABLE = (f"{_PAGES}.table.lookups", f"{_PAGES}.rule_editor")
_JOINING = Phrase("Joining the table...")


class Navigator:
    def __init__(self, terminal: Terminal, launcher: Launcher) -> None:
        self._terminal, self._launcher = terminal, launcher
        self._home = HomePage()
        self._last_table: Session | None = None

    async def run_table(self, starting: Awaitable["Session | None"]) -> "Ending | None":
        """Go straight to a table, with no home screen."""
        with self._terminal.showing(TitlePage(Phrase("Setting the table..."))):
            await self._terminal.drawn.wait()
            session = await starting
        with _preloading(FROM_TABLE, after=1.5):
            return await self._play(session) if session else None

    def print_standings(self) -> None:
        """Print the last table's standings. Call it after the full screen has been taken down."""
        if self._last_table is None:
            return
        from cli.frontends.screen.pages.table.runner import final_text
        from net.api.snapshot import Outcome

        snapshot, terminal = self._last_table.snapshot, self._terminal
        if snapshot.ending and snapshot.ending.outcome is Outcome.REFUSED:
            snapshot = replace(snapshot, ending=None, winners=())  # It is reported as an error.
        if text := final_text(snapshot, terminal.theme, terminal.canvas.width):
            print_after(text)

    async def run_home(self) -> None:
        with _preloading((*FROM_HOME, *FROM_TABLE), after=0.5):
            await self._offer_choices()

    async def _offer_choices(self) -> None:
        terminal, launcher, home = self._terminal, self._launcher, self._home
        if launcher.preferences.name is None:
            if await ask_name(terminal, launcher) is None:
                return
            home.point_at(HomeAction.LEARN)
        while not terminal.interrupted:
            home.name = launcher.name
            async with self._listing_tables(home):
                choice = await terminal.ask(home)
            if choice is None or choice is HomeAction.QUIT:
                return
            try:
                await self._run(choice)
            except Refusal as refusal:
                await self._tell(refusal.reason)

    async def choose_table(self) -> "Listing | None":
        page = HomePage(tables_only=True)
        page.name = self._launcher.name
        async with self._listing_tables(page):
            choice = await self._terminal.ask(page)
        return choice[0] if isinstance(choice, tuple) else None

    async def _run(self, choice: HomeChoice) -> None:
        terminal, launcher = self._terminal, self._launcher
        match choice:
            case table, watch:
                await self._sit(launcher.join(table, watch))
            case HomeAction.SOLO | HomeAction.NEW:
                from cli.frontends.screen.pages.setup import TableForm

                alone = choice is HomeAction.SOLO
                form = TableForm(launcher.settings(), alone, launcher.folder)
                if settings := await form.fill_in(terminal):
                    await self._sit((launcher.solo if alone else launcher.new)(settings))
            case HomeAction.PHONES:
                from cli.frontends.screen.pages.setup import TableForm

                form = TableForm(launcher.settings(), False, launcher.folder, phones=True)
                if settings := await form.fill_in(terminal):
                    await self._sit(launcher.new(settings, phones=True, watch=form.table_only))
            case HomeAction.RESUME if self._home.unfinished:
                await self._sit(launcher.resume(self._home.unfinished))
            case HomeAction.ADDRESS:
                question = Phrase(
                    "Type the address that your friend's lobby shows, like {example}",
                    example="10.0.0.7:4321",
                )
                if address := await terminal.ask(TextForm(question, "", _without_command)):
                    await self._sit(launcher.join(address))
            case HomeAction.LEARN:
                await self._learn()
            case HomeAction.HISTORY:
                await self._show_history()
            case HomeAction.SEASON:
                from cli.frontends.screen.pages.season import show_season

                await show_season(terminal, launcher)
            case HomeAction.SETTINGS:
                from cli.frontends.screen.pages.setup import change_preferences

                await change_preferences(terminal, launcher)

    async def _play(self, session: "Session") -> "Ending":
        from cli.frontends.screen.pages.table.runner import play_at_table

        self._last_table = session
        return await play_at_table(self._terminal, self._launcher, session)

    async def _sit(self, starting: Awaitable["Session"]) -> None:
        from cli.client.wording.news import farewell
        from cli.frontends.screen.pages.table.runner import LastResults
        from net.api.snapshot import Outcome

        if (session := await self._wait_for(starting, _JOINING)) is None:
            return
        ending = await self._play(session)
        saw_the_end = ending.outcome is Outcome.FINISHED and self._launcher.attended
        chose_to = ending.outcome in (Outcome.LEFT, Outcome.KEPT) or saw_the_end
        if self._terminal.interrupted or (chose_to and ending.reason is None):
            return
        if session.snapshot.results and ending.outcome is not Outcome.REFUSED:
            await self._terminal.ask(LastResults(session.snapshot, ending))
        else:
            await self._tell(farewell(ending))

    async def _learn(self) -> None:
        from cli.frontends.screen.pages.table.runner import learn

        if preset := await learn(self._terminal, self._launcher):
            await self._sit(self._launcher.solo(self._launcher.settings_with(preset)))

    async def _show_history(self) -> None:
        from cli.frontends.screen.pages.history import HistoryPage
        from cli.frontends.screen.pages.replay import ReplayPage

        terminal, launcher = self._terminal, self._launcher
        history = HistoryPage(await asyncio.to_thread(launcher.history))
        while chosen := await terminal.ask(history):
            match, resume = chosen
            if resume:
                await self._sit(launcher.resume(match))
                return
            reading = asyncio.to_thread(launcher.rounds, match)
            if played := await self._wait_for(reading, Phrase("Opening the hands...")):
                await terminal.ask(
                    ReplayPage(played.table, played.rounds, match.me, terminal.refresh)
                )

    async def _tell(self, text: Phrase) -> None:
        await self._terminal.ask(MessageDialog(self._home.draw, text))

    async def _wait_for(self, work: Awaitable[T], doing: Phrase) -> T | None:
        return await wait_for(self._terminal, work, self._home.draw, doing)

    @asynccontextmanager
    async def _listing_tables(self, home: HomePage) -> AsyncIterator[None]:
        task = asyncio.create_task(self._watch(home))
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait((task,))
            if not task.cancelled():
                task.result()

    async def _watch(self, home: HomePage) -> None:
        """Find the match to resume, and keep the list of tables up to date."""
        changed = asyncio.Event()
        home.tables = ()
        try:
            await self._terminal.drawn.wait()
            history = await asyncio.to_thread(self._launcher.history)
            home.unfinished = next((match for match in history if match.resumable), None)
            self._terminal.refresh()
            async with self._launcher.browser(changed.set) as browser:
                while True:
                    if (home.tables, home.trouble) != (browser.tables, browser.trouble):
                        home.tables, home.trouble = browser.tables, browser.trouble
                        self._terminal.refresh()
                    await changed.wait()
                    changed.clear()
        except Refusal as refusal:
            home.trouble = refusal.reason
            self._terminal.refresh()


def _without_command(text: str) -> str:
    """The address alone, in case the whole `daifugo join` command was pasted."""
    return text.removeprefix("daifugo join").strip().strip('"')


@contextmanager
def _preloading(modules: Sequence[str], after: float) -> Iterator[None]:
    """Load pages in a thread before they are asked for, so that no key waits for an import.

    `after` is the seconds to leave for more urgent work, such as the first deal.
    """
    task = asyncio.create_task(_load(modules, after))
    try:
        yield
    finally:
        task.cancel()


async def _load(modules: Sequence[str], after: float) -> None:
    await asyncio.sleep(after)
    for module in modules:
        await asyncio.to_thread(import_module, module)
    gc.freeze()  # a full collection would otherwise walk all of this code, and delay a key
