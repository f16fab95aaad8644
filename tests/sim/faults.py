"""What can befall a table in a storm: faults of machines and links, and what people do.

Each method named in `FAULTS` or `EVENING` takes a running machine. It returns False if it could not
be done just then, so that the tally counts only what was reached.
"""

from dataclasses import replace

from daifugo.errors import Refusal
from net.api import intents
from net.api.snapshot import Outcome
from net.deal.playing import has_been_led
from tests.sim.cheats import Cheater
from tests.sim.machine import Machine
from tests.sim.person import Person
from tests.sim.world import AUTOPLAY

FAULTS = (
    *("crash", "crash_at_a_write", "crash_unheard", "power_cut", "lose_the_file"),
    *("sleep", "close_the_lid", "slow_processor"),
    *("lose_a_link", "lag", "stall", "split", "one_way", "cut_one_link"),
    *("join", "quit", "quit_in_play", "step_out", "carry_on", "carry_on_apart"),
    *("lose_the_file_and_the_host", "crash_in_a_race", "lock_a_phone"),
)
EVENING = (
    *("step_away", "wander_off", "pass_all", "auto_pass", "nudge", "set_timer", "keep_waiting"),
    *("go_on", "kick", "rename", "change_bots", "change_rules", "finish"),
    *("seat_a_guest", "guest_quits", "let_in", "watch", "sit", "add_a_deck", "hint", "rematch"),
)
MOST_NEWCOMERS = 3
GUESTS = ("Rin", "Machi", "Kakeru", "Motoko", "Kimi", "Nao", "Megumi", "Momo", "Mine", "Kana")


class Faults:
    def __init__(self, world, draw_rules):
        self.calm = False
        self.quitters = set()
        self._world = world
        self._network = world.network
        self._random = world.random
        self._draw_rules = draw_rules
        self._a_file_is_lost = False
        self._newcomers = 0

    def a_while(self):
        return self._random.choice([0.1, 1, 3, 8]) * self._random.uniform(0.5, 1.5)

    def ask(self, machine, intent):
        """Returns whether the node took it. A phone will do for the machine."""
        if not machine.running:
            return False
        try:
            machine.act(intent)
        except Refusal:
            return False
        return True

    def restart(self, machine):
        done = machine.ending and machine.ending.outcome in (Outcome.FINISHED, Outcome.REFUSED)
        if machine.node is None and not done and not self.calm:
            machine.start()

    def _later(self, action, *arguments):
        self._world.after(self.a_while(), action, *arguments)

    # Machines.

    def crash(self, machine):
        machine.kill(sockets_close=self._random.random() < 0.7)
        self._later(self.restart, machine)

    def crash_at_a_write(self, machine):
        machine.crash_point = self._random.choice(["unstored", "unsent"])
        for delay in (0.1, self.a_while(), 8):
            self._world.after(delay, self.restart, machine)

    def crash_unheard(self, machine):
        """Its last messages come too late, so a host is left with entries that nobody else has."""
        if not machine.is_host:
            return False
        cuts = self._network.isolate([machine], one_way=True)
        self._world.after(0.5, machine.kill)
        self._world.after(4, self._network.heal, cuts)
        self._world.after(4.5, self.restart, machine)
        return True

    def crash_in_a_race(self, machine, tries=100):
        """The host dies as soon as somebody could complete the pile out of turn."""
        hosts = [it for it in self._world.machines if it.running and it.is_host]
        if self.calm or not hosts or hosts[0].table.rules.completion != "any_time":
            return False
        if any(it.snapshot.chance for it in self.everyone()):
            self._world.tally["hosts lost in a race"] += 1
            self._world.after(self._random.uniform(0, 0.12), self._crash_if_running, hosts[0])
        elif tries:
            self._world.after(0.02, self.crash_in_a_race, machine, tries - 1)
        return True

    def _crash_if_running(self, machine):
        if machine.running and not self.calm:
            self.crash(machine)

    def power_cut(self, _):
        for machine in self._world.machines:
            if machine.node:
                self.crash(machine)

    def sleep(self, machine):
        machine.sleep(self.a_while(), clock_stops=self._random.random() < 0.5)

    def close_the_lid(self, machine):
        """For longer than any grace time."""
        machine.sleep(self._random.uniform(6, 15), clock_stops=True)

    def lose_the_file(self, machine):
        """Only once, and only from three voters on. Otherwise an entry's last copy may go."""
        if self._a_file_is_lost or len(machine.table.electorate) < 3:
            return False
        self._a_file_is_lost = True
        machine.lose_the_file()
        self._later(self.restart, machine)
        return True

    def lose_the_file_and_the_host(self, machine):
        """So that the machine is asked for its vote before anyone has given it the log."""
        hosts = [it for it in self._world.machines if it.is_host and it is not machine]
        if lost := bool(hosts) and self.lose_the_file(machine):
            self.crash(hosts[0])
            self.restart(machine)
        return lost

    def slow_processor(self, machine):
        machine.job_time = self._random.choice([0.001, 0.05, 0.3])

    # Links.

    def lose_a_link(self, machine):
        if links := list(machine.links.values()):
            self._network.close(self._random.choice(links))
        return bool(links)

    def lag(self, _):
        self._network.delay = self._random.choice([0.002, 0.05, 0.3])

    def stall(self, machine):
        self._network.stall(machine, self._random.uniform(1, 3))

    def split(self, machine, one_way=False):
        side = [it for it in self._world.machines if it is machine or self._random.random() < 0.3]
        self._later(self._network.heal, self._network.isolate(side, one_way=one_way))

    def one_way(self, machine):
        self.split(machine, one_way=True)

    def cut_one_link(self, machine):
        other = self._random.choice(self._world.machines)
        cuts = {(machine, other), (other, machine)}
        self._network.cuts |= cuts
        self._later(self._network.heal, cuts)

    # Coming and going.

    def join(self, machine):
        if self._newcomers == MOST_NEWCOMERS:
            return False
        self._newcomers += 1
        watch, person = self._random.random() < 0.3, self._random.random() < 0.3
        bots = self._random.choice([(), (), (), ("easy",), ("easy", "easy")])
        options = replace(AUTOPLAY, watch=watch, bots=bots)
        newcomer = self._world.add(None, options, Person if person else Machine).start()
        if watch and self._random.random() < 0.5:
            self._later(self.ask, newcomer, intents.Sit())
        return True

    def quit(self, machine):
        self.quitters.add(machine)
        machine.act(intents.Quit())
        if self._random.random() < 0.5:
            self._world.after(4 + self.a_while(), self.restart, machine)

    def quit_in_play(self, machine):
        """An honest player leaves hands for the table to pass with."""
        deal = machine.table.deal
        if due := bool(deal and has_been_led(deal) and not isinstance(machine, Cheater)):
            self.quit(machine)
        return due

    def step_out(self, machine):
        """A player quits once a round has closed, and is back after the others have played on."""
        if due := bool(machine.table.played and not isinstance(machine, Cheater)):
            self.quitters.add(machine)
            machine.act(intents.Quit())
            self._world.after(4, self.restart, machine)
        return due

    def carry_on(self, machine):
        return self.ask(machine, intents.CarryOn())

    def carry_on_apart(self, machine):
        """A long split, in which someone on each side that is paused carries on."""
        machines = self._world.machines
        side = [it for it in machines if it is machine or self._random.random() < 0.3]
        cuts = self._network.isolate(side)
        for one, other in sorted(cuts, key=repr):
            self._network.give_up(one, other)
        self._world.after(6 + self.a_while(), self._network.heal, cuts)
        for impatient in (machine, self._random.choice(machines)):
            self._world.after(self._random.uniform(2.5, 5), self.carry_on, impatient)

    def cheat(self, _):
        for machine in self._world.machines:
            if isinstance(machine, Cheater) and machine.running:
                machine.strike(4 + self.a_while())

    # Phones.

    def seat_a_guest(self, machine, tries=20):
        if self.calm or not machine.running or isinstance(machine, Cheater):
            return False
        try:
            machine.add_guest(self._random.choice(GUESTS))
        except Refusal:  # The node is still arriving, or the name is taken.
            if tries:
                self._world.after(0.05, self.seat_a_guest, machine, tries - 1)
        return True

    def lock_a_phone(self, machine):
        phone = self._someone_at(machine)
        if phone is not machine:
            phone.lock(self._random.choice([2, 9, 14]))
        return phone is not machine

    def guest_quits(self, machine):
        phone = self._someone_at(machine)
        return phone is not machine and self.ask(phone, intents.Quit())

    def _someone_at(self, machine):
        return self._random.choice([machine, *(it for it in machine.phones.values() if it.running)])

    def everyone(self):
        machines = self._world.machines
        return [it for at in machines for it in (at, *at.phones.values()) if it.running]

    # The evening.

    def let_in(self, machine):
        wishes = machine.snapshot.knocking
        return sum(self.ask(machine, intents.LetIn(it.name)) for it in wishes) > 0

    def watch(self, machine):
        person = self._someone_at(machine)
        self._later(self.ask, person, intents.Sit())
        return self.ask(person, intents.Watch())

    def sit(self, machine):
        return self.ask(self._someone_at(machine), intents.Sit())

    def add_a_deck(self, machine):
        if (rules := machine.snapshot.rules) is None:
            return False
        return self._between_rounds(machine, intents.ChangeRules(rules.changed(decks=2)))

    def hint(self, machine):
        self.ask(self._steward(machine), intents.AllowHints(self._random.random() < 0.7))
        return self.ask(self._someone_at(machine), intents.TakeHint())

    def rematch(self, machine):
        """Most accept, and one of them may not wait for the rest."""
        if machine.table.game > 1:
            return False
        keen = [it for it in self.everyone() if self._random.random() < 0.8]
        self._world.after(1, self.ask, machine, intents.GetReady())
        return sum(self.ask(it, intents.Rematch()) for it in keen) > 0

    def step_away(self, machine):
        person = self._someone_at(machine)
        self._later(self.ask, person, intents.ComeBack())
        return self.ask(person, intents.StepAway())

    def wander_off(self, machine):
        machine.idle_until = self._world.now + self.a_while()
        return isinstance(machine, Person)

    def pass_all(self, machine):
        return self.ask(self._someone_at(machine), intents.PassAll())

    def auto_pass(self, machine):
        return self.ask(machine, intents.SetAutoPass(self._random.random() < 0.7))

    def nudge(self, machine):
        return self.ask(self._someone_at(machine), intents.Nudge())

    def set_timer(self, machine):
        timer = intents.SetTimer(self._random.choice([None, 0.2, 1.0]))
        return self.ask(self._steward(machine), timer)

    def keep_waiting(self, machine):
        return self.ask(machine, intents.KeepWaiting())

    def go_on(self, machine):
        return self.ask(machine, intents.GoOn())

    def kick(self, machine):
        kick = intents.Kick(self._someone_at(machine).snapshot.me)
        voters = [it for it in self.everyone() if self._random.random() < 0.8]
        return sum(self.ask(voter, kick) for voter in voters) > 0

    def rename(self, machine):
        name = self._random.choice([*(it.name for it in self._world.machines), "Ritsu", "Hiro"])
        return self.ask(self._someone_at(machine), intents.Rename(name))

    def change_bots(self, machine):
        return self._between_rounds(machine, intents.ChangeBots(self._random.choice([-1, 1])))

    def change_rules(self, machine):
        return self._between_rounds(machine, intents.ChangeRules(self._draw_rules()))

    def finish(self, machine):
        return self._random.random() < 0.3 and self.ask(self._steward(machine), intents.Finish())

    def _between_rounds(self, machine, intent):
        """The steward asks as soon as the round has closed."""
        if self.calm or not machine.running:
            return False
        if machine.table.deal:
            self._world.after(0.1, self._between_rounds, machine, intent)
            return True
        return self.ask(self._steward(machine), intent)

    def _steward(self, machine):
        return next((it for it in self.everyone() if it.who == machine.table.steward), machine)
