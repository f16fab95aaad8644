"""`daifugo solo`: you and the bots. The same command goes on with a match that was killed."""

from typing import TYPE_CHECKING

from cli.app.launch import Launcher, alone, same_settings
from cli.args.arguments import Options
from cli.frontends.selection import play

if TYPE_CHECKING:
    from net.runtime.session import Session


def run(options: Options) -> int:
    return play(options, _start)


async def _start(launcher: Launcher) -> "Session":
    from cli.app.matches import cut_off  # Loads the store, which the first screen does not need.

    match = cut_off(launcher.home.history(launcher.name), solo=True)
    asked, unasked = launcher.settings(), launcher.settings(Options())
    wanted = asked if launcher.options.phones else alone(asked)
    if match is not None and (asked == unasked or same_settings(wanted, match.settings)):
        return await launcher.resume(match)
    return await launcher.solo()
