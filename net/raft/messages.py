"""Raft's messages."""

from typing import Annotated, Final, Literal

from msgspec import Meta

from net.raft.entries import VoteSignature
from net.wire.codec import Bytes32, Count, Tagged

MAX_ENTRY = 33 * 1024
MAX_BATCH = 64

RawEntry = Annotated[bytes, Meta(max_length=MAX_ENTRY)]
Batch = Annotated[tuple[RawEntry, ...], Meta(max_length=MAX_BATCH)]

Campaign = Literal["poll", "election", "heir"]
PRE_VOTE: Final = "poll"
"""Asks whether the candidate would win, and changes nobody's term or vote (thesis, §9.6)."""
ELECTION: Final = "election"
TRANSFER: Final = "heir"
"""An election that the leader itself asked for (thesis, §3.10)."""


class RequestVote(Tagged, frozen=True, tag="canvass"):
    term: Count
    last_term: Count
    last_index: Count
    kind: Campaign


class VoteReply(Tagged, frozen=True, tag="ballot"):
    term: Count
    pre_vote: bool
    granted: bool


class SignedVote(Tagged, frozen=True, tag="vote"):
    """Grants a vote in an election. A `VoteReply` refuses one, or answers a pre-vote."""

    term: Count
    signature: VoteSignature


class AppendEntries(Tagged, frozen=True, tag="append"):
    """Entries that follow the one at index `after`, whose hash is `head`. Also the heartbeat."""

    term: Count
    after: Count
    head: Bytes32
    entries: Batch
    commit: Count


class AppendReply(Tagged, frozen=True, tag="appended"):
    """The follower's log agrees with the leader's up to `index`. If not `ok`, resend from there."""

    term: Count
    ok: bool
    index: Count


class TimeoutNow(Tagged, frozen=True, tag="handover"):
    """Tells a follower that holds the leader's whole log to start an election at once."""

    term: Count


RaftMessage = RequestVote | VoteReply | SignedVote | AppendEntries | AppendReply | TimeoutNow
