"""From Enter to the move showing on all other nodes, against `benchmarks.relay`.

Five installed programs play with `--json` in five network namespaces. After each of their moves
the same machine sends one through five relays, so that both meet the same load. Each node and each
relay syncs twice: for the entry, and for its commit. All share this machine's cores, so the time is
mostly their processor time added up.
"""

import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.lan import private_lan
from benchmarks.report import within, within_ratio
from tests.installed.lan.players import Party, Program

LIMIT, SLOW_LIMIT = 5, 0.1
MOVES = 400
REST = 0.02
RELAY = Path(__file__).with_name("relay.py")


def start_relays(party: Party, people: list[Program]) -> list[Program]:
    def start(person: Program, *host: str) -> Program:
        name = f"relay-{person.name}"
        return party.run(name, person.machine, sys.executable, RELAY, f"{name}.log", *host)

    host = start(people[0])
    party.wait(lambda: host.events)
    relays = [host, *(start(person, host.machine.host) for person in people[1:])]
    party.wait(lambda: len(host.all("linked")) == 4 and all(relay.events for relay in relays))
    return relays


def timed(party: Party, enter: Callable[[], None], others: list[Program]) -> float:
    seen = {other: len(other.events) for other in others}

    def shown(other: Program) -> float | None:
        new = zip(other.events[seen[other] :], other.times[seen[other] :], strict=True)
        return next((when for event, when in new if event["event"] in ("play", "pass")), None)

    start = time.perf_counter()
    enter()
    party.wait(lambda: all(map(shown, others)))
    party.idle(REST)
    return max(map(shown, others)) - start


def main() -> int:
    ours, bare = [], []
    with private_lan() as party:
        people = party.seat([party.network.machine() for _ in range(5)])
        relays = start_relays(party, people)
        while len(ours) < MOVES:
            party.wait(lambda: any(person.moves or person.between_rounds for person in people))
            party.idle(REST)
            seat = next(n for n, each in enumerate(people) if each.moves or each.between_rounds)
            mover, relay = people[seat], relays[seat]
            if mover.between_rounds or mover.last("turn", "action") != "play":
                mover.act()
                continue
            ours.append(timed(party, mover.act, [each for each in people if each is not mover]))
            rest = [each for each in relays if each is not relay]
            bare.append(timed(party, lambda relay=relay: relay.type(len(bare)), rest))
    usual = within_ratio("a move, median", *map(statistics.median, (ours, bare)), LIMIT)
    slow = (statistics.quantiles(times, n=100)[-1] for times in (ours, bare))
    return int(not (within("a move, 99th percentile", *slow, SLOW_LIMIT) and usual))


if __name__ == "__main__":
    sys.exit(main())
