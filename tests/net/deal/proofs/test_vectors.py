"""protocol.md's vectors for the proofs, worked out by the code and by the page's recipe alone."""

import re
from functools import reduce
from hashlib import sha256
from itertools import count
from math import prod
from pathlib import Path

import pytest
from nacl import bindings as sodium

from net.deal.deck import CARD_POINTS
from net.deal.proofs.lock import prove_lock
from net.deal.proofs.shuffle import generator, prove_shuffle
from net.deal.secrets import Secrets, locked, shuffled
from tests.net.protocol.by_the_page import digest

PAGE = Path(__file__).parents[4] / "protocol.md"
TABLE, SEED, CONTEXT = b"\5" * 16, b"\3" * 32, b"\6" * 32
PUBLISHED = [at for at in range(52) if at % 4 != 2]
ORDER = 2**252 + 27742317777372353535851937790883648493


def vectors(generators, shuffle_proof, lock_proof):
    return {
        "generator_0": generators[0],
        "generator_54": generators[54],
        "shuffle_key": shuffle_proof[:32],
        "column_0": shuffle_proof[32:64],
        "link_54": shuffle_proof[108 * 32 : 109 * 32],
        "shuffle_challenge": shuffle_proof[109 * 32 : 110 * 32],
        "shuffle_proof": sha256(shuffle_proof).digest(),
        "lock_challenge": lock_proof[:32],
        "lock_proof": sha256(lock_proof).digest(),
    }


def by_the_code():
    secrets, cards = Secrets(TABLE, 1, 2, SEED), b"".join(CARD_POINTS[:54])
    deck = shuffled(secrets, cards)
    return vectors(
        [generator(index) for index in range(55)],
        prove_shuffle(CONTEXT, secrets, cards, deck),
        prove_lock(CONTEXT, secrets, deck, locked(secrets, deck), PUBLISHED),
    )


def row(items):
    return b"".join(
        it if isinstance(it, bytes) else (it % ORDER).to_bytes(32, "little") for it in items
    )


def scalar(purpose, *parts):
    return int.from_bytes(digest(purpose, *parts, size=64), "little") % ORDER


def point(purpose, number):
    tries = (digest(purpose, number, attempt) for attempt in count())
    return next(filter(sodium.crypto_core_ed25519_is_valid_point, tries))


def total(*terms):
    multiples = (sodium.crypto_scalarmult_ed25519_noclamp(row([k]), at) for k, at in terms)
    return reduce(sodium.crypto_core_ed25519_add, multiples)


def linear_proof(statement, secrets, right_sides):
    source = digest("nonces", statement, row(secrets))
    nonces = [scalar("nonce", source, k) for k in range(len(secrets))]
    e = scalar("challenge", statement, row(total(*side) for side in right_sides(*nonces)))
    return row([e, *(nonce - e * x for nonce, x in zip(nonces, secrets, strict=True))])


def by_the_page():
    n, seat = 54, (TABLE, 1, 2, SEED)
    g = sodium.crypto_scalarmult_ed25519_base_noclamp(row([1]))
    h = [point("generator", i) for i in range(n + 1)]
    s, locks = scalar("shuffle", *seat), [scalar("lock", *seat, i) for i in range(n)]
    order = sorted(range(n), key=lambda i: digest("order", *seat, i))
    key, cards = total((s, g)), [point("card", i) for i in range(n)]
    deck = [total((s, cards[j])) for j in order]

    source = digest("blindings", SEED, CONTEXT, row(cards), row(deck))
    r = [scalar("column blinding", source, j) for j in range(n)]
    q = [scalar("chain blinding", source, i) for i in range(n)]
    columns = [total((r[j], g), (1, h[order.index(j) + 1])) for j in range(n)]
    fixed = (CONTEXT, row(cards), row(deck), key, row(columns))
    u = [scalar("weight", digest("shuffle weights", *fixed), j) for j in range(n)]
    w, links = [u[j] for j in order], [h[0]]
    for i in range(n):
        links.append(total((q[i], g), (w[i], links[i])))
    a, b = sum(r), sum(q[i] * prod(w[i + 1 :]) for i in range(n))
    c = sum(u[j] * r[j] for j in range(n))

    def shuffle_sides(s, a, b, c, *rest):
        q, w = rest[:n], rest[n:]
        yield from ([(s, g)], [(a, g)], [(b, g)])
        yield [(c, g), *zip(w, h[1:], strict=True)]
        yield [(-s, total(*zip(u, cards, strict=True))), *zip(w, deck, strict=True)]
        yield from ([(q[i], g), (w[i], links[i])] for i in range(n))

    statement = digest("shuffle proof", *fixed, row(links[1:]))
    responses = linear_proof(statement, [s, a, b, c, *q, *w], shuffle_sides)
    shuffle_proof = row([key, *columns, *links[1:]]) + responses

    k = [lock * pow(s, -1, ORDER) for lock in locks]
    out = [total((k[i], deck[i])) for i in range(n)]
    others, scalars = [i for i in range(n) if i not in PUBLISHED], [locks[i] for i in PUBLISHED]
    statement = digest(
        "lock proof", CONTEXT, key, row(deck), row(out), bytes(PUBLISHED), row(scalars)
    )

    def lock_sides(s, *k):
        yield [(s, g)]
        yield [(s, total(*((scalar("weight", statement, i), out[i]) for i in PUBLISHED)))]
        yield from ([(multiplier, deck[i])] for multiplier, i in zip(k, others, strict=True))

    lock_proof = linear_proof(statement, [s, *(k[i] for i in others)], lock_sides)
    return vectors(h, shuffle_proof, lock_proof)


@pytest.mark.parametrize("work_out", [by_the_code, by_the_page])
def test_the_vectors_hold(work_out):
    section = PAGE.read_text(encoding="utf-8").split("# Test vectors for the proofs\n")[1]
    listed = re.findall(r"^(\w+) = (\w+)$", section.split("\n#")[0], re.MULTILINE)
    assert {name: bytes.fromhex(value) for name, value in listed} == work_out()
