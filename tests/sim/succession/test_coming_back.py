"""Everyone gets back: to a match that has ended, to a table that is paused, or to its successor."""

from dataclasses import replace

import pytest

from net.api.intents import LetIn, Quit
from net.api.news import Closed, MatchEnded, Paused
from net.api.player_options import PlayerOptions
from net.api.snapshot import Outcome, Phase
from net.protocol.member_acts import FoundTable
from net.table.founding import heritage_of
from net.wire.codec import VERSION
from tests.sim.succession.kept import IN_THE_MATCH
from tests.sim.succession.scenes import carry_on, into_round, is_paused, notices, shown, together


def ended_without_the_last(world, people, **settings):
    *rest, sleeper = into_round(world, world.table_of(people, rounds=1, **settings), 1)
    sleeper.kill()
    world.until(lambda: all(it.ending for it in rest))
    return sleeper, rest


def test_one_friend_can_give_the_end_to_whoever_slept_through_it(world):
    sleeper, (friend, *_) = ended_without_the_last(world, 4)
    sleeper.start()
    world.until(lambda: is_paused(sleeper))
    friend.start()
    world.until(lambda: sleeper.ending and friend.ending, within=30)
    assert sleeper.ending.outcome is friend.ending.outcome is Outcome.FINISHED
    assert sleeper.heard(Closed)[-1] == friend.heard(Closed)[0]
    assert sleeper.heard(MatchEnded)[0] == friend.heard(MatchEnded)[0]


def test_a_resumed_end_stays_open_for_some_seconds_unless_you_quit(world):
    _, (friend, other) = ended_without_the_last(world, 3)
    friend.start()
    assert 9 < world.until(lambda: friend.ending) < 12
    other.start()
    world.run(1)
    assert other.snapshot.phase is Phase.OVER
    other.act(Quit())
    assert other.ending.outcome is Outcome.FINISHED


def paused_with_three_of_four(world):
    """Two went away one by one and are back. Of the two voters who were left, one has gone."""
    tohru, kyo, uo, hanajima = into_round(world, world.table_of(4), 1)
    for machine in (uo, hanajima):
        machine.kill()
        world.until(lambda it=machine: it.key not in tohru.table.voters)
    played = tohru.table.played
    world.until(lambda: min(tohru.table.played, kyo.table.played) >= played + 1)
    kyo.kill()
    world.until(lambda: is_paused(tohru))
    uo.start()
    hanajima.start()
    world.until(lambda: is_paused(uo) and is_paused(hanajima), within=10)
    return tohru, uo, hanajima


@pytest.mark.parametrize("who", [0, 1], ids=["the voter", "one who was away"])
def test_three_of_four_go_on_with_one_key_and_every_closed_round(world, who):
    machines = paused_with_three_of_four(world)
    played, scores = machines[0].table.played, machines[0].table.scores
    carry_on(world, machines[who])
    assert (machines[who].table.played, machines[who].table.scores) == (played, scores)
    together(world, machines)
    world.until(lambda: machines[0].table.played == played + 1)
    assert {it.name for it in machines} < set(machines[0].table.last_order)
    assert set(shown(machines[0])) == {IN_THE_MATCH}


def test_a_newcomer_is_told_of_the_pause_and_seated_after_it(world):
    tohru, kyo = into_round(world, world.table_of(2, bots=2), 1)
    kyo.kill()
    uo = world.add().start()
    world.run(30)
    (told,) = uo.heard(Paused)
    assert "You will be seated" in str(told.reason) and uo.snapshot.wait.reason == told.reason
    assert told.waiting_for == ("Kyo",)
    carry_on(world, tohru)
    together(world, [tohru, uo])


def test_whoever_wakes_after_the_others_carried_on_is_dealt_in_unasked_and_told(world):
    tohru, kyo = into_round(world, world.table_of(2, bots=2), 1)
    kyo.kill()
    carry_on(world, tohru)
    into_round(world, [tohru], 1)
    kyo.player_options = replace(kyo.player_options, autoplay=False)
    kyo.news.clear()
    kyo.start()
    world.until(lambda: len(kyo.disk.lineage) == 2 and kyo.snapshot.view)
    assert "You join Tohru there, from the next deal." in notices(kyo)


def test_a_private_tables_spectator_follows_it_to_its_successor(world):
    tohru, kyo = world.table_of(2, bots=2, private=True)
    uo = world.add(player_options=replace(tohru.player_options, watch=True)).start()
    for name in ("Kyo", "Uo"):
        world.until(lambda it=name: it in dict(tohru.snapshot.knocking))
        tohru.act(LetIn(name))
    into_round(world, [tohru, kyo, uo], 1)
    kyo.kill()
    carry_on(world, tohru)
    world.until(lambda: tohru.snapshot.spectators == ("Uo",), within=10)


def test_a_person_who_goes_on_with_a_stored_match_is_told_whom_to_wait_for(world):
    tohru, *_ = machines = into_round(world, world.table_of(3), 2)
    heritage = heritage_of(tohru.table, tohru.disk.lineage, tohru.node.replica.machine.applied)
    act = FoundTable("Tohru", tohru.table.settings, heritage, VERSION)
    for machine in machines:
        machine.lose_the_file()
    tohru.player_options = PlayerOptions(stays=True)
    tohru.start().call("found_successor", act)
    world.run(10)
    assert "Ask Kyo, Uo to type" in notices(tohru) and tohru.table.deal is None
