"""Every command and option, described once, for the parser and for `--help`."""

import os
import re
import unicodedata
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from cli.i18n import LANGUAGES
from daifugo.bots.levels import LEVELS, bot_named
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from daifugo.seats import MOST_PLAYERS
from net.wire.names import check_visible_name

THEMES = ("auto", "dark", "light")
FORMATS = ("csv", "json")
SEPARATORS = {",": ",", ";": ";", "tab": "\t"}
LONGEST_PACE = 60


class Subcommand(NamedTuple):
    name: str
    operands: str
    about: Phrase
    fewest: int = 0
    """How many operands it must have."""

    @property
    def usage(self) -> str:
        return "daifugo" if self.name == "home" else f"daifugo {self.name} {self.operands}".rstrip()


class Flag(NamedTuple):
    name: str
    value: str
    """The placeholder for its value in the help. Empty for a switch."""
    about: Phrase
    read: Callable[[str], object] = str
    commands: tuple[str, ...] = ()
    """The only commands that it affects, if it is not for all."""
    variable: str | None = None
    """The environment variable that gives its value when the flag is absent."""
    repeats: bool = False
    personal: bool = False
    """Any other command accepts and ignores it, so that an alias can carry it."""

    @property
    def field(self) -> str:
        return self.name.removeprefix("--").removeprefix("no-").replace("-", "_")

    def affects(self, command: str) -> bool:
        return not self.commands or command in self.commands


def read_name(text: str) -> str:
    """A typed name in NFC, so that it is the same on every system. Raises `Refusal`."""
    return check_visible_name(unicodedata.normalize("NFC", text.strip()))


def read_date(text: str) -> date:
    """Year first, or day first with dots as in Finland. Raises `Refusal`."""
    text = "".join(unicodedata.normalize("NFKC", text).split())
    found = re.fullmatch(r"(?P<y>\d{4})[-/.年](?P<m>\d\d?)[-/.月](?P<d>\d\d?)日?", text)
    found = found or re.fullmatch(r"(?P<d>\d\d?)\.(?P<m>\d\d?)\.(?P<y>\d{4})", text)
    if found:
        with suppress(ValueError):
            return date(int(found["y"]), int(found["m"]), int(found["d"]))
    raise Refusal(Phrase("Give a date like 2026-12-31."))


def _whole(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if len(text) < 40 and text.removeprefix("-").isdecimal() and low <= int(text) <= high:
            return int(text)
        raise Refusal(Phrase("Give a whole number from {low} to {high}.", low=low, high=high))

    return read


def _seconds(low: float, high: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        try:
            if low <= (seconds := float(text.replace(",", "."))) <= high:
                return seconds
        except ValueError:
            pass
        raise Refusal(Phrase("Give a number of seconds from {low} to {high}.", low=low, high=high))

    return read


def _one_of(words: Collection[str]) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text.lower() in words:
            return text.lower()
        raise Refusal(Phrase("Give one of: {known}.", known=tuple(words)))

    return read


def _bot(text: str) -> str:
    if text.isdecimal():
        raise Refusal(Phrase("Did you mean --bots?"))
    return bot_named(text)


def _folder(text: str) -> Path:
    if not text:
        raise Refusal(Phrase("Give the path of a folder."))
    return Path(os.path.expanduser(text))


def _address(text: str) -> str:
    from ipaddress import ip_address

    try:
        return str(ip_address(text))
    except ValueError:
        reason = Phrase("Give one of this machine's addresses, like 192.168.1.20.")
        raise Refusal(reason) from None


_COMMANDS = (
    Subcommand(
        "home", "", Phrase("The home screen: tables nearby, a new game, your past matches.")
    ),
    Subcommand("solo", "", Phrase("Play alone against bots, with no network.")),
    Subcommand("new", "", Phrase("Open a table that others on this network can join.")),
    Subcommand(
        "join",
        "[TABLE | HOST:PORT]",
        Phrase("Sit at a table. With no name: the one you were cut off from, or the only one."),
    ),
    Subcommand(
        "resume", "[MATCH]", Phrase("Go on with a match that you kept, by default the last.")
    ),
    Subcommand("tables", "", Phrase("List the tables on this network.")),
    Subcommand("rules", "[PRESET | FILE]", Phrase("Show the rules in words.")),
    Subcommand("history", "", Phrase("List past matches and their standings.")),
    Subcommand("stats", "", Phrase("Add up all your matches, for each player.")),
    Subcommand(
        "export",
        "[MATCH] FILE",
        Phrase("Write the record of a match, without secrets, or with --format its results."),
        1,
    ),
    Subcommand("replay", "[MATCH | FILE]", Phrase("Step through a match with the hands open.")),
    Subcommand(
        "review", "[MATCH | FILE]", Phrase("See which of your moves mattered, and what was better.")
    ),
    Subcommand(
        "verify", "[MATCH | FILE]", Phrase("Check every signature, deal and move of a match.")
    ),
    Subcommand(
        "arena", "BOT...", Phrase("Let bots play bots: a level, or your own MODULE:NAME."), 1
    ),
    Subcommand("uecda", "[HOST:PORT]", Phrase("Seat a bot at a UECda contest server.")),
    Subcommand("doctor", "[HOST:PORT]", Phrase("Find out why the players cannot see each other.")),
)

_FOUNDING = ("home", "new", "solo")
_AT_A_TABLE = (*_FOUNDING, "join", "resume")
_ON_THE_LAN = ("home", "new", "join", "resume", "doctor")
_OF_A_PLAYER = (*_AT_A_TABLE, "history", "stats", "export", "replay", "review", "verify", "uecda")
_WITH_CARDS = (*_AT_A_TABLE, "replay", "review", "verify")
_WITH_RULES = (*_FOUNDING, "arena", "rules")
_WITH_JSON = (
    *("solo", "new", "join", "resume", "tables", "history", "stats"),
    *("export", "review", "verify", "arena", "uecda"),
)


def _personal(
    name: str,
    value: str,
    about: Phrase,
    read: Callable[[str], object] = str,
    commands: tuple[str, ...] = _AT_A_TABLE,
    variable: str | None = None,
) -> Flag:
    return Flag(name, value, about, read, commands, variable, personal=True)


_FLAGS = (
    Flag("--table", "NAME", Phrase("The name of the table."), read_name, _FOUNDING),
    Flag(
        "--bots",
        "N",
        Phrase("Seat N bots. They fill a table of too few anyway."),
        _whole(0, MOST_PLAYERS - 1),
        _FOUNDING,
    ),
    Flag(
        "--bot",
        "BOT",
        Phrase("Seat one bot: a level, or your own MODULE:NAME. May be given many times."),
        _bot,
        (*_FOUNDING, "join", "uecda"),
        repeats=True,
    ),
    Flag(
        "--private", "", Phrase("Only those whom a player lets in may sit."), str, ("home", "new")
    ),
    Flag(
        "--start-at",
        "N",
        Phrase("Start when N seats are taken."),
        _whole(1, MOST_PLAYERS),
        _FOUNDING,
    ),
    Flag("--rounds", "N", Phrase("End the match after N rounds."), _whole(1, 10**6), _FOUNDING),
    Flag(
        "--play-to",
        "N",
        Phrase("End the match after the round in which someone reaches N points."),
        _whole(1, 10**6),
        _FOUNDING,
    ),
    Flag(
        "--grace",
        "SECONDS",
        Phrase("How long to wait for a lost player before playing on. The default is 30."),
        _seconds(0.1, 86_400),
        _FOUNDING,
    ),
    Flag(
        "--turn-timer",
        "SECONDS",
        Phrase("Move for a player who takes longer than this."),
        _seconds(0.1, 86_400),
        _FOUNDING,
    ),
    Flag(
        "--rules",
        "PRESET|FILE",
        Phrase("The house rules: a preset, a file or a name that you saved."),
        str,
        _WITH_RULES,
    ),
    Flag(
        "--rule",
        "KEY=VALUE",
        Phrase("Change one rule. May be given many times."),
        str,
        _WITH_RULES,
        repeats=True,
    ),
    Flag("--phones", "", Phrase("Show a code that seats a phone's browser."), str, _AT_A_TABLE),
    Flag("--watch", "", Phrase("Look on without taking a seat."), str, ("new", "join")),
    Flag("--all", "", Phrase("List every house rule and preset."), str, ("rules",)),
    Flag("--toml", "", Phrase("Print the rules as a file to edit."), str, ("rules",)),
    Flag("--save", "NAME", Phrase("Keep the rules under this name."), str, ("rules",)),
    Flag(
        "--format",
        "|".join(FORMATS),
        Phrase("Write the results, for a spreadsheet or a program. With no FILE, print them."),
        _one_of(FORMATS),
        ("export",),
    ),
    Flag(
        "--separator",
        "|".join(SEPARATORS),
        Phrase("What parts the columns of a CSV file. By default ; where decimals have a comma."),
        _one_of(SEPARATORS),
        ("export",),
    ),
    Flag("--with-people", "", Phrase("Only matches with two people or more."), str, ("stats",)),
    Flag("--since", "DATE", Phrase("Only matches from this day on."), read_date, ("stats",)),
    Flag(
        "--round", "N", Phrase("Review this round, not your last."), _whole(1, 10**6), ("review",)
    ),
    Flag("--games", "N", Phrase("How many rounds to play."), _whole(1, 10**9), ("arena",)),
    Flag(
        "--seed",
        "S",
        Phrase("The same seed gives the same result."),
        _whole(-(2**64), 2**64),
        ("arena", "uecda"),
    ),
    Flag("--jobs", "N", Phrase("How many cores to use."), _whole(1, 1024), ("arena",)),
    Flag("--json", "", Phrase("Print JSON lines, for programs."), str, _WITH_JSON),
    _personal(
        "--name",
        "NAME",
        Phrase("Who you are. Each name is a player of its own."),
        read_name,
        _OF_A_PLAYER,
    ),
    _personal(
        "--level",
        "LEVEL",
        Phrase("How well the bots play: {levels}.", levels=LEVELS),
        _one_of(LEVELS),
    ),
    _personal(
        "--pace", "SECONDS", Phrase("How long bots seem to think."), _seconds(0, LONGEST_PACE)
    ),
    _personal("--autoplay", "", Phrase("Let a bot play your seat.")),
    _personal("--auto-pass", "", Phrase("Pass for you when you have nothing to play.")),
    _personal("--no-auto-pass", "", Phrase("Leave every pass to you.")),
    _personal(
        "--plain",
        "",
        Phrase("Lines of text and no full screen, for screen readers."),
        commands=(*_AT_A_TABLE, "replay", "stats", "arena"),
    ),
    Flag("--lang", "|".join(LANGUAGES), Phrase("The language to speak."), _one_of(LANGUAGES)),
    _personal(
        "--theme",
        "|".join(THEMES),
        Phrase("The background of your terminal."),
        _one_of(THEMES),
        (*_AT_A_TABLE, "replay"),
    ),
    _personal("--ascii", "", Phrase("Draw cards and lines with ASCII alone."), str, _WITH_CARDS),
    _personal("--no-ascii", "", Phrase("Draw them with symbols again."), str, _WITH_CARDS),
    _personal("--no-bell", "", Phrase("Do not ring when it is your turn.")),
    _personal("--bell", "", Phrase("Ring again.")),
    Flag(
        "--home",
        "DIR",
        Phrase("Where players, settings and matches are kept."),
        _folder,
        variable="DAIFUGO_HOME",
    ),
    _personal(
        "--interface",
        "ADDRESS",
        Phrase("Listen and announce on this address alone."),
        _address,
        (*_ON_THE_LAN, "solo", "tables"),
        variable="DAIFUGO_INTERFACE",
    ),
    _personal("--port", "PORT", Phrase("Listen on this port."), _whole(0, 65_535), _ON_THE_LAN),
    Flag("--version", "", Phrase("Print the version.")),
    Flag("--help", "", Phrase("Show this help, or the help for one command.")),
)

COMMANDS = {command.name: command for command in _COMMANDS}
FLAGS = {flag.name: flag for flag in _FLAGS}
