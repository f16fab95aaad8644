"""A half-typed line: what Enter would do with it, and what Tab would make of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from cli.client.choices import choices
from cli.client.circumstances import Circumstances
from cli.client.commands import BACK, SAY, commands_for
from cli.client.parsing.picking import fillings
from cli.client.parsing.typed_lines import MaybeChat, split, understand
from cli.client.parsing.typed_moves import Misplay, action_of, pattern_in
from cli.client.wording.actions import consequences, dead_end, describe_move, warnings
from cli.client.wording.vocabulary import BIND, first_of, fold
from cli.i18n import ENGLISH, Voice
from daifugo.cards import Suit
from daifugo.engine.round import Action
from daifugo.engine.view import View
from daifugo.errors import IllegalMove, Refusal
from daifugo.moves import Move, Pass, Play
from daifugo.phrase import Phrase
from net.api.intents import ComeBack, MakeMove, Say


@dataclass(frozen=True, slots=True)
class Preview:
    text: Phrase
    """What Enter will do, or why it would be refused."""
    ok: bool
    move: Move | None = None
    """Set for a refused move too, if the hand holds its cards."""
    warnings: tuple[Phrase, ...] = ()
    notes: tuple[Phrase, ...] = ()
    bindable: frozenset[Suit] = frozenset()
    """The suits that adding `bind` would bind."""
    chat: Say | None = None
    """Set for a refused line that should be offered as chat."""
    why: Phrase | None = None
    """For an illegal move, the reason alone, without the advice on what to type."""


def preview(text: str, at: Circumstances) -> Preview | None:
    """None for an empty line."""
    if not text.strip():
        return None
    view = at.turn or at.snapshot.view
    try:
        meant = understand(text, at)
    except MaybeChat as talk:
        return Preview(talk.reason, ok=False, chat=talk.chat)
    except Refusal as refusal:
        why = refusal.why if isinstance(refusal, Misplay) else None
        return Preview(refusal.reason, ok=False, move=_cards_meant(text, view), why=why)
    if not isinstance(meant, MakeMove) or view is None:
        command = BACK if isinstance(meant, ComeBack) else split(text)[0] or SAY
        return Preview(command.describe(meant, at), ok=True)
    move, step = meant.move, view.preview(meant.move)
    notes = dead_end(move, step, view)
    notes += consequences(step, [player.name for player in at.snapshot.players])
    return Preview(_describe(move, view), True, move, warnings(step), notes, _bindable(move, view))


def _describe(move: Move, view: View) -> Phrase:
    if isinstance(move, Play) and move.bind == frozenset():
        return Phrase("Play {cards} and bind {suits}", cards=move, suits=view.round.judge(move)[1])
    return describe_move(move)


def _bindable(move: Move, view: View) -> frozenset[Suit]:
    if not isinstance(move, Play) or move.bind is not None:
        return frozenset()
    try:
        _, bound = view.round.judge(replace(move, bind=frozenset()))
    except IllegalMove:
        return frozenset()
    return bound - view.round.bound


def _cards_meant(text: str, view: View | None) -> Move | None:
    command, rest = split(text)
    if view is None or (command is not None and not isinstance(command.does, Action)):
        return None
    try:
        return fillings(pattern_in(rest), view.hand, action_of(command, Action.PLAY))[0]
    except IllegalMove:
        return None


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
