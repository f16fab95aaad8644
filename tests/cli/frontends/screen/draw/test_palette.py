"""The colours as a terminal gets them, judged by the contrast ratio of the WCAG."""

import io
import re
from functools import cache

import pytest
from prompt_toolkit.data_structures import Size
from prompt_toolkit.output.vt100 import Vt100_Output
from pyte.graphics import FG_BG_256 as XTERM

from cli.frontends.screen.draw.palette import INKS, style_for, surfaces_of
from cli.frontends.screen.toolkit.theme import Theme
from tests.cli.frontends.screen.draw.test_layout import shown
from tests.cli.frontends.screen.gallery import SCREENS
from tests.cli.frontends.screen.tables import draw, table_of

TERMINALS = {
    "dark": ("e4e4e4", "1e1e1e"),
    "light": ("1c1c1c", "ffffff"),
    "either": ("1c1c1c", "ffffff"),
    "sixteen": ("1c1c1c", "ffffff"),
}
"""For each palette, the text and the background of the terminal that it is judged on."""


def escape(style, theme):
    written = io.StringIO()
    output = Vt100_Output(written, lambda: Size(1, 1), enable_cpr=False)
    attrs = style_for(theme.palette, theme.four_colours).get_attrs_for_style_str(style)
    output.set_attributes(attrs, theme.depth)
    output.flush()
    return written.getvalue()


def colours(style, theme):
    """The text's colour and the background's, in xterm."""
    found, codes = [*TERMINALS[theme.palette]], map(int, re.findall(r"\d+", escape(style, theme)))
    for code in codes:
        if code in (38, 48):
            direct = next(codes) == 2
            colour = bytes(next(codes) for _ in "rgb").hex() if direct else XTERM[next(codes)]
            found[code == 48] = colour
        elif code >= 30:
            found[code // 10 in (4, 10)] = XTERM[code % 10 + 8 * (code >= 90)]
    return found


def luminance(colour):
    parts = [part / 255 for part in bytes.fromhex(colour)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(style, theme):
    dark, light = sorted(map(luminance, colours(style, theme)))
    return (light + 0.05) / (dark + 0.05)


@cache
def styles_of_letters():
    canvases = (shown(name, size) for name in SCREENS for size in ((80, 24), (132, 40)))
    cells = (cell for canvas in canvases for row in canvas.rows for cell in row)
    return {cell.style for cell in cells if cell.char.isalnum() or cell.char in "♠♥♦♣"}


@pytest.mark.parametrize("true_colour", [False, True])
@pytest.mark.parametrize("palette", TERMINALS)
def test_every_ink_stands_out_from_every_surface(palette, true_colour):
    theme = Theme(palette, true_colour=true_colour, four_colours=true_colour)
    pairs = (f"{surface} {ink}" for surface in surfaces_of(palette) for ink in ("", *INKS))
    styles = {" ".join(f"class:{name}" for name in pair.split()) for pair in pairs}
    ratios = {style: contrast(style, theme) for style in styles | styles_of_letters()}
    assert {style: round(ratio, 2) for style, ratio in ratios.items() if ratio < 4.5} == {}


def test_a_terminal_of_sixteen_colours_is_sent_no_others():
    for style in styles_of_letters():
        assert re.fullmatch(r"\x1b\[0;[39][0-7];(4|10)[0-7]m", escape(style, Theme("sixteen")))


@pytest.mark.parametrize("palette", TERMINALS)
@pytest.mark.parametrize(("four_colours", "count"), [(False, 2), (True, 4)])
def test_the_suits_have_two_colours_or_four(palette, four_colours, count):
    theme = Theme(palette, four_colours=four_colours)
    canvas = draw(table_of("4S 5H 6D 7C", "3C", "5C", "8C").page, theme=theme)
    pips = [cell for row in canvas.rows for cell in row if cell.char in tuple("♠♥♦♣")]
    assert len({colours(cell.style, theme)[0] for cell in pips}) == count
