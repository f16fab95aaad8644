"""The acts of machines and their people: founding a table, coming and going, settings and votes."""

from typing import Annotated, Literal

from msgspec import Meta

from daifugo.seats import MOST_PLAYERS
from net.protocol.heritage import Heritage
from net.protocol.settings import (
    BotCount,
    GuestNumber,
    Level,
    RuleSheet,
    Seconds,
    Settings,
    ShortText,
)
from net.wire.codec import Bytes32, Count, Tagged

OWN_BOT = "own"
BotLevel = Literal[Level, "own"]
BroughtBots = Annotated[tuple[BotLevel, ...], Meta(max_length=MOST_PLAYERS - 1)]
"""The levels of the bots that a machine brings. Of a user's own bot, not even the name travels."""


class FoundTable(Tagged, frozen=True, tag="found"):
    name: ShortText
    settings: Settings
    heritage: Heritage | None
    version: Count
    watch: bool = False
    bots: BroughtBots = ()


class NumberedAct(Tagged, frozen=True):
    """An act of one person. `serial` counts those of the whole machine."""

    serial: Count
    guest: GuestNumber


class Join(NumberedAct, frozen=True, tag="join"):
    """Sit down, queue, watch, come back, or just say "I am here" to cancel votes."""

    name: ShortText
    watch: bool
    bots: BroughtBots = ()


class Leave(NumberedAct, frozen=True, tag="leave"):
    """When its owner leaves, a machine goes with all its guests."""


class Asleep(NumberedAct, frozen=True, tag="asleep"):
    """A guest's own machine has waited for them in vain."""


class StandUp(NumberedAct, frozen=True, tag="standup"):
    """Give up a seat after this round, or a place in the queue, and watch."""


class Ready(NumberedAct, frozen=True, tag="ready"):
    """In the lobby, start. After a result, agree to the next round, or to a rematch."""

    played: Count
    unasked: bool = False
    """The machine says so for a person who is away, or whose time has run out."""


class Hurry(NumberedAct, frozen=True, tag="hurry"):
    """Begin the rematch with those who have accepted it."""


class Admit(NumberedAct, frozen=True, tag="admit"):
    node: Bytes32


class AllowBots(NumberedAct, frozen=True, tag="allowbots"):
    node: Bytes32


class SetBots(NumberedAct, frozen=True, tag="setbots"):
    bots: BotCount


class SetRules(NumberedAct, frozen=True, tag="setrules"):
    rules: RuleSheet


class SetLevel(NumberedAct, frozen=True, tag="setlevel"):
    bot: ShortText
    level: Level


class SetTurnTimer(NumberedAct, frozen=True, tag="settimer"):
    seconds: Seconds | None


class SetHints(NumberedAct, frozen=True, tag="sethints"):
    allowed: bool


class SetName(NumberedAct, frozen=True, tag="setname"):
    name: ShortText


class SetSteppedAway(NumberedAct, frozen=True, tag="stepaway"):
    away: bool


class KickVote(NumberedAct, frozen=True, tag="kick"):
    target: tuple[Bytes32, GuestNumber]


class FinishMatch(NumberedAct, frozen=True, tag="finish"):
    pass


class AwayVote(Tagged, frozen=True, tag="away"):
    """A vote that a machine has been silent since its command at log index `latest`."""

    node: Bytes32
    latest: Count


class OverdueVote(Tagged, frozen=True, tag="overdue"):
    """A vote that a machine is holding up one stage of a deal, or the start of the next."""

    node: Bytes32
    deal: Count
    stage: ShortText


StewardAct = AllowBots | SetBots | SetRules | SetLevel | SetTurnTimer | SetHints | FinishMatch
SeatingAct = Join | Leave | Asleep | StandUp | Admit | KickVote
MemberAct = SeatingAct | Ready | Hurry | SetName | SetSteppedAway | StewardAct
AbsenceVote = AwayVote | OverdueVote
