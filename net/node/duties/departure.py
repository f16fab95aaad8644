"""When this node is done with its table: its owner has quit, or it was removed or never let in."""

from daifugo.phrase import Phrase
from net.api.snapshot import Ending, Outcome
from net.node.replication.situation import Situation
from net.table.membership import BANNED
from net.table.state import Presence
from net.wire.identity import NodeKey, Who

GIVE_UP = 20.0
"""How long a newcomer goes on with no log, and no link to anyone who has one."""
LEAVE_WITHIN = 3.0
LINGER = 5.0
"""How long a script stays after the last result, for the seeds and for peers that lack the end."""
SHOW_END = 10.0
"""How long a script keeps a finished match open on resuming it, for a player who missed the end."""

KICKED = Phrase(
    "The others voted to go on without you. Your score is kept, and you can ask to join again."
)


class Departure:
    def __init__(self, now: float) -> None:
        self.quit_at: float | None = None
        self._last_linked = now
        self._saw_play = False
        self._finished = False

    def quit(self, now: float) -> None:
        if self.quit_at is None:
            self.quit_at = now

    def refusal(self, at: Situation, linked: bool, banned: bool) -> Ending | None:
        """Why this node cannot be at the table at all, if that is so."""
        if linked:
            self._last_linked = at.now
        elif at.now > self._last_linked + GIVE_UP and not at.has_log:
            reason = Phrase("The table no longer answers. Run daifugo doctor to find out why.")
            return Ending(Outcome.REFUSED, reason)
        if at.unknown_rules:
            return Ending(Outcome.REFUSED, at.unknown_rules)
        return Ending(Outcome.REFUSED, BANNED) if banned else None

    def leave_after_the_end(
        self, at: Situation, told_the_end: bool, since: float, owe_seeds: set[NodeKey]
    ) -> None:
        """For a script, which has no use for chat or a rematch."""
        table = at.table
        self._saw_play |= table.founded and not (table.over or at.catching_up)
        if not told_the_end:
            return
        peers = [peer for peer in at.links if table.lets_in(peer)]
        # One who was kicked in the last round goes as soon as they have learnt of it.
        kicked = any(table.status(peer) is Presence.KICKED for peer in at.links)
        all_know = not kicked and all(at.confirmed.get(it, 0) >= table.ended_at for it in peers)
        seeds_are_in = at.paused or owe_seeds.isdisjoint((at.me, *peers))
        least = SHOW_END if len(table.machines) > 1 and not self._saw_play else 0.0
        if not table.over or at.now >= since + least + (0 if all_know and seeds_are_in else LINGER):
            self.quit(at.now)
        self._finished = True

    def ending(self, at: Situation, arrived: bool, was_here: bool, busy: bool) -> Ending | None:
        """`busy` says that a join or a seed is still on its way."""
        table, status = at.table, at.table.status(at.me)
        if status is Presence.BANNED or (status is Presence.KICKED and was_here):
            self.quit(at.now)
            if at.me in table.voters and at.host and not self._is_out_of_time(at):
                return None  # It may be needed to commit its own removal from the voters.
            banned = status is Presence.BANNED
            return Ending(Outcome.REFUSED, BANNED) if banned else Ending(Outcome.LEFT, KICKED)
        if self.quit_at is None or (outcome := self._after_quitting(at, arrived, busy)) is None:
            return None
        return Ending(Outcome.FINISHED if self._finished or (arrived and table.over) else outcome)

    def _after_quitting(self, at: Situation, arrived: bool, busy: bool) -> Outcome | None:
        table, me = at.table, at.me
        if at.catching_up and not arrived:  # Half a log says little.
            return Outcome.KEPT if me in at.voters else Outcome.LEFT
        if not (table.is_present(Who(me)) or me in table.voters or busy):
            return Outcome.LEFT
        last = {me, *table.playing} == table.voters == {me}
        if (last and not busy) or at.paused or self._is_out_of_time(at):
            return Outcome.KEPT if last or me in table.playing else Outcome.LEFT
        return None

    def _is_out_of_time(self, at: Situation) -> bool:
        return self.quit_at is not None and at.now >= self.quit_at + LEAVE_WITHIN
