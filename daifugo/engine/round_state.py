"""The public state of a round, and what can be read from it. `round.py` adds the moves."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self, TypeVar

from daifugo.cards import Card, Suit
from daifugo.engine.binds import suits_bound_by
from daifugo.engine.debt import Action, Debt, DebtKind
from daifugo.engine.demand import Demand, demand_after
from daifugo.engine.demand_wording import why_refused
from daifugo.engine.events import Played
from daifugo.engine.shape import NO_SUITS, Shape, shape_of
from daifugo.errors import IllegalMove
from daifugo.moves import Play
from daifugo.phrase import Phrase
from daifugo.rules.ruleset import Rules

_new, _set = object.__new__, object.__setattr__


@dataclass(frozen=True)
class RoundState:
    """What everyone at the table can see. `hand.py` checks what only a hand's holder can."""

    rules: Rules
    counts: tuple[int, ...]
    player: int | None
    """Who plays next once the exchange is done, or whose play is being resolved."""
    debts: tuple[Debt, ...] = ()
    pile: tuple[Played, ...] = ()
    passed: frozenset[int] = frozenset()
    """The seats that have passed or been skipped since the last play."""
    bound: frozenset[Suit] = NO_SUITS
    revolution: bool = False
    finished: tuple[int, ...] = ()
    """The seats that are out, best first; every seat once the round is over."""
    locked_out: frozenset[int] = frozenset()
    """The seats that sit out until the pile is cleared."""
    number_locked: bool = False
    eleven_back: bool = False
    """A `back` row has reversed the order until the pile is cleared."""
    clockwise: bool = True
    rich: int | None = None
    """The last round's Rich Man."""
    bankrupt: int | None = None
    fouled: tuple[int, ...] = ()
    """Best first, so the earliest comes last."""
    lead_card: Card | None = None
    """The card whose holder will lead, until it is known who that is."""
    must_play: Card | None = None
    """Under `must_open`, the card that the first play has to hold."""
    last_order: tuple[int, ...] = ()
    """Every seat as it finished the last round, with newcomers in the middle."""

    @property
    def over(self) -> bool:
        return len(self.finished) == len(self.counts)

    @property
    def seeks_lead(self) -> bool:
        """Whether the round waits for `led_by` to say who holds `lead_card`."""
        return self.lead_card is not None and not self.debts

    @property
    def turn(self) -> int | None:
        if self.debts:
            return self.debts[0].seat
        return None if self.lead_card else self.player

    @property
    def action(self) -> Action:
        return self.debts[0].action if self.debts else Action.PLAY

    @property
    def exchanging(self) -> bool:
        return bool(self.debts) and self.debts[0].kind is DebtKind.EXCHANGE

    @property
    def may_pass(self) -> bool:
        """In answer to a bomb this is true, although only a hand with none of its ranks may."""
        if self.debts:
            return self.debts[0].optional
        return bool(self.pile) or (self.rules.leader_may_pass and not self.must_play)

    @property
    def top(self) -> Shape | None:
        return self.pile[-1].shape if self.pile else None

    @property
    def demand(self) -> Demand | None:
        """What would beat the pile. None if there is no pile."""
        return demand_after(self.rules, self.pile, self.number_locked) if self.pile else None

    @property
    def low_wins(self) -> bool:
        return self.revolution != self.eleven_back

    @property
    def holders(self) -> tuple[int, ...]:
        """The seats that are still in the round. A bankrupt seat has cards, but is not."""
        return tuple(seat for seat in range(len(self.counts)) if seat not in self.finished)

    def may_complete(self, seat: int) -> bool:
        """Whether the seat could complete the pile out of turn now, if it held the cards."""
        if self.rules.completion != "any_time" or self.debts or self.turn in (None, seat):
            return False
        return seat in self.holders and (demand := self.demand) is not None and demand.missing > 0

    def is_completed_by(self, move: object) -> bool:
        """Whether the move is a completion of the pile as it lies now."""
        if self.rules.completion == "no" or self.debts or not isinstance(move, Play):
            return False
        return (demand := self.demand) is not None and demand.is_completed_by(move)

    def first_holder(self, holders: Iterable[int]) -> int | None:
        """Which of the seats that hold `lead_card` leads; None if there are none.

        It is the first clockwise from the seat that was dealt the first card, that seat included.
        """
        first, seats = self.player or 0, len(self.counts)
        return min(holders, key=lambda seat: (seat - first) % seats, default=None)

    def judge(self, play: Play, demand: Demand | None = None) -> tuple[Shape, frozenset[Suit]]:
        """What the play counts as, and the suits bound after it. Raises `IllegalMove`.

        A caller with many plays to judge may pass `self.demand`, to have it worked out only once.
        """
        rules, bound = self.rules, self.bound
        last = self.pile[-1] if self.pile else None
        if last is None:
            shape = shape_of(rules, play, None, bound, self.low_wins)
            if self.must_play and self.must_play not in play.naturals:
                raise IllegalMove(
                    Phrase("The first play must hold the {card}.", card=self.must_play)
                )
        else:
            shape = shape_of(rules, play, last.shape, bound, last.low_wins)
            demand = demand or demand_after(rules, self.pile, self.number_locked)
            if demand.missing and demand.is_completed_by(play):
                suits_bound_by(rules, play, shape, last)  # It refuses a bind that cannot be asked.
                return shape, bound
            if not demand.admits(shape):
                raise IllegalMove(why_refused(demand, shape))
        added = suits_bound_by(rules, play, shape, last)
        return shape, bound | added if added else bound

    def next_after(self, seat: int) -> int:
        """The next seat in the direction of play that is still in the round."""
        step = 1 if self.clockwise else -1
        for _ in self.counts:
            seat = (seat + step) % len(self.counts)
            if seat not in self.finished:
                return seat
        raise IllegalMove(Phrase("The round is over."))

    def replace(self, **changes: object) -> Self:
        """A copy with some fields changed: `dataclasses.replace`, at a fraction of its cost."""
        copy = _new(type(self))
        _set(copy, "__dict__", self.__dict__ | changes)
        return copy


AnyRound = TypeVar("AnyRound", bound=RoundState)
"""For functions that take a `Round` and return the next, and that `round.py` itself imports."""
