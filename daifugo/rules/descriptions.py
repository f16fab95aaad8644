"""Every option's label, meaning, example and values, in the groups that the rule editor shows.

Flags, rule files, the help, the tables in the docs and the editor all read this.
"""

from typing import NamedTuple

from daifugo.errors import RulesError
from daifugo.phrase import Phrase
from daifugo.rules.named_rows import NAMED_ROWS
from daifugo.rules.option_types import (
    ChoiceOption,
    NumbersOption,
    Option,
    OptionValue,
    RowsOption,
    SubsetOption,
)
from daifugo.rules.row_wording import row_example, row_meaning
from daifugo.seats import MOST_PLAYERS
from daifugo.spelling import LONGEST_WORD, fold, nearest, quoted

_OFF = Phrase("off")
_LEAD_CARDS: dict[OptionValue, Phrase] = {
    "diamond_3": Phrase("whoever holds the 3 of diamonds"),
    "club_3": Phrase("whoever holds the 3 of clubs"),
    "spade_3": Phrase("whoever holds the 3 of spades"),
    "heart_queen": Phrase("whoever holds the queen of hearts"),
}


def _switch(key: str, label: Phrase, meaning: Phrase, example: Phrase) -> ChoiceOption:
    values: dict[OptionValue, Phrase] = {False: Phrase("no"), True: Phrase("yes")}
    return ChoiceOption(key, label, meaning, example, values, yes=True)


_CARDS_AND_TURNS = (
    ChoiceOption(
        "jokers",
        Phrase("Jokers"),
        Phrase("How many jokers are shuffled into each deck."),
        Phrase("With a joker, one 7 becomes a pair of 7s."),
        {0: Phrase("no jokers"), 1: Phrase("one joker"), 2: Phrase("two jokers")},
        yes=2,
    ),
    ChoiceOption(
        "count",
        Phrase("Cards in a reply"),
        Phrase("How many cards it takes to beat the last play."),
        Phrase("If more will do, two 7s beat one 5."),
        {"at_least": Phrase("as many or more"), "exact": Phrase("exactly as many")},
    ),
    ChoiceOption(
        "joker_rank",
        Phrase("Jokers on their own"),
        Phrase("What unnamed jokers count as when no other card is played with them."),
        Phrase("If they beat every rank, a joker beats a 2."),
        {"wild": Phrase("equal the strongest rank"), "top": Phrase("beat every rank")},
        yes="top",
    ),
    ChoiceOption(
        "equal",
        Phrase("The same rank"),
        Phrase("What a play of the same rank and number of cards as the last does."),
        Phrase("If it skips, a 9 goes on a 9 and the next player loses a turn."),
        {
            "never": Phrase("may not be played"),
            "answers": Phrase("may be played"),
            "skips": Phrase("skips the next player"),
            "clears": Phrase("clears the pile"),
        },
        yes="answers",
    ),
    _switch(
        "four_clears",
        Phrase("Four in a row"),
        Phrase("Plays of the same rank in a row clear the pile when they come to four cards."),
        Phrase("You put two jacks on two jacks, and lead."),
    ),
    ChoiceOption(
        "completion",
        Phrase("Completion"),
        Phrase("Playing the rest of the pile's rank, to make four with no joker, clears the pile."),
        Phrase("On a single 6 you play the other three 6s, and lead."),
        {
            "no": Phrase("no"),
            "in_turn": Phrase("on your turn"),
            "any_time": Phrase("even out of turn"),
        },
        yes="any_time",
    ),
    _switch(
        "pass_locks_out",
        Phrase("Passing locks you out"),
        Phrase("Whoever passes sits out until the pile is cleared."),
        Phrase("You pass on a 5, so you cannot beat the king that follows it."),
    ),
    _switch(
        "leader_may_pass",
        Phrase("The leader may pass"),
        Phrase("The leader may pass the empty pile on. If all pass, the same player leads again."),
        Phrase("You win the pile, pass, and the next player starts the new one."),
    ),
    _switch(
        "own_turn",
        Phrase("Beat your own cards"),
        Phrase("Before the pile is cleared, its last player gets a turn on it too."),
        Phrase("Everyone passes on your queen, and you put a king on it."),
    ),
)

_BINDS = (
    ChoiceOption(
        "shibari",
        Phrase("Binding suits"),
        Phrase("Following suit can bind it: every later play on that pile needs the suit too."),
        Phrase("A heart on a heart binds, and only a heart can follow."),
        {
            "off": _OFF,
            "declared": Phrase("when the player says bind"),
            "automatic": Phrase("whenever all suits match"),
            "partial": Phrase("whenever any suit matches"),
        },
        yes="automatic",
    ),
    _switch(
        "shibari_jokers",
        Phrase("Jokers can bind"),
        Phrase("The suit named for a joker can start a bind. A joker can always obey one."),
        Phrase("A joker played as the 9 of hearts on a heart binds hearts."),
    ),
    _switch(
        "number_lock",
        Phrase("Number lock"),
        Phrase("A bind begun by the very next rank locks ranks too: each reply is one step on."),
        Phrase("After the 4 and the 5 of hearts bind, only the 6 of hearts can follow."),
    ),
    _switch(
        "step_lock",
        Phrase("Step lock"),
        Phrase("A reply of the very next rank locks ranks in any suit: each reply is one step on."),
        Phrase("After any 4 and any 5, only a 6 can follow."),
    ),
)

_RUNS_AND_REVOLUTIONS = (
    _switch(
        "revolution",
        Phrase("Revolution"),
        Phrase("A large set of one rank reverses the order until the next revolution or deal."),
        Phrase("After four 6s, a 3 beats an ace."),
    ),
    ChoiceOption(
        "revolution_size",
        Phrase("Cards for a revolution"),
        Phrase("How many cards of one rank make a revolution."),
        Phrase("If it takes five, four 6s are an ordinary play."),
        {size: Phrase("{size} cards or more", size=size) for size in range(4, 9)},
    ),
    ChoiceOption(
        "runs",
        Phrase("Runs"),
        Phrase("Three or more in sequence in one suit, beaten only by a run of the same length."),
        Phrase("If a reply may overlap, 5 6 7 beats 4 5 6. If not, it takes 7 8 9."),
        {
            "off": _OFF,
            "overlap": Phrase("a reply may overlap"),
            "above": Phrase("a reply may not overlap"),
        },
        yes="overlap",
    ),
    ChoiceOption(
        "revolution_run",
        Phrase("Revolution by a run"),
        Phrase("A run of this length or longer is a revolution."),
        Phrase("At four cards, 4 5 6 7 of clubs makes low cards win."),
        {0: _OFF, **{size: Phrase("{size} cards or more", size=size) for size in range(3, 14)}},
        yes=4,
    ),
    _switch(
        "effects_in_runs",
        Phrase("Special cards in runs"),
        Phrase("Each card of a run has its effect, unless that takes an exact number of cards."),
        Phrase("With five-skip, the run 4 5 6 skips one player."),
    ),
)

_SPECIAL_CARDS = (
    ChoiceOption(
        "eight_cut",
        Phrase("Eight-cut"),
        Phrase("8s clear the pile at once, and their player leads."),
        Phrase("You put an 8 on a 6. Nobody gets to answer, and you start a new pile."),
        {"off": _OFF, "sets": Phrase("singles and sets"), "all": Phrase("singles, sets and runs")},
        yes="sets",
    ),
    _switch(
        "spade_three",
        Phrase("Three of spades"),
        Phrase("The 3 of spades beats a lone unnamed joker, bound or not, and clears the pile."),
        Phrase("Someone plays a joker. You put the 3 of spades on it, and lead."),
    ),
    *(
        _switch(key, label, row_meaning(row), row_example(row))
        for key, (row, label) in NAMED_ROWS.items()
    ),
    _switch(
        "must_shed",
        Phrase("Must give or discard"),
        Phrase("A gift or a discard cannot be declined: it is the full number, or all you have."),
        Phrase("With seven-give, two 7s make you give away two cards."),
    ),
    RowsOption(
        "effects",
        Phrase("Rules of your own"),
        Phrase("A rank, perhaps in an exact number, and what it does."),
        Phrase("4s reverse the direction of play, and a pair of kings beats anything."),
    ),
)

_GOING_OUT = (
    _switch(
        "forbidden_finish",
        Phrase("Forbidden finish"),
        Phrase("Going out on certain cards is a foul, and ranks last."),
        Phrase("Your last card is a joker, so you come last."),
    ),
    SubsetOption(
        "fouls",
        Phrase("Fouls"),
        Phrase("Which finishes are forbidden."),
        Phrase("Without the eight-cut among them, you may go out on an 8."),
        {
            "strongest": Phrase("a 2 (a 3 in a revolution)"),
            "joker": Phrase("a joker"),
            "eight_cut": Phrase("an eight-cut"),
            "spade_three": Phrase("a lone 3 of spades"),
        },
    ),
    _switch(
        "out_clears",
        Phrase("Going out clears"),
        Phrase("The pile is cleared when its player goes out."),
        Phrase("You go out on a 4, and the next player starts a new pile."),
    ),
    _switch(
        "bankruptcy",
        Phrase("Bankruptcy"),
        Phrase("If someone else is first out, the last winner drops out at once and ranks last."),
        Phrase("You won the last round. Someone is out before you, so you come last."),
    ),
    _switch(
        "gekokujo",
        Phrase("Overthrow"),
        Phrase("If the last loser is first out, the round ends and the old order is reversed."),
        Phrase("You came last, and now you are first out. The last winner comes last."),
    ),
    NumbersOption(
        "points",
        Phrase("Points"),
        Phrase("The points for first place, second place and so on. The rest score nothing."),
        Phrase("With 6, 4, 2 the winner scores six, and fourth place nothing."),
        usual=((), (6, 4, 2), (30, 20, 10), (5, 4, 3, 2, 1), (2, 1, -1, -2), (1,)),
        longest=MOST_PLAYERS,
        smallest=-1000,
        largest=1000,
        empty=Phrase("one for each player beaten"),
    ),
)

_SEATS_AND_DEAL = (
    ChoiceOption(
        "decks",
        Phrase("Decks"),
        Phrase("One deck seats up to seven players, and two decks up to twelve."),
        Phrase("With two decks, both 7s of spades make a pair."),
        {1: Phrase("one deck"), 2: Phrase("two decks")},
        yes=2,
    ),
    ChoiceOption(
        "min_players",
        Phrase("Fewest players"),
        Phrase("Bots fill the table only up to this number."),
        Phrase("At three, three people play with no bot."),
        {3: Phrase("three players"), 4: Phrase("four players")},
    ),
    ChoiceOption(
        "tribute",
        Phrase("Exchange"),
        Phrase("Who must give their highest cards after the deal. The other gives some back."),
        Phrase("If the poor give their best, the last loser hands the winner a joker."),
        {
            "rich": Phrase("the rich give their best"),
            "poor": Phrase("the poor give their best"),
            "none": Phrase("no exchange"),
        },
        yes="poor",
    ),
    # The smallest hand has seven cards, so no exchange can empty one.
    NumbersOption(
        "tribute_cards",
        Phrase("Cards exchanged"),
        Phrase("How many cards first and last swap, then second and second last, and so on."),
        Phrase("With 2, 1 the outer pair swaps two cards and the next pair one."),
        usual=((1, 1, 1), (2, 1), (3, 2, 1), (1,), (2,)),
        longest=3,
        largest=5,
    ),
    ChoiceOption(
        "tribute_back",
        Phrase("Cards given back"),
        Phrase("What is given back for the highest cards in the exchange."),
        Phrase("If it is the lowest, you give back your 3 even if that breaks a pair."),
        {"any": Phrase("any cards"), "lowest": Phrase("the lowest cards")},
    ),
    ChoiceOption(
        "first_lead",
        Phrase("First lead"),
        Phrase("Who leads in the first round."),
        Phrase("You were dealt the 3 of diamonds, so you start."),
        {"dealer_left": Phrase("the player on the dealer's left"), **_LEAD_CARDS},
    ),
    ChoiceOption(
        "next_lead",
        Phrase("Later leads"),
        Phrase("Who leads in every round after the first."),
        Phrase("You came last, so you start the next round."),
        {"poor": Phrase("the last loser"), "rich": Phrase("the last winner"), **_LEAD_CARDS},
    ),
    _switch(
        "must_open",
        Phrase("Open with the card"),
        Phrase("Whoever leads for holding a card must play that card first."),
        Phrase("You hold the 3 of clubs, and start with it alone or with other 3s."),
    ),
    _switch(
        "reseat",
        Phrase("New seats"),
        Phrase("After each round, everyone sits clockwise in finishing order."),
        Phrase("You came second, so you sit on the winner's left."),
    ),
    ChoiceOption(
        "deal",
        Phrase("Cards dealt"),
        Phrase("What happens to the cards that do not divide evenly among the players."),
        Phrase("If spare cards are set aside, four players get 13 each and two stay unseen."),
        {"all": Phrase("every card is dealt"), "even": Phrase("spare cards are set aside")},
    ),
)


class OptionGroup(NamedTuple):
    label: Phrase
    options: tuple[Option, ...]


GROUPS = (
    OptionGroup(Phrase("Cards and turns"), _CARDS_AND_TURNS),
    OptionGroup(Phrase("Binds and locks"), _BINDS),
    OptionGroup(Phrase("Runs and revolutions"), _RUNS_AND_REVOLUTIONS),
    OptionGroup(Phrase("Special cards"), _SPECIAL_CARDS),
    OptionGroup(Phrase("Going out"), _GOING_OUT),
    OptionGroup(Phrase("Seats and the deal"), _SEATS_AND_DEAL),
)
OPTIONS: dict[str, Option] = {option.key: option for group in GROUPS for option in group.options}


class Clash(NamedTuple):
    """`option` could never take effect while `other` is `value`."""

    option: str
    other: str
    value: OptionValue


CLASHES = (
    Clash("spade_three", "jokers", 0),
    Clash("spade_three", "joker_rank", "wild"),
    Clash("number_lock", "shibari", "off"),
    Clash("revolution_run", "runs", "off"),
    Clash("revolution_run", "revolution", False),
)


def option_named(name: str) -> Option:
    """The option, in any case and with hyphens or underscores. Raises `RulesError`."""
    if option := OPTIONS.get(name) or OPTIONS.get(fold(name[:LONGEST_WORD])):
        return option
    if guess := nearest(name, OPTIONS):
        reason = Phrase(
            "There is no rule {name}. Did you mean {guess}?", name=quoted(name), guess=guess
        )
    else:
        reason = Phrase(
            "There is no rule {name}. To list them: daifugo rules --all", name=quoted(name)
        )
    raise RulesError(reason)
