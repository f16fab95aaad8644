"""Who sits at the table, as a list or in columns, and the parts that a seat is shown by."""

from collections.abc import Sequence

from cli.client.seating import Seat, SeatStatus, played_by_bot
from cli.client.wording.line import Tone
from cli.frontends.screen.draw.cards import faces_of
from cli.frontends.screen.toolkit.canvas import Area, Span
from cli.frontends.screen.toolkit.text import cells, widest
from cli.frontends.screen.toolkit.theme import Theme
from cli.i18n import Voice
from daifugo.moves import Play
from daifugo.phrase import Phrase
from daifugo.seats import Title

_NARROWEST = 10
"""The least width of a column of seats."""
_INKS = {Tone.PLAIN: "strong", Tone.QUIET: "faint", Tone.MOMENT: "gold", Tone.WARNING: "red"}


def icon(title: Title | None, theme: Theme) -> str:
    """A title's mark, in two cells. The armchair counts as one but is drawn over two."""
    if title is Title.RICH:
        return "🛋 " if theme.emoji else "$$"
    if title is Title.POOR:
        return "🌵" if theme.emoji else "}{"
    return {Title.VICE_RICH: " +", Title.VICE_POOR: " −"}.get(title, "  ") if title else "  "


def status_span(status: SeatStatus, voice: Voice) -> Span:
    what, tone = status
    text = " ".join(map(str, faces_of(what))) if isinstance(what, Play) else voice.say(what)
    return text, _INKS[tone]


def status_of(seat: Seat, voice: Voice) -> Span:
    """The seat's last action, or why its player is not there."""
    if seat.action and played_by_bot(seat.player):
        action, ink = status_span(seat.action, voice)
        return voice.say(Phrase("bot: {action}", action=action)), ink
    status = seat.absence or seat.action
    return status_span(status, voice) if status else ("", "")


def draw_list(area: Area, seats: Sequence[Seat]) -> None:
    """A row for each seat. In less room the columns narrow, and some are left out."""
    names = min(widest(area.show(seat.label) for seat in seats) + 2, area.width // 4 + 3)
    titles = widest(_title(seat, area.voice) for seat in seats)
    score = widest(_score(seat, area.width >= 70, area.voice) for seat in seats) + 2
    room = area.width - 5 - names - score
    absences = widest(area.show(seat.absence.what) for seat in seats if seat.absence)
    titles = titles + 2 if titles and room - titles >= max(16, absences + 7) else 0
    held = 18 if room - titles >= 32 else 4
    for y, seat in enumerate(seats):
        row = area.row(y).paint("rail") if seat.in_turn and not area.theme.mono else area.row(y)
        _draw_name(row.part(0, 0, 5 + names), seat, seats)
        row.part(6 + names, 0, titles).line(0, _title(seat, area.voice), "faint")
        rest = row.part(6 + names + titles, 0, room - titles - 1)
        draw_held(rest.part(0, 0, held - 1), seat)
        rest.part(held, 0).line(0, *status_of(seat, area.voice))
        row.inset(1).right(0, _score(seat, area.width >= 70, area.voice))


def draw_columns(area: Area, seats: Sequence[Seat]) -> None:
    """Draw the seats in columns, for a window with too few rows for a list.

    If even those cannot hold everyone, they begin at whoever is in turn.
    """
    shown, room = seats, area.height * (area.width // _NARROWEST)
    if len(seats) > room:
        turn = next((at for at, seat in enumerate(seats) if seat.in_turn), 0)
        shown = [*seats[turn:], *seats[:turn]][:room]
    for row, seat in zip(area.columns(len(shown)), shown, strict=True):
        if seat.in_turn and not area.theme.mono:
            row = row.paint("rail")
        row.put(0, 0, "▶" if seat.in_turn else "", "gold")
        (_draw_in_column if row.width >= 24 else _draw_briefly)(row.part(1, 0), seat, seats)


def _draw_in_column(row: Area, seat: Seat, seats: Sequence[Seat]) -> None:
    score = widest(_score(each, row.width >= 48, row.voice) for each in seats)
    names = min(widest(map(row.show, _names(seats))), row.width // 3, row.width - score - 14)
    row.put(0, 0, icon(seat.player.title, row.theme), "gold")
    row = row.part(2 + (row.width >= 36), 0)
    # A long status takes the score's room. One that tells of an absence takes the name's too.
    text, ink = status_of(seat, row.voice)
    if seat.absence and not (seat.action and played_by_bot(seat.player)):
        names = max(min(names, row.width - cells(text) - 5), 3)
    row.put(0, 0, row.name(seat.player.name, _names(seats), names), name_ink(seat))
    draw_held(row.part(names, 0, 3), seat)
    status = row.part(names + 4, 0, row.width - names - 5)
    if cells(text) < status.width - score:
        row.inset(1).right(0, _score(seat, row.width >= 45, row.voice), "faint")
    status.line(0, text, ink)


def _draw_briefly(row: Area, seat: Seat, seats: Sequence[Seat]) -> None:
    """The name and the count. The ink says who is not there."""
    if row.width >= 16:
        row.put(0, 0, icon(seat.player.title, row.theme), "gold")
        row = row.part(2, 0, row.width - 3)
    name, count = row.split_right(3)
    ink = status_span(seat.absence, row.voice)[1] if seat.absence else name_ink(seat)
    name.put(0, 0, row.name(seat.player.name, _names(seats), name.width), ink)
    draw_held(count, seat)


def _draw_name(area: Area, seat: Seat, seats: Sequence[Seat]) -> None:
    area.put(0, 0, "▶" if seat.in_turn else "", "gold")
    area.put(2, 0, icon(seat.player.title, area.theme), "gold")
    area.put(5, 0, name_within(area, seat, seats, area.width - 5), name_ink(seat))


def count_of(seat: Seat) -> Span:
    """How many cards the seat holds, or the place that it has taken."""
    if seat.place is not None:
        return f"#{seat.place + 1}", "gold"
    if seat.cards is None:
        return "", ""
    return str(seat.cards), "red strong" if seat.cards <= 2 else "strong"


def draw_held(area: Area, seat: Seat) -> None:
    """The count, and where there is room the backs of the cards or the title just won."""
    (count, ink), roomy = count_of(seat), area.width > 8
    rest = area.part(area.put(0, 0, count.rjust(2 if roomy else 3), ink) + 1, 0)
    if roomy and seat.place is None:
        rest.put(0, 0, "▮" * (seat.cards or 0), "backs")
    elif roomy and cells(title := area.show(seat.title_won)) <= rest.width:
        rest.put(0, 0, title, "gold")


def _names(seats: Sequence[Seat]) -> list[str]:
    return [seat.player.name for seat in seats]


def name_within(area: Area, seat: Seat, seats: Sequence[Seat], room: int) -> str:
    """With "you", or whose guest or bot it is, if that fits."""
    name, owner = seat.player.name, seat.player.owner
    brief = Phrase("{name} ({whose})", name=name, whose=owner) if seat.player.bot else name
    labels = map(area.show, (seat.label, brief if owner else name))
    return next((it for it in labels if cells(it) <= room), area.name(name, _names(seats), room))


def name_ink(seat: Seat) -> str:
    if seat.player.away or played_by_bot(seat.player):
        return "faint"
    return "gold" if seat.mine else "strong"


def _title(seat: Seat, voice: Voice) -> str:
    return voice.show(seat.title) if seat.title else ""


def _score(seat: Seat, in_words: bool, voice: Voice) -> str:
    score = seat.player.score
    return points(score, voice) if in_words else str(score)


def points(score: int, voice: Voice) -> str:
    return voice.say(Phrase("1 pt") if score == 1 else Phrase("{score} pts", score=score))
