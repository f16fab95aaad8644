"""A stand-in for the curve, the proofs, boxes and signatures: the same algebra in far less time.

The group is 32-byte strings under XOR, so a point hides nothing from whoever does the sums. The
simulator's cheats do not do them, and against those the stand-ins hold: a false step has no proof,
a proof is good in one place only, and a box is noise without its key.
"""

import sys
from contextlib import ExitStack, contextmanager
from functools import reduce
from hashlib import blake2b, shake_128
from unittest import mock

from net.deal import deck, secrets
from net.deal.proofs import lock, shuffle
from net.wire import crypto

SEAL_OVERHEAD = 48


def xor(left, right):
    return (int.from_bytes(left) ^ int.from_bytes(right)).to_bytes(len(left))


def tag(key, message):
    return blake2b(message, key=key).digest()


def pair(seed):
    key = tag(seed, b"")[:32]
    return key, key


def seal(key, message):
    nonce = tag(key, message)[:SEAL_OVERHEAD]
    return nonce + xor(message, shake_128(key + nonce).digest(len(message)))


def unseal(keys, box):
    nonce, body = box[:SEAL_OVERHEAD], box[SEAL_OVERHEAD:]
    message = xor(body, shake_128(keys[0] + nonce).digest(len(body)))
    return message if tag(keys[0], message)[:SEAL_OVERHEAD] == nonce else None


def prove_shuffle(context, seat_secrets, before, after):
    key = xor(seat_secrets.shuffle_scalar, crypto.BASE)
    return key + tag(context, key + before + after)


def shuffle_holds(context, before, after, proof):
    key = shuffle.shuffle_key(proof)
    if proof != key + tag(context, key + before + after):
        return False
    unlocked = xor(after, xor(key, crypto.BASE) * (len(after) // 32))
    return sorted(deck.split(unlocked)) == sorted(deck.split(before))


def prove_lock(context, seat_secrets, before, after, published):
    """It gives the multipliers of the other positions away, but hides them from a search."""
    undo = seat_secrets.shuffle_scalar
    others = (at for at in range(len(before) // 32) if at not in published)
    multipliers = b"".join(xor(undo, seat_secrets.lock_scalar(at)) for at in others)
    return tag(context, before + after) + multipliers


def lock_holds(context, key, before, after, published, scalars, proof):
    changes = deck.split(xor(before, after))
    others = (change for at, change in enumerate(changes) if at not in published)
    locks = xor(b"".join(changes[at] for at in published), xor(key, crypto.BASE) * len(published))
    return locks == scalars and proof == tag(context, before + after) + b"".join(others)


PRIMITIVES = {
    "signing_pair": pair,
    "sign": tag,
    "verify": lambda key, message, signature: tag(key, message) == signature,
    "is_point": any,
    "is_scalar": any,
    "scalar_from": lambda wide: wide[:32],
    "product": lambda *scalars: reduce(xor, scalars),
    "inverse": bytes,
    "multiply": xor,
    "box_pair": pair,
    "seal": seal,
    "unseal": unseal,
}
PROOFS = {
    shuffle.prove_shuffle: prove_shuffle,
    shuffle.shuffle_holds: shuffle_holds,
    lock.prove_lock: prove_lock,
    lock.lock_holds: lock_holds,
}


def forget_results():
    for cached in (deck.is_deck, deck.card_under, secrets.shuffled, secrets.locked):
        cached.cache_clear()


@contextmanager
def cheap_curve():
    ours = ("net.", "tests.")
    modules = [module for name, module in sys.modules.items() if name.startswith(ours)]
    with ExitStack() as patches:
        forget_results()
        patches.callback(forget_results)
        patches.enter_context(mock.patch.multiple(crypto, **PRIMITIVES))
        for real, stand_in in PROOFS.items():
            for module in modules:
                if module not in (lock, shuffle) and vars(module).get(real.__name__) is real:
                    patches.enter_context(mock.patch.object(module, real.__name__, stand_in))
        yield
