"""Losing anyone, at any moment, and getting them back."""

from dataclasses import replace

import pytest

from daifugo.engine.events import Passed, Played
from daifugo.errors import Refusal
from net.api.intents import Abandon, CarryOn, Quit
from net.api.news import Came, Closed, Dealt, HandChanged, Happened, Paused, TurnDue, Voided, Went
from net.api.snapshot import Outcome, Phase
from net.deal.playing import has_been_led
from net.deal.state import Stage
from net.node.saved import Saved
from tests.sim.world import AUTOPLAY


def host_of(machines):
    hosts = [it for it in machines if it.node and it.node.replica.host == it.key]
    return hosts[0] if hosts else None


def deal_at(machine):
    return machine.node.match and machine.table.deal


def mid_round(world, people=4, **settings):
    machines = world.table_of(people, **settings)
    world.until(lambda: all(len(it.heard(Happened)) > 6 for it in machines))
    return machines


def finish(world, machines):
    world.until(lambda: all(it.ending for it in machines))
    assert {it.ending.outcome for it in machines} == {Outcome.FINISHED}
    assert len({it.heard(Closed)[-1].result.head for it in machines}) == 1


MOMENTS = {
    **{
        stage.value: lambda table, stage=stage: table.dealing and table.dealing.stage is stage
        for stage in (Stage.COMMIT, Stage.SHUFFLE, Stage.LOCK, Stage.UNLOCK)
    },
    "exchange": lambda table: table.deal and len(table.deal.transfers) == 1,
    "play": lambda table: table.deal and has_been_led(table.deal),
    "hand-over": lambda table: table.deal is None,
}


@pytest.mark.parametrize("how", ["killed", "quits"])
@pytest.mark.parametrize("who", ["host", "guest"])
@pytest.mark.parametrize("moment", MOMENTS)
def test_the_match_outlives_anyone_at_any_moment(world, moment, who, how):
    machines = world.table_of(3, bots=1, rounds=2, grace=1.0)
    first = machines[0]
    played = 0 if moment == "play" else 1
    world.until(
        lambda: first.table.played == played and MOMENTS[moment](first.table) and host_of(machines)
    )
    host = host_of(machines)
    lost = host if who == "host" else next(it for it in machines if it is not host)
    lost.kill() if how == "killed" else lost.act(Quit())
    rest = [it for it in machines if it is not lost]
    finish(world, rest)
    assert lost.name not in rest[0].heard(Closed)[-1].result.order
    assert not any(void.blamed for void in rest[0].heard(Voided))
    assert not rest[0].heard(Paused)


def test_someone_lost_in_the_lobby_is_dropped(world):
    founder, _, uo = world.table_of(3, start_at=None)
    world.until(lambda: len(uo.snapshot.players) == 3 and len(uo.table.voters) == 3)
    founder.kill()
    world.until(lambda: len(uo.snapshot.players) == 2)
    assert uo.snapshot.steward == uo.snapshot.players[0].name in ("Kyo", "Uo")
    assert Went("Tohru", "away") in uo.news


@pytest.mark.parametrize(("cable", "limit"), [(False, 1), (True, 3)], ids=["killed", "unplugged"])
def test_a_new_host_takes_over_in_simulated_time(world, cable, limit):
    host, *rest = mid_round(world, 5)
    world.network.isolate([host]) if cable else host.kill()
    assert world.until(lambda: host_of(rest) and host_of(rest).node.replica.current) < limit


def test_the_wait_is_explained_and_then_the_table_plays_on(world):
    tohru, kyo, *_ = mid_round(world, player_options=replace(AUTOPLAY, pace=0.3), grace=5.0)
    kyo.kill()
    world.run(1.3)
    wait = tohru.snapshot.wait
    assert wait.names == ("Kyo",) and wait.until - tohru.now == pytest.approx(3.7, abs=0.1)
    assert not next(it for it in tohru.snapshot.players if it.name == "Kyo").linked
    assert world.until(lambda: Went("Kyo", "away") in tohru.news) == pytest.approx(3.9, abs=0.3)
    world.until(lambda: tohru.heard(Closed))
    assert any(isinstance(it.event, Passed) and it.event.away for it in tohru.heard(Happened))
    result = tohru.heard(Closed)[0].result
    assert result.order[-1] == "Kyo" and result.verified


def test_someone_away_comes_back_to_the_same_hand_and_hears_the_round_from_its_start(world):
    tohru, kyo, *_ = mid_round(world)
    hand = kyo.snapshot.view.hand
    kyo.kill()
    world.until(lambda: Went("Kyo", "away") in tohru.news)
    kyo.news.clear()
    kyo.start()
    world.until(lambda: kyo.heard(TurnDue))
    assert Came("Kyo", "back") in tohru.news
    assert kyo.heard(HandChanged)[-1].cards == hand
    assert len(kyo.heard(TurnDue)) == 1
    world.until(lambda: kyo.heard(Closed) and tohru.heard(Closed))
    for kind in (Dealt, Happened, Closed):
        assert kyo.heard(kind) == tohru.heard(kind)
    assert kyo.heard(Closed)[0].result.verified


def test_whoever_was_dropped_keeps_their_score_and_is_dealt_in_again(world):
    tohru, kyo, *_ = world.table_of(4)
    world.until(lambda: tohru.table.played == 1 and deal_at(tohru) and has_been_led(deal_at(tohru)))
    kyo.kill()
    world.until(lambda: tohru.table.played == 3)
    first, second, third = tohru.table.results
    assert (
        "Kyo" not in third.order
        and third.scores["Kyo"] == first.points["Kyo"] + second.points["Kyo"]
    )
    kyo.start()
    world.until(lambda: "Kyo" in tohru.table.last_order)


def test_going_before_the_first_lead_means_a_new_deal_that_is_never_revealed(world):
    tohru, kyo, *_ = world.table_of(4)
    world.until(lambda: deal_at(tohru) and tohru.table.deal.stage is Stage.UNLOCK)
    kyo.act(Quit())
    world.until(lambda: tohru.heard(Closed))
    assert "Kyo went away before the first card" in str(tohru.heard(Voided)[0].reason)
    assert tohru.heard(Closed)[0].result.number == 1
    world.until(lambda: 0 in tohru.table.last_deal.seeds)
    log = b"".join(tohru.disk.entries)
    assert tohru.disk.seeds[1, 0] not in log and tohru.disk.seeds[2, 0] in log


@pytest.mark.parametrize("who", [0, 1], ids=["host", "guest"])
def test_one_of_two_can_quit_without_a_pause_and_the_last_keeps_the_match(world, who):
    machines = mid_round(world, 2, bots=2)
    leaver, last = machines[who], machines[1 - who]
    leaver.act(Quit())
    assert world.until(lambda: leaver.ending) < 1
    assert leaver.ending.outcome is Outcome.LEFT
    assert not any(seed in b"".join(last.disk.entries) for seed in leaver.disk.seeds.values())
    world.until(lambda: len(last.heard(Dealt)) == 2)
    assert not last.heard(Paused)
    hand = last.snapshot.view.hand
    last.act(Quit())
    assert last.ending.outcome is Outcome.KEPT
    last.start()
    world.until(lambda: last.snapshot.view)
    assert last.snapshot.view.hand == hand


def test_the_match_is_not_left_to_someone_who_never_heard_that_they_sat_down(world):
    (tohru,) = world.table_of(1, start_at=None)
    kyo = world.add().start()
    world.until(lambda: kyo.node.match and kyo.node.people.owner.requests.joining)
    kyo.kill()
    world.until(lambda: len(tohru.table.seated) == 2)
    tohru.act(Quit())
    world.until(lambda: tohru.ending)
    assert tohru.ending.outcome is Outcome.KEPT


def test_when_all_quit_at_once_exactly_one_keeps_the_match(world):
    machines = mid_round(world, 5)
    for machine in machines:
        machine.act(Quit())
    world.until(lambda: all(it.ending for it in machines), within=3.5)
    (keeper,) = (it for it in machines if it.ending.outcome is Outcome.KEPT)
    keeper.start()
    world.until(lambda: keeper.heard(Closed))


@pytest.mark.parametrize("people", [1, 4])
def test_after_a_power_cut_the_round_goes_on_with_every_move_that_anyone_saw(world, people):
    machines = mid_round(world, people, bots=4 - people, rounds=1)
    seen = max((it.heard(Happened) for it in machines), key=len)
    hands = [it.heard(HandChanged)[0] for it in machines]
    for machine in machines:
        machine.kill(sockets_close=False)
        machine.news.clear()
    for machine in machines:
        machine.start()
        world.run(3)
    finish(world, machines)
    assert [it.heard(HandChanged)[0] for it in machines] == hands
    assert all(it.heard(Happened)[: len(seen)] == seen for it in machines)


def test_a_minority_pauses_and_catches_up_when_the_split_heals(world):
    machines = mid_round(world, 5, rounds=1, grace=30.0)
    world.network.isolate(machines[:2])
    world.until(lambda: machines[0].heard(Paused), within=12)
    assert set(machines[0].snapshot.wait.names) == {"Uo", "Hanajima", "Yuki"}
    assert machines[0].snapshot.wait.paused and not machines[2].heard(Paused)
    world.network.heal()
    finish(world, machines)
    assert all(closed.result.verified for closed in machines[0].heard(Closed))


@pytest.mark.parametrize("clock_stops", [True, False])
def test_a_host_that_sleeps_votes_nobody_away_and_finds_its_seat_again(world, clock_stops):
    tohru, *rest = machines = mid_round(world, rounds=4)
    tohru.sleep(8, clock_stops=clock_stops)
    finish(world, machines)
    assert [went.name for went in rest[0].heard(Went) if went.how != "quit"] == ["Tohru"]
    assert "Tohru" in rest[0].heard(Closed)[-1].result.order


def test_of_two_people_neither_is_voted_away(world):
    tohru, kyo = mid_round(world, 2, bots=2)
    with pytest.raises(Refusal, match="not paused"):
        tohru.act(CarryOn())
    kyo.kill()
    world.run(30)
    assert [paused.waiting_for for paused in tohru.heard(Paused)] == [("Kyo",)]
    assert not tohru.heard(Went)
    tohru.act(Abandon())
    assert tohru.ending.outcome is Outcome.ABANDONED


def test_a_node_that_lost_its_store_sits_out_the_round_and_plays_the_next(world):
    tohru, kyo, *_ = mid_round(world)
    kyo.lose_the_file()
    kyo.start()
    world.until(lambda: len(tohru.heard(Closed)) == 3)
    assert Went("Kyo", "quit") in tohru.news and tohru.heard(Closed)[0].result.verified
    assert tohru.heard(Closed)[2].result.verified
    assert "Kyo" in tohru.heard(Closed)[2].result.order


def test_two_laptops_with_no_link_between_them_never_host_each_other(world):
    _, kyo, uo, _ = machines = world.table_of(4, rounds=3)
    world.network.cuts |= {(kyo, uo), (uo, kyo)}
    finish(world, machines)
    assert {dealt.host for dealt in kyo.heard(Dealt)} <= {"Tohru", "Hanajima"}
    assert {closed.result.order[-1] for closed in kyo.heard(Closed)[:-1]} & {"Kyo", "Uo"}
    assert {went.how for went in kyo.heard(Went)} <= {"quit"}


def test_the_last_result_reaches_a_slow_node_before_the_others_leave(world):
    machines = world.table_of(4, rounds=1)
    world.until(lambda: machines[0].table.over)
    slow = next(it for it in machines[1:] if not it.table.over)
    slow.sleep(1.5, clock_stops=False)
    world.run(1.4)
    assert machines[0].snapshot.phase is Phase.OVER and not machines[0].ending
    finish(world, machines)
    assert any(isinstance(it.event, Played) for it in slow.heard(Happened))


@pytest.mark.parametrize("heard", [(), (b"a" * 16,), (b"a" * 16, b"b" * 16)])
def test_two_newcomers_who_reach_only_each_other_meet_and_give_up(world, heard):
    kyo, uo = world.add(), world.add()
    kyo.disk, uo.disk = Saved(heard[:1]), Saved(heard)
    for machine in (kyo, uo):
        machine.start()
    world.until(lambda: kyo.ending and uo.ending)
    assert kyo.disk.lineage == uo.disk.lineage == heard
    assert {kyo.ending.outcome, uo.ending.outcome} == {Outcome.REFUSED}
