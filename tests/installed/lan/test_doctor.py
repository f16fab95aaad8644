"""`daifugo doctor` names what is wrong with a real network."""

import sys

import pytest

pytestmark = pytest.mark.slow

HOLD_MDNS_PORT = """
import socket, sys
sock = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
sock.bind(("", 5353))
print('{"event": "held"}', flush=True)
sys.stdin.read()
"""


def open_table(party, machine):
    founder = party.daifugo("Uo", machine, "new", "--table", "Kitchen")
    party.wait(lambda: founder.host)
    return founder.last("table", "address")


def test_a_healthy_network_and_then_a_firewall_in_front_of_the_table(party, machines):
    there, here = machines(2)
    address = open_table(party, there)
    healthy = party.ask(here, "doctor")
    assert (healthy.returncode, healthy.stderr) == (0, "")
    findings, for_phones = healthy.stdout.split("Note: ")
    assert all(line.startswith("OK: ") for line in findings.splitlines())
    assert for_phones.startswith(f"Phones open http://{here.host}:")
    for words in (here.host, "Multicast works on eth0", f"Kitchen answers at {address}"):
        assert words in healthy.stdout

    there.block_connections()
    blocked = party.ask(here, "doctor")
    assert blocked.returncode == 1
    assert f"Problem: No connection can be made to {address}" in blocked.stdout
    assert "firewall" in blocked.stdout
    assert f"announced at {address}, but a firewall" in party.ask(here, "tables").stderr


def test_blocked_multicast_a_busy_port_and_an_address_that_still_works(party, machines):
    there, here = machines(2)
    address = open_table(party, there)
    there.block_multicast()
    port = address.rpartition(":")[2]
    report = party.ask(there, "doctor", address, "--port", port)
    assert report.returncode == 1
    for words in (
        f"Problem: Port {port} is in use",
        "Problem: Multicast is sent on eth0, but none comes in",
        "5353",
        f"OK: The table Kitchen answers at {address}",
    ):
        assert words in report.stdout

    here.drop_incoming(f"ip saddr {there.host} ip daddr 224.0.0.0/4")  # Its announcements.
    unseen = party.ask(here, "doctor").stdout
    assert "No table is announced" in unseen and "hotspot" in unseen


def test_a_machine_whose_mdns_port_is_held_is_told_so_and_still_finds_tables(party, machines):
    there, here = machines(2)
    address = open_table(party, there)
    holder = party.run("holder", here, sys.executable, "-c", HOLD_MDNS_PORT)
    party.wait(lambda: holder.events)
    assert "Problem: mDNS cannot start" in party.ask(here, "doctor").stdout
    listed = party.ask(here, "tables")
    assert f"daifugo join {address}" in listed.stdout
    assert "mDNS is not running" in listed.stderr


def test_a_card_with_an_address_and_no_cable_is_not_offered(party, machines):
    (here,) = machines(1)
    here.ip(
        "link add eth1 type veth peer name socket",
        "address add 192.168.0.9/24 dev eth1",
        "link set eth1 up",
    )
    assert open_table(party, here).startswith(f"{here.host}:")
    report = party.ask(here, "doctor").stdout
    assert "Note: eth1 has the address 192.168.0.9/24, but is not connected." in report
    assert "OK: eth1" not in report
    assert "Problem: eth1 has" in party.ask(here, "doctor", "--interface", "192.168.0.9").stdout


def test_tables_says_that_multicast_is_refused_and_not_that_there_is_no_table(party, machines):
    (here,) = machines(1)
    chain = "type filter hook output priority 0; ip daddr 224.0.0.0/4 drop;"
    here.run("nft", "-f", "-", script=f"table ip firewall {{ chain out {{ {chain} }}; }}")
    listed = party.ask(here, "tables")
    assert listed.stdout == "" and "refuses to send multicast" in listed.stderr
