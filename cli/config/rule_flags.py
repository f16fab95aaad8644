"""The rules that `--rules` and `--rule` ask for."""

import os
from collections.abc import Sequence
from pathlib import Path

from cli.config.rule_files import read_rules
from cli.config.rule_input import read_assignments, rules_named, with_values
from cli.config.saved_rules import find_rules
from daifugo.rules.ruleset import PRESETS, Rules
from daifugo.spelling import fold


def load_rules(
    source: str | None, assignments: Sequence[str] = (), home: Path | None = None
) -> Rules:
    """A preset, a file or rules saved in `home`, changed by each `KEY=VALUE`. Raises `Refusal`."""
    if source is None:
        rules = Rules()
    elif _names_a_file(source):
        rules = read_rules(Path(os.path.expanduser(source)))
    else:
        rules = find_rules(home, source) if home else rules_named(source, {})
    return with_values(rules, read_assignments(assignments))


def _names_a_file(text: str) -> bool:
    """A preset's name wins, so that a stray file cannot change what `classic` means."""
    if fold(text) in PRESETS:
        return False
    return any(mark in text for mark in "./\\") or os.path.isfile(text)
