"""What only the holder of a hand can know: which moves it allows, and which it did not."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from daifugo.cards import RANKS, SUITS, Card, in_order
from daifugo.engine.binds import shared_suits, suits_shown
from daifugo.engine.candidates import candidates, completing_sets
from daifugo.engine.debt import Debt, DebtKind
from daifugo.engine.round import Round
from daifugo.errors import IllegalMove
from daifugo.moves import PASS, Bomb, Discard, Give, Move, Pass, Play
from daifugo.phrase import Phrase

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


def are_lowest(cards: Sequence[Card], hand: Sequence[Card]) -> bool:
    return sorted(card.rank for card in cards) == sorted(card.rank for card in hand)[: len(cards)]


def bomb_answer(round: Round, hand: Sequence[Card]) -> Discard | Pass | None:
    """The only legal move of a hand that is to answer a bomb. None at any other moment."""
    if not round.debts or not (ranks := round.debts[0].ranks):
        return None
    lost = in_order(card for card in hand if card.rank in ranks)
    return Discard(lost) if lost else PASS


def hand_after(round: Round, hand: Hand, move: Move) -> Hand:
    """What is left of the hand after a move that the round allows. Raises `IllegalMove`."""
    cards = move.cards
    rest = without(hand, cards) if cards else hand
    if round.debts and not _are_the_cards_owed(debt := round.debts[0], cards, hand):
        if debt.forced:
            reason = Phrase(
                "You must give your highest, such as {cards}.", cards=in_order(hand)[-debt.size :]
            )
        elif debt.lowest:
            reason = Phrase(
                "You must give your lowest, such as {cards}.", cards=in_order(hand)[: debt.size]
            )
        else:
            lost = in_order(card for card in hand if card.rank in debt.ranks)
            reason = Phrase("The bomb takes {cards}. Discard all of that.", cards=lost)
        raise IllegalMove(reason)
    return rest


def _are_the_cards_owed(debt: Debt, cards: Sequence[Card], hand: Sequence[Card]) -> bool:
    if debt.forced:
        return are_highest(cards, hand)
    if debt.lowest:
        return are_lowest(cards, hand)
    return not debt.ranks or not _kept_from_bomb(debt, cards, hand)


def _kept_from_bomb(debt: Debt, cards: Sequence[Card], hand: Sequence[Card]) -> Hand:
    kept = Counter(hand) - Counter(cards)
    return in_order(card for card in kept.elements() if card.rank in debt.ranks)


def completions(round: Round, seat: int, hand: Sequence[Card]) -> list[Play]:
    """The completions open to a seat that is not in turn. Only two decks can give a choice."""
    if round.may_complete(seat) and (demand := round.demand):
        return list(completing_sets(demand, in_order(hand)))
    return []


def legal_moves(round: Round, hand: Hand) -> list[Move]:
    """Every move open to the seat in turn, one spelling for each outcome, the plainest first."""
    if round.turn is None:
        return []
    hand = in_order(hand)
    if not round.debts:
        moves = _plays(round, hand)
    elif answer := bomb_answer(round, hand):
        return [answer]
    else:
        moves = _payments(round.debts[0], hand)
    return [*moves, PASS] if round.may_pass else [*moves]


def _payments(debt: Debt, hand: Hand) -> Iterator[Move]:
    if debt.forced:
        hand = tuple(card for card in hand if card.rank >= hand[-debt.size].rank)
    elif debt.lowest:
        hand = tuple(card for card in hand if card.rank <= hand[debt.size - 1].rank)
    free_choice = not (debt.forced or debt.lowest)
    for size in range(1 if debt.optional else debt.size, debt.size + 1):
        if debt.kind is DebtKind.BOMB:
            yield from map(Bomb, combinations(RANKS, size))
            continue
        for cards in dict.fromkeys(combinations(hand, size)):
            if free_choice or _are_the_cards_owed(debt, cards, hand):
                yield Discard(cards) if debt.receiver is None else Give(cards)


def _plays(round: Round, hand: Hand) -> Iterator[Move]:
    may_bind = bool(round.pile) and round.rules.shibari == "declared"
    counts_suits = round.rules.decks > 1 and round.rules.shibari == "automatic"
    demand, seen = round.demand, set()
    for play in candidates(round.rules, demand, hand):
        try:
            shape, _ = round.judge(play, demand)
        except IllegalMove:
            continue
        outcome = play.naturals, shape, counts_suits and tuple(suits_shown(play, shape))
        if outcome in seen:
            continue
        seen.add(outcome)
        yield play
        if demand and demand.missing and demand.is_completed_by(play):
            continue
        if may_bind and (
            free := shared_suits(round.rules, play, shape, round.pile[-1]) - round.bound
        ):
            yield Play(play.naturals, play.jokers, frozenset())
            for size in range(1, len(free)):
                for suits in combinations(sorted(free, key=SUITS.index), size):
                    yield Play(play.naturals, play.jokers, frozenset(suits))
