"""What one seat can work out about each other seat from the exchange and the moves so far."""

from dataclasses import dataclass, field
from typing import NamedTuple

from daifugo.bots.model import bits
from daifugo.bots.model.conversion import ply_of, position_of, tribute_in
from daifugo.bots.model.ply import PASS, Ply, handing_over
from daifugo.bots.model.position import Position
from daifugo.cards import JOKER, Card
from daifugo.engine.events import (
    Bankrupted,
    CardLead,
    Cleared,
    DiamondLead,
    Discarded,
    Event,
    Gave,
    NumberLocked,
    Passed,
    Played,
    Reversed,
    Revolted,
    Skipped,
    WentOut,
)
from daifugo.engine.view import View


class SeenTurn(NamedTuple):
    """A turn that a seat took. In the exchange it is a card given, or a pass if none was seen."""

    position: Position
    """What the seat faced, as anyone could see it."""
    step: Ply
    shown: int
    """The cards that the seat had shown by the end of the turn."""


def seen_turn(position: Position, seat: int, step: Ply, shown: int) -> SeenTurn:
    """Of a position that may have open hands, it keeps only what `facts_by_seat` follows."""
    public = position.copy()
    public.turn, public.hands, public.equals = seat, [0] * len(public.hands), 0
    return SeenTurn(public, step, shown)


def exchange_turns(
    opening: Position, giver: int, receiver: int, forced: bool, gift: int | None
) -> list[SeenTurn]:
    """What there is to guess from. Tribute that was seen leaves nothing: it rules cards out."""
    if gift is None:
        return [seen_turn(opening, seat, PASS, 0) for seat in (giver, receiver) if forced]
    cards = () if forced else bits.each(gift)
    return [seen_turn(opening, giver, handing_over(card), 0) for card in cards]


@dataclass(slots=True)
class SeatFacts:
    """What is known of one seat. A gift changes a hand unseen, so it voids the earlier turns."""

    held: list[Card] = field(default_factory=list)
    """Cards that it is known to hold."""
    ruled_out: int = 0
    """Cards that it would have had to give as tribute, had it been dealt them."""
    turns: list[SeenTurn] = field(default_factory=list)
    shown: int = 0

    def show(self, cards: tuple[Card, ...]) -> None:
        for card in cards:
            if card in self.held:
                self.held.remove(card)
            # A rigged deal can show a card twice, and that must not carry into the next bit.
            if card != JOKER:
                self.shown |= bits.pack((card,))
            elif self.shown < 2 * bits.ONE_JOKER:
                self.shown += bits.ONE_JOKER


def facts_by_seat(view: View) -> list[SeatFacts]:
    seats = [SeatFacts() for _ in view.round.counts]
    opening = position_of(view.opening, [0] * len(seats))
    opening.tribute = tribute_in(view.opening)
    table = opening.copy()
    table.debts = ()
    for event in view.history:
        match event:
            case Played(seat):
                seats[seat].show(event.play.cards)
                step = ply_of(event, bits.pack_suits(event.bound) & ~table.bound)
                seats[seat].turns.append(seen_turn(table, seat, step, seats[seat].shown))
            case Passed(seat, away=False) if table.top is not None:
                seats[seat].turns.append(seen_turn(table, seat, PASS, seats[seat].shown))
            case Discarded(seat, cards):
                seats[seat].show(cards)
            case DiamondLead(seat, held=True) | CardLead(seat, held=True):
                seats[seat].held += [] if event.card in seats[seat].held else [event.card]
            case Gave(giver, receiver):
                _note_gift(event, seats[giver], seats[receiver])
                if event.exchange:
                    gift = None if event.cards is None else bits.pack(event.cards)
                    for turn in exchange_turns(opening, giver, receiver, event.forced, gift):
                        seats[turn.position.turn].turns.append(turn)
        _follow(table, event)
    return seats


def _follow(table: Position, event: Event) -> None:
    """Bring a position with no open hands up to date, whether or not a bot could make the move."""
    match event:
        case Played(seat):
            _remove(table, seat, event.play.cards)
            table.top, table.owner, table.passed = ply_of(event), seat, 0
            table.bound, table.low_wins = bits.pack_suits(event.bound), event.low_wins
            table.must_play = 0
        case DiamondLead() | CardLead():
            table.opening_card = 0
            table.must_play = bits.pack((event.card,)) * (event.held and table.rules.must_open)
        case Discarded(seat, cards):
            _remove(table, seat, cards)
        case Gave(giver, receiver, count):
            table.counts[giver] -= count
            table.counts[receiver] += count
        case Passed(seat):
            table.passed |= 1 << seat
            table.locked_out |= event.locked_out << seat
        case Skipped(seat):
            table.passed |= 1 << seat
        case Cleared(leader):
            table.clear(leader)
        case Revolted():
            table.revolution = event.revolution
        case Reversed():
            table.reverse()
        case NumberLocked():
            table.number_locked = True
        case WentOut(seat):
            table.ahead += (seat,)
        case Bankrupted(seat):
            table.counts[seat] = 0


def _remove(table: Position, seat: int, cards: tuple[Card, ...]) -> None:
    table.counts[seat] -= len(cards)
    for card in cards:
        # A rigged deal can show a card that is gone already.
        if card != JOKER:
            table.live &= ~bits.pack((card,))
        elif table.live >= bits.ONE_JOKER:
            table.live -= bits.ONE_JOKER


def _note_gift(gift: Gave, giver: SeatFacts, receiver: SeatFacts) -> None:
    if gift.cards is None:
        giver.held.clear()
    for card in gift.cards or ():
        if card in giver.held:
            giver.held.remove(card)
        receiver.held.append(card)
    if gift.forced:
        lowest = min(
            (bits.pack_rank(card.rank) for card in gift.cards or ()), default=bits.ABOVE_ALL
        )
        if lowest != bits.ABOVE_ALL:
            giver.ruled_out = bits.STRONGER[False][lowest] | bits.ALL_JOKERS
    elif not gift.exchange:
        receiver.turns.clear()
        if gift.cards is None:
            receiver.ruled_out = 0
