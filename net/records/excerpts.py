"""Part of a game from this machine's own store, at a cost that does not grow with the game.

The node checked these logs as they came, so each is folded only from its nearest checkpoint.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from net.api.snapshot import Result
from net.api.summary import SideMatch, Standings, Summary, standings_of
from net.records.file_format import BadRecord, Logs
from net.records.folding import Moment, Progress, folded
from net.records.verification import PlayedRound, opened, results_at
from net.table.checkpoint import rounds_played
from net.table.side_matches import side_match
from net.table.state import Table
from net.wire.codec import Malformed

Checkpoints = Mapping[bytes, Sequence[bytes]]
"""Each table's, oldest first."""


class Scoresheet(NamedTuple):
    table: str
    results: tuple[Result, ...]
    standings: Standings


class Excerpts(NamedTuple):
    """Its methods raise `BadRecord`."""

    logs: Logs
    checkpoints: Checkpoints
    progress: Progress | None = None

    def scoresheet(self, game: int) -> Scoresheet:
        tables = list({table.id: table for table in self._tables(Moment(game))}.values())
        last = tables[-1] if tables else Table(b"")
        return Scoresheet(last.settings.name, results_at(tables), standings_of(last.scores))

    def round(self, result: Result) -> PlayedRound:
        """The round of one of a scoresheet's results."""
        # A round of an old log could take seeds at any later time, and has no checkpoint anyway.
        until = Moment(result.game, result.number) if self.checkpoints else Moment(result.game)
        deals = (table.last_deal for table in self._tables(until))
        *_, deal = (it for it in deals if it and it.head == result.head)
        return opened(deal, result)

    def _tables(self, until: Moment) -> Iterator[Table]:
        nearest = {}
        for table, stored in self.checkpoints.items():
            with suppress(Malformed):  # Another release may pack a table differently.
                if count := bisect_right(stored, until, key=rounds_played):
                    nearest[table] = stored[count - 1]
        return (step.table for step in folded(self.logs, until, self.progress, nearest))


def rescored(summary: Summary, logs_of: Callable[[bytes | None], Logs]) -> Summary:
    """With the standings that its logs give, wherever they go as far as it does."""

    def scoresheet(table: bytes | None, played: int) -> Scoresheet | None:
        with suppress(BadRecord):
            sheet = Excerpts(logs_of(table), {}).scoresheet(summary.game)
            if all(it.number == played for it in sheet.results[-1:]) and sheet.standings:
                return sheet
        return None

    def side_rescored(side: SideMatch) -> SideMatch:
        sheet = scoresheet(side.table, side.played)
        results = [it for it in sheet.results if it.number > side.after] if sheet else []
        return replace(side_match(side.table, results), when=side.when) if results else side

    sheet = scoresheet(None, summary.played)
    return replace(
        summary,
        standings=sheet.standings if sheet else summary.standings,
        side_matches=tuple(map(side_rescored, summary.side_matches)),
    )
