"""All that a node has sent, received and stored before the reveal opens its own cards alone."""

from contextlib import suppress
from itertools import chain

import msgpack
import pytest

from net.deal.deck import CARD_POINTS, card_under, split
from net.deal.secrets import Secrets
from net.deal.state import Stage
from net.wire import crypto
from net.wire.codec import pack
from tests.sim.machine import Machine
from tests.sim.shared_work import shared_work
from tests.sim.world import World

pytestmark = pytest.mark.slow


class Recorder(Machine):
    """Follows the protocol, and forgets nothing."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.record = set()

    def call(self, method, *arguments, **named):
        if method == "receive":
            self.record.add(pack(arguments[1]))
        super().call(method, *arguments, **named)

    def send(self, peer, message):
        self.record.add(pack(message))
        super().send(peer, message)

    def store(self, write):
        self.record.add(msgpack.packb(write))
        super().store(write)


def strings_in(value):
    """Every byte string, at any depth, through msgpack and signed envelopes."""
    if isinstance(value, list):
        yield from chain.from_iterable(map(strings_in, value))
    elif isinstance(value, bytes):
        yield value
        for inner in (value, value[96:]):
            with suppress(ValueError):
                yield from strings_in(msgpack.unpackb(inner))


def cards_opened(record, deal, missing):
    """Try every 32 bytes of the record as any seat's seed, and as any card's last scalar."""
    strings = set(chain.from_iterable(map(strings_in, record)))
    words = {word for string in strings if len(string) % 32 == 0 for word in split(string)}
    guesses = (Secrets(deal.table, deal.number, seat, it) for it in words for seat in deal.seats)
    seeds = [it for it in guesses if it.commitment == deal.commits[it.seat].commitment]
    for secrets in seeds:
        words.update(split(secrets.lock_scalars(range(len(deal.owners)))))
        for string in (it for it in strings if len(it) < 512):
            words.update(split(crypto.unseal(secrets.box_pair, string) or b""))
    # In a group of prime order only one scalar turns a point into a given card, so looking for
    # that scalar, anywhere in the bytes, is as good as trying each word on the curve.
    everything = b"".join((*record, *words))
    opened = {at: deal.open(at, it) for at, it in enumerate(missing) if it in everything}
    return opened, {secrets.seat for secrets in seeds}


@pytest.fixture(scope="module")
def second_round():
    """Late in a round that had an exchange, and after one whose seeds are all known.

    One machine has been gone for longer than the grace time, and the table has moved for it.
    """
    world = World(5)
    machines = world.table_of(5, kinds=dict.fromkeys(range(5), Recorder), grace=1.0)
    first = machines[0]
    with shared_work():
        world.until(lambda: first.table.played and first.table.deal and first.table.deal.shown)
        machines[-1].kill()
        world.until(lambda: len(first.table.deal.shown) > 20)
        world.until(lambda: len({len(it.table.deal.history) for it in machines[:-1]}) == 1)
    assert any(isinstance(it, tuple) for it in first.table.deal.inputs)
    assert first.table.deal.stage is Stage.PLAY and len(first.table.deal.transfers) == 4
    return world, first.table.deal


def missing_scalars(world, deal):
    secrets = world.invariants.secrecy.secrets_of(deal)
    return [secrets[owner].lock_scalar(at) for at, owner in enumerate(deal.owners)]


@pytest.mark.parametrize("node", range(4))
def test_a_node_can_open_its_own_cards_and_those_played_and_no_others(second_round, node):
    world, deal = second_round
    machine = world.machines[node]
    seat = deal.runners.index(machine.key)
    given = {at for gift in deal.transfers if gift.receiver == seat for at in gift.positions}
    own = {at for at, owner in enumerate(deal.owners) if owner == seat} | given
    opened, seeds = cards_opened(machine.record, deal, missing_scalars(world, deal))
    deck = world.invariants.secrecy.true_deck(deal)
    assert seeds == {seat}
    assert opened == {at: deck[at] for at in own | deal.shown.keys()}
    assert len(deck) - len(opened) > 15


def test_no_deck_in_the_log_shows_a_card_even_with_all_published_scalars_taken_off(second_round):
    _, deal = second_round
    assert not set(CARD_POINTS) & {point for row in deal.decks for point in split(row)}
    points = split(deal.decks[-1])
    assert {card_under(points[at], locks) for at, locks in deal.published.items()} == {None}


def test_the_search_would_notice_a_leak(second_round):
    world, deal = second_round
    records = set().union(*(machine.record for machine in world.machines))
    opened, _ = cards_opened(records, deal, missing_scalars(world, deal))
    assert list(opened.values()) == world.invariants.secrecy.true_deck(deal)
