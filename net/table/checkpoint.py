"""A table as bytes and back, so that a node that resumes need not fold a whole evening.

A checkpoint never leaves its machine. A deal is packed as its inputs, which are done again on
unpacking. Its proofs were checked when the table was folded, and are not kept.
"""

from typing import Any, TypeVar

import msgspec
from msgspec import structs

from daifugo.engine.lineup import Lineup
from daifugo.errors import Refusal
from daifugo.rules.sheets import exact_sheet
from net.deal.playing import with_move_for_absent
from net.deal.shuffling import skip_check
from net.deal.state import Deal
from net.deal.steps import deal_after
from net.protocol.deal_acts import SeatAct
from net.protocol.settings import RuleSheet, rules_of
from net.raft.entries import Chain
from net.table.state import Table
from net.wire.codec import Malformed, Value

T = TypeVar("T")

_DEALS = ("deal", "prepared", "last_deal")


class _RoundCount(msgspec.Struct):
    game: int
    played: int


class _PackedDeal(Value, frozen=True):
    number: int
    rules: RuleSheet
    seating: tuple[tuple[str, ...], int, tuple[int, ...]]
    players: tuple[tuple[bytes, ...], tuple[str | None, ...], tuple[int, ...]]
    inputs: tuple[tuple[SeatAct | None, tuple[int, ...]], ...]
    head: bytes
    deck_heads: tuple[bytes, ...]


_PackedTable: Any = msgspec.defstruct(
    "_PackedTable",
    [
        (it.name, _PackedDeal | None if it.name in _DEALS else it.type)
        for it in structs.fields(Table)
    ],
    forbid_unknown_fields=True,
)


def pack_checkpoint(chain: Chain, index: int, table: Table) -> bytes:
    """The table is as of the entry with this index."""
    return msgspec.msgpack.encode((chain.outline(index), pack_table(table)))


def unpack_checkpoint(data: bytes) -> tuple[Chain, Table]:
    """The chain has its base at the checkpoint, and no `raw` entries. Raises `Malformed`."""
    outline, packed = _decoded(data, tuple[list[bytes], bytes])
    table = unpack_table(packed)
    return Chain.from_outline(table.id, outline), table


def rounds_played(checkpoint: bytes) -> tuple[int, int]:
    """Its table's game, and how many rounds of that were played. This redoes no deal."""
    _, packed = _decoded(checkpoint, tuple[list[bytes], bytes])
    count = _decoded(packed, _RoundCount)
    return count.game, count.played


def _decoded(data: bytes, kind: type[T]) -> T:
    try:
        return msgspec.msgpack.decode(data, type=kind)
    except msgspec.MsgspecError as error:
        raise Malformed("that is no checkpoint") from error


def pack_table(table: Table) -> bytes:
    fields = structs.asdict(table)
    fields |= {name: fields[name] and _packed(fields[name]) for name in _DEALS}
    return msgspec.msgpack.encode(fields)


def unpack_table(data: bytes) -> Table:
    """Raises `Malformed`, as for the checkpoint of a release whose tables had other fields."""
    try:
        fields = structs.asdict(msgspec.msgpack.decode(data, type=_PackedTable))
        fields |= {name: fields[name] and _deal(fields["id"], fields[name]) for name in _DEALS}
    except (msgspec.MsgspecError, Refusal, LookupError, ValueError) as error:
        raise Malformed("the checkpoint is not a table") from error
    return Table(**fields)


def _packed(deal: Deal) -> _PackedDeal:
    lineup = deal.lineup
    return _PackedDeal(
        deal.number,
        exact_sheet(lineup.rules),
        (lineup.players, lineup.dealer, lineup.ranking),
        (deal.runners, deal.levels, deal.guests),
        tuple((None, it) if isinstance(it, tuple) else (it, ()) for it in deal.inputs),
        deal.head,
        deal.deck_heads,
    )


def _deal(table: bytes, packed: _PackedDeal) -> Deal:
    lineup = Lineup(rules_of(packed.rules), *packed.seating)
    deal = Deal.begin(table, packed.number, lineup, *packed.players)
    for act, absent in packed.inputs:
        if act is not None:
            deal = deal_after(deal, act, skip_check)
        else:
            deal = with_move_for_absent(deal, absent) or deal
    return structs.replace(deal, head=packed.head, deck_heads=packed.deck_heads)
