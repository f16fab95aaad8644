"""`KEY=VALUE` as people type it, for `--rule`, the `rule` command and rule files.

A rule goes by any of its names, and a value by its words in any language: `8切り=あり` reads.
"""

import re
from collections.abc import Iterable, Mapping
from unicodedata import normalize

from cli.config.rule_names import bare, key_for, option_for, preset_for, spellings
from daifugo.errors import RulesError
from daifugo.phrase import Phrase
from daifugo.rules.descriptions import CLASHES, OPTIONS
from daifugo.rules.option_types import Option, OptionValue, spell
from daifugo.rules.ruleset import PRESETS, Rules
from daifugo.spelling import fold, nearest, quoted

_YES_OR_NO = {
    **dict.fromkeys(
        ("kyllä", "joo", "päällä", "päälle", "アリ", "有", "有リ", "ハイ", "オン"), "yes"
    ),
    **dict.fromkeys(("ei", "pois", "ナシ", "無", "無シ", "イイエ", "オフ"), "no"),
}
"""In the spelling of `bare`, which turns hiragana into katakana."""


def read_value(option: Option, value: object) -> OptionValue:
    """As `Option.read`, but a value's own words in any language will do. Raises `RulesError`."""
    try:
        return option.read(value)
    except RulesError:
        if not isinstance(value, str):
            raise
        word = bare(value)
        for choice in option.choices:
            if word in spellings(option.words(choice)):
                return choice
        if word not in _YES_OR_NO:
            raise
    return option.read(_YES_OR_NO[word])


def read_assignments(assignments: Iterable[str]) -> dict[str, OptionValue]:
    """Raises `RulesError`. `effects` may be given more than once, and its rows add up."""
    values: dict[str, OptionValue] = {}
    for assignment in assignments:
        name, equals, text = assignment.replace("＝", "=").partition("=")
        option = option_for(name)
        if not equals:
            reason = Phrase(
                "{text} needs a value. Write it like this: {example}",
                text=quoted(assignment),
                example=f"{option.key}={spell(option.after(Rules().value(option.key)))}",
            )
            raise RulesError(reason)
        value = read_value(option, text)
        if option.key == "effects":
            values["effects"] = option.read([spell(values.get("effects", ())), spell(value)])
        elif values.setdefault(option.key, value) != value:
            raise RulesError(Phrase("{option} is given twice. Keep one.", option=option.key))
    return values


def with_values(rules: Rules, values: Mapping[str, OptionValue]) -> Rules:
    """A rule that is turned on brings the one that it needs, unless `values` sets that too."""
    needed = {
        other: "yes"
        for key, other, hindrance in CLASHES
        if values.get(key) and rules.value(other) == hindrance
    }
    return rules.changed(**{**needed, **values})


def rules_named(name: str, saved: Mapping[str, Rules]) -> Rules:
    """A preset, or one of the saved rules. Raises `RulesError`."""
    by_word = {fold(known): known for known in saved}
    if fold(name) not in PRESETS and fold(name) in by_word:
        return saved[by_word[fold(name)]]
    if preset := preset_for(name):
        return PRESETS[preset]
    if (guess := nearest(name, [*PRESETS, *by_word])) in by_word:
        reason = Phrase(
            "There are no rules called {name}. Did you mean {guess}?",
            name=quoted(name),
            guess=by_word[guess],
        )
        raise RulesError(reason)
    return Rules.preset(name)


def rules_from_typed(text: str, current: Rules, saved: Mapping[str, Rules]) -> Rules:
    """`classic`, a saved name, `eight_cut=on`, or a name and then options. Raises `RulesError`."""
    first, *others = re.split(r"[\s,;]+(?=[^\s=,;]+\s*=)", normalize("NFKC", text).strip())
    if not first:
        raise RulesError(Phrase("Name a rule or a preset, like rule eight_cut=on or rule classic."))
    is_saved = fold(first) in map(fold, saved)
    if "=" in first or (not others and not is_saved and key_for(first) in OPTIONS):
        return with_values(current, read_assignments([first, *others]))
    if others and key_for((joined := f"{first} {others[0]}").partition("=")[0]) in OPTIONS:
        return with_values(current, read_assignments([joined, *others[1:]]))  # `five skip=on`
    return with_values(rules_named(first, saved), read_assignments(others))
