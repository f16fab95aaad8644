"""Nodes compare committed heads with each other, so that a host cannot keep two histories.

One peer's word never stops a table. It takes signed evidence, or half of the voters.
"""

from collections.abc import Callable, Iterator

from net.protocol.messages import Fork, Status
from net.raft.entries import Entry
from net.raft.raft import Diverged, Raft
from net.wire.codec import Malformed
from net.wire.identity import NodeKey


class ForkDetector:
    def __init__(self, raft: Raft) -> None:
        self.statuses: dict[NodeKey, Status] = {}
        self.confirmed: dict[NodeKey, int] = {}
        """The last of our entries that each peer has itself said that it committed."""
        self.differing: dict[NodeKey, int] = {}
        """Linked voters, past or present, that claim another entry than ours at this index."""
        self.forked = False
        self.cheat: NodeKey | None = None
        """The host whose own signature shows that it caused the fork."""
        self.proof: tuple[Entry, Entry] | None = None
        """Two entries that one host signed for one term and index."""
        self._raft = raft
        self._chain = raft.chain
        self._unchecked: dict[NodeKey, Status] = {}
        self._evidence_sent: dict[NodeKey, Fork] = {}

    def link_down(self, peer: NodeKey) -> None:
        for by_peer in (self.statuses, self.differing, self._unchecked, self._evidence_sent):
            by_peer.pop(peer, None)

    def keep_only(self, known: Callable[[NodeKey], bool]) -> None:
        self.confirmed = {peer: index for peer, index in self.confirmed.items() if known(peer)}

    def stop(self, cheat: NodeKey | None = None) -> None:
        self.forked, self.cheat = True, self.cheat or cheat

    def hear(self, peer: NodeKey, status: Status) -> None:
        self.statuses[peer] = self._unchecked[peer] = status

    def compare(self) -> None:
        """Check each status against our own entry, once we have committed that far."""
        for peer, status in list(self._unchecked.items()):
            index = status.commit
            if index > self._raft.commit:
                continue
            del self._unchecked[peer]
            if status.head == self._chain.hash_at(index):
                self.confirmed[peer] = max(index, self.confirmed.get(peer, 0))
            else:
                self._differs(peer, index)

    def diverged(self, peer: NodeKey, diverged: Diverged) -> None:
        """The peer's append contradicts our log. Raises `Malformed` if it never was a voter."""
        if not self._chain.has_voted(peer):
            raise Malformed("a stranger's history is not ours")
        self._differs(peer, diverged.index)
        if diverged.theirs:
            self.weigh(peer, Fork((diverged.theirs.raw,)))

    def weigh(self, peer: NodeKey, fork: Fork) -> None:
        """Judge a peer's evidence, alone or beside our own entry. Raises `Malformed`."""
        chain, raft = self._chain, self._raft
        theirs, *second = map(Entry.read, fork.entries)
        index, term = theirs.body.index, theirs.body.term
        if theirs.body.table != chain.table:
            raise Malformed("the evidence is from another table")
        ours = chain[index] if 0 < index <= len(chain) else None
        # Anyone can sign two entries. They matter only if the log shows that their signer led.
        if ours and theirs.contradicts(ours):
            self._convict(theirs, ours)
        elif second and theirs.contradicts(second[0]):
            if ours == second[0] or chain.leader_of(term) == theirs.host:
                self._convict(theirs, second[0])
        elif ours and ours != theirs and index <= raft.commit:
            self._differs(peer, index)
            # A later leader would hold all that is committed. Here a second voter says otherwise.
            if raft.current and term > raft.term and theirs.host in chain.voters - {peer}:
                self.forked |= peer in chain.voters

    def evidence(self, may_read: Callable[[NodeKey], bool]) -> Iterator[tuple[NodeKey, Fork]]:
        """The proof, for every peer. Without one, our own entry, for each peer that differs."""
        for peer in self.statuses if self.proof else self.differing:
            if self.proof:
                fork = Fork(tuple(entry.raw for entry in self.proof))
            elif peer in self._evidence_sent or not 0 < self.differing[peer] <= len(self._chain):
                continue
            else:
                fork = Fork((self._chain.raw[self.differing[peer] - 1],))
            if may_read(peer) and self._evidence_sent.get(peer) != fork:
                self._evidence_sent[peer] = fork
                yield peer, fork

    def _convict(self, first: Entry, second: Entry) -> None:
        self.proof = self.proof or (first, second)
        self.stop(first.host)

    def _differs(self, peer: NodeKey, index: int) -> None:
        if self._chain.has_voted(peer):
            self.differing[peer] = index
            voters = self._chain.voters
            self.forked |= 2 * len(voters.intersection(self.differing)) >= len(voters)
