"""Any row in words: its name, what it does and an example."""

from typing import NamedTuple

from daifugo.cards import JOKER, SUITS, Card, Rank
from daifugo.phrase import Phrase
from daifugo.rules.named_rows import NAMED_ROWS
from daifugo.rules.rows import EffectRow, RankEffect


class _EffectWords(NamedTuple):
    name: Phrase
    meaning: Phrase
    example: Phrase
    """What follows from the sample play of `row_example`."""


_WORDS = {
    RankEffect.CLEAR: _EffectWords(
        Phrase("Clear"),
        Phrase("the pile is cleared at once, and you lead"),
        Phrase("Nobody gets to answer, and you start a new pile."),
    ),
    RankEffect.TRUMP: _EffectWords(
        Phrase("Trump"),
        Phrase("that beats anything, the pile is cleared, and you lead"),
        Phrase("It even beats a pair of aces or a bind, and you start a new pile."),
    ),
    RankEffect.SKIP: _EffectWords(
        Phrase("Skip"),
        Phrase("one player is skipped for each card"),
        Phrase("The next player loses a turn, and so does one more for each further card."),
    ),
    RankEffect.REVERSE: _EffectWords(
        Phrase("Reverse"),
        Phrase("the direction of play turns for the rest of the round"),
        Phrase("The player who came before you now comes after you."),
    ),
    RankEffect.BACK: _EffectWords(
        Phrase("Ranks over"),
        Phrase("the order of the ranks turns over until the pile is cleared"),
        Phrase("The next player needs a lower rank, not a higher one."),
    ),
    RankEffect.REVOLUTION: _EffectWords(
        Phrase("Revolution"),
        Phrase("there is a revolution"),
        Phrase("Low cards win from then on, as if you had played four of a rank."),
    ),
    RankEffect.GIVE: _EffectWords(
        Phrase("Give"),
        Phrase("you may give the next player a card for each"),
        Phrase("You then hand a 4 that you do not want to the next player."),
    ),
    RankEffect.DISCARD: _EffectWords(
        Phrase("Discard"),
        Phrase("you may discard a card face up for each"),
        Phrase("You then throw away a 4 that you do not want."),
    ),
    RankEffect.BOMB: _EffectWords(
        Phrase("Bomb"),
        Phrase("you may name a rank for each, and everyone discards all cards of those ranks"),
        Phrase("You name aces, and everyone, you too, throws away every ace."),
    ),
}
_MUST_SHED = {
    RankEffect.GIVE: Phrase("you must give the next player a card for each"),
    RankEffect.DISCARD: Phrase("you must discard a card face up for each"),
}


_RANK_WORDS = {
    Rank.JACK: Phrase("jack"),
    Rank.QUEEN: Phrase("queen"),
    Rank.KING: Phrase("king"),
    Rank.ACE: Phrase("ace"),
}


def rank_word(rank: Rank) -> Rank | Phrase:
    """For a sentence, where "a pair of aces" reads better than "a pair of As"."""
    return _RANK_WORDS.get(rank, rank)


def effect_name(effect: RankEffect) -> Phrase:
    return _WORDS[effect].name


def effect_meaning(effect: RankEffect) -> Phrase:
    return _WORDS[effect].meaning


def row_name(row: EffectRow) -> Phrase:
    """The name of a well-known row, or else of its effect."""
    names = (named.label for named in NAMED_ROWS.values() if named.row == row)
    return next(names, effect_name(row.effect))


def row_cards(row: EffectRow) -> Phrase:
    """The cards that set the row off."""
    if row.rank is None:
        if row.count == 1:
            return Phrase("any single card")
        return Phrase("any {size} of a kind", size=row.count)
    rank = rank_word(row.rank)
    return (
        Phrase("one or more {rank}s", rank=rank),
        Phrase("a single {rank}", rank=rank),
        Phrase("a pair of {rank}s", rank=rank),
        Phrase("three {rank}s", rank=rank),
        Phrase("four {rank}s", rank=rank),
        Phrase("five {rank}s", rank=rank),
        Phrase("six {rank}s", rank=rank),
    )[row.count or 0]


def row_meaning(row: EffectRow, must_shed: bool = False) -> Phrase:
    effect = (must_shed and _MUST_SHED.get(row.effect)) or _WORDS[row.effect].meaning
    return Phrase("If you play {cards}, {effect}.", cards=row_cards(row), effect=effect)


def row_example(row: EffectRow) -> Phrase:
    cards = (*(Card(row.rank or Rank.NINE, suit) for suit in SUITS), JOKER, JOKER)[: row.count or 1]
    return Phrase("You play {cards}. {outcome}", cards=cards, outcome=_WORDS[row.effect].example)
