"""Reads cards in any spelling, without looking at the hand: `77`, `♦Q bind`, `5-7d`, `jk=9`."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

from cli.client.wording.vocabulary import BIND_SPELLINGS, SIGNS, fold
from daifugo.cards import RANKS, Rank, Suit
from daifugo.errors import UnreadableMove
from daifugo.moves import Joker
from daifugo.phrase import Phrase
from daifugo.spelling import quoted


class CardPattern(NamedTuple):
    """A card that was asked for. Without a suit, any of that rank will do."""

    rank: Rank
    suit: Suit | None = None


@dataclass(frozen=True, slots=True)
class MovePattern:
    faces: tuple[CardPattern, ...]
    jokers: tuple[Joker, ...] = ()
    bind: frozenset[Suit] | None = None
    spans: bool = False
    """Written from end to end, as in `5-7`, so a joker may stand for a card between them."""


class _Token(NamedTuple):
    sign: Rank | Suit | str
    joined: bool
    """No separator comes before it."""


@dataclass(slots=True)
class _ParsedCard:
    rank: Rank | None
    """None for a joker that is not named."""
    suit: Suit | None = None
    joker: bool = False
    after_dash: bool = False


_MEANINGS: dict[str, Rank | Suit | str] = {
    **SIGNS,
    **dict.fromkeys(BIND_SPELLINGS, "bind"),
    **dict.fromkeys(("-", "..", "‐", "–", "—", "−", "~", "〜", "ー", "カラ"), "-"),
    **dict.fromkeys(("of", "ノ"), "of"),
    **dict.fromkeys(("and", "ト"), "and"),
    "=": "=",
}
_SIGN = re.compile("|".join(map(re.escape, sorted(_MEANINGS, key=len, reverse=True))))
_RANK_LETTERS = ("t", "j", "q", "k", "a")
# A named joker as it is read out. In `joker as`, and in `joker as ah`, the `as` is an ace.
_JOKER_AS = re.compile(r"joker as (?=\d+\b|jack|queen|king|ace)|(?:jokeri|ジョーカー) ?\(")
_SEPARATOR = re.compile(r"[\s,;:/+&_|、。・()]+|(?<!\.)\.(?!\.)")


def read_pattern(text: str) -> MovePattern:
    """Raises `UnreadableMove`."""
    tokens = _tokens(_JOKER_AS.sub("jk=", normalize("NFKC", text).casefold()))
    bind = None
    if "bind" in (signs := [token.sign for token in tokens]):
        at = signs.index("bind")
        before, after = tokens[:at], tokens[at + 1 :]
        if not before and any(isinstance(token.sign, Rank) for token in after):
            before, after = after, []
        suits = [token.sign for token in after if token.sign != "-"]
        bind = frozenset(suit for suit in suits if isinstance(suit, Suit))
        if not bind.issuperset(suits):
            raise UnreadableMove(Phrase("After bind, name only suits: S, H, D or C."))
        tokens = before
    cards = _parsed_cards(tokens)
    if not cards:
        raise UnreadableMove(Phrase("Name the cards too, like 7 7 or qd bind."))
    faces = [CardPattern(c.rank, c.suit) for c in cards if c.rank is not None and not c.joker]
    between = [face for pair in pairwise(cards) for face in _between(*pair)]
    jokers = tuple(Joker(card.rank, card.suit) for card in cards if card.joker)
    return MovePattern(
        _in_one_suit([*faces, *between]) if between else tuple(faces), jokers, bind, bool(between)
    )


def _tokens(text: str) -> list[_Token]:
    tokens = []
    for typed in _SEPARATOR.split(text):
        word, at = fold(typed), 0
        if _only_looks_like_cards(word):
            raise _unreadable(typed)
        while at < len(word):
            found = _SIGN.match(word, at)
            if found is None:
                raise _unreadable(typed)
            if (sign := _MEANINGS[found[0]]) not in ("of", "and"):
                tokens.append(_Token(sign, joined=at > 0 and sign != "-" and word[at - 1] != "-"))
            at = found.end()
    return tokens


def _only_looks_like_cards(word: str) -> bool:
    """`takka` and `data` are words, though each letter is a sign. `kkk` and `jqka` are cards."""
    signs = _SIGN.findall(word) if word.isalpha() else []
    ranks = [_RANK_LETTERS.index(sign) for sign in signs if sign in _RANK_LETTERS]
    if ranks and any(len(sign) > 2 and _MEANINGS[sign] in RANKS for sign in signs):
        return True
    if len(ranks) < 3 or sum(isinstance(_MEANINGS[sign], Suit) for sign in signs) >= len(ranks):
        return False
    steps = {after - before for before, after in pairwise(ranks)}
    return steps not in ({0}, {1}, {-1})


def _unreadable(word: str) -> UnreadableMove:
    if re.fullmatch(r"(1|1[1-4])[shdc♠♥♦♣]?", word):
        return UnreadableMove(Phrase("Above 10 the cards are J, Q, K, A and 2. Type one of those."))
    return UnreadableMove(
        Phrase(
            "{word} is not a card or a command. Type cards like 7 7 or qd, or type help.",
            word=quoted(word),
        )
    )


def _parsed_cards(tokens: list[_Token]) -> list[_ParsedCard]:
    """Pair each suit with its rank: the one that it touches, else as the first card did."""
    cards: list[_ParsedCard] = []
    suit_first = bool(tokens) and isinstance(tokens[0].sign, Suit)
    waiting: Suit | None = None
    previous: Rank | Suit | str = ""
    dashed = False
    for at, (sign, joined) in enumerate(tokens):
        last = cards[-1] if cards else None
        following = tokens[at + 1] if at + 1 < len(tokens) else _Token("", joined=False)
        touches_next = following.joined and isinstance(following.sign, Rank)
        if not joined and (touches_next or following.joined):
            suit_first = isinstance(sign, Suit)
        match sign:
            case "-":
                dashed = True
            case "=" if last and previous is Rank.JOKER and following.sign not in ("", Rank.JOKER):
                pass
            case Rank.JOKER if waiting is None:
                cards.append(_ParsedCard(None, joker=True))
                dashed = False
            case Rank() if sign is not Rank.JOKER:
                naming = "=" in (token.sign for token in tokens[max(at - 2, 0) : at])
                if last and last.rank is None and naming:
                    last.rank, last.suit = sign, waiting
                else:
                    cards.append(_ParsedCard(sign, waiting, after_dash=dashed))
                waiting, dashed = None, False
            case Suit() if waiting is None and (suit_first or previous == "="):
                waiting = sign
            case Suit() if waiting is None and last and last.rank and last.suit is None:
                last.suit = sign
            case Suit() if waiting is None and isinstance(following.sign, Rank) and not joined:
                waiting = sign
            case Suit() if waiting is None and last and last.rank and not last.joker:
                cards.append(_ParsedCard(last.rank, sign))
            case _:
                raise _misplaced(sign, previous)
        previous = sign
    if waiting is not None:
        raise _misplaced(waiting, previous)
    return cards


def _misplaced(*signs: object) -> UnreadableMove:
    if "=" in signs or Rank.JOKER in signs:
        return UnreadableMove(Phrase("Name a joker like jk=9 or jk=qd, or just type jk."))
    if "bind" in signs:
        return UnreadableMove(Phrase("Name the cards too, like 7 7 or qd bind."))
    return UnreadableMove(Phrase("A suit needs its rank, like qd for the queen of diamonds."))


def _between(first: _ParsedCard, last: _ParsedCard) -> list[CardPattern]:
    if not last.after_dash or first.joker or first.rank is None or last.rank is None:
        return []
    low, high = sorted((first.rank, last.rank))
    return [CardPattern(rank) for rank in RANKS if low < rank < high]


def _in_one_suit(faces: list[CardPattern]) -> tuple[CardPattern, ...]:
    """In `5-7d` the one suit is meant for every card."""
    suits = {face.suit for face in faces} - {None}
    return (
        tuple(CardPattern(face.rank, *suits) for face in faces) if len(suits) == 1 else tuple(faces)
    )
