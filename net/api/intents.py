"""What a person at a node can ask of it. `Node.act` raises `Refusal` if it cannot be done."""

from dataclasses import dataclass

from daifugo.moves import Move
from daifugo.rules.ruleset import Rules
from net.api.snapshot import Decision


@dataclass(frozen=True, slots=True)
class MakeMove:
    move: Move
    decision: Decision | None
    """From the snapshot that the player was looking at. A move for any other pile is refused."""


@dataclass(frozen=True, slots=True)
class GetReady:
    """`start` in the lobby, `ready` after a round.

    From someone who has accepted a rematch, it begins that without those who have not.
    """


@dataclass(frozen=True, slots=True)
class Say:
    text: str


@dataclass(frozen=True, slots=True)
class LetIn:
    """Admit someone who knocks. From the steward, it also lets a player's bots sit."""

    name: str


@dataclass(frozen=True, slots=True)
class Sit:
    """A spectator takes a free seat at the next deal, or else a place in the queue."""


@dataclass(frozen=True, slots=True)
class Watch:
    """Give up a seat after this round, or a place in the queue."""


@dataclass(frozen=True, slots=True)
class ChangeBots:
    by: int


@dataclass(frozen=True, slots=True)
class SetBotLevel:
    name: str
    level: str


@dataclass(frozen=True, slots=True)
class ChangeRules:
    rules: Rules


@dataclass(frozen=True, slots=True)
class StepAway:
    """A bot plays this person's seat, and is always ready, until `ComeBack` or their next move."""


@dataclass(frozen=True, slots=True)
class ComeBack:
    pass


@dataclass(frozen=True, slots=True)
class PassAll:
    """Pass until the pile is cleared. Any move of this person's own ends it."""


@dataclass(frozen=True, slots=True)
class SetAutoPass:
    """Whether the node passes for this person when a pass is their only move."""

    on: bool


@dataclass(frozen=True, slots=True)
class Nudge:
    name: str | None = None
    """None means whoever the table waits for."""


@dataclass(frozen=True, slots=True)
class SetTimer:
    seconds: float | None
    """None turns the turn timer off."""


@dataclass(frozen=True, slots=True)
class KeepWaiting:
    """While someone is silent: keep their place for longer."""


@dataclass(frozen=True, slots=True)
class GoOn:
    """While someone is silent: do not wait out the grace time."""


@dataclass(frozen=True, slots=True)
class Kick:
    """A vote to remove this person from the table."""

    name: str


@dataclass(frozen=True, slots=True)
class Rename:
    name: str


@dataclass(frozen=True, slots=True)
class Finish:
    """End the match: at once between rounds, or else when this round closes."""


@dataclass(frozen=True, slots=True)
class Rematch:
    """After the end: invite the others to a new game at this table, or accept their invitation."""


@dataclass(frozen=True, slots=True)
class AllowHints:
    on: bool


@dataclass(frozen=True, slots=True)
class TakeHint:
    """Tells the table, or is refused if hints are forbidden. `Session.hint` asks this first."""


@dataclass(frozen=True, slots=True)
class NewPhone:
    """Tells the table that another phone has this guest's seat."""


@dataclass(frozen=True, slots=True)
class CarryOn:
    """At a paused table: go on without those who are missing."""


@dataclass(frozen=True, slots=True)
class Abandon:
    """At a paused table: give the match up."""


@dataclass(frozen=True, slots=True)
class Quit:
    """Never refused. A guest goes alone. With its owner, the node ends within three seconds."""


Intent = (
    MakeMove
    | GetReady
    | Say
    | LetIn
    | Sit
    | Watch
    | ChangeBots
    | SetBotLevel
    | ChangeRules
    | StepAway
    | ComeBack
    | PassAll
    | SetAutoPass
    | Nudge
    | SetTimer
    | KeepWaiting
    | GoOn
    | Kick
    | Rename
    | Finish
    | Rematch
    | AllowHints
    | TakeHint
    | NewPhone
    | CarryOn
    | Abandon
    | Quit
)
