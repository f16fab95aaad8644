"""The words for cards, levels and answers. Every language's work, whichever one is shown."""

from collections.abc import Mapping
from typing import TypeVar
from unicodedata import normalize

from cli.i18n import Word
from daifugo.cards import RANKS, Rank, Suit

T = TypeVar("T")


Words = tuple[str, str, str]
"""English, Finnish and Japanese spellings, with bars between. Help offers the first of each."""

BIND: Words = ("bind|shibari|b|bi|bin", "sido|sidonta", "縛り|しばり|縛る|しばる")
_LEVEL_WORDS = {
    "beginner": ("beginner", "aloittelija", "入門|初心者"),
    "easy": ("easy", "helppo", "やさしい|弱い|よわい"),
    "normal": ("normal", "tavallinen|normaali", "ふつう|普通"),
    "hard": ("hard", "vaikea", "むずかしい|難しい|強い|つよい"),
}
_SWITCH_WORDS = {
    True: ("on|yes", "päälle|päällä|kyllä", "オン|あり"),
    False: ("off|no", "pois|ei", "オフ|なし"),
}
# No `k` for kyllä: it is a king.
_ANSWER_WORDS = {
    True: ("yes|y", "kyllä|joo", "はい|うん"),
    False: ("no|n", "ei|en", "いいえ"),
}

_RANK_WORDS = {
    Rank.THREE: "three|kolmonen",
    Rank.FOUR: "four|nelonen",
    Rank.FIVE: "five|viitonen|vitonen",
    Rank.SIX: "six|kuutonen|kutonen",
    Rank.SEVEN: "seven|seitsikko|seiska",
    Rank.EIGHT: "eight|kahdeksikko|kasi",
    Rank.NINE: "nine|yhdeksikkö|ysi",
    Rank.TEN: "t|ten|kymppi",
    Rank.JACK: "jack|jätkä|sotilas|sotamies|solttu|ジャック",
    Rank.QUEEN: "queen|rouva|kuningatar|akka|クイーン",
    Rank.KING: "king|kuningas|kunkku|kurko|キング",
    Rank.ACE: "ace|ässä|エース",
    Rank.TWO: "two|kakkonen",
    Rank.JOKER: "jk|joker|jokeri|ジョーカー|🃏",
}
_SUIT_WORDS = {
    Suit.SPADES: "s|♠|♤|spade|spades|pata|スペード",
    Suit.HEARTS: "h|♥|♡|❤|heart|hearts|hertta|ハート",
    Suit.DIAMONDS: "d|♦|♢|◆|◇|diamond|diamonds|ruutu|ダイヤ",
    Suit.CLUBS: "c|♣|♧|club|clubs|risti|クラブ|クローバー",
}

# Hiragana reads as katakana, and the selectors that turn a suit into an emoji are dropped.
_ALIKE = {code: code + 0x60 for code in range(0x3041, 0x3097)} | {0xFE0E: None, 0xFE0F: None}


def fold(text: str) -> str:
    """One spelling for all that differ only in case, width or kind of kana."""
    return normalize("NFKC", text).casefold().translate(_ALIKE)


def word_for_level(level: str) -> Word:
    return first_of(_LEVEL_WORDS[level])


def word_for_switch(on: bool) -> Word:
    return first_of(_SWITCH_WORDS[on])


def word_for_answer(yes: bool) -> Word:
    return first_of(_ANSWER_WORDS[yes])


def first_of(words: Words) -> Word:
    return Word(*(spellings.partition("|")[0] for spellings in words))


def spellings_of(words: Words) -> list[str]:
    return "|".join(words).split("|")


def agrees(text: str) -> bool | None:
    """True for a yes, False for a no, and None for any other line."""
    return _ANSWERS.get(fold(text).strip(" .!。"))


def _by_folded_word(table: Mapping[T, Words]) -> dict[str, T]:
    return {fold(word): key for key, words in table.items() for word in spellings_of(words)}


BIND_SPELLINGS = tuple(map(fold, spellings_of(BIND)))
LEVEL_SPELLINGS = _by_folded_word(_LEVEL_WORDS)
SWITCH_SPELLINGS = _by_folded_word(_SWITCH_WORDS)
_ANSWERS = _by_folded_word(_ANSWER_WORDS)
SIGNS: dict[str, Rank | Suit] = {
    **{fold(str(rank)): rank for rank in RANKS},
    **{fold(word): rank for rank, words in _RANK_WORDS.items() for word in words.split("|")},
    **{fold(word): suit for suit, words in _SUIT_WORDS.items() for word in words.split("|")},
}
