"""Founding a table, carrying a paused one on, and moving to the table at which a match goes on."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from daifugo.errors import Refusal
from daifugo.phrase import Phrase, Plural
from net.api.news import Notice, RequestRefused
from net.node.effects import Effects
from net.node.replication.replica import Replica
from net.node.replication.situation import Situation
from net.node.saved import Saved
from net.node.succession.fetching import Fetcher, has_played, needs_peers
from net.node.succession.other_tables import OtherTables, TableIds
from net.node.succession.peers import Peers
from net.node.succession.precedence import (
    OFFER_STANDS,
    Verdict,
    heard_of,
    tables_to_read,
    verdict_on,
)
from net.protocol.commands import MAX_COMMAND, read_command
from net.protocol.heritage import MAX_LINEAGE
from net.protocol.member_acts import FoundTable
from net.protocol.messages import Fetch, Fetched
from net.raft.entries import Entry, SignedCommand, table_id
from net.table.founding import founded, heritage_of
from net.table.membership import awaited_heirs, is_side_match
from net.table.side_matches import side_matches
from net.table.state import Table
from net.wire.codec import pack
from net.wire.identity import NodeKey, Who

GATHER = 3.0
"""How long a successor's first deal waits for the others who were paused with its founder."""


class Destination(NamedTuple):
    """A table for the node to move to. The writes that store the move are in the effects."""

    saved: Saved
    founding: tuple[bytes, FoundTable] | None = None
    """The nonce and the first act, if this node founds it."""
    gathered_at: float = inf
    """When its people say ready there without being asked."""


class Succession:
    def __init__(
        self, me: NodeKey, peers: Peers, others: OtherTables, entropy: Callable[[int], bytes]
    ) -> None:
        self._me = me
        self._peers = peers
        self._others = others
        self._entropy = entropy
        self._fetcher = Fetcher(peers)
        self._known = Table(b"")
        """The latest table whose log this node has."""
        self._offered: set[TableIds] = set()
        self._disputed: set[TableIds] = set()
        """Tables that this node left because others hold another history of them."""
        self._carrying_on = False

    def receive(
        self,
        peer: NodeKey,
        message: Fetch | Fetched,
        replica: Replica,
        now: float,
        effects: Effects,
    ) -> None:
        if peer not in self._peers.greeted:
            return
        if isinstance(message, Fetched):
            self._fetcher.take(peer, message, now)
        else:
            page = self._page_for(peer, message, replica)
            effects.sends.append((peer, Fetched(message.table, message.after, page)))

    def found(self, act: FoundTable, replica: Replica, now: float, effects: Effects) -> Destination:
        """Raises `Refusal`."""
        nonce = self._entropy(32)
        new_id = table_id(self._me, nonce)
        founded(Table(new_id), self._me, act)
        lineage = (*(act.heritage.ancestors if act.heritage else ()), new_id)
        return Destination(self._switch(replica, lineage, now, effects), (nonce, act))

    def carry_on(self, at: Situation) -> None:
        """Found a successor, as soon as no peer has more of the log to give. Raises `Refusal`."""
        if len(at.lineage) >= MAX_LINEAGE:
            raise Refusal(Phrase("This match has been carried on too often. Open a new table."))
        self._carrying_on = True

    def destination(
        self, at: Situation, replica: Replica, founding: FoundTable, denied: bool, effects: Effects
    ) -> Destination | None:
        """Another table of this match that this node should move to now.

        `founding` says who this node's owner is, for any table that it founds.
        """
        self._known = at.table if at.table.founded else self._known
        self._others.apply()
        self._fetcher.catch_up(at, replica, denied, effects)
        self._carrying_on &= at.paused
        if self._carrying_on and not self._fetcher.is_busy(at.table.id, at.now):
            return self._found_successor(at, replica, founding, effects)
        if at.me not in at.table.machines:
            peer = heard_of(at, self._known, self._peers)
            return None if peer is None else self._follow(peer, at, replica, effects)
        for peer, verdict in self._verdicts(at, replica, effects):
            if verdict is Verdict.FOLLOW:
                return self._follow(peer, at, replica, effects)
            if verdict is Verdict.START_AGAIN and at.me == at.table.founder:
                return self._start_again(peer, at, replica, effects)
        return None

    def _page_for(self, peer: NodeKey, fetch: Fetch, replica: Replica) -> tuple[bytes, ...]:
        table = replica.table
        if table.lets_in(peer):
            if fetch.table == table.id:
                return replica.page(fetch.after)
            return self._others.page(fetch.table, fetch.after)
        if peer not in table.machines or fetch.table != table.id:
            return ()
        # Whoever was kicked may read up to their kick. For a ban, the founding entry is enough.
        readable = max(table.machines[peer].kicked_at, 1) - fetch.after
        return replica.page(fetch.after)[: max(readable, 0)]

    def _found_successor(
        self, at: Situation, replica: Replica, founding: FoundTable, effects: Effects
    ) -> Destination | None:
        self._carrying_on = False
        heritage = heritage_of(at.table, at.lineage, at.applied, _evidence(replica))
        act = replace(founding, settings=at.table.settings, heritage=heritage)
        if len(pack(act)) > MAX_COMMAND:  # A cheat can make the proof against it too long to show.
            act = replace(act, heritage=replace(heritage, evidence=()))
        try:
            successor = self.found(act, replica, at.now, effects)
        except Refusal as refusal:
            effects.tell(RequestRefused(refusal.reason))
            return None
        effects.tell(Notice(Phrase("You carry on from the last result.")))
        if not at.table.started:
            return successor
        return successor._replace(gathered_at=at.now + (GATHER if self._peers.linked else 0))

    def _start_again(
        self, peer: NodeKey, at: Situation, replica: Replica, effects: Effects
    ) -> Destination | None:
        """Leave a side match for a new table that has the same heritage, and none of its rounds."""
        payload = replica.raft.chain[1].body.payload
        assert isinstance(payload, SignedCommand)
        act = read_command(payload.command)[1].act
        assert isinstance(act, FoundTable)
        if (held := self._others.held(at.lineage[:-1])) is None:
            return None
        name = "".join(at.table.owners([peer]))
        text = Phrase(
            "{name} is back. The match goes on from your last result together.", name=name
        )
        effects.tell(Notice(text))
        _list_side_matches({**held, at.table.id: at.table}, at.lineage, at.lineage[:-1], effects)
        return self.found(act, replica, at.now, effects)._replace(gathered_at=at.now + GATHER)

    def _verdicts(
        self, at: Situation, replica: Replica, effects: Effects
    ) -> Iterator[tuple[NodeKey, Verdict]]:
        """On the table of each player who is not at this one, or who cannot join it."""
        if is_side_match(at.table):
            stranded = awaited_heirs(at.table).intersection(at.links)
            yield from ((peer, Verdict.START_AGAIN) for peer in sorted(stranded))
        offers = {
            key: peer
            for key, peer in self._peers.elsewhere(at.lineage).items()
            if has_played(at.table, key) and key != at.cheat and peer.lineage not in self._disputed
        }
        self._keep_open(at, [peer.lineage for peer in offers.values()])

        def replica_of(lineage: TableIds) -> Replica:
            return replica if lineage == at.lineage else self._others.replica(lineage)

        def pull(key: NodeKey, table: Replica) -> bool:
            if table is replica and not needs_peers(at):
                return True
            return self._fetcher.pull(key, table, at.now, effects)

        for key, peer in offers.items():
            verdict = verdict_on(at, peer.lineage, replica_of, partial(pull, key))
            # Our own log must be as full as it can get, or our table would count for too little.
            stalled = at.paused and at.now >= peer.since + OFFER_STANDS
            if at.current or (stalled and not self._fetcher.is_busy(at.table.id, at.now)):
                yield key, verdict

    def _keep_open(self, at: Situation, offers: Sequence[TableIds]) -> None:
        """Forget what was read of a table as soon as no peer offers it."""
        offered = {it for theirs in offers for it in tables_to_read(at.lineage, theirs)[1]}
        for lineage in self._offered - offered:
            self._others.close(lineage)
        self._offered = offered

    def _follow(
        self, peer: NodeKey, at: Situation, replica: Replica, effects: Effects
    ) -> Destination | None:
        lineage, known = self._peers.greeted[peer].lineage, self._known
        if (held := self._others.held(lineage)) is None:
            return None
        member = self._me in known.machines
        if member and peer in known.machines:
            effects.tell(Notice(_why(at, lineage, known, known.people[Who(peer)].name)))
        _list_side_matches({**held, at.table.id: at.table}, at.lineage, lineage, effects)
        saved = self._switch(replica, lineage, at.now, effects)
        return Destination(saved, gathered_at=at.now if member and known.started else inf)

    def _switch(self, replica: Replica, lineage: TableIds, now: float, effects: Effects) -> Saved:
        if replica.forks.forked or replica.forks.differing:
            self._disputed.add(replica.lineage)
        self._peers.restart(now)
        self._offered, self._carrying_on = set(), False
        return self._others.switch(replica, lineage, effects)


def _list_side_matches(
    tables: Mapping[bytes, Table], old: TableIds, new: TableIds, effects: Effects
) -> None:
    """The node, which holds these tables, moves from one lineage to another."""
    before = {side.table for side in side_matches(tables, old)}
    effects.side_matches = sides = side_matches(tables, new)
    if count := sum(side.played - side.after for side in sides if side.table not in before):
        text = Plural(
            "The round that was played apart stays in your history, as a match of its own.",
            "The {count} rounds that were played apart stay in your history, as a match of"
            " their own.",
            count=count,
        )
        effects.tell(Notice(text))


def _evidence(replica: Replica) -> Sequence[Entry]:
    if replica.machine.cheat:
        return (replica.raft.chain[replica.machine.applied + 1],)
    return replica.forks.proof or ()


def _why(at: Situation, lineage: TableIds, table: Table, name: str) -> Phrase:
    if not table.started:
        return Phrase("You join {name}'s table.", name=name)
    if at.lineage[: len(lineage)] == lineage:
        return Phrase("The match goes on at the old table. You go back to {name}.", name=name)
    return Phrase(
        "The match has been carried on. You join {name} there, from the next deal.", name=name
    )
