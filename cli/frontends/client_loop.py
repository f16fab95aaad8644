"""The loop under plain mode and JSON: the table's news goes out as lines, and lines come in."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from cli.app.launch import Launcher
from cli.client.acts import NO_HINT_NOW
from cli.client.controller import Controller
from cli.client.hearing import Heard
from cli.client.inputs import (
    Answered,
    Asked,
    CameBack,
    Done,
    Invited,
    LookBack,
    Refused,
    Scripted,
    Thinking,
    Typed,
)
from cli.client.inviting import Inviter, Poster
from cli.client.table_session import TableSession
from cli.frontends.lines import read_line
from daifugo.engine.view import View
from daifugo.phrase import Phrase
from net.api.intents import Quit
from net.api.news import News
from net.api.snapshot import Ending, Phase, Snapshot

if TYPE_CHECKING:
    from daifugo.coach.hints import Hint
    from daifugo.coach.review import RoundReview
    from net.records.verification import PlayedRound

LONGEST_HOLD = 3.0
"""Seconds for which a typed line waits for the table to be ready for it."""


class LineClient(ABC):
    """A front end that writes lines and reads them. A subclass says how each thing is written."""

    input: type[Typed | Scripted]

    def __init__(
        self, launcher: Launcher, session: TableSession, phones: Inviter | None = None
    ) -> None:
        self.launcher, self.session = launcher, session
        self.controller = Controller(session, launcher, launcher.attended, phones)
        self._unshown = phones.poster if phones else None
        self._arrived, self._changed = asyncio.Event(), asyncio.Event()
        self._reviewing: asyncio.Task[None] | None = None
        self._write_error: OSError | None = None

    @abstractmethod
    def show_news(self, news: Sequence[News], heard: Heard) -> None:
        """Called after each batch, which may hold no news but change the snapshot."""

    @abstractmethod
    def show_answer(self, *lines: Phrase) -> None: ...

    @abstractmethod
    def show_refusal(self, reason: Phrase) -> None: ...

    @abstractmethod
    def show_done(self, done: Done) -> None: ...

    @abstractmethod
    def show_poster(self, poster: Poster) -> None: ...

    @abstractmethod
    def show_hint(self, hint: "Hint") -> None: ...

    @abstractmethod
    def show_replay(self, played: "PlayedRound") -> None: ...

    @abstractmethod
    def show_review(self, played: "PlayedRound", review: "RoundReview") -> None: ...

    async def run(self) -> Ending:
        """Until the session ends. Raises the `OSError` of an output that could not be written."""
        self.session.subscribe(self.receive)
        table = asyncio.create_task(self.session.run())
        reading = asyncio.create_task(self.read_commands())
        try:
            await asyncio.wait([table, reading], return_when=asyncio.FIRST_COMPLETED)
            if reading.done():
                reading.result()
            ending = await table
        finally:
            tasks = [task for task in (table, reading, self._reviewing) if task is not None]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        if self._write_error is not None:
            raise self._write_error
        return ending

    def receive(self, news: Sequence[News]) -> None:
        self._changed.set()
        self.show_news(news, self.controller.hear(news))
        phase = self.session.snapshot.phase
        if self._unshown and phase is not Phase.ARRIVING:
            self.show_poster(self._unshown)
            self._unshown = None
        # Piped lines are meant for the game, so a solo table keeps them until it has dealt.
        dealing_alone = phase in (Phase.LOBBY, Phase.DEALING) and self.controller.view().at.solo
        if phase is not Phase.ARRIVING and not dealing_alone:
            self._arrived.set()

    def write(self, lines: Iterable[str]) -> None:
        """If nobody reads the output any more, leave the table."""
        text = "".join(f"{line}\n" for line in lines)
        if not text or self._write_error is not None:
            return
        try:
            print(text, end="", flush=True)
        except OSError as error:
            self._write_error = error
            self.session.act(Quit())

    async def read_commands(self) -> None:
        """The end of input leaves the table, unless a bot is playing the seat."""
        with suppress(TimeoutError):
            async with asyncio.timeout(None if self.session.address is None else LONGEST_HOLD):
                await self._arrived.wait()
        while (line := await read_line()) is not None:
            await self.take_line(line)
        if self._reviewing is not None:
            await self._reviewing
        if not self.session.autoplay:
            self.session.act(Quit())

    async def take_line(self, line: str) -> None:
        seen = self.controller.view()
        match self.controller.handle(self.input(line), seen):
            case Done() as done:
                self.show_done(done)
            case Refused(reason):
                self.show_refusal(reason)
            case Asked(lines) | Answered(_, lines):
                self.show_answer(*lines)
            case Invited(poster):
                self.show_poster(poster)
            case Thinking():
                if hint := await self.controller.hint():
                    self.show_hint(hint)
                else:
                    notice = self.controller.notice
                    self.show_refusal(notice.text if notice else NO_HINT_NOW)
            case LookBack(played, None):
                self.show_replay(played)
            case LookBack(played, View() as view):
                self._start_review(played, view)
            case CameBack() if await self._turn_reopens(seen.snapshot):
                await self.take_line(line)

    async def _turn_reopens(self, seen: Snapshot) -> bool:
        """Whether a player who has just come back was in time to take this turn from their bot."""
        if seen.view is None or seen.view.round.turn != seen.view.seat:
            return False
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_HOLD):
                while (now := self.controller.view()).snapshot.round == seen.round:
                    if now.my_turn and not now.at.stepped_away:
                        return True
                    self._changed.clear()
                    await self._changed.wait()
        return False

    def _start_review(self, played: "PlayedRound", view: View) -> None:
        """It takes seconds, so commands go on being read meanwhile."""

        async def review() -> None:
            self.show_review(played, await self.session.review(view))

        if self._reviewing is None or self._reviewing.done():
            self._reviewing = asyncio.create_task(review())
