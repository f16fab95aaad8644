"""A node is a signing key. What it signs travels as `key ‖ signature ‖ body`."""

from typing import NamedTuple

from net.wire import crypto
from net.wire.codec import Malformed

NodeKey = bytes
_BODY = crypto.KEY + crypto.SIGNATURE


class Who(NamedTuple):
    """A person: the owner of a machine, or one of its guests."""

    node: NodeKey
    guest: int = 0


class Identity:
    def __init__(self, seed: bytes) -> None:
        """The identity that 32 secret bytes stand for."""
        self.key, self._secret = crypto.signing_pair(seed)

    def sign(self, purpose: str, body: bytes) -> bytes:
        """The body in a signed envelope, which is good for this purpose alone."""
        return self.key + crypto.sign(self._secret, crypto.digest(purpose, body)) + body


def unwrap(envelope: bytes) -> tuple[NodeKey, bytes]:
    """The signer and body of an envelope that has been verified before."""
    return envelope[: crypto.KEY], envelope[_BODY:]


def verified(purpose: str, envelope: bytes) -> tuple[NodeKey, bytes]:
    """The signer and body of an envelope. Raises `Malformed` unless the signature holds."""
    key, body = unwrap(envelope)
    if not crypto.verify(key, crypto.digest(purpose, body), envelope[crypto.KEY : _BODY]):
        raise Malformed(f"the signature of this {purpose} does not hold")
    return key, body
