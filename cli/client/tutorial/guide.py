"""The guided game. It runs the real engine, and a front end uses it like a session."""

import asyncio
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from cli.client.tutorial import lessons
from cli.client.tutorial.lessons import LESSONS
from cli.client.wording.actions import describe_move
from daifugo.bots.bot import Bot
from daifugo.engine.game import Game
from daifugo.engine.lineup import Lineup, points_for
from daifugo.engine.view import View
from daifugo.errors import Refusal
from daifugo.moves import Move, Play, parse_move
from daifugo.phrase import Phrase
from daifugo.rules.ruleset import Rules
from daifugo.rules.sheets import exact_sheet
from net.api.intents import GetReady, Intent, MakeMove, Quit, Say
from net.api.news import Dealt, Happened, News, Said
from net.api.snapshot import Decision, Ending, Outcome, Phase, Player, Result, Snapshot
from net.protocol.settings import Settings
from net.wire.names import folded

if TYPE_CHECKING:
    from daifugo.coach.hints import Hint
    from daifugo.coach.review import RoundReview

_RULES = Rules.preset("finnish")
_NOT_NOW = Phrase("That cannot be done just now in the guided game.")


class Guide:
    address = None
    autoplay = False

    def __init__(self, me: str, table: str, pace: float, typed: bool = False) -> None:
        """With `typed`, the coach says what to type instead of which keys to press."""
        self._typed = typed
        partners = [name for name in lessons.PARTNERS if folded(name) != folded(me)]
        self._lineup = Lineup.draw_up(_RULES, (me, *partners[:3]))
        self._game = Game(_RULES, lessons.HANDS)
        self._pace = pace
        self._lessons = list(LESSONS)
        self._answers: list[str] = []
        self._subscribers: list[Callable[[Sequence[News]], None]] = []
        self._changed = asyncio.Event()
        settings = Settings(table, exact_sheet(_RULES))
        self.snapshot = Snapshot(me, settings=settings, rules=_RULES, number=1)
        self._show_round(())

    def now(self) -> float:
        return time.monotonic()

    def subscribe(self, subscriber: Callable[[Sequence[News]], None]) -> Callable[[], None]:
        self._subscribers.append(subscriber)
        return lambda: self._subscribers.remove(subscriber)

    def coach(self) -> Phrase | None:
        advice = self._advice()
        return lessons.TYPED.get(advice, advice) if advice and self._typed else advice

    def last_round(self) -> None:
        """The guided game keeps no record to replay."""

    def _advice(self) -> Phrase | None:
        snapshot, round = self.snapshot, self._game.round
        if snapshot.phase is Phase.RESULTS:
            return lessons.RESULTS
        if snapshot.number == 1 and not self._lessons:
            return lessons.WATCH_THE_REST
        if snapshot.decision is None:
            return None
        if self._lessons:
            return self._lessons[0].says
        if round.exchanging:
            return lessons.EXCHANGE
        return lessons.ON_YOUR_OWN if len(round.pile) == 1 and round.counts[0] >= 13 else None

    def act(self, intent: Intent) -> None:
        snapshot = self.snapshot
        match intent:
            case MakeMove(move, decision) if decision and decision == snapshot.decision:
                self._follow_lesson(move)
                self._play(move)
            case GetReady() if snapshot.phase is Phase.RESULTS:
                self._deal()
            case Quit():
                self._show(replace(snapshot, ending=Ending(Outcome.LEFT)), ())
            case Say(text):
                self._show(snapshot, (Said(snapshot.me, text),))
            case _:
                raise Refusal(_NOT_NOW)

    async def hint(self) -> "Hint | None":
        if self.snapshot.decision is None:
            return None
        wanted = parse_move(self._lessons[0].move) if self._lessons else None
        return await asyncio.to_thread(_hint, self._game.view(), wanted)

    async def review(self, view: View) -> "RoundReview":
        raise Refusal(_NOT_NOW)

    async def run(self) -> Ending:
        due: float | None = None
        while (ending := self.snapshot.ending) is None:
            if self._game.over or self.snapshot.decision:
                due = None
            elif due is None:
                # Once the player is out there is nothing to follow, so the rest goes briskly.
                due = self.now() + self._pace / (1 if self._game.hands[0] else 3)
            self._changed.clear()
            try:
                async with asyncio.timeout(None if due is None else due - self.now()):
                    await self._changed.wait()
            except TimeoutError:
                due = None
                scripted = self._answers.pop(0) if self._answers else None
                self._play(scripted or Bot("easy", 0).choose(self._game.view()))
        return ending

    def _follow_lesson(self, move: Move) -> None:
        if not self._lessons:
            return
        wanted = parse_move(self._lessons[0].move)
        if (move.cards, _binds(move)) != (wanted.cards, _binds(wanted)):
            reason = Phrase("That is allowed, but now try this: {move}", move=describe_move(wanted))
            raise Refusal(reason)
        self._answers = list(self._lessons.pop(0).answers)

    def _play(self, move: Move | str) -> None:
        game, names = self._game, self._lineup.players
        count = len(game.play(move))
        events = game.view(0).history[-count:]
        self._show_round([Happened(names, event, game.round) for event in events])
        if game.over:
            self._close()

    def _close(self) -> None:
        game, names, snapshot = self._game, self._lineup.players, self.snapshot
        order = tuple(names[seat] for seat in game.finished)
        points = {name: points_for(_RULES, place, len(order)) for place, name in enumerate(order)}
        scores = {name: snapshot.scores.get(name, 0) + points[name] for name in order}
        left = {name: hand for name, hand in zip(names, game.hands, strict=True) if hand}
        result = Result(snapshot.number, order, names, points, scores, left, b"")
        self._lineup = Lineup.draw_up(_RULES, names, order, names)
        self.snapshot = replace(snapshot, results=(*snapshot.results, result), scores=scores)
        between = replace(self.snapshot, phase=Phase.RESULTS, round=None, history=(), view=None)
        ending = Ending(Outcome.FINISHED, lessons.FAREWELL) if snapshot.number > 1 else None
        self._show(
            replace(between, lineup=self._lineup, players=self._players(), ending=ending), ()
        )

    def _deal(self) -> None:
        """The player was first out, and so keeps seat 0."""
        self._game = Game.deal(self._lineup, random.sample(_RULES.deck, len(_RULES.deck)))
        self.snapshot = replace(self.snapshot, number=2)
        self._show_round((Dealt(2, self._lineup, self.snapshot.me),))

    def _players(self) -> tuple[Player, ...]:
        me, scores = self.snapshot.me, self.snapshot.scores
        return tuple(
            Player(name, name != me, self._lineup.title(seat), scores.get(name, 0))
            for seat, name in enumerate(self._lineup.players)
        )

    def _show_round(self, news: Sequence[News]) -> None:
        view, number = self._game.view(0), self.snapshot.number
        snapshot = replace(
            self.snapshot,
            phase=Phase.PLAYING,
            players=self._players(),
            lineup=self._lineup,
            round=view.round,
            history=view.history,
            view=view,
            decision=Decision(b"", number, len(view.history)) if view.round.turn == 0 else None,
        )
        self._show(snapshot, news)

    def _show(self, snapshot: Snapshot, news: Sequence[News]) -> None:
        self.snapshot = snapshot
        self._changed.set()
        for subscriber in self._subscribers:
            subscriber(news)


def _binds(move: Move) -> bool:
    return isinstance(move, Play) and move.bind is not None


def _hint(view: View, wanted: Move | None) -> "Hint":
    """The lesson's move, or a good one. It runs in a thread, as the coach is slow to load."""
    from daifugo.coach.hints import Hint
    from daifugo.coach.reasons import reason_for

    move = Bot("normal", 0).choose(view) if wanted is None else wanted
    return Hint(move, reason_for(view, move))
