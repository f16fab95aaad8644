"""A record's bytes: a heading, then a match's logs in one envelope that the exporter signs."""

from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.protocol.heritage import MAX_LINEAGE
from net.raft.messages import MAX_ENTRY
from net.records.old.acts import old_version
from net.wire.codec import VERSION, Malformed
from net.wire.identity import Identity, NodeKey, unwrap, verified

MAGIC = b"daifugo record "
HEADINGS = {version: MAGIC + b"%d\n" % version for version in range(1, VERSION + 1)}
"""By the highest protocol version in it, so that a release knows a record that it cannot read."""
HEADING_SIZE = len(HEADINGS[1])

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
    if data[:HEADING_SIZE] not in HEADINGS.values():
        version = data[len(MAGIC) : len(MAGIC) + 9].partition(b"\n")[0]
        if data.startswith(MAGIC) and version.isdigit() and int(version) > max(HEADINGS):
            raise BadRecord(Phrase("A newer Daifugo made this record. Upgrade to read it."))
        raise BadRecord(Phrase("This is not a record. Make one with: daifugo export FILE"))
    envelope = data[HEADING_SIZE:]
    logs = _logs(unwrap(envelope)[1])
    try:
        exporter = verified("record", envelope)[0]
    except Malformed:
        return Unpacked(logs, None)
    return Unpacked(logs, exporter if data.startswith(_heading_of(logs)) else None)


def _heading_of(logs: Logs) -> bytes:
    versions = (old_version(entries[0]) or VERSION for _, entries in logs if entries)
    return HEADINGS[max(versions, default=VERSION)]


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
