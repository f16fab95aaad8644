"""What a person decides for themselves. The table's settings are the founder's."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class PlayerOptions:
    watch: bool = False
    autoplay: bool = False
    pace: float = 0.0
    """How long this node's bots, and its autoplay, seem to think."""
    level: str = "normal"
    """Of autoplay, and of the bot that plays while this person has stepped away."""
    auto_pass: bool = False
    """Pass for this person when a pass is their only move."""
    bots: tuple[str, ...] = ()
    """Bots that this person brings, each a level or `MODULE:NAME`. They run on this node."""
    stays: bool = False
    """Stay at the table when the match is over, as a person does. A script leaves."""
    stepped_away: bool = False

    @property
    def bot_plays(self) -> bool:
        """Whether a bot moves for this person."""
        return self.autoplay or self.stepped_away

    @property
    def brought_levels(self) -> tuple[Any, ...]:
        """What the table is told of those bots."""
        return tuple("own" if ":" in bot else bot for bot in self.bots)
