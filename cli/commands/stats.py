"""`daifugo stats`: the stored matches added up, for each player."""

import json
import sys

from cli.args.arguments import Options
from cli.client.columns import in_columns
from cli.client.season import PlayerSeason, is_with_people, since, totals, totals_in_words
from cli.config.settings import home_folder
from cli.i18n import Voice
from daifugo.phrase import Phrase
from net.storage.home import Home
from net.wire.names import as_text

_HEADINGS = (
    Phrase("Player"),
    Phrase("Points"),
    Phrase("Rounds"),
    Phrase("Wins"),
    Phrase("Mean place"),
    Phrase("Rich Man"),
    Phrase("Poor Man"),
    Phrase("Best streak"),
)


def run(options: Options) -> int:
    home = Home(home_folder(options))
    stored, unreadable = home.history(options.name, present_names=True, as_guest=True)
    matches = since(options.since, stored)
    players = totals(filter(is_with_people, matches) if options.with_people else matches)
    if options.json:
        lines = [json.dumps(_as_json(player)) for player in players]
    elif options.plain or not players:
        lines = [as_text(options.voice.say(line)) for line in totals_in_words(players)]
    else:
        lines = in_columns(
            [
                [*map(options.voice.say, _HEADINGS)],
                *(_as_row(player, options.voice) for player in players),
            ]
        )
    for line in lines:
        print(line)
    for loss in home.losses(stored):
        print(options.voice.say(loss), file=sys.stderr)
    for file in unreadable:
        print(options.voice.say(file.trouble.reason), file=sys.stderr)
    return 1 if unreadable else 0


def _as_json(total: PlayerSeason) -> dict[str, object]:
    fields = ("player", "bot", "points", "rounds", "matches", "won")
    return {
        field: getattr(total, field)
        for field in (*fields, "mean_place", "rich", "poor", "best_streak")
    }


def _as_row(total: PlayerSeason, voice: Voice) -> list[str]:
    known = (as_text(total.player), total.points, total.rounds, total.won)
    if total.mean_place is None:
        return [*map(voice.show, known), *"----"]
    places = (round(total.mean_place, 1), total.rich, total.poor, total.best_streak)
    return [*map(voice.show, (*known, *places))]
