"""The guess is exact on any machine, sees a round as its training did, and reads plain signs."""

from itertools import islice
from random import Random

import numpy as np
import pytest

from daifugo import Bot, Rules
from daifugo.bots.model import bits
from daifugo.bots.model.conversion import counted_position
from daifugo.bots.network.networks import MOST_ACTIVE
from daifugo.bots.search import sampling
from daifugo.bots.search.guess import LOG_UNIT, RANKS, fit_to, network_for, turn_inputs
from daifugo.bots.search.inference import facts_by_seat, seen_turn
from daifugo.bots.search.regret import regrets, weights_of
from daifugo.cards import parse_cards
from daifugo.engine.events import Gave
from daifugo.rules.ruleset import PRESETS
from tests.daifugo.bots.rounds import after, dealt, decisions, open_position


def fits(facts, hands):
    fit = fit_to(facts)
    return fit.of(fit.by_holding[RANKS, np.array(hands)[:, None] >> 4 * RANKS & 15].sum(axis=1))


@pytest.mark.parametrize("preset", ["finnish", "uecda"])
def test_no_sum_outgrows_a_float_so_every_machine_guesses_alike(preset):
    of_table, of_row, second, _ = network_for(PRESETS[preset].count)
    assert (abs(of_table).sum(axis=0) + abs(of_row).sum(axis=0)).max() < 2**24
    for sign in (1, -1):
        assert (sign * second).clip(0).sum(axis=0).max() * MOST_ACTIVE < 2**24
    *_, game = decisions(1, PRESETS[preset], 3)
    for facts in facts_by_seat(game.view(0)):
        table = fit_to(facts).by_holding
        assert (table == table.round()).all() and abs(table).max(axis=1).sum() < 2**22


@pytest.mark.parametrize("preset", PRESETS)
def test_a_turn_is_remembered_as_it_was_seen(preset):
    seen = [[] for _ in range(4)]
    for game in decisions(2, PRESETS[preset], 4):
        facts = facts_by_seat(game.view())
        for seat, it in enumerate(facts):
            if seen[seat] and it.turns:
                turn, position = it.turns[-1], seen[seat].pop()
                position.tribute = turn.position.tribute
                both = turn_inputs([turn, seen_turn(position, seat, turn.step, turn.shown)])
                assert (both.rows.tables[0] == both.rows.tables[1]).all()
        if not game.round.debts and all(it.cards for it in game.legal_moves()[:1]):
            seen[game.turn] = [open_position(game)] * bool(game.round.pile)


def test_whoever_passes_on_a_low_card_has_no_lone_card_just_above_it():
    game = after(["4S 5S 9S 9H KS", "3H 3D 3C 4H 4D", "6S 7S 8S 9C KC"], "4S, pass")
    hands = [bits.pack(parse_cards(it)) for it in ("3H 3D JH JD JC", "3H 3D 6H 10D QC")]
    whole, lone = fits(facts_by_seat(game.view())[1], hands)
    assert whole > lone + LOG_UNIT


def test_a_gift_that_was_seen_says_what_its_giver_kept():
    game = dealt(Random(3), Rules(), 4)
    while game.round.debts:
        game.play(min(game.legal_moves(), key=lambda move: abs(move.cards[0].rank - 9)))
    gift = next(it for it in game.history if isinstance(it, Gave) and not it.forced)
    kept = "10S 10H JS JH QS QH KS KH AS AH 2S"
    hands = [bits.pack(parse_cards(f"{kept} {it}")) for it in ("JC QC", "3C 5C")]
    high, low = fits(facts_by_seat(game.view(gift.receiver))[gift.seat], hands)
    assert high > low + LOG_UNIT


def test_deals_come_as_often_as_their_fit_and_weight_say():
    game = after(["4S 5S 9S", "3H 6H QC", "7S 8S JC"], "4S, pass, 8S", jokers=0)
    view = game.view()
    position, facts = counted_position(view), facts_by_seat(view)
    unseen = bits.pack(parse_cards("3H 6H QC 7S JC"))
    position.live = position.hands[0] + unseen
    pairs = [a + b for a in bits.each(unseen) for b in bits.each(unseen) if a < b]
    fit = fits(facts[2], pairs) + fits(facts[1], [unseen - pair for pair in pairs])
    ours, theirs = weights_of(facts[2], pairs), weights_of(facts[1], [unseen - it for it in pairs])
    chances = np.exp((fit - fit.max()) / LOG_UNIT) * [
        ours[it] * theirs[unseen - it] for it in pairs
    ]
    drawn = [it[2] for it in islice(sampling.likely_deals(view, position, Random(1)), 2000)]
    shares = [drawn.count(pair) / len(drawn) for pair in pairs]
    assert shares == pytest.approx(chances / chances.sum(), abs=0.04)


@pytest.mark.parametrize("preset", ["finnish", "uecda", "president", "federation"])
def test_the_true_hand_explains_the_policys_moves_and_most_other_hands_do_not(preset):
    rng, true, false = Random(preset), [], []
    for _ in range(3):
        game = dealt(rng, PRESETS[preset], 4)
        while min(game.round.counts) > 5:
            game.play(Bot("normal").choose(game.view()))
        for hand, facts in zip(game.hands, facts_by_seat(game.view()), strict=True):
            other = rng.sample([card for cards in game.hands for card in cards], len(hand))
            for found, cards in ((true, hand), (false, other)):
                found += regrets(facts, [bits.pack(cards)]).values()
    assert true.count(0) >= 11 and false.count(0) <= 5


def test_a_move_that_the_policy_never_makes_favours_no_hand():
    game = after(["3S 4S", "9S 9H JK KS KH", "3H 4H", "3D 4D"], "3S, 9S JK")
    hands = [bits.pack(parse_cards(it)) for it in ("9H KS KH", "9D 5S 2H")]
    assert len(set(weights_of(facts_by_seat(game.view())[1], hands).values())) == 1
