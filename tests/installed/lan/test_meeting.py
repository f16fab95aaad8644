"""People find each other and play, on a good network and on awkward ones."""

import json

import pytest

from tests.installed.lan.players import NAMES, story

pytestmark = pytest.mark.slow

AUTOPLAY = ("--autoplay",)


def verified(results):
    return [result["verified"] for result in results]


def test_five_machines_given_no_address_play_four_rounds_and_the_poor_man_hosts(
    party, machines, short_deck
):
    people = party.seat(machines(5), "--rounds", 4, each=AUTOPLAY)
    results = party.finish(people, by_hand=False)

    assert all(story(person) == story(people[0]) for person in people)
    assert [result["number"] for result in results] == [1, 2, 3, 4]
    assert verified(results) == [True] * 4
    assert all(sorted(result["order"]) == sorted(NAMES[:5]) for result in results)
    poor_men = [result["order"][-1] for result in results[:3]]
    later_rounds = people[0].all("round")[1:]
    assert [deal["host"] for deal in later_rounds] == poor_men
    assert [deal["dealer"] for deal in later_rounds] == poor_men


def test_two_tables_on_one_network_do_not_mix(party, machines, short_deck):
    one, two, visitor = machines(3)
    kitchen = party.seat([one, two], "--rounds", 1, table="Kitchen")
    attic = party.seat([two, one], "--rounds", 1, table="Attic", names=NAMES[2:])
    party.play_into_round(kitchen)
    party.play_into_round(attic)

    listed = [
        json.loads(line) for line in party.ask(visitor, "tables", "--json").stdout.splitlines()
    ]
    assert [table["table"] for table in listed] == ["Attic", "Kitchen"]
    for table, people in zip(listed, (attic, kitchen), strict=True):
        names = {person.name for person in people}
        assert set(table["players"]) & set(NAMES) == names
        assert table["address"] in [person.last("table", "address") for person in people]
        assert table["rules"] == "finnish"
        (result,) = party.finish(people)
        assert result["verified"] and set(result["order"]) & set(NAMES) == names


def test_terminals_on_one_machine_need_no_network(party, short_deck):
    laptop = party.network.machine(online=False)
    people = party.seat([laptop] * 3, "--rounds", 1, each=AUTOPLAY)
    assert verified(party.finish(people, by_hand=False)) == [True]


def test_a_table_opened_before_the_wifi_came_up_is_found_afterwards(party):
    laptop, other = party.network.machine(online=False), party.network.machine()
    founder = party.daifugo("Uo", laptop, "new")
    party.wait(lambda: founder.host)
    guest = party.daifugo("Kyo", other, "join")
    party.network.plug_in(laptop)
    party.wait(lambda: guest.last("table", "players") == founder.last("table", "players"))
    assert founder.last("table", "players") == ["Uo", "Kyo"]
    assert founder.last("table", "address").startswith(f"{laptop.host}:")


def test_a_table_pinned_to_loopback_is_seen_only_on_its_own_machine(party, machines):
    here, there = machines(2)
    founder = party.daifugo("Uo", here, "new", "--interface", "127.0.0.1")
    party.wait(lambda: founder.host)
    assert json.loads(party.ask(here, "tables", "--json").stdout)["players"] == ["Uo"]
    assert party.ask(there, "tables", "--json").stdout == ""


def test_a_machine_that_takes_no_connections_is_linked_to_everyone(party, machines, short_deck):
    founder, walled, other = machines(3)
    walled.block_connections()
    people = party.seat([founder, walled, other], "--rounds", 1)
    party.play_into_round(people)
    # Without the founder, the other two are a majority only if they have their own link.
    party.kill(people[0])
    party.wait(lambda: people[1].host == people[2].host != people[0].name)
    people[0] = party.come_back(people[0])
    assert verified(party.finish(people)) == [True]


def test_a_match_survives_ten_percent_packet_loss(party, machines):
    laptops = machines(3)
    for laptop in laptops:
        laptop.drop_incoming("numgen random mod 10 == 0")
    people = party.seat(laptops, "--rounds", 1, each=AUTOPLAY)
    assert verified(party.finish(people, by_hand=False)) == [True]
    assert sum(laptop.dropped() for laptop in laptops) > 10
