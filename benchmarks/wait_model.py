"""A table of machines that have one core each, in simulated time, for `benchmarks.wait`.

The nodes and the curve are real. A node's work takes as long in simulated time as it took of this
machine's processor. The event loop and the curve's thread share the core, and the loop goes first.
Encrypting messages and drawing the screen are free.
"""

import heapq
import os
import time
from collections import deque
from collections.abc import Callable
from itertools import count, permutations

from daifugo import Bot
from net.api.intents import MakeMove
from net.api.player_options import PlayerOptions
from net.api.snapshot import Snapshot
from net.deal import deck
from net.node.effects import Effects
from net.node.jobs import Job
from net.node.node import Node
from net.node.saved import Saved
from net.protocol.settings import Settings
from net.wire import crypto
from net.wire.identity import Identity

SYNC = 0.005
"""The time that a disk takes over a write."""
PATIENCE = 600


class Room:
    """The clock, and a network on which every message takes `delay` seconds."""

    def __init__(self, size: int, settings: Settings, delay: float) -> None:
        self.now, self.delay = 0.0, delay
        self._events: list[tuple[float, int, Callable[..., None], tuple[object, ...]]] = []
        self._order = count()
        self._done: dict[Job, tuple[object, float]] = {}
        self.laptops = [Laptop(self, f"Player {number}") for number in range(size)]
        self.by_key = {laptop.key: laptop for laptop in self.laptops}
        self.laptops[0].feed("found", settings)
        for one, other in permutations(self.laptops, 2):
            one.feed("link_up", other.key)

    def after(self, seconds: float, do: Callable[..., None], *values: object) -> None:
        heapq.heappush(self._events, (self.now + seconds, next(self._order), do, values))

    def until(self, holds: Callable[[Snapshot], object]) -> None:
        """Until it holds on every screen."""
        deadline = self.now + PATIENCE
        while not all(holds(laptop.shown) for laptop in self.laptops):
            self.now, _, do, values = heapq.heappop(self._events)
            assert self.now < deadline, "the table is stuck"
            do(*values)

    def idle(self, seconds: float) -> None:
        end = self.now + seconds
        self.after(seconds, lambda: None)
        self.until(lambda _: self.now >= end)

    def result_and_cost(self, job: Job) -> tuple[object, float]:
        """Every node checks the same proofs, and each pays what the first check took."""
        if job not in self._done:
            began = time.process_time()
            self._done[job] = job.run(), time.process_time() - began
        return self._done[job]


class Laptop:
    """It does what `Session` does, and its person moves at once."""

    def __init__(self, room: Room, name: str) -> None:
        identity = Identity(os.urandom(32))
        self.key, self._room = identity.key, room
        self._node = Node(identity, name, Saved(), PlayerOptions(), os.urandom, room.now)
        self.shown = self._node.snapshot()
        self.longest_turn = 0.0
        """Of the event loop. A key would have waited for so long."""
        self._inbox: list[tuple[str, tuple[object, ...]]] = []
        self._jobs: deque[Job] = deque()
        self._job_ends = self._timer_at = 0.0
        self._busy, self._answered = False, None

    def feed(self, method: str, *values: object) -> None:
        self._inbox.append((method, values))
        if not self._busy:
            self._busy = True
            self._room.after(0, self._turn)

    def _turn(self) -> None:
        room, node, (inbox, self._inbox) = self._room, self._node, (self._inbox, [])
        _forget_what_other_nodes_worked_out()
        began = time.process_time()
        for method, values in inbox:
            getattr(node, method)(*values, room.now)
        effects = node.flush()
        used = time.process_time() - began
        self.longest_turn = max(self.longest_turn, used)
        self._job_ends += used
        for job in effects.jobs:
            room.after(used, self._queue, job)
        room.after(used, self._send, effects.take_early_sends())
        room.after(used + SYNC * bool(effects.writes), self._carry_out, effects)

    def _carry_out(self, effects: Effects) -> None:
        room = self._room
        self._send(effects.sends)
        self.shown = shown = self._node.snapshot()
        if shown.view and shown.decision not in (None, self._answered):
            self._answered = shown.decision
            self.feed("act", MakeMove(Bot("easy").choose(shown.view), shown.decision))
        due = max(self._node.deadline, room.now) + 1e-6
        if due < self._timer_at or self._timer_at <= room.now:
            self._timer_at = due
            room.after(due - room.now, self._on_timer, due)
        self._busy = bool(self._inbox)
        if self._busy:
            room.after(0, self._turn)

    def _on_timer(self, due: float) -> None:
        if due == self._timer_at:
            self._timer_at = 0.0
            self.feed("tick")

    def _send(self, sends: list) -> None:
        room = self._room
        for peer, message in sends:
            room.after(room.delay, room.by_key[peer].feed, "receive", self.key, message)

    def _queue(self, job: Job) -> None:
        self._jobs.append(job)
        if len(self._jobs) == 1:
            self._begin_job()

    def _begin_job(self) -> None:
        result, cost = self._room.result_and_cost(self._jobs[0])
        self._job_ends = self._room.now + cost
        self._end_job(result)

    def _end_job(self, result: object) -> None:
        if (left := self._job_ends - self._room.now) > 1e-6:
            self._room.after(left, self._end_job, result)
            return
        self.feed("finish", self._jobs.popleft(), result)
        if self._jobs:
            self._begin_job()


def _forget_what_other_nodes_worked_out() -> None:
    deck.multiplied_here.clear()
    crypto._signed_here.clear()
    for cache in (deck.is_deck, deck.card_under, crypto.verify):
        cache.cache_clear()
