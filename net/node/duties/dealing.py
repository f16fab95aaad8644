"""What this node's seats owe a deal, other than moves: its steps, their proofs, and the seeds."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from net.deal.secrets import Secrets
from net.deal.state import Deal, Stage, positions_of
from net.node.duties.timeouts import HOLD
from net.node.effects import Effects
from net.node.jobs import Unfinished
from net.node.own_seats import OwnSeat, OwnSeats
from net.node.replication.situation import Situation
from net.node.saved import SaveSeed
from net.protocol.deal_acts import Commit, Reveal, SeatAct, Unlock
from net.table.rounds import absent_seats
from net.table.state import Presence, Table

SEED = 32


class Dealing:
    def __init__(self, seats: OwnSeats, entropy: Callable[[int], bytes]) -> None:
        self._seats = seats
        self._entropy = entropy

    def owed(self, at: Situation, step_since: float, effects: Effects) -> Iterator[SeatAct]:
        yield from self.reveals(at)
        deal = at.table.dealing
        if deal is None or at.me not in at.table.playing or self._seats.has_lost_a_seed(deal):
            return
        self._draw_seeds(at, deal, effects)
        for seat in self._seats.all_in(deal):
            for act in _steps(deal, seat):
                if _may_send(act, at, deal, step_since):
                    yield act

    def reveals(self, at: Situation) -> Iterator[Reveal]:
        """This node's seeds for the round that closed last."""
        if (deal := at.table.last_deal) is None:
            return
        for seat in awaited_seeds(at.table):
            if seed := self._seats.seeds.get((deal.number, seat)):
                # A false seed is a ban, and a store that was replaced may hold another.
                secrets = Secrets(deal.table, deal.number, seat, seed)
                if secrets.commitment == deal.commits[seat].commitment:
                    yield Reveal(deal.number, seat, seed)

    def _draw_seeds(self, at: Situation, deal: Deal, effects: Effects) -> None:
        for seat in deal.seats_of(at.me):
            if seat not in deal.commits and (deal.number, seat) not in self._seats.seeds:
                seed = self._seats.seeds[deal.number, seat] = self._entropy(SEED)
                effects.writes.append(SaveSeed(deal.number, seat, seed))


def awaited_seeds(table: Table) -> list[int]:
    """The seats of the last round whose seeds an honest machine has yet to reveal."""
    if (deal := table.last_deal) is None:
        return []
    able = (it for it in deal.owing if table.status(deal.runners[it]) is not Presence.BANNED)
    return [seat for seat in able if not _keeps_seed(deal, seat)]


def _keeps_seed(deal: Deal, seat: int) -> bool:
    """Whether the seed would open a card of a round that may be going on elsewhere.

    If every move was a seat's own, every player signed the history that ended the round. But a
    lying host can make up absences, and show that end to this node alone.
    """
    known = positions_of(seat, deal.owners)
    known += [at for gift in deal.transfers if gift.receiver == seat for at in gift.positions]
    if all(deal.holders[at] is None for at in known):
        return False
    return any(isinstance(it, tuple) for it in deal.inputs)


def _steps(deal: Deal, seat: OwnSeat) -> Iterator[SeatAct]:
    """Those that are ready. The rest are being computed, and are asked for again when they are."""
    with suppress(Unfinished):
        if step := seat.step(deal):
            yield step
    if deal.stage in (Stage.SHUFFLE, Stage.LOCK) and seat.number in deal.unproven:
        with suppress(Unfinished):
            yield seat.shuffle_proof(deal)


def _may_send(act: SeatAct, at: Situation, deal: Deal, step_since: float) -> bool:
    table = at.table
    match act:
        case Commit():
            in_place = table.voters == frozenset(table.playing) and at.host == table.dealer_node
            return in_place or at.now >= step_since + HOLD
        case Unlock():
            return deal is table.deal
    return act.seat not in absent_seats(table, deal)
