"""Players that are programs. A bot is a function of one seat's view."""

from daifugo.moves import Move
from daifugo.view import View

LEVELS = ("easy", "normal", "hard")


class Bot:
    def __init__(self, level: str = "normal", seed: int | None = None) -> None:
        self.level = level

    def choose(self, view: View) -> Move:
        """The plainest legal move: the weakest cards that will do."""
        return view.legal_moves()[0]
