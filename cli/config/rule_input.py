"""`KEY=VALUE` as people type it, for `--rule`, the `rule` command and rule files.

A rule goes by its key or by its label in any language, and so does a value: `8切り=あり` reads.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from unicodedata import normalize

from cli.i18n import LANGUAGES, Voice
from daifugo.errors import RulesError
from daifugo.phrase import Phrase
from daifugo.rules.descriptions import OPTIONS, option_named
from daifugo.rules.option_types import Option, OptionValue, spell
from daifugo.rules.ruleset import PRESET_NAMES, PRESETS, Rules
from daifugo.spelling import fold, nearest, quoted

_YES_OR_NO = {
    **dict.fromkeys(
        ("kyllä", "päällä", "päälle", "あり", "アリ", "有", "有り", "はい", "オン"), "yes"
    ),
    **dict.fromkeys(("ei", "pois", "なし", "ナシ", "無", "無し", "いいえ", "オフ"), "no"),
}


def spellings(phrase: Phrase) -> Iterator[str]:
    """The phrase in each language, folded for comparing. Catalogs load only as they are needed."""
    return (fold(Voice(code).say(phrase)) for code in LANGUAGES)


def key_for(name: str) -> str:
    """The key of the option that a name or label stands for. Any other name is only folded."""
    word = fold(name)
    if word in OPTIONS or word == "preset":
        return word
    return next((key for key, option in OPTIONS.items() if word in spellings(option.label)), word)


def read_value(option: Option, value: object) -> OptionValue:
    """As `Option.read`, but a value's own words in any language will do. Raises `RulesError`."""
    try:
        return option.read(value)
    except RulesError:
        if not isinstance(value, str):
            raise
        word = fold(value)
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
        option = OPTIONS.get(key_for(name)) or option_named(name)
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


def preset_for(name: str) -> str | None:
    """The key of the preset that has this name in any language."""
    word = fold(name)
    if word in PRESETS:
        return word
    return next((key for key, label in PRESET_NAMES.items() if word in spellings(label)), None)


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
    if "=" in first or (not others and key_for(first) in OPTIONS):
        return current.changed(**read_assignments([first, *others]))
    if others and key_for((joined := f"{first} {others[0]}").partition("=")[0]) in OPTIONS:
        return current.changed(**read_assignments([joined, *others[1:]]))  # As in `five skip=on`.
    return rules_named(first, saved).changed(**read_assignments(others))
