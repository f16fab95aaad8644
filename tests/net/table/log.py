"""A table's log with no nodes around it: the test signs every command, and folds it at once."""

from random import Random

from daifugo import Rules
from daifugo.engine.hand import legal_moves
from daifugo.moves import Give
from daifugo.rules.sheets import exact_sheet
from net.deal import secrets as steps
from net.deal.holdings import Holdings
from net.deal.proofs.lock import prove_lock
from net.deal.proofs.shuffle import prove_shuffle
from net.deal.state import Stage, positions_of
from net.protocol import deal_acts, member_acts
from net.protocol.commands import sign_command
from net.protocol.settings import Settings
from net.raft.entries import Entry, EntryBody, SignedCommand, Voters
from net.table.fold import answered_entry, fold
from net.table.founding import heritage_of
from net.table.state import Table
from net.wire import crypto
from net.wire.codec import VERSION
from net.wire.identity import Identity, Who


def identity(name):
    return Identity(crypto.digest("test", name.encode()))


def key(name):
    return identity(name).key


def who(name):
    """`Ann` owns a machine, and `Ann2` is its guest number 2."""
    owner = name.rstrip("0123456789")
    return Who(key(owner), int(name.removeprefix(owner) or 0))


class Log:
    """Founded by the first of these people. The others have joined."""

    def __init__(self, people="Ann", rules=None, *, seed=0, found=None, **settings):
        founder, *others = people.split()
        self.random = Random(seed)
        self.table = Table(self.random.randbytes(16))
        self.index, self.news = 0, []
        self._identities, self._host = {}, identity(founder)
        self._secrets, self._holdings = {}, {}
        settings = Settings("Kitchen", exact_sheet(rules or Rules()), **settings)
        fields = {"name": founder, "settings": settings, "heritage": None, "version": VERSION}
        self.put(self._node(founder), member_acts.FoundTable(**fields | (found or {})))
        for name in others:
            self.join(name)

    def successor(self, people, called=None):
        heritage = heritage_of(self.table, (self.table.id,), self.index)
        found = {"settings": self.table.settings, "heritage": heritage}
        found["name"] = called or people.split()[0]
        return Log(people, seed=self.random.random(), found=found)

    def heard(self, kind):
        return [item for item in self.news if isinstance(item, kind)]

    def presence(self, name):
        return self.table.presence(who(name))

    @property
    def deal(self):
        return self.table.deal

    # Entries.

    def put(self, node, act):
        """Raises `Refusal` if the table passes over the act."""
        answers = answered_entry(self.table, act)
        signed = sign_command(self._identities[node], self.table.id, act, answers)
        self._fold(SignedCommand(signed))
        if (playing := set(self.table.playing)) and playing != self.table.voters:
            self._fold(Voters(tuple(sorted(playing))))

    def _fold(self, payload):
        body = EntryBody(self.table.id, 1, self.index + 1, bytes(32), payload)
        self.table, news = fold(self.table, Entry.signed(self._host, body))
        self.index += 1
        self.news += news

    def _node(self, name):
        owner = identity(name.rstrip("0123456789"))
        return self._identities.setdefault(owner.key, owner).key

    # People.

    def act(self, name, kind, *fields):
        machine = self.table.machines.get(node := self._node(name))
        self.put(node, kind(machine.serial if machine else 0, who(name).guest, *fields))

    def join(self, name, *, watch=False, bots=(), called=None):
        self.act(name, member_acts.Join, called or name, watch, bots)

    def ready(self, people, *, unasked=False):
        for name in people.split():
            self.act(name, member_acts.Ready, self.table.played, unasked)

    def kick(self, name, by):
        for voter in by.split():
            self.act(voter, member_acts.KickVote, tuple(who(name)))

    def vote_away(self, name):
        node = key(name)
        for voter in sorted(self.table.electorate - {node}):
            if self.table.is_present(who(name)):
                self.put(voter, member_acts.AwayVote(node, self.table.machines[node].latest))

    # Rounds.

    def begin(self):
        """All get ready, and the cards are dealt."""
        for person in self.table.seated:
            if self.deal is None and not self.table.people[person].ready:
                serial = self.table.machines[person.node].serial
                self.put(person.node, member_acts.Ready(serial, person.guest, self.table.played))
        while not self.deal.dealt:
            self.step()
        return self.deal

    def play(self, until=lambda: False, step=None):
        """Play the deal out, and return it as it stood before its last act."""
        deal = last = self.deal or self.begin()
        while self.deal and self.deal.number == deal.number and not until():
            last = self.deal
            (step or self.step)()
        return last

    def step(self):
        """The next honest act of the deal, or of the prepared one."""
        self.send(self.next_act())

    def send(self, act):
        deal = self.table.last_deal if isinstance(act, deal_acts.Reveal) else self.table.dealing
        self.put(deal.runners[act.seat], act)

    def reveal(self, seat):
        deal = self.table.last_deal
        self.send(deal_acts.Reveal(deal.number, seat, self.secrets(deal, seat).seed))

    def next_act(self):
        deal = self.table.dealing
        seat = deal.round.turn if deal.stage is Stage.PLAY else deal.owing[0]
        whose, secrets = (deal.number, seat), self.secrets(deal, seat)
        match deal.stage:
            case Stage.COMMIT:
                return deal_acts.Commit(*whose, secrets.commitment, secrets.box_pair[0])
            case Stage.SHUFFLE:
                before = deal.deck_before(len(deal.decks))
                return deal_acts.Shuffle(*whose, steps.shuffled(secrets, before))
            case Stage.LOCK:
                return deal_acts.Lock(*whose, steps.locked(secrets, deal.decks[-1]))
            case Stage.UNLOCK if deal.unproven:
                statement = self._statement(deal, seat, deal.shuffle_step(seat))
                return deal_acts.ProveShuffle(*whose, prove_shuffle(*statement))
            case Stage.UNLOCK:
                positions = deal.others_positions(seat)
                proof = prove_lock(*self._statement(deal, seat, deal.lock_step(seat)), positions)
                return deal_acts.Unlock(*whose, secrets.lock_scalars(positions), proof)
            case Stage.CLAIM:
                for at, held in self.held(seat).items():
                    if held.card == deal.round.lead_card:
                        return deal_acts.Claim(*whose, True, at, held.scalar)
                return deal_acts.Claim(*whose, False)
        moves = legal_moves(deal.round, self.hand(seat))
        return self.act_for(seat, self.random.choice([moves[0], self.random.choice(moves)]))

    def act_for(self, seat, move):
        """The move as an act, whether or not the seat's hand allows it."""
        deal, held, positions = self.deal, self.held(seat), []
        for card in move.cards:
            positions.append(next(p for p in held if held[p].card == card and p not in positions))
        scalars = b"".join(held[at].scalar for at in positions)
        whose = deal.number, seat, deal.decision
        if not isinstance(move, Give):
            return deal_acts.Turn(*whose, str(move), tuple(positions), scalars)
        box = crypto.seal(deal.commits[deal.round.debts[0].receiver].box_key, scalars)
        return deal_acts.Gift(*whose, tuple(positions), box)

    def hand(self, seat, deal=None):
        return tuple(sorted((it.card for it in self.held(seat, deal).values()), key=str))

    def held(self, seat, deal=None):
        deal = deal or self.deal
        if (deal.number, seat) not in self._holdings:
            self._holdings[deal.number, seat] = Holdings(deal, self.secrets(deal, seat))
        (holdings := self._holdings[deal.number, seat]).catch_up(deal)
        return {at: holdings.known[at] for at in positions_of(seat, deal.holders)}

    def secrets(self, deal, seat):
        fresh = steps.Secrets(deal.table, deal.number, seat, self.random.randbytes(32))
        return self._secrets.setdefault((deal.number, seat), fresh)

    def _statement(self, deal, seat, step):
        rows = deal.deck_before(step), deal.decks[step]
        return deal.proof_context(seat, step), self.secrets(deal, seat), *rows
