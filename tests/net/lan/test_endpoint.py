"""A node's port, and what it does when the machine has slept."""

import asyncio
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

from daifugo.errors import Refusal
from net.api.snapshot import Snapshot
from net.lan import ticker
from net.lan.discovery.probe import probe
from net.lan.endpoint import LanEndpoint
from net.lan.interfaces import LOOPBACK, Interfaces
from net.lan.links.frames import frame
from net.lan.links.messages import Preface
from net.protocol.messages import Chat
from net.wire.codec import pack
from tests.net.lan.members import IDENTITIES, MATCH, PATIENCE, Recorder, until


@pytest.fixture
async def open_endpoint():
    endpoints = []

    async def open_(**options):
        recorder = Recorder()
        endpoints.append(endpoint := LanEndpoint(IDENTITIES[5], MATCH, recorder))
        await endpoint.open(interface=LOOPBACK, **options)
        return endpoint, recorder

    yield open_
    await asyncio.gather(*(endpoint.close() for endpoint in endpoints))


@pytest.fixture
def busy_port():
    with socket.create_server((LOOPBACK, 0)) as sock:
        yield sock.getsockname()[1]


async def test_a_busy_port_is_refused_in_one_line(open_endpoint, busy_port):
    with pytest.raises(Refusal) as caught:
        await open_endpoint(port=busy_port)
    expected = f"Port {busy_port} is in use. Give another with --port, or leave it out."
    assert str(caught.value.reason) == expected


async def test_a_remembered_port_that_is_busy_gives_way_to_another(open_endpoint, busy_port):
    endpoint, recorder = await open_endpoint(last_port=busy_port)
    assert (await probe(endpoint.address, PATIENCE)).table == "Kitchen"
    assert recorder.stored[0] == endpoint.address.port != busy_port


async def test_an_endpoint_comes_back_on_its_port_and_finds_its_peers(open_endpoint, lan):
    peer = await lan.member(0)
    first, recorder = await open_endpoint(contacts={peer.key: (peer.address,)})
    await until(lambda: recorder.linked)
    first.send(peer.key, Chat(0, "back soon"))
    await first.close()
    port, contacts = recorder.stored
    second, recorder = await open_endpoint(last_port=port, contacts=contacts)
    await until(lambda: recorder.linked)
    assert second.address == first.address
    assert peer.inbox == [(IDENTITIES[5].key, Chat(0, "back soon"))]


async def test_a_node_with_no_log_links_to_a_table(open_endpoint, lan):
    peer = await lan.member(0)
    _, recorder = await open_endpoint(contacts={peer.key: (peer.address,)})
    recorder.shown = Snapshot("Kyo")
    await until(lambda: recorder.linked)
    assert recorder.linked == {peer.key}


@pytest.mark.parametrize(
    ("version", "words"),
    [
        (2, "an older Daifugo. Its players need to upgrade."),
        (4, "a newer Daifugo. Upgrade yours to join it."),
    ],
)
async def test_a_stored_peer_of_another_version_is_told_of_once(open_endpoint, lan, version, words):
    address = await lan.fake_server(frame(pack(Preface(version))), close=True)
    _, recorder = await open_endpoint(contacts={IDENTITIES[0].key: (address,)})
    await until(lambda: lan.calls_to_fake_servers >= 3)
    assert recorder.notices == [f"The table at {address} runs {words}"]


async def test_a_leap_of_the_wall_clock_is_taken_for_sleep(monkeypatch):
    clock = SimpleNamespace(now=1000.0, time=lambda: clock.now)
    monkeypatch.setattr(ticker, "time", clock)
    monkeypatch.setattr(ticker, "TICK", 0)
    ticks, slept = ticker.ticks(Interfaces.choose(LOOPBACK)), []
    for gap in (0, 1, 3, 3600, 1, -60):
        clock.now += gap
        slept.append((await anext(ticks)).slept)
    await ticks.aclose()
    assert slept == [False, False, False, True, False, False]


def test_zeroconf_is_not_imported_until_it_is_needed():
    modules = "net.lan.endpoint, net.lan.discovery.browser"
    code = f"import sys, {modules}; sys.exit('zeroconf' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
