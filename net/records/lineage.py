"""Holds what a successor says it took over against its parent's log, or makes such a successor."""

from collections import deque
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from daifugo.phrase import Phrase
from net.protocol.heritage import Heritage
from net.protocol.member_acts import FoundTable
from net.records.file_format import BadRecord, Logs
from net.records.folding import FoldedEntry, folded
from net.table.founding import heritage_of, is_true_successor
from net.table.state import Presence, Table
from net.wire.codec import VERSION
from net.wire.identity import NodeKey, Who


class HeritageReport(NamedTuple):
    remarks: tuple[Phrase, ...] = ()
    faults: tuple[Phrase, ...] = ()


class _Support(Enum):
    BORNE_OUT = auto()
    REFUTED = auto()
    HEARSAY = auto()
    """The record lacks the entries that would show."""


def check_heritage(last: FoldedEntry | None, first: FoldedEntry) -> HeritageReport:
    """`first` founds a table, and `last` comes before it in the record. Raises `BadRecord`."""
    table, heritage = first.table, first.table.heritage
    if last and not (heritage and last.table.id in heritage.ancestors):
        raise BadRecord(Phrase("Entry {entry} fails: it founds another match.", entry=first.number))
    if heritage is None or not (last or table.played or table.scores):
        return HeritageReport()
    name, number = table.owners([table.founder]), table.played
    carried_on = Phrase(
        "{name} carried on at a new table after round {number}.", name=name, number=number
    )
    verdict = _weigh(last, table, heritage) if last else _Support.HEARSAY
    if verdict is _Support.REFUTED:
        reason = Phrase(
            "Entry {entry} fails: {name} carried on with scores, rules or bans that the table"
            " never had.",
            entry=first.number,
            name=name,
        )
        return HeritageReport((carried_on,), (reason,))
    if verdict is _Support.BORNE_OUT or not table.scores:
        return HeritageReport((carried_on,))
    hearsay = Phrase(
        "The scores after round {number} rest on the word of {name}: not all that led to"
        " them is here.",
        number=number,
        name=name,
    )
    return HeritageReport((carried_on, hearsay))


def _weigh(last: FoldedEntry, successor: Table, heritage: Heritage) -> _Support:
    """How well the record, whose last entry before the successor is `last`, supports it."""
    ancestor = last.table
    if is_true_successor(ancestor, successor):
        # A stranger can copy a table's scores, but was never in a position to carry it on.
        founder_sat_there = successor.founder in ancestor.machines
        return _Support.BORNE_OUT if founder_sat_there else _Support.HEARSAY
    has_the_parent = ancestor.id == heritage.ancestors[-1]
    has_the_parting = heritage.index <= last.entry.body.index
    if has_the_parent and (has_the_parting or not _could_lead_to(ancestor, successor)):
        return _Support.REFUTED
    return _Support.HEARSAY


def _could_lead_to(earlier: Table, later: Table) -> bool:
    """Missing entries may hold anything, but cannot undo a round or change a score without one."""
    before, after = (earlier.game, earlier.played), (later.game, later.played)
    return after > before or (after == before and _scores(later) == _scores(earlier))


def _scores(table: Table) -> dict[Who | str, int]:
    """People can change their names, so only bots go by theirs."""
    people = {it.name: who for who, it in table.people.items()}
    return {people.get(name, name): score for name, score in table.scores.items()}


def successor_of(archive: Logs, node: NodeKey) -> FoundTable | None:
    """The act by which a machine carries an archived match on from its last result.

    None if it can only come as a newcomer. Raises `BadRecord`.
    """
    if (last := next(iter(deque(folded(archive), maxlen=1)), None)) is None:
        return None
    table, person = last.table, last.table.people.get(Who(node))
    if person is None or not person.name or person.presence is Presence.BANNED:
        return None
    lineage = (*(table.heritage.ancestors if table.heritage else ()), table.id)
    heritage = replace(heritage_of(table, lineage, last.entry.body.index), from_archive=True)
    return FoundTable(person.name, table.settings, heritage, VERSION)
