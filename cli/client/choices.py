"""The moves worth offering. A hand can have thousands of legal ones that differ only in suits."""

from collections import defaultdict
from functools import lru_cache

from daifugo.cards import JOKER, RANKS, SPADE_THREE, Card, Rank, Suit, in_order
from daifugo.engine.effects import effects_of
from daifugo.engine.events import Bound, Fouled
from daifugo.engine.hand import Hand, bomb_answer, legal_moves, without
from daifugo.engine.round import Action, Round
from daifugo.engine.shape import SHORTEST_RUN, Shape
from daifugo.engine.view import View
from daifugo.moves import PASS, Bomb, Discard, Give, Move, Play


def playable(view: View) -> frozenset[Card]:
    """The cards that are part of some legal move. For a bomb, those whose rank can be named."""
    round = view.round
    if round.turn == view.seat and round.debts:
        debt = round.debts[0]
        if debt.action is Action.BOMB:
            return frozenset(view.hand) - {JOKER}
        if not (debt.forced or debt.lowest or debt.ranks):
            return frozenset(view.hand)
    return _cards_in_moves(round, view.hand) if round.turn == view.seat else frozenset()


@lru_cache(maxsize=4)
def _cards_in_moves(round: Round, hand: Hand) -> frozenset[Card]:
    return frozenset(card for move in _legal_moves(round, hand) for card in move.cards)


def bindable(view: View) -> frozenset[Suit]:
    """The suits that some play could newly bind, without the help of a joker."""
    plays = (move for move in moves_of(view) if isinstance(move, Play) and not move.jokers)
    bound = (view.round.judge(play)[1] for play in plays if play.bind is not None)
    return frozenset[Suit]().union(*bound) - view.round.bound


def choices(view: View) -> list[Move]:
    """One move for each rank and size: weakest first, then those with jokers, then pass."""
    if view.round.turn != view.seat:
        return []
    if answer := bomb_answer(view.round, view.hand):
        return [answer]
    moves = _payments(view) if view.round.debts else _plays(view)
    return [*moves, PASS] if view.round.may_pass else [*moves]


def _payments(view: View) -> list[Move]:
    debt, hand = view.round.debts[0], in_order(view.hand)
    if debt.action is Action.BOMB:
        return _bombs(view, debt.size)
    if debt.forced or debt.lowest:
        return sorted(moves_of(view), key=lambda move: suit_cost(move, view))
    weakest_first = sorted(hand, key=lambda card: _strength(card.rank, view))
    sizes = {min(debt.size, len(hand)), 1} if debt.optional else {debt.size}
    kind = Discard if debt.receiver is None else Give
    alike: dict[object, list[Move]] = defaultdict(list)
    for size in sorted(sizes, reverse=True):
        for at in range(len(hand) - size + 1):
            cards = in_order(weakest_first[at : at + size])
            alike[tuple(card.rank for card in cards)].append(kind(cards))
    return [min(moves, key=lambda move: suit_cost(move, view)) for moves in alike.values()]


def _bombs(view: View, size: int) -> list[Move]:
    """First the weakest ranks in the hand, as many as may be named, and then each rank alone."""
    ranks = sorted(RANKS, key=lambda rank: _strength(rank, view))
    held = [rank for rank in ranks if any(card.rank is rank for card in view.hand)]
    named = (sorted(held[:size]), *([rank] for rank in ranks))
    return [*dict.fromkeys(Bomb(tuple(group)) for group in named if group)]


def _plays(view: View) -> list[Play]:
    round = view.round
    alike: dict[Shape, list[Play]] = defaultdict(list)
    spelled = set()
    for play in moves_of(view):
        if not isinstance(play, Play) or play.bind is not None:
            continue
        shape, _ = round.judge(play)
        # The plainest spelling comes first, so the others only rename its jokers.
        if (play.cards, shape.run) not in spelled and not _wastes_a_joker(play, shape, view):
            spelled.add((play.cards, shape.run))
            alike[shape if shape.run else shape._replace(suits=frozenset())].append(play)
    best = {
        min(plays, key=lambda play: (len(play.jokers), suit_cost(play, view))): shape
        for shape, plays in alike.items()
    }
    longest_first = -1 if round.top is None else 1
    return sorted(
        best,
        key=lambda play: (
            len(play.jokers),
            not play.naturals,
            _strength(best[play].rank, view),
            longest_first * best[play].size,
        ),
    )


def _wastes_a_joker(play: Play, shape: Shape, view: View) -> bool:
    """Whether a joker only pads a play: it is not needed, sets nothing off and ends no hand."""
    if not play.jokers or not play.naturals or len(play.cards) == len(view.hand):
        return False
    top, rules = view.round.top, view.round.rules
    effects = effects_of(rules, shape)
    if effects.revolts and not effects_of(rules, shape._replace(size=shape.size - 1)).revolts:
        return False
    if not shape.run and any(r.count and r.fits(shape.rank, shape.size) for r in rules.rows):
        return False
    if effects.trump:
        return True
    if top is not None:
        return shape.size > top.size
    return not (shape.run and shape.size == SHORTEST_RUN and len(play.jokers) == 1)


def _strength(rank: Rank, view: View) -> int:
    return -rank if view.round.low_wins and rank is not Rank.JOKER else rank


def moves_of(view: View) -> tuple[Move, ...]:
    """The legal moves, worked out once for all the keys of one turn."""
    return _legal_moves(view.round, view.hand) if view.round.turn == view.seat else ()


@lru_cache(maxsize=4)
def _legal_moves(round: Round, hand: Hand) -> tuple[Move, ...]:
    return tuple(legal_moves(round, hand))


def suit_cost(move: Move, view: View) -> tuple[int, ...]:
    """Orders legal moves that differ only in suits: the least is the one to make."""
    round, rules = view.round, view.round.rules
    step = view.preview(move)
    kept = without(view.hand, move.cards)
    suits = [card.suit for card in move.cards]
    binds = [suit for event in step.events if isinstance(event, Bound) for suit in event.suits]
    after = step.round.top
    sign = -1 if step.round.low_wins else 1
    can_follow = after is not None and all(
        any(card.suit is suit and sign * card.rank > sign * after.rank for card in kept)
        for suit in binds
    )
    asked = isinstance(move, Play) and move.bind is not None
    could_bind = round.top.suits if round.top and rules.shibari == "declared" else frozenset()
    return (
        any(isinstance(event, Fouled) for event in step.events),
        -len(binds) if asked else 0,
        -_in_runs(kept) if rules.runs != "off" else 0,
        rules.spade_three and SPADE_THREE in move.cards,
        round.lead_card in move.cards,
        (-1 if can_follow else 1) if binds else 0,
        -len(could_bind.intersection(suits)),
        # Playing from long suits keeps every suit in hand, to answer a bind with.
        -sum(card.suit in suits for card in kept),
    )


def _in_runs(hand: Hand) -> int:
    """How many of these cards lie in a run of three."""
    held = {(card.rank.value, card.suit) for card in hand if card != JOKER}
    starts = [(at, suit) for at, suit in held if {(at + 1, suit), (at + 2, suit)} <= held]
    return len({(at + step, suit) for at, suit in starts for step in range(3)})
