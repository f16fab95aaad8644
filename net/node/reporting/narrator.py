"""Turns the table's news, the same on every node, into one person's: with their hand and turn."""

from dataclasses import replace

from daifugo.cards import Card
from daifugo.engine.events import Gave
from daifugo.engine.hand import bomb_answer
from daifugo.phrase import Phrase
from net.api.news import (
    ChanceOpened,
    Closed,
    Dealt,
    HandChanged,
    Happened,
    HostChanged,
    Knocked,
    MatchEnded,
    News,
    Notice,
    RematchBegan,
    Seated,
    TurnDue,
    Voided,
)
from net.api.snapshot import Decision
from net.deal.state import Deal, Stage
from net.node.duties.out_of_turn import chance_decision
from net.node.own_seats import OwnSeat, OwnSeats
from net.node.replication.situation import Situation
from net.node.replication.state_machine import Applied
from net.table.state import BOT_NAMES, Presence, Table
from net.wire.identity import NodeKey, Who


class Narrator:
    """While its person is arriving it tells nothing. Then it tells what they have missed."""

    def __init__(self, who: Who) -> None:
        self.last_end: tuple[int, MatchEnded] | None = None
        """The last end that was told, with its game. A side match has an end of its own."""
        self._who = who
        self.restart(0)

    def restart(self, told_up_to: int) -> None:
        """At a table whose entries up to this index were told before."""
        self.arrived = False
        self._told_up_to = told_up_to
        self._backlog: list[tuple[Deal, list[News]]] = []
        self._missed_end: MatchEnded | None = None
        self._hand: tuple[Card, ...] | None = None
        self._chance: Decision | None = None
        self._seated: Seated | None = None
        self._host: NodeKey | None = None
        self._dealer_told_for: object = None

    def tell(self, applied: Applied, seats: OwnSeats) -> list[News]:
        """The news of one entry."""
        _, before, after, news = applied
        deal = before.deal
        for later in (after.deal, after.last_deal) if deal else ():
            if deal and later and later.number == deal.number:
                deal = later
        if not self.arrived:
            self._keep(applied, deal)
            return []
        news = [told for item in news if (told := self._for_this_person(item, after))]
        if deal is None:
            return news
        moved = before.deal is not None and before.deal.decision != deal.decision
        turn = self._turn(deal, seats) if moved and deal is after.deal else []
        return [*self._with_own_cards(deal, news, seats), *turn]

    def review(self, at: Situation, seats: OwnSeats, denied: bool) -> list[News]:
        """The news that no entry brings: the person's arrival, and a change of players or host."""
        arriving = not (self.arrived or denied) and self._is_arriving(at, seats)
        arrival = self._arrive(at.table, at.host, seats) if arriving else []
        return arrival + self._seating(at.table, at.host if at.current else None)

    def _is_arriving(self, at: Situation, seats: OwnSeats) -> bool:
        table, who = at.table, self._who
        if table.presence(who) in (None, Presence.KICKED) or at.catching_up:
            return False
        here = table.is_present(Who(at.me)) or seats.has_lost_a_seed(table.deal)
        return (at.current and here) or table.over or at.paused

    def _arrive(self, table: Table, host: NodeKey | None, seats: OwnSeats) -> list[News]:
        self.arrived = True
        news = self._seating(table, host)
        if not table.over and self.last_end and self.last_end[0] == table.game:
            self.last_end = None  # That was the end of a side match, and this game goes on.
        if not table.over and self._missed_end:
            self.last_end = table.game - 1, self._missed_end
            news += [self._missed_end, RematchBegan()]
        for deal, items in self._backlog:
            news += self._with_own_cards(deal, items, seats)
        self._backlog, self._missed_end = [], None
        end = MatchEnded(table.winners, table.scores, table.played)
        if table.over and self._for_this_person(end, table):
            news.append(end)
        return news + (self._turn(table.deal, seats) if table.deal else [])

    def _keep(self, applied: Applied, deal: Deal | None) -> None:
        """Keep the round in progress, and any end that this person played for and has not seen."""
        index, _, after, news = applied
        unseen = index > self._told_up_to
        if any(isinstance(item, Dealt | RematchBegan) for item in news):
            self._backlog = []
        for item in news:
            if isinstance(item, MatchEnded) and unseen and (after.game, item) != self.last_end:
                played = any(name in item.scores for name in after.names([self._who]))
                self._missed_end = item if played else None
        if deal is None:
            return
        ended = any(isinstance(item, Closed | Voided) for item in news)
        if ended and not (unseen and self._who.node in deal.runners):
            self._backlog = []
        elif kept := [it for it in news if isinstance(it, Dealt | Happened | Closed | Voided)]:
            self._backlog.append((deal, list(kept)))

    def _for_this_person(self, item: News, table: Table) -> News | None:
        who = self._who
        match item:
            case MatchEnded():
                if (table.game, item) == self.last_end or table.presence(who) is Presence.KICKED:
                    return None
                self.last_end = table.game, item
            case Knocked(request) if who not in table.stewards:
                steward = table.names(table.stewards[-1:])
                waiting = Phrase("Your bots sit down when {name} lets them.", name=steward)
                return Notice(waiting) if (request.name,) == table.names([who]) else None
        return item

    def _seating(self, table: Table, host: NodeKey | None) -> list[News]:
        """Who is here and who hosts, if either has changed. None leaves the host as it was."""
        host = host or self._host
        if not self.arrived or host is None or host not in table.machines:
            return []
        bots = tuple(table.bots)
        if table.deal:
            bots = tuple(name for name in BOT_NAMES if name in table.deal.lineup.players)
        name = table.people[Who(host)].name
        seated = Seated(table.settings.name, (*table.names(table.seat_holders), *bots), name)
        news: list[News] = [] if seated == self._seated else [seated]
        next_round = table.game, table.played
        poor_man = _poor_man(table, host) if self._dealer_told_for != next_round else None
        if poor_man or self._host not in (None, host):
            news.append(HostChanged(name, poor_man))
        if poor_man:
            self._dealer_told_for = next_round
        self._seated, self._host = seated, host
        return news

    def _with_own_cards(self, deal: Deal, news: list[News], seats: OwnSeats) -> list[News]:
        seat = seats.of(deal, self._who)
        if seat is None or (view := seat.view(deal)) is None:
            return news
        told = [_with_own_gift(item, deal, seat) for item in news]
        if any(isinstance(item, Dealt) for item in news) or view.hand != self._hand:
            self._hand = view.hand
            ends = (at for at, item in enumerate(told) if isinstance(item, Closed | Voided))
            told.insert(next(ends, len(told)), HandChanged(view.hand))
        return told

    def _turn(self, deal: Deal, seats: OwnSeats) -> list[News]:
        turn = deal.round.turn
        if deal.stage is not Stage.PLAY or turn is None:
            return []
        view = seat.view(deal) if (seat := seats.of(deal, self._who)) else None
        # The node answers a bomb, so nobody is asked.
        asked = view and view.seat == turn and not bomb_answer(view.round, view.hand)
        news: list[News] = [
            TurnDue(deal.lineup.players[turn], deal.round.action, view if asked else None)
        ]
        if view and (moves := view.completions()) and self._chance != chance_decision(deal):
            self._chance = chance_decision(deal)
            news.append(ChanceOpened(tuple(moves)))
        return news


def _with_own_gift(item: News, deal: Deal, seat: OwnSeat) -> News:
    if not (isinstance(item, Happened) and isinstance(gave := item.event, Gave)):
        return item
    for gift in deal.transfers if seat.number in (gave.seat, gave.receiver) else ():
        if deal.moves[gift.decision].step.round is item.round:
            cards = seat.holdings(deal).cards(gift.positions)
            return replace(item, event=replace(gave, cards=cards))
    return item


def _poor_man(table: Table, host: NodeKey) -> str | None:
    """Who it is, if the host is their node and their deal is still to come."""
    if (table.deal and table.deal.dealt) or host != table.dealer_node:
        return None
    lineup = (table.dealing or table.next_deal).lineup
    return lineup.players[lineup.dealer] if lineup.ranking else None
