"""Rounds on bad Wi-Fi, which should bring no pause, no void and no change of host.

    python -m benchmarks.bad_wifi [ROUNDS]

Three installed programs and a bot play with `--json`. They meet on `benchmarks.switch`, a
switch in user space, since not every kernel has netem. It delays each frame by 20 to 300 ms and
loses 2% of them, so TCP's own retransmission is part of the test. Every 5 to 15 s it also holds one
machine's frames for 1 to 3 s. A round takes some two minutes, nearly all of it spent waiting.

The baseline is how often `benchmarks.heartbeat`, with its fixed timeout, gives up on a machine.
"""

import sys
import time
from random import Random

from benchmarks.heartbeat import watch
from benchmarks.lan import private_lan
from benchmarks.report import within
from benchmarks.switch import slow_machines

PEOPLE = 3
DELAY = (0.02, 0.3)
LOSS = 0.02
STALL = (1.0, 3.0)
BETWEEN_STALLS = (5.0, 15.0)


def unplanned_hosts(person) -> int:
    """Changes of host between a round's deal and its result, when no hand-over is due."""
    changes, in_round, host = 0, False, None
    for event in person.all("round", "result", "void", "table"):
        if event["event"] == "table":
            changes += in_round and event["host"] != host
            host = event["host"]
        else:
            in_round = event["event"] == "round"
    return changes


def main(rounds: int) -> int:
    random, stalls, began = Random(1), 0, time.monotonic()
    with private_lan() as party:
        machines = slow_machines(party, PEOPLE, DELAY, LOSS)
        people = party.seat(machines, "--rounds", rounds, "--level", "easy", by_address=True)
        _, watcher = watch(party, *machines[:2])
        while not all(person.ended for person in people):
            due = time.monotonic() + random.uniform(*BETWEEN_STALLS)
            party.wait(lambda due=due: time.monotonic() >= due, acting=people)
            random.choice(machines).stall(random.uniform(*STALL))
            stalls += 1
    results = min(len(person.all("result")) for person in people)
    pauses, voids = (sum(len(it.all(kind)) for it in people) for kind in ("paused", "void"))
    print(f"{results} rounds in {(time.monotonic() - began) / 60:.1f} min, with {stalls} stalls")
    upsets = pauses + voids + max(map(unplanned_hosts, people))
    calm = within("pauses, voids and changes of host", upsets, len(watcher.all("lost")), 0, "")
    return int(not calm or results < rounds)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 3))
