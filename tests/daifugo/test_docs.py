"""The pages on the rules and the library say what the code does.

`python -m tests.daifugo.test_docs` rewrites the tables of docs/house-rules.md.
"""

import doctest
import re
import tomllib
from pathlib import Path
from textwrap import fill
from typing import get_args

from daifugo import Rules
from daifugo.engine.events import Event
from daifugo.rules.descriptions import CLASHES, GROUPS, OPTIONS
from daifugo.rules.named_rows import NAMED_ROWS
from daifugo.rules.option_types import ChoiceOption, NumbersOption, RowsOption, SubsetOption, spell
from daifugo.rules.row_wording import effect_meaning
from daifugo.rules.rows import MOST_ROWS, RankEffect
from daifugo.rules.ruleset import ABOUT_PRESETS, PRESETS

DOCS = Path(__file__).parents[2] / "docs"


def table(heads, rows):
    lines = [f"| {' | '.join(row)} |" for row in (heads, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(heads), *lines[1:]])


def values_of(option):
    if isinstance(option, RowsOption):
        return f"up to {MOST_ROWS} [rows](#rules-of-your-own)"
    explained = [f"`{option.typed(value)}`: {words}" for value, words in option.glossary.items()]
    if isinstance(option, SubsetOption):
        return "any of " + "; ".join(explained)
    if isinstance(option, NumbersOption):
        plain = [f"up to {option.longest} numbers from {option.smallest} to {option.largest}"]
    else:
        plain = [f"`{spell(value)}`" for value in option.choices if value not in option.glossary]
    if len(plain) > 4:
        plain = [plain[0], f"{plain[1]} to {plain[-1]}"]
    return ("; " if explained else ", ").join(plain + explained)


def tables():
    def changes(rules):
        changed = rules.differences(Rules()).items()
        return ", ".join(f"`{k}`" if v is True else f"`{k}={spell(v)}`" for k, v in changed)

    def options(group):
        rows = [
            (
                f"`{option.key}`",
                f"**{option.label}.** {option.meaning}",
                values_of(option),
                f"`{option.typed(Rules().value(option.key))}`",
            )
            for option in group.options
            if option.key not in NAMED_ROWS
        ]
        return f"### {group.label}\n\n{table(('option', 'meaning', 'values', 'default'), rows)}"

    presets = [
        (f"`{n}`", str(ABOUT_PRESETS[n]), changes(r) or "nothing") for n, r in PRESETS.items()
    ]
    effects = [(f"`{effect}`", str(effect_meaning(effect))) for effect in RankEffect]
    named = [(f"`{key}`", str(label), f"`{row}`") for key, (row, label) in NAMED_ROWS.items()]
    clashes = [(f"`{key}`", f"`{other}={spell(value)}`") for key, other, value in CLASHES]
    usual = [
        f"`{key}={spell(option.yes)}`"
        for key, option in OPTIONS.items()
        if isinstance(option, ChoiceOption) and option.yes not in (None, True)
    ]
    return {
        "usual forms": fill(f"The usual forms are {', '.join(usual)}.", 100),
        "presets": table(("preset", "game", "what it changes"), presets),
        "options": "\n\n".join(map(options, GROUPS)),
        "effects": table(("effect", "if you play those cards"), effects),
        "named rows": table(("option", "name", "row"), named),
        "clashes": table(("rule", "cannot work with"), clashes),
    }


def with_fresh_tables(page):
    for name, fresh in tables().items():
        before, rest = page.split(f"<!-- {name} -->\n")
        page = f"{before}<!-- {name} -->\n{fresh}\n{rest[rest.index('<!-- end -->') :]}"
    return page


def read(name):
    return (DOCS / name).read_text(encoding="utf-8")


def test_the_tables_of_options_are_in_step():
    page = read("house-rules.md")
    assert page == with_fresh_tables(page), "run: python -m tests.daifugo.test_docs"


def test_the_example_of_a_rule_file_is_valid():
    [example] = re.findall(r"```toml\n(.*?)```", read("house-rules.md"), re.DOTALL)
    options = tomllib.loads(example)
    name = options.pop("preset")
    assert set(Rules.preset(name, **options).differences(PRESETS[name])) == set(options)


def test_the_examples_of_the_library_run():
    failed, tried = doctest.testfile(str(DOCS / "library.md"), False, encoding="utf-8")
    assert tried > 20 and not failed


def test_every_event_is_listed():
    page = read("library.md")
    assert [kind.__name__ for kind in get_args(Event) if f"`{kind.__name__}`" not in page] == []


if __name__ == "__main__":
    (DOCS / "house-rules.md").write_text(
        with_fresh_tables(read("house-rules.md")), "utf-8", newline="\n"
    )
