"""Attacks on a deal with commitments alone, each by one node that departs from the protocol.

A stranger's taking over a paused table is in tests/sim/replication.
"""

from contextlib import suppress
from itertools import permutations

import pytest
from msgspec.structs import replace

from daifugo.errors import Refusal
from net.api.news import Dealt, HandChanged, Voided
from net.api.player_options import PlayerOptions
from net.deal.deck import CARD_POINTS, split
from net.deal.playing import has_been_led
from net.deal.state import Stage
from net.protocol.commands import read_command, sign_command
from net.protocol.deal_acts import Lock, ProveShuffle, Reveal, Shuffle, Turn
from net.raft.entries import Entry, SignedCommand
from net.records.verification import verify_logs
from net.table.fold import fold
from net.table.state import Presence, Table
from net.wire import crypto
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


def test_marked_cards_are_found_before_any_hand_is_shown():
    world = World()
    with shared_work():
        _, honest = world.table_of(2, PlayerOptions(), bots=2, kinds={0: CardMarker})
        world.until(lambda: honest.heard(Dealt) or honest.heard(Voided))
    (void,) = honest.heard(Voided)
    assert void.blamed == ("Tohru", "Bot Aki") and "Tohru stacked the deck" in str(void.reason)
    assert not honest.heard(HandChanged)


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


def test_an_honest_shuffle_put_after_another_input_is_passed_over(world):
    host, *_ = world.table_of(4, kinds={0: Cheater}, rounds=1)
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
    assert len(table.deal.decks) == 1 and not table.deal.findings
    record = verify_logs([(table.id, [entry.raw for entry in entries])])
    assert not record.rounds and "its host, Tohru, put in a command" in str(record.faults[0])


class SoreLoser(Cheater):
    """It disputes in place of its first move after the lead, and keeps its seed back."""

    def forge(self, act):
        if isinstance(act, Turn) and has_been_led(self.deal):
            return dispute_for_nothing(self, act)
        return None if isinstance(act, Reveal) else act


@pytest.mark.parametrize("people", [2, 4])
def test_a_false_dispute_is_blamed_without_a_seed(world, people):
    honest, *_, cheat = world.table_of(people, kinds={people - 1: SoreLoser})
    world.until(lambda: honest.heard(Voided))
    (void,) = honest.heard(Voided)
    assert cheat.name in void.blamed and "cried foul" in str(void.reason)
    assert honest.table.status(cheat.key) is Presence.BANNED


@pytest.mark.parametrize("careful", [True, False], ids=["as it is", "if seeds were never kept"])
@pytest.mark.parametrize("stays", [True, False], ids=["the host plays on", "the host leaves"])
@pytest.mark.parametrize(("people", "victims"), [(2, 1), (3, 1), (4, 2)])
def test_a_close_by_made_up_voters_draws_out_no_seed(
    world, monkeypatch, people, victims, stays, careful
):
    if not careful:
        monkeypatch.setattr("net.node.duties.dealing._keeps_seed", lambda *_: False)
        world.inspect = lambda *_: None
    host, *others = world.table_of(people, bots=4 - people, kinds={0: SeedCollector})
    replica = host.node.replica
    world.until(lambda: host.deal and has_been_led(host.deal) and is_idle(replica))
    host.keep_the_others_in_the_dark()
    entries = host.false_close(stays=stays)
    for victim in others[:victims]:
        host.deceive(victim, entries)
        world.until(lambda it=victim: it.table.results)
    world.run(5)
    assert bool(host.secrets_seen) != careful


def is_idle(replica):
    return len(replica.raft.chain) == replica.machine.applied


def test_a_false_close_draws_out_no_seed_that_opens_a_gift_in_anothers_hand(world):
    host, *others = world.table_of(3, bots=1, kinds={0: SeedCollector})
    replica = host.node.replica

    def has_only_a_gift_to_hide(giver, receiver):
        deal = host.deal
        seats = set(deal.seats_of(giver.key))
        gifts = (at for gift in deal.transfers if gift.giver in seats for at in gift.positions)
        held = any(deal.holders[at] in deal.seats_of(receiver.key) for at in gifts)
        return held and seats.isdisjoint(deal.holders)

    def victim():
        idle = host.is_host and is_idle(replica)
        playing = idle and host.deal and host.deal.stage is Stage.PLAY
        pairs = permutations(others) if playing else ()
        return next((pair[0] for pair in pairs if has_only_a_gift_to_hide(*pair)), None)

    world.until(victim, within=1000)
    giver = victim()
    host.keep_the_others_in_the_dark()
    host.deceive(giver, host.false_close(stays=True))
    world.until(lambda: len(giver.table.results) > len(host.table.results))
    world.run(5)
    assert host.deal.number not in [act.deal for act in host.secrets_seen]
