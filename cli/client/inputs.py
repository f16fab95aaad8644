"""What a front end hands to a controller, and what it gets back."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from cli.client.acts import SaveRules
from cli.client.commands import TableCommand
from cli.client.draft import Slot
from cli.client.inviting import Poster
from daifugo.engine.view import View
from daifugo.moves import Move
from daifugo.phrase import Phrase
from net.api.intents import Intent

if TYPE_CHECKING:
    from net.records.verification import PlayedRound


@dataclass(frozen=True, slots=True)
class Pick:
    """These cards, and no others, are picked now."""

    cards: frozenset[Slot]


@dataclass(frozen=True, slots=True)
class Choose:
    """Pick this move's cards, with its bind and its jokers' names. It is not made yet."""

    move: Move


@dataclass(frozen=True, slots=True)
class Typing:
    """The line that is being typed reads like this now."""

    text: str


@dataclass(frozen=True, slots=True)
class Enter:
    """Do what the preview of the picked cards or the typed line says."""


@dataclass(frozen=True, slots=True)
class Order:
    """A command from a button or a menu. It is read and confirmed just as if it had been typed."""

    command: TableCommand
    operand: str = ""


@dataclass(frozen=True, slots=True)
class Answer:
    """To the question in the view."""

    yes: bool


@dataclass(frozen=True, slots=True)
class Decline:
    """No, to the view's `call`. It is not put again, and the table is not told."""


@dataclass(frozen=True, slots=True)
class Typed:
    """A whole line from a person who had no preview of it, and so is warned before it does harm."""

    line: str


@dataclass(frozen=True, slots=True)
class Scripted:
    """A whole line from a program. It is carried out at once."""

    line: str


Input = Pick | Choose | Typing | Enter | Order | Answer | Decline | Typed | Scripted | Intent
"""A bare intent goes to the table with no question asked."""


@dataclass(frozen=True, slots=True)
class Done:
    request: Intent | SaveRules
    acknowledgement: Phrase | None = None
    """For someone who cannot see the table, if no news will tell them."""


@dataclass(frozen=True, slots=True)
class Refused:
    reason: Phrase
    unfinished: TableCommand | None = None
    """Set if this command lacks only some text that the person must type."""


@dataclass(frozen=True, slots=True)
class Asked:
    """Nothing is done until the person answers these lines."""

    lines: tuple[Phrase, ...]


@dataclass(frozen=True, slots=True)
class Answered:
    """A front end shows the lines, unless it has a page of its own for the command."""

    command: TableCommand | None
    lines: tuple[Phrase, ...]


@dataclass(frozen=True, slots=True)
class Thinking:
    """The front end is to await `Controller.hint`."""


@dataclass(frozen=True, slots=True)
class LookBack:
    """The front end is to replay this round, or if there is a `review`, to review it."""

    played: "PlayedRound"
    review: View | None = None


@dataclass(frozen=True, slots=True)
class CameBack:
    """A move from someone who had stepped away has only taken their seat back."""


@dataclass(frozen=True, slots=True)
class Invited:
    """The front end is to show this to phones."""

    poster: Poster


Reply = Done | Refused | Asked | Answered | Thinking | LookBack | CameBack | Invited | None
"""None if only the view has changed."""
