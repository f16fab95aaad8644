"""What a stranger, a player or a host says of the log is checked before anything follows."""

import pytest

from net.api.intents import LetIn
from net.api.news import Knocked, Paused, Went
from net.api.player_options import PlayerOptions
from net.api.snapshot import Phase
from net.node.replication.proposals import NEWCOMERS, OWN_ACTS
from net.protocol.commands import sign_command
from net.protocol.member_acts import Join, Leave, SetBots
from net.protocol.messages import Fork, Hello, Status, Submit
from net.raft.entries import Elected, Entry, EntryBody, NoOp, SignedCommand, Voters
from net.raft.messages import RequestVote
from net.wire.identity import Identity
from tests.sim.replication.scenes import append_after, host_of, raft_of, waiting_for_a_move


def dishonest(machine):
    machine.world.invariants.cheats.add(machine.key)
    return machine


def paused_private_table(world):
    """Two people, of whom one has gone, and a stranger who knocks."""
    (founder,) = world.table_of(1, PlayerOptions(), private=True, start_at=7)
    friend = world.add(player_options=PlayerOptions()).start()
    world.until(lambda: founder.heard(Knocked))
    founder.act(LetIn(friend.name))
    world.until(lambda: len(friend.table.voters) == 2)
    friend.kill()
    stranger = dishonest(world.add("Akito")).start()
    world.until(lambda: founder.heard(Paused))
    return founder, friend, stranger


def test_a_stranger_cannot_become_the_host_of_a_paused_private_table(world):
    founder, _, stranger = paused_private_table(world)
    raft = raft_of(founder)
    last = raft.last
    stranger.send(founder.key, RequestVote(99, *last, "election"))
    for payloads in ([], [NoOp()], [Elected(())]):
        stranger.send(founder.key, append_after(raft.chain, stranger.identity, 99, *payloads))
        world.run(0.6)
        assert raft.leader is None and raft.last == last and founder.snapshot.wait.paused


def test_a_strangers_elections_do_not_keep_a_table_paused(world):
    founder, friend, stranger = paused_private_table(world)

    def disrupt():
        stranger.send(founder.key, RequestVote(raft_of(founder).term + 1, 999, 999, "election"))
        world.after(0.002, disrupt)

    disrupt()
    friend.start()
    world.until(lambda: host_of([founder, friend]), within=10)


def test_a_voter_cannot_make_itself_the_host(world):
    _, kyo, uo, _ = machines = waiting_for_a_move(world, 4)
    raft = raft_of(kyo)
    for payloads in ([], [NoOp()], [Elected(())]):
        append = append_after(raft.chain, dishonest(uo).identity, raft.term + 1, *payloads)
        uo.send(kyo.key, append)
        world.run(0.05)
        assert raft.leader != uo.key or len(raft.chain[len(raft.chain)].body.payload.votes) >= 2
        assert not set(append.entries) & set(raft.chain.raw[:])
        world.run(3)
        assert host_of(machines)


@pytest.mark.parametrize("change", ["made up", "struck off"])
def test_a_host_that_picks_its_own_voters_is_named_before_they_count(world, change):
    host, kyo, uo, _ = waiting_for_a_move(world, 4)
    world.invariants.hosts_are_honest = False
    raft, table = raft_of(kyo), kyo.table
    voters = raft.chain.voters ^ {uo.key if change == "struck off" else Identity(bytes(32)).key}
    entry = Voters(tuple(voters))
    host.send(kyo.key, append_after(raft.chain, dishonest(host).identity, raft.term, entry))
    world.until(lambda: kyo.heard(Paused), within=1)
    assert kyo.node.replica.forks.cheat == host.key and kyo.table is table


def test_one_false_status_stops_nothing_and_its_sender_is_voted_away(world):
    *honest, liar = waiting_for_a_move(world, 3, bots=1)
    for machine in honest:
        dishonest(liar).send(machine.key, Status(2, bytes(32), True, ()))
    world.until(lambda: Went(liar.name, "away") in honest[0].news, within=10)
    assert not any(machine.heard(Paused) for machine in honest)


def test_a_node_stops_if_half_of_the_voters_have_another_history(world):
    _, kyo, *others = waiting_for_a_move(world, 4)
    world.invariants.hosts_are_honest = False
    for machine in others:
        dishonest(machine).send(kyo.key, Status(2, bytes(32), True, ()))
    world.until(lambda: kyo.heard(Paused), within=1)
    assert kyo.node.replica.forks.forked and kyo.node.replica.forks.cheat is None


def test_a_voter_that_never_hosted_cannot_stop_the_table_by_contradicting_itself(world):
    _, kyo, uo, _ = waiting_for_a_move(world, 4)
    bodies = (
        EntryBody(kyo.table.id, raft_of(kyo).term, 3, bytes(32), it)
        for it in (NoOp(), SignedCommand(b""))
    )
    dishonest(uo).send(kyo.key, Fork(tuple(Entry.signed(uo.identity, it).raw for it in bodies)))
    world.run(1)
    assert not kyo.node.replica.forks.forked


def test_a_host_that_keeps_two_histories_in_two_terms_is_noticed(world):
    host, kyo, uo = waiting_for_a_move(world, 3, bots=1)
    world.invariants.hosts_are_honest = False
    raft = raft_of(kyo)
    body = EntryBody(kyo.table.id, raft.term + 1, raft.commit, bytes(32), NoOp())
    uo.send(kyo.key, Fork((Entry.signed(dishonest(host).identity, body).raw,)))
    world.until(lambda: kyo.node.replica.forks.forked, within=1)


def join_and_leave(world, host, number):
    """As a program that comes with a new key each time."""
    identity = Identity(number.to_bytes(32))
    key, table = identity.key, host.table
    host.call("link_up", key)
    host.call("receive", key, Hello(host.disk.lineage))
    host.call("receive", key, Status(1, raft_of(host).chain.hash_at(1), True, ()))
    for act, answers in ((Join(0, 0, f"Rin {number}", True), b""), (Leave(1, 0), table.head)):
        host.call("receive", key, Submit(sign_command(identity, table.id, act, answers)))
        world.run(0.01)
    host.call("link_down", key)


def test_fresh_keys_grow_neither_the_log_quickly_nor_anything_kept_by_peer(world):
    (host,) = world.table_of(1, PlayerOptions(), start_at=7)
    world.run(1)
    for number in range(200):
        join_and_leave(world, host, number)
    burst, _ = NEWCOMERS
    assert burst < len(raft_of(host).chain) <= 2 + 2 * burst
    at = host.node.replica.situation(host.now)
    assert {*at.heard_at, *at.status_due, *at.confirmed} <= {*at.table.machines}
    assert len(at.heard_at) <= burst

    friend = world.add(player_options=PlayerOptions()).start()
    world.until(lambda: friend.snapshot.phase is Phase.LOBBY, within=12)


def test_a_player_cannot_fill_the_log_with_changes_of_settings(world):
    (host,) = world.table_of(1, PlayerOptions(), start_at=7)
    world.run(1)
    for _ in range(300):
        act = SetBots(host.table.machines[host.key].serial, 0, 1)
        host.node.replica.offer(host.key, sign_command(host.identity, host.table.id, act))
        host.call("tick")
        world.run(0.001)
    assert len(raft_of(host).chain) == 2 + OWN_ACTS[0]
