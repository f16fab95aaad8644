"""What holds of every round, under the presets and under rules drawn at random.

The seeds follow from each test's batch number, so a failure plays the same way again.
"""

import pickle
from collections import Counter
from contextlib import suppress
from itertools import chain
from random import Random
from typing import get_args

import pytest

from daifugo import Game, IllegalMove, Lineup, Rank, Rules
from daifugo.cards import JOKER, in_order
from daifugo.engine.events import (
    CardLead,
    Cleared,
    DiamondLead,
    Discarded,
    Event,
    Fouled,
    Gave,
    Played,
    WentOut,
)
from daifugo.engine.hand import hand_after
from daifugo.moves import PASS, Discard, Give, Joker, Play, SealedGift, parse_move
from daifugo.rules.ruleset import PRESETS
from tests.daifugo.engine.referee import Referee, with_binds
from tests.daifugo.random_rules import party_rules

LONGEST_ROUND = 2000
BATCHES = 6


def deal(seed, rules=None):
    """A first or later round for three to twelve, half of them with cards that come in clumps."""
    rng = Random(seed)
    rules = rules or party_rules(rng, decks=1 + (rng.random() < 0.3))
    # Two decks among a few make hands that are too large for a brute force.
    sizes = range(rules.min_players if rules.decks == 1 else 8, rules.max_players + 1)
    players = list("abcdefghijkl"[: sizes[seed % len(sizes)]])
    order = rng.sample(players, len(players)) if rng.random() < 0.8 else ()
    lineup = Lineup.draw_up(rules, players, order, players)
    deck = rng.sample(rules.deck, len(rules.deck))
    if rng.random() < 0.5:
        by_suit = rng.random() < 0.5
        deck.sort(key=lambda card: card.suit or "H" if by_suit else card.rank)
        cut = rng.randrange(len(deck))
        clumps = deck[cut:] + deck[:cut]
        for _ in range(rng.randrange(20)):
            clumps.insert(rng.randrange(len(deck)), clumps.pop(rng.randrange(len(deck))))
        owners = lineup.owners
        for at in sorted(range(len(deck)), key=lambda at: owners[at] or 0):
            deck[at] = clumps.pop()
    return Game.deal(lineup, deck), rng


def pick(game, rng):
    """A legal move. A blind choice would seldom bring a long pile, a run or a revolution."""
    moves = game.legal_moves()
    if not game.round.pile and rng.random() < 0.6:
        size = max(len(move.cards) for move in rng.sample(moves, min(len(moves), 30)))
        moves = [move for move in moves if len(move.cards) >= min(size, 4)]
    return rng.choice(moves[:4] if rng.random() < 0.4 else moves)


def games(batch, each):
    """Random rules, with the default and one preset in every batch."""
    for seed in range(batch * each, (batch + 1) * each):
        yield deal(seed)
    yield deal(batch, Rules())
    yield deal(batch, list(PRESETS.values())[1 + batch % 6].changed(decks=1 + batch % 2))


def refereed(game, rng):
    """Play the round out beside the referee, which is yielded before each move."""
    while game.round.exchanging:
        game.play(pick(game, rng))
    found = [event for event in game.history if isinstance(event, DiamondLead | CardLead)]
    opening_card = found[0].card if found and found[0].held else None
    referee = Referee(game.rules, game.hands, game.turn, game.round.last_order, opening_card)
    for _ in range(LONGEST_ROUND):
        assert (game.turn, game.finished) == (referee.turn, referee.finished)
        assert game.hands == list(map(in_order, referee.hands))
        if game.over:
            return
        assert (game.round.bound, game.round.number_locked) == (referee.bound, referee.ranks_locked)
        if referee.top and game.round.top.rank is not Rank.JOKER:
            assert set(game.round.top.ranks) == set(referee.top.ranks)
        yield referee
        chances = {seat: set(game.view(seat).completions()) for seat in game.completions()}
        assert chances == referee.completions()
        if chances and rng.random() < 0.5:
            seat, move = rng.choice(list(game.completions().items()))
            referee.make(move, seat)
            game.play(move, seat)
            continue
        move = pick(game, rng)
        assert referee.outcome(move), move
        if isinstance(move, Play) and rng.random() < 0.5:
            # People seldom name their jokers, and `legal_moves` often does.
            unnamed = Play(move.naturals, (Joker(),) * len(move.jokers), move.bind)
            move = unnamed if referee.outcome(unnamed) else move
        referee.make(move, game.turn)
        game.play(move)
    pytest.fail("the round does not end")


def worth_a_brute_force(game, rng, share):
    """Each joker multiplies the spellings, so hands with several are tried less often."""
    hand = game.hands[game.turn]
    if hand.count(JOKER) > 2 or any(debt.size > 3 and not debt.ranks for debt in game.round.debts):
        return len(hand) <= 6 and rng.random() < share / 4
    return rng.random() < share * (1, 0.5, 0.1)[hand.count(JOKER)]


def assert_every_outcome_is_listed_once(moves, referee):
    listed, found = Counter(map(referee.outcome, moves)), referee.outcomes()
    assert set(listed) <= found and set(listed.values()) == {1}
    # A trump clears the pile, so it gains nothing from jokers that are named as twins.
    for cards, ranks, *_ in found - set(listed):
        assert referee.rules.decks == 2 and referee.is_trump(ranks)
        assert any(move.cards == cards for move in moves)


def test_cards_are_conserved_the_round_ends_and_everyone_has_one_place():
    seen = Counter()
    classic = [deal(seed, PRESETS["classic"]) for seed in range(12)]
    for game, rng in chain(classic, *(games(batch, each=18) for batch in range(BATCHES))):
        dealt = Counter(card for hand in game.hands for card in hand)
        aside = Counter(game.rules.deck) - dealt
        assert aside.total() == (len(game.rules.deck) % len(game.hands)) * (
            game.rules.deal == "even"
        )
        for _ in refereed(game, rng):
            assert game.round.counts == tuple(map(len, game.hands))
        gone = Counter(card for hand in game.hands for card in hand)
        for event in game.history:
            match event:
                case Played(play=move) | (Discarded() as move):
                    gone.update(move.cards)
                case WentOut(seat, place) | Fouled(seat, _, place):
                    assert game.finished[place] == seat
        assert gone == dealt
        assert sorted(game.finished) == list(range(len(game.hands)))
        assert game.turn is None and game.legal_moves() == []
        seen.update(map(type, game.history))
    assert [kind for kind in get_args(Event) if seen[kind] < 3] == [], "too seldom refereed"


@pytest.mark.parametrize("batch", range(BATCHES))
def test_legal_moves_equal_a_brute_force(batch):
    for game, rng in games(batch, each=3):
        for referee in refereed(game, rng):
            if worth_a_brute_force(game, rng, 1):
                moves = game.legal_moves()
                assert_every_outcome_is_listed_once(moves, referee)
                assert [parse_move(str(move)) for move in moves] == moves


@pytest.mark.parametrize("batch", range(3))
def test_small_hands_full_of_twins_and_jokers_equal_a_brute_force(batch):
    for seed in range(batch * 5, batch * 5 + 5):
        rng = Random(seed)
        rules = party_rules(rng, decks=2, shibari=rng.choice(("automatic", "declared", "partial")))
        low, suits = rng.choice(range(3, 13)), rng.choice(("SH", "SD", "SHD"))
        cards = [c for c in rules.deck if low <= c.rank < low + 4 and c.suit and c.suit in suits]
        cards = rng.sample(cards, 14) + [JOKER] * rules.deck.count(JOKER)
        cards.sort(key=lambda card: card.rank + 3 * rng.random())
        game = Game(rules, [cards[:4], cards[4:9], cards[9:13], cards[13:]][:: rng.choice((1, -1))])
        for referee in refereed(game, rng):
            if game.hands[game.turn].count(JOKER) < 3 or rng.random() < 0.2:
                assert_every_outcome_is_listed_once(game.legal_moves(), referee)


@pytest.mark.parametrize("batch", range(BATCHES))
def test_any_spelling_is_accepted_exactly_when_the_referee_accepts_it(batch):
    for game, rng in games(batch, each=1):
        for referee in refereed(game, rng):
            if not worth_a_brute_force(game, rng, 0.3):
                continue
            view, spellings = game.view(), sorted(referee.spellings(), key=str)
            moves = rng.sample(spellings, min(len(spellings), 150))
            plays = [move for move in view.legal_moves() if isinstance(move, Play)]
            for move in [*moves, *(with_binds(rng.choice(plays)) if plays else ())]:
                try:
                    view.preview(move)
                except IllegalMove as refusal:
                    assert not referee.outcome(move), (move, refusal)
                    assert str(refusal).endswith(".")
                else:
                    assert referee.outcome(move), move


@pytest.mark.parametrize("batch", range(BATCHES))
def test_the_public_round_needs_no_hidden_card(batch):
    for game, rng in games(batch, each=3):
        public = game.opening
        while not game.over:
            if public.seeks_lead:
                assert public.turn is None and not public.over
                holders = [at for at, hand in enumerate(game.hands) if public.lead_card in hand]
                public = public.led_by(public.first_holder(holders)).round
            assert public == game.round
            move = pick(game, rng)
            had_pile = bool(public.pile) or isinstance(move, Play)
            public, events = public.after(
                SealedGift(len(move.cards)) if isinstance(move, Give) else move
            )
            game.play(move)
            assert all(event.cards is None for event in events if isinstance(event, Gave))
            if had_pile:
                assert (not public.pile) == any(isinstance(event, Cleared) for event in events)
        assert pickle.loads(pickle.dumps(public)) == game.round


@pytest.mark.parametrize("batch", range(BATCHES))
def test_a_round_ends_whoever_goes_away(batch):
    for game, rng in games(batch, each=5):
        seats = range(len(game.hands))
        away, leaving = set(), rng.sample(seats, rng.choice(seats) + 1)
        idle = 0
        for _ in range(LONGEST_ROUND):
            if leaving and not game.round.exchanging and rng.random() < 0.1:
                away.add(leaving.pop())
            if game.over or away >= set(game.round.holders):
                break
            idle = idle + 1 if game.turn in away else 0
            assert idle <= 3 * len(seats), "those who are present never get a turn"
            if game.turn in away:
                game.round = game.round.without_a_move().round
            else:
                game.play(pick(game, rng))
        else:
            pytest.fail("the round does not end")
        before, ended = game.round, game.round.cut_short().round
        sunk = [seat for seat in (before.bankrupt, *before.fouled) if seat is not None]
        assert ended.over and ended.turn is None
        assert sorted(ended.finished) == list(seats)
        assert list(ended.finished[len(seats) - len(sunk) :]) == sunk
        assert [seat for seat in ended.finished if seat in before.finished] == game.finished
        with pytest.raises(IllegalMove):
            ended.after(PASS)


def is_refused(round, hand, move):
    with suppress(IllegalMove):
        hand_after(round, hand, move)
        return False
    return True


@pytest.mark.parametrize("batch", range(4))
def test_a_hand_refuses_exactly_the_payments_that_are_not_legal(batch):
    """Any move that the public round allows is either legal or refused by the hand."""
    breaches = 0
    for game, rng in games(batch, each=10):
        while not game.over:
            round, hand = game.round, game.hands[game.turn]
            if round.debts and round.action != "bomb":
                debt, legal = round.debts[0], game.legal_moves()
                pool = [card for card in hand if card.rank in debt.ranks] or hand
                kind = Give if round.action == "give" else Discard
                for size in range(min(debt.size, len(pool)) + 1):
                    move = kind(in_order(rng.sample(pool, size))) if size else PASS
                    with suppress(IllegalMove):
                        round.after(move)
                        refused = is_refused(round, hand, move)
                        assert refused != (move in legal), move
                        breaches += refused
                assert not any(is_refused(round, hand, move) for move in legal[:20])
            game.play(pick(game, rng))
    assert breaches > 10
