"""The page at a table: it draws the controller's view, and turns keys and clicks into its input."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from cli.client import commands
from cli.client.circumstances import Circumstances
from cli.client.controller import Controller
from cli.client.hearing import LAST_PLAY
from cli.client.inputs import (
    Answer,
    Answered,
    Decline,
    Done,
    Enter,
    Input,
    Invited,
    LookBack,
    Order,
    Refused,
    Thinking,
)
from cli.client.offering import Offer
from cli.client.wording.line import Line, Tone
from cli.frontends.screen.draw.feed import Feed
from cli.frontends.screen.draw.frame import FOOT
from cli.frontends.screen.draw.lobby import draw_arrival, draw_lobby
from cli.frontends.screen.draw.results import draw_results
from cli.frontends.screen.draw.scene import Scene, scene_of
from cli.frontends.screen.draw.table import draw_table
from cli.frontends.screen.draw.winners import draw_winners
from cli.frontends.screen.input import controls
from cli.frontends.screen.input.composer import Composer
from cli.frontends.screen.pages.table.command_menu import TableMenu
from cli.frontends.screen.pages.table.confirmation import Confirmation
from cli.frontends.screen.pages.table.poster import PosterPage, phone_code
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.page import Page
from cli.frontends.screen.toolkit.widgets import Key, draw_dialog
from daifugo.moves import PASS
from daifugo.phrase import Phrase
from daifugo.rules.ruleset import Rules
from net.api.intents import ChangeRules, KeepWaiting, Quit
from net.api.news import News
from net.api.snapshot import Phase, Snapshot, Wait

T = TypeVar("T")

_KEY_COMMANDS = {
    "help": commands.HELP,
    "menu": commands.MENU,
    "pageup": commands.LOG,
    "wheel-up": commands.LOG,
}


@dataclass(frozen=True, slots=True)
class TableHooks:
    """What the page needs of the program around it."""

    refresh: Callable[[], None] = lambda: None
    ring: Callable[[], None] = lambda: None
    coach: Callable[[], Phrase | None] = lambda: None
    home: Path | None = None
    """Where the rule editor finds and keeps saved rules."""


class TablePage(Page[None]):
    """The page never closes itself. It is taken down when the session ends."""

    def __init__(self, controller: Controller, hooks: TableHooks) -> None:
        self._controller, self._hooks = controller, hooks
        self._composer, self._feed = Composer(controller), Feed()
        self._overlay: Page[Any] | None = None
        """A page that is open over the table."""
        self._editing = False
        """The rule editor is open, and its changes would go to the table."""
        self._pause_dismissed = False
        self._last_play: Snapshot | None = None
        """The table as the last round ended. It is shown until `_last_play_ends`."""
        self._last_play_ends = 0.0
        self._showing_last_play = False
        self._hinting: asyncio.Task[object] | None = None
        self._arrived = False

    def hear(self, news: Sequence[News]) -> None:
        heard, now = self._controller.hear(news), self._controller.session.now()
        view = self._controller.view()
        self._feed.take(heard, now)
        if heard.bell:
            self._hooks.ring()
        if heard.last_play or heard.new_deal:
            self._last_play, self._last_play_ends = heard.last_play, now + LAST_PLAY
        self._follow_poster(view.at)
        self._pause_dismissed &= view.at.paused
        if self._editing and not view.at.may_change_table:
            self._close_overlay()
            self.tell(Phrase("The round began before the rules were changed."))
        self._follow_question()
        self._hooks.refresh()

    def tell(self, text: Phrase, tone: Tone = Tone.WARNING) -> None:
        self._controller.notice = Line(text, tone)

    def leave(self) -> None:
        self._close_overlay()
        self._send(Quit())

    def stop(self) -> None:
        self._close_overlay()
        if self._hinting is not None:
            self._hinting.cancel()

    def draw(self, area: Area) -> None:
        if self._overlay is None:
            self._draw_table(area)
            return
        self._overlay.draw(area)
        if self._controller.view().may_move and not isinstance(self._overlay, Confirmation):
            area.right(0, f" ▶ {area.say(Phrase('Your turn'))} ", "lit")

    def press(self, key: str) -> None:
        composer = self._composer
        if self._overlay is not None:
            self._overlay.press(key)
            return
        self._controller.notice = None
        if composer.picking:
            key = controls.sign_key(key)
        if self._showing_last_play and key in ("enter", " ", "escape") and not composer.text:
            self._last_play = None
        elif order := controls.order_in(key):
            self._send(order)
        elif key in _KEY_COMMANDS:
            self._send(Order(_KEY_COMMANDS[key]))
        elif key == "enter":
            self._enter()
        elif key == "up" and (offer := controls.for_up_key(composer)) and offer.input:
            self._send(offer.input)
        elif key == "up" and self._controller.chance_just_went and not composer.bind:
            self._send(Order(commands.COMPLETE))
        elif key == "decline":
            self._send(Decline())
        elif key == "pass":
            composer.offer(PASS)
            self._enter()
        elif key != "escape" or composer.text:
            composer.press(key)
        elif self._showing_pause:
            self._pause_dismissed = True
        elif self._controller.view().at.over and not composer.view.at.guests:
            self.leave()
        else:
            self._controller.ask_to_leave()
            self._follow_question(enter_agrees=True)

    def click(self, item: int) -> None:
        self._controller.notice = None
        (self._overlay.click if self._overlay else self._composer.toggle)(item)

    def paste(self, text: str) -> None:
        (self._overlay.paste if self._overlay else self._composer.type)(text)

    @property
    def _showing_pause(self) -> bool:
        return self._composer.view.at.may_end_pause and not self._pause_dismissed

    def _draw_table(self, area: Area) -> None:
        view, canvas = self._controller.view(), area.canvas
        ended = view.snapshot.round is None or view.snapshot.phase is Phase.OVER
        self._showing_last_play = (
            self._last_play is not None and canvas.now < self._last_play_ends and ended
        )
        if self._showing_last_play:
            view = self._controller.view(self._last_play)
            canvas.expire(self._last_play_ends)
        self._composer.see(view, area.voice)
        scene = scene_of(self._composer)
        scene = replace(scene, feed=self._feed.entries, coach=self._hooks.coach())
        if view.at.in_lobby:
            scene = replace(scene, phones=phone_code(view.at.poster, area))
        if self._showing_last_play:
            results = Key("Enter", Phrase("Results"), "enter")
            scene = replace(scene, coach=Phrase("The round is over."), buttons=[results])
        if self._overlay is not None:  # a dialog is over the table, and has the only buttons
            scene = replace(scene, buttons=(), keys=())
        if shown := self._feed.banner(canvas.now):
            scene = replace(scene, banner=shown[0])
            canvas.expire(shown[1])
        _draw_scene(area, scene)
        if self._showing_pause and view.wait and self._overlay is None:
            _draw_pause(area, view.wait)

    def _enter(self) -> None:
        composer, view = self._composer, self._composer.view
        if short := controls.abbreviation(composer.text, view):
            composer.begin("")
            self.press(short.sends or "")
        elif composer.text.strip():
            self._send(Enter())
        elif view.next_step and view.next_step.input:
            self._send(view.next_step.input)
        elif view.must_pass:
            self._send(Order(commands.PASS))
        elif view.may_move and composer.cursor is not None:
            composer.toggle(composer.cursor)
        elif view.my_turn:
            advice = Phrase("First pick a card: click it, or use the arrows and Space.")
            self.tell(advice, Tone.MOMENT)

    def _send(self, input: Input) -> None:
        match self._composer.send(input):
            case Done(Quit()):
                self.tell(Phrase("Leaving the table..."), Tone.QUIET)
            case Done(KeepWaiting()):
                self._pause_dismissed = self._composer.view.at.paused
            case Refused(unfinished=command) if command:
                self._composer.begin(command)
            case Invited() if not self._controller.view().at.in_lobby:
                self._open(PosterPage(self._controller.view))
            case Thinking():
                self.stop()
                self._hinting = asyncio.create_task(self._controller.hint())
                self._hinting.add_done_callback(lambda _: self._hooks.refresh())
            case Answered(commands.MENU):
                self._open(TableMenu(self._controller.view), self._take_from_menu)
            case Answered(commands.EDIT_RULES) if rules := self._composer.view.snapshot.rules:
                self._edit_rules(rules)
            case Answered() | LookBack() as reply:
                self._look_up(reply)
        self._follow_question()

    def _follow_poster(self, at: Circumstances) -> None:
        """The lobby shows the code itself. Past that, someone who came with phones gets a page."""
        if not self._arrived and at.snapshot.phase is not Phase.ARRIVING:
            self._arrived = True
            if at.poster and not (at.in_lobby or at.guests):
                self._open(PosterPage(self._controller.view))
        elif isinstance(self._overlay, PosterPage) and self._overlay.is_spent:
            self._close_overlay()

    def _follow_question(self, enter_agrees: bool = False) -> None:
        """Keep a dialog open for just as long as the controller has a question."""
        question = self._controller.view().question
        if not isinstance(self._overlay, Confirmation):
            if question is not None:
                page = Confirmation(self._draw_table, question, enter_agrees)
                self._overlay, page.close = page, self._answer
        elif question is None:
            self._close_overlay()
        else:
            self._overlay.question = question

    def _answer(self, answer: bool | str | None) -> None:
        """A line that is neither yes nor no becomes the input line."""
        self._close_overlay()
        self._send(Answer(answer is True))
        if isinstance(answer, str):
            self._composer.begin(answer)

    def _take_from_menu(self, offer: Offer) -> None:
        self._composer.see(self._controller.view(), self._composer.voice)
        if offer.input is not None:
            self._send(offer.input)
        elif offer.command is not None:
            self._composer.begin(offer.command)

    def _edit_rules(self, rules: Rules) -> None:
        """This page and those of `_look_up` are loaded on first use, to open the table sooner."""
        from cli.frontends.screen.pages.rule_editor import RuleEditor

        def closed(new: Rules | None) -> None:
            self._close_overlay()
            self._controller.rules_were_saved()  # the editor can save rules too
            if new is not None and new != self._controller.session.snapshot.rules:
                self._send(ChangeRules(new))

        self._editing = self._composer.view.at.may_change_table
        self._overlay = RuleEditor(rules, self._composer.voice, self._hooks.home, self._editing)
        self._overlay.close = closed

    def _look_up(self, reply: Answered | LookBack) -> None:
        from cli.frontends.screen.pages.table.lookups import page_for

        found = page_for(reply, self._controller, self._hooks.refresh, self._composer.voice)
        if isinstance(found, Phrase):
            self.tell(found, Tone.PLAIN)
        else:
            self._open(found)

    def _open(self, page: Page[T], then: Callable[[T], object] = lambda _: None) -> None:
        def close(value: T | None) -> None:
            self._close_overlay()
            if value:
                then(value)

        page.close, self._overlay = close, page

    def _close_overlay(self) -> None:
        if self._overlay is not None:
            self._overlay.stop()
        self._overlay, self._editing = None, False


def _draw_scene(area: Area, scene: Scene) -> None:
    snapshot = scene.snapshot
    if snapshot.phase is Phase.ARRIVING or not (snapshot.players or snapshot.spectators):
        draw_arrival(area, scene)
    elif snapshot.phase in (Phase.DEALING, Phase.PLAYING):
        draw_table(area, scene)
    elif snapshot.phase is Phase.OVER and snapshot.winners:
        draw_winners(area, scene)
    elif snapshot.results:
        draw_results(area, scene)
    else:
        draw_lobby(area, scene)


def _draw_pause(area: Area, wait: Wait) -> None:
    """The input line stays in use below it."""
    text = Phrase(
        "{reason} You can wait, carry on without them from the last result, or abandon the match.",
        reason=wait.reason,
    )
    draw_dialog(
        area.split_bottom(FOOT)[0],
        area.say(Phrase("Paused")),
        area.say(text),
        (controls.WAIT, controls.CARRY_ON, controls.ABANDON),
    )
