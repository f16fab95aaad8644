"""The game as lines of text, for screen readers and dumb terminals. No control code is written."""

from cli.plain.menu import home
from cli.plain.replays import replay
from cli.plain.table import play

__all__ = ["home", "play", "replay"]
