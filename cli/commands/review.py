"""`daifugo review`: the coach on one round of a stored match or a record."""

import json

from cli.app.matches import record_named, stored_match
from cli.app.verifying import reviewed
from cli.args.arguments import Options
from cli.client.wording.coaching import review_fields, review_lines
from cli.config.settings import preferences_for
from daifugo.coach.decisions import final_view
from daifugo.coach.review import review
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from daifugo.spelling import quoted
from net.records.verification import PlayedMatch, PlayedRound
from net.wire.names import folded


def run(options: Options) -> int:
    match = reviewed(options)
    played, seat = _round_of(match, _player(options, match), options.round)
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
        table=match.table,
        number=number,
        place=played.result.order.index(name) + 1,
        seats=found.seats,
    )
    for text in (heading, *(line.text for line in review_lines(found))):
        print(options.voice.say(text))
    return 0


def _player(options: Options, match: PlayedMatch) -> str:
    """Whoever `--name` names. Otherwise this person, or in a stranger's record its exporter."""
    if options.name:
        return options.name
    if not record_named(options.target):
        return stored_match(options).me
    mine = folded(preferences_for(options).name or "")
    return next((n for n, _ in match.standings if folded(n) == mine), match.exporter or "")


def _round_of(match: PlayedMatch, name: str, number: int | None) -> tuple[PlayedRound, int]:
    """The round with that number, or else the player's last, and their seat in it."""
    if not match.rounds:
        reason = Phrase(
            "No round has been finished at {table}. Choose another match from daifugo history.",
            table=match.table,
        )
        raise Refusal(reason)
    seats = {
        played.result.number: (played, seat)
        for played in match.rounds
        for seat, player in enumerate(played.result.seats)
        if folded(player) == folded(name)
    }
    if not seats:
        reason = Phrase(
            "{name} played no round at {table}. Give one of these with --name: {players}.",
            name=quoted(name),
            table=match.table,
            players=tuple(dict.fromkeys(it for r in match.rounds for it in r.result.seats)),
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
