"""A match in a few lines. It is stored beside the log, so that the history replays nothing."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from net.codec import Count, TableId, Value
from net.settings import Settings
from net.snapshot import Outcome, Phase, Snapshot

State = Literal["open", "kept", "left", "finished", "abandoned"]
"""An open match is being played now, or its program was killed or cut off."""
Standings = tuple[tuple[str, int], ...]

MAX_STANDINGS = 64

_IN_A_ROUND = (Phase.DEALING, Phase.PLAYING, Phase.AUDITING)
_STATES: dict[Outcome, State] = {
    Outcome.FINISHED: "finished",
    Outcome.LEFT: "left",
    Outcome.KEPT: "kept",
    Outcome.ABANDONED: "abandoned",
    Outcome.REFUSED: "left",
}


class Summary(Value, frozen=True):
    match: TableId
    me: str
    settings: Settings
    solo: bool
    watching: bool
    players: tuple[str, ...]
    bots: tuple[str, ...]
    """Those of the players who are bots."""
    standings: Standings
    """Best first."""
    played: Count
    state: State
    when: Annotated[float, Meta(ge=0, le=2**35)]
    """When any of the above last changed, in seconds since 1970."""

    @property
    def id(self) -> str:
        """What a person types to name the match."""
        return self.match.hex()[:8]

    @property
    def table(self) -> str:
        return self.settings.name

    @property
    def resumable(self) -> bool:
        return self.state in ("open", "kept")


def standings_of(scores: Mapping[str, int]) -> Standings:
    return tuple(sorted(scores.items(), key=lambda score: -score[1])[:MAX_STANDINGS])


def summarise(now: Snapshot, before: Summary | None, match: bytes, solo: bool) -> Summary | None:
    """A summary to take the place of `before`, not yet dated. None if there is nothing new."""
    outcome = None if now.ending is None else now.ending.outcome
    state = "open" if outcome is None else _STATES[outcome]
    if now.settings is None or now.phase is Phase.ARRIVING or outcome is Outcome.REFUSED:
        # Part of a log says less than what was known before, and one turned away has no match.
        if before is None or outcome is None:
            return None
        return replace(before, state=state)
    summary = Summary(
        match=match,
        me=now.me,
        settings=now.settings,
        solo=solo,
        watching=now.me in now.spectators,
        players=tuple(player.name for player in now.players),
        bots=tuple(player.name for player in now.players if player.bot),
        standings=standings_of(now.scores),
        played=max(0, now.number - (now.phase in _IN_A_ROUND)),
        state=state,
        when=0.0 if before is None else before.when,
    )
    if before is not None and outcome is not None and outcome is not Outcome.FINISHED:
        # Whoever leaves is gone from the table's list by now, but not from their own history.
        summary = replace(
            summary, players=before.players, bots=before.bots, watching=before.watching
        )
    return None if summary == before else summary
