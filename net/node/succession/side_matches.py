"""The rounds that were played at tables that gave way. The history lists each game's as a match."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from daifugo.phrase import Plural
from net.api.news import Notice
from net.api.snapshot import Result
from net.api.summary import MAX_SCORERS, SideMatch, join_places, pack_places, standings_of
from net.node.effects import Effects
from net.node.succession.other_tables import TableIds
from net.table.state import Table


def list_side_matches(
    tables: Mapping[bytes, Table], old: TableIds, new: TableIds, effects: Effects
) -> None:
    """The node, which holds these tables, moves from one lineage to another."""
    before = {side.table for side in side_matches(tables, old)}
    effects.side_matches = sides = tuple(side_matches(tables, new))
    if count := sum(side.played - side.after for side in sides if side.table not in before):
        text = Plural(
            "The round that was played apart stays in your history, as a match of its own.",
            "The {count} rounds that were played apart stay in your history, as a match of"
            " their own.",
            count=count,
        )
        effects.tell(Notice(text))


def side_matches(tables: Mapping[bytes, Table], lineage: TableIds) -> Iterator[SideMatch]:
    """Of all the tables that a node holds, the rounds that the last in `lineage` does not count."""
    for table in tables.values():
        aside: Sequence[Result] = table.results
        if table.id in lineage:
            later = (
                tables[it].heritage for it in lineage[lineage.index(table.id) + 1 :] if it in tables
            )
            kept = next((it.standing for it in later if it), table)
            aside = [it for it in aside if (it.game, it.number) > (kept.game, kept.played)]
        for _, results in groupby(aside, key=lambda result: result.game):
            yield _side_match(table.id, list(results))


def _side_match(table: bytes, results: list[Result]) -> SideMatch:
    first, last = results[0], results[-1]
    before = {name: score - first.points.get(name, 0) for name, score in first.scores.items()}
    scorers = tuple(last.scores)[:MAX_SCORERS]
    return SideMatch(
        table,
        first.number - 1,
        last.number,
        first.seats,
        standings_of(last.scores),
        standings_of({name: score for name, score in before.items() if score}),
        scorers,
        join_places(pack_places(scorers, (result.order for result in results))),
        game=first.game,
    )
