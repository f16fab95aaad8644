"""A guest's phone. It keeps its number, so it finds its seat again when its machine restarts."""

from net.wire.identity import Who
from tests.sim.habits import GLANCE_EVERY, catches_the_eye, respond


class Phone:
    def __init__(self, machine, name, number, plays):
        self.machine, self.name, self.number, self.plays = machine, name, number, plays
        self.world, self.random = machine.world, machine.random
        self.who = Who(machine.key, number)
        self.news = []
        self.locked_until = 0.0
        """Until then, by the world's clock, it asks for nothing and its guest does nothing."""
        self.world.after(GLANCE_EVERY, self._poll)

    def __repr__(self):
        return self.name

    @property
    def running(self):
        """Its machine runs, and has this guest."""
        return self.machine.running and self.number in self.machine.node.guests

    @property
    def snapshot(self):
        return self.machine.node.snapshot(self.number)

    @property
    def stepped_away(self):
        return self.machine.node.people.by_number[self.number].options.stepped_away

    def heard(self, kind):
        return [item for item in self.news if isinstance(item, kind)]

    def lock(self, seconds=float("inf")):
        self.locked_until = self.world.now + seconds

    def unlock(self):
        self.locked_until = 0.0

    def act(self, intent):
        self.machine.call("act", intent, guest=self.number)

    def show(self, news):
        self.news += news
        if self.plays and catches_the_eye(news):
            self.world.after(self.random.uniform(0.01, 0.1), self._respond)

    def _is_awake(self):
        return self.running and self.world.now >= self.locked_until

    def _poll(self):
        if self.machine.phones.get(self.number) is self:
            self.world.after(GLANCE_EVERY, self._poll)
            if self._is_awake():
                self.machine.call("hear_guest", self.number)
                self._respond()

    def _respond(self):
        if self.plays and self._is_awake():
            respond(self)
