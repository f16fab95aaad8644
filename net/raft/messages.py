"""What the nodes of one log say to each other."""

from typing import Annotated, Literal

from msgspec import Meta

from net.codec import Bytes32, Count, Tagged

MAX_ENTRY = 33 * 1024
MAX_BATCH = 64

RawEntry = Annotated[bytes, Meta(max_length=MAX_ENTRY)]


class Canvass(Tagged, frozen=True):
    """Ask for a vote in `term`.

    A poll is Raft's pre-vote: it binds nobody. An heir stands at the host's own wish.
    """

    term: Count
    last_term: Count
    last_index: Count
    kind: Literal["poll", "election", "heir"]


class Ballot(Tagged, frozen=True):
    term: Count
    poll: bool
    granted: bool


class Append(Tagged, frozen=True):
    """Entries that follow the one at index `after`, whose hash is `head`. Also the heartbeat."""

    term: Count
    after: Count
    head: Bytes32
    entries: Annotated[tuple[RawEntry, ...], Meta(max_length=MAX_BATCH)]
    commit: Count


class Appended(Tagged, frozen=True):
    """The follower's log agrees with the host's up to `index`. If not `ok`, resend from there."""

    term: Count
    ok: bool
    index: Count


class HandOver(Tagged, frozen=True):
    """You hold my whole log: stand for election now."""

    term: Count


RaftMessage = Canvass | Ballot | Append | Appended | HandOver
