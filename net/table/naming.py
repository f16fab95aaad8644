"""Which names are free at a table, and giving a person another."""

import dataclasses
from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.api.news import News, Renamed
from net.api.snapshot import Result
from net.deal.state import Deal
from net.table.state import BOT_NAMES, Table
from net.wire.identity import Who
from net.wire.names import appearance, check_visible_name

T = TypeVar("T")


def is_taken(table: Table, who: Who, name: str) -> bool:
    """A name stays taken while its bearer is here, holds a hand or has a score."""
    holders = table.seat_holders
    others = [
        it.name
        for other, it in table.people.items()
        if other != who and (it.present or other in holders or it.name in table.scores)
    ]
    return appearance(check_visible_name(name)) in map(appearance, (*others, *BOT_NAMES))


def check_name_is_free(table: Table, who: Who, name: str) -> None:
    # A score proves the name theirs, even one that an older table allowed beside its like.
    if (name in table.scores and table.names([who]) == (name,)) or not is_taken(table, who, name):
        return
    if who.guest:
        raise Refusal(name_taken(name))
    raise Refusal(
        Phrase("The name {name} is taken at this table. Pick another with --name.", name=name)
    )


def without_namesakes(table: Table, who: Who, name: str) -> Table:
    """Take a free name from whoever had it and left without playing."""
    for other, namesake in table.people.items():
        same = appearance(namesake.name) == appearance(name)
        if same and other != who and namesake.name not in table.scores:
            table = table.with_person(other, name="")
    return table


def renamed(table: Table, who: Who, new: str, news: list[News]) -> Table:
    """The game as if this person had always had the new name. Raises `Refusal`."""
    old = table.people[who].name
    if new == old:
        raise Refusal(Phrase("That is your name already."))
    if is_taken(table, who, new) or new in table.scores or new in table.last_order:
        raise Refusal(name_taken(new))
    news.append(Renamed(old, new))
    change = NameChange({old: new})
    return replace(
        without_namesakes(table, who, new).with_person(who, name=new),
        deal=table.deal and change.deal(table.deal),
        prepared=table.prepared and change.deal(table.prepared),
        last_deal=table.last_deal and change.deal(table.last_deal),
        last_order=change.names(table.last_order),
        last_seats=change.names(table.last_seats),
        results=tuple(change.result(it) if it.game == table.game else it for it in table.results),
        scores=change.keys(table.scores),
    )


def name_taken(name: str) -> Phrase:
    return Phrase("The name {name} is taken at this table. Pick another.", name=name)


@dataclasses.dataclass(frozen=True)
class NameChange:
    new: Mapping[str, str]
    """By old name."""

    def names(self, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(self.new.get(name, name) for name in names)

    def keys(self, values: Mapping[str, T]) -> dict[str, T]:
        return dict(zip(self.names(tuple(values)), values.values(), strict=True))

    def deal(self, deal: Deal) -> Deal:
        players = self.names(deal.lineup.players)
        return replace(deal, lineup=dataclasses.replace(deal.lineup, players=players))

    def result(self, result: Result) -> Result:
        return dataclasses.replace(
            result,
            order=self.names(result.order),
            seats=self.names(result.seats),
            points=self.keys(result.points),
            scores=self.keys(result.scores),
            left=self.keys(result.left),
            cheats=self.names(result.cheats),
            unchecked=self.names(result.unchecked),
        )
