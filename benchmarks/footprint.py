"""A node's peak memory, and its share of a core while the table waits for someone to move.

Seven people sit at the table, and the host has the full-screen client on a pseudo-terminal. The
baseline is a Python that has imported the same libraries and runs an empty asyncio loop.
"""

import sys
import time
from pathlib import Path

import pexpect

from benchmarks.lan import private_lan
from benchmarks.report import within
from tests.installed.lan.players import NAMES, environment, peak_memory

MEMORY_LIMIT = 80e6
CPU_LIMIT = 0.04
IDLE = 15
BARE = """
import asyncio, msgpack, msgspec, nacl.bindings, prompt_toolkit, sqlite3, zeroconf.asyncio
asyncio.run(asyncio.Event().wait())
"""


def cpu_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def main() -> int:
    with private_lan() as party:
        machine = party.network.machine()
        words = machine.command(*machine.daifugo, "new", "--start-at", 7, "--name", NAMES[0])
        env = {**environment(party.folder / "host"), "TERM": "xterm-256color"}
        with pexpect.spawn(words[0], words[1:], env=env, dimensions=(24, 80)) as screen:

            def look(seconds: float) -> None:
                end = time.monotonic() + seconds
                while time.monotonic() < end:
                    party.idle(0.2)
                    screen.expect([pexpect.TIMEOUT], timeout=0.05)

            bare = party.run("bare", machine, sys.executable, "-c", BARE)
            guests = [party.daifugo(name, party.network.machine(), "join") for name in NAMES[1:]]
            while not all(guest.all("turn") for guest in guests):
                look(1)
            look(5)
            assert guests[0].host == NAMES[0]
            pids = (screen.pid, guests[0].process.pid, bare.process.pid)
            before, start = [cpu_seconds(pid) for pid in pids], time.monotonic()
            look(IDLE)
            share = 1 / (time.monotonic() - start)
            cpu = [(cpu_seconds(pid) - was) * share for pid, was in zip(pids, before, strict=True)]
            memory = [peak_memory(pid) for pid in pids]
    held = []
    for which, who in enumerate(("host, full screen", "guest, --json")):
        held.append(within(f"memory: {who}", memory[which], memory[-1], MEMORY_LIMIT, "MB"))
        held.append(within(f"idle CPU: {who}", cpu[which], cpu[-1], CPU_LIMIT, "%"))
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
