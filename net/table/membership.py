"""Coming and going: knocking, sitting, the queue, leaving, and removal by the others' vote."""

from msgspec.structs import replace

from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.api.news import Came, KickProposed, Knocked, News, Notice, Went
from net.api.snapshot import Request
from net.deal.refusals import OutOfPlace
from net.protocol.member_acts import BroughtBots, Join
from net.table.naming import check_name_is_free, without_namesakes
from net.table.state import Person, Presence, Table
from net.wire.identity import NodeKey, Who

MAX_SPECTATORS = 16
REMEMBERED = 32
"""How many keys a table keeps of those admitted, and of visitors who left with no score."""

BANNED = Phrase("You were removed from this table for cheating. Find or open another table.")
ONLY_WATCHING = Phrase("You are only watching. Type sit to take a seat.")


def joined(table: Table, who: Who, act: Join, index: int, news: list[News]) -> Table:
    person = table.people.get(who) or Person(act.name, Presence.QUIT)
    if table.status(who.node) is Presence.BANNED:
        raise Refusal(BANNED)
    if not may_join(table, who):
        raise OutOfPlace
    if person.kicked and person.presence is Presence.WATCHING and not act.watch:
        raise Refusal(Phrase("The others voted you out of the game. Your guests may play on."))
    if person.standing_up and not act.watch and person.present:
        return table.with_person(who, standing_up=False)
    if person.presence is Presence.SEATED or (person.present and (act.watch or person.queued)):
        if not table.machines[who.node].missed_by:
            raise OutOfPlace
        return table
    person = replace(person, name=person.name or act.name)
    check_name_is_free(table, who, person.name)
    table = without_namesakes(table, who, person.name)
    table = replace(table, people={**table.people, who: _placed(table, who, person, act, index)})
    news.append(_arrival(table, who))
    if not who.guest:
        table = with_machine_in(table, who.node, act.bots, news)
    return _without_oldest_visitors(table)


def may_join(table: Table, who: Who) -> bool:
    """A guest needs no knock: the player who showed them the invitation has let them in."""
    if not table.lets_in(who.node) or table.must_wait_to_rejoin(who):
        return False
    if who.guest:
        owner = table.people.get(Who(who.node))
        if owner is None or not owner.present or table.presence(who) is Presence.KICKED:
            return False
        return who in table.people or not owner.kicked
    return not (is_side_match(table) and who.node in awaited_heirs(table))


def is_side_match(table: Table) -> bool:
    """Whether this is a successor that one person began alone, with bots."""
    return bool(table.results and awaited_heirs(table)) and not table.had_company


def awaited_heirs(table: Table) -> set[NodeKey]:
    """The parent's other players. Rounds played without any of them must not count against them."""
    heritage = table.heritage
    if heritage is None or heritage.evidence:
        return set()
    players = {heir.node for heir in heritage.people if heir.role == "player"}
    return {node for node in players if node in table.machines and not table.machines[node].latest}


def with_machine_in(table: Table, node: NodeKey, bots: BroughtBots, news: list[News]) -> Table:
    before = table.machines.get(node)
    trusted = not table.settings.attended or Who(node) in table.stewards
    allowed = trusted or bool(before and before.bots_allowed and before.bots == bots)
    if bots and not allowed:
        news.append(Knocked(Request(table.people[Who(node)].name, "bots")))
    admitted = table.started or table.settings.private or bool(before and before.admitted)
    table = replace(table, admitted=tuple(it for it in table.admitted if it != node))
    return table.with_machine(node, admitted=admitted, bots=bots, bots_allowed=allowed)


def left(table: Table, who: Who, news: list[News]) -> Table:
    if not who.guest and table.is_last_voter(who.node):
        raise OutOfPlace
    news.append(Went(table.people[who].name, "quit"))
    if who.guest:
        return table.with_person(who, presence=Presence.QUIT, queued=False)
    return gone(table, who.node, Presence.QUIT, news)


def gone(table: Table, node: NodeKey, presence: Presence, news: list[News]) -> Table:
    guests = (who for who in table.people_of(node) if who.guest and table.is_present(who))
    news += (Went(name, "away") for name in table.names(guests))
    return table.without_machine(node, presence)


def asleep(table: Table, who: Who, news: list[News]) -> Table:
    if not who.guest:
        raise OutOfPlace
    news.append(Went(table.people[who].name, "away"))
    return table.with_person(who, presence=Presence.AWAY, queued=False)


def stood_up(table: Table, who: Who, news: list[News]) -> Table:
    person = table.people[who]
    if not person.wants_to_play:
        raise Refusal(Phrase("You are only watching already."))
    if table.deal and who in table.deal.people:
        news.append(Notice(Phrase("{name} will watch after this round.", name=person.name)))
        return table.with_person(who, standing_up=True)
    news.append(Came(person.name, "watching"))
    return table.with_person(who, presence=Presence.WATCHING, queued=False)


def with_queue_moved(table: Table, index: int, news: list[News]) -> Table:
    for who in table.queue[: max(0, table.rules.max_players - len(table.seat_holders))]:
        news.append(Came(table.people[who].name, "sat"))
        changes = {"presence": Presence.SEATED, "since": index, "ready": False, "queued": False}
        table = table.with_person(who, **changes)
    return table


def admitted(table: Table, by: Who, node: NodeKey) -> Table:
    if table.people[by].kicked or table.lets_in(node) or table.status(node) is Presence.BANNED:
        raise OutOfPlace
    return replace(table, admitted=(*table.admitted, node)[-REMEMBERED:])


def with_kick_vote(table: Table, voter: Who, target: Who, index: int, news: list[News]) -> Table:
    """It takes most of the other people, and most of their machines: a phone is easily made up.

    Someone who holds a hand stays seated until the deal ends, and their own machine plays it.
    """
    person = table.people.get(target)
    if target == voter:
        raise Refusal(Phrase("You cannot remove yourself. To leave, type quit."))
    if person is None or not person.present or person.kicked:
        raise Refusal(Phrase("They have gone already."))
    ranked = {*table.seated, *table.stewards}
    others = {who for who in ranked if who != target and not table.people[who].kicked}
    if voter not in others or (len(others) < 2 and target in ranked):
        reason = Phrase("One person cannot remove another alone. Try timer or nudge, or quit.")
        raise Refusal(reason)
    if voter in person.kick_votes:
        raise Refusal(Phrase("You have voted to remove {name} already.", name=person.name))
    votes = others.intersection((*person.kick_votes, voter))
    machines, backing = ({who.node for who in it} for it in (others, votes))
    needed = max(len(others) // 2 - len(votes), len(machines) // 2 - len(backing)) + 1
    if needed > 0:
        news.append(KickProposed(table.people[voter].name, person.name, needed))
        return table.with_person(target, kick_votes=frozenset(votes))
    news.append(Went(person.name, "kicked"))
    if table.deal is not None and target in table.deal.people:
        return table.with_person(target, kicked=True, kick_votes=frozenset())
    return _removed(table.with_person(target, kick_votes=frozenset()), target, index)


def after_the_deal(table: Table, index: int, news: list[News]) -> Table:
    """Those who were kicked or stood up now go. Votes that did not carry lapse."""
    for who, person in table.people.items():
        if person.kicked and person.presence is not Presence.BANNED:
            table = _removed(table, who, index)
        elif person.standing_up and person.present:
            news.append(Came(person.name, "watching"))
            table = table.with_person(who, presence=Presence.WATCHING)
    lapsed = {"standing_up": False, "kick_votes": frozenset[Who]()}
    return replace(table, people={who: replace(it, **lapsed) for who, it in table.people.items()})


def _removed(table: Table, who: Who, index: int) -> Table:
    if who.guest:
        return table.with_person(who, presence=Presence.KICKED, queued=False, kicked=False)
    if any(it.guest and table.is_present(it) for it in table.people_of(who.node)):
        # The machine stays for the sake of its guests, so its owner can only lose the seat.
        return table.with_person(who, presence=Presence.WATCHING, queued=False, kicked=True)
    table = table.with_person(who, kicked=False)
    table = table.with_machine(who.node, admitted=False, kicked_at=index)
    return table.without_machine(who.node, Presence.KICKED)


def _placed(table: Table, who: Who, person: Person, act: Join, index: int) -> Person:
    if who in table.seat_holders:
        return replace(person, presence=Presence.SEATED)
    wants_a_seat = not (act.watch or person.kicked)
    if wants_a_seat and len(table.seat_holders) < table.rules.max_players:
        return replace(person, presence=Presence.SEATED, since=index, ready=False, idle=False)
    watching = sum(it.presence is Presence.WATCHING for it in table.people.values())
    if watching >= MAX_SPECTATORS and not person.present:
        raise Refusal(Phrase("This table has all the spectators it can take. Try again later."))
    return replace(person, presence=Presence.WATCHING, queued=wants_a_seat, since=index)


def _arrival(table: Table, who: Who) -> Came:
    person = table.people[who]
    if person.presence is Presence.WATCHING:
        return Came(person.name, "queued" if person.queued else "watching")
    return Came(person.name, "back" if table.deal and who in table.deal.people else "sat")


def _without_oldest_visitors(table: Table) -> Table:
    """Forget those who came and left with no score, so that fresh keys cannot grow the table."""
    if len(table.people) <= REMEMBERED:
        return table
    owing_seeds = table.last_deal.nodes if table.last_deal else ()
    needed = {*map(Who, (table.founder, *table.voters, *owing_seeds)), *table.seat_holders}
    needed.update(who for who, it in table.people.items() if it.present or it.name in table.scores)
    needed.update([Who(who.node) for who in needed])

    def last_seen(who: Who) -> int:
        return table.people[who].since if who.guest else table.machines[who.node].latest

    visitors = sorted((who for who in table.people if who not in needed), key=last_seen)
    oldest = set(visitors[:-REMEMBERED])
    people = {
        who: it for who, it in table.people.items() if oldest.isdisjoint((who, Who(who.node)))
    }
    machines = {node: it for node, it in table.machines.items() if Who(node) in people}
    return replace(table, people=people, machines=machines)
