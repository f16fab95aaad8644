"""Slow curve work. The node asks for it and goes on, and the shell does it in a thread."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

KEPT = 128
"""Results to remember. One deal needs four for each seat."""

T = TypeVar("T")


class Job(NamedTuple):
    """A call of a pure function."""

    function: Callable[..., Any]
    arguments: tuple[object, ...]

    def run(self) -> object:
        return self.function(*self.arguments)


class Unfinished(Exception):
    """The job has been asked for. Try again once it is done."""


class Jobs:
    def __init__(self) -> None:
        self._results: dict[Job, object] = {}
        self._running: set[Job] = set()
        self._new: list[Job] = []

    def result(self, function: Callable[..., T], *arguments: object) -> T:
        """What the call returns. Raises `Unfinished` until the shell has made it."""
        job = Job(function, arguments)
        if job in self._results:
            return cast(T, self._results[job])
        if job not in self._running:
            self._running.add(job)
            self._new.append(job)
        raise Unfinished

    def finish(self, job: Job, result: object) -> None:
        self._running.discard(job)
        self._results[job] = result
        if len(self._results) > KEPT:
            del self._results[next(iter(self._results))]

    def take_new(self) -> list[Job]:
        new, self._new = self._new, []
        return new
