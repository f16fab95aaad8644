"""When two tables of a match meet, the right one goes on, and nothing that was shown is lost."""

from dataclasses import replace

import pytest

from net.api.news import Closed, MatchEnded
from tests.sim.succession.kept import IN_A_SIDE_MATCH, IN_THE_MATCH
from tests.sim.succession.scenes import carry_on, into_round, is_paused, notices, shown, together


def loner_and_rest(world, people=3, **settings):
    """One is cut off in round 2 and carries on. Both sides have played two more rounds."""
    *rest, loner = into_round(world, world.table_of(people, bots=1, **settings), 2)
    world.network.isolate([loner])
    carry_on(world, loner)
    world.until(lambda: min(loner.table.played, rest[0].table.played) >= 3)
    return loner, rest


def test_one_who_carried_on_alone_goes_back_and_keeps_those_rounds(world):
    loner, rest = loner_and_rest(world)
    world.network.heal()
    assert len(together(world, [loner, *rest])) == 1
    (side,) = loner.side_matches
    assert side.after == 1 and shown(loner).count(IN_A_SIDE_MATCH) == side.played - 1 >= 2
    assert shown(loner)[0] == IN_THE_MATCH
    scores = loner.heard(Closed)[0].result.scores
    assert dict(side.inherited) == {name: score for name, score in scores.items() if score}
    assert "You go back to" in notices(loner) and "stay in your history" in notices(loner)


def test_a_short_pause_does_not_cost_the_others_their_rounds(world):
    loner, (tohru, kyo) = loner_and_rest(world)
    kyo.kill()
    world.until(lambda: is_paused(tohru))
    world.network.heal()
    world.run(4)
    kyo.start()
    assert len(together(world, [loner, tohru, kyo])) == 1
    assert set(shown(tohru)) == {IN_THE_MATCH} and not tohru.side_matches
    assert shown(loner)[:3] == [IN_THE_MATCH, IN_A_SIDE_MATCH, IN_A_SIDE_MATCH]


def test_on_a_tie_the_founder_goes_back_to_their_vote_and_their_hand(world):
    tohru, kyo = into_round(world, world.table_of(2, bots=2), 1)
    world.until(lambda: tohru.table.machines[tohru.key].latest > kyo.node.replica.machine.applied)
    world.network.isolate([kyo])
    carry_on(world, kyo)
    kyo.kill()
    world.network.heal()
    kyo.start()
    assert len(together(world, [tohru, kyo])) == 1
    world.until(lambda: tohru.table.played == 1)
    assert tohru.table.results[0].verified and tohru.table.last_deal.number == 1


@pytest.mark.parametrize("busy", [0, 1], ids=["the first half", "the second half"])
def test_of_two_equal_halves_the_one_with_more_rounds_goes_on(world, busy):
    machines = into_round(world, world.table_of(4), 1)
    halves = [machines[:2], machines[2:]]
    world.network.isolate(halves[0])
    winner = carry_on(world, halves[busy][0])
    world.until(lambda: halves[busy][1].table.played >= 2)
    carry_on(world, halves[1 - busy][0])
    world.until(lambda: halves[1 - busy][1].table.played >= 1)
    world.network.heal()
    assert together(world, machines) == winner
    assert all(IN_A_SIDE_MATCH in shown(it) for it in halves[1 - busy])
    assert all(set(shown(it)) == {IN_THE_MATCH} for it in halves[busy])


def test_more_players_count_before_more_rounds(world):
    tohru, kyo, uo, hanajima = into_round(world, world.table_of(4), 1)
    hanajima.kill()
    world.network.isolate([uo])
    carry_on(world, uo)
    world.until(lambda: uo.table.played >= 2)
    pair = carry_on(world, tohru)
    together(world, [tohru, kyo])
    world.network.heal()
    assert together(world, [tohru, kyo, uo]) == pair


def test_a_result_that_only_one_saw_is_kept_and_does_not_undo_the_others_evening(world):
    machines = into_round(world, world.table_of(4), 1)
    world.until(lambda: any(it.table.played for it in machines))
    (witness,) = (it for it in machines if it.table.played)
    rest = [it for it in machines if it is not witness]
    world.network.cuts |= {(one, other) for one in machines for other in machines}
    world.until(lambda: not any(it.links for it in machines))
    witness.kill()
    for machine in rest:
        carry_on(world, machine)
    world.network.heal()
    successor = together(world, rest)
    witness.start()
    assert together(world, machines) == successor
    assert shown(witness)[0] == IN_A_SIDE_MATCH


def test_one_who_finished_alone_can_still_go_back_to_the_others(world):
    *rest, loner = into_round(world, world.table_of(3, bots=1, rounds=2, grace=1.0), 1)
    loner.kill()
    world.until(lambda: loner.who not in rest[0].table.seated)
    for machine in rest:
        machine.kill()
    loner.start()
    carry_on(world, loner)
    world.until(lambda: loner.ending)
    loner.player_options = replace(loner.player_options, stays=True)
    loner.news.clear()
    loner.start()
    world.until(lambda: loner.heard(MatchEnded))
    for machine in rest:
        machine.start()
    assert len(together(world, [*rest, loner])) == 1
    assert [(it.after, it.played) for it in loner.side_matches] == [(0, 2)]
    world.until(lambda: rest[0].ending and len(loner.heard(MatchEnded)) == 2)
    assert loner.heard(MatchEnded)[1] == rest[0].heard(MatchEnded)[0]
