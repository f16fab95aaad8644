"""A typed move: the cards that it names, checked against the turn and the hand."""

from difflib import get_close_matches

from cli.client import commands
from cli.client.acts import NoMoveNow
from cli.client.choices import choices
from cli.client.circumstances import Circumstances
from cli.client.commands import COMMANDS, SPELLINGS, TableCommand
from cli.client.parsing.card_patterns import MovePattern, read_pattern
from cli.client.parsing.picking import fillings, resolve
from cli.client.wording.vocabulary import BIND, BIND_SPELLINGS, Words, fold, spellings_of
from cli.i18n import Word
from daifugo.engine.round import Action
from daifugo.engine.view import View
from daifugo.errors import IllegalMove, UnreadableMove
from daifugo.moves import PASS, Move, Pass
from daifugo.phrase import Phrase
from daifugo.spelling import quoted
from net.api.intents import ComeBack, MakeMove
from net.api.snapshot import Phase, Snapshot

LONGEST_MOVE = 200

_SUGGESTED: dict[str, Words] = {
    fold(word): words
    for words in (BIND, *(row.words for row in COMMANDS))
    for word in spellings_of(words)
    if len(word) > 2
} | dict.fromkeys(("pause", "break", "休憩"), commands.AWAY.words)


class Misplay(IllegalMove):
    """An illegal move. Its reason goes on to say what could be typed instead."""

    def __init__(self, why: Phrase, view: View) -> None:
        super().__init__(_with_a_legal_move(why, view))
        self.why = why


def action_of(command: TableCommand | None, otherwise: Action) -> Action:
    return command.does if command and isinstance(command.does, Action) else otherwise


def read_move(
    line: str, command: TableCommand | None, cards: str, at: Circumstances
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
    if at.stepped_away and at.dealt_in:
        return ComeBack()
    if at.turn is not None:
        return MakeMove(_move(command, pattern, at.turn), at.decision)
    if (
        (chance := at.snapshot.chance)
        and pattern
        and action_of(command, Action.PLAY) is Action.PLAY
    ):
        meant = fillings(pattern, chance.view.hand, Action.PLAY)
        if made := next((it for it in at.completions if it.move in meant), None):
            return made
    raise NoMoveNow(_why_no_turn(at.snapshot))


def pattern_in(text: str) -> MovePattern:
    """Raises `UnreadableMove`, which names the command that a typo was close to."""
    if len(text) > LONGEST_MOVE:
        raise UnreadableMove(Phrase("That is too long for a move."))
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


def _nearest_command(word: str) -> Word | None:
    """A slip in any language is noticed, and the suggestion is in the reader's own."""
    if word in SPELLINGS or word in BIND_SPELLINGS:
        return None
    begun = [known for known in _SUGGESTED if known.startswith(f"{word} ")]
    if not (near := begun or get_close_matches(word, _SUGGESTED, n=1, cutoff=0.74)):
        return None
    languages = (spellings.split("|") for spellings in _SUGGESTED[near[0]])
    return Word(*(next((it for it in own if fold(it) == near[0]), own[0]) for own in languages))


def _why_no_turn(snapshot: Snapshot) -> Phrase:
    view, round = snapshot.view, snapshot.round
    if snapshot.phase is Phase.LOBBY:
        return Phrase("The game has not begun. Type start to deal.")
    if snapshot.phase is Phase.RESULTS:
        return Phrase("The round is over. Type ready for the next one.")
    if snapshot.phase is Phase.OVER:
        return Phrase("This match is over. Type rematch to play another.")
    if snapshot.phase is not Phase.PLAYING or round is None:
        return Phrase("No cards can be played just now. Wait a moment.")
    if view is None:
        return Phrase("You have no cards in this round, so you can only watch.")
    if view.seat in round.finished:
        return Phrase("You are out of this round. Wait for the others to finish.")
    if round.turn is None or round.turn == view.seat:
        return Phrase("No cards can be played just now. Wait a moment.")
    return Phrase("It is not your turn. Wait for {name}.", name=snapshot.players[round.turn].name)


def _move(command: TableCommand | None, pattern: MovePattern | None, view: View) -> Move:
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
