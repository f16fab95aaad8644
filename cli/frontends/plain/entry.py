"""The entry points of plain mode, as `cli.frontends.selection.FrontEnd` lists them."""

from cli.frontends.plain.dialogue import ask_name, choose_table
from cli.frontends.plain.home_menu import home
from cli.frontends.plain.plain_client import play
from cli.frontends.plain.replay_reader import replay

__all__ = ["ask_name", "choose_table", "home", "play", "replay"]
