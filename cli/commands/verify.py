"""`daifugo verify`: check every signature, deal and move, and say what could not be checked."""

import json
from collections.abc import Iterator

from cli.app.verifying import reviewed
from cli.args.arguments import Options
from cli.frontends.jsonl import line_for
from cli.i18n import Style, Voice
from daifugo.phrase import Phrase
from net.api.news import Closed, News, Notice, Voided
from net.api.snapshot import Result
from net.records.file_format import BadRecord
from net.records.verification import PlayedMatch


def run(options: Options) -> int:
    match = reviewed(options)
    if options.json:
        in_ascii = Voice(options.voice.language, Style.ASCII)
        end = [match.end] if match.end else []
        for item in (*_rounds(match), *map(Notice, match.remarks), *end):
            print(json.dumps(line_for(item, None, in_ascii)))
    else:
        for line in _report(match):
            print(options.voice.say(line))
    if match.faults:
        raise BadRecord(match.faults[0])
    return 0


def _rounds(match: PlayedMatch) -> list[News]:
    """Each result, after the deals that were thrown in for it."""
    numbered: list[tuple[int, News]] = [(void.number, void) for void in match.voided]
    numbered += [(played.result.number, Closed(played.result)) for played in match.rounds]
    return [item for _, item in sorted(numbered, key=lambda pair: pair[0])]


def _report(match: PlayedMatch) -> Iterator[Phrase]:
    yield Phrase("Table: {table}.", table=match.table)
    if match.game:
        yield Phrase("This is rematch {n} at that table.", n=match.game)
    if match.exporter is not None:
        yield Phrase("Exported by: {name}.", name=match.exporter)
    for item in _rounds(match):
        match item:
            case Closed(result):
                yield Phrase("{first} {second}", first=_audit(result), second=_proof(result))
            case Voided(number, reason):
                yield Phrase(
                    "A deal for round {n} was thrown in. {reason}", n=number, reason=reason
                )
    yield from match.remarks
    yield from match.faults[1:]
    if match.rounds:
        scores = tuple(f"{name} {score}" for name, score in match.standings)
        yield Phrase("Standings: {scores}.", scores=scores)
        yield Phrase("The last round closed at: {head}", head=match.rounds[-1].result.head.hex())
    if match.end and match.end.winners:
        yield Phrase(
            "The match was played to its end, and won by {names}.", names=match.end.winners
        )
    if not match.faults:
        yield Phrase(
            "No entry fails. Entries: {entries}. Rounds verified: {verified} of {rounds}.",
            entries=match.entries,
            verified=sum(played.result.verified for played in match.rounds),
            rounds=len(match.rounds),
        )


def _audit(result: Result) -> Phrase:
    if result.verified:
        return Phrase("Round {n} is verified: {order}.", n=result.number, order=result.order)
    return Phrase(
        "Round {n} is NOT verified: {order}. {reason}",
        n=result.number,
        order=result.order,
        reason=result.reason,
    )


def _proof(result: Result) -> Phrase:
    return Phrase("Its deal was proven.") if result.proven else Phrase("Its deal was not proven.")
