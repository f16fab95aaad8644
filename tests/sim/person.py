"""A machine with a person at it, who types moves and `ready` in place of autoplay.

They stay at the table when the match is over.
"""

from dataclasses import replace

from tests.sim.habits import GLANCE_EVERY, catches_the_eye, respond
from tests.sim.machine import Machine


class Person(Machine):
    idle_until = 0.0
    """They have wandered off until then, by the world's clock."""

    def __init__(self, world, name, player_options):
        super().__init__(world, name, replace(player_options, autoplay=False, stays=True))

    def start(self, settings=None):
        super().start(settings)
        self.world.after(GLANCE_EVERY, self._glance, self.node)
        return self

    def show(self, news):
        super().show(news)
        if catches_the_eye(news):
            self.world.after(self.random.uniform(0.01, 0.1), self._respond)

    def _glance(self, node):
        if node is not None and self.node is node:
            self.world.after(GLANCE_EVERY, self._glance, node)
            self._respond()

    def _respond(self):
        if self.running and self.world.now >= self.idle_until:
            respond(self)
