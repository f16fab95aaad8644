"""Asking a node, over TCP, what table it is at."""

import asyncio
import errno
import socket
import sys
from enum import Enum, auto

from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.lan.address import Address
from net.lan.discovery.listing import Listing, listing_of
from net.lan.links.channel import PREFACE, OtherVersion, check_preface
from net.lan.links.frames import MAX_EARLY_FRAME, FrameReader, frame
from net.lan.links.messages import Absent, Probe, TableInfo
from net.wire.codec import VERSION, Decoder, Malformed, pack

TIMEOUT = 5.0
QUICK_TIMEOUT = 3.0 if sys.platform == "win32" else 2.0
"""The shortest that tells a closed port from silence. Windows takes 2 s to report a refusal."""

_QUESTION = frame(PREFACE) + frame(pack(Probe()))
_read_info: Decoder[TableInfo | Absent] = Decoder(TableInfo | Absent)


class Failure(Enum):
    NO_SUCH_HOST = auto()
    NO_ROUTE = auto()
    SILENCE = auto()
    CLOSED_PORT = auto()
    NOT_DAIFUGO = auto()
    NO_TABLE = auto()
    OLDER = auto()
    NEWER = auto()

    @staticmethod
    def of_version(version: int) -> "Failure":
        return Failure.OLDER if version < VERSION else Failure.NEWER


class Unreachable(Refusal):
    def __init__(self, failure: Failure, address: Address) -> None:
        super().__init__(_explain(failure, str(address)))
        self.failure = failure
        self.address = address


async def probe(address: Address, time_limit: float = TIMEOUT) -> Listing:
    """The table at an address, whose host may be a name. Raises `Unreachable`."""
    try:
        async with asyncio.timeout(time_limit):
            if listing := await _ask(address):
                return listing
        failure = Failure.NO_TABLE
    except OtherVersion as other:
        failure = Failure.of_version(other.version)
    except Malformed:
        failure = Failure.NOT_DAIFUGO
    except (socket.gaierror, UnicodeError):
        failure = Failure.NO_SUCH_HOST
    except ConnectionRefusedError:
        failure = Failure.CLOSED_PORT
    except OSError as error:
        no_route = error.errno in (errno.EHOSTUNREACH, errno.ENETUNREACH)
        failure = Failure.NO_ROUTE if no_route else Failure.SILENCE
    raise Unreachable(failure, address)


async def _ask(address: Address) -> Listing | None:
    reader, writer = await asyncio.open_connection(*address, family=socket.AF_INET)
    frames = FrameReader()

    async def next_frame() -> bytes:
        while (body := frames.take()) is None:
            if not (data := await reader.read(MAX_EARLY_FRAME)):
                raise Malformed("the connection was closed without an answer")
            frames.feed(data)
        return body

    try:
        writer.write(_QUESTION)
        check_preface(await next_frame())
        info = _read_info(await next_frame())
        answered_at = Address(writer.get_extra_info("peername")[0], address.port)
        return listing_of(info, answered_at) if isinstance(info, TableInfo) else None
    finally:
        writer.transport.abort()


def _explain(failure: Failure, address: str) -> Phrase:
    match failure:
        case Failure.NO_SUCH_HOST:
            return Phrase(
                "No machine is known as {address}. Copy the address from your friend's lobby.",
                address=address,
            )
        case Failure.NO_ROUTE:
            return Phrase(
                "There is no route to {address}. Get on the same network, or run daifugo doctor.",
                address=address,
            )
        case Failure.SILENCE:
            return Phrase(
                "Nobody answers at {address}. Check the address, or run daifugo doctor.",
                address=address,
            )
        case Failure.CLOSED_PORT:
            return Phrase(
                "No table is open at {address}. Copy the address from your friend's lobby.",
                address=address,
            )
        case Failure.NOT_DAIFUGO:
            return Phrase(
                "What answers at {address} is not Daifugo. Check the address.", address=address
            )
        case Failure.NO_TABLE:
            return Phrase(
                "The player at {address} is not at a table. Ask another player for their address.",
                address=address,
            )
        case Failure.OLDER:
            return Phrase(
                "The table at {address} runs an older Daifugo. Its players need to upgrade.",
                address=address,
            )
        case Failure.NEWER:
            return Phrase(
                "The table at {address} runs a newer Daifugo. Upgrade yours to join it.",
                address=address,
            )
