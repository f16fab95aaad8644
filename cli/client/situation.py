"""One person's place at the table, as the questions that commands and offers ask about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from daifugo.engine.view import View
from daifugo.rules.ruleset import Rules
from net.api.snapshot import Phase, Player, Snapshot


@dataclass(frozen=True, slots=True)
class Situation:
    snapshot: Snapshot
    saved_rules: Mapping[str, Rules] = field(default_factory=dict)
    """The rules that this person has kept by name."""
    address: str | None = None
    """Where a friend can join. None at a table that is not on the network."""

    @property
    def player(self) -> Player | None:
        """This person's own seat."""
        return next((it for it in self.snapshot.players if it.name == self.snapshot.me), None)

    @property
    def turn(self) -> View | None:
        """What this person can see of the round, while the move is theirs."""
        return self.snapshot.view if self.snapshot.decision else None

    @property
    def people(self) -> int:
        """How many of the seats are not bots'."""
        return sum(not player.bot for player in self.snapshot.players)

    @property
    def bots(self) -> list[str]:
        return [player.name for player in self.snapshot.players if player.bot]

    @property
    def solo(self) -> bool:
        return self.address is None

    @property
    def playing(self) -> bool:
        return self.snapshot.me not in self.snapshot.spectators

    @property
    def dealt_in(self) -> bool:
        return self.snapshot.view is not None

    @property
    def stepped_away(self) -> bool:
        return self.player is not None and self.player.stepped_away

    @property
    def steward(self) -> bool:
        return self.snapshot.me == self.snapshot.steward

    @property
    def begun(self) -> bool:
        return self.snapshot.phase not in (Phase.ARRIVING, Phase.LOBBY)

    @property
    def in_lobby(self) -> bool:
        return self.snapshot.phase is Phase.LOBBY

    @property
    def in_round(self) -> bool:
        return self.snapshot.round is not None

    @property
    def at_results(self) -> bool:
        return self.snapshot.phase is Phase.RESULTS

    @property
    def between_rounds(self) -> bool:
        return self.in_lobby or self.at_results

    @property
    def over(self) -> bool:
        return self.snapshot.phase is Phase.OVER

    @property
    def may_change_table(self) -> bool:
        return self.steward and self.between_rounds

    @property
    def paused(self) -> bool:
        return self.snapshot.wait is not None and self.snapshot.wait.paused

    @property
    def may_end_pause(self) -> bool:
        """A spectator, or someone who has not been seated yet, can only wait."""
        return self.paused and self.playing and self.snapshot.phase is not Phase.ARRIVING

    @property
    def someone_is_silent(self) -> bool:
        return self.snapshot.wait is not None and self.snapshot.wait.silent
