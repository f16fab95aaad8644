"""One person's laptop: a node, and the disk, clock and threads around it."""

from random import Random

from daifugo import Bot
from net.node.node import Node
from net.node.saved import Saved, SaveEntries, SaveSeed
from net.raft.messages import AppendReply, RequestVote
from net.wire.identity import Identity, Who
from tests.sim.phone import Phone


class WatchedIdentity(Identity):
    """Notes each command that it signs, since a host's own never cross the network."""

    def __init__(self, seed):
        super().__init__(seed)
        self.signed = []

    def sign(self, purpose, body):
        if purpose == "command":
            self.signed.append(body)
        return super().sign(purpose, body)


class Machine:
    def __init__(self, world, name, player_options):
        self.world = world
        self.name = name
        self.player_options = player_options
        self.random = Random(world.random.random())
        self.identity = WatchedIdentity(self.random.randbytes(32))
        self.key = self.identity.key
        self.who = Who(self.key)
        self.disk = Saved()
        self.side_matches = ()
        self.node = None
        self.ending = None
        self.news = []
        """What its owner was told."""
        self.phones = {}
        """By guest number."""
        self.links = {}
        self.heard_at = {}
        """When each peer last spoke at this machine's table, by the world's clock."""
        self.drift = 1.0
        self.job_time = 0.001
        self.write_time = 0.0
        """For so long after a write, the node takes its inputs but is not flushed."""
        self.asleep = False
        self.crash_point = None
        """It dies at its next write: "unstored" just before it, "unsent" just after."""
        self._clock = (0.0, 0.0)
        self._timer = None
        self._writing_until = 0.0

    def __repr__(self):
        return self.name

    @property
    def now(self):
        since, read = self._clock
        return read + (self.world.now - since) * self.drift

    @property
    def running(self):
        return self.node is not None and not self.asleep

    @property
    def table(self):
        return self.node.table

    @property
    def is_host(self):
        return self.node is not None and self.node.replica.host == self.key

    @property
    def snapshot(self):
        return self.node.snapshot()

    @property
    def stepped_away(self):
        return self.node.people.owner.options.stepped_away

    def heard(self, kind):
        return [item for item in self.news if isinstance(item, kind)]

    def start(self, settings=None):
        self._clock = (self.world.now, self.random.uniform(0, 1e5))
        self.ending, self.asleep, self._timer = None, False, None
        disk, entropy = self.disk.copy(), self.random.randbytes
        self.node = Node(self.identity, self.name, disk, self.player_options, entropy, self.now)
        if settings:
            self.node.found(settings, self.now)
        self.flush()
        return self

    def kill(self, *, sockets_close=True):
        self.node, self.crash_point, self.asleep = None, None, False
        self.world.network.unplug(self, sockets_close)

    def lose_the_file(self):
        """Kill the program and delete its match. Its key is kept."""
        self.kill()
        self.world.invariants.note_a_lost_file(self)
        self.disk, self.side_matches = Saved(), ()

    def sleep(self, seconds, *, clock_stops):
        self.asleep, node, read = True, self.node, self.now

        def wake():
            if self.node is node:
                self.asleep, self._timer = False, None
                if clock_stops:
                    self._clock = (self.world.now, read)
                self.call("tick")

        self.world.after(seconds, wake)

    def act(self, intent):
        self.call("act", intent)

    def add_guest(self, name, *, plays=True):
        """The node must have arrived. A phone that `plays` moves and gets ready by itself."""
        number = self.node.add_guest(name, self.now)
        phone = self.phones[number] = Phone(self, name, number, plays)
        self.call("tick")
        return phone

    def call(self, method, *arguments, **named):
        if self.node is None:
            return
        if method == "receive" and isinstance(arguments[1], RequestVote):
            self.world.invariants.note_a_campaign(self, *arguments)
        getattr(self.node, method)(*arguments, self.now, **named)
        if self.world.now >= self._writing_until:
            self.flush()
        else:
            self._wake_at(self._writing_until + 1e-4)

    def flush(self):
        node, world = self.node, self.world
        self.identity.signed.clear()
        replica, effects = node.replica, node.flush()
        world.invariants.note_a_table(self, replica.table)  # The node may have left it by now.
        for peer, message in effects.take_early_sends():
            world.invariants.note_early_sends(self)
            self.send(peer, message)
        if effects.writes:
            if self.crash_point:
                world.invariants.secrecy.note_a_crash(self)
            if self.crash_point == "unstored":
                self.kill()
                return
            for write in effects.writes:
                self.store(write)
            self._writing_until = world.now + self.write_time
        if effects.side_matches is not None:
            self.side_matches = effects.side_matches
        if effects.writes and self.crash_point == "unsent":
            self.kill()
            return
        world.inspect(self, effects)
        for peer, message in effects.sends:
            self.send(peer, message)
        for peer in effects.drops:
            world.network.close(self.links.get(peer))
        if effects.news:
            self.show(effects.news_for(0))
            for number, phone in self.phones.items():
                phone.show(effects.news_for(number))
        for request in effects.bot_requests:
            world.after(0.001, self._in_a_thread, node, self._decide, request)
        for job in effects.jobs:
            world.after(self.job_time, self._in_a_thread, node, self._finish, job)
        if node.ending:
            self.ending, self.last_snapshot = node.ending, self.snapshot
            self.kill()
        else:
            self._wake_at(world.now + max(node.deadline - self.now, 0) / self.drift + 1e-4)

    def send(self, peer, message):
        if isinstance(message, AppendReply):
            self.world.invariants.only_what_is_stored_is_acknowledged(self, message)
        self.world.network.send(self, peer, message)

    def show(self, news):
        self.news += news

    def choose(self, request):
        return Bot(request.level, request.seed).choose(request.view)

    def store(self, write):
        if isinstance(write, SaveEntries):
            assert write.first > self.disk.commit, "a committed entry was overwritten"
        elif isinstance(write, SaveSeed):
            self.world.invariants.secrecy.no_seed_is_used_twice(self.disk.lineage[-1], *write)
        self.disk.apply(write)

    def _in_a_thread(self, node, work, request):
        if self.node is node and self.asleep:
            self.world.after(0.5, self._in_a_thread, node, work, request)
        elif self.node is node:
            work(request)

    def _decide(self, request):
        self.call("decide", request.decision, self.choose(request))

    def _finish(self, job):
        self.call("finish", job, job.run())

    def _wake_at(self, at):
        if self._timer is None or at < self._timer:
            self._timer = at
            self.world.after(at - self.world.now, self._time_is_up, at)

    def _time_is_up(self, at):
        if self._timer == at and self.running:
            self._timer = None
            self.call("tick")
