"""A line of narration, and how much it should stand out."""

from enum import Enum, auto
from typing import NamedTuple

from daifugo.phrase import Phrase


class Tone(Enum):
    PLAIN = auto()
    QUIET = auto()
    CHAT = auto()
    MOMENT = auto()
    """Nobody should miss it: a revolution, a bind, a player going out."""
    WARNING = auto()
    GOOD = auto()
    """What the person asked for has been done."""


class Line(NamedTuple):
    text: Phrase
    tone: Tone = Tone.PLAIN
