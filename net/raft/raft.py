"""Raft, as in Ongaro's thesis, "Consensus: Bridging Theory and Practice". The game's host leads.

It has pre-vote, single changes of voters and leadership transfer. One thing differs: a node is
followed only once the log itself shows that it leads the term, never because it says so.

There is no I/O here. The owner passes in messages and the time. Before it sends what `outgoing`
returns, it must store `term`, `vote`, `commit` and `unsaved()`. Only a leader's appends of entries
that are not yet committed need not wait for those entries.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from random import Random

from net.raft.entries import (
    Chain,
    Elected,
    Entry,
    EntryBody,
    Payload,
    SignedCommand,
    Vote,
    Voters,
    hash_of,
)
from net.raft.messages import (
    ELECTION,
    PRE_VOTE,
    TRANSFER,
    AppendEntries,
    AppendReply,
    Campaign,
    RaftMessage,
    RequestVote,
    SignedVote,
    TimeoutNow,
    VoteReply,
)
from net.raft.progress import FollowerProgress
from net.raft.recovery import ABSTAIN, Recovery
from net.raft.timers import HEARTBEAT, LEASE, QUORUM_TIMEOUT, TRANSFER_TIMEOUT, Timers
from net.wire.codec import Malformed
from net.wire.identity import Identity, NodeKey

MAX_TERM = 2**53


class Role(Enum):
    FOLLOWER = auto()
    PRE_CANDIDATE = auto()
    CANDIDATE = auto()
    LEADER = auto()


class Diverged(Exception):
    """The sender's log contradicts ours at `index`. No crash or delay can cause this."""

    def __init__(self, index: int, theirs: Entry | None = None) -> None:
        self.index = index
        self.theirs = theirs


class Raft:
    def __init__(
        self,
        identity: Identity,
        chain: Chain,
        stored: tuple[int, NodeKey | None, int],
        may_read: Callable[[NodeKey], bool],
        random: Random,
    ) -> None:
        self._identity = identity
        self.me = identity.key
        self.chain = chain
        self.term, vote, self.commit = stored
        self.vote = vote if len(chain) else ABSTAIN
        self.role = Role.FOLLOWER
        self.leader: NodeKey | None = None
        self.leader_commit = 0
        """The commit index that the leader last told us of. We may be far behind it."""
        self.deadline = 0.0
        self.timers = Timers(random)
        self.followers: dict[NodeKey, FollowerProgress] = {}
        self._may_read = may_read
        self._recovery = Recovery(self.me)
        self._links: dict[NodeKey, None] = {}
        self._lease_ends = 0.0
        self._replied: AppendReply | None = None
        self._votes: dict[NodeKey, bytes] = {}
        """Who else has granted this campaign a vote, with the signature if there is one."""
        self._lost_elections = 0
        self._transfer_ends: float | None = None
        self._branch: Chain | None = None
        """Entries that conflict with our last ones, held until they prove to be newer."""
        self._changed_from: int | None = None
        self._outbox: list[tuple[NodeKey, RaftMessage]] = []

    @property
    def last(self) -> tuple[int, int]:
        """The last entry's term and index. Of two logs, the greater is the more up to date."""
        return self.chain.last_term, len(self.chain)

    @property
    def recovering(self) -> bool:
        """The node has no vote yet. `net.raft.recovery` says why."""
        return self.vote == ABSTAIN

    @property
    def current(self) -> bool:
        """There is a leader, it has committed in its term, and we have all that it told us of."""
        in_term = self.chain.term_at(self.commit) == self.term
        return self.leader is not None and in_term and self.commit >= self.leader_commit

    @property
    def accepts_proposals(self) -> bool:
        return self.role is Role.LEADER and self._transfer_ends is None and self.current

    def is_majority(self, nodes: Iterable[NodeKey], of: frozenset[NodeKey] | None = None) -> bool:
        """Whether this node and these others are most of the voters."""
        voters = of or self.chain.voters
        return 2 * len(voters.intersection((self.me, *nodes))) > len(voters)

    def responsive(self, now: float) -> list[NodeKey]:
        return [
            node
            for node, progress in self.followers.items()
            if now - progress.heard < QUORUM_TIMEOUT + self.timers.allowance(node)
        ]

    # Inputs.

    def link_up(self, peer: NodeKey, now: float) -> None:
        self._links[peer] = None
        if self.role is Role.LEADER:
            self.followers[peer] = FollowerProgress(len(self.chain), now)
        elif self.leader is None and self.role is not Role.CANDIDATE:
            self.deadline = min(self.deadline, now + self.timers.at_once())

    def link_down(self, peer: NodeKey, now: float) -> None:
        del self._links[peer]
        self.followers.pop(peer, None)
        self.timers.forget(peer)
        self._recovery.forget(peer)
        if peer == self.leader or (self.role is Role.LEADER and not self.is_majority(self._links)):
            self._become_follower(None)
            self.deadline = now + self.timers.at_once()

    def tick(self, now: float) -> None:
        if now < self.deadline:
            return
        if self.role is Role.LEADER and self.is_majority(self.responsive(now)):
            self.deadline = now + HEARTBEAT
            for progress in self.followers.values():
                progress.told = None
            if self._transfer_ends is not None and now > self._transfer_ends:
                self._transfer_ends = None
            return
        self._become_follower(None)
        if self._may_campaign() and self.is_majority(self._links):
            self._campaign(PRE_VOTE, now)
        else:
            self.deadline = now + self.timers.election_timeout(None)

    def receive(self, peer: NodeKey, message: RaftMessage, now: float) -> None:
        """Raises `Malformed` or `Diverged` at a peer that is not honest."""
        match message:
            case RequestVote() if message.kind == PRE_VOTE:
                self._answer_pre_vote(peer, message, now)
                return
            case VoteReply(pre_vote=True, granted=True):
                if self.role is Role.PRE_CANDIDATE and message.term == self.term + 1:
                    self._count_vote(peer, b"", now)
                return
        if not isinstance(message, AppendEntries) or peer in self.chain.voters:
            self._observe_term(message.term, now)
        match message:
            case RequestVote():
                self._answer_vote(peer, message, now)
            case AppendEntries() if message.term < self.term:
                self._send(peer, AppendReply(self.term, False, self.commit))
            case AppendEntries():
                self._answer_append(peer, message, now)
            case _ if message.term < self.term:
                pass
            case SignedVote() if self.role is Role.CANDIDATE and peer in self.chain.voters:
                vote = Vote(self.chain.table, self.term, self.me, *self.last)
                if vote.signers([message.signature]) != {peer}:
                    raise Malformed("the vote is another node's")
                self._count_vote(peer, message.signature, now)
            case AppendReply() if peer in self.followers:
                self.followers[peer].note(message, len(self.chain), now)
                if message.index > self.commit:
                    self._advance_commit()
            case TimeoutNow() if peer == self.leader and self._may_campaign():
                self._campaign(TRANSFER, now)

    def found(self, nonce: bytes, command: bytes) -> None:
        """Begin the log, and lead it as its only voter."""
        body = EntryBody(self.chain.table, 1, 1, nonce, SignedCommand(command))
        self._put(Entry.signed(self._identity, body), 1)
        self.term, self.vote, self.commit = 2, self.me, 1
        self._become_leader(self.deadline)

    def learn(self, after: int, entries: Sequence[bytes], now: float) -> None:
        """Take entries that are known to be committed. Raises `Malformed` or `Diverged`."""
        if self.chain.base <= after <= self.commit:
            head = self.chain.hash_at(after)
            agreed = self._accept(AppendEntries(MAX_TERM, after, head, tuple(entries), 0), now)
            if agreed is not None and self._branch is None:
                self.commit = max(self.commit, agreed)

    def end_recovery(self) -> None:
        """The owner knows that nothing that this node has forgotten can matter any more."""
        if self.recovering:
            self.vote = None

    # What a leader may do, while it `accepts_proposals`.

    def propose(self, command: bytes) -> None:
        self._append(SignedCommand(command))

    def change_voters(self, voters: frozenset[NodeKey]) -> None:
        """Add or remove one voter. The last change must be committed (thesis, §4.1)."""
        assert self.accepts_proposals and self.chain.voters_changed_at <= self.commit
        self._append(Voters(tuple(sorted(voters))))

    def transfer_leadership(self, target: NodeKey, now: float) -> None:
        """Have a follower that holds the whole log stand for election (thesis, §3.10)."""
        self._transfer_ends = now + TRANSFER_TIMEOUT + self.timers.allowance(target) / 2
        self._send(target, TimeoutNow(self.term))

    # Outputs.

    def unsaved(self) -> tuple[int, tuple[bytes, ...]] | None:
        """The index of the first entry that has changed since the last call, and all from it on."""
        first, self._changed_from = self._changed_from, None
        return None if first is None else (first, tuple(self.chain.raw[first - 1 :]))

    def outgoing(self) -> list[tuple[NodeKey, RaftMessage]]:
        # Appends go first, so that a transfer's target has heard of the last commit.
        appends: list[tuple[NodeKey, RaftMessage]] = []
        last = len(self.chain)
        for peer, progress in self.followers.items():
            due = progress.sent < last or progress.told != self.commit
            if not (due and (peer in self.chain.voters or self._may_read(peer))):
                continue
            if append := progress.next_append(self.chain, self.term, self.commit):
                appends.append((peer, append))
        outbox, self._outbox = self._outbox, []
        return appends + outbox

    # Elections (thesis, §3.4).

    def _may_campaign(self) -> bool:
        return self.me in self.chain.voters and not self.recovering

    def _campaign(self, kind: Campaign, now: float) -> None:
        self._become_follower(None)
        request = RequestVote(self.term + 1, *self.last, kind)
        self.role, self._votes = Role.PRE_CANDIDATE, {}
        if kind != PRE_VOTE:
            self.role, self.term, self.vote = Role.CANDIDATE, request.term, self.me
            self._lost_elections += 1
        self.deadline = now + self.timers.retry(self._lost_elections)
        for peer in self._links:
            if peer in self.chain.voters:
                self._send(peer, request)
        self._check_votes(now)

    def _count_vote(self, voter: NodeKey, signature: bytes, now: float) -> None:
        self._votes[voter] = signature
        self._check_votes(now)

    def _check_votes(self, now: float) -> None:
        if not self.is_majority(self._votes):
            return
        if self.role is Role.PRE_CANDIDATE:
            self._campaign(ELECTION, now)
        else:
            self._become_leader(now)

    def _answer_pre_vote(self, peer: NodeKey, request: RequestVote, now: float) -> None:
        if peer == self.leader:  # It has stepped down since its last heartbeat.
            self._become_follower(None)
            self.deadline = now + self.timers.retry(self._lost_elections)
        has_leader = self.role is Role.LEADER or (self.leader and now < self._lease_ends)
        willing = not has_leader and not self.recovering and request.term > self.term
        granted = willing and self._is_up_to_date(request)
        self._send(peer, VoteReply(request.term if granted else self.term, True, granted))

    def _answer_vote(self, peer: NodeKey, request: RequestVote, now: float) -> None:
        willing = request.term == self.term and self._may_vote_for(peer)
        if willing and self._is_up_to_date(request):
            self.vote = peer
            self.deadline = now + self.timers.election_timeout(None)
            vote = Vote(self.chain.table, self.term, peer, request.last_term, request.last_index)
            self._send(peer, SignedVote(self.term, vote.signed_by(self._identity)))
        else:
            self._send(peer, VoteReply(self.term, False, False))

    def _may_vote_for(self, candidate: NodeKey) -> bool:
        return self.vote in (None, candidate)

    def _is_up_to_date(self, request: RequestVote) -> bool:
        """The election restriction (thesis, §3.6.1)."""
        return (request.last_term, request.last_index) >= self.last

    def _observe_term(self, term: int, now: float) -> None:
        if term > self.term:
            self.term, self.vote = term, ABSTAIN if self.recovering else None
            self._become_follower(None)
            self.deadline = now + self.timers.retry(self._lost_elections)

    def _become_follower(self, leader: NodeKey | None) -> None:
        self.role, self.leader = Role.FOLLOWER, leader
        self.followers, self._transfer_ends = {}, None

    def _become_leader(self, now: float) -> None:
        self.role, self.leader, self._lost_elections = Role.LEADER, self.me, 0
        self.leader_commit = self.commit
        self.followers = {peer: FollowerProgress(len(self.chain), now) for peer in self._links}
        self.deadline = now + HEARTBEAT
        self._append(Elected(tuple(self._votes.values())))

    # Replication, as the leader (thesis, §3.5).

    def _append(self, payload: Payload) -> None:
        last = len(self.chain)
        body = EntryBody(self.chain.table, self.term, last + 1, self.chain.hash_at(last), payload)
        self._put(Entry.signed(self._identity, body), last + 1)
        self._advance_commit()

    def _put(self, entry: Entry, index: int) -> None:
        self.chain.put(entry, index)
        self._changed_from = min(self._changed_from or index, index)

    def _advance_commit(self) -> None:
        held = {peer: progress.match for peer, progress in self.followers.items()}
        held[self.me] = len(self.chain)
        marks = sorted([held.get(voter, 0) for voter in self.chain.voters])
        by_most = marks[(len(marks) - 1) // 2]
        # An earlier term's entry can still be overwritten, however many hold it (thesis, §3.6.2).
        if by_most > self.commit and self.chain.term_at(by_most) == self.term:
            self.commit = by_most

    # Replication, as a follower.

    def _answer_append(self, peer: NodeKey, append: AppendEntries, now: float) -> None:
        """Entries prove themselves, so they are taken from anyone. The rest needs the leader."""
        self._recovery.note(peer, append)
        commit, agreed = self.commit, self._accept(append, now)
        if append.term == self.term and self.chain.leader_of(self.term) == peer:
            self._follow(peer, append.commit, agreed, now)
        if agreed is None:
            reply = AppendReply(append.term, False, self.commit)
        else:
            acknowledged = min(agreed, append.commit) if self.recovering else agreed
            reply = AppendReply(append.term, True, acknowledged)
        # Word of a commit needs no answer, if the answer would be the last one again.
        if self.commit == commit or reply != self._replied:
            self._send(peer, reply)
        self._replied = reply

    def _follow(self, leader: NodeKey, commit: int, agreed: int | None, now: float) -> None:
        self._become_follower(leader)
        self._lease_ends = now + LEASE + self.timers.allowance(leader)
        self.deadline = now + self.timers.election_timeout(leader)
        self.leader_commit, self._lost_elections = commit, 0
        if agreed is not None and self._branch is None:
            self.commit = max(self.commit, min(commit, agreed))
        recovering = self.recovering and self.current
        if recovering and self._recovery.is_complete(leader, self.chain, self.commit):
            self.vote = leader

    def _accept(self, append: AppendEntries, now: float) -> int | None:
        """Take the entries. Returns the last index that agrees, or None if they do not follow.

        Our entries are replaced only by a log with a later last term, which by the election
        restriction holds all of ours that can have been committed. So an old branch that someone
        sends again replaces nothing.
        """
        chain, after = self.chain, append.after
        if not self._continues_branch(append):
            self._branch = None
            if after < chain.base or after > len(chain):
                return None
            if chain.hash_at(after) != append.head:
                if after <= self.commit:
                    raise Diverged(after)
                return None
        for index, raw in enumerate(append.entries, after + 1):
            if self._branch is None and index <= len(chain):
                if chain.hash_at(index) == hash_of(raw):
                    continue
                theirs = Entry.read(raw)
                if index <= self.commit or theirs.contradicts(chain[index]):
                    raise Diverged(index, theirs)
                self._branch = chain.branch(index - 1)
            entry = Entry.read(raw)
            if entry.body.term > append.term:
                raise Malformed("the entry is from a later term than its message")
            if (branch := self._branch) is None:
                self._take(entry, index, now)
                continue
            branch.put(entry, index)
            if branch.last_term > chain.last_term:
                for staged in range(branch.base + 1, index + 1):
                    self._take(branch[staged], staged, now)
                self._branch = None
        return after + len(append.entries)

    def _take(self, entry: Entry, index: int, now: float) -> None:
        self._put(entry, index)
        self._observe_term(entry.body.term, now)
        if self.role is not Role.FOLLOWER:  # Its votes were cast for the log as it was.
            self._become_follower(None)

    def _continues_branch(self, append: AppendEntries) -> bool:
        branch = self._branch
        if branch is None or not self.commit <= branch.base <= len(self.chain):
            return False
        attached = self.chain.hash_at(branch.base) == branch.hash_at(branch.base)
        return attached and (append.after, append.head) == (
            len(branch),
            branch.hash_at(len(branch)),
        )

    def _send(self, peer: NodeKey, message: RaftMessage) -> None:
        self._outbox.append((peer, message))
