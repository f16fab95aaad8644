"""Reading and writing a record's file."""

from pathlib import Path

from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.records.file_format import HEADING_SIZE, HEADINGS, BadRecord, Unpacked, unpack_record
from net.storage import disk
from net.wire import crypto

LARGEST_RECORD = 256 * 1024 * 1024


def read_record(path: Path) -> Unpacked:
    with disk.using(path), path.open("rb") as file:
        data = file.read(HEADING_SIZE + crypto.KEY)
        if data[:HEADING_SIZE] in HEADINGS.values():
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
