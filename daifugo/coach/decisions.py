"""A round as one seat lived it: each of its decisions, with what it could see at the time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from daifugo.cards import Card, in_order
from daifugo.engine.events import (
    Bombed,
    CardLead,
    Declined,
    DiamondLead,
    Discarded,
    Event,
    Gave,
    Passed,
    Played,
)
from daifugo.engine.hand import Hand
from daifugo.engine.round import Round, Step
from daifugo.engine.view import View
from daifugo.moves import PASS, Bomb, Discard, Give, Move, SealedGift


def decisions(last: View) -> Iterator[tuple[View, Move]]:
    """From a seat's view, its earlier views and the move that it made in each, in turn."""
    seat, history = last.seat, last.history
    dealt = Counter(last.hand)
    dealt.subtract(_gains(seat, history))
    round, at = last.opening, 0
    while at < len(history):
        step, move = _step(round, history[at])
        first = history[at]
        cut_in = isinstance(first, Played) and first.seat != round.turn
        if round.turn == seat and not cut_in and isinstance(move, Move):
            hand = _hand_after(seat, dealt, history[:at])
            yield View(seat, hand, round, history[:at], last.opening), move
        round, at = step.round, at + len(step.events)


def final_view(opening: Round, seat: int, dealt: Hand, events: Sequence[Event]) -> View:
    """A seat's last view of a recorded round. Gifts between other seats are hidden again."""
    history = tuple(
        replace(event, cards=None)
        if isinstance(event, Gave) and seat not in (event.seat, event.receiver)
        else event
        for event in events
    )
    round, at = opening, 0
    while at < len(history):
        step, _ = _step(round, history[at])
        round, at = step.round, at + len(step.events)
    return View(seat, _hand_after(seat, Counter(dealt), history), round, history, opening)


def _step(round: Round, first: Event) -> tuple[Step, Move | SealedGift | None]:
    """The step that began with this event, and the move, unless no player chose one."""
    move: Move | SealedGift
    match first:
        case DiamondLead(seat, held) | CardLead(seat, held):
            return round.led_by(seat if held else None), None
        case Passed(away=True) | Declined(away=True):
            return round.without_a_move(), None
        case Played():
            return round.after(first.play, first.seat), first.play
        case Gave():
            move = SealedGift(first.count) if first.cards is None else Give(first.cards)
        case Discarded():
            move = Discard(first.cards)
        case Bombed():
            move = Bomb(first.ranks)
        case _:
            move = PASS
    return round.after(move), move


def _hand_after(seat: int, dealt: Counter[Card], events: Sequence[Event]) -> Hand:
    held = dealt.copy()
    held.update(_gains(seat, events))
    return in_order(held.elements())


def _gains(seat: int, events: Sequence[Event]) -> Counter[Card]:
    """How many of each card the seat gained in these events; negative for those that it lost."""
    gains: Counter[Card] = Counter()
    for event in events:
        match event:
            case Gave(cards=cards) if event.receiver == seat:
                gains.update(cards or ())
            case Gave(cards=cards) | Discarded(cards=cards) if event.seat == seat:
                gains.subtract(cards or ())
            case Played() if event.seat == seat:
                gains.subtract(event.play.cards)
    return gains
