"""The baseline of the benchmarks of faults: the plainest way to notice that a machine has gone.

One process sends a byte over TCP at each of Raft's heartbeats. The other says `lost` when the link
closes, or has been silent for Raft's shortest election timeout. Nobody is elected.
"""

import json
import socket
import sys
import time
from typing import Any


def watch(party: Any, watched: Any, watching: Any) -> tuple[Any, Any]:
    """Start both processes, on these two machines."""
    from net.raft.timers import ELECTION_TIMEOUT, HEARTBEAT

    heart = party.run("heart", watched, sys.executable, __file__, HEARTBEAT)
    party.wait(lambda: heart.events)
    where = watched.host, heart.last("listening", "port")
    watcher = party.run("watcher", watching, sys.executable, __file__, ELECTION_TIMEOUT[0], *where)
    party.wait(lambda: watcher.events)
    return heart, watcher


def say(event: str, **fields: object) -> None:
    print(json.dumps({"event": event, **fields}), flush=True)


def beat(interval: float) -> None:
    server = socket.create_server(("", 0))
    say("listening", port=server.getsockname()[1])
    link, _ = server.accept()
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    while link.send(b"."):
        time.sleep(interval)


def listen(patience: float, host: str, port: int) -> None:
    link = socket.create_connection((host, port))
    say("linked")
    while link.recv(4096):
        link.settimeout(patience)
        try:
            link.recv(1, socket.MSG_PEEK)
        except TimeoutError:
            say("lost")
        link.settimeout(None)
    say("lost")


if __name__ == "__main__":
    if sys.argv[2:]:
        listen(float(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
    else:
        beat(float(sys.argv[1]))
