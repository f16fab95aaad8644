"""The rules of one table, told to someone who is sitting at it."""

from collections.abc import Iterator
from itertools import chain

from daifugo.errors import RulesError
from daifugo.phrase import Phrase, Plural
from daifugo.rules.descriptions import OPTIONS
from daifugo.rules.named_rows import NAMED_ROWS
from daifugo.rules.row_wording import effect_name, row_meaning, row_name
from daifugo.rules.rows import MOST_ROWS, RankEffect
from daifugo.rules.ruleset import ABOUT_PRESETS, PRESET_NAMES, Rules
from daifugo.seats import Title

# These options have sentences of their own below. The rest are told by their descriptions.
_TOLD_APART = {
    *("jokers", "count", "joker_rank", "shibari", "shibari_jokers", "equal"),
    *("effects", "must_shed", *NAMED_ROWS, "forbidden_finish", "fouls"),
    *("tribute", "tribute_cards", "tribute_back", "first_lead", "next_lead", "deal", "points"),
    *("min_players", "decks", "revolution", "revolution_size", "reseat"),
}
_PRESIDENT_TITLES = {
    Title.RICH: Phrase("President"),
    Title.VICE_RICH: Phrase("Vice President"),
    Title.COMMONER: Phrase("Citizen"),
    Title.VICE_POOR: Phrase("Vice Scum"),
    Title.POOR: Phrase("Scum"),
}
_EQUAL = {
    "answers": Phrase("You may also match the last play, with as many cards of the same rank."),
    "skips": Phrase(
        "You may also match the last play, with as many cards of the same rank."
        " That skips the next player."
    ),
    "clears": Phrase(
        "You may also match the last play, with as many cards of the same rank."
        " That clears the pile."
    ),
}
_BINDS = {
    "declared": Phrase(
        "If you play a suit that the last play had, you may bind it."
        " Then every play on that pile needs that suit."
    ),
    "automatic": Phrase(
        "Playing exactly the suits of the last play binds them."
        " Then every play on that pile needs those suits."
    ),
    "partial": Phrase(
        "Playing any suit that the last play had binds it."
        " Then every play on that pile needs that suit."
    ),
}


def title_name(title: Title, rules: Rules | None) -> Title | Phrase:
    """The title as it is called under these rules, for `show` or as a value of a phrase."""
    return _PRESIDENT_TITLES[title] if rules and rules.president_titles else title


def back_name(rules: Rules) -> Phrase:
    """What to call it while a `back` row has the order reversed."""
    rows = [row for row in rules.rows if row.effect is RankEffect.BACK]
    return row_name(rows[0]) if len(rows) == 1 else effect_name(RankEffect.BACK)


def rules_summary(rules: Rules) -> Phrase:
    """The nearest preset, and what differs from it."""
    key, changes = rules.nearest_preset()
    name = PRESET_NAMES[key]
    if not changes:
        return Phrase("Rules: {preset} ({about}).", preset=name, about=ABOUT_PRESETS[key])
    differences = tuple(_setting(rules, key) for key in changes)
    return Phrase("Rules: {preset}, but with {changes}.", preset=name, changes=differences)


def _setting(rules: Rules, key: str) -> Phrase:
    option = OPTIONS[key]
    return Phrase("{rule} ({value})", rule=option.label, value=option.words(rules.value(key)))


def clash_in_words(error: RulesError, rules: Rules, key: str) -> Phrase:
    """Why option `key` of `rules` could not be changed, by the rules' labels and not their keys."""
    others = tuple(_setting(rules, other) for other in error.options if other != key)
    if others:
        return Phrase("That cannot work together with {rules}.", rules=others)
    if len(rules.effects) >= MOST_ROWS:
        return Phrase("There is no room for more rules of your own. Remove one first.")
    return Phrase("One play can set off only one of a gift, a discard and a bomb.")


def rules_in_force(rules: Rules) -> tuple[Phrase, ...]:
    """The whole game at this table. A rule that is off, or has nothing to act on, is left out."""
    return tuple(chain(*rules_by_topic(rules)))


def rules_by_topic(rules: Rules) -> tuple[Iterator[Phrase], ...]:
    """How to play, the house rules, and what happens between rounds."""
    return _basics(rules), _house_rules(rules), _between_rounds(rules)


def _basics(rules: Rules) -> Iterator[Phrase]:
    yield Phrase(
        "Get rid of your cards. The first one out is the {first}, the last the {last}.",
        first=title_name(Title.RICH, rules),
        last=title_name(Title.POOR, rules),
    )
    yield Phrase("From low to high, the ranks are 3 4 5 6 7 8 9 10 J Q K A 2.")
    yield Phrase("The leader plays one card, or several of one rank.")
    if rules.count == "exact":
        yield Phrase("On your turn, play just as many cards of a higher rank, or pass.")
    else:
        yield Phrase("On your turn, play as many cards or more, all of one higher rank, or pass.")
    if rules.equal != "never":
        yield _EQUAL[rules.equal]
    yield Phrase("When all the others pass, the pile is cleared and its last player leads.")
    if rules.decks > 1:
        yield Phrase("There are two decks, so every card has a twin. Twins are equal.")
    if count := rules.jokers * rules.decks:
        yield Plural("There is one joker.", "There are {count} jokers.", count=count)
    else:
        yield Phrase("There are no jokers.")
    if rules.jokers and rules.joker_rank == "top":
        yield Phrase("A joker can be any card. On its own it beats every rank.")
    elif rules.jokers:
        yield Phrase("A joker can be any card. On its own it equals the strongest rank.")
    if rules.shibari != "off":
        yield _BINDS[rules.shibari]
    if rules.shibari != "off" and rules.jokers and not rules.shibari_jokers:
        yield Phrase("A joker can obey a bind, but cannot start one.")


def _house_rules(rules: Rules) -> Iterator[Phrase]:
    if rules.revolution:
        yield Phrase(
            "Revolution: {size} or more of a rank reverse the order until the next revolution"
            " or deal.",
            size=rules.revolution_size,
        )
    for key, option in OPTIONS.items():
        value = rules.value(key)
        if key not in _TOLD_APART and value not in (False, "off", "no") and not is_idle(rules, key):
            rule = option.label if value is True else _setting(rules, key)
            yield Phrase("{rule}: {meaning}", rule=rule, meaning=option.meaning)
    for row in rules.rows:
        meaning = row_meaning(row, rules.must_shed)
        yield Phrase("{rule}: {meaning}", rule=row_name(row), meaning=meaning)
    if rules.forbidden_finish and rules.fouls:
        yield Phrase(
            "Going out on any of these is a foul, and ranks last: {fouls}.",
            fouls=OPTIONS["fouls"].words(rules.fouls),
        )


def _between_rounds(rules: Rules) -> Iterator[Phrase]:
    if rules.reseat:
        yield OPTIONS["reseat"].meaning
    if rules.tribute == "rich":
        yield Phrase(
            "After a deal, the rich give the poor their best cards, and get other cards back."
        )
    elif rules.tribute == "poor":
        yield Phrase(
            "After a deal, the poor give the rich their best cards, and get other cards back."
        )
    if rules.tribute != "none":
        yield _swaps(*rules.tribute_cards)
    unusual = (
        key
        for key, usual in (("tribute_back", "any"), ("deal", "all"), ("min_players", 4))
        if rules.value(key) != usual and not is_idle(rules, key)
    )
    for key in ("first_lead", "next_lead", "points", *unusual):
        option = OPTIONS[key]
        yield Phrase("{rule}: {value}.", rule=option.label, value=option.words(rules.value(key)))


def _swaps(outer: int, second: int = 0, third: int = 0) -> Phrase:
    if third:
        return Phrase(
            "First and last swap {outer}, the next pair {second} and the third pair {third}.",
            outer=outer,
            second=second,
            third=third,
        )
    if second:
        return Phrase(
            "First and last swap {outer}, and the next pair {second}.", outer=outer, second=second
        )
    return Phrase("Only first and last swap, and they swap {outer}.", outer=outer)


def is_idle(rules: Rules, key: str) -> bool:
    """Whether the other rules leave this option nothing to act on, whatever its value."""
    effects = {row.effect for row in rules.rows}
    return {
        "four_clears": rules.equal == "never",
        "shibari_jokers": rules.shibari == "off" or not rules.jokers,
        "revolution_size": not rules.revolution,
        "joker_rank": not rules.jokers,
        "effects_in_runs": rules.runs == "off" or all(row.count for row in rules.rows),
        "must_shed": not effects & {RankEffect.GIVE, RankEffect.DISCARD},
        "fouls": not rules.forbidden_finish,
        "tribute_cards": rules.tribute == "none",
        "tribute_back": rules.tribute == "none",
        "must_open": rules.first_lead == "dealer_left" and rules.next_lead in ("poor", "rich"),
    }.get(key, False)
