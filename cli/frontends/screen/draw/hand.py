"""This player's cards. Picked ones are raised, and those that can be played are underlined."""

from collections.abc import Sequence

from cli.client.view import HandCard
from cli.frontends.screen.draw.cards import TIGHT, CardFace, CardSize, Shade, chip, draw_card
from cli.frontends.screen.draw.scene import Scene
from cli.frontends.screen.toolkit.canvas import Area

MARGIN = 2
"""Rows beside the cards' own: one to raise them into, and one to mark them in."""
_CHIP = len("[10♠]")


def draw_hand(area: Area, scene: Scene) -> None:
    if not (hand := scene.view.hand):
        if why := scene.view.why_no_cards:
            area.inset(2).paragraph((area.height - 1) // 2, area.say(why), "faint", centred=True)
        return
    size = CardSize(area.height - MARGIN)
    if TIGHT * len(hand) < area.width:
        _draw_row(area, scene, range(len(hand)), size)
        return
    rows, half = area.height // 2, _halfway(hand)
    if rows > CardSize.SMALL and TIGHT * max(half, len(hand) - half) < area.width:
        _draw_row(area.row(0, rows), scene, range(half), CardSize.SMALL)
        _draw_row(area.row(rows, rows), scene, range(half, len(hand)), CardSize.SMALL)
    else:
        _draw_crowded(area, scene)


def _halfway(hand: Sequence[HandCard]) -> int:
    """Where a second row begins: near the middle, and between two ranks."""
    ranks = [card.slot.card.rank for card in hand]
    starts = (at for at in range(1, len(hand)) if ranks[at] != ranks[at - 1])
    return min(starts, key=lambda at: abs(2 * at - len(hand)), default=len(hand))


def _draw_row(area: Area, scene: Scene, indexes: range, size: CardSize) -> None:
    """Where there is no row to raise a picked card into, it is ticked."""
    step = min(size.step, (area.width - 1) // len(indexes))
    left, raising = (area.width - step * len(indexes) + 1) // 2, area.height >= size + MARGIN
    for place, at in enumerate(indexes):
        card, column = scene.view.hand[at], area.part(left + place * step, 0, step)
        draw_card(column.row(raising and not card.picked, size), _face(card), _shade(card))
        marks = column.part(0, size + raising, step - (not area.theme.mono))
        tick = "✓" * (card.picked and not raising)
        if card.playable:
            marks.put(0, 0, "▔" * (step - 1), "gold")
        if at == scene.cursor:
            cursor = f"▲{tick}" if tick else "▲" * (2 + marks.width % 2)
            marks.paint(marks.surface).centre(0, cursor, "strong")
        elif tick or card.given:
            marks.centre(0, tick or "★", "gold")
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
    """Draw a hand too wide for the window as rows of chips, picked ones in brackets.

    If the rows are too few even so, they follow the cursor.
    """
    hand, across = scene.view.hand, (area.width - 1) // _CHIP
    if len(hand) <= area.height * (area.width // _CHIP):
        across = area.width // _CHIP
    top = max(0, (scene.cursor or 0) // across - area.height + 1)
    shown = range(top * across, min((top + area.height) * across, len(hand)))
    area.right(0, "↑" if top else "", "gold")
    area.right(area.height - 1, "↓" if shown.stop < len(hand) else "", "gold")
    for at in shown:
        card, cell = hand[at], area.part(at % across * _CHIP, at // across - top, _CHIP, 1)
        shade = _shade(card)
        opening, closing = {Shade.PICKED: ("[", "]"), Shade.DULL: ("(", ")")}.get(shade, (" ", " "))
        first = ("▶", "gold") if at == scene.cursor else (opening, "")
        cell.spans(0, 0, (first, chip(_face(card), shade), (closing, "")))
        cell.clickable(at)
