"""Tables to draw and to press keys at, made from open-handed games and needing no node."""

import random
from dataclasses import replace

from cli.client.controller import Controller
from cli.frontends.screen.pages.table.table_page import TableHooks, TablePage
from cli.frontends.screen.toolkit.canvas import Canvas
from cli.frontends.screen.toolkit.theme import Theme
from cli.frontends.screen.toolkit.widgets import draw_page
from daifugo import Bot, Game, Lineup, Rules
from daifugo.engine.lineup import points_for
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from daifugo.rules.sheets import exact_sheet
from net.api.intents import MakeMove
from net.api.news import Happened
from net.api.snapshot import Decision, Opening, Phase, Player, Result, Snapshot
from net.protocol.settings import Settings
from net.records.verification import PlayedRound

NAMES = ("Hanajima", "Kyo", "Tohru", "Uo", "はなこ", "Väinämöinen", "Momiji")
TWELVE = (*NAMES, "Ayame", "Bot Aki", "Bot Momo", "Grandma Rin", "Grandma Ritsu")
FINNISH = Rules.preset("finnish")
TWO_DECKS = FINNISH.changed(decks=2)


class OpenTable:
    """Stands in for a session and a keeper. The test moves the others, and the clock."""

    address = "10.0.0.7:4321"
    autoplay = False

    def __init__(self, game, lineup=None, me=0, results=()):
        self.game, self.me, self.results = game, me, tuple(results)
        self.lineup = lineup or Lineup.draw_up(game.rules, TWELVE[: len(game.hands)])
        self.clock, self.bells, self.intents, self.suggestion = 1000.0, 0, [], None
        self.snapshot, self.language = self._build_snapshot(), "en"
        self.saved, self.auto_pass, self.played = {}, False, None
        self.page = TablePage(Controller(self, keeper=self), TableHooks(ring=self._ring))
        self.draw()

    def now(self):
        return self.clock

    def act(self, intent):
        if isinstance(intent, MakeMove):
            now = self.snapshot
            if now.chance and intent.decision == now.chance.decision:
                self.play(intent.move, seat=self.me)
            elif now.early and intent.decision == now.early.decision:
                self.change(early=None, gift_held=True)
            elif intent.decision == now.decision:
                self.play(intent.move)
            else:
                raise Refusal(Phrase("Too late."))
        self.intents.append(intent)

    async def hint(self):
        return self.suggestion

    async def review(self, view):
        return await self.reviewing(view)

    def last_round(self):
        return self.played

    def play(self, *moves, seat=None):
        """Moves for whoever is in turn. The screen hears of them, but is not redrawn."""
        for move in moves:
            count = len(self.game.play(move, seat))
            events = self.game.view(self.me).history[-count:]
            self.snapshot = self._build_snapshot()
            self.page.hear([Happened(self.lineup.players, e, self.game.round) for e in events])

    def play_until(self, wanted):
        """The clock then runs until every banner has had its time."""
        while not wanted(self.game):
            self.play(Bot("easy", 1).choose(self.game.view()))
            self.clock += 5
        while self.page._feed.banner(self.clock):
            self.clock += 5
        self.draw()

    def change(self, *news, **fields):
        self.snapshot = replace(self.snapshot, **fields)
        self.page.hear(news)
        return self.draw()

    def draw(self, size=(80, 24)):
        self.canvas = draw(self.page, size, Theme(language=self.language), self.clock)
        return self.text

    @property
    def text(self):
        return "\n".join(self.canvas.lines())

    def press(self, *keys):
        for key in keys:
            self.page.press(key)
            self.draw()
        return self.text

    def type(self, text):
        return self.press(*text)

    def enter(self, line):
        return self.press(*line, "enter")

    def click(self, text):
        """On the lowest place where the screen shows this text."""
        click(self.page, self.canvas, text)
        return self.draw()

    def save_rules(self, name, rules):
        self.saved[name] = rules
        return Phrase("Saved as {name}.", name=name)

    def saved_rules(self):
        return dict(self.saved)

    def remember(self, auto_pass):
        self.auto_pass = auto_pass

    def _ring(self):
        self.bells += 1

    def _build_snapshot(self):
        names, view = self.lineup.players, self.game.view(self.me)
        scores = self.results[-1].scores if self.results else {}
        mine = self.game.turn == self.me
        decision = Decision(b"t", 1, len(view.history))
        return Snapshot(
            me=names[self.me],
            phase=Phase.PLAYING,
            settings=Settings("Kitchen", exact_sheet(self.game.rules)),
            rules=self.game.rules,
            number=len(self.results) + 1,
            host=names[self.lineup.dealer],
            steward=names[self.me],
            players=tuple(
                Player(name, title=self.lineup.title(seat), score=scores.get(name, 0))
                for seat, name in enumerate(names)
            ),
            lineup=self.lineup,
            round=view.round,
            history=view.history,
            view=view,
            decision=decision if mine else None,
            chance=Opening(decision._replace(kind="chance"), view) if view.completions() else None,
            results=self.results,
            scores=scores,
        )


def table_of(*hands, leader=0, **options):
    return OpenTable(Game(FINNISH.changed(**options), hands, leader))


def draw(page, size=(80, 24), theme=None, now=0.0):
    canvas = Canvas(*size, theme or Theme(), now)
    draw_page(canvas, page)
    return canvas


def click(page, canvas, text):
    for y, row in reversed(list(enumerate(canvas.rows))):
        for x in range(canvas.width):
            if row[x].char and "".join(cell.char for cell in row[x:]).startswith(text):
                target = canvas.target_at(x, y)
                assert target is not None, f"{text!r} cannot be clicked"
                return (page.press if isinstance(target, str) else page.click)(target)
    raise AssertionError(f"{text!r} is not on the screen")


def play_match(names, rounds, rules=FINNISH, seed=0):
    """The rounds as a replay gets them, and the lineup for the next."""
    rng, played = random.Random(seed), []
    lineup, scores = Lineup.draw_up(rules, names), dict.fromkeys(names, 0)
    for number in range(1, rounds + 1):
        game, seats = deal(lineup, rng), lineup.players
        hands, steps = tuple(game.hands), []
        while not game.over:
            events = game.play(Bot("easy", 1).choose(game.view()))
            steps += [Happened(seats, event, game.round) for event in events]
        order = tuple(seats[seat] for seat in game.finished)
        points = {name: points_for(rules, at, len(order)) for at, name in enumerate(order)}
        scores = {name: scores[name] + points[name] for name in names}
        left = {name: hand for name, hand in zip(seats, game.hands, strict=True) if hand}
        result = Result(number, order, seats, points, scores, left, bytes(32))
        played.append(PlayedRound(lineup, result, hands, tuple(steps)))
        lineup = Lineup.draw_up(rules, names, order, seats)
    return played, lineup


def deal(lineup, rng):
    return Game.deal(lineup, rng.sample(lineup.rules.deck, len(lineup.rules.deck)))


def answers_of(page):
    answers = []
    page.close = answers.append
    return answers


def text_of(page, size=(80, 24)):
    return "\n".join(draw(page, size).lines())
