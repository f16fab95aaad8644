"""`hard` solves endings, samples deals that fit what it has seen, and stops when told to."""

from functools import cache
from itertools import islice
from random import Random

from daifugo import Bot, Game, Rules
from daifugo.bots.model import bits
from daifugo.bots.model.conversion import counted_position, play_of
from daifugo.bots.policy.certain_wins import winning_ply
from daifugo.bots.search.inference import facts_by_seat
from daifugo.bots.search.sampling import likely_deals
from daifugo.engine.events import Discarded, Gave, Played
from daifugo.engine.hand import hand_after, legal_moves
from daifugo.rules.ruleset import PRESETS
from tests.daifugo.bots.rounds import after, after_polls, dealt, decisions, shrink_search


def sampled(game, how_many):
    view = game.view()
    return list(islice(likely_deals(view, counted_position(view), Random(1)), how_many))


def played_by(level, seed, preset, moves):
    game = dealt(Random(seed), PRESETS[preset], 4)
    for _ in range(moves):
        game.play(Bot(level).choose(game.view()))
    return game


@cache
def winner(round, hands):
    """Of two players, by brute force on the engine."""
    if round.over:
        return round.finished[0]
    seat = round.turn
    for move in legal_moves(round, hands[seat]):
        rest = hand_after(round, hands[seat], move)
        if (
            winner(round.after(move).round, (rest, hands[1]) if seat == 0 else (hands[0], rest))
            == seat
        ):
            return seat
    return 1 - seat


def test_it_wins_just_those_endings_that_can_be_won():
    outcomes = []
    for seed in range(60):
        rng = Random(seed)
        rules = Rules.preset(rng.choice(["finnish", "classic", "federation"]), jokers=0)
        cards = rng.sample(rules.deck[: rng.choice([24, 52])], 8)
        game = Game(rules, [cards[:4], cards[4:]])
        position = counted_position(game.view())
        position.live = bits.pack(cards)
        step = winning_ply(position, position.plies(), 10**6, lambda: False)
        outcomes.append(step is not None)
        assert outcomes[-1] == (winner(game.round, tuple(game.hands)) == 0)
        if step is not None:
            game.play(play_of(step, position))
            assert winner(game.round, tuple(game.hands)) == 0
    assert 10 < sum(outcomes) < 55


def test_an_ending_with_cards_set_aside_is_not_taken_for_solved():
    position = counted_position(after(["5S 2S", "4H"]).view())
    assert winning_ply(position, position.plies(), 10**6, lambda: False) is None


def test_every_deal_shares_out_the_unseen_cards_and_keeps_to_what_is_known(monkeypatch):
    shrink_search(monkeypatch)
    for seed in range(12):
        for game in islice(decisions(seed), 0, None, 11):
            if game.round.debts:
                continue
            position, facts = counted_position(game.view()), facts_by_seat(game.view())
            for hands in sampled(game, 2):
                assert hands[game.turn] == bits.pack(game.hands[game.turn])
                assert [bits.size_of(hand) for hand in hands] == position.counts
                assert set(bits.each(sum(hands))) <= set(bits.each(position.live))
                assert bits.size_of(sum(hands)) == sum(position.counts)
                for seat in set(game.round.holders) - {game.turn}:
                    # What is inferred is true of the real hand, and of the sampled one.
                    for hand in (bits.pack(game.hands[seat]), hands[seat]):
                        known = bits.pack(facts[seat].held)
                        assert set(bits.each(known)) <= set(bits.each(hand))
                        assert not hand - known & facts[seat].ruled_out


def test_deals_fit_the_exchange():
    game = played_by("normal", 3, "classic", 4)
    while game.turn != game.round.rich:
        game.play(game.legal_moves()[-1] if game.round.pile else game.legal_moves()[0])
    paid, returned = (e for e in game.view().history if isinstance(e, Gave) and e.cards)
    shown = [e for e in game.history if isinstance(e, Played | Discarded) and e.seat == paid.seat]
    kept = set(returned.cards).difference(*(event.play.cards for event in shown))
    for hands in sampled(game, 30):
        hand = set(bits.unpack(hands[paid.seat]))
        assert kept and kept <= hand
        assert max(card.rank for card in hand - kept) <= paid.cards[0].rank


def test_the_moves_seen_bring_deals_nearer_to_the_truth(monkeypatch):
    monkeypatch.setattr("daifugo.bots.search.sampling.WALKS", 16)
    right = by_chance = 0
    for seed in range(10):
        game = played_by("normal", seed, "finnish", 40)
        others = set(game.round.holders) - {game.turn}
        true = {seat: bits.pack(game.hands[seat]) & bits.ALL_NATURALS for seat in others}
        unseen = sum(len(game.hands[seat]) for seat in others)
        for hands in sampled(game, 64):
            right += sum((hands[seat] & true[seat]).bit_count() for seat in others)
            by_chance += sum(true[s].bit_count() * len(game.hands[s]) / unseen for s in others)
    assert right > 1.15 * by_chance


def test_told_to_stop_at_once_it_plays_as_normal_does():
    for game in islice(decisions(5, PRESETS["finnish"], 4), 0, 40, 3):
        view = game.view()
        assert Bot("hard", 1, stop=lambda: True).choose(view) == Bot("normal").choose(view)


def test_it_asks_whether_to_stop_until_it_is_told_to():
    view, answers, stop = played_by("easy", 1, "finnish", 4).view(), [], after_polls(3)
    Bot("hard", 1, stop=lambda: answers.append(stop()) or answers[-1]).choose(view)
    assert answers == [False, False, False, True]


def test_a_seed_gives_the_same_move_whatever_the_bot_did_before():
    first, second = (played_by("normal", seed, "uecda", 30).view() for seed in (1, 2))
    bot = Bot("hard", 7)
    moves = [bot.choose(first), bot.choose(second)]
    assert [Bot("hard", 7).choose(second), Bot("hard", 7).choose(first)] == moves[::-1]
