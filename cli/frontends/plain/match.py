"""A match in plain mode, from sitting down to the standings, and the rematches after it."""

from collections.abc import Awaitable, Iterator
from contextlib import closing

from cli.app.launch import Launcher
from cli.app.rematch import rematch
from cli.client import commands
from cli.client.inputs import Answered, Asked, Done, LookBack, Refused, Typed
from cli.client.wording.ending import final_standings, honours_in_words
from cli.client.wording.news import farewell
from cli.frontends.lines import read_line
from cli.frontends.plain.output import tell
from cli.frontends.plain.replay import step_through
from cli.frontends.plain.table import PlainClient
from daifugo.engine.view import View
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.api.intents import Quit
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
    launcher, controller = client.launcher, client.controller
    controller.end()
    while True:
        tell(launcher, Phrase("Type rematch, replay, review or quit."))
        if (line := await read_line()) is None:
            return None
        match controller.handle(Typed(line), controller.view()):
            case Done(Quit()):
                return None
            case Done() as done:
                client.show_done(done)
            case Answered(commands.REMATCH):
                try:
                    return await rematch(launcher, ended)
                except Refusal as refusal:
                    tell(launcher, refusal.reason)
            case LookBack(played, None):
                await step_through(launcher, [played])
            case LookBack(played, View() as view):
                with closing(BotThread()) as coach:  # The session's own has stopped with it.
                    client.show_review(played, await coach.review(view))
            case Asked(lines) | Answered(_, lines):
                tell(launcher, *lines)
            case Refused(reason):
                tell(launcher, reason)
