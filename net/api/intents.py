"""What a person at a node can ask of it. `Node.act` raises `Refusal` if it cannot be done."""

from msgspec import Struct

from daifugo.moves import Move
from daifugo.rules.ruleset import Rules
from net.api.snapshot import Decision


class Intent(Struct, frozen=True):
    """The base of all that follow."""


class MakeMove(Intent, frozen=True):
    move: Move
    decision: Decision | None
    """From the snapshot that the player was looking at. A move for any other pile is refused."""


class GetReady(Intent, frozen=True):
    """`start` in the lobby, `ready` after a round.

    From someone who has accepted a rematch, it begins that without those who have not.
    """


class Say(Intent, frozen=True):
    text: str


class LetIn(Intent, frozen=True):
    """Admit someone who knocks. From the steward, it also lets a player's bots sit."""

    name: str


class Sit(Intent, frozen=True):
    """A spectator takes a free seat at the next deal, or else a place in the queue."""


class Watch(Intent, frozen=True):
    """Give up a seat after this round, or a place in the queue."""


class ChangeBots(Intent, frozen=True):
    by: int


class SetBotLevel(Intent, frozen=True):
    name: str
    level: str


class ChangeRules(Intent, frozen=True):
    rules: Rules


class StepAway(Intent, frozen=True):
    """A bot plays this person's seat, and is always ready, until `ComeBack` or their next move."""


class ComeBack(Intent, frozen=True):
    pass


class PassAll(Intent, frozen=True):
    """Pass until the pile is cleared. Any move of this person's own ends it."""


class SetAutoPass(Intent, frozen=True):
    """Whether the node passes for this person when a pass is their only move."""

    on: bool


class Nudge(Intent, frozen=True):
    name: str | None = None
    """None means whoever the table waits for."""


class SetTimer(Intent, frozen=True):
    seconds: float | None
    """None turns the turn timer off."""


class KeepWaiting(Intent, frozen=True):
    """While someone is silent: keep their place for longer."""


class GoOn(Intent, frozen=True):
    """While someone is silent: do not wait out the grace time."""


class Kick(Intent, frozen=True):
    """A vote to remove this person from the table."""

    name: str


class Rename(Intent, frozen=True):
    name: str


class Finish(Intent, frozen=True):
    """End the match: at once between rounds, or else when this round closes."""


class Rematch(Intent, frozen=True):
    """After the end: invite the others to a new game at this table, or accept their invitation."""


class AllowHints(Intent, frozen=True):
    on: bool


class TakeHint(Intent, frozen=True):
    """Tells the table, or is refused if hints are forbidden. `Session.hint` asks this first."""


class NewPhone(Intent, frozen=True):
    """Tells the table that another phone has this guest's seat."""


class CarryOn(Intent, frozen=True):
    """At a paused table: go on without those who are missing."""


class Abandon(Intent, frozen=True):
    """At a paused table: give the match up."""


class Quit(Intent, frozen=True):
    """Never refused. A guest goes alone. With its owner, the node ends within three seconds."""
