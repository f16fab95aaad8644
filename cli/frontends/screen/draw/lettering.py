"""Letters and pips built of half blocks, to be read from across a room."""

from functools import lru_cache
from unicodedata import combining, normalize

from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.theme import Theme

ROWS = 3
"""The height of a line at scale 1. Of its six dots, a letter leaves the first to an accent."""

_GLYPHS = {
    "A": ".#. #.# ### #.# #.#",
    "B": "##. #.# ##. #.# ##.",
    "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.",
    "E": "### #.. ##. #.. ###",
    "F": "### #.. ##. #.. #..",
    "G": ".### #... #.## #..# .##.",
    "H": "#.# #.# ### #.# #.#",
    "I": "# # # # #",
    "J": "..# ..# ..# #.# .#.",
    "K": "#.# #.# ##. #.# #.#",
    "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "##. #.# ##. #.. #..",
    "Q": ".##. #..# #..# #.#. .#.#",
    "R": "##. #.# ##. #.# #.#",
    "S": ".## #.. .#. ..# ##.",
    "T": "### .#. .#. .#. .#.",
    "U": "#.# #.# #.# #.# ###",
    "V": "#...# #...# .#.#. .#.#. ..#..",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#.# #.# .#. #.# #.#",
    "Y": "#.# #.# .#. .#. .#.",
    "Z": "### ..# .#. #.. ###",
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# .#. .#.",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    " ": ". . . . .",
    "-": ".. .. ## .. ..",
    "'": "# # . . .",
    ".": ". . . . #",
    "…": "... ... ... ... #.#",
    "#": ".#.#. ##### .#.#. ##### .#.#.",
    "▶": "#.. ##. ### ##. #..",
    "♠": "...#... ..###.. .#####. ####### ##.#.## ...#...",
    "♥": ".##.##. ####### ####### .#####. ..###.. ...#...",
    "♦": "...#... ..###.. .#####. .#####. ..###.. ...#...",
    "♣": "..###.. ..###.. ##.#.## ####### ##.#.## ...#...",
    "★": "...#... ..###.. ####### .#####. .##.##. .#...#.",
}
_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def can_letter(text: str, scale: int, theme: Theme) -> bool:
    """ASCII has no half blocks, and only at an even scale are none needed."""
    known = all(_glyph(letter) for letter in text.upper())
    return known and scale > 0 and not (theme.ascii and scale % 2)


def width_of(text: str, scale: int) -> int:
    return len(_lines(text, scale)[0])


def draw_letters(area: Area, text: str, scale: int, ink: str, raised: bool = False) -> None:
    """`raised` letters have no accents, and leave their spare dot below them."""
    for row, line in enumerate(_lines(text, scale, raised)):
        area.put(0, row, line, ink)


@lru_cache(maxsize=256)
def _lines(text: str, scale: int, raised: bool = False) -> tuple[str, ...]:
    dots = [".".join(parts) for parts in zip(*map(_glyph, text.upper()), strict=True)]
    dots = dots[raised:] + dots[:raised]
    scaled = ["".join(dot * scale for dot in row) for row in dots for _ in range(scale)]
    return tuple(
        "".join(_BLOCKS[above + below] for above, below in zip(*scaled[at : at + 2], strict=True))
        for at in range(0, len(scaled), 2)
    )


@lru_cache(maxsize=256)
def _glyph(letter: str) -> tuple[str, ...]:
    """Six rows of dots, or none for a letter that this font lacks."""
    parts = normalize("NFD", letter)
    base, marks = parts[0], parts[1:]
    if base not in _GLYPHS or not all(map(combining, marks)):
        return ()
    rows = _GLYPHS[base].split()
    width = len(rows[0])
    if "\u0308" in marks and width > 2:
        accent = f"#{'.' * (width - 2)}#"
    else:
        accent = ("#" if marks else "").center(width, ".")
    return (accent, *rows)[-2 * ROWS :]
