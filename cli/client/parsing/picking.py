"""From cards that were asked for to a legal move: fills in suits, and names jokers if it must."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, combinations, product

from cli.client.choices import moves_of, suit_cost
from cli.client.parsing.card_patterns import CardPattern, MovePattern
from daifugo.cards import JOKER, Card, Rank, in_order, spell_cards
from daifugo.engine.hand import Hand, without
from daifugo.engine.round import Action
from daifugo.engine.view import View
from daifugo.errors import IllegalMove
from daifugo.moves import Bomb, Discard, Give, Joker, Move, Play
from daifugo.phrase import Phrase


def text_for(cards: Iterable[Card]) -> str:
    """What to type for exactly these cards."""
    return spell_cards(in_order(cards))


def move_for(cards: Iterable[Card], view: View, bind: bool = False) -> Move:
    """The play, gift, discard or bomb of these cards, whichever is due. Raises `IllegalMove`."""
    cards = in_order(cards)
    faces = tuple(CardPattern(*card) for card in cards if card != JOKER)
    pattern = MovePattern(faces, (Joker(),) * cards.count(JOKER), frozenset() if bind else None)
    return resolve(pattern, view, view.round.action)


def resolve(pattern: MovePattern, view: View, action: Action) -> Move:
    """The best legal move that fits the pattern. Raises the `IllegalMove` of the likeliest one."""
    if view.round.turn != view.seat:
        raise IllegalMove(Phrase("It is not your turn yet."))
    # Only the reasons are kept: a stored exception would hold its frames in a reference cycle.
    reasons: list[Phrase] = []
    for reading in _readings(pattern, view.hand):
        try:
            return _best_of(fillings(reading, view.hand, action), view)
        except IllegalMove as error:
            reasons.append(error.reason)
    raise IllegalMove(reasons[0])


def fillings(pattern: MovePattern, hand: Hand, action: Action) -> list[Move]:
    """Every way to take the pattern from the hand, legal or not. Raises `IllegalMove` if none."""
    if action is Action.BOMB:
        return [_bomb(pattern)]
    named = tuple(Card(*face) for face in pattern.faces if face.suit is not None)
    jokers = (JOKER,) * len(pattern.jokers)
    if jokers and JOKER not in hand:
        raise IllegalMove(Phrase("You have no joker."))
    rest = without(hand, named + jokers)
    options = []
    for rank, count in Counter(face.rank for face in pattern.faces if face.suit is None).items():
        held = [card for card in rest if card.rank is rank]
        if len(held) < count:
            raise IllegalMove(_too_few(rank, hand, action))
        options.append(dict.fromkeys(combinations(held, count)))  # Twins give no new choice.
    picks = [in_order(chain(named, *picked)) for picked in product(*options)]
    if action is Action.PLAY:
        return [Play(naturals, pattern.jokers, pattern.bind) for naturals in picks]
    if pattern.bind is not None:
        raise IllegalMove(Phrase("Only a play can bind. Leave out bind."))
    return [(Give if action is Action.GIVE else Discard)(cards + jokers) for cards in picks]


def _bomb(pattern: MovePattern) -> Bomb:
    """The ranks need not be in the hand, and suits make no difference."""
    if pattern.jokers:
        raise IllegalMove(Phrase("Jokers are safe from a bomb. Name other ranks."))
    if pattern.bind is not None:
        raise IllegalMove(Phrase("Only a play can bind. Leave out bind."))
    return Bomb(tuple(sorted({face.rank for face in pattern.faces})))


def _too_few(rank: Rank, hand: Hand, action: Action) -> Phrase:
    held = tuple(card for card in hand if card.rank is rank)
    if not held:
        return Phrase("You have no {rank}.", rank=rank)
    if JOKER in hand and action is Action.PLAY:
        return Phrase("Of that rank you have only {cards}. Type jk to add a joker.", cards=held)
    return Phrase("Of that rank you have only {cards}.", cards=held)


def _readings(pattern: MovePattern, hand: Hand) -> Iterator[MovePattern]:
    """The pattern as typed. Then, for `5-7d jk`, with jokers in place of cards that it spans."""
    gaps = [
        face
        for face in pattern.faces
        if not any(card.rank is face.rank and face.suit in (None, card.suit) for card in hand)
    ]
    spare = pattern.jokers.count(Joker())
    if not pattern.spans or not spare or len(gaps) > spare:
        yield pattern
        return
    for size in range(len(gaps), spare + 1):
        for missing in combinations(pattern.faces, size):
            if set(gaps) <= set(missing):
                faces = tuple(face for face in pattern.faces if face not in missing)
                named = [joker for joker in pattern.jokers if joker != Joker()]
                jokers = (*named, *(Joker(*face) for face in missing), *[Joker()] * (spare - size))
                yield replace(pattern, faces=faces, jokers=jokers)


def _best_of(moves: list[Move], view: View) -> Move:
    legal: list[Move] = []
    reasons: list[Phrase] = []
    for move in moves:
        try:
            view.preview(move)
        except IllegalMove as error:
            reasons.append(error.reason)
        else:
            legal.append(move)
    legal = legal or [named for move in moves for named in _with_jokers_named(move, view)]
    if not legal:
        # Of several ways to fill in a run, the one in a single suit has the most useful reason.
        suits = [len({card.suit for card in move.cards}) for move in moves]
        raise IllegalMove(reasons[suits.index(min(suits))])
    return legal[0] if len(legal) == 1 else min(legal, key=lambda move: suit_cost(move, view))


def _with_jokers_named(move: Move, view: View) -> Iterator[Play]:
    """A joker that cannot be played as it is may still do as a certain card, as in `jk bind`."""
    if not isinstance(move, Play) or set(move.jokers) != {Joker()}:
        return
    for other in moves_of(view):
        if isinstance(other, Play) and other.cards == move.cards:
            named = replace(other, bind=move.bind)
            try:
                view.preview(named)
            except IllegalMove:
                continue
            yield named
