"""The seats as plates around the felt, in ordinary letters or in ones for a whole room to read."""

from collections.abc import Sequence
from typing import NamedTuple

from cli.client.seating import Seat
from cli.frontends.screen.draw import lettering, players
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.text import cells, fit, shortened
from daifugo.seats import Title

PLATE_WIDTH, PLATE_HEIGHT = 23, 4
_LETTERED_WIDTH = 26
"""The least width of a plate that has its name in large letters, at scale 1."""


class Sides(NamedTuple):
    """How many plates stand along each side of the felt."""

    below: int
    beside: int
    above: int

    @classmethod
    def of(cls, seats: int) -> "Sides":
        below = {9: 3, 10: 3, 11: 3, 12: 4}.get(seats, 1)
        beside = 2 if seats > 6 else int(seats > 2)
        return cls(below, beside, seats - below - 2 * beside)


def rows_needed(seats: int) -> int:
    """In fewer rows, the plates would lie on each other."""
    sides = Sides.of(seats)
    return PLATE_HEIGHT * 3 + (PLATE_HEIGHT if sides.below > 1 else 1)


def draw_ring(area: Area, seats: Sequence[Seat]) -> Area:
    """Clockwise from this player's seat at the bottom. Returns the room in the middle."""
    first = next((at for at, seat in enumerate(seats) if seat.mine), 0)
    sides, roomy = Sides.of(len(seats)), area.height >= 22
    as_row = sides.below == 1 and not roomy
    places, middle = _places(area, sides, PLATE_WIDTH, PLATE_HEIGHT, 1 if as_row else PLATE_HEIGHT)
    for at, place in enumerate(places, first):
        if place.height == 1:
            players.draw_list(area.row(area.height - 1).middle(72), [seats[first]])
        else:
            _draw_plate(place, seats[at % len(seats)], seats)
    return middle.inset(0, roomy)


def draw_large_ring(area: Area, seats: Sequence[Seat]) -> tuple[Area, bool]:
    """With plates as large as fit. Returns the middle, and whether names have large letters."""
    sides = Sides.of(len(seats))
    widest, tallest = area.width // 4, area.height // 4
    scale = min(widest // _LETTERED_WIDTH, (tallest - 2) // (2 * lettering.ROWS))
    if scale and lettering.can_letter("A", scale, area.theme):
        width, height = min(widest, 36 * scale), 2 + 2 * lettering.ROWS * scale
    elif widest >= _LETTERED_WIDTH and tallest >= 3 + lettering.ROWS and not area.theme.ascii:
        width, height, scale = min(widest, 36), 3 + lettering.ROWS, 1
    else:
        width, height, scale = PLATE_WIDTH, PLATE_HEIGHT, 0
    places, middle = _places(area, sides, width, height, height)
    for place, seat in zip(places, seats, strict=True):
        _draw_plate(place.paint("lit") if seat.in_turn else place, seat, seats, scale)
    return middle, scale > 0


def _places(
    area: Area, sides: Sides, width: int, height: int, lowest: int
) -> tuple[list[Area], Area]:
    """The plates' places, clockwise from the middle of the bottom row, and the room within them."""
    width = min(width, area.width // max(sides.below, sides.above, 3 + (area.width < 86)))
    rest, bottom = area.split_bottom(lowest)
    top, band = rest.row(0, height), rest.part(0, height if sides.above else 0)
    margin = int(area.width > 4 * width)

    def across(row: Area, count: int) -> list[Area]:
        step = min(row.width // max(count, 1), width + max(4, width // 6))
        row = row.middle(count * step)
        return [row.part(at * step, 0, step).middle(width) for at in range(count)]

    def down(x: int) -> list[Area]:
        step = band.height // max(sides.beside, 1)
        column = band.part(x, 0, width).middle(width, step * sides.beside)
        return [column.row(at * step, step).middle(width, height) for at in range(sides.beside)]

    places = [
        *reversed(across(bottom, sides.below)),
        *reversed(down(margin)),
        *across(top, sides.above),
        *down(area.width - width - margin),
    ]
    start = sides.below // 2
    return places[start:] + places[:start], band.inset(width + margin + 1)


def _draw_plate(area: Area, seat: Seat, seats: Sequence[Seat], scale: int = 0) -> None:
    edge = "gold" if seat.in_turn else "faint"
    area.box(edge)
    x = area.put(1, 0, "▶" if seat.in_turn else "─", edge)
    if seat.player.title in (Title.RICH, Title.POOR):
        x = area.put(x, 0, f" {players.icon(seat.player.title, area.theme)}", "gold")
    name = players.name_within(area, seat, seats, area.width - x - 3)
    area.put(x, 0, f" {name} ", "lit" if seat.in_turn else players.name_ink(seat))
    inside = area.inset(2, 1)
    if scale:
        _draw_lettered(inside, seat, seats, scale)
    else:
        _draw_standing(inside, seat)
        players.draw_held(inside.row(1), seat)
    text, ink = players.status_of(seat, area.voice)
    if text:
        margin = " " * (cells(text) != area.width - 2)
        text = fit(text, area.width - 2 - 2 * len(margin))
        area.inset(1).centre(area.height - 1, f"{margin}{text}{margin}", ink)


def _draw_standing(area: Area, seat: Seat) -> None:
    """The title and the score. For a long title the score loses its word, or else it goes."""
    title, score = area.show(seat.title or ""), players.points(seat.player.score, area.voice)
    bare = str(seat.player.score)
    if cells(title) + cells(bare) >= area.width:
        title = ""
    area.line(0, title, "faint")
    area.right(0, score if cells(title) + cells(score) < area.width else bare, "faint")


def _draw_lettered(area: Area, seat: Seat, seats: Sequence[Seat], scale: int) -> None:
    """The name in large letters, and under it the number of cards: large too, if it can be."""
    rows = lettering.ROWS * scale
    draw_name(area.row(0, rows), seat, seats, players.name_ink(seat))
    below = area.part(0, rows)
    if below.height < rows:
        left, score = below.split_right(8)
        players.draw_held(left, seat)
        score.right(0, players.points(seat.player.score, area.voice), "faint")
        return
    count, ink = players.count_of(seat)
    if count:
        lettering.draw_letters(below, count, scale, ink)
    rest = below.part(lettering.width_of(count or "0", scale) + 2, rows // 2)
    _draw_standing(rest, seat)
    if seat.place is not None:
        rest.line(1, area.show(seat.title_won), "gold")
    else:
        rest.put(0, 1, "▮" * (seat.cards or 0), "backs")


def draw_name(area: Area, seat: Seat, seats: Sequence[Seat], ink: str, mark: str = "") -> None:
    """In letters as tall as the area. A name that the font lacks is written plainly."""
    scale, names = area.height // lettering.ROWS, _calling_names(area, seats)
    name = names[seats.index(seat)]
    if lettering.can_letter(name, scale, area.theme):
        for letters in range(len(name), 2, -1) or (2,):
            text = mark + shortened(names, letters)[name]
            if (width := lettering.width_of(text, scale)) <= area.width:
                lettering.draw_letters(area.middle(width), text, scale, ink)
                return
    area.centre(area.height // 2, mark + name, ink)


def _calling_names(area: Area, seats: Sequence[Seat]) -> tuple[str, ...]:
    """Large letters take much room, so "Bot Aki" is "Aki", unless somebody else is too."""
    whole = tuple(area.show(seat.player.name) for seat in seats)
    short = tuple(
        name.split()[-1] if seat.player.bot and not seat.player.owner else name
        for name, seat in zip(whole, seats, strict=True)
    )
    return short if len({*map(str.upper, short)}) == len(short) else whole
