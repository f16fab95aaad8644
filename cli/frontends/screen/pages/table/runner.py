"""Runs a table on the screen from sitting down to leaving."""

from dataclasses import replace
from typing import TYPE_CHECKING

from cli.app.launch import Launcher
from cli.client.circumstances import Circumstances
from cli.client.controller import Controller
from cli.client.table_session import TableSession
from cli.client.tutorial.lessons import NEXT_GAMES, WHAT_NEXT
from cli.client.wording.ending import final_standings, honours_in_words, winners_line
from cli.client.wording.news import farewell
from cli.frontends.phones.service import Phones
from cli.frontends.screen.draw.frame import draw_header
from cli.frontends.screen.draw.results import draw_outcome
from cli.frontends.screen.pages.table.table_page import TableHooks, TablePage
from cli.frontends.screen.pages.text_page import Passage, TextPage
from cli.frontends.screen.toolkit.canvas import Area, Canvas
from cli.frontends.screen.toolkit.keys import latin
from cli.frontends.screen.toolkit.page import Page
from cli.frontends.screen.toolkit.terminal import Terminal
from cli.frontends.screen.toolkit.theme import Theme
from cli.frontends.screen.toolkit.widgets import Key, draw_keys
from daifugo.phrase import Phrase
from net.api.snapshot import Ending, Phase, Snapshot
from net.wire.names import as_text

if TYPE_CHECKING:
    from net.runtime.session import Session

_GAMES = {str(number): game for number, game in enumerate(NEXT_GAMES, 1)}


async def play_at_table(terminal: Terminal, launcher: Launcher, session: "Session") -> Ending:
    hooks = TableHooks(terminal.refresh, terminal.ring, home=launcher.folder)
    async with Phones(session, launcher) as phones:
        page = TablePage(Controller(session, launcher, phones=phones), hooks)
        return await _play(terminal, page, session)


async def learn(terminal: Terminal, launcher: Launcher) -> str | None:
    """Play the guided game. Whoever stays through the lessons may choose a preset to try next."""
    from cli.client.tutorial.guide import Guide

    guide = Guide(
        launcher.name,
        terminal.theme.voice.say(Phrase("Learn to play")),
        1.5 * launcher.preferences.pace,
    )
    page = TablePage(Controller(guide), TableHooks(terminal.refresh, terminal.ring, guide.coach))
    ending = await _play(terminal, page, guide)
    if ending.reason:
        await terminal.ask(LastResults(guide.snapshot, ending))
    learned = guide.snapshot.results and not terminal.interrupted
    return await terminal.ask(NextGamePage()) if learned else None


async def _play(terminal: Terminal, page: TablePage, table: TableSession) -> Ending:
    unsubscribe = table.subscribe(lambda news: terminal.guarded(page.hear, news))
    terminal.on_interrupt = page.leave
    try:
        with terminal.showing(page):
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
        draw_header(area, Circumstances(self._snapshot))
        room, foot = area.part(0, 1).split_bottom(3)
        draw_outcome(room, self._snapshot)
        foot.row(0, 2).paint("rail").inset(1).paragraph(0, area.say(farewell(self._ending)))
        draw_keys(foot.row(2), [Key("Enter", Phrase("OK"), "enter")])

    def press(self, key: str) -> None:
        if key in ("enter", "escape"):
            self.close(None)


class NextGamePage(Page[str]):
    """How the best-known games differ from the guided one. It closes with a preset's name."""

    def __init__(self) -> None:
        passages = [Passage(None), Passage(WHAT_NEXT, "strong")]
        for key, game in _GAMES.items():
            passages += Passage(None), Passage(game.in_words, term=key)
        self._text = TextPage(Phrase("What next?"), lambda: passages)
        self._text.keys = [Key(key, game.name, key) for key, game in _GAMES.items()]
        self._text.close = lambda _: self.close(None)

    def draw(self, area: Area) -> None:
        self._text.draw(area)

    def press(self, key: str) -> None:
        if game := _GAMES.get(latin(key)):
            self.close(game.preset)
        else:
            self._text.press(key)
