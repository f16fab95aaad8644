"""One honest seat makes the order uniform, whatever seeds the others have fixed."""

from collections import Counter
from math import sqrt
from random import Random

import pytest

from net.deal.deck import CARD_POINTS, split
from net.deal.secrets import Secrets, shuffled
from net.wire import crypto

TABLE = bytes(16)
FIXED = [Secrets(TABLE, 1, seat, bytes(32)) for seat in range(4)]


def order(permutations):
    deck = range(len(permutations[0]))
    for permutation in permutations:
        deck = [deck[source] for source in permutation]
    return deck


def deals(honest, size, count):
    random = Random(honest)
    permutations = [secrets.permutation(size) for secrets in FIXED]
    for _ in range(count):
        permutations[honest] = Secrets(TABLE, 1, honest, random.randbytes(32)).permutation(size)
        yield order(permutations)


def deviation(counts, cells, freedom, scale=1.0):
    """Pearson's chi-square as a standard normal deviate, by Wilson and Hilferty."""
    expected = counts.total() / cells
    unseen = (cells - len(counts)) * expected
    chi_square = unseen + sum((n - expected) ** 2 / expected for n in counts.values())
    spread = 2 / (9 * freedom)
    return ((scale * chi_square / freedom) ** (1 / 3) - 1 + spread) / sqrt(spread)


def card_by_position(decks):
    counts = Counter(cell for deck in decks for cell in enumerate(deck))
    # Each deal fills every row and column once, which inflates the sum by 54/53.
    return deviation(counts, 54 * 54, 53 * 53, 53 / 54)


@pytest.mark.parametrize("honest", [0, 2, 3], ids=["first", "middle", "last"])
def test_every_card_is_as_likely_in_every_position(honest):
    assert abs(card_by_position(deals(honest, 54, 1100))) < 3


def test_every_order_of_a_small_deck_is_as_likely():
    assert abs(deviation(Counter(map(tuple, deals(1, 5, 3000))), 120, 119)) < 3


def test_the_statistic_notices_one_card_stacked_in_a_tenth_of_the_deals():
    decks = list(deals(0, 54, 1100))
    for deck in decks[::10]:
        deck.insert(0, deck.pop(deck.index(53)))
    assert card_by_position(decks) > 3


def test_the_shuffles_on_the_curve_give_that_very_order():
    row = b"".join(CARD_POINTS[:54])
    for secrets in FIXED:
        row = shuffled(secrets, row)
    undo = crypto.inverse(crypto.product(*(secrets.shuffle_scalar for secrets in FIXED)))
    cards = [CARD_POINTS.index(crypto.multiply(undo, point)) for point in split(row)]
    assert cards == order([secrets.permutation(54) for secrets in FIXED])
