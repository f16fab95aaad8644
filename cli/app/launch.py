"""From what a person asks for to a session. Commands and home screens all start here.

The first screen waits for this module, so the engine, the store, the node and the network are
imported inside the methods that use them.
"""

import asyncio
import getpass
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any

from cli.args.arguments import Misuse, Options
from cli.args.usage import read_name
from cli.config import settings as settings_file
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.wire.names import NAME_CELLS, as_text

if TYPE_CHECKING:
    from cli.client.season import Season
    from daifugo.rules.ruleset import Rules
    from net.api.news import News
    from net.api.summary import Summary
    from net.lan.address import Contacts
    from net.lan.discovery.browser import Browser
    from net.lan.discovery.listing import Listing
    from net.protocol.settings import Settings
    from net.records.verification import PlayedMatch
    from net.runtime.session import Session
    from net.storage.home import Home, Profile


class Launcher:
    """Every method may raise `Refusal`."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.preferences = settings_file.preferences_for(options)
        self.folder = settings_file.home_folder(options)
        self.session: Session | None = None
        """The latest, which may have ended."""
        self.phones_wanted = False
        """Whether the latest session is to invite phones from its start."""

    @cached_property
    def home(self) -> "Home":
        from net.storage.home import Home

        return Home(self.folder)

    @property
    def name(self) -> str:
        return self.preferences.name or _login_name()

    @property
    def attended(self) -> bool:
        """Whether a person is at a terminal, to answer a question or give up on a wait."""
        scripted = self.options.json or self.options.autoplay
        return not scripted and sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()

    @property
    def auto_pass(self) -> bool:
        """A script makes its own passes, whatever a person has chosen on this machine."""
        return self.preferences.auto_pass if self.attended else bool(self.options.auto_pass)

    def remember(self, **changes: Any) -> None:
        """Change some preferences, for now and for the next time."""
        if changes.get("name") is not None:
            changes["name"] = read_name(changes["name"])
        self.preferences = replace(self.preferences, **changes)
        settings_file.remember(self.folder, **changes)

    def renamed(self, old: str, new: str) -> None:
        """Call this for each change of name at the table. It follows this person's own."""
        if self.name != old:
            return
        self.preferences = replace(self.preferences, name=new)
        if self.attended and settings_file.remembered(self.folder).get("name") == old:
            self.remember(name=new)

    def settings(self, options: Options | None = None) -> "Settings":
        """What the command line asks of a new table."""
        from daifugo.rules.sheets import exact_sheet
        from net.protocol.settings import Settings

        options = options or self.options
        fields = ("bots", "start_at", "rounds", "play_to", "grace", "turn_timer", "private")
        given = {key: value for key in fields if (value := getattr(options, key)) is not None}
        given["level"] = options.level or self.preferences.level
        rules = self._rules(options)
        _check_seats(options, rules)
        name = options.table or self.name
        return Settings(name, exact_sheet(rules), attended=self.attended, **given)

    def settings_with(self, preset: str) -> "Settings":
        return self.settings(replace(self.options, rules=preset, rule=()))

    def saved_rules(self) -> "dict[str, Rules]":
        from cli.config.saved_rules import saved_rules

        return saved_rules(self.folder)

    def save_rules(self, name: str, rules: "Rules") -> Phrase:
        """Returns what to tell the person."""
        from cli.config.saved_rules import save_rules

        name = save_rules(self.folder, name, rules).stem
        return Phrase("The rules are saved. To use them another time, type rule {name}", name=name)

    async def solo(self, settings: "Settings | None" = None) -> "Session":
        settings = settings or self.settings()
        # With phones the table waits for its guests, like any other.
        settings = settings if self.options.phones else alone(settings)
        return await self.open(self.home.profile(self.name), settings, None)

    async def new(
        self, settings: "Settings | None" = None, phones: bool = False, watch: bool = False
    ) -> "Session":
        profile = self.home.profile(self.name)
        return await self.open(profile, settings or self.settings(), {}, watch, phones)

    async def join(self, target: "Listing | str | None" = None, watch: bool = False) -> "Session":
        """Sit at a listed table, one of that name or address, or else the one that is meant."""
        from cli.app.finding import find
        from net.api.summary import Summary

        found = await find(self, target) if target is None or isinstance(target, str) else target
        if isinstance(found, Summary):
            return await self.resume(found, watch)
        return await self.open(
            self.home.profile(self.name, found.match), found.match, found.contacts, watch
        )

    async def resume(self, match: "Summary", watch: bool = False) -> "Session":
        contacts: Contacts | None = None if match.solo else {}
        return await self.open(
            self.home.profile(match.me, match.match), match.match, contacts, watch
        )

    @asynccontextmanager
    async def browser(self, on_change: Callable[[], None]) -> AsyncIterator["Browser"]:
        await asyncio.to_thread(import_module, "net.lan.discovery.mdns")
        from net.lan.discovery.browser import Browser

        async with Browser(self.options.interface, on_change) as browser:
            yield browser

    def history(self) -> "list[Summary]":
        """This person's matches, newest first. If no name is set, everyone's."""
        return self.home.history(self.preferences.name).matches

    def rounds(self, match: "Summary") -> "PlayedMatch":
        from net.records.verification import verify_logs

        return verify_logs(self.home.logs(match), game=match.game)

    def season(self) -> "Season":
        from cli.client.season import Season

        history = self.home.history(self.preferences.name, present_names=True, as_guest=True)
        return Season.of(history.matches, self.preferences.season_start)

    async def open(
        self,
        profile: "Profile",
        table: "Settings | bytes",
        contacts: "Contacts | None",
        watch: bool = False,
        phones: bool = False,
    ) -> "Session":
        """`open_session`, with this person's options."""
        from cli.app.opening import open_session
        from net.api.player_options import PlayerOptions

        options, mine = self.options, self.preferences
        self.phones_wanted = phones or options.phones
        player = PlayerOptions(
            watch,
            options.autoplay,
            mine.pace,
            mine.level,
            self.auto_pass,
            options.bot,
            self.attended,
        )
        self.session = await open_session(profile, table, contacts, player, options)
        if self.attended:
            self.session.subscribe(self._remember_last_rules)
        return self.session

    def _rules(self, options: Options) -> "Rules":
        """A person who names no rules gets the last ones played. A script gets the default."""
        from cli.config.saved_rules import last_rules, load_rules

        unnamed = self.attended and options.rules is None and not options.rule
        last = last_rules(self.folder) if unnamed else None
        return last or load_rules(options.rules, options.rule, self.folder)

    def _remember_last_rules(self, news: "Sequence[News]") -> None:
        from cli.config.saved_rules import remember_last_rules
        from net.api.news import Dealt

        for item in news:
            if isinstance(item, Dealt):
                with suppress(Refusal):  # Not worth stopping a game for.
                    remember_last_rules(self.folder, item.lineup.rules)


def alone(settings: "Settings") -> "Settings":
    """The settings for a solo table, at which bots take the seats that it would wait for."""
    from msgspec.structs import replace

    bots = max(settings.bots, (settings.start_at or 1) - 1)
    return replace(settings, bots=bots, start_at=1, attended=False)


def same_settings(one: "Settings", other: "Settings") -> bool:
    """A match from an older version spells the same rules differently."""
    from msgspec.structs import replace

    from net.protocol.settings import rules_of

    return rules_of(one.rules) == rules_of(other.rules) and replace(one, rules=other.rules) == other


def _check_seats(options: Options, rules: "Rules") -> None:
    asked = {
        "--bots": 1 + (options.bots or 0),
        "--bot": 1 + len(options.bot),
        "--start-at": options.start_at or 0,
    }
    for option, seats in asked.items():
        if seats > rules.max_players:
            reason = Phrase(
                "{option} asks for {seats} seats. One deck has 7. For 12, add: --rule decks=2",
                option=option,
                seats=seats,
            )
            raise Misuse(reason)


def _login_name() -> str:
    try:
        return read_name(as_text(getpass.getuser())[:NAME_CELLS])
    except (KeyError, ImportError, OSError, Refusal):
        return "Player"
