"""From one round to the next: titles, points, new seats, the dealer and the exchange."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from daifugo.round import Debt, Round
from daifugo.rules import Rules

MIN_SEATS = 4
MAX_SEATS = 7


class Title(StrEnum):
    RICH = "rich"
    VICE_RICH = "vice_rich"
    COMMONER = "commoner"
    VICE_POOR = "vice_poor"
    POOR = "poor"


def title_of(place: int, players: int) -> Title:
    """The title for a place, counted from 0."""
    if players > 1 and place in (0, players - 1):
        return Title.POOR if place else Title.RICH
    if players > 3 and place in (1, players - 2):
        return Title.VICE_RICH if place == 1 else Title.VICE_POOR
    return Title.COMMONER


def points_for(rules: Rules, place: int, players: int) -> int:
    return players - 1 - place


@dataclass(frozen=True, slots=True)
class Lineup:
    """Who sits where for one round, and all else that is settled before the cards are dealt."""

    rules: Rules
    players: tuple[str, ...]
    """Clockwise. A seat is an index into this."""
    dealer: int
    ranking: tuple[int, ...] = ()
    """The seats of those who played the last round, best first."""

    @classmethod
    def draw_up(
        cls,
        rules: Rules,
        players: Sequence[str],
        order: Sequence[str] = (),
        seats: Sequence[str] = (),
    ) -> "Lineup":
        """Seat `players`, given the last round's finishing `order` and its clockwise `seats`.

        With no last round, they sit as given and the first of them deals.
        """
        stayed = [name for name in order if name in players]
        if not stayed:
            return cls(rules, tuple(players), 0)
        newcomers = [name for name in players if name not in stayed]
        middle = (len(stayed) + 1) // 2
        seated = (*stayed[:middle], *newcomers, *stayed[middle:])
        ranking = tuple(map(seated.index, stayed))
        return cls(rules, seated, ranking[-1], ranking)

    def title(self, seat: int) -> Title | None:
        """None in the first round. A newcomer is a commoner."""
        if seat in self.ranking:
            return title_of(self.ranking.index(seat), len(self.ranking))
        return Title.COMMONER if self.ranking else None

    @property
    def owners(self) -> tuple[int | None, ...]:
        """For each position of the shuffled deck, the seat that gets it. None sets it aside."""
        first = self._first_served
        return tuple((first + at) % len(self.players) for at in range(len(self.rules.deck)))

    def opening(self) -> Round:
        """The round as it stands when the cards are dealt, before the exchange."""
        owners = self.owners
        counts = tuple(owners.count(seat) for seat in range(len(self.players)))
        return Round(self.rules, counts, self._first_served, self._exchange())

    @property
    def _first_served(self) -> int:
        return self.dealer if self.ranking else (self.dealer + 1) % len(self.players)

    def _exchange(self) -> tuple[Debt, ...]:
        if self.rules.tribute == "none":
            return ()
        pairs = [(self.ranking[i], self.ranking[-1 - i]) for i in range(len(self.ranking) // 2)]
        if self.rules.tribute == "poor":
            pairs = [(poor, rich) for rich, poor in pairs]
        forced = [Debt(payer, payee, 1, forced=True) for payer, payee in pairs]
        return (*forced, *(Debt(debt.receiver, debt.seat, debt.size) for debt in forced))
