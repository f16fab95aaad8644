"""Commands that no honest node would make, put straight into the log by a host that lets them by.

Every node must pass over each of them, and be left exactly as it was.
"""

from random import Random

import pytest

from daifugo import Give, Play
from daifugo.errors import Refusal
from daifugo.moves import Joker
from net.api.intents import GetReady, MakeMove
from net.api.player_options import PlayerOptions
from net.api.snapshot import Phase
from net.deal.state import Stage
from net.protocol.commands import read_command, sign_command
from net.protocol.deal_acts import Reveal, Turn
from net.protocol.member_acts import Asleep, AwayVote, Join, Leave, OverdueVote, Ready, SetBots
from net.protocol.messages import Submit
from net.raft.entries import SignedCommand
from net.table.fold import answered_entry, obey
from net.wire.identity import Identity
from tests.sim.cheap_curve import cheap_curve
from tests.sim.shared_work import shared_work
from tests.sim.short_deck import short_deck
from tests.sim.world import World


class MidRound:
    """A table in its second round, where the player to lead has both played and given a card."""

    def __init__(self):
        self.world = World(3)
        self.machines = self.world.table_of(4, PlayerOptions(), grace=600.0)
        self.world.until(lambda: self.machines[0].snapshot.phase is Phase.PLAYING)
        while not self.ready():
            self.world.run(0.05)
            for machine in self.machines:
                shown = machine.snapshot
                if shown.decision and not self.ready():
                    machine.act(MakeMove(shown.view.legal_moves()[0], shown.decision))
                elif shown.phase is Phase.RESULTS:
                    machine.act(GetReady())
        self.world.run(0.5)
        self.table = self.machines[0].table
        self.deal = self.table.deal
        by_key = {machine.key: machine for machine in self.machines}
        self.cheat = by_key[self.deal.runners[self.deal.round.turn]]
        self.other = next(it for it in self.machines if it is not self.cheat)
        self.host = by_key[self.cheat.node.replica.host]
        self.world.invariants.cheats |= {self.cheat.key, self.host.key}
        self.seat = self.cheat.node.seats.of(self.deal, self.cheat.who)
        self.known = self.seat.holdings(self.deal).known

    def ready(self):
        table = self.machines[0].table
        deal = table.deal
        if not (table.played and deal and deal.stage is Stage.PLAY and not deal.round.pile):
            return False
        seat = deal.round.turn
        gone = [at for gift in deal.transfers if gift.giver == seat for at in gift.positions]
        played = any(deal.owners[at] == seat for at in deal.shown)
        return played and any(deal.holders[at] not in (seat, None) for at in gone)

    def turn(self, position, held, /, **changes):
        card = held.card
        move = str(Play((card,)) if card.suit else Play((), (Joker(),)))
        fields = {"deal": self.deal.number, "seat": self.seat.number, "move": move}
        fields |= {"decision": self.deal.decision, "positions": (position,), "scalars": held.scalar}
        return Turn(**fields | changes)

    def own(self, holder, /, **changes):
        """A play of a card that the cheat once held, and that `holder` has now."""
        at = next(at for at in self.known if holder(self.deal.holders[at]))
        return self.turn(at, self.known[at], **changes)

    def honest(self, **changes):
        return self.own(lambda seat: seat == self.seat.number, **changes)

    def anothers_card(self):
        known = self.other.node.seats.of(self.deal, self.other.who).holdings(self.deal).known
        at = next(at for at in known if self.deal.holders[at] not in (self.seat.number, None))
        return self.turn(at, known[at])

    def doubled(self):
        act = self.honest()
        move = f"{act.move} {act.move}"
        return self.honest(move=move, positions=act.positions * 2, scalars=act.scalars * 2)

    def sign(self, act, by=None):
        identity = (by or self.cheat).identity
        return sign_command(identity, self.table.id, act, answered_entry(self.table, act))

    def serial(self, machine):
        return self.table.machines[machine.key].serial

    def replays(self):
        chain = self.host.node.replica.raft.chain
        payloads = [chain[index].body.payload for index in range(1, len(chain) + 1)]
        return [payload.command for payload in payloads if isinstance(payload, SignedCommand)]


@pytest.fixture(scope="module")
def mid_round():
    with cheap_curve(), short_deck(Random(0)), shared_work():
        yield MidRound()


FORGERIES = {
    "a card not owned": lambda it: [it.sign(it.anothers_card())],
    "a card played before": lambda it: [it.sign(it.own(lambda seat: seat is None))],
    "a card given away": lambda it: [
        it.sign(it.own(lambda seat: seat not in (None, it.seat.number)))
    ],
    "one card as a pair": lambda it: [it.sign(it.doubled())],
    "a card called by another name": lambda it: [
        it.sign(it.honest(move="2S" if it.honest().move != "2S" else "2H"))
    ],
    "a false scalar": lambda it: [it.sign(it.honest(scalars=(2).to_bytes(32, "little")))],
    "cards with no proof": lambda it: [it.sign(it.honest(positions=(), scalars=b""))],
    "an illegal move": lambda it: [it.sign(it.honest(move="pass", positions=(), scalars=b""))],
    "an open gift": lambda it: [it.sign(it.honest(move=str(Give(it.seat.view(it.deal).hand[:1]))))],
    "no move at all": lambda it: [it.sign(it.honest(move="\x1b[2J"))],
    "another decision": lambda it: [it.sign(it.honest(decision=it.deal.decision - 1))],
    "another deal": lambda it: [it.sign(it.honest(deal=it.deal.number - 1))],
    "another table": lambda it: [sign_command(it.cheat.identity, bytes(16), it.honest())],
    "an answer to another entry": lambda it: [
        sign_command(it.cheat.identity, it.table.id, it.honest(), it.table.head)
    ],
    "another's seat": lambda it: [it.sign(it.honest(), by=it.other)],
    "a seat that is not there": lambda it: [it.sign(it.honest(seat=6))],
    "a forged signature": lambda it: [it.cheat.key + it.sign(it.honest(), by=it.other)[32:]],
    "a forged leave": lambda it: [it.other.key + it.sign(Leave(it.serial(it.other), 0))[32:]],
    "every command again": lambda it: it.replays(),
    "another's name": lambda it: [
        sign_command(Identity(bytes(32)), it.table.id, Join(0, 0, name, False))
        for name in (it.other.name, it.other.name.upper(), "Ｋｙｏ", "Bot Aki", "\u202eoyK")
    ],
    "an early seed": lambda it: [
        it.sign(Reveal(it.deal.number, it.seat.number, it.seat.secrets.seed))
    ],
    "housekeeping in a round": lambda it: [
        it.sign(act)
        for act in (SetBots(it.serial(it.cheat), 0, 3), Ready(it.serial(it.cheat), 0, 1))
    ],
    "votes with no ground": lambda it: [
        it.sign(act) for act in (AwayVote(it.other.key, 0), OverdueVote(it.other.key, 2, "play"))
    ],
    "a guest who is not there": lambda it: [
        it.sign(act) for act in (Leave(it.serial(it.cheat), 7), Asleep(it.serial(it.cheat), 0))
    ],
    "noise": lambda it: [b"", b"\x00" * 200, it.cheat.identity.sign("command", b"\xc1")],
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_it_changes_nothing_on_any_node(mid_round, forgery):
    log = mid_round.host.node.replica.raft
    before = [(machine.table, len(machine.news)) for machine in mid_round.machines]
    for signed in FORGERIES[forgery](mid_round):
        log.propose(signed)
    mid_round.host.call("tick")
    mid_round.world.until(
        lambda: all(it.node.replica.machine.applied == len(log.chain) for it in mid_round.machines)
    )
    assert [(machine.table, len(machine.news)) for machine in mid_round.machines] == before


def test_an_honest_host_keeps_them_out_of_the_log(mid_round):
    log = mid_round.host.node.replica.raft
    length, sender = (
        len(log.chain),
        next(it for it in mid_round.machines if it is not mid_round.host),
    )
    for name in ("a card not owned", "a false scalar", "another decision", "another's name"):
        for signed in FORGERIES[name](mid_round):
            sender.send(mid_round.host.key, Submit(signed))
    mid_round.world.run(1)
    assert len(log.chain) == length


def test_the_forgeries_differ_from_a_good_command_only_in_their_fault(mid_round):

    def tried(signed):
        return obey(mid_round.table, *read_command(signed), 0, mid_round.host.key, [])

    assert tried(mid_round.sign(mid_round.honest())).deal.decision == mid_round.deal.decision + 1
    with pytest.raises(Refusal):
        tried(mid_round.sign(mid_round.anothers_card()))
