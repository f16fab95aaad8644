"""The invariants of the cards: what machines can open, and what each person is shown."""

from collections import Counter, defaultdict

from daifugo.engine.events import Gave
from net.api.news import ChanceOpened, HandChanged, Happened, TurnDue, Voided
from net.deal.secrets import Secrets
from net.deal.state import positions_of
from net.protocol.commands import Command
from net.protocol.deal_acts import Claim, Commit, DealAct, Gift, Reveal, Turn
from net.wire import crypto
from net.wire.codec import Decoder
from net.wire.identity import Who

read_command = Decoder(Command)


class DealRecord:
    """All that was signed about one deal, whether or not it reached the log."""

    def __init__(self):
        self.acts = []
        self.bodies = []

    def add(self, act, body):
        self.acts.append(act)
        self.bodies.append(body)

    def of(self, *kinds):
        return [act for act in self.acts if isinstance(act, kinds)]


class Secrecy:
    def __init__(self, world, invariants):
        self._world, self._invariants = world, invariants
        self._seeds = defaultdict(list)
        """By table, deal and seat. A machine that loses its file draws another."""
        self._all_seeds = set()
        self._records = defaultdict(DealRecord)
        self._secret_deals = {}
        self._closed = set()
        self._revealed = set()
        self._dealt = defaultdict(dict)
        """By table and number, each deal as far as it has been seen."""
        self._decks = {}
        self._snapshots = {}

    def follow_deals(self, table):
        """Attack each deal as soon as its cards are out, and again at its last secret moment."""
        for deal in filter(None, (table.last_deal, table.deal)):
            key, known = (table.id, deal.number), self._dealt[table.id].get(deal.number)
            if not deal.dealt or (known is not None and known.decision >= deal.decision):
                continue
            self._dealt[table.id][deal.number] = self._secret_deals[key] = deal
            if known is None:
                self.no_machine_can_work_out_a_hand_by_elimination(deal)
            if deal is table.last_deal:
                self._closed.add(key)
                self.no_machine_can_open_anothers_card(key)

    def inspect_commands(self, machine):
        honest = machine.key not in self._invariants.cheats
        while machine.identity.signed:
            command = read_command(body := machine.identity.signed.pop(0))
            if honest and isinstance(act := command.act, Reveal):
                self.no_seed_leaves_before_its_round_is_over(machine, command.table, act)
                self._revealed.add((machine, command.table, act.deal))
            elif honest and isinstance(act, Commit):
                again = (machine, command.table, act.deal) in self._revealed
                assert not again, f"{machine} deals from a revealed seed"
            self._record(command, body)

    def note_a_crash(self, machine):
        """A host's last acts can be in the log, although it did not live to be inspected."""
        for body in machine.identity.signed:
            self._record(read_command(body), body)

    def inspect_people(self, machine, effects):
        for request in effects.bot_requests:
            self._check_view(machine, request.view)
        for guest, item in effects.news:
            self.nobody_is_told_anothers_cards(machine, guest, item, effects)
        for number in machine.node.people.by_number:
            who, shown = Who(machine.key, number), machine.node.snapshot(number)
            if shown is not self._snapshots.get(who) and is_of(machine.table, shown):
                self._snapshots[who] = shown
                self.no_snapshot_holds_anothers_cards(machine, who, shown)
                self.whoever_is_exposed_is_told(machine.table.deal, who, shown)

    def at_the_end(self):
        for key in list(self._secret_deals):
            self.no_machine_can_open_anothers_card(key)

    def _record(self, command, body):
        if isinstance(act := command.act, DealAct) and not isinstance(act, Reveal):
            self._records[command.table, act.deal].add(act, body)

    # Machines.

    def no_seed_is_used_twice(self, table, deal, seat, seed):
        """Checked as it is stored, since the machine may not live to be inspected."""
        assert seed not in self._all_seeds, "a seed was used twice"
        self._all_seeds.add(seed)
        self._seeds[table, deal, seat].append(seed)

    def no_seed_leaves_before_its_round_is_over(self, machine, table, act):
        """A host can show one node a false end. Then the seed may open only played cards."""
        if (table, act.deal) in self._closed:
            return
        deal, seat = machine.table.last_deal, act.seat
        deceived = (machine.key, table) in self._invariants.deceived
        shown_an_end = deceived and deal and deal.number == act.deal
        # A node that was once deceived is not followed. If it hosted the end, that is the true one.
        replica = machine.node.replica
        if shown_an_end and replica.raft.chain[replica.machine.applied].host == machine.key:
            return
        harmless = shown_an_end and all(deal.holders[at] is None for at in ever_held(deal, seat))
        assert harmless, f"{machine} gave its seed away early"

    def no_machine_can_open_anothers_card(self, key):
        deal, record = self._secret_deals.pop(key), self._records.pop(key, DealRecord())
        if self._invariants.hosts_are_honest and len(deal.nodes) > 1:
            disks = {machine.key: machine.disk for machine in self._world.machines}
            for owner in set(deal.nodes) - self._invariants.cheats:
                found = list(leaks(deal, record, self.secrets_of(deal), disks, owner))
                assert not found, f"others can open {found[0]}"
            self._world.tally["deals attacked"] += 1

    def no_machine_can_work_out_a_hand_by_elimination(self, deal):
        """Unless every seat is a person's. Then `whoever_is_exposed_is_told` applies."""
        secrets = self.secrets_of(deal)
        for machine in self._world.machines:
            stored = set(machine.disk.seeds.values())
            unknown = [seat for seat, it in secrets.items() if it.seed not in stored]
            if len(unknown) == 1 and len(secrets) == len(deal.seats):
                name = deal.lineup.players[unknown[0]]
                assert not any(deal.levels), f"{machine} can work out the hand of {name}"
                self._world.tally["deals with an exposed hand"] += 1

    # People.

    def whoever_is_exposed_is_told(self, deal, who, shown):
        if shown.view is not None:
            others = Counter(deal.runners) - Counter([who.node])
            exposed = len(others) == 1 and who.node not in others
            assert exposed == (shown.exposed_to is not None), f"{shown.me} is not told truly"

    def no_snapshot_holds_anothers_cards(self, machine, who, shown):
        gifts = (event for event in shown.history if isinstance(event, Gave))
        assert not any(gift.cards for gift in gifts), f"{shown.me} sees another's cards"
        views = [shown.view, *(it.view for it in (shown.chance, shown.early) if it)]
        for view in filter(None, views):
            assert machine.table.deal.person(view.seat) == who, f"{shown.me} sees another's cards"
            self._check_view(machine, view)

    def nobody_is_told_anothers_cards(self, machine, guest, item, effects):
        """`guest` is None if the item is for everyone at the machine."""
        match item:
            case HandChanged(cards) | Happened(event=Gave(cards=cards)):
                hands = [cards] if cards else []
            case ChanceOpened(moves):
                hands = [move.cards for move in moves]
            case TurnDue(view=view) if view:
                hands = [view.hand]
                self._check_view(machine, view)
            case _:
                return
        # A deal that is thrown in at once may never have been seen here, nor its cards.
        if (
            not hands
            or self._invariants.cheats
            or any(isinstance(it, Voided) for _, it in effects.news)
        ):
            return
        deals = [deal for table in self._dealt.values() for deal in reversed(table.values())]
        for cards in hands:
            own = (self._cards_of(deal, Who(machine.key, guest)) for deal in deals)
            assert any(Counter(cards) <= it for it in own), f"{machine} tells another's cards"

    def _check_view(self, machine, view):
        deal = machine.table.deal
        if deal is None or deal.round is not view.round:
            return
        assert machine.key == deal.runners[view.seat]
        for event in view.history:
            if isinstance(event, Gave):
                assert bool(event.cards) == (view.seat in (event.seat, event.receiver))
        if self._invariants.cheats.isdisjoint(deal.runners):
            deck = self.true_deck(deal)
            self.cards_are_conserved(deal, deck)
            hand = sorted(deal.card(deck[at]) for at in positions_of(view.seat, deal.holders))
            assert sorted(view.hand) == hand, f"{machine} sees a hand that is not its own"

    def cards_are_conserved(self, deal, deck):
        assert deal.round.counts == tuple(map(deal.holders.count, deal.seats))
        assert all(deck[at] == number for at, number in deal.shown.items())
        assert all(deal.holders[at] is not None or at in deal.shown for at in dealt_out(deal))

    # The truth.

    def secrets_of(self, deal):
        """By seat, from the seeds that were stored."""
        drawn = (
            Secrets(deal.table, deal.number, seat, seed)
            for seat in deal.seats
            for seed in self._seeds[deal.table, deal.number, seat]
        )
        return {it.seat: it for it in drawn if it.commitment == deal.commits[it.seat].commitment}

    def true_deck(self, deal):
        """The card at each position, with no help from the curve."""
        if (key := (deal.table, deal.number)) not in self._decks:
            deck, secrets = list(range(len(deal.owners))), self.secrets_of(deal)
            for seat in sorted(deal.seats, key=deal.shuffle_step):
                deck = [deck[source] for source in secrets[seat].permutation(len(deck))]
            self._decks[key] = deck
        return self._decks[key]

    def _cards_of(self, deal, who):
        if (seat := deal.seat_of(who)) is None:
            return Counter()
        deck, cards = self.true_deck(deal), deal.lineup.rules.deck
        return Counter(cards[deck[at]] for at in ever_held(deal, seat))


def is_of(table, shown):
    """A node that has just moved to another table still has its snapshots of the last."""
    return table.deal is not None and shown.round is table.deal.round


def dealt_out(deal):
    return [at for at, owner in enumerate(deal.owners) if owner is not None]


def ever_held(deal, seat):
    given = (at for gift in deal.transfers if gift.receiver == seat for at in gift.positions)
    return {*positions_of(seat, deal.owners), *given}


def leaks(deal, record, secrets, disks, owner):
    """Yields what all the other machines together can learn of the hands that `owner` runs.

    They pool their disks and all that anyone has signed, which is more than they can have received,
    and open every box that their keys fit. In a group of prime order only one scalar turns a point
    into a given card, so to look for that scalar is as good as trying all the bytes on the curve.
    """
    pairs = [it.box_pair for seat, it in secrets.items() if deal.runners[seat] != owner]
    opened = [crypto.unseal(pair, act.box) or b"" for pair in pairs for act in record.of(Gift)]
    stored = [seed for node, disk in disks.items() if node != owner for seed in disk.seeds.values()]
    known = b"".join((*record.bodies, *opened, *stored))
    for seat in deal.seats_of(owner):
        name = deal.lineup.players[seat]
        if secrets[seat].seed in known:
            yield f"the seed of {name}"
        for at in _hidden_positions(deal, record, seat):
            if secrets[seat].lock_scalar(at) in known:
                yield f"the card of {name} at position {at}"


def _hidden_positions(deal, record, seat):
    """Those dealt to the seat that it has neither played nor given away."""
    gone = {at for act in record.of(Turn, Gift) if act.seat == seat for at in act.positions}
    gone.update(act.position for act in record.of(Claim) if act.seat == seat and act.holds)
    return [at for at, owner in enumerate(deal.owners) if owner == seat and at not in gone]
