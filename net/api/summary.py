"""A match in a few lines. It is stored beside the log, so that the history replays nothing."""

from collections.abc import Iterable, Mapping
from hashlib import blake2b
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from net.protocol.settings import Settings
from net.wire.codec import Count, TableId, Value

State = Literal["open", "kept", "left", "finished", "abandoned", "aside"]
"""An open match is being played now, or its program was killed or cut off. See docs/records.md."""
Standings = tuple[tuple[str, int], ...]
Timestamp = Annotated[float, Meta(ge=0, le=2**35)]

MAX_STANDINGS = 64
MAX_SCORERS = 255


class SideMatch(Value, frozen=True):
    """The rounds after number `after` at a table that gave way to another table of its match."""

    table: TableId
    after: Count
    played: Count
    players: tuple[str, ...]
    standings: Standings
    inherited: Standings
    scorers: tuple[str, ...]
    places: bytes
    when: Timestamp = 0.0
    game: Count = 0


class Summary(Value, frozen=True):
    """One game of a match. The history lists each game, and each side match, as a match."""

    match: TableId
    me: str
    settings: Settings
    solo: bool
    watching: bool
    players: tuple[str, ...]
    bots: tuple[str, ...]
    """Those of the players and scorers who are bots."""
    standings: Standings
    """Best first."""
    played: Count
    state: State
    when: Timestamp
    """When any of the other fields last changed, in seconds since 1970."""
    others: tuple[str, ...] | None = None
    """The other people who still had a seat. A stored summary may end before this field."""
    scorers: tuple[str, ...] = ()
    """In the order in which they first scored, which neither a new name nor a successor changes."""
    places: bytes = b""
    """The finishing orders, from `pack_places` and `join_places`. Empty for a round not seen."""
    side_matches: tuple[SideMatch, ...] = ()
    side_table: TableId | None = None
    """Set in the summary of a side match: the table at which it was played."""
    inherited: Standings = ()
    """The part of a side match's standings that was won before it parted from the match."""
    game: Count = 0
    """How many rematches came before it."""
    guests: tuple[str, ...] = ()
    """Those of the players and scorers who played on phones at this machine."""
    earlier_games: tuple["Summary", ...] = ()
    """Oldest first."""
    superseded: bool = False
    """Set in the summary of an earlier game."""

    @property
    def full_id(self) -> str:
        if self.side_table is None and not self.game:
            return self.match.hex()
        # Not the table's own id, which is the match's id too if it was the first table.
        game = self.match + self.game.to_bytes(8) if self.game else b""
        return blake2b((self.side_table or b"") + game, digest_size=16).hexdigest()

    @property
    def id(self) -> str:
        """What a person types to name the match."""
        return self.full_id[:8]

    @property
    def table(self) -> str:
        return self.settings.name

    @property
    def resumable(self) -> bool:
        return self.state in ("open", "kept")

    @property
    def orders(self) -> tuple[tuple[str, ...], ...]:
        """The finishing order of each round that this node has, oldest first."""
        names = dict(enumerate(self.scorers))
        rounds = filter(None, split_places(self.places))
        return tuple(tuple(names[it] for it in places if it in names) for places in rounds)

    def each_match(self) -> tuple["Summary", ...]:
        """This summary, then one for each side match, and then the earlier games."""
        sides = map(self._of_side_match, self.side_matches)
        return self, *sides, *reversed(self.earlier_games)

    def _of_side_match(self, side: SideMatch) -> "Summary":
        return replace(
            self,
            players=side.players,
            standings=side.standings,
            played=side.played - side.after,
            state="aside",
            when=side.when,
            others=(),
            scorers=side.scorers,
            places=side.places,
            side_matches=(),
            side_table=side.table,
            inherited=side.inherited,
            game=side.game,
            earlier_games=(),
        )

    def renamed(self, new: str) -> "Summary":
        """As if this person had had the new name, unless another player of the match had it."""
        if new in (*self.players, *self.scorers, *dict(self.standings)):
            return self

        def name(old: str) -> str:
            return new if old == self.me else old

        return replace(
            self,
            me=new,
            players=tuple(map(name, self.players)),
            standings=tuple((name(who), score) for who, score in self.standings),
            scorers=tuple(map(name, self.scorers)),
            inherited=tuple((name(who), score) for who, score in self.inherited),
        )


def standings_of(scores: Mapping[str, int]) -> Standings:
    return tuple(sorted(scores.items(), key=lambda score: -score[1])[:MAX_STANDINGS])


def pack_places(scorers: tuple[str, ...], orders: Iterable[tuple[str, ...]]) -> list[bytes]:
    """For each round, a byte for each player, Rich Man first: their index among the scorers."""
    numbers = {name: number for number, name in enumerate(scorers)}
    return [bytes(numbers[name] for name in order if name in numbers) for order in orders]


def join_places(rounds: Iterable[bytes]) -> bytes:
    return b"".join(places + bytes([MAX_SCORERS]) for places in rounds)


def split_places(places: bytes) -> list[bytes]:
    return places.split(bytes([MAX_SCORERS]))[:-1]
