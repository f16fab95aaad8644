"""The menu at a table: every command that is of use now, for someone who does not know its word."""

from collections.abc import Callable, Mapping

from cli.client.wording.help import MEANINGS, commands_for
from cli.client.wording.vocabulary import (
    Ask,
    TypedCommand,
    Verb,
    word_for,
    word_for_level,
    word_for_switch,
)
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.menu import Item, Menu
from cli.frontends.screen.toolkit.page import Page
from cli.frontends.screen.toolkit.text import widest
from cli.frontends.screen.toolkit.widgets import BACK, CHOOSE, MOVE, framed
from cli.i18n import Spaced, Voice
from daifugo.bots.levels import LEVELS
from daifugo.phrase import Phrase
from daifugo.rules.ruleset import PRESETS, Rules
from net.api.snapshot import Snapshot

_LEFT_OUT = {Verb.PASS, Verb.GIVE, Verb.DISCARD, Verb.BOMB, Ask.MENU}
_LEFT_OUT |= {Ask.HAND, Ask.PILE, Ask.STATUS, Ask.MOVES}
"""Moves have buttons of their own, and the rest is on the screen already."""
_FINISHED_BY_TYPING = (Verb.SAY, Verb.NAME, Verb.SAVE_RULES)
_TIMERS = ("15", "30", "60", "120")


class TableMenu(Page[str]):
    """Closes with a command line. One that ends in a space is for the player to finish."""

    def __init__(
        self, snapshot: Callable[[], Snapshot], saved: Mapping[str, Rules], voice: Voice
    ) -> None:
        self._snapshot, self._saved, self._voice = snapshot, saved, voice
        self._commands: Menu[TypedCommand] = Menu()
        self._operands: Menu[str] | None = None
        """The second step, for a command that takes a name or a number."""
        self._offer(0)

    def draw(self, area: Area) -> None:
        room = framed(area, area.say(Phrase("Menu")), (CHOOSE, MOVE, BACK)).middle(96)
        self._offer(room.width)
        command = self._commands.chosen
        if command is not None and (self._operands or not self._commands.items[0].detail):
            room, about = room.split_bottom(2)
            about.paint("rail").inset(1).paragraph(0, area.say(MEANINGS[command]))
        room = room.inset(0, room.height > 16)
        (self._operands or self._commands).draw(room)

    def press(self, key: str) -> None:
        if key == "escape" and self._operands:
            self._operands = None
        elif key in ("escape", "menu"):
            self.close(None)
        elif self._operands:
            self._finish(self._operands.press(key))
        else:
            self._choose(self._commands.press(key))

    def click(self, item: int) -> None:
        if self._operands:
            self._finish(self._operands.click(item))
        else:
            self._choose(self._commands.click(item))

    def _offer(self, width: int) -> None:
        """The meanings stand beside the words only where none of them would be cut."""
        if self._operands:
            return
        commands = [each for each in commands_for(self._snapshot()) if each not in _LEFT_OUT]
        words = [self._voice.show(word_for(command)) for command in commands]
        meanings = [self._voice.say(MEANINGS[command]) for command in commands]
        if widest(words) + widest(meanings) + 7 > width:
            meanings = [""] * len(commands)
        self._commands.offer([*map(Item, commands, words, meanings)])

    def _choose(self, command: TypedCommand | None) -> None:
        if command is None:
            return
        word = self._voice.show(word_for(command))
        if operands := _operands(command, self._snapshot(), self._saved):
            self._operands = Menu()
            lines = [f"{word} {self._voice.show(operand)}" for operand in operands]
            self._operands.offer([*map(Item, lines, lines)])
        else:
            self.close(f"{word} " if command in _FINISHED_BY_TYPING else word)

    def _finish(self, line: str | None) -> None:
        if line is not None:
            self.close(line)


def _operands(
    command: TypedCommand, snapshot: Snapshot, saved: Mapping[str, Rules]
) -> list[object]:
    """What may follow the command's word. Empty if nothing need follow it."""
    players = snapshot.players
    match command:
        case Verb.KICK:
            people = [player.name for player in players if not player.bot]
            return [name for name in (*people, *snapshot.spectators) if name != snapshot.me]
        case Verb.ADMIT:
            return [*snapshot.knocking]
        case Verb.TIMER:
            return [*_TIMERS, word_for_switch(False)]
        case Verb.AUTO_PASS:
            return [word_for_switch(on) for on in (True, False)]
        case Verb.RULE:
            return [*saved, *PRESETS]
        case Verb.LEVEL:
            bots = [player.name for player in players if player.bot]
            return [Spaced((name, word_for_level(level))) for name in bots for level in LEVELS]
    return []
