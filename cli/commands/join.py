"""`daifugo join`: sit down at a table on the LAN."""

from dataclasses import replace

from cli.app.finding import SeveralTables
from cli.app.launch import Launcher
from cli.args.arguments import Options
from cli.frontends.selection import choose_table, play
from daifugo.phrase import Phrase
from net.lan.links.own_key import KeyInUse
from net.runtime.session import Session


def run(options: Options) -> int:
    try:
        return play(options, _start)
    except KeyInUse as in_use:
        launcher = Launcher(options)
        if not launcher.attended or not (name := _ask_for_another_name(launcher, in_use)):
            raise
    launcher.remember(name=name)
    return run(replace(options, name=launcher.name))


async def _start(launcher: Launcher) -> Session | None:
    watch = launcher.options.watch
    try:
        return await launcher.join(launcher.options.target, watch)
    except SeveralTables:
        if not launcher.attended:
            raise
    table = await choose_table(launcher)
    return None if table is None else await launcher.join(table, watch)


def _ask_for_another_name(launcher: Launcher, in_use: KeyInUse) -> str:
    question = Phrase(
        "{name} is at this table already, on the machine at {address}. This machine has a copy of"
        " that one's Daifugo folder. Type another name to play under: ",
        name=launcher.name,
        address=in_use.address.host,
    )
    try:
        return input(launcher.preferences.voice.say(question)).strip()
    except EOFError:
        return ""
