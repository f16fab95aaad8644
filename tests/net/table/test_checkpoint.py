"""A table as bytes and back."""

from random import Random

import msgspec
import pytest

from daifugo import Rules
from net.deal.playing import has_been_led
from net.protocol import member_acts as acts
from net.table.checkpoint import pack_table, unpack_table
from net.wire.codec import Malformed
from tests.daifugo.random_rules import party_rules
from tests.net.table.log import Log


def evening(log):
    """Yields at moments of every kind."""
    yield log.kick("Cy", by="Ann")
    log.ready("Ann")
    while not has_been_led(log.deal):
        yield log.step()
    yield log.vote_away("Di")
    yield log.act("Bo1", acts.SetName, "Bea")
    yield log.play()
    yield log.reveal(0)
    for _ in range(7):
        yield log.step()
    yield log.act("Ann", acts.SetRules, ())
    yield log.play(until=lambda: len(log.deal.transfers) == 2)
    yield log.play()
    yield log.ready("Ann Bo Bo1 Cy")
    yield log.play()


@pytest.mark.parametrize("seed", range(3))
def test_a_table_that_is_unpacked_at_every_moment_goes_on_as_one_that_never_was(seed):
    rules = party_rules(Random(seed), tribute_cards=(2, 1)) if seed else Rules()
    plain, packed = (Log("Ann Bo Bo1 Cy Di", rules, seed=seed, rounds=2) for _ in range(2))
    for _ in zip(evening(plain), evening(packed), strict=True):
        packed.table = unpack_table(pack_table(packed.table))
        assert packed.table == plain.table
    assert packed.news == plain.news and plain.table.game == 1


def test_a_successor_comes_back_whole():
    log = Log("Ann Bo")
    log.play()
    table = log.successor("Bo").table
    assert unpack_table(pack_table(table)) == table


def test_other_bytes_and_another_releases_fields_are_refused():
    fields = msgspec.msgpack.decode(pack_table(Log().table))
    fewer = {name: value for name, value in fields.items() if name != "game"}
    for data in (b"", b"junk", *map(msgspec.msgpack.encode, (fewer, fields | {"stand_ins": 1}))):
        with pytest.raises(Malformed):
            unpack_table(data)
