"""The invariants of the score: what earns points, and whom they may count against."""

from collections import Counter
from itertools import takewhile

from net.raft.entries import Entry, SignedCommand, hash_of
from net.table.state import BOT_NAMES
from net.wire.identity import unwrap


def scores_are_the_sum_of_the_places_shown(table):
    results = [result for result in table.results if result.game == table.game]
    if results:
        deal, result = table.last_deal, results[-1]
        seats = len(deal.seats)
        worth = [*deal.lineup.rules.points, *[0] * seats] if deal.lineup.rules.points else None
        for place, seat in enumerate(deal.round.finished):
            name = deal.lineup.players[seat]
            earned = worth[place] if worth else seats - 1 - place
            assert (result.order[place], result.points[name]) == (name, earned), "a wrong score"
        assert result.scores == table.scores, "a wrong score"
    rest = Counter(table.scores)
    for result in results:
        rest.subtract(result.points)
    # What is left was won at an earlier table, perhaps under another name.
    standing = table.heritage and table.heritage.standing
    inherited = standing.scores if standing and standing.game == table.game else ()
    before = sorted(score for _, score in inherited if score)
    assert sorted(filter(None, rest.values())) == before, "a wrong score"


def rounds_played_alone_pull_nobody_in(machine, tables, logs):
    """The machine has just joined a successor. `tables` and their committed `logs` are by id."""
    lineage = [tables[it] for it in machine.disk.lineage if it in tables]
    for at, table in enumerate(lineage):
        if table.heritage is None or not table.results:
            continue
        first, heirs = table.results[0], table.heritage.people
        later = (it.heritage.standing for it in lineage[at + 1 :])
        counts = all((first.game, first.number) <= (it.game, it.played) for it in later)
        alone = sum(name not in BOT_NAMES for name in first.order) == 1
        played_before = any((it.node, it.role) == (machine.key, "player") for it in heirs)
        if counts and alone and played_before and first.game == machine.table.game:
            in_time = machine.key in _authors(logs[table.id], until=first.head)
            assert in_time, f"{machine} is pulled in by rounds that were played alone"


def _authors(log, until):
    entries = (Entry.read(raw) for raw in takewhile(lambda raw: hash_of(raw) != until, log))
    payloads = (entry.body.payload for entry in entries)
    return {unwrap(it.command)[0] for it in payloads if isinstance(it, SignedCommand)}
