"""A voter whose match file is gone, or lacks its last writes."""

from net.api.intents import ChangeBots
from net.api.news import Closed, Happened, Notice, Paused
from net.node.saved import SaveEntries
from net.raft.recovery import ABSTAIN
from tests.sim.replication.scenes import host_of, raft_of


def in_play(world, people, **settings):
    machines = world.table_of(people, bots=4 - people, grace=30.0, **settings)
    world.until(lambda: all(len(it.heard(Happened)) > 3 for it in machines))
    return machines


def test_moves_that_were_shown_are_not_replaced(world):
    host, forgetful, behind = world.table_of(3, start_at=7, grace=30.0)
    world.until(lambda: all(len(it.table.voters) == 3 for it in world.machines))
    cuts = world.network.isolate([behind])
    host.act(ChangeBots(1))
    world.until(lambda: host.table.bots)
    shown = host.disk.entries[: host.disk.commit]
    host.kill()
    forgetful.lose_the_file()
    world.network.heal(cuts)
    forgetful.start()
    world.run(15)
    assert behind.heard(Paused) and host_of([forgetful, behind]) is None

    host.start()
    world.until(lambda: host_of([host, forgetful, behind]) and forgetful.node.replica.current)
    assert forgetful.disk.entries[: len(shown)] == shown


def test_it_gets_its_vote_back_as_the_others_play_on(world):
    host, forgetful, other = in_play(world, 3, rounds=2)
    forgetful.lose_the_file()
    forgetful.start()
    assert raft_of(forgetful).recovering
    world.until(lambda: forgetful.heard(Closed) and forgetful.key in forgetful.table.electorate)
    host.kill()
    world.until(lambda: host_of([forgetful, other]), within=5)


def test_a_player_is_told_of_writes_that_were_lost(world):
    *_, machine = in_play(world, 3)
    machine.kill()
    machine.disk.vote, machine.disk.lost_writes = ABSTAIN, True
    machine.start()
    world.until(lambda: not raft_of(machine).recovering)
    assert sum("-wal" in str(notice.text) for notice in machine.heard(Notice)) == 1


def test_an_entry_that_a_host_sent_and_died_before_storing_is_not_counted_as_its(world):
    host, guest = world.table_of(2, start_at=7)
    world.until(lambda: len(guest.table.voters) == 2)
    host.node.act(ChangeBots(1), host.now)
    effects = host.node.flush()
    ((peer, append),) = effects.take_early_sends()
    assert effects.writes == [SaveEntries(append.commit + 1, append.entries)]
    host.send(peer, append)
    host.kill()
    world.run(3)
    assert len(guest.disk.entries) > guest.disk.commit and not guest.table.bots
    host.start()
    world.until(lambda: host.table.bots and guest.table.bots, within=5)


def test_one_of_two_gets_it_back_from_the_other(world):
    other, forgetful = world.table_of(2, bots=2, grace=30.0)
    world.until(lambda: other.heard(Happened) and other.disk.commit == len(other.disk.entries))
    forgetful.lose_the_file()
    forgetful.start()
    world.until(lambda: other.heard(Closed))
    assert len(other.disk.lineage) == 1 and not raft_of(forgetful).recovering
