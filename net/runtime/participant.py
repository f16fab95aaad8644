"""One person's side of a session: what they see, and what they can ask."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Protocol

from daifugo.engine.view import View
from net.api.intents import Intent, MakeMove, TakeHint
from net.api.news import News
from net.api.snapshot import Decision, Opening, Snapshot
from net.runtime.bot_thread import BotThread

if TYPE_CHECKING:
    from daifugo.coach.hints import Hint
    from daifugo.coach.review import RoundReview
    from net.records.verification import PlayedRound

Subscriber = Callable[[Sequence[News]], None]


class Shell(Protocol):
    """What the people of one machine share."""

    bot_thread: BotThread

    @property
    def address(self) -> str | None: ...
    @property
    def running(self) -> bool: ...
    def act_for(self, guest: int, intent: Intent) -> None: ...
    def last_round(self) -> "PlayedRound | None": ...


class Participant:
    now = staticmethod(time.monotonic)

    def __init__(self, shell: Shell, number: int, snapshot: Snapshot, autoplay: bool) -> None:
        self.autoplay = autoplay
        self.snapshot = snapshot
        """Never ahead of the entries that are on disk."""
        self._shell, self._number = shell, number
        self._subscribers: list[Subscriber] = []
        self._answered: Decision | None = None

    @property
    def address(self) -> str | None:
        return self._shell.address

    @property
    def running(self) -> bool:
        return self._shell.running and self.snapshot.ending is None

    def subscribe(self, subscriber: Subscriber) -> Callable[[], None]:
        """Be called after each batch that has news or changes the snapshot. Returns the undoing."""
        self._subscribers.append(subscriber)
        return lambda: self._subscribers.remove(subscriber)

    def act(self, intent: Intent) -> None:
        """Raises `Refusal`."""
        self._shell.act_for(self._number, intent)
        if isinstance(intent, MakeMove):
            self._answered = intent.decision
            self.take(self.snapshot)

    async def hint(self) -> "Hint | None":
        """What the best bot would do, and why, unless the turn goes by before it can say.

        The table is told. Raises `Refusal` if it allows no hints.
        """
        if (asked := self._due()) is None or not self.running:
            return None
        self.act(TakeHint())
        hint = await self._shell.bot_thread.hint(asked.view)
        return hint if (now := self._due()) and now.decision == asked.decision else None

    async def review(self, view: View) -> "RoundReview":
        return await self._shell.bot_thread.review(view)

    def last_round(self) -> "PlayedRound | None":
        """The round that closed last. It can still be had after the session has ended."""
        return self._shell.last_round()

    def _due(self) -> Opening | None:
        """This person's turn, or the gift that they can choose ahead of it."""
        now = self.snapshot
        return Opening(now.decision, now.view) if now.decision and now.view else now.early

    # For the session.

    def take(self, snapshot: Snapshot) -> bool:
        """Returns whether it is new. A turn that was answered is closed, however slow the disk."""
        if snapshot.decision is not None and snapshot.decision == self._answered:
            snapshot = replace(snapshot, decision=None)
        before, self.snapshot = self.snapshot, snapshot
        return snapshot is not before

    def tell(self, news: Sequence[News]) -> None:
        for subscriber in tuple(self._subscribers):
            subscriber(news)
