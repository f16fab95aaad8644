"""One seed's story: a match under faults and cheats, then a calm in which it has to finish."""

from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from typing import NamedTuple

from daifugo import Rules
from net.api.intents import Abandon, CarryOn, ComeBack, Finish, GetReady, GoOn, Quit, Sit
from net.api.news import RematchBegan, RequestRefused, Voided
from net.api.snapshot import Outcome, Phase
from tests.daifugo.random_rules import any_rules, party_rules
from tests.sim.cheap_curve import cheap_curve
from tests.sim.cheating.storm_cheater import StormCheater
from tests.sim.faults import EVENING, FAULTS, GUESTS, Faults
from tests.sim.person import Person
from tests.sim.shared_work import shared_work
from tests.sim.short_deck import short_deck
from tests.sim.world import AUTOPLAY, World

THOROUGH_EVERY = 32
"""These seeds play with the whole deck, encode each message, and have each node fold for itself."""
FINISH_WITHIN = 200


class Theme(NamedTuple):
    """What a storm dwells on. Rare troubles need a few faults again and again, not all at once."""

    faults: str
    people: tuple[int, ...] = (3, 4)
    tricks: tuple[str, ...] = ()
    strikes: tuple[str, ...] = ()
    gap: float = 0.5
    """The mean time between faults."""
    rounds: int = 2
    rules: tuple[tuple[str, object], ...] = ()
    guests: int = 0
    by_hand: float = 0.25
    """The share of machines that have a person at the keyboard."""


THEMES = {
    "elections": Theme("crash crash_at_a_write split one_way lose_a_link lag", (3, 4, 5), gap=0.2),
    "unheard host": Theme("crash_unheard", gap=1.0),
    "newcomers": Theme("join join quit split"),
    "lost file": Theme("lose_the_file_and_the_host"),
    "restarts": Theme("crash", (1, 2), gap=2.0, rounds=6),
    "successors": Theme("carry_on_apart", (2, 3), gap=5.0, rounds=10),
    "lids": Theme("quit_in_play close_the_lid", (2, 3, 4), gap=1.5),
    "phones": Theme("lock_a_phone guest_quits seat_a_guest crash kick", (2, 2, 3), guests=3),
    "party": Theme("join seat_a_guest add_a_deck watch let_in crash", (2, 4, 8), guests=7),
    "races": Theme(
        "crash_in_a_race lag", (3, 4), gap=1.0, rules=(("completion", "any_time"),), by_hand=1.0
    ),
    "rematches": Theme("rematch rematch sleep quit split", (2, 3), rounds=1, by_hand=1.0),
    "false shuffle": Theme("stall", tricks=("duplicated card",), gap=3.0),
    "false lock": Theme("stall", tricks=("false scalar",), gap=3.0),
    "starving host": Theme("cheat", strikes=("starve_a_follower",)),
    "false close": Theme("cheat", strikes=("made_up_voters",), gap=0.2),
    "false successor": Theme("cheat", (2,), strikes=("false_successor",), gap=4.0, rounds=6),
    "two shuffles": Theme("cheat", strikes=("two_shuffles",), gap=0.1, rounds=4),
    "false host": Theme("cheat", strikes=("claim_to_host",), gap=1.5),
}


class Storm:
    def __init__(self, seed, theme=None, *, real_curve=False):
        """With no `theme` named, the seed draws one for a fifth of all storms."""
        self.world = World(seed)
        self.random = self.world.random
        self.tally = self.world.tally
        drawn = self.random.choice(sorted(THEMES)) if self.random.random() < 0.2 else None
        self.theme = THEMES.get(theme or drawn)
        self.faults = Faults(self.world, self.draw_rules)
        self.cheater = None
        self._calm_at = 0.0
        self._real_curve = real_curve
        self._thorough = seed % THOROUGH_EVERY == 0 and not theme

    def play(self):
        with ExitStack() as patches:
            if not self._real_curve:
                patches.enter_context(cheap_curve())
            if not self._thorough:
                patches.enter_context(short_deck(self.random, ranks=4))
                patches.enter_context(shared_work())
                self.world.network.encodes = False
            self.seat_the_players()
            self.rage()
            self.settle()
            self.world.invariants.at_the_end()
        self.count_outcomes()
        return self.tally

    def draw_rules(self):
        draw = self.random.choices([lambda _: Rules(), any_rules, party_rules], [1, 2, 2])[0]
        rules = draw(self.random).changed(**dict(self.theme.rules if self.theme else ()))
        most = 3 if self._thorough else 2  # A short deck leaves one of seven seats only two cards.
        return replace(rules, tribute_cards=tuple(min(it, most) for it in rules.tribute_cards))

    def seat_the_players(self):
        world, random, theme = self.world, self.random, self.theme
        people = random.choices(range(1, 8), weights=[1, 4, 9, 5, 2, 0.5, 0.5])[0]
        people = random.choice(theme.people) if theme else people
        by_hand = theme.by_hand if theme else 0.25
        kinds = {at: Person for at in range(people) if random.random() < by_hand}
        if theme and (theme.tricks or theme.strikes):
            kinds[0] = StormCheater
        elif not theme and people > 1 and random.random() < 0.4:
            kinds[random.choice([0, random.randrange(people)])] = StormCheater
        rules = self.draw_rules()
        if rules.decks == 2 and not theme and random.random() < 0.02:
            people = 12
        guests = theme.guests if theme else random.choice([0, 0, 0, 1, 2, 4])
        bots, door = 0 if theme and guests else random.choice([0, 0, 0, 1, 2]), random.random()
        rounds = random.choice([1, 1, 2, 2, 3] if people < 5 and not self._thorough else [1, 1, 2])
        world.table_of(
            people,
            replace(AUTOPLAY, pace=random.choice([0.03, 0.1, 0.2])),
            rules=rules,
            kinds=kinds,
            bots=bots,
            start_at=min(people + guests + bots, rules.max_players),
            rounds=theme.rounds if theme else rounds,
            play_to=random.choice([None, None, None, 4]),
            grace=random.choice([1.0, 2.0, 4.0]),
            attended=door < 0.3 and StormCheater not in kinds.values(),
        )
        honest = [it for it in world.machines if not isinstance(it, StormCheater)]
        for _ in range(guests):  # Most are at one laptop.
            self.faults.seat_a_guest(honest[0] if random.random() < 0.7 else random.choice(honest))
        for machine in world.machines:
            machine.drift = random.uniform(0.9, 1.1)
            machine.write_time = random.choice([0.0, 0.01, 0.02, 0.04])
            if isinstance(machine, StormCheater):
                self.cheater = machine
        if self.cheater and theme:
            self.cheater.tricks, self.cheater.strikes = theme.tricks, theme.strikes
            self.cheater.boldness = 1.0

    def rage(self):
        world, random = self.world, self.random
        world.network.delay = random.choice([0.001, 0.005, 0.02])
        # Each seed has its own mix, since faults that come together hide each other.
        mix = random.sample(FAULTS, random.choice([1, 2, 4, 8, len(FAULTS)]))
        mix += random.sample(EVENING, random.choice([0, 2, 4, len(EVENING)]))
        mix += ["cheat"] * (1 + len(mix) // 4 if self.cheater else 0)
        gap, end = random.choice([0.2, 0.6, 1.5]), random.uniform(4, 16)
        if self.theme:
            mix, gap = self.theme.faults.split(), self.theme.gap
        while world.now < end and not self.finished():
            world.run(min(random.expovariate(1 / gap), end / 2))
            if running := [machine for machine in world.machines if machine.running]:
                fault = random.choice(mix)
                reached = getattr(self.faults, fault)(self.victim(running)) is not False
                if reached and fault != "cheat":
                    self.tally[f"{'fault' if fault in FAULTS else 'evening'}: {fault}"] += 1

    def victim(self, running):
        hosts = [machine for machine in running if machine.is_host]
        return self.random.choice(hosts if hosts and self.random.random() < 0.5 else running)

    def finished(self):
        return any(
            it.ending and it.ending.outcome is Outcome.FINISHED and it is not self.cheater
            for it in self.world.machines
        )

    def settle(self):
        """All come back, except those who left or finished. Only for them may a table carry on."""
        world = self.world
        self.faults.calm, world.network.delay = True, 0.002
        self._calm_at = world.now
        world.network.heal()
        if self.cheater:
            self.cheater.reform()
        for machine in world.machines:
            machine.crash_point, machine.job_time, machine.idle_until = None, 0.001, 0.0
            for phone in machine.phones.values():
                phone.unlock()
        deadline, paused = world.now + FINISH_WITHIN, Counter()
        while True:
            for machine in world.machines:
                kept = machine.ending is None or machine.ending.outcome is Outcome.KEPT
                if machine.node is None and kept:
                    paused[machine] = 0
                    machine.start()
            if not any(it.node for it in world.machines if it is not self.cheater):
                break
            assert world.now < deadline, f"the match did not finish:\n{world.describe()}"
            world.run(0.5)
            for machine in world.machines:
                if machine.running:
                    paused[machine] = paused[machine] + 0.5 if not machine.node.replica.host else 0
                    self.do_as_a_person_would(machine, paused[machine])
        all_quit = self.faults.quitters.issuperset(it for it in world.machines if it.disk.entries)
        assert self.finished() or self.cheater or all_quit, f"everyone left:\n{world.describe()}"

    def do_as_a_person_would(self, machine, paused_for):
        shown, ask = machine.snapshot, self.faults.ask
        self.faults.let_in(machine)
        for person in (machine, *machine.phones.values()):
            if person.running and person.stepped_away:
                ask(person, ComeBack())
        if not machine.running:
            return
        if shown.phase is Phase.OVER and machine.player_options.stays:
            machine.act(Quit())
        elif paused_for:
            if paused_for <= 4 or not self.cannot_go_on(machine):
                return
            if machine.node.match and not machine.node.replica.situation(machine.now).paused:
                return
            if shown.phase is Phase.ARRIVING:
                machine.act(Quit())
            else:
                ask(machine, CarryOn() if self.has_a_player(machine) else Abandon())
        elif shown.settings and not machine.table.seated:
            ask(machine, Sit())
        elif shown.phase is Phase.LOBBY:
            ask(machine, GetReady())
        elif shown.wait and shown.wait.silent and self.tally["evening: keep_waiting"]:
            ask(machine, GoOn())
        elif shown.settings and shown.settings.rounds > 3 and self.world.now > self._calm_at + 2:
            ask(machine, Finish())

    def has_a_player(self, machine):
        return not all(person.requests.watch for person in machine.node.people)

    def cannot_go_on(self, machine):
        """Whether, for every log of this table, too many of its voters are gone for good."""
        machines = [it for it in self.world.machines if it.node and it.node.match]
        if machine not in machines:
            return not machines
        if machine.node.replica.forks.forked:
            return True
        machines = [it for it in machines if it.key not in machine.node.replica.forks.differing]
        here = [it.node.replica for it in machines if it.disk.lineage == machine.disk.lineage]
        voters = max((it.raft for it in here), key=lambda raft: raft.last).chain.voters
        able = {it.raft.me for it in here if not (it.raft.recovering or it.forks.forked)}
        return 2 * len(voters & able) <= len(voters)

    def count_outcomes(self):
        invariants = self.world.invariants
        results = invariants.results.values()
        honest = max(self.world.machines, key=lambda it: (it is not self.cheater, len(it.news)))
        people = [it for at in self.world.machines for it in (at, *at.phones.values())]
        refusals = [item for person in people for item in person.heard(RequestRefused)]
        self.tally.update(
            {
                "storms": 1,
                "entries": sum(map(len, invariants.committed.values())),
                "elections": len(invariants.hosts),
                "successors": max(len(invariants.committed) - 1, 0),
                "rematches": len(honest.heard(RematchBegan)),
                "side matches": sum(len(it.side_matches) for it in self.world.machines),
                "races lost": sum("stay in your hand" in str(it.reason) for it in refusals),
                "rounds with guests": sum(not set(GUESTS).isdisjoint(it.order) for it in results),
                "rounds of eight seats or more": sum(len(it.order) > 7 for it in results),
                "bans": sum(bool(void.blamed) for void in honest.heard(Voided)),
                "rounds": len(results),
            }
        )
