"""Writes a table's whole signed log, as a host that had every seat's secrets would."""

from contextlib import closing, contextmanager
from random import Random

from msgspec.structs import replace

from net.api.snapshot import Phase, Player, Snapshot
from net.deal.shuffling import skip_check
from net.node.saved import SaveCheckpoint, SaveCommit, SaveEntries, SaveTable
from net.protocol.commands import sign_command
from net.protocol.member_acts import FinishMatch
from net.raft.entries import Chain, Entry, EntryBody, SignedCommand, table_id
from net.runtime.summarising import summarise
from net.storage.home import Home
from net.storage.store import Store
from net.table.checkpoint import pack_checkpoint
from net.table.fold import answered_entry, fold
from net.table.founding import heritage_of
from net.table.state import Table
from tests.net.table.log import Log, identity
from tests.sim.cheap_curve import cheap_curve
from tests.sim.short_deck import short_deck

PEOPLE = "Kyo Uo Tohru Hana"


@contextmanager
def quick_cards():
    with cheap_curve(), short_deck(Random(0)):
        yield


class LogWriter(Log):
    """The first of the people hosts throughout. Proofs are not checked, so one can be false."""

    def __init__(self, people=PEOPLE, rules=None, *, seed=0, **more):
        self._nonce, self.chain, self.checkpoints = Random(seed).randbytes(32), None, []
        super().__init__(people, rules, seed=seed, **more)

    @property
    def entries(self):
        return list(self.chain.raw[:])

    @property
    def log(self):
        return self.table.id, self.entries

    @property
    def lineage(self):
        return *(self.table.heritage.ancestors if self.table.heritage else ()), self.table.id

    def carrying_on(self):
        """The fields of an honest successor's founding act."""
        heritage = heritage_of(self.table, self.lineage, len(self.chain))
        return {"settings": self.table.settings, "heritage": heritage}

    def put(self, node, act):
        if self.chain is None:
            self.table = Table(table_id(node, self._nonce))
            self.chain = Chain(self.table.id)
        super().put(node, act)

    def sign(self, name, act):
        return sign_command(identity(name), self.table.id, act, answered_entry(self.table, act))

    def append(self, payload):
        """Log this, or a signed command, without folding it."""
        payload = SignedCommand(payload) if isinstance(payload, bytes) else payload
        index = len(self.chain) + 1
        previous = self.chain.hash_at(index - 1) if index > 1 else self._nonce
        body = EntryBody(self.table.id, 1, index, previous, payload)
        return self.chain.extend(Entry.signed(self._host, body).raw, trusted=True)

    def _fold(self, payload):
        before = self.table
        self.table, news = fold(before, self.append(payload), skip_check)
        self.index = len(self.chain)
        self.news += news
        if len(self.table.results) > len(before.results):
            data = pack_checkpoint(self.chain, self.index, self.table)
            self.checkpoints.append(SaveCheckpoint(self.index, data))

    def round(self, *, reveal=True):
        """A whole round. Gives the hands as dealt, each sorted as text."""
        deal = self.begin()
        hands = [self.hand(seat) for seat in deal.seats]
        self.play()
        for seat in deal.seats if reveal else ():
            self.reveal(seat)
        return hands

    def finish(self):
        self.act(self.table.names(self.table.stewards)[-1], FinishMatch)

    def summary(self, me, before=None, side_matches=None):
        """As the owner of the machine `me` would store it now."""
        table, node = self.table, identity(me).key
        players = tuple(
            Player(table.people[it].name, owner=me if it.guest and it.node == node else None)
            for it in table.seated
        )
        shown = Snapshot(me, Phase.OVER if table.over else Phase.RESULTS, players=players)
        summary = summarise(shown, table, before, self.lineage[0], False, side_matches)
        return replace(summary, when=1e9) if summary else before


def store_in(home, me, *line, summary=None):
    """Write these tables, oldest first, as that person's match. Returns its summary."""
    summary = summary or line[-1].summary(me)
    profile = Home(home).profile(me)
    with profile.held(), closing(Store(profile.store_path(summary.match))) as store:
        for writer in line:
            entries = tuple(writer.entries)
            writes = SaveTable(writer.lineage), SaveEntries(1, entries), SaveCommit(len(entries))
            store.write([*writes, *writer.checkpoints], summary)
    return summary
