"""A command: one act for one table, signed by the machine that makes it.

An act of a deal names the deal and the seat, and a move names its decision as well. A person's acts
carry their machine's next serial number. Either way, a command can take effect only once.
"""

from typing import Annotated

from msgspec import Meta

from net.protocol.deal_acts import SeatAct
from net.protocol.member_acts import AbsenceVote, FoundTable, MemberAct
from net.wire.codec import Decoder, TableId, Value, pack
from net.wire.identity import Identity, NodeKey, verified

MAX_COMMAND = 32 * 1024

Act = FoundTable | MemberAct | AbsenceVote | SeatAct


class Command(Value, frozen=True):
    table: TableId
    act: Act
    answers: Annotated[bytes, Meta(max_length=32)] = b""
    """The hash of the entry that the act answers, so that no host can put it after another."""


_read: Decoder[Command] = Decoder(Command)


def sign_command(identity: Identity, table: bytes, act: Act, answers: bytes = b"") -> bytes:
    return identity.sign("command", pack(Command(table, act, answers)))


def read_command(signed: bytes) -> tuple[NodeKey, Command]:
    """The author and the command. Raises `Malformed`."""
    author, body = verified("command", signed)
    return author, _read(body)
