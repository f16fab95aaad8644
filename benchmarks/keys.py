"""From a key to its picture, in the installed program on a pseudo-terminal.

The baseline is a bare prompt-toolkit screen of the same size: one window of plain text over one
input line. The two take turns, key for key. Then keys are timed while `hard` bots think without a
pause, while seven seats deal, play and audit without one, while four programs prove and check deal
after deal, and while the coach reviews a round. Last, an idle table is watched.

Name some of `rest`, `bots`, `deals`, `proofs`, `review` and `idle` to run only those.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import pexpect

from benchmarks.curve import report
from tests.installed.programs import DAIFUGO, environment
from tests.installed.terminal.program import Program

LIMIT = 1.5
BUSY_LIMIT = 0.050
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
    return time.perf_counter() - began


def _cyrillic(at: int) -> str:
    """A letter that nothing else on the screen could be taken for."""
    return chr(ord("а") + at % 30)


def at_rest(size: tuple[int, int]) -> tuple[float, float]:
    with (
        running("solo", "--name", "Uo", "--pace", "0", size=size) as table,
        running(size=size, command=(sys.executable, "-c", BARE)) as bare,
    ):
        table.see("Enter Play")
        bare.see("bare")
        drain(table, 5)  # banners come and go
        ours, theirs = [], []
        for at, key in enumerate(LAP * LAPS):
            ours.append(time_key(table, key))
            drain(table, 0.01)
            letter = _cyrillic(at)
            theirs.append(time_key(bare, letter, letter.encode()))
            if at % 16 == 15:
                bare.press("\x15")
            drain(bare, 0.01)
    return median(ours), median(theirs)


def _time_typing(table: Program) -> list[float]:
    times = []
    for at in range(BUSY_KEYS):
        if at % 20 == 0:
            table.press("\x15say ")
        drain(table, 0.023)
        letter = _cyrillic(at)
        times.append(time_key(table, letter, letter.encode()))
    return times


def while_busy(*arguments: str) -> list[float]:
    with running("solo", "--name", "Uo", "--pace", "0", "--autoplay", *arguments) as table:
        table.see("round ")
        return _time_typing(table)


def while_proving() -> list[float]:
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
        table.until(lambda: re.search(r"round \d+ +✓", table.lines[0]), "a proven deal")
        times = _time_typing(table)
        table.press("\x0c")  # the timed frames were not kept, so have the screen drawn anew
        table.until(lambda: re.search(r"round (?!1 )\d", table.lines[0]), "a second deal")
    return times


def while_reviewing() -> list[float]:
    """The keys that open the review count too, as they load the coach."""
    with running("solo", "--name", "Uo", "--pace", "0", "--level", "easy") as table:
        while table.see("Enter Play", "Enter Results", "Results of round") == "Enter Play":
            table.press("tab")
            table.until(lambda: table.lines[-3][3] != " ")
            table.press("enter")
            table.until(lambda: table.lines[-3][3] == " ")
        table.see("Results of round")
        times = []
        for _ in range(BUSY_KEYS // 40):
            table.press("review")
            drain(table, 0.1)
            times.append(time_key(table, "\r", b"Going"))
            for _ in range(20):
                drain(table, 0.023)
                times.append(time_key(table, "\x1b[B", b"\x1b[0m"))
            times.append(time_key(table, "q"))
    return times


def idle_bytes() -> int:
    with running("solo", "--name", "Uo", "--pace", "0") as table:
        table.see("Enter Play")
        drain(table, 10)
        table.child.send("\x1b[<35;10;10M\x1b[<35;20;12M")  # the mouse moves
        return drain(table, IDLE)


LOADS: dict[str, tuple[str, Callable[[], list[float]]]] = {
    "bots": ("bots think", lambda: while_busy("--level", "hard")),
    "deals": ("deals run", lambda: while_busy("--level", "easy", "--bots", "6")),
    "proofs": ("deals are proven", while_proving),
    "review": ("the coach reviews", while_reviewing),
}


def main(parts: Sequence[str]) -> int:
    held = []
    if "rest" in parts:
        held += [report(f"key at {size[0]}x{size[1]}", *at_rest(size), LIMIT) for size in SIZES]
    for what, measure in (LOADS[part] for part in parts if part in LOADS):
        times = measure()
        middle, worst = median(times), max(times)
        high = quantiles(times, n=100, method="inclusive")[98]
        print(
            f"key while {what}: median {middle * 1000:.1f} ms, 99th percentile"
            f" {high * 1000:.1f} ms, worst {worst * 1000:.1f} ms (limit {BUSY_LIMIT * 1000:.0f} ms)"
        )
        held.append(worst <= BUSY_LIMIT)
    if "idle" in parts:
        count = idle_bytes()
        print(f"idle for {IDLE:.0f} s: {count} bytes written (limit 0)")
        held.append(count == 0)
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ("rest", *LOADS, "idle")))
