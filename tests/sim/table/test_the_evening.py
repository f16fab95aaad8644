"""Stepping away, the timer, nudges, kicks, new names, unasked passes and the end of a match."""

from dataclasses import replace

import pytest

from daifugo import Pass, Rules
from daifugo.engine.events import Cleared, Passed
from daifugo.errors import Refusal
from net.api import intents
from net.api.news import (
    Closed,
    Dealt,
    Happened,
    KickProposed,
    LastRound,
    MatchEnded,
    Nudged,
    Renamed,
    SteppedAway,
    TimerChanged,
    Went,
)
from net.api.snapshot import Outcome, Phase
from net.protocol.deal_acts import Turn
from net.protocol.member_acts import Ready
from tests.sim.cheats import cheater
from tests.sim.table.scenes import (
    BY_HAND,
    at_the_results,
    get_ready,
    in_mid_round,
    move_for,
    play_out,
    player,
    until_the_turn_of,
)


def test_a_bot_plays_and_is_ready_for_someone_who_has_stepped_away(world):
    tohru, kyo, uo = in_mid_round(world, 3, BY_HAND)
    uo.act(intents.StepAway())
    play_out(world, [tohru, kyo])
    assert player(tohru, "Uo").stepped_away and kyo.heard(SteppedAway) == [SteppedAway("Uo", True)]
    get_ready(world, [tohru, kyo])
    uo.act(intents.ComeBack())
    until_the_turn_of(world, uo, [tohru, kyo])
    world.until(lambda: not player(tohru, "Uo").stepped_away)


def test_coming_back_overrules_a_move_that_the_bot_has_not_yet_made(world):
    tohru, kyo, uo = in_mid_round(world, 3, replace(BY_HAND, pace=2.0))
    until_the_turn_of(world, uo, [tohru, kyo])
    decision = uo.snapshot.decision
    uo.act(intents.StepAway())
    world.run(1)
    assert uo.snapshot.decision is None
    uo.act(intents.ComeBack())
    world.run(10)
    assert uo.snapshot.decision == decision


def test_a_timer_set_in_mid_round_moves_for_idlers_and_makes_them_ready(world):
    tohru, kyo, _ = in_mid_round(world, 3, BY_HAND)
    with pytest.raises(Refusal, match="Only Tohru can set the timer"):
        kyo.act(intents.SetTimer(1))
    with pytest.raises(Refusal, match="more than 0 seconds"):
        tohru.act(intents.SetTimer(float("nan")))
    tohru.act(intents.SetTimer(0.25))
    world.until(lambda: kyo.heard(Closed))
    kyo.act(intents.GetReady())
    world.until(lambda: len(kyo.heard(Dealt)) == 2)
    assert kyo.heard(TimerChanged) == [TimerChanged("Tohru", 0.25)] and not kyo.heard(Went)


@pytest.mark.parametrize("withheld", [Turn, Ready])
def test_a_node_that_ignores_the_timer_is_voted_overdue(world, withheld):
    kinds = {2: cheater(withheld, lambda *_: None)}
    tohru, *_ = world.table_of(3, BY_HAND, kinds=kinds, turn_timer=0.25)
    world.until(lambda: tohru.heard(Went))
    assert tohru.heard(Went)[0] == Went("Uo", "overdue")


def test_a_nudge_goes_to_whoever_the_table_waits_for(world):
    tohru, kyo, uo = in_mid_round(world, 3, BY_HAND)
    until_the_turn_of(world, uo, [tohru, kyo])
    world.run(0.5)
    with pytest.raises(Refusal, match="not waiting for anyone else"):
        uo.act(intents.Nudge())
    tohru.act(intents.Nudge())
    tohru.act(intents.Nudge("kyo"))
    world.run(0.5)
    assert uo.heard(Nudged) == [Nudged("Tohru", "Uo"), Nudged("Tohru", "Kyo")]


def test_a_kicked_players_own_bot_plays_the_hand_out_and_the_score_is_kept(world):
    tohru, kyo, uo, hana = in_mid_round(world, 4, BY_HAND)
    tohru.act(intents.Kick("Hanajima"))
    world.until(lambda: kyo.heard(KickProposed))
    assert kyo.heard(KickProposed) == [KickProposed("Tohru", "Hanajima", 1)]
    kyo.act(intents.Kick("Hanajima"))
    world.until(lambda: player(uo, "Hanajima").kicked)
    play_out(world, [tohru, kyo, uo])
    world.until(lambda: hana.ending)
    assert hana.last_snapshot.scores == tohru.table.scores and not tohru.heard(SteppedAway)
    result = tohru.heard(Closed)[0].result
    assert result.verified and "Hanajima" in result.scores
    assert hana.ending.outcome is Outcome.LEFT and "voted" in str(hana.ending.reason)
    get_ready(world, [tohru, kyo, uo])
    assert "Hanajima" not in tohru.snapshot.lineup.players
    hana.start()
    world.until(lambda: tohru.snapshot.knocking == (("Hanajima", "sit"),))
    tohru.act(intents.LetIn("Hanajima"))
    world.until(lambda: tohru.snapshot.newcomers == ("Hanajima",))


def test_a_kick_between_rounds_lets_the_rest_go_on(world):
    tohru, kyo, uo = at_the_results(world, 3)
    for machine in (tohru, kyo):
        machine.act(intents.Kick("Uo"))
    get_ready(world, [tohru, kyo])
    world.until(lambda: uo.ending)
    assert tohru.heard(Went) == [Went("Uo", "kicked")]


@pytest.mark.parametrize(
    ("name", "why"),
    [("Kyo", "alone"), ("Tohru", "yourself"), ("Bot Aki", "is a bot"), ("Uo", "Nobody called Uo")],
)
def test_a_kick_that_cannot_be_is_refused(world, name, why):
    tohru, _ = in_mid_round(world, 2, BY_HAND)
    with pytest.raises(Refusal, match=why):
        tohru.act(intents.Kick(name))


def test_a_new_name_keeps_the_score_the_title_and_the_hand(world):
    tohru, kyo, _ = machines = at_the_results(world, 3)
    get_ready(world, machines)
    before, hand = player(tohru, "Kyo"), kyo.snapshot.view.hand
    with pytest.raises(Refusal, match="taken"):
        kyo.act(intents.Rename("UO"))
    kyo.act(intents.Rename("Cat"))
    world.until(lambda: all(it.heard(Renamed) for it in machines))
    assert player(tohru, "Cat") == replace(before, name="Cat") and kyo.snapshot.me == "Cat"
    assert kyo.snapshot.view.hand == hand and "Cat" in tohru.snapshot.results[0].order
    play_out(world, machines)
    points = [it.points["Cat"] for it in tohru.snapshot.results]
    assert tohru.snapshot.scores["Cat"] == sum(points) and "Kyo" not in tohru.snapshot.scores


def test_pass_all_takes_a_natural_moment_and_ends_when_the_pile_is_cleared(world):
    machines = world.table_of(4, BY_HAND)
    world.until(lambda: any(it.snapshot.decision for it in machines))
    move_for(machines)
    world.run(0.5)
    round = machines[0].snapshot.round
    (uo,) = (it for it in machines if it.snapshot.view.seat == round.next_after(round.turn))
    rest = [it for it in machines if it is not uo]
    seat, told = uo.snapshot.view.seat, len(uo.heard(Happened))
    uo.act(intents.PassAll())
    until_the_turn_of(world, uo, rest)
    assert uo.snapshot.passing_all
    assert 0.7 < world.until(lambda: uo.snapshot.round.turn != seat) < 2.2
    world.until(lambda: move_for(rest) or not uo.snapshot.passing_all)
    events = [it.event for it in uo.heard(Happened)[told:]]
    assert isinstance(events[-1], Cleared)
    assert {type(it) for it in events[:-1] if it.seat == seat} == {Passed}


def test_with_auto_pass_a_person_is_asked_only_when_there_is_a_choice(world):
    (tohru,) = in_mid_round(world, 1, BY_HAND, bots=3)
    tohru.act(intents.SetAutoPass(True))
    asked = []

    def closed():
        if tohru.snapshot.decision:
            asked.append(tohru.snapshot.view.legal_moves())
            move_for([tohru])
        return tohru.heard(Closed)

    world.until(closed)
    assert asked and [Pass()] not in asked


def test_finish_ends_the_match_when_the_round_closes_and_all_tell_one_end(world):
    tohru, kyo, _ = machines = in_mid_round(world, 3)
    with pytest.raises(Refusal, match="Only Tohru can finish"):
        kyo.act(intents.Finish())
    tohru.act(intents.Finish())
    world.until(lambda: all(it.ending for it in machines))
    result = kyo.heard(Closed)[0].result
    for machine in machines:
        assert machine.heard(LastRound) and machine.ending.outcome is Outcome.FINISHED
        assert machine.heard(MatchEnded) == [MatchEnded(result.order[:1], result.scores, 1)]


def test_finish_between_rounds_ends_the_match_at_once(world):
    tohru, kyo = at_the_results(world, 2)
    tohru.act(intents.Finish())
    assert world.until(lambda: kyo.heard(MatchEnded)) < 0.5
    assert kyo.heard(MatchEnded)[0].rounds == 1


def test_each_bot_has_its_own_level_and_a_guests_bots_run_on_the_guests_machine(world):
    (tohru,) = world.table_of(1, BY_HAND, start_at=None, bots=1)
    kyo = world.add(None, replace(BY_HAND, bots=("mine:Clever", "beginner"))).start()
    world.until(lambda: kyo.snapshot.phase is Phase.LOBBY and len(tohru.snapshot.players) == 5)
    tohru.act(intents.SetBotLevel("bot otso", "hard"))
    with pytest.raises(Refusal, match="own bot"):
        tohru.act(intents.SetBotLevel("Bot Aki", "easy"))
    world.run(0.5)
    assert [it.level for it in kyo.snapshot.players] == [None, None, "own", "beginner", "hard"]
    assert [it.runner for it in kyo.table.bots.values()] == [kyo.key, kyo.key, tohru.key]
    assert b"mine" not in b"".join(tohru.disk.entries)


def test_three_people_play_with_no_bot_where_the_rules_allow(world):
    tohru, *_ = at_the_results(world, 3, rules=Rules.preset("president"))
    assert sorted(tohru.heard(Closed)[0].result.order) == ["Kyo", "Tohru", "Uo"]


def test_wait_keeps_a_silent_players_place_and_go_on_gives_it_up(world):
    tohru, kyo, uo = in_mid_round(world, 3, BY_HAND, grace=30.0)
    uo.sleep(1000, clock_stops=True)
    world.until(lambda: tohru.snapshot.wait and tohru.snapshot.wait.silent)
    kyo.act(intents.KeepWaiting())
    world.run(120)
    assert not tohru.heard(Went)
    tohru.act(intents.GoOn())
    assert world.until(lambda: kyo.heard(Went)) < 1


def test_a_wish_to_watch_outlasts_a_vote_about_ones_silence(world):
    tohru, kyo, uo, _ = in_mid_round(world, 4, BY_HAND)
    uo.act(intents.Watch())
    world.until(lambda: uo.snapshot.standing_up)
    world.network.cuts |= {(uo, kyo), (kyo, uo)}
    world.until(lambda: tohru.table.machines[uo.key].missed_by)
    world.until(lambda: not tohru.table.machines[uo.key].missed_by)
    assert tohru.table.people[uo.who].standing_up


def test_a_player_whose_answer_to_a_vote_comes_too_late_gets_their_seat_back(world):
    tohru, kyo, uo = world.table_of(3, BY_HAND, start_at=None)
    world.until(lambda: len(tohru.table.voters) == 3)
    world.network.cuts.add((uo, kyo))
    world.until(lambda: tohru.table.machines[uo.key].missed_by)
    world.network.cuts.add((uo, tohru))
    world.until(lambda: not tohru.table.is_present(uo.who))
    world.network.heal()
    world.until(lambda: tohru.table.is_present(uo.who))
    assert uo.who in tohru.table.seated
