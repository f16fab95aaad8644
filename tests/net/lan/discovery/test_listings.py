"""A table seen from outside: its description, a probe, and the browser's list."""

import asyncio
import random
from dataclasses import replace

import msgspec
import pytest

from daifugo.rules.ruleset import PRESETS, Rules
from net.api.snapshot import Phase, Player, Snapshot
from net.lan import ticker
from net.lan.address import Address, Sighting
from net.lan.discovery import browser as browsing
from net.lan.discovery.browser import MAX_UNCONFIRMED, Browser
from net.lan.discovery.listing import Listing
from net.lan.discovery.probe import Failure, Unreachable, probe
from net.lan.discovery.service import Discovery
from net.lan.endpoint import describe_table
from net.lan.interfaces import LOOPBACK, Interfaces
from net.lan.links.channel import PREFACE
from net.lan.links.frames import MAX_EARLY_FRAME, frame
from net.lan.links.messages import MAX_SUMMARY, Preface
from net.protocol.settings import Settings
from net.wire.codec import pack
from tests.daifugo.random_rules import any_rules
from tests.net.lan.members import MATCH, PATIENCE, lobby, until
from tests.net.lan.test_addresses import interfaces

NODE = b"n" * 32


def answer(**changes):
    info = msgspec.structs.replace(describe_table(lobby(), MATCH, NODE), **changes)
    return frame(PREFACE) + frame(pack(info))


async def failure_at(address, patience=PATIENCE):
    with pytest.raises(Unreachable) as caught:
        await probe(address, patience)
    assert str(address) in str(caught.value.reason)
    return caught.value


def test_bots_take_no_seat_from_a_person():
    players = (Player("Uo"), Player("Ace", bot=True))
    snapshot = replace(lobby(), phase=Phase.PLAYING, players=players, newcomers=("Kyo",))
    info = describe_table(snapshot, MATCH, NODE)
    assert (info.players, info.free_seats, info.started) == (("Uo", "Ace", "Kyo"), 5, True)


def test_two_decks_have_twelve_seats():
    assert describe_table(replace(lobby(), rules=Rules(decks=2)), MATCH, NODE).free_seats == 11


@pytest.mark.parametrize(
    ("settings", "phase", "knock"),
    [
        ({"private": True}, Phase.LOBBY, True),
        ({"attended": True}, Phase.LOBBY, False),
        ({"attended": True}, Phase.PLAYING, True),
        ({}, Phase.PLAYING, False),
    ],
)
def test_a_probe_says_whether_to_knock_and_names_nobody_at_a_private_table(settings, phase, knock):
    shown = replace(lobby("Den", "Tohru"), settings=Settings("Den", (), **settings), phase=phase)
    info = describe_table(shown, MATCH, NODE)
    assert info.knock == knock
    assert (b"Tohru" in pack(info)) != ("private" in settings)


def test_rules_are_given_as_the_preset_and_what_differs():
    def summary(rules):
        return describe_table(replace(lobby(), rules=rules), MATCH, NODE).rules

    assert [summary(rules) for rules in PRESETS.values()] == list(PRESETS)
    assert summary(Rules.preset(count="exact")) == "finnish, count=exact"


def test_the_longest_description_fits_an_early_frame():
    longest = lobby("𝕏" * 24, *(letter * 24 for letter in "𝔸𝔹𝔻𝔼𝔽𝔾𝕀𝕁𝕂𝕃𝕄𝕆"))
    for seed in range(30):
        info = describe_table(replace(longest, rules=any_rules(random.Random(seed))), MATCH, NODE)
        assert len(info.rules) <= MAX_SUMMARY and info.rules.isascii()
        assert len(pack(info)) <= MAX_EARLY_FRAME


async def test_a_probe_learns_the_table_without_joining(lan):
    member = await lan.member(0)
    member.shown = lobby("台所", "Uo", "Kyo")
    contacts = {member.key: (member.address,)}
    assert await probe(member.address, PATIENCE) == Listing(
        MATCH, "台所", ("Uo", "Kyo"), "finnish", False, 5, False, member.address, contacts
    )
    assert not member.changes


async def test_a_node_that_is_at_no_table_says_so(lan):
    member = await lan.member(0)
    member.shown = Snapshot("Uo")
    assert (await failure_at(member.address)).failure is Failure.NO_TABLE


@pytest.mark.parametrize(
    ("version", "words"), [(1, "Its players need"), (2, "Its players need"), (4, "Upgrade yours")]
)
async def test_another_version_is_told_who_must_upgrade(lan, version, words):
    address = await lan.fake_server(frame(pack(Preface(version))))
    assert words in str((await failure_at(address)).reason)


@pytest.mark.parametrize(
    "reply",
    [
        b"HTTP/1.1 400 Bad Request\r\n\r\n",
        frame(PREFACE) + (3000).to_bytes(4),
        answer(name="\x1b[2J"),
        answer(players=("Uo\u202e",)),
        answer(name="x" * 25),
        answer(rules="\x1b]0;title\x07"),
        answer(free_seats=13),
    ],
    ids=range(7),
)
async def test_a_bad_description_is_not_a_table(lan, reply):
    assert (await failure_at(await lan.fake_server(reply))).failure is Failure.NOT_DAIFUGO


async def test_a_closed_port_and_a_silent_one_are_told_apart(lan):
    assert (await failure_at(lan.place(0).address)).failure is Failure.CLOSED_PORT
    assert (await failure_at(await lan.fake_server(b""), 0.05)).failure is Failure.SILENCE


@pytest.fixture
async def browser(monkeypatch):
    monkeypatch.setattr(browsing, "PROBE_INTERVAL", 0.01)
    monkeypatch.setattr(browsing, "QUICK_TIMEOUT", PATIENCE)
    async with Browser(LOOPBACK) as browser:
        yield browser


def addresses_watched():
    return sum(task.get_coro().__name__ == "_watch" for task in asyncio.all_tasks())


def announce(browser, *addresses):
    browser.consider(Sighting(None, None, addresses))


async def test_the_nodes_of_a_match_are_one_table(lan, browser):
    one, other, apart = await lan.member(0), await lan.member(1), lan.place(2, b"a" * 16)
    apart.shown = lobby("attic")
    announce(browser, one.address, other.address, (await apart.start()).address)
    await until(lambda: [len(table.contacts) for table in browser.tables] == [1, 2])
    assert [table.table for table in await browser.settle(0)] == ["attic", "Kitchen"]


async def test_a_finished_match_is_listed_apart_even_if_one_node_missed_the_end(lan, browser):
    sleeper, other = await lan.member(0), await lan.member(1)
    announce(browser, sleeper.address)
    assert await browser.wait_for(bool, PATIENCE)
    other.shown = replace(lobby(), phase=Phase.OVER)
    announce(browser, other.address)
    found = await browser.wait_for(lambda table: table.over, PATIENCE, finished_too=True)
    assert set(found.contacts) == {sleeper.key, other.key}
    assert not browser.tables and await browser.wait_for(bool, 0) is None


async def test_the_list_follows_the_table_and_lasts_while_any_node_answers(lan, browser):
    founder, other = await lan.member(0), await lan.member(1)
    announce(browser, founder.address)
    assert await browser.wait_for(lambda table: table.players == ("Uo",), PATIENCE)
    announce(browser, other.address)
    founder.shown = other.shown = lobby("Kitchen", "Uo", "Kyo")
    assert await browser.wait_for(lambda t: len(t.players) == len(t.contacts) == 2, PATIENCE)
    founder.shown = Snapshot("Uo")
    assert await browser.wait_for(lambda table: table.address == other.address, PATIENCE)
    other.shown = Snapshot("Kyo")
    await until(lambda: not browser.tables)
    assert await browser.wait_for(bool, 0) is None


async def test_records_that_lead_nowhere_are_few_and_hide_no_table(lan, browser):
    member = await lan.member(0)
    for _ in range(2 * MAX_UNCONFIRMED):
        announce(browser, await lan.fake_server(b""))
    announce(browser, member.address)
    assert (await browser.wait_for(bool, PATIENCE)).address == member.address
    await until(lambda: 0 < addresses_watched() <= MAX_UNCONFIRMED)


async def test_one_machine_cannot_fill_the_list(lan, browser):
    for number in range(40):
        announce(browser, await lan.fake_server(answer(match=number.to_bytes(16))))
    await until(lambda: len(browser.tables) == browsing.MAX_ON_A_HOST)
    await until(lambda: addresses_watched() == browsing.MAX_ON_A_HOST)


@pytest.mark.parametrize(
    ("reply", "words"), [(frame(pack(Preface(4))), "Upgrade yours"), (b"", "firewall")]
)
async def test_a_table_that_cannot_be_listed_is_explained_for_a_while(
    lan, monkeypatch, reply, words
):
    monkeypatch.setattr(Discovery, "unavailable", False)
    monkeypatch.setattr(ticker, "TICK", 0.005)
    monkeypatch.setattr(browsing, "QUICK_TIMEOUT", PATIENCE if reply else 0.01)
    told = []
    async with Browser(LOOPBACK, lambda: told.append(browser.trouble)) as browser:
        announce(browser, await lan.fake_server(reply))
        await until(lambda: len(told) == 2)
    assert words in str(told[0]) and told[1] is None


async def test_without_mdns_the_browser_says_to_join_by_address(browser):
    assert "Join by address" in str(browser.trouble)


async def test_a_table_announced_from_another_subnet_is_not_blamed_on_a_firewall(monkeypatch):
    async def no_route(address, _):
        raise Unreachable(Failure.NO_ROUTE, address)

    async def trouble_with(*hosts):
        async with Browser() as browser:
            announce(browser, *(Address(host, 4000) for host in hosts))
            await until(lambda: browser.trouble)
            return str(browser.trouble)

    monkeypatch.setattr(Discovery, "unavailable", False)
    monkeypatch.setattr(ticker, "TICK", 0.005)
    monkeypatch.setattr(browsing, "probe", no_route)
    monkeypatch.setattr(Interfaces, "scan", lambda pinned: interfaces("10.0.0.5/24"))
    assert "another network" in await trouble_with("10.0.1.9")
    assert "10.0.0.9:4000, but a firewall" in await trouble_with("10.0.0.9", "10.8.0.2")
