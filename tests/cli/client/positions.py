"""Snapshots of real rounds, to type at and to read out."""

from random import Random

from cli.client.circumstances import Circumstances
from cli.client.parsing import previews, typed_lines
from daifugo import Game, Lineup, Rules
from daifugo.rules.sheets import exact_sheet
from net.api.snapshot import Decision, Opening, Phase, Player, Request, Snapshot
from net.protocol.settings import Settings
from tests.daifugo.random_rules import any_rules

NAMES = ("Tohru", "Kyo", "Uo", "Hana", "Yuki", "Momiji", "Haru")


def understand(text, snapshot, saved=None):
    return typed_lines.understand(text, Circumstances(snapshot, saved or {}))


def preview(text, snapshot):
    return previews.preview(text, Circumstances(snapshot))


def completions(text, snapshot, voice, saved=None):
    return previews.completions(text, Circumstances(snapshot, saved or {}), voice)


def snapshot_of(game, seat=None):
    seat = game.turn if seat is None else seat
    view, decision = game.view(seat), Decision(b"table", 1, len(game.history))
    return Snapshot(
        NAMES[seat],
        Phase.PLAYING,
        Settings("Kitchen", exact_sheet(game.rules)),
        game.rules,
        number=1,
        players=tuple(Player(name) for name in NAMES[: len(game.hands)]),
        round=game.round,
        view=view,
        decision=decision if seat == game.turn else None,
        chance=Opening(decision._replace(kind="chance"), view) if view.completions() else None,
    )


def facing(pile, hand, preset="finnish", **options):
    """Holding `hand`, after Tohru has led `pile`; or on the lead, if that is empty."""
    rules = Rules.preset(preset, **options)
    used = f"{pile} {hand}"
    spare = [str(card) for card in rules.deck if card.suit and str(card) not in used.split()]
    game = Game(rules, [f"{pile} {spare[0]}", hand, spare[1], spare[2]], leader=0 if pile else 1)
    if pile:
        game.play(pile)
    return snapshot_of(game)


def lobby(**fields):
    rules = Rules()
    players = (Player("Tohru"), Player("Robo", bot=True))
    settings = Settings("Kitchen", exact_sheet(rules))
    return Snapshot(
        "Tohru", Phase.LOBBY, settings, rules, steward="Tohru", players=players, **fields
    )


def knocks(*names, wish="sit"):
    return tuple(Request(name, wish) for name in names)


def random_round(seed):
    """The game before each move of a second round under random rules, and then when it is over."""
    rng = Random(seed)
    rules = Rules() if seed % 4 == 0 else any_rules(rng)
    names = NAMES[: rng.randint(rules.min_players, 7)]
    game = Game.deal(
        Lineup.draw_up(rules, names, names, names), rng.sample(rules.deck, len(rules.deck))
    )
    while not game.over:
        yield game
        moves = game.legal_moves()
        game.play(rng.choice(moves[:8] if rng.random() < 0.7 else moves))
    yield game
