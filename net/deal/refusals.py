"""Why the table passes over a command that no person typed."""

from daifugo.errors import Refusal
from daifugo.phrase import Phrase


class OutOfPlace(Refusal):
    """A command that is late, repeated or not its author's to make."""

    def __init__(self) -> None:
        super().__init__(Phrase("The table has moved on, or never asked for that."))


class InvalidCards(Refusal):
    """A point, scalar, key or position that is not what the command says it is."""

    def __init__(self) -> None:
        super().__init__(Phrase("The cards or keys in that command are not what it claims."))


class ShownTwice(InvalidCards):
    """Two positions open to one card. Only a deal with no proofs can come to that."""
