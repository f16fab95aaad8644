"""The seats that this node runs: their seeds, their hands, and the acts that they make."""

from collections.abc import Callable, Mapping
from typing import Protocol, TypeVar

from daifugo.engine.view import View
from daifugo.moves import Give, Move
from net.deal.holdings import Holdings, with_gifts_shown
from net.deal.proofs.lock import prove_lock
from net.deal.proofs.shuffle import prove_shuffle
from net.deal.secrets import Secrets, locked, shuffled
from net.deal.state import Deal, Stage
from net.protocol.deal_acts import (
    Claim,
    Commit,
    Dispute,
    Gift,
    Lock,
    ProveShuffle,
    SeatAct,
    Shuffle,
    Turn,
    Unlock,
)
from net.wire import crypto
from net.wire.identity import NodeKey, Who

T = TypeVar("T")


class Compute(Protocol):
    """Gives `function(*arguments)`. A node passes `Jobs.result`, which may raise `Unfinished`."""

    def __call__(self, function: Callable[..., T], *arguments: object) -> T: ...


def compute_now(function: Callable[..., T], *arguments: object) -> T:
    return function(*arguments)


class OwnSeat:
    """What it owes follows from the deal's state, so a crash or a new host is no special case."""

    def __init__(self, secrets: Secrets, compute: Compute = compute_now) -> None:
        self.secrets = secrets
        self.number = secrets.seat
        self._compute = compute
        self._holdings: Holdings | None = None
        self._view: View | None = None

    def step(self, deal: Deal) -> SeatAct | None:
        """What the deal's stage needs from this seat now, other than a move."""
        secrets, whose = self.secrets, (deal.number, self.number)
        if deal.stage in (Stage.CLAIM, Stage.PLAY) and not self.holdings(deal).sound:
            return Dispute(*whose, secrets.box_seed)
        if self.number not in deal.owing:
            return None
        match deal.stage:
            case Stage.COMMIT:
                return Commit(*whose, secrets.commitment, secrets.box_pair[0])
            case Stage.SHUFFLE:
                before = deal.deck_before(len(deal.decks))
                return Shuffle(*whose, self._compute(shuffled, secrets, before))
            case Stage.LOCK:
                return Lock(*whose, self._compute(locked, secrets, deal.decks[-1]))
            case Stage.UNLOCK:
                return self.shuffle_proof(deal) if deal.unproven else self._unlock(deal)
            case Stage.CLAIM:
                return self._claim(deal)
        return None

    def shuffle_proof(self, deal: Deal) -> ProveShuffle:
        step = deal.shuffle_step(self.number)
        context, before = deal.proof_context(self.number, step), deal.deck_before(step)
        proof = self._compute(prove_shuffle, context, self.secrets, before, deal.decks[step])
        return ProveShuffle(deal.number, self.number, proof)

    def holdings(self, deal: Deal) -> Holdings:
        if self._holdings is None:
            self._holdings = Holdings(deal, self.secrets)
        self._holdings.catch_up(deal)
        return self._holdings

    def view(self, deal: Deal) -> View | None:
        """None until the cards are dealt, or if they will not open."""
        if self._view is not None and self._view.round is deal.round:
            return self._view
        if not deal.dealt or not (holdings := self.holdings(deal)).sound:
            return None
        known = {at: held.card for at, held in holdings.known.items()}
        hand, history = holdings.hand(deal.holders), with_gifts_shown(deal, known, self.number)
        self._view = View(self.number, hand, deal.round, history, deal.opening)
        return self._view

    def act_for(self, deal: Deal, move: Move) -> Turn | Gift:
        """A legal move as an act: cards shown to all, or sealed for the receiver."""
        known = self.holdings(deal).known
        wanted, positions = list(move.cards), []
        for position, holder in enumerate(deal.holders):
            if holder == self.number and known[position].card in wanted:
                wanted.remove(known[position].card)
                positions.append(position)
        scalars = b"".join(known[position].scalar for position in positions)
        whose = deal.number, self.number, deal.decision
        if not isinstance(move, Give):
            return Turn(*whose, str(move), tuple(positions), scalars)
        receiver = deal.round.debts[0].receiver
        assert receiver is not None
        box = crypto.seal(deal.commits[receiver].box_key, scalars)
        assert box is not None, "the key passed a trial seal when it was committed"
        return Gift(*whose, tuple(positions), box)

    def _unlock(self, deal: Deal) -> Unlock:
        positions, proof = deal.others_positions(self.number), b""
        if deal.needs_proofs:
            step = deal.lock_step(self.number)
            context, rows = deal.proof_context(self.number, step), deal.decks[step - 1 : step + 1]
            proof = self._compute(prove_lock, context, self.secrets, *rows, positions)
        return Unlock(deal.number, self.number, self.secrets.lock_scalars(positions), proof)

    def _claim(self, deal: Deal) -> Claim:
        for position, held in self.holdings(deal).known.items():
            if held.card == deal.round.lead_card and deal.holders[position] == self.number:
                return Claim(deal.number, self.number, True, position, held.scalar)
        return Claim(deal.number, self.number, False)


class OwnSeats:
    """Those of one table."""

    def __init__(
        self, me: NodeKey, seeds: Mapping[tuple[int, int], bytes], compute: Compute
    ) -> None:
        self.seeds = dict(seeds)
        """By deal and seat."""
        self._me = me
        self._compute = compute
        self._seats: dict[int, OwnSeat] = {}

    def seat(self, deal: Deal, number: int) -> OwnSeat | None:
        """None if this node does not hold the seed that the seat committed to."""
        if (seed := self.seeds.get((deal.number, number))) is None:
            return None
        seat = self._seats.get(number)
        if seat is None or seat.secrets.deal != deal.number:
            seat = OwnSeat(Secrets(deal.table, deal.number, number, seed), self._compute)
            self._seats[number] = seat
        commit = deal.commits.get(number)
        return seat if commit is None or commit.commitment == seat.secrets.commitment else None

    def all_in(self, deal: Deal) -> list[OwnSeat]:
        return [seat for number in deal.seats_of(self._me) if (seat := self.seat(deal, number))]

    def of(self, deal: Deal | None, who: Who) -> OwnSeat | None:
        number = deal.seat_of(who) if deal else None
        return None if deal is None or number is None else self.seat(deal, number)

    def has_lost_a_seed(self, deal: Deal | None) -> bool:
        """True only if the node's store was lost or replaced during the deal."""
        if deal is None:
            return False
        return any(it in deal.commits and not self.seat(deal, it) for it in deal.seats_of(self._me))
