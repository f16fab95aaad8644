"""What phones cost: a tap's time, the laptop's memory, the page's size, and the start without them.

The installed program shows the table on a full screen, and seven phones play at it from another
network namespace. They make the page's calls and draw nothing. A tap is timed until the six others
have the view with its move. Each is followed by one through `benchmarks.phones_relay`, with views
of the same size, so that both meet the same load. Half-way, each phone takes a hint. That loads
NumPy and the bots' search, so the peak memory is given both before and after.

The page is set against its own size when compressed. The start is `daifugo solo` up to its table:
the time that Python reports for importing anything of the phones', against all of its imports.
"""

import asyncio
import compileall
import gzip
import json
import os
import re
import statistics
import sys
import time
from contextlib import closing
from pathlib import Path

import aiohttp

import cli
import daifugo
import net
from benchmarks.lan import private_lan
from benchmarks.phones_relay import PORT
from benchmarks.report import within
from cli.frontends.phones.server import PAGE
from tests.cli.frontends.phones.phone import Phone, dealt, next_to_move
from tests.installed.lan.players import NAMES, peak_memory
from tests.installed.phones.browsers import inside
from tests.installed.terminal.program import DAIFUGO, Program

RATIO_LIMIT, TIME_LIMIT, SLOW_LIMIT = 3, 0.05, 0.15
"""A median tap must be within either of the first two."""
MEMORY_LIMIT, HINTED_LIMIT, PAGE_LIMIT = 90e6, 100e6, 150
START_LIMIT = 0.02
"""As a share of all the imports."""
TAPS, STARTS = 300, 5
REST = 0.05
RELAY = Path(__file__).with_name("phones_relay.py")


class KeptAlive(Phone):
    """Like a browser, it uses its connections again."""

    def __init__(self, http: aiohttp.ClientSession, url: str) -> None:
        super().__init__(url)
        self._http = http

    async def post(self, path: str, body: object) -> tuple[int, bytes]:
        origin = f"http://{self.address}"
        headers = {"Origin": origin, "Authorization": f"Bearer {self.token}"}
        async with self._http.post(f"{origin}/{path}", json=body, headers=headers) as response:
            return response.status, await response.read()


async def timed(mover: Phone, tap: dict[str, object], phones: list[Phone]) -> float:
    async def shown(phone: Phone) -> float:
        last_line = phone.view["log"][-1]["number"]
        while phone.view["log"][-1]["number"] == last_line:
            await phone.call("view", after=phone.view["version"])
        return time.perf_counter()

    await asyncio.gather(*(phone.look() for phone in phones if phone is not mover))
    others = [asyncio.create_task(shown(phone)) for phone in phones if phone is not mover]
    await asyncio.sleep(REST)
    start = time.perf_counter()
    await mover.call("input", **tap)
    return max(await asyncio.gather(*others)) - start


async def play(screen: Program, host: str) -> tuple[list[float], list[float], int]:
    """Our times, the relay's, and the peak memory before the first hint."""
    address = re.search(rf"{host}:\d+", screen.text)[0]
    code = re.search(r"Code: (\d+ \d+)", screen.text)[1]
    # A program whose terminal is not read would block.
    asyncio.get_running_loop().add_reader(screen, os.read, screen.fileno(), 65536)
    ours, bare = [], []
    async with aiohttp.ClientSession() as http:
        phones = [await KeptAlive(http, f"{address}/#{code}").join(name) for name in NAMES]
        relayed = [KeptAlive(http, f"{host}:{PORT}") for _ in phones]
        screen.enter("start")
        await dealt(phones)
        unhinted = set(phones)
        while len(ours) < TAPS:
            if (mover := await next_to_move(phones)) is None:
                for phone in phones:
                    await phone.press("Ready")
                await dealt(phones)
                continue
            if len(ours) <= TAPS // 2:
                memory = peak_memory(screen.child.pid)
            elif mover in unhinted:
                unhinted.remove(mover)
                await mover.press("Hint")
                await mover.until(lambda view: view["note"]["tone"] == "moment")
            tap = await mover.choose_a_move()
            if "Exchange" in mover.view["prompt"]:  # An early gift shows on no other phone.
                await mover.call("input", **tap)
                continue
            ours.append(await timed(mover, tap, phones))
            tap["size"] = len(json.dumps(mover.view, ensure_ascii=False, separators=(",", ":")))
            bare.append(await timed(relayed[0], tap, relayed))
    return ours, bare, memory


def imports_until_the_table(folder: Path) -> tuple[float, float]:
    """Seconds for the phones' modules, and for all."""
    command = ("sh", "-c", f'exec {DAIFUGO} "$@" 2>imports', "sh")
    arguments = ("solo", "--name", "Uo")
    folder.mkdir()
    with closing(Program(folder, *arguments, command=command, PYTHONPROFILEIMPORTTIME="1")) as solo:
        solo.see("Bot ")
    imports = re.findall(r"(\d+) \|[ \d]+\| +(\S+)", (folder / "imports").read_text())
    of_phones = (int(took) for took, name in imports if re.search("phones|aiohttp|segno", name))
    return sum(of_phones) / 1e6, sum(int(took) for took, _ in imports) / 1e6


def main() -> int:
    for package in (cli, net, daifugo):  # as pip does when it installs them
        compileall.compile_dir(package.__path__[0], quiet=1)
    with private_lan() as party:
        laptop, pocket = party.network.machine(), party.network.machine()
        relay = party.run("relay", laptop, sys.executable, RELAY)
        party.wait(lambda: relay.events)
        command = laptop.command(*laptop.daifugo, "new", "--phones", "--watch", "--name", "Laptop")
        on_the_lan = {"DAIFUGO_INTERFACE": laptop.host, "DAIFUGO_MDNS": ""}
        with closing(Program(party.folder, command=command, **on_the_lan)) as screen:
            screen.see("Code: ")
            with inside(pocket):
                *times, memory = asyncio.run(play(screen, laptop.host))
            hinted, least = peak_memory(screen.child.pid), peak_memory(relay.process.pid)
        starts = sorted(imports_until_the_table(party.folder / str(n)) for n in range(STARTS))
    ours, bare = map(statistics.median, times)
    slow = (statistics.quantiles(each, n=100)[-1] for each in times)
    page = b"".join(path.read_bytes() for path in PAGE.iterdir())
    unused, total = starts[STARTS // 2]
    held = [
        within("a tap, median", ours, bare, max(TIME_LIMIT, round(RATIO_LIMIT * bare, 3))),
        within("a tap, 99th percentile", *slow, SLOW_LIMIT),
        within("memory with seven phones", memory, least, MEMORY_LIMIT, "MB"),
        within("memory after their hints", hinted, least, HINTED_LIMIT, "MB"),
        within("the page, in KB", len(page) / 1e3, len(gzip.compress(page)) / 1e3, PAGE_LIMIT, ""),
        within("imports for phones that are off", unused, total, round(START_LIMIT * total, 3)),
    ]
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
