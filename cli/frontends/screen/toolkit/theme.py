"""What this terminal can show, and what this person prefers: language, colours and symbols."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from prompt_toolkit.output import ColorDepth

from cli.i18n import Style, Voice, choose_language

if TYPE_CHECKING:
    from cli.config.settings import Preferences

Palette = Literal["dark", "light", "either", "mono"]

# Each symbol becomes one character, so the layout is the same in ASCII.
TO_ASCII = str.maketrans(
    "♠♥♦♣★▶▲▮█▌░─┄│┆╭╮╰╯←→↑↓‹›·…✓✗⌂●○▔▁▂▃▄▅▆▇▀−–—“”‘’×",
    'SHDC*>^|##/-.|:++++<>^v<>-~+x@*o-_.,-=+*"---""\'\'x',
)


@dataclass(frozen=True)
class Theme:
    palette: Palette = "either"
    ascii: bool = False
    emoji: bool = True
    true_colour: bool = False
    language: str = "en"

    @classmethod
    def choose(cls, preferences: "Preferences", environ: Mapping[str, str]) -> "Theme":
        # The Linux console has too few colours and too few glyphs.
        console = environ.get("TERM", "").startswith(("linux", "vt", "ansi"))
        palette: Palette
        if environ.get("NO_COLOR") or console:
            palette = "mono"
        elif preferences.theme == "auto":
            background = environ.get("COLORFGBG", "").rpartition(";")[2]
            known: dict[str, Palette] = {"0": "dark", "8": "dark", "7": "light", "15": "light"}
            palette = known.get(background, "either")
        else:
            palette = "dark" if preferences.theme == "dark" else "light"
        ascii = preferences.ascii or console
        true_colour = environ.get("COLORTERM") in ("truecolor", "24bit") or "WT_SESSION" in environ
        language = choose_language(preferences.lang, environ=environ)
        return cls(palette, ascii, preferences.emoji and not ascii, true_colour, language)

    @cached_property
    def voice(self) -> Voice:
        return Voice(self.language, Style.ASCII if self.ascii else Style.SYMBOLS)

    @property
    def mono(self) -> bool:
        return self.palette == "mono"

    @property
    def depth(self) -> ColorDepth:
        if self.mono:
            return ColorDepth.DEPTH_1_BIT
        return ColorDepth.DEPTH_24_BIT if self.true_colour else ColorDepth.DEPTH_8_BIT
