"""One guest's controller, as a phone drives it: numbered views out, and taps in.

A tap names the view that it was made on, and is read against that view. It also has an id of its
own, so that the page can send it until it hears an answer.
"""

import asyncio
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, TypeVar

import msgspec

from cli.client import commands
from cli.client.controller import Controller
from cli.client.hearing import LAST_PLAY, Banner
from cli.client.inputs import Answer, Answered, LookBack, Order, Pick, Refused, Reply, Thinking
from cli.client.offering import Kind
from cli.client.table_session import TableSide
from cli.client.view import TableView
from cli.client.wording.coaching import review_lines
from cli.client.wording.line import Line, Tone
from cli.frontends.phones.view_json import Json, key_of, line_json, offers_in, view_json
from cli.i18n import Style, Voice
from daifugo.engine.view import View
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.api.news import News
from net.api.snapshot import Snapshot

REMEMBERED = 8
"""How many views can still be answered, and how many taps are known if they come again."""
LINES_SENT = 30
"""Of the log's latest lines, and as many of its latest chat."""

Version = tuple[str, int]
"""A view's number, after a word that differs each time the program starts."""
_K = TypeVar("_K")
_V = TypeVar("_V")


class _Tap(msgspec.Struct, frozen=True, tag_field="kind", tag=str.lower):
    id: Annotated[str, msgspec.Meta(max_length=32)]
    seen: Version


class Picked(_Tap, frozen=True):
    cards: frozenset[str]


class Pressed(_Tap, frozen=True):
    offer: Annotated[int, msgspec.Meta(ge=0)]
    cards: frozenset[str] = frozenset()
    """What the page showed as picked, which can be ahead of the view."""
    text: str = ""


class Decided(_Tap, frozen=True):
    yes: bool


class Wrote(_Tap, frozen=True):
    text: str


PhoneInput = Picked | Pressed | Decided | Wrote


class PhoneGuest:
    def __init__(self, session: TableSide) -> None:
        self._session, self._controller = session, Controller(session)
        self._version: Version = secrets.token_hex(4), 0
        self._sent: dict[Version, TableView] = {}
        self._replies: dict[str, Reply] = {}
        self._changed = asyncio.Event()
        self._lines_heard = self._bells = 0
        self._lines_said: dict[tuple[int, str], Json] = {}
        """By number and language. Saying them all again would be a quarter of a view's cost."""
        self._banners: list[tuple[int, Banner]] = []
        self._thinking: asyncio.Task[None] | None = None
        """A hint or a review can take longer than a request may, so it comes in a later view."""
        self._review: tuple[Phrase, ...] = ()
        self._last_play: Snapshot | None = None
        self.closed = False
        self._unsubscribe = session.subscribe(self._hear)

    # Views

    async def has_news(self, after: Version | None, patience: float) -> bool:
        """Waits until there is a later view than this one."""
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                while after == self._version:
                    await self._changed.wait()
        return after != self._version

    def json(self, voice: Voice) -> Json:
        view = self._sent.get(self._version) or self._controller.view(self._last_play)
        _remember(self._sent, self._version, view)
        deadline = view.deadline
        shown = view_json(view, voice) | {
            "version": self._version,
            "secondsLeft": None if deadline is None else deadline - self._session.now(),
            "log": self._log(view, voice),
            "banners": [_banner_json(*numbered, voice) for numbered in self._banners],
            "review": [*map(voice.say, self._review)],
            "bells": self._bells,
            "ended": self.closed,
        }
        if self.closed:
            prompt = Phrase("The computer has left the table. If it comes back, so will you.")
            shown |= {"prompt": voice.say(prompt), "myTurn": False, "offers": [], "question": None}
        return shown

    def close(self) -> None:
        self.closed, self._last_play = True, None
        self._unsubscribe()
        self._stop_thinking()
        self._move_on()

    def _move_on(self) -> None:
        """Whatever may have changed the view gives it a new number."""
        self._version = self._version[0], self._version[1] + 1
        self._changed.set()
        self._changed.clear()

    def _log(self, view: TableView, voice: Voice) -> list[Json]:
        lines = list(enumerate(view.log, self._lines_heard - len(view.log)))
        chat = [each for each in lines[:-LINES_SENT] if each[1].tone is Tone.CHAT]
        before, self._lines_said = self._lines_said, {}
        for number, line in chat[-LINES_SENT:] + lines[-LINES_SENT:]:
            key = number, voice.language
            self._lines_said[key] = before.get(key) or _logged(number, line, voice)
        return [*self._lines_said.values()]

    def _hear(self, news: Sequence[News]) -> None:
        heard = self._controller.hear(news)
        self._lines_heard += len(heard.lines)
        self._bells += heard.bell
        if heard.banners or heard.new_deal:
            self._banners = [(self._lines_heard, banner) for banner in heard.banners[-2:]]
        if heard.last_play or heard.new_deal:
            self._last_play = heard.last_play
        if heard.new_deal:
            self._stop_thinking()
        if heard.last_play:
            asyncio.get_running_loop().call_later(LAST_PLAY, self._show_results, heard.last_play)
        self._move_on()

    def _show_results(self, last_play: Snapshot) -> None:
        if self._last_play is last_play:
            self._last_play = None
            self._move_on()

    # Taps

    def take(self, tap: PhoneInput) -> tuple[Phrase, ...]:
        """Gives the lines that answer it, if it asked something. Raises `Refusal`."""
        if tap.id not in self._replies and not self.closed:
            _remember(self._replies, tap.id, self._handle(tap))
            self._move_on()
        match self._replies.get(tap.id):
            case Refused(reason):
                raise Refusal(reason)
            case Answered(lines=lines):
                return lines
        return ()

    def _handle(self, tap: PhoneInput) -> Reply:
        if (seen := self._sent.get(tap.seen)) is None:
            return Refused(Phrase("The table has moved on. Look again."))
        _remember(self._sent, tap.seen, seen)  # More taps on it may be waiting their turn.
        match tap:
            case Picked(cards=keys):
                return self._pick(keys, seen)
            case Pressed():
                return self._press(tap, seen)
            case Decided(yes=yes):
                return self._controller.handle(Answer(yes), seen)
            case Wrote(text=text):
                return self._controller.handle(Order(commands.SAY, text), seen)

    def _pick(self, keys: frozenset[str], seen: TableView) -> Reply:
        slots = frozenset(card.slot for card in seen.hand if key_of(card.slot) in keys)
        return self._controller.handle(Pick(slots), seen)

    def _press(self, tap: Pressed, seen: TableView) -> Reply:
        if tap.offer >= len(offers := offers_in(seen)):
            return None
        offer = offers[tap.offer]
        input = offer.input
        if offer.kind is Kind.MOVE and tap.cards != set(map(key_of, seen.picked)):
            # The thumb was quicker than the preview. A move with a warning waits for another tap.
            self._pick(tap.cards, seen)
            view = self._controller.view(seen.snapshot)
            unwarned = view.preview is not None and not view.preview.warnings
            input = next(
                (it.input for it in view.offers if it.kind is Kind.MOVE and unwarned), None
            )
        elif offer.needs_text and offer.command is not None:
            input = Order(offer.command, tap.text)
        reply = None if input is None else self._controller.handle(input, seen)
        match reply:
            case Thinking() if self._thinking is None or self._thinking.done():
                self._thinking = asyncio.create_task(self._give_hint())
            case LookBack(review=played) if played is not None:
                self._stop_thinking()
                self._controller.notice = Line(Phrase("Thinking..."), Tone.QUIET)
                self._thinking = asyncio.create_task(self._give_review(played))
        return reply

    async def _give_hint(self) -> None:
        await self._controller.hint()
        self._move_on()

    async def _give_review(self, played: View) -> None:
        self._review = tuple(it.text for it in review_lines(await self._session.review(played)))
        self._controller.notice = None
        self._move_on()

    def _stop_thinking(self) -> None:
        if self._thinking is not None:
            self._thinking.cancel()
        self._thinking, self._review = None, ()


def _logged(number: int, line: Line, voice: Voice) -> Json:
    aloud = replace(voice, style=Style.WORDS).say(line.text)
    return {"number": number, "aloud": aloud, **line_json(line, voice)}


def _banner_json(number: int, banner: Banner, voice: Voice) -> Json:
    headline = voice.show(banner.headline or "")
    text = voice.say(banner.text).removeprefix(headline).lstrip()
    return {"number": number, "headline": headline, "text": text}


def _remember(recent: dict[_K, _V], key: _K, value: _V) -> None:
    recent.pop(key, None)
    recent[key] = value
    if len(recent) > REMEMBERED:
        del recent[next(iter(recent))]
