"""A round with open hands, made for speed: it changes in place and checks nothing.

It follows `daifugo.engine.resolution` stage by stage, and a property test holds the two together.
Nobody completes out of turn here.
"""

from functools import cache

from daifugo.bots.model import bits, plays, ply, ply_effects
from daifugo.bots.model.bits import OF_RANK, ONE_JOKER
from daifugo.bots.model.ply import PASS, Ply
from daifugo.engine.debt import Debt, DebtKind
from daifugo.rules.ruleset import Rules

NOBODY = -1


class _NextSeat(dict[int, int]):
    """From the seats to leave out to the first other one round the table."""

    def __init__(self, ring: list[int]) -> None:
        self.ring = ring

    def __missing__(self, out: int) -> int:
        seat = self[out] = next((seat for seat in self.ring if not out >> seat & 1), NOBODY)
        return seat


@cache
def _next_seats(seats: int, step: int) -> tuple[_NextSeat, ...]:
    """For each seat. Its ring ends with the seat itself."""
    steps = range(step, step * (seats + 1), step)
    return tuple(_NextSeat([(seat + away) % seats for away in steps]) for seat in range(seats))


class Position:
    """The fields are those of `Round`. Sets of seats are bits, and so are cards and suits."""

    def __init__(self, rules: Rules, hands: list[int], counts: list[int], turn: int) -> None:
        self.rules = rules
        self.effects = ply_effects.effects_under(rules)
        self.hands = hands
        """0 for a hand that is hidden."""
        self.counts = counts
        """0 for every seat that is out, a bankrupt one too."""
        self.live = bits.ALL_NATURALS + rules.jokers * ONE_JOKER
        """The cards that have not been shown, whoever holds them."""
        self.turn = turn
        self.debts: tuple[Debt, ...] = ()
        self.leader = turn
        """Who leads after the exchange, unless the opening card decides."""
        self.opening_card = 0
        """The card whose holder leads, until the exchange is done and that is settled."""
        self.must_play = 0
        self.tribute = (0,) * len(counts)
        """How many forced cards each seat got in the exchange; negative if it paid."""
        self.top: Ply | None = None
        self.owner = NOBODY
        """Who played `top`."""
        self.passed = self.locked_out = self.out = self.bound = 0
        self.equals = 0
        """How many plays in a row have had the top's rank and size, where `equal` allows that."""
        self.missing = 0
        """How many cards would complete the top's rank, where `completion` allows that."""
        self.completed = False
        self.bombed = 0
        """Every card of the ranks that a bomb's player has named so far."""
        self.number_locked = self.revolution = self.low_wins = False
        self.clockwise = True
        self.next_seats = _next_seats(len(counts), 1)
        self.rich = NOBODY
        self.last_order: tuple[int, ...] = ()
        self.ahead: tuple[int, ...] = ()
        """The seats that have taken the first places, best first."""
        self.behind: tuple[int, ...] = ()
        """And those that have taken the last places, by a foul or bankruptcy."""
        self.bankrupt = NOBODY

    def copy(self) -> "Position":
        # Field by field: an object whose `__dict__` was touched is slower from then on.
        twin = object.__new__(Position)
        twin.rules, twin.effects, twin.live = self.rules, self.effects, self.live
        twin.hands, twin.counts, twin.turn = self.hands[:], self.counts[:], self.turn
        twin.debts, twin.leader, twin.opening_card = self.debts, self.leader, self.opening_card
        twin.top, twin.owner, twin.bound = self.top, self.owner, self.bound
        twin.passed, twin.locked_out, twin.out = self.passed, self.locked_out, self.out
        twin.number_locked, twin.revolution = self.number_locked, self.revolution
        twin.low_wins, twin.clockwise = self.low_wins, self.clockwise
        twin.next_seats, twin.rich, twin.bankrupt = self.next_seats, self.rich, self.bankrupt
        twin.ahead, twin.behind, twin.tribute = self.ahead, self.behind, self.tribute
        twin.equals, twin.bombed, twin.must_play = self.equals, self.bombed, self.must_play
        twin.last_order = self.last_order
        twin.missing, twin.completed = self.missing, self.completed
        return twin

    def after(self, step: Ply) -> "Position":
        twin = self.copy()
        twin.play(step)
        return twin

    def place(self, seat: int) -> int:
        """For a seat that is out, from 0. A later foul would lift a bankrupt seat by one."""
        if seat in self.ahead:
            return self.ahead.index(seat)
        return len(self.counts) - len(self.behind) + self.behind.index(seat)

    def plies(self) -> list[Ply]:
        """What the seat in turn may do, a pass last. A leader never passes, so rounds end."""
        hand = self.hands[self.turn]
        if self.debts:
            return self._payments(hand)
        if self.top is None:
            leads = plays.leads(self.rules, hand, self.low_wins)
            return [it for it in leads if it.cards & self.must_play] if self.must_play else leads
        found = self.answers(hand, self.top)
        found.append(PASS)
        return found

    def answers(self, hand: int, top: Ply) -> list[Ply]:
        found = plays.answers(self.rules, hand, top, self.bound, self.low_wins, self.number_locked)
        if not self.missing:
            return found
        return self.completions(hand, top) + [step for step in found if not self.completes(step)]

    def completions(self, hand: int, top: Ply) -> list[Ply]:
        held = hand >> 4 * top.rank & 15
        return [
            ply.set_of(suits << 4 * top.rank, top.rank, suits)
            for suits in range(1, 16)
            if suits & held == suits and suits.bit_count() == self.missing
        ]

    def completes(self, step: Ply) -> bool:
        if self.top is None or self.debts or step.run or step.jokers:
            return False
        return step.rank == self.top.rank and 0 < step.size == self.missing

    def play(self, step: Ply) -> None:
        seat = self.turn
        if self.debts:
            if self.debts[0].kind is DebtKind.BOMB:
                self._name_for_bomb(step)
            else:
                self._pay(step)
        elif step is PASS:
            self.passed |= 1 << seat
            if self.rules.pass_locks_out:
                self.locked_out |= 1 << seat
            self._next_turn(seat)
        else:
            self.hands[seat] -= step.cards
            self.live -= step.cards
            self.counts[seat] -= step.size
            if self.effects.compares_ranks:
                self._compare_with_top(step)
            self.bound |= step.binds
            self.top, self.owner, self.passed, self.must_play = step, seat, 0, 0
            if found := self.effects[step]:
                self._take_effect(seat, step, found)
            elif self.counts[seat] and self.equals < 2 and not self.completed:
                self._next_turn(seat)
            else:
                self._finish_play(seat, step)

    def begin(self) -> None:
        """Give the turn to whoever leads, now that the exchange is done."""
        self.turn = self.leader
        for seat, hand in enumerate(self.hands):
            if hand & self.opening_card:
                self.turn, self.must_play = seat, self.opening_card * self.rules.must_open
        self.opening_card = 0

    def clear(self, winner: int) -> None:
        self.turn = self.next_seats[winner][self.out] if self.out >> winner & 1 else winner
        self.top, self.owner = None, NOBODY
        self.passed = self.locked_out = self.bound = self.equals = self.missing = 0
        self.completed = False
        self.number_locked, self.low_wins = False, self.revolution

    def reverse(self) -> None:
        self.clockwise = not self.clockwise
        self.next_seats = _next_seats(len(self.counts), 1 if self.clockwise else -1)

    def fouls(self, last: Ply, revolution: bool) -> bool:
        """Whether it is a foul to go out on this play, made under this order."""
        if not self.rules.forbidden_finish:
            return False
        fouls, strongest = self.rules.fouls, bits.THREE if revolution else bits.TWO
        return (
            (last.cards >= ONE_JOKER and "joker" in fouls)
            or (
                0 <= strongest - last.rank < (last.size if last.run else 1) and "strongest" in fouls
            )
            or (self.effects[last] & ply_effects.EIGHT_CUTS > 0 and "eight_cut" in fouls)
            or ((last.rank, last.size, last.suits) == (bits.THREE, 1, 1) and "spade_three" in fouls)
        )

    def revolts(self, step: Ply) -> bool:
        return bool(self.effects[step] & ply_effects.REVOLTS)

    def _payments(self, hand: int) -> list[Ply]:
        debt, naturals = self.debts[0], hand & bits.ALL_NATURALS
        if debt.kind is DebtKind.BOMB:
            ranks = (rank for rank in range(13) if not self.bombed & OF_RANK[rank])
            return [*(ply.bombing(rank, hand & OF_RANK[rank]) for rank in ranks), PASS]
        if debt.lowest and naturals:
            hand &= OF_RANK[(hand & -hand).bit_length() - 1 >> 2]
        elif hand >= ONE_JOKER:
            hand = ONE_JOKER + (0 if debt.forced else naturals)
        elif debt.forced:
            hand &= OF_RANK[hand.bit_length() - 1 >> 2]
        cards = list(map(ply.handing_over, bits.each(hand)))
        return [*cards, PASS] if debt.optional else cards

    def _pay(self, step: Ply) -> None:
        debt, rest = self.debts[0], self.debts[1:]
        self.hands[debt.seat] -= step.cards
        self.counts[debt.seat] -= step.size
        if debt.receiver is None:
            self.live -= step.cards
        else:
            self.hands[debt.receiver] += step.cards
            self.counts[debt.receiver] += step.size
        if step is not PASS and debt.size > 1:
            rest = (debt._replace(size=debt.size - 1), *rest)
        self.debts = rest
        if rest:
            self.turn = rest[0].seat
        elif self.top is not None:
            self._finish_play(debt.seat, self.top)
        else:
            self.begin()

    def _name_for_bomb(self, step: Ply) -> None:
        """Its player loses each rank as it is named, and the others all at once at the end."""
        (debt,), top = self.debts, self.top
        assert top is not None
        self.bombed |= 0 if step is PASS else OF_RANK[step.rank]
        self._lose_to_bomb(debt.seat)
        if step is not PASS and debt.size > 1 and self.counts[debt.seat]:
            self.debts = (debt._replace(size=debt.size - 1),)
            return
        self.debts, answered = (), 0
        seat = debt.seat
        while seat != NOBODY and self.turn != NOBODY:
            self._lose_to_bomb(seat)
            if not self.counts[seat]:
                self._go_out(seat, foul=False)
            answered |= 1 << seat
            seat = self.next_seats[seat][self.out | answered]
        self.bombed = 0
        if self.turn != NOBODY:
            self._clear_or_go_on(debt.seat, top)

    def _lose_to_bomb(self, seat: int) -> None:
        lost = self.hands[seat] & self.bombed
        self.hands[seat] -= lost
        self.live -= lost
        self.counts[seat] -= lost.bit_count()

    def _compare_with_top(self, step: Ply) -> None:
        rules, top = self.rules, self.top
        if rules.equal != "never":
            is_equal = top is not None and (step.rank, step.size) == (top.rank, top.size)
            self.equals = self.equals + 1 if is_equal else 1
        if rules.completion != "no":
            self.completed = self.completes(step)
            goes_on = top is not None and not top.run and step.rank == top.rank
            self.missing = max(0, (self.missing if goes_on else 4) - step.size)
            if step.run or step.rank == bits.ABOVE_ALL:
                self.missing = 0
        if top is None or bits.ABOVE_ALL in (top.rank, step.rank):
            return
        if rules.step_lock or (rules.number_lock and step.binds and not self.bound):
            nearest = top.size if top.run and rules.runs == "above" else 1
            self.number_locked |= step.rank - top.rank == (-nearest if self.low_wins else nearest)

    def _take_effect(self, seat: int, step: Ply, found: int) -> None:
        if found & ply_effects.REVOLTS:
            self.revolution, self.low_wins = not self.revolution, not self.low_wins
        if found & ply_effects.TURNS_ORDER:
            self.low_wins = not self.low_wins
        if found & ply_effects.REVERSES:
            self.reverse()
        size, held = found >> ply_effects.DECISION_SHIFT, self.counts[seat]
        if not size or not held:
            self._finish_play(seat, step)
        elif found & ply_effects.BOMBS:
            self.debts = (Debt(seat, None, size, optional=True, kind=DebtKind.BOMB),)
        else:
            receiver = self.next_seats[seat][self.out] if found & ply_effects.GIVES else None
            optional = not self.rules.must_shed
            self.debts = (
                Debt(seat, receiver, min(size, held), False, optional, kind=DebtKind.SHED),
            )

    def _finish_play(self, seat: int, step: Ply) -> None:
        if not self.counts[seat]:
            self._go_out(seat, self.fouls(step, self.revolution != self.revolts(step)))
        if self.turn != NOBODY:
            self._clear_or_go_on(seat, step)

    def _clear_or_go_on(self, seat: int, step: Ply) -> None:
        rules, found, equalled = self.rules, self.effects[step], self.equals > 1
        if (
            found & ply_effects.CLEARS
            or self.completed
            or (equalled and rules.equal == "clears")
            or (equalled and rules.four_clears and self.equals * step.size >= 4)
            or (rules.out_clears and self.out >> seat & 1)
        ):
            self.clear(seat)
            return
        for _ in range(
            (found >> ply_effects.SKIPS_SHIFT & 15) + (equalled and rules.equal == "skips")
        ):
            skipped = self.next_seats[seat][self.out | self.locked_out | self.passed | 1 << seat]
            if skipped != NOBODY:
                self.passed |= 1 << skipped
        self._next_turn(seat)

    def _go_out(self, seat: int, foul: bool) -> None:
        self.out |= 1 << seat
        rules, rich, everyone = self.rules, self.rich, (1 << len(self.counts)) - 1
        if foul:
            above = self.behind[:1] if self.bankrupt != NOBODY else ()
            self.behind = (*above, seat, *self.behind[len(above) :])
        elif rules.gekokujo and not self.ahead and self.last_order[-1:] == (seat,):
            self.ahead = tuple(it for it in reversed(self.last_order) if it not in self.behind)
            self.out, self.turn = everyone, NOBODY
            return
        else:
            if rules.bankruptcy and not self.ahead and rich != NOBODY and not self.out >> rich & 1:
                self.bankrupt, self.behind = rich, (rich, *self.behind)
                self.out |= 1 << rich
                self.counts[rich] = 0
            self.ahead += (seat,)
        if self.out.bit_count() >= len(self.counts) - 1:
            self.ahead += tuple(last for last, count in enumerate(self.counts) if count)
            self.out, self.turn = everyone, NOBODY

    def _next_turn(self, seat: int) -> None:
        player = self.next_seats[seat][self.out | self.locked_out | self.passed]
        if player != NOBODY and (player != self.owner or self.rules.own_turn):
            self.turn = player
        else:
            self.clear(self.next_seats[seat][self.out] if self.top is None else self.owner)
