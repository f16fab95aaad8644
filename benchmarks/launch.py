"""From starting `daifugo` to its first screen, against importing prompt-toolkit and zeroconf.

Both are new processes on a pseudo-terminal, started in turns. The medians are compared.
"""

import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.curve import report
from tests.screen.program import DAIFUGO, Program

LIMIT = 1.5
RUNS = 15
BARE = (sys.executable, "-c", "import prompt_toolkit, zeroconf; print('Imported')")
SCREENS = {
    "the name question": ((DAIFUGO,), b"What"),
    "the home screen": ((DAIFUGO, "--name", "Uo"), b"Learn"),
    "a solo table": ((DAIFUGO, "solo", "--name", "Uo"), b"Help"),
}


def seconds_until(command: tuple[str, ...], word: bytes) -> float:
    with tempfile.TemporaryDirectory() as home:
        began, seen = time.perf_counter(), b""
        with closing(Program(Path(home), command=command)) as program:
            while word not in seen:
                seen += program.child.read_nonblocking(65536, 30)
            return time.perf_counter() - began


def main() -> int:
    held = []
    for what, (command, word) in SCREENS.items():
        runs = [
            (seconds_until(command, word), seconds_until(BARE, b"Imported")) for _ in range(RUNS)
        ]
        ours, bare = map(median, zip(*runs, strict=True))
        held.append(report(f"launch to {what}", ours, bare, LIMIT))
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
