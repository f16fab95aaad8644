"""What has just happened at the table, for a front end to tell.

News of the game comes from committed entries. Chat, nudges, knocks, pauses, refusals and changes
of host do not: they are what this node has heard or noticed.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from daifugo.cards import Card
from daifugo.engine.events import Event
from daifugo.engine.lineup import Lineup
from daifugo.engine.round import Action, Round
from daifugo.engine.view import View
from daifugo.moves import Move
from daifugo.phrase import Phrase
from daifugo.rules.ruleset import Rules
from net.api.snapshot import Request, Result


@dataclass(frozen=True, slots=True)
class Seated:
    """This node has sat down, or the table's players or host have changed."""

    table: str
    players: tuple[str, ...]
    host: str


@dataclass(frozen=True, slots=True)
class HostChanged:
    """A new host is in place."""

    host: str
    poor_man: str | None
    """Set if the host was elected to deal for the Poor Man: themselves, or a bot that they run."""


@dataclass(frozen=True, slots=True)
class Came:
    name: str
    how: Literal["sat", "watching", "queued", "back"]


@dataclass(frozen=True, slots=True)
class Went:
    name: str
    how: Literal["quit", "away", "overdue", "kicked"]


@dataclass(frozen=True, slots=True)
class SteppedAway:
    """Their own bot now plays their seat, or, if not `away`, they have taken it back."""

    name: str
    away: bool


@dataclass(frozen=True, slots=True)
class TookHint:
    name: str


@dataclass(frozen=True, slots=True)
class HintsChanged:
    by: str
    on: bool


@dataclass(frozen=True, slots=True)
class PhoneChanged:
    """Another phone has this guest's seat from now on."""

    name: str


@dataclass(frozen=True, slots=True)
class Nudged:
    by: str
    name: str
    """The bell rings on this person's machine alone."""


@dataclass(frozen=True, slots=True)
class TimerChanged:
    by: str
    seconds: float | None


@dataclass(frozen=True, slots=True)
class KickProposed:
    """A vote that has not carried yet. One that carries is `Went`."""

    by: str
    name: str
    needed: int
    """How many more votes it takes."""


@dataclass(frozen=True, slots=True)
class Renamed:
    old: str
    new: str


@dataclass(frozen=True, slots=True)
class LastRound:
    """The steward has asked to finish, so the match ends when this round closes."""

    by: str


@dataclass(frozen=True, slots=True)
class MatchEnded:
    """The same on every node."""

    winners: tuple[str, ...]
    """All who share the highest score. Empty if no round was played."""
    scores: Mapping[str, int]
    rounds: int


@dataclass(frozen=True, slots=True)
class RematchCalled:
    """This person invites the others, or accepts."""

    by: str


@dataclass(frozen=True, slots=True)
class RematchBegan:
    """A new game at the same table, with no scores."""


@dataclass(frozen=True, slots=True)
class Knocked:
    request: Request


@dataclass(frozen=True, slots=True)
class RulesChanged:
    by: str
    rules: Rules


@dataclass(frozen=True, slots=True)
class Dealt:
    number: int
    lineup: Lineup
    host: str


@dataclass(frozen=True, slots=True)
class HandChanged:
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class TurnDue:
    player: str
    action: Action
    view: View | None
    """Set if the turn is this person's."""


@dataclass(frozen=True, slots=True)
class ChanceOpened:
    """This person may complete the pile out of turn."""

    moves: tuple[Move, ...]


class Given(NamedTuple):
    """A card that had been a gift. Positions in the deck are public, so the log shows that."""

    giver: int
    card: Card | None
    """None if it is being handed on unseen."""


@dataclass(frozen=True, slots=True)
class Happened:
    """An event of the round. Its seats are indexes into `players`."""

    players: tuple[str, ...]
    event: Event
    round: Round
    """As it stands after the move that brought the event about."""
    given: tuple[Given, ...] = ()
    """Those of the event's cards that its player had been given."""


@dataclass(frozen=True, slots=True)
class Closed:
    result: Result


@dataclass(frozen=True, slots=True)
class Voided:
    """The round is thrown in and dealt again."""

    number: int
    reason: Phrase
    blamed: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Notice:
    """Something rarer, in a sentence: a cheat found after the fact, a successor."""

    text: Phrase


@dataclass(frozen=True, slots=True)
class Paused:
    waiting_for: tuple[str, ...]
    reason: Phrase


@dataclass(frozen=True, slots=True)
class Said:
    player: str
    text: str


@dataclass(frozen=True, slots=True)
class RequestRefused:
    """Something that this person asked for was accepted at first, but came too late."""

    reason: Phrase


News = (
    Seated
    | HostChanged
    | Came
    | Went
    | SteppedAway
    | TookHint
    | HintsChanged
    | PhoneChanged
    | Nudged
    | TimerChanged
    | KickProposed
    | Renamed
    | LastRound
    | MatchEnded
    | RematchCalled
    | RematchBegan
    | Knocked
    | RulesChanged
    | Dealt
    | HandChanged
    | TurnDue
    | ChanceOpened
    | Happened
    | Closed
    | Voided
    | Notice
    | Paused
    | Said
    | RequestRefused
)
