"""Which addresses are this machine's, which are believed, and which are dialled."""

from ipaddress import IPv4Interface
from types import SimpleNamespace

import ifaddr
import pytest

from daifugo.errors import Refusal
from net.lan.address import Address, parse_address
from net.lan.interfaces import Interface, Interfaces
from net.lan.links.address_book import MAX_ADDRESSES, MAX_UNKNOWN, AddressBook, routes_to
from net.lan.links.messages import Neighbour

ME, UO, KYO, STRANGER = (letter.encode() * 32 for letter in "muks")
LAPTOP = {
    "lo": "127.0.0.1/8",
    "docker0": "172.17.0.1/16",
    "tun0": "10.8.0.2/24",
    "eth0": "169.254.7.7/16",
    "wlan0": "10.0.0.5/24",
}


def interfaces(*addresses, pinned=None):
    return Interfaces(tuple(Interface("eth0", IPv4Interface(each)) for each in addresses), pinned)


def at(number):
    return Address(f"10.0.0.{number}", 4000)


def list_adapters(monkeypatch, adapters):
    def adapter(name, address):
        host, prefix = address.split("/")
        six = SimpleNamespace(ip=("fe80::1", 0, 1), network_prefix=64)
        four = SimpleNamespace(ip=host, network_prefix=int(prefix))
        return SimpleNamespace(nice_name=name, ips=[six, four])

    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter(*e) for e in adapters.items()])


@pytest.fixture
def laptop(monkeypatch):
    list_adapters(monkeypatch, LAPTOP)
    monkeypatch.setattr("net.lan.interfaces.can_bind", lambda host: True)
    monkeypatch.setattr("net.lan.interfaces.is_connected", lambda name: True)


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("10.0.0.2:4000", Address("10.0.0.2", 4000)),
        (" uo-laptop.local:65535\n", Address("uo-laptop.local", 65535)),
        ("Kitchen", None),
        ("Tea at 5:30", None),
        (":4000", None),
        ("10.0.0.2:", None),
    ],
)
def test_an_address_is_told_from_a_tables_name(text, address):
    assert parse_address(text) == address


@pytest.mark.parametrize("port", [0, 65536])
def test_an_impossible_port_is_refused(port):
    with pytest.raises(Refusal, match=f"no port {port}"):
        parse_address(f"10.0.0.2:{port}")


def test_a_friend_is_given_the_address_on_the_wifi(laptop):
    assert Interfaces.scan().hosts == (
        "10.0.0.5",
        "169.254.7.7",
        "10.8.0.2",
        "172.17.0.1",
        "127.0.0.1",
    )


@pytest.mark.parametrize(
    "name",
    ["bridge100", "utun4", "vmenet0", "lxdbr0", "Microsoft Wi-Fi Direct Virtual Adapter #2"],
)
@pytest.mark.parametrize("wifi", ["en0", "wlp2s0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
def test_a_virtual_interface_is_never_preferred_to_the_wifi(laptop, monkeypatch, name, wifi):
    list_adapters(monkeypatch, {name: "192.168.64.1/24", wifi: "10.0.0.5/24"})
    assert Interfaces.scan().best == "10.0.0.5"


def test_an_address_that_cannot_be_bound_is_left_out(monkeypatch):
    list_adapters(monkeypatch, {"Unplugged": "169.254.7.7/16", "lo": "127.0.0.1/8"})
    assert Interfaces.scan().hosts == ("127.0.0.1",)


def test_an_address_whose_prefix_windows_calls_illegal_is_left_out(laptop, monkeypatch):
    list_adapters(monkeypatch, {"Tunnel": "192.168.0.9/255", "Wi-Fi": "10.0.0.5/24"})
    assert Interfaces.scan().hosts == ("10.0.0.5",)


def test_a_pinned_address_is_the_only_one(laptop):
    assert Interfaces.choose("10.8.0.2").hosts == ("10.8.0.2",)


@pytest.mark.parametrize("address", ["10.0.0.6", "fe80::1"])
def test_an_address_that_the_machine_lacks_is_refused_with_those_it_has(laptop, address):
    with pytest.raises(Refusal, match=r"one of these: 10\.0\.0\.5"):
        Interfaces.choose(address)


@pytest.mark.parametrize(
    ("host", "near"),
    [
        ("198.51.100.9", True),
        ("192.168.7.7", True),
        ("203.0.113.9", False),
        ("169.254.7.7", False),
        ("224.0.0.251", False),
        ("255.255.255.255", False),
        ("0.0.0.0", False),
        ("127.0.0.1", False),
    ],
)
def test_an_unverified_address_leads_only_to_our_own_subnets_and_to_home_networks(host, near):
    here = interfaces("198.51.100.2/24", "127.0.0.1/8")
    assert here.may_dial(host, from_this_machine=False) is near


def test_loopback_is_believed_from_this_machine():
    assert interfaces("10.0.0.5/24").may_dial("127.0.0.1", from_this_machine=True)


def test_a_node_pinned_to_loopback_dials_nothing_else():
    pinned = interfaces("127.0.0.1/8", pinned="127.0.0.1")
    assert not pinned.may_dial("192.168.1.2", from_this_machine=True)


def test_a_neighbour_on_loopback_is_on_the_senders_machine_and_a_public_one_is_ignored():
    hosts = {UO: (127, 0, 0, 1), KYO: (10, 0, 0, 2), STRANGER: (203, 0, 113, 9)}
    nodes = [Neighbour(key, bytes(host), 4000) for key, host in hosts.items()]
    routes = routes_to(nodes, "10.0.0.1", interfaces("10.0.0.5/24"))
    assert list(routes) == [(UO, at(1)), (KYO, at(2))]


def test_the_wifi_is_nearer_than_a_container_network(laptop):
    hosts = ["192.168.9.9", "172.17.0.1", "10.0.0.9"]
    assert sorted(hosts, key=Interfaces.scan().distance) == hosts[::-1]


def test_introductions_are_dialled_only_until_the_table_is_reached():
    book = AddressBook(ME, {UO: (at(1),), KYO: (at(2),)})
    assert book.routes() == {(UO, at(1)), (KYO, at(2))}
    book.wanted = frozenset({ME, UO})
    book.linked(UO, at(1))
    assert book.routes() == set()


def test_an_announcement_never_displaces_the_address_that_worked():
    book = AddressBook(ME, {})
    book.wanted = frozenset({UO})
    book.linked(UO, at(1))
    book.unlinked(UO)
    for number in range(2, 100):
        book.announced(UO, [at(number)])
    assert (UO, at(1)) in book.routes()
    assert len(book.routes()) == 1 + MAX_ADDRESSES
    assert book.contacts() == {UO: (at(1),)}


def test_unknown_announcers_are_few_and_never_displace_a_wanted_one():
    book = AddressBook(ME, {})
    book.wanted = frozenset({UO})
    book.announced(UO, [at(1)])
    for number in range(1000):
        book.announced(number.to_bytes(32), [at(2)])
    assert len(book.routes()) == 1 + MAX_UNKNOWN
    book.linked(UO, at(1))
    assert book.routes() == set()


def test_a_stranger_who_has_gone_is_forgotten():
    book = AddressBook(ME, {})
    book.linked(STRANGER, at(9))
    book.set_neighbours(STRANGER, [(KYO, at(2))])
    assert book.routes() == set()
    book.unlinked(STRANGER)
    book.wanted = frozenset({STRANGER})
    assert book.contacts() == {}
