"""This player's cards. Picked ones are raised, and those that can be played are underlined."""

from cli.frontends.screen.draw.cards import TIGHT, CardFace, CardSize, Shade, chip, draw_card
from cli.frontends.screen.draw.scene import Scene
from cli.frontends.screen.input.draft import Slot, hand_of, names_a_bomb
from cli.frontends.screen.input.notes import fresh_gifts
from cli.frontends.screen.toolkit.canvas import Area
from daifugo.cards import Card
from daifugo.phrase import Phrase
from net.api.snapshot import Phase, Snapshot

MARGIN = 2
"""Rows beside the cards' own: one to raise them into, and one to mark them in."""


def draw_hand(area: Area, scene: Scene) -> None:
    hand, view = hand_of(scene.snapshot), scene.snapshot.view
    if not hand or view is None:
        if why := _why_no_cards(scene.snapshot):
            area.inset(2).paragraph((area.height - 1) // 2, area.say(why), "faint", centred=True)
        return
    size = CardSize(area.height - MARGIN)
    step = min(size.step, (area.width - 1) // len(hand))
    if step < TIGHT:
        _draw_crowded(area, scene, hand)
        return
    new = {
        card for gift in fresh_gifts(view) if gift.seat != view.seat for card in gift.cards or ()
    }
    left = (area.width - step * len(hand) + 1) // 2
    for at, slot in enumerate(hand):
        column = area.part(left + at * step, 0, step)
        shade = _shade(scene, slot)
        draw_card(
            column.row(shade is not Shade.PICKED, size), _face(scene.snapshot, slot[0]), shade
        )
        marks = column.part(0, size + 1, step - (not area.theme.mono))
        if scene.playable is not None and slot[0] in scene.playable:
            marks.put(0, 0, "▔" * (step - 1), "gold")
        if at == scene.cursor:
            marks.paint(marks.surface).centre(0, "▲" * (2 + marks.width % 2), "strong")
        elif slot[0] in new:
            marks.centre(0, "★", "gold")
        column.clickable(at)


def _face(snapshot: Snapshot, card: Card) -> CardFace:
    """A rank that can be bombed shows how many of it this player would lose."""
    if not names_a_bomb(snapshot) or snapshot.view is None:
        return CardFace.of(card)
    held = sum(own.rank is card.rank for own in snapshot.view.hand)
    return CardFace(str(card.rank), f"×{held}" if held else "")


def _shade(scene: Scene, slot: Slot) -> Shade:
    if slot in scene.raised:
        return Shade.PICKED
    return Shade.PLAIN if scene.playable is None or slot[0] in scene.playable else Shade.DULL


def _draw_crowded(area: Area, scene: Scene, hand: tuple[Slot, ...]) -> None:
    """Draw a hand too wide for the window as rows of small cards, picked ones in brackets."""
    across = area.width // 6
    for at, slot in enumerate(hand):
        cell = area.part(at % across * 6, at // across, 6, 1)
        shade = _shade(scene, slot)
        opening, closing = {Shade.PICKED: ("[", "]"), Shade.DULL: ("(", ")")}.get(shade, (" ", " "))
        cell.put(0, 0, "▶" if at == scene.cursor else "", "gold")
        cell.spans(
            1, 0, ((opening, ""), chip(_face(scene.snapshot, slot[0]), shade), (closing, ""))
        )
        cell.clickable(at)


def _why_no_cards(snapshot: Snapshot) -> Phrase | None:
    if snapshot.me in snapshot.spectators:
        return Phrase("You are watching.")
    if snapshot.me in snapshot.newcomers:
        return Phrase("You will be dealt in next round.")
    if snapshot.view is not None and snapshot.phase is Phase.PLAYING:
        return Phrase("You are out of cards. Sit back and watch the rest.")
    return None
