"""`daifugo solo`: you and the bots. The same command goes on with a match that was killed."""

from cli.arguments import Options
from cli.frontends import play
from cli.launch import Launcher, alone
from cli.matches import cut_off
from net.session import Session


def run(options: Options) -> int:
    return play(options, _start)


async def _start(launcher: Launcher) -> Session:
    match = cut_off(launcher.home.history(launcher.name), solo=True)
    asked, unasked = launcher.settings(), launcher.settings(Options())
    if match is not None and (asked == unasked or alone(asked) == match.settings):
        return await launcher.resume(match)
    return await launcher.solo()
