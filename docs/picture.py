"""Make the README's picture from the real program: `python docs/picture.py`.

It plays a solo match in a pseudo-terminal until there is a handsome moment in a later round, and
paints what the terminal then shows. It needs pexpect, pyte, Pillow and DejaVu Sans Mono, and
uses Noto Color Emoji and Noto Sans CJK where they are installed.
"""

import os
import sys
import tempfile
from functools import cache
from pathlib import Path

import pexpect
import pyte
from PIL import Image, ImageDraw, ImageFont
from wcwidth import wcwidth

COLUMNS, ROWS = 120, 36
DARK, LIGHT = ("#e4e4e4", "#141817"), ("#1c1c1c", "#ffffff")
CELL_WIDTH, CELL_HEIGHT, MARGIN = 12, 24, 16

# Terminals draw these themselves, so that they meet: the share of the cell's height that is filled.
BLOCKS = {
    "▀": (0, 0.5),
    "▔": (0, 0.125),
    **{block: (1 - eighths / 8, 1) for eighths, block in enumerate("▁▂▃▄▅▆▇█", 1)},
}


@cache
def font(name, size):
    try:
        return ImageFont.truetype(name, size)
    except OSError:
        return None


def paint(screen, colours=DARK):
    size = screen.columns * CELL_WIDTH + 2 * MARGIN, screen.lines * CELL_HEIGHT + 2 * MARGIN
    image = Image.new("RGB", size, colours[1])
    pen, letters = ImageDraw.Draw(image), []
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            ink, paper = (
                default if colour == "default" else f"#{colour}"
                for colour, default in zip((cell.fg, cell.bg), colours, strict=True)
            )
            ink, paper = (paper, ink) if cell.reverse else (ink, paper)
            x, y = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
            pen.rectangle((x, y, x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1), paper)
            if cell.data in BLOCKS:
                top, bottom = (y + round(share * CELL_HEIGHT) for share in BLOCKS[cell.data])
                pen.rectangle((x, top, x + CELL_WIDTH - 1, bottom - 1), ink)
            elif cell.data.strip():
                letters.append((x, y, cell, ink))
    for x, y, cell, ink in letters:
        write(image, pen, x, y, cell, ink)
    return image


def write(image, pen, x, y, cell, ink):
    letter, weight = cell.data[0], "Bold" if cell.bold else "Regular"
    if letter >= "\U0001f000" and (emoji := font("NotoColorEmoji.ttf", 109)):
        tile = Image.new("RGBA", (136, 128))
        ImageDraw.Draw(tile).text((0, 0), letter, font=emoji, embedded_color=True)
        tile = tile.resize((2 * CELL_WIDTH, CELL_HEIGHT - 1), Image.Resampling.LANCZOS)
        image.paste(tile, (x, y), tile)
        return
    face = font(f"NotoSansCJK-{weight}.ttc", 21) if wcwidth(letter) > 1 else None
    face = face or font("DejaVuSansMono-Bold.ttf" if cell.bold else "DejaVuSansMono.ttf", 20)
    pen.text((x, y + 19), cell.data, ink, face, anchor="ls")


def settle(program, stream, quiet):
    """Read until the program has shown nothing new for so many seconds."""
    try:
        while True:
            stream.feed(program.read_nonblocking(65536, timeout=quiet))
    except pexpect.TIMEOUT:
        return


def handsome(lines):
    """Titles have been won, nobody is out, and a good hand can beat the set on the pile."""
    text, held = "\n".join(lines), lines[-10].count("▄ ")
    playable = lines[-4].count("▔ ")
    wanted = ("Poor Man", "or more of a kind above")
    return (
        all(words in text for words in wanted) and held >= 8 and playable >= 3 and "#" not in text
    )


def photograph(home):
    arguments = ["solo", "--name", "Hanajima", "--table", "Kitchen", "--bots", "4", "--pace", "0"]
    environ = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
    environ["COLORFGBG"] = "15;0"
    environ.pop("NO_COLOR", None)
    program = pexpect.spawn(
        str(Path(sys.executable).with_name("daifugo")),
        [*arguments, "--home", home, "--lang", "en", "--theme", "dark"],
        env=environ,
        dimensions=(ROWS, COLUMNS),
    )
    screen = pyte.Screen(COLUMNS, ROWS)
    stream = pyte.ByteStream(screen)
    while not handsome(lines := screen.display):
        if "Enter" in lines[-3]:
            program.send("\t\r")
        settle(program, stream, 0.1)
    program.send("\t")
    settle(program, stream, 4)  # for the banners to pass
    program.sendintr()
    program.expect(pexpect.EOF)
    return screen


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        paint(photograph(scratch)).save(Path(__file__).with_name("table.png"), optimize=True)
