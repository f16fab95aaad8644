"""The command line, read into one frozen value. `cli.args.usage` describes what it may hold."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from cli.args.usage import COMMANDS, FLAGS, Flag, Subcommand
from cli.i18n import ENGLISH, Voice
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from daifugo.spelling import nearest, quoted

_SHORT = {"-h": "--help", "-V": "--version"}


class Misuse(Refusal):
    """The command line is wrong. The program exits with 2."""


@dataclass(frozen=True, slots=True)
class Options:
    """An option that was not given is None."""

    command: str = "home"
    target: str | None = None
    """The table, match, record, rules or address that the command is about."""
    file: str | None = None
    contestants: tuple[str, ...] = ()

    name: str | None = None
    home: Path | None = None
    interface: str | None = None
    port: int | None = None

    table: str | None = None
    rules: str | None = None
    rule: tuple[str, ...] = ()
    bots: int | None = None
    bot: tuple[str, ...] = ()
    level: str | None = None
    private: bool = False
    start_at: int | None = None
    rounds: int | None = None
    play_to: int | None = None
    grace: float | None = None
    turn_timer: float | None = None

    phones: bool = False
    watch: bool = False
    autoplay: bool = False
    auto_pass: bool | None = None
    pace: float | None = None

    plain: bool = False
    json: bool = False
    lang: str | None = None
    ascii: bool | None = None
    bell: bool | None = None
    theme: str | None = None

    all: bool = False
    toml: bool = False
    save: str | None = None
    format: str | None = None
    separator: str | None = None
    with_people: bool = False
    since: date | None = None
    round: int | None = None
    games: int | None = None
    seed: int | None = None
    jobs: int | None = None

    help: bool = False
    version: bool = False

    voice: Voice = ENGLISH
    """How to word the output. `main` works it out from the options and the settings file."""


def parse(arguments: Sequence[str], environ: Mapping[str, str] = os.environ) -> Options:
    """Options may stand anywhere, and the last of a kind wins. Raises `Misuse`."""
    words: list[str] = []
    given: dict[str, Flag] = {}
    values: dict[str, Any] = {}
    for item in _split(arguments):
        if isinstance(item, str):
            words.append(item)
            continue
        flag, text = item
        given[flag.name] = flag
        value = _read(flag, flag.name, text)
        values[flag.field] = (*values.get(flag.field, ()), value) if flag.repeats else value
    for flag in FLAGS.values():
        if flag.variable and flag.name not in given and environ.get(flag.variable):
            values[flag.field] = _read(flag, flag.variable, environ[flag.variable])
    if words[:1] == ["help"]:
        words, values["help"] = words[1:], True
    command = _command(words[0] if words else "home")
    if values.get("help") or values.get("version"):
        return Options(command.name, **values)
    for flag in given.values():
        if not flag.personal and not flag.affects(command.name):
            reason = Phrase(
                "{option} does not go with this command. It is for: {commands}.",
                option=flag.name,
                commands=tuple(name for name in flag.commands if name != "home"),
            )
            raise Misuse(reason)
    for one, other in (("--json", "--plain"), ("--watch", "--autoplay")):
        if one in given and other in given:
            raise Misuse(Phrase("Choose either {one} or {other}.", one=one, other=other))
    if command.name == "new" and "--watch" in given and "--phones" not in given:
        raise Misuse(Phrase("A new table with --watch is for players on phones. Add: --phones"))
    if "--separator" in given and values.get("format") != "csv":
        raise Misuse(Phrase("--separator is for a CSV file. Add: --format csv"))
    if "--format" in given and len(words) == 1:
        return Options(command.name, **values)
    return Options(command.name, **_operands(command, words[1:]), **values)


def language_asked(arguments: Sequence[str]) -> str | None:
    """The value of `--lang`, even on a line that is otherwise wrong."""
    words = [word for argument in arguments for word in argument.lower().split("=", 1)]
    return next(iter(words[words.index("--lang") + 1 :]), None) if "--lang" in words else None


def _split(arguments: Sequence[str]) -> Iterator[str | tuple[Flag, str | None]]:
    rest = iter(arguments)
    for argument in rest:
        if argument == "--":
            yield from rest
        elif not argument.startswith("-") or argument == "-":
            yield argument
        else:
            name, equals, text = argument.partition("=")
            flag = _flag(_SHORT.get(name, name))
            if not flag.value and equals:
                raise Misuse(Phrase("{option} takes no value. Give it alone.", option=flag.name))
            if flag.value and not equals:
                text = next(rest, "--")
                if text.startswith("--"):
                    usage = f"{flag.name} {flag.value}"
                    raise Misuse(Phrase("A value is missing. Write: {usage}", usage=usage))
            yield flag, text if flag.value else None


def _flag(name: str) -> Flag:
    if name in FLAGS:
        return FLAGS[name]
    bare = {known.lstrip("-"): known for known in FLAGS}
    if guess := nearest(name.lstrip("-"), bare):
        reason = Phrase(
            "There is no option {option}. Did you mean {guess}?",
            option=quoted(name),
            guess=bare[guess],
        )
        raise Misuse(reason)
    raise Misuse(Phrase("There is no option {option}. See: daifugo --help", option=quoted(name)))


def _command(name: str) -> Subcommand:
    if name in COMMANDS:
        return COMMANDS[name]
    if guess := nearest(name, COMMANDS):
        reason = Phrase(
            "There is no command {command}. Did you mean {guess}?",
            command=quoted(name),
            guess=guess,
        )
        raise Misuse(reason)
    reason = Phrase("There is no command {command}. See: daifugo --help", command=quoted(name))
    raise Misuse(reason)


def _read(flag: Flag, source: str, text: str | None) -> object:
    if text is None:
        return not flag.name.startswith("--no-")
    try:
        return flag.read(text)
    except Refusal as refusal:
        reason = Phrase(
            "{option} cannot be {value}. {reason}",
            option=source,
            value=quoted(text),
            reason=refusal.reason,
        )
        raise Misuse(reason) from None


def _operands(command: Subcommand, words: list[str]) -> dict[str, Any]:
    if len(words) < command.fewest:
        raise Misuse(Phrase("A value is missing. Write: {usage}", usage=command.usage))
    if command.name == "arena":
        return {"contestants": tuple(words)}
    if len(words) > (most := command.operands.count("[") + command.fewest):
        reason = Phrase(
            "{word} is one word too many. Put a name with spaces in quotes, and write: {usage}",
            word=quoted(words[most]),
            usage=command.usage,
        )
        raise Misuse(reason)
    file = words.pop() if command.name == "export" else None
    return {"target": words[0] if words else None, "file": file}
