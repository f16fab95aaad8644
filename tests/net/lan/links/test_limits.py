"""Whatever a stranger does, it costs a bounded amount and harms that connection alone."""

import asyncio
import os
import time

import pytest

from net.lan.links import mesh
from net.lan.links.channel import PREFACE
from net.lan.links.frames import frame
from net.lan.links.link import MAX_QUEUE
from net.lan.token_bucket import TokenBucket
from net.protocol.messages import MAX_LINKS, Chat, Submit
from net.raft.messages import AppendEntries
from net.wire.codec import pack
from tests.net.lan.links.test_mesh import talk
from tests.net.lan.members import IDENTITIES, read_all, until


def seconds_since(began):
    """At most. Windows' clock moves in steps of 16 ms, and asyncio's timers may be a step early."""
    step = time.get_clock_info("monotonic").resolution
    return asyncio.get_running_loop().time() - began + 2 * step


@pytest.mark.parametrize(
    "noise",
    [b"GET / HTTP/1.1\r\n\r\n", b"\x16\x03\x01\x02\x00", frame(b""), frame(PREFACE) * 2],
)
async def test_noise_closes_that_connection_alone(lan, noise):
    low, high = await lan.pair()
    reader, writer = await lan.connect(low)
    writer.write(noise)
    await read_all(reader)
    await talk(low, high)
    assert len(low.changes) == 1


@pytest.mark.parametrize("fault", ["oversized", "unsealed", "unknown", "too long a chat"])
async def test_a_bad_frame_closes_that_link_alone(lan, fault):
    low, high = await lan.pair()
    caller = await lan.caller(2, low)
    match fault:
        case "oversized":
            caller.writer.write((256 * 1024 + 1).to_bytes(4))
        case "unsealed":
            caller.writer.write(frame(pack(Chat(0, "in the clear, and long enough"))))
        case "unknown":
            caller.writer.write(caller.channel.seal(b"\x91\xa4what"))
        case _:
            caller.send(Chat(0, "x" * 301))
    caller.send(Chat(0, "too late"))
    await read_all(caller.reader)
    await until(lambda: low.linked == {high.key})
    assert not low.inbox
    await talk(low, high)


async def test_a_handshake_that_is_slow_is_closed(lan, monkeypatch):
    assert mesh.HANDSHAKE_TIMEOUT == 5
    low, high = await lan.pair()
    monkeypatch.setattr(mesh, "HANDSHAKE_TIMEOUT", 0.05)
    idle, _ = await lan.connect(low)
    slow, writer = await lan.connect(low)
    writer.write(frame(PREFACE)[:-1])
    assert await read_all(idle) == await read_all(slow) == b""
    await talk(low, high)


async def test_beyond_64_pending_the_oldest_is_closed(lan, monkeypatch, peak_memory):
    monkeypatch.setattr(mesh, "HANDSHAKE_TIMEOUT", 600)
    member = await lan.member(0)
    idle = [await lan.connect(member) for _ in range(200)]
    for reader, _ in idle[:-64]:
        assert await read_all(reader) == b""
    assert [link.closed.done() for link in member.sockets] == [True] * 136 + [False] * 64
    await lan.caller(1, member)
    assert member.linked
    assert peak_memory() < 8_000_000


async def test_strangers_displace_strangers_and_never_a_wanted_peer(lan):
    low, high = await lan.pair()
    low.mesh.want(frozenset({high.key, IDENTITIES[2].key}))
    high.mesh.want(frozenset())
    await high.close()
    first = await lan.caller(1, low, epoch=b"restart!", port=high.address.port)
    strangers = [await lan.caller(number, low) for number in range(10, 10 + 2 * MAX_LINKS)]
    late = await lan.caller(2, low)
    assert low.linked == {each.key for each in (first, late, *strangers[2 - MAX_LINKS :])}
    count = 0
    for change, _ in low.changes:
        count += 1 if change == "up" else -1
        assert count <= MAX_LINKS


async def test_a_crowd_from_one_machine_does_not_displace_a_newcomer_from_another(lan):
    member = await lan.member(0)
    newcomer = await lan.caller(1, member)
    member.sockets[0].host = "127.0.0.2"
    for number in range(10, 10 + 2 * MAX_LINKS):
        await lan.caller(number, member)
    assert newcomer.key in member.linked


async def test_a_mesh_full_of_wanted_peers_takes_no_more(lan):
    member = await lan.member(0)
    member.mesh.want(frozenset(each.key for each in IDENTITIES[1 : MAX_LINKS + 1]))
    for number in range(1, MAX_LINKS + 1):
        await lan.caller(number, member)
    await read_all((await lan.caller(70, member)).reader)
    assert len(member.changes) == len(member.linked) == MAX_LINKS


async def test_a_peer_that_does_not_read_is_dropped_and_holds_nobody_up(lan, peak_memory):
    low, high = await lan.pair()
    stalled = await lan.caller(2, low)
    stalled.writer.transport.pause_reading()
    for _ in range(2000):
        low.mesh.send(stalled.key, Submit(bytes(32_000)))
    await until(lambda: stalled.key not in low.linked)
    await talk(low, high)
    assert peak_memory() < 3 * MAX_QUEUE


async def test_a_message_too_large_for_a_frame_is_never_sent(lan):
    low, high = await lan.pair()
    low.mesh.send(high.key, AppendEntries(1, 0, bytes(32), (bytes(33_000),) * 8, 0))
    await until(lambda: len(low.changes) > 1)
    assert not high.inbox


async def test_a_flood_is_read_no_faster_than_its_rate_limit(lan, peak_memory):
    low, high = await lan.pair()
    flooder = await lan.caller(2, low)
    loop = asyncio.get_running_loop()
    flood = b"".join(flooder.channel.seal(pack(Chat(0, "spam"))) for _ in range(10_000))
    began = loop.time()
    flooder.writer.write(flood)
    await until(lambda: len(low.inbox) > mesh.STRANGERS_FRAMES_A_SECOND + 100)
    await talk(high, low)
    assert len(low.inbox) <= mesh.STRANGERS_FRAMES_A_SECOND * (1 + seconds_since(began)) + 3
    assert flooder.key in low.linked
    assert peak_memory() < 4_000_000


async def test_strangers_who_keep_reconnecting_get_no_larger_rate_limit(lan):
    member = await lan.member(0)
    loop = asyncio.get_running_loop()
    began = loop.time()
    for number in range(10, 70):
        caller = await lan.caller(number, member)
        caller.writer.write(
            b"".join(caller.channel.seal(pack(Chat(0, "spam"))) for _ in range(200))
        )
    newcomer = await lan.caller(1, member)
    for words in ("let", "me", "in"):
        newcomer.send(Chat(0, words))
    await until(lambda: (newcomer.key, Chat(0, "in")) in member.inbox)
    # Each link is heard once before it has to wait.
    assert len(member.inbox) <= mesh.STRANGERS_FRAMES_A_SECOND * (1 + seconds_since(began)) + 61


async def test_a_flood_from_a_wanted_peer_takes_turns_with_the_others(lan):
    member = await lan.member(0)
    flooder, other = await lan.caller(1, member), await lan.caller(2, member)
    member.mesh.want(frozenset({flooder.key, other.key}))
    flooder.writer.write(b"".join(flooder.channel.seal(pack(Chat(0, "spam"))) for _ in range(400)))
    other.send(Chat(0, "my turn"))
    await until(lambda: len(member.inbox) == 401)
    assert member.inbox.index((other.key, Chat(0, "my turn"))) < 50


async def test_a_storm_of_announcements_makes_few_connections(lan):
    member, target = await lan.member(0), await lan.member(1)
    loop = asyncio.get_running_loop()
    began = loop.time()
    for _ in range(1000):
        member.mesh.announced(os.urandom(32), [target.address])
        await asyncio.sleep(0)
    assert 0 < len(target.sockets) <= 32 * (1 + seconds_since(began)) + 1


def test_a_token_bucket_saves_or_owes_one_seconds_worth_and_no_more():
    rate_limit = TokenBucket(10)
    assert rate_limit.delay(now=100) == 0
    rate_limit.spend(15)
    assert rate_limit.delay(now=100) == pytest.approx(0.5)
    assert rate_limit.delay(now=100.5) == 0
    rate_limit.spend(1000)
    assert rate_limit.delay(now=100.5) == 1
