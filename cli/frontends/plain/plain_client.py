"""Plain mode at a table, from sitting down to leaving."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from cli.app.launch import Launcher
from cli.client.hearing import Heard
from cli.client.inputs import Done, Typed
from cli.client.inviting import Inviter, Poster
from cli.client.table_session import TableSession
from cli.client.wording.actions import hint_for
from cli.client.wording.coaching import review_lines
from cli.client.wording.ending import final_standings
from cli.client.wording.news import farewell
from cli.client.wording.prompts import prompt
from cli.frontends.client_loop import LineClient
from cli.frontends.phones.service import Phones
from cli.frontends.plain.announcer import Announcer
from cli.frontends.plain.dialogue import in_words, tell
from cli.frontends.plain.replay_reader import PlainReplay
from daifugo.phrase import Phrase
from net.api.news import News
from net.api.snapshot import Ending, Outcome, Snapshot
from net.records.verification import PlayedRound

if TYPE_CHECKING:
    from daifugo.coach.hints import Hint
    from daifugo.coach.review import RoundReview
    from net.runtime.session import Session


async def play(launcher: Launcher, starting: Awaitable["Session | None"]) -> Ending | None:
    if (session := await starting) is None:
        return None
    try:
        async with Phones(session, launcher) as phones:
            ending = await PlainClient(launcher, session, phones=phones).run()
    finally:
        if not session.snapshot.winners:  # The end of the match has told them already.
            tell(launcher, *standings_on_leaving(session.snapshot))
    if ending.outcome is not Outcome.REFUSED:
        tell(launcher, farewell(ending))
    return ending


def standings_on_leaving(snapshot: Snapshot) -> Iterator[Phrase]:
    if snapshot.results or any(snapshot.scores.values()):
        yield Phrase("Standings:")
        yield from final_standings(snapshot.scores)


class PlainClient(LineClient):
    input = Typed

    def __init__(
        self,
        launcher: Launcher,
        session: TableSession,
        coach: Callable[[], Phrase | None] = lambda: None,
        phones: Inviter | None = None,
    ) -> None:
        super().__init__(launcher, session, phones)
        self._announcer = Announcer(session.now, coach, launcher.attended)
        self._replay: PlainReplay | None = None
        """While it is open, it takes the typed lines."""

    def show_news(self, news: Sequence[News], heard: Heard) -> None:
        view = self.controller.view()
        if heard.timed_out:
            self.show_answer(Phrase("Time is up, so a move is made for you."))
        # A turn is read out, so only a nudge or a sleeping phone needs the bell.
        rings = heard.nudged or heard.calls_a_guest
        if rings and self.launcher.attended and self.launcher.preferences.bell:
            self.write(["\a"])
        if self._replay is not None and (view.my_turn or heard.new_deal):
            self._replay = None
            self.show_answer(Phrase("The replay is closed, because the game goes on."))
        self.show_answer(*self._announcer.lines(news, heard, view))

    def show_answer(self, *lines: Phrase) -> None:
        self.write(in_words(self.launcher, lines))

    def show_refusal(self, reason: Phrase) -> None:
        self.show_answer(reason)

    def show_done(self, done: Done) -> None:
        if done.acknowledgement is not None:
            self.show_answer(done.acknowledgement)

    def show_poster(self, poster: Poster) -> None:
        self.show_answer(*poster.lines)

    def show_hint(self, hint: "Hint") -> None:
        self.show_answer(hint_for(hint.move), hint.reason)

    def show_replay(self, played: PlayedRound) -> None:
        self._replay = PlainReplay([played])
        self.show_answer(*self._replay.opening())

    def show_review(self, played: PlayedRound, review: "RoundReview") -> None:
        self.show_answer(*(line.text for line in review_lines(review)))

    async def take_line(self, line: str) -> None:
        if self._replay is None:
            await super().take_line(line)
            return
        if (lines := self._replay.answer(line)) is None:
            self._replay = None
        self.show_answer(*lines or [prompt(self.controller.view().at)])
