"""Nobody is followed for saying that it leads."""

import pytest

from net.raft.entries import Chain, Elected, Entry, EntryBody, NoOp, SignedCommand, Vote
from net.raft.messages import MAX_BATCH, AppendEntries, SignedVote, VoteReply
from net.raft.raft import Role
from net.wire.codec import Malformed
from tests.net.raft.cluster import IDENTITIES, KEYS, TABLE, Cluster


def append_to(node, term, *entries, commit=None):
    last = len(node.chain)
    raws = tuple(entry.raw for entry in entries)
    return AppendEntries(term, last, node.chain.hash_at(last), raws, commit or last + len(raws))


def next_entry(node, signer, term, payload):
    last = len(node.chain)
    body = EntryBody(TABLE, term, last + 1, node.chain.hash_at(last), payload)
    return Entry.signed(IDENTITIES[signer], body)


@pytest.mark.parametrize("sender", "ce", ids=["a voter", "a stranger"])
def test_a_heartbeat_of_a_later_term_makes_no_leader_and_commits_nothing(sender):
    cluster = Cluster("abcd")
    cluster["a"].propose(b"held by two of four")
    cluster.talk("ab")
    node = cluster["b"]
    term, commit = node.term, node.commit
    node.receive(KEYS[sender], append_to(node, 99), cluster.now)
    assert node.leader != KEYS[sender] and node.commit == commit < len(node.chain)
    assert sender == "c" or (node.term, node.leader) == (term, KEYS["a"])


def votes(node, voters, **changes):
    last_term, last_index = node.last
    fields = {"table": TABLE, "term": 9, "candidate": KEYS["c"], "last_term": last_term}
    vote = Vote(**fields | {"last_index": last_index} | changes)
    return Elected(tuple(vote.signed_by(IDENTITIES[name]) for name in voters))


def test_the_votes_of_a_majority_make_a_leader():
    node = Cluster("abcd")["b"]
    node.receive(KEYS["c"], append_to(node, 9, next_entry(node, "c", 9, votes(node, "ad"))), 0)
    assert (node.leader, node.term, node.commit) == (KEYS["c"], 9, len(node.chain))


@pytest.mark.parametrize(
    "first",
    [
        lambda node: NoOp(),
        lambda node: SignedCommand(b""),
        lambda node: votes(node, "a"),
        lambda node: votes(node, "aa"),
        lambda node: votes(node, "ac"),
        lambda node: votes(node, "ae"),
        lambda node: votes(node, "ad", term=8),
        lambda node: votes(node, "ad", candidate=KEYS["d"]),
        lambda node: votes(node, "ad", table=bytes(16)),
        lambda node: votes(node, "ad", last_index=999),
        lambda node: votes(node, "ad", last_term=8),
    ],
)
def test_a_term_that_begins_without_them_is_refused(first):
    node = Cluster("abcd")["b"]
    before = node.last, node.commit
    with pytest.raises(Malformed):
        node.receive(KEYS["c"], append_to(node, 9, next_entry(node, "c", 9, first(node))), 0)
    assert (node.last, node.commit) == before and node.leader is None


def test_a_voter_cannot_sign_an_entry_in_anothers_term():
    node = Cluster("abc")["b"]
    with pytest.raises(Malformed):
        node.chain.extend(next_entry(node, "c", node.term, SignedCommand(b"")).raw)


def test_a_candidate_counts_only_votes_that_it_can_show():
    cluster = Cluster("abc")
    node = cluster["c"]
    cluster.elect("c", "bc", until=lambda: node.role is Role.CANDIDATE)
    node.receive(KEYS["b"], VoteReply(node.term, False, True), cluster.now)
    (borrowed,) = votes(node, "a", term=node.term).votes
    for signature in (borrowed, KEYS["b"] + bytes(64)):
        with pytest.raises(Malformed):
            node.receive(KEYS["b"], SignedVote(node.term, signature), cluster.now)
    assert node.role is Role.CANDIDATE


def test_a_deposed_leaders_entries_sent_again_replace_nothing():
    cluster = Cluster("abc")
    old, node = cluster["a"], cluster["b"]
    fork = len(old.chain)
    old.propose(b"never committed")
    cluster.elect("c", "bc", until=lambda: len(node.chain) > fork)
    held = node.chain.raw[:]
    replay = AppendEntries(99, fork, old.chain.hash_at(fork), tuple(old.chain.raw[fork:]), fork + 1)
    node.receive(KEYS["e"], replay, cluster.now)
    assert node.chain.raw[:] == held and node.commit == fork


def test_an_older_branch_longer_than_a_batch_replaces_ours_once_its_leader_is_shown():
    cluster = Cluster("abc")
    a, c = cluster["a"], cluster["c"]
    for number in range(2 * MAX_BATCH + 5):
        a.propose(bytes([number]))
    a.outgoing()
    cluster.elect("c", "bc", until=lambda: c.role is Role.LEADER)
    c.outgoing()
    for _ in range(2):  # The first try only teaches `a` the term.
        cluster.elect("a", "ab")
    a.tick(cluster.now + 0.5)
    cluster.talk("abc")
    assert c.chain.raw[:] == a.chain.raw[:] and (c.leader, c.commit) == (a.me, a.commit)


def test_a_follower_that_has_never_heard_of_its_leader_finds_it_in_the_log():
    cluster = Cluster("abc")
    cluster.start_empty("d")
    cluster.talk("acd")
    cluster["a"].change_voters(cluster["a"].chain.voters | {KEYS["d"]})
    cluster.talk("acd")
    cluster.elect("d", "acd")
    cluster["d"].tick(cluster.now + 0.5)
    cluster.talk("abcd")
    assert cluster["b"].leader == KEYS["d"] and cluster["b"].current


def test_an_outline_gives_the_voters_and_the_leader():
    chain = Cluster("abc")["b"].chain
    outline = chain.outline(len(chain))
    short = Chain.from_outline(TABLE, outline)
    assert (len(short), short.voters) == (len(chain), chain.voters)
    assert short.leader_of(chain.last_term) == KEYS["a"]
    assert short.hash_at(len(chain)) == chain.hash_at(len(chain))
