"""The installed program in a pseudo-terminal, seen as a player sees it."""

import os
import select
import sys
import termios
import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import pexpect
import pyte

DAIFUGO = str(Path(sys.executable).with_name("daifugo"))
PATIENCE = 30
MY_TURN = ("Enter Play", "Enter Pass")
"""Which of them shows depends on the deal."""
KEYS = {
    "enter": "\r",
    "tab": "\t",
    "escape": "\x1b",
    "f2": "\x1bOQ",
    "ctrl-c": "\x03",
    "end": "\x1b[F",
} | {
    name: f"\x1b[{code}" for name, code in zip(("up", "down", "right", "left"), "ABCD", strict=True)
}


class Program:
    """It stays on loopback, and never starts mDNS."""

    def __init__(self, home, *arguments, size=(80, 24), command=(DAIFUGO,), **environ):
        environ = {
            **{name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ},
            "TERM": "xterm-256color",
            "LANG": "C.UTF-8",
            "DAIFUGO_HOME": str(home),
            "DAIFUGO_INTERFACE": "127.0.0.1",
            "DAIFUGO_MDNS": "off",
            **environ,
        }
        self.child = pexpect.spawn(
            command[0], [*command[1:], *arguments], env=environ, dimensions=size[::-1], cwd=home
        )
        self.child.delaybeforesend = None
        self.screen = pyte.Screen(*size)
        self.output = b""
        self.others = []
        """Programs to read meanwhile. One whose terminal is not read blocks."""
        self._stream = pyte.ByteStream(self.screen)

    @cached_property
    def lines(self):
        rows, columns = self.screen.buffer, range(self.screen.columns)
        return ["".join(rows[y][x].data for x in columns) for y in range(self.screen.lines)]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def printed_after(self):
        """What was written once the full screen had been taken down."""
        return self.output.rpartition(b"\x1b[?1049l")[2].decode()

    @property
    def cooked(self):
        """Whether the terminal echoes and edits lines, as a shell needs it to."""
        flags = termios.tcgetattr(self.child.child_fd)[3]
        return bool(flags & termios.ECHO and flags & termios.ICANON)

    def press(self, *keys):
        self.child.send("".join(KEYS.get(key, key) for key in keys))

    def enter(self, line):
        self.press(line, "enter")

    def click(self, text):
        """On the lowest place where the screen shows this text."""
        self.see(text)
        y, line = [(y, line) for y, line in enumerate(self.lines) if text in line][-1]
        self.click_at(line.index(text), y)

    def click_at(self, x, y):
        self.child.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._forget_lines()
        self.child.setwinsize(rows, columns)

    def see(self, *texts):
        """Wait for any of these, and return the first that is there."""
        self.until(lambda: any(text in self.text for text in texts), texts)
        return next(text for text in texts if text in self.text)

    def until(self, holds, what="a change"):
        deadline = time.monotonic() + PATIENCE
        while not (self._between_frames and holds()):
            try:
                self._read(deadline)
            except (pexpect.TIMEOUT, pexpect.EOF) as error:
                raise self._stuck(error, what) from None

    def catch_up(self):
        """Take in what has been written so far, without waiting for more."""
        while select.select([self], [], [], 0)[0]:
            self._feed()

    def finish(self):
        """Read to the end, and return the exit code."""
        deadline = time.monotonic() + PATIENCE
        try:
            while True:
                self._read(deadline)
        except pexpect.EOF:
            self.child.wait()
        except pexpect.TIMEOUT as error:
            raise self._stuck(error, "the end") from None
        return self.child.exitstatus

    def fileno(self):
        return self.child.child_fd

    def close(self):
        self.child.close(force=True)

    @property
    def _is_open(self):
        return not (self.child.flag_eof or self.child.ptyproc.fileobj.closed)

    @property
    def _between_frames(self):
        """A frame ends by showing the cursor, or by moving it top left and resetting the colours.

        Colours are reset within a frame too, and a long frame comes in several reads.
        """
        written, cursor = self.output.rstrip(b"\a"), self.screen.cursor
        top_left = cursor.x == cursor.y == 0
        return written.endswith(b"\x1b[?25h") or (written.endswith(b"\x1b[0m") and top_left)

    def _stuck(self, error, what):
        screens = "\n".join(program.text for program in (self, *self.others))
        return AssertionError(f"{type(error).__name__} while waiting for {what}:\n{screens}")

    def _read(self, deadline):
        """Return once any program has written, since a test may be waiting on any screen."""
        running = [self, *(other for other in self.others if other._is_open)]
        left = deadline - time.monotonic()
        if left <= 0 or not (ready := select.select(running, [], [], left)[0]):
            raise pexpect.TIMEOUT("The deadline has passed.")
        for other in set(ready) - {self}:
            with suppress(pexpect.EOF):
                other._feed()
        if self in ready:
            self._feed()

    def _feed(self):
        data = self.child.read_nonblocking(65536, 0)
        self.output += data
        self._stream.feed(data)
        self._forget_lines()

    def _forget_lines(self):
        vars(self).pop("lines", None)
