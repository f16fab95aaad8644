"""Verifies the stored match or record that a command names, and shows the progress."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from cli.app.matches import record_named, stored_match
from cli.args.arguments import Options
from cli.config.settings import home_folder
from cli.i18n import Voice
from daifugo.phrase import Phrase
from net.api.summary import Summary
from net.records.folding import Progress
from net.records.verification import PlayedMatch, open_record, verify_logs
from net.storage.home import Home
from net.storage.record_files import read_record
from net.storage.schema import caveat

_QUIET = 1.0
_BETWEEN = 0.2


def reviewed(options: Options) -> PlayedMatch:
    """The match that MATCH | FILE names. Raises `Refusal`."""
    with counting(options.voice) as progress:
        if path := record_named(options.target):
            return open_record(read_record(path), progress)
        home, match = match_to_read(options)
        return verify_logs(home.logs(match), progress, match.game)


def match_to_read(options: Options) -> tuple[Home, Summary]:
    """The stored match that MATCH names, after a warning if its file lacks something."""
    home, match = Home(home_folder(options)), stored_match(options)
    if warning := caveat(home.store_path(match)):
        print(options.voice.say(warning), file=sys.stderr)
    return home, match


@contextmanager
def counting(voice: Voice) -> Iterator[Progress]:
    """On a terminal, work that takes over a second counts its entries on one line."""
    due, width = time.monotonic() + _QUIET, 0

    def show(done: int, total: int) -> None:
        nonlocal due, width
        if time.monotonic() > due and sys.stderr.isatty():
            text = voice.say(Phrase("Checking entry {done} of {total}.", done=done, total=total))
            due, width = time.monotonic() + _BETWEEN, len(text.encode())
            print(text, end="\r", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if width:
            print(" " * width, end="\r", file=sys.stderr, flush=True)
