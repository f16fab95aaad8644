"""`daifugo new`: open a table on the LAN."""

from cli.arguments import Options
from cli.frontends import play
from cli.launch import Launcher


def run(options: Options) -> int:
    return play(options, Launcher.new)
