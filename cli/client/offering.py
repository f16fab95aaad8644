"""What a person is offered to do now, for a front end to show as buttons and menus."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from cli.client import commands
from cli.client.commands import FOR_ACTION, Command, commands_for
from cli.client.draft import binds_of, namings_of
from cli.client.inputs import Choose, Input, Order
from cli.client.parsing.previews import Preview
from cli.client.situation import Situation
from cli.i18n import ENGLISH, Spaced
from daifugo.engine.view import View
from daifugo.moves import PASS, Move, Pass, Play
from daifugo.phrase import Phrase
from net.api.intents import MakeMove


class Kind(Enum):
    MOVE = auto()
    """Makes the picked move: a play, a gift, a discard or a bomb."""
    PASS = auto()
    BIND = auto()
    """Picks the same cards with a bind, or with none."""
    JOKER = auto()
    """Picks the same cards with their jokers named."""
    NEXT = auto()
    """The one harmless thing that takes the evening on: start, ready, sit or back."""
    URGENT = auto()
    """Someone is waiting for this person's say."""
    MENU = auto()


@dataclass(frozen=True, slots=True)
class Offer:
    kind: Kind
    label: object
    """Anything that a `Voice` can show."""
    input: Input | None
    """What to hand to the controller. None if it cannot be taken yet, or leads to `choices`."""
    command: Command | None = None
    chosen: bool = False
    """For a bind or a joker's name: the picked move has it already."""
    choices: tuple["Offer", ...] = ()
    """The second step, for a command that takes a name or a number."""

    @property
    def needs_text(self) -> bool:
        """The person must type its operand. Hand that over as `Order(command, text)`."""
        return self.kind is Kind.MENU and self.input is None and not self.choices


_IN_THE_VIEW = (commands.HAND, commands.PILE, commands.MOVES)
_URGENT = (commands.CARRY_ON, commands.ABANDON, commands.WAIT, commands.GO_ON, commands.REMATCH)


def _button(kind: Kind, command: Command) -> Offer:
    return Offer(kind, command.label, Order(command), command)


def move_offers(at: Situation, preview: Preview | None) -> Iterator[Offer]:
    if (turn := at.turn) is None:
        return
    decision, move = at.snapshot.decision, preview.move if preview else None
    legal = move if preview and preview.ok and not isinstance(move, Pass) else None
    command = FOR_ACTION[turn.round.action]
    yield Offer(Kind.MOVE, command.label, MakeMove(legal, decision) if legal else None, command)
    if turn.round.may_pass:
        yield Offer(Kind.PASS, commands.PASS.label, MakeMove(PASS, decision), commands.PASS)
    if isinstance(move, Play):
        yield from _ways_to_play(turn, move, legal)


def _ways_to_play(turn: View, play: Play, legal: Move | None) -> Iterator[Offer]:
    judge = turn.round.judge
    shape, bound = judge(play) if legal else (None, None)
    for other in binds_of(turn, play):
        suits = judge(other)[1]
        label = Phrase("Bind {suits}", suits=suits - turn.round.bound)
        if other.bind is None:
            label, chosen = Phrase("No bind"), play.bind is None
        else:
            chosen = play.bind is not None and suits == bound
        yield Offer(Kind.BIND, label, Choose(other), chosen=chosen)
    for other in namings_of(turn, play):
        yield Offer(Kind.JOKER, other.jokers, Choose(other), chosen=judge(other)[0] == shape)


def next_step(at: Situation) -> Offer | None:
    """It never plays and never passes, so a bare Enter can take it."""
    if at.paused or at.over:
        return None
    if at.stepped_away:
        return _button(Kind.NEXT, commands.BACK)
    if not at.between_rounds:
        return None
    if not at.playing:
        return _button(Kind.NEXT, commands.SIT)
    if at.in_lobby:
        return _button(Kind.NEXT, commands.START) if at.steward else None
    return None if at.player and at.player.ready else _button(Kind.NEXT, commands.READY)


def urgent_offers(at: Situation) -> Iterator[Offer]:
    if at.playing and at.snapshot.knocking:
        name = at.snapshot.knocking[0]
        label = Phrase("Let {name} in", name=name)
        yield Offer(Kind.URGENT, label, Order(commands.ADMIT, name), commands.ADMIT)
    if at.may_end_pause or not at.paused:
        yield from (_button(Kind.URGENT, it) for it in commands_for(at) if it in _URGENT)


def menu_offers(at: Situation) -> Iterator[Offer]:
    """Every command that is of use, but for the moves and what the view shows anyway."""
    for command in commands_for(at):
        if command.is_move or command in _IN_THE_VIEW:
            continue
        choices = tuple(
            Offer(Kind.MENU, Spaced((command.word, it)), Order(command, ENGLISH.show(it)), command)
            for it in command.operands(at)
        )
        order = None if choices or command.example else Order(command)
        yield Offer(Kind.MENU, command.meaning, order, command, choices=choices)
