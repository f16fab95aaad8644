"""From the last `ready` until every hand is shown, after 5 s of reading the results.

The next deal is made while people read, so the baseline is the same table when nobody reads.
Twelve seats play with two decks, and seven with one.

One laptop with eleven guests is really run, on a real disk; `benchmarks.phones` times the way from
there to a phone. Separate machines would have to share this one's cores, so `benchmarks.wait_model`
gives each a core of its own in simulated time, with 30 ms of delay each way.

A key waits for the event loop, so the loop's longest turn during these deals is given too.
"""

import asyncio
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.report import within
from benchmarks.wait_model import Room
from cli.app.launch import Launcher
from cli.args.arguments import Options
from daifugo import Bot, Rules
from daifugo.rules.sheets import exact_sheet
from net.api.intents import GetReady, MakeMove
from net.api.snapshot import Phase, Snapshot
from net.protocol.settings import Settings
from net.runtime.participant import Participant

LIMIT, KEY_LIMIT = 1.5, 0.1
READING, DELAY, TICK = 5.0, 0.03, 0.002
READINGS = (0, READING, READING, READING)


class Wait(NamedTuple):
    seconds: float
    longest_turn: float


def settings(seats: int) -> Settings:
    rules = Rules.preset("finnish", decks=1 if seats <= 7 else 2)
    return Settings("Party", exact_sheet(rules), start_at=seats)


def shows_results(number: int, shown: Snapshot) -> bool:
    return shown.phase is Phase.RESULTS and shown.number == number


def shows_a_hand(number: int, shown: Snapshot) -> bool:
    return shown.view is not None and shown.number == number


def modelled(seats: int) -> list[Wait]:
    room, waits = Room(seats, settings(seats), DELAY), []
    for number, reading in enumerate(READINGS, 1):
        room.until(partial(shows_results, number))
        for laptop in room.laptops:
            laptop.longest_turn = 0
        room.idle(reading)
        began = room.now
        for laptop in room.laptops:
            laptop.feed("act", GetReady())
        room.until(partial(shows_a_hand, number + 1))
        waits.append(Wait(room.now - began, max(it.longest_turn for it in room.laptops)))
    return waits


async def on_one_laptop(seats: int, home: Path) -> list[Wait]:
    launcher = Launcher(Options(name="Uo", home=home, pace=0))
    session = await launcher.open(launcher.home.profile("Uo"), settings(seats), None)
    running = asyncio.create_task(session.run())
    people: list[Participant] = [session]

    async def until(holds: Callable[[Snapshot], bool]) -> float:
        """Everyone plays meanwhile. Returns how late the latest timer was."""
        longest = 0.0
        while not all(holds(person.snapshot) for person in people):
            for person in people:
                if (shown := person.snapshot).decision and shown.view:
                    person.act(MakeMove(Bot("easy").choose(shown.view), shown.decision))
            began = time.monotonic()
            await asyncio.sleep(TICK)
            longest = max(longest, time.monotonic() - began - TICK)
            assert not running.done(), running.result()
        return longest

    async def keep_phones_awake() -> None:
        while True:
            for guest in session.guests:
                session.hear_guest(guest)
            await asyncio.sleep(1)

    await until(lambda shown: shown.phase is Phase.LOBBY)
    phones = asyncio.create_task(keep_phones_awake())
    people += [session.guest(session.add_guest(f"Guest {n}")) for n in range(1, seats)]
    waits = []
    for number, reading in enumerate(READINGS, 1):
        await until(partial(shows_results, number))
        end = time.monotonic() + reading
        reading_turn = await until(lambda _, end=end: time.monotonic() >= end)
        began = time.monotonic()
        for person in people:
            person.act(GetReady())
        dealing_turn = await until(partial(shows_a_hand, number + 1))
        waits.append(Wait(time.monotonic() - began, max(reading_turn, dealing_turn)))
    phones.cancel()
    await session.close()
    return waits


def judge(table: str, waits: list[Wait]) -> bool:
    unread, *read = waits
    seconds, turn = map(median, zip(*read, strict=True))
    quick = within(table, seconds, unread.seconds, LIMIT, "s")
    return within("  the loop's longest turn", turn, unread.longest_turn, KEY_LIMIT) and quick


def main() -> int:
    with TemporaryDirectory(dir="/var/tmp") as home:
        held = [judge("12 seats on one laptop", asyncio.run(on_one_laptop(12, Path(home))))]
    held += [judge(f"{seats} machines, modelled", modelled(seats)) for seats in (7, 12)]
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
