"""The founding entry, and what a table leaves to a successor."""

from msgspec.structs import replace

from daifugo.lineup import MAX_SEATS
from net.codec import MAX_ARRAY
from net.commands import Found, Heritage
from net.deal.steps import OutOfPlace
from net.identity import NodeKey
from net.names import check_name
from net.settings import rules_of
from net.table.company import check_name_is_free
from net.table.state import Member, Standing, Table


def founded(table: Table, founder: NodeKey, act: Found) -> Table:
    check_name(act.settings.name)
    rules_of(act.settings.rules)
    table = replace(table, settings=act.settings, founder=founder, voters=frozenset([founder]))
    if act.heritage is not None:
        table = _inherit(table, act.heritage)
    check_name_is_free(table, founder, act.name)
    return replace(table, members={**table.members, founder: Member(act.name, Standing.SEATED)})


def heritage_of(table: Table, lineage: tuple[bytes, ...], cheat: NodeKey | None) -> Heritage:
    """The match as of its last result. `cheat` is a host that was caught with two histories."""
    kept = {*table.names(table.people), *table.scores}
    people = [(node, it.name) for node, it in table.members.items() if it.name in kept]
    banned = [node for node, it in table.members.items() if it.standing is Standing.BANNED]
    room = MAX_ARRAY - MAX_SEATS
    return Heritage(
        lineage,
        table.started,
        table.played,
        table.last_order,
        table.last_seats,
        tuple(table.scores.items())[:room],
        tuple(people[:room]),
        (*banned[:room], *([cheat] if cheat else [])),
    )


def _inherit(table: Table, heritage: Heritage) -> Table:
    order, seats = heritage.order, heritage.seats
    if len(set(order)) != len(order) or sorted(order) != sorted(seats):
        raise OutOfPlace
    for name in (*order, *dict(heritage.scores)):
        check_name(name)
    for node, name in heritage.people:
        check_name_is_free(table, node, name)
        standing = Standing.BANNED if node in heritage.banned else Standing.AWAY
        table = replace(table, members={**table.members, node: Member(name, standing)})
    return replace(
        table,
        started=heritage.started,
        played=heritage.played,
        last_order=order,
        last_seats=seats,
        scores=dict(heritage.scores),
    )
