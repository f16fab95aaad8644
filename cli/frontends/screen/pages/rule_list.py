"""The lines of the rule editor: every option in its group, narrowed by a search."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from cli.client.wording.rules import is_idle
from cli.config.rule_names import bare, key_for, keys_of_rank, names_of, rank_named
from cli.frontends.screen.toolkit.menu import Item
from cli.i18n import Voice
from daifugo.phrase import Phrase
from daifugo.rules.descriptions import GROUPS
from daifugo.rules.option_types import Option, RowsOption, SubsetOption
from daifugo.rules.row_wording import effect_name, row_cards
from daifugo.rules.rows import EffectRow, parse_row
from daifugo.rules.ruleset import Rules


class EditorAction(Enum):
    START_FROM = auto()
    SAVE_AS = auto()
    ADD_ROW = auto()


class SubsetMember(NamedTuple):
    """One word of an option such as `fouls`, which has a line of its own."""

    key: str
    word: str


EditorLine = EditorAction | str | SubsetMember | EffectRow
"""A string is an option's key."""


def rule_items(
    rules: Rules, base: Rules, search: str, editable: bool, voice: Voice
) -> list[Item[EditorLine]]:
    """What differs from `base` is starred. A `search` leaves only the options that match it."""
    items: list[Item[EditorLine]] = []
    for group in GROUPS:
        found = [
            item
            for option in group.options
            if not search or _matches(option, group.label, search, voice)
            for item in _items_of(option, rules, base, editable, voice)
        ]
        if found:
            items += [Item(None, voice.say(group.label)), *found]
    return items


def best_match(items: list[Item[EditorLine]], search: str, voice: Voice) -> EditorLine | None:
    """The rule of that name or rank, else the first whose label has the search, else the first."""
    words, named = bare(search), (key_for(search), *keys_of_rank(rank_named(search)))
    lines = [item for item in items if item.value is not None]
    lines.sort(
        key=lambda item: (item.value not in named, words not in bare(voice.show(item.label)))
    )
    return lines[0].value if lines else None


def _matches(option: Option, group: Phrase, search: str, voice: Voice) -> bool:
    if rank := rank_named(search):
        if isinstance(option, RowsOption) or option.key in keys_of_rank(rank):
            return True
        if len(search) <= 2:  # As text, a J or a 5 is found in rules of every kind.
            return False
    about = map(voice.say, (group, option.meaning, *option.glossary.values()))
    text = " ".join((*names_of(option.key), *map(bare, about)))
    return all(bare(word) in text for word in search.split())


def _items_of(
    option: Option, rules: Rules, base: Rules, editable: bool, voice: Voice
) -> Iterator[Item[EditorLine]]:
    key, value, usual = option.key, rules.value(option.key), base.value(option.key)

    def item(line: EditorLine, label: Phrase, detail: Phrase, changed: bool) -> Item[EditorLine]:
        if changed:
            return Item(line, voice.say(label), f"* {voice.say(detail)}", ink="gold")
        in_force = detail not in (Phrase("no"), Phrase("off")) and not is_idle(rules, key)
        return Item(line, voice.say(label), voice.say(detail), ink="strong" if in_force else "")

    if isinstance(option, RowsOption):
        for row in map(parse_row, rules.effects):
            label = Phrase("Your own: {cards}", cards=row_cards(row))
            yield item(row, label, effect_name(row.effect), str(row) not in base.effects)
        if editable:
            yield Item(EditorAction.ADD_ROW, voice.say(Phrase("Add a rule of your own...")))
    elif isinstance(option, SubsetOption) and isinstance(value, tuple) and isinstance(usual, tuple):
        for word, words in option.members.items():
            label = Phrase("{rule}: {meaning}", rule=option.label, meaning=words)
            detail = Phrase("yes") if word in value else Phrase("no")
            yield item(SubsetMember(key, word), label, detail, (word in value) != (word in usual))
    else:
        yield item(key, option.label, option.words(value), value != usual)
