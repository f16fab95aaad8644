"""The lines that a half-typed one could become."""

from collections.abc import Iterator

from cli.client.choices import choices
from cli.client.circumstances import Circumstances
from cli.client.commands import commands_for
from cli.client.parsing.previews import preview
from cli.client.parsing.typed_lines import split
from cli.client.wording.vocabulary import BIND, first_of, fold
from cli.i18n import ENGLISH, Voice
from daifugo.moves import Move, Pass, Play


def completions(text: str, at: Circumstances, voice: Voice) -> list[str]:
    """Whole lines that begin as `text` does, the likeliest first."""
    typed = " ".join(fold(text).split()) + " " * text[-1:].isspace()
    lines = dict.fromkeys(_lines(text, at, voice))
    return [line for line in lines if fold(line).startswith(typed.lstrip()) and fold(line) != typed]


def _lines(text: str, at: Circumstances, voice: Voice) -> Iterator[str]:
    voices = (voice, ENGLISH)
    if at.turn is not None:
        for move in choices(at.turn):
            yield from _spellings(move)
        cards, _, last = text.strip().rpartition(" ")
        for line in (text.strip(), cards) if last else ():
            if (shown := preview(line, at)) and shown.bindable:
                yield from (f"{line} {it.show(first_of(BIND))}" for it in voices)
    command, rest = split(text)
    if command is not None and command.takes_text:
        head = text.strip().removesuffix(rest).strip()
        operands = (*command.operands(at), *command.completes(rest, at))
        yield from (f"{head} {it.show(operand)}" for it in voices for operand in operands)
    yield from (it.show(command.word) for it in voices for command in commands_for(at))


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
