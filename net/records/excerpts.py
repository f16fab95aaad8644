"""Part of a game from this machine's own store, at a cost that does not grow with the game.

The node checked these logs as they came, so each is folded only from its nearest checkpoint.
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from net.api.snapshot import Result
from net.api.summary import Standings, standings_of
from net.deal.state import Deal
from net.records.file_format import Logs
from net.records.folding import Moment, Progress, folded
from net.records.verification import PlayedRound, opened, results_at
from net.table.checkpoint import rounds_played
from net.table.state import Table
from net.wire.codec import Malformed

Checkpoints = Mapping[bytes, Sequence[bytes]]
"""Each table's, oldest first."""


class Scoresheet(NamedTuple):
    table: str
    results: tuple[Result, ...]
    standings: Standings


class Excerpts:
    """Its methods raise `BadRecord`."""

    def __init__(
        self, logs: Logs, checkpoints: Checkpoints, progress: Progress | None = None
    ) -> None:
        self._logs, self._checkpoints, self._progress = logs, checkpoints, progress
        self._deals: dict[bytes, Deal] = {}
        """By the head of its result, each deal that has been met."""

    def scoresheet(self, game: int) -> Scoresheet:
        tables = self._tables(Moment(game))
        last = tables[-1] if tables else Table(b"")
        return Scoresheet(last.settings.name, results_at(tables), standings_of(last.scores))

    def round(self, result: Result) -> PlayedRound:
        """The round of one of a scoresheet's results."""
        if result.head not in self._deals:
            self._tables(Moment(result.game, result.number))
        return opened(self._deals[result.head], result)

    def _tables(self, until: Moment) -> list[Table]:
        nearest, tables = {}, {}
        for table, stored in self._checkpoints.items():
            with suppress(Malformed):  # Another release may pack a table differently.
                if count := bisect_right(stored, until, key=lambda it: Moment(*rounds_played(it))):
                    nearest[table] = stored[count - 1]
        for step in folded(self._logs, until, self._progress, nearest):
            tables[step.table.id] = step.table
            if deal := step.table.last_deal:
                self._deals[deal.head] = deal
        return list(tables.values())
