"""Gets what this node owes into the log: signs it once, and sends it until it is no longer owed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from net.node.replication.situation import Situation
from net.protocol.commands import Act, sign_command
from net.table.fold import answered_entry
from net.wire.identity import Identity

RESEND = 1.0


@dataclass(slots=True)
class Outgoing:
    signed: bytes
    term: int = -1
    sent: float = 0.0


class Outbox:
    def __init__(self, identity: Identity) -> None:
        self._identity = identity
        self._owed: dict[tuple[Act, bytes], Outgoing] = {}
        """By the act, and the entry that it answers."""

    def due(self, at: Situation, owed: Iterable[Act]) -> Iterator[bytes]:
        """The signed commands to send to the host now. An act that is not `owed` is forgotten."""
        before, self._owed = self._owed, {}
        for act in owed:
            key = act, answered_entry(at.table, act)
            outgoing = before.get(key) or Outgoing(sign_command(self._identity, at.table.id, *key))
            self._owed[key] = outgoing
            if outgoing.term != at.term or at.now >= outgoing.sent + RESEND:
                outgoing.term, outgoing.sent = at.term, at.now
                yield outgoing.signed
