"""Plain mode at a table. A line has no preview, so this asks before one can do harm."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from cli.app.launch import Launcher
from cli.client.parsing.commands import MaybeChat, split
from cli.client.table_session import TableSession
from cli.client.wording.actions import hint_for, warnings
from cli.client.wording.coaching import review_lines
from cli.client.wording.confirmations import CHAT_OFFER, question_before
from cli.client.wording.descriptions import describe_request
from cli.client.wording.prompts import prompt
from cli.client.wording.requests import Request
from cli.client.wording.vocabulary import Verb, agrees
from cli.frontends.client_loop import LineClient
from cli.frontends.plain.announcer import Announcer
from cli.frontends.plain.output import in_words
from cli.frontends.plain.replay import PlainReplay
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.api import intents
from net.api.intents import MakeMove
from net.api.news import Dealt, News, Nudged
from net.api.snapshot import Decision, Snapshot
from net.records.verification import PlayedRound

if TYPE_CHECKING:
    from daifugo.coach.hints import Hint
    from daifugo.coach.review import RoundReview

_WITHOUT_NEWS = (intents.PassAll, intents.SetAutoPass, intents.SetBotLevel)
"""The table does not announce these, so plain mode acknowledges them itself."""


class _Asked(NamedTuple):
    """The person's next line may agree to this request."""

    request: Request
    question: Phrase | None = None


class PlainClient(LineClient):
    def __init__(
        self,
        launcher: Launcher,
        session: TableSession,
        coach: Callable[[], Phrase | None] = lambda: None,
    ) -> None:
        super().__init__(launcher, session)
        self._announcer = Announcer(session, coach)
        self._announcer.auto_pass = launcher.auto_pass
        self._asked: _Asked | None = None
        self._replay: PlainReplay | None = None
        """While it is open, it takes the typed lines."""
        self._unanswered: Decision | None = None
        """This person's latest turn, if they have typed no move for it."""
        self._missed: Decision | None = None
        """A turn that ended with no move typed. Their next move may have been meant for it."""
        self._turn_ends: float | None = None
        self._doubted: MakeMove | None = None

    @property
    def is_asking(self) -> bool:
        return self._asked is not None

    def show_news(self, news: Sequence[News]) -> None:
        now = self.session.snapshot
        self._follow_turns(now)
        nudged = any(isinstance(item, Nudged) and item.name == now.me for item in news)
        if nudged and self.launcher.attended and self.launcher.preferences.bell:
            self.write(["\a"])
        if self._replay is not None and (now.decision or any(isinstance(it, Dealt) for it in news)):
            self._replay = None
            self.show_answer(Phrase("The replay is closed, because the game goes on."))
        self.show_answer(*self._announcer.lines(news))

    def show_answer(self, *lines: Phrase) -> None:
        self.write(in_words(self.launcher, lines))

    def show_refusal(self, refusal: Refusal) -> None:
        self.show_answer(refusal.reason)
        if isinstance(refusal, MaybeChat) and self.session.address is not None:
            self._asked = _Asked(refusal.chat)
            self.show_answer(CHAT_OFFER)

    def show_hint(self, hint: "Hint") -> None:
        self.show_answer(hint_for(hint.move), hint.reason)

    def show_replay(self, played: PlayedRound) -> None:
        self._replay = PlainReplay([played])
        self.show_answer(*self._replay.opening())

    def show_review(self, played: PlayedRound, review: "RoundReview") -> None:
        self.show_answer(*(line.text for line in review_lines(review)))

    async def take_line(self, line: str) -> None:
        asked, self._asked = self._asked, None
        if self._replay is not None:
            if (lines := self._replay.answer(line)) is None:
                self._replay = None
            self.show_answer(*lines or [prompt(self.session.snapshot)])
        elif asked is not None and _agrees_to(asked.request, line):
            await self._carry_out_agreed(asked)
        elif asked is not None and (agrees(line) is False or not line.strip()):
            self.show_answer(Phrase("Nothing has changed."))
        elif not line.strip():
            self.show_answer(prompt(self.session.snapshot))
        else:
            await super().take_line(line)

    async def carry_out(self, request: Request) -> None:
        now = self.session.snapshot
        if question := self._question_before(request):
            self._asked = _Asked(request, question)
            self.show_answer(question, Phrase("Type yes or no."))
        elif isinstance(request, MakeMove) and (doubts := self._doubts(request, now)):
            self._doubted = request
            self.show_answer(*doubts, Phrase("If you mean it, type it again."))
        else:
            await self._send(request)

    async def _carry_out_agreed(self, asked: _Asked) -> None:
        """If the table has moved on so that more would be lost than was said, ask again."""
        if self._question_before(asked.request) in (None, asked.question):
            await self._send(asked.request)
        else:
            await self.carry_out(asked.request)

    def _question_before(self, request: Request) -> Phrase | None:
        """A script is asked nothing."""
        if not self.launcher.attended:
            return None
        return question_before(request, self.session.snapshot, self.saved_rules)

    async def _send(self, request: Request) -> None:
        if isinstance(request, MakeMove | intents.PassAll | intents.StepAway):
            self._unanswered = self._missed = None
        await super().carry_out(request)
        if isinstance(request, intents.SetAutoPass):
            self._announcer.auto_pass = request.on
        if isinstance(request, _WITHOUT_NEWS):
            done = describe_request(request, self.session.snapshot)
            self.show_answer(Phrase("OK. {action}.", action=done))

    def _follow_turns(self, now: Snapshot) -> None:
        if self._unanswered not in (None, now.decision):
            self._missed = self._unanswered
            if self._turn_ends is not None and self._turn_ends <= self.session.now():
                self.show_answer(Phrase("Time is up, so a move is made for you."))
        typing = now.decision is not None and not self._announcer.moves_by_itself(now)
        self._unanswered, self._turn_ends = now.decision if typing else None, now.turn_ends

    def _doubts(self, meant: MakeMove, now: Snapshot) -> tuple[Phrase, ...]:
        """Why this move must be typed twice: it is a foul, or may be meant for an earlier pile."""
        if meant == self._doubted:
            return ()
        doubts = warnings(now.view.preview(meant.move)) if now.view else ()
        if self._missed not in (None, meant.decision):
            return (Phrase("Your last turn went by, and the pile has changed since."), *doubts)
        return doubts


def _agrees_to(request: Request, line: str) -> bool:
    """Enter alone sends chat, but never does what cannot be undone."""
    if isinstance(request, intents.Say) and (not line.strip() or split(line) == (Verb.SAY, "")):
        return True
    return agrees(line) is True
