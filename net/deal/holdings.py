"""What one seat's seed opens: the cards that it was dealt and the cards that it was given.

A seat reads its hand with this, and the audit reads it again the same way. So whatever makes an
honest seat dispute a deal, the audit finds too.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from daifugo.cards import Card, in_order
from daifugo.engine.events import Event, Gave
from net.deal.deck import are_scalars, split
from net.deal.secrets import Secrets
from net.deal.state import Deal, Transfer, positions_of
from net.wire import crypto


class Held(NamedTuple):
    number: int
    card: Card
    scalar: bytes
    """The first owner's scalar, which travels with the card."""


def opened(deal: Deal, positions: Sequence[int], scalars: bytes) -> dict[int, Held] | None:
    """The cards at these positions, or None unless each scalar opens its own."""
    if not are_scalars(scalars, len(positions)):
        return None
    cards = {}
    for position, scalar in zip(positions, split(scalars), strict=True):
        if (number := deal.open(position, scalar)) is None:
            return None
        cards[position] = Held(number, deal.card(number), scalar)
    return cards


def opened_gift(deal: Deal, gift: Transfer, pair: tuple[bytes, bytes]) -> dict[int, Held] | None:
    scalars = crypto.unseal(pair, gift.box)
    return None if scalars is None else opened(deal, gift.positions, scalars)


class Holdings:
    def __init__(self, deal: Deal, secrets: Secrets) -> None:
        self.seat = secrets.seat
        self.known: dict[int, Held] = {}
        """By position, every card that the seat has held."""
        self.bad_gifts: list[Transfer] = []
        self.sound = True
        """Every card has opened, and no two are one card."""
        self._secrets = secrets
        self._transfers_read = 0
        dealt = positions_of(self.seat, deal.owners)
        self.dealt_cards_open = self._learn(opened(deal, dealt, secrets.lock_scalars(dealt)))
        self.catch_up(deal)

    def catch_up(self, deal: Deal) -> None:
        """Open the gifts that have come since the last call."""
        for gift in deal.transfers[self._transfers_read :]:
            self._transfers_read += 1
            ours = gift.receiver == self.seat
            if ours and not self._learn(opened_gift(deal, gift, self._secrets.box_pair)):
                self.bad_gifts.append(gift)

    def cards(self, positions: Iterable[int]) -> tuple[Card, ...]:
        return in_order([self.known[at].card for at in positions if at in self.known])

    def hand(self, holders: Sequence[int | None]) -> tuple[Card, ...]:
        return in_order([held.card for at, held in self.known.items() if holders[at] == self.seat])

    def _learn(self, cards: dict[int, Held] | None) -> bool:
        self.known.update(cards or {})
        distinct = len({held.number for held in self.known.values()}) == len(self.known)
        self.sound = self.sound and distinct and cards is not None
        return cards is not None


def with_gifts_shown(
    deal: Deal, known: Mapping[int, Card], seat: int | None = None
) -> tuple[Event, ...]:
    """The deal's history, with the cards of each gift that is known. With `seat`, only its own."""
    events = list(deal.history)
    told = ((at, event) for at, event in enumerate(events) if isinstance(event, Gave))
    for gift, (at, event) in zip(deal.transfers, told, strict=True):
        if seat in (None, gift.giver, gift.receiver) and all(it in known for it in gift.positions):
            events[at] = replace(event, cards=in_order([known[it] for it in gift.positions]))
    return tuple(events)
