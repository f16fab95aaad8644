"""The lines that a half-typed one could become."""

from collections.abc import Iterator, Mapping
from itertools import product

from cli.client.choices import choices
from cli.client.parsing.commands import split
from cli.client.parsing.previews import preview
from cli.client.wording.help import commands_for
from cli.client.wording.requests import NONE_SAVED
from cli.client.wording.vocabulary import (
    LEVEL_SPELLINGS,
    Verb,
    fold,
    word_for,
    word_for_level,
    word_for_switch,
)
from cli.i18n import ENGLISH, Voice
from daifugo.moves import Move, Pass, Play
from daifugo.rules.descriptions import OPTIONS
from daifugo.rules.option_types import spell
from daifugo.rules.ruleset import PRESETS, Rules
from net.api.snapshot import Snapshot


def completions(
    text: str, snapshot: Snapshot, voice: Voice, saved: Mapping[str, Rules] = NONE_SAVED
) -> list[str]:
    """Whole lines that begin as `text` does, the likeliest first."""
    typed = " ".join(fold(text).split()) + " " * text[-1:].isspace()
    lines = dict.fromkeys(_lines(text, snapshot, voice, saved))
    return [line for line in lines if fold(line).startswith(typed.lstrip()) and fold(line) != typed]


def _lines(
    text: str, snapshot: Snapshot, voice: Voice, saved: Mapping[str, Rules]
) -> Iterator[str]:
    voices = dict.fromkeys((voice, ENGLISH))
    if snapshot.view is not None and snapshot.decision is not None:
        for move in choices(snapshot.view):
            yield from _spellings(move)
        cards, _, last = text.strip().rpartition(" ")
        for line in (text.strip(), cards) if last else ():
            if (shown := preview(line, snapshot)) and shown.bindable:
                yield from (f"{line} {it.show(word_for(Verb.BIND))}" for it in voices)
    command, rest = split(text)
    head = "".join(text.split()[:1])
    if command is Verb.ADMIT:
        yield from (f"{head} {name}" for name in snapshot.knocking)
    if command in (Verb.KICK, Verb.NUDGE):
        people = (player.name for player in snapshot.players if not player.bot)
        yield from (f"{head} {name}" for name in people if name != snapshot.me)
    if command is Verb.LEVEL:
        levels = dict.fromkeys(voice.show(word_for_level(it)) for it in LEVEL_SPELLINGS.values())
        for bot in (player.name for player in snapshot.players if player.bot):
            yield from (f"{head} {voice.show(bot)} {level}" for level in levels)
    if command is Verb.AUTO_PASS:
        for it, on in product(voices, (True, False)):
            yield f"{it.show(word_for(command))} {it.show(word_for_switch(on))}"
    if command is Verb.RULE:
        key, equals, _ = fold(rest).partition("=")
        if equals and key in OPTIONS:
            yield from (f"{head} {key}={spell(value)}" for value in OPTIONS[key].choices)
        yield from (f"{head} {word}" for word in (*PRESETS, *saved))
        yield from (f"{head} {key}=" for key in OPTIONS)
    for it in voices:
        yield from (it.show(word_for(command)) for command in commands_for(snapshot))


def _spellings(move: Move) -> Iterator[str]:
    """By ranks alone, as most people type, and then exactly."""
    if isinstance(move, Pass):
        return
    exact = str(move).lower()
    if not isinstance(move, Play):
        yield exact.partition(" ")[2]
    elif len({card.rank for card in move.naturals}) == 1 and "=" not in exact:
        yield " ".join(str(card.rank) for card in move.cards).lower()
    yield exact
