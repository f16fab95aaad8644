"""The end of a match in sentences: who won, the standings and the honours."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cli.client.honours import honours
from daifugo.phrase import Phrase
from net.api.snapshot import Result


class Placing(NamedTuple):
    place: int
    """From 1. Equal scores share a place."""
    name: str
    score: int


def winners_line(winners: Sequence[str], me: str) -> Phrase:
    if not winners:
        return Phrase("The match ended before a round was played.")
    if len(winners) > 1:
        return Phrase("The match is a tie at the top: {names}!", names=tuple(winners))
    if winners[0] == me:
        return Phrase("You win the match!")
    return Phrase("{name} wins the match!", name=winners[0])


def placings(scores: Mapping[str, int]) -> tuple[Placing, ...]:
    """Best first."""
    return tuple(
        Placing(1 + sum(other > score for other in scores.values()), name, score)
        for name, score in sorted(scores.items(), key=lambda pair: -pair[1])
    )


def final_standings(scores: Mapping[str, int]) -> Iterator[Phrase]:
    for place, name, score in placings(scores):
        yield Phrase(
            "Place {place}: {name}. Points: {points}.", place=place, name=name, points=score
        )


def honours_in_words(results: Sequence[Result]) -> Iterator[Phrase]:
    for title, names, detail in honours(results):
        yield Phrase("{title}: {names}. {detail}.", title=title, names=names, detail=detail)
