"""The middle of the table: the play to beat, the plays that it beat, and what is in force."""

from collections.abc import Sequence
from typing import NamedTuple

from cli.client.seating import Laid
from cli.client.wording.prompts import conditions
from cli.frontends.screen.draw.cards import (
    TIGHT,
    CardFace,
    CardSize,
    Shade,
    draw_back,
    draw_card,
    faces_of,
)
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.text import cells, wrap
from cli.frontends.screen.toolkit.widgets import draw_progress
from cli.i18n import Voice
from daifugo.engine.round import Round
from daifugo.moves import Play
from daifugo.phrase import Phrase

GAP = 2


class CardGroup(NamedTuple):
    """Cards that lie together, with a word under them."""

    faces: Sequence[CardFace]
    label: str
    shade: Shade
    named: bool = True
    """The label is a player's name, which may be cut short. Other labels never are."""


def felt_colour(round: Round | None) -> str:
    """The felt turns red while low cards win."""
    return "revolt" if round and round.low_wins else "felt"


def draw_pile(area: Area, round: Round, pile: Sequence[Laid], names: Sequence[str]) -> None:
    names = [*map(area.show, names)]
    groups = [_group(laid, names, area.voice) for laid in pile]
    notes = [area.say(condition) for condition in conditions(round)]
    if not groups and not notes:
        area.centre((area.height - 1) // 2, area.say(Phrase("The pile is empty.")), "faint")
    if area.height <= CardSize.MEDIUM:
        if not round.pile and any(laid.cleared for laid in pile):
            notes.insert(0, area.say(Phrase("cleared")))
        area, aside = area.split_right(area.width // 2 if notes else 0)
        aside.paragraph(0, " · ".join(notes), "gold")
        _draw_groups(area, groups, CardSize.SMALL)
        return
    size = CardSize.LARGE if area.height >= CardSize.LARGE + 3 else CardSize.MEDIUM
    spare = area.height - size - 1
    lines = wrap(" · ".join(notes), area.width, max(spare, 1))
    above = max(len(lines), (spare + 1) // 2)
    for y, line in enumerate(lines, above - len(lines)):
        area.centre(y, line, "gold")
    _draw_groups(area.part(0, above), groups, size)


def _group(laid: Laid, names: Sequence[str], voice: Voice) -> CardGroup:
    name, shade = names[laid.seat], Shade.DULL if laid.beaten else Shade.PLAIN
    if not isinstance(laid.cards, Play):
        label = name if laid.receiver is None else f"{name} → {names[laid.receiver]}"
        return CardGroup([*map(CardFace.of, laid.cards)], label, shade)
    if laid.cleared:
        return CardGroup(faces_of(laid.cards), voice.say(Phrase("cleared")), shade, named=False)
    return CardGroup(faces_of(laid.cards), name, shade)


def _draw_groups(area: Area, groups: Sequence[CardGroup], size: CardSize) -> None:
    """The last group whole, and before it as many as there is room for."""
    placed: list[tuple[CardGroup, int, int]] = []
    used = -GAP
    for group in reversed(groups):
        count = len(group.faces)
        narrow = CardSize.MEDIUM.step if size is CardSize.LARGE else size.step - 1
        step = size.step if not placed or group.shade is Shade.PLAIN else narrow
        step = step if placed else max(TIGHT, min(step, area.width // count))
        longest = 8 if group.shade is Shade.DULL else 18
        label = min(cells(group.label), longest) if group.named else cells(group.label)
        width = max(step * count, label if area.height > size else 0)
        if placed and used + GAP + width > area.width:
            break
        placed.insert(0, (group, step, width))
        used += GAP + width
    x = max(0, (area.width - used + 1) // 2)
    for group, step, width in placed:
        start = x + (width - step * len(group.faces) + 1) // 2
        for at, face in enumerate(group.faces):
            draw_card(area.part(start + at * step, 0, step, size), face, group.shade)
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
