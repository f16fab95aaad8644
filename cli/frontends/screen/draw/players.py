"""Who sits at the table: as a list, as two columns, or as plates around the felt."""

from collections.abc import Sequence

from cli.client.seating import Seat, Status, played_by_bot
from cli.client.wording.line import Tone
from cli.frontends.screen.draw.cards import faces_of
from cli.frontends.screen.toolkit.canvas import Area, Span
from cli.frontends.screen.toolkit.text import cells, fit, widest
from cli.frontends.screen.toolkit.theme import Theme
from cli.i18n import Voice
from daifugo.moves import Play
from daifugo.phrase import Phrase
from daifugo.seats import Title

PLATE_WIDTH, PLATE_HEIGHT = 23, 4

# For each number of seats: how many plates stand to the left, across the top and to the right.
_RING = {3: (1, 0, 1), 4: (1, 1, 1), 5: (1, 2, 1), 6: (1, 3, 1), 7: (2, 2, 2)}


_INKS = {Tone.PLAIN: "strong", Tone.QUIET: "faint", Tone.MOMENT: "gold", Tone.WARNING: "red"}


def icon(title: Title | None, theme: Theme) -> str:
    """A title's mark, in two cells. The armchair counts as one but is drawn over two."""
    if title is Title.RICH:
        return "🛋 " if theme.emoji else "$$"
    if title is Title.POOR:
        return "🌵" if theme.emoji else "}{"
    return {Title.VICE_RICH: " +", Title.VICE_POOR: " −"}.get(title, "  ") if title else "  "


def status_span(status: Status, voice: Voice) -> Span:
    what, tone = status
    text = " ".join(map(str, faces_of(what))) if isinstance(what, Play) else voice.say(what)
    return text, _INKS[tone]


def _status(seat: Seat, voice: Voice) -> Span:
    """The seat's last action, or why its player is not there."""
    if seat.action and played_by_bot(seat.player):
        action, ink = status_span(seat.action, voice)
        return voice.say(Phrase("bot: {action}", action=action)), ink
    status = seat.absence or seat.action
    return status_span(status, voice) if status else ("", "")


def draw_list(area: Area, seats: Sequence[Seat]) -> None:
    """A row for each seat. In less room the columns narrow, and some are left out."""
    names = min(widest(_name(seat, area.voice) for seat in seats) + 2, area.width // 4 + 3)
    titles = widest(_title(seat, area.voice) for seat in seats)
    score = widest(_score(seat, area.width >= 70, area.voice) for seat in seats) + 2
    room = area.width - 5 - names - score
    absences = widest(area.show(seat.absence.what) for seat in seats if seat.absence)
    titles = titles + 2 if titles and room - titles >= max(16, absences + 7) else 0
    held = 18 if room - titles >= 32 else 4
    for y, seat in enumerate(seats):
        row = area.row(y).paint("rail") if seat.in_turn and not area.theme.mono else area.row(y)
        _draw_name(row.part(0, 0, 5 + names), seat)
        row.part(6 + names, 0, titles).line(0, _title(seat, area.voice), "faint")
        rest = row.part(6 + names + titles, 0, room - titles - 1)
        _draw_held(rest.part(0, 0, held - 1), seat)
        rest.part(held, 0).line(0, *_status(seat, area.voice))
        row.inset(1).right(0, _score(seat, area.width >= 70, area.voice))


def draw_columns(area: Area, seats: Sequence[Seat]) -> None:
    """Draw the seats in two columns, for a window with too few rows for a list."""
    rows, width = (len(seats) + 1) // 2, area.width // 2
    score = widest(_score(seat, False, area.voice) for seat in seats)
    names = min(widest(area.show(seat.player.name) for seat in seats) + 1, width - score - 15)
    for at, seat in enumerate(seats):
        row = area.part(at // rows * width, at % rows, width, 1)
        if seat.in_turn and not area.theme.mono:
            row = row.paint("rail")
        row.put(0, 0, "▶" if seat.in_turn else "", "gold")
        row.put(1, 0, icon(seat.player.title, area.theme), "gold")
        # A long status takes the score's room. One that tells of an absence takes the name's too.
        text, ink = _status(seat, area.voice)
        needed = (
            cells(text) if seat.absence and not (seat.action and played_by_bot(seat.player)) else 0
        )
        own = max(min(names, width - needed - 8), 3)
        row.part(3, 0, own).line(0, area.show(seat.player.name), _ink(seat))
        _draw_held(row.part(3 + own, 0, 3), seat)
        status = row.part(7 + own, 0, width - own - 8)
        if cells(text) < status.width - score:
            row.inset(1).right(0, _score(seat, False, area.voice), "faint")
        status.line(0, text, ink)


def draw_ring(area: Area, seats: Sequence[Seat]) -> Area:
    """Clockwise from this player's seat at the bottom. Returns the room in the middle."""
    first = next((at for at, seat in enumerate(seats) if seat.mine), 0)
    bottom, *others = [*seats[first:], *seats[:first]]
    left, top, _ = _RING.get(len(seats), (0, len(others), 0))
    roomy = area.height >= 22
    area, below = area.split_bottom(PLATE_HEIGHT if roomy else 1)
    band = area.part(0, PLATE_HEIGHT).inset(0, roomy)
    sides = (band.part(1, 0, PLATE_WIDTH), band.split_right(PLATE_WIDTH + 1)[1])
    for side, group in zip(sides, (others[:left][::-1], others[left + top :]), strict=True):
        share = side.height // max(len(group), 1) + (len(group) > 1)
        for at, seat in enumerate(group):
            place = side.row(at * share, share).middle(side.width, PLATE_HEIGHT)
            _draw_plate(place.part(0, 0, PLATE_WIDTH), seat)
    above = area.row(0, PLATE_HEIGHT).middle(top * (PLATE_WIDTH + 4))
    for at, seat in enumerate(others[left : left + top]):
        _draw_plate(above.part(2 + at * (PLATE_WIDTH + 4), 0, PLATE_WIDTH), seat)
    if roomy:
        _draw_plate(below.middle(PLATE_WIDTH), bottom)
    else:
        draw_list(below.middle(72), [bottom])
    return band.inset(PLATE_WIDTH + 2)


def _draw_plate(area: Area, seat: Seat) -> None:
    area.box("gold" if seat.in_turn else "faint")
    mark = icon(seat.player.title, area.theme)
    x = area.put(1, 0, "▶" if seat.in_turn else "─", "gold" if seat.in_turn else "faint")
    x = area.put(x, 0, f" {mark}" if seat.player.title in (Title.RICH, Title.POOR) else "", "gold")
    name = _name_within(seat, area.width - x - 3, area.voice)
    area.put(x, 0, f" {name} ", "lit" if seat.in_turn else _ink(seat))
    inside = area.inset(2, 1)
    score = inside.right(0, _score(seat, True, area.voice), "faint")
    inside.part(0, 0, score - 1).line(0, _title(seat, area.voice), "faint")
    _draw_held(inside.row(1), seat)
    text, ink = _status(seat, area.voice)
    if text:
        area.inset(1).centre(PLATE_HEIGHT - 1, f" {fit(text, area.width - 6)} ", ink)


def _draw_name(area: Area, seat: Seat) -> None:
    area.put(0, 0, "▶" if seat.in_turn else "", "gold")
    area.put(2, 0, icon(seat.player.title, area.theme), "gold")
    name = _name_within(seat, area.width - 5, area.voice)
    area.put(5, 0, name, _ink(seat))


def _draw_held(area: Area, seat: Seat) -> None:
    """The count, and where there is room the backs of the cards or the title just won."""
    rest = area.part(3, 0)
    if seat.place is not None:
        area.put(
            0, 0, f"#{seat.place + 1}".rjust(min(area.width, 3) if area.width < 6 else 2), "gold"
        )
        title = area.show(seat.title_won)
        rest.line(0, title if rest.width > 5 else "", "gold")
    elif seat.cards is not None:
        count = f"{seat.cards:{2 if rest.width > 5 else 3}}"
        area.put(0, 0, count, "red strong" if seat.cards <= 2 else "strong")
        rest.put(0, 0, "▮" * seat.cards if rest.width > 5 else "", "backs")


def _name(seat: Seat, voice: Voice) -> str:
    return voice.show(
        Phrase("{name} (you)", name=seat.player.name) if seat.mine else seat.player.name
    )


def _name_within(seat: Seat, room: int, voice: Voice) -> str:
    return (
        _name(seat, voice)
        if cells(_name(seat, voice)) <= room
        else fit(voice.show(seat.player.name), room)
    )


def _ink(seat: Seat) -> str:
    return (
        "faint"
        if seat.player.away or played_by_bot(seat.player)
        else "gold"
        if seat.mine
        else "strong"
    )


def _title(seat: Seat, voice: Voice) -> str:
    return voice.show(seat.title) if seat.title else ""


def _score(seat: Seat, in_words: bool, voice: Voice) -> str:
    score = seat.player.score
    return points(score, voice) if in_words else str(score)


def points(score: int, voice: Voice) -> str:
    return voice.say(Phrase("1 pt") if score == 1 else Phrase("{score} pts", score=score))
