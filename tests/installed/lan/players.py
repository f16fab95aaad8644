"""People at their terminals: `daifugo --json` programs, and a person's part in each."""

import json
import os
import selectors
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from tests.installed.lan.network import Network

PATIENCE = 90
NAMES = ("Tohru", "Kyo", "Uo", "Hanajima", "Yuki", "Momiji", "Kisa")
QUICK = ("--pace", 0, "--level", "easy")
SHARED = ("round", "play", "pass", "clear", "result")
"""The events that every node prints alike."""


def environment(home):
    others = {key: value for key, value in os.environ.items() if not key.startswith("DAIFUGO_")}
    return {**others, "DAIFUGO_HOME": str(home), "LANGUAGE": "en"}


def peak_memory(pid):
    """In bytes."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024


class Program:
    """A process that writes JSON lines."""

    def __init__(self, name, machine, words, folder):
        self.name, self.machine = name, machine
        self.events = []
        self.times = []
        """When each event was read."""
        self.moves = None
        """While it is this person's turn."""
        self.between_rounds = False
        self.ended = False
        self._unfinished = b""
        self._stderr = folder / f"{name}.stderr"
        with self._stderr.open("wb") as stderr:
            self.process = subprocess.Popen(
                machine.command(*words),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stderr,
                bufsize=0,
                cwd=folder,
                env=environment(folder / name),
            )

    def all(self, *kinds):
        return [event for event in self.events if event["event"] in kinds]

    def last(self, kind, field):
        return next((e[field] for e in reversed(self.events) if e["event"] == kind), None)

    @property
    def host(self):
        return self.last("table", "host")

    @property
    def complaints(self):
        return self._stderr.read_text()

    def type(self, line):
        with suppress(BrokenPipeError):
            self.process.stdin.write(f"{line}\n".encode())

    def act(self):
        """Play as many cards as possible, or agree to the next round."""
        if self.moves:
            self.type(max(self.moves, key=lambda move: (move != "pass", len(move.split()))))
        elif self.between_rounds:
            self.type("ready")
        self.moves, self.between_rounds = None, False

    def read(self):
        data, now = self.process.stdout.read(65536), time.perf_counter()
        self.ended = not data
        *lines, self._unfinished = (self._unfinished + data).split(b"\n")
        for event in map(json.loads, lines):
            self.events.append(event)
            self.times.append(now)
            if event["event"] in ("turn", "result", "void"):
                self.moves = event.get("moves")
                self.between_rounds = event["event"] == "result"

    def __repr__(self):
        latest = "".join(f"\n    {json.dumps(event)[:200]}" for event in self.events[-5:])
        return f"\n{self.name} (exit {self.process.poll()}) {self.complaints}{latest}"


class Party:
    """A network, and the programs on it. Nothing is read or typed except in `wait` and `play`."""

    def __init__(self, folder):
        self.network = Network()
        self.folder = folder
        self._programs = []
        self._selector = selectors.DefaultSelector()

    def run(self, name, machine, *words):
        self._programs.append(program := Program(name, machine, words, self.folder))
        self._selector.register(program.process.stdout, selectors.EVENT_READ, program)
        return program

    def daifugo(self, name, machine, *words):
        return self.run(name, machine, *machine.daifugo, *words, "--name", name, "--json")

    def ask(self, machine, *words):
        """Run a command that ends by itself."""
        command = machine.command(*machine.daifugo, *words)
        env = environment(self.folder / "visitor")
        how = {"input": "", "capture_output": True, "encoding": "utf-8", "timeout": PATIENCE}
        return subprocess.run(command, env=env, cwd=self.folder, **how)

    def seat(self, machines, *settings, each=(), by_address=False, names=NAMES, table=None):
        """The first founds a table that starts when all have sat down."""
        (name, machine), *guests = zip(names, machines, strict=False)
        bots = max(0, 4 - len(machines))
        start = ("--bots", bots, "--start-at", len(machines) + bots)
        named = ("--table", table) if table else ()
        each = (*QUICK, *each)
        people = [self.daifugo(name, machine, "new", *start, *named, *settings, *each)]
        self.wait(lambda: people[0].host)
        for name, machine in guests:
            # By address, each names the guest before them and not the founder.
            where = people[-1].last("table", "address") if by_address else table
            people.append(self.daifugo(name, machine, "join", *filter(None, [where]), *each))
            if by_address:
                self.wait(lambda: people[-1].host)
        return people

    def come_back(self, person):
        return self.daifugo(person.name, person.machine, "join", *QUICK)

    def wait(self, condition, *, acting=()):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            for person in acting:
                person.act()
            assert time.monotonic() < deadline, f"gave up waiting: {self._programs}"
            self._read(1)

    def idle(self, seconds):
        """For a fault whose length is the point."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            self._read(left)

    def play_into_round(self, people, plays=3):
        """Make some plays, and stop with everyone looking at the same turn."""
        first = people[0]
        goal = len(first.all("play")) + plays
        self.wait(lambda: len(first.all("play")) >= goal, acting=people)
        self.come_to_rest(people)

    def come_to_rest(self, people):
        def at_rest():
            stories = [story(person) for person in people]
            alike = all(each[-1:] == stories[0][-1:] for each in stories)
            turns = {person.last("turn", "player") for person in people}
            return alike and any(p.moves and turns == {p.name} for p in people)

        self.wait(at_rest)

    def finish(self, people, *, by_hand=True):
        """Play to the end, check that all saw the same match, and give its results."""

        def progress():
            return [(person.ended, len(person.all("result"))) for person in people]

        while not all(person.ended for person in people):  # The patience is for each round.
            before = progress()
            self.wait(lambda before=before: progress() != before, acting=people * by_hand)
        longest = max(map(story, people), key=len)
        for person in people:
            assert (person.process.wait(PATIENCE), person.complaints) == (0, ""), person
            # One who came back has seen the match from the start of that round.
            assert story(person) == longest[-len(story(person)) :], person.name
        return [event for event in longest if event["event"] == "result"]

    def kill(self, *people):
        for person in people:
            person.process.kill()
        for person in people:
            person.process.wait()

    def close(self):
        self.kill(*self._programs)
        for program in self._programs:
            program.process.stdin.close()
            program.process.stdout.close()
        self._selector.close()
        self.network.close()

    def _read(self, patience):
        for key, _ in self._selector.select(patience):
            program = key.data
            program.read()
            if program.ended:
                self._selector.unregister(key.fileobj)
                assert program.process.wait(PATIENCE) <= 0, f"a program failed: {program}"


def story(person):
    return person.all(*SHARED)


def host_and_rest(people):
    (host,) = (person for person in people if person.name == people[0].host)
    return host, [person for person in people if person is not host]


def agree_on_a_host(people):
    """Whether they all name the same one of themselves."""
    return any(all(each.host == person.name for each in people) for person in people)
