"""`daifugo history`: past matches and their standings, newest first."""

import json
import sys
from datetime import UTC, datetime

from cli.args.arguments import Options
from cli.config.settings import home_folder
from cli.i18n import Voice
from daifugo.phrase import Phrase
from net.api.summary import State, Summary
from net.storage.home import Home

_STATES: dict[State, Phrase] = {
    "open": Phrase("in play, or cut off"),
    "kept": Phrase("kept to go on with"),
    "left": Phrase("left while the others played on"),
    "finished": Phrase("played to the end"),
    "abandoned": Phrase("abandoned"),
    "aside": Phrase("played apart while the others went on elsewhere"),
}


def run(options: Options) -> int:
    home = Home(home_folder(options))
    matches, unreadable = home.history(options.name, as_guest=True)
    for match in matches:
        print(_as_json(match) if options.json else _as_text(match, options.voice))
    if not options.json and not unreadable:
        none = Phrase("No match has been played yet. Start one with daifugo solo or new.")
        use = Phrase("An id goes with daifugo replay, verify, export and resume.")
        print(options.voice.say(use if matches else none))
    for loss in home.losses(matches):
        print(options.voice.say(loss), file=sys.stderr)
    for file in unreadable:
        print(options.voice.say(file.trouble.reason), file=sys.stderr)
    return 1 if unreadable else 0


def _as_json(match: Summary) -> str:
    when = datetime.fromtimestamp(match.when, UTC).astimezone()
    fields = {
        "match": match.id,
        "table": match.table,
        "name": match.me,
        "solo": match.solo,
        "when": when.isoformat(timespec="seconds"),
        "state": match.state,
        "rounds": match.played,
        "players": match.players,
        "scores": dict(match.standings),
    }
    return json.dumps(fields)


def _as_text(match: Summary, voice: Voice) -> str:
    how = Phrase(
        "As {name}, {state}. Rounds: {rounds}.",
        name=match.me,
        state=_STATES[match.state],
        rounds=match.played,
    )
    scores = tuple(
        Phrase("{name} {score}", name=name, score=score) for name, score in match.standings
    )
    who = Phrase("Players: {players}.", players=match.players)
    if scores:
        who = Phrase("Standings: {scores}.", scores=scores)
    heading = f"{match.id}  {datetime.fromtimestamp(match.when):%Y-%m-%d %H:%M}  {match.table}"
    return "".join(f"{line}\n" for line in (heading, f"  {voice.say(how)}", f"  {voice.say(who)}"))
