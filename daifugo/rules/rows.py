"""A house rule as one row, `RANK:EFFECT`, `RANKxCOUNT:EFFECT` or `*xCOUNT:EFFECT`."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum

from daifugo.cards import RANKS, Rank
from daifugo.errors import RulesError
from daifugo.phrase import Phrase
from daifugo.spelling import nearest, quoted

LARGEST_SET = 6
"""From one deck, with its jokers. It is also the largest count that a row may name."""
MOST_ROWS = 64


class RankEffect(StrEnum):
    CLEAR = "clear"
    TRUMP = "trump"
    SKIP = "skip"
    REVERSE = "reverse"
    BACK = "back"
    REVOLUTION = "revolution"
    GIVE = "give"
    DISCARD = "discard"
    BOMB = "bomb"


DECISIONS = (RankEffect.GIVE, RankEffect.DISCARD, RankEffect.BOMB)
"""The effects that ask their player to decide something. One play may set off only one of them."""


@dataclass(frozen=True, slots=True)
class EffectRow:
    """A single or set of `rank` has `effect`. `str()` gives the row's one exact spelling."""

    rank: Rank | None
    """None for any rank. Such a row always has a count."""
    effect: RankEffect
    count: int | None = None
    """The exact number of cards that it takes, jokers included. None for any number."""

    def __str__(self) -> str:
        return f"{self.rank or '*'}{f'x{self.count}' if self.count else ''}:{self.effect}"

    @property
    def sort_key(self) -> tuple[int, int, str]:
        return self.rank or 0, self.count or 0, self.effect

    def fits(self, rank: int, size: int) -> bool:
        """Whether such a set sets the row off. Jokers that beat every rank have no rank."""
        return rank != Rank.JOKER and self.rank in (None, rank) and self.count in (None, size)

    def meets(self, other: "EffectRow") -> bool:
        """Whether one set could set off both rows."""
        ranks, counts = {self.rank, other.rank} - {None}, {self.count, other.count} - {None}
        return len(ranks) < 2 and len(counts) < 2


_RANKS = {str(rank).lower(): rank for rank in RANKS}
_MISWRITTEN_RANKS = {
    **{rank.name.lower(): rank for rank in RANKS},
    **{str(rank.value): rank for rank in RANKS},
    "1": Rank.ACE,
    "t": Rank.TEN,
}
_ROW = re.compile(r"(?P<rank>[^:]+?)(?:x(?P<count>[-+.0-9]+))?:(?P<effect>[^:]*)")
_MISWRITTEN_ROW = re.compile(r"(10|[2-9jqka*])(x[1-6])?\W*([a-z]+)")


def split_rows(text: str) -> list[str]:
    """The rows in a list that a person typed. A space splits it only between two whole rows."""
    text = unicodedata.normalize("NFKC", text).replace("×", "x")
    text = re.sub(r" ?(:|[xX](?= ?[0-9])) ?", r"\1", " ".join(text.split()))
    rows: list[str] = []
    for item in re.findall(r"""[^,;、\[\]"'“”‘’]+""", text):
        words = item.split()
        rows += words if all(":" in word for word in words) else [item.strip()]
    return rows


def parse_row(text: str) -> EffectRow:
    """Read one row in any letter case. Raises `RulesError`, with the nearest valid spelling."""
    written = "".join(unicodedata.normalize("NFKC", text).split()).casefold().replace("×", "x")
    if (found := _ROW.fullmatch(written)) is None:
        fault = Phrase("Write a rank, a colon and an effect, like 4:reverse or Kx2:trump.")
        if near := _MISWRITTEN_ROW.fullmatch(written):
            raise _refusal(text, fault, near[1], near[2] and near[2][1:], near[3])
        raise _refusal(text, fault, "", None, "")
    rank, count, effect = found.groups()
    if rank == "*" and count is None:
        fault = Phrase("A row for any rank needs a count, like *x4:clear.")
    elif rank != "*" and rank not in _RANKS:
        fault = Phrase("The ranks are 3 4 5 6 7 8 9 10 J Q K A 2.")
    elif count not in (None, *map(str, range(1, LARGEST_SET + 1))):
        fault = Phrase("The count after the x is from 1 to {most}.", most=LARGEST_SET)
    elif effect not in tuple(RankEffect):
        fault = Phrase("The effects are: {known}.", known=tuple(map(str, RankEffect)))
    else:
        return EffectRow(_RANKS.get(rank), RankEffect(effect), int(count) if count else None)
    raise _refusal(text, fault, rank, count, effect)


def _refusal(text: str, fault: Phrase, rank: str, count: str | None, effect: str) -> RulesError:
    likely_rank = _RANKS.get(rank) or _MISWRITTEN_RANKS.get(rank.removesuffix("s"))
    likely_effect = nearest(effect, RankEffect)
    size = min(int(count[:3]), LARGEST_SET) if count and count.isdecimal() else 0
    if likely_effect and (likely_rank or (size and rank in ("*", "any"))):
        reason = Phrase(
            "The row {row} cannot be read. {fault} Did you mean {guess}?",
            row=quoted(text),
            fault=fault,
            guess=str(EffectRow(likely_rank, RankEffect(likely_effect), size or None)),
        )
    else:
        reason = Phrase("The row {row} cannot be read. {fault}", row=quoted(text), fault=fault)
    return RulesError(reason, ("effects",))
