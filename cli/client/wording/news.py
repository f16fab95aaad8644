"""The table's news in sentences: comings and goings, deals, results and endings."""

from collections.abc import Iterator, Mapping
from typing import assert_never

from cli.client.wording.ending import placings, winners_line
from cli.client.wording.events import narrate_happened
from cli.client.wording.line import Line, Tone
from cli.client.wording.people import narrate_people, request_line
from cli.client.wording.rules import rules_summary, title_name
from daifugo.phrase import Phrase
from daifugo.rules.ruleset import Rules
from daifugo.seats import title_of
from net.api import news as told
from net.api.news import News
from net.api.snapshot import Ending, Outcome, Result
from net.wire.names import as_text

NO_HINTS = Phrase("Hints are off at this table.")


def narrate(news: News, me: str) -> tuple[Line, ...]:
    """`me` is called "you". There are no lines for what the snapshot shows, or for hosting."""
    match news:
        case told.Seated() | told.HandChanged() | told.TurnDue() | told.HostChanged():
            return ()
        case told.ChanceOpened():
            return ()
        case told.Happened():
            return narrate_happened(news, me)
        case (
            told.Came()
            | told.Went()
            | told.SteppedAway()
            | told.Nudged()
            | told.KickProposed()
            | told.Renamed()
        ):
            return (narrate_people(news, me),)
        case told.TimerChanged(seconds=None):
            return (Line(Phrase("The turn timer is off.")),)
        case told.TimerChanged(seconds=seconds):
            text = Phrase("The turn timer is on: {seconds} s for each turn.", seconds=seconds)
            return (Line(text, Tone.MOMENT),)
        case told.LastRound():
            return (Line(Phrase("This is the last round of the match!"), Tone.MOMENT),)
        case told.MatchEnded(winners=winners):
            return (Line(winners_line(winners, me), Tone.MOMENT),)
        case told.RematchCalled(by=name) if name == me:
            return (Line(Phrase("You want a rematch.")),)
        case told.RematchCalled(by=name):
            return (Line(Phrase("{name} wants a rematch.", name=name)),)
        case told.RematchBegan():
            return (Line(Phrase("The rematch begins! Everyone starts from zero."), Tone.MOMENT),)
        case told.TookHint(name=name):
            return () if name == me else (Line(Phrase("{name} takes a hint.", name=name)),)
        case told.HintsChanged(on=on):
            return (Line(Phrase("Hints are allowed.") if on else NO_HINTS, Tone.MOMENT),)
        case told.PhoneChanged(name=name):
            return (Line(Phrase("{name} now plays on another phone.", name=name), Tone.WARNING),)
        case told.Knocked(request=request):
            return () if request.name == me else (Line(request_line(request), Tone.MOMENT),)
        case told.RulesChanged(by=name, rules=rules) if name == me:
            text = Phrase("You changed the rules. {rules}", rules=rules_summary(rules))
            return (Line(text, Tone.MOMENT),)
        case told.RulesChanged(by=name, rules=rules):
            text = Phrase(
                "{name} changed the rules. {rules}", name=name, rules=rules_summary(rules)
            )
            return (Line(text, Tone.MOMENT),)
        case told.Dealt():
            return tuple(_dealt(news, me))
        case told.Closed(result=result):
            return tuple(_closed(result, me))
        case told.Voided():
            return tuple(Line(text, Tone.WARNING) for text in _voided(news))
        case told.Notice(text=text) | told.Paused(reason=text) | told.RequestRefused(reason=text):
            return (Line(text, Tone.WARNING),)
        case told.Said(player=name, text=words) if name == me:
            return (Line(Phrase("You say: {text}", text=as_text(words)), Tone.CHAT),)
        case told.Said(player=name, text=words):
            return (Line(Phrase("{name} says: {text}", name=name, text=as_text(words)), Tone.CHAT),)
    assert_never(news)


def _dealt(news: told.Dealt, me: str) -> Iterator[Line]:
    lineup, number = news.lineup, news.number
    if (dealer := lineup.players[lineup.dealer]) == me:
        yield Line(Phrase("Round {number}. You deal.", number=number))
    else:
        yield Line(Phrase("Round {number}. {name} deals.", number=number, name=dealer))
    if len(lineup.ranking) > 1:
        rich, poor = lineup.players[lineup.ranking[0]], lineup.players[lineup.ranking[-1]]
        if rich == me:
            text = Phrase("You take the armchair, and {poor} the cactus.", poor=poor)
        elif poor == me:
            text = Phrase("{rich} takes the armchair, and you the cactus.", rich=rich)
        else:
            text = Phrase("{rich} takes the armchair, and {poor} the cactus.", rich=rich, poor=poor)
        yield Line(text, Tone.MOMENT)


def _closed(result: Result, me: str) -> Iterator[Line]:
    """It names no title, since those depend on the rules. `places` does."""
    number, first, last = result.number, result.order[0], result.order[-1]
    if first == me:
        text = Phrase(
            "Round {number} is over. You won it, and {last} came last.", number=number, last=last
        )
    elif last == me:
        text = Phrase(
            "Round {number} is over. {first} won it, and you came last.", number=number, first=first
        )
    else:
        text = Phrase(
            "Round {number} is over. {first} won it, and {last} came last.",
            number=number,
            first=first,
            last=last,
        )
    yield Line(text, Tone.MOMENT)
    if not result.verified:
        text = Phrase("The deal could not be fully checked. {reason}", reason=result.reason or "")
        yield Line(text, Tone.WARNING)


def places(result: Result, rules: Rules | None) -> Iterator[Phrase]:
    for place, name in enumerate(result.order):
        yield Phrase(
            "Place {place}: {name}, {title}. Points: {points}.",
            place=place + 1,
            name=name,
            title=title_name(title_of(place, len(result.order)), rules),
            points=result.points.get(name, 0),
        )
    for name, cards in result.left.items():
        yield Phrase("{name} was left with {cards}.", name=name, cards=cards)


def standings(scores: Mapping[str, int]) -> Phrase:
    if not scores:
        return Phrase("Nobody has any points yet.")
    each = tuple(Phrase("{name} {score}", name=it.name, score=it.score) for it in placings(scores))
    return Phrase("Scores: {scores}.", scores=each)


def last_match(end: told.MatchEnded, me: str) -> Phrase:
    return Phrase(
        "This is the rematch. Before it: {result} {scores}",
        result=winners_line(end.winners, me),
        scores=standings(end.scores),
    )


def _voided(news: told.Voided) -> Iterator[Phrase]:
    yield Phrase(
        "Round {number} does not count, and is dealt again. {reason}",
        number=news.number,
        reason=news.reason,
    )
    if news.blamed:
        yield Phrase("Removed from the table: {names}.", names=news.blamed)


def farewell(ending: Ending) -> Phrase:
    if ending.reason is not None:
        return ending.reason
    match ending.outcome:
        case Outcome.FINISHED:
            return Phrase("The match is over. Thanks for playing!")
        case Outcome.LEFT:
            return Phrase("You left the table. The others play on.")
        case Outcome.KEPT:
            return Phrase("The match is saved. You can resume it from the home screen.")
        case Outcome.ABANDONED:
            return Phrase("The match was abandoned. Its rounds are in your history.")
        case Outcome.REFUSED:
            return Phrase("The table did not let you in.")
