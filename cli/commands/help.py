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
        "Dai Hin Min (Rich Man, Poor Man) for four to seven players on one network. One of you"
        " types daifugo new, and the others daifugo join."
    )
    yield from wrap(voice.say(about), width)
    rows = [
        (command.usage.removeprefix("daifugo "), command.about) for command in COMMANDS.values()
    ]
    yield from _section(Phrase("Commands:"), rows, width, voice)
    founding = [flag for flag in FLAGS.values() if "new" in flag.commands and flag.field != "json"]
    yield from _section(Phrase("Options for a new table:"), _rows(founding), width, voice)
    general = [flag for flag in FLAGS.values() if not flag.commands or flag.field == "json"]
    yield from _section(
        Phrase("Options, before or after the command:"), _rows(general), width, voice
    )


def _one(name: str, width: int, voice: Voice) -> Iterator[str]:
    command = COMMANDS[name]
    yield command.usage
    yield ""
    yield from wrap(voice.say(command.about), width)
    if "MATCH" in command.operands:
        match = Phrase("MATCH is an id from daifugo history, its beginning, or the table's name.")
        yield from wrap(voice.say(match), width)
    if own := [flag for flag in FLAGS.values() if name in flag.commands]:
        yield from _section(Phrase("Options of this command:"), _rows(own), width, voice)
    general = [flag for flag in FLAGS.values() if not flag.commands]
    yield from _section(
        Phrase("Options, before or after the command:"), _rows(general), width, voice
    )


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
