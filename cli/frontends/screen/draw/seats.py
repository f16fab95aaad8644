"""Who sits at the table: as a list, as two columns, or as plates around the felt."""

from collections.abc import Sequence
from dataclasses import dataclass

from cli.client.wording.rules import title_name
from cli.frontends.screen.draw.cards import faces_of
from cli.frontends.screen.toolkit.canvas import Area, Span
from cli.frontends.screen.toolkit.text import cells, fit, widest
from cli.frontends.screen.toolkit.theme import Theme
from cli.i18n import Voice
from daifugo.engine import events
from daifugo.engine.round import Round
from daifugo.phrase import Phrase
from daifugo.rules.ruleset import Rules
from daifugo.seats import Title, title_of
from net.api.snapshot import Player, Snapshot

PLATE_WIDTH, PLATE_HEIGHT = 23, 4

# For each number of seats: how many plates stand to the left, across the top and to the right.
_RING = {3: (1, 0, 1), 4: (1, 1, 1), 5: (1, 2, 1), 6: (1, 3, 1), 7: (2, 2, 2)}


@dataclass(frozen=True, slots=True)
class SeatDisplay:
    player: Player
    name: str
    """As it is shown. A bot has a name in each language."""
    rules: Rules | None
    """The rules decide what the titles are called."""
    mine: bool
    hosts: bool
    in_turn: bool
    cards: int | None
    place: int | None
    """Set once the seat is out; 0 for the Rich Man."""
    status: Span
    """The seat's last action, or why its player is not there."""


def icon(title: Title | None, theme: Theme) -> str:
    """A title's mark, in two cells. The armchair counts as one but is drawn over two."""
    if title is Title.RICH:
        return "🛋 " if theme.emoji else "$$"
    if title is Title.POOR:
        return "🌵" if theme.emoji else "}{"
    return {Title.VICE_RICH: " +", Title.VICE_POOR: " −"}.get(title, "  ") if title else "  "


def seats_of(snapshot: Snapshot, voice: Voice) -> list[SeatDisplay]:
    round = snapshot.round
    actions, places = _so_far(snapshot.history, voice) if round else ({}, {})
    seats = []
    for at, player in enumerate(snapshot.players):
        in_turn = round is not None and round.turn == at
        status = ("", "") if in_turn else actions.get(at, ("", ""))
        place = round.finished.index(at) if round and round.over else places.get(at)
        if played_by_bot(player) and status[0]:
            status = voice.say(Phrase("bot: {action}", action=status[0])), status[1]
        elif absent := absence(player, voice):
            status = absent
        elif round and at in round.locked_out:
            status = voice.say(Phrase("sits out")), "faint"
        mine, hosts = player.name == snapshot.me, player.name == host_to_show(snapshot)
        seats.append(
            SeatDisplay(
                player,
                voice.show(player.name),
                snapshot.rules,
                mine,
                hosts,
                in_turn,
                _count(round, at),
                place,
                status,
            )
        )
    return seats


def host_to_show(snapshot: Snapshot) -> str | None:
    """With only one person at the table, whose computer hosts is of no interest."""
    people = sum(not player.bot for player in snapshot.players)
    return (
        snapshot.host if people + len(snapshot.newcomers) + len(snapshot.spectators) > 1 else None
    )


def played_by_bot(player: Player) -> bool:
    return player.stand_in is not None or (player.stepped_away and player.linked)


def absence(player: Player, voice: Voice) -> Span | None:
    if played_by_bot(player):
        return voice.say(Phrase("bot plays")), "gold"
    if player.away:
        return voice.say(Phrase("away")), "red"
    return None if player.linked else (voice.say(Phrase("no signal")), "red")


def _count(round: Round | None, seat: int) -> int | None:
    return round.counts[seat] if round else None


def _so_far(
    history: Sequence[events.Event], voice: Voice
) -> tuple[dict[int, Span], dict[int, int]]:
    """Each seat's last action, faint if that pile has been cleared, and the places taken."""
    last: dict[int, tuple[int, events.Event]] = {}
    places: dict[int, int] = {}
    cleared = -1
    for at, event in enumerate(history):
        if isinstance(event, events.Cleared):
            cleared = at
        elif isinstance(event, events.WentOut):
            places[event.seat] = event.place
        elif isinstance(event, _ACTIONS):
            last[event.seat] = at, event
    actions = {}
    for seat, (at, event) in last.items():
        text, ink = _action(event, voice)
        actions[seat] = text, "faint" if at < cleared and ink != "red" else ink
    return actions, places


_ACTIONS = (
    events.Played
    | events.Passed
    | events.Skipped
    | events.Gave
    | events.Discarded
    | events.Bombed
    | events.Fouled
    | events.Bankrupted
)


def _action(event: events.Event, voice: Voice) -> Span:
    match event:
        case events.Played():
            return " ".join(map(str, faces_of(event.play))), "strong"
        case events.Gave():
            return voice.say(Phrase("gave {count}", count=event.count)), "faint"
        case events.Bombed():
            return voice.say(Phrase("bombed {ranks}", ranks=event.ranks)), "strong"
        case events.Discarded(bombed=True):
            return voice.say(Phrase("lost {cards}", cards=event.cards)), "faint"
        case events.Discarded():
            return voice.say(Phrase("discarded {cards}", cards=event.cards)), "faint"
        case events.Skipped():
            return voice.say(Phrase("skipped")), "faint"
        case events.Fouled():
            return voice.say(Phrase("foul")), "red"
        case events.Bankrupted():
            return voice.say(Phrase("bankrupt")), "red"
    return voice.say(Phrase("passed")), "faint"


def draw_list(area: Area, seats: Sequence[SeatDisplay]) -> None:
    """A row for each seat. In less room the columns narrow, and some are left out."""
    names = min(widest(_name(seat, area.voice) for seat in seats) + 2, area.width // 4 + 3)
    titles = widest(_title(seat, area.voice) for seat in seats)
    score = widest(_score(seat, area.width >= 70, area.voice) for seat in seats) + 2
    room = area.width - 5 - names - score
    absences = widest(absent[0] for seat in seats if (absent := absence(seat.player, area.voice)))
    titles = titles + 2 if titles and room - titles >= max(16, absences + 7) else 0
    held = 18 if room - titles >= 32 else 4
    for y, seat in enumerate(seats):
        row = area.row(y).paint("rail") if seat.in_turn and not area.theme.mono else area.row(y)
        _draw_name(row.part(0, 0, 5 + names), seat)
        row.part(6 + names, 0, titles).line(0, _title(seat, area.voice), "faint")
        rest = row.part(6 + names + titles, 0, room - titles - 1)
        _draw_held(rest.part(0, 0, held - 1), seat, len(seats))
        rest.part(held, 0).line(0, *seat.status)
        row.inset(1).right(0, _score(seat, area.width >= 70, area.voice))


def draw_columns(area: Area, seats: Sequence[SeatDisplay]) -> None:
    """Draw the seats in two columns, for a window with too few rows for a list."""
    rows, width = (len(seats) + 1) // 2, area.width // 2
    score = widest(_score(seat, False, area.voice) for seat in seats)
    names = min(widest(seat.name for seat in seats) + 1, width - score - 15)
    for at, seat in enumerate(seats):
        row = area.part(at // rows * width, at % rows, width, 1)
        if seat.in_turn and not area.theme.mono:
            row = row.paint("rail")
        row.put(0, 0, "▶" if seat.in_turn else "", "gold")
        row.put(1, 0, icon(seat.player.title, area.theme), "gold")
        # A long status takes the score's room. One that tells of an absence takes the name's too.
        needed = cells(seat.status[0]) if seat.status == absence(seat.player, area.voice) else 0
        own = max(min(names, width - needed - 8), 3)
        row.part(3, 0, own).line(0, seat.name, _ink(seat))
        _draw_held(row.part(3 + own, 0, 3), seat, len(seats))
        status = row.part(7 + own, 0, width - own - 8)
        if cells(seat.status[0]) < status.width - score:
            row.inset(1).right(0, _score(seat, False, area.voice), "faint")
        status.line(0, *seat.status)


def draw_ring(area: Area, seats: Sequence[SeatDisplay]) -> Area:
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
            _draw_plate(place.part(0, 0, PLATE_WIDTH), seat, len(seats))
    above = area.row(0, PLATE_HEIGHT).middle(top * (PLATE_WIDTH + 4))
    for at, seat in enumerate(others[left : left + top]):
        _draw_plate(above.part(2 + at * (PLATE_WIDTH + 4), 0, PLATE_WIDTH), seat, len(seats))
    if roomy:
        _draw_plate(below.middle(PLATE_WIDTH), bottom, len(seats))
    else:
        draw_list(below.middle(72), [bottom])
    return band.inset(PLATE_WIDTH + 2)


def _draw_plate(area: Area, seat: SeatDisplay, players: int) -> None:
    area.box("gold" if seat.in_turn else "faint")
    mark = icon(seat.player.title, area.theme)
    x = area.put(1, 0, "▶" if seat.in_turn else "─", "gold" if seat.in_turn else "faint")
    x = area.put(x, 0, f" {mark}" if seat.player.title in (Title.RICH, Title.POOR) else "", "gold")
    name = _name_within(seat, area.width - x - 3 - 2 * seat.hosts, area.voice)
    x = area.put(x, 0, f" {name} ", "lit" if seat.in_turn else _ink(seat))
    area.put(x, 0, "⌂ " if seat.hosts else "", "faint")
    inside = area.inset(2, 1)
    score = inside.right(0, _score(seat, True, area.voice), "faint")
    inside.part(0, 0, score - 1).line(0, _title(seat, area.voice), "faint")
    _draw_held(inside.row(1), seat, players)
    text, ink = seat.status
    if text:
        area.inset(1).centre(PLATE_HEIGHT - 1, f" {fit(text, area.width - 6)} ", ink)


def _draw_name(area: Area, seat: SeatDisplay) -> None:
    area.put(0, 0, "▶" if seat.in_turn else "", "gold")
    area.put(2, 0, icon(seat.player.title, area.theme), "gold")
    name = _name_within(seat, area.width - 5 - 2 * seat.hosts, area.voice)
    area.spans(5, 0, ((name, _ink(seat)), (" ⌂" if seat.hosts else "", "faint")))


def _draw_held(area: Area, seat: SeatDisplay, players: int) -> None:
    """The count, and where there is room the backs of the cards or the title just won."""
    rest = area.part(3, 0)
    if seat.place is not None:
        area.put(
            0, 0, f"#{seat.place + 1}".rjust(min(area.width, 3) if area.width < 6 else 2), "gold"
        )
        title = area.show(title_name(title_of(seat.place, players), seat.rules))
        rest.line(0, title if rest.width > 5 else "", "gold")
    elif seat.cards is not None:
        count = f"{seat.cards:{2 if rest.width > 5 else 3}}"
        area.put(0, 0, count, "red strong" if seat.cards <= 2 else "strong")
        rest.put(0, 0, "▮" * seat.cards if rest.width > 5 else "", "backs")


def _name(seat: SeatDisplay, voice: Voice) -> str:
    return voice.say(Phrase("{name} (you)", name=seat.name)) if seat.mine else seat.name


def _name_within(seat: SeatDisplay, room: int, voice: Voice) -> str:
    return _name(seat, voice) if cells(_name(seat, voice)) <= room else fit(seat.name, room)


def _ink(seat: SeatDisplay) -> str:
    return (
        "faint"
        if seat.player.away or played_by_bot(seat.player)
        else "gold"
        if seat.mine
        else "strong"
    )


def _title(seat: SeatDisplay, voice: Voice) -> str:
    return voice.show(title_name(seat.player.title, seat.rules)) if seat.player.title else ""


def _score(seat: SeatDisplay, in_words: bool, voice: Voice) -> str:
    score = seat.player.score
    return points(score, voice) if in_words else str(score)


def points(score: int, voice: Voice) -> str:
    return voice.say(Phrase("1 pt") if score == 1 else Phrase("{score} pts", score=score))
