"""A table's settings, which its founder writes into the log's first entry."""

from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from daifugo.rules.ruleset import Rules
from daifugo.seats import MOST_PLAYERS
from net.wire.codec import Value

ShortText = Annotated[str, Meta(max_length=64)]
RuleSheet = tuple[tuple[ShortText, Annotated[str, Meta(max_length=4096)]], ...]
Seconds = Annotated[float, Meta(gt=0, le=86_400)]
Level = Literal["beginner", "easy", "normal", "hard"]
BotCount = Annotated[int, Meta(ge=0, lt=MOST_PLAYERS)]
GuestNumber = Annotated[int, Meta(ge=0, lt=2**32)]
"""Which of a machine's people is meant. Its owner is 0."""


@lru_cache(maxsize=8)
def rules_of(sheet: RuleSheet) -> Rules:
    """The rules of a sheet that has been checked."""
    return Rules.preset("finnish", **dict(sheet))


class Settings(Value, frozen=True):
    name: ShortText
    rules: RuleSheet
    bots: BotCount = 0
    """Bots that sit even when the table has enough players without them."""
    level: Level = "normal"
    start_at: Annotated[int, Meta(ge=1, le=MOST_PLAYERS)] | None = None
    rounds: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    grace: Seconds = 30.0
    turn_timer: Seconds | None = None
    """After this long, a player's own node moves for them."""
    private: bool = False
    """Every newcomer knocks."""
    attended: bool = False
    """A person opened the table, not a script. Newcomers knock once it has started."""
    play_to: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    hints: bool = True
