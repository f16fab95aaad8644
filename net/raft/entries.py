"""Log entries, and the chain that they form: each is signed by a leader and names the one before.

Every term begins with the votes that elected its leader, so a log shows who may lead it.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Annotated, NamedTuple

from msgspec import Meta

from net.raft.raw_entries import RawEntries
from net.wire import crypto
from net.wire.codec import Bytes32, Count, Decoder, Malformed, TableId, Tagged, Value, pack
from net.wire.identity import Identity, NodeKey, unwrap, verified

NO_HEAD = bytes(32)
MAX_VOTERS = 16
_VOTE_SIZE = crypto.KEY + crypto.SIGNATURE

VoteSignature = Annotated[bytes, Meta(min_length=_VOTE_SIZE, max_length=_VOTE_SIZE)]
"""The voter's key and its signature: an envelope without its body, which the reader knows."""


class Vote(Value, frozen=True):
    """What a voter signs. It names the end of the candidate's log, as the candidate stated it.

    A candidate that overstates its log therefore wins votes that fit no entry that it can make.
    """

    table: TableId
    term: Count
    candidate: Bytes32
    last_term: Count
    last_index: Count

    def signed_by(self, voter: Identity) -> bytes:
        return voter.sign("vote", pack(self))[:_VOTE_SIZE]

    def signers(self, signatures: Iterable[bytes]) -> set[NodeKey]:
        """Raises `Malformed` unless every signature holds."""
        body = pack(self)
        return {verified("vote", signature + body)[0] for signature in signatures}


class NoOp(Tagged, frozen=True, tag="opening"):
    """A leader's first entry. Committing it commits all that earlier leaders left open."""


class Elected(NoOp, frozen=True, tag="elected"):
    """A leader's first entry, with its votes. The entry's signature is the leader's own vote."""

    votes: Annotated[tuple[VoteSignature, ...], Meta(max_length=MAX_VOTERS - 1)]


class Voters(Tagged, frozen=True, tag="voters"):
    nodes: Annotated[tuple[Bytes32, ...], Meta(min_length=1, max_length=MAX_VOTERS)]


class SignedCommand(Tagged, frozen=True, tag="order"):
    command: bytes


Payload = NoOp | Elected | Voters | SignedCommand


class EntryBody(Value, frozen=True):
    table: TableId
    term: Count
    index: Count
    previous: Bytes32
    """The hash of the entry before. The first entry has the founder's nonce here."""
    payload: Payload


_read: Decoder[EntryBody] = Decoder(EntryBody)


class Entry(NamedTuple):
    raw: bytes
    hash: bytes
    host: NodeKey
    """The leader that signed it."""
    body: EntryBody

    @classmethod
    def signed(cls, host: Identity, body: EntryBody) -> "Entry":
        raw = host.sign("entry", pack(body))
        return cls(raw, hash_of(raw), host.key, body)

    @classmethod
    def read(cls, raw: bytes, *, trusted: bool = False) -> "Entry":
        """Raises `Malformed`. Only what this node has verified before may be `trusted`."""
        host, body = unwrap(raw) if trusted else verified("entry", raw)
        return cls(raw, hash_of(raw), host, _read(body))

    def contradicts(self, other: "Entry") -> bool:
        """Whether one leader signed both for one term and index, which no crash can cause."""
        ours, theirs = ((e.host, e.body.table, e.body.term, e.body.index) for e in (self, other))
        return ours == theirs and self.hash != other.hash


def hash_of(raw: bytes) -> bytes:
    return crypto.digest("head", raw)


def table_id(founder: NodeKey, nonce: bytes) -> bytes:
    """Only the founder can sign a first entry that fits this id."""
    return crypto.digest("table", founder, nonce, size=16)


class _Term(NamedTuple):
    since: int
    term: int
    leader: NodeKey


class _Configuration(NamedTuple):
    since: int
    voters: frozenset[NodeKey]
    raw: bytes


_since = itemgetter(0)


class Chain:
    """One table's entries, from index 1.

    Those after its *base* have been checked one by one. A chain that starts from a checkpoint has
    its base there, and reads the entries before it only if it is asked for them.
    """

    def __init__(self, table: bytes) -> None:
        self.table = table
        self.raw = RawEntries()
        self.base = 0
        self._hashes = [NO_HEAD]
        """From the base on."""
        self._last: Entry | None = None
        """The entry that was put last. It is seldom worth decoding again."""
        self._terms = [_Term(0, 0, b"")]
        self._configurations = [_Configuration(0, frozenset(), b"")]

    @classmethod
    def from_outline(cls, table: bytes, outline: Sequence[bytes]) -> "Chain":
        """From this node's own `outline`: a chain with its base there, and no `raw` entries."""
        chain = cls(table)
        *changes, last = (Entry.read(raw, trusted=True) for raw in outline)
        for entry in changes:
            chain._configure(entry, chain._voters_after(entry, chain.voters))
        chain._start_at(last.body.index, last.hash, last.body.term, last.host)
        return chain

    def outline(self, index: int) -> list[bytes]:
        """What stands for the entries up to here: the first, each `Voters`, and the last."""
        changes = [it.raw for it in self._configurations if 0 < it.since <= index]
        return [*changes, self.raw[index - 1]]

    def branch(self, index: int) -> "Chain":
        """A chain with its base at this index, on which other entries can be tried."""
        branch = Chain(self.table)
        branch._configurations = [it for it in self._configurations if it.since <= index]
        branch._start_at(index, self.hash_at(index), *self._term_of(index)[1:])
        return branch

    def __len__(self) -> int:
        return self.base + len(self._hashes) - 1

    def __getitem__(self, index: int) -> Entry:
        raw = self.raw[index - 1]
        if self._last and raw is self._last.raw:
            return self._last
        host, body = unwrap(raw)
        digest = self._hashes[index - self.base] if index >= self.base else hash_of(raw)
        return Entry(raw, digest, host, _read(body))

    def hash_at(self, index: int) -> bytes:
        if index >= self.base:
            return self._hashes[index - self.base]
        return hash_of(self.raw[index - 1]) if index else NO_HEAD

    def term_at(self, index: int) -> int:
        """The index must not be below the base."""
        last = self._terms[-1]
        return (last if index >= last.since else self._term_of(index)).term

    @property
    def last_term(self) -> int:
        return self._terms[-1].term

    def leader_of(self, term: int) -> NodeKey | None:
        """Who opened this term, if the chain shows that from its base on."""
        for it in reversed(self._terms):
            if it.term == term:
                return it.leader
        return None

    @property
    def voters(self) -> frozenset[NodeKey]:
        """A change of voters is in force as soon as it is in the log (thesis, §4.1)."""
        return self._configurations[-1].voters

    @property
    def voters_changed_at(self) -> int:
        return self._configurations[-1].since

    def voters_at(self, index: int) -> frozenset[NodeKey]:
        configurations = self._configurations
        return configurations[bisect_right(configurations, index, key=_since) - 1].voters

    def has_voted(self, node: NodeKey) -> bool:
        """Whether the node is a voter, or ever was."""
        return any(node in it.voters for it in self._configurations)

    def extend(self, raw: bytes, *, trusted: bool = False) -> Entry:
        """Read an entry and add it. Raises `Malformed`."""
        entry = Entry.read(raw, trusted=trusted)
        self.put(entry, len(self) + 1, trusted=trusted)
        return entry

    def put(self, entry: Entry, index: int, *, trusted: bool = False) -> None:
        """Make this the last entry, at `index`. Raises `Malformed` if it cannot stand there."""
        body, before, voters = entry.body, self._term_of(index - 1), self.voters_at(index - 1)
        if (body.table, body.index) != (self.table, index) or body.term < before.term:
            raise Malformed("the entry is out of its place")
        if index > 1 and body.previous != self.hash_at(index - 1):
            raise Malformed("the entry does not follow the one before it")
        after = self._voters_after(entry, voters)
        if index > 1 and not trusted:
            self.check_election(entry)
        del self._terms[bisect_right(self._terms, index - 1, key=_since) :]
        del self._configurations[bisect_right(self._configurations, index - 1, key=_since) :]
        if body.term != before.term:
            self._terms.append(_Term(index, body.term, entry.host))
        if after != voters:
            self._configure(entry, after)
        self._hashes[index - self.base :] = [entry.hash]
        self.raw[index - 1 :] = [entry.raw]
        self._last = entry

    def check_election(self, entry: Entry) -> None:
        """Raises `Malformed` unless the entry's signer was elected for its term."""
        body, payload = entry.body, entry.body.payload
        before, voters = self._term_of(body.index - 1), self.voters_at(body.index - 1)
        if not isinstance(payload, Elected):
            if (body.term, entry.host) != (before.term, before.leader):
                raise Malformed("nothing shows that the entry's signer was elected")
            return
        if body.term == before.term:
            raise Malformed("votes do not belong here")
        vote = Vote(self.table, body.term, entry.host, before.term, body.index - 1)
        if 2 * len(voters & {entry.host, *vote.signers(payload.votes)}) <= len(voters):
            raise Malformed("the entry's signer was not elected by a majority")

    def _start_at(self, index: int, head: bytes, term: int, leader: NodeKey) -> None:
        self.base, self._hashes, self._terms = index, [head], [_Term(index, term, leader)]
        self.raw = RawEntries(count=index)

    def _term_of(self, index: int) -> _Term:
        return self._terms[bisect_right(self._terms, index, key=_since) - 1]

    def _configure(self, entry: Entry, voters: frozenset[NodeKey]) -> None:
        self._configurations.append(_Configuration(entry.body.index, voters, entry.raw))

    def _voters_after(self, entry: Entry, voters: frozenset[NodeKey]) -> frozenset[NodeKey]:
        body = entry.body
        if body.index == 1:
            if table_id(entry.host, body.previous) != self.table:
                raise Malformed("the first entry is not the founder's")
            return frozenset([entry.host])
        if entry.host not in voters:
            raise Malformed("the entry's signer is not a voter")
        if not isinstance(body.payload, Voters):
            return voters
        named = frozenset(body.payload.nodes)
        if len(named ^ voters) != 1 or entry.host not in named:
            raise Malformed("voters change one at a time, and a leader does not remove itself")
        return named
