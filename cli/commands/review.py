"""`daifugo review`: the coach on one round of a stored match or a record."""

import json

from cli.app.matches import record_named
from cli.app.verifying import counting, match_to_read, reviewed
from cli.args.arguments import Options
from cli.client.wording.coaching import review_fields, review_lines
from cli.config.settings import preferences_for
from daifugo.coach.decisions import final_view
from daifugo.coach.review import review
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from daifugo.spelling import quoted
from net.api.snapshot import Result
from net.records.excerpts import Scoresheet
from net.records.verification import PlayedRound
from net.wire.names import folded


def run(options: Options) -> int:
    table, played, seat = _of_record(options) if record_named(options.target) else _stored(options)
    name, number = played.result.seats[seat], played.result.number
    dealt = played.hands[seat]
    if dealt is None:
        reason = Phrase(
            "The hand of {name} in round {number} was never revealed. Choose another with --round.",
            name=name,
            number=number,
        )
        raise Refusal(reason)
    events = [step.event for step in played.steps]
    found = review(final_view(played.lineup.opening(), seat, dealt, events))
    if options.json:
        fields = {
            "event": "review",
            "number": number,
            "player": name,
            **review_fields(found, options.voice),
        }
        print(json.dumps(fields))
        return 0
    heading = Phrase(
        "{name} at {table}, round {number}: place {place} of {seats}.",
        name=name,
        table=table,
        number=number,
        place=played.result.order.index(name) + 1,
        seats=found.seats,
    )
    for text in (heading, *(line.text for line in review_lines(found))):
        print(options.voice.say(text))
    return 0


def _stored(options: Options) -> tuple[str, PlayedRound, int]:
    """The table's name, the round, and the seat in it of this person or of `--name`."""
    home, match = match_to_read(options)
    with counting(options.voice) as progress, home.excerpts(match, progress) as excerpts:
        sheet = excerpts.scoresheet(match.game)
        result, seat = _round_of(sheet, options.name or match.me, options.round)
        return sheet.table, excerpts.round(result), seat


def _of_record(options: Options) -> tuple[str, PlayedRound, int]:
    """As `_stored`. In a stranger's record, it is the exporter's seat."""
    match = reviewed(options)
    mine = folded(preferences_for(options).name or "")
    name = next((n for n, _ in match.standings if folded(n) == mine), match.exporter or "")
    sheet = Scoresheet(match.table, tuple(it.result for it in match.rounds), match.standings)
    result, seat = _round_of(sheet, options.name or name, options.round)
    return match.table, match.rounds[sheet.results.index(result)], seat


def _round_of(match: Scoresheet, name: str, number: int | None) -> tuple[Result, int]:
    """The round with that number, or else the player's last, and their seat in it."""
    if not match.results:
        reason = Phrase(
            "No round has been finished at {table}. Choose another match from daifugo history.",
            table=match.table,
        )
        raise Refusal(reason)
    seats = {
        result.number: (result, seat)
        for result in match.results
        for seat, player in enumerate(result.seats)
        if folded(player) == folded(name)
    }
    if not seats:
        reason = Phrase(
            "{name} played no round at {table}. Give one of these with --name: {players}.",
            name=quoted(name),
            table=match.table,
            players=tuple(dict.fromkeys(it for result in match.results for it in result.seats)),
        )
        raise Refusal(reason)
    if number is not None and number not in seats:
        reason = Phrase(
            "{name} did not finish a round {number} there. Their rounds go from {first} to {last}.",
            name=name,
            number=number,
            first=min(seats),
            last=max(seats),
        )
        raise Refusal(reason)
    return seats[number or max(seats)]
