"""The move being made. Typing, arrows and mouse all edit this one value, so they never disagree.

The text is what Enter sends. Picking cards writes it, and typing it raises the cards.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from cli.client.choices import choices
from cli.client.parsing.picking import move_for, text_for
from cli.client.wording.vocabulary import Verb, word_for
from cli.frontends.screen.toolkit.field import EMPTY, Field
from cli.i18n import Voice
from daifugo.cards import RANKS, SUITS, Card, Rank
from daifugo.engine.round import Action
from daifugo.engine.view import View
from daifugo.errors import IllegalMove
from daifugo.moves import Bomb, Move, Play
from net.api.snapshot import Snapshot

_MOVE_VERBS = (Verb.PASS, Verb.GIVE, Verb.DISCARD, Verb.BOMB, Verb.BIND)

Slot = tuple[Card, int]
"""A card in the hand, and which one of its kind: the jokers are equal.

While the ranks of a bomb are being named, each rank is picked like a card, and has no suit.
"""


def slots(cards: Iterable[Card]) -> tuple[Slot, ...]:
    seen: Counter[Card] = Counter()
    numbered = []
    for card in cards:
        numbered.append((card, seen[card]))
        seen[card] += 1
    return tuple(numbered)


def by_strength(hand: Iterable[Card], low_wins: bool) -> tuple[Card, ...]:
    """Weakest first, as things stand now. Jokers are strong in either order."""

    def strength(card: Card) -> tuple[int, int]:
        rank = -card.rank if low_wins and card.rank is not Rank.JOKER else card.rank
        return rank, SUITS.index(card.suit) if card.suit else 0

    return tuple(sorted(hand, key=strength))


def hand_of(snapshot: Snapshot) -> tuple[Slot, ...]:
    """What there is to pick, as it is laid out: the hand, or every rank for a bomb."""
    if (view := snapshot.view) is None:
        return ()
    cards = [Card(rank, None) for rank in RANKS] if names_a_bomb(snapshot) else view.hand
    return slots(by_strength(cards, view.round.low_wins))


def names_a_bomb(snapshot: Snapshot) -> bool:
    view = snapshot.view
    return bool(snapshot.decision and view and view.round.action is Action.BOMB)


def slots_in(move: Move) -> frozenset[Slot]:
    cards = [Card(rank, None) for rank in move.ranks] if isinstance(move, Bomb) else move.cards
    return frozenset(slots(cards))


def _as_typed(move: Move, voice: Voice) -> str:
    """The move's notation, with its words in the player's language."""
    words = {word_for(verb).en: voice.show(word_for(verb)) for verb in _MOVE_VERBS}
    return " ".join(words.get(word, word) for word in str(move).split())


def pile_of(snapshot: Snapshot) -> object:
    """Identifies the pile that a move is chosen for. Others' passes do not change it."""
    round = snapshot.round
    return snapshot.number, round and (round.pile, round.low_wins, round.action)


@dataclass(frozen=True, slots=True)
class Draft:
    field: Field = EMPTY
    picked: frozenset[Slot] | None = None
    """The cards that the text was written for. None once it has been typed in."""
    cursor: int | None = None
    """The index of the card that Space picks. None until an arrow is pressed."""
    pile: object = None
    """The pile that was on the screen when the draft was last touched."""
    picked_text: str = ""
    """The picked cards that begin the text, while what is typed after them may yet be `bind`."""
    saved_chat: Field = EMPTY
    """A half-typed message, which comes back after the move that interrupted it."""

    @property
    def text(self) -> str:
        return self.field.text

    @property
    def picking(self) -> bool:
        return self.picked is not None or not self.text

    def typed(self, field: Field) -> "Draft":
        return replace(self, field=field, picked=None, cursor=None, picked_text="")

    def holding(self, cards: frozenset[Slot], voice: Voice) -> "Draft":
        if ranks := sorted(card.rank for card, _ in cards if card.rank in RANKS and not card.suit):
            return self.making(Bomb(tuple(ranks)), voice)
        text = text_for([card for card, _ in cards]) if cards else ""
        return replace(self, field=Field(text), picked=cards)

    def making(self, move: Move, voice: Voice) -> "Draft":
        return replace(self, field=Field(_as_typed(move, voice)), picked=slots_in(move))

    def cleared(self) -> "Draft":
        return Draft(self.saved_chat)


def next_choice(view: View, now: Move | None, step: int) -> Move:
    """The legal move after this one, going round."""
    moves = choices(view)
    if now is not None and now in moves:
        return moves[(moves.index(now) + step) % len(moves)]
    # Tab after picking one card of a pair goes on to the pair.
    begun = set(now.cards) if now else set()
    ordered = moves if step > 0 else moves[::-1]
    return next((move for move in ordered if begun <= set(move.cards)), ordered[0])


def next_bind(view: View, now: Play) -> Play | None:
    """The same cards with the next bind that they could declare, and after the last, with none."""
    try:
        plain = move_for(now.cards, view)
        rank = view.round.judge(now)[0].rank
    except IllegalMove:
        return None
    binds = [
        move
        for move in view.legal_moves()
        if isinstance(move, Play) and move.bind is not None and move.cards == now.cards
        if view.round.judge(move)[0].rank == rank
    ]
    if not binds or not isinstance(plain, Play):
        return None
    if now.bind is None:
        return binds[0]
    return binds[binds.index(now) + 1] if now in binds[:-1] else plain
