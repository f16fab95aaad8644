"""A person's preferences, and the settings file that keeps them."""

import sys
from dataclasses import dataclass, fields, replace
from datetime import date
from pathlib import Path
from typing import Any
from unicodedata import normalize

from cli.args.arguments import Options
from cli.args.usage import LONGEST_PACE, THEMES, read_date
from cli.config.tomlfile import Setting, read_settings, toml_value
from cli.i18n import LANGUAGES, Style, Voice, choose_language
from daifugo.bots.levels import LEVELS
from net.storage import disk
from net.wire.names import check_name

_FILE = "settings.toml"
_HEADING = "# Daifugo writes this file anew whenever a setting is changed in the game."


@dataclass(frozen=True, slots=True)
class Preferences:
    name: str | None = None
    lang: str | None = None
    """None follows the system's language."""
    theme: str = "auto"
    ascii: bool = False
    emoji: bool = True
    four_colours: bool = False
    mouse: bool = True
    bell: bool = True
    pace: float = 0.8
    level: str = "normal"
    auto_pass: bool = False
    season_start: date | None = None
    """The season counts the matches from this day on."""

    @property
    def voice(self) -> Voice:
        return Voice(choose_language(self.lang), Style.ASCII if self.ascii else Style.SYMBOLS)


_KEYS = tuple(field.name for field in fields(Preferences))


def home_folder(options: Options) -> Path:
    if options.home is not None:
        return options.home
    from platformdirs import user_data_path

    home = user_data_path("daifugo", appauthor=False)
    if sys.platform == "darwin" and disk.is_absent(home):
        # Before 4.6, platformdirs ignored XDG_DATA_HOME here. An upgrade must not hide that folder.
        earlier = Path.home() / "Library/Application Support/daifugo"
        return home if disk.is_absent(earlier) else earlier
    return home


def preferences_for(options: Options) -> Preferences:
    """From the settings file, with the command line overriding it. Raises `Refusal`."""
    given = {key: value for key in _KEYS if (value := getattr(options, key, None)) is not None}
    return replace(Preferences(**remembered(home_folder(options))), **given)


def remembered(folder: Path) -> dict[str, Any]:
    path = folder / _FILE
    if disk.is_absent(disk.followed(path)):
        return {}
    return {key: _value(setting) for key, setting in read_settings(path, _KEYS).items()}


def remember(folder: Path, **changes: object) -> None:
    """Change these settings, and keep the rest as the file has them now. None forgets one."""
    before = remembered(folder)
    values = {key: value for key, value in {**before, **changes}.items() if value is not None}
    if values != before:
        lines = [
            _HEADING,
            *(f"{key} = {toml_value(values[key])}" for key in _KEYS if key in values),
        ]
        disk.make_folder(folder)
        disk.write_whole(folder / _FILE, "\n".join([*lines, ""]).encode())


def _value(setting: Setting) -> object:
    match setting.key:
        case "name":
            # An invisible name that an earlier release kept must not stop every command.
            return setting.read_by(lambda text: check_name(normalize("NFC", text.strip())))
        case "season_start":
            return setting.read_by(read_date)
        case "lang":
            return setting.as_choice(LANGUAGES)
        case "theme":
            return setting.as_choice(THEMES)
        case "level":
            return setting.as_choice(LEVELS)
        case "pace":
            return setting.as_number(0, LONGEST_PACE)
    return setting.as_bool()
