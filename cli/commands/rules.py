"""`daifugo rules`: the game and its options in words, a file of them to edit, or saving them."""

import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from wcwidth import wrap

from cli.args.arguments import Misuse, Options
from cli.client.wording.rules import rules_by_topic, rules_summary
from cli.config.rule_files import rules_as_toml
from cli.config.saved_rules import is_saved, load_rules, save_rules, saved_names
from cli.config.settings import home_folder
from cli.i18n import Voice
from daifugo.phrase import Phrase
from daifugo.rules.descriptions import GROUPS
from daifugo.rules.option_types import ChoiceOption, Option
from daifugo.rules.ruleset import ABOUT_PRESETS, Rules

_NARROWEST, _WIDEST = 30, 100


def run(options: Options) -> int:
    if options.target is not None and options.rules is not None:
        raise Misuse(Phrase("The rules are named twice. Leave out --rules."))
    home = home_folder(options)
    source = options.rules if options.target is None else options.target
    rules = load_rules(source, options.rule, home)
    if options.save is not None:
        # With --toml the output is a file, which the confirmation must stay out of.
        print(
            options.voice.say(_save(home, options.save, rules)),
            file=sys.stderr if options.toml else sys.stdout,
        )
    if options.toml:
        print(rules_as_toml(rules, options.voice), end="")
    elif options.save is None:
        columns, height = shutil.get_terminal_size()
        width = max(_NARROWEST, min(columns - 1, _WIDEST))
        lines: Iterable[str]
        if options.all:
            lines = _every_option(rules, saved_names(home), width, options.voice)
        else:
            lines = _in_words(rules, width, height, options.voice)
        print(*lines, sep="\n")
    return 0


def _save(home: Path, name: str, rules: Rules) -> Phrase:
    replaced = is_saved(home, name)
    name = save_rules(home, name, rules).stem
    command = f"daifugo new --rules {name}" if name.isalnum() else f'daifugo new --rules "{name}"'
    if replaced:
        return Phrase(
            "The rules called {name} are replaced. Play them with: {command}",
            name=name,
            command=command,
        )
    return Phrase("Saved as {name}. Play them with: {command}", name=name, command=command)


def _in_words(rules: Rules, width: int, height: int, voice: Voice) -> Iterable[str]:
    """The house rules are a list, unless running them together is what makes it all fit."""

    def paragraph(*sentences: Phrase) -> list[str]:
        space = "" if voice.language == "ja" else " "
        return wrap(space.join(map(voice.say, sentences)), width)

    basics, house_rules, between_rounds = map(tuple, rules_by_topic(rules))
    opening = [*paragraph(rules_summary(rules)), *paragraph(*basics)]
    items = (
        line
        for rule in house_rules
        for line in wrap(voice.say(rule), width, initial_indent="- ", subsequent_indent="  ")
    )
    between = paragraph(*between_rounds)
    more = paragraph(Phrase("To list every house rule and preset: daifugo rules --all"))
    listed = [*opening, *items, "", *between, "", *more]
    packed = [*opening, *paragraph(*house_rules), *between, *more]
    return packed if len(packed) < height <= len(listed) else listed


def _every_option(rules: Rules, saved: list[str], width: int, voice: Voice) -> Iterator[str]:
    def lines(text: str, first: str = "", rest: str = "") -> list[str]:
        return wrap(text, width, initial_indent=first, subsequent_indent=rest)

    yield from (*lines(voice.say(rules_summary(rules))), "")
    how = Phrase("House rules, with other values in brackets. Change one with --rule KEY=VALUE:")
    yield from lines(voice.say(how))
    for group in GROUPS:
        yield from ("", voice.say(group.label))
        for option in group.options:
            setting = f"{option.key}={option.typed(rules.value(option.key))}"
            yield from lines(f"{setting}  {_others(option, rules)}", "  ", "    ")
            about = Phrase("{rule}: {meaning}", rule=option.label, meaning=option.meaning)
            yield from lines(voice.say(about), " " * 6, " " * 6)
            for value, words in option.glossary.items():
                yield from lines(f"{option.typed(value)}: {voice.say(words)}", " " * 8, " " * 10)
    yield ""
    yield from lines(voice.say(Phrase("Presets. Choose one with --rules PRESET:")))
    column = max(map(len, ABOUT_PRESETS)) + 4
    for name, about in ABOUT_PRESETS.items():
        yield from lines(voice.say(about), f"  {name}".ljust(column), " " * column)
    if saved:
        yield from lines(
            voice.say(Phrase("Your saved rules: {names}", names=tuple(saved))), "  ", "    "
        )
    yield ""
    yield from lines(voice.say(Phrase("To keep rules under a name:")))
    yield f"  daifugo rules {rules.nearest_preset()[0]} --save ours"
    yield from lines(voice.say(Phrase("For a file to edit, and then to name with --rules:")))
    yield f"  daifugo rules {rules.nearest_preset()[0]} --toml > ours.toml"


def _others(option: Option, rules: Rules) -> str:
    """The values that the option could have instead."""
    others = [option.typed(value) for value in option.choices if value != rules.value(option.key)]
    shown = others if isinstance(option, ChoiceOption) else [*others[:4], "..."]
    return f"({' | '.join(shown)})"
