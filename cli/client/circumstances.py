"""One person's place at the table, as the questions that commands and offers ask about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cli.client.inviting import Poster
from daifugo.cards import in_order
from daifugo.engine.candidates import completing_sets
from daifugo.engine.view import View
from daifugo.phrase import Phrase
from daifugo.rules.ruleset import Rules
from net.api.intents import MakeMove
from net.api.snapshot import Decision, Phase, Player, Snapshot


@dataclass(frozen=True, slots=True)
class Circumstances:
    snapshot: Snapshot
    saved_rules: Mapping[str, Rules] = field(default_factory=dict)
    """The rules that this person has kept by name."""
    address: str | None = None
    """Where a friend can join. None at a table that is not on the network."""
    may_invite_phones: bool = False
    poster: Poster | None = None
    """The invitation that is open to phones."""
    declined: frozenset[Phrase] = frozenset()
    """The table's questions that this person has said no to."""

    @property
    def player(self) -> Player | None:
        """This person's own seat."""
        return next((it for it in self.snapshot.players if it.name == self.snapshot.me), None)

    @property
    def turn(self) -> View | None:
        """The round as this person's move will meet it: in turn, or for a gift chosen early."""
        snapshot = self.snapshot
        if snapshot.decision:
            return snapshot.view
        return snapshot.early.view if snapshot.early else None

    @property
    def decision(self) -> Decision | None:
        """The one that goes with `turn`."""
        snapshot = self.snapshot
        return snapshot.decision or (snapshot.early.decision if snapshot.early else None)

    @property
    def completions(self) -> list[MakeMove]:
        """Each way in which this person can complete the pile now, in turn or out of it."""
        if self.paused:
            return []
        if chance := self.snapshot.chance:
            return [MakeMove(play, chance.decision) for play in chance.view.completions()]
        turn = self.turn
        if turn is None or turn.round.debts or not (demand := turn.round.demand):
            return []
        plays = completing_sets(demand, in_order(turn.hand)) if demand.missing else ()
        return [MakeMove(play, self.decision) for play in plays]

    @property
    def people(self) -> int:
        """How many of the seats are not bots'."""
        return sum(not player.bot for player in self.snapshot.players)

    @property
    def bots(self) -> list[str]:
        return [player.name for player in self.snapshot.players if player.bot]

    @property
    def solo(self) -> bool:
        """Nobody else is here, and nobody can come."""
        closed = self.address is None and self.poster is None
        return closed and self.people + len(self.snapshot.spectators) <= 1

    @property
    def guided(self) -> bool:
        """The guided game keeps no record, and takes few commands. A real table has a steward."""
        return self.begun and self.address is None and self.snapshot.steward is None

    @property
    def guests(self) -> tuple[str, ...]:
        """Those who play on phones through this person's computer."""
        me = self.snapshot.me
        return tuple(it.name for it in self.snapshot.players if it.owner == me and not it.bot)

    @property
    def silent_guests(self) -> tuple[str, ...]:
        silent = (it.name for it in self.snapshot.players if it.away or not it.linked)
        return tuple(name for name in silent if name in self.guests)

    @property
    def playing(self) -> bool:
        return self.snapshot.me not in self.snapshot.spectators

    @property
    def queued(self) -> bool:
        return self.snapshot.me in self.snapshot.queue

    @property
    def has_a_say(self) -> bool:
        """The steward need not have a seat, as at a laptop that only shows the table."""
        return (self.playing or self.steward) and not self.kicked

    @property
    def dealt_in(self) -> bool:
        return self.snapshot.view is not None

    @property
    def stepped_away(self) -> bool:
        """They may take their seat back, unlike someone who was voted off."""
        return self.player is not None and self.player.stepped_away and not self.kicked

    @property
    def kicked(self) -> bool:
        """A bot plays their hand out, and then they go."""
        return self.player is not None and self.player.kicked

    @property
    def steward(self) -> bool:
        return self.snapshot.me == self.snapshot.steward

    @property
    def begun(self) -> bool:
        return self.snapshot.phase not in (Phase.ARRIVING, Phase.LOBBY)

    @property
    def under_way(self) -> bool:
        return self.begun and not self.over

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
        return self.steward and (self.between_rounds or self.over)

    @property
    def may_set_timer(self) -> bool:
        """Any player may turn it on while the table waits for the steward, who may have gone."""
        snapshot = self.snapshot
        if self.steward or not (self.playing and self.under_way):
            return self.steward and not self.over
        turn = snapshot.round.turn if snapshot.round else None
        awaited = {
            player.name
            for seat, player in enumerate(snapshot.players)
            if seat == turn or (self.at_results and not player.ready)
        }
        return snapshot.steward in awaited and not (
            snapshot.settings and snapshot.settings.turn_timer
        )

    @property
    def hints_allowed(self) -> bool:
        return self.snapshot.settings is None or self.snapshot.settings.hints

    @property
    def lacks_a_deck(self) -> bool:
        """Someone waits for a seat that a second deck would give them."""
        rules = self.snapshot.rules
        return bool(self.snapshot.queue) and rules is not None and rules.decks == 1

    @property
    def accepted_rematch(self) -> bool:
        return self.snapshot.me in self.snapshot.rematch

    @property
    def yet_to_accept(self) -> tuple[str, ...]:
        """Those with a seat whom a rematch waits for. The players are still the last round's."""
        snapshot = self.snapshot
        present = (it.name for it in snapshot.players if not (it.bot or it.away))
        not_awaited = (*snapshot.rematch, *snapshot.spectators)
        return tuple(name for name in (*present, *snapshot.newcomers) if name not in not_awaited)

    @property
    def may_begin_rematch(self) -> bool:
        """Half of the players may begin without the others."""
        accepted = set(self.snapshot.rematch) - set(self.snapshot.spectators)
        return self.accepted_rematch and 0 < len(self.yet_to_accept) <= len(accepted)

    @property
    def paused(self) -> bool:
        return self.snapshot.wait is not None and self.snapshot.wait.paused

    @property
    def may_end_pause(self) -> bool:
        """A spectator, or someone who has not been seated yet, can only wait."""
        return self.paused and self.has_a_say and self.snapshot.phase is not Phase.ARRIVING

    @property
    def left_alone(self) -> bool:
        """No other computer with a player can be heard."""
        here = (self.snapshot.me, *self.guests)
        others = (it for it in self.snapshot.players if not it.bot and it.name not in here)
        return not any(it.linked and not it.away for it in others)

    @property
    def someone_is_silent(self) -> bool:
        return self.snapshot.wait is not None and self.snapshot.wait.silent
