"""The table during a deal and a round, laid out for the window that there is.

Rows are shared out from the bottom, so the hand stays put under the mouse whatever else changes.
"""

from dataclasses import replace

from cli.frontends.screen.draw import lettering
from cli.frontends.screen.draw.cards import CardSize
from cli.frontends.screen.draw.feed import banner_rows, draw_banner, draw_feed
from cli.frontends.screen.draw.frame import (
    FOOT,
    draw_company,
    draw_foot,
    draw_frame,
    draw_header,
    draw_prompt,
    prompt_rows,
)
from cli.frontends.screen.draw.hand import MARGIN, draw_hand
from cli.frontends.screen.draw.pile import draw_pile, draw_shuffle, felt_colour
from cli.frontends.screen.draw.players import draw_columns, draw_list
from cli.frontends.screen.draw.ring import draw_large_ring, draw_name, draw_ring, rows_needed
from cli.frontends.screen.draw.scene import Scene
from cli.frontends.screen.toolkit.canvas import Area
from daifugo.phrase import Phrase

RING = (118, 30)
"""From this size on, the seats are drawn around the felt."""
_BARE_RING = (80, 16)
"""The room that they need when there is no hand to show."""


def draw_table(area: Area, scene: Scene) -> None:
    if not scene.view.at.playing:
        _draw_table_only(area.canvas.area, scene)
        return
    draw_header(area, scene.view.at)
    rest, foot = area.part(0, 1).split_bottom(FOOT)
    rest, hand = rest.split_bottom(_card_size(area) + MARGIN)
    rest, prompt = rest.split_bottom(prompt_rows(scene, area.width, area.voice))
    draw_hand(hand.paint(felt_colour(scene.snapshot.round)), scene)
    draw_prompt(prompt, scene)
    draw_foot(foot, scene)
    large = area.width >= RING[0] and area.height >= RING[1]
    if large and rest.height >= rows_needed(len(scene.view.seats)):
        _draw_around(rest, scene)
        if scene.banner:
            draw_banner(area.row(0), scene.banner)
    elif not _draw_stacked(rest, scene, area.height >= 21):
        _draw_news_in_frame(area, scene)


def _draw_table_only(area: Area, scene: Scene) -> None:
    """For someone with no seat, and for a room to look at. It takes all of the window."""
    room, seats = draw_frame(area, scene), scene.view.seats
    if room.width < _BARE_RING[0] or room.height < _BARE_RING[1]:
        if not _draw_stacked(room, scene, tall=True):
            _draw_news_in_frame(area, scene)
        return
    room, log = room.split_bottom(3 if room.height >= 39 else 0)
    middle, lettered = draw_large_ring(room, seats)
    colour = felt_colour(scene.snapshot.round)
    felt = _lay_felt(middle, colour) if middle.height > 12 else middle.paint(colour).inset(1)
    # Whose turn it is stands over the pile, unless it would crowd that and a lit plate tells it.
    rows = lettering.ROWS * (1 + (felt.height >= CardSize.GIANT + 9))
    if felt.height - rows >= (CardSize.HUGE + 2 if lettered else CardSize.MEDIUM + 2):
        for seat in seats:
            if seat.in_turn:
                draw_name(felt.row(0, rows), seat, seats, "gold", "▶ ")
        felt = felt.part(0, rows if scene.snapshot.round else 0)
    _draw_middle(felt, scene, CardSize.GIANT)
    if log.height:
        _draw_side(log, scene)
    _draw_news_in_frame(area, scene if not log.height else replace(scene, feed=()))


def _draw_news_in_frame(area: Area, scene: Scene) -> None:
    """Lacking room, the feed takes the note's row, and a banner the header or foot."""
    foot = area.split_bottom(FOOT - 1)[1]
    if scene.note is None:
        draw_feed(foot.row(0).inset(1), scene.feed)
    if scene.banner:
        too_long = banner_rows(foot, scene.banner) > 1
        draw_banner(foot if too_long and scene.note is None else area.row(0), scene.banner)


def _card_size(area: Area) -> CardSize:
    if area.height >= 30 and area.width >= 90:
        return CardSize.LARGE
    return CardSize.MEDIUM if area.height >= 21 else CardSize.SMALL


def _draw_stacked(area: Area, scene: Scene, tall: bool) -> bool:
    """Draw the seats above the felt. Returns whether the feed and the banner fitted too."""
    seats = scene.view.seats
    least = CardSize.MEDIUM + 1 if tall else CardSize.SMALL
    if area.height - len(seats) >= least:
        margin = area.height - len(seats) >= CardSize.MEDIUM + 5
        rows = len(seats) + 2 * margin
        draw_list(area.row(margin, len(seats)).middle(100), seats)
    else:
        # The pile keeps a row, and a second one unless the seats would then need a fourth column.
        halves, thirds = -(-len(seats) // 2), -(-len(seats) // 3)
        rows = min(halves, area.height - (2 if area.height - 2 >= thirds else 1))
        draw_columns(area.row(0, rows), seats)
    felt = area.part(0, rows)
    roomy = felt.height > CardSize.MEDIUM and felt.width >= 70
    middle, side = felt.split_right(felt.width * 9 // 20 if roomy else 0)
    _draw_middle(middle.paint(felt_colour(scene.snapshot.round)).inset(1), scene)
    if not roomy:
        return False
    covered = banner_rows(felt.row(0, 2), scene.banner) if scene.banner else 0
    _draw_side(side.part(0, covered), scene)
    if scene.banner:
        draw_banner(felt.row(0, 2), scene.banner)
    return True


def _draw_around(area: Area, scene: Scene) -> None:
    room, side = area.split_right(max(32, area.width - 112))
    middle = draw_ring(
        room.inset(0, 1) if room.height >= 26 else room.part(0, room.height >= 23),
        scene.view.seats,
    )
    _draw_middle(_lay_felt(middle, felt_colour(scene.snapshot.round)), scene)
    _draw_side(side, scene)
    if scene.banner and scene.banner.headline:
        draw_banner(middle.row(0), replace(scene.banner, text=scene.banner.headline))


def _lay_felt(area: Area, surface: str) -> Area:
    """A table with round corners. Returns its top."""
    if area.theme.mono or area.theme.ascii:
        area = area.paint(surface)
        area.box("faint")
        return area.inset(2, 1)
    edge = f"{surface}-edge"
    area.inset(2).put(0, 0, "▄" * area.width, edge)
    area.inset(2).put(0, area.height - 1, "▀" * area.width, edge)
    area.inset(5).row(0).paint(surface)
    area.inset(5).row(area.height - 1).paint(surface)
    return area.inset(0, 1).paint(surface).inset(2)


def _draw_middle(area: Area, scene: Scene, largest: CardSize = CardSize.LARGE) -> None:
    snapshot = scene.snapshot
    if snapshot.round is None:
        draw_shuffle(area, snapshot.progress)
    else:
        you = area.say(Phrase("you"))
        names = [you if player.name == snapshot.me else player.name for player in snapshot.players]
        draw_pile(area, snapshot.round, scene.view.pile, names, largest)


def _draw_side(area: Area, scene: Scene) -> None:
    area = area.paint("rail")
    if area.theme.mono:
        for y in range(area.height):
            area.put(0, y, "│", "faint")
        area = area.part(1, 0)
    area = area.inset(1)
    rows = draw_company(area, scene.snapshot, most=1 + area.height // 6)
    draw_feed(area.part(0, rows), scene.feed)
