"""Played rounds read out one move at a time, forwards or backwards, with the hands open."""

import sys
from collections.abc import Iterator, Sequence
from itertools import islice

from cli.app.launch import Launcher
from cli.client import commands
from cli.client.commands import SPELLINGS
from cli.client.replay_cursor import ReplayCursor, hands_in_words, step_in_words, whole_replay
from cli.client.wording.answers import pile_of
from cli.client.wording.vocabulary import fold
from cli.frontends.lines import read_line
from cli.frontends.plain.dialogue import tell
from daifugo.phrase import Phrase
from net.records.verification import PlayedMatch, PlayedRound

_BACK = {fold(word) for word in ("b", "もどる")}
_HANDS = {fold(word) for word in ("h", "hands", "kädet")}
_KEYS = Phrase("Enter steps on. Type back, hands, pile, the number of a round, or quit.")


class PlainReplay:
    """Turns each typed line into the lines that answer it."""

    def __init__(self, rounds: Sequence[PlayedRound]) -> None:
        self._cursor = ReplayCursor(rounds)
        self._indexes = {str(played.result.number): at for at, played in enumerate(rounds)}

    def opening(self) -> list[Phrase]:
        return [_KEYS, *step_in_words(self._cursor)]

    def answer(self, line: str) -> list[Phrase] | None:
        """None if the line closes the replay."""
        word = fold(line).strip()
        if SPELLINGS.get(word) is commands.QUIT or word == "q":
            return None
        return list(self._answer(word))

    def _answer(self, word: str) -> Iterator[Phrase]:
        cursor, command = self._cursor, SPELLINGS.get(word)
        names, frame = cursor.played.lineup.players, cursor.frame or cursor.frames[-1]
        if word in _HANDS or command is commands.HAND:
            yield from hands_in_words(names, frame)
        elif command is commands.PILE:
            yield from pile_of(frame.round, names)
        elif word in _BACK or command is commands.BACK:
            cursor.back()
            yield from step_in_words(cursor)
        elif word in self._indexes:
            cursor.go_to(self._indexes[word])
            yield from step_in_words(cursor)
        elif word and command is not commands.READY:
            yield _KEYS
        elif cursor.forward():
            yield from step_in_words(cursor)
        else:
            yield Phrase("That was the end of the replay. Type back or quit.")


async def replay(launcher: Launcher, match: PlayedMatch) -> None:
    """With no input at all, as in a pipeline, it tells the whole match."""
    if not match.rounds:
        tell(
            launcher, Phrase("No round of this match was finished, so there is nothing to replay.")
        )
        return
    tell(
        launcher,
        Phrase("Replay of {table}. Rounds: {count}.", table=match.table, count=len(match.rounds)),
    )
    await step_through(launcher, match.rounds)


async def step_through(launcher: Launcher, rounds: Sequence[PlayedRound]) -> None:
    replay = PlainReplay(rounds)
    tell(launcher, *replay.opening())
    line = await read_line()
    if line is None and not sys.stdin.isatty():
        for step in islice(whole_replay(rounds), 1, None):
            tell(launcher, *step)
    while line is not None and (lines := replay.answer(line)) is not None:
        tell(launcher, *lines)
        line = await read_line()
