"""Carries out the lines that a player enters, asking first where that is due."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Any, TypeVar

from cli.client.parsing.commands import MaybeChat, split, understand
from cli.client.table_session import TableSession
from cli.client.wording.actions import hint_for
from cli.client.wording.answers import answer
from cli.client.wording.confirmations import CHAT_OFFER, question_before
from cli.client.wording.requests import Request, SaveRules
from cli.client.wording.vocabulary import Ask, Verb, word_for
from cli.frontends.screen.draw.feed import Feed
from cli.frontends.screen.input import controls
from cli.frontends.screen.input.composer import Composer, looks_mistyped
from cli.frontends.screen.pages.table.confirmation import Confirmation, title_for
from cli.frontends.screen.pages.table.menu import TableMenu
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.page import Page
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from daifugo.rules.ruleset import Rules
from net.api import intents
from net.api.intents import Intent
from net.api.snapshot import Phase

T = TypeVar("T")


class AfterMatch(Enum):
    LEAVE = auto()
    REMATCH = auto()


def _cannot_save(name: str, rules: Rules) -> Phrase:
    raise Refusal(Phrase("That cannot be done just now in the guided game."))


@dataclass(frozen=True, slots=True)
class TableHooks:
    """What the page needs of the program around it."""

    refresh: Callable[[], None] = lambda: None
    ring: Callable[[], None] = lambda: None
    coach: Callable[[], Phrase | None] = lambda: None
    home: Path | None = None
    """Where the rule editor finds and keeps saved rules."""
    saved_rules: Callable[[], Mapping[str, Rules]] = dict
    save_rules: Callable[[str, Rules], Phrase] = _cannot_save
    remember_auto_pass: Callable[[bool], None] = lambda on: None
    renamed: Callable[[str, str], None] = lambda old, new: None


class TableCommands:
    def __init__(
        self,
        table: TableSession,
        hooks: TableHooks,
        composer: Composer,
        feed: Feed,
        draw_table: Callable[[Area], None],
    ) -> None:
        self.message: tuple[Phrase, str] | None = None
        """The answer to the last line or key, with its ink."""
        self.overlay: Page[Any] | None = None
        """A page that is open over the table."""
        self.pause_dismissed = False
        self.after_match: Callable[[AfterMatch], object] | None = None
        """Set once the session has ended, to be told what the player does next."""
        self.early_choice: AfterMatch | None = None
        """What the player chose to do next while the session was still running."""
        self._table, self._hooks, self._composer = table, hooks, composer
        self._feed, self._draw_table = feed, draw_table
        self._unconfirmed: Intent | SaveRules | None = None
        self._editing = False
        """The rule editor is open, and its changes would go to the table."""
        self._offered_as_chat = ""
        self._hinting: asyncio.Task[None] | None = None

    def tell(self, text: Phrase, ink: str = "red") -> None:
        self.message = text, ink

    def leave(self) -> None:
        self.close_overlay()
        self._act(intents.Quit())
        self.tell(Phrase("Leaving the table..."), "faint")

    def stop(self) -> None:
        self.close_overlay()
        if self._hinting is not None:
            self._hinting.cancel()

    def follow_table(self) -> None:
        """Close or reword whatever is open, if the table has moved on under it."""
        snapshot = self._table.snapshot
        self.pause_dismissed &= controls.paused(snapshot)
        if self._editing and not controls.may_change_table(snapshot):
            self.close_overlay()
            self.tell(Phrase("The round began before the rules were changed."))
        if isinstance(self.overlay, Confirmation) and self._unconfirmed:
            if question := self._question(self._unconfirmed):
                self.overlay.question = question
            elif self.after_match or not isinstance(self._unconfirmed, intents.Quit):
                self.close_overlay()

    def ask_to_leave(self) -> None:
        if self.after_match or self._table.snapshot.phase is Phase.OVER:
            self.leave()
            return
        question = self._question(intents.Quit()) or Phrase("Do you want to leave this table?")
        self._confirm(intents.Quit(), question, enter_agrees=True)

    def run_line(self, line: str) -> bool:
        """False if the line should stay, as when it was refused and can be corrected."""
        offered, self._offered_as_chat = self._offered_as_chat, ""
        try:
            request = understand(line, self._composer.shown.snapshot, self._composer.saved_rules)
        except MaybeChat as talk:
            if looks_mistyped(line) and line != offered:
                self._offered_as_chat = line
                self.tell(Phrase("{reason} {offer}", reason=talk.reason, offer=CHAT_OFFER), "gold")
                return False
            request = talk.chat
        except Refusal as refusal:
            self.tell(refusal.reason)
            return False
        # A move made while away only takes the seat back. It stays on the line, to be played next.
        played_next = isinstance(request, intents.ComeBack) and split(line)[0] is not Verb.BACK
        return self.carry_out(request) and not played_next

    def carry_out(self, request: Request) -> bool:
        snapshot = self._table.snapshot
        match request:
            case Ask():
                self._answer(request)
            case SaveRules(name=""):
                self._composer.begin(self._composer.voice.show(word_for(Verb.SAVE_RULES)) + " ")
            case intents.KeepWaiting() if snapshot.wait and snapshot.wait.paused:
                self.pause_dismissed = True
                return not snapshot.wait.silent or self._act(request)
            case _ if question := self._question(request):
                self._confirm(request, question)
            case _:
                return self._save(request) if isinstance(request, SaveRules) else self._act(request)
        return True

    def _question(self, request: Intent | SaveRules) -> Phrase | None:
        if self.after_match and not isinstance(request, SaveRules):
            return None
        return question_before(request, self._table.snapshot, self._composer.saved_rules)

    def _confirm(
        self, request: Intent | SaveRules, question: Phrase, enter_agrees: bool = False
    ) -> None:
        def answered(answer: bool | str) -> None:
            if isinstance(answer, str):
                self._composer.begin(answer)
            elif isinstance(request, SaveRules):
                self._save(request)
            elif isinstance(request, intents.Quit):
                self.leave()
            else:
                self._act(request)

        self._unconfirmed = request
        page = Confirmation(self._draw_table, title_for(request), question, enter_agrees)
        self._open(page, answered)

    def _act(self, intent: Intent) -> bool:
        try:
            if not self.after_match:
                self._table.act(intent)
                if isinstance(intent, intents.Quit):
                    self.early_choice = AfterMatch.LEAVE
            elif isinstance(intent, intents.Quit):
                self.after_match(AfterMatch.LEAVE)
            else:
                raise Refusal(Phrase("The match is over."))
            if isinstance(intent, intents.SetAutoPass):
                self._hooks.remember_auto_pass(intent.on)
                on, off = Phrase("Auto pass is on."), Phrase("Auto pass is off.")
                self.tell(on if intent.on else off, "good")
        except Refusal as refusal:
            self.tell(refusal.reason)
            return False
        return True

    def _save(self, request: SaveRules) -> bool:
        try:
            self.tell(self._hooks.save_rules(request.name, request.rules), "good")
            self._composer.saved_rules = self._hooks.saved_rules()
        except Refusal as refusal:
            self.tell(refusal.reason)
            return False
        return True

    def _answer(self, ask: Ask) -> None:
        composer = self._composer
        seen = composer.shown.snapshot
        if ask is Ask.HINT and seen.decision:
            self.stop()
            self.tell(Phrase("Thinking..."), "faint")
            self._hinting = asyncio.create_task(self._hint())
        elif ask is Ask.REMATCH and self.after_match:
            self.after_match(AfterMatch.REMATCH)
        elif ask is Ask.REMATCH and seen.phase is Phase.OVER:
            self.early_choice = AfterMatch.REMATCH
            self.tell(Phrase("Setting up the rematch..."), "faint")
        elif ask is Ask.MENU:
            menu = TableMenu(lambda: self._table.snapshot, composer.saved_rules, composer.voice)
            self._open(menu, self._from_menu)
        elif ask is Ask.EDIT_RULES and seen.rules:
            self._edit_rules(seen.rules, controls.may_change_table(seen))
        else:
            self._look_up(ask)

    def _edit_rules(self, rules: Rules, editable: bool) -> None:
        """This page and those of `_look_up` are loaded on first use, to open the table sooner."""
        from cli.frontends.screen.pages.rule_editor import RuleEditor

        def closed(new: Rules | None) -> None:
            self.close_overlay()
            self._composer.saved_rules = self._hooks.saved_rules()  # the editor can save rules too
            if new is not None and new != self._table.snapshot.rules:
                self._act(intents.ChangeRules(new))

        self.overlay, self._editing = (
            RuleEditor(rules, self._composer.voice, self._hooks.home, editable),
            editable,
        )
        self.overlay.close = closed

    def _look_up(self, ask: Ask) -> None:
        from cli.frontends.screen.pages.table.lookups import page_for

        if page := page_for(
            ask, self._table, self._feed, self._hooks.refresh, self._composer.voice
        ):
            self._open(page)
        else:
            self.tell(answer(ask, self._composer.shown.snapshot)[0], "")

    def _from_menu(self, line: str) -> None:
        self._composer.see(self._table.snapshot)
        (self._composer.begin if line.endswith(" ") else self.run_line)(line)

    async def _hint(self) -> None:
        composer = self._composer
        asked = composer.shown.snapshot.decision
        hint = await self._table.hint()
        self.message = None
        if hint and composer.shown.snapshot.decision == asked == self._table.snapshot.decision:
            self.tell(
                Phrase("{hint}. {reason}", hint=hint_for(hint.move), reason=hint.reason), "gold"
            )
            if not composer.draft.text:
                composer.offer(hint.move)
        self._hooks.refresh()

    def _open(self, page: Page[T], then: Callable[[T], object] = lambda _: None) -> None:
        def close(value: T | None) -> None:
            self.close_overlay()
            if value:
                then(value)

        page.close, self.overlay = close, page

    def close_overlay(self) -> None:
        if self.overlay is not None:
            self.overlay.stop()
        self.overlay, self._editing = None, False
