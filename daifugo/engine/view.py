"""All that one seat can see. Bots and screens are functions of this."""

from dataclasses import dataclass, replace

from daifugo.engine.events import Event
from daifugo.engine.hand import Hand, completions, hand_after, legal_moves
from daifugo.engine.round import Round, Step
from daifugo.moves import Move, Play


@dataclass(frozen=True, slots=True)
class View:
    seat: int
    hand: Hand
    round: Round
    history: tuple[Event, ...]
    """All that has happened since the deal. Others' gifts show no cards."""
    opening: Round
    """The round as it stood when the cards were dealt."""

    def legal_moves(self) -> list[Move]:
        return legal_moves(self.round, self.hand) if self.round.turn == self.seat else []

    def completions(self) -> list[Play]:
        """The completions open to this seat out of turn. In turn they are among `legal_moves`."""
        return completions(self.round, self.seat, self.hand)

    def early_gift(self) -> "View | None":
        """This view as if the seat's turn in the exchange had come, if it can choose already.

        None if it owes nothing, is in turn anyway, or has yet to get cards that it could give.
        """
        if not self.round.exchanging or self.round.turn == self.seat:
            return None
        debts = self.round.debts
        for at, debt in enumerate(debts):
            if debt.receiver == self.seat:
                return None
            if debt.seat == self.seat:
                mine_first = (debt, *debts[:at], *debts[at + 1 :])
                return replace(self, round=self.round.replace(debts=mine_first))
        return None

    def preview(self, move: Move) -> Step:
        """What the move would bring about, if this seat made it now. Raises `IllegalMove`."""
        step = self.round.after(move, self.seat)
        hand_after(self.round, self.hand, move)
        return step
