"""Moves that are chosen out of turn: completions of the pile, and gifts that wait for their turn.

Each answers something that lasts longer than one decision: a completion answers the pile, however
many pass on it, and an early gift answers the hand.
"""

from math import inf
from typing import NamedTuple

from daifugo.bots.bot import Bot
from daifugo.engine.view import View
from daifugo.errors import IllegalMove, Refusal
from daifugo.moves import Move
from daifugo.phrase import Phrase
from net.api.news import RequestRefused
from net.api.snapshot import Decision, Opening
from net.deal.state import Deal
from net.node.effects import Effects
from net.node.own_seats import OwnSeat, OwnSeats
from net.protocol.deal_acts import Gift, Turn

TOO_LATE = Phrase("Too late: the pile changed first. Your cards stay in your hand.")


class Completion(NamedTuple):
    move: Move
    at: float
    """When to send it."""
    by_bot: bool


class OutOfTurn:
    def __init__(self, seats: OwnSeats) -> None:
        self.pile_since = 0.0
        self._seats = seats
        self._pile: Decision | None = None
        self._completions: dict[int, Completion] = {}
        self._gifts: dict[int, Move] = {}

    def follow(self, deal: Deal | None, now: float, effects: Effects) -> None:
        before, self._pile = self._pile, chance_decision(deal) if deal else None
        if before == self._pile:
            return
        self.pile_since, completions, self._completions = now, self._completions, {}
        if deal is None or before is None or before.deal != deal.number:
            self._gifts = {}
            return
        ended = next(
            it for it in deal.moves[before.number :] if it.before.pile != it.step.round.pile
        )
        for seat, completion in completions.items():
            won = isinstance(ended.source, Turn) and ended.source.seat == seat
            if not (won or completion.by_bot):
                effects.tell(RequestRefused(TOO_LATE), guest=deal.guests[seat])

    def deadline(self, now: float) -> float:
        return min((it.at for it in self._completions.values() if it.at > now), default=inf)

    # What is on offer to a person.

    def chance(self, view: View) -> Opening | None:
        if self._pile is None or view.seat in self._completions or not view.completions():
            return None
        return Opening(self._pile, view)

    def early(self, deal: Deal, view: View) -> Opening | None:
        early = None if view.seat in self._gifts else view.early_gift()
        return Opening(_gift_decision(deal, view.seat), early) if early else None

    def holds_gift(self, seat: int) -> bool:
        return seat in self._gifts

    def has_chosen(self, seat: int) -> bool:
        completion = self._completions.get(seat)
        return seat in self._gifts or (completion is not None and not completion.by_bot)

    def choose(self, deal: Deal, seat: OwnSeat, decision: Decision, move: Move) -> None:
        """A person's answer to an `Opening`. Their turn may have come since. Raises `Refusal`."""
        view = seat.view(deal)
        if view is None or self.has_chosen(seat.number):
            raise Refusal(Phrase("You have chosen already."))
        if decision.kind == "early":
            if decision != _gift_decision(deal, seat.number) or not view.round.exchanging:
                raise Refusal(Phrase("Your hand has changed since you chose. Look again."))
            (view.early_gift() or view).preview(move)
            self._gifts[seat.number] = move
            return
        if decision != self._pile:
            raise Refusal(TOO_LATE)
        if not view.round.is_completed_by(move):
            raise Refusal(
                Phrase("It is not your turn. Out of turn, you can only complete the pile.")
            )
        view.preview(move)
        self._completions[seat.number] = Completion(move, 0.0, by_bot=False)

    # What is played.

    def ask_bot(self, view: View, level: str, delay: float) -> None:
        if view.seat not in self._completions and (move := Bot(level).complete(view)):
            self._completions[view.seat] = Completion(move, self.pile_since + delay, by_bot=True)

    def dismiss_bot(self, seat: int) -> None:
        if seat in self._completions and self._completions[seat].by_bot:
            del self._completions[seat]

    def completion(self, view: View, now: float) -> Move | None:
        """The seat's completion, if it is time. Each pass on the pile has it signed anew."""
        chosen = self._completions.get(view.seat)
        return chosen.move if chosen and now >= chosen.at and is_legal(view, chosen.move) else None

    def take_gift(self, seat: int) -> Move | None:
        return self._gifts.pop(seat, None)


def chance_decision(deal: Deal) -> Decision:
    """Names the pile as it lies, by the first decision that was made on it."""
    changes = (it for it in reversed(deal.moves) if it.before.pile != it.step.round.pile)
    number = next((it.decision + 1 for it in changes), 0)
    return Decision(deal.table, deal.number, number, "chance")


def beaten_by(deal: Deal, act: Turn | Gift) -> Phrase | None:
    """What to tell the seat, if another's completion took the decision that this act answered."""
    made = deal.moves[act.decision].source
    if not isinstance(made, Turn) or made.seat == act.seat:
        return None
    name = deal.lineup.players[made.seat]
    return Phrase("{name} completed the pile first. Your cards stay in your hand.", name=name)


def is_legal(view: View, move: Move) -> bool:
    try:
        view.preview(move)
    except IllegalMove:
        return False
    return True


def _gift_decision(deal: Deal, seat: int) -> Decision:
    changes = sum(seat in (gift.giver, gift.receiver) for gift in deal.transfers)
    return Decision(deal.table, deal.number, changes, "early")
