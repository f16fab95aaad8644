"""The kinds of house rule: how a value is read, spelled as text and put into words."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from daifugo.errors import RulesError
from daifugo.phrase import Phrase
from daifugo.rules.row_wording import effect_meaning, row_cards, row_name
from daifugo.rules.rows import MOST_ROWS, RankEffect, parse_row, split_rows
from daifugo.spelling import LONGEST_WORD, fold, none_of, quoted, truth

OptionValue = bool | int | str | tuple[int, ...] | tuple[str, ...]
_LONGEST_VALUE = 128


def spell(value: OptionValue) -> str:
    """A value as text. These spellings are stored in matches, so they never change."""
    match value:
        case bool():
            return "yes" if value else "no"
        case tuple():
            return ",".join(map(str, value))
    return str(value)


@dataclass(frozen=True)
class Option(ABC):
    """The one description of a house rule."""

    key: str
    label: Phrase
    meaning: Phrase
    example: Phrase

    @property
    @abstractmethod
    def choices(self) -> tuple[OptionValue, ...]:
        """The values for an editor to cycle through."""

    @abstractmethod
    def words(self, value: OptionValue) -> Phrase:
        """A few words for a value, to stand beside the label."""

    @property
    @abstractmethod
    def glossary(self) -> dict[OptionValue, Phrase]:
        """The values whose spelling does not speak for itself, each with its words."""

    @abstractmethod
    def _read(self, text: str) -> OptionValue: ...

    def read(self, value: object) -> OptionValue:
        """The value that a Python value or a person's text stands for. Raises `RulesError`."""
        text = _as_text(value)
        if text is None or len(text) > _LONGEST_VALUE:
            raise self._refusal(text or type(value).__name__)
        return self._read(text)

    def typed(self, value: OptionValue) -> str:
        """What to type for a value: its spelling, or a word if that is empty."""
        return spell(value) or "none"

    def after(self, value: OptionValue, step: int = 1) -> OptionValue:
        """The next of the choices, or with a step of -1 the one before."""
        if value not in self.choices:
            return self.choices[0]
        return self.choices[(self.choices.index(value) + step) % len(self.choices)]

    @abstractmethod
    def _refusal(self, text: str) -> RulesError: ...


@dataclass(frozen=True)
class ChoiceOption(Option):
    """One of a few values."""

    values: Mapping[OptionValue, Phrase]
    yes: OptionValue | None = None
    """The rule's usual form, which a plain yes stands for. None if the rule is never off."""

    @property
    def choices(self) -> tuple[OptionValue, ...]:
        return tuple(self.values)

    def words(self, value: OptionValue) -> Phrase:
        return self.values[value]

    def read(self, value: object) -> OptionValue:
        # True equals 1, so the types are compared too.
        if isinstance(value, int | str) and type(value) is type(self.choices[0]):
            return value if value in self.values else super().read(value)
        return super().read(value)

    @property
    def glossary(self) -> dict[OptionValue, Phrase]:
        return {
            value: words
            for value, words in self.values.items()
            if isinstance(value, str) and value != "off"
        }

    def _read(self, text: str) -> OptionValue:
        # Where the values are numbers, a 1 or a -1 is a number and never a yes.
        is_number = type(self.choices[0]) is int and fold(text).isdecimal()
        meant = None if is_number else truth(text)
        for value in self.values:
            if fold(spell(value)) == fold(text) and not text.lstrip().startswith("-"):
                return value
        for value in self.values:
            if (meant is False and truth(spell(value)) is False) or (meant and value == self.yes):
                return value
        raise self._refusal(text)

    def _refusal(self, text: str) -> RulesError:
        return RulesError(none_of(self.key, text, map(spell, self.values)), (self.key,))


@dataclass(frozen=True)
class NumbersOption(Option):
    """A short list of whole numbers."""

    usual: tuple[tuple[int, ...], ...]
    longest: int
    largest: int
    smallest: int = 0
    empty: Phrase | None = None
    """What no numbers at all mean, if that is allowed."""

    @property
    def choices(self) -> tuple[OptionValue, ...]:
        return self.usual

    def typed(self, value: OptionValue) -> str:
        return spell(value) or "default"

    def words(self, value: OptionValue) -> Phrase:
        return self.empty if self.empty and not value else Phrase("{numbers}", numbers=value)

    @property
    def glossary(self) -> dict[OptionValue, Phrase]:
        return {(): self.empty} if self.empty else {}

    def _read(self, text: str) -> OptionValue:
        if self.empty and fold(text) == "default":
            return ()
        plain = re.sub("[\u2212\u2013]", "-", unicodedata.normalize("NFKC", text))
        words = re.findall(r"[^\s,;、]+", plain.strip().strip("[]"))
        # No leading zeros, or 1,000 would pass for two numbers.
        whole = all(re.fullmatch("0|[-+]?[1-9][0-9]*", word) for word in words)
        fits = (0 if self.empty else 1) <= len(words) <= self.longest
        if whole and fits and all(self.smallest <= int(word) <= self.largest for word in words):
            return tuple(map(int, words))
        raise self._refusal(text)

    def _refusal(self, text: str) -> RulesError:
        reason = Phrase(
            "{option} cannot be {value}. It takes up to {longest} whole numbers"
            " from {smallest} to {largest}, like {example}.",
            option=self.key,
            value=quoted(text),
            longest=self.longest,
            smallest=self.smallest,
            largest=self.largest,
            example=spell(self.usual[1]),
        )
        return RulesError(reason, (self.key,))


@dataclass(frozen=True)
class SubsetOption(Option):
    """Any of a few words."""

    members: Mapping[str, Phrase]

    @property
    def choices(self) -> tuple[OptionValue, ...]:
        words = tuple(self.members)
        return tuple(c for size in range(len(words), -1, -1) for c in combinations(words, size))

    def words(self, value: OptionValue) -> Phrase:
        chosen = tuple(self.members[word] for word in _strings(value))
        return Phrase("{items}", items=chosen) if chosen else Phrase("none")

    @property
    def glossary(self) -> dict[OptionValue, Phrase]:
        return {word: self.members[word] for word in self.members}

    def _read(self, text: str) -> OptionValue:
        if truth(text) is False:
            return ()
        if truth(text) or fold(text) in ("all", "default"):
            return tuple(self.members)
        given = fold(re.sub(r"""[,;、\[\]"'“”‘’]""", " ", text))
        for word in re.findall("|".join(f"{w}(?![^_])" for w in self.members) + "|[^_]+", given):
            if word not in self.members:
                raise self._refusal(word)
        return tuple(word for word in self.members if word in given)

    def _refusal(self, text: str) -> RulesError:
        return RulesError(none_of(self.key, text, self.members), (self.key,))


@dataclass(frozen=True)
class RowsOption(Option):
    """A list of rows. Its value holds each row once, in its exact spelling and a fixed order."""

    @property
    def choices(self) -> tuple[OptionValue, ...]:
        return (), ("4:reverse", "Kx2:trump")

    def words(self, value: OptionValue) -> Phrase:
        rows = tuple(
            Phrase("{effect} with {cards}", cards=row_cards(row), effect=row_name(row))
            for row in map(parse_row, _strings(value))
        )
        return Phrase("{items}", items=rows) if rows else Phrase("none")

    @property
    def glossary(self) -> dict[OptionValue, Phrase]:
        return {effect.value: effect_meaning(effect) for effect in RankEffect}

    def read(self, value: object) -> OptionValue:
        if value is False:
            return ()
        items = value if isinstance(value, list | tuple) else [value]
        for item in items:
            if not isinstance(item, str):
                raise self._refusal(_as_text(item) or type(item).__name__)
        return self._read(",".join(map(str, items)))

    def _read(self, text: str) -> OptionValue:
        if truth(text) is False or fold(text) == "default":
            return ()
        written = split_rows(text)
        if len(written) > MOST_ROWS:
            reason = Phrase(
                "{option} has {count} rows, and {most} is the most. Remove some.",
                option=self.key,
                count=len(written),
                most=MOST_ROWS,
            )
            raise RulesError(reason, (self.key,))
        return tuple(map(str, sorted(set(map(parse_row, written)), key=lambda row: row.sort_key)))

    def _refusal(self, text: str) -> RulesError:
        reason = Phrase(
            "{option} cannot be {value}. It takes a list of rows, like 4:reverse, Kx2:trump.",
            option=self.key,
            value=quoted(text),
        )
        return RulesError(reason, (self.key,))


def _strings(value: OptionValue) -> list[str]:
    return [str(item) for item in value] if isinstance(value, tuple) else []


def _as_text(value: object) -> str | None:
    """None for what could be no option's value, however large or deeply nested it is."""
    match value:
        case str():
            return value
        case bool():
            return spell(value)
        case float():
            return str(value)
        case int() if abs(value) < 1e12:
            return str(value)
        case list() | tuple() if not any(isinstance(item, list | tuple) for item in value):
            return ",".join((_as_text(item) or "").strip() or "?" for item in value[:LONGEST_WORD])
    return None
