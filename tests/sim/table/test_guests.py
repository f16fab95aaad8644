"""People on phones: whole players, whose machine speaks for them."""

from dataclasses import replace

import pytest

from daifugo.errors import Refusal
from net.api import intents
from net.api.news import Closed, Said, Went
from net.api.snapshot import Outcome, Phase
from net.node.people import SILENT_AFTER
from tests.sim.person import Person
from tests.sim.succession.scenes import carry_on
from tests.sim.table.scenes import BY_HAND, move_for, player

STAYS = replace(BY_HAND, stays=True)
THE_TABLE = replace(STAYS, watch=True)
NAMES = ("Aino", "Eero", "Ilta", "Onni")


def family(world, count=4, plays=True, **settings):
    """A laptop that is only the table, and its phones, in the lobby."""
    (laptop,) = world.table_of(1, THE_TABLE, start_at=None, **settings)
    world.until(lambda: laptop.snapshot.phase is Phase.LOBBY)
    phones = [laptop.add_guest(name, plays=plays) for name in NAMES[:count]]
    world.until(lambda: len(laptop.snapshot.players) == count)
    return laptop, phones


def to_the_turn_of(world, phone, others):
    def due():
        move_for(others)
        shown = phone.snapshot
        if shown.decision and not shown.round.pile:
            move_for([phone])
        return phone.snapshot.decision

    world.until(due)


def test_a_laptop_is_the_steward_of_a_match_that_only_its_phones_play(world):
    laptop, phones = family(world, rounds=2)
    with pytest.raises(Refusal, match="Only Tohru"):
        phones[0].act(intents.Finish())
    laptop.act(intents.GetReady())
    world.until(lambda: laptop.snapshot.phase is Phase.OVER)
    assert set(laptop.snapshot.scores) == set(NAMES) and laptop.snapshot.steward == "Tohru"
    assert {it.owner for it in laptop.snapshot.players} == {"Tohru"}
    assert all(len(it.heard(Closed)) == 2 for it in phones)


def test_the_table_goes_on_without_a_sleeping_phone_which_wakes_to_the_same_hand(world):
    laptop, (aino, *others) = family(world, plays=False)
    laptop.act(intents.GetReady())
    to_the_turn_of(world, aino, others)
    hand = aino.snapshot.view.hand
    aino.lock()
    waited = world.until(lambda: laptop.heard(Went))
    assert laptop.heard(Went) == [Went("Aino", "away")] and waited > SILENT_AFTER
    assert laptop.snapshot.round.turn != aino.snapshot.view.seat
    aino.unlock()
    world.until(lambda: not player(laptop, "Aino").away)
    assert aino.snapshot.view.hand == hand


def test_the_table_waits_when_every_phone_has_been_put_down(world):
    laptop, phones = family(world, plays=False)
    laptop.act(intents.GetReady())
    to_the_turn_of(world, phones[0], phones[1:])
    for phone in phones:
        phone.lock()
    world.run(60)
    assert not laptop.heard(Went) and phones[0].snapshot.decision


def test_a_locked_phone_keeps_its_seat_while_nobody_waits_for_it(world):
    laptop, (aino, *others) = family(world, plays=False)
    laptop.act(intents.GetReady())
    to_the_turn_of(world, aino, others)
    others[0].lock()
    world.run(60)
    assert not laptop.heard(Went) and not player(laptop, "Eero").linked


def test_phones_have_the_same_hands_when_their_laptop_starts_again(world):
    laptop, phones = family(world, plays=False)
    laptop.act(intents.GetReady())
    to_the_turn_of(world, phones[0], phones[1:])
    hands = [it.snapshot.view.hand for it in phones]
    laptop.kill()
    laptop.start()
    world.until(lambda: all(it.snapshot.view for it in phones))
    assert [it.snapshot.view.hand for it in phones] == hands and phones[0].snapshot.decision


def test_a_guest_who_quit_gets_their_score_back_but_nobody_gets_their_hand(world):
    laptop, (aino, *others) = family(world, plays=False)
    laptop.act(intents.GetReady())
    to_the_turn_of(world, aino, others)
    aino.act(intents.Quit())
    world.until(lambda: aino.snapshot.ending)
    assert aino.snapshot.ending.outcome is Outcome.LEFT
    with pytest.raises(Refusal, match="taken"):
        laptop.add_guest("aino")
    world.until(lambda: move_for(others) or laptop.heard(Closed))
    assert laptop.add_guest("Aino").number == aino.number


def test_two_phones_cannot_take_one_name_at_once(world):
    laptop, _ = family(world, 1)
    laptop.add_guest("Mika")
    with pytest.raises(Refusal, match="taken"):
        laptop.add_guest("MIKA")


def test_the_one_player_whose_hand_a_laptop_lacks_is_told_so(world):
    laptop, kyo = world.table_of(2, STAYS, start_at=4, kinds={0: Person, 1: Person})
    world.until(lambda: len(laptop.snapshot.players) == 2)
    phones = [laptop.add_guest(name) for name in NAMES[:2]]
    world.until(lambda: kyo.snapshot.phase is Phase.PLAYING)
    assert kyo.snapshot.exposed_to == "Tohru"
    assert not any(it.snapshot.exposed_to for it in (laptop, *phones))
    phones[0].act(intents.Say("hei"))
    world.until(lambda: kyo.heard(Said))
    assert kyo.heard(Said) == phones[1].heard(Said) == [Said("Aino", "hei")]


def test_guests_go_with_their_laptop_to_a_successor_and_are_in_its_first_deal(world):
    laptop, kyo = world.table_of(2, STAYS, start_at=4, kinds={0: Person, 1: Person})
    world.until(lambda: len(laptop.snapshot.players) == 2)
    phones = [laptop.add_guest(name) for name in NAMES[:2]]
    world.until(lambda: laptop.table.played == 1 and laptop.snapshot.phase is Phase.PLAYING)
    kyo.kill()
    carry_on(world, laptop)
    world.until(lambda: laptop.table.results)
    assert {"Tohru", "Aino", "Eero"} < set(laptop.table.results[0].seats)
    assert [it.result.number for it in phones[1].heard(Closed)] == [1, 2]
