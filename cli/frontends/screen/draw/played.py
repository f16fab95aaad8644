"""The whole deck laid out by rank and suit, with the cards that have been played face up."""

from cli.client.wording.answers import cards_played
from cli.frontends.screen.draw.cards import TIGHT, CardFace, CardSize, Shade, chip, draw_card
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.text import wrap
from daifugo.cards import JOKER, SUITS, Card, Rank
from daifugo.phrase import Phrase
from net.api.snapshot import Snapshot

_RANKS = [rank for rank in Rank if rank is not Rank.JOKER]


def draw_played(area: Area, snapshot: Snapshot) -> None:
    played, hand = cards_played(snapshot), snapshot.view.hand if snapshot.view else ()
    legend = area.say(Phrase("Face up: played. With a star: in your hand."))
    page = area.paint("felt")
    felt, below = page.split_bottom(1 + len(wrap(legend, area.width - 2)))
    size = max(
        size
        for size in CardSize
        if size is CardSize.SMALL
        or (len(SUITS) * size <= felt.height and len(_RANKS) * size.step <= felt.width)
    )
    step = max(TIGHT, min(size.step, felt.width // len(_RANKS)))
    rows = size + (size is CardSize.SMALL and felt.height >= 3 * len(SUITS))
    grid = felt.middle(len(_RANKS) * step, len(SUITS) * rows)
    for y, suit in enumerate(SUITS):
        for x, rank in enumerate(_RANKS):
            card, place = Card(rank, suit), grid.part(x * step, y * rows, step, size)
            text = place.part(0, size // 2 - 1, step - 1, 2)
            if card not in played:
                _draw_as_text(text, CardFace.of(card), card in hand)
            elif area.theme.mono and size is CardSize.SMALL:  # too small for an outline to show
                _draw_as_text(text.paint("button"), CardFace.of(card), False)
            else:
                draw_card(place, CardFace.of(card), Shade.PLAIN)
    below.inset(1).paragraph(1, legend, "faint", centred=True)
    below = page.part(grid.x - page.x, grid.y + grid.height - page.y)
    jokers = snapshot.rules.jokers if snapshot.rules else 0
    gone, mine = played.count(JOKER), hand.count(JOKER)
    face_up = ("JK", "button") if area.theme.mono else chip(CardFace.of(JOKER))
    spans = [face_up] * gone + [("JK★", "gold")] * mine + [("JK", "faint")] * (jokers - gone - mine)
    for at, span in enumerate(spans):
        below.put(4 * at, 0, *span)


def _draw_as_text(area: Area, face: CardFace, mine: bool) -> None:
    ink = "gold" if mine else "faint"
    area.centre(0, face.rank, ink)
    area.centre(1, f"{face.pip}★" if mine else face.pip, ink)
