"""The cheater of a storm. It has a few tricks, uses them at random, and reforms at the calm."""

from net.deal.playing import has_been_led
from net.protocol.commands import read_command
from net.protocol.deal_acts import Shuffle
from net.protocol.messages import Status, Submit
from net.raft.entries import NoOp, SignedCommand
from net.raft.messages import AppendEntries
from tests.sim.cheating.forgeries import FORGERIES, swap_two_cards
from tests.sim.cheats import Cheater, found_successor, with_standing

STRIKES = (
    *("fall_silent", "drop_commands", "starve_a_follower", "replay_commands"),
    *("two_histories", "made_up_voters", "false_status", "claim_to_host", "false_successor"),
    "two_shuffles",
)


class StormCheater(Cheater):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.tricks = self.random.sample(sorted(FORGERIES), self.random.choice([1, 2, 4]))
        self.strikes = self.random.sample(STRIKES, self.random.choice([0, 1, 2]))
        self.boldness = self.random.choice([0.3, 1.0])
        self.job_time = 0.05  # So that it has seen the others' acts before it makes its own.
        self._ignored = self._starved = None
        self._shuffles_twice = False

    def reform(self):
        """Restart as an honest program, since the node remembers what it has forged."""
        self.tricks, self.strikes, self._ignored, self._starved = [], [], None, None
        self._shuffles_twice = False
        if self.node:
            self.kill()
        self.deceived.clear()

    def forge(self, act):
        if self._shuffles_twice and isinstance(act, Shuffle):
            self._show_the_next_seat(swap_two_cards(self, act))
        for trick in self.tricks:
            kind, forge = FORGERIES[trick]
            rate = self.boldness * (0.1 if trick == "false dispute" else 1)
            tempted = isinstance(act, kind) and self.random.random() < rate
            if tempted and (forged := forge(self, act)) != act:
                self.world.tally[f"cheat: {trick}"] += 1
                return forged
        return act

    def strike(self, seconds):
        """Do one thing that is not an act of a seat."""
        others = [it for it in self.world.machines if it.key in self.node.replica.links]
        if self.strikes and others and self.table.founded:
            name = self.random.choice(self.strikes)
            if getattr(self, name)(self.random.choice(others), seconds):
                self.world.tally[f"cheat: {name.replace('_', ' ')}"] += 1

    def call(self, method, *arguments, **named):
        match arguments:
            case (peer, Submit()) if peer == self._ignored:
                return
            case (peer, Submit(command)) if peer in self.deceived and self._shuffles_twice:
                self._extend_the_false_history(peer, command)
        super().call(method, *arguments, **named)

    def _show_the_next_seat(self, shuffle):
        deal = self.deal
        runner = deal.runners[(shuffle.seat + 1) % len(deal.runners)]
        if self.is_host and not self.deceived and runner in self.links:
            self.deceive(self._machine_of(runner), self.entries_with(self.signed(shuffle)))

    def _extend_the_false_history(self, peer, command):
        """So that the victim sees its shuffle accepted, and proves it."""
        if self.node and isinstance(read_command(command)[1].act, Shuffle):
            entries = self.entries_with(command, after=self.deceived[peer])
            self.deceive(self._machine_of(peer), entries)

    def _machine_of(self, key):
        return next(it for it in self.world.machines if it.key == key)

    def send(self, peer, message):
        if not (peer == self._starved and isinstance(message, AppendEntries)):
            super().send(peer, message)

    # Each of these returns whether it could be done now.

    def fall_silent(self, victim, seconds):
        """In mid-round, so that the table moves for its seats."""
        if led := bool(self.table.deal and has_been_led(self.table.deal)):
            self.sleep(seconds + 4, clock_stops=False)
        return led

    def drop_commands(self, victim, seconds):
        self._ignored = victim.key
        self.world.after(seconds, setattr, self, "_ignored", None)
        return self.is_host

    def starve_a_follower(self, victim, seconds):
        """It then says that it has no host, and the others vote it away."""
        if self._starved or not (self.is_host and self.table.deal and self.table.deal.dealt):
            return False
        self._starved = victim.key
        self.world.after(seconds + 4, setattr, self, "_starved", None)
        return True

    def replay_commands(self, victim, seconds):
        raft = self.node.replica.raft
        if not raft.accepts_proposals:
            return False
        for index in self.random.choices(range(1, len(raft.chain) + 1), k=8):
            if isinstance(payload := raft.chain[index].body.payload, SignedCommand):
                raft.propose(payload.command)
        self.call("tick")
        return True

    def two_histories(self, victim, seconds):
        if not self.node.replica.raft.accepts_proposals or self.deceived:
            return False
        self.deceive(victim, self.entries_with(NoOp()))
        return True

    def made_up_voters(self, victim, seconds):
        replica = self.node.replica
        idle = replica.raft.accepts_proposals and replica.machine.applied == len(replica.raft.chain)
        if not idle or self.deceived or not self.table.deal or not self.table.is_open:
            return False
        if entries := self.false_close(stays=self.random.random() < 0.5):
            if self.random.random() < 0.5:
                self.keep_the_others_in_the_dark()
            self.deceive(victim, entries)
        return bool(entries)

    def two_shuffles(self, victim, seconds):
        """At its next shuffle, the seat after it answers one deck, and the log gets another."""
        fresh, self._shuffles_twice = not self._shuffles_twice, True
        return fresh

    def claim_to_host(self, victim, seconds):
        raft = self.node.replica.raft
        last = len(raft.chain)
        self.send(
            victim.key, AppendEntries(raft.term + 1, last, raft.chain.hash_at(last), (), last)
        )
        return True

    def false_successor(self, victim, seconds):
        """It carries on, paused or not, with a score of its own making."""
        if self.who not in self.table.seated or len(self.node.replica.lineage) > 2:
            return False
        scores = ((self.table.people[self.who].name, 999),)
        found_successor(self, with_standing(scores=scores), is_false=True)
        return True

    def false_status(self, victim, seconds):
        self.world.invariants.hosts_are_honest = False
        self.send(victim.key, Status(1, bytes(32), True, ()))
        return True
