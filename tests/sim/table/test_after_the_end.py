"""The table outlives its match: chat, the rematch, and whoever slept through the end."""

from dataclasses import replace

import pytest

from daifugo.errors import Refusal
from net.api import intents
from net.api.news import MatchEnded, RematchBegan, Said
from net.api.snapshot import Outcome, Phase
from tests.sim.person import Person
from tests.sim.succession.scenes import carry_on, into_round, is_paused
from tests.sim.table.scenes import BY_HAND

STAYS = replace(BY_HAND, stays=True)


def people(world, count, **settings):
    kinds = dict.fromkeys(range(count), Person)
    return world.table_of(count, STAYS, kinds=kinds, **{"rounds": 1, **settings})


def at_the_end(world, count, **settings):
    machines = people(world, count, **settings)
    world.until(lambda: all(it.heard(MatchEnded) for it in machines))
    return machines


def test_people_stay_and_chat_until_they_quit(world):
    tohru, kyo, uo = at_the_end(world, 3)
    world.run(30)
    kyo.act(intents.Say("gg"))
    world.until(lambda: uo.heard(Said))
    for machine in (tohru, kyo, uo):
        assert machine.snapshot.phase is Phase.OVER and machine.snapshot.wait is None
        machine.act(intents.Quit())
        assert world.until(lambda it=machine: it.ending) < 2
        assert machine.ending.outcome is Outcome.FINISHED


def test_a_rematch_is_an_invitation_and_begins_when_all_have_accepted(world):
    tohru, kyo, uo = machines = at_the_end(world, 3)
    kyo.act(intents.Rematch())
    world.run(5)
    assert all(it.snapshot.rematch == ("Kyo",) for it in machines)
    uo.act(intents.Rematch())
    tohru.act(intents.Rematch())
    world.until(lambda: all(it.heard(RematchBegan) for it in machines))
    shown = uo.snapshot
    assert (shown.game, shown.scores, shown.results, shown.steward) == (1, {}, (), "Tohru")
    world.until(lambda: all(len(it.heard(MatchEnded)) == 2 for it in machines))
    assert [it.number for it in uo.snapshot.results] == [1]


def test_a_rematch_can_begin_without_someone_who_does_not_answer(world):
    tohru, kyo, uo = at_the_end(world, 3)
    tohru.act(intents.Rematch())
    world.run(1)
    with pytest.raises(Refusal, match="Too few"):
        tohru.act(intents.GetReady())
    kyo.act(intents.Rematch())
    world.run(1)
    tohru.act(intents.GetReady())
    world.until(lambda: uo.snapshot.phase is Phase.PLAYING)
    assert uo.snapshot.spectators == ("Uo",)


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("rematch", [False, True])
def test_a_sleeper_wakes_to_the_result_and_to_any_rematch(world, restarts, rematch):
    tohru, kyo, uo = into_round(world, people(world, 3), 1)
    cuts = world.network.isolate([uo])
    world.until(lambda: tohru.heard(MatchEnded) and kyo.heard(MatchEnded))
    if rematch:
        tohru.act(intents.Rematch())
        kyo.act(intents.Rematch())
        tohru.idle_until = float("inf")
        world.until(lambda: tohru.snapshot.game == 1)
    if restarts:
        uo.kill()
        uo.start()
    world.network.heal(cuts)
    world.until(lambda: uo.who in uo.table.seated and uo.heard(MatchEnded))
    assert uo.heard(MatchEnded) == tohru.heard(MatchEnded)
    assert len(uo.heard(RematchBegan)) == uo.snapshot.game == rematch
    with pytest.raises(Refusal, match="not paused"):
        uo.act(intents.CarryOn())


def test_a_finished_table_pauses_only_for_a_rematch_which_can_then_be_carried_on(world):
    tohru, kyo = at_the_end(world, 2)
    kyo.kill()
    world.run(10)
    assert not is_paused(tohru)
    tohru.act(intents.Rematch())
    carry_on(world, tohru)
    world.until(lambda: tohru.snapshot.phase is Phase.PLAYING)
    assert tohru.snapshot.game == 1 and len(tohru.heard(MatchEnded)) == 1


def test_finish_survives_carry_on(world):
    tohru, kyo = into_round(world, people(world, 2, rounds=None), 2)
    kyo.idle_until = float("inf")
    tohru.act(intents.Finish())
    world.until(lambda: tohru.table.last_round)
    kyo.kill()
    carry_on(world, tohru)
    world.until(lambda: tohru.heard(MatchEnded))
    assert tohru.heard(MatchEnded)[0].rounds == 2


def test_someone_kicked_in_the_last_round_gets_no_winners_screen(world):
    tohru, kyo, uo = into_round(world, people(world, 3), 1)
    for voter in (tohru, kyo):
        voter.act(intents.Kick("Uo"))
    world.until(lambda: uo.ending and tohru.heard(MatchEnded))
    assert uo.ending.outcome is Outcome.LEFT and "voted" in str(uo.ending.reason)
    assert not uo.heard(MatchEnded) and uo.last_snapshot.phase is not Phase.OVER


def test_scripts_leave_at_the_end_and_the_person_can_have_a_rematch_with_bots(world):
    tohru, *scripts = world.table_of(3, rounds=1)
    tohru.kill()
    tohru.player_options = replace(tohru.player_options, stays=True)
    tohru.start()
    world.until(lambda: all(it.ending for it in scripts))
    assert {it.ending.outcome for it in scripts} == {Outcome.FINISHED}
    assert not tohru.table.last_deal.owing
    tohru.act(intents.Rematch())
    world.until(lambda: len(tohru.heard(MatchEnded)) == 2)


def test_with_everyone_away_the_table_waits(world):
    tohru, kyo = machines = into_round(world, people(world, 2, rounds=None), 1)
    for machine in machines:
        machine.act(intents.StepAway())
    world.run(100)
    assert tohru.table.played == 1 and "Everyone is away" in str(tohru.snapshot.wait.reason)
    kyo.act(intents.ComeBack())
    kyo.idle_until = world.now + 5
    assert world.until(lambda: tohru.snapshot.wait is None) < 1 and not tohru.table.called
    world.until(lambda: tohru.table.played == 2)


def test_a_steward_who_stepped_away_keeps_the_say_and_plays_a_rematch_that_they_call(world):
    tohru, kyo = into_round(world, people(world, 2), 1)
    tohru.act(intents.StepAway())
    world.until(lambda: tohru.heard(MatchEnded) and kyo.heard(MatchEnded))
    assert (tohru.snapshot.steward, kyo.snapshot.steward) == ("Tohru", "Kyo")
    tohru.act(intents.Rematch())
    world.until(lambda: kyo.snapshot.rematch == ("Tohru",), within=1)
    assert not tohru.stepped_away and kyo.snapshot.steward == "Tohru"
