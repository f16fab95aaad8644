"""The invariant that every result that a person was shown is in their history for good."""

from net.protocol.commands import read_command
from net.raft.entries import Entry, hash_of

IN_THE_MATCH, IN_A_SIDE_MATCH = "in the match", "in a side match"


def every_shown_result_is_kept(machine, results):
    """`results` are those that the machine has shown since it last lost its file."""
    for result, place in zip(results, places_of(machine, results), strict=True):
        assert place, f"{machine} has lost round {result.number}"


def places_of(machine, results):
    """Where the machine's disk has each of these results: one of the two places above, or None."""
    disk = machine.disk
    tables = {**disk.earlier, disk.lineage[-1]: disk} if disk.lineage else {}
    homes = {hash_of(raw): key for key, it in tables.items() for raw in it.entries[: it.commit]}
    return [_place(machine, tables, homes.get(it.head), it) for it in results]


def _place(machine, tables, table, result):
    lineage, number = machine.disk.lineage, result.number
    sides = (it for it in machine.side_matches if (it.table, it.game) == (table, result.game))
    if any(it.after < number <= it.played for it in sides):
        return IN_A_SIDE_MATCH
    if table not in lineage:
        return None
    heirs = (tables[it] for it in lineage[lineage.index(table) + 1 :] if it in tables)
    # An heir whose founding entry has not come yet has not replaced the summary either.
    foundings = (it.entries[0] for it in heirs if it.commit)
    counted = all((result.game, number) <= _inherited_rounds(it) for it in foundings)
    return IN_THE_MATCH if counted else None


def _inherited_rounds(raw):
    founding = Entry.read(raw, trusted=True)
    standing = read_command(founding.body.payload.command)[1].act.heritage.standing
    return standing.game, standing.played
