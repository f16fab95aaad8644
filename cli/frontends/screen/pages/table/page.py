"""The page at a table: it draws the table, takes in its news, and routes keys and clicks."""

from collections.abc import Sequence
from dataclasses import replace

from cli.client.table_session import TableSession
from cli.client.wording.vocabulary import Ask, word_for
from cli.frontends.screen.draw.scene import scene_of
from cli.frontends.screen.draw.screens import draw_pause, draw_scene
from cli.frontends.screen.input import controls
from cli.frontends.screen.input.composer import Composer
from cli.frontends.screen.pages.table.commands import AfterMatch, TableCommands, TableHooks
from cli.frontends.screen.pages.table.confirmation import Confirmation
from cli.frontends.screen.pages.table.news import NewsDisplay
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.page import Page
from cli.frontends.screen.toolkit.widgets import Key
from daifugo.moves import PASS
from daifugo.phrase import Phrase
from net.api.news import News, Renamed, RequestRefused
from net.api.snapshot import Phase

_KEY_COMMANDS = {"help": Ask.HELP, "menu": Ask.MENU, "pageup": Ask.LOG, "wheel-up": Ask.LOG}


class TablePage(Page[AfterMatch]):
    """The page closes only after the match. Before that, leaving ends the session instead."""

    def __init__(self, table: TableSession, hooks: TableHooks) -> None:
        self._table, self._hooks = table, hooks
        self._composer = Composer(table.snapshot.me, hooks.saved_rules())
        self._news = NewsDisplay(table, hooks.ring)
        self._commands = TableCommands(
            table, hooks, self._composer, self._news.feed, self._draw_table
        )

    def hear(self, news: Sequence[News]) -> None:
        if self._table.snapshot.decision not in (None, self._news.heard.decision):
            self._commands.message = None
        self._news.hear(news)
        for item in news:
            if isinstance(item, RequestRefused):
                self.tell(item.reason)
            elif isinstance(item, Renamed):
                self._hooks.renamed(item.old, item.new)
        self._commands.follow_table()
        self._hooks.refresh()

    def tell(self, text: Phrase) -> None:
        self._commands.tell(text)

    def leave(self) -> None:
        self._commands.leave()

    def show_winners(self) -> AfterMatch | None:
        """The session has ended. From now on the page closes with what the player does next.

        A node stays a moment after the last result. Returns what was chosen in that time.
        """
        self._commands.after_match = lambda choice: self.close(choice)
        self._commands.message = None
        self._commands.follow_table()
        return self._commands.early_choice

    def stop(self) -> None:
        self._commands.stop()

    def draw(self, area: Area) -> None:
        if (overlay := self._commands.overlay) is None:
            self._draw_table(area)
            return
        overlay.draw(area)
        if self._table.snapshot.decision and not isinstance(overlay, Confirmation):
            area.right(0, f" ▶ {area.say(Phrase('Your turn'))} ", "lit")

    def press(self, key: str) -> None:
        commands, composer = self._commands, self._composer
        if commands.overlay is not None:
            commands.overlay.press(key)
            return
        commands.message = None
        if composer.draft.picking:
            key = controls.sign_key(key)
        if self._showing_last_play and key in ("enter", " ", "escape") and not composer.draft.text:
            self._news.last_play = None
        elif (line := controls.line_in(key)) is not None:
            commands.run_line(line)
        elif key in _KEY_COMMANDS:
            commands.carry_out(_KEY_COMMANDS[key])
        elif key == "enter":
            self._enter()
        elif key == "pass":
            composer.offer(PASS)
            self._enter()
        elif key != "escape" or composer.draft.text:
            composer.press(key)
        elif self._showing_pause:
            commands.pause_dismissed = True
        else:
            commands.ask_to_leave()

    def click(self, item: int) -> None:
        self._commands.message, overlay = None, self._commands.overlay
        (overlay.click if overlay else self._composer.toggle)(item)

    def paste(self, text: str) -> None:
        overlay = self._commands.overlay
        (overlay.paste if overlay else self._composer.type)(text)

    @property
    def _showing_last_play(self) -> bool:
        return self._composer.shown.snapshot is self._news.last_play

    @property
    def _showing_pause(self) -> bool:
        snapshot = self._composer.shown.snapshot
        return controls.may_end_pause(snapshot) and not self._commands.pause_dismissed

    def _draw_table(self, area: Area) -> None:
        snapshot, canvas, news = self._table.snapshot, area.canvas, self._news
        ended = snapshot.round is None or snapshot.phase is Phase.OVER
        if news.last_play and canvas.now < news.last_play_ends and ended:
            snapshot = news.last_play
            canvas.expire(news.last_play_ends)
        elif self._commands.after_match:
            snapshot = replace(snapshot, phase=Phase.OVER, wait=None, round=None, view=None)
        self._composer.voice = area.voice
        self._composer.see(snapshot)
        message, overlay = self._commands.message, self._commands.overlay
        note = (area.say(message[0]), message[1]) if message else None
        scene = scene_of(self._composer, note)
        scene = replace(
            scene, address=self._table.address, feed=news.feed.entries, coach=self._hooks.coach()
        )
        if snapshot is news.last_play:
            coach = scene.coach or Phrase("The round is over.")
            scene = replace(scene, coach=coach, buttons=[Key("Enter", Phrase("Results"), "enter")])
        if overlay is not None:  # a dialog is over the table, and has the only buttons
            scene = replace(scene, buttons=(), keys=())
        if shown := news.feed.banner(canvas.now):
            scene = replace(scene, banner=shown[0])
            canvas.expire(shown[1])
        draw_scene(area, scene)
        if self._showing_pause and snapshot.wait and overlay is None:
            draw_pause(area, snapshot.wait)

    def _enter(self) -> None:
        composer = self._composer
        seen, draft = composer.shown.snapshot, composer.draft
        if composer.stale:
            composer.confirm()
        elif draft.picked and composer.reading and not composer.reading.ok:
            self.tell(composer.reading.text)
        elif draft.text.strip():
            short = controls.abbreviation(draft.text, seen)
            line = controls.line_in(short.sends or "") if short else None
            composer.draft = draft.cleared()
            if not self._commands.run_line(line or draft.text):
                composer.draft = draft
        elif bare := controls.bare_enter(seen):
            self._commands.run_line(word_for(bare[0]).en)
        elif composer.shown.turn and draft.cursor is not None:
            composer.toggle(draft.cursor)
        elif composer.shown.turn and composer.shown.playable:
            self._commands.tell(
                Phrase("First pick a card: click it, or use the arrows and Space."), "gold"
            )
