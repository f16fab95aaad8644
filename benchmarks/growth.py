"""Work follows the job: a match at round 300, against the same match at round 30.

    python -m benchmarks.growth [FOLDER]

One person and three `easy` bots play the match once on 127.0.0.1, and its home is copied at both
rounds. That takes most of the time, so it is kept in FOLDER if one is given. Each command is timed
from the start of its process, on both copies in turn, and the medians are compared.

A latecomer is the exception, and has to check the whole log. It joins the shorter match, and its
baseline is `daifugo verify`.
"""

import json
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.deal import curve_seconds
from benchmarks.footprint import cpu_seconds
from benchmarks.report import within_ratio
from tests.installed.lan.players import peak_memory
from tests.installed.programs import Program, run

SHORT, LONG = 30, 300
FLAT = 1.5
REVIEW_LIMIT = 3
"""The coach's own work depends on the cards, which differ from one round to another."""
JOIN_LIMIT = 3
TRIES = 5
HOST = ("--name", "Kyo", "--pace", 0)


def play_until(host: Program, rounds: int) -> list[tuple[float, float]]:
    """Each round's processor time, and that of some curve work as a yardstick just after it."""
    times, began = [], cpu_seconds(host.process.pid)
    while (event := host.next())["event"] != "result" or event["number"] < rounds:
        if event.get("moves"):
            host.send(max(event["moves"], key=lambda move: (move != "pass", len(move.split()))))
        elif event["event"] == "result":
            ended = cpu_seconds(host.process.pid)
            times.append((ended - began, curve_seconds(20)))
            began = ended
            host.send("ready")
    host.send("quit")
    host.process.wait()
    return times


def build(folder: Path) -> None:
    short, long = folder / str(SHORT), folder / str(LONG)
    with Program(short, "new", "--start-at", 1, "--level", "easy", *HOST) as host:
        early = play_until(host, SHORT)
    with Program(shutil.copytree(short, long), "resume", *HOST) as host:
        host.expect("table")
        host.send("ready")
        late = play_until(host, LONG)[-SHORT:]
    speed = median(curve for _, curve in early + late)
    rounds = [speed * median(ours / curve for ours, curve in times) for times in (late, early)]
    (folder / "playing.json").write_text(json.dumps(rounds))


@contextmanager
def resumed(home: Path) -> Iterator[tuple[Program, float]]:
    """A copy of the match, and how long it took to show its table."""
    with TemporaryDirectory() as scratch:
        copy, began = shutil.copytree(home, Path(scratch, "home")), time.perf_counter()
        with Program(copy, "resume", *HOST) as host:
            host.expect("table", lambda event: event["host"])
            yield host, time.perf_counter() - began


def resuming(home: Path) -> float:
    with resumed(home) as (_, seconds):
        return seconds


def memory(home: Path) -> float:
    with resumed(home) as (host, _):
        return peak_memory(host.process.pid)


def joining(home: Path) -> float:
    with resumed(home) as (host, _), TemporaryDirectory() as scratch:
        began = time.perf_counter()
        with Program(scratch, "join", host.events[-1]["address"], "--name", "Uo") as guest:
            guest.expect("table", lambda event: "Uo" in event["players"])
            return time.perf_counter() - began


def command(line: str, home: Path) -> float:
    began = time.perf_counter()
    run(home, *line.split(), check=True, timeout=None)
    return time.perf_counter() - began


JOBS: dict[str, tuple[Callable[[Path], float], float, str]] = {
    "resuming": (resuming, FLAT, "ms"),
    "memory after resuming": (memory, FLAT, "MB"),
    "a review of the last round": (partial(command, "review"), REVIEW_LIMIT, "ms"),
    "a CSV export": (partial(command, "export --format csv"), FLAT, "ms"),
}


def main(folder: Path) -> int:
    if not (folder / "playing.json").exists():
        build(folder)
    short, long = folder / str(SHORT), folder / str(LONG)
    held = [
        within_ratio(
            "a round's processor time", *json.loads((folder / "playing.json").read_text()), FLAT
        )
    ]
    for job, (measure, limit, unit) in JOBS.items():
        pairs = [(measure(long), measure(short)) for _ in range(TRIES)]
        held.append(within_ratio(job, *map(median, zip(*pairs, strict=True)), limit, unit))
    late = joining(short), command("verify", short)
    held.append(within_ratio(f"joining at round {SHORT}, against verify", *late, JOIN_LIMIT, "s"))
    return int(not all(held))


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        sys.exit(main(Path(sys.argv[1] if sys.argv[1:] else temporary)))
