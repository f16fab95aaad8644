"""The table as one person sees it now. A screen is a function of this."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal, NamedTuple

from daifugo.cards import Card
from daifugo.engine.events import Event
from daifugo.engine.lineup import Lineup
from daifugo.engine.round import Round
from daifugo.engine.view import View
from daifugo.phrase import Phrase
from daifugo.rules.ruleset import Rules
from daifugo.seats import Title
from net.protocol.settings import Settings


class Phase(Enum):
    ARRIVING = auto()
    """Finding the table, waiting to be let in, or catching up with its log."""
    LOBBY = auto()
    DEALING = auto()
    PLAYING = auto()
    """The exchange too."""
    RESULTS = auto()
    """Between rounds, until every person is ready."""
    OVER = auto()
    """The table stays open for chat and a rematch, until its people go."""


class Decision(NamedTuple):
    """Names one turn of one deal, so that a move can answer that turn and no other."""

    table: bytes
    deal: int
    number: int
    kind: Literal["turn", "chance", "early"] = "turn"
    """A `chance` is a completion out of turn, and `early` is a gift chosen before its turn."""


class Opening(NamedTuple):
    """A move that a person may make although it is not their turn."""

    decision: Decision
    view: View


class Request(NamedTuple):
    """Someone who waits for `LetIn`: a newcomer, or a player who has brought bots."""

    name: str
    wish: Literal["sit", "watch", "bots"]


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    bot: bool = False
    title: Title | None = None
    score: int = 0
    ready: bool = False
    away: bool = False
    """The table plays on without them."""
    linked: bool = True
    """This node can hear them. Someone can be unheard for the grace time before they are away."""
    stepped_away: bool = False
    """They typed `away`, and a bot on their own machine plays for them."""
    owner: str | None = None
    """Of a bot that a player brought, or of a guest on a phone: whose machine it is on."""
    level: str | None = None
    """Of a bot: a level, or `own` for one that a player wrote."""
    kicked: bool = False
    """The others voted them out, and that is why a bot plays for them."""


@dataclass(frozen=True, slots=True)
class Result:
    number: int
    order: tuple[str, ...]
    """Rich Man first."""
    seats: tuple[str, ...]
    points: Mapping[str, int]
    """What each place is worth in this round."""
    scores: Mapping[str, int]
    """The match so far, for all who have played in it."""
    left: Mapping[str, tuple[Card, ...]]
    """The cards that were never played, for each seat whose cards are known by now."""
    head: bytes
    proven: bool = True
    """No card was shown before every step of the deal was known to be true."""
    game: int = 0
    """How many rematches came before this round."""
    cheats: tuple[str, ...] = ()
    """Seats that were found out only after the round had closed."""
    unchecked: tuple[str, ...] = ()
    """In a deal that was not proven, the seats whose seeds never came."""

    @property
    def verified(self) -> bool:
        return not (self.cheats or self.unchecked)

    @property
    def reason(self) -> Phrase | None:
        """Why the round is not verified."""
        if self.cheats:
            return Phrase("{names} turned out to have cheated in it.", names=self.cheats)
        if self.unchecked:
            return Phrase("The cards of {names} could not be checked.", names=self.unchecked)
        return None


@dataclass(frozen=True, slots=True)
class Wait:
    """A wait that has gone on for over a second, and that is no person's turn to think."""

    reason: Phrase
    """Whom or what it is for, and what will happen."""
    names: tuple[str, ...] = ()
    until: float | None = None
    """When that will happen, by the clock that drives the node, for a countdown."""
    paused: bool = False
    """The table cannot go on. A player may wait, carry on or abandon."""
    silent: bool = False
    """It is for people who are silent. A player may keep waiting, or go on."""


class Outcome(Enum):
    FINISHED = auto()
    """The match was over when this person went."""
    LEFT = auto()
    """This player quit, and the others play on."""
    KEPT = auto()
    """This player quit last, or at a paused table: the match can be resumed."""
    ABANDONED = auto()
    REFUSED = auto()
    """The table will not have this node."""


@dataclass(frozen=True, slots=True)
class Ending:
    outcome: Outcome
    reason: Phrase | None = None


@dataclass(frozen=True, slots=True)
class Snapshot:
    me: str
    phase: Phase = Phase.ARRIVING
    settings: Settings | None = None
    """None, like `rules`, only while arriving. The table's name is here."""
    rules: Rules | None = None
    game: int = 0
    """How many rematches have begun at this table. Rounds and scores begin anew with each."""
    number: int = 0
    """The round in progress, or else the last one; 0 in the lobby."""
    host: str | None = None
    steward: str | None = None
    """The founder, or else whoever has sat longest. Someone who is idle is passed over, but may
    still act as the steward, and so finds their own name here."""
    players: tuple[Player, ...] = ()
    """Clockwise. In a round, index is seat; otherwise as they will sit for the next."""
    newcomers: tuple[str, ...] = ()
    """People who will be dealt in next time."""
    spectators: tuple[str, ...] = ()
    queue: tuple[str, ...] = ()
    """The spectators who wait for a seat, the next first."""
    knocking: tuple[Request, ...] = ()
    lineup: Lineup | None = None
    """Always in step with `players`."""
    round: Round | None = None
    """While playing."""
    history: tuple[Event, ...] = ()
    view: View | None = None
    """This person's own seat, if they have cards in this round."""
    decision: Decision | None = None
    """Set only while it is this person's turn and they have not yet moved."""
    chance: Opening | None = None
    """Set while this person can complete the pile out of turn, with one of `view.completions()`."""
    early: Opening | None = None
    """Set while this person can choose their gift before its turn, and has not."""
    gift_held: bool = False
    """They have chosen it, and it goes when its turn comes."""
    turn_ends: float | None = None
    """When the turn timer moves for the player in turn, by the node's clock."""
    progress: tuple[int, int] | None = None
    """Steps done, and steps in all, of a deal or of catching up."""
    results: tuple[Result, ...] = ()
    scores: Mapping[str, int] = field(default_factory=dict)
    exposed_to: str | None = None
    """The owner of a machine that holds every hand but this person's, and so can work it out."""
    standing_up: bool = False
    """This person gives their seat up when the round ends."""
    passing_all: bool = False
    """This person passes until the pile is cleared."""
    last_round: bool = False
    """The match ends when this round closes."""
    winners: tuple[str, ...] = ()
    """Set once the match is over."""
    rematch: tuple[str, ...] = ()
    """Who has accepted a rematch."""
    wait: Wait | None = None
    ending: Ending | None = None
