"""Rounds that one person played with bots never count against another."""

from dataclasses import replace

import pytest

from net.api.news import Closed, MatchEnded
from tests.sim.succession.scenes import carry_on, into_round, is_paused, notices, together
from tests.sim.world import AUTOPLAY

STAYS = replace(AUTOPLAY, stays=True, pace=0.4)


def play_alone(world, machine, rounds):
    carry_on(world, machine)
    world.until(lambda: len(machine.table.results) == rounds)


def test_whoever_only_waited_stays_at_their_table_with_their_hand(world):
    tohru, kyo = into_round(world, world.table_of(2, player_options=STAYS), 2)
    lineage, scores = tohru.disk.lineage, tohru.table.scores
    cuts = world.network.isolate([kyo])
    play_alone(world, kyo, 4)
    assert is_paused(tohru)
    deal = tohru.table.deal.number
    world.network.heal(cuts)
    assert together(world, [tohru, kyo]) == lineage
    assert tohru.table.scores == scores and tohru.table.deal.number == deal
    world.until(lambda: len(tohru.heard(Closed)) == 2)
    (side,) = kyo.side_matches
    assert side.after == 1 and side.played >= 5 and "as a match of their own" in notices(kyo)


def test_a_side_match_that_was_played_to_its_end_gives_way_too(world):
    tohru, kyo = into_round(world, world.table_of(2, player_options=STAYS, rounds=3), 2)
    cuts = world.network.isolate([kyo])
    play_alone(world, kyo, 2)
    assert kyo.table.over
    world.network.heal(cuts)
    world.until(lambda: tohru.table.over and kyo.table.id == tohru.table.id and kyo.table.over)
    assert all({"Tohru", "Kyo"} < set(it.seats) for it in tohru.table.results)
    assert kyo.heard(MatchEnded)[-1] == tohru.heard(MatchEnded)[-1]


@pytest.mark.parametrize("rounds", [(1, 3), (2, 2)])
def test_two_who_both_played_alone_go_on_from_their_last_result_together(world, rounds):
    machines = into_round(world, world.table_of(2, player_options=STAYS), 2)
    scores = machines[0].table.scores
    cuts = world.network.isolate(machines[:1])
    for machine, count in zip(machines, rounds, strict=True):
        play_alone(world, machine, count)
    world.network.heal(cuts)
    together(world, machines)
    for machine in machines:
        assert dict(machine.table.heritage.standing.scores) == scores
        assert [side.after for side in machine.side_matches] == [1]
    world.until(lambda: machines[0].table.results)
    assert {"Tohru", "Kyo"} < set(machines[0].table.results[0].seats)


def test_a_player_who_has_lost_their_file_is_not_left_outside_a_side_match(world):
    tohru, kyo = into_round(world, world.table_of(2, player_options=STAYS), 2)
    tohru.lose_the_file()
    play_alone(world, kyo, 2)
    tohru.start()
    together(world, [tohru, kyo])
    assert tohru.table.heritage.standing.played == 1 and kyo.side_matches
