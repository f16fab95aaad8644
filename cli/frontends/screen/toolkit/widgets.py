"""What every screen is framed with: the title bar, the row of keys, buttons and dialogs."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cli.frontends.screen.toolkit.canvas import Area, Canvas
from cli.frontends.screen.toolkit.page import Page
from cli.frontends.screen.toolkit.text import cells, fit, wrap
from cli.i18n import Style, Voice, Word
from daifugo.phrase import Phrase

SMALLEST = (40, 14)
LARGEST = (160, 46)
"""In a window larger than this, the page sits in the middle."""


_ARROWS = {"←→": "<- ->", "↑↓": "Up/Dn", "←": "<-", "→": "->", "↑": "Up", "↓": "Down"}


class Key(NamedTuple):
    cap: str | Word
    """What is written on the key, or a word to type."""
    does: object
    """Its label, if it has one."""
    sends: str | None = None
    """The key that a click on it stands for."""


BACK = Key("Esc", Phrase("Back"), "escape")
CHOOSE = Key("Enter", Phrase("Choose"), "enter")
MOVE = Key("↑↓", Phrase("Move"))
SCROLL = Key("↑↓", Phrase("Scroll"), "pagedown")
CHANGE = Key("←→", Phrase("Change"), "right")


def spell_keys(cap: str | Word, voice: Voice) -> str:
    """In ASCII an arrow would look like a letter to press, so it is named instead."""
    cap = voice.show(cap)
    if voice.style is not Style.ASCII:
        return cap
    for arrows, name in _ARROWS.items():
        cap = cap.replace(arrows, name)
    return cap


def draw_page(canvas: Canvas, page: Page[Any]) -> None:
    if canvas.width < SMALLEST[0] or canvas.height < SMALLEST[1]:
        request = Phrase("Make this window larger, or start the game with --plain.")
        canvas.area.paragraph(0, canvas.area.say(request))
    else:
        page.draw(canvas.area.middle(*LARGEST))


def framed(area: Area, title: str, keys: Sequence[Key]) -> Area:
    """Draw a title bar and a row of keys, and return the room between them."""
    title_bar(area).line(0, title, "gold")
    draw_keys(area.row(area.height - 1), keys)
    return area.inset(0, 1)


def title_bar(area: Area) -> Area:
    return area.row(0).paint("button" if area.theme.mono else "rail").inset(1)


def draw_keys(area: Area, keys: Sequence[Key]) -> None:
    """The most useful come first. Those that don't fit are left out, but never the last."""
    shown = [(key, spell_keys(key.cap, area.voice), _label(key, area.voice)) for key in keys]

    def needed(gap: int) -> int:
        return sum(cells(cap) + cells(label) + gap for _, cap, label in shown) - gap + 1

    while len(shown) > 1 and needed(2) > area.width:
        del shown[-2]
    gap = 3 if needed(3) <= area.width else 2
    x = 1
    for key, cap, label in shown:
        start, x = x, area.spans(x, 0, ((cap, "gold"), (label, "faint")))
        if key.sends:
            area.part(start, 0, x - start, 1).clickable(key.sends)
        x += gap


def _label(key: Key, voice: Voice) -> str:
    return f" {voice.show(key.does)}" if key.does else ""


def button_label(key: Key, voice: Voice) -> str:
    return (
        f" {spell_keys(key.cap, voice)}{_label(key, voice)} "
        if key.cap
        else f"{_label(key, voice)} "
    )


def buttons_width(keys: Sequence[Key], voice: Voice) -> int:
    return sum(cells(button_label(key, voice)) + 1 for key in keys)


def draw_buttons(area: Area, x: int, keys: Sequence[Key]) -> None:
    """Draw buttons in a row from `x`. The one that Enter presses is lit."""
    for key in keys:
        ink, cap = (
            ("lit", "faint") if key.cap == "Enter" or key.sends == "enter" else ("button", "gold")
        )
        start, x = x, area.put(x, 0, button_label(key, area.voice), ink)
        area.put(start + 1, 0, spell_keys(key.cap, area.voice), f"{ink} {cap}")
        if key.sends:
            area.part(start, 0, x - start, 1).clickable(key.sends)
        x += 1


def draw_dialog(
    area: Area, title: str, text: str, keys: Sequence[Key], spare_rows: int = 0
) -> Area:
    """A box over the middle of the area, where nothing else can then be clicked.

    Returns the spare rows, which lie between the text and the buttons.
    """
    width, canvas = min(area.width, 64), area.canvas
    rows = [keys] if buttons_width(keys, area.voice) <= width - 3 else [[key] for key in keys]
    lines = wrap(text, width - 4, area.height - len(rows) - spare_rows - 4)
    covered = range(area.y, area.y + area.height)
    canvas.targets = [(place, to) for place, to in canvas.targets if place.y not in covered]
    canvas.caret = None if canvas.caret and canvas.caret[1] in covered else canvas.caret
    # The rows are cleared from edge to edge, so that no half of a sentence shows beside the box.
    band = area.middle(area.width, len(lines) + len(rows) + spare_rows + 4).paint("")
    box = band.middle(width, band.height).paint("panel")
    box.box("gold")
    box.centre(0, f" {fit(title, width - 6)} ", "gold")
    for y, line in enumerate(lines, 2):
        box.centre(y, line)
    for y, row in enumerate(rows, len(lines) + spare_rows + 3):
        draw_buttons(box.row(y), (width - buttons_width(row, area.voice) + 1) // 2, row)
    return box.row(len(lines) + 2, spare_rows).inset(3)


def draw_progress(area: Area, done: int, total: int) -> None:
    width = area.width - 5
    filled = width * done // max(total, 1)
    share = f"{100 * done // max(total, 1):4}%"
    area.spans(0, 0, (("█" * filled, "gold"), ("─" * (width - filled), "faint"), (share, "")))


def countdown(area: Area, until: float) -> str:
    """The seconds that are left. The screen is redrawn as each one passes."""
    left = until - area.canvas.now
    if left > 0:
        area.canvas.expire(area.canvas.now + left % 1 + 0.01)
    return area.say(Phrase("{seconds} s", seconds=int(left) + 1 if left > 0 else 0))


def draw_bar(area: Area, value: int, most: int, ink: str) -> None:
    """A number and its bar, which fills the area when the number is `most`."""
    x = area.put(0, 0, f"{value:{max(3, len(str(most)))}} ", "strong")
    length = -(-(area.width - x) * max(value, 0) // max(most, 1))
    if area.width - x > 4:  # shorter bars would all look alike
        area.put(x, 0, ("#" if area.theme.ascii else "▆") * length, ink)
