"""`daifugo new`: open a table on the LAN. With phones, it goes on with one that was just killed."""

import time
from typing import TYPE_CHECKING

from cli.app.launch import Launcher, same_settings
from cli.args.arguments import Options
from cli.frontends.selection import play

if TYPE_CHECKING:
    from net.api.summary import Summary
    from net.runtime.session import Session


def run(options: Options) -> int:
    return play(options, _start)


async def _start(launcher: Launcher) -> "Session":
    watch = launcher.options.watch
    if launcher.options.phones and (match := _cut_off_tonight(launcher)):
        return await launcher.resume(match, watch)
    return await launcher.new(watch=watch)


def _cut_off_tonight(launcher: Launcher) -> "Summary | None":
    """Its guests' pages are still open, and would lose their seats to a new table."""
    from cli.app.matches import ONE_EVENING, cut_off
    from cli.frontends.phones.service import had_phones

    match = cut_off(launcher.home.history(launcher.name), solo=False)
    if match is None or time.time() - match.when > ONE_EVENING:
        return None
    asked, unasked = launcher.settings(), launcher.settings(Options())
    same = asked == unasked or same_settings(asked, match.settings)
    store = launcher.home.profile(match.me, match.match).store_path(match.match)
    return match if same and had_phones(store) else None
