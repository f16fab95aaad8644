"""One round as everyone at the table sees it: counts, the pile, binds and whose turn it is."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from daifugo.cards import Suit
from daifugo.errors import IllegalMove
from daifugo.events import Bound, Cleared, Event, Gave, Passed, Played, Revolted, WentOut
from daifugo.moves import Give, Move, Pass, Play, SealedGift
from daifugo.phrase import Phrase
from daifugo.rules import Rules
from daifugo.shape import NO_SUITS, Shape, check_answer, shape_of, suits_bound_by


class Action(StrEnum):
    PLAY = "play"
    GIVE = "give"
    DISCARD = "discard"


class Debt(NamedTuple):
    """Cards that a seat hands over before play goes on."""

    seat: int
    receiver: int
    size: int
    forced: bool = False
    """They must be the giver's highest."""


class Step(NamedTuple):
    round: "Round"
    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class Round:
    """Public state alone. Whether a seat holds the cards that it plays is for `hand.py` to say."""

    rules: Rules
    counts: tuple[int, ...]
    player: int | None
    """Who plays next, once the debts are paid."""
    debts: tuple[Debt, ...] = ()
    pile: tuple[Played, ...] = ()
    passed: frozenset[int] = frozenset()
    bound: frozenset[Suit] = NO_SUITS
    revolution: bool = False
    finished: tuple[int, ...] = ()
    """The seats that are out, best first; every seat once the round is over."""

    @property
    def over(self) -> bool:
        return len(self.finished) == len(self.counts)

    @property
    def turn(self) -> int | None:
        return self.debts[0].seat if self.debts else self.player

    @property
    def action(self) -> Action:
        return Action.GIVE if self.debts else Action.PLAY

    @property
    def top(self) -> Shape | None:
        return self.pile[-1].shape if self.pile else None

    @property
    def low_wins(self) -> bool:
        return self.revolution

    @property
    def holders(self) -> tuple[int, ...]:
        """The seats that are still in the round."""
        return tuple(seat for seat in range(len(self.counts)) if seat not in self.finished)

    def after(self, move: Move | SealedGift) -> Step:
        """The round once the seat in turn has made this move. Raises `IllegalMove`."""
        seat = self._seat_in_turn()
        if self.debts:
            return self._pay(self.debts[0], move)
        match move:
            case Play():
                return self._play(seat, move)
            case Pass() if self.pile:
                return self._pass(Passed(seat))
            case Pass():
                raise IllegalMove(Phrase("You lead, so you cannot pass. Play any card."))
        raise IllegalMove(Phrase("There is nothing to hand over now. Play cards, or pass."))

    def without_a_move(self) -> Step:
        """The round once the table has passed for a seat that is away, even on its lead."""
        return self._pass(Passed(self._seat_in_turn(), away=True))

    def cut_short(self) -> Step:
        """End the round now. Those who hold cards are placed by fewest cards, then by seat."""
        rest = sorted(self.holders, key=self.counts.__getitem__)
        return Step(replace(self, finished=(*self.finished, *rest), player=None, debts=()), ())

    def judge(self, play: Play) -> tuple[Shape, frozenset[Suit]]:
        """What the play counts as, and the suits bound after it. Raises `IllegalMove`."""
        top = self.top
        shape = shape_of(play, self.bound, self.low_wins)
        if top is not None:
            check_answer(self.rules, shape, top, self.bound, self.low_wins)
        return shape, self.bound | suits_bound_by(self.rules, play, shape, top)

    def _seat_in_turn(self) -> int:
        seat = self.turn
        if seat is None:
            raise IllegalMove(Phrase("The round is over."))
        return seat

    def _pay(self, debt: Debt, move: Move | SealedGift) -> Step:
        cards = move.cards if isinstance(move, Give) else None
        size = move.count if isinstance(move, SealedGift) else len(cards or ())
        if size != debt.size:
            raise IllegalMove(Phrase("Give {size} of your cards first.", size=debt.size))
        counts = list(self.counts)
        counts[debt.seat] -= size
        counts[debt.receiver] += size
        gave = Gave(debt.seat, debt.receiver, size, debt.forced, cards)
        return Step(replace(self, counts=tuple(counts), debts=self.debts[1:]), (gave,))

    def _play(self, seat: int, play: Play) -> Step:
        shape, bound = self.judge(play)
        counts = list(self.counts)
        counts[seat] -= shape.size
        revolts = self.rules.revolution and shape.size >= 4
        revolution = self.revolution != revolts
        played = Played(seat, play, shape, bound, revolution)
        events: list[Event] = [played]
        if revolts:
            events.append(Revolted(seat, revolution))
        if bound != self.bound:
            events.append(Bound(seat, bound - self.bound))
        finished = self.finished
        if not counts[seat]:
            events.append(WentOut(seat, len(finished)))
            finished += (seat,)
        player: int | None = self._next_after(seat)
        if player is not None and len(finished) == len(counts) - 1:
            finished, player = (*finished, player), None
        pile = (*self.pile, played)
        moved = Round(
            self.rules, tuple(counts), player, (), pile, frozenset(), bound, revolution, finished
        )
        return Step(moved, tuple(events))

    def _pass(self, event: Passed) -> Step:
        if not self.pile:
            return Step(replace(self, player=self._next_after(event.seat)), (event,))
        passed = self.passed | {event.seat}
        last = self.pile[-1].seat
        if any(seat != last and seat not in passed for seat in self.holders):
            return Step(replace(self, passed=passed, player=self._next_after(event.seat)), (event,))
        leader = self._next_after(last) if last in self.finished else last
        cleared = replace(self, player=leader, pile=(), passed=frozenset(), bound=NO_SUITS)
        return Step(cleared, (event, Cleared(leader)))

    def _next_after(self, seat: int) -> int:
        while (seat := (seat + 1) % len(self.counts)) in self.finished:
            pass
        return seat
