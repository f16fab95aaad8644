"""The loop under plain mode and JSON: the table's news goes out as lines, and commands come in."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from cli.app.launch import Launcher
from cli.client.parsing.commands import split, understand
from cli.client.table_session import TableSession
from cli.client.wording.answers import answer
from cli.client.wording.news import narrate
from cli.client.wording.requests import NAME_THE_RULES, Request, SaveRules
from cli.client.wording.vocabulary import Ask, Verb
from cli.frontends.lines import read_line
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.api.intents import ComeBack, MakeMove, Quit, SetAutoPass
from net.api.news import News, Renamed
from net.api.snapshot import Ending, Phase, Snapshot

if TYPE_CHECKING:
    from daifugo.coach.hints import Hint
    from daifugo.coach.review import RoundReview
    from net.records.verification import PlayedRound

LONGEST_HOLD = 3.0
"""Seconds for which a typed line waits for the table to be ready for it."""
LOG_LINES = 30


class LineClient(ABC):
    """A front end that writes lines and reads them. A subclass says how each thing is written."""

    def __init__(self, launcher: Launcher, session: TableSession) -> None:
        self.launcher, self.session = launcher, session
        self.saved_rules = launcher.saved_rules()
        self._arrived, self._changed = asyncio.Event(), asyncio.Event()
        self._recent = deque[News](maxlen=8 * LOG_LINES)
        self._reviewing: asyncio.Task[None] | None = None
        self._write_error: OSError | None = None

    @abstractmethod
    def show_news(self, news: Sequence[News]) -> None:
        """Called after each batch, which may hold no news but change the snapshot."""

    @abstractmethod
    def show_answer(self, *lines: Phrase) -> None: ...

    @abstractmethod
    def show_refusal(self, refusal: Refusal) -> None: ...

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
        self._recent.extend(news)
        self.show_news(news)
        for item in news:
            if isinstance(item, Renamed):
                self.launcher.renamed(item.old, item.new)
        phase = self.session.snapshot.phase
        # Piped lines are meant for the game, so a solo table keeps them until it has dealt.
        dealing_alone = self.session.address is None and phase in (Phase.LOBBY, Phase.DEALING)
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
            try:
                await self.take_line(line)
            except Refusal as refusal:
                self.show_refusal(refusal)
        if self._reviewing is not None:
            await self._reviewing
        if not self.session.autoplay:
            self.session.act(Quit())

    async def take_line(self, line: str) -> None:
        if not line.strip():
            return
        seen = self.session.snapshot
        request = understand(line, seen, self.saved_rules)
        await self.carry_out(request)
        is_move = isinstance(request, ComeBack) and split(line)[0] is not Verb.BACK
        if is_move and await self._turn_reopens(seen):
            await self.carry_out(understand(line, self.session.snapshot, self.saved_rules))

    async def carry_out(self, request: Request) -> None:
        """Raises `Refusal`."""
        snapshot = self.session.snapshot
        match request:
            case MakeMove():
                self.session.act(request)
            case Ask.HINT:
                if (hint := await self.session.hint()) is None:
                    raise Refusal(*answer(request, snapshot))
                self.show_hint(hint)
            case Ask.REPLAY if played := self.session.last_round():
                self.show_replay(played)
            case Ask.REVIEW if played := self.session.last_round():
                self._start_review(played)
            case Ask.LOG if log := self._log():
                self.show_answer(*log)
            case Ask():
                self.show_answer(*answer(request, snapshot))
            case SaveRules(name=""):
                raise Refusal(NAME_THE_RULES)
            case SaveRules(name, rules):
                self.show_answer(self.launcher.save_rules(name, rules))
                self.saved_rules = self.launcher.saved_rules()
            case _:
                self.session.act(request)
                if isinstance(request, SetAutoPass) and self.launcher.attended:
                    self.launcher.remember(auto_pass=request.on)

    async def _turn_reopens(self, seen: Snapshot) -> bool:
        """Whether a player who has just come back was in time to take this turn from their bot."""
        if seen.view is None or seen.view.round.turn != seen.view.seat:
            return False
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_HOLD):
                while (now := self.session.snapshot).round == seen.round:
                    if now.decision is not None:
                        return True
                    self._changed.clear()
                    await self._changed.wait()
        return False

    def _start_review(self, played: "PlayedRound") -> None:
        """It takes seconds, so commands go on being read meanwhile."""
        from cli.client.replay import last_view

        if (view := last_view(played, self.session.snapshot.me)) is None:
            raise Refusal(*answer(Ask.REVIEW, self.session.snapshot))

        async def review() -> None:
            self.show_review(played, await self.session.review(view))

        if self._reviewing is None or self._reviewing.done():
            self._reviewing = asyncio.create_task(review())

    def _log(self) -> list[Phrase]:
        me = self.session.snapshot.me
        return [line.text for news in self._recent for line in narrate(news, me)][-LOG_LINES:]
