"""A game read back from its match's logs, with every signature, proof and move checked."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from daifugo.cards import Card
from daifugo.engine.lineup import Lineup
from daifugo.phrase import Phrase
from net.api.news import Happened, MatchEnded, Notice, Renamed, Voided
from net.api.snapshot import Result
from net.api.summary import Standings, standings_of
from net.deal.audit import Knowledge
from net.deal.holdings import with_gifts_shown
from net.deal.state import Deal, positions_of
from net.records.file_format import BadRecord, Logs, Unpacked
from net.records.folding import THE_END, FoldedEntry, Moment, Progress, check_chains, folded
from net.records.lineage import check_heritage
from net.table.naming import NameChange
from net.table.rounds import told
from net.table.side_matches import is_inherited
from net.table.state import Table
from net.wire.identity import NodeKey


@dataclass(frozen=True, slots=True)
class PlayedRound:
    lineup: Lineup
    result: Result
    hands: tuple[tuple[Card, ...] | None, ...]
    """As dealt. None for a seat whose cards neither its seed nor the play has shown."""
    steps: tuple[Happened, ...]
    """Gifts show their cards, if those are known."""


@dataclass(frozen=True, slots=True)
class PlayedMatch:
    """One game. Throughout, a player who took another name goes by their last."""

    table: str
    rounds: tuple[PlayedRound, ...]
    standings: Standings = ()
    voided: tuple[Voided, ...] = ()
    remarks: tuple[Phrase, ...] = ()
    """Cheats found late, new names, successor tables, and rounds that the logs do not hold."""
    faults: tuple[Phrase, ...] = ()
    """Entries that no honest node could have made, in this game or an earlier one."""
    entries: int = 0
    exporter: str | None = None
    game: int = 0
    """How many rematches came before it."""
    end: MatchEnded | None = None


def open_record(record: Unpacked, progress: Progress | None = None) -> PlayedMatch:
    """The record's last game. Raises `BadRecord` if any byte has changed since the export."""
    if record.exporter is None:
        check_chains(record.logs)  # A change inside an entry is named as such.
        raise BadRecord(Phrase("The record has changed since its export. Ask for a fresh copy."))
    return _read(folded(record.logs, THE_END, progress), record.exporter)


def verify_logs(
    logs: Logs, progress: Progress | None = None, game: int | None = None
) -> PlayedMatch:
    """Check everything as far as the end of a game, by default the last. Raises `BadRecord`."""
    return _read(folded(logs, _end_of(game), progress), None)


def without_open_rounds(
    logs: Logs, progress: Progress | None = None, game: int | None = None
) -> Logs:
    """Each log as far as its last entry, before any later game, with no round under way."""
    ends = {}
    for step in folded(logs, _end_of(game), progress):
        if step.table.deal is None or not step.table.deal.commits:
            ends[step.table.id] = step.entry.body.index
    return [(table, entries[: ends[table]]) for table, entries in logs if table in ends]


def last_round_of(table: Table) -> PlayedRound | None:
    """The round that closed last, with every known hand open."""
    return None if table.last_deal is None else opened(table.last_deal, table.results[-1])


def results_at(tables: Iterable[Table]) -> tuple[Result, ...]:
    """The results that count in the last game of a line of tables, under the last names."""
    results: list[Result] = []
    before = Table(b"")
    for table in tables:
        stayed = before.people.keys() & table.people.keys()
        change = NameChange({before.people[who].name: table.people[who].name for who in stayed})
        inherited = (it for it in results if table.heritage and is_inherited(it, table.heritage))
        results, before = [*map(change.result, inherited), *table.results], table
    return tuple(result for result in results if result.game == before.game)


def opened(deal: Deal, result: Result) -> PlayedRound:
    knowledge, names = Knowledge(deal), result.seats
    # A hand cannot be followed through the round if it gave or got a card that is unknown.
    sealed = (it for it in deal.transfers if not knowledge.known.keys() >= set(it.positions))
    unknown = {seat for gift in sealed for seat in (gift.giver, gift.receiver)}
    hands = (
        None if seat in unknown else knowledge.hand(positions_of(seat, deal.owners))
        for seat in deal.seats
    )
    public = (step for move in deal.moves for step in told(deal, move, names))
    events = with_gifts_shown(deal, knowledge.known)
    steps = (replace(step, event=event) for step, event in zip(public, events, strict=True))
    return PlayedRound(replace(deal.lineup, players=names), result, tuple(hands), tuple(steps))


class _Note(NamedTuple):
    step: FoldedEntry
    said: Phrase | Voided


def _end_of(game: int | None) -> Moment:
    return THE_END if game is None else Moment(game)


def _read(steps: Iterable[FoldedEntry], exporter: NodeKey | None) -> PlayedMatch:
    tables: dict[bytes, Table] = {}
    deals: dict[bytes, Deal] = {}
    remarks: list[_Note] = []
    faults: list[Phrase] = []
    last = None
    for step in steps:
        table = tables[step.table.id] = step.table
        if step.entry.body.index == 1:
            report = check_heritage(last, step)
            remarks = [it for it in remarks if not _is_after_parting(it.step, table)]
            remarks += (_Note(step, it) for it in report.remarks)
            faults += report.faults
        remarks += (_Note(step, it) for it in _remarks(step))
        faults += filter(None, [step.fault])
        if table.last_deal:  # Its head is its result's, and a later copy has more seeds.
            deals[table.last_deal.head] = table.last_deal
        last = step
    table = last.table if last else Table(b"")
    said = [it.said for it in remarks if it.step.table.game == table.game]
    return PlayedMatch(
        table.settings.name,
        tuple(opened(deals[it.head], it) for it in results_at(tables.values())),
        standings_of(table.scores),
        tuple(it for it in said if isinstance(it, Voided)),
        tuple(it for it in said if not isinstance(it, Voided)),
        tuple(faults),
        last.number if last else 0,
        next(iter(table.owners([exporter] if exporter else [])), None),
        table.game,
        MatchEnded(table.winners, table.scores, table.played) if table.over else None,
    )


def _is_after_parting(step: FoldedEntry, successor: Table) -> bool:
    """Such an entry is checked, but belongs to those who stayed at the parent."""
    heritage = successor.heritage
    if heritage is None or heritage.ancestors[-1:] != (step.table.id,):
        return False
    return step.entry.body.index > heritage.index


def _remarks(step: FoldedEntry) -> Iterable[Phrase | Voided]:
    for item in step.news:
        match item:
            case Voided():
                yield item
            case Notice(text):
                yield text
            case Renamed(old, new):
                yield Phrase("{old} took the name {new}.", old=old, new=new)
