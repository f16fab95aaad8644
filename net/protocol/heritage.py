"""What ties a successor table to the tables before it."""

from typing import Annotated, Literal

from msgspec import Meta

from daifugo.seats import MOST_PLAYERS
from net.protocol.settings import GuestNumber, Level, ShortText
from net.raft.messages import RawEntry
from net.wire.codec import Bytes32, Count, TableId, Value

MAX_LINEAGE = 64

Lineage = Annotated[tuple[TableId, ...], Meta(max_length=MAX_LINEAGE)]
"""A table's ancestors, oldest first. The first of them gives the match its id."""
Names = Annotated[tuple[ShortText, ...], Meta(max_length=MOST_PLAYERS)]
Score = Annotated[int, Meta(ge=-(2**53), le=2**53)]


class Heir(Value, frozen=True):
    """A person of the parent table. A `player` has a score or a seat, and a `visitor` neither."""

    node: Bytes32
    guest: GuestNumber
    name: ShortText
    role: Literal["player", "visitor", "kicked", "banned"]


class Standing(Value, frozen=True):
    """The match as of a table's last result."""

    started: bool
    game: Count
    played: Count
    last_round: bool
    over: bool
    order: Names
    seats: Names
    scores: tuple[tuple[ShortText, Score], ...]
    levels: Annotated[tuple[tuple[ShortText, Level], ...], Meta(max_length=MOST_PLAYERS)]
    """The bots that have a level of their own."""


class Heritage(Value, frozen=True):
    """What a successor table takes over from its parent."""

    ancestors: Annotated[tuple[TableId, ...], Meta(min_length=1, max_length=MAX_LINEAGE)]
    index: Count
    """The last of the parent's entries that the founder had applied."""
    standing: Standing
    people: tuple[Heir, ...]
    evidence: Annotated[tuple[RawEntry, ...], Meta(max_length=2)] = ()
    """What convicts a host of the parent: two entries for one place, or one that is improper."""
    from_archive: bool = False
    """The parent's log is of a version that is no longer played, so no node can fetch it."""
