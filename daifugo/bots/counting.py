"""What one seat can tell from the cards that it has not seen, with any number of decks."""

from collections import Counter
from math import comb

from daifugo.cards import JOKER, RANKS, SPADE_THREE, SUITS, Card, Rank
from daifugo.engine.demand import Demand
from daifugo.engine.events import Discarded, Event, Played
from daifugo.engine.round import Round
from daifugo.engine.view import View


def shown_by(event: Event) -> tuple[Card, ...]:
    if isinstance(event, Played):
        return event.play.cards
    return event.cards if isinstance(event, Discarded) else ()


def strength(rank: Rank, low_wins: bool) -> int:
    """From 0 for the weakest rank to 12 for the strongest, and 13 for a joker."""
    return Rank.TWO - rank if low_wins and rank is not Rank.JOKER else rank - Rank.THREE


class Unseen:
    """The cards that are neither in the seat's hand nor shown, whoever holds them."""

    def __init__(self, view: View) -> None:
        shown = (card for event in view.history for card in shown_by(event))
        self.seat = view.seat
        self.cards = Counter(view.round.rules.deck) - Counter((*view.hand, *shown))
        self.of_rank = Counter(card.rank for card in self.cards.elements())
        self.jokers = self.cards[JOKER]
        rivals = [view.round.counts[seat] for seat in view.round.holders if seat != view.seat]
        self._rivals = len(rivals)
        self._share = min(1, sum(rivals) / max(1, len(rivals) * self.cards.total()))

    def expected_sets(self, rank: Rank, size: int) -> float:
        """About how many other hands hold a set of this rank and size, or a larger one."""
        cards, share = self.of_rank[rank], self._share

        def at_least(needed: int) -> float:
            ways = range(max(needed, 1), cards + 1)
            return sum(comb(cards, n) * share**n * (1 - share) ** (cards - n) for n in ways)

        # A hand spends its joker on one rank at most, so a joker counts for less than it could.
        with_joker = 0 if rank is Rank.JOKER else (1 - (1 - share) ** self.jokers) / 2
        return self._rivals * (at_least(size) * (1 - with_joker) + at_least(size - 1) * with_joker)

    def could_answer(self, round: Round) -> bool:
        """Whether any of these cards could take the pile from the seat, which has just played."""
        if (demand := round.demand) is None:
            return round.turn != self.seat
        others = [seat for seat in round.holders if seat != self.seat]
        waiting = [seat for seat in others if seat not in round.passed | round.locked_out]
        most = max((round.counts[seat] for seat in waiting), default=0)
        completers = others if round.rules.completion == "any_time" else waiting
        if 0 < demand.missing <= self.of_rank[demand.top.rank] and any(
            round.counts[seat] >= demand.missing for seat in completers
        ):
            return True
        if most and demand.spade_three and (self.jokers or self.cards[SPADE_THREE]):
            return True
        for row in demand.trumps:
            held = max(self.of_rank[rank] for rank in RANKS if row.rank in (None, rank))
            if (row.count or 1) <= min(most, held + self.jokers):
                return True
        return demand.sizes.start <= most and self._could_beat(demand)

    def _could_beat(self, demand: Demand) -> bool:
        size, jokers = demand.sizes.start, self.jokers
        if demand.top.run:
            return any(
                sum((rank, suit) not in self.cards for rank in range(low, low + size)) <= jokers
                for low in demand.ranks
                for suit in demand.suits or SUITS
            )
        return (demand.jokers and size <= jokers) or any(
            size <= self.of_rank[rank] + jokers
            and sum((rank, suit) not in self.cards for suit in demand.suits) <= jokers
            for rank in demand.ranks + (demand.top.rank,) * demand.equal
        )
