"""What plain mode says at a table: the news as it comes, and a prompt when something is due."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil, inf

from cli.client.choices import bindable, playable
from cli.client.view import TableView
from cli.client.wording.answers import conditions_beside_demand, hand_of
from cli.client.wording.news import narrate, places, proof_line, standings
from cli.client.wording.prompts import prompt
from cli.client.wording.rules import rules_summary
from daifugo.engine.view import View
from daifugo.phrase import Phrase
from net.api.news import Closed, Dealt, News, Paused
from net.api.snapshot import Phase, Snapshot

_BETWEEN_REPORTS = 3.0
"""Seconds between two reports of how far catching up has come."""


class Announcer:
    """Remembers what has been said, because a line cannot be redrawn and must not be repeated."""

    def __init__(self, clock: Callable[[], float], coach: Callable[[], Phrase | None]) -> None:
        self._clock, self._coach = clock, coach
        self._welcomed = self._bind_explained = False
        self._prompted: object = None
        self._coached: Phrase | None = None
        self._waiting: Phrase | None = None
        self._wait_ends = inf
        self._reported = clock()
        self._bots: tuple[str, ...] | None = None
        self._proven = True

    def lines(self, news: Sequence[News], view: TableView) -> Iterator[Phrase]:
        now = view.snapshot
        if not self._welcomed and now.phase is not Phase.ARRIVING and now.ending is None:
            self._welcomed = True
            yield from _welcome(now, view.at.address)
        for item in news:
            yield from _in_full(item, now)
            if isinstance(item, Paused):
                self._waiting = item.reason
            elif isinstance(item, Dealt) and item.proven != self._proven:
                self._proven = item.proven
                if not item.proven and not view.at.solo:
                    yield proof_line(item.proven)
        if now.ending is None:
            yield from self._bots_changed(now)
            yield from self._waits(now)
            yield from self._prompts(view)
            if (advice := self._coach()) is not None and advice != self._coached:
                self._coached = advice
                yield advice

    def _bots_changed(self, now: Snapshot) -> Iterator[Phrase]:
        """There is no news for a bot that is added or removed."""
        between_rounds = now.phase in (Phase.LOBBY, Phase.RESULTS)
        bots = tuple(sorted(player.name for player in now.players if player.bot))
        if between_rounds and self._bots not in (None, bots):
            yield _players(now)
        self._bots = bots if between_rounds else None

    def _waits(self, now: Snapshot) -> Iterator[Phrase]:
        wait, clock = now.wait, self._clock()
        if wait is not None:
            is_new = wait.reason != self._waiting
            if is_new:
                yield wait.reason
            if is_new and wait.silent and now.me not in now.spectators:
                yield Phrase("Type wait to keep their place for longer, or go on.")
            until = wait.until or -inf
            if until > clock and (is_new or until > self._wait_ends + 1):
                yield Phrase("Seconds left: {seconds}.", seconds=ceil(until - clock))
            self._wait_ends = until
        self._waiting = None if wait is None else wait.reason
        catching_up = now.progress if now.phase is Phase.ARRIVING else None
        if catching_up is None:
            self._reported = clock
        elif clock - self._reported > _BETWEEN_REPORTS:
            self._reported = clock
            yield Phrase(
                "Catching up: {done} of {total}.", done=catching_up[0], total=catching_up[1]
            )

    def _prompts(self, view: TableView) -> Iterator[Phrase]:
        now, said = view.snapshot, prompt(view.at)
        if (said, now.decision) == self._prompted or not self._worth_a_prompt(view):
            return
        self._prompted = (said, now.decision)
        if now.decision is None or now.view is None:
            yield said
            return
        yield from conditions_beside_demand(now.view.round)
        yield said
        yield from self._options(now.view)
        if now.turn_ends is not None:
            seconds = ceil(now.turn_ends - self._clock())
            yield Phrase("Seconds left: {seconds}.", seconds=seconds)

    def _options(self, view: View) -> Iterator[Phrase]:
        if playable(view):
            yield hand_of(view.hand, view.round.low_wins)
        else:
            yield Phrase("You have nothing to play here: type pass.")
        if not (suits := bindable(view)):
            return
        if self._bind_explained:
            yield Phrase("You can bind {suits}.", suits=suits)
        else:
            self._bind_explained = True
            yield Phrase("You can bind {suits}: type bind after your cards.", suits=suits)

    def _worth_a_prompt(self, view: TableView) -> bool:
        """Whether the table waits for a person. A bot has moved before a prompt could be read."""
        now = view.snapshot
        if view.at.paused:
            return True
        if now.phase is Phase.PLAYING and now.round is not None and now.round.turn is not None:
            player = now.players[now.round.turn]
            if player.name == now.me:
                return view.my_turn and not view.moves_by_itself
            return not (player.bot or player.away or player.stepped_away or player.stand_in)
        return now.phase is Phase.RESULTS or (
            now.phase in (Phase.ARRIVING, Phase.LOBBY) and not view.at.solo
        )


def _welcome(now: Snapshot, address: str | None) -> Iterator[Phrase]:
    if now.settings is None or now.rules is None:
        return
    yield Phrase("Welcome, {name}! Type help for the commands.", name=now.me)
    yield rules_summary(now.rules)
    if address is not None:
        yield Phrase(
            "This is table {table}. Friends type daifugo join, or daifugo join {address}",
            table=now.settings.name,
            address=address,
        )
        yield _players(now)
    if now.me in now.newcomers:
        yield Phrase("You will be dealt in next round.")


def _players(now: Snapshot) -> Phrase:
    return Phrase("At the table: {names}.", names=tuple(player.name for player in now.players))


def _in_full(news: News, now: Snapshot) -> Iterator[Phrase]:
    """The narration, and what a screen would show beside it."""
    yield from (line.text for line in narrate(news, now.me))
    match news:
        case Dealt(lineup=lineup):
            yield Phrase("The order of play: {names}.", names=lineup.players)
        case Closed(result=result):
            yield from places(result, now.rules)
            yield standings(result.scores)
