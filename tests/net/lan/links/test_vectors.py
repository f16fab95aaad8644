"""The link's test vectors in protocol.md, against the code and against the page's own recipe."""

import re
from pathlib import Path

import msgpack
import pytest
from nacl import bindings as sodium
from nacl.signing import SigningKey

from net.lan.links.channel import Channel, Credentials, RemoteNode
from net.lan.links.cipher import Decryptor
from net.lan.links.frames import FrameReader, frame
from net.wire.identity import Identity
from tests.net.protocol.by_the_page import digest

PAGE = Path(__file__).parents[4] / "protocol.md"
MATCH = b"\3" * 16
DIALLER = Credentials(Identity(b"\1" * 32), MATCH, 4001, b"\4" * 8)
LISTENER = Credentials(Identity(b"\2" * 32), MATCH, 4002, b"\5" * 8)


@pytest.fixture
def vector():
    section = PAGE.read_text(encoding="utf-8").partition("Test vectors for a link\n")[2]
    found = re.findall(r"^(\w+) = ([0-9a-f]+)$", section.split("```")[1], re.MULTILINE)
    return {name: bytes.fromhex(digits) for name, digits in found}


def bodies(stream):
    reader = FrameReader()
    reader.feed(stream)
    return list(iter(reader.take, None))


def test_a_dialler_says_and_accepts_what_the_page_shows(vector):
    channel = Channel(DIALLER, b"\6" * 32, LISTENER.identity.key)
    assert channel.output() == vector["preface_frame"] + frame(vector["dial"])
    reply = (vector[name] for name in ("answer", "listener_stream", "listener_sealed_proof"))
    channel.feed(vector["preface_frame"] + b"".join(map(frame, reply)))
    assert channel.next_event() is None, "the listener has the lower key, and has yet to choose"
    stream, proof = bodies(channel.output())
    decryptor = Decryptor(vector["dialler_sends_with"], msgpack.unpackb(stream)[1])
    assert decryptor.open(proof) == vector["dialler_proof"]


def test_a_stranger_who_follows_the_page_gets_the_same_values_and_a_link(vector):
    signer = SigningKey(b"\1" * 32)
    public, secret = sodium.crypto_kx_seed_keypair(b"\6" * 32)
    dial = msgpack.packb(["dial", MATCH, bytes(SigningKey(b"\2" * 32).verify_key), public])
    listener = Channel(LISTENER, b"\7" * 32)
    listener.feed(frame(msgpack.packb(["daifugo", 3])) + frame(dial))
    assert listener.next_event() is None
    _, answer, _, _ = bodies(listener.output())
    hear, say = sodium.crypto_kx_client_session_keys(public, secret, msgpack.unpackb(answer)[1])
    transcript = digest("handshake", dial, answer)
    body = msgpack.packb([transcript, True, 4001, b"\4" * 8])
    proof = bytes(signer.verify_key) + signer.sign(digest("link", body)).signature + body
    names = "dial answer transcript dialler_sends_with listener_sends_with dialler_proof"
    assert [dial, answer, transcript, say, hear, proof] == [vector[n] for n in names.split()]

    state = sodium.crypto_secretstream_xchacha20poly1305_state()
    header = sodium.crypto_secretstream_xchacha20poly1305_init_push(state, say)
    sealed = sodium.crypto_secretstream_xchacha20poly1305_push(state, proof)
    listener.feed(frame(msgpack.packb(["stream", header])) + frame(sealed))
    assert listener.next_event() == RemoteNode(DIALLER.identity.key, 4001, b"\4" * 8)
