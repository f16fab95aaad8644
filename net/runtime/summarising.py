"""Keeps a match's summary in step with what its node shows."""

import time
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from net.api.snapshot import Outcome, Phase, Snapshot
from net.api.summary import (
    MAX_SCORERS,
    SideMatch,
    State,
    Summary,
    join_places,
    pack_places,
    split_places,
    standings_of,
)
from net.table.state import BOT_NAMES, Table

_STATES: dict[Outcome, State] = {
    Outcome.FINISHED: "finished",
    Outcome.LEFT: "left",
    Outcome.KEPT: "kept",
    Outcome.ABANDONED: "abandoned",
    Outcome.REFUSED: "left",
}


def summarise(
    now: Snapshot,
    table: Table,
    before: Summary | None,
    match: bytes,
    solo: bool,
    side_matches: tuple[SideMatch, ...] | None = None,
) -> Summary | None:
    """A summary to take the place of `before`, not yet dated. None if there is nothing new.

    `now` is the owner's snapshot of `table`. `side_matches` is given when the node has just moved
    to another table.
    """
    summary = before
    if summary is not None and side_matches is not None:
        summary = _with_side_matches(summary, side_matches)
    outcome = None if now.ending is None else now.ending.outcome
    if table.founded and now.phase is not Phase.ARRIVING and outcome is not Outcome.REFUSED:
        summary = _of_table(now, table, summary, match, solo)
    elif summary is not None and outcome is not None and summary.state != "finished":
        # Part of a log says less than what was known before, and one turned away has no match.
        summary = replace(summary, state=_STATES[outcome])
    return None if summary == before else summary


def _of_table(
    now: Snapshot, table: Table, before: Summary | None, match: bytes, solo: bool
) -> Summary:
    games = {it.game: it for it in (*before.earlier_games, before)} if before else {}
    known = games.get(table.game)
    if before and table.over and not table.results and _is_final(before, table):
        return before  # It ended at an ancestor of this table, on that day and with those seats.
    outcome = None if now.ending is None else now.ending.outcome
    outcome = Outcome.FINISHED if table.over else outcome
    people = [player for player in now.players if not player.bot]
    guests = (*(before.guests if before else ()), *(it.name for it in people if it.owner == now.me))
    here = (*(it.name for it in people if not it.away), *now.newcomers)
    summary = Summary(
        match=match,
        me=now.me,
        settings=table.settings,
        solo=solo,
        watching=now.me in now.spectators,
        players=tuple(player.name for player in now.players),
        bots=(),
        standings=(),
        played=table.played,
        state="open" if outcome is None else _STATES[outcome],
        when=time.time() if before is None else before.when,
        others=tuple(name for name in here if name != now.me and name not in guests),
        game=table.game,
        guests=guests,
    )
    if known is not None and outcome not in (None, Outcome.FINISHED):
        # Whoever leaves is gone from the table's list by now, but not from their own history.
        summary = replace(summary, players=known.players, watching=known.watching)
    return replace(
        _with_results(summary, table, table.scores, known),
        side_matches=() if before is None else before.side_matches,
        earlier_games=tuple(_earlier_games(summary, table, games)),
    )


def _is_final(summary: Summary, table: Table) -> bool:
    stored = summary.state, summary.game, summary.played, dict(summary.standings)
    return stored == ("finished", table.game, table.played, table.scores)


def _earlier_games(now: Summary, table: Table, games: Mapping[int, Summary]) -> Iterator[Summary]:
    """Those in which this machine took part. It may have slept through the end of some."""
    closed = {result.game: result for result in table.results}
    for game in sorted(it for it in {*games, *closed} if it < table.game):
        known, last = games.get(game), closed.get(game)
        if known is not None and known.superseded and (not last or known.played == last.number):
            yield known
            continue
        summary = replace(
            known or now, game=game, superseded=True, others=(), side_matches=(), earlier_games=()
        )
        if last is None:  # It ended at an ancestor of this table, or with no further round.
            ended_here = table.heritage is None or table.heritage.standing.game <= game
            ended = ended_here or summary.state == "finished"
            yield replace(summary, state="finished" if ended else "left")
        elif known is not None or not {now.me, *now.guests}.isdisjoint(last.scores):
            summary = replace(summary, state="finished", played=last.number, players=last.seats)
            yield _with_results(summary, table, last.scores, known)


def _with_results(
    summary: Summary, table: Table, scores: Mapping[str, int], known: Summary | None
) -> Summary:
    """A table has only its own results. The places from earlier tables stay as they were known."""
    names, scorers = {*summary.players, *scores}, tuple(scores)[:MAX_SCORERS]
    places = b"" if known is None else known.places
    if places.count(MAX_SCORERS) != summary.played:
        ours = pack_places(scorers, (it.order for it in table.results if it.game == summary.game))
        inherited = summary.played - len(ours)
        earlier = split_places(places)[:inherited]
        places = join_places((*earlier, *[b""] * (inherited - len(earlier)), *ours))
    return replace(
        summary,
        bots=tuple(name for name in BOT_NAMES if name in names),
        guests=tuple(name for name in dict.fromkeys(summary.guests) if name in names),
        standings=standings_of(scores),
        scorers=scorers,
        places=places,
    )


def _with_side_matches(summary: Summary, side_matches: tuple[SideMatch, ...]) -> Summary:
    """The rounds that have just become a side match leave the game that they were counted in."""

    def key(side: SideMatch) -> object:
        return side.table, side.game, side.played

    def without_them(game: Summary) -> Summary:
        parted = [it.after for it in side_matches if it.game == game.game and key(it) not in dates]
        if not parted:
            return game
        kept = join_places(split_places(game.places)[: min(parted)])
        return replace(game, places=kept, superseded=False)

    dates = {key(side): side.when for side in summary.side_matches}
    return replace(
        without_them(summary),
        earlier_games=tuple(map(without_them, summary.earlier_games)),
        side_matches=tuple(
            replace(side, when=dates.get(key(side), summary.when)) for side in side_matches
        ),
    )
