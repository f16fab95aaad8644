"""The commands of versions 1 and 2. Acts that version 3 spells the same way are taken from it."""

from contextlib import suppress
from typing import Annotated, Literal

from msgspec import Meta

from net.deal.refusals import OutOfPlace
from net.protocol import deal_acts
from net.protocol.deal_acts import Claim, Dispute, Gift, Lock, ProveShuffle, Reveal, Shuffle, Turn
from net.protocol.heritage import Lineage, Names
from net.protocol.member_acts import AbsenceVote, BroughtBots
from net.protocol.settings import BotCount, Level, RuleSheet, Seconds, Settings, ShortText
from net.raft.entries import Entry, SignedCommand
from net.wire.codec import Bytes32, Count, Decoder, Malformed, TableId, Tagged, Value
from net.wire.identity import NodeKey, verified


class OldHeritage(Value, frozen=True):
    ancestors: Lineage
    started: bool
    played: Count
    order: Names
    seats: Names
    scores: tuple[tuple[ShortText, Count], ...]
    """Without the points that were held."""
    people: tuple[tuple[Bytes32, ShortText], ...]
    banned: tuple[Bytes32, ...]


class Parting(Value, frozen=True):
    """What version 2 adds to a heritage."""

    index: Count
    levels: tuple[tuple[ShortText, Level], ...]
    evidence: Annotated[tuple[bytes, ...], Meta(max_length=2)]


class OldFoundTable(Tagged, frozen=True, tag="found"):
    name: ShortText
    settings: Settings
    heritage: OldHeritage | None
    version: Literal[1, 2] = 1
    parting: Parting | None = None
    bots: BroughtBots = ()


class OldNumberedAct(Tagged, frozen=True):
    serial: Count


class OldJoin(OldNumberedAct, frozen=True, tag="join"):
    name: ShortText
    watch: bool
    bots: BroughtBots = ()


class OldLeave(OldNumberedAct, frozen=True, tag="leave"):
    pass


class OldReady(OldNumberedAct, frozen=True, tag="ready"):
    played: Count


class OldAdmit(OldNumberedAct, frozen=True, tag="admit"):
    node: Bytes32


class OldSetBots(OldNumberedAct, frozen=True, tag="setbots"):
    bots: BotCount


class OldSetRules(OldNumberedAct, frozen=True, tag="setrules"):
    rules: RuleSheet


class OldSetLevel(OldNumberedAct, frozen=True, tag="setlevel"):
    bot: ShortText
    level: Level


class OldSetTurnTimer(OldNumberedAct, frozen=True, tag="settimer"):
    seconds: Seconds | None


class OldSetName(OldNumberedAct, frozen=True, tag="setname"):
    name: ShortText


class OldSetSteppedAway(OldNumberedAct, frozen=True, tag="stepaway"):
    away: bool


class OldKickVote(OldNumberedAct, frozen=True, tag="kick"):
    node: Bytes32


class OldFinishMatch(OldNumberedAct, frozen=True, tag="finish"):
    pass


class OldCommit(deal_acts.Commit, frozen=True, tag="commit"):
    share_key: bytes = b""


class OldUnlock(deal_acts.Unlock, frozen=True, tag="unlock"):
    shares: tuple[bytes, ...] = ()
    """Parts of the seat's seed, one sealed to each other machine, for a stand-in to join."""


class Share(Tagged, frozen=True, tag="share"):
    """What the author holds of an absent machine's seeds, sealed to that machine's stand-in."""

    deal: Count
    node: Bytes32
    stand_in: Bytes32
    box: bytes


class StandIn(Tagged, frozen=True, tag="standin"):
    """Whether the author has an absent machine's seeds, and so takes over its seats."""

    deal: Count
    node: Bytes32
    able: bool


OldSeatAct = (
    OldCommit | Shuffle | ProveShuffle | Lock | OldUnlock | Claim | Turn | Gift | Dispute | Reveal
)
OldStewardAct = OldSetBots | OldSetRules | OldSetLevel | OldSetTurnTimer | OldFinishMatch
OldMemberAct = (
    OldJoin
    | OldLeave
    | OldReady
    | OldAdmit
    | OldSetName
    | OldSetSteppedAway
    | OldKickVote
    | OldStewardAct
)
OldAct = OldFoundTable | OldMemberAct | AbsenceVote | OldSeatAct | Share | StandIn
ADDED_IN_VERSION_2 = (
    OldSetLevel,
    OldSetTurnTimer,
    OldSetName,
    OldSetSteppedAway,
    OldKickVote,
    OldFinishMatch,
)


class OldCommand(Value, frozen=True):
    table: TableId
    act: OldAct
    answers: bytes = b""


_read: Decoder[OldCommand] = Decoder(OldCommand)


def read_command(signed: bytes) -> tuple[NodeKey, OldCommand]:
    """The author and the command. Raises `Malformed`."""
    author, body = verified("command", signed)
    return author, _read(body)


def old_version(first_entry: bytes) -> int | None:
    """The version of the log that begins with this entry, if it is an old one."""
    with suppress(Malformed):
        if isinstance(payload := Entry.read(first_entry).body.payload, SignedCommand):
            act = read_command(payload.command)[1].act
            return act.version if isinstance(act, OldFoundTable) else None
    return None


def require(condition: object) -> None:
    """The table passed over the command otherwise. Nobody is left to be told why."""
    if not condition:
        raise OutOfPlace
