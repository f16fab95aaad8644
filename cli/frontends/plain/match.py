"""A match in plain mode, from sitting down to the standings, and the rematches after it."""

from collections.abc import Awaitable, Iterator
from contextlib import closing

from cli.app.launch import Launcher
from cli.app.rematch import rematch
from cli.client.parsing.commands import split
from cli.client.replay import last_view
from cli.client.wording.answers import answer
from cli.client.wording.coaching import review_lines
from cli.client.wording.ending import final_standings, honours_in_words
from cli.client.wording.news import farewell
from cli.client.wording.vocabulary import Ask, Verb
from cli.frontends.lines import read_line
from cli.frontends.plain.output import tell
from cli.frontends.plain.replay import step_through
from cli.frontends.plain.table import PlainClient
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.api.snapshot import Ending, Outcome, Snapshot
from net.runtime.bot_thread import BotThread
from net.runtime.session import Session


async def play(launcher: Launcher, starting: Awaitable[Session | None]) -> Ending | None:
    session, ending = await starting, None
    while session is not None:
        client = PlainClient(launcher, session)
        ending = await _play_to_the_end(client)
        won = ending.outcome is Outcome.FINISHED and session.snapshot.winners
        session = await _after_the_end(client, session) if won and launcher.attended else None
    return ending


def standings_on_leaving(snapshot: Snapshot) -> Iterator[Phrase]:
    if snapshot.results or any(snapshot.scores.values()):
        yield Phrase("Standings:")
        yield from final_standings(snapshot.scores)


async def _play_to_the_end(client: PlainClient) -> Ending:
    try:
        ending = await client.run()
    finally:
        tell(client.launcher, *standings_on_leaving(client.session.snapshot))
    if ending.outcome is Outcome.FINISHED:
        tell(client.launcher, *honours_in_words(client.session.snapshot.results))
    if ending.outcome is not Outcome.REFUSED:
        tell(client.launcher, farewell(ending))
    return ending


async def _after_the_end(client: PlainClient, ended: Session) -> Session | None:
    """The rematch, or None if the person leaves."""
    while True:
        tell(client.launcher, Phrase("Type rematch, replay, review or quit."))
        if (line := await read_line()) is None or (command := split(line)[0]) is Verb.QUIT:
            return None
        try:
            match command:
                case Ask.REMATCH:
                    return await rematch(client.launcher, ended)
                case Ask.REPLAY if played := ended.last_round():
                    await step_through(client.launcher, [played])
                case Ask.REVIEW:
                    tell(client.launcher, *await _review(ended))
                case Ask() | Verb.SAVE_RULES:
                    await client.take_line(line)
                case None if client.is_asking:
                    await client.take_line(line)
        except Refusal as refusal:
            tell(client.launcher, refusal.reason)


async def _review(ended: Session) -> list[Phrase]:
    played = ended.last_round()
    if played is None or (view := last_view(played, ended.snapshot.me)) is None:
        return list(answer(Ask.REVIEW, ended.snapshot))
    with closing(BotThread()) as coach:  # The session's own thread has stopped with it.
        return [line.text for line in review_lines(await coach.review(view))]
