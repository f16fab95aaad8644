"""Which suits a play binds (shibari)."""

from collections import Counter

from daifugo.cards import Suit
from daifugo.engine.events import Played
from daifugo.engine.shape import NO_SUITS, Shape
from daifugo.errors import IllegalMove
from daifugo.moves import Play
from daifugo.phrase import Phrase
from daifugo.rules.ruleset import Rules


def shared_suits(rules: Rules, play: Play, shape: Shape, last: Played) -> frozenset[Suit]:
    """The suits that a play has in common with the one that it beats, as far as they can bind."""
    shared = shape.suits & last.shape.suits
    if rules.shibari_jokers or shape.run:
        return shared
    natural = {card.suit for card in play.naturals} & {card.suit for card in last.play.naturals}
    return shared & (natural | last.bound)


def suits_shown(play: Play, shape: Shape) -> list[Suit]:
    """The suit of each card of a set that has one, sorted. With two decks a suit can recur."""
    named = [suit for _, suit in play.naturals + play.jokers if suit]
    return sorted([*named, *shape.suits.difference(named)])


def _suits_match(rules: Rules, play: Play, shape: Shape, last: Played) -> bool:
    """Whether each card of a set has a suit that can bind, in the same numbers as the last play."""

    def binding(play: Play, shape: Shape) -> list[Suit]:
        if rules.shibari_jokers:
            return suits_shown(play, shape)
        natural = [card.suit for card in play.naturals if card.suit]
        wild = Counter(suits_shown(play, shape)) - Counter(natural)
        return sorted([*natural, *(suit for suit in wild.elements() if suit in last.bound)])

    suits = binding(play, shape)
    return len(suits) == shape.size and suits == binding(last.play, last.shape)


def suits_bound_by(rules: Rules, play: Play, shape: Shape, last: Played | None) -> frozenset[Suit]:
    """Raises `IllegalMove` for a bind that cannot be declared."""
    if play.bind is None:
        if rules.shibari == "partial" and last is not None:
            return shared_suits(rules, play, shape, last)
        if rules.shibari != "automatic" or last is None or shape.suits != last.shape.suits:
            return NO_SUITS
        if shape.run:
            return shape.suits
        return shape.suits if _suits_match(rules, play, shape, last) else NO_SUITS
    if rules.shibari != "declared":
        raise IllegalMove(Phrase("Binds are not declared at this table. Leave out bind."))
    if last is None:
        raise IllegalMove(Phrase("A lead cannot bind. Leave out bind."))
    shared = shared_suits(rules, play, shape, last)
    if shared and play.bind <= shared:
        return play.bind or shared
    if (play.bind or shape.suits) & shape.suits & last.shape.suits - shared:
        raise IllegalMove(Phrase("A joker cannot start a bind at this table. Leave out bind."))
    raise IllegalMove(Phrase("You can bind only a suit that the play you beat has too."))
