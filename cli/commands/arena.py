"""`daifugo arena`: bots against bots, and a table of how each did."""

import json
import os
import secrets
import shutil
import sys
import time
from collections.abc import Sequence

from wcwidth import wcswidth

from cli.app.arena_runner import play_matches
from cli.args.arguments import Misuse, Options
from cli.client.columns import in_columns
from cli.config.saved_rules import load_rules
from cli.config.settings import home_folder
from cli.i18n import Voice
from daifugo.arena import BotStanding, schedule, standings
from daifugo.bots.levels import bot_named
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from daifugo.rules.ruleset import Rules
from net.wire.names import as_text

GAMES = 1000
_WIDEST_BAR = 30


def run(options: Options) -> int:
    rules = load_rules(options.rules, options.rule, home_folder(options))
    names = _seated(options.contestants, rules)
    games = options.games or GAMES
    seed = secrets.randbelow(10**6) if options.seed is None else options.seed
    bar = _ProgressBar(games, options.voice, shown=sys.stderr.isatty() and not options.plain)
    try:
        matches = play_matches(
            schedule(rules, games, seed), names, options.jobs or _cores(), bar.draw
        )
        results = standings(rules, matches)
    finally:
        bar.erase()
    if options.json:
        seats = [{"bot": name, **row._asdict()} for name, row in zip(names, results, strict=True)]
        print(json.dumps({"games": games, "seed": seed, "seats": seats}))
    else:
        print(*_table(names, results, options.voice), sep="\n")
        summary = Phrase(
            "Rounds played: {games}. Place 1 is best, and par is {par}. To repeat: --seed {seed}",
            games=games,
            par=(len(names) + 1) / 2,
            seed=seed,
        )
        print(options.voice.say(summary))
    return 0


def _seated(given: Sequence[str], rules: Rules) -> list[str]:
    """One name for each seat. The last bot named fills a table that has too few."""
    if len(given) > rules.max_players:
        reason = Phrase(
            "A table seats seven at most, or twelve with --rule decks=2. Name fewer bots."
        )
        raise Misuse(reason)
    try:
        names = [bot_named(name) for name in given]
    except Refusal as refusal:
        raise Misuse(refusal.reason) from None
    return names + names[-1:] * (rules.min_players - len(names))


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _table(names: Sequence[str], results: Sequence[BotStanding], voice: Voice) -> list[str]:
    heads = (
        Phrase("Bot"),
        Phrase("Mean place"),
        Phrase("Standard error"),
        Phrase("Points a round"),
        Phrase("ms a move"),
    )
    rows = [[voice.say(head) for head in heads]]
    for name, (place, error, points, ms) in zip(names, results, strict=True):
        shown_error = "-" if error is None else f"{error:.3f}"
        rows.append([as_text(name), f"{place:.3f}", shown_error, f"{points:.3f}", f"{ms:.2f}"])
    return in_columns(rows, gap=3)


class _ProgressBar:
    """On standard error, and only on a terminal."""

    def __init__(self, total: int, voice: Voice, shown: bool) -> None:
        self.total, self.voice, self.shown = total, voice, shown
        self.began = time.monotonic()
        self.cells = 0

    def draw(self, done: int) -> None:
        if not self.shown:
            return
        text = f"{done}/{self.total}"
        if done:
            left = round((time.monotonic() - self.began) * (self.total - done) / done)
            text += "  " + self.voice.say(
                Phrase("{time} left", time=f"{left // 60}:{left % 60:02}")
            )
        room = min(_WIDEST_BAR, shutil.get_terminal_size().columns - wcswidth(text) - 4)
        if room > 0:
            text = f"[{'#' * (room * done // self.total):.<{room}}] {text}"
        self._write(text)

    def erase(self) -> None:
        if self.cells:
            self._write("")

    def _write(self, text: str) -> None:
        cells = wcswidth(text)
        print(text + " " * (self.cells - cells), end="\r", file=sys.stderr, flush=True)
        self.cells = cells
