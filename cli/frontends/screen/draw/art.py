"""The armchair, the cactus, the trophy and the title, as pictures."""

from collections.abc import Sequence

from cli.frontends.screen.draw.cards import CardFace, CardSize, Shade, draw_card
from cli.frontends.screen.toolkit.canvas import SUIT_INKS, Area

Picture = Sequence[tuple[str, str, str]]
"""Each row in half blocks, the same in ASCII, and its ink."""

WIDTH, HEIGHT = 13, 5

ARMCHAIR: Picture = (
    ("  ▄███████▄  ", "   .-----.   ", "gold"),
    ("  █████████  ", "  | . . . |  ", "gold"),
    ("██▄▀▀▀▀▀▀▀▄██", "(_)_______(_)", "gold"),
    ("█████████████", " |_________| ", "gold"),
    (" ▀▀       ▀▀ ", "  U       U  ", "wood"),
)
CACTUS: Picture = (
    ("     ▄█▄ ▄   ", "      _  _   ", "leaf"),
    ("   █ ███▄█   ", "   _ | |/ |  ", "leaf"),
    ("   ▀▀███     ", "  | \\|  _/   ", "leaf"),
    ("   ▄▄███▄▄   ", "   \\_  |_    ", "leaf"),
    ("    █████    ", "   \\_____/   ", "wood"),
)
TROPHY: Picture = (
    ("▄▄▄███████▄▄▄", "  _.=====._  ", "gold"),
    ("█▄ ███████ ▄█", " (_|  1  |_) ", "gold"),
    (" ▀▀▀█████▀▀▀ ", "    \\   /    ", "gold"),
    ("     ▄█▄     ", "     ) (     ", "gold"),
    ("   ███████   ", "   [_____]   ", "wood"),
)


def draw_picture(area: Area, picture: Picture) -> None:
    for y, (blocks, plain, ink) in enumerate(picture):
        area.put(0, y, plain if area.theme.ascii else blocks, ink)


def draw_title(area: Area, size: CardSize) -> None:
    draw_word(area, "DAIFUGO", size)


def draw_word(area: Area, letters: Sequence[str], size: CardSize) -> None:
    """A word dealt as a hand of cards, in the middle of the area."""
    hand = area.middle(len(letters) * size.step - 1 + area.theme.mono, size)
    for at, letter in enumerate(letters):
        place = area.part(hand.x - area.x + at * size.step, hand.y - area.y, size.step, size)
        pip = "♠♥♣♦"[at % 4]
        face = CardFace(letter, "" if area.theme.ascii else pip, SUIT_INKS.get(pip, ""))
        if letter != " ":
            draw_card(place, face, Shade.PLAIN)
