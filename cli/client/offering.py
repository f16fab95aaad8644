"""What a person is offered to do now, for a front end to show as buttons and menus."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from cli.client import acts, commands
from cli.client.circumstances import Circumstances
from cli.client.commands import FOR_ACTION, TableCommand, commands_for
from cli.client.draft import binds_of, namings_of
from cli.client.inputs import Choose, Input, Order
from cli.client.parsing.previews import Preview
from cli.client.wording.actions import warnings
from cli.client.wording.people import request_line
from cli.i18n import ENGLISH, Spaced
from daifugo.engine.view import View
from daifugo.moves import PASS, Move, Pass, Play
from daifugo.phrase import Phrase
from net.api.intents import LetIn, MakeMove


class Kind(Enum):
    MOVE = auto()
    """Makes the picked move: a play, a gift, a discard or a bomb."""
    PASS = auto()
    COMPLETE = auto()
    """Completes the pile at once, in turn or out of it, whatever is picked."""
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
    command: TableCommand | None = None
    chosen: bool = False
    """For a bind or a joker's name: the picked move has it already."""
    choices: tuple["Offer", ...] = ()
    """The second step, for a command that takes a name or a number."""
    question: Phrase | None = None
    """Set if the table puts this to the person, who is free to ignore it."""

    @property
    def needs_text(self) -> bool:
        """The person must type its operand. Hand that over as `Order(command, text)`."""
        return self.kind is Kind.MENU and self.input is None and not self.choices


_IN_THE_VIEW = (commands.HAND, commands.PILE, commands.MOVES, commands.COMPLETE)
_URGENT = (commands.CARRY_ON, commands.ABANDON, commands.WAIT, commands.GO_ON)


def _button(kind: Kind, command: TableCommand, question: Phrase | None = None) -> Offer:
    return Offer(kind, command.label, Order(command), command, question=question)


def completion_offers(at: Circumstances) -> Iterator[Offer]:
    """Of two ways with twins, the first. The other can be picked like any move."""
    for made in at.completions[:1]:
        assert at.snapshot.view is not None
        question = Phrase("You can complete the four with {cards}!", cards=made.move)
        for warning in warnings(at.snapshot.view.preview(made.move)):
            question = Phrase("{first} {second}", first=question, second=warning)
        yield Offer(
            Kind.COMPLETE, commands.COMPLETE.label, made, commands.COMPLETE, question=question
        )


def move_offers(at: Circumstances, preview: Preview | None) -> Iterator[Offer]:
    if (turn := at.turn) is None:
        return
    decision, move = at.decision, preview.move if preview else None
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


def next_step(at: Circumstances) -> Offer | None:
    """It never plays and never passes, so a bare Enter can take it."""
    if at.paused or at.over:
        return None
    if at.stepped_away:
        return _button(Kind.NEXT, commands.BACK)
    if not at.between_rounds:
        return None
    if at.in_lobby and at.steward:
        return _button(Kind.NEXT, commands.START) if at.people else None
    if not at.playing:
        return None if at.queued or at.steward else _button(Kind.NEXT, commands.SIT)
    ready = at.in_lobby or (at.player and at.player.ready)
    return None if ready else _button(Kind.NEXT, commands.READY)


def urgent_offers(at: Circumstances) -> Iterator[Offer]:
    """One question at a time. What was declined can still be typed, or found in the menu."""
    of_use = commands_for(at)
    yield from islice((it for it in _questions(at, of_use) if it.question not in at.declined), 1)
    if commands.REMATCH in of_use and not at.snapshot.rematch:
        yield _button(Kind.URGENT, commands.REMATCH)
    if at.over and commands.START in of_use:
        yield _button(Kind.URGENT, commands.START)
    yield from (_button(Kind.URGENT, it) for it in of_use if it in _URGENT)


def _questions(at: Circumstances, of_use: list[TableCommand]) -> Iterator[Offer]:
    snapshot = at.snapshot
    if commands.REMATCH in of_use and snapshot.rematch:
        yield _button(Kind.URGENT, commands.REMATCH, Phrase("Will you play a rematch?"))
    if commands.ADD_DECK in of_use:
        question = Phrase(
            "One deck seats seven, so there is no seat for {names}. Add a second deck?",
            names=snapshot.queue,
        )
        yield _button(Kind.URGENT, commands.ADD_DECK, question)
    for request in snapshot.knocking:
        if commands.ADMIT in of_use and (name := request.name) in acts.knockers(at):
            label, order = acts.describe_admit(LetIn(name), at), Order(commands.ADMIT, name)
            yield Offer(Kind.URGENT, label, order, commands.ADMIT, question=request_line(request))


def menu_offers(at: Circumstances) -> Iterator[Offer]:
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
