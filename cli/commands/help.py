"""`daifugo --help`, for the whole program or for one command."""

import shutil
from collections.abc import Iterable, Iterator

from wcwidth import wrap

from cli.args.arguments import Options
from cli.args.usage import COMMANDS, FLAGS, Flag
from cli.i18n import Voice
from daifugo.phrase import Phrase

_TERMS = 29
"""The width of the left column."""

_PLAYING = ("home", "new", "join", "solo", "resume", "rules")
_LOOKING_BACK = ("history", "stats", "replay", "review", "export")
_FIRST_OPTIONS = ("--phones", "--name", "--rules", "--bots", "--lang", "--plain")
"""The few that the overview shows. The help for a command has the rest."""
_RARE_OPTIONS = (
    *("--bot", "--start-at", "--grace", "--autoplay", "--json"),
    *("--home", "--interface", "--port"),
)


def run(options: Options) -> int:
    width = max(_TERMS + 20, min(shutil.get_terminal_size().columns - 1, 110))
    lines = (
        _overview(width, options.voice)
        if options.command == "home"
        else _one(options.command, width, options.voice)
    )
    print(*lines, sep="\n")
    return 0


def _overview(width: int, voice: Voice) -> Iterator[str]:
    about = Phrase(
        "Dai Hin Min (Rich Man, Poor Man) for friends on one network. One of you types"
        " daifugo new, and the others daifugo join."
    )
    yield from wrap(voice.say(about), width)
    first = [flag for flag in FLAGS.values() if flag.name in _FIRST_OPTIONS]
    others = [name for name in COMMANDS if name not in (*_PLAYING, *_LOOKING_BACK)]
    for title, rows in (
        (Phrase("To play:"), _commands(_PLAYING)),
        (Phrase("Common options:"), _rows(first)),
        (Phrase("Past matches:"), _commands(_LOOKING_BACK)),
        (Phrase("For trouble, and for programmers:"), _commands(others)),
    ):
        yield from _section(title, rows, width, voice)
    yield ""
    more = Phrase("For all of a command's options: daifugo new --help. Version: daifugo --version")
    yield from wrap(voice.say(more), width)


def _one(name: str, width: int, voice: Voice) -> Iterator[str]:
    command = COMMANDS[name]
    yield command.usage
    yield ""
    yield from wrap(voice.say(command.about), width)
    if "MATCH" in command.operands:
        match = Phrase("MATCH is an id from daifugo history, its beginning, or the table's name.")
        yield from wrap(voice.say(match), width)
    flags = [flag for flag in FLAGS.values() if flag.affects(name)]
    usual = [flag for flag in flags if flag.name not in (*_RARE_OPTIONS, "--help", "--version")]
    rare = [flag for flag in flags if flag.name in _RARE_OPTIONS]
    yield from _section(Phrase("Options:"), _rows(usual), width, voice)
    yield from _section(Phrase("For scripts and unusual setups:"), _rows(rare), width, voice)


def _commands(names: Iterable[str]) -> list[tuple[str, Phrase]]:
    return [(COMMANDS[name].usage.removeprefix("daifugo "), COMMANDS[name].about) for name in names]


def _rows(flags: Iterable[Flag]) -> list[tuple[str, Phrase]]:
    return [(f"{flag.name} {flag.value}", flag.about) for flag in flags]


def _section(
    title: Phrase, rows: Iterable[tuple[str, Phrase]], width: int, voice: Voice
) -> Iterator[str]:
    yield ""
    yield voice.say(title)
    for term, about in rows:
        for number, line in enumerate(wrap(voice.say(about), width - _TERMS)):
            yield f"  {'' if number else term}".ljust(_TERMS) + line
