"""One of our bots against four of another program, on the UECda contest's own server.

    python -m benchmarks.bots.contest SERVER CONFIG OPPONENT [--folder DIR] [--bot BOT] [--games N]

SERVER and OPPONENT are built programs, and CONFIG is the kit's tndhms.cfg. The opponents run in
DIR, where the champion looks for its weights. The server listens on every interface, and seeds its
deals from the clock, so no two runs are the same. For Linux and macOS.
"""

import argparse
import os
import re
import subprocess
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import mean, stdev
from tempfile import TemporaryDirectory

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from cli.uecda.connection import ServerConnection, ServerFault
from cli.uecda.contest import play_contest
from cli.uecda.tracking import RULES
from daifugo import Bot

HOST, PORT = "127.0.0.1", 42485
BLOCK = 20
"""Places carry over, so the standard error comes from blocks of so many games."""


def configured(config: Path, games: int) -> bytes:
    text = config.read_bytes()
    quiet = {"WINDOW_TYPE": "console", "GRAPH_WINDOW": "none", "FLAG_LOGGER": "no"}
    for key, value in {**quiet, "GAME_NUMBER": games}.items():
        text = re.sub(f"(?m)^{key}.*".encode(), f"{key} {value}".encode(), text)
    return text


def connect() -> ServerConnection:
    for _ in range(100):
        try:
            return ServerConnection.open(HOST, PORT)
        except ServerFault:
            time.sleep(0.1)
    return ServerConnection.open(HOST, PORT)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name in ("server", "config", "opponent"):
        parser.add_argument(name, type=lambda path: Path(path).resolve())
    parser.add_argument("--folder", type=Path)
    parser.add_argument("--bot", default="normal")
    parser.add_argument("--games", type=int, default=2000)
    options = parser.parse_args()
    with ExitStack() as held:
        scratch = Path(held.enter_context(TemporaryDirectory()))

        def start(*command: object, folder: Path = scratch) -> subprocess.Popen:
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            process = subprocess.Popen([*map(str, command)], cwd=folder, **quiet)
            held.callback(process.kill)
            return process

        (scratch / "tndhms.cfg").write_bytes(configured(options.config, options.games))
        start(options.server, "-p", PORT)
        server = held.enter_context(closing(connect()))
        player, command = server.greet(options.bot), (options.opponent, "-h", HOST, "-p", PORT)
        opponents = [start(*command, folder=options.folder or scratch) for _ in range(4)]
        result = play_contest(server, player, Bot(options.bot, 1).choose)
        used = [os.wait4(opponent.pid, 0)[2] for opponent in opponents]
    points = [RULES.points[place] for place in result.places]
    blocks = [mean(points[at : at + BLOCK]) for at in range(0, len(points) - BLOCK + 1, BLOCK)]
    theirs = mean(usage.ru_utime + usage.ru_stime for usage in used)
    print(
        f"{options.bot} against four of {options.opponent.name}, {result.games} games"
        f" ({result.games - len(points)} decided by lots are left out):\n"
        f"  {mean(points):.2f} ± {stdev(blocks) / len(blocks) ** 0.5:.2f} points a game, where par"
        f" is 3; {result.refused} plays refused\n"
        f"  {1000 * result.seconds / result.moves:.1f} ms of the processor a move;"
        f" {result.seconds / result.games:.3f} s a game, {result.seconds / theirs:.2f} times an"
        " opponent's"
    )


if __name__ == "__main__":
    main()
