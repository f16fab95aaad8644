"""Builds the `Snapshot` that front ends show: first what all see, then one person's part."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from net.api.snapshot import Phase, Player, Snapshot, Wait
from net.deal.state import Deal
from net.node.duties.admission import Admission
from net.node.duties.turns import Turns
from net.node.own_seats import OwnSeats
from net.node.replication.situation import Situation
from net.protocol.member_acts import OWN_BOT
from net.table.state import Presence, Table
from net.wire.identity import Who


def arriving(at: Situation, name: str, wait: Wait | None) -> Snapshot:
    done = (at.applied, at.applied + at.behind) if at.applied + at.behind else None
    return Snapshot(name, progress=done, wait=wait)


def public_snapshot(
    at: Situation, silent: Collection[Who], stepped_away: Collection[Who], wait: Wait | None
) -> Snapshot:
    """`silent` and `stepped_away` are of this machine's people, whom it knows before the log."""
    table, deal = at.table, at.table.deal
    shown = table.last_deal if table.over else table.dealing
    lineup, seated = shown.lineup if shown else None, table.names(table.seated)
    watching = (it.name for it in table.people.values() if it.presence is Presence.WATCHING)
    accepted = (it.name for it in table.people.values() if it.ready and it.present)
    return Snapshot(
        me="",
        phase=_phase(table),
        settings=table.settings,
        rules=table.rules,
        game=table.game,
        number=table.played + (deal is not None),
        host=next(iter(table.owners([at.host] if at.host else [])), None),
        steward=next(iter(table.names(table.stewards[-1:])), None),
        players=tuple(_players(at, shown, silent, stepped_away)),
        newcomers=tuple(name for name in seated if lineup and name not in lineup.players),
        spectators=tuple(watching),
        queue=table.names(table.queue),
        lineup=lineup,
        round=deal.round if deal and deal.dealt else None,
        history=deal.history if deal else (),
        progress=_progress(deal) if deal else None,
        results=table.game_results,
        scores=table.scores,
        last_round=table.last_round and not table.over,
        winners=table.winners if table.over else (),
        rematch=tuple(accepted) if table.over and table.called else (),
        wait=wait,
    )


def own_snapshot(
    public: Snapshot,
    table: Table,
    who: Who,
    bot_plays: bool,
    seats: OwnSeats,
    turns: Turns,
    admission: Admission,
) -> Snapshot:
    deal, person = table.deal, table.people[who]
    view = seat.view(deal) if deal and (seat := seats.of(deal, who)) else None
    mine = replace(
        public,
        me=person.name,
        steward=person.name if who in table.stewards else public.steward,
        knocking=admission.requests(table, who),
        view=view,
        turn_ends=turns.turn_ends,
        exposed_to=_exposed_to(table, who),
        standing_up=person.standing_up,
        passing_all=turns.is_passing_all(who),
    )
    if table.over and person.presence is Presence.KICKED:
        return replace(mine, phase=Phase.RESULTS, winners=(), rematch=())
    if deal is None or view is None or bot_plays or not person.present:
        return mine
    return replace(
        mine,
        decision=turns.open_decision(deal, who),
        chance=turns.out_of_turn.chance(view),
        early=turns.out_of_turn.early(deal, view),
        gift_held=turns.out_of_turn.holds_gift(view.seat),
    )


def _phase(table: Table) -> Phase:
    if table.over:
        return Phase.OVER
    if table.deal is None:
        return Phase.RESULTS if table.started else Phase.LOBBY
    return Phase.PLAYING if table.deal.dealt else Phase.DEALING


def _players(
    at: Situation, deal: Deal | None, silent: Collection[Who], stepped_away: Collection[Who]
) -> Iterator[Player]:
    table = at.table
    if deal:
        keepers = map(deal.keeper, deal.seats)
        seats = list(zip(deal.lineup.players, keepers, deal.levels, strict=True))
    else:
        seats = [(table.people[who].name, who, None) for who in table.seated]
        seats += [(name, Who(bot.runner), bot.level) for name, bot in table.bots.items()]
    between_rounds = table.started and table.deal is None
    for seat, (name, who, level) in enumerate(seats):
        person, bot = table.people.get(who), level is not None
        local = who.node == at.me
        brought = level == OWN_BOT or (name in table.bots and table.bots[name].brought)
        stepped = (
            who in stepped_away if local else person and (person.stepped_away or person.kicked)
        )
        yield Player(
            name,
            bot,
            deal.lineup.title(seat) if deal else None,
            table.scores.get(name, 0),
            ready=between_rounds and bool(bot or (person and person.ready and table.called)),
            away=not (table.is_present(who) or (bot and between_rounds)),
            linked=who not in silent if local else who.node in at.audible,
            stepped_away=bool(stepped) and not bot,
            owner=next(iter(table.owners([who.node])), None) if who.guest or brought else None,
            level=level,
            kicked=bool(person and person.kicked) and not bot,
        )


def _exposed_to(table: Table, who: Who) -> str | None:
    """The owner of another machine that runs every seat but this person's."""
    if (deal := table.dealing) is None or (seat := deal.seat_of(who)) is None:
        return None
    others = {node for at, node in enumerate(deal.runners) if at != seat}
    return "".join(table.owners(others)) if len(others) == 1 and who.node not in others else None


def _progress(deal: Deal) -> tuple[int, int] | None:
    steps = len(deal.commits) + len(deal.decks) + len(deal.unlocks)
    return None if deal.dealt else (steps, 4 * len(deal.runners))
