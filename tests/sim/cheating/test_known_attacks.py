"""The attacks that release 1 was open to, each by one node that departs from the protocol.

Each fails at version 2. Where version 1 is still open to one, the test shows that it works there.
A stranger's taking over a paused table is in tests/sim/replication.
"""

from contextlib import suppress
from itertools import permutations

import pytest
from msgspec.structs import replace

from daifugo.errors import Refusal
from net.api.news import Closed, Dealt, HandChanged, Voided
from net.api.player_options import PlayerOptions
from net.deal.deck import CARD_POINTS, split
from net.deal.playing import has_been_led
from net.deal.state import Stage
from net.protocol.commands import read_command, sign_command
from net.protocol.deal_acts import Lock, ProveShuffle, Reveal, Shuffle, Turn
from net.protocol.member_acts import Join, Leave
from net.raft.entries import Entry, SignedCommand
from net.records.verification import verify_logs
from net.table.fold import fold
from net.table.state import MemberStatus, Table
from net.wire import crypto
from net.wire.identity import Identity
from tests.sim.cheating.forgeries import dispute_for_nothing, swap_two_cards
from tests.sim.cheats import Cheater, SeedCollector
from tests.sim.shared_work import shared_work
from tests.sim.world import World


class CardMarker(Cheater):
    """First to shuffle and to lock. It shuffles 27 cards in twice, each pair in a ratio of its own.

    The ratios outlast the honest shuffles, so it finds the cards again and deals them at will.
    """

    RATIOS = tuple((2 + card).to_bytes(32, "little") for card in range(27))

    def forge(self, act):
        if isinstance(act, Shuffle) and act.seat == 0:
            cards = CARD_POINTS[:27]
            return replace(
                act, points=b"".join((*cards, *map(crypto.multiply, self.RATIOS, cards)))
            )
        if isinstance(act, Lock) and act.seat == 0:
            points = split(self.deal.decks[-1])
            found = [
                next(point for point in points if crypto.multiply(ratio, point) in points)
                for ratio in self.RATIOS
            ]
            # The honest node's two seats get every other position.
            locks = split(self.seat.secrets.lock_scalars(range(54)))
            dealt = (crypto.multiply(lock, found[at // 2]) for at, lock in enumerate(locks))
            return replace(act, points=b"".join(dealt))
        return act


def test_marked_cards_give_away_the_honest_hands_at_version_1_alone(protocol):
    world = World()
    with shared_work():
        _, honest = world.table_of(
            2, PlayerOptions(), bots=2, kinds={0: CardMarker}, protocol=protocol
        )
        world.until(lambda: honest.heard(Dealt) or honest.heard(Voided))
    if protocol == 1:
        deal = honest.table.deal
        known = [
            honest.node.seats.seat(deal, it).holdings(deal).known
            for it in deal.seats_of(honest.key)
        ]
        cards = {at: held.number for hand in known for at, held in hand.items()}
        assert len(cards) == 27 and all(number == at // 2 for at, number in cards.items())
    else:
        (void,) = honest.heard(Voided)
        assert void.blamed == ("Tohru", "Bot Aki") and "Tohru stacked the deck" in str(void.reason)
        assert not honest.heard(HandChanged)


class KeepsItsBotsSeed(Cheater):
    def forge(self, act):
        return None if isinstance(act, Reveal) and self.deal.levels[act.seat] else act


def test_a_node_that_keeps_its_bots_seed_back_scores_at_version_1_alone(world, protocol):
    honest, _ = world.table_of(2, bots=2, kinds={1: KeepsItsBotsSeed}, protocol=protocol)
    world.until(lambda: honest.heard(Closed))
    result = honest.heard(Closed)[0].result
    assert result.points["Kyo"] > 0
    if protocol == 1:
        assert result.unrevealed == ("Bot Momo",) and result.scores["Kyo"] == result.points["Kyo"]
    else:
        assert result.unrevealed == ("Kyo", "Bot Momo") and result.scores["Kyo"] == 0


def test_among_three_people_a_seed_that_is_kept_back_is_put_together_from_its_shares(world):
    _, honest, _ = world.table_of(3, bots=1, kinds={0: KeepsItsBotsSeed})
    world.until(lambda: honest.heard(Closed))
    assert honest.heard(Closed)[0].result.verified


def rewritten(host, change):
    """The host's log with some commands changed or left out, and every entry signed afresh."""
    entries = [Entry.read(raw) for raw in host.disk.entries[: host.disk.commit]]
    forged = entries[:1]
    for body in (entry.body for entry in entries[1:]):
        payload = change(body.payload) if isinstance(body.payload, SignedCommand) else body.payload
        if payload:
            body = replace(body, index=len(forged) + 1, previous=forged[-1].hash, payload=payload)
            forged.append(Entry.signed(host.identity, body))
    return forged


def test_an_honest_shuffle_put_after_another_input_convicts_it_at_version_1_alone(world, protocol):
    host, victim, *_ = world.table_of(4, kinds={0: Cheater}, rounds=1, protocol=protocol)
    world.until(lambda: host.ending)

    def change(payload):
        author, command = read_command(payload.command)
        if author == host.key and isinstance(command.act, Shuffle):
            act = swap_two_cards(host, command.act)
            return SignedCommand(sign_command(host.identity, command.table, act, command.answers))
        return (
            None
            if author == host.key and isinstance(command.act, ProveShuffle | Reveal)
            else payload
        )

    table, entries = Table(host.disk.lineage[0]), rewritten(host, change)
    for entry in entries:
        with suppress(Refusal):
            table, _ = fold(table, entry)
    if protocol == 1:
        assert [finding.node for finding in table.deal.findings] == [victim.key]
    else:
        assert len(table.deal.decks) == 1 and not table.deal.findings
        record = verify_logs([(table.id, [entry.raw for entry in entries])])
        assert not record.rounds and "its host, Tohru, put in a command" in str(record.faults[0])


class SoreLoser(Cheater):
    """It disputes in place of its first move after the lead, and keeps its seed back."""

    def forge(self, act):
        if isinstance(act, Turn) and has_been_led(self.deal):
            return dispute_for_nothing(self, act)
        return None if isinstance(act, Reveal) else act


def test_a_dispute_with_no_seed_voids_rounds_unpunished_at_version_1_alone(world, protocol):
    honest, _, _, cheat = world.table_of(4, kinds={3: SoreLoser}, protocol=protocol)
    world.until(lambda: len(honest.heard(Voided)) == 3 or cheat.ending)
    if protocol == 1:
        assert [void.blamed for void in honest.heard(Voided)] == [(), (), ()]
    else:
        (void,) = honest.heard(Voided)
        assert void.blamed == ("Hanajima",) and "Hanajima cried foul" in str(void.reason)
        assert honest.table.status(cheat.key) is MemberStatus.BANNED


def test_a_false_dispute_is_blamed_where_no_shares_can_give_the_seed(world):
    honest, cheat = world.table_of(2, bots=2, kinds={1: SoreLoser})
    world.until(lambda: honest.heard(Voided))
    assert "Kyo" in honest.heard(Voided)[0].blamed
    assert honest.table.status(cheat.key) is MemberStatus.BANNED


class RevealsAfterTheEnd(Cheater):
    def send(self, peer, message):
        if self.table.over or b"reveal" not in getattr(message, "command", b""):
            super().send(peer, message)


def test_a_seed_that_misses_the_last_audit_still_earns_its_points(world, protocol):
    honest, _ = world.table_of(
        2, bots=2, rounds=1, kinds={1: RevealsAfterTheEnd}, protocol=protocol
    )
    world.until(lambda: honest.ending)
    at_the_close, at_the_end = honest.heard(Closed)[0].result, honest.last_snapshot
    assert at_the_close.scores["Kyo"] == 0 < at_the_close.points["Kyo"]
    assert at_the_end.scores == at_the_close.points and at_the_end.results[0].verified


@pytest.mark.parametrize("asks", [True, False], ids=["as it is", "if nobody were asked"])
@pytest.mark.parametrize("stays", [True, False], ids=["to the reveal", "to the result"])
@pytest.mark.parametrize(("people", "victims"), [(3, 1), (4, 1), (4, 2)])
def test_a_close_by_made_up_voters_draws_out_no_seed(
    world, monkeypatch, protocol, people, victims, stays, asks
):
    if not asks:
        monkeypatch.setattr("net.node.duties.dealing.unconfirmed", lambda *_: [])
        monkeypatch.setattr("net.node.duties.timeouts.unconfirmed", lambda *_, **__: [])
        world.inspect = lambda *_: None
    host, *others = world.table_of(
        people, bots=4 - people, kinds={0: SeedCollector}, protocol=protocol
    )
    replica = host.node.replica
    world.until(
        lambda: (
            host.deal
            and has_been_led(host.deal)
            and len(replica.raft.chain) == replica.machine.applied
        )
    )
    host.keep_the_others_in_the_dark()
    entries = host.false_close(stays=stays)
    for victim in others[:victims]:
        host.deceive(victim, entries)
        world.until(lambda it=victim: it.table.unsettled or it.table.awaits_confirmation)
    world.run(20)
    assert bool(host.secrets_seen) != asks


def test_a_false_close_draws_out_no_seed_that_opens_a_gift_in_anothers_hand(quick_world):
    world = quick_world
    host, *others = world.table_of(3, bots=1, kinds={0: SeedCollector})
    replica = host.node.replica

    def has_only_a_gift_to_hide(giver, receiver):
        deal = host.deal
        seats = set(deal.seats_of(giver.key))
        gifts = (at for gift in deal.transfers if gift.giver in seats for at in gift.positions)
        held = any(deal.holders[at] in deal.seats_of(receiver.key) for at in gifts)
        return held and seats.isdisjoint(deal.holders)

    def victim():
        idle = host.is_host and len(replica.raft.chain) == replica.machine.applied
        playing = idle and host.deal and host.deal.stage is Stage.PLAY
        pairs = permutations(others) if playing else ()
        return next((pair[0] for pair in pairs if has_only_a_gift_to_hide(*pair)), None)

    world.until(victim, within=1000)
    giver = victim()
    host.secrets_seen.clear()
    host.keep_the_others_in_the_dark()
    host.deceive(giver, host.false_close(stays=True))
    world.until(lambda: giver.table.awaits_confirmation)
    world.run(20)
    assert not host.secrets_seen


def test_fresh_keys_grow_the_table_at_version_1_alone(world, protocol):
    (host,) = world.table_of(1, kinds={0: Cheater}, start_at=None, protocol=protocol)
    table, sizes, entry = host.table, [], None
    for number in range(100):
        stranger = Identity(bytes([number]) * 32)
        for act in (Join(0, f"Akito {number}", number % 2 == 0), Leave(1)):
            (entry,) = host.entries_with(host.signed(act, stranger, table), after=entry)
            table, _ = fold(table, entry)
        sizes.append(len(repr(table)))
    assert (sizes[99] > 1.5 * sizes[49]) if protocol == 1 else (sizes[99] < 1.05 * sizes[49])
