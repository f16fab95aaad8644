"""Runs a match's entries through the checks and the fold that its tables ran."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from itertools import count
from math import inf
from types import MappingProxyType
from typing import NamedTuple

from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.api.news import News
from net.protocol.commands import read_command
from net.raft.entries import Chain, Entry, SignedCommand
from net.records.file_format import BadRecord, Logs
from net.records.old.acts import old_version
from net.records.old.log import OldLog
from net.table.checkpoint import unpack_checkpoint
from net.table.fold import fold, is_improper
from net.table.state import Table
from net.wire.codec import Malformed

Progress = Callable[[int, int], None]
"""Told how many entries are done, and how many there are."""


class FoldedEntry(NamedTuple):
    number: int
    """Counts on from one table to the next."""
    entry: Entry
    table: Table
    news: Sequence[News] = ()
    fault: Phrase | None = None
    """Set if the table passed over the entry, and no honest host could have made it."""


class Moment(NamedTuple):
    """How far a match has got. Without `played`, it is the end of that game."""

    game: float = inf
    played: float = inf


THE_END = Moment()


class _Log:
    """One table's log, folded so far."""

    def __init__(self, chain: Chain, table: Table) -> None:
        self.chain, self.table = chain, table

    def take(self, entry: Entry) -> list[News]:
        self.table, news = fold(self.table, entry)
        return news

    def answered_by(self, signed: bytes) -> bytes:
        return read_command(signed)[1].answers


def folded(
    logs: Logs,
    until: Moment = THE_END,
    progress: Progress | None = None,
    checkpoints: Mapping[bytes, bytes] = MappingProxyType({}),
) -> Iterator[FoldedEntry]:
    """Each log for as long as its table has not gone past `until`. Raises `BadRecord`.

    A table that has a checkpoint begins there, and then its faults are not to be relied on.
    """
    total, number = sum(len(entries) for _, entries in logs), 0
    for log, entries in _opened(logs, checkpoints):
        for step in _steps(log, entries, number):
            if (step.table.game, step.table.played) > until:
                break
            number = step.number
            yield step
            if progress is not None:
                progress(number, total)


def check_chains(logs: Logs) -> None:
    """Raises `BadRecord` for the first entry that is not as its host made it."""
    numbers = count(1)
    for log, entries in _opened(logs, {}):
        for raw in entries:
            _extend(log.chain, raw, next(numbers))


def _opened(
    logs: Logs, checkpoints: Mapping[bytes, bytes]
) -> Iterator[tuple[_Log | OldLog, Sequence[bytes]]]:
    old = None
    for table, entries in logs:
        if version := old_version(entries[0]):
            yield (old := OldLog(table, version, old)), entries
            continue
        log = _Log(Chain(table), Table(table))
        if table in checkpoints:
            with suppress(Malformed):  # Another release may pack a table differently.
                log = _Log(*unpack_checkpoint(checkpoints[table]))
        yield log, entries


def _steps(log: _Log | OldLog, entries: Sequence[bytes], before: int) -> Iterator[FoldedEntry]:
    if base := log.chain.base:
        yield FoldedEntry(before + base, Entry.read(entries[base - 1]), log.table)
    hashes: set[bytes] = set()
    for index in range(base + 1, len(entries) + 1):
        number = before + index
        entry = _extend(log.chain, entries[index - 1], number)
        if is_improper(log.table, entry, log.chain):
            reason = Phrase(
                "Entry {entry} fails: its host, {name}, changed who votes without cause. The table"
                " stopped there.",
                entry=number,
                name=log.table.owners([entry.host]),
            )
            yield FoldedEntry(number, entry, log.table, fault=reason)
            return
        news, fault = _take(log, entry, number, hashes)
        if not log.table.founded or (index == 1 and news is None):
            raise BadRecord(Phrase("Entry {entry} fails: it founds no table.", entry=number))
        hashes.add(entry.hash)
        yield FoldedEntry(number, entry, log.table, news or (), fault)


def _extend(chain: Chain, raw: bytes, number: int) -> Entry:
    try:
        return chain.extend(raw)
    except Malformed:
        reason = Phrase(
            "Entry {entry} fails: it is not what its host signed, or does not follow the one"
            " before it. Ask another player for a record.",
            entry=number,
        )
        raise BadRecord(reason) from None


def _take(
    log: _Log | OldLog, entry: Entry, number: int, hashes: Set[bytes]
) -> tuple[list[News] | None, Phrase | None]:
    """The entry's news, or None if the table passed over it; and its host's fault, if any."""
    try:
        return log.take(entry), None
    except Malformed:
        return None, Phrase(
            "Entry {entry} fails: its host, {name}, put in a command that is forged or cannot"
            " be read. The table passed over it.",
            entry=number,
            name=log.table.owners([entry.host]),
        )
    except Refusal:
        payload = entry.body.payload
        answers = isinstance(payload, SignedCommand) and log.answered_by(payload.command)
    # An honest log has a few commands that came late or twice, but its host had what they answer.
    if not answers or answers in hashes:
        return None, None
    return None, Phrase(
        "Entry {entry} fails: its host, {name}, put in a command that answers an entry which is"
        " not in this log. The table passed over it.",
        entry=number,
        name=log.table.owners([entry.host]),
    )
