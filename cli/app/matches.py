"""Which stored match, or which record, a command means."""

import os
import time
from pathlib import Path

from cli.args.arguments import Options
from cli.config.settings import home_folder
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from daifugo.spelling import quoted
from net.api.summary import Summary
from net.storage.home import History, Home
from net.wire.names import folded

ONE_EVENING = 12 * 3600


def cut_off(history: History, *, solo: bool) -> Summary | None:
    """The last match of this kind, if its program was killed. Raises `Refusal`."""
    check_latest_is_readable(history)
    last = latest(history, solo=solo)
    return last if last is not None and last.state == "open" else None


def latest(history: History, *, solo: bool) -> Summary | None:
    return next((match for match in history.matches if match.solo == solo), None)


def check_latest_is_readable(history: History) -> None:
    """Raises `Refusal` if tonight's match may be in a file that cannot be read."""
    for file in history.unreadable[:1]:
        newest = all(file.when > match.when for match in history.matches[:1])
        if newest and abs(time.time() - file.when) < ONE_EVENING:
            raise file.trouble


def record_named(target: str | None) -> Path | None:
    """The file that MATCH | FILE names, if it names one."""
    if target is None:
        return None
    path = os.path.expanduser(target)
    return Path(path) if os.path.exists(path) and not os.path.isdir(path) else None


def stored_match(options: Options, *, resumable: bool = False) -> Summary:
    """The match with that id, start of an id or table name, or the latest. Raises `Refusal`."""
    matches, unreadable = Home(home_folder(options)).history(options.name, as_guest=not resumable)
    if options.target is None:
        matches = [match for match in matches if match.resumable or not resumable]
        if unreadable and (not matches or unreadable[0].when > matches[0].when):
            raise unreadable[0].trouble
        if not matches:
            none_kept = Phrase("No match is waiting to go on. Start one with daifugo solo or new.")
            none = Phrase("No match has been played yet. Start one with daifugo solo or new.")
            raise Refusal(none_kept if resumable else none)
        return matches[0]
    word = folded(options.target)
    by_name = [match for match in matches if folded(match.table) == word]
    by_id = [match for match in matches if word and match.full_id.startswith(word)]
    if not by_name and len({match.full_id for match in by_id}) > 1:
        reason = Phrase("Several ids begin with {word}. Type more of it.", word=quoted(word))
        raise Refusal(reason)
    if found := by_name or by_id:
        # Of several names on this machine that sat at one table, the one that saw the most.
        return max((m for m in found if m.full_id == found[0].full_id), key=lambda m: m.played)
    for file in unreadable:
        if word and file.path.name.startswith(word):
            raise file.trouble
    reason = Phrase(
        "There is no match or file {word}. For the matches, see: daifugo history",
        word=quoted(options.target),
    )
    raise Refusal(reason)
