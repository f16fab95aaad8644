"""One move of a replay: every revealed hand face up, the pile, and what was just played."""

from collections.abc import Sequence

from cli.client.draft import by_strength
from cli.client.replay_cursor import Frame
from cli.client.seating import Seat, laid_out, seats_of
from cli.client.wording.events import narrate_event
from cli.frontends.screen.draw.cards import (
    TIGHT,
    CardFace,
    CardSize,
    Shade,
    chip,
    chips,
    draw_card,
)
from cli.frontends.screen.draw.pile import draw_pile, felt_colour
from cli.frontends.screen.draw.players import icon
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.text import cells, widest, wrap
from daifugo.cards import Card
from daifugo.phrase import Phrase
from net.api.snapshot import Player, Snapshot
from net.records.verification import PlayedRound


def draw_open_hands(area: Area, played: PlayedRound, frame: Frame, advice: Phrase | None) -> None:
    """The coach's advice, if there is any, takes the place of the narration."""
    lineup, names = played.lineup, played.lineup.players
    players = tuple(Player(name, title=lineup.title(seat)) for seat, name in enumerate(names))
    seats = seats_of(
        Snapshot("", rules=lineup.rules, players=players, round=frame.round, history=frame.history)
    )
    lines = [line for event in frame.told for line in narrate_event(event, names, frame.round)]
    told = " ".join(area.say(line.text) for line in lines) or area.say(
        Phrase("The cards are dealt.")
    )
    told = area.say(advice) if advice else told
    area, caption = area.split_bottom(max(2, len(wrap(told, area.width - 2, 4)) if advice else 0))
    caption.paint("lit" if advice else "rail").inset(1).paragraph(0, told)
    spare = area.height - (CardSize.MEDIUM + 2 if area.height >= 18 else CardSize.SMALL)
    rows = max(1, min(spare // len(seats), 5))
    width = min(widest(map(area.show, names)), 8 if area.width < 70 else 12)
    hands = area.paint("rail").middle(110)
    # Where the hands cannot all have a row, those around the turn have.
    count = min(len(seats), area.height - 1)
    first = max(0, min((frame.round.turn or 0) - count // 2, len(seats) - count))
    shown = [*zip(seats, frame.hands, strict=True)][first : first + count]
    for at, (seat, hand) in enumerate(shown):
        row, name = (
            hands.row(at * rows + (rows == 3), rows),
            area.name(names[first + at], names, width),
        )
        _draw_seat(row, seat, name, width, hand, frame.round.low_wins)
    felt = area.part(0, rows * len(shown)).paint(felt_colour(frame.round))
    draw_pile(felt.inset(1), frame.round, laid_out(frame.round, frame.history), names)


def _draw_seat(
    area: Area, seat: Seat, name: str, names: int, hand: Sequence[Card] | None, low_wins: bool
) -> None:
    large = area.height >= CardSize.MEDIUM
    label = area.part(0, large, names + 5)
    label.put(0, 0, "▶" if seat.in_turn else "", "gold")
    label.put(1, 0, icon(seat.player.title, area.theme), "gold")
    label.put(4, 0, name, "lit" if seat.in_turn else "strong")
    cards = area.part(names + 5, 0)
    if hand is None:
        cards.line(large, f"{seat.cards} · {area.say(Phrase('never revealed'))}", "faint")
        return
    if not hand and seat.place is not None:
        cards.line(large, f"#{seat.place + 1}", "gold")
    faces = [*map(CardFace.of, by_strength(hand, low_wins))]
    size = CardSize.MEDIUM if large else CardSize.SMALL
    step = min(size.step, cards.width // max(len(faces), 1))
    if area.height > CardSize.SMALL and step >= TIGHT:
        for at, face in enumerate(faces):
            draw_card(cards.part(at * step, 0, step, size), face, Shade.PLAIN)
        return
    # With a single row to fill, the gaps between the cards go before any card does.
    gap = cards.height > 1 or sum(cells(text) for text, _ in chips(faces)) <= cards.width
    x = y = 0
    for text, ink in map(chip, faces):
        if x + cells(text) > cards.width:
            x, y = 0, y + 1
        x = cards.put(x, y, text, ink) + gap
