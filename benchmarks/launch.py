"""From starting `daifugo` to its first screen, against importing prompt-toolkit alone.

Both are new processes on a pseudo-terminal, started in turns. The pair with the median ratio is
reported, so that a machine whose speed drifts slows both sides alike.

`daifugo solo` is timed twice. Its first screen is a title page. By the time of its table it has
also loaded the engine and the node, made a key and founded a match on disk.
"""

import compileall
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import cli
import daifugo
import net
from benchmarks.report import within_ratio
from tests.installed.terminal.program import DAIFUGO, Program

RUNS = 15
BARE = (sys.executable, "-c", "import prompt_toolkit; print('Imported')")
SOLO = (DAIFUGO, "solo", "--name", "Uo")
SCREENS = {
    "the name question": ((DAIFUGO,), b"What", 2),
    "the home screen": ((DAIFUGO, "--name", "Uo"), b"Learn", 2),
    "solo's first screen": (SOLO, b"Setting", 2),
    "solo's table": (SOLO, b"Bot ", 5),
}


def seconds_until(command: tuple[str, ...], word: bytes) -> float:
    with tempfile.TemporaryDirectory() as home:
        began, seen = time.perf_counter(), b""
        environ = {"DAIFUGO_HOME": "", "HOME": home}  # A player's home is looked up, not given.
        with closing(Program(Path(home), command=command, **environ)) as program:
            while word not in seen:
                seen += program.child.read_nonblocking(65536, 30)
            return time.perf_counter() - began


def measure(command: tuple[str, ...], word: bytes) -> tuple[float, float]:
    runs = [(seconds_until(command, word), seconds_until(BARE, b"Imported")) for _ in range(RUNS)]
    return sorted(runs, key=lambda pair: pair[0] / pair[1])[RUNS // 2]


def main() -> int:
    for package in (cli, net, daifugo):  # as pip does when it installs them
        compileall.compile_dir(package.__path__[0], quiet=1)
    held = [
        within_ratio(what, *measure(command, word), limit)
        for what, (command, word, limit) in SCREENS.items()
    ]
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
