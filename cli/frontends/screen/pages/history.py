"""The list of past matches, to replay or resume."""

from collections.abc import Sequence

from cli.frontends.screen.pages.home import date_of
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.keys import latin
from cli.frontends.screen.toolkit.menu import Item, Menu
from cli.frontends.screen.toolkit.page import Page
from cli.frontends.screen.toolkit.text import fit
from cli.frontends.screen.toolkit.widgets import BACK, Key, draw_bar, framed
from daifugo.phrase import Phrase
from net.api.summary import Summary


class HistoryPage(Page[tuple[Summary, bool]]):
    """Closes with a match, and whether to resume it instead of replaying it."""

    def __init__(self, matches: Sequence[Summary]) -> None:
        self._matches = matches
        self._menu: Menu[int] = Menu()
        self._menu.offer(
            [
                Item(
                    at,
                    f"{date_of(match)}  {match.table}",
                    Phrase("Rounds: {rounds}", rounds=match.played),
                )
                for at, match in enumerate(matches)
            ]
        )

    def draw(self, area: Area) -> None:
        match = self._chosen
        keys = [Key("Enter", Phrase("Replay"), "enter")] if match and match.played else []
        keys += [Key("r", Phrase("Resume"), "r")] if match and match.resumable else []
        room = framed(area, area.say(Phrase("History")), [*keys, BACK])
        if match is None:
            room.inset(2).paragraph(
                room.height // 2, area.say(Phrase("No matches yet.")), "faint", True
            )
            return
        rows, below = room.split_bottom(min(len(match.standings), 7, room.height // 2 - 1) + 1)
        if rows.height > len(self._matches) + 2:
            rows = room.row(0, len(self._matches) + 2).inset(0, 1)
            below = room.part(0, len(self._matches) + 2)
        self._menu.draw(rows.middle(72))
        if not match.standings:
            return
        below = below.middle(72).inset(1)
        below.heading(0, area.say(Phrase("Standings")))
        best = max(match.standings[0][1], 1)
        for y, (name, score) in enumerate(match.standings, 1):
            ink = "gold" if name == match.me else ""
            below.put(2, y, fit(area.show(name), 16), ink)
            draw_bar(below.part(19, y, None, 1), score, best, ink or "backs")

    def press(self, key: str) -> None:
        match, key = self._chosen, latin(key)
        if key == "escape":
            self.close(None)
        elif match and ((key == "enter" and match.played) or (key == "r" and match.resumable)):
            self.close((match, key == "r"))
        else:
            self._menu.press(key)

    def click(self, item: int) -> None:
        if self._menu.chosen == self._menu.click(item):
            self.press("enter")

    @property
    def _chosen(self) -> Summary | None:
        return None if self._menu.chosen is None else self._matches[self._menu.chosen]
