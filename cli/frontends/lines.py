"""Standard input as lines to await. A thread reads it, because on Windows nothing else can."""

import asyncio
import codecs
import os
import stat
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from queue import SimpleQueue

MAX_LINE = 4096
"""Characters. The rest of a longer line is dropped as it comes."""


class Lines:
    """Reads only when asked, so a flood of input waits in its pipe and not in memory."""

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._lines = _split(read)
        self._next: list[str | None] = []
        """The line that has been read and not yet taken, if there is one."""
        self._asked: SimpleQueue[tuple[asyncio.AbstractEventLoop, asyncio.Event]] = SimpleQueue()
        threading.Thread(target=self._serve, daemon=True).start()

    async def read(self) -> str | None:
        """The next line, or None at the end of input. Cancelling this loses no line."""
        ready = asyncio.Event()
        self._asked.put((asyncio.get_running_loop(), ready))
        await ready.wait()
        return self._next.pop()

    def _serve(self) -> None:
        while True:
            loop, ready = self._asked.get()
            if not self._next:
                self._next.append(next(self._lines, None))
            with suppress(RuntimeError):  # The loop has closed meanwhile.
                loop.call_soon_threadsafe(ready.set)


async def read_line() -> str | None:
    """The next line of standard input, or None at its end."""
    return await _standard_input().read()


@cache
def _standard_input() -> Lines:
    return Lines(_read_standard_input)


def _read_standard_input(size: int) -> bytes:
    # Unbuffered: a thread that is blocked inside the buffer's lock would abort Python's exit.
    try:
        if sys.platform == "win32" and stat.S_ISFIFO(os.fstat(0).st_mode):
            return _read_windows_pipe(size)
        while (chunk := sys.stdin.buffer.raw.read(size)) is None:  # type: ignore[union-attr]
            time.sleep(0.05)  # Whoever started us left the descriptor non-blocking.
    except (AttributeError, OSError, ValueError):
        return b""
    return bytes(chunk)


if sys.platform == "win32":
    import _winapi
    import msvcrt

    def _read_windows_pipe(size: int) -> bytes:
        """Polls, and reads past the C library, which would lock the descriptor meanwhile.

        A pending read holds up every other use of the pipe. Loading numpy and starting another
        Python both look at standard input, and would hang (CPython issue 78961).
        """
        pipe = msvcrt.get_osfhandle(0)
        with suppress(OSError):  # The read that follows tells whether input has ended.
            while not _winapi.PeekNamedPipe(pipe)[0]:
                time.sleep(0.01)
        return _winapi.ReadFile(pipe, size)[0]


def _split(read: Callable[[int], bytes]) -> Iterator[str]:
    decoder = codecs.getincrementaldecoder("utf-8-sig")("replace")
    rest = ""
    while chunk := read(MAX_LINE):
        *lines, rest = (rest + decoder.decode(chunk)).split("\n")
        yield from (line[:MAX_LINE].removesuffix("\r") for line in lines)
        rest = rest[:MAX_LINE]
    if rest := rest + decoder.decode(b"", final=True):
        yield rest[:MAX_LINE].removesuffix("\r")
