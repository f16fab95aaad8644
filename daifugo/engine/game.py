"""One round with open hands: for the library, for bots' matches and for replays."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from daifugo.cards import Card, in_order, parse_cards
from daifugo.engine.events import Event, Gave
from daifugo.engine.hand import Hand, completions, hand_after, legal_moves
from daifugo.engine.lineup import Lineup
from daifugo.engine.round import Round
from daifugo.engine.view import View
from daifugo.errors import IllegalMove
from daifugo.moves import Move, parse_move
from daifugo.phrase import Phrase
from daifugo.rules.ruleset import Rules


class Game:
    """The public `round`, and every seat's hand."""

    def __init__(
        self,
        rules: Rules,
        hands: Sequence[str | Iterable[Card]],
        leader: int = 0,
        rich: int | None = None,
        last_order: Sequence[int] = (),
    ) -> None:
        """Start from any hands, with no exchange.

        `rich` is the last round's Rich Man. `last_order` is every seat as it finished that round,
        best first: `gekokujo` needs it, and it says who is `rich` too.
        """
        self.hands: list[Hand] = [
            parse_cards(hand) if isinstance(hand, str) else in_order(hand) for hand in hands
        ]
        if len(self.hands) < 2 or not all(self.hands):
            raise ValueError("a game needs two or more hands, each with a card in it")
        if extra := Counter(card for hand in self.hands for card in hand) - Counter(rules.deck):
            raise ValueError(f"the hands hold {next(iter(extra))} more often than the deck does")
        if leader not in range(len(hands)) or rich not in (None, *range(len(hands))):
            raise ValueError(f"leader and rich must be seats from 0 to {len(hands) - 1}")
        if last_order:
            if sorted(last_order) != [*range(len(hands))] or rich not in (None, last_order[0]):
                raise ValueError("last_order must hold every seat once, with the rich one first")
            rich = last_order[0]
        self.round = self.opening = Round(
            rules, tuple(map(len, self.hands)), leader, rich=rich, last_order=tuple(last_order)
        )
        self.history: list[Event] = []

    @classmethod
    def deal(cls, lineup: Lineup, deck: Sequence[Card]) -> "Game":
        """Deal a shuffled deck to a lineup. The round begins with its exchange."""
        dealt = list(zip(lineup.owners, deck, strict=True))
        seats = range(len(lineup.players))
        game = cls(lineup.rules, [[card for to, card in dealt if to == seat] for seat in seats])
        game.round = game.opening = lineup.opening()
        game.history += game._find_lead()
        return game

    @property
    def rules(self) -> Rules:
        return self.round.rules

    @property
    def turn(self) -> int | None:
        return self.round.turn

    @property
    def over(self) -> bool:
        return self.round.over

    @property
    def finished(self) -> list[int]:
        """The seats that are out, best first; every seat once the round is over."""
        return list(self.round.finished)

    def legal_moves(self) -> list[Move]:
        return [] if self.turn is None else legal_moves(self.round, self.hands[self.turn])

    def completions(self) -> dict[int, Move]:
        """A completion for each seat that is not in turn and has one."""
        found = (completions(self.round, seat, hand) for seat, hand in enumerate(self.hands))
        return {seat: plays[0] for seat, plays in enumerate(found) if plays}

    def play(self, move: str | Move, seat: int | None = None) -> tuple[Event, ...]:
        """Make a move for a seat, by default the one in turn.

        `IllegalMove` says why not, and changes nothing.
        """
        if isinstance(move, str):
            move = parse_move(move)
        before = self.round
        if before.turn is None:
            raise IllegalMove(Phrase("The round is over."))
        if seat is None:
            seat = before.turn
        after, events = before.after(move, seat)
        self.hands[seat] = hand_after(before, self.hands[seat], move)
        if before.debts and isinstance(gave := events[0], Gave):
            self.hands[gave.receiver] = in_order(self.hands[gave.receiver] + move.cards)
        self.round = after
        if after.lead_card:
            events += self._find_lead()
        self.history += events
        return events

    def view(self, seat: int | None = None) -> View:
        """What one seat can see; by default the seat in turn."""
        if seat is None:
            seat = self.turn
        if seat is None:
            raise ValueError("the round is over, so name the seat whose view you want")
        history = tuple(
            replace(event, cards=None)
            if isinstance(event, Gave) and seat not in (event.seat, event.receiver)
            else event
            for event in self.history
        )
        return View(seat, self.hands[seat], self.round, history, self.opening)

    def _find_lead(self) -> tuple[Event, ...]:
        if not self.round.seeks_lead:
            return ()
        card = self.round.lead_card
        holders = (seat for seat, hand in enumerate(self.hands) if card in hand)
        self.round, events = self.round.led_by(self.round.first_holder(holders))
        return events
