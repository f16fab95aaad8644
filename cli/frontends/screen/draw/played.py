"""The whole deck laid out by rank and suit, with the cards that have been played face up."""

from collections import Counter
from itertools import product

from cli.client.wording.answers import cards_played
from cli.frontends.screen.draw.cards import TIGHT, CardFace, CardSize, Shade, chip, draw_card
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.text import wrap
from daifugo.cards import JOKER, SUITS, Card, Rank
from daifugo.phrase import Phrase
from net.api.snapshot import Snapshot

_RANKS = [rank for rank in Rank if rank is not Rank.JOKER]


def draw_played(area: Area, snapshot: Snapshot) -> None:
    """With two decks each suit has two rows, and the first of two twins to go is the upper."""
    played, hand = (
        Counter(cards_played(snapshot)),
        Counter(snapshot.view.hand if snapshot.view else ()),
    )
    decks = snapshot.rules.decks if snapshot.rules else 1
    legend = area.say(Phrase("Face up: played. With a star: in your hand."))
    page = area.paint("felt")
    felt, below = page.split_bottom(1 + len(wrap(legend, area.width - 2)))
    sizes = [
        size
        for size in (CardSize.SMALL, CardSize.MEDIUM, CardSize.LARGE)
        if len(SUITS) * decks * size <= felt.height
        and (size is CardSize.SMALL or len(_RANKS) * size.step <= felt.width)
    ]
    size = max(sizes, default=1)
    step = max(TIGHT, min(sizes[-1].step if sizes else 4, (felt.width - 1) // len(_RANKS)))
    gap = size <= CardSize.SMALL and felt.height >= len(SUITS) * (decks * size + 1) - 1
    rows = decks * size + gap
    grid = felt.middle(len(_RANKS) * step + (size == 1), len(SUITS) * rows - gap)
    for (y, suit), copy in product(enumerate(SUITS), range(decks)):
        row = grid.row(y * rows + copy * size, size)
        if size == 1:
            row = row.part(row.put(0, 0, CardFace.of(Card(_RANKS[0], suit)).pip, "strong"), 0)
        for x, rank in enumerate(_RANKS):
            card = Card(rank, suit)
            gone, mine = copy < played[card], 0 <= copy - played[card] < hand[card]
            _draw_one(row.part(x * step, 0, step), CardFace.of(card), gone, mine)
    below.inset(1).paragraph(1, legend, "faint", centred=True)
    below = page.part(grid.x - page.x, grid.y + grid.height - page.y)
    others = (
        (snapshot.rules.deck.count(JOKER) if snapshot.rules else 0) - played[JOKER] - hand[JOKER]
    )
    face_up = ("JK", "button") if area.theme.mono else chip(CardFace.of(JOKER))
    spans = [face_up] * played[JOKER] + [("JK★", "gold")] * hand[JOKER] + [("JK", "faint")] * others
    for at, span in enumerate(spans):
        below.put(4 * at, 0, *span)


def _draw_one(area: Area, face: CardFace, gone: bool, mine: bool) -> None:
    text = area.part(0, area.height // 2 - 1, area.width - 1, 2)
    if area.height == 1:
        face_up = "button" if area.theme.mono else f"face {face.ink}"
        area.put(
            0, 0, f"{face.rank:>2}{'★' * mine}", face_up if gone else "gold" if mine else "faint"
        )
    elif not gone:
        _draw_as_text(text, face, mine)
    elif area.theme.mono and area.height == CardSize.SMALL:  # too small for an outline to show
        _draw_as_text(text.paint("button"), face, False)
    else:
        draw_card(area, face, Shade.PLAIN)


def _draw_as_text(area: Area, face: CardFace, mine: bool) -> None:
    ink = "gold" if mine else "faint"
    area.centre(0, face.rank, ink)
    area.centre(1, f"{face.pip}★" if mine else face.pip, ink)
