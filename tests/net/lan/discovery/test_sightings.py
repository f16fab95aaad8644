"""Reading mDNS packets, whoever made them."""

import socket

from hypothesis import given, settings
from hypothesis import strategies as st
from zeroconf import DNSAddress, DNSOutgoing, DNSService, DNSText

from net.lan.address import Address, Sighting
from net.lan.discovery.mdns import MAX_SIGHTINGS, SERVICE, Querier, sightings
from net.lan.links.address_book import MAX_ADDRESSES
from tests.net.lan.test_addresses import interfaces

HERE = interfaces("10.0.0.5/24", "127.0.0.1/8")
MATCH, NODE = b"m" * 16, b"n" * 32
RESPONSE, INTERNET, A, TXT, SRV = 0x8400, 1, 1, 16, 33


def records(label, hosts, port=4000, *, match=MATCH, node=NODE, text=None, ttl=120, kind=SERVICE):
    fields = (b"version=1", b"match=" + match.hex().encode(), b"node=" + node.hex().encode())
    text = b"".join(bytes([len(field)]) + field for field in fields) if text is None else text
    name, server = f"{label}.{kind}", f"{label}.local."
    return [
        DNSService(name, SRV, INTERNET, ttl, 0, 0, port, server),
        DNSText(name, TXT, INTERNET, ttl, text),
        *(DNSAddress(server, A, INTERNET, ttl, socket.inet_aton(host)) for host in hosts),
    ]


def packet(answers):
    out = DNSOutgoing(RESPONSE)
    for record in answers:
        out.add_answer_at_time(record, 0)
    return out.packets()[0]


def read(data):
    seen = []
    querier = Querier(
        lambda answers, _: seen.extend(sightings(answers, HERE, from_this_machine=False))
    )
    querier.datagram_received(data, ("10.0.0.9", 5353))
    return seen


def test_a_record_gives_the_match_the_key_and_the_near_addresses():
    data = packet(records("uo", ["203.0.113.9", "127.0.0.1", "10.0.0.9"]))
    assert read(data) == [Sighting(MATCH, NODE, (Address("10.0.0.9", 4000),))]


def test_goodbyes_other_services_and_port_zero_are_ignored():
    assert not read(packet(records("uo", ["10.0.0.9"], ttl=0)))
    assert not read(packet(records("uo", ["10.0.0.9"], kind="_http._tcp.local.")))
    assert not read(packet(records("uo", ["10.0.0.9"], port=0)))


def test_one_packet_names_only_so_many_places():
    hosts = [f"10.0.0.{number}" for number in range(10, 20)]
    seen = sightings(
        [r for n in range(50) for r in records(n, hosts)], HERE, from_this_machine=False
    )
    assert [len(each.addresses) for each in seen] == [MAX_ADDRESSES] * MAX_SIGHTINGS


quick = settings(max_examples=300, deadline=None, derandomize=True, database=None)


@given(st.binary(max_size=80) | st.sampled_from([b"\x05match", b"\x07node=\xff\xfe", b"\xffa"]))
@quick
def test_a_record_with_any_text_can_still_be_probed(text):
    data = packet(records("uo", ["10.0.0.9"], text=text))
    assert read(data) == [Sighting(None, None, (Address("10.0.0.9", 4000),))]


@given(st.lists(st.tuples(st.integers(0, 250), st.binary(max_size=3)), max_size=4))
@quick
def test_a_damaged_packet_never_raises_or_leads_far(changes):
    data = bytearray(packet(records("uo", ["10.0.0.9"])))
    for place, new in changes:
        data[place : place + 1] = new
    for sighting in read(bytes(data)):
        assert all(HERE.may_dial(host, from_this_machine=False) for host, _ in sighting.addresses)
