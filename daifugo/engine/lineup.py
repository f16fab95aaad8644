"""From one round to the next: titles, points, new seats, the dealer and the exchange."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from daifugo.cards import CLUB_THREE, DIAMOND_THREE, HEART_QUEEN, SPADE_THREE
from daifugo.engine.debt import Debt
from daifugo.engine.round import Round
from daifugo.rules.ruleset import Rules
from daifugo.seats import Title, title_of

_LEAD_CARDS = {
    "diamond_3": DIAMOND_THREE,
    "club_3": CLUB_THREE,
    "spade_3": SPADE_THREE,
    "heart_queen": HEART_QUEEN,
}
_Who = TypeVar("_Who")


def points_for(rules: Rules, place: int, players: int) -> int:
    """The points for a place, counted from 0."""
    if not rules.points:
        return players - 1 - place
    return rules.points[place] if place < len(rules.points) else 0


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
        seated = _by_rank(players, stayed) if rules.reseat else _as_before(players, seats)
        ranking = tuple(map(seated.index, stayed))
        return cls(rules, seated, ranking[-1], ranking)

    def title(self, seat: int) -> Title | None:
        """None in the first round. A newcomer is a commoner."""
        if seat in self.ranking:
            return title_of(self.ranking.index(seat), len(self.ranking))
        return Title.COMMONER if self.ranking else None

    @property
    def rich(self) -> int | None:
        """The Rich Man's seat. None unless two or more stayed from the last round."""
        return self.ranking[0] if len(self.ranking) > 1 else None

    @property
    def owners(self) -> tuple[int | None, ...]:
        """For each position of the shuffled deck, the seat that gets it. None sets it aside."""
        first, seats, cards = self._first_served, len(self.players), len(self.rules.deck)
        dealt = cards - cards % seats if self.rules.deal == "even" else cards
        return tuple((first + at) % seats if at < dealt else None for at in range(cards))

    def opening(self) -> Round:
        """The round as it stands when the cards are dealt, before the exchange."""
        owners = self.owners
        seats = range(len(self.players))
        counts = tuple(map(owners.count, seats))
        lead = self.rules.next_lead if self.ranking else self.rules.first_lead
        return Round(
            self.rules,
            counts,
            self.ranking[0] if lead == "rich" else self._first_served,
            self._exchange(),
            rich=self.rich,
            last_order=() if self.rich is None else _by_rank(seats, self.ranking),
            lead_card=_LEAD_CARDS.get(lead),
        )

    @property
    def _first_served(self) -> int:
        return self.dealer if self.ranking else (self.dealer + 1) % len(self.players)

    def _exchange(self) -> tuple[Debt, ...]:
        if self.rules.tribute == "none":
            return ()
        payers = self.ranking if self.rules.tribute == "rich" else self.ranking[::-1]
        sizes = self.rules.tribute_cards[: len(payers) // 2]
        forced = [(payers[i], payers[-1 - i], size) for i, size in enumerate(sizes) if size]
        lowest = self.rules.tribute_back == "lowest"
        return (
            *(Debt(payer, payee, size, forced=True) for payer, payee, size in forced),
            *(Debt(payee, payer, size, lowest=lowest) for payer, payee, size in forced),
        )


def _by_rank(players: Sequence[_Who], stayed: Sequence[_Who]) -> tuple[_Who, ...]:
    """In finishing order, with the newcomers in the middle."""
    middle = (len(stayed) + 1) // 2
    return (*stayed[:middle], *(name for name in players if name not in stayed), *stayed[middle:])


def _as_before(players: Sequence[str], seats: Sequence[str]) -> tuple[str, ...]:
    """Nobody moves. Newcomers take the seats of those who left, and then new seats at the end."""
    newcomers = (name for name in players if name not in seats)
    chairs = [name if name in players else next(newcomers, None) for name in seats]
    return (*(name for name in chairs if name is not None), *newcomers)
