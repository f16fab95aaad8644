"""An Ethernet switch that delays and loses frames, since not every kernel has netem.

It is a process in a network namespace of its own, and holds the far end of each machine's tap
device. A frame never overtakes an earlier one between the same two machines. A line `PORT SECONDS`
on its standard input holds all frames to and from that port for so long.
"""

import fcntl
import json
import os
import random
import select
import struct
import sys
import time
from collections import defaultdict, deque
from contextlib import suppress
from typing import Any

TUNSETIFF, TAP_WITHOUT_HEADER = 0x400454CA, 0x1002
STDIN = 0


def slow_machines(
    party: Any, count: int, delay: tuple[float, float], loss: float = 0.0
) -> list[Any]:
    """Machines between which each frame takes from `delay[0]` to `delay[1]` seconds.

    Each has a `stall(seconds)`.
    """
    place = party.network.machine(online=False)
    switch = party.run(f"switch-{place.pid}", place, sys.executable, __file__, count, *delay, loss)
    party.wait(lambda: switch.events)
    machines = [party.network.machine(online=False) for _ in range(count)]
    for port, machine in enumerate(machines):
        place.ip(f"link set tap{port} netns {machine.pid} name eth0")
        machine.move_to(port + 1)
        machine.ip("link set eth0 up")
        machine.stall = lambda seconds, port=port: switch.type(f"{port} {seconds}")
    return machines


def open_tap(name: str) -> int:
    tap = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(tap, TUNSETIFF, struct.pack("16sH", name.encode(), TAP_WITHOUT_HEADER))
    return tap


def forward(taps: list[int], shortest: float, longest: float, loss: float) -> None:
    queues: defaultdict[tuple[int, int], deque[tuple[float, bytes]]] = defaultdict(deque)
    tap_of: dict[bytes, int] = {}
    stalled_until = dict.fromkeys(taps, 0.0)
    while True:
        due = min((queue[0][0] for queue in queues.values() if queue), default=None)
        patience = None if due is None else max(due - time.monotonic(), 0)
        for tap in select.select([STDIN, *taps], [], [], patience)[0]:
            if tap == STDIN:
                for port, seconds in map(bytes.split, os.read(STDIN, 4096).splitlines()):
                    stalled_until[taps[int(port)]] = time.monotonic() + float(seconds)
                continue
            frame = os.read(tap, 2048)
            receiver, tap_of[frame[6:12]] = frame[:6], tap
            for other in [tap_of[receiver]] if receiver in tap_of else taps:
                if other != tap and random.random() >= loss:
                    start = max(time.monotonic(), stalled_until[tap], stalled_until[other])
                    queues[tap, other].append((start + random.uniform(shortest, longest), frame))
        for (_, tap), queue in queues.items():
            while queue and queue[0][0] <= time.monotonic():
                with suppress(OSError):  # That machine's interface is not up yet.
                    os.write(tap, queue.popleft()[1])


if __name__ == "__main__":
    ports = [open_tap(f"tap{port}") for port in range(int(sys.argv[1]))]
    print(json.dumps({"event": "switching"}), flush=True)
    forward(ports, *map(float, sys.argv[2:]))
