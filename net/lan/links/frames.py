"""A stream of bytes as frames: four bytes of length, big-endian, and then that many."""

from net.wire.codec import Malformed

MAX_FRAME = 256 * 1024
MAX_EARLY_FRAME = 2048
"""The limit until the handshake ends, so that a stranger cannot use much memory."""

_LENGTH = 4


def frame(body: bytes) -> bytes:
    return len(body).to_bytes(_LENGTH, "big") + body


class FrameReader:
    def __init__(self) -> None:
        self.limit = MAX_EARLY_FRAME
        self._buffer = bytearray()

    def feed(self, data: bytes | memoryview) -> None:
        self._buffer += data

    def take(self) -> bytes | None:
        """The next frame, if all of it has come. Too great a length is `Malformed` at once."""
        buffer = self._buffer
        if len(buffer) < _LENGTH:
            return None
        size = int.from_bytes(buffer[:_LENGTH], "big")
        if size > self.limit:
            raise Malformed(f"a frame of {size} bytes is over the limit of {self.limit}")
        end = _LENGTH + size
        if len(buffer) < end:
            return None
        body = bytes(buffer[_LENGTH:end])
        del buffer[:end]
        return body
