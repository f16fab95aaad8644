"""Who sits where: bots over machines, guests, the queue and the second deck."""

from collections import Counter
from itertools import product

import pytest

from daifugo import Rules
from daifugo.errors import Refusal
from daifugo.rules.sheets import exact_sheet
from net.api.news import Came, Knocked, Went
from net.deal.playing import has_been_led
from net.protocol import member_acts as acts
from net.table.state import Presence
from tests.net.table.log import Log, key, who

SEVEN = "Ann Bo Cy Di Ed Flo Gil"


@pytest.mark.parametrize(("fewest", "decks"), [(3, 1), (4, 1), (4, 2)])
@pytest.mark.parametrize("people", ["Ann Bo", "Ann Ann1 Bo", "Ann Bo Bo1 Bo2 Bo3 Bo4", "Ann Bo Cy"])
def test_every_machine_leaves_two_hands_unknown_unless_all_seats_are_peoples(people, fewest, decks):
    rules, (_, *others) = Rules(min_players=fewest, decks=decks), people.split()
    for ours, theirs, bots in product((0, 1, 6, 11), (0, 1, 2, 11), (0, 1, 3, 11)):
        log = Log("Ann", rules, found={"bots": ("hard",) * ours}, bots=bots)
        for name in others:
            log.join(name, bots=("own",) * theirs)
        log.ready("Ann")
        deal = log.deal
        assert fewest <= len(deal.seats) <= rules.max_players
        assert len(deal.people) == len(people.split())
        unknown = len(deal.seats) - max(Counter(deal.runners).values())
        assert unknown >= 2 or not any(deal.levels)


def test_two_people_at_president_get_a_bot_each():
    log = Log("Ann Bo", Rules.preset("president"))
    assert Counter(log.begin().runners) == {key("Ann"): 2, key("Bo"): 2}


def test_at_a_persons_table_a_joiners_bots_wait_for_the_steward():
    log = Log("Ann Cy", attended=True)
    log.join("Bo", bots=("own",))
    assert [it.request for it in log.heard(Knocked)] == [("Bo", "bots")] and not log.table.bots
    with pytest.raises(Refusal, match="Only Ann"):
        log.act("Bo", acts.AllowBots, key("Bo"))
    log.act("Ann", acts.AllowBots, key("Bo"))
    assert list(log.table.bots.values()) == [(key("Bo"), "own", True)]
    log.act("Bo", acts.Leave)
    log.join("Bo", bots=("own", "own"))
    assert not log.table.bots


def test_guests_are_whole_players_who_share_one_vote():
    log = Log("Ann Ann1 Ann2 Bo Bo1")
    log.play()
    assert log.table.scores.keys() == {"Ann", "Ann1", "Ann2", "Bo", "Bo1"}
    assert log.table.electorate == {key("Ann"), key("Bo")}


def test_a_laptop_that_only_shows_the_table_is_its_steward():
    log = Log("Ann", found={"watch": True})
    with pytest.raises(Refusal, match="Nobody has a seat"):
        log.ready("Ann")
    log.join("Ann1")
    log.ready("Ann")
    log.play()
    assert log.table.steward == who("Ann") and "Ann" not in log.table.scores


def test_a_guest_needs_their_machine_and_no_knock():
    log = Log("Ann Bo Cy", attended=True)
    log.begin()
    log.join("Bo1")
    log.act("Cy", acts.Leave)
    for name in ("Cy1", "Di1"):
        with pytest.raises(Refusal):
            log.join(name)


def test_a_sleeping_guest_goes_alone_and_with_no_vote():
    log = Log("Ann Bo Bo1 Cy")
    log.play(until=lambda: has_been_led(log.deal))
    log.act("Bo1", acts.Asleep)
    assert log.table.names(log.table.seated) == ("Ann", "Bo", "Cy")
    log.play()
    assert "Bo1" in log.table.scores


def test_guests_go_and_come_back_with_their_machine():
    log = Log("Ann Bo Bo1 Cy")
    log.play(until=lambda: has_been_led(log.deal))
    log.vote_away("Bo")
    assert log.heard(Went) == [Went("Bo", "away"), Went("Bo1", "away")]
    log.join("Bo")
    log.join("Bo1")
    assert log.heard(Came)[-2:] == [Came("Bo", "back"), Came("Bo1", "back")]


def test_a_thinking_guest_cannot_make_their_machine_overdue():
    log = Log("Ann Ann1 Bo Bo1")
    log.play(until=lambda: log.deal.round.turn == log.deal.seat_of(who("Bo1")))
    with pytest.raises(Refusal):
        log.put(key("Ann"), acts.OverdueVote(key("Bo"), log.deal.number, "play"))


def test_the_first_in_the_queue_gets_the_seat_that_comes_free_when_the_round_ends():
    log = Log(f"{SEVEN} Hal Ida")
    log.join("Jo", watch=True)
    assert log.table.names(log.table.queue) == ("Hal", "Ida")
    log.play(until=lambda: has_been_led(log.deal))
    log.act("Bo", acts.StandUp)
    assert log.presence("Hal") is Presence.WATCHING and log.presence("Bo") is Presence.SEATED
    log.play()
    assert log.presence("Hal") is Presence.SEATED and log.presence("Bo") is Presence.WATCHING
    log.join("Bo")
    log.act("Ida", acts.StandUp)
    assert log.table.names(log.table.queue) == ("Bo",)


def test_someone_who_stood_up_can_change_their_mind():
    log = Log("Ann Bo")
    log.begin()
    log.act("Bo", acts.StandUp)
    log.join("Bo")
    log.play()
    assert log.presence("Bo") is Presence.SEATED


def test_a_second_deck_seats_the_queue_up_to_twelve_and_the_scores_carry_on():
    log = Log(SEVEN)
    log.play()
    scores = log.table.scores
    for number in range(1, 7):
        log.join(f"Ann{number}")
    log.act("Ann", acts.SetRules, exact_sheet(Rules(decks=2)))
    assert log.table.names(log.table.queue) == ("Ann6",)
    with pytest.raises(Refusal, match="Keep two decks"):
        log.act("Ann", acts.SetRules, exact_sheet(Rules()))
    log.play()
    result = log.table.results[-1]
    assert sorted(result.points.values()) == list(range(12))
    assert result.scores == {name: scores.get(name, 0) + it for name, it in result.points.items()}


@pytest.mark.parametrize(
    "name", ["ann", "Ann\ufe0f", "Ann\u200d", "Ann\u2800", "\u2800", "Bot Nao"]
)
def test_a_name_that_looks_like_another_or_like_none_is_refused(name):
    log = Log("Ann Bo")
    with pytest.raises(Refusal, match=r"taken|empty"):
        log.join("Cy", called=name)
    with pytest.raises(Refusal, match=r"taken|empty"):
        log.act("Bo", acts.SetName, name)
