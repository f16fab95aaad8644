"""The clocks that notice who is silent and who holds the table up.

Of another machine, they only ever yield a vote. A silent guest is its own machine's affair.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from net.node.replication.liveness import STATUS_EVERY
from net.node.replication.situation import Situation
from net.protocol.member_acts import AbsenceVote, AwayVote, OverdueVote
from net.table.absence import awaited_step
from net.table.state import Table
from net.wire.identity import NodeKey, Who

HOLD = 2.0
"""How long seats keep their commitments back for the dealer's node to become the host."""
NOTICED_AFTER = 1.0
BOT_TIME = 65.0
"""What a bot is allowed for a move before the grace time begins. Its pace can be a minute."""
KICKED_TIME = 5.0
"""What is allowed instead to the bots of someone who was kicked."""
LONGER_GRACE = 300.0
"""What `wait` gives a silent player."""
SHORTER_GRACE = 5.0
"""What `go on` leaves them. It is longer than any stall of a working network."""


class Deadlines(NamedTuple):
    """What the clocks read at one moment."""

    step_since: float
    """When the table last got any further."""
    away_at: Mapping[Who, float]
    """When the table is to go on without each who is silent. An owner stands for their machine."""
    laggards: tuple[NodeKey, ...]
    """The machines that hold the table up, as this node sees it."""
    overdue_at: float


class Timeouts:
    def __init__(self, now: float) -> None:
        self._step: object = None
        self._step_since = now
        self._counts_from = now
        """Time before this, without a host or asleep, counts against nobody."""
        self._present_since: dict[NodeKey, float] = {}
        self._awaited_since: dict[Who, float] = {}
        self._patience: dict[Who, tuple[float, bool]] = {}
        """When someone last asked to wait for a silent person, or not to. Hearing them ends it."""

    def restart(self, now: float) -> None:
        self._counts_from = now

    def set_patience(self, who: Who, wait: bool, now: float) -> None:
        self._patience[who] = now, wait

    def read(self, at: Situation, arrived: bool, silent_guests: Collection[Who]) -> Deadlines:
        table, now = at.table, at.now
        if at.host is None or not arrived:
            self.restart(now)
        if (step := _step_of(table)) != self._step:
            self._step, self._step_since = step, now
        peers = (it for it in table.machines if it != at.me and table.is_present(Who(it)))
        self._present_since = {node: self._present_since.get(node, now) for node in peers}
        silent_since = {
            Who(node): max(at.status_due.get(node, 0.0), since + STATUS_EVERY)
            for node, since in self._present_since.items()
        }
        # A phone locks whenever it is put down, so its silence counts only while it is awaited.
        awaited = (who for who in silent_guests if _holds_others_up(table, who, silent_guests))
        self._awaited_since = {who: self._awaited_since.get(who, now) for who in awaited}
        silent_since |= self._awaited_since
        self._patience = {
            who: asked
            for who, asked in self._patience.items()
            if who in silent_guests
            or (who in silent_since and at.heard_at.get(who.node, 0.0) <= asked[0])
        }
        noticed = min(NOTICED_AFTER, table.settings.grace)
        return Deadlines(
            self._step_since,
            {
                who: self._give_up_at(table, who, since)
                for who, since in silent_since.items()
                if now >= since + noticed
            },
            tuple(node for node in self._present_since if table.may_be_overdue(node)),
            max(self._step_since, self._counts_from) + _allowed(table),
        )

    def owed(self, at: Situation, deadlines: Deadlines) -> Iterator[AbsenceVote]:
        table = at.table
        if at.me not in table.electorate:
            return
        for (node, guest), away_at in deadlines.away_at.items():
            machine = table.machines[node]
            if not guest and at.now >= away_at and at.me not in machine.missed_by:
                yield AwayVote(node, machine.latest)
        for node in deadlines.laggards if at.now >= deadlines.overdue_at else ():
            if not self._is_waited_for(table, Who(node)) and (at.me, node) not in table.overdue:
                yield OverdueVote(node, *awaited_step(table))

    def _is_waited_for(self, table: Table, who: Who) -> bool:
        return who in self._patience and self._patience[who][1] and not table.people[who].kicked

    def _give_up_at(self, table: Table, who: Who, silent_since: float) -> float:
        since, grace = max(silent_since, self._counts_from), table.settings.grace
        if self._is_waited_for(table, who):
            return max(since + grace, self._patience[who][0] + LONGER_GRACE)
        hurried = who in self._patience or table.people[who].kicked
        return since + (min(grace, SHORTER_GRACE) if hurried else grace)


def _holds_others_up(table: Table, who: Who, silent: Collection[Who]) -> bool:
    """When every phone has been put down, the table waits, with every hand as it was."""
    if who not in table.awaited_people or not (table.deal or table.called):
        return False
    person = table.people[who]
    return not (person.stepped_away or person.kicked) and any(
        it not in silent for it in table.seated
    )


def _step_of(table: Table) -> object:
    """Differs whenever the table has got further, or has begun to wait for something else."""
    if (deal := table.deal) is None:
        timed = [who for who in table.seated if table.is_timed(who)]
        return table.deals, table.head, table.settings.turn_timer, timed
    progress = deal.number, deal.stage, len(deal.decks), deal.decision, bool(deal.unproven)
    if deal.in_turn is None:
        return progress
    return progress, _thinking_time(table), table.is_timed(deal.person(deal.in_turn))


def _allowed(table: Table) -> float:
    """How long a step may take. `HOLD` lets a node that is simply gone be found away instead."""
    return _thinking_time(table) + table.settings.grace + HOLD


def _thinking_time(table: Table) -> float:
    if (deal := table.deal) is not None:
        if (seat := deal.in_turn) is None:
            return 0.0
        if table.people[deal.keeper(seat)].kicked:
            return KICKED_TIME
        if deal.levels[seat]:
            return BOT_TIME
    return table.settings.turn_timer or BOT_TIME
