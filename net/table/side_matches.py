"""The rounds that were played at tables that gave way. The history lists each run as a match."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from net.api.snapshot import Result
from net.api.summary import MAX_SCORERS, SideMatch, join_places, pack_places, standings_of
from net.protocol.heritage import Heritage
from net.table.state import Table


def side_matches(tables: Mapping[bytes, Table], lineage: Sequence[bytes]) -> tuple[SideMatch, ...]:
    """Of all the tables that a node holds, the rounds that the last in `lineage` does not count."""
    return tuple(
        side_match(table.id, list(results))
        for table in tables.values()
        for _, results in groupby(_uncounted(table, tables, lineage), key=lambda it: it.game)
    )


def is_inherited(result: Result, heritage: Heritage) -> bool:
    """Whether a result of one of its ancestors counts at the table that has this heritage."""
    return (result.game, result.number) <= (heritage.standing.game, heritage.standing.played)


def _uncounted(
    table: Table, tables: Mapping[bytes, Table], lineage: Sequence[bytes]
) -> Iterator[Result]:
    if table.id not in lineage:
        yield from table.results
        return
    later = (tables[it].heritage for it in lineage[lineage.index(table.id) + 1 :] if it in tables)
    if heritage := next(filter(None, later), None):
        yield from (result for result in table.results if not is_inherited(result, heritage))


def side_match(table: bytes, results: list[Result]) -> SideMatch:
    first, last = results[0], results[-1]
    scorers = tuple(last.scores)[:MAX_SCORERS]
    before = {name: score - first.points.get(name, 0) for name, score in first.scores.items()}
    return SideMatch(
        table,
        first.number - 1,
        last.number,
        first.seats,
        standings_of(last.scores),
        standings_of({name: score for name, score in before.items() if score}),
        scorers,
        join_places(pack_places(scorers, (result.order for result in results))),
        game=last.game,
    )
