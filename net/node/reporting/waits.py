"""Says, of any wait longer than a second, whom it is for and what will happen."""

from daifugo.phrase import Phrase
from net.api.snapshot import Wait
from net.deal.state import Deal, Stage
from net.node.duties.timeouts import HOLD, NOTICED_AFTER, Deadlines
from net.node.replication.situation import Situation
from net.wire.identity import Who

FAR_BEHIND = 64
SLOW_STEP = 8.0
"""Seconds that a step of a large deal may honestly take. Until then its progress says enough."""
PAUSED_FOR_NEWCOMER = Phrase(
    "The table is paused until a missing player is back, or the others carry on. You will be"
    " seated then."
)


def wait_at(
    at: Situation,
    deadlines: Deadlines,
    *,
    arrived: bool,
    denied: bool,
    wants_play: bool,
    quit_at: float | None,
) -> Wait | None:
    """A finished match needs no host, unless someone here `wants_play`: a rematch."""
    if at.forked:
        return _stopped(at)
    if denied:
        return Wait(Phrase("You have knocked. Waiting for a player to let you in."))
    if at.behind > FAR_BEHIND:
        return Wait(Phrase("Checking the match so far. You will be at the table in a moment."))
    if quit_at is not None and at.now >= quit_at + NOTICED_AFTER:
        return Wait(Phrase("Telling the table that you are leaving. This takes a moment."))
    if at.hostless_since is None:
        return _for_a_peer(at, deadlines) if arrived else None
    if not wants_play:
        return None
    if at.paused and (arrived or at.links):
        return _paused(at, arrived)
    if at.lineage and at.now >= at.hostless_since + NOTICED_AFTER:
        return Wait(Phrase("No signal from the others. Waiting for it to come back."))
    return None


def _stopped(at: Situation) -> Wait:
    if at.cheat is None:
        reason = Phrase("The table has stopped: two players were told different games.")
        return Wait(reason, paused=True)
    name = "".join(at.table.owners([at.cheat]))
    reason = Phrase(
        "The table has stopped: {name} hosted two different games, or made up players.", name=name
    )
    return Wait(reason, paused=True)


def _paused(at: Situation, arrived: bool) -> Wait:
    others = [node for node in at.table.machines if node in at.voters and node != at.me]
    names = at.table.owners([node for node in others if node not in at.audible] or others)
    if not arrived:
        return Wait(PAUSED_FOR_NEWCOMER, names)
    reason = Phrase("The table is paused. It goes on when {names} can be reached.", names=names)
    return Wait(reason, names, paused=True)


def _for_a_peer(at: Situation, deadlines: Deadlines) -> Wait | None:
    table, late = at.table, at.now >= deadlines.step_since + NOTICED_AFTER
    awaited = table.called or not table.over
    if awaited and (silent := [who for who in deadlines.away_at if who.node in table.playing]):
        return _for_the_silent(at, deadlines, silent)
    seated = [table.people[who] for who in table.seated]
    deserted = seated and all(it.ready and (it.idle or it.stepped_away) for it in seated)
    if deserted and not (table.over or table.deal or table.called):
        return Wait(Phrase("Everyone is away. The table waits until someone is ready."))
    if table.deal is None or table.deal.stage is Stage.PLAY or not late:
        return None
    return _for_a_step(at, table.deal, deadlines)


def _for_the_silent(at: Situation, deadlines: Deadlines, silent: list[Who]) -> Wait:
    table, machines = at.table, {who.node for who in silent if not who.guest}
    names = table.names(who for who in table.seated if who in silent or who.node in machines)
    names = names or table.names(silent)
    if 2 * len(at.voters - machines) <= len(at.voters):
        return Wait(Phrase("No word from {names}.", names=names), names)
    reason = Phrase("No word from {names}. The table will play on without them.", names=names)
    return Wait(reason, names, min(deadlines.away_at[who] for who in silent), silent=True)


def _for_a_step(at: Situation, deal: Deal, deadlines: Deadlines) -> Wait | None:
    table, dealer, until = at.table, at.table.dealer_node, deadlines.step_since + HOLD
    if dealer and dealer != at.host and not deal.commits and at.now < until:
        names = table.owners([dealer])
        reason = Phrase(
            "{names} should deal this round. If they can't, we deal anyway.", names=names
        )
        return Wait(reason, names, until)
    slow = at.now >= deadlines.step_since + min(SLOW_STEP, table.settings.grace / 2)
    if not (slow and (names := table.owners(deadlines.laggards))):
        return None
    reason = Phrase("The deal waits for {names}. It will start again without them.", names=names)
    return Wait(reason, names, deadlines.overdue_at)
