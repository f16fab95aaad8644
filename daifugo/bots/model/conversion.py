"""Between the engine and the bots: rounds become positions, and plies become moves."""

from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile

from daifugo.bots.counting import shown_by
from daifugo.bots.model import bits
from daifugo.bots.model.ply import (
    JOKER_AS_SPADE,
    PASS,
    SPADE_ON_JOKER,
    Ply,
    bombing,
    handing_over,
    run_of,
    set_of,
)
from daifugo.bots.model.position import NOBODY, Position
from daifugo.cards import JOKER, Card
from daifugo.engine.debt import DebtKind
from daifugo.engine.events import Played
from daifugo.engine.round import Round
from daifugo.engine.shape import LONE_SPADE_THREE
from daifugo.engine.view import View
from daifugo.moves import Bomb, Discard, Give, Joker, Move, Pass, Play

Strategy = Callable[[Position], Ply]
"""Picks a ply for the seat in turn, and leaves the position as it was."""


def position_of(round: Round, hands: Sequence[int]) -> Position:
    """A round that is neither over nor answering a bomb. Every card is `live` to begin with."""
    counts = [0 if seat in round.finished else count for seat, count in enumerate(round.counts)]
    position = Position(round.rules, list(hands), counts, _seat(round.player))
    position.debts = round.debts
    position.opening_card, position.must_play = _card(round.lead_card), _card(round.must_play)
    position.last_order = round.last_order
    if round.pile:
        position.top, position.owner = _last_ply(round.pile), round.pile[-1].seat
        position.bound = bits.pack_suits(round.bound)
        position.number_locked = round.number_locked
        if round.rules.completion != "no" and (demand := round.demand):
            position.missing, position.completed = demand.missing, round.pile[-1].completes
        if round.rules.equal != "never":
            kinds = [played.shape[:2] for played in reversed(round.pile)]
            position.equals = len([*takewhile(kinds[0].__eq__, kinds)])
    position.passed, position.locked_out = _seats(round.passed), _seats(round.locked_out)
    position.revolution, position.low_wins = round.revolution, round.low_wins
    if not round.clockwise:
        position.reverse()
    position.rich, position.bankrupt = _seat(round.rich), _seat(round.bankrupt)
    position.out = _seats(round.finished)
    ahead = len(round.finished) - len(round.fouled) - (round.bankrupt is not None)
    position.ahead, position.behind = round.finished[:ahead], round.finished[ahead:]
    if round.debts:
        position.turn = round.debts[0].seat
    else:
        position.begin()
    return position


def is_modelled(view: View) -> bool:
    """Whether a `Position` can hold the view. It has one bit for each card.

    So it cannot hold two decks, or a rigged deal that has put one card twice in the hand and the
    last play. Nor does it hold the answer to a bomb, which leaves no choice.
    """
    round = view.round
    if round.rules.decks > 1 or (round.debts and round.debts[0].kind is DebtKind.BOMB_ANSWER):
        return False
    cards = view.hand + (round.pile[-1].play.cards if round.pile else ())
    jokers = cards.count(JOKER)
    return jokers <= round.rules.jokers and len({*cards, JOKER}) > len(cards) - jokers


def own_position(view: View) -> Position:
    """The round with this seat's hand alone, and no cards counted."""
    hand = bits.pack(view.hand)
    seats = range(len(view.round.counts))
    return position_of(view.round, [hand if seat == view.seat else 0 for seat in seats])


def counted_position(view: View) -> Position:
    """The round with this seat's hand alone, and only the cards not yet shown `live`."""
    position = own_position(view)
    gone = [card for event in view.history for card in shown_by(event)]
    # A rigged deal can show a card twice, or one that this seat still holds.
    naturals = bits.ALL_NATURALS & ~bits.pack(set(gone).difference(view.hand))
    jokers = max(view.round.rules.jokers - gone.count(JOKER), view.hand.count(JOKER))
    position.live = naturals + jokers * bits.ONE_JOKER
    position.tribute = tribute_in(view.opening)
    return position


def tribute_in(opening: Round) -> tuple[int, ...]:
    """How many forced cards each seat gets in the exchange; negative if it pays."""
    forced = [debt for debt in opening.debts if debt.forced]
    return tuple(
        sum(debt.size * ((debt.receiver == seat) - (debt.seat == seat)) for debt in forced)
        for seat in range(len(opening.counts))
    )


def ply_of(played: Played, binds: int = 0) -> Ply:
    shape = played.shape
    cards, rank = bits.pack(played.play.cards), bits.pack_rank(shape.rank)
    suits = bits.pack_suits(shape.suits)
    return run_of(cards, rank, suits, binds) if shape.run else set_of(cards, rank, suits, 0, binds)


def plies_of(view: View, move: Move) -> list[Ply]:
    """Any legal move, even one that the bots never consider."""
    round = view.round
    if round.debts:
        steps = list(map(handing_over, bits.each(bits.pack(move.cards))))
        if isinstance(move, Bomb):
            hand, ranks = bits.pack(view.hand), map(bits.pack_rank, move.ranks)
            steps = [bombing(rank, hand & bits.OF_RANK[rank]) for rank in ranks]
            steps.sort(key=lambda step: (step.cards, step.rank))
            if sum(step.cards for step in steps) == hand:
                return steps  # The naming ends with the hand.
        return steps if len(steps) == round.debts[0].size else [*steps, PASS]
    played = view.preview(move).events[0]
    if not isinstance(played, Played):
        return [PASS]
    return [_last_ply((*round.pile, played), bits.pack_suits(played.bound - round.bound))]


def _last_ply(pile: Sequence[Played], binds: int = 0) -> Ply:
    on_a_joker = len(pile) > 1 and pile[-2].shape[:2] == (JOKER.rank, 1)
    if on_a_joker and pile[-1].shape == LONE_SPADE_THREE:
        return JOKER_AS_SPADE if pile[-1].play.jokers else SPADE_ON_JOKER
    return ply_of(pile[-1], binds)


def move_by(strategy: Strategy, position: Position) -> Move:
    """The strategy's move. A gift, discard or bomb is picked one card or rank at a time."""
    if not position.debts:
        return play_of(strategy(position), position)
    debt, steps = position.debts[0], list[Ply]()
    while position.debts and len(steps) < debt.size and (step := strategy(position)) is not PASS:
        steps.append(step)
        position = position.after(step)
    if not steps:
        return Pass()
    if debt.kind is DebtKind.BOMB:
        return Bomb(tuple(sorted(bits.unpack_rank(step.rank) for step in steps)))
    cards = bits.unpack(sum(step.cards for step in steps))
    return Discard(cards) if debt.receiver is None else Give(cards)


def play_of(step: Ply, position: Position) -> Play | Pass:
    if step is PASS:
        return Pass()
    declares = step.binds and position.rules.shibari == "declared"
    return Play(
        bits.unpack(step.cards & bits.ALL_NATURALS),
        _jokers_of(step, position),
        frozenset(bits.unpack_suits(step.binds)) if declares else None,
    )


def _jokers_of(step: Ply, position: Position) -> tuple[Joker, ...]:
    """Each named only as far as it has to be."""
    if not step.jokers:
        return ()
    if step.run:
        (suit,) = bits.unpack_suits(step.suits)
        ranks = range(step.rank, step.rank + step.size)
        gaps = (rank for rank in ranks if not step.cards & bits.OF_RANK[rank])
        return tuple(Joker(bits.unpack_rank(rank), suit) for rank in gaps)
    rank = bits.unpack_rank(step.rank)
    named = tuple(Joker(rank, suit) for suit in bits.unpack_suits(step.named))
    by_default = bits.ABOVE_ALL if position.rules.joker_rank == "top" else bits.TWO
    is_plain = step.natural_suits or bits.strength(step.rank, position.low_wins) == by_default
    return named + (Joker() if is_plain else Joker(rank),) * (step.jokers - len(named))


def _card(card: Card | None) -> int:
    return 0 if card is None else bits.pack((card,))


def _seat(seat: int | None) -> int:
    return NOBODY if seat is None else seat


def _seats(seats: Iterable[int]) -> int:
    return sum(1 << seat for seat in seats)
