"""A round's close, the wait between rounds, the end of a game and the rematch."""

import pytest

from daifugo import Rules
from daifugo.engine.hand import completions
from daifugo.errors import Refusal
from net.api.news import Closed, MatchEnded, RematchBegan, RematchCalled, Voided
from net.deal.playing import has_been_led
from net.protocol import member_acts as acts
from net.table.state import Presence
from tests.net.table.log import Log, who


def test_those_who_go_out_and_shut_their_lids_get_their_points_at_the_last_move():
    log = Log("Ann Bo Cy Di Ed")
    deal = log.play(until=lambda: len(log.deal.round.finished) == 2)
    first, second = (deal.lineup.players[seat] for seat in log.deal.round.finished)
    log.vote_away(first)
    log.vote_away(second)
    log.play()
    (closed,) = log.heard(Closed)
    assert closed.result.order[:2] == (first, second) and closed.result.verified
    assert [log.table.scores[name] for name in closed.result.order] == [4, 3, 2, 1, 0]
    assert log.table.winners == (first,) and not log.table.last_deal.seeds


def test_an_absent_seat_passes_and_its_player_comes_back_to_the_same_hand():
    log = Log("Ann Bo Cy Di")
    log.play(until=lambda: has_been_led(log.deal))
    hand, deal = log.held(2), log.deal
    log.vote_away("Cy")
    log.play(until=lambda: any(isinstance(it, tuple) for it in log.deal.inputs))
    log.join("Cy")
    assert log.deal.number == deal.number and log.held(2) == hand
    assert log.presence("Cy") is Presence.SEATED


def test_a_table_whose_people_are_all_away_waits():
    log = Log("Ann Bo")
    log.play()
    log.ready("Ann Bo", unasked=True)
    assert log.deal is None
    log.ready("Bo")
    assert log.deal is not None


def test_the_match_ends_after_the_round_in_which_someone_reaches_the_score():
    log = Log("Ann Bo Cy Di", play_to=5)
    while not log.table.over:
        assert max(log.table.scores.values(), default=0) < 5
        log.play()
    (ended,) = log.heard(MatchEnded)
    assert ended.scores[ended.winners[0]] >= 5 and log.table.dealing is None


def test_a_void_last_round_is_dealt_again():
    log = Log("Ann Bo Cy Di")
    log.begin()
    log.act("Ann", acts.FinishMatch)
    log.vote_away("Di")
    assert log.heard(Voided) and not log.table.over
    log.play()
    assert log.table.over and log.table.played == 1


def test_finish_survives_in_a_successor():
    log = Log("Ann Bo")
    log.begin()
    log.act("Ann", acts.FinishMatch)
    successor = log.successor("Bo")
    successor.play()
    assert successor.table.over and successor.table.played == 1


def finished(people, **settings):
    log = Log(people, rounds=1, **settings)
    log.play()
    return log


def test_the_successor_of_a_finished_table_tells_no_second_ending():
    successor = finished("Ann Bo").successor("Bo")
    assert successor.table.over and not successor.heard(MatchEnded)


def test_a_rematch_is_a_new_game_with_the_same_steward_once_all_have_accepted():
    log = finished("Ann Bo Cy")
    log.ready("Cy Bo")
    assert [it.by for it in log.heard(RematchCalled)] == ["Cy", "Bo"] and log.table.over
    log.ready("Ann")
    table = log.table
    assert log.heard(RematchBegan) and table.steward == who("Ann")
    assert (table.game, table.played, table.scores, log.deal.lineup.ranking) == (1, 0, {}, ())
    log.play()
    first, second = log.table.results
    assert (first.game, second.game, second.number, second.scores) == (0, 1, 1, second.points)
    assert len(log.heard(MatchEnded)) == 2


def test_half_the_table_can_begin_a_rematch_and_the_rest_watch():
    log = finished("Ann Bo Cy Di")
    log.ready("Bo")
    for name in ("Bo", "Ann"):
        with pytest.raises(Refusal):
            log.act(name, acts.Hurry)
    log.ready("Cy")
    log.act("Bo", acts.Hurry)
    assert log.table.names(log.deal.people) == ("Bo", "Cy")
    assert log.presence("Ann") is log.presence("Di") is Presence.WATCHING


def test_machines_alone_begin_no_rematch():
    log = finished("Ann Bo")
    log.ready("Ann Bo", unasked=True)
    assert log.table.over and not log.heard(RematchCalled)


def test_a_seed_of_the_last_game_is_taken_after_the_rematch_has_begun():
    log = finished("Ann Bo")
    log.ready("Ann Bo")
    log.reveal(0)
    assert log.table.last_deal.seeds and log.table.results[0].verified


def race():
    """A round in which some seat can complete the pile out of turn."""
    for seed in range(50):
        log = Log("Ann Bo Cy Di", Rules(completion="any_time"), seed=seed)
        log.begin()
        while deal := log.deal:
            for seat in deal.seats:
                if moves := completions(deal.round, seat, log.hand(seat)):
                    return log, log.act_for(seat, moves[0]), log.next_act()
            log.step()
    raise AssertionError("nobody could ever complete")


@pytest.mark.parametrize("winner", [0, 1], ids=["the completion", "the move in turn"])
def test_of_a_completion_and_the_move_in_turn_the_first_stands(winner):
    log, *moves = race()
    log.send(moves[winner])
    table = log.table
    with pytest.raises(Refusal):
        log.send(moves[1 - winner])
    assert log.table is table and table.deal.moves[-1].source == moves[winner]


def test_only_a_completion_may_come_out_of_turn():
    log, completion, _ = race()
    with pytest.raises(Refusal, match="not your turn"):
        log.send(
            type(completion)(completion.deal, completion.seat, completion.decision, "pass", (), b"")
        )
