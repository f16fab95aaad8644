"""Two copies of one node: the second is told, and the first is never disturbed."""

import pytest

from net.lan.address import Sighting
from net.lan.endpoint import LanEndpoint
from net.lan.interfaces import LOOPBACK
from net.lan.links import link
from net.lan.links.channel import Credentials
from net.lan.links.own_key import KeyInUse, holds_our_key
from net.protocol.messages import Chat
from tests.net.lan.links.test_mesh import talk
from tests.net.lan.members import IDENTITIES, MATCH, PATIENCE, Recorder, read_all, until

either_key = pytest.mark.parametrize("number", [0, 2], ids=["lower key", "higher key"])


@pytest.fixture(autouse=True)
def no_timeouts(monkeypatch):
    monkeypatch.setattr("net.lan.links.own_key.CONNECT_TIMEOUT", PATIENCE)
    monkeypatch.setattr(link, "ANSWER_TIME", PATIENCE)


async def test_a_listing_with_our_own_key_is_refused_only_if_that_node_can_prove_it(lan):
    first, other = await lan.member(0), await lan.member(1)
    endpoint = LanEndpoint(first.identity, MATCH, Recorder())
    with pytest.raises(KeyInUse, match="--name") as caught:
        await endpoint.open(interface=LOOPBACK, contacts={first.key: (first.address,)})
    assert caught.value.address == first.address
    assert not first.changes and not first.copies
    await endpoint.open(interface=LOOPBACK, contacts={first.key: (other.address,)})
    await endpoint.close()


async def test_a_node_that_is_led_back_to_itself_finds_no_copy(lan):
    member = await lan.member(0)
    assert not await holds_our_key(member.mesh._me, member.address)
    assert await holds_our_key(Credentials(member.identity, MATCH, 1, b"another!"), member.address)


@either_key
async def test_a_peer_keeps_the_first_copy_and_tells_the_second(lan, number):
    peer = await lan.member(1)
    first = await lan.member(number, peer)
    await talk_when_linked(first, peer)
    second = await lan.member(number, peer)

    def told():
        first.mesh.send(peer.key, Chat(0, "still here"))
        second.mesh.send(peer.key, Chat(0, "it is me"))
        return second.copies

    await until(told)
    assert second.copies[0] == first.address and not first.copies
    assert (peer.changes, first.changes) == ([("up", first.key)], [("up", peer.key)])
    assert (first.key, Chat(0, "it is me")) not in peer.inbox


async def talk_when_linked(one, other):
    await until(lambda: one.linked and other.linked)
    await talk(one, other)


@either_key
async def test_a_node_that_has_moved_replaces_its_silent_link(lan, number, monkeypatch):
    monkeypatch.setattr(link, "ANSWER_TIME", 0.05)
    peer = await lan.member(1)
    silent = await lan.caller(number, peer)
    await until(lambda: peer.linked)
    moved = await lan.caller(number, peer, epoch=b"moved...", port=2)
    moved.send(Chat(0, "over here"))
    await until(lambda: peer.inbox)
    assert [change for change, _ in peer.changes] == ["up", "down", "up"]
    await read_all(silent.reader)


async def test_of_two_copies_that_see_each_others_records_the_resumed_one_gives_way():
    recorders = Recorder(), Recorder()
    founder, resumed = (LanEndpoint(IDENTITIES[0], MATCH, recorder) for recorder in recorders)
    await founder.open(interface=LOOPBACK)
    await resumed.open(interface=LOOPBACK, last_port=founder.address.port)
    for node, other in ((founder, resumed), (resumed, founder)):
        node._sighted(Sighting(MATCH, IDENTITIES[0].key, (other.address,)))
    await until(lambda: recorders[1].copies)
    await founder.close()
    await resumed.close()
    assert [recorder.copies for recorder in recorders] == [[], [founder.address]]
