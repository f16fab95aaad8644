"""The season: this person's matches added up, with a row for each player."""

import asyncio
from collections.abc import Callable, Sequence
from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from cli.app.launch import Launcher
from cli.args.usage import read_date
from cli.client.season import ALL_TIME, FIRST_DAY, NEW_SEASON, PlayerSeason, Season
from cli.frontends.screen.pages.forms import TextForm
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.page import Page
from cli.frontends.screen.toolkit.terminal import Terminal
from cli.frontends.screen.toolkit.text import widest, wrap
from cli.frontends.screen.toolkit.widgets import BACK, SCROLL, Key, draw_bar, framed
from cli.i18n import Voice, Word
from daifugo.phrase import Phrase


class SeasonColumn(NamedTuple):
    heading: Phrase
    value: Callable[[PlayerSeason], object]


_COLUMNS = (
    SeasonColumn(Phrase("Matches won"), lambda row: f"{row.won}/{row.matches}"),
    SeasonColumn(Phrase("Rounds"), lambda row: row.rounds),
    SeasonColumn(Phrase("Average place"), lambda row: _one_decimal(row.mean_place)),
    SeasonColumn(Phrase("Times first"), lambda row: row.rich),
    SeasonColumn(Phrase("Times last"), lambda row: row.poor),
    SeasonColumn(Phrase("Best streak"), lambda row: row.best_streak),
)
_STEPS = {"up": -1, "down": 1, "wheel-up": -3, "wheel-down": 3, "pageup": -8, "pagedown": 8}
_MORE = Key("←→", Phrase("More columns"), "right")
_WITH_PEOPLE, _PRACTICE = Phrase("With people"), Phrase("Practice")


class SeasonChange(Enum):
    BEGIN_ANEW = auto()
    COUNT_ALL_TIME = auto()


async def show_season(terminal: Terminal, launcher: Launcher) -> None:
    while True:
        season = await asyncio.to_thread(launcher.season)
        match await terminal.ask(SeasonPage(season, launcher.name)):
            case SeasonChange.BEGIN_ANEW:
                if start := await terminal.ask(TextForm(FIRST_DAY, str(date.today()), read_date)):
                    launcher.remember(season_start=start)
            case SeasonChange.COUNT_ALL_TIME:
                launcher.remember(season_start=None)
            case None:
                return


class SeasonPage(Page[SeasonChange]):
    def __init__(self, season: Season, me: str) -> None:
        self._season, self._me = season, me
        self._shows_practice = bool(season.practice) and not season.with_people
        self._top = 0
        self._first_column = 0
        """In a narrow window the columns take turns."""

    @property
    def _rows(self) -> Sequence[PlayerSeason]:
        return self._season.practice if self._shows_practice else self._season.with_people

    def _title(self) -> Phrase:
        kind = _PRACTICE if self._shows_practice else _WITH_PEOPLE
        if self._season.start is None:
            return Phrase("Season: {kind}", kind=kind)
        return Phrase("Season from {date}: {kind}", date=self._season.start, kind=kind)

    def draw(self, area: Area) -> None:
        width = min(area.width - 2, 110)
        names = min(widest(area.show(row.player) for row in self._rows), width // 4) + 4
        points = max(widest([area.say(Phrase("Points"))]) + 1, 8)
        columns = self._fitting(width - names - points, area.voice)
        keys = [Key("Tab", _WITH_PEOPLE if self._shows_practice else _PRACTICE, "tab")]
        keys += [_MORE] * (bool(self._rows) and len(columns) < len(_COLUMNS))
        keys += [Key("N", NEW_SEASON, "n")]
        keys += [Key("A", ALL_TIME, "a")] * (self._season.start is not None)
        keys += [SCROLL] * (len(self._rows) > area.height - 6)
        room = framed(area, area.say(self._title()), [*keys, BACK]).middle(width)
        if not self._rows:
            room.paragraph(
                room.height // 2, area.say(Phrase("No matches yet.")), "faint", centred=True
            )
            return
        shown = room.height - 4
        self._top = max(0, min(self._top, len(self._rows) - shown))
        rows = self._rows[self._top : self._top + shown]
        x = width - sum(cells for _, cells in columns)
        room.put(names, 2, area.say(Phrase("Points")), "gold")
        room.put(0, 3, "─" * width, "faint")
        best = max(row.points for row in self._rows)
        for y, row in enumerate(rows, 4):
            ink = "gold" if row.player == self._me else "faint" if row.bot else "strong"
            place = 1 + sum(other.points > row.points for other in self._rows)
            name = area.name(row.player, (each.player for each in self._rows), names - 4)
            room.spans(0, y, ((f"{place:<3}", "faint"), (name, ink)))
            bar = room.part(names, y, x - names, 1)
            draw_bar(bar, row.points, best, "gold" if row.player == self._me else "backs")
        for column, cells in columns:
            strip, x = room.part(x, 0, cells), x + cells
            heading = wrap(area.say(column.heading), cells - 2)
            for y, line in enumerate(heading, 3 - len(heading)):
                strip.right(y, line, "gold")
            for y, row in enumerate(rows, 4):
                strip.right(y, area.show(column.value(row)), "faint" if row.bot else "")

    def press(self, key: str) -> None:
        if key in ("escape", "enter"):
            self.close(None)
        elif key in ("tab", "s-tab"):
            self._shows_practice, self._top = not self._shows_practice, 0
        elif key in ("n", "N"):
            self.close(SeasonChange.BEGIN_ANEW)
        elif key in ("a", "A") and self._season.start:
            self.close(SeasonChange.COUNT_ALL_TIME)
        elif key in ("left", "right"):
            self._first_column += 1 if key == "right" else -1
        else:
            self._top += _STEPS.get(key, 0)

    def _fitting(self, room: int, voice: Voice) -> list[tuple[SeasonColumn, int]]:
        """The columns to show, each with its width."""
        columns = [(column, self._width(column, voice)) for column in _COLUMNS]
        if sum(cells for _, cells in columns) > room:
            first = self._first_column % len(columns)
            columns = columns[first:] + columns[:first]
        while sum(cells for _, cells in columns) > room:
            columns.pop()
        return columns

    def _width(self, column: SeasonColumn, voice: Voice) -> int:
        """Enough for the values, and for the heading in two lines with no word broken."""
        heading = voice.say(column.heading)
        words = heading.split() if " " in heading or heading.isascii() else wrap(heading, 12)
        cells = max(widest(words), widest(voice.show(column.value(row)) for row in self._rows))
        while len(wrap(heading, cells)) > 2:
            cells += 1
        return cells + 2


def _one_decimal(number: float | None) -> Word | str:
    if number is None:
        return "–"
    figure = f"{number:.1f}"
    return Word(en=figure, fi=figure.replace(".", ","), ja=figure)
