"""The proofs, and a whole round, against the bare curve work that they need.

A proof is timed alone, for one seat of four with one deck. Its baseline is libsodium doing the
multiplications and additions of points in its equations, so hashes and the arithmetic of scalars
count against us. The least of several times is kept.

A round is one of `daifugo solo --autoplay --pace 0` with `easy` bots: the deal, every move, the
audit, and the signing and storing of each entry. Its baseline is the multiplications of one deal.

All are the processor's times.
"""

import os
import sys
import time
from collections.abc import Callable
from statistics import median
from tempfile import TemporaryDirectory

from nacl import bindings as sodium

from benchmarks.report import within_ratio
from net.deal.deck import CARD_POINTS
from net.deal.proofs.lock import lock_holds, prove_lock
from net.deal.proofs.shuffle import prove_shuffle, shuffle_holds, shuffle_key
from net.deal.secrets import Secrets, locked, shuffled
from tests.installed.programs import run

CARDS = 54
PROOF_LIMIT, ROUND_LIMIT = 1.5, 10
REPEATS, MATCHES, ROUNDS = 15, 3, 8


def curve_seconds(multiplications: int, of_the_base: int = 0, additions: int = 0) -> float:
    scalar = sodium.crypto_core_ed25519_scalar_reduce(os.urandom(64))
    point = total = sodium.crypto_scalarmult_ed25519_base_noclamp(scalar)
    start = time.process_time()
    for _ in range(multiplications):
        sodium.crypto_scalarmult_ed25519_noclamp(scalar, point)
    for _ in range(of_the_base):
        sodium.crypto_scalarmult_ed25519_base_noclamp(scalar)
    for _ in range(additions):
        total = sodium.crypto_core_ed25519_add(total, point)
    return time.process_time() - start


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def time_the_proofs() -> list[bool]:
    context, secrets = os.urandom(32), Secrets(os.urandom(16), 1, 0, os.urandom(32))
    cards = b"".join(CARD_POINTS[:CARDS])
    deck = shuffled(secrets, cards)
    lock = (deck, locked(secrets, deck), [at for at in range(CARDS) if at % 4])
    scalars, published = secrets.lock_scalars(lock[2]), len(lock[2])
    of_shuffle = prove_shuffle(context, secrets, cards, deck)
    of_lock, key = prove_lock(context, secrets, *lock), shuffle_key(of_shuffle)
    steps = {
        "proving a shuffle": (
            lambda: prove_shuffle(context, secrets, cards, deck),
            (5 * CARDS, 3 * CARDS, 6 * CARDS),
        ),
        "checking a shuffle": (
            lambda: shuffle_holds(context, cards, deck, of_shuffle),
            (6 * CARDS, CARDS, 7 * CARDS),
        ),
        "proving a lock": (
            lambda: prove_lock(context, secrets, *lock),
            (CARDS, 0, published),
        ),
        "checking a lock": (
            lambda: lock_holds(context, key, *lock, scalars, of_lock),
            (2 * CARDS, 0, CARDS + published),
        ),
    }
    held = []
    for what, (step, work) in steps.items():
        assert step()
        pairs = [(seconds(step), curve_seconds(*work)) for _ in range(REPEATS)]
        held.append(within_ratio(what, *map(min, zip(*pairs, strict=True)), PROOF_LIMIT))
    return held


def solo_seconds(seats: int, rounds: int) -> float:
    options = f"--json --autoplay --pace 0 --level easy --rounds {rounds} --bots {seats - 1}"
    before = sum(os.times()[2:4])  # The user and system time of child processes.
    with TemporaryDirectory() as home:
        run(home, "solo", "--name", "Uo", *options.split(), check=True)
    return sum(os.times()[2:4]) - before


def main() -> int:
    held = time_the_proofs()
    for seats in (4, 7):
        ours, bare = [], []
        for _ in range(MATCHES):
            ours.append((solo_seconds(seats, 1 + ROUNDS) - solo_seconds(seats, 1)) / ROUNDS)
            # Each seat shuffles and locks every card, and each card is opened.
            bare.append(curve_seconds((2 * seats + 1) * CARDS))
        what = f"a solo round, {seats} seats"
        held.append(within_ratio(what, median(ours), median(bare), ROUND_LIMIT))
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
