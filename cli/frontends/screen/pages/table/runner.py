"""Runs a table on the screen from the first deal to the winners, through any rematches."""

from dataclasses import replace
from typing import TYPE_CHECKING

from cli.app.launch import Launcher
from cli.app.rematch import rematch
from cli.client.controller import Controller
from cli.client.situation import Situation
from cli.client.table_session import TableSession
from cli.client.wording.ending import final_standings, honours_in_words, winners_line
from cli.client.wording.news import farewell
from cli.frontends.screen.draw.frame import draw_header
from cli.frontends.screen.draw.results import draw_outcome
from cli.frontends.screen.pages.message import wait_for
from cli.frontends.screen.pages.table.page import AfterMatch, TableHooks, TablePage
from cli.frontends.screen.toolkit.canvas import Area, Canvas
from cli.frontends.screen.toolkit.page import Page
from cli.frontends.screen.toolkit.terminal import Terminal
from cli.frontends.screen.toolkit.theme import Theme
from cli.frontends.screen.toolkit.widgets import Key, draw_keys
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.api.snapshot import Ending, Outcome, Phase, Snapshot
from net.wire.names import as_text

if TYPE_CHECKING:
    from net.runtime.session import Session


class TableRunner:
    def __init__(self, terminal: Terminal, launcher: Launcher, session: "Session") -> None:
        self.session = session
        """The latest: a rematch is a new session."""
        self.showed_winners = False
        self._terminal, self._launcher = terminal, launcher

    async def run(self) -> Ending:
        launcher, terminal = self._launcher, self._terminal
        hooks = TableHooks(terminal.refresh, terminal.ring, home=launcher.folder)
        while True:
            page = TablePage(Controller(self.session, launcher), hooks)
            with terminal.showing(page):
                ending = await _play(terminal, page, self.session)
                won = ending.outcome is Outcome.FINISHED and bool(self.session.snapshot.winners)
                self.showed_winners = won and not (self.session.autoplay or terminal.interrupted)
                if not self.showed_winners or not await self._rematch(page, ending):
                    return ending

    async def _rematch(self, page: TablePage, ending: Ending) -> bool:
        """Show the winners until the player leaves, or has a seat at a rematch."""
        choice = page.show_winners()
        if ending.reason:
            page.tell(ending.reason)
        while (choice or await self._terminal.ask(page)) is AfterMatch.REMATCH:
            choice = None
            starting = rematch(self._launcher, self.session)
            doing = Phrase("Setting up the rematch...")
            try:
                if session := await wait_for(self._terminal, starting, page.draw, doing):
                    self.session = session
                    return True
            except Refusal as refusal:
                page.tell(refusal.reason)
        return False


async def play_guided_game(terminal: Terminal, launcher: Launcher) -> bool:
    """Whether the person stayed through the lessons."""
    from cli.client.tutorial.guide import Guide

    guide = Guide(
        launcher.name,
        terminal.theme.voice.say(Phrase("Learn to play")),
        1.5 * launcher.preferences.pace,
    )
    page = TablePage(Controller(guide), TableHooks(terminal.refresh, terminal.ring, guide.coach))
    with terminal.showing(page):
        ending = await _play(terminal, page, guide)
    if ending.reason:
        await terminal.ask(LastResults(guide.snapshot, ending))
    return bool(guide.snapshot.results)


async def _play(terminal: Terminal, page: TablePage, table: TableSession) -> Ending:
    unsubscribe = table.subscribe(lambda news: terminal.guarded(page.hear, news))
    terminal.on_interrupt = page.leave
    try:
        return await table.run()
    finally:
        terminal.on_interrupt = None
        unsubscribe()


def final_text(snapshot: Snapshot, theme: Theme, width: int) -> str:
    """Plain text for the ordinary screen, since the full one vanishes with the program."""
    lines: list[str] = []
    phrases: list[Phrase] = []
    if snapshot.results:
        rows = 2 * len(snapshot.results[-1].order) + 7
        canvas = Canvas(min(max(width - 1, 40), 79), rows, replace(theme, palette="mono"))
        used = draw_outcome(canvas.area, replace(snapshot, phase=Phase.OVER))
        lines = [*canvas.lines()[:used], ""]
    elif any(snapshot.scores.values()):
        phrases += final_standings(snapshot.scores)
    if snapshot.winners:
        phrases += winners_line(snapshot.winners, snapshot.me), *honours_in_words(snapshot.results)
    if snapshot.ending:
        phrases.append(farewell(snapshot.ending))
    return "\n".join((*lines, *(as_text(theme.voice.say(phrase)) for phrase in phrases)))


class LastResults(Page[None]):
    """A match that ended with no winner, for someone who is going back to the home screen."""

    def __init__(self, snapshot: Snapshot, ending: Ending) -> None:
        self._snapshot, self._ending = replace(snapshot, phase=Phase.OVER), ending

    def draw(self, area: Area) -> None:
        draw_header(area, Situation(self._snapshot))
        room, foot = area.part(0, 1).split_bottom(3)
        draw_outcome(room, self._snapshot)
        foot.row(0, 2).paint("rail").inset(1).paragraph(0, area.say(farewell(self._ending)))
        draw_keys(foot.row(2), [Key("Enter", Phrase("OK"), "enter")])

    def press(self, key: str) -> None:
        if key in ("enter", "escape"):
            self.close(None)
