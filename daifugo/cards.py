"""Ranks, suits and cards, and how they are written."""

from collections.abc import Iterable
from enum import IntEnum, StrEnum
from typing import NamedTuple

from daifugo.errors import UnreadableMove
from daifugo.phrase import Phrase
from daifugo.spelling import quoted


class Rank(IntEnum):
    """In the normal order, weakest first."""

    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14
    TWO = 15
    JOKER = 16

    def __str__(self) -> str:
        return str(self.value) if self <= 10 else ("J", "Q", "K", "A", "2", "JK")[self - 11]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"


class Card(NamedTuple):
    """One card. Jokers are equal and have no suit. With two decks, twins are equal too."""

    rank: Rank
    suit: Suit | None

    def __str__(self) -> str:
        return f"{self.rank}{self.suit or ''}"

    def __repr__(self) -> str:
        return f"Card({self})"


RANKS = tuple(rank for rank in Rank if rank is not Rank.JOKER)
SUITS = tuple(Suit)
JOKER = Card(Rank.JOKER, None)
DIAMOND_THREE = Card(Rank.THREE, Suit.DIAMONDS)
CLUB_THREE = Card(Rank.THREE, Suit.CLUBS)
SPADE_THREE = Card(Rank.THREE, Suit.SPADES)
HEART_QUEEN = Card(Rank.QUEEN, Suit.HEARTS)
NATURALS = tuple(Card(rank, suit) for rank in RANKS for suit in SUITS)

_PLACE = {card: place for place, card in enumerate((*NATURALS, JOKER))}
_BY_NAME = {str(card): card for card in _PLACE}


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """By rank in the normal order, then spades, hearts, diamonds, clubs. Jokers come last."""
    return tuple(sorted(cards, key=_PLACE.__getitem__))


def parse_card(word: str) -> Card:
    try:
        return _BY_NAME[word.upper()]
    except KeyError:
        reason = Phrase("{word} is not a card. Write cards like 7S, 10H or JK.", word=quoted(word))
        raise UnreadableMove(reason) from None


def parse_cards(text: str) -> tuple[Card, ...]:
    return in_order(map(parse_card, text.split()))


def spell_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
