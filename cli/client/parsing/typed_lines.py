"""A typed line, read against the table as the player saw it."""

import re

from wcwidth import wcswidth

from cli.client import commands
from cli.client.acts import NoMoveNow, is_sentence
from cli.client.circumstances import Circumstances
from cli.client.commands import SPELLINGS, Instruction, TableCommand
from cli.client.parsing.typed_moves import pattern_in, read_move
from cli.client.wording.vocabulary import fold
from daifugo.engine.round import Action
from daifugo.errors import Refusal, UnreadableMove
from daifugo.moves import Pass
from daifugo.phrase import Phrase
from daifugo.spelling import quoted
from net.api.intents import Say
from net.api.snapshot import Snapshot

_HOW_TO_CHAT = Phrase("To chat, begin with /.")


class MaybeChat(Refusal):
    """The line is no command, and it was typed at a time when people talk."""

    def __init__(self, reason: Phrase, text: str) -> None:
        super().__init__(reason)
        self.chat = Say(text.strip())


def _without_separators(text: str) -> str:
    """The sign in `-bot` or `bot-` stays."""
    return re.sub(r"[\s_,.:;!/、。]+|(?<=\w)-(?=\w)", "", fold(text))


_WHOLE_LINES = {_without_separators(word): command for word, command in SPELLINGS.items()}
_ACTION_WORDS = "|".join(
    sorted(
        (word for word, row in SPELLINGS.items() if isinstance(row.does, Action)),
        key=len,
        reverse=True,
    )
)
# The verb comes first in English and Finnish, and last in Japanese.
_ACTION = re.compile(rf"^\s*/?({_ACTION_WORDS})|ヲ?({_ACTION_WORDS})\s*$")


def split(text: str) -> tuple[TableCommand | None, str]:
    """The command word, if there is one, and the rest. Chat and names stay as they were typed."""
    if command := _WHOLE_LINES.get(_without_separators(text)):
        return command, ""
    for length in (1, 2):
        words = text.split(maxsplit=length)
        command = _WHOLE_LINES.get(_without_separators("".join(words[:length])))
        if command is commands.RULES:  # `rules classic` changes them, as `rule classic` does.
            command = commands.RULE
        if command and command.takes_text:
            return command, "".join(words[length:]).strip()
    if found := _ACTION.search(line := fold(text)):
        return SPELLINGS[found[1] or found[2]], line[: found.start()] + line[found.end() :]
    return None, text


def understand(text: str, at: Circumstances, scripted: bool = False) -> Instruction:
    """What the player means. Raises a `Refusal` that says why not, and what would work."""
    if not text.strip():
        raise Refusal(Phrase("Type some cards or a command. Type help to see them all."))
    command, rest = split(text)
    try:
        if command is commands.NAME and not scripted:
            _refuse_unlikely_name(rest)
        if command is not None:
            return read(command, rest, at, text)
        _refuse_extra_words(text)
        return read_move(text, None, rest, at)
    except Refusal as refusal:
        if not _reads_as_talk(command, rest) or _gives_cards_away(rest, at.snapshot):
            raise
        if (words := fold(text).strip()).startswith("/") and len(words) > 1 and not scripted:
            return Say(text.strip()[1:].strip())
        if at.paused or at.between_rounds or at.over:
            raise MaybeChat(refusal.reason, text) from None
        if at.solo or isinstance(refusal, NoMoveNow):
            raise
        # A narrow window cuts the line short, so the likelier advice comes first.
        advice = (refusal.reason, _HOW_TO_CHAT)
        first, second = advice if _is_one_word(text) else reversed(advice)
        raise Refusal(Phrase("{first} {second}", first=first, second=second)) from None


def read(command: TableCommand, operand: str, at: Circumstances, line: str = "") -> Instruction:
    """What a command asks for with this operand. `line` is the two as typed. Raises `Refusal`."""
    if isinstance(command.does, Action | Pass):
        return read_move(line, command, operand, at)
    return command.does(operand, at) if callable(command.does) else command.does


def looks_mistyped(text: str) -> bool:
    """One plain word, or `name` and more, is as likely a command, so it is not sent unasked."""
    return (_is_one_word(text) and text.strip().isalpha()) or split(text)[0] is commands.NAME


def _is_one_word(text: str) -> bool:
    """Japanese has no spaces, so a line of wide letters may be a sentence."""
    return len(text.split()) == 1 and wcswidth(text) == len(text)


def _refuse_unlikely_name(typed: str) -> None:
    """`name a time` is talk, and `name Aunt May` is a name."""
    words = typed.split()
    if len(words) > 1 and words[0][0].isalpha() and (words[0].islower() or words[-1].islower()):
        raise Refusal(Phrase('For a name of several words, use quotes: name "big bear".'))


def _refuse_extra_words(text: str) -> None:
    """In `pass it` the unknown word is `it`, although the card reader would stop at `pass`."""
    words = text.split()
    for length in (2, 1):
        head, extra = " ".join(words[:length]), " ".join(words[length:])
        if extra and _without_separators(head) in _WHOLE_LINES:
            reason = Phrase(
                "{line} is not a command. Type {word} alone.",
                line=quoted(" ".join(words)),
                word=fold(head).strip(",.:;!/"),
            )
            raise Refusal(reason)


def _reads_as_talk(command: TableCommand | None, rest: str) -> bool:
    """`kick me if I am slow` is talk. `kick Uoo` and `rule eigt_cut=on` are mistyped commands."""
    if command and command.takes_text:
        return "=" not in fold(rest) and (len(rest.split()) > 1 or is_sentence(rest))
    return command is None or bool(rest.strip())


def _gives_cards_away(text: str, snapshot: Snapshot) -> bool:
    """A move typed at a pause must not become chat, which would show everyone those cards."""
    if snapshot.view is None or not snapshot.view.hand:
        return False
    try:
        pattern_in(text)
    except UnreadableMove:
        return False
    return True
