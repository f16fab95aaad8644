"""The end of a match: the winner, the final standings, the chart of the evening and the honours."""

from collections.abc import Mapping, Sequence
from random import Random

from cli.client.honours import Honour
from cli.client.wording.ending import Placing, winners_line
from cli.frontends.screen.draw import art
from cli.frontends.screen.draw.cards import CardSize
from cli.frontends.screen.draw.chart import draw_places, draw_race, inks_for
from cli.frontends.screen.draw.frame import draw_frame, draw_talk
from cli.frontends.screen.draw.palette import SERIES
from cli.frontends.screen.draw.scene import Scene
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.text import cells, graphemes, widest
from cli.frontends.screen.toolkit.widgets import draw_bar
from daifugo.phrase import Phrase
from daifugo.seats import MOST_PLAYERS
from net.api.snapshot import Snapshot

_RACE = (112, 12)
"""The room that the line chart needs beside the standings."""


def draw_winners(area: Area, scene: Scene) -> None:
    snapshot, room = scene.snapshot, draw_frame(area, scene)
    # The rows for talk are kept even while nobody talks, so that nothing moves when they do.
    free = room.height - len(snapshot.scores) - 2
    rows = 0 if scene.view.at.solo else min(max(free - 8, 1), free, 3)
    room, talk = room.split_bottom(max(rows, 0))
    draw_talk(area, talk.middle(min(talk.width - 2, 126)), scene)
    standings = scene.view.standings[:MOST_PLAYERS]
    names = [placing.name for placing in standings]
    earned, inks = scene.view.honours, inks_for(names, snapshot.me)
    spare = room.height - len(names) - 1 - (min(len(earned), 3) + 1 if earned else 0)
    rows = next(rows for rows in (11, 9, 7, 6, 3, 1) if rows + 4 * (rows > 7) <= max(spare, 1))
    _draw_celebration(room.row(0, rows).paint("felt"), snapshot)
    airy = spare - rows >= 3
    room = room.part(0, rows + airy).middle(min(room.width - 2, 126))
    raced = len(snapshot.results) > 1 and room.width >= _RACE[0] and room.height >= _RACE[1]
    if raced:
        room, chart = room.split_right(room.width // 2)
        room = room.part(0, 0, room.width - 4)
        chart.heading(0, area.say(Phrase("Points ahead of the average, round by round")))
        draw_race(chart.row(1, min(chart.height - 2, 20)), snapshot.results, inks)
    _draw_standings(room, snapshot, standings, inks, with_places=not raced)
    if earned:
        _draw_honours(room.part(0, len(names) + 1 + airy), earned)


def _draw_celebration(area: Area, snapshot: Snapshot) -> None:
    """The winner's name is dealt as cards, between two trophies if there is room."""
    headline = area.say(winners_line(snapshot.winners, ""))
    if area.height <= CardSize.MEDIUM:
        starred = f"★ {headline} ★"
        area.centre(area.height // 2, starred if cells(starred) <= area.width else headline, "gold")
        return
    word = "&".join(map(area.show, snapshot.winners)).upper()
    letters = [letter for letter in graphemes(word) if cells(letter)]
    sizes = [size for size in (CardSize.LARGE, CardSize.MEDIUM) if size + 2 <= area.height]
    size = next((size for size in sizes if len(letters) * size.step <= area.width), None)
    width = max(cells(headline), len(letters) * size.step if size else art.WIDTH)
    trophies = area.width >= width + 2 * (art.WIDTH + 2)
    _scatter_confetti(area, width + 2 * (art.WIDTH + 3 if trophies else 2))
    middle = area.middle(area.width, (size or art.HEIGHT) + 1 + (area.height > 7))
    if size:
        art.draw_word(middle.row(0, size), letters, size)
    else:
        art.draw_picture(middle.middle(art.WIDTH), art.TROPHY)
    middle.centre(middle.height - 1, headline, "gold")
    if trophies:
        pair = area.middle(width + 2 * (art.WIDTH + 2), art.HEIGHT)
        art.draw_picture(pair, art.TROPHY)
        art.draw_picture(pair.part(pair.width - art.WIDTH, 0), art.TROPHY)


def _scatter_confetti(area: Area, clear: int) -> None:
    """Leave the `clear` middle columns free. The places are the same in every frame."""
    rng, margin = Random(1), (area.width - clear) // 2
    for at in range(area.width * area.height // 9):
        x, y = rng.randrange(area.width), rng.randrange(area.height)
        if not margin <= x < area.width - margin or (area.height > 9 and y in (0, area.height - 1)):
            area.put(x, y, "★·●·"[at % 4], SERIES[at % len(SERIES)])


def _draw_standings(
    area: Area,
    snapshot: Snapshot,
    standings: Sequence[Placing],
    inks: Mapping[str, str],
    with_places: bool,
) -> None:
    names = [placing.name for placing in standings]
    area.heading(0, area.say(Phrase("Final standings")))
    results, in_one = snapshot.results, len(names) < area.height
    width = min(widest(map(area.show, names)), area.width // 3 if in_one else area.width // 2 - 10)
    if with_places and len(results) > 1 and in_one:
        heading = f" {area.say(Phrase('round by round'))} "
        columns = min(
            (area.width - width - 5) * 3 // 5,
            max((2 + len(str(len(names)))) * len(results), cells(heading)),
        )
        area.put(area.width - max(columns + 1, cells(heading)), 0, heading, "faint")
        area, places = area.split_right(columns)
        draw_places(places.part(0, 1), results, names, inks)
        area = area.part(0, 0, area.width - 2)
    rows = area.part(0, 1).columns(len(names), gap=1)
    for row, (place, name, score) in zip(rows, standings, strict=True):
        x = row.put(0, 0, str(place).rjust(len(str(len(names)))), "faint") + in_one
        x = row.put(x, 0, "★" if name in snapshot.winners else " ", "gold") + in_one
        row.put(x, 0, area.name(name, names, width), "strong")
        x += width + 1
        if snapshot.rematch:
            x = row.put(x, 0, "✓" if name in snapshot.rematch else " ", "good")
        draw_bar(row.part(x, 0), score, standings[0].score, inks.get(name, "faint"))


def _draw_honours(area: Area, earned: Sequence[Honour]) -> None:
    if area.height > 2:
        area.heading(0, area.say(Phrase("Honours")))
        area = area.part(0, 1)
    titles = widest(area.say(honour.title) for honour in earned) + 2
    names = widest(area.show(honour.names) for honour in earned) + 2
    details = widest(area.say(honour.detail) for honour in earned)
    in_line = titles + names + details <= area.width
    rows = 2 if not in_line and area.height >= 2 * len(earned) else 1
    for at, (title, holders, detail) in enumerate(earned):
        row = area.row(at * rows, rows)
        row.line(0, area.say(title))
        row.part(titles, 0).line(0, area.show(holders), "strong")
        row.part(*((titles + names, 0) if in_line else (2, 1))).line(0, area.say(detail), "faint")
