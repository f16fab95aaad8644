"""From one deal to the next: getting ready, moves for the absent, a deal's end, and a rematch."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from daifugo.cards import Card
from daifugo.engine.events import CardLead, DiamondLead, Discarded, Event, Gave, Played
from daifugo.engine.lineup import points_for
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.api.news import (
    Came,
    Closed,
    Given,
    Happened,
    News,
    Notice,
    RematchBegan,
    RematchCalled,
    Voided,
)
from net.api.snapshot import Result
from net.deal.audit import Knowledge, audit
from net.deal.playing import has_been_led, with_move_for_absent
from net.deal.refusals import OutOfPlace
from net.deal.state import Deal, Finding, MadeMove, Stage, positions_of
from net.protocol.deal_acts import Gift, Turn
from net.protocol.member_acts import Ready
from net.raft.entries import Entry
from net.table.membership import after_the_deal, with_queue_moved
from net.table.state import Presence, Table
from net.wire.identity import NodeKey, Who


def check_between_rounds(table: Table) -> None:
    if table.deal is not None:
        raise Refusal(Phrase("A round is being played. Try that again when it is over."))


def with_ready(table: Table, who: Who, act: Ready, news: list[News]) -> Table:
    check_between_rounds(table)
    person = table.people[who]
    if act.played != table.played or (person.ready and (act.unasked or table.called)):
        raise OutOfPlace
    if not table.seated:
        raise Refusal(Phrase("Nobody has a seat yet. Wait for a player, or type sit."))
    if not (table.started or table.over):
        return _started(table)
    if table.over and not act.unasked:
        news.append(RematchCalled(person.name))
    table = table.with_person(who, ready=True, idle=act.unasked)
    return replace(table, called=table.called or not act.unasked)


def hurried(table: Table, who: Who, news: list[News]) -> Table:
    """Those who have not accepted the rematch watch it, and may sit down again."""
    late = [it for it in table.seated if not table.people[it].ready]
    if not (table.over and table.called and table.people[who].ready):
        raise OutOfPlace
    if 2 * len(late) > len(table.seated):
        reason = Phrase("Too few have accepted yet. It waits for {names}.", names=table.names(late))
        raise Refusal(reason)
    for it in late:
        news.append(Came(table.people[it].name, "watching"))
        table = table.with_person(it, presence=Presence.WATCHING)
    return table


def advanced(table: Table, entry: Entry, news: list[News]) -> Table:
    """All that follows with no further command."""
    index = entry.body.index
    if (deal := table.dealing) and deal.findings:
        table = voided(*_with_bans(table, deal, deal.findings), index, news)
    while (deal := table.deal) is not None:
        absent = absent_seats(table, deal)
        if deal.stage is Stage.REVEAL:
            if findings := audit(deal):
                table = voided(*_with_bans(table, deal, findings), index, news)
            else:
                table = closed(table, deal, entry, news)
        elif reason := _why_deal_again(table, deal, absent):
            table = voided(table, reason, (), index, news)
        elif absent and (after := with_move_for_absent(deal, absent)):
            table = with_deal(table, deal, after, news)
        else:
            break
    return with_next_deal(with_queue_moved(table, index, news), news)


def absent_seats(table: Table, deal: Deal) -> list[int]:
    """A bot's seat is absent with its machine."""
    return [seat for seat in deal.seats if not table.is_present(deal.keeper(seat))]


def with_deal(table: Table, before: Deal, after: Deal, news: list[News]) -> Table:
    for move in after.moves[before.decision :]:
        news += told(after, move, after.lineup.players)
    return replace(table, deal=after)


def told(deal: Deal, move: MadeMove, players: tuple[str, ...]) -> Iterator[Happened]:
    for event in move.step.events:
        yield Happened(players, event, move.step.round, _given(deal, move, event))


def closed(table: Table, deal: Deal, entry: Entry, news: list[News]) -> Table:
    """Every seat gets the points of its place, whoever is here to see it."""
    names = deal.lineup.players
    order = tuple(names[seat] for seat in deal.round.finished)
    points = {name: points_for(table.rules, at, len(order)) for at, name in enumerate(order)}
    scores = {**table.scores, **{name: table.scores.get(name, 0) + points[name] for name in order}}
    number, settings = table.played + 1, table.settings
    left = cards_left(deal, names)
    result = Result(number, order, names, points, scores, left, entry.hash, game=table.game)
    news.append(Closed(result))
    last = table.last_round or (settings.rounds is not None and number >= settings.rounds)
    reached = settings.play_to is not None and max(scores.values()) >= settings.play_to
    return replace(
        after_the_deal(table, entry.body.index, news).with_all_ready(False),
        deal=None,
        last_deal=replace(deal, head=entry.hash),
        played=number,
        last_order=order,
        last_seats=names,
        scores=scores,
        results=(*table.results, result),
        had_company=table.had_company if table.results else len(deal.people) > 1,
        over=last or reached,
    )


def voided(
    table: Table, reason: Phrase, blamed: tuple[str, ...], index: int, news: list[News]
) -> Table:
    """Throw the deal in. The next begins at once, so whoever is gone sits that one out."""
    news.append(Voided(table.played + 1, reason, blamed))
    if table.deal is None:
        return replace(table, prepared=None)
    return after_the_deal(replace(table, deal=None), index, news).with_all_ready(True)


def with_opened_deal(table: Table, before: Deal, deal: Deal, news: list[News]) -> Table:
    """A seed of the last round has come. The round stands whatever it shows, but a cheat goes."""
    result = table.results[-1]
    result = dataclasses.replace(result, left=cards_left(deal, result.seats))
    if fresh := deal.findings[len(before.findings) :]:
        table, reason, blamed = _with_bans(table, deal, fresh)
        news.append(Notice(Phrase("Round {n}: {what}", n=result.number, what=reason)))
        result = dataclasses.replace(result, cheats=tuple(dict.fromkeys(result.cheats + blamed)))
    return replace(table, last_deal=deal, results=(*table.results[:-1], result))


def _with_bans(
    table: Table, deal: Deal, findings: Iterable[Finding]
) -> tuple[Table, Phrase, tuple[str, ...]]:
    """The table, the reason, and the seats blamed."""
    reasons = {deal.runners[finding.seat]: finding.reason for finding in findings}
    for node in reasons:
        table = table.without_machine(node, Presence.BANNED)
    return table, *removal(deal, reasons, table.owners(reasons))


def removal(
    deal: Deal, reasons: Mapping[NodeKey, Phrase], owners: tuple[str, ...]
) -> tuple[Phrase, tuple[str, ...]]:
    """What to say of these cheats, and the seats blamed. Blame falls on every seat of a machine."""
    what, *others = reasons.values()
    for other in others:
        what = Phrase("{first} {second}", first=what, second=other)
    reason = Phrase("{what} Removed from the table: {names}.", what=what, names=owners)
    seats = zip(deal.lineup.players, deal.runners, strict=True)
    return reason, tuple(name for name, node in seats if node in reasons)


def cards_left(deal: Deal, names: Iterable[str]) -> dict[str, tuple[Card, ...]]:
    knowledge = Knowledge(deal)
    hands = (knowledge.hand(positions_of(seat, deal.holders)) for seat in deal.seats)
    return {name: hand for name, hand in zip(names, hands, strict=True) if hand}


def with_next_deal(table: Table, news: list[News]) -> Table:
    """Begin the next deal if all are ready. Until then, prepare it."""
    if table.deal is not None:
        return table
    start_at, waiting = table.settings.start_at, not (table.started or table.over)
    if waiting and start_at and len(table.seated) + len(table.bots) >= start_at:
        table = _started(table)
    ready = table.called and all(table.people[who].ready for who in table.seated)
    if table.over and ready and table.seated:
        table = _rematch(table, news)
    if table.over or not table.started or not table.seated:
        return replace(table, prepared=None) if table.prepared else table
    deal, fresh = table.prepared, table.next_deal
    if deal is None or _seating(deal) != _seating(fresh):
        deal = fresh
    if ready:
        return replace(table, deal=deal, prepared=None, deals=deal.number)
    return table if deal is table.prepared else replace(table, prepared=deal, deals=deal.number)


def _started(table: Table) -> Table:
    """The door closes behind those who are in."""
    for node in table.expected:
        table = table.with_machine(node, admitted=True)
    return replace(table, started=True).with_all_ready(True)


def _rematch(table: Table, news: list[News]) -> Table:
    news.append(RematchBegan())
    blank = {"played": 0, "last_order": (), "last_seats": (), "scores": {}}
    return replace(_started(table), game=table.game + 1, over=False, last_round=False, **blank)


def _why_deal_again(table: Table, deal: Deal, absent: list[int]) -> Phrase | None:
    if absent and not has_been_led(deal):
        gone = table.names(dict.fromkeys(map(deal.keeper, absent)))
        return Phrase("{names} went away before the first card was led.", names=gone)
    if table.heritage is None or table.results or len(deal.people) > 1:
        return None
    # One person has carried on with bots, and another player has followed in the first round.
    players = {Who(it.node, it.guest) for it in table.heritage.people if it.role == "player"}
    back = [who for who in table.seated if who in players and who not in deal.people]
    return Phrase("{names} came back in time to play.", names=table.names(back)) if back else None


def _given(deal: Deal, move: MadeMove, event: Event) -> tuple[Given, ...]:
    act, positions = move.source, list[int]()
    if isinstance(act, Turn | Gift) and isinstance(event, Played | Discarded | Gave):
        positions = list(act.positions)
    elif isinstance(event, CardLead | DiamondLead):
        positions = [it.position for it in deal.claims.values() if it.holds and it.scalar]
    if not (positions and deal.transfers):
        return ()
    earlier = (gift for gift in deal.transfers if gift.decision < move.decision)
    givers = {at: gift.giver for gift in earlier for at in gift.positions}
    return tuple(
        Given(givers[at], None if isinstance(act, Gift) else deal.card(deal.shown[at]))
        for at in positions
        if at in givers
    )


def _seating(deal: Deal) -> object:
    return deal.lineup, deal.runners, deal.levels, deal.guests
