"""One round as everyone at the table sees it, and how a move leads to the next such state."""

from typing import NamedTuple

from daifugo.cards import DIAMOND_THREE
from daifugo.engine import places, resolution
from daifugo.engine.debt import Action, Debt
from daifugo.engine.events import CardLead, DiamondLead, Event
from daifugo.engine.round_state import RoundState
from daifugo.errors import IllegalMove
from daifugo.moves import PASS, Move, Pass, Play, SealedGift
from daifugo.phrase import Phrase

__all__ = ["Action", "Debt", "Round", "Step"]


class Step(NamedTuple):
    round: "Round"
    events: tuple[Event, ...]


class Round(RoundState):
    """An immutable value. Each method returns the next round and the events that led to it."""

    def after(self, move: Move | SealedGift, seat: int | None = None) -> Step:
        """The round once a seat, by default the one in turn, has moved. Raises `IllegalMove`.

        Out of turn, the only move is a completion.
        """
        if (turn := self.turn) is None:
            raise self._nobodys_turn()
        if seat is None:
            seat = turn
        elif seat != turn and not (self.may_complete(seat) and self.is_completed_by(move)):
            raise IllegalMove(Phrase("It is not your turn."))
        events: list[Event] = []
        if self.debts:
            after = resolution.pay(self, move, events)
        elif isinstance(move, Play):
            after = resolution.play(self, seat, move, events)
        elif not isinstance(move, Pass):
            raise IllegalMove(Phrase("There is nothing to hand over now. Play cards, or pass."))
        elif self.may_pass:
            after = resolution.pass_turn(self, seat, events)
        elif self.must_play:
            raise IllegalMove(Phrase("The first play must hold the {card}.", card=self.must_play))
        else:
            raise IllegalMove(Phrase("You lead, so you cannot pass. Play any card."))
        return Step(after, tuple(events))

    def without_a_move(self) -> Step:
        """For a seat that is away: it passes, hands the lead on, or keeps all its cards.

        It keeps them even under `must_shed` or a bomb, since nobody else can open its hand. Only
        the exchange cannot do without it, and raises `IllegalMove`.
        """
        if (seat := self.turn) is None:
            raise self._nobodys_turn()
        events: list[Event] = []
        if self.debts:
            after = resolution.pay(self, PASS, events, away=True)
        else:
            after = resolution.pass_turn(self, seat, events, away=True)
        return Step(after, tuple(events))

    def led_by(self, holder: int | None) -> Step:
        """The round once it is known who holds `lead_card`; None if nobody does."""
        leader, card = self.player if holder is None else holder, self.lead_card
        if card is None or self.debts or leader is None or leader not in self.holders:
            raise IllegalMove(Phrase("No card decides the lead now."))
        held = holder is not None
        found = DiamondLead(leader, held) if card == DIAMOND_THREE else CardLead(leader, held, card)
        must_play = card if held and self.rules.must_open else None
        return Step(self.replace(player=leader, lead_card=None, must_play=must_play), (found,))

    def cut_short(self) -> Step:
        """End the round now. Those still in it are placed by fewest cards, then by seat."""
        return Step(places.close(self), ())

    def _nobodys_turn(self) -> IllegalMove:
        if self.seeks_lead:
            return IllegalMove(
                Phrase("Wait until it is known who holds the {card}.", card=self.lead_card)
            )
        return IllegalMove(Phrase("The round is over."))
