"""The messages between nodes. The link that carries one has already proved who sent it."""

from typing import Annotated

from msgspec import Meta

from net.protocol.commands import MAX_COMMAND
from net.protocol.heritage import Lineage
from net.protocol.settings import GuestNumber, ShortText
from net.raft.messages import Batch, RaftMessage, RawEntry
from net.wire.codec import Bytes32, Count, TableId, Tagged
from net.wire.names import CHAT_LENGTH

MAX_LINKS = 32


class Hello(Tagged, frozen=True, tag="hello"):
    """The table that my later messages are about, with its ancestors. Empty if I have none yet."""

    lineage: Lineage


class Status(Tagged, frozen=True, tag="status"):
    """Sent to every peer, so that nodes compare their logs without the host's help."""

    commit: Count
    head: Bytes32
    hosted: bool
    links: Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_LINKS)]


class Submit(Tagged, frozen=True, tag="submit"):
    command: Annotated[bytes, Meta(max_length=MAX_COMMAND)]


class Fork(Tagged, frozen=True, tag="fork"):
    """Our histories differ: my entry at that place, or two entries that prove whose fault it is."""

    entries: Annotated[tuple[RawEntry, ...], Meta(min_length=1, max_length=2)]


class Denied(Tagged, frozen=True, tag="shut"):
    """Nobody has let you in yet, or you were removed for cheating."""

    banned: bool


class Knock(Tagged, frozen=True, tag="knock"):
    """The answer to `shut`: who asks to be let in, and whether only to watch."""

    name: ShortText
    watch: bool


class Fetch(Tagged, frozen=True, tag="fetch"):
    """Send me the committed entries after this index, of your table or of one that you left."""

    table: TableId
    after: Count


class Fetched(Tagged, frozen=True, tag="fetched"):
    """The answer to a `Fetch`. It is empty if I have no more, or you may not read them."""

    table: TableId
    after: Count
    entries: Batch


class Remark(Tagged, frozen=True):
    """What a person sends straight to the others. It is not in the log, so no record keeps it."""

    guest: GuestNumber


class Chat(Remark, frozen=True, tag="chat"):
    text: Annotated[str, Meta(max_length=CHAT_LENGTH)]


class Bell(Remark, frozen=True, tag="nudge"):
    target: tuple[Bytes32, GuestNumber]


class Patience(Remark, frozen=True, tag="patience"):
    """Keep this silent person's place for longer or, if not `wait`, go on at once."""

    target: tuple[Bytes32, GuestNumber]
    wait: bool


class HintTaken(Remark, frozen=True, tag="hinted"):
    pass


class PhoneReplaced(Remark, frozen=True, tag="newphone"):
    """Another phone has this guest's seat from now on."""


ChatMessage = Chat | Bell | Patience | HintTaken | PhoneReplaced
Message = (
    Hello | Status | Submit | Fork | ChatMessage | Denied | Knock | Fetch | Fetched | RaftMessage
)
