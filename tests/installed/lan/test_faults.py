"""A match goes on, with the same hands, whatever happens to its machines."""

import signal

import pytest

from net.lan.ticker import SLEEP_GAP
from tests.installed.lan.players import agree_on_a_host, host_and_rest, story
from tests.installed.lan.test_meeting import verified

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("short_deck")]


def hand(person):
    return person.last("hand", "cards")


def mid_round(party, machines, *settings, **how):
    people = party.seat(machines, "--rounds", 1, *settings, **how)
    party.play_into_round(people)
    return people


def hear_each_other(party, people, words):
    """Chat goes straight to every peer and is not sent again, so it shows the mesh to be whole."""

    def unheard():
        return [
            speaker
            for speaker in people
            for hearer in people
            if {"event": "chat", "player": speaker.name, "text": words} not in hearer.events
        ]

    for _ in range(120):
        if not (speakers := set(unheard())):
            return
        for speaker in speakers:
            speaker.type(f"say {words}")
        party.idle(0.3)
    pytest.fail(f"not everyone hears everyone: {people}")


def test_a_killed_host_is_replaced_and_a_bare_join_brings_it_back_to_its_hand(party, machines):
    host, rest = host_and_rest(mid_round(party, machines(4)))
    party.kill(host)
    party.wait(lambda: agree_on_a_host(rest))

    back = party.come_back(host)
    party.wait(lambda: len(story(back)) >= len(story(host)) and back.last("turn", "player"))
    assert (story(back), hand(back)) == (story(host), hand(host))
    assert verified(party.finish([*rest, back])) == [True]


def test_the_table_plays_on_without_a_host_who_never_comes_back(party, machines):
    host, rest = host_and_rest(mid_round(party, machines(3), "--grace", 1))
    party.kill(host)
    (result,) = party.finish(rest)
    assert result["verified"] and result["scores"][host.name] == 3 - result["order"].index(
        host.name
    )


def test_a_host_whose_cable_is_pulled_is_replaced_and_finds_the_table_again(party, machines):
    people = mid_round(party, machines(3))
    host, rest = host_and_rest(people)
    host.machine.pull_cable()
    party.wait(lambda: agree_on_a_host(rest) and host.all("paused"))
    host.machine.mend_cable()
    assert verified(party.finish(people)) == [True]


def test_three_go_on_while_two_wait_and_all_agree_when_the_split_heals(party, machines):
    people = mid_round(party, machines(5))
    host, rest = host_and_rest(people)
    rest.sort(key=lambda person: bool(person.moves))
    two, three = [host, rest[0]], rest[1:]
    before = story(host)
    for person in two:
        person.machine.go_to("far")
    party.wait(lambda: agree_on_a_host(three) and all(person.all("paused") for person in two))
    assert set(host.last("paused", "waiting_for")) == {person.name for person in three}

    # Whoever is to move does so. It counts only if they are among the three.
    (mover,) = (person for person in people if person.moves)
    mover.act()
    if mover in three:
        party.wait(lambda: all(len(story(person)) > len(before) for person in three))
    party.idle(3)
    assert [story(person) for person in two] == [before, before]

    for person in two:
        person.machine.go_to("near")
    assert verified(party.finish(people)) == [True]


def test_a_host_that_sleeps_behind_a_closed_lid_wakes_to_the_same_round(party, machines):
    people = mid_round(party, machines(3))
    host, rest = host_and_rest(people)
    host.process.send_signal(signal.SIGSTOP)
    party.idle(SLEEP_GAP + 0.5)
    party.wait(lambda: agree_on_a_host(rest))
    host.process.send_signal(signal.SIGCONT)
    assert verified(party.finish(people)) == [True]


def test_the_table_is_found_again_when_one_address_changes_and_when_all_do(party, machines):
    people = mid_round(party, machines(3))
    host, _ = host_and_rest(people)
    host.machine.move_to(50)
    hear_each_other(party, people, "one moved")
    for number, person in enumerate(people, start=100):
        person.machine.move_to(number)
    assert verified(party.finish(people)) == [True]
    for person in people:
        assert person.last("table", "address").startswith(f"{person.machine.host}:")
    assert [log.read_text() for log in party.folder.glob("*/daifugo.log")] == []


@pytest.mark.parametrize("mdns", [True, False], ids=["new addresses", "multicast blocked"])
def test_after_a_power_cut_the_match_resumes_with_the_same_hands(party, machines, mdns):
    laptops = machines(3)
    for laptop in () if mdns else laptops:
        laptop.block_multicast()
    before = mid_round(party, laptops, by_address=not mdns)
    hear_each_other(party, before, "all here")
    party.kill(*before)
    for number, laptop in enumerate(laptops if mdns else (), start=100):
        laptop.move_to(number)

    after = [party.come_back(person) for person in before]
    party.wait(lambda: all(len(story(person)) >= len(story(before[0])) for person in after))
    party.come_to_rest(after)
    assert [(story(p), hand(p)) for p in after] == [(story(p), hand(p)) for p in before]
    assert verified(party.finish(after)) == [True]
    assert mdns or all(laptop.dropped() for laptop in laptops)
