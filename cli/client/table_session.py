"""What a controller needs of the program around it: a table, and a place for the person's files."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from daifugo.engine.view import View
from daifugo.phrase import Phrase
from daifugo.rules.ruleset import Rules
from net.api.intents import Intent
from net.api.news import News
from net.api.snapshot import Ending, Snapshot

if TYPE_CHECKING:
    from daifugo.coach.hints import Hint
    from daifugo.coach.review import RoundReview
    from net.records.verification import PlayedRound


class TableSide(Protocol):
    """One person's side of a table: the owner's of a session, or a guest's."""

    @property
    def snapshot(self) -> Snapshot: ...
    @property
    def address(self) -> str | None: ...
    @property
    def autoplay(self) -> bool: ...
    def now(self) -> float: ...
    def act(self, intent: Intent) -> None: ...
    def subscribe(self, subscriber: Callable[[Sequence[News]], None]) -> Callable[[], None]: ...
    async def hint(self) -> "Hint | None": ...
    async def review(self, view: View) -> "RoundReview": ...
    def last_round(self) -> "PlayedRound | None": ...


class TableSession(TableSide, Protocol):
    """A real session has all this, and so has the guided game."""

    async def run(self) -> Ending: ...


class Keeper(Protocol):
    """Keeps what a person chooses at a table for their next one."""

    @property
    def auto_pass(self) -> bool: ...
    def remember(self, **changes: Any) -> None: ...
    def renamed(self, old: str, new: str) -> None: ...
    def saved_rules(self) -> Mapping[str, Rules]: ...
    def save_rules(self, name: str, rules: Rules) -> Phrase: ...
