"""A voter that has lost its disk."""

from net.raft.raft import Role
from tests.net.raft.cluster import KEYS, Cluster


def test_it_does_not_help_to_elect_a_node_that_lacks_a_committed_entry():
    cluster = Cluster("abc")
    cluster["a"].propose(b"shown")
    cluster.talk("ab")
    cluster.start_empty("b")
    cluster.elect("c", "bc")
    assert cluster["c"].role is not Role.LEADER


def test_it_follows_but_its_copy_commits_nothing():
    cluster = Cluster("abc")
    leader, node = cluster["a"], cluster.start_empty("b")
    before = leader.commit
    leader.propose(b"x")
    cluster.talk("ab")
    assert node.leader == leader.me and len(node.chain) == len(leader.chain)
    assert node.recovering and leader.commit == before


def test_a_leader_that_needs_it_steps_down_so_that_the_pause_is_seen():
    cluster = Cluster("abc")
    cluster.start_empty("b")
    cluster["a"].propose(b"x")
    for tenth in range(5, 50, 5):
        cluster.now = tenth / 10
        cluster["a"].tick(cluster.now)
        cluster.talk("ab")
    assert cluster["a"].role is not Role.LEADER


def test_it_votes_again_once_the_others_have_committed_a_new_entry():
    cluster = Cluster("abc")
    node = cluster.start_empty("b")
    cluster.talk("abc")
    assert node.current and node.recovering
    cluster["a"].propose(b"x")
    cluster.talk("abc")
    assert node.vote == KEYS["a"]
    cluster.elect("c", "bc")
    assert cluster["c"].role is Role.LEADER


def test_a_newcomer_is_ready_to_be_a_voter_as_soon_as_it_has_caught_up():
    cluster = Cluster("ab")
    node = cluster.start_empty("c")
    assert node.recovering
    cluster.talk("abc")
    assert not node.recovering
