"""What only the holder of a hand can know: which moves it allows."""

from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement

from daifugo.cards import JOKER, RANKS, SUITS, Card, in_order
from daifugo.errors import IllegalMove
from daifugo.moves import PASS, Give, Joker, Move, Play
from daifugo.phrase import Phrase
from daifugo.round import Action, Round

Hand = tuple[Card, ...]


def without(hand: Hand, cards: Sequence[Card]) -> Hand:
    rest = list(hand)
    for card in cards:
        if card not in rest:
            if card in hand:
                raise IllegalMove(
                    Phrase("You named {card} more often than you hold it.", card=card)
                )
            raise IllegalMove(Phrase("You do not hold {card}.", card=card))
        rest.remove(card)
    return tuple(rest)


def are_highest(cards: Sequence[Card], hand: Sequence[Card]) -> bool:
    """Whether these cards of the hand will do as a forced tribute."""
    best = sorted(card.rank for card in hand)[len(hand) - len(cards) :]
    return sorted(card.rank for card in cards) == best


def hand_after(round: Round, hand: Hand, move: Move) -> Hand:
    """What is left of the hand after a move that the round allows. Raises `IllegalMove`."""
    rest = without(hand, move.cards)
    if round.debts and round.debts[0].forced and not are_highest(move.cards, hand):
        best = in_order(hand)[-round.debts[0].size :]
        raise IllegalMove(Phrase("You must give your highest, such as {cards}.", cards=best))
    return rest


def legal_moves(round: Round, hand: Hand) -> list[Move]:
    """Every move open to the seat in turn, one spelling for each outcome, the plainest first."""
    if round.turn is None:
        return []
    if round.action is Action.GIVE:
        debt = round.debts[0]
        choices = dict.fromkeys(combinations(in_order(hand), debt.size))
        return [Give(cards) for cards in choices if not debt.forced or are_highest(cards, hand)]
    outcomes: dict[object, Move] = {}
    for candidate in _sets(in_order(hand)):
        for play in _with_binds(round, candidate):
            outcomes.setdefault((play.cards, round.judge(play)), play)
    return [*outcomes.values(), *([PASS] if round.pile else [])]


def _sets(hand: Hand) -> Iterator[Play]:
    jokers = hand.count(JOKER)
    for rank in RANKS:
        held = [card for card in hand if card.rank is rank]
        names = [Joker(), *(Joker(rank, suit) for suit in SUITS)]
        for size in range(1, len(held) + 1):
            for naturals in combinations(held, size):
                for wild in range(jokers + 1):
                    for named in combinations_with_replacement(names, wild):
                        yield Play(naturals, named)
    for wild in range(1, jokers + 1):
        yield Play((), (Joker(),) * wild)
        for rank in RANKS:
            names = [Joker(rank, suit) for suit in (None, *SUITS)]
            for named in combinations_with_replacement(names, wild):
                yield Play((), named)


def _with_binds(round: Round, play: Play) -> Iterator[Play]:
    """The play and each bind that it could declare, or nothing if it is not legal."""
    try:
        shape, _ = round.judge(play)
    except IllegalMove:
        return
    yield play
    if round.top is not None and round.rules.shibari == "declared":
        shared = [suit for suit in SUITS if suit in shape.suits & round.top.suits]
        if shared:
            yield Play(play.naturals, play.jokers, frozenset())
        for size in range(1, len(shared)):
            for suits in combinations(shared, size):
                yield Play(play.naturals, play.jokers, frozenset(suits))
