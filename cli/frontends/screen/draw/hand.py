"""This player's cards. Picked ones are raised, and those that can be played are underlined."""

from cli.client.view import HandCard
from cli.frontends.screen.draw.cards import TIGHT, CardFace, CardSize, Shade, chip, draw_card
from cli.frontends.screen.draw.scene import Scene
from cli.frontends.screen.toolkit.canvas import Area

MARGIN = 2
"""Rows beside the cards' own: one to raise them into, and one to mark them in."""


def draw_hand(area: Area, scene: Scene) -> None:
    if not (hand := scene.view.hand):
        if why := scene.view.why_no_cards:
            area.inset(2).paragraph((area.height - 1) // 2, area.say(why), "faint", centred=True)
        return
    size = CardSize(area.height - MARGIN)
    step = min(size.step, (area.width - 1) // len(hand))
    if step < TIGHT:
        _draw_crowded(area, scene)
        return
    left = (area.width - step * len(hand) + 1) // 2
    for at, card in enumerate(hand):
        column = area.part(left + at * step, 0, step)
        draw_card(column.row(not card.picked, size), _face(card), _shade(card))
        marks = column.part(0, size + 1, step - (not area.theme.mono))
        if card.playable:
            marks.put(0, 0, "▔" * (step - 1), "gold")
        if at == scene.cursor:
            marks.paint(marks.surface).centre(0, "▲" * (2 + marks.width % 2), "strong")
        elif card.given:
            marks.centre(0, "★", "gold")
        column.clickable(at)


def _face(card: HandCard) -> CardFace:
    """A rank that can be bombed shows how many of it this player would lose."""
    if card.held is None:
        return CardFace.of(card.slot.card)
    return CardFace(str(card.slot.card.rank), f"×{card.held}" if card.held else "")


def _shade(card: HandCard) -> Shade:
    if card.picked:
        return Shade.PICKED
    return Shade.DULL if card.playable is False else Shade.PLAIN


def _draw_crowded(area: Area, scene: Scene) -> None:
    """Draw a hand too wide for the window as rows of small cards, picked ones in brackets."""
    across = area.width // 6
    for at, card in enumerate(scene.view.hand):
        cell = area.part(at % across * 6, at // across, 6, 1)
        shade = _shade(card)
        opening, closing = {Shade.PICKED: ("[", "]"), Shade.DULL: ("(", ")")}.get(shade, (" ", " "))
        cell.put(0, 0, "▶" if at == scene.cursor else "", "gold")
        cell.spans(1, 0, ((opening, ""), chip(_face(card), shade), (closing, "")))
        cell.clickable(at)
