"""Every state of the page, staged from open-handed games. It needs no node."""

import random
from dataclasses import replace
from functools import cache

from daifugo import Bot, Game, Lineup
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from daifugo.rules.sheets import exact_sheet
from net.api.intents import MakeMove
from net.api.news import Happened, Said
from net.api.snapshot import Decision, Opening, Phase, Player, Request, Snapshot, Wait
from net.protocol.settings import Settings
from tests.cli.frontends.screen.tables import FINNISH, deal, play_match

NAMES = (
    *("Aino", "Mika", "はなこ", "Grandpa Joe", "Väinämöinen", "Shigure", "Ren"),
    *("Olli", "Zoë", "Sakura", "Tom", "Iida"),
)
BOT = "Shigure"
EIGHTEEN = "3H 4H 6S 6H 6D 7S 7H 7D 8S 10S 10H 10D JH QD KS AH 2S JK"
_OTHERS = ("4S 4D 4C 3S 8H QS", "5S 5H 5D 5C 8D KH", "9D 9S 9H 3D KD", "3C 7C AD", "AC 2C", "KC JC")
_NO_ROUND = {"round": None, "view": None, "history": (), "decision": None}
_match = cache(play_match)

SCENES = {}


class StagedGuest:
    """Stands in for a guest's side of a session."""

    address, autoplay = "10.0.0.7:4321", False

    def __init__(self, game, lineup, results=()):
        self.game, self.lineup, self.results = game, lineup, tuple(results)
        self.me = lineup.players.index(NAMES[0])
        self.picks, self.intents = [], []
        """The cards to tap, by the names that the page gives them, and what was asked."""
        self._subscribers, self._untold = [], []
        self.snapshot = self._build_snapshot()

    def now(self):
        return 0.0

    def subscribe(self, subscriber):
        self._subscribers.append(subscriber)
        subscriber(self._untold)
        return lambda: self._subscribers.remove(subscriber)

    def act(self, intent):
        self.intents.append(intent)
        if isinstance(intent, MakeMove):
            chance = self.snapshot.chance
            if intent.decision != (chance.decision if chance else self.snapshot.decision):
                raise Refusal(Phrase("Too late."))
            self.play(intent.move, seat=self.me)

    def play(self, *moves, seat=None):
        for move in moves:
            count = len(self.game.play(move, seat))
            events = self.game.view(self.me).history[-count:]
            self.snapshot = self._build_snapshot()
            self.change(*(Happened(self.lineup.players, it, self.game.round) for it in events))
        return self

    def play_until(self, wanted):
        while not wanted(self.game):
            self.play(Bot("easy", 1).choose(self.game.view()))
        return self

    def change(self, *news, **fields):
        self.snapshot = replace(self.snapshot, **fields)
        self._untold += news
        for subscriber in self._subscribers:
            subscriber(news)
        return self

    def picking(self, *keys):
        self.picks = keys
        return self

    def _build_snapshot(self):
        names, view = self.lineup.players, self.game.view(self.me)
        scores = self.results[-1].scores if self.results else {}
        decision = Decision(b"t", 1, len(view.history))
        has_chance = self.me in self.game.completions()
        return Snapshot(
            me=NAMES[0],
            phase=Phase.PLAYING,
            settings=Settings("Kitchen", exact_sheet(self.game.rules)),
            rules=self.game.rules,
            number=len(self.results) + 1,
            steward=NAMES[1],
            players=tuple(
                Player(name, name == BOT, self.lineup.title(seat), scores.get(name, 0))
                for seat, name in enumerate(names)
            ),
            lineup=self.lineup,
            round=view.round,
            history=view.history,
            view=view,
            decision=decision if self.game.turn == self.me else None,
            chance=Opening(decision._replace(kind="chance"), view) if has_chance else None,
            results=self.results,
            scores=scores,
        )


def scene(make):
    SCENES[make.__name__] = make
    return make


def dealt(players, rules=FINNISH):
    played, lineup = _match(NAMES[:players], 3, rules)
    return StagedGuest(deal(lineup, random.Random(3)), lineup, [it.result for it in played])


def holding(hand, players=4, leads=False, **options):
    """The player on the left leads, unless this one does."""
    rules = FINNISH.changed(**options)
    game = Game(rules, [hand, *_OTHERS[: players - 1]], 0 if leads else 1)
    return StagedGuest(game, Lineup.draw_up(rules, NAMES[:players]))


def _between(count, phase, rules=FINNISH, **fields):
    table = dealt(count, rules)
    seats = [replace(it, ready=it.name in NAMES[1:3]) for it in table.snapshot.players]
    return table.change(
        **{"players": tuple(seats), "number": 3, **fields}, phase=phase, **_NO_ROUND
    )


def _leaders(table):
    return (max(table.snapshot.scores, key=table.snapshot.scores.get),)


TWO_DECKS = FINNISH.changed(decks=2)


@scene
def lobby():
    guests = (Player(name, owner=NAMES[1]) for name in (NAMES[0], NAMES[2]))
    players = (Player(NAMES[1]), *guests, Player(BOT, bot=True))
    return _between(4, Phase.LOBBY, players=players, number=0, results=(), scores={})


@scene
def queue():
    players = tuple(Player(name, name == BOT) for name in NAMES[1:8])
    return lobby().change(players=players, spectators=NAMES[:1], queue=NAMES[:1])


@scene
def add_a_deck():
    players = tuple(map(Player, NAMES[:7]))
    waiting = NAMES[7:8]
    return lobby().change(players=players, steward=NAMES[0], spectators=waiting, queue=waiting)


@scene
def dealing():
    return _between(5, Phase.DEALING, progress=(9, 20), number=4)


@scene
def exchange():
    table = dealt(4)
    return table.play_until(lambda game: game.turn == table.me)


@scene
def waiting():
    table = dealt(5).play_until(lambda game: len(game.round.pile) > 1)
    return table.play_until(lambda game: game.turn != table.me).change(Said("Mika", "not again!"))


@scene
def eighteen_cards():
    return holding(EIGHTEEN).play("4S 4D", "5S 5D", "9D 9S").picking("10S/0", "10D/0")


@scene
def seven_players():
    table = holding("4H 7H 10S JH QD KS 2S JK", 7)
    return table.play("3S", "5H", "9D", "pass", "pass", "JC").change(turn_ends=24.0)


@scene
def revolution():
    table = holding(EIGHTEEN, 5).play("3S", "pass", "pass", "pass", "pass")
    return table.play("4S", "5S 5H 5D 5C", "pass", "pass")


@scene
def bind():
    return holding(EIGHTEEN).play("4D", "5D", "9D").picking("QD/0")


@scene
def joker():
    return holding("6H 7H 9C QD KS JK", leads=True, runs="overlap").picking("6H/0", "7H/0", "JK/0")


@scene
def bomb():
    return holding(EIGHTEEN, leads=True, queen_bomber=True).play("QD").picking("K/0")


@scene
def completion():
    return holding("4H 6S 8C 9C QD KS", 5, completion="any_time").play("4S 4D 4C")


@scene
def twelve():
    table = dealt(12, TWO_DECKS)
    return table.play_until(lambda game: game.turn == table.me and len(game.round.pile) > 1)


@scene
def twelve_with_binds():
    rules, cards = TWO_DECKS, [it + suit for suit in "SHDCSHDC" for it in "3679JKA2"]
    others = [" ".join(cards[seat::11]) for seat in range(11)]
    game = Game(rules, ["4H 4H 5C 8D QS QD QD JK JK", *others], 1)
    table = StagedGuest(game, Lineup.draw_up(rules, NAMES))
    return table.play("3S", *["pass"] * 10).picking("QS/0")


@scene
def twins():
    hand = f"{EIGHTEEN} 3H 4H 6S 7D 10S JH KS 2S JK"
    return holding(hand, leads=True, decks=2).picking("10S/0", "10S/1")


@scene
def silent():
    table = holding(EIGHTEEN).play("4S")
    players = [replace(it, linked=it.name != NAMES[2]) for it in table.snapshot.players]
    reason = Phrase("No word from {names}. The table will play on without them.", names=NAMES[2:3])
    return table.change(players=tuple(players), wait=Wait(reason, NAMES[2:3], 17.0, silent=True))


@scene
def knock():
    return holding(EIGHTEEN).play("4S").change(knocking=(Request("Yuki", "sit"),))


@scene
def results():
    return _between(5, Phase.RESULTS)


@scene
def results_of_twelve():
    return _between(12, Phase.RESULTS, TWO_DECKS)


@scene
def winner():
    table = _between(5, Phase.OVER, rematch=NAMES[1:2])
    return table.change(winners=_leaders(table))


@scene
def winner_of_twelve():
    table = _between(12, Phase.OVER, TWO_DECKS, rematch=NAMES[1:2])
    return table.change(winners=_leaders(table))
