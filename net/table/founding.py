"""The founding entry, and what a table leaves to a successor.

A table notes a digest of its heritage each time that it changes. So any node that has the table can
check what a successor claims to have taken over, without folding the log again.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from daifugo.rules.sheets import read_exact_sheet
from net.deal.refusals import OutOfPlace
from net.protocol.heritage import Heir, Heritage, Standing
from net.protocol.member_acts import FoundTable
from net.protocol.settings import Settings
from net.raft.entries import Entry
from net.table.membership import with_machine_in
from net.table.naming import check_name_is_free
from net.table.state import BOT_NAMES, Person, Presence, Table
from net.wire import crypto
from net.wire.codec import VERSION, Value, pack
from net.wire.identity import NodeKey, Who
from net.wire.names import check_name, check_visible_name

MAX_INHERITED = 128
"""Of scores, and of people. So many fit in one command."""

_REMOVED = {"kicked": Presence.KICKED, "banned": Presence.BANNED}


class _Milestone(Value, frozen=True):
    """All that a successor must take over unchanged."""

    settings: Settings
    standing: Standing
    scorers: tuple[Heir, ...]
    banned: tuple[NodeKey, ...]
    """Of the scorers' machines. An owner who only watches is no scorer."""


def founded(table: Table, founder: NodeKey, act: FoundTable) -> Table:
    """Raises `Refusal` or `Malformed`."""
    if act.version != VERSION:
        raise OutOfPlace
    check_visible_name(act.settings.name)
    read_exact_sheet(act.settings.rules)
    table = replace(table, settings=act.settings, founder=founder, voters=frozenset([founder]))
    if act.heritage is not None:
        table = _inherit(table, act.heritage)
    check_name_is_free(table, Who(founder), act.name)
    person = Person(act.name, Presence.WATCHING if act.watch else Presence.SEATED)
    table = replace(table, people={**table.people, Who(founder): person})
    table = with_machine_in(table, founder, act.bots, [])
    if act.heritage is None:
        return table
    table = replace(table, milestones=((0, _heritage_digest(table)),))
    return _with_evidence(table, act.heritage)


def with_milestone(before: Table, table: Table, index: int) -> Table:
    """Note the digest of the heritage, if the entry at this index has changed it."""
    same = before.people is table.people and before.settings is table.settings
    if same and before.levels is table.levels and before.last_round == table.last_round:
        return table  # Most entries are moves, and are spared the digest.
    digest = _heritage_digest(table)
    if table.milestones and table.milestones[-1][1] == digest:
        return table
    return replace(table, milestones=(*table.milestones, (index, digest)))


def is_true_successor(parent: Table, successor: Table) -> bool:
    """Whether a successor took over just what its parent had where they parted."""
    if successor.heritage is None:
        return False
    had = [digest for index, digest in parent.milestones if index <= successor.heritage.index]
    return had[-1:] == [inherited_digest(successor)]


def inherited_digest(successor: Table) -> bytes:
    return successor.milestones[0][1]


def heritage_of(
    table: Table, lineage: tuple[bytes, ...], index: int, proof: Sequence[Entry] = ()
) -> Heritage:
    """The match as of its last result. The table is as of entry `index`.

    `proof` is empty, or the entries that convict one of its hosts.
    """
    visitors = [
        who
        for who, it in table.people.items()
        if it.name and (it.present or it.presence is Presence.AWAY) and who.node in table.expected
    ]
    heirs: dict[Who, Heir] = {}
    for who in (*(Who(heir.node, heir.guest) for heir in _scorers(table)), *visitors):
        heirs |= {it: _heir(table, it) for it in (Who(who.node), who)}  # A guest needs a machine.
    evidence = tuple(entry.raw for entry in proof)
    people = tuple(heirs.values())[:MAX_INHERITED]
    return Heritage(lineage, index, _standing(table), people, evidence)


def _standing(table: Table) -> Standing:
    return Standing(
        table.started,
        table.game,
        table.played,
        table.last_round,
        table.over,
        table.last_order,
        table.last_seats,
        tuple(table.scores.items())[:MAX_INHERITED],
        tuple(sorted(table.levels.items())),
    )


def _heir(table: Table, who: Who) -> Heir:
    person = table.people[who]
    if person.presence is Presence.BANNED:
        return Heir(*who, person.name, "banned")
    if person.presence is Presence.KICKED or person.kicked:
        return Heir(*who, person.name, "kicked")
    plays = person.name in table.scores or who in table.seat_holders
    return Heir(*who, person.name, "player" if plays else "visitor")


def _scorers(table: Table) -> list[Heir]:
    names = set(tuple(table.scores)[:MAX_INHERITED])
    return [_heir(table, who) for who in sorted(table.people) if table.people[who].name in names]


def _heritage_digest(table: Table) -> bytes:
    scorers = tuple(_scorers(table))
    banned = tuple(it.node for it in scorers if table.status(it.node) is Presence.BANNED)
    milestone = _Milestone(table.settings, _standing(table), scorers, banned)
    return crypto.digest("heritage", pack(milestone))


def _inherit(table: Table, heritage: Heritage) -> Table:
    standing, scores = heritage.standing, dict(heritage.standing.scores)
    order, seats, levels = standing.order, standing.seats, dict(standing.levels)
    if len(set(order)) != len(order) or sorted(order) != sorted(seats):
        raise OutOfPlace
    if not levels.keys() <= set(BOT_NAMES):
        raise OutOfPlace
    for name in (*order, *scores):
        check_name(name)  # The looser rule, since the parent may be an old table.
    scoring = {heir.node for heir in heritage.people if heir.name in scores}
    for heir in heritage.people:
        who, presence = Who(heir.node, heir.guest), _REMOVED.get(heir.role, Presence.AWAY)
        if presence is Presence.BANNED and (who.node not in scoring or who.node == table.founder):
            raise OutOfPlace  # No digest bears that ban out.
        if heir.name:
            check_name(heir.name)
        table = replace(table, people={**table.people, who: Person(heir.name, presence)})
        if not who.guest:
            table = table.with_machine(who.node, admitted=presence is Presence.AWAY)
    names = [person.name for person in table.people.values() if person.name]
    if len(set(names)) < len(names) or any(who.node not in table.machines for who in table.people):
        raise OutOfPlace
    return replace(
        table,
        heritage=heritage,
        started=standing.started,
        game=standing.game,
        played=standing.played,
        last_round=standing.last_round,
        over=standing.over,
        last_order=order,
        last_seats=seats,
        scores=scores,
        levels=levels,
    )


def _with_evidence(table: Table, heritage: Heritage) -> Table:
    """The one ban that a founder may add is that of a host against whom it shows the proof."""
    if not heritage.evidence:
        return table
    first, second = Entry.read(heritage.evidence[0]), Entry.read(heritage.evidence[-1])
    cheat = first.host
    if len(heritage.evidence) == 2 and not first.contradicts(second):
        raise OutOfPlace
    if (first.body.table,) != heritage.ancestors[-1:] or cheat == table.founder:
        raise OutOfPlace
    return table.without_machine(cheat, Presence.BANNED) if cheat in table.machines else table
