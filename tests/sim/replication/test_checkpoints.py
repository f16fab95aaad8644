"""Resuming folds only the round in progress, and a latecomer folds the whole log."""

import pytest

from net.api.news import Closed
from net.api.snapshot import Phase
from net.node.replication import state_machine


@pytest.fixture
def folded(monkeypatch):
    """The index of each entry that any node's state machine folds."""
    indexes, fold = [], state_machine.fold

    def noting(table, entry, check):
        indexes.append(entry.body.index)
        return fold(table, entry, check)

    monkeypatch.setattr(state_machine, "fold", noting)
    return indexes


def after_a_round(world, people, **settings):
    machines = world.table_of(people, bots=4 - people, **settings)
    world.until(lambda: all(it.heard(Closed) for it in machines))
    return machines


def has_arrived(machine):
    return machine.snapshot.phase is not Phase.ARRIVING


def test_a_node_resumes_in_mid_round_from_its_checkpoint(world, folded):
    (machine,) = after_a_round(world, 1, rounds=2)
    world.until(lambda: machine.table.deal and len(machine.table.deal.history) > 9)
    machine.kill()
    last = machine.disk.checkpoint.last
    folded.clear()
    machine.start()
    world.until(lambda: machine.ending)
    assert min(folded) == last + 1 and len(machine.last_snapshot.results) == 2


def test_a_checkpoint_that_cannot_be_read_is_done_without(world, folded):
    (machine,) = after_a_round(world, 1)
    before = machine.table.results[0].head
    machine.kill()
    machine.disk.checkpoint = machine.disk.checkpoint._replace(data=b"from another release")
    folded.clear()
    machine.start()
    world.until(lambda: machine.table.played == 1)
    assert min(folded) == 1 and machine.table.results[0].head == before


def test_a_latecomer_folds_every_entry_although_its_host_resumed_from_a_checkpoint(world, folded):
    (founder,) = after_a_round(world, 1)
    founder.kill()
    founder.start()
    folded.clear()
    late = world.add().start()
    world.until(lambda: has_arrived(late))
    assert min(folded) == 1 and late.snapshot.results[0] == founder.snapshot.results[0]
    assert late.disk.entries[: late.disk.commit] == founder.disk.entries[: late.disk.commit]
