"""A table as a prober knows it. Listing tables does not need the engine, so this loads none."""

from dataclasses import dataclass

from daifugo.errors import Refusal
from net.lan.address import Address, Contacts
from net.lan.links.messages import TableInfo
from net.wire.codec import Malformed
from net.wire.names import check_name


@dataclass(frozen=True, slots=True)
class Listing:
    """One match, as its nodes describe it. Its text is safe to show, but is not authenticated."""

    match: bytes
    table: str
    players: tuple[str, ...]
    """Empty if the table is private."""
    rules: str
    private: bool
    free_seats: int
    started: bool
    address: Address
    """Of one node that answered."""
    contacts: Contacts
    """Every node that answered."""
    knock: bool = False
    """A newcomer has to be let in."""
    over: bool = False
    """The match has ended, so only its own players look for it."""


def listing_of(info: TableInfo, address: Address) -> Listing:
    """Raises `Malformed` if the info holds text that the protocol forbids."""
    try:
        for name in (info.name, *info.players):
            check_name(name)
    except Refusal:
        raise Malformed("a table's description holds a forbidden name") from None
    if not (info.rules.isascii() and info.rules.isprintable()):
        raise Malformed("a table's rules are not printable ASCII")
    return Listing(
        match=info.match,
        table=info.name,
        players=info.players,
        rules=info.rules,
        private=info.private,
        free_seats=info.free_seats,
        started=info.started,
        address=address,
        contacts={info.node: (address,)},
        knock=info.knock,
        over=info.over,
    )
