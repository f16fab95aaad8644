"""One connection's handshake and encryption, with no I/O: bytes in, events and bytes out.

    dialler                             listener
    daifugo, dial             ------>
                              <------   daifugo, answer, stream, [proof]
    stream, [proof]           ------>
                  [chosen], from the end with the lower key

Frames in brackets, and all that follow them, are sealed.

The preface, `daifugo`, gives the sender's protocol version. A listener gives its own even to a
dialler of another version, so that both ends can say who must upgrade.
"""

from collections.abc import Generator
from dataclasses import dataclass

from net.lan.links.cipher import OVERHEAD, Decryptor, Encryptor, KeyExchange
from net.lan.links.frames import MAX_FRAME, FrameReader, frame
from net.lan.links.messages import (
    Absent,
    Alive,
    Chosen,
    Dial,
    DialReply,
    LinkProof,
    Neighbours,
    Preface,
    Probe,
    StreamHeader,
    TableInfo,
)
from net.protocol.messages import Message
from net.wire import crypto
from net.wire.codec import VERSION, Decoder, Malformed, pack
from net.wire.identity import Identity, NodeKey, verified

MAX_BODY = MAX_FRAME - OVERHEAD
PREFACE = pack(Preface(VERSION))

Traffic = Message | Alive | Neighbours

_read_preface: Decoder[Preface] = Decoder(Preface)
_read_request: Decoder[Dial | Probe] = Decoder(Dial | Probe)
_read_answer: Decoder[DialReply | Absent] = Decoder(DialReply | Absent)
_read_stream: Decoder[StreamHeader] = Decoder(StreamHeader)
_read_proof: Decoder[LinkProof] = Decoder(LinkProof)
_read_chosen: Decoder[Chosen] = Decoder(Chosen)
_read_traffic: Decoder[Traffic] = Decoder(Traffic)


class OtherVersion(Malformed):
    def __init__(self, version: int) -> None:
        super().__init__(f"the peer speaks version {version} of the protocol")
        self.version = version


class OwnKey(Malformed):
    def __init__(self, epoch: bytes) -> None:
        super().__init__("the peer has this node's own key")
        self.epoch = epoch


def check_preface(body: bytes) -> None:
    """Raises `OtherVersion`, or `Malformed` if this is no preface."""
    if (version := _read_preface(body).version) != VERSION:
        raise OtherVersion(version)


@dataclass(frozen=True, slots=True)
class Credentials:
    """What this node tells its peer in a handshake."""

    identity: Identity
    match: bytes
    port: int
    epoch: bytes


@dataclass(frozen=True, slots=True)
class RemoteNode:
    """The result of a handshake: the node that has proved to be at the other end."""

    key: NodeKey
    port: int
    epoch: bytes


ChannelEvent = RemoteNode | Probe | Traffic


class Channel:
    """Yields a `Probe` and no more, or a `RemoteNode` and then that peer's traffic.

    The end with the lower key gets its `RemoteNode` first. It then calls `choose`, or closes.
    """

    def __init__(self, me: Credentials, seed: bytes, dialling: NodeKey | None = None) -> None:
        """`seed` is 32 fresh random bytes. `dialling` is the node dialled; None when listening."""
        self._me = me
        self._seed = seed
        self._frames = FrameReader()
        self._output: list[bytes] = []
        self._decryptor: Decryptor | None = None
        self._encryptor: Encryptor
        opening = self._listen() if dialling is None else self._dial(dialling)
        self._handshake: Generator[None, bytes, RemoteNode | Probe] | None = opening
        next(opening)

    def feed(self, data: bytes | memoryview) -> None:
        self._frames.feed(data)

    def next_event(self) -> ChannelEvent | None:
        """None until more has been fed. Raises `Malformed`: then send the `output` and close."""
        while (body := self._frames.take()) is not None:
            if self._decryptor is not None:
                body = self._decryptor.open(body)
            elif self._handshake is None:
                raise Malformed("nothing may follow a probe")
            if self._handshake is None:
                return _read_traffic(body)
            try:
                self._handshake.send(body)
            except StopIteration as end:
                self._handshake = None
                outcome: RemoteNode | Probe = end.value
                return outcome
        return None

    def output(self) -> bytes:
        """What the handshake has to send."""
        data, self._output = b"".join(self._output), []
        return data

    def choose(self) -> None:
        self._output.append(self.seal(pack(Chosen())))

    def answer_probe(self, info: TableInfo | None) -> None:
        self._send_clear(pack(info or Absent()))

    def seal(self, body: bytes) -> bytes:
        """The frame for a packed message. Frames must be sent in the order of sealing."""
        return frame(self._encryptor.seal(body))

    def _send_clear(self, *bodies: bytes) -> None:
        self._output += map(frame, bodies)

    def _dial(self, expected: NodeKey) -> Generator[None, bytes, RemoteNode]:
        exchange = KeyExchange(self._seed)
        dial = pack(Dial(self._me.match, expected, exchange.public))
        self._send_clear(PREFACE, dial)
        check_preface((yield))
        answer = yield
        theirs = _read_answer(answer)
        if isinstance(theirs, Absent):
            raise Malformed("another node or match listens there")
        keys = exchange.agree(theirs.ephemeral, dialler=True)
        transcript = crypto.digest("handshake", dial, answer)
        peer = yield from self._check_proof(keys.receiving, transcript, dialler=False)
        if peer.key != expected:
            raise Malformed("the listener is not the node that was dialled")
        self._prove(keys.sending, transcript, dialler=True)
        return (yield from self._await_choice(peer))

    def _listen(self) -> Generator[None, bytes, RemoteNode | Probe]:
        asked = _read_preface((yield)).version  # A client of another protocol gets no reply at all.
        self._send_clear(PREFACE)
        if asked != VERSION:
            raise OtherVersion(asked)
        dial = yield
        theirs = _read_request(dial)
        if isinstance(theirs, Probe):
            return theirs
        if (theirs.match, theirs.node) != (self._me.match, self._me.identity.key):
            self._send_clear(pack(Absent()))
            raise Malformed("the dialler wants another node or match")
        exchange = KeyExchange(self._seed)
        keys = exchange.agree(theirs.ephemeral, dialler=False)
        answer = pack(DialReply(exchange.public))
        self._send_clear(answer)
        transcript = crypto.digest("handshake", dial, answer)
        self._prove(keys.sending, transcript, dialler=False)
        peer = yield from self._check_proof(keys.receiving, transcript, dialler=True)
        return (yield from self._await_choice(peer))

    def _prove(self, key: bytes, transcript: bytes, *, dialler: bool) -> None:
        self._encryptor = Encryptor(key)
        self._send_clear(pack(StreamHeader(self._encryptor.header)))
        proof = LinkProof(transcript, dialler, self._me.port, self._me.epoch)
        self._output.append(self.seal(self._me.identity.sign("link", pack(proof))))

    def _check_proof(
        self, key: bytes, transcript: bytes, *, dialler: bool
    ) -> Generator[None, bytes, RemoteNode]:
        self._decryptor = Decryptor(key, _read_stream((yield)).header)
        signer, body = verified("link", (yield))
        proof = _read_proof(body)
        if (proof.transcript, proof.dialler) != (transcript, dialler):
            raise Malformed("the proof was made for another connection")
        if signer == self._me.identity.key:
            raise OwnKey(proof.epoch)
        return RemoteNode(signer, proof.port, proof.epoch)

    def _await_choice(self, peer: RemoteNode) -> Generator[None, bytes, RemoteNode]:
        if peer.key < self._me.identity.key:
            _read_chosen((yield))
        self._frames.limit = MAX_FRAME
        return peer
