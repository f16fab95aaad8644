"""One deal as the log shows it. Nothing here is secret."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple, Self

from msgspec import Struct, field

from daifugo.cards import Card
from daifugo.engine.events import Event
from daifugo.engine.lineup import Lineup
from daifugo.engine.round import Round, Step
from daifugo.phrase import Phrase
from net.deal.deck import CARD_POINTS, card_under
from net.protocol.deal_acts import Claim, Commit, SeatAct, Unlock
from net.wire import crypto
from net.wire.identity import NodeKey, Who


class Stage(StrEnum):
    COMMIT = "commit"
    SHUFFLE = "shuffle"
    LOCK = "lock"
    UNLOCK = "unlock"
    CLAIM = "claim"
    PLAY = "play"
    REVEAL = "reveal"
    """The round is over. Seeds may come, and nothing waits for them."""


class Transfer(NamedTuple):
    """Cards that went from one hand to another, unseen by the rest."""

    giver: int
    receiver: int
    positions: tuple[int, ...]
    box: bytes
    decision: int


class Finding(NamedTuple):
    """What has been proved against a seat, and so against the machine that runs it."""

    seat: int
    reason: Phrase
    decision: int | None = None
    """The move that it is about, if any."""


DealInput = SeatAct | tuple[int, ...]
"""An accepted act, or the absent seats for which the table made a move."""


class MadeMove(NamedTuple):
    """A step of the round, with what the audit needs to judge it."""

    decision: int
    source: DealInput
    before: Round
    holders: tuple[int | None, ...]
    """As they were before it."""
    step: Step


class Deal(Struct, frozen=True):
    table: bytes
    number: int
    """Counts every deal at the table, void ones too."""
    lineup: Lineup
    runners: tuple[NodeKey, ...]
    """The machine that runs each seat."""
    levels: tuple[str | None, ...]
    """The level of each seat's bot. None for a person."""
    guests: tuple[int, ...]
    """Which of its machine's people has each seat. It is 0 for a bot."""
    owners: tuple[int | None, ...]
    """The seat that each position is dealt to."""
    holders: tuple[int | None, ...]
    """The seat that holds each position now."""
    opening: Round
    round: Round
    stage: Stage = Stage.COMMIT
    head: bytes = b""
    """The hash of the entry at which the deal last got further. The next act must name it."""
    commits: Mapping[int, Commit] = field(default_factory=dict)
    decks: tuple[bytes, ...] = ()
    """The deck after each seat's shuffle, then after each seat's lock."""
    deck_heads: tuple[bytes, ...] = ()
    """The head that each of those steps answered."""
    shuffle_keys: Mapping[int, bytes] = field(default_factory=dict)
    """For each seat whose shuffle is proven, the point that the proof published."""
    unlocks: Mapping[int, Unlock] = field(default_factory=dict)
    published: Mapping[int, bytes] = field(default_factory=dict)
    """For each position, the product of the scalars that have been published for it."""
    claims: Mapping[int, Claim] = field(default_factory=dict)
    transfers: tuple[Transfer, ...] = ()
    shown: Mapping[int, int] = field(default_factory=dict)
    """The card number of each position that a move, a claim or a revealed seed has opened."""
    moves: tuple[MadeMove, ...] = ()
    history: tuple[Event, ...] = ()
    seeds: Mapping[int, bytes] = field(default_factory=dict)
    findings: tuple[Finding, ...] = ()
    inputs: tuple[DealInput, ...] = ()
    """All that has moved the deal on. A checkpoint stores these, and does them again."""

    @classmethod
    def begin(
        cls,
        table: bytes,
        number: int,
        lineup: Lineup,
        runners: tuple[NodeKey, ...],
        levels: tuple[str | None, ...],
        guests: tuple[int, ...],
    ) -> Self:
        owners, opening = lineup.owners, lineup.opening()
        return cls(table, number, lineup, runners, levels, guests, owners, owners, opening, opening)

    @property
    def seats(self) -> range:
        return range(len(self.runners))

    @property
    def nodes(self) -> tuple[NodeKey, ...]:
        """The machines that run seats, in the order of their first seats."""
        return tuple(dict.fromkeys(self.runners))

    @property
    def people(self) -> tuple[Who, ...]:
        return tuple(who for seat in self.seats if (who := self.person(seat)))

    @property
    def needs_proofs(self) -> bool:
        """A machine that runs every seat has nobody to convince."""
        return len(self.nodes) > 1

    @property
    def dealt(self) -> bool:
        return len(self.unlocks) == len(self.runners)

    @property
    def decision(self) -> int:
        return len(self.moves)

    @property
    def in_turn(self) -> int | None:
        """The seat whose move is awaited, if the deal waits for a move."""
        return self.round.turn if self.stage is Stage.PLAY else None

    @property
    def unproven(self) -> list[int]:
        """The seats that have shuffled, and owe the proof."""
        seats = self.seats if self.needs_proofs else ()
        shuffled = (seat for seat in seats if self.shuffle_step(seat) < len(self.decks))
        return [seat for seat in shuffled if seat not in self.shuffle_keys]

    @property
    def owing(self) -> list[int]:
        """The seats that the deal waits for, unless it waits for a player to think."""
        done: Mapping[int, object]
        match self.stage:
            case Stage.SHUFFLE | Stage.LOCK:
                return [(self.lineup.dealer + len(self.decks)) % len(self.runners)]
            case Stage.PLAY:
                return []
            case Stage.COMMIT:
                done = self.commits
            case Stage.UNLOCK:
                if unproven := self.unproven:
                    return unproven
                done = self.unlocks
            case Stage.CLAIM if self.lineup.rules.decks > 1:
                # Seats answer in order until one has the card, so that its twin stays hidden.
                found = any(claim.holds for claim in self.claims.values())
                seat = self.round.first_holder(it for it in self.seats if it not in self.claims)
                return [] if found or seat is None else [seat]
            case Stage.CLAIM:
                done = self.claims
            case Stage.REVEAL:
                done = self.seeds
        return [seat for seat in self.seats if seat not in done]

    def seats_of(self, node: NodeKey) -> list[int]:
        return [seat for seat, runner in enumerate(self.runners) if runner == node]

    def person(self, seat: int) -> Who | None:
        return None if self.levels[seat] else self.keeper(seat)

    def keeper(self, seat: int) -> Who:
        """The person who answers for a seat. For a bot, that is its machine's owner."""
        return Who(self.runners[seat], self.guests[seat])

    def seat_of(self, who: Who) -> int | None:
        return next((seat for seat in self.seats if self.person(seat) == who), None)

    def shuffle_step(self, seat: int) -> int:
        """The index in `decks` of the seat's shuffle."""
        return (seat - self.lineup.dealer) % len(self.runners)

    def lock_step(self, seat: int) -> int:
        return self.shuffle_step(seat) + len(self.runners)

    def deck_before(self, step: int) -> bytes:
        return self.decks[step - 1] if step else b"".join(CARD_POINTS[: len(self.owners)])

    def proof_context(self, seat: int, step: int) -> bytes:
        """What binds a proof to its table, deal and seat, and to all the log before its step."""
        return crypto.digest("proof", self.table, self.number, seat, self.deck_heads[step])

    def others_positions(self, seat: int) -> tuple[int, ...]:
        """Where the seat publishes its scalars. Those of set-aside cards stay secret."""
        return tuple(at for at, owner in enumerate(self.owners) if owner not in (seat, None))

    def open(self, position: int, scalar: bytes) -> int | None:
        """The number of the card at a position, given its first owner's scalar."""
        point = self.decks[-1][position * crypto.POINT :][: crypto.POINT]
        number = card_under(point, crypto.product(self.published[position], scalar))
        return number if number is not None and number < len(self.owners) else None

    def card(self, number: int) -> Card:
        return self.lineup.rules.deck[number]


def positions_of(seat: int, holders: Sequence[int | None]) -> list[int]:
    return [at for at, holder in enumerate(holders) if holder == seat]
