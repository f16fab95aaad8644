"""A move in mid-round is shown after one write, and without a review of every duty."""

from collections import Counter

import pytest

from net.api.news import Closed, Happened
from net.node.effects import Effects, Urgency
from net.raft.messages import AppendEntries, AppendReply
from tests.sim.machine import Machine
from tests.sim.replication.scenes import raft_of

pytestmark = pytest.mark.parametrize("protocol", [1, 2])


def showing_an_unstored_commit(world, protocol):
    machines = world.table_of(3, bots=1, grace=30.0, protocol=protocol)
    world.until(lambda: all(len(it.heard(Happened)) > 3 for it in machines))
    world.until(lambda: all(it.node.replica.machine.applied > it.disk.commit for it in machines))
    return machines


@pytest.mark.parametrize("left_out", [0, 1, 2])
def test_a_move_outlives_a_power_cut_before_anyone_stored_its_commit(world, protocol, left_out):
    machines = showing_an_unstored_commit(world, protocol)
    furthest = max(machines, key=lambda it: it.node.replica.machine.applied)
    shown, history = furthest.node.replica.machine.applied, furthest.snapshot.history
    for machine in machines:
        machine.kill(sockets_close=False)
    back = [it.start() for at, it in enumerate(machines) if at != left_out]
    world.until(lambda: all(it.node.replica.machine.applied >= shown for it in back))
    for machine in back:
        assert machine.disk.entries[:shown] == furthest.disk.entries[:shown]
        assert machine.snapshot.history[: len(history)] == history


def test_the_commit_of_a_move_is_stored_within_a_second(world, protocol):
    machine, *_ = showing_an_unstored_commit(world, protocol)
    world.network.isolate([machine])
    world.run(1.05)
    assert machine.disk.commit == raft_of(machine).commit


def test_the_snapshot_after_a_move_is_the_one_that_a_review_would_build(world, protocol):
    compared = []

    class Comparing(Machine):
        def show(self, news):
            super().show(news)
            if self.node._moved and not self.node._stale:
                compared.append(self.snapshot == self.node._fresh_snapshot())
            else:
                self.node.snapshot()

    kinds = dict.fromkeys(range(3), Comparing)
    machines = world.table_of(3, bots=2, kinds=kinds, protocol=protocol, turn_timer=30.0)
    world.until(lambda: all(len(it.heard(Closed)) == 2 for it in machines))
    assert len(compared) > 100 and all(compared)


def test_a_message_is_urgent_if_it_advances_the_log_and_can_wait_if_it_leaves_nothing_to_do(
    world, protocol
):
    seen = Counter()

    class Checking(Machine):
        def call(self, method, *arguments):
            if method != "receive" or not isinstance(arguments[1], AppendEntries | AppendReply):
                return super().call(method, *arguments)
            raft = raft_of(self)
            before = len(raft.chain), raft.commit
            urgency = self.node.receive(*arguments, self.now)
            seen[urgency] += 1
            assert (urgency is Urgency.HIGH) == ((len(raft.chain), raft.commit) > before)
            if urgency is Urgency.NONE and self.node.deadline > self.now:
                assert self.node.flush() == Effects()
            return self.flush()

    kinds = dict.fromkeys(range(4), Checking)
    machines = world.table_of(4, kinds=kinds, protocol=protocol)
    world.until(lambda: all(len(it.heard(Closed)) == 2 for it in machines))
    assert all(seen[urgency] > 20 for urgency in Urgency)
