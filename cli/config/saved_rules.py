"""House rules kept in the home folder, and finding the rules that `--rules` names.

Those saved by name and the last ones played are ordinary rule files, so a family can edit one,
delete it or send it to a friend.
"""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from cli.config.rule_files import read_rules, short_toml
from cli.config.rule_input import read_assignments, rules_named, with_values
from cli.config.rule_names import key_for, preset_for
from cli.config.tomlfile import BadFile
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from daifugo.rules.descriptions import OPTIONS
from daifugo.rules.ruleset import PRESETS, Rules
from daifugo.spelling import fold, quoted
from net.storage import disk

LONGEST_NAME = 32
_FOLDER = "rules"
_LAST = "last-rules.toml"
_NAME = re.compile(r"\w[\w '’&+()・-]*")
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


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


def saved_names(home: Path) -> list[str]:
    return list(_files(home))


def saved_rules(home: Path) -> dict[str, Rules]:
    """By name. A file that cannot be read is left out here, and explained by `find_rules`."""
    found = {}
    for name, path in _files(home).items():
        with suppress(BadFile):
            found[name] = read_rules(path)
    return found


def find_rules(home: Path, name: str) -> Rules:
    """The preset or the saved rules of this name. Raises `Refusal`."""
    if fold(name) in PRESETS:
        return PRESETS[fold(name)]
    path = _file_of(home, name)
    return read_rules(path) if path else rules_named(name, saved_rules(home))


def is_saved(home: Path, name: str) -> bool:
    return _file_of(home, name) is not None


def save_rules(home: Path, name: str, rules: Rules) -> Path:
    """Keep the rules under this name, in place of any that had it. Raises `Refusal`."""
    path = _file_of(home, name) or home / _FOLDER / f"{_checked(name)}.toml"
    _write(path, rules)
    return path


def last_rules(home: Path) -> Rules | None:
    """None if nothing has been played yet, or if the file has been damaged."""
    try:
        return read_rules(home / _LAST)
    except BadFile:
        return None


def remember_last_rules(home: Path, rules: Rules) -> None:
    """Raises `DiskError`."""
    if last_rules(home) != rules:
        _write(home / _LAST, rules)


def _names_a_file(text: str) -> bool:
    """A preset's name wins, so that a stray file cannot change what `classic` means."""
    if fold(text) in PRESETS:
        return False
    return any(mark in text for mark in "./\\") or os.path.isfile(text)


def _files(home: Path) -> dict[str, Path]:
    """Only names that could have been saved here, so that each is safe to show."""
    files = (path for path in disk.listing(home / _FOLDER) if path.suffix.lower() == ".toml")
    paths = {normalize("NFC", path.stem): path for path in files}
    names = (name for name in paths if _NAME.fullmatch(name) and fold(name) not in PRESETS)
    return {name: paths[name] for name in sorted(names, key=fold)}


def _file_of(home: Path, name: str) -> Path | None:
    return next((path for known, path in _files(home).items() if fold(known) == fold(name)), None)


def _checked(name: str) -> str:
    name = " ".join(normalize("NFC", name).split())
    if len(name) > LONGEST_NAME or not _NAME.fullmatch(name):
        reason = Phrase(
            "Rules cannot be called {name}. Use up to {longest} letters, digits and spaces.",
            name=quoted(name),
            longest=LONGEST_NAME,
        )
        raise Refusal(reason)
    if preset_for(name) or key_for(name) in OPTIONS or _WINDOWS_DEVICES.fullmatch(fold(name)):
        raise Refusal(Phrase("{name} already means something. Choose another name.", name=name))
    return name


def _write(path: Path, rules: Rules) -> None:
    disk.make_folder(path.parent)
    disk.write_whole(path, short_toml(rules).encode())
