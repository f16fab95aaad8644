"""Phrases in the player's own language, and cards as the player's terminal can show them."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import groupby
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, cast

from cli.i18n.names import BOTS
from daifugo.cards import JOKER, SUITS, Card, Rank, Suit
from daifugo.moves import Joker, Play
from daifugo.phrase import Phrase, Plural
from daifugo.seats import Title

if TYPE_CHECKING:
    from gettext import NullTranslations

DOMAIN = "daifugo"
FOLDER = Path(__file__).with_name("locale")
LANGUAGES = MappingProxyType({"en": "English", "fi": "suomi", "ja": "日本語"})


class Style(StrEnum):
    SYMBOLS = "symbols"
    """7♠"""
    ASCII = "ascii"
    """7S"""
    WORDS = "words"
    """7 of spades"""


class Groups(tuple[object, ...]):
    """A list whose items may hold commas of their own."""


class Spaced(tuple[object, ...]):
    """The parts of a line to type, which have a space between them in every language."""


class ByRank(tuple[Card, ...]):
    """Sorted cards. In words each rank is said once, which is far quicker to listen to."""


@dataclass(frozen=True, slots=True)
class Word:
    """A word to type. The parser must know every language's, so they are not in the catalogs."""

    en: str
    fi: str
    ja: str

    def __str__(self) -> str:
        return self.en


_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
_NAMES: dict[Suit | Rank | Title, Phrase] = {
    Suit.SPADES: Phrase("spades"),
    Suit.HEARTS: Phrase("hearts"),
    Suit.DIAMONDS: Phrase("diamonds"),
    Suit.CLUBS: Phrase("clubs"),
    Rank.JACK: Phrase("jack"),
    Rank.QUEEN: Phrase("queen"),
    Rank.KING: Phrase("king"),
    Rank.ACE: Phrase("ace"),
    Rank.JOKER: Phrase("joker"),
    Title.RICH: Phrase("Rich Man"),
    Title.VICE_RICH: Phrase("Vice Rich"),
    Title.COMMONER: Phrase("Commoner"),
    Title.VICE_POOR: Phrase("Vice Poor"),
    Title.POOR: Phrase("Poor Man"),
}
_WINDOWS_LANGUAGES = {0x0B: "fi", 0x11: "ja"}


@cache
def translations(language: str) -> "NullTranslations":
    """A phrase that is untranslated, or marked fuzzy, stays in English."""
    import gettext

    return gettext.translation(DOMAIN, FOLDER, [language], fallback=True)


def choose_language(*preferred: str | None, environ: Mapping[str, str] = os.environ) -> str:
    """The first preferred language that is known, else the system's language, else English."""
    for code in preferred:
        if code is not None and code in LANGUAGES:
            return code
    codes = (name[:2].lower() for name in _system_locales(environ) if not name[2:3].isalpha())
    return next((code for code in codes if code in LANGUAGES), "en")


def _system_locales(environ: Mapping[str, str]) -> Iterator[str]:
    """Most wanted first, by gettext's order of variables, else by the desktop's own setting."""
    named = environ.get("LC_ALL") or environ.get("LC_MESSAGES") or environ.get("LANG")
    if named not in ("C", "POSIX"):
        yield from environ.get("LANGUAGE", "").split(":")
    if named:
        yield named
    elif sys.platform == "win32":
        import ctypes

        primary = ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF
        yield _WINDOWS_LANGUAGES.get(primary, "en")
    elif sys.platform == "darwin":
        import plistlib

        try:
            path = os.path.expanduser("~/Library/Preferences/.GlobalPreferences.plist")
            with open(path, "rb") as file:
                yield from map(str, plistlib.load(file).get("AppleLanguages", ()))
        except (OSError, ValueError):
            return


@dataclass(frozen=True, slots=True)
class Voice:
    """How one person is spoken to. Several people in one program each have their own."""

    language: str = "en"
    style: Style = Style.SYMBOLS

    def say(self, phrase: Phrase) -> str:
        if self.language == "en":  # The first screen need not wait for gettext to load.
            template = phrase.template
        elif isinstance(phrase, Plural):
            count = cast(int, phrase.values["count"])
            template = translations(self.language).ngettext(*phrase.forms, count)
        else:
            template = translations(self.language).gettext(phrase.template)
        return template.format_map({key: self.show(it) for key, it in phrase.values.items()})

    def show(self, value: object) -> str:
        """One of a phrase's values: a card, suit, rank, title, play, name, phrase or several."""
        in_words = self.style is Style.WORDS
        match value:
            case Phrase():
                return self.say(value)
            case str() if value in BOTS:
                return self.say(BOTS[value])
            case Word():
                return cast(str, getattr(value, self.language))
            case Card():
                return self._card(value)
            case Joker():
                return self._joker(value)
            case Play():
                return self.show((*value.naturals, *value.jokers))
            case Suit() if not in_words:
                return _SYMBOLS[value] if self.style is Style.SYMBOLS else value.value
            case Rank() if not in_words or value not in _NAMES:
                return str(value)
            case Suit() | Rank() | Title():
                return self.say(_NAMES[value])
            case frozenset() if value <= set(SUITS):
                return self.show(tuple(suit for suit in SUITS if suit in value))
            case ByRank() if in_words:
                return self.show(Groups(_each_rank(value)))
            case tuple() | list():
                return self._separator(value).join(map(self.show, value))
            case float():
                return f"{value:g}".replace(".", "," if self.language == "fi" else ".")
        return str(value)

    def _separator(self, items: Sequence[object]) -> str:
        if isinstance(items, Spaced):
            return " "
        if isinstance(items, Groups):
            return "／" if self.language == "ja" else "; "
        all_cards = all(isinstance(item, Card | Joker | Suit) for item in items)
        if all_cards and self.style is not Style.WORDS:
            return " "
        if self.language == "ja":
            return "・" if all(isinstance(item, Suit) for item in items) else "、"
        return ", "

    def _card(self, card: Card) -> str:
        if card.suit is None:
            return self.show(card.rank)
        if self.style is Style.WORDS:
            return self.say(Phrase("{rank} of {suit}", rank=card.rank, suit=card.suit))
        return f"{card.rank}{self.show(card.suit)}"

    def _joker(self, joker: Joker) -> str:
        if joker.rank is None:
            return self.show(JOKER)
        face = joker.rank if joker.suit is None else Card(joker.rank, joker.suit)
        if self.style is Style.WORDS:
            return self.say(Phrase("joker as {card}", card=face))
        return f"{JOKER}={self.show(face)}"


ENGLISH = Voice()


def _each_rank(cards: Sequence[Card]) -> Iterator[object]:
    for rank, alike in groupby(cards, key=lambda card: card.rank):
        if rank is Rank.JOKER:
            yield from alike
            continue
        *others, last = [card.suit for card in alike]
        suits = Phrase("{suits} and {suit}", suits=tuple(others), suit=last) if others else last
        yield Phrase("{rank} of {suit}", rank=rank, suit=suits)
