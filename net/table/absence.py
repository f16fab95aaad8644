"""Clocks decide nothing. What a node's clock notices becomes a vote, and votes are counted here."""

from collections.abc import Set

from msgspec.structs import replace

from net.api.news import News, Went
from net.deal.refusals import OutOfPlace
from net.protocol.member_acts import AwayVote, OverdueVote
from net.table.membership import gone
from net.table.state import Presence, Table
from net.wire.identity import NodeKey, Who


def with_vote(table: Table, voter: NodeKey, act: AwayVote | OverdueVote) -> Table:
    if voter not in table.electorate or voter == act.node or not table.is_present(Who(act.node)):
        raise OutOfPlace
    if isinstance(act, AwayVote):
        machine = table.machines[act.node]
        if act.latest != machine.latest or voter in machine.missed_by:
            raise OutOfPlace
        return table.with_machine(act.node, missed_by=machine.missed_by | {voter})
    if (act.deal, act.stage) != awaited_step(table):
        raise OutOfPlace
    if (voter, act.node) in table.overdue or not table.may_be_overdue(act.node):
        raise OutOfPlace
    return replace(table, overdue=table.overdue | {(voter, act.node)})


def without_the_absent(table: Table, news: list[News]) -> Table:
    """Count the votes. One node's going can tip the count on another, so this goes round again."""
    for node, machine in table.machines.items():
        if not (machine.missed_by or table.overdue) or not table.is_present(Who(node)):
            continue
        late = {voter for voter, target in table.overdue if target == node}
        # Of two voters, neither can tell whether it is the other who was cut off.
        two = len(table.electorate) == 2 and node in table.electorate
        if not two and _carried(table, node, machine.missed_by):
            news.append(Went(table.people[Who(node)].name, "away"))
        elif _carried(table, node, late) and table.may_be_overdue(node):
            news.append(Went(table.people[Who(node)].name, "overdue"))
        else:
            continue
        head = table.deal.head if table.deal and table.awaits(node) else b""
        table = gone(table, node, Presence.AWAY if node in table.playing else Presence.QUIT, news)
        table = table.with_machine(node, missed_by=frozenset(), stalled_at=head)
        overdue = frozenset(vote for vote in table.overdue if vote[1] != node)
        return without_the_absent(replace(table, overdue=overdue), news)
    return table


def awaited_step(table: Table) -> tuple[int, str]:
    """The deal and stage that a vote of `overdue` must name."""
    return (table.deal.number, table.deal.stage.value) if table.deal else (0, "ready")


def _carried(table: Table, node: NodeKey, votes: Set[NodeKey]) -> bool:
    others = table.electorate - {node}
    return 2 * len(others & votes) > len(others)
