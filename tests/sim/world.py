"""The simulated clock, and all that runs by it."""

from collections import Counter
from heapq import heappop, heappush
from itertools import count
from random import Random

from daifugo import Rules
from daifugo.rules.sheets import exact_sheet
from net.api.player_options import PlayerOptions
from net.protocol.settings import Settings
from tests.sim.invariants import Invariants
from tests.sim.machine import Machine
from tests.sim.network import Network

NAMES = (
    *("Tohru", "Kyo", "Uo", "Hanajima", "Yuki", "Momiji", "Kagura", "Haru", "Kisa"),
    *("Ayame", "Hatori", "Shigure", "Kureno", "Kyoko", "Katsuya"),
)
AUTOPLAY = PlayerOptions(autoplay=True, pace=0.05, level="easy")


class World:
    def __init__(self, seed=0):
        self.random = Random(seed)
        self.now = 0.0
        self.machines = []
        self.tally = Counter()
        """How often each fault, cheat and outcome has come about."""
        self.invariants = Invariants(self)
        self.inspect = self.invariants.inspect
        self._events = []
        self._order = count()
        self.network = Network(self)

    def add(self, name=None, player_options=AUTOPLAY, kind=Machine):
        self.machines.append(kind(self, name or NAMES[len(self.machines)], player_options))
        return self.machines[-1]

    def table_of(self, people, player_options=AUTOPLAY, *, rules=None, kinds=None, **settings):
        """A founder and friends. `kinds` gives a class of its own to the machine at an index."""
        settings = {"start_at": people + settings.get("bots", 0), "grace": 3.0, **settings}
        settings = Settings("Kitchen", exact_sheet(rules or Rules()), level="easy", **settings)
        machines = [
            self.add(None, player_options, (kinds or {}).get(at, Machine)) for at in range(people)
        ]
        return [it.start(None if at else settings) for at, it in enumerate(machines)]

    def after(self, delay, action, *arguments):
        heappush(self._events, (self.now + delay, next(self._order), action, arguments))

    def run(self, seconds):
        end = self.now + seconds
        while self._events[0][0] <= end:
            self._step()
        self.now = end

    def until(self, condition, within=120):
        """Run until the condition holds, and return how long that took."""
        began = self.now
        while not condition():
            assert self.now - began < within, f"still waiting after {within} s:\n{self.describe()}"
            self._step()
        return self.now - began

    def describe(self):
        lines = []
        for machine in self.machines:
            if machine.node and machine.node.match:
                raft, shown = machine.node.replica.raft, machine.snapshot
                where = f"{machine.table.id.hex()[:4]} term {raft.term} at {raft.commit}"
                state = f"{raft.role.name} {shown.phase.name} {shown.wait and shown.wait.reason}"
                lines.append(f"{machine}: {where}/{len(raft.chain)} {state}")
            else:
                lines.append(f"{machine}: {machine.ending or 'at no table'}")
        return "\n".join(lines)

    def _step(self):
        self.now, _, action, arguments = heappop(self._events)
        action(*arguments)
