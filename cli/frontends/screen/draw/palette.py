"""The colours of every ink and surface.

Text is written in an ink on a surface, and every such pair has a contrast of 4.5:1 or more. No
colour has that on both white and dark grey, so the page is left unpainted only where the
terminal's background is known.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from prompt_toolkit.styles import Style

from cli.frontends.screen.toolkit.theme import Palette

SERIES = ("gold", "chat", "red", "good", "joker", "clay", "faint")
"""An ink for each line of a chart."""
INKS = (*SERIES, "backs", "strong")


class Surface(NamedTuple):
    text: str
    background: str
    inks: Mapping[str, str] = {}
    """An ink that is not here has the text's colour."""


_ON_DARK = {
    "faint": "#9e9e9e",
    "gold": "#ffd75f",
    "red": "#ff8787",
    "good": "#5fd787",
    "chat": "#87d7ff",
    "backs": "#5f87d7",
    "joker": "#d7afff",
    "clay": "#ffaf5f",
}
_ON_LIGHT = {
    "faint": "#626262",
    "gold": "#875f00",
    "red": "#d70000",
    "good": "#005f00",
    "chat": "#005faf",
    "backs": "#005faf",
    "joker": "#8700af",
    "clay": "#af5f00",
}
_ON_PAINT = {
    "faint": "#afd7c3",
    "gold": "#ffd75f",
    "red": "#ffc7c7",
    "good": "#afffaf",
    "chat": "#afd7ff",
    "backs": "#afd7ff",
    "joker": "#e7c7ff",
    "clay": "#ffd7af",
}
_ON_CARD = {"red": "#d70000", "good": "#007a00", "chat": "#0050d7", "joker": "#8700af"}
_ON_GOLD = {"red": "#af0000", "good": "#005f00", "chat": "#005faf", "joker": "#8700af"}
_ON_GREY = {"red": "#5f0000", "good": "#002f00", "chat": "#000087", "joker": "#5f005f"}

_PAGES = {
    "dark": Surface("", "", _ON_DARK),
    "light": Surface("", "", _ON_LIGHT),
    "either": Surface("#e4e4e4", "#121212", _ON_DARK),
}
# A surface comes after any that it can lie on.
_SURFACES = {
    "felt": Surface("#ffffff", "#14604e", _ON_PAINT),
    "revolt": Surface("#ffffff", "#7d1a28", _ON_PAINT | {"faint": "#e7bfbf"}),
    "rail": Surface("#eeeeee", "#1b2e29", _ON_DARK | {"faint": "#9fb5ad", "backs": "#87afff"}),
    "panel": Surface("#ffffff", "#303030", _ON_DARK | {"faint": "#bcbcbc", "backs": "#87afff"}),
    "lit": Surface("#1c1c1c", "#ffd75f", _ON_GOLD | {"faint": "#4e4e4e", "backs": "#005faf"}),
    "news": Surface("#ffffff", "#5f00af", _ON_PAINT),
    "alarm": Surface("#ffffff", "#d70000"),
    "button": Surface("#ffffff", "#4e4e4e", _ON_PAINT),
    "face": Surface("#121212", "#ffffff", _ON_CARD),
    "picked": Surface("#121212", "#ffe9a8", _ON_GOLD),
    "dull": Surface("#1c1c1c", "#a8a8a8", _ON_GREY),
    "back": Surface("#d7e7ff", "#1f3f9f"),
    "paper": Surface("#000000", "#ffffff"),
}
_EXTRAS = {
    **dict.fromkeys(("strong", "gold", "lit", "news", "alarm", "face", "picked"), "bold"),
    "lit faint": "nobold",
    "leaf": "#5fd75f",
    "wood": "#d7875f",
}
"""Weights, and the colours that only pictures have."""

# Each terminal has its own idea of the sixteen, so only pairs that are far apart in all of them
# are used. That makes the felt blue. Nothing is bold, which many would draw as another colour.
_ON_BLUE = {
    "strong": "ansiwhite",
    "gold": "ansibrightyellow",
    "good": "ansibrightgreen",
    "chat": "ansibrightcyan",
    "backs": "ansicyan",
    "clay": "ansiyellow",
}
_ON_BLACK = _ON_BLUE | {"red": "ansibrightred", "joker": "ansibrightmagenta", "faint": "ansigray"}
_ON_WHITE = {"red": "ansired", "good": "ansimagenta", "chat": "ansiblue", "joker": "ansimagenta"}
_SIXTEEN = {
    "": Surface("ansigray", "ansiblack", _ON_BLACK),
    "felt": Surface("ansiwhite", "ansiblue", _ON_BLUE | {"faint": "ansigray"}),
    "revolt": Surface("ansiwhite", "ansired", {"gold": "ansibrightyellow"}),
    "rail": Surface("ansiwhite", "ansiblack", _ON_BLACK),
    "panel": Surface("ansiwhite", "ansiblack", _ON_BLACK),
    "lit": Surface("ansiblack", "ansibrightyellow", {"red": "ansired", "chat": "ansiblue"}),
    "news": Surface("ansiwhite", "ansimagenta"),
    "alarm": Surface("ansiwhite", "ansired"),
    "button": Surface("ansiblack", "ansigray", {"gold": "ansiblue"}),
    "face": Surface("ansiblack", "ansiwhite", _ON_WHITE),
    "picked": Surface("ansiblack", "ansibrightyellow", {"red": "ansired", "chat": "ansiblue"}),
    "dull": Surface("ansiblack", "ansibrightblack"),
    "back": Surface("ansiblack", "ansicyan"),
    "paper": Surface("ansiblack", "ansiwhite"),
}
_SIXTEEN_EXTRAS = {"leaf": "ansigreen", "wood": "ansiyellow"}
_MONO = {
    "strong": "bold",
    "gold": "bold",
    "faint": "dim",
    "lit": "reverse bold",
    "lit faint": "nodim",
    "news": "reverse bold",
    "alarm": "reverse bold",
    "button": "reverse",
    "button faint": "nodim",
    "face": "bold",
    "picked": "bold",
    "dull": "dim",
    "paper": "reverse",
}


def surfaces_of(palette: Palette) -> Mapping[str, Surface]:
    """The page is the surface with no name."""
    return _SIXTEEN if palette == "sixteen" else {"": _PAGES[palette], **_SURFACES}


@cache
def style_for(palette: Palette, four_colours: bool = False) -> Style:
    if palette == "mono":
        return Style.from_dict(_MONO)
    extras = _SIXTEEN_EXTRAS if palette == "sixteen" else _EXTRAS
    return Style([*_colours(surfaces_of(palette), four_colours), *extras.items()])


def _colours(surfaces: Mapping[str, Surface], four_colours: bool) -> Iterator[tuple[str, str]]:
    suits = {"diamonds": "chat", "clubs": "good"} if four_colours else {"diamonds": "red"}
    inks = {ink: ink for ink in INKS} | {"hearts": "red"} | suits
    for name, (text, background, colours) in surfaces.items():
        if background:
            yield name, f"{text} bg:{background}"
            yield f"{name}-edge", background
        for ink, like in inks.items():
            yield f"{name} {ink}", colours.get(like, text)
