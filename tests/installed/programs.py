"""The installed `daifugo`, run as a script would run it, on 127.0.0.1 and with no mDNS."""

import json
import os
import queue
import subprocess
import sysconfig
import threading
from pathlib import Path

DAIFUGO = str(Path(sysconfig.get_path("scripts"), "daifugo"))
PATIENCE = 90
QUIET = {
    "DAIFUGO_MDNS": "off",
    "DAIFUGO_INTERFACE": "127.0.0.1",
    "LC_ALL": "C.UTF-8",
    "LANGUAGE": "",
}
SHARED = ("round", "play", "pass", "clear", "result")


def environment(home):
    return {**os.environ, **QUIET, "DAIFUGO_HOME": str(home)}


def run(home, *arguments, **how):
    how = {"input": "", "capture_output": True, "encoding": "utf-8", "timeout": PATIENCE, **how}
    return subprocess.run([DAIFUGO, *map(str, arguments)], env=environment(home), **how)


class Program:
    """One `daifugo ... --json`. Leaving its `with` block kills it."""

    def __init__(self, home, *arguments, **how):
        command = [DAIFUGO, *map(str, arguments), "--json"]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen(command, env=environment(home), **pipes, **how)
        self.name = command[command.index("--name") + 1] if "--name" in command else None
        self.events = []
        self._answered = None
        self._lines = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self._reader.join()
        self.process.__exit__(None, None, None)

    def send(self, line):
        self.process.stdin.write((line if isinstance(line, bytes) else line.encode()) + b"\n")
        self.process.stdin.flush()

    def next(self):
        event = self._next()
        assert event is not None, f"it ended: {self.process.stderr.read()} {self.events[-5:]}"
        return event

    def expect(self, kind, where=lambda event: True, **fields):
        """The next event of this kind, with these fields."""
        while True:
            event = self.next()
            if event["event"] == kind and fields.items() <= event.items() and where(event):
                return event

    def my_turn(self):
        return self.expect("turn", lambda turn: "moves" in turn)

    def answer(self, choose):
        """Send a move for its own next turn, which may have been read already."""
        turn = next((event for event in reversed(self.seen("turn")) if "moves" in event), None)
        self._answered = self.my_turn() if turn is self._answered else turn
        self.send(choose(self._answered["moves"]))

    def seen(self, *kinds):
        return [event for event in self.events if event["event"] in kinds]

    def finish(self):
        """Wait for the end. Gives the exit code and standard error."""
        while self._next() is not None:
            pass
        return self.process.wait(PATIENCE), self.process.stderr.read().decode()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _next(self):
        try:
            line = self._lines.get(timeout=PATIENCE)
        except queue.Empty:
            raise AssertionError(f"the program fell silent after {self.events[-5:]}") from None
        if line is None:
            self._lines.put(None)
            return None
        self.events.append(json.loads(line))
        return self.events[-1]

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line)
        self._lines.put(None)
