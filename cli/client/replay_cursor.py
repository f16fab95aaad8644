"""Stepping through played rounds with every revealed hand open, and each step in sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cli.client.wording.answers import by_rank
from cli.client.wording.events import narrate_event
from cli.client.wording.news import narrate, places, standings
from cli.client.wording.rules import rules_summary
from daifugo.cards import Card
from daifugo.coach.decisions import final_view
from daifugo.engine.events import Discarded, Event, Gave, Played
from daifugo.engine.hand import without
from daifugo.engine.round import Round
from daifugo.engine.view import View
from daifugo.phrase import Phrase
from net.api.news import Closed, Dealt
from net.records.verification import PlayedRound

OpenHands = tuple[tuple[Card, ...] | None, ...]
"""By seat. None for a hand that was never revealed."""


@dataclass(frozen=True, slots=True)
class Frame:
    """A round as it stood after one move, or after the deal."""

    round: Round
    hands: OpenHands
    history: tuple[Event, ...] = ()
    told: tuple[Event, ...] = ()
    """The events of that move."""


def frames_of(played: PlayedRound) -> list[Frame]:
    frames = [Frame(played.lineup.opening(), played.hands)]
    for step in played.steps:
        last = frames[-1]
        same_move = bool(last.told) and step.round == last.round
        told = (*last.told, step.event) if same_move else (step.event,)
        frame = Frame(step.round, _after(last.hands, step.event), (*last.history, step.event), told)
        frames[len(frames) - same_move :] = [frame]
    return frames


def _after(hands: OpenHands, event: Event) -> OpenHands:
    changed = list(hands)
    if isinstance(event, Played | Gave | Discarded):
        cards = (event.play.cards if isinstance(event, Played) else event.cards) or ()
        if (hand := changed[event.seat]) is not None:
            changed[event.seat] = without(hand, cards)
        if isinstance(event, Gave) and (hand := changed[event.receiver]) is not None:
            changed[event.receiver] = hand + cards
    return tuple(changed)


def last_view(played: PlayedRound, me: str) -> View | None:
    """What this player could see at the round's end, for a review. None if they had no hand."""
    if me not in played.lineup.players:
        return None
    seat = played.lineup.players.index(me)
    if (hand := played.hands[seat]) is None:
        return None
    return final_view(played.lineup.opening(), seat, hand, [step.event for step in played.steps])


class ReplayCursor:
    """A place in some rounds. A round's steps are its deal, each move, and then its result."""

    def __init__(self, rounds: Sequence[PlayedRound]) -> None:
        self.rounds = rounds
        self.index = self.step = 0
        self.frames = frames_of(rounds[0]) if rounds else []

    @property
    def played(self) -> PlayedRound:
        return self.rounds[self.index]

    @property
    def frame(self) -> Frame | None:
        """None on the round's result."""
        return self.frames[self.step] if self.step < len(self.frames) else None

    def forward(self) -> bool:
        """Like `back` and `go_to`, it returns whether the cursor could move."""
        if self.frame is None:
            return self.go_to(self.index + 1)
        self.step += 1
        return True

    def back(self) -> bool:
        if self.step:
            self.step -= 1
        elif self.go_to(self.index - 1):
            self.to_result()
        else:
            return False
        return True

    def go_to(self, index: int) -> bool:
        """To the deal of the round at this index."""
        if not 0 <= index < len(self.rounds):
            return False
        self.index, self.step, self.frames = index, 0, frames_of(self.rounds[index])
        return True

    def to_deal(self) -> None:
        self.step = 0

    def to_result(self) -> None:
        self.step = len(self.frames)


def step_in_words(cursor: ReplayCursor) -> Iterator[Phrase]:
    """The deal, move or result that the cursor is on. Everyone is called by name."""
    lineup, result, frame = cursor.played.lineup, cursor.played.result, cursor.frame
    if frame is None:
        yield from (line.text for line in narrate(Closed(result), ""))
        yield from places(result, lineup.rules)
        yield standings(result.scores)
    elif cursor.step == 0:
        yield from (line.text for line in narrate(Dealt(result.number, lineup, ""), ""))
        yield rules_summary(lineup.rules)
        yield from hands_in_words(lineup.players, frame)
    else:
        for event in frame.told:
            yield from (line.text for line in narrate_event(event, lineup.players, frame.round))


def whole_replay(rounds: Sequence[PlayedRound]) -> Iterator[list[Phrase]]:
    """The sentences of each step in turn."""
    cursor = ReplayCursor(rounds)
    yield list(step_in_words(cursor))
    while cursor.forward():
        yield list(step_in_words(cursor))


def hands_in_words(names: Sequence[str], frame: Frame) -> Iterator[Phrase]:
    for name, hand in zip(names, frame.hands, strict=True):
        if hand is None:
            yield Phrase("{name} never revealed their hand.", name=name)
        elif hand:
            yield Phrase("{name} holds {cards}.", name=name, cards=by_rank(hand))
        else:
            yield Phrase("{name} has no cards left.", name=name)
