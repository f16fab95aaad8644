"""Stored matches added up for each player. It reads their summaries, and replays nothing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date

from cli.client.honours import best_streak
from cli.i18n.names import BOTS
from daifugo.phrase import Phrase
from net.api.summary import Summary
from net.wire.names import appearance

NEW_SEASON = Phrase("New season")
ALL_TIME = Phrase("All time")
FIRST_DAY = Phrase("On which day does the season begin? Earlier matches stay in the history.")


@dataclass(slots=True)
class PlayerSeason:
    """A match with no stored places adds nothing to `places` or the fields after it."""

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


@dataclass(frozen=True, slots=True)
class Season:
    with_people: list[PlayerSeason]
    practice: list[PlayerSeason]
    """From the matches in which one person played against bots."""
    start: date | None = None

    @classmethod
    def of(cls, summaries: Iterable[Summary], start: date | None = None) -> "Season":
        matches = since(start, summaries)
        practice = (match for match in matches if not is_with_people(match))
        return cls(totals(filter(is_with_people, matches)), totals(practice), start)

    def in_words(self) -> Iterator[Phrase]:
        if self.start:
            yield Phrase("The season began on {date}.", date=self.start)
        if self.with_people or not self.practice:
            yield Phrase("Matches between people:")
            yield from totals_in_words(self.with_people)
        if self.practice:
            yield Phrase("Practice against bots:")
            yield from totals_in_words(self.practice)


def since(day: date | None, summaries: Iterable[Summary]) -> list[Summary]:
    """The matches that were last played on this day or later, each once."""
    matches = _each_once(summaries)
    return [match for match in matches if day is None or date.fromtimestamp(match.when) >= day]


def is_with_people(match: Summary) -> bool:
    """Whether two people or more played a round of it."""
    # A side match's standings also name those who played only before it parted.
    names = {name for order in match.orders for name in order} or set(dict(match.standings))
    return len(names.difference(match.bots, BOTS)) > 1


def totals(summaries: Iterable[Summary]) -> list[PlayerSeason]:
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


def totals_in_words(players: Sequence[PlayerSeason]) -> Iterator[Phrase]:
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
