"""What this terminal can show, and what this person prefers: language, colours and symbols."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from prompt_toolkit.output import ColorDepth

from cli.i18n import Style, Voice, choose_language

if TYPE_CHECKING:
    from cli.config.settings import Preferences

Palette = Literal["dark", "light", "either", "sixteen", "mono"]
"""For a dark or a light background, for an unknown one, for few colours, and for none."""

_FEW_COLOURS = re.compile(r"xterm|screen|tmux|rxvt|linux|cygwin|.*-(8|16|88)?color")
_BACKGROUNDS: dict[str, Palette] = {"0": "dark", "8": "dark", "7": "light", "15": "light"}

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
    four_colours: bool = False

    @classmethod
    def choose(cls, preferences: "Preferences", environ: Mapping[str, str]) -> "Theme":
        depth = _depth(environ)
        palette: Palette
        if depth is ColorDepth.DEPTH_1_BIT:
            palette = "mono"
        elif depth is ColorDepth.DEPTH_4_BIT:
            palette = "sixteen"
        elif preferences.theme == "auto":
            palette = _BACKGROUNDS.get(environ.get("COLORFGBG", "").rpartition(";")[2], "either")
        else:
            palette = "dark" if preferences.theme == "dark" else "light"
        # The Linux console and its elders have too few glyphs.
        ascii = preferences.ascii or bool(re.match(r"linux|vt\d|ansi", environ.get("TERM", "")))
        return cls(
            palette,
            ascii,
            emoji=preferences.emoji and not ascii,
            true_colour=depth is ColorDepth.DEPTH_24_BIT,
            language=choose_language(preferences.lang, environ=environ),
            four_colours=preferences.four_colours,
        )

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
        if self.palette == "sixteen":
            return ColorDepth.DEPTH_4_BIT
        return ColorDepth.DEPTH_24_BIT if self.true_colour else ColorDepth.DEPTH_8_BIT


def _depth(environ: Mapping[str, str]) -> ColorDepth:
    """What the person has asked for, or else what the terminal says of itself."""
    asked, term = environ.get("PROMPT_TOOLKIT_COLOR_DEPTH", ""), environ.get("TERM", "")
    if environ.get("NO_COLOR"):
        return ColorDepth.DEPTH_1_BIT
    if asked in tuple(ColorDepth):
        return ColorDepth(asked)
    if re.match(r"vt\d|ansi", term):
        return ColorDepth.DEPTH_1_BIT
    if environ.get("COLORTERM") in ("truecolor", "24bit") or "WT_SESSION" in environ:
        return ColorDepth.DEPTH_24_BIT
    return ColorDepth.DEPTH_4_BIT if _FEW_COLOURS.fullmatch(term) else ColorDepth.DEPTH_8_BIT
