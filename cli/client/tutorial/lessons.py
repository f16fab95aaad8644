"""The guided first game: the hands, each step and its answers, and the games to try next."""

from typing import NamedTuple

from daifugo.cards import Suit
from daifugo.phrase import Phrase

PARTNERS = ("Kyo", "Tohru", "Uo", "Hana")
"""The first three who do not have the player's own name."""

HANDS = (
    "3C 4S 6S 6H 6D 9H 9C 10H QD JK",
    "4H 7H 7S JS JC KS",
    "5H JD AS AH KC",
    "8S 8C 10C QS KH 2C",
)


class Lesson(NamedTuple):
    says: Phrase
    says_typed: Phrase
    """The same for plain mode, where every move is typed."""
    move: str
    answers: tuple[str, ...]
    """The others' moves, until it is the player's turn again."""


_PASSES = ("pass", "pass", "pass")

LESSONS = (
    Lesson(
        Phrase(
            "Be the first to get rid of your cards! You lead. Click the 4, or pick it with the"
            " arrows and Space. Then press Enter."
        ),
        Phrase(
            "Be the first to get rid of your cards! You lead, so you may play any card. Type 4"
            " and press Enter."
        ),
        "4S",
        ("7H", "pass", "8S 8C"),
    ),
    Lesson(
        Phrase(
            "The ranks rise 3 4 5 6 7 8 9 10 J Q K A 2. You need a higher rank and at least as"
            " many cards, so beat the two 8s with your two 9s. You can also type 9 9."
        ),
        Phrase(
            "The ranks rise 3 4 5 6 7 8 9 10 J Q K A 2. You need a higher rank and at least as"
            " many cards, so beat the two 8s with your two 9s: type 9 9"
        ),
        "9H 9C",
        ("JS JC", "AS AH", "pass"),
    ),
    Lesson(
        Phrase(
            "Only 2s beat aces, so your cards are dim. Pass: press the down arrow, then Enter."
            " When all have passed, the pile is cleared."
        ),
        Phrase(
            "Only 2s beat aces, and you have none. Type pass. When all have passed, the pile is"
            " cleared."
        ),
        "pass",
        ("pass", "JD", "pass"),
    ),
    Lesson(
        Phrase(
            "Your queen is a {suit} like the jack, so you may bind the suit (shibari): then only"
            " {suit} can follow. Pick it, press the up arrow, then Enter.",
            suit=Suit.DIAMONDS,
        ),
        Phrase(
            "Your queen has the same suit as the jack, so you may bind the suit (shibari): then"
            " only {suit} can follow. Type q bind",
            suit=Suit.DIAMONDS,
        ),
        "QD bind",
        _PASSES,
    ),
    Lesson(
        Phrase(
            "You lead again. Four of a kind start a revolution, which turns the ranks upside"
            " down. A joker can be any card, so play it with your three 6s!"
        ),
        Phrase(
            "You lead again. Four of a kind start a revolution, which turns the ranks upside"
            " down. A joker can be any card, so type 6 6 6 joker"
        ),
        "6S 6H 6D JK",
        _PASSES,
    ),
    Lesson(
        Phrase("Low cards win now, so your 3 is the best card there is. Save it, and lead the 10."),
        Phrase("Low cards win now, so your 3 is the best card there is. Save it, and type 10"),
        "10H",
        ("7S", "5H", "pass"),
    ),
    Lesson(
        Phrase("Beat the 5 with your 3, and you are the first one out: the Rich Man."),
        Phrase("Type 3 to beat the 5, and you are the first one out: the Rich Man."),
        "3C",
        (),
    ),
)

WATCH_THE_REST = Phrase("Well done! The others play on. The last one with cards is the Poor Man.")
RESULTS = Phrase(
    "You get the armchair, and the Poor Man sits on a cactus and deals. Press Enter for round 2."
)
EXCHANGE = Phrase(
    "The exchange: the Rich Man must give the Poor Man his highest card, and gets any card back."
    " Yours is picked. Press Enter."
)
ON_YOUR_OWN = Phrase(
    "That is the whole game! Play on alone. Tab shows your moves, and ? the rules."
)
TYPED = {
    **{lesson.says: lesson.says_typed for lesson in LESSONS},
    RESULTS: Phrase(
        "You get the armchair, and the Poor Man sits on a cactus and deals. Type ready for round 2."
    ),
    EXCHANGE: Phrase(
        "The exchange: the Rich Man must give the Poor Man his highest card, and gets any card"
        " back. Type give to hand yours over."
    ),
    ON_YOUR_OWN: Phrase(
        "That is the whole game! Play on alone. Type moves to hear your moves, or hint for advice."
    ),
}
"""What plain mode says in place of each sentence that speaks of keys or clicks."""
FAREWELL = Phrase("You know how to play. Try a match against the bots, or invite some friends.")


class NextGame(NamedTuple):
    preset: str
    name: Phrase
    difference: Phrase

    @property
    def in_words(self) -> Phrase:
        return Phrase("{rule}: {meaning}", rule=self.name, meaning=self.difference)


WHAT_NEXT = Phrase("Other countries play it a little differently. Choose a game against the bots.")
NEXT_GAMES = (
    NextGame("finnish", Phrase("Finnish"), Phrase("The game that you have just learned.")),
    NextGame(
        "president",
        Phrase("President"),
        Phrase(
            "The poor give their best cards to the rich, and you answer with exactly as many"
            " cards. Matching a rank skips the next player, and a 2 clears the pile. There are no"
            " jokers, binds or revolutions."
        ),
    ),
    NextGame(
        "classic",
        Phrase("Daifugo (大富豪)"),
        Phrase(
            "Japan's game, called Classic here. The poor give their best cards to the rich, and"
            " you answer with exactly as many cards. An 8 clears the pile. A lone joker beats a"
            " 2, but loses to the 3 of spades. There are no binds."
        ),
    ),
)
