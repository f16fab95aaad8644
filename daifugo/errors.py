"""What the game refuses. Every refusal carries a phrase that gives the cause and the remedy."""

from daifugo.phrase import Phrase


class Refusal(Exception):
    """Something was asked that cannot be done. Nothing has changed."""

    def __init__(self, reason: Phrase) -> None:
        super().__init__(reason)
        self.reason = reason


class IllegalMove(Refusal, ValueError):
    """The rules do not allow this move now."""


class UnreadableMove(IllegalMove):
    """The text is no move at all."""


class RulesError(Refusal, ValueError):
    """A preset, an option or a combination of options that does not exist or cannot work."""

    def __init__(self, reason: Phrase, options: tuple[str, ...] = ()) -> None:
        super().__init__(reason)
        self.options = options
        """The options at fault, so that a reader of files can name their lines."""
