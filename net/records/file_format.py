"""A record as a file: a heading, then a match's logs in one envelope that the exporter signs."""

from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.protocol.commands import read_command
from net.protocol.heritage import MAX_LINEAGE
from net.protocol.member_acts import FoundTable
from net.raft.entries import Entry, SignedCommand
from net.raft.messages import MAX_ENTRY
from net.storage import disk
from net.wire import crypto
from net.wire.codec import Malformed
from net.wire.identity import Identity, NodeKey, unwrap, verified

MAGIC = b"daifugo record "
HEADINGS = {1: MAGIC + b"1\n", 2: MAGIC + b"2\n"}
"""By the match's protocol version, so that release 1 knows a record that it cannot read."""
LARGEST_RECORD = 256 * 1024 * 1024

_HEADING = len(HEADINGS[1])
_TABLE_ID = 16
_NUMBER = 4

Logs = Sequence[tuple[bytes, Sequence[bytes]]]
"""Each table's id and entries, the oldest table first."""


class BadRecord(Refusal):
    """A record that is not as it was exported, or a log that breaks the rules."""


class Unpacked(NamedTuple):
    logs: Logs
    exporter: NodeKey | None
    """None if the signature does not hold. The logs may still show where the change is."""


def pack_record(exporter: Identity, logs: Logs) -> bytes:
    parts = []
    for table, entries in logs:
        parts += [table, len(entries).to_bytes(_NUMBER, "big")]
        for entry in entries:
            parts += [len(entry).to_bytes(_NUMBER, "big"), entry]
    return _heading_of(logs) + exporter.sign("record", b"".join(parts))


def unpack_record(data: bytes) -> Unpacked:
    """Raises `BadRecord`."""
    if data[:_HEADING] not in HEADINGS.values():
        version = data[len(MAGIC) : len(MAGIC) + 9].partition(b"\n")[0]
        if data.startswith(MAGIC) and version.isdigit() and int(version) > max(HEADINGS):
            raise BadRecord(Phrase("A newer Daifugo made this record. Upgrade to read it."))
        raise BadRecord(Phrase("This is not a record. Make one with: daifugo export FILE"))
    envelope = data[_HEADING:]
    logs = _logs(unwrap(envelope)[1])
    try:
        exporter = verified("record", envelope)[0]
    except Malformed:
        return Unpacked(logs, None)
    return Unpacked(logs, exporter if data.startswith(_heading_of(logs)) else None)


def read_record(path: Path) -> Unpacked:
    with disk.using(path), path.open("rb") as file:
        data = file.read(_HEADING + crypto.KEY)
        if data[:_HEADING] in HEADINGS.values():
            while len(data) <= LARGEST_RECORD and (more := file.read(len(data))):
                data += more
    if len(data) > LARGEST_RECORD:
        raise BadRecord(Phrase("This file is too large to be a record. Check its name."))
    return unpack_record(data)


def write_record(path: Path, record: bytes) -> None:
    check_free(path)
    disk.write_whole(path, record, 0o666)


def check_free(path: Path) -> None:
    """A record may take the place of another record or an empty file, and of nothing else."""
    if disk.may_replace(path, tuple(HEADINGS.values())):
        return
    reason = Phrase("{path} is there already, and is not a record. Choose another name.", path=path)
    raise Refusal(reason)


def founding_act(entries: Sequence[bytes]) -> FoundTable | None:
    """None if the log begins with none. The fold says what is wrong with such a log."""
    with suppress(Malformed, IndexError):
        payload = Entry.read(entries[0]).body.payload
        if isinstance(payload, SignedCommand):
            act = read_command(payload.command)[1].act
            return act if isinstance(act, FoundTable) else None
    return None


def _heading_of(logs: Logs) -> bytes:
    act = founding_act(logs[0][1]) if logs else None
    return HEADINGS[act.protocol if act else 1]


def _logs(body: bytes) -> Logs:
    stream = BytesIO(body)
    logs: list[tuple[bytes, list[bytes]]] = []

    def take(size: int) -> bytes:
        if not 0 < size <= MAX_ENTRY or len(part := stream.read(size)) < size:
            reason = Phrase(
                "The record is cut short or broken at entry {entry}. Ask for a fresh copy.",
                entry=sum(len(entries) for _, entries in logs) + 1,
            )
            raise BadRecord(reason)
        return part

    while not logs or (stream.tell() < len(body) and len(logs) <= MAX_LINEAGE):
        entries: list[bytes] = []
        logs.append((take(_TABLE_ID), entries))
        for _ in range(max(1, int.from_bytes(take(_NUMBER), "big"))):
            entries.append(take(int.from_bytes(take(_NUMBER), "big")))
    if stream.tell() < len(body):
        take(0)
    return logs
