"""How soon an open table appears, confirmed over TCP, against zeroconf's own browser seeing it.

Each try is a new process on another machine. Both clocks start with only asyncio loaded, so each
time includes importing zeroconf, and ours includes importing our own code too.
"""

import asyncio
import statistics
import sys
import time

TRIES = 7
LIMIT = 0.5
QUIET = 1.5
"""Between tries: a responder holds back an answer that it has just given."""


async def ours() -> float:
    start = time.perf_counter()
    from net.lan.discovery.browser import Browser

    async with Browser() as browser:
        assert await browser.wait_for(bool, 10)
        return time.perf_counter() - start


async def bare() -> float:
    start = time.perf_counter()
    from zeroconf import DNSQuestionType
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncZeroconf

    seen = asyncio.Event()
    async with (
        AsyncZeroconf() as mdns,
        AsyncServiceBrowser(
            mdns.zeroconf,
            "_daifugo._tcp.local.",
            handlers=[lambda **_: seen.set()],
            question_type=DNSQuestionType.QM,
        ),
    ):
        await seen.wait()
        return time.perf_counter() - start


def main() -> int:
    from benchmarks.lan import private_lan
    from benchmarks.report import within

    times: dict[str, list[float]] = {"ours": [], "bare": []}
    with private_lan() as party:
        founder = party.daifugo("Uo", party.network.machine(), "new")
        party.wait(lambda: founder.host)
        visitor = party.network.machine()
        for _ in range(TRIES):
            for which, taken in times.items():
                party.idle(QUIET)
                taken.append(float(visitor.run(sys.executable, "-m", __spec__.name, which)))
    held = [
        within(f"a table appears, {name}", pick(times["ours"]), pick(times["bare"]), LIMIT, "s")
        for name, pick in (("median", statistics.median), ("slowest", max))
    ]
    return int(not all(held))


if __name__ == "__main__":
    if sys.argv[1:]:
        print(asyncio.run({"ours": ours, "bare": bare}[sys.argv[1]]()))
    else:
        sys.exit(main())
