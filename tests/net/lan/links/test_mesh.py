"""Nodes find one link to each other, keep it, and replace it when it dies."""

import asyncio
import socket

import pytest

from net.lan.interfaces import LOOPBACK, Interfaces
from net.lan.links.link import DEAD_TICKS, IDLE_TICKS
from net.lan.links.messages import Alive, Neighbour, Neighbours
from net.protocol.messages import Chat, Submit
from tests.net.lan.members import IDENTITIES, read_all, until


async def talk(one, other):
    """Returns when all that either has sent to the other has arrived."""
    for speaker, hearer in ((one, other), (other, one)):
        words = Chat(0, f"number {len(hearer.inbox)}")
        speaker.mesh.send(hearer.key, words)
        await until(lambda s=speaker, h=hearer, w=words: (s.key, w) in h.inbox)


async def test_one_address_is_enough_for_a_full_mesh(lan):
    first = await lan.member(3)
    members = [first]
    for number in (0, 5, 1, 4):
        members.append(await lan.member(number, members[-1]))
        await until(lambda: all(len(each.linked) == len(members) - 1 for each in members))
        for member in members:
            member.want(*(other for other in members if other is not member))
    assert all(change == "up" for member in members for change, _ in member.changes)


async def test_a_node_that_takes_no_calls_dials_a_newcomer_whom_nobody_wants_yet(lan):
    shy, open_ = await lan.pair()
    shy.server.close()
    newcomer = await lan.member(2, open_)
    await until(lambda: newcomer.linked == {shy.key, open_.key})


@pytest.mark.parametrize("turns", range(12))
async def test_when_both_dial_exactly_one_link_comes_up(lan, turns):
    one, other = lan.place(turns % 2), lan.place(1 - turns % 2)
    other.socket.listen()
    await one.start(other)
    for _ in range(turns // 2):
        await asyncio.sleep(0)
    await other.start(one)
    await until(lambda: one.linked and other.linked)
    await until(lambda: sum(not link.closed.done() for link in one.sockets + other.sockets) == 1)
    await talk(one, other)
    assert (one.changes, other.changes) == ([("up", other.key)], [("up", one.key)])


async def test_a_second_link_from_the_same_run_is_refused(lan):
    member = await lan.member(0)
    first = await lan.caller(1, member)
    second = await lan.caller(1, member)
    assert await second.next_event() is None
    first.send(Chat(0, "still here"))
    await until(lambda: member.inbox)
    assert member.changes == [("up", first.key)]


@pytest.mark.parametrize("number", [0, 2], ids=["lower key", "higher key"])
async def test_a_restarted_peer_replaces_its_dead_link_at_once(lan, number):
    member = await lan.member(1)
    dead = await lan.caller(number, member)
    await until(lambda: member.linked)
    alive = await lan.caller(number, member, epoch=b"restart!")
    alive.send(Chat(0, "back"))
    await until(lambda: member.inbox)
    assert [change for change, _ in member.changes] == ["up", "down", "up"]
    await read_all(dead.reader)


async def test_no_message_waits_for_nagles_algorithm(lan):
    low, _ = await lan.pair()
    accepted = low.sockets[0]._transport.get_extra_info("socket")
    assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


async def test_two_matches_never_mix(lan):
    kitchen = await lan.member(0)
    attic = await lan.member(1, kitchen, match=b"a" * 16)
    await until(lambda: kitchen.sockets and kitchen.sockets[0].closed.done())
    assert not kitchen.changes and not attic.changes


async def test_a_closed_socket_is_reported_without_waiting_for_a_tick(lan):
    member = await lan.member(0)
    caller = await lan.caller(1, member)
    caller.writer.transport.abort()
    await until(lambda: member.changes == [("up", caller.key), ("down", caller.key)])


async def test_a_silent_link_gets_keep_alives_and_is_then_given_up(lan):
    member = await lan.member(0)
    caller = await lan.caller(1, member)
    assert isinstance(await caller.next_event(), Neighbours)
    for _ in range(IDLE_TICKS):
        member.mesh.tick()
    assert await caller.next_event() == Alive()
    caller.send(Chat(0, "here"))
    await until(lambda: member.inbox)
    for _ in range(DEAD_TICKS - 1):
        member.mesh.tick()
    await asyncio.sleep(0)
    assert member.linked
    member.mesh.tick()
    await until(lambda: not member.linked)


async def test_a_dropped_link_delivers_what_was_sent_and_is_redialled_if_wanted(lan):
    low, high = await lan.pair()
    low.mesh.send(high.key, Chat(0, "goodbye"))
    low.mesh.drop(high.key)
    assert low.linked, "the listener was called from inside drop"
    await until(lambda: len(high.changes) == len(low.changes) == 3)
    assert high.inbox == [(low.key, Chat(0, "goodbye"))]


async def test_closing_delivers_everything_even_while_the_peer_is_still_talking(lan, monkeypatch):
    monkeypatch.setattr("net.lan.links.link.LINGER", 60)  # Whatever this machine's speed.
    low, high = await lan.pair()
    for _ in range(25):
        low.mesh.send(high.key, Submit(bytes(32_000)))
        high.mesh.send(low.key, Submit(bytes(32_000)))
    await low.close()
    await until(lambda: not high.linked)
    assert len(high.inbox) == 25
    assert (low.inbox, low.changes) == ([], [("up", high.key)])


async def test_a_wanted_node_is_dialled_until_it_answers(lan):
    late = lan.place(1)
    early = await lan.member(0, late)
    other = await lan.member(2, early)  # By the time that it links, a dial has been refused.
    await until(lambda: other.linked)
    await late.start()
    await until(lambda: late.key in early.linked)


async def test_the_addresses_of_wanted_nodes_are_handed_over_for_storing(lan):
    low, high = await lan.pair()
    await lan.caller(2, low)
    await until(lambda: low.stored[1])
    assert low.stored == (low.address.port, {high.key: (high.address,)})


async def test_a_node_is_found_again_by_its_key_when_it_is_announced_elsewhere(lan):
    moved = await lan.member(1)
    seeker = await lan.member(0)
    seeker.want(moved)
    assert seeker.mesh.missing() == {moved.key}
    seeker.mesh.announced(moved.key, [moved.address])
    await until(lambda: seeker.linked)
    assert not seeker.mesh.missing()


@pytest.mark.parametrize("sleeper", [0, 1])
async def test_a_node_that_wakes_makes_its_links_anew(lan, sleeper):
    pair = await lan.pair()
    pair[sleeper].mesh.restart(Interfaces.choose(LOOPBACK), slept=True)
    await until(lambda: all(len(member.changes) == 3 for member in pair))
    await talk(*pair)


async def test_a_new_interface_leaves_the_links_on_the_old_ones_alone(lan):
    low, high = await lan.pair()
    low.mesh.restart(Interfaces.choose(LOOPBACK), slept=False)
    await talk(low, high)
    assert len(low.changes) == 1


async def test_only_a_wanted_peers_neighbours_are_dialled(lan):
    member, third = await lan.member(0), await lan.member(2)
    caller = await lan.caller(1, member)
    caller.send(Neighbours((Neighbour(third.key, socket.inet_aton(LOOPBACK), third.address.port),)))
    caller.send(Chat(0, "done"))
    await until(lambda: member.inbox)
    assert not member.mesh.missing()
    member.mesh.want(frozenset({IDENTITIES[1].key}))
    await until(lambda: third.linked)
