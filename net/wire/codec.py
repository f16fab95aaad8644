"""Between msgpack and frozen, typed values. Whatever is read here has been checked."""

from typing import Annotated, Any, Generic, TypeVar

import msgpack
import msgspec
from msgspec import Meta

VERSION = 3
"""Of the protocol. Links and tables have no other."""
MAX_ARRAY = 256

Bytes32 = Annotated[bytes, Meta(min_length=32, max_length=32)]
TableId = Annotated[bytes, Meta(min_length=16, max_length=16)]
Count = Annotated[int, Meta(ge=0, le=2**53)]

T = TypeVar("T")


class Malformed(ValueError):
    """Bytes from a peer or a file are not what the protocol allows. The fault is theirs."""


class Value(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """On the wire, an array of its fields in order."""


class Tagged(Value, frozen=True, tag=True):
    """One of several alternatives: its fields follow its tag. Each class states its own tag."""


def pack(value: Value) -> bytes:
    return msgspec.msgpack.encode(value)


class Decoder(Generic[T]):
    """Reads one type of value, or one union of tagged values."""

    def __init__(self, kind: Any) -> None:
        # msgspec keeps its analysis of a struct's fields, but redoes that of a bare union.
        self._holder: Any = msgspec.defstruct("Holder", [("value", kind)], array_like=True)

    def __call__(self, data: bytes) -> T:
        try:
            plain = msgpack.unpackb(
                data, use_list=False, max_array_len=MAX_ARRAY, max_map_len=0, max_ext_len=0
            )
            value: T = msgspec.convert((plain,), self._holder, builtin_types=(bytes,)).value
        except (ValueError, msgspec.ValidationError) as error:
            raise Malformed(ascii(str(error)[:120])) from None
        return value
