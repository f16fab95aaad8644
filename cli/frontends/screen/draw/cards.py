"""Cards drawn as cards, in five sizes: filled where there is colour, outlined where not."""

from collections.abc import Sequence
from enum import Enum, IntEnum
from typing import NamedTuple

from cli.frontends.screen.draw import lettering
from cli.frontends.screen.toolkit.canvas import SUIT_INKS, Area, Span
from cli.frontends.screen.toolkit.text import cells
from daifugo.cards import SUITS, Card, Rank
from daifugo.moves import Joker, Play

_PIPS = dict(zip(SUITS, "♠♥♦♣", strict=True))


class CardSize(IntEnum):
    """The rows that a card takes."""

    SMALL = 2
    MEDIUM = 4
    LARGE = 6
    HUGE = 8
    GIANT = 14

    @property
    def step(self) -> int:
        """The columns from one card to the next when there is room."""
        return {2: 4, 4: 5, 6: 8, 8: 12, 14: 20}[self]

    @property
    def scale(self) -> int:
        """Of its large letters. A card that a hand could hold has none."""
        return {8: 1, 14: 2}.get(self, 0)


TIGHT = 3
"""The least step at which a card can still be read."""


class Shade(Enum):
    PLAIN = "face"
    PICKED = "picked"
    DULL = "dull"


class CardFace(NamedTuple):
    rank: str
    pip: str
    ink: str = ""

    def __str__(self) -> str:
        return self.rank if self.rank == "JK" else self.rank + self.pip

    @classmethod
    def of(cls, card: Card | Joker) -> "CardFace":
        if isinstance(card, Joker) and card.rank is not None:
            return cls(str(card.rank), f"★{_PIPS[card.suit] if card.suit else ''}", "joker")
        if card.suit is None:
            return cls("JK", "★", "joker")
        return cls(str(card.rank), _PIPS[card.suit], SUIT_INKS.get(_PIPS[card.suit], ""))


def faces_of(play: Play) -> list[CardFace]:
    """A named joker lies in its place in a run, and the other jokers lie last."""
    cards: list[Card | Joker] = [*play.naturals, *play.jokers]
    return [*map(CardFace.of, sorted(cards, key=lambda card: card.rank or Rank.JOKER))]


def chip(face: CardFace, shade: Shade = Shade.PLAIN) -> Span:
    """A card on a single line."""
    return str(face), f"{shade.value} {face.ink}"


def chips(faces: Sequence[CardFace], shade: Shade = Shade.PLAIN) -> list[Span]:
    return [span for face in faces for span in ((" ", ""), chip(face, shade))][1:]


def draw_card(area: Area, face: CardFace, shade: Shade) -> None:
    """Fill the area with a card. Its last column is the gap before the next one."""
    if area.width < TIGHT:  # cut off by the edge of the window
        return
    if area.height >= CardSize.HUGE:
        _lettered(area, face, shade)
        return
    if area.theme.mono:
        _outlined(area, face, shade)
        return
    width, ink = area.width - 1, f"{shade.value} {face.ink}"
    for y, text in enumerate(_printed(face, width, area.height), area.height > CardSize.SMALL):
        area.put(0, y, text, ink)
    if area.height > CardSize.SMALL:
        _draw_edges(area, shade.value)


def _lettered(area: Area, face: CardFace, shade: Shade) -> None:
    scale, ink = CardSize(area.height).scale, f"{shade.value} {face.ink}"
    inside = area.part(0, 1, area.width - 1, area.height - 2)
    if area.theme.mono:
        area.box()
    else:
        inside.paint(f"{area.surface} {shade.value}")
        _draw_edges(area, shade.value)
    pip, named_suit = face.pip[0], face.pip[1:]
    x = inside.width - lettering.width_of(pip, scale) - scale
    lettering.draw_letters(inside.part(1 + area.theme.mono, 0), face.rank, scale, ink, raised=True)
    lettering.draw_letters(inside.part(x, lettering.ROWS * scale), pip, scale, ink)
    inside.put(1, inside.height - 1, named_suit, ink)


def draw_back(area: Area) -> None:
    width = area.width - 1
    if area.theme.mono:
        area.box("faint")
        for y in range(1, area.height - 1):
            area.put(1, y, "░" * (width - 1), "backs")
        return
    for y in range(1, area.height - 1):
        area.put(0, y, "░" * width, "back")
    _draw_edges(area, "back")


def _draw_edges(area: Area, ink: str) -> None:
    """Draw a card's top and bottom edges in half blocks, or in ASCII a whole row on top."""
    width = area.width - 1
    if area.theme.ascii:
        area.put(0, 0, " " * width, ink)
    else:
        area.put(0, 0, "▄" * width, f"{ink}-edge")
        area.put(0, area.height - 1, "▀" * width, f"{ink}-edge")


def _outlined(area: Area, face: CardFace, shade: Shade) -> None:
    """A dull card has a broken outline, so that it differs in more than brightness."""
    dull, ink = shade is Shade.DULL, f"{shade.value} {face.ink}"
    edge = "faint" if dull else ""
    if area.height == CardSize.SMALL or area.width == TIGHT:  # each card hides the edge of the last
        rim = area.height > CardSize.SMALL
        for y, text in enumerate(_printed(face, area.width - 1, area.height), rim):
            area.spans(0, y, (("┆" if dull else "│", edge), (text, ink)))
        if rim:
            area.put(0, 0, "╭┄┄" if dull else "╭──", edge)
            area.put(0, area.height - 1, "╰┄┄" if dull else "╰──", edge)
        return
    area.box(edge, dashed=dull)
    for y, text in enumerate(_printed(face, area.width - 2, area.height), 1):
        area.put(1, y, text, ink)


def _printed(face: CardFace, width: int, height: int) -> tuple[str, ...]:
    rank, pip = face.rank, face.pip
    span = width - (cells(rank) - len(rank))  # a winner's name may have wide letters
    if height < CardSize.LARGE:
        if width < 4:
            return f"{rank:^{span}}", f"{pip:^{width}}"
        return f" {rank}".ljust(span), f"{pip} ".rjust(width)
    if width < 5:
        return f"{rank:^{span}}", f"{pip:^{width}}", " " * width, " " * width
    return (
        f" {rank}".ljust(span),
        f" {pip}".ljust(width),
        f"{pip} ".rjust(width),
        f"{rank} ".rjust(span),
    )
