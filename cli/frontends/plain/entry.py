"""The entry points of plain mode, as `cli.frontends.selection.FrontEnd` lists them."""

from cli.frontends.plain.menu import home
from cli.frontends.plain.questions import ask_name, choose_table
from cli.frontends.plain.replay import replay
from cli.frontends.plain.table import play

__all__ = ["ask_name", "choose_table", "home", "play", "replay"]
