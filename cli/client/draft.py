"""The move that a person is putting together, from picked cards or a half-typed line."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from cli.client.choices import choices, moves_of
from cli.client.parsing.picking import move_for, text_for
from daifugo.cards import RANKS, SUITS, Card, Rank
from daifugo.engine.round import Action
from daifugo.engine.view import View
from daifugo.errors import IllegalMove
from daifugo.moves import Bomb, Move, Play
from net.api.snapshot import Snapshot


class Slot(NamedTuple):
    """A card in the hand. While a bomb is being named, each rank is a card with no suit."""

    card: Card
    copy: int = 0
    """Tells equal cards apart: the jokers, and twins from two decks."""


def slots(cards: Iterable[Card]) -> tuple[Slot, ...]:
    seen: Counter[Card] = Counter()
    numbered = []
    for card in cards:
        numbered.append(Slot(card, seen[card]))
        seen[card] += 1
    return tuple(numbered)


def slots_in(move: Move) -> frozenset[Slot]:
    cards = [Card(rank, None) for rank in move.ranks] if isinstance(move, Bomb) else move.cards
    return frozenset(slots(cards))


def by_strength(hand: Iterable[Card], low_wins: bool) -> tuple[Card, ...]:
    """Weakest first, as things stand now. Jokers are strong in either order."""

    def strength(card: Card) -> tuple[int, int]:
        rank = -card.rank if low_wins and card.rank is not Rank.JOKER else card.rank
        return rank, SUITS.index(card.suit) if card.suit else 0

    return tuple(sorted(hand, key=strength))


def names_a_bomb(snapshot: Snapshot) -> bool:
    view = snapshot.view
    return bool(snapshot.decision and view and view.round.action is Action.BOMB)


def pickable(snapshot: Snapshot) -> tuple[Slot, ...]:
    """What there is to pick, as it is laid out: the hand, or every rank for a bomb."""
    if (view := snapshot.view) is None:
        return ()
    cards = [Card(rank, None) for rank in RANKS] if names_a_bomb(snapshot) else view.hand
    return slots(by_strength(cards, view.round.low_wins))


def pile_key(snapshot: Snapshot) -> object:
    """Identifies the pile that a move is chosen for. Others' passes do not change it."""
    round = snapshot.round
    return snapshot.game, snapshot.number, round and (round.pile, round.low_wins, round.action)


@dataclass(frozen=True, slots=True)
class Draft:
    """Picking cards writes the text, and typing it raises the cards, so the two never disagree."""

    text: str = ""
    picked: frozenset[Slot] | None = None
    """The cards that the text was written for. None if it was typed."""
    pile: object = None
    """The `pile_key` of the view in which the draft was last touched."""

    @property
    def picking(self) -> bool:
        return self.picked is not None or not self.text

    @classmethod
    def of_cards(cls, picked: frozenset[Slot], seen: Snapshot) -> "Draft":
        cards = [slot.card for slot in picked]
        if ranks := sorted(card.rank for card in cards if card.rank in RANKS and not card.suit):
            return cls(str(Bomb(tuple(ranks))), picked, pile_key(seen))
        return cls(text_for(cards) if cards else "", picked, pile_key(seen))

    @classmethod
    def of_move(cls, move: Move, seen: Snapshot, raised: frozenset[Slot] = frozenset()) -> "Draft":
        """Of two equal cards, the one that is `raised` already stays the picked one."""
        picked = slots_in(move)
        same_cards = frozenset(slots(slot.card for slot in raised)) == picked
        return cls(str(move), raised if same_cards else picked, pile_key(seen))


def next_choice(view: View, now: Move | None, step: int) -> Move:
    """The legal move after this one, going round."""
    moves = choices(view)
    if now is not None and now in moves:
        return moves[(moves.index(now) + step) % len(moves)]
    # Tab after picking one card of a pair goes on to the pair.
    begun = set(now.cards) if now else set()
    ordered = moves if step > 0 else moves[::-1]
    return next((move for move in ordered if begun <= set(move.cards)), ordered[0])


def binds_of(view: View, now: Play) -> tuple[Play, ...]:
    """The same cards with each bind that they could declare, and then with none.

    Empty if they can declare none.
    """
    try:
        plain = move_for(now.cards, view)
        rank = view.round.judge(now)[0].rank
    except IllegalMove:
        return ()
    binds = [
        play
        for play in _plays_of(view, now)
        if play.bind is not None and view.round.judge(play)[0].rank == rank
    ]
    return (*binds, plain) if binds and isinstance(plain, Play) else ()


def namings_of(view: View, now: Play) -> tuple[Play, ...]:
    """The same cards with each meaning that their jokers can have. Empty if there is only one."""
    by_shape: dict[object, Play] = {}
    for play in _plays_of(view, now):
        if play.jokers and play.bind is None:
            by_shape.setdefault(view.round.judge(play)[0], play)
    return tuple(by_shape.values()) if len(by_shape) > 1 else ()


def _plays_of(view: View, now: Play) -> list[Play]:
    return [move for move in moves_of(view) if isinstance(move, Play) and move.cards == now.cards]
