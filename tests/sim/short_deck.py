"""Most of a match's entries are moves, and most faults come at a deal or a close. So short rounds
test more for the same time.
"""

from contextlib import contextmanager
from unittest import mock

from daifugo.cards import NATURALS, RANKS


@contextmanager
def short_deck(random, ranks=6):
    """The 3s and some other ranks."""
    kept = {RANKS[0], *random.sample(RANKS[1:], ranks - 1)}
    cards = tuple(card for card in NATURALS if card.rank in kept)
    with mock.patch("daifugo.rules.ruleset.NATURALS", cards):
        yield
