"""What the public log proves against a seat, with no seed, and what a late seed adds."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from daifugo import Rules
from daifugo.cards import in_order
from daifugo.engine.events import CardLead, DiamondLead, Played
from daifugo.engine.hand import are_highest, are_lowest
from daifugo.errors import Refusal
from daifugo.moves import PASS, Give
from net.api.news import Closed, Happened, Notice, Voided
from net.deal.state import Stage
from net.protocol.deal_acts import Claim, Dispute, Gift, Reveal, Turn
from net.table.state import Presence
from tests.daifugo.random_rules import party_rules
from tests.net.table.log import Log

PEOPLE = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal", "Ida")


def false_tribute(log, act):
    debts, hand = log.deal.round.debts, in_order(log.hand(act.seat))
    if debts and debts[0].forced and not are_highest(worst := hand[: debts[0].size], hand):
        return log.act_for(act.seat, Give(worst))
    return None


def false_return(log, act):
    debts, hand = log.deal.round.debts, in_order(log.hand(act.seat))
    if debts and debts[0].lowest and not are_lowest(best := hand[-debts[0].size :], hand):
        return log.act_for(act.seat, Give(best))
    return None


def denied_lead(log, act):
    return Claim(act.deal, act.seat, False) if isinstance(act, Claim) and act.holds else None


def kept_from_bomb(log, act):
    debts = log.deal.round.debts
    return log.act_for(act.seat, PASS) if debts and debts[0].ranks and act.positions else None


BOMBS = [f"{rank}:bomb" for rank in "3456789JQKA2"]
CHEATS = {
    false_tribute: ({}, "highest card"),
    false_return: ({"tribute_back": "lowest"}, "lowest card"),
    denied_lead: ({"first_lead": "diamond_3", "next_lead": "diamond_3"}, "lied about holding"),
    kept_from_bomb: ({"effects": BOMBS}, "back from a bomb"),
}


def round_with(cheat, seed, decks=1, **rules):
    """A second round in which one seat cheats once. Returns that seat's name, if it could."""
    log = Log("Ann Bo Cy Di", Rules(decks=decks, **CHEATS[cheat][0] | rules), seed=seed)
    log.play()
    cheats = []

    def step():
        act = log.next_act()
        if not cheats and (false := cheat(log, act)):
            act = false
            cheats.append(log.deal.lineup.players[act.seat])
        log.send(act)

    log.play(step=step)
    return log, cheats[0] if cheats else None


@pytest.mark.parametrize("decks", [1, 2])
@pytest.mark.parametrize("cheat", CHEATS)
def test_a_cheat_is_caught_without_its_seed(cheat, decks):
    caught = 0
    for seed in range(6):
        log, name = round_with(cheat, seed, decks)
        if name is not None:
            (void,) = log.heard(Voided)
            assert void.blamed == (name,) and CHEATS[cheat][1] in str(void.reason)
            assert log.presence(name) is Presence.BANNED and log.table.played == 1
            caught += 1
    assert caught >= 3


@pytest.mark.parametrize("decks", [1, 2])
@pytest.mark.parametrize("seed", range(12))
def test_no_honest_seat_is_blamed_under_any_rules(seed, decks):
    random = Random(seed)
    rules = party_rules(random, decks=decks, tribute_cards=(2, 1))
    log = Log(" ".join(PEOPLE[: random.randint(3, 4 + 2 * decks)]), rules, seed=seed)
    for _ in range(2):
        log.play()
        deal = log.table.last_deal
        hands = {name: log.hand(at, deal) for at, name in enumerate(deal.lineup.players)}
        for seat in random.sample(deal.seats, len(deal.seats)):
            left = log.table.results[-1].left
            assert all(Counter(cards) == Counter(hands[name]) for name, cards in left.items())
            log.reveal(seat)
        assert log.table.results[-1].left.keys() == {name for name in hands if hands[name]}
    assert not log.heard(Voided) and not log.heard(Notice)
    assert [result.verified for result in log.table.results] == [True, True]


def undecided_round():
    """A cheat keeps a card to the end, in a round that leaves other cards unseen as well."""
    for seed in range(200):
        log, name = round_with(false_tribute, seed, gekokujo=True, bankruptcy=True, deal="even")
        if name and log.table.played == 2:
            return log, name
    raise AssertionError("every false tribute was decided by the log alone")


def test_a_late_seed_of_another_seat_convicts_and_the_round_stands():
    log, name = undecided_round()
    scores, deal = log.table.scores, log.table.last_deal
    for seat in deal.seats:
        if deal.lineup.players[seat] != name:
            log.reveal(seat)
    result = log.table.results[-1]
    assert log.presence(name) is Presence.BANNED and log.table.scores == scores
    assert result.cheats == (name,) and not result.verified
    assert ["highest card" in str(it.text) for it in log.heard(Notice)] == [True]


def test_a_false_seed_bans_even_while_the_next_round_is_played():
    log = Log("Ann Bo Cy Di")
    log.play()
    last = log.table.last_deal
    log.begin()
    log.send(Reveal(last.number, 1, bytes(32)))
    assert log.presence("Bo") is Presence.BANNED and log.table.results[0].cheats == ("Bo",)
    assert "Bo" not in log.deal.lineup.players


def test_a_seed_is_taken_once_and_only_from_its_seats_machine():
    log = Log("Ann Bo Cy Di")
    log.play()
    deal = log.table.last_deal
    with pytest.raises(Refusal):
        log.put(deal.runners[0], Reveal(deal.number, 1, bytes(32)))
    log.reveal(1)
    with pytest.raises(Refusal):
        log.reveal(1)


def test_a_gift_that_will_not_open_bans_its_giver_and_a_false_cry_its_crier():
    for spoiled in (True, False):
        log = Log("Ann Bo Cy Di")
        log.play()
        deal = log.begin()
        gift, receiver = log.next_act(), deal.round.debts[0].receiver
        log.send(replace(gift, box=bytes(len(gift.box))) if spoiled else gift)
        log.send(Dispute(deal.number, receiver, log.secrets(deal, receiver).box_seed))
        (void,) = log.heard(Voided)
        assert void.blamed == (deal.lineup.players[gift.seat if spoiled else receiver],)


def test_every_play_of_a_given_card_says_who_gave_it():
    log = Log("Ann Bo Cy Di", Rules(effects=["3:give"]))
    log.play()
    givers, told = {}, 0
    log.begin()
    while log.deal:
        act, held, heard = log.next_act(), log.held(log.deal.round.turn), len(log.news)
        log.send(act)
        events = [it for it in log.news[heard:] if isinstance(it, Happened) and it.given]
        given = [at for at in act.positions if at in givers]
        cards = [(givers[at], held[at].card if isinstance(act, Turn) else None) for at in given]
        assert [it.given for it in events] == ([tuple(cards)] if cards else [])
        told += sum(isinstance(it.event, Played) for it in events)
        if isinstance(act, Gift):
            givers |= dict.fromkeys(act.positions, act.seat)
    assert told


def test_a_denial_with_a_position_in_it_shows_no_card():
    log = Log("Ann Bo Cy Di", Rules(next_lead="diamond_3"))
    log.play()
    log.play(until=lambda: log.deal.stage is Stage.CLAIM)
    hidden = next(at for it in log.deal.transfers for at in it.positions)
    while log.deal.stage is Stage.CLAIM:
        act = log.next_act()
        log.send(act if act.holds else replace(act, position=hidden, scalar=bytes(32)))
    log.play()
    assert len(log.heard(Closed)) == 2


@pytest.mark.parametrize("seed", range(6))
def test_with_two_decks_the_log_shows_only_the_leaders_card(seed):
    log = Log("Ann Bo Cy Di Ed", Rules(decks=2, first_lead="diamond_3"), seed=seed)
    deal = log.begin()
    holders = [seat for seat in deal.seats if deal.round.lead_card in log.hand(seat)]
    log.play(until=lambda: log.deal.stage is Stage.PLAY)
    (lead,) = (it for it in log.deal.history if isinstance(it, CardLead | DiamondLead))
    assert lead.seat == deal.round.first_holder(holders)
    assert [log.deal.holders[at] for at in log.deal.shown] == [lead.seat]
