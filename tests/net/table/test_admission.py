"""Knocking, kicks, and a steward who is idle."""

import pytest

from daifugo.errors import Refusal
from net.deal.playing import has_been_led
from net.protocol import member_acts as acts
from net.protocol.deal_acts import Reveal
from net.table.membership import REMEMBERED
from net.table.state import Presence
from tests.net.table.log import Log, key, who

KINDS = {"a script's": {}, "a person's": {"attended": True}, "a private": {"private": True}}


def table_of(people, **settings):
    founder, *others = people.split()
    log = Log(founder, **settings)
    for name in others:
        if not log.table.lets_in(who(name).node):
            log.act(founder, acts.Admit, who(name).node)
        log.join(name)
    return log


@pytest.mark.parametrize(
    ("kind", "in_the_lobby", "later"),
    [("a script's", True, True), ("a person's", True, False), ("a private", False, False)],
)
def test_who_comes_in_without_knocking(kind, in_the_lobby, later):
    log = table_of("Ann Bo", **KINDS[kind])
    assert log.table.lets_in(key("Cy")) == in_the_lobby
    log.begin()
    assert log.table.lets_in(key("Cy")) == later
    log.act("Bo", acts.Leave)
    log.join("Bo")


@pytest.mark.parametrize("watch", [False, True])
def test_after_the_start_a_newcomer_waits_for_any_player(watch):
    log = table_of("Ann Bo", attended=True)
    log.begin()
    with pytest.raises(Refusal):
        log.join("Cy", watch=watch)
    log.act("Bo", acts.Admit, key("Cy"))
    log.join("Cy", watch=watch)


def test_someone_who_only_looked_into_the_lobby_knocks_later():
    log = table_of("Ann Bo Cy", attended=True)
    log.act("Cy", acts.Leave)
    log.begin()
    assert not log.table.lets_in(key("Cy"))


@pytest.mark.parametrize("kind", KINDS)
def test_a_kick_withdraws_admission_at_any_table(kind):
    log = table_of("Ann Bo Cy", **KINDS[kind])
    log.play(until=lambda: has_been_led(log.deal))
    log.kick("Cy", by="Ann Bo")
    assert log.presence("Cy") is Presence.SEATED
    log.play()
    assert log.presence("Cy") is Presence.KICKED and not log.table.lets_in(key("Cy"))
    assert not log.successor("Ann").table.lets_in(key("Cy"))
    log.act("Ann", acts.Admit, key("Cy"))
    log.join("Cy")


def test_a_kicked_player_lets_nobody_in_while_their_hand_is_played_out():
    log = table_of("Ann Bo Cy", attended=True)
    log.begin()
    log.kick("Cy", by="Ann Bo")
    with pytest.raises(Refusal):
        log.act("Cy", acts.Admit, key("Di"))
    with pytest.raises(Refusal):
        log.join("Cy1")


@pytest.mark.parametrize("in_a_round", [False, True])
def test_a_kicked_owner_keeps_serving_guests_but_has_no_seat_and_no_say(in_a_round):
    log = table_of("Ann Ann1 Bo Cy")
    if in_a_round:
        log.begin()
    log.kick("Ann", by="Bo Cy")
    log.play()
    assert log.presence("Ann") is Presence.WATCHING and log.presence("Ann1") is Presence.SEATED
    assert log.table.stewards == (who("Ann1"),)
    with pytest.raises(Refusal):
        log.join("Ann")
    log.act("Ann", acts.Leave)
    log.join("Ann")
    log.join("Ann1")
    assert log.presence("Ann") is Presence.WATCHING and log.presence("Ann1") is Presence.SEATED
    log.act("Ann1", acts.Leave)
    log.play()
    assert not log.table.lets_in(key("Ann"))


def test_one_machines_phones_cannot_outvote_the_other_machines():
    log = table_of("Ann Ann1 Ann2 Ann3 Bo Cy")
    log.kick("Cy", by="Ann Ann1 Ann2 Ann3")
    assert log.presence("Cy") is Presence.SEATED
    log.kick("Cy", by="Bo")
    assert log.presence("Cy") is Presence.KICKED


@pytest.mark.parametrize("watch", [False, True])
def test_one_person_cannot_remove_the_founder_alone(watch):
    log = table_of("Ann Bo", found={"watch": watch})
    with pytest.raises(Refusal, match="alone"):
        log.kick("Ann", by="Bo")


def test_whoever_waits_for_the_steward_can_turn_the_timer_on_and_then_has_the_say():
    log = table_of("Ann Bo")
    log.play(until=lambda: log.deal.round.turn == log.deal.seat_of(who("Bo")))
    with pytest.raises(Refusal, match="Only Ann"):
        log.act("Bo", acts.SetTurnTimer, 30.0)
    log.play(until=lambda: log.deal.round.turn == log.deal.seat_of(who("Ann")))
    log.act("Bo", acts.SetTurnTimer, 30.0)
    log.play()
    log.ready("Ann", unasked=True)
    log.act("Bo", acts.FinishMatch)
    log.act("Ann", acts.SetHints, False)
    assert log.table.over and log.table.stewards == (who("Ann"),)


def test_only_the_steward_forbids_hints():
    log = table_of("Ann Bo")
    with pytest.raises(Refusal, match="Only Ann"):
        log.act("Bo", acts.SetHints, False)
    log.act("Ann", acts.SetHints, False)
    assert not log.table.settings.hints


def visit(log, count):
    for number in range(count):
        name = "Visitor " + "".join("abcdefghij"[int(digit)] for digit in str(number))
        log.join(name, watch=True)
        log.act(name, acts.Leave)


def test_fresh_keys_cannot_grow_the_table():
    log = table_of("Ann Bo")
    visit(log, 2 * REMEMBERED)
    assert len(log.table.people) == len(log.table.machines) <= REMEMBERED + 3


def test_a_machine_that_owes_a_seed_is_not_forgotten_when_a_rematch_clears_the_scores():
    log = table_of("Ann Bo Cy", rounds=1)
    log.play()
    deal = log.table.last_deal
    log.act("Cy", acts.Leave)
    log.ready("Ann Bo")
    visit(log, REMEMBERED + 2)
    log.send(Reveal(deal.number, deal.seat_of(who("Cy")), bytes(32)))
    assert log.presence("Cy") is Presence.BANNED
