"""What differs in a store of format 1 or 2. `net.records.old` reads the logs that are in it."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from zlib import crc32

import msgspec
from msgspec.structs import replace

from daifugo.engine.lineup import points_for
from net.api.summary import SideMatch, Summary
from net.protocol.settings import rules_of
from net.storage import disk
from net.wire.codec import Bytes32, Count, Decoder, TableId, Value, pack

LogsOf = Callable[[bytes | None], list[tuple[bytes, list[bytes]]]]
"""Gives the logs that lead to a table, by default the current one."""


class OldStoredLog(Value, frozen=True):
    lineage: tuple[TableId, ...]
    length: Count = 0
    commit: Count = 0
    term: Count = 0
    vote: Bytes32 | None = None
    seeds: Count = 0
    checkpoint: Count = 0
    unchecked: bool = False
    missing: tuple[Count, Count] = (0, 0)
    """The range of entries that a latecomer had yet to fetch."""

    @property
    def has_gap(self) -> bool:
        return bool(range(*self.missing))

    @property
    def readable(self) -> int:
        """How many committed entries follow each other from the first."""
        return self.missing[0] - 1 if self.has_gap else self.commit


class OldManifest(Value, frozen=True):
    logs: tuple[OldStoredLog, ...] = ()
    current: Count = 0
    writes: Count = 0


class _FirstManifest(Value, frozen=True):
    logs: tuple[OldStoredLog, ...] = ()
    term: Count = 0
    vote: Bytes32 | None = None
    seeds: Count = 0


def read_manifest(body: bytes, format: int) -> OldManifest:
    """Raises `Malformed`."""
    if format == 2:
        return Decoder[OldManifest](OldManifest)(body)
    logs = Decoder[_FirstManifest](_FirstManifest)(body).logs
    return OldManifest(logs, max(0, len(logs) - 1))


def paid(summary: Summary, store: Path, logs_of: LogsOf) -> Summary:
    """With the points that were held for a seed, which only the logs show.

    Reading never changes a store, so the answer is noted beside it for next time.
    """
    if summary.solo or all(map(_adds_up, summary.each_match())):
        return summary
    note = Path(f"{store}-paid")
    with suppress(OSError, msgspec.MsgspecError):
        content = note.read_bytes()
        noted = msgspec.msgpack.decode(content[4:], type=Summary)
        if content[:4] == crc32(content[4:]).to_bytes(4) and noted.when == summary.when:
            return noted
    summary = _rescored(summary, logs_of)
    with suppress(disk.DiskError):
        disk.write_whole(note, crc32(body := pack(summary)).to_bytes(4) + body)
    return summary


def _adds_up(match: Summary) -> bool:
    rules, standings = rules_of(match.settings.rules), dict(match.standings)
    if match.others is None:  # Format 1 stored no places. No round can have paid more than this.
        most = sum(points_for(rules, place, len(standings)) for place in range(len(standings)))
        return sum(standings.values()) == match.played * most
    earned = Counter(dict(match.inherited))
    for order in match.orders:
        earned.update({name: points_for(rules, at, len(order)) for at, name in enumerate(order)})
    return len(match.orders) == match.played and earned == Counter(standings)


def _rescored(summary: Summary, logs_of: LogsOf) -> Summary:
    """With the standings that its logs give, wherever they go as far as it does."""
    from net.records.excerpts import Excerpts, Scoresheet
    from net.records.file_format import BadRecord
    from net.table.side_matches import side_match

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
