"""The networks' arithmetic is exact, and their inputs show only what they should."""

from itertools import islice
from random import Random

import numpy as np
import pytest

from daifugo.bots.model import bits
from daifugo.bots.network import card_arrays
from daifugo.bots.network.batch import PositionBatch
from daifugo.bots.network.critic import PLACE, critic_inputs, expected_places
from daifugo.bots.network.networks import MOST_ACTIVE, SCALE, networks_for, weights_path
from daifugo.bots.network.policy_inputs import policy_inputs
from daifugo.cards import parse_cards
from daifugo.rules.ruleset import PRESETS
from tests.daifugo.bots.rounds import after, decisions, open_position

COUNTS = ("exact", "at_least")


def positions(preset, seed=1):
    return [open_position(game) for game in islice(decisions(seed, PRESETS[preset], 5), 60)]


@pytest.mark.parametrize("count", COUNTS)
def test_no_sum_can_outgrow_a_float_so_every_machine_scores_alike(count):
    for of_table, of_row, second, output in networks_for(count):
        assert (abs(of_table).sum(axis=0) + abs(of_row).sum(axis=0)).max() < 2**24
        for sign in (1, -1):
            assert (sign * second).clip(0).sum(axis=0).max() * MOST_ACTIVE < 2**24
        assert abs(output).sum() * 2**24 < 2**53


def test_the_weights_stay_under_two_megabytes():
    assert sum(weights_path(count).stat().st_size for count in COUNTS) < 2_000_000


def test_the_scores_are_those_of_integer_arithmetic_with_no_cap_as_in_training():
    some = positions("uecda")
    inputs, policy = (
        policy_inputs(PositionBatch(some), [it.plies() for it in some]),
        networks_for("exact").policy,
    )
    of_table, of_row, second, output = (layer.astype(np.int64) for layer in policy)
    units = inputs.rows @ of_row + np.repeat(inputs.tables @ of_table, inputs.sizes, axis=0)
    units = (units.clip(0) @ second // SCALE).clip(0)
    assert policy.scores(inputs).tolist() == (units @ output).tolist()


@pytest.mark.parametrize("preset", PRESETS)
def test_the_policy_sees_a_position_the_same_alone_and_with_the_other_hands_hidden(preset):
    some = positions(preset)
    together = policy_inputs(PositionBatch(some), [it.plies() for it in some])
    rows = np.split(together.rows, np.cumsum(together.sizes)[:-1])
    for position, table, own_rows in list(zip(some, together.tables, rows, strict=True))[::4]:
        position.hands = [hand * (s == position.turn) for s, hand in enumerate(position.hands)]
        alone = policy_inputs(PositionBatch([position]), [position.plies()])
        assert (alone.tables[0] == table).all() and (alone.rows == own_rows).all()


def test_the_worked_example_of_sets_in():
    hand = bits.pack(parse_cards("3H 3C 4S 5S 5H 5C"))
    assert hand == 0b1011_0001_1010
    assert card_arrays.sets_in(np.array([hand])).tolist() == [0b0111_0001_0011]


def test_arrays_count_sets_and_reverse_ranks_as_a_plain_loop_does():
    hands = [Random(seed).getrandbits(52) for seed in range(50)]
    sets = card_arrays.sets_in(np.array(hands)).tolist()
    mirrored = card_arrays.by_strength(np.array(hands), np.ones(50, int)).tolist()
    for hand, its_sets, its_mirror in zip(hands, sets, mirrored, strict=True):
        for rank in range(13):
            cards = hand >> 4 * rank & 15
            assert its_sets >> 4 * rank & 15 == (1 << cards.bit_count()) - 1
            assert its_mirror >> 4 * (bits.TWO - rank) & 15 == cards


def test_the_critic_shares_out_the_places_and_knows_a_good_hand():
    game = after(["2S 2H AS AH", "3S 5H 7D 9C JS", "3H 4D 6S 8C 10H", "KS KH 4S QD QC"])
    batch = PositionBatch([open_position(game)])
    (places,) = expected_places(batch, networks_for("at_least").critic.scores(critic_inputs(batch)))
    assert places.sum() == 6 * PLACE
    assert places[0] < PLACE / 2 and places[3] < min(places[1:3])
