"""Bare `daifugo`: the home screen."""

from cli.arguments import Options
from cli.frontends import show_home


def run(options: Options) -> int:
    return show_home(options)
