"""protocol.md against the code: its lists of messages, and its test vectors.

The vectors are worked out twice: by the code, and by following the page with bare libraries.
"""

import re
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import get_args

import msgpack
import pytest
from nacl import bindings as sodium

import net.lan.links.messages
from net.deal.deck import CARD_POINTS
from net.deal.secrets import Secrets, locked, shuffled
from net.protocol.commands import Act, Command, sign_command
from net.protocol.deal_acts import Commit
from net.protocol.heritage import Heir, Heritage, Standing
from net.protocol.messages import Message
from net.protocol.settings import Settings
from net.raft.entries import Entry, EntryBody, Payload, SignedCommand, table_id
from net.table.state import BOT_NAMES
from net.wire import crypto
from net.wire.codec import Tagged
from net.wire.identity import Identity
from tests.net.protocol.by_the_page import digest

PAGE = (Path(__file__).parents[3] / "protocol.md").read_text(encoding="utf-8")
IDENTITY, NONCE, SEED, PREVIOUS = (bytes([n]) * 32 for n in (1, 2, 3, 4))


def listed(heading):
    """The tags and fields in the page's tables whose first column has this heading."""
    tables = re.findall(rf"^\| {heading} \| fields \|.*\n((?:\|.*\n)+)", PAGE, re.MULTILINE)
    rows = re.findall(r"^\| `(\w+)` \|([^|]*)\|", "".join(tables), re.MULTILINE)
    return sorted((tag, tuple(re.findall(r"`(\w+)`", fields))) for tag, fields in rows)


LINK_MESSAGES = [
    kind
    for kind in vars(net.lan.links.messages).values()
    if isinstance(kind, type) and issubclass(kind, Tagged) and kind is not Tagged
]


@pytest.mark.parametrize(
    ("heading", "kinds"),
    [
        ("message", {*get_args(Message), *LINK_MESSAGES}),
        ("payload", get_args(Payload)),
        ("act", get_args(Act)),
    ],
)
def test_the_page_lists_every_message_with_its_fields(heading, kinds):
    assert listed(heading) == sorted(
        (it.__struct_config__.tag, it.__struct_fields__) for it in kinds
    )


@pytest.mark.parametrize("kind", [EntryBody, Command, Settings, Heritage, Standing, Heir])
def test_the_page_gives_the_fields_of_each_untagged_value(kind):
    assert f"`[{', '.join(kind.__struct_fields__)}]`" in PAGE


def test_the_page_names_the_bots_in_order():
    assert tuple(re.findall(r"`(Bot \w+)`", PAGE)) == BOT_NAMES


def by_the_code():
    identity = Identity(IDENTITY)
    table = table_id(identity.key, NONCE)
    secrets = Secrets(table, 1, 2, SEED)
    command = sign_command(identity, table, Commit(1, 2, secrets.commitment, secrets.box_pair[0]))
    deck = shuffled(secrets, b"".join(CARD_POINTS[:54]))
    return {
        "node_key": identity.key,
        "table_id": table,
        "card_0": CARD_POINTS[0],
        "card_53": CARD_POINTS[53],
        "commitment": secrets.commitment,
        "box_key": secrets.box_pair[0],
        "shuffle_scalar": secrets.shuffle_scalar,
        "lock_scalar_53": secrets.lock_scalar(53),
        "permutation": bytes(secrets.permutation(54)),
        "shuffled": sha256(deck).digest(),
        "locked": sha256(locked(secrets, deck)).digest(),
        "command": command,
        "entry_hash": Entry.signed(
            identity, EntryBody(table, 3, 2, PREVIOUS, SignedCommand(command))
        ).hash,
    }


def card(number):
    tries = (digest("card", number, attempt) for attempt in count())
    return next(filter(sodium.crypto_core_ed25519_is_valid_point, tries))


def by_the_page():
    key, secret = sodium.crypto_sign_seed_keypair(IDENTITY)
    table = digest("table", key, NONCE, size=16)
    times, reduce = (
        sodium.crypto_scalarmult_ed25519_noclamp,
        sodium.crypto_core_ed25519_scalar_reduce,
    )

    def envelope(purpose, value):
        body = msgpack.packb(value)
        return key + sodium.crypto_sign(digest(purpose, body), secret)[:64] + body

    def d(purpose, *parts, size=32):
        return digest(purpose, table, 1, 2, SEED, *parts, size=size)

    box_key = sodium.crypto_box_seed_keypair(d("box"))[0]
    s, locks = reduce(d("shuffle", size=64)), [reduce(d("lock", i, size=64)) for i in range(54)]
    order = sorted(range(54), key=lambda position: d("order", position))
    deck = [times(s, card(source)) for source in order]
    command = envelope("command", [table, ["commit", 1, 2, d("commitment"), box_key], b""])
    return {
        "node_key": key,
        "table_id": table,
        "card_0": card(0),
        "card_53": card(53),
        "commitment": d("commitment"),
        "box_key": box_key,
        "shuffle_scalar": s,
        "lock_scalar_53": locks[53],
        "permutation": bytes(order),
        "shuffled": sha256(b"".join(deck)).digest(),
        "locked": sha256(b"".join(map(times, locks, map(card, order)))).digest(),
        "command": command,
        "entry_hash": digest(
            "head", envelope("entry", [table, 3, 2, PREVIOUS, ["order", command]])
        ),
    }


@pytest.mark.parametrize("work_out", [by_the_code, by_the_page])
def test_the_vectors_hold(work_out):
    vectors = re.findall(r"^(\w+) = (\w+)$", PAGE.split("\n## Test vectors\n")[1], re.MULTILINE)
    assert {name: bytes.fromhex(value) for name, value in vectors} == work_out()


def test_each_card_is_the_first_of_its_hashes_that_is_a_point():
    assert list(CARD_POINTS) == [card(number) for number in range(108)]
    assert all(map(crypto.is_point, CARD_POINTS))
