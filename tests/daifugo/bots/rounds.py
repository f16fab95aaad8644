"""Rounds to try the bots on."""

from functools import partial
from itertools import chain, repeat
from random import Random

from daifugo import Game, Lineup, Rules
from daifugo.bots.counting import shown_by
from daifugo.bots.model import bits
from daifugo.bots.model.conversion import position_of
from daifugo.rules.ruleset import PRESETS
from tests.daifugo.random_rules import party_rules


def dealt(rng, rules=None, seats=None, decks=1):
    """A later round, with titles and an exchange. With no rules given, any round of any table."""
    first = rules is None and rng.random() < 0.2
    if rules is None:
        preset = rng.choice([*PRESETS.values()]).changed(decks=decks)
        rules = party_rules(rng, decks=decks) if rng.random() < 0.7 else preset
    names = list("ABCDEFGHIJKL"[: seats or rng.randint(3 * decks, rules.max_players)])
    order = rng.sample(names, len(names))
    lineup = Lineup.draw_up(rules, names, () if first else order, names)
    return Game.deal(lineup, rng.sample(rules.deck, len(rules.deck)))


def decisions(seed, rules=None, seats=None, decks=1):
    """One game at each of its decisions, as random legal moves play it out."""
    rng = Random(seed)
    game = dealt(rng, rules, seats, decks)
    while not game.over:
        yield game
        game.play(rng.choice(game.legal_moves()))


def after(hands, moves="", preset="finnish", **options):
    """A game from open hands, once the moves (with commas between them) are made."""
    game = Game(Rules.preset(preset, **options), hands)
    for move in filter(None, moves.split(",")):
        game.play(move)
    return game


def exchanging(seed, preset):
    """A game at its first gift that is not forced."""
    game = dealt(Random(seed), Rules.preset(preset), 5)
    while game.round.debts[0].forced:
        game.play(game.legal_moves()[0])
    return game


def open_position(game):
    """The game as the bots' model has it, with every hand known."""
    position = position_of(game.round, [bits.pack(hand) for hand in game.hands])
    position.live -= bits.pack(card for event in game.history for card in shown_by(event))
    return position


def after_polls(polls):
    """A `stop` that cuts a search short, at the same point on any machine."""
    return partial(next, chain(repeat(False, polls), repeat(True)))


def shrink_search(monkeypatch):
    """`hard` goes through every stage, with a few deals and one small batch of playouts."""
    sizes = {"hard.BATCH": 12, "hard.MOST_BATCHES": 1, "hard.ENDGAME_POSITIONS": 20}
    sizes |= {"sampling.WALKS": 8, "sampling.FIRST_SWEEPS": (1,)}
    for name, size in sizes.items():
        monkeypatch.setattr(f"daifugo.bots.search.{name}", size)
