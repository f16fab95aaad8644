"""Dishonest machines. Each runs the real node, and changes what it says."""

from functools import cache
from itertools import product

from msgspec.structs import replace

from daifugo import Bot
from daifugo.errors import Refusal
from net.deal.state import Stage
from net.protocol.commands import read_command, sign_command
from net.protocol.deal_acts import Reveal
from net.protocol.member_acts import AwayVote, Join, Leave
from net.protocol.messages import Status, Submit
from net.raft.entries import Entry, EntryBody, SignedCommand, Voters
from net.raft.messages import AppendEntries
from net.table.fold import answered_entry, fold
from net.table.founding import heritage_of
from net.wire.identity import Identity
from tests.sim.machine import Machine


class Cheater(Machine):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.world.invariants.cheats.add(self.key)
        self.deceived = {}
        """The last entry of the false history that each deceived peer was shown."""
        self._forging_for = None

    def flush(self):
        node = self.node
        if node is not self._forging_for:
            self._forging_for, forge = node, cache(self.forge)
            owed = node._owed
            node._owed = lambda *arguments: filter(None, map(forge, owed(*arguments)))
        # An honest node takes its own proofs on trust. This one must see its own ban.
        state_machine = node.replica.machine
        state_machine._check = lambda _, holds, *arguments: holds(*arguments)
        super().flush()

    def forge(self, act):
        """What to say in place of an honest act. None is silence."""
        return act

    def send(self, peer, message):
        if (last := self.deceived.get(peer)) is None:
            super().send(peer, message)
        elif isinstance(message, AppendEntries):
            index = last.body.index
            super().send(peer, AppendEntries(message.term, index, last.hash, (), index))
        elif isinstance(message, Status):
            super().send(peer, Status(last.body.index, last.hash, True, ()))

    @property
    def deal(self):
        return self.table.dealing

    @property
    def seat(self):
        return self.node.seats.of(self.deal, self.who)

    def seat_for(self, act):
        return self.node.seats.seat(self.deal, act.seat)

    def signed(self, act, by=None, table=None):
        """The act as a command that names what it should, at our table or a later state of it."""
        table = table or self.table
        return sign_command(by or self.identity, table.id, act, answered_entry(table, act))

    def entries_with(self, *payloads, after=None):
        """Entries that would follow our log, or one of these. Bytes stand for a signed command."""
        raft, entries = self.node.replica.raft, []
        index = after.body.index if after else len(raft.chain)
        head = after.hash if after else raft.chain.hash_at(index)
        for payload in payloads:
            index += 1
            payload = SignedCommand(payload) if isinstance(payload, bytes) else payload
            body = EntryBody(self.table.id, raft.term, index, head, payload)
            entries.append(Entry.signed(self.identity, body))
            head = entries[-1].hash
        return entries

    def false_close(self, *, stays=False):
        """Entries in which made-up players sit down and vote the real ones away.

        We then leave, or stay and play our hand out. Either closes the round.
        Returns None if there are too few free seats to outvote the others.
        """
        table, entries = self.table, []

        def put(payload):
            nonlocal table
            entries.extend(self.entries_with(payload, after=entries[-1] if entries else None))
            table, _ = fold(table, entries[-1])

        real = [node for node in table.playing if node != self.key]
        free = min(table.rules.max_players - len(table.seat_holders), len(real) + 1)
        made_up = [Identity(self.random.randbytes(32)) for _ in range(free)]
        try:
            for number, player in enumerate(made_up):
                put(self.signed(Join(0, 0, f"Akito {number}", False), player, table))
                put(Voters((*sorted(table.voters), player.key)))
            for node, voter in product(real, (self.identity, *made_up)):
                if node in table.playing:
                    put(self.signed(AwayVote(node, table.machines[node].latest), voter, table))
            if not stays:
                put(self.signed(Leave(table.machines[self.key].serial, 0), table=table))
            while stays and (act := self._alone(table.deal)):
                put(self.signed(act, table=table))
        except Refusal:
            return None
        return entries if len(table.results) > len(self.table.results) else None

    def _alone(self, deal):
        """Our next act in a round that all the others are missing from."""
        if deal is None or deal.stage is not Stage.PLAY:
            return None
        seat = self.node.seats.seat(deal, deal.round.turn)
        return seat and seat.act_for(deal, Bot("easy", 0).choose(seat.view(deal)))

    def keep_the_others_in_the_dark(self):
        """They see a host that is slow, and no second history."""
        self.node.replica.raft.propose = lambda command: None

    def deceive(self, victim, entries):
        """As the host, show one node these entries as committed, and then nothing that is true."""
        invariants = self.world.invariants
        invariants.hosts_are_honest = False
        invariants.deceived.add((victim.key, self.table.id))
        self.deceived[victim.key] = entries[-1]
        term = self.node.replica.raft.term
        for body, raw in ((entry.body, entry.raw) for entry in entries):
            append = AppendEntries(term, body.index - 1, body.previous, (raw,), body.index)
            Machine.send(self, victim.key, append)
        Machine.send(self, victim.key, Status(entries[-1].body.index, entries[-1].hash, True, ()))


class SeedCollector(Cheater):
    """Keeps each seed that is sent to it."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.secrets_seen = []

    def call(self, method, *arguments, **named):
        match arguments:
            case (_, Submit(signed)):
                if isinstance(act := read_command(signed)[1].act, Reveal):
                    self.secrets_seen.append(act)
        super().call(method, *arguments, **named)


def cheater(kind, forge):
    """A cheater that answers each act of one kind with `forge(cheater, act)`."""

    class Forger(Cheater):
        def forge(self, act):
            return forge(self, act) if isinstance(act, kind) else act

    return Forger


def found_successor(cheat, forge=lambda act: act, *, is_false=False):
    """At once, whether or not the table is paused."""
    node, replica, invariants = cheat.node, cheat.node.replica, cheat.world.invariants
    invariants.cheats.add(cheat.key)
    heritage = heritage_of(cheat.table, replica.lineage, replica.machine.applied)
    act = forge(replace(node._founding(cheat.table.settings), heritage=heritage))
    destination = node._succession.found(act, replica, cheat.now, node._effects)
    node._move_to(destination._replace(gathered_at=cheat.now))
    if is_false:
        invariants.false_tables.add(node.replica.lineage[-1])
    cheat.flush()


def with_heritage(**changes):
    return lambda act: replace(act, heritage=replace(act.heritage, **changes))


def with_standing(**changes):
    return lambda act: with_heritage(standing=replace(act.heritage.standing, **changes))(act)
