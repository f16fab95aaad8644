"""What plain mode says at a table: the news as it comes, and a prompt when something is due."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil, inf

from cli.client.choices import bindable, playable
from cli.client.hearing import Heard
from cli.client.offering import Kind
from cli.client.view import TableView
from cli.client.wording.answers import conditions_beside_demand, hand_of
from cli.client.wording.ending import final_standings, honours_in_words
from cli.client.wording.news import narrate, places, standings
from cli.client.wording.people import request_line, who_sits, with_owner
from cli.client.wording.prompts import prompt
from cli.client.wording.rules import rules_summary
from daifugo.engine.view import View
from daifugo.phrase import Phrase
from net.api.news import Closed, Dealt, Knocked, MatchEnded, News, Paused, SteppedAway
from net.api.snapshot import Phase, Snapshot

_BETWEEN_REPORTS = 3.0
"""Seconds between two reports of how far a deal or catching up has come."""


class Announcer:
    """Remembers what has been said, because a line cannot be redrawn and must not be repeated."""

    def __init__(
        self, clock: Callable[[], float], coach: Callable[[], Phrase | None], stays: bool
    ) -> None:
        """A person `stays` when the match is over, and a script does not."""
        self._clock, self._coach, self._stays = clock, coach, stays
        self._welcomed = self._bind_explained = False
        self._prompted: object = None
        self._coached: Phrase | None = None
        self._waiting: Phrase | None = None
        self._wait_ends = inf
        self._reported, self._working = clock(), False
        self._called: Phrase | None = None

    def lines(self, news: Sequence[News], heard: Heard, view: TableView) -> Iterator[Phrase]:
        now, call = view.snapshot, view.call
        if not self._welcomed and now.phase is not Phase.ARRIVING and now.ending is None:
            self._welcomed = True
            yield from _welcome(now, view.at.address)
        for item in news:
            if not (
                isinstance(item, Knocked) and call and call.question == request_line(item.request)
            ):
                yield from _in_full(item, now)
            if isinstance(item, Paused):
                self._waiting = item.reason
        if now.ending is None:
            yield from (line.text for line in heard.noticed)
            yield from self._waits(view)
            yield from self._prompts(view)
            yield from self._calls(view)
            if (advice := self._coach()) is not None and advice != self._coached:
                self._coached = advice
                yield advice

    def _calls(self, view: TableView) -> Iterator[Phrase]:
        call, called = view.call, self._called
        self._called = call.question if call else None
        if call is None or call.question is None or call.question == called:
            return
        if call.kind is not Kind.COMPLETE:
            yield call.question
            yield Phrase("{action}? Type yes or no.", action=call.label)
        elif not view.moves_by_itself:
            yield call.question
            yield Phrase("To do it, press Enter or type complete.")

    def _waits(self, view: TableView) -> Iterator[Phrase]:
        now, wait, clock = view.snapshot, view.snapshot.wait, self._clock()
        if wait is not None:
            is_new = wait.reason != self._waiting
            if is_new:
                yield wait.reason
            if is_new and wait.silent and view.at.has_a_say:
                yield Phrase("Type wait to keep their place for longer, or go on.")
            until = wait.until or -inf
            if until > clock and (is_new or until > self._wait_ends + 1):
                yield Phrase("Seconds left: {seconds}.", seconds=ceil(until - clock))
            self._wait_ends = until
        self._waiting = None if wait is None else wait.reason
        if now.progress is None or not self._working:
            self._reported, self._working = clock, now.progress is not None
        elif clock - self._reported > _BETWEEN_REPORTS:
            self._reported = clock
            done, total = now.progress
            if now.phase is Phase.ARRIVING:
                yield Phrase("Catching up: {done} of {total}.", done=done, total=total)
            else:
                yield Phrase("Shuffling and dealing: {done} of {total}.", done=done, total=total)

    def _prompts(self, view: TableView) -> Iterator[Phrase]:
        now, said = view.snapshot, prompt(view.at)
        # Others' gifts go on while a person chooses theirs, and are no reason to ask again.
        exchanging = now.round is not None and now.round.exchanging
        moment = said, now.game, now.number, None if exchanging else now.decision
        if moment == self._prompted or not self._worth_a_prompt(view):
            return
        self._prompted = moment
        if (turn := view.at.turn) is None:
            yield said
            return
        yield from conditions_beside_demand(turn.round)
        yield said
        yield from self._options(turn)
        if now.decision and now.turn_ends is not None:
            seconds = ceil(now.turn_ends - self._clock())
            yield Phrase("Seconds left: {seconds}.", seconds=seconds)

    def _options(self, view: View) -> Iterator[Phrase]:
        if playable(view):
            yield hand_of(view.hand, view.round.low_wins)
        else:
            yield Phrase("You have nothing to play here: press Enter or type pass.")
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
            if player.name == now.me or view.my_turn:
                return view.my_turn and not view.moves_by_itself
            return not (player.bot or player.away or player.stepped_away or view.at.stepped_away)
        if now.phase is Phase.OVER:
            return self._stays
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
        yield who_sits(now)
    if now.me in now.newcomers:
        yield Phrase("You will be dealt in next round.")


def _in_full(news: News, now: Snapshot) -> Iterator[Phrase]:
    """The narration, and what a screen would show beside it."""
    yield from (line.text for line in narrate(news, now.me))
    match news:
        case Dealt(lineup=lineup):
            people = {it.name: with_owner(it, now.me) for it in now.players if not it.bot}
            names = tuple(people.get(name, name) for name in lineup.players)
            yield Phrase("The order of play: {names}.", names=names)
        case SteppedAway(name=now.me, away=True):
            yield Phrase("Type back when you return.")
        case Closed(result=result):
            yield from places(result, now.rules)
            yield standings(result.scores)
        case MatchEnded(scores=scores) if scores:
            yield Phrase("Standings:")
            yield from final_standings(scores)
            yield from honours_in_words(now.results)
