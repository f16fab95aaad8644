"""Opening a port, and words for why a socket failed."""

import errno
import socket
from contextlib import suppress

from daifugo.errors import Refusal
from daifugo.phrase import Phrase

# By name, because Windows gives the same errors other numbers.
_CAUSES = {
    "EACCES": Phrase("the system does not allow it"),
    "EPERM": Phrase("the system does not allow it"),
    "EADDRINUSE": Phrase("the port is in use"),
    "EADDRNOTAVAIL": Phrase("this machine does not have that address"),
    "ENETDOWN": Phrase("the network is down"),
    "ENETUNREACH": Phrase("there is no route"),
    "EHOSTUNREACH": Phrase("there is no route"),
}


def cause_of(error: Exception) -> Phrase | str:
    """`os.strerror` has no words for Winsock's numbers."""
    if not isinstance(error, OSError):
        return str(error)
    name = errno.errorcode.get(error.errno or 0, "").removeprefix("WSA")
    return _CAUSES.get(name) or error.strerror or str(error)


def listen(interface: str | None, port: int | None, last_port: int | None = None) -> socket.socket:
    """Listen on `port`, or raise `Refusal`. Without one: on `last_port` if it is free, else any."""
    host = interface or "0.0.0.0"
    if port is None and last_port is not None:
        with suppress(OSError):
            return socket.create_server((host, last_port))
    try:
        return socket.create_server((host, port or 0))
    except OSError as error:
        raise Refusal(_why(error, port)) from None


def _why(error: OSError, port: int | None) -> Phrase:
    cause = cause_of(error)
    if not port:
        return Phrase("No port can be opened ({cause}). Run daifugo doctor.", cause=cause)
    if error.errno == errno.EADDRINUSE:
        return Phrase(
            "Port {port} is in use. Give another with --port, or leave it out.", port=port
        )
    return Phrase(
        "Port {port} cannot be opened ({cause}). Give another with --port, or leave it out.",
        port=port,
        cause=cause,
    )
