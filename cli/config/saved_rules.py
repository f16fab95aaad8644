"""House rules kept in the home folder: those saved by name, and the last ones played.

Each is an ordinary rule file, so a family can edit it, delete it or send it to a friend.
"""

import re
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from cli.config.rule_files import read_rules, short_toml
from cli.config.rule_input import rules_named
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
