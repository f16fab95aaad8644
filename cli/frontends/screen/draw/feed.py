"""Recent events and banners, kept on screen long enough to read."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from cli.client.hearing import Banner, Heard
from cli.client.wording.line import Line, Tone
from cli.frontends.screen.toolkit.canvas import Area, Span
from cli.frontends.screen.toolkit.text import cells, wrap
from cli.i18n import Voice

INKS = {
    Tone.PLAIN: "",
    Tone.QUIET: "faint",
    Tone.CHAT: "chat",
    Tone.MOMENT: "gold",
    Tone.WARNING: "red",
    Tone.GOOD: "good",
}
KEPT = 400
PINNED_TIME = 12.0
"""Seconds for which a message or a warning stays in sight, however much is played meanwhile."""
BANNER_TIME, SHORT_BANNER_TIME = 3.5, 1.5
"""Seconds for which a banner stays: alone, and when the next is waiting."""


class FeedEntry(NamedTuple):
    line: Line
    at: float


class Feed:
    def __init__(self) -> None:
        self.entries: deque[FeedEntry] = deque(maxlen=KEPT)
        self._banners: deque[Banner] = deque()
        self._since: float | None = None

    def take(self, heard: Heard, now: float) -> None:
        self.entries.extend(FeedEntry(line, now) for line in heard.lines)
        if heard.new_deal:
            self._banners.clear()
            self._since = None
        for banner in heard.banners:
            self._banners.append(banner)
            if len(self._banners) > 4:  # a banner that is far behind the table only misleads
                del self._banners[1]

    def banner(self, now: float) -> tuple[Banner, float] | None:
        """The banner to show, and until when. Its time runs from when it is first asked for."""
        while self._banners:
            if self._since is None:
                self._since = now
            until = self._since + (SHORT_BANNER_TIME if len(self._banners) > 1 else BANNER_TIME)
            if now < until:
                return self._banners[0], until
            self._banners.popleft()
            self._since = None
        return None


def draw_feed(area: Area, entries: Sequence[FeedEntry]) -> None:
    """The newest lines that fit, under a recent message that they would have pushed out."""
    rows = _newest(area, entries, area.height)
    for entry in reversed(entries):
        if entry.at + PINNED_TIME <= area.canvas.now:
            break
        if entry.line.tone in (Tone.CHAT, Tone.WARNING):
            pinned = _rows(entry, area.width, max(1, area.height // 2), area.voice)
            if pinned[0] not in rows:
                rows = pinned + _newest(area, entries, area.height - len(pinned))
                area.canvas.expire(entry.at + PINNED_TIME)
            break
    for y, (text, ink) in enumerate(rows):
        area.put(0, y, text, ink)


def _newest(area: Area, entries: Sequence[FeedEntry], height: int) -> list[Span]:
    rows: list[Span] = []
    for entry in reversed(entries):
        if rows and entry.line.tone is Tone.QUIET and height < 10:
            continue  # the seats show who passed
        more = _rows(entry, area.width, height, area.voice)
        if not more or len(rows) + len(more) > height:
            break
        rows[:0] = more
    return rows


def _rows(entry: FeedEntry, width: int, most: int, voice: Voice) -> list[Span]:
    text, ink = voice.say(entry.line.text), INKS[entry.line.tone]
    lines = wrap(text, width, most)
    if len(lines) > 1:
        first, *rest = wrap(text, width - 1, most)
        lines = (first, *(f" {line}" for line in rest))
    return [(line, ink) for line in lines]


def banner_rows(area: Area, banner: Banner) -> int:
    return len(_banner_lines(area, banner))


def _banner_lines(area: Area, banner: Banner) -> Sequence[str]:
    """The whole sentence if it fits, or else the headline."""
    lines = wrap(area.say(banner.text), area.width - 2)
    if len(lines) <= area.height:
        return lines
    return wrap(area.say(banner.headline or banner.text), area.width - 2, area.height)


def draw_banner(area: Area, banner: Banner) -> None:
    """Draw it across the top of the area."""
    lines = _banner_lines(area, banner)
    band = area.row(0, len(lines)).paint("alarm" if banner.alarming else "news")
    for y, line in enumerate(lines):
        starred = len(lines) == 1 and cells(line) + 6 <= area.width
        band.centre(y, f"★ {line} ★" if starred else line)
