"""All that one seat does in one deal follows from its seed, so the seed lets anyone check it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from net.deal.deck import multiplied, split
from net.wire import crypto


@dataclass(frozen=True, repr=False)
class Secrets:
    table: bytes
    deal: int
    seat: int
    seed: bytes

    @cached_property
    def commitment(self) -> bytes:
        return self._derive("commitment")

    @cached_property
    def box_seed(self) -> bytes:
        return self._derive("box")

    @cached_property
    def box_pair(self) -> tuple[bytes, bytes]:
        return crypto.box_pair(self.box_seed)

    @cached_property
    def shuffle_scalar(self) -> bytes:
        return crypto.scalar_from(self._derive("shuffle", size=64))

    def lock_scalar(self, position: int) -> bytes:
        if position not in self._locks:
            self._locks[position] = crypto.scalar_from(self._derive("lock", position, size=64))
        return self._locks[position]

    def lock_scalars(self, positions: Iterable[int]) -> bytes:
        return b"".join(map(self.lock_scalar, positions))

    def permutation(self, size: int) -> list[int]:
        """For each position after the shuffle, the position that it comes from."""
        return sorted(range(size), key=lambda position: self._derive("order", position))

    @cached_property
    def _locks(self) -> dict[int, bytes]:
        return {}

    def _derive(self, purpose: str, *parts: int, size: int = 32) -> bytes:
        return crypto.digest(
            purpose, self.table, self.deal, self.seat, self.seed, *parts, size=size
        )


# The caches spare the audit the steps that this node made itself, and a host its second look.


@lru_cache(maxsize=16)
def shuffled(secrets: Secrets, row: bytes) -> bytes:
    """The deck under one more scalar, the same for every card, and in a new order."""
    points = split(row)
    order = secrets.permutation(len(points))
    return multiplied((secrets.shuffle_scalar, points[source]) for source in order)


@lru_cache(maxsize=16)
def locked(secrets: Secrets, row: bytes) -> bytes:
    """The deck with the seat's shuffle scalar exchanged for a scalar for each position."""
    undo = crypto.inverse(secrets.shuffle_scalar)
    return multiplied(
        (crypto.product(undo, secrets.lock_scalar(position)), point)
        for position, point in enumerate(split(row))
    )
