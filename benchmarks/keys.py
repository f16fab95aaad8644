"""From a key to its picture, in the installed program on a pseudo-terminal.

The baseline is a bare prompt-toolkit screen of the same size: one window of plain text over one
input line. The two take turns, key for key. At rest the medians are compared. Under each load it is
the slowest key that counts. Last, an idle table is watched, and must write nothing.

Name some of `rest`, `bots`, `deals`, `disk`, `proofs`, `review` and `idle` to run only those.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

import pexpect

from benchmarks.report import within, within_ratio
from tests.installed.programs import DAIFUGO, environment
from tests.installed.terminal.program import Program

LIMIT = 2
BUSY_LIMIT = 0.1
SLOW_WRITE = 0.5
SIZES = ((80, 24), (120, 36))
LAPS, BUSY_KEYS, IDLE = 20, 400, 3.0
# Arrows and Space, Tab, a typed move and a word of chat. Ctrl-U clears the line.
LAP = ("\x1b[C", " ", "\x1b[C", "\t", "\t", "\x15", "q", "d", "\x15", *"say hi", "\x15")
BARE = """
import os
from prompt_toolkit import Application
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.widgets import TextArea
columns, rows = os.get_terminal_size()
text = Window(FormattedTextControl("\\n".join([("bare " * columns)[:columns]] * (rows - 1))))
line = TextArea(multiline=False)
layout = Layout(HSplit([text, line]), line)
Application(layout, full_screen=True, max_render_postpone_time=None).run()
"""
ON_A_SLOW_DISK = f"""
import sys, time
from cli.__main__ import launch
from net.storage.store import Store
write = Store.write
Store.write = lambda *values: time.sleep({SLOW_WRITE}) or write(*values)
sys.exit(launch())
"""
SOLO = ("solo", "--name", "Uo", "--pace", "0")
MY_TURN = ("Enter Play", "Enter Pass")

Times = list[tuple[float, float]]
"""For each key, our time and the bare screen's."""


@contextmanager
def running(*arguments: str, **options: Any) -> Iterator[Program]:
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Program(Path(home), *arguments, **options)) as program,
    ):
        yield program


def drain(program: Program, seconds: float) -> int:
    """Read for this long, and return how many bytes came."""
    count, deadline = 0, time.perf_counter() + seconds
    while (left := deadline - time.perf_counter()) > 0:
        try:
            count += len(program.child.read_nonblocking(65536, left))
        except pexpect.TIMEOUT:
            break
    return count


def time_key(program: Program, key: str, shows: bytes = b"\x1b[?25h") -> float:
    """A frame is written at once, and ends by showing the cursor."""
    began, seen = time.perf_counter(), b""
    program.child.send(key)
    while shows not in seen:
        seen += program.child.read_nonblocking(65536, 10)
        assert time.perf_counter() < began + 10, f"the key {key!r} was never shown"
    return time.perf_counter() - began


@contextmanager
def bare_screen(size: tuple[int, int] = SIZES[0]) -> Iterator[Callable[[], float]]:
    """Gives a function that times one key there."""
    with running(size=size, command=(sys.executable, "-c", BARE)) as bare:
        bare.see("bare")
        yield partial(next, typing(bare, "\x15", 0.01))


def typing(program: Program, new_line: str, pause: float) -> Iterator[float]:
    """Times Cyrillic letters, since nothing else on the screen could be taken for one."""
    letters = cycle("абвгдежзийклмнопрстуф")
    while True:
        program.press(new_line)
        for letter in islice(letters, 20):  # A letter over the same one would not be drawn.
            drain(program, pause)
            yield time_key(program, letter, letter.encode())


def at_rest(size: tuple[int, int]) -> Times:
    with running(*SOLO, size=size) as table, bare_screen(size) as bare_key:
        table.see(*MY_TURN)
        drain(table, 5)  # Banners come and go.
        times = []
        for key in LAP * LAPS:
            drain(table, 0.01)
            times.append((time_key(table, key), bare_key()))
    return times


def chatting(table: Program) -> Times:
    with bare_screen() as bare_key:
        keys = islice(typing(table, "\x15say ", 0.013), BUSY_KEYS)
        return [(ours, bare_key()) for ours in keys]


def while_busy(*arguments: str, **options: Any) -> Times:
    with running(*SOLO, "--autoplay", *arguments, **options) as table:
        table.see("round ")
        return chatting(table)


def while_proving() -> Times:
    """The guests stand for other computers, so they run at the lowest priority."""
    playing = ("--pace", "0", "--autoplay", "--level", "easy")
    with ExitStack() as stack:
        table = stack.enter_context(running("new", "--name", "Uo", "--start-at", "4", *playing))
        table.see("daifugo join 127")
        address = re.findall(r"daifugo join (127\S+)", table.text)[0]
        for name in ("Kyo", "Tohru", "Yuki"):
            home = stack.enter_context(tempfile.TemporaryDirectory())
            guest = subprocess.Popen(
                [DAIFUGO, "join", address, "--json", "--name", name, *playing],
                env=environment(home),
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                preexec_fn=lambda: os.nice(19),
            )
            stack.enter_context(guest)
            stack.callback(guest.kill)
        table.see("round ")
        times = chatting(table)
        table.press("\x0c")  # The timed frames were not kept, so have the screen drawn anew.
        table.until(lambda: re.search(r"round (?!1\b)\d", table.lines[0]), "a second deal")
    return times


def while_reviewing() -> Times:
    """The keys that open the review count too, as they load the coach."""
    with running(*SOLO, "--level", "easy") as table, bare_screen() as bare_key:
        while table.see(*MY_TURN, "Results of round") in MY_TURN:
            table.press("tab")
            table.until(lambda: table.lines[-3][3] != " ")
            table.press("enter")
            table.until(lambda: table.lines[-3][3] == " ")
        table.see("Results of round")
        times = []
        for _ in range(BUSY_KEYS // 40):
            table.press("review")
            drain(table, 0.1)
            times.append((time_key(table, "\r", b"Going"), bare_key()))
            for _ in range(20):
                drain(table, 0.013)
                times.append((time_key(table, "\x1b[B", b"\x1b[0m"), bare_key()))
            times.append((time_key(table, "q"), bare_key()))
    return times


def idle_bytes() -> tuple[int, int]:
    with running(*SOLO) as table, running(command=(sys.executable, "-c", BARE)) as bare:
        table.see(*MY_TURN)
        drain(table, 10)
        drain(bare, 1)
        table.child.send("\x1b[<35;10;10M\x1b[<35;20;12M")  # The mouse moves.
        return drain(table, IDLE), drain(bare, 0.1)


TWELVE = ("--level", "easy", "--bots", "11", "--rule", "decks=2")
SLOWED = (sys.executable, "-c", ON_A_SLOW_DISK)
LOADS: dict[str, tuple[str, Callable[[], Times]]] = {
    "bots": ("hard bots think", partial(while_busy, "--level", "hard")),
    "deals": ("12 seats deal and play", partial(while_busy, *TWELVE)),
    "disk": (f"a write takes {SLOW_WRITE} s", partial(while_busy, command=SLOWED)),
    "proofs": ("deals are proven", while_proving),
    "review": ("the coach reviews", while_reviewing),
}


def main(parts: Sequence[str]) -> int:
    held = []
    for size in SIZES if "rest" in parts else ():
        medians = map(median, zip(*at_rest(size), strict=True))
        held.append(within_ratio(f"a key at {size[0]}x{size[1]}, median", *medians, LIMIT))
    for load, measure in (LOADS[part] for part in parts if part in LOADS):
        slowest = map(max, zip(*measure(), strict=True))
        held.append(within(f"slowest key while {load}", *slowest, BUSY_LIMIT))
    if "idle" in parts:
        held.append(within(f"bytes written in {IDLE:g} s of rest", *idle_bytes(), 0, ""))
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ("rest", *LOADS, "idle")))
