"""From losing the host until all four other nodes name the same new one, in mid-round.

The baseline is `benchmarks.heartbeat` on the same machines, which only has to notice the loss.
The lost host is restarted each time. Had its cable only been put back, the others would rightly
take the gap for a stall of bad Wi-Fi, and wait longer the next time.
"""

import statistics
import sys
import time

from benchmarks.heartbeat import watch
from benchmarks.lan import private_lan
from benchmarks.report import within
from tests.installed.lan.players import agree_on_a_host, host_and_rest

TRIES = 8
LIMITS = {"a killed host": 1.0, "a pulled cable": 2.5}
CALM = 1.5


def main() -> int:
    held = []
    with private_lan() as party:
        people = party.seat([party.network.machine() for _ in range(5)])
        party.play_into_round(people)
        for fault, limit in LIMITS.items():
            ours, bare = [], []
            for attempt in range(TRIES):
                host, rest = host_and_rest(people)
                heart, watcher = watch(party, host.machine, rest[0].machine)
                party.idle(CALM + attempt / TRIES)  # So as to strike at any point of a heartbeat.
                start = time.perf_counter()
                if fault == "a killed host":
                    party.kill(host, heart)
                else:
                    host.machine.pull_cable()
                party.wait(lambda rest=rest: agree_on_a_host(rest))
                ours.append(time.perf_counter() - start)
                party.wait(lambda it=watcher, start=start: it.times[-1] > start)
                bare.append(watcher.times[-1] - start)
                party.kill(host, heart, watcher)
                host.machine.mend_cable()
                people = [*rest, party.come_back(host)]
                party.wait(lambda people=people: agree_on_a_host(people))
            for name, pick in (("median", statistics.median), ("slowest", max)):
                held.append(within(f"{fault}, {name}", pick(ours), pick(bare), limit, "s"))
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
