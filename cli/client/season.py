"""Stored matches added up for each player. It reads their summaries, and replays nothing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from cli.client.honours import best_streak
from daifugo.phrase import Phrase
from net.api.summary import Summary
from net.wire.names import appearance


@dataclass(slots=True)
class PlayerSeason:
    """Release 1 stored no places, so its matches add nothing to `places` or the fields after it."""

    player: str
    bot: bool
    points: int = 0
    rounds: int = 0
    matches: int = 0
    won: int = 0
    """Finished matches in which the player had the top score, alone or not."""
    places: list[int] = field(default_factory=list)
    rich: int = 0
    poor: int = 0
    best_streak: int = 0
    """The most rounds in a row as the Rich Man, within one match."""

    @property
    def mean_place(self) -> float | None:
        return sum(self.places) / len(self.places) if self.places else None


def season(summaries: Iterable[Summary]) -> list[PlayerSeason]:
    """Most points first. A name is spelled as in the first summary that has it."""
    players: dict[str, PlayerSeason] = {}
    for match in _each_once(summaries):
        orders, inherited = match.orders, dict(match.inherited)
        for name, points in match.standings:
            if match.state == "aside" and not any(name in order for order in orders):
                continue
            total = players.setdefault(appearance(name), PlayerSeason(name, bot=False))
            total.bot |= name in match.bots
            total.points += points - inherited.get(name, 0)
            total.matches += 1
            total.won += match.state == "finished" and points == match.standings[0][1]
            if orders:
                _add_rounds(total, name, orders)
            else:
                total.rounds += match.played
    return sorted(players.values(), key=lambda total: (-total.points, -total.won, total.player))


def season_in_words(players: Sequence[PlayerSeason]) -> Iterator[Phrase]:
    if not players:
        yield Phrase("No round has been played yet.")
    for total in players:
        yield Phrase(
            "{name}. Points: {points}. Rounds: {rounds}. Matches won: {won}.",
            name=total.player,
            points=total.points,
            rounds=total.rounds,
            won=total.won,
        )
        if total.mean_place is not None:
            yield Phrase(
                "Mean place: {mean}. Rich Man: {rich}. Poor Man: {poor}. Best streak: {streak}.",
                mean=round(total.mean_place, 1),
                rich=total.rich,
                poor=total.poor,
                streak=total.best_streak,
            )


def _each_once(summaries: Iterable[Summary]) -> Iterable[Summary]:
    """Several names on one machine may have sat at one match. Take the copy that saw most."""
    fullest: dict[str, Summary] = {}
    for match in summaries:
        if match.played > (fullest[match.full_id].played if match.full_id in fullest else 0):
            fullest[match.full_id] = match
    return fullest.values()


def _add_rounds(total: PlayerSeason, name: str, orders: Sequence[Sequence[str]]) -> None:
    mine = [order for order in orders if name in order]
    total.rounds += len(mine)
    total.places += (order.index(name) + 1 for order in mine)
    total.rich += sum(order[0] == name for order in mine)
    total.poor += sum(order[-1] == name for order in mine)
    total.best_streak = max(total.best_streak, best_streak(name, orders))
