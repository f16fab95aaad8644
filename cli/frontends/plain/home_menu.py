"""The home menu: numbered choices, with the tables on this network added as they are found."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import date, datetime
from functools import partial
from typing import TYPE_CHECKING

from cli.args.usage import read_date
from cli.client import commands
from cli.client.commands import SPELLINGS
from cli.client.season import ALL_TIME, FIRST_DAY, NEW_SEASON
from cli.client.wording.news import farewell, standings
from cli.client.wording.rules import rules_in_force
from cli.client.wording.vocabulary import fold
from cli.frontends.lines import read_line
from cli.frontends.plain.dialogue import ask_name, numbered, pick, tell
from cli.frontends.plain.plain_client import PlainClient, play, standings_on_leaving
from cli.frontends.plain.replay_reader import replay
from cli.i18n import LANGUAGES
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.api.snapshot import Outcome
from net.protocol.settings import rules_of
from net.wire.names import appearance

if TYPE_CHECKING:
    from cli.app.launch import Launcher
    from net.api.summary import Summary
    from net.lan.discovery.browser import Browser
    from net.lan.discovery.listing import Listing
    from net.runtime.session import Session

MenuAction = Callable[[], Awaitable[None]]

_LISTED = 9


async def home(launcher: "Launcher") -> None:
    """Until the person quits or the input ends."""
    tell(launcher, Phrase("Welcome to Daifugo, the game of Rich Man, Poor Man."))
    if launcher.preferences.name is None and await ask_name(launcher) is None:
        return
    while action := await HomeMenu(launcher).choose():
        try:
            await action()
        except Refusal as refusal:
            tell(launcher, refusal.reason)


class HomeMenu:
    """One showing of the menu. A number never changes its meaning once it has been read out."""

    def __init__(self, launcher: "Launcher") -> None:
        self._launcher = launcher
        self._browser: Browser | None = None
        self._tables: dict[bytes, Listing] = {}
        self._trouble: Phrase | None = None
        self._actions: list[tuple[Phrase, MenuAction]] = [
            (Phrase("Play alone against bots"), lambda: _sit(launcher, launcher.solo())),
            (Phrase("Open a new table"), lambda: _sit(launcher, launcher.new())),
            (Phrase("Resume a match"), partial(_resume, launcher)),
            (Phrase("History and replays"), partial(_history, launcher)),
            (Phrase("How to play"), partial(_how_to_play, launcher)),
            (Phrase("Change your name"), partial(_rename, launcher)),
            (Phrase("Change the language"), partial(_change_language, launcher)),
            (Phrase("Learn to play: a guided game"), partial(_learn, launcher)),
            (Phrase("The season: matches added up"), partial(_season, launcher)),
            (Phrase("Play with phones"), lambda: _sit(launcher, launcher.new(phones=True))),
        ]

    async def choose(self) -> MenuAction | None:
        """None to quit."""
        self._read_out()
        browsing = asyncio.ensure_future(self._browse())
        try:
            while (line := await read_line()) is not None:
                if SPELLINGS.get(fold(line).strip()) is commands.QUIT:
                    break
                if action := self._action_for(line.strip()):
                    return action
                self._read_out()
        finally:
            browsing.cancel()
            await asyncio.wait([browsing])
        return None

    def _read_out(self) -> None:
        tell(self._launcher, Phrase("{name}, type a number, or quit.", name=self._launcher.name))
        tell(self._launcher, *numbered([label for label, _ in self._actions]))
        for listing in self._browser.tables if self._browser else ():
            self._offer(listing)
        tell(
            self._launcher,
            Phrase(
                "Tables on this network are added as they are found. You can type HOST:PORT too."
            ),
        )

    def _action_for(self, line: str) -> MenuAction | None:
        first, _, rest = line.replace("\u3000", " ").partition(" ")
        watch = SPELLINGS.get(fold(first)) is commands.WATCH and bool(rest)
        line = rest.strip() if watch else line
        if SPELLINGS.get(fold(line)) is commands.RULES:
            return partial(_how_to_play, self._launcher)
        numbers = {str(at): action for at, (_, action) in enumerate(self._actions, 1)}
        if fold(line) in numbers and not watch:
            return numbers[fold(line)]
        target: Listing | str | None = line if ":" in line else None
        for listing in self._tables.values():
            if appearance(line) in (str(self._number(listing)), appearance(listing.table)):
                target = listing
        if target is None:
            return None
        return lambda: _sit(self._launcher, self._launcher.join(target, watch))

    async def _browse(self) -> None:
        try:
            async with self._launcher.browser(self._changed) as self._browser:
                self._changed()
                await asyncio.Event().wait()
        except Refusal as refusal:
            tell(self._launcher, refusal.reason)

    def _changed(self) -> None:
        if self._browser is None:
            return
        for listing in self._browser.tables:
            is_new = listing.match not in self._tables
            self._tables[listing.match] = listing
            if is_new:
                self._offer(listing)
        if (trouble := self._browser.trouble) is not None and trouble != self._trouble:
            self._trouble = trouble
            tell(self._launcher, trouble)

    def _number(self, listing: "Listing") -> int:
        return len(self._actions) + 1 + list(self._tables).index(listing.match)

    def _offer(self, listing: "Listing") -> None:
        number, table = self._number(listing), listing.table
        with_names = Phrase(
            "{number}. Join table {table}, with {names}. To only watch, type watch {number}",
            number=number,
            table=table,
            names=listing.players,
        )
        without = Phrase(
            "{number}. Join table {table}. To only watch, type watch {number}",
            number=number,
            table=table,
        )
        tell(self._launcher, with_names if listing.players else without)


async def _rename(launcher: "Launcher") -> None:
    await ask_name(launcher)


async def _change_language(launcher: "Launcher") -> None:
    if code := await pick(launcher, [(name, code) for code, name in LANGUAGES.items()]):
        launcher.remember(lang=code)


async def _how_to_play(launcher: "Launcher") -> None:
    tell(launcher, *rules_in_force(rules_of(launcher.settings().rules)))


async def _learn(launcher: "Launcher") -> None:
    from cli.client.tutorial.guide import Guide
    from cli.client.tutorial.lessons import NEXT_GAMES, WHAT_NEXT

    table, pace = (
        launcher.preferences.voice.say(Phrase("Learn to play")),
        1.5 * launcher.preferences.pace,
    )
    guide = Guide(launcher.name, table, pace, typed=True)
    client = PlainClient(launcher, guide, guide.coach)
    client.receive(())
    ending = await client.run()
    tell(launcher, *standings_on_leaving(guide.snapshot))
    if ending.reason is not None:
        tell(launcher, ending.reason)
    if guide.snapshot.results:
        tell(launcher, WHAT_NEXT)
        if preset := await pick(launcher, [(game.in_words, game.preset) for game in NEXT_GAMES]):
            await _sit(launcher, launcher.solo(launcher.settings_with(preset)))


async def _season(launcher: "Launcher") -> None:
    while True:
        season = await asyncio.to_thread(launcher.season)
        tell(launcher, *season.in_words())
        choices: list[tuple[Phrase, MenuAction]] = [(NEW_SEASON, partial(_begin_season, launcher))]
        if season.start:
            choices.append((ALL_TIME, partial(_count_all_time, launcher)))
        if (action := await pick(launcher, choices)) is None:
            return
        await action()


async def _begin_season(launcher: "Launcher") -> None:
    today = date.today()
    tell(launcher, FIRST_DAY, Phrase("Enter alone makes it {date}.", date=today))
    if (line := await read_line()) is not None:
        launcher.remember(season_start=read_date(line) if line.strip() else today)


async def _count_all_time(launcher: "Launcher") -> None:
    launcher.remember(season_start=None)


async def _sit(launcher: "Launcher", opening: Awaitable["Session"]) -> None:
    ending = await play(launcher, opening)
    if ending is not None and ending.outcome is Outcome.REFUSED:
        tell(launcher, farewell(ending))


async def _resume(launcher: "Launcher") -> None:
    matches = [match for match in launcher.history() if match.resumable]
    if not matches:
        tell(launcher, Phrase("There is no match to resume."))
    elif match := await pick(launcher, [(_described(match), match) for match in matches[:_LISTED]]):
        await _sit(launcher, launcher.resume(match))


async def _history(launcher: "Launcher") -> None:
    matches = launcher.history()
    if not matches:
        tell(launcher, Phrase("You have not played any matches yet."))
    elif match := await pick(launcher, [(_described(match), match) for match in matches[:_LISTED]]):
        await replay(launcher, await asyncio.to_thread(launcher.rounds, match))


def _described(match: "Summary") -> Phrase:
    return Phrase(
        "{table}, {when}. Rounds: {count}. {scores}",
        table=match.table,
        when=f"{datetime.fromtimestamp(match.when):%Y-%m-%d %H:%M}",
        count=match.played,
        scores=standings(dict(match.standings)),
    )
