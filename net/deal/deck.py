"""Cards as points of the Ed25519 group, of which nobody knows any relation to another."""

from collections import deque
from collections.abc import Iterable
from functools import lru_cache

from net.wire import crypto

# Card n is the first hash of (n, 0), (n, 1), ... that is a point. These are the tries that succeed.
# fmt: off
_TRIES = (
    4, 9, 19, 23, 33, 15, 12, 8, 13, 1, 18, 11, 4, 82, 0, 3, 33, 11, 30, 7, 4, 13, 10, 2, 25,
    6, 8, 12, 19, 36, 19, 0, 5, 5, 4, 18, 20, 8, 0, 6, 0, 0, 66, 0, 37, 15, 35, 3, 13, 0, 5, 7,
    9, 24, 52, 29, 14, 11, 27, 7, 0, 9, 0, 34, 16, 41, 25, 35, 45, 53, 8, 8, 5, 5, 14, 15, 100,
    12, 15, 5, 0, 0, 27, 7, 12, 3, 7, 8, 4, 13, 8, 16, 5, 5, 10, 10, 5, 3, 15, 22, 8, 27, 7, 8, 46,
    9, 3, 25,
)
# fmt: on
CARD_POINTS = tuple(crypto.digest("card", card, tries) for card, tries in enumerate(_TRIES))
_CARD_AT = {point: card for card, point in enumerate(CARD_POINTS)}
multiplied_here: deque[bytes] = deque(maxlen=4)
"""The latest rows that libsodium has made. It makes only points, so they need no check."""


def split(row: bytes) -> list[bytes]:
    """The points or scalars that lie end to end in a row."""
    return [row[at : at + crypto.POINT] for at in range(0, len(row), crypto.POINT)]


def multiplied(terms: Iterable[tuple[bytes, bytes]]) -> bytes:
    """The row of each scalar times its point."""
    row = b"".join(crypto.multiply(scalar, point) for scalar, point in terms)
    multiplied_here.append(row)
    return row


@lru_cache(maxsize=4)
def is_deck(row: bytes, size: int) -> bool:
    """Whether the row is that many points, all different."""
    points = set(split(row))
    whole = len(row) == size * crypto.POINT and len(points) == size
    return whole and (row in multiplied_here or all(map(crypto.is_point, points)))


def are_scalars(row: bytes, count: int) -> bool:
    return len(row) == count * crypto.SCALAR and all(map(crypto.is_scalar, split(row)))


@lru_cache(maxsize=256)  # Its holder, the host and the audit all open the same card.
def card_under(point: bytes, locks: bytes) -> int | None:
    """The number of the card that the product of its locks turned into this point, if any."""
    return _CARD_AT.get(crypto.multiply(crypto.inverse(locks), point))
