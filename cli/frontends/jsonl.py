"""`--json`: the table's news as one object a line, and typed commands from standard input."""

import json
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from cli.app.launch import Launcher
from cli.client.acts import SaveRules
from cli.client.hearing import Heard
from cli.client.inputs import Done, Scripted
from cli.client.inviting import Inviter, Poster
from cli.client.table_session import TableSession
from cli.client.wording.coaching import review_fields
from cli.client.wording.line import Tone
from cli.frontends.client_loop import LineClient
from cli.i18n import Style, Voice
from daifugo.cards import SUITS
from daifugo.engine import events
from daifugo.phrase import Phrase
from net.api import news
from net.api.news import TookHint
from net.api.snapshot import Result

if TYPE_CHECKING:
    from daifugo.coach.hints import Hint
    from daifugo.coach.review import RoundReview
    from net.records.verification import PlayedRound

JsonObject = dict[str, object]


class JsonClient(LineClient):
    """It asks no questions: a program's commands are carried out at once."""

    input = Scripted

    def __init__(self, launcher: Launcher, session: TableSession, phones: Inviter) -> None:
        super().__init__(launcher, session, phones)
        self._voice = Voice(launcher.preferences.voice.language, Style.ASCII)
        self._table: JsonObject | None = None
        self._silent: tuple[str, ...] = ()
        self._over = False

    def show_news(self, news: Sequence[news.News], heard: Heard) -> None:
        if self._over:
            return
        snapshot, address = self.session.snapshot, self.session.address
        wait, lines = snapshot.wait, list[JsonObject]()
        if self._table is not None and self._table["address"] != address:
            lines.append({**self._table, "address": address})
        warnings = (line.text for line in heard.noticed if line.tone is Tone.WARNING)
        lines += (_line("notice", message=self._voice.say(text)) for text in warnings)
        for item in news:
            own_hint = item == TookHint(snapshot.me)  # The `hint` event answers that.
            if not (self._over or own_hint) and (line := line_for(item, address, self._voice)):
                lines.append(line)
                self._over = line["event"] == "end"
        for line in lines:
            if line["event"] == "table":
                self._table = line
                line["owners"] = {it.name: it.owner for it in snapshot.players if it.owner}
        silent = wait.names if wait is not None and wait.silent else ()
        if silent and silent != self._silent and not self._over:
            lines.append(_line("silent", waiting_for=silent))
        self._silent = silent
        self._print(*lines)

    def show_answer(self, *lines: Phrase) -> None:
        self._print(_line("answer", lines=[self._voice.say(line) for line in lines]))

    def show_refusal(self, reason: Phrase) -> None:
        self._print(_line("error", message=self._voice.say(reason)))

    def show_done(self, done: Done) -> None:
        """A program needs no acknowledgement, except of where its rules were saved."""
        if isinstance(done.request, SaveRules) and done.acknowledgement is not None:
            self.show_answer(done.acknowledgement)

    def show_poster(self, poster: Poster) -> None:
        if not self._over:
            self._print(_line("phones", url=poster.url, address=poster.address, code=poster.code))

    def show_hint(self, hint: "Hint") -> None:
        self._print(_line("hint", move=str(hint.move), reason=self._voice.say(hint.reason)))

    def show_replay(self, played: "PlayedRound") -> None:
        from cli.client.replay_cursor import whole_replay

        self.show_answer(*(line for step in whole_replay([played]) for line in step))

    def show_review(self, played: "PlayedRound", review: "RoundReview") -> None:
        number, player = played.result.number, played.lineup.players[review.seat]
        self._print(
            _line("review", number=number, player=player, **review_fields(review, self._voice))
        )

    def _print(self, *lines: JsonObject) -> None:
        self.write(map(json.dumps, lines))


def line_for(item: news.News, address: str | None, voice: Voice) -> JsonObject | None:
    match item:
        case news.Seated(table, players, host):
            return _line("table", table=table, address=address, players=players, host=host)
        case news.Dealt(number, lineup, host):
            seats, dealer = lineup.players, lineup.players[lineup.dealer]
            return _line("round", number=number, seats=seats, dealer=dealer, host=host, proven=True)
        case news.HandChanged(cards):
            return _line("hand", cards=_spelled(cards))
        case news.TurnDue(player, action, view):
            moves = {} if view is None else {"moves": _spelled(view.legal_moves())}
            return _line("turn", player=player, action=action.value, **moves)
        case news.ChanceOpened(completions):
            return _line("chance", moves=_spelled(completions))
        case news.Happened(players, event, _, given):
            line = _line_for_event(event, players)
            gifts = [{"from": players[it.giver], "card": it.card and str(it.card)} for it in given]
            return {**line, "given": gifts} if line and gifts else line
        case news.Closed(result):
            return _line_for_result(result)
        case news.Voided(number, reason, blamed):
            return _line("void", number=number, reason=voice.say(reason), blamed=blamed)
        case news.Paused(waiting_for):
            return _line("paused", waiting_for=waiting_for)
        case news.Said(player, text):
            return _line("chat", player=player, text=text)
        case news.RequestRefused(reason):
            return _line("error", message=voice.say(reason))
        case news.Knocked(request):
            return _line("knock", player=request.name, wish=request.wish)
        case news.Notice(text):
            return _line("notice", message=voice.say(text))
        case news.SteppedAway(name, away):
            return _line("away" if away else "back", player=name)
        case news.Came(name, "queued" | "watching" as how):
            return _line(how, player=name)
        case news.TookHint(name):
            return _line("took_hint", player=name)
        case news.HintsChanged(by, on):
            return _line("hints", allowed=on, by=by)
        case news.PhoneChanged(name):
            return _line("new_phone", player=name)
        case news.Nudged(by, name):
            return _line("nudge", player=name, by=by)
        case news.TimerChanged(by, seconds):
            return _line("timer", seconds=seconds, by=by)
        case news.KickProposed(by, name, needed):
            return _line("kick_vote", player=name, by=by, needed=needed)
        case news.Went(name, "kicked"):
            return _line("kicked", player=name)
        case news.Renamed(old, new):
            return _line("rename", **{"from": old, "to": new})
        case news.LastRound(by):
            return _line("last_round", by=by)
        case news.MatchEnded(winners, scores, rounds):
            return _line("end", winners=winners, scores=dict(scores), rounds=rounds)
    return None


def _line_for_event(event: events.Event, players: Sequence[str]) -> JsonObject | None:
    match event:
        case events.Played(seat, play):
            return _line(
                "play",
                player=players[seat],
                cards=_spelled((*play.naturals, *play.jokers)),
                bound=[suit.value for suit in SUITS if suit in event.bound],
                reversed=event.low_wins,
            )
        case events.Passed(seat):
            return _line("pass", player=players[seat])
        case events.Cleared(leader):
            return _line("clear", leader=players[leader])
        case events.Gave(seat, receiver, count):
            ends = {"from": players[seat], "to": players[receiver]}
            cards = {} if event.cards is None else {"cards": _spelled(event.cards)}
            return _line("gift", **ends, count=count, **cards)
        case events.Discarded(seat, discarded):
            return _line("discard", player=players[seat], cards=_spelled(discarded))
        case events.Bombed(seat, ranks):
            return _line("bomb", player=players[seat], ranks=_spelled(ranks))
        case events.Declined(seat, action):
            return _line("decline", player=players[seat], action=action.value)
    return None


def _line_for_result(result: Result) -> JsonObject:
    # In English whatever the language, since every node prints this line alike.
    reason = {} if result.verified else {"reason": str(result.reason)}
    return _line(
        "result",
        number=result.number,
        order=result.order,
        scores=dict(result.scores),
        verified=result.verified,
        **reason,
        proven=result.proven,
        head=result.head.hex(),
    )


def _line(event: str, **fields: object) -> JsonObject:
    return {"event": event, **fields}


def _spelled(things: Iterable[object]) -> list[str]:
    return [str(thing) for thing in things]
