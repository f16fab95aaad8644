"""The middle of the table: the play to beat, the plays that it beat, and what is in force."""

from collections.abc import Sequence
from typing import NamedTuple

from cli.client.seating import Laid
from cli.client.wording.prompts import conditions
from cli.frontends.screen.draw import lettering
from cli.frontends.screen.draw.cards import (
    TIGHT,
    CardFace,
    CardSize,
    Shade,
    chips,
    draw_back,
    draw_card,
    faces_of,
)
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.text import cells, shortened, wrap
from cli.frontends.screen.toolkit.widgets import draw_progress
from daifugo.engine.round import Round
from daifugo.moves import Play
from daifugo.phrase import Phrase

GAP = 2


class CardGroup(NamedTuple):
    """Cards that lie together, with a word under them."""

    faces: Sequence[CardFace]
    label: str
    shade: Shade


def felt_colour(round: Round | None) -> str:
    """The felt turns red while low cards win."""
    return "revolt" if round and round.low_wins else "felt"


def draw_pile(
    area: Area,
    round: Round,
    pile: Sequence[Laid],
    names: Sequence[str],
    largest: CardSize = CardSize.LARGE,
) -> None:
    groups = [_group(area, laid, names) for laid in pile]
    notes = [area.say(condition) for condition in conditions(round)]
    if not groups and not notes:
        area.centre((area.height - 1) // 2, area.say(Phrase("The pile is empty.")), "faint")
    if area.height <= CardSize.MEDIUM:
        if not round.pile and any(laid.cleared for laid in pile):
            notes.insert(0, groups[-1].label)
            groups[-1] = groups[-1]._replace(label="")
        _draw_low(area, groups, " · ".join(notes))
        return
    count = len(groups[-1].faces) if groups else 0
    size = max(size for size in CardSize if size <= largest and _fits(area, size, count))
    spare = area.height - size - 1
    lines = wrap(" · ".join(notes), area.width, max(spare, 1))
    above = max(len(lines), (spare + 1) // 2)
    for y, line in enumerate(lines, above - len(lines)):
        area.centre(y, line, "gold")
    _draw_groups(area.part(0, above), groups, size)


def _fits(area: Area, size: CardSize, count: int) -> bool:
    """With a row for the label, and one for what is in force."""
    if size.scale:
        legible = lettering.can_letter("A", size.scale, area.theme)
        return legible and size + 2 <= area.height and size.step * count <= area.width
    return size <= CardSize.MEDIUM or size + 2 <= area.height


def _group(area: Area, laid: Laid, names: Sequence[str]) -> CardGroup:
    shade = Shade.DULL if laid.beaten else Shade.PLAIN
    short = shortened(
        tuple(map(area.show, names)), 8 if laid.beaten or laid.receiver is not None else 18
    )
    label = short[area.show(names[laid.seat])]
    if isinstance(laid.cards, Play):
        label = area.say(Phrase("cleared")) if laid.cleared else label
        return CardGroup(faces_of(laid.cards), label, shade)
    if laid.receiver is not None:
        label = f"{label} → {short[area.show(names[laid.receiver])]}"
    return CardGroup([*map(CardFace.of, laid.cards)], label, shade)


def _draw_low(area: Area, groups: Sequence[CardGroup], notes: str) -> None:
    """In a few rows, what is in force stands beside the cards. In one row, cards are chips."""
    needed = (TIGHT + 1) * len(groups[-1].faces) if groups else 0
    area, aside = area.split_right(min(area.width // 2, area.width - needed) if notes else 0)
    aside.paragraph(0, notes, "gold")
    if area.height >= CardSize.SMALL:
        _draw_groups(area, groups, CardSize.SMALL)
    elif groups:
        faces, label, shade = groups[-1]
        x = area.spans(0, 0, chips(faces, shade))
        area.put(x + 1, 0, label if x + 1 + cells(label) < area.width else "", "faint")


def _draw_groups(area: Area, groups: Sequence[CardGroup], size: CardSize) -> None:
    """The last group whole, and before it as many as there is room for."""
    placed: list[tuple[CardGroup, CardSize, int, int]] = []
    used = -GAP
    for group in reversed(groups):
        count, own = len(group.faces), min(size, CardSize.LARGE) if placed else size
        narrow = CardSize.MEDIUM.step if own is CardSize.LARGE else own.step - 1
        step = own.step if not placed or group.shade is Shade.PLAIN else narrow
        step = step if placed else max(TIGHT, min(step, area.width // count))
        width = max(step * count, cells(group.label) if area.height > size else 0)
        if placed and used + GAP + width > area.width:
            break
        placed.insert(0, (group, own, step, width))
        used += GAP + width
    x = max(0, (area.width - used + 1) // 2)
    for group, own, step, width in placed:
        start = x + (width - step * len(group.faces) + 1) // 2
        for at, face in enumerate(group.faces):
            draw_card(area.part(start + at * step, size - own, step, own), face, group.shade)
        ink = "faint" if group.shade is Shade.DULL else "strong"
        if area.height > size:
            area.part(x - 1, size, width + 1, 1).centre(0, group.label, ink)
        x += width + GAP


def draw_shuffle(area: Area, progress: tuple[int, int] | None) -> None:
    """A deck that spreads as the deal goes on."""
    done, total = progress or (0, 1)
    size = CardSize.MEDIUM if area.height > CardSize.MEDIUM else CardSize.SMALL
    area = area.middle(min(area.width - 2, 40), size + 1)
    if area.height > size:
        for at in range(1 + (area.width // size.step - 1) * done // max(total, 1)):
            draw_back(area.part(at * size.step, 0, size.step, size))
    draw_progress(area.row(area.height - 1), done, total)
