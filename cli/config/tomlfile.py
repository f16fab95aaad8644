"""Flat TOML files, which hold house rules and settings.

`tomllib` reads each value. It is given one setting at a time, because it reports no line numbers
and refuses what these files allow: names in any letter case, and words without quotes.
"""

import json
import re
import tomllib
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import TypeVar

from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from daifugo.spelling import fold, nearest, none_of, quoted, truth

T = TypeVar("T")

LARGEST_FILE = 64 * 1024

_QUOTES = "\"'“”‘’"
_ENTRY = re.compile(
    r"""(?P<name>[^\s#＃][^\n=＝]*+)(?:[=＝](?P<value>
        [ \t]*\[(?:\#.*+|[^][#=])*+\].*  # a list, which may run over several lines
        | .*
    ))? | [#＃].*""",
    re.VERBOSE,
)


class BadFile(Refusal):
    """A file that cannot be read, or that says something which cannot be followed."""


@dataclass(frozen=True, slots=True)
class Setting:
    """One `key = value` of a file."""

    path: Path
    line: int
    key: str
    value: object
    """As TOML gives it. A word without quotes is a string."""
    written: str

    def refused(self, reason: Phrase) -> BadFile:
        return _at(self.path, self.line, reason)

    def as_bool(self) -> bool:
        return self.as_choice(("true", "false")) == "true"

    def as_choice(self, words: Collection[str]) -> str:
        text = self.as_text()
        for word in words:
            if fold(word) == fold(text) or (truth(word) is not None and truth(word) is truth(text)):
                return word
        raise self.refused(none_of(self.key, text, words))

    def as_text(self) -> str:
        if isinstance(self.value, list | dict):
            raise self.refused(Phrase("{option} takes one value, not a list.", option=self.key))
        return self.value if isinstance(self.value, str) else self.written

    def read_by(self, read: Callable[[str], T]) -> T:
        """What `read` makes of the text. Its refusal is given with the file and the line."""
        text = self.as_text()
        try:
            return read(text)
        except Refusal as refusal:
            raise self.refused(refusal.reason) from None

    def as_number(self, low: float, high: float) -> float:
        text = self.as_text()
        try:
            number = float(text.replace(",", "."))
        except ValueError:
            number = None
        if number is not None and low <= number <= high:
            return number
        reason = Phrase(
            "{option} cannot be {value}. It takes a number from {low} to {high}.",
            option=self.key,
            value=quoted(text),
            low=low,
            high=high,
        )
        raise self.refused(reason)


def read_settings(
    path: Path, known: Collection[str], key_for: Callable[[str], str] = fold
) -> dict[str, Setting]:
    """Every setting in the file, under its key in `known`. Raises `BadFile`."""
    settings: dict[str, Setting] = {}
    text = _read(path)
    for entry in _ENTRY.finditer(text):
        if entry["name"] is None:
            continue
        line = text.count("\n", 0, entry.start()) + 1
        try:
            key = _key(entry, known, key_for)
            if key in settings:
                reason = Phrase(
                    "{option} is set on line {line} too. Keep one.",
                    option=key,
                    line=settings[key].line,
                )
                raise Refusal(reason)
            written = entry["value"].strip()
            settings[key] = Setting(path, line, key, _value(key, written), _uncommented(written))
        except Refusal as refusal:
            raise _at(path, line, refusal.reason) from None
    return settings


def toml_value(value: object) -> str:
    """A bool, number, string or tuple of them, or a date, as TOML."""
    if isinstance(value, date):
        return value.isoformat()
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def shown(path: Path) -> str:
    """A path that is safe to print."""
    return str(path) if str(path).isprintable() else repr(str(path))


def _at(path: Path, line: int, reason: Phrase) -> BadFile:
    return BadFile(
        Phrase("{file}, line {line}: {reason}", file=shown(path), line=line, reason=reason)
    )


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        reason = Phrase("There is no file {file}. Check its name and folder.", file=shown(path))
        raise BadFile(reason) from None
    except (OSError, ValueError) as error:
        reason = Phrase(
            "{file} cannot be read ({cause}). Name a text file that you may open.",
            file=shown(path),
            cause=getattr(error, "strerror", None) or str(error),
        )
        raise BadFile(reason) from None
    if len(data) > LARGEST_FILE:
        reason = Phrase(
            "{file} is larger than {size} KB. Check that it is the right file.",
            file=shown(path),
            size=LARGEST_FILE // 1024,
        )
        raise BadFile(reason)
    # Bytes of an older encoding become U+FFFD, which matters only outside comments.
    return re.sub(r"\r+\n|\r", "\n", data.decode(json.detect_encoding(data), errors="replace"))


def _key(entry: re.Match[str], known: Collection[str], key_for: Callable[[str], str]) -> str:
    name = entry["name"].strip()
    if name.startswith("["):
        raise Refusal(Phrase("This file has no sections. Remove {text}.", text=quoted(name)))
    if entry["value"] is None:
        reason = Phrase(
            "{text} is not a setting. Write name = value, or start a comment with #.",
            text=quoted(name),
        )
    elif (key := key_for(name.strip(_QUOTES))) in known:
        return key
    elif guess := nearest(name, known):
        reason = Phrase(
            "There is no setting {name}. Did you mean {guess}?", name=quoted(name), guess=guess
        )
    else:
        reason = Phrase(
            "There is no setting {name}. The settings are: {known}.",
            name=quoted(name),
            known=tuple(known),
        )
    raise Refusal(reason)


def _value(key: str, text: str) -> object:
    try:
        [value] = tomllib.loads(f"value = {text}").values()
    except (ValueError, RecursionError):
        value = _unquoted(key, text)
    if isinstance(value, str) and "\ufffd" in value:
        raise Refusal(Phrase("Some letters here cannot be read. Save the file as UTF-8."))
    return value


def _unquoted(key: str, text: str) -> str:
    """What is not TOML but has one meaning: `yes`, `2,1`, `[joker]` or a word in curly quotes."""
    if curly := re.fullmatch(r"[“”‘’]([^“”]*)[“”‘’]\s*(#.*)?", text):
        return curly[1]
    bare = _uncommented(text)
    if not bare:
        raise Refusal(Phrase("{option} has no value. Write one after the = sign.", option=key))
    if bare.startswith((*_QUOTES, "[", "{")) and not re.fullmatch(r"\[[^][]*\]", bare):
        raise Refusal(
            Phrase("{text} cannot be read. Check its quotes and brackets.", text=quoted(text))
        )
    return bare


def _uncommented(text: str) -> str:
    return " ".join(re.sub("#.*", "", text).split())
