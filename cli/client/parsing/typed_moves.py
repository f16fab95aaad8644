"""A typed move: the cards that it names, checked against the turn and the hand."""

from difflib import get_close_matches

from cli.client import commands
from cli.client.choices import choices
from cli.client.commands import COMMANDS, SPELLINGS, Command
from cli.client.parsing.card_patterns import MovePattern, read_pattern
from cli.client.parsing.picking import resolve
from cli.client.wording.vocabulary import BIND, BIND_SPELLINGS, fold, spellings_of
from daifugo.engine.round import Action
from daifugo.engine.view import View
from daifugo.errors import IllegalMove, Refusal, UnreadableMove
from daifugo.moves import PASS, Move, Pass
from daifugo.phrase import Phrase
from daifugo.spelling import quoted
from net.api.intents import ComeBack, MakeMove
from net.api.snapshot import Phase, Snapshot

LONGEST_MOVE = 200

_WORDS = [
    word for words in (BIND, *(row.words for row in COMMANDS)) for word in spellings_of(words)
]
_SUGGESTED = {fold(word): word for word in _WORDS if len(word) > 2}


class Misplay(IllegalMove):
    """An illegal move. Its reason goes on to say what could be typed instead."""

    def __init__(self, why: Phrase, view: View) -> None:
        super().__init__(_with_a_legal_move(why, view))
        self.why = why


def action_of(command: Command | None, otherwise: Action) -> Action:
    return command.does if command and isinstance(command.does, Action) else otherwise


def read_move(
    line: str, command: Command | None, cards: str, snapshot: Snapshot
) -> MakeMove | ComeBack:
    """`command` and `cards` are the two parts of `line`. Raises `Refusal`.

    A player who has stepped away has no turn to answer, so their move first takes the seat back.
    """
    try:
        pattern = pattern_in(cards) if cards.strip() else None
    except UnreadableMove:
        if len(cards.split()) == len(line.split()) and command is not None:
            pattern_in(line)  # In `player`, the unknown word is all of it, and not `er`.
        raise
    stepped_away = any(it.stepped_away for it in snapshot.players if it.name == snapshot.me)
    if stepped_away and snapshot.view is not None:
        return ComeBack()
    return MakeMove(_move(command, pattern, _my_turn(snapshot)), snapshot.decision)


def pattern_in(text: str) -> MovePattern:
    """Raises `UnreadableMove`, which names the command that a typo was close to."""
    if len(text) > LONGEST_MOVE:
        raise UnreadableMove(Phrase("That is too long for a move. To chat, begin with say."))
    try:
        return read_pattern(text)
    except UnreadableMove:
        first, *others = text.split() or [""]
        if len(others) > 1 or (guess := _nearest_command(fold(first))) is None:
            raise
        reason = Phrase(
            "{word} is not a card or a command. Did you mean {guess}?",
            word=quoted(first),
            guess=guess,
        )
        raise UnreadableMove(reason) from None


def _nearest_command(word: str) -> str | None:
    if word in SPELLINGS or word in BIND_SPELLINGS:
        return None
    begun = [known for known in _SUGGESTED if known.startswith(f"{word} ")]
    near = begun or get_close_matches(word, _SUGGESTED, n=1, cutoff=0.74)
    return _SUGGESTED[near[0]] if near else None


def _my_turn(snapshot: Snapshot) -> View:
    view, round = snapshot.view, snapshot.round
    if view is not None and snapshot.decision is not None:
        return view
    if snapshot.phase is Phase.LOBBY:
        raise Refusal(Phrase("The game has not begun. Type start to deal."))
    if snapshot.phase is Phase.RESULTS:
        raise Refusal(Phrase("The round is over. Type ready for the next one."))
    if snapshot.phase is not Phase.PLAYING or round is None:
        raise Refusal(Phrase("No cards can be played just now. Wait a moment."))
    if view is None:
        raise Refusal(Phrase("You have no cards in this round, so you can only watch."))
    if view.seat in round.finished:
        raise Refusal(Phrase("You are out of this round. Wait for the others to finish."))
    if round.turn is None or round.turn == view.seat:
        raise Refusal(Phrase("No cards can be played just now. Wait a moment."))
    name = snapshot.players[round.turn].name
    raise Refusal(Phrase("It is not your turn. Wait for {name}.", name=name))


def _move(command: Command | None, pattern: MovePattern | None, view: View) -> Move:
    round = view.round
    action = action_of(command, round.action)
    try:
        if command is commands.PASS:
            view.preview(PASS)
            return PASS
        if pattern is not None:
            return resolve(pattern, view, action)
        if (
            action is Action.GIVE
            and round.debts
            and (round.debts[0].forced or round.debts[0].lowest)
        ):
            return choices(view)[0]
        raise IllegalMove(Phrase("Name the cards too."))
    except IllegalMove as error:
        raise Misplay(error.reason, view) from None


def _with_a_legal_move(reason: Phrase, view: View) -> Phrase:
    move = choices(view)[0]
    if isinstance(move, Pass):
        return Phrase("{reason} You have nothing to play here: type pass.", reason=reason)
    return Phrase("{reason} You could type {move}", reason=reason, move=str(move).lower())
