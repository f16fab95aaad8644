"""Make the README's picture of a phone: `sudo .venv/bin/python -m docs.phone_picture`.

Chromium shows the real page at a staged table. It needs what the browser tests need, and Roboto.
"""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw

from daifugo import Game
from tests.cli.frontends.phones import scenes
from tests.installed.phones.stage import SIZES, studio

SCALE, BEZEL, CORNER = 1.5, 14, 30
SMOOTHING = 4
CLEAR = 255
HANDS = (
    "3H 6S 7D 10C QH KD KC 2H JK",
    "4D 4C 3S 5S 7S 8H QS AS",
    "9D 9H 3D 5H 6D 8D KH AH 2S",
    "3C 4S 5D 6C 7C 9C AD",
    "JS JH 4H 5C 8C 10H QC",
)
"""Clockwise from the player who is shown."""


def rounded(size: tuple[int, int], radius: int) -> Image.Image:
    mask = Image.new("L", (size[0] * SMOOTHING, size[1] * SMOOTHING))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), radius * SMOOTHING, fill=255)
    return mask.reduce(SMOOTHING)


def main() -> None:
    earlier = scenes.dealt(len(HANDS))
    hands = [HANDS[(seat - earlier.me) % len(HANDS)] for seat in range(len(HANDS))]
    game = Game(earlier.game.rules, hands, (earlier.me + 1) % len(HANDS))
    table = scenes.StagedGuest(game, earlier.lineup, earlier.results)
    with studio() as (stage, page):
        page.resize(*SIZES["small"], SCALE)
        page.open(stage.url)
        stage.show(page, table.play("4D 4C", "9D 9H", "pass", "JS JH").picking("KC/0", "KD/0"))
        page.settle()
        screen = Image.open(BytesIO(page.driver.get_screenshot_as_png()))
    phone = Image.new("RGB", (screen.width + 2 * BEZEL, screen.height + 2 * BEZEL), "#2b2d31")
    phone.paste(screen, (BEZEL, BEZEL), rounded(screen.size, CORNER))
    # A palette makes the file much smaller. Its last colour is for the corners.
    phone = phone.quantize(palette=phone.quantize(CLEAR, kmeans=3))
    phone.putpalette([*phone.getpalette()[: 3 * CLEAR], 0, 0, 0])
    phone.paste(CLEAR, mask=rounded(phone.size, CORNER + BEZEL).point(lambda it: it < 128, "1"))
    phone.save(Path(__file__).with_name("phone.png"), optimize=True, transparency=CLEAR)


if __name__ == "__main__":
    main()
