"""The handshake and the sealed stream, in memory."""

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from net.lan.links.channel import MAX_BODY, PREFACE, Channel, Credentials, OtherVersion, RemoteNode
from net.lan.links.frames import MAX_EARLY_FRAME, MAX_FRAME, FrameReader, frame
from net.lan.links.messages import Absent, Dial, Preface, Probe
from net.protocol.commands import MAX_COMMAND, read_command, sign_command
from net.protocol.deal_acts import ProveShuffle
from net.protocol.messages import Chat, Hello, Status
from net.raft.messages import MAX_BATCH, MAX_ENTRY, AppendEntries
from net.raft.progress import BATCH_BYTES, batch_of
from net.wire.codec import Malformed, pack
from tests.net.lan.members import IDENTITIES, MATCH

LOW, HIGH, THIRD = (Credentials(IDENTITIES[n], MATCH, 4000 + n, bytes([n]) * 8) for n in range(3))
quick = settings(max_examples=150, deadline=None, derandomize=True, database=None)


def events(channel, data=b""):
    channel.feed(data)
    return list(iter(channel.next_event, None))


def ends(dialler=LOW, listener=HIGH, seed=b"d"):
    return Channel(dialler, seed * 32, listener.identity.key), Channel(listener, b"l" * 32)


def converse(a, b, carry=lambda data: data):
    """Both ends' events. `a` must have the lower key."""
    seen_a, seen_b = [], []
    for _ in range(4):
        seen_b += events(b, carry(a.output()))
        if new := events(a, carry(b.output())):
            seen_a += new
            a.choose()
    return seen_a, seen_b


def linked():
    a, b = ends()
    converse(a, b)
    return a, b


@given(st.lists(st.binary(max_size=MAX_EARLY_FRAME), max_size=5), st.integers(1, 2000))
@quick
def test_frames_come_out_as_they_went_in_however_the_stream_is_cut(bodies, step):
    stream, reader, read = b"".join(map(frame, bodies)), FrameReader(), []
    for start in range(0, len(stream), step):
        reader.feed(stream[start : start + step])
        read += iter(reader.take, None)
    assert read == bodies


@pytest.mark.parametrize("low_dials", [True, False])
def test_each_end_learns_who_the_other_is(low_dials):
    low, high = ends() if low_dials else ends(HIGH, LOW)[::-1]
    assert converse(low, high) == (
        [RemoteNode(HIGH.identity.key, HIGH.port, HIGH.epoch)],
        [RemoteNode(LOW.identity.key, LOW.port, LOW.epoch)],
    )


def test_the_higher_key_has_no_link_until_the_lower_chooses_it():
    a, b = ends()
    events(b, a.output())
    assert events(a, b.output())
    assert not events(b, a.output())
    a.choose()
    assert events(b, a.output())


def test_a_handshake_can_arrive_a_byte_at_a_time():
    a, b = ends()
    for byte in a.output():
        assert not events(b, bytes([byte]))
    seen = [event for byte in b.output() for event in events(a, bytes([byte]))]
    assert [peer.key for peer in seen] == [HIGH.identity.key]


def test_messages_are_unreadable_on_the_wire():
    a, b = linked()
    wire = a.seal(pack(Chat(0, "the joker is mine")))
    assert b"joker" not in wire
    assert events(b, wire) == [Chat(0, "the joker is mine")]


@pytest.mark.parametrize("order", [(0, 0), (1,), (1, 0)], ids=["repeated", "left out", "swapped"])
def test_frames_must_come_once_and_in_order(order):
    a, b = linked()
    frames = [a.seal(pack(Chat(0, word))) for word in ("one", "two")]
    with pytest.raises(Malformed):
        events(b, b"".join(frames[n] for n in order))


def test_a_frame_cannot_be_turned_back_on_its_sender():
    a, _ = linked()
    with pytest.raises(Malformed):
        events(a, a.seal(pack(Chat(0, "echo"))))


def test_no_changed_byte_of_a_handshake_gives_both_ends_a_link():
    sizes = []
    converse(*ends(), carry=lambda data: sizes.append(len(data)) or data)
    assert sum(sizes) > 500
    for place in range(sum(sizes)):
        passed = 0

        def corrupt(data, place=place):
            nonlocal passed
            changed, at = bytearray(data), place - passed
            if 0 <= at < len(data):
                changed[at] ^= 1
            passed += len(data)
            return bytes(changed)

        try:
            assert not all(converse(*ends(), carry=corrupt)), place
        except Malformed:
            continue


def test_a_recorded_handshake_is_no_use_again():
    a, b = ends()
    said = a.output()
    events(b, said)
    events(a, b.output())
    a.choose()
    with pytest.raises(Malformed):
        events(Channel(HIGH, b"x" * 32), said + a.output())


class Borrowed:
    """An identity that has no secret, only a proof that it overheard."""

    def __init__(self, key, envelope=None):
        self.key, self.envelope = key, envelope

    def sign(self, purpose, body):
        return self.envelope or THIRD.identity.sign(purpose, body)


def test_a_proof_from_another_connection_is_refused():
    overheard = []

    class Overheard:
        key = HIGH.identity.key

        def sign(self, purpose, body):
            overheard.append(HIGH.identity.sign(purpose, body))
            return overheard[0]

    converse(*ends(listener=Credentials(Overheard(), MATCH, 1, bytes(8))))
    thief = Credentials(Borrowed(HIGH.identity.key, overheard[0]), MATCH, 1, bytes(8))
    with pytest.raises(Malformed, match="another connection"):
        converse(*ends(listener=thief, seed=b"e"))


def test_a_listener_cannot_pass_for_another_node():
    with pytest.raises(Malformed, match="not the node that was dialled"):
        converse(*ends(listener=Credentials(Borrowed(HIGH.identity.key), MATCH, 1, bytes(8))))


def test_a_node_does_not_link_to_its_own_key():
    with pytest.raises(Malformed, match="own key"):
        converse(*ends(LOW, LOW))


@pytest.mark.parametrize(
    ("match", "node"), [(b"x" * 16, HIGH.identity.key), (MATCH, THIRD.identity.key)]
)
def test_a_dial_for_another_match_or_node_is_turned_away(match, node):
    _, b = ends()
    with pytest.raises(Malformed):
        events(b, frame(PREFACE) + frame(pack(Dial(match, node, b"e" * 32))))
    assert b.output() == frame(PREFACE) + frame(pack(Absent()))


def test_an_ephemeral_key_of_small_order_is_refused():
    with pytest.raises(Malformed, match="small order"):
        events(ends()[1], frame(PREFACE) + frame(pack(Dial(MATCH, HIGH.identity.key, bytes(32)))))


@pytest.mark.parametrize("theirs", [0, 1, 2, 4])
def test_each_end_learns_the_other_version(theirs):
    a, b = ends()
    for end in (a, b):
        with pytest.raises(OtherVersion) as caught:
            events(end, frame(pack(Preface(theirs))) + b"whatever that version says next")
        assert caught.value.version == theirs
    assert b.output() == frame(pack(Preface(3)))


def test_a_web_browser_gets_no_reply():
    _, b = ends()
    with pytest.raises(Malformed):
        events(b, b"GET / HTTP/1.1\r\n\r\n")
    assert b.output() == b""


def test_nothing_may_follow_a_probe():
    _, b = ends()
    assert events(b, frame(PREFACE) + frame(pack(Probe()))) == [Probe()]
    with pytest.raises(Malformed):
        events(b, frame(pack(Chat(0, "let me in"))))


def test_a_frame_holds_two_kilobytes_until_the_handshake_ends():
    assert events(ends()[1], (2048).to_bytes(4)) == []
    with pytest.raises(Malformed, match="over the limit"):
        events(ends()[1], (2049).to_bytes(4))


def test_the_proof_of_two_decks_fits_a_command_and_the_fullest_batch_a_frame():
    proof = ProveShuffle(2**53, 11, bytes(14_016))
    command = sign_command(LOW.identity, MATCH, proof, bytes(32))
    assert read_command(command)[1].act == proof and len(command) <= MAX_COMMAND
    a, b = linked()
    for size in (len(command), BATCH_BYTES // MAX_BATCH, MAX_ENTRY):
        append = AppendEntries(1, 0, bytes(32), batch_of([bytes(size)] * MAX_BATCH), 0)
        assert events(b, a.seal(pack(append))) == [append]


def test_a_frame_holds_256_kilobytes_after_it():
    a, b = linked()
    entries = (bytes(32 * 1024),) * 7
    spare = MAX_BODY - len(pack(AppendEntries(1, 0, bytes(32), (*entries, bytes(1000)), 0))) + 1000
    largest = AppendEntries(1, 0, bytes(32), (*entries, bytes(spare)), 0)
    wire = a.seal(pack(largest))
    assert len(wire) - 4 == MAX_FRAME == 256 * 1024
    assert events(b, wire) == [largest]
    with pytest.raises(Malformed, match="over the limit"):
        events(b, (MAX_FRAME + 1).to_bytes(4))


TAGS = [
    "daifugo",
    "probe",
    "dial",
    "answer",
    "stream",
    "alive",
    "neighbours",
    "hello",
    "status",
    "chat",
    "append",
    "ballot",
]
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from([0, 1, bytes(16), bytes(24), b"k" * 32, MATCH, HIGH.identity.key]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=8,
)
SAMPLES = [
    pack(Hello((MATCH,))),
    pack(Status(3, bytes(32), True, (bytes(32),))),
    pack(AppendEntries(1, 0, bytes(32), (b"entry",), 0)),
    pack(Dial(MATCH, HIGH.identity.key, b"e" * 32)),
]
bodies = st.one_of(
    st.binary(max_size=64),
    st.builds(
        lambda tag, fields: msgpack.packb([tag, *fields]),
        st.sampled_from(TAGS),
        st.lists(values, max_size=5),
    ),
    st.builds(
        lambda body, at, cut, new: body[: at % len(body)] + new + body[at % len(body) + cut :],
        st.sampled_from(SAMPLES),
        st.integers(0, 200),
        st.integers(0, 2),
        st.binary(max_size=2),
    ),
)


@given(st.booleans(), st.booleans(), st.lists(bodies, max_size=4), st.binary(max_size=8))
@quick
def test_no_stranger_talks_their_way_through_a_handshake(as_listener, polite, said, noise):
    stream = b"".join(map(frame, [PREFACE] * polite + said)) + noise
    try:
        seen = events(ends()[as_listener], stream)
    except Malformed:
        return
    assert seen in ([], [Probe()])


@given(bodies)
@settings(quick, max_examples=500)
def test_whatever_a_peer_seals_is_a_valid_message_or_malformed(body):
    a, b = linked()
    try:
        (message,) = events(b, a.seal(body))
    except Malformed:
        return
    assert events(b, a.seal(pack(message))) == [message]


@pytest.mark.parametrize(
    "bomb",
    [
        b"\x91" * MAX_BODY,
        b"\xdc\x01\x00" * (MAX_BODY // 3),
        b"\xdc\xff\xff" * (MAX_BODY // 3),
        b"\xdd\xff\xff\xff\xff",
        b"\xdf\xff\xff\xff\xff",
        b"\xc6\xff\xff\xff\xff",
        b"\xd6\xff\x00\x00\x00\x00",
        b"\xdc\x01\x00" + (b"\xdc\x01\x00" + b"\x93\x90\x90\x90" * 256) * 250,
        b"\x92\xa4chat\xa2\xff\xfe",
    ],
    ids=lambda bomb: bomb[:6].hex(),
)
def test_a_bomb_in_a_frame_is_refused_in_little_memory(bomb, peak_memory):
    a, b = linked()
    with pytest.raises(Malformed):
        events(b, a.seal(bomb))
    assert peak_memory() < 8_000_000
