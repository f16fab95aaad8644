"""Between rounds: the places, the cards that were left, and the match so far as a chart."""

from dataclasses import replace

from cli.client.draft import by_strength
from cli.client.seating import absence, played_by_bot
from cli.client.wording.rules import title_name
from cli.frontends.screen.draw import art
from cli.frontends.screen.draw.cards import CardFace, chips
from cli.frontends.screen.draw.chart import form_of
from cli.frontends.screen.draw.feed import draw_feed
from cli.frontends.screen.draw.frame import draw_company, draw_frame, draw_talk
from cli.frontends.screen.draw.players import icon, status_span
from cli.frontends.screen.draw.scene import Scene
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.text import cells, widest
from cli.frontends.screen.toolkit.widgets import draw_bar
from cli.i18n import Voice
from daifugo.phrase import Phrase
from daifugo.seats import title_of
from net.api.snapshot import Phase, Result, Snapshot


def draw_results(area: Area, scene: Scene) -> None:
    snapshot = scene.snapshot
    rest = draw_frame(area, scene)
    if rest.width >= 118:
        rest, side = rest.split_right(34)
        draw_feed(side.paint("rail").inset(1), scene.feed)
        draw_outcome(rest, snapshot)
        return
    below = rest.part(0, draw_outcome(rest, snapshot)).inset(1)
    draw_talk(area, below.inset(0, below.height > 3), scene)


def draw_outcome(area: Area, snapshot: Snapshot) -> int:
    """As much of the last result and the standings as fits. Returns the rows that it took."""
    result, y = snapshot.results[-1], 0
    standings = _standings(snapshot)
    spare = area.height - len(result.order) - len(standings) - 2
    if spare >= art.HEIGHT + 1:
        y = art.HEIGHT + (2 if spare >= art.HEIGHT + 3 else 0)
        _draw_podium(area.row(0, y).paint("felt"), snapshot)
        spare -= y
    airy = spare >= 4
    area = area.middle(min(area.width - 2, 96))
    area.heading(y + airy, area.say(Phrase("Results of round {number}", number=result.number)))
    y += airy + 1
    if spare < 0:
        return _draw_brief(area, y, snapshot)
    y = _draw_places(area, y, snapshot)
    if result.reason and spare:
        y = area.row(0, y + spare).paragraph(y, area.say(result.reason), "red")
        airy = False
    area.heading(y + airy, area.say(Phrase("Standings")))
    if len(snapshot.results) > 1:
        area.right(y + airy, f" {area.say(Phrase('round by round'))}", "faint")
    y = _draw_chart(area, y + airy + 1, snapshot)
    return _draw_others(area, y, snapshot)


def _draw_others(area: Area, y: int, snapshot: Snapshot) -> int:
    """Those who had no place in the round. The table waits for a newcomer to be ready too."""
    order = snapshot.results[-1].order
    joining = tuple(
        " ".join(
            (area.show(player.name), _readiness(snapshot, player.name, False, area.voice)[0])
        ).strip()
        for player in snapshot.players
        if player.name not in order and snapshot.phase is Phase.RESULTS
    )
    everyone = replace(snapshot, newcomers=(*joining, *snapshot.newcomers))
    return y + draw_company(area.part(0, y), everyone)


def _title(snapshot: Snapshot, place: int, voice: Voice) -> str:
    return voice.show(title_name(title_of(place, len(snapshot.results[-1].order)), snapshot.rules))


def _draw_podium(area: Area, snapshot: Snapshot) -> None:
    result = snapshot.results[-1]
    half = area.width // 2
    for x, picture, place in ((0, art.ARMCHAIR, 0), (half, art.CACTUS, len(result.order) - 1)):
        name, title = area.show(result.order[place]), _title(snapshot, place, area.voice)
        width = art.WIDTH + 2 + max(cells(name), cells(title))
        stand = area.part(x, 0, half).middle(width, art.HEIGHT)
        art.draw_picture(stand, picture)
        stand.part(art.WIDTH + 2, 1).line(0, name, "strong")
        stand.part(art.WIDTH + 2, 2).line(0, title, "faint" if place else "gold")


def _draw_place(row: Area, snapshot: Snapshot, place: int, names: int) -> int:
    result = snapshot.results[-1]
    name = result.order[place]
    x = row.put(0, 0, str(place + 1).rjust(len(str(len(result.order)))), "faint")
    if row.width >= 30:
        x = row.put(x + 1, 0, icon(title_of(place, len(result.order)), row.theme), "gold")
    ink = "gold" if name == snapshot.me else "strong"
    row.put(x + 1, 0, row.name(name, result.order, names), ink)
    points = f"{result.points.get(name, 0):+}"
    width = max(3, widest(f"{each:+}" for each in result.points.values()))
    row.put(x + 2 + names, 0, points.rjust(width), "red" if points[0] == "-" else "good")
    return x + 4 + names + width


def _draw_places(area: Area, top: int, snapshot: Snapshot) -> int:
    result = snapshot.results[-1]
    titles = [_title(snapshot, place, area.voice) for place in range(len(result.order))]
    names = min(widest(map(area.show, _standings(snapshot))), area.width // 4)
    for place, name in enumerate(result.order):
        row = area.row(top + place)
        x = _draw_place(row, snapshot, place, names)
        row.put(x, 0, titles[place], "faint")
        end = row.right(0, *_readiness(snapshot, name, area.width >= 70, area.voice))
        x += widest(titles) + 2
        _draw_left(row.part(x, 0, end - x - 1), result, name)
    return top + len(result.order)


def _draw_left(area: Area, result: Result, name: str) -> None:
    if not (cards := result.left.get(name)):
        return
    faces = [*map(CardFace.of, by_strength(cards, False))]
    label = area.say(Phrase("left with")) + " "
    x = area.put(0, 0, label, "faint") if cells(label) + 4 * len(faces) <= area.width else 0
    shown = len(faces)
    while shown and sum(cells(text) for text, _ in chips(faces[:shown])) > area.width - x - 3 * (
        shown < len(faces)
    ):
        shown -= 1
    x = area.spans(x, 0, chips(faces[:shown]))
    area.put(x, 0, f" +{len(faces) - shown}" if shown < len(faces) else "", "faint")


def _draw_brief(area: Area, top: int, snapshot: Snapshot) -> int:
    """For a short window: each place and its score bar share a row, in two columns if need be."""
    result = snapshot.results[-1]
    rows = area.part(0, top).columns(len(result.order), gap=2)
    wide = rows[0].width >= 70
    names = min(
        widest(map(area.show, result.order)), max(rows[0].width // 4, min(rows[0].width - 13, 9))
    )
    titles = [_title(snapshot, place, area.voice) * wide for place in range(len(result.order))]
    marks = [_readiness(snapshot, name, wide, area.voice) for name in result.order]
    for place, (row, name) in enumerate(zip(rows, result.order, strict=True)):
        x = _draw_place(row, snapshot, place, names)
        row.put(x, 0, titles[place], "faint")
        x += widest(titles) + 2 * wide - 1 - (row.width < 30)
        end = row.width - widest(text for text, _ in marks) - (row.width >= 30)
        _draw_score(row.part(x, 0, end - x), snapshot, name)
        row.right(0, *marks[place])
    y = max(row.y for row in rows) - area.y + 1
    for name in result.left:
        x = area.put(0, y, f"{area.name(name, result.order, 10)} ", "faint")
        _draw_left(area.part(x, y, None, 1), result, name)
        y += 1
    return _draw_others(area, y, snapshot)


def _draw_chart(area: Area, top: int, snapshot: Snapshot) -> int:
    """A bar for each score, and beside it how that player did in each of the last rounds."""
    standings = _standings(snapshot)
    names = min(widest(map(area.show, standings)), area.width // 4)
    left = 4 + len(str(len(snapshot.results[-1].order)))
    recent = snapshot.results[-(area.width // 6) :] if len(snapshot.results) > 1 else ()
    for y, name in enumerate(standings, top):
        area.put(left, y, area.name(name, standings, names), "gold" if name == snapshot.me else "")
        bar, form = area.part(left + 1 + names, y, None, 1).split_right(len(recent) + 2)
        _draw_score(bar, snapshot, name)
        form.right(0, form_of(recent, name, area.theme.ascii), "faint")
    return top + len(standings)


def _draw_score(area: Area, snapshot: Snapshot, name: str) -> None:
    score, best = snapshot.scores.get(name, 0), max(snapshot.scores.values(), default=0)
    draw_bar(area, score, best, "gold" if name == snapshot.me else "backs")


def _standings(snapshot: Snapshot) -> list[str]:
    """Those who played the last round, and any who have left but still lead one of them."""
    order, scores = snapshot.results[-1].order, snapshot.scores
    ranked = sorted({*order, *scores}, key=lambda name: (-scores.get(name, 0), name))
    return [name for at, name in enumerate(ranked) if name in order or at < 3]


def _readiness(snapshot: Snapshot, name: str, in_words: bool, voice: Voice) -> tuple[str, str]:
    player = next((player for player in snapshot.players if player.name == name), None)
    if (
        snapshot.phase is not Phase.RESULTS
        or name in snapshot.spectators
        or (player and player.bot)
    ):
        return "", ""
    word: object
    if player is None:
        mark, word, ink = "−", Phrase("has left"), "faint"
    elif absent := absence(player):
        word, ink = absent.what, status_span(absent, voice)[1]
        mark = "✓" if played_by_bot(player) else "✗"
    elif player.ready:
        mark, word, ink = "✓", Phrase("ready"), "good"
    else:
        mark, word, ink = "…", Phrase("not ready"), "faint"
    return f"{voice.show(word)} {mark}" if in_words else mark, ink
