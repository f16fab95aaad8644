"""Bots' searches, kept out of the way of keys and heartbeats."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from daifugo.bots import Bot
from daifugo.moves import Move
from daifugo.view import View

LONGEST_SEARCH = 1.5


def is_quick(level: str) -> bool:
    """Whether a bot of this level answers in less time than a thread would be worth."""
    return level != "hard"


class Thinker:
    """One search at a time, in a thread that gives way whenever the event loop has work."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "thinker")
        self._closed = False

    async def choose(self, level: str, seed: int | None, view: View) -> Move:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, self._search, loop, level, seed, view)

    def close(self) -> None:
        """A search that is under way answers with what it has."""
        self._closed = True
        self._thread.shutdown(wait=False)

    def _search(
        self, loop: asyncio.AbstractEventLoop, level: str, seed: int | None, view: View
    ) -> Move:
        deadline = time.monotonic() + LONGEST_SEARCH

        def stop() -> bool:
            # Left alone, a busy thread takes the interpreter for 5 ms at each of the loop's
            # system and library calls. So it stands still until the loop has come round.
            came_round = threading.Event()
            try:
                loop.call_soon_threadsafe(came_round.set)
            except RuntimeError:
                return True
            came_round.wait(deadline - time.monotonic())
            return self._closed or time.monotonic() > deadline

        return Bot(level, seed, stop=stop).choose(view)
