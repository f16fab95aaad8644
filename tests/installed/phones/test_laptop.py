"""The laptop's side: turning phones on, the code on its screen, and coming back after a kill."""

import re
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest
import zxingcpp
from PIL import Image

from cli.frontends.phones.service import USUAL_PORT
from net.lan.sockets import listen
from tests.cli.frontends.phones.phone import Phone, dealt, next_to_move, seat
from tests.installed.programs import run
from tests.installed.terminal.program import Program as Terminal

pytestmark = pytest.mark.slow

QUICK = ("--pace", "0", "--level", "easy")
THEMES = {"dark": ("d0d0d0", "101010"), "light": ("202020", "fafafa")}
_NAMED = {"black": "000000", "white": "c0c0c0", "brightwhite": "ffffff"}


def picture_of(terminal, theme):
    """Its cells as a terminal paints them, but for letters, which are left out."""
    screen, (ink, paper) = terminal.screen, THEMES[theme]
    picture = Image.new("RGB", (screen.columns * 8, screen.lines * 16))
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            front = ink if cell.fg == "default" else _NAMED.get(cell.fg, cell.fg)
            back = paper if cell.bg == "default" else _NAMED.get(cell.bg, cell.bg)
            for top, inked in ((16 * y, "▀█"), (16 * y + 8, "▄█")):
                colour = front if (cell.data in inked) != cell.reverse else back
                is_hex = re.fullmatch("[0-9a-f]{6}", colour)
                picture.paste(f"#{colour}" if is_hex else "grey", (8 * x, top, 8 * x + 8, top + 8))
    return picture


def has_a_port(pid):
    """Only Linux tells."""
    for descriptor in Path(f"/proc/{pid}/fd").glob("*"):
        with suppress(FileNotFoundError):
            inode = re.fullmatch(r"socket:\[(\d+)\]", str(descriptor.readlink()))
            if inode and f" {inode[1]} " in Path(f"/proc/{pid}/net/tcp").read_text():
                return True
    return False


def has_loaded_aiohttp(pid):
    return sys.platform == "linux" and "/aiohttp/" in Path(f"/proc/{pid}/maps").read_text()


def scan(terminal, theme):
    terminal.see("Code: ")
    (code,) = zxingcpp.read_barcodes(picture_of(terminal, theme), try_invert=False)
    return code.text


async def test_play_with_phones_on_the_home_screen_shows_a_code_that_scans_at_80_by_24(tmp_path):
    with closing(Terminal(tmp_path, "--name", "Laptop", "--theme", "dark")) as laptop:
        laptop.click("Play with phones")
        laptop.see("This screen")
        laptop.press("down", "right")
        laptop.click("Open the table")
        url = scan(laptop, "dark")
        assert url.split("/")[2] in laptop.text
        (mika,) = await seat(url, "Mika")
        laptop.see("Mika")
        assert "Laptop" not in [row["person"]["name"] for row in mika.view["board"]["rows"]]


async def test_the_word_phones_opens_the_port_in_mid_round_on_a_light_terminal(tmp_path):
    with closing(Terminal(tmp_path, "solo", "--name", "Laptop", "--theme", "light")) as laptop:
        laptop.see("Round 1")
        pid = laptop.child.pid
        assert not has_a_port(pid) and not has_loaded_aiohttp(pid)
        laptop.enter("phones")
        (mika,) = await seat(scan(laptop, "light"), "Mika")
        assert (has_a_port(pid) and has_loaded_aiohttp(pid)) or sys.platform != "linux"
        assert "next round" in mika.view["note"]["text"]


def test_plain_mode_reads_the_address_and_the_code_out(home):
    said = run(home, "solo", "--plain", "--phones", "--name", "Laptop").stdout
    assert re.search(r"On a phone, open 127\.0\.0\.1:\d+\nCode: \d{3} \d{3}\n", said)
    assert "▀" not in said


def test_a_table_with_no_seat_of_its_own_needs_phones(daifugo):
    assert "--phones" in daifugo("new", "--watch").refused(2)


@pytest.mark.parametrize("again", [("resume",), ("new", "--phones")])
async def test_a_phone_has_the_same_hand_when_a_killed_program_is_started_again(start, again):
    # Keep it off the usual port, which another test could take while the program is down.
    with listen("127.0.0.1", None, USUAL_PORT):
        laptop = start("new", "--phones", "--autoplay", *QUICK)
        (mika,) = phones = await seat(laptop.expect("phones")["url"], "Mika")
    laptop.send("start")
    await dealt(phones)
    hand = (await next_to_move(phones)).hand
    tap = await mika.choose_a_move()
    laptop.kill()
    laptop = start(*again, "--autoplay", *QUICK)
    await mika.until(lambda view: view["myTurn"])
    assert mika.hand == hand and tap["seen"][0] != mika.view["version"][0]
    await mika.move()
    laptop.expect("turn", lambda turn: turn["player"] != "Mika")


async def test_guests_of_two_laptops_play_at_one_table(short_deck, start):
    first = start("new", "--phones", "--watch", "--name", "Ann", *QUICK)
    address, url = first.expect("table")["address"], first.expect("phones")["url"]
    second = start("join", address, "--phones", "--name", "Bob", "--autoplay", *QUICK)
    phones = [
        await Phone(url).join("Mika"),
        await Phone(second.expect("phones")["url"]).join("Ren"),
    ]
    first.expect("table", lambda table: "Ren" in table["players"])
    first.send("start")
    await dealt(phones)
    while mover := await next_to_move(phones):
        await mover.move()
    result = first.expect("result")
    assert result == second.expect("result") and {"Bob", "Mika", "Ren"} <= set(result["order"])
