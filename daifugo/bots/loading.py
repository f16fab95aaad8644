"""A user's own bot: found by its name, `MODULE:NAME` or `FILE.py:NAME`, and its answers checked."""

import random
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import ModuleType

from daifugo.bots.bot import Bot
from daifugo.bots.levels import LEVELS
from daifugo.bots.own_modules import modules_in
from daifugo.engine.view import View
from daifugo.errors import IllegalMove, Refusal
from daifugo.moves import Move, parse_move
from daifugo.phrase import Phrase
from daifugo.spelling import quoted

Chooser = Callable[[View], object]


class BotFailed(Refusal):
    """A bot could not be loaded, raised an exception, or made a move that is not legal."""


def load_bot(name: str, seed: int | None = None, random_seed: str | None = None) -> Chooser:
    """A level, or the user's function of a view, or object with `choose`, or class of those.

    `seed` is for a level. `random_seed` is for Python's `random`, once the module is imported, so
    that a user's bot can repeat itself too. Raises `BotFailed`.
    """
    if name in LEVELS:
        return Bot(name, seed).choose
    module, _, attribute = name.rpartition(":")
    try:
        own_modules = modules_in(_folder_of(module))
        with own_modules:
            bot = getattr(_import(module), attribute)
            if random_seed is not None:
                random.seed(random_seed)
            bot = bot() if isinstance(bot, type) else bot
    except (Exception, SystemExit) as error:
        raise BotFailed(_why_not_loaded(name, error)) from None
    choose: Chooser = getattr(bot, "choose", bot)
    if not callable(choose):
        reason = Phrase(
            "{bot} is not a bot. Name a function that takes a view and returns a move.",
            bot=quoted(name),
        )
        raise BotFailed(reason)

    def choose_among_own_modules(view: View) -> object:
        with own_modules:  # A bot may import, or unpickle, at any move.
            return choose(view)

    return choose_among_own_modules


def checked_move(name: str, choose: Chooser, view: View) -> Move:
    """The bot's move, which is legal. Raises `BotFailed`."""
    try:
        answer = choose(view)
    except (Exception, SystemExit) as error:
        reason = Phrase("The bot {bot} failed: {error}", bot=name, error=describe(error))
        raise BotFailed(reason) from error
    try:
        return legal_move(answer, view)
    except IllegalMove as error:
        reason = Phrase(
            "The bot {bot} made the illegal move {move}. {why}",
            bot=name,
            move=quoted(spelled(answer)),
            why=error.reason,
        )
        raise BotFailed(reason) from None


def legal_move(answer: object, view: View) -> Move:
    """A bot's answer as a move that the view allows. Raises `IllegalMove`."""
    if not isinstance(answer, str | Move):
        raise IllegalMove(Phrase("Return one of view.legal_moves(), or a move as text."))
    # Through its text, so that a move built by hand from the wrong parts is refused as well.
    move = parse_move(spelled(answer))
    view.preview(move)
    return move


def spelled(answer: object) -> str:
    try:
        return str(answer)
    except Exception:
        return type(answer).__name__


def describe(error: BaseException) -> str:
    """An exception on one line, with the place where it was raised."""
    text = f"{type(error).__name__}: {error}".removesuffix(": ")
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    if trace is None or isinstance(error, SyntaxError):
        return text
    return f"{text} ({trace.tb_frame.f_code.co_filename}:{trace.tb_lineno})"


def _folder_of(module: str) -> Path:
    return Path(module).resolve().parent if module.endswith(".py") else Path.cwd()


def _import(module: str) -> ModuleType:
    """A .py file, or a module in the current folder or on Python's path."""
    name = Path(module).stem if module.endswith(".py") else module
    file = _folder_of(module) / f"{name}.py"
    if module.endswith(".py") or (name.isidentifier() and file.is_file()):
        return modules_in(file.parent).import_file(file)
    return import_module(module)


def _why_not_loaded(name: str, error: BaseException) -> Phrase:
    module, _, attribute = name.rpartition(":")
    if isinstance(error, ModuleNotFoundError) and error.name in (module, Path(module).stem):
        return Phrase(
            "There is no module {module}. Run daifugo in the folder that holds its file.",
            module=quoted(module),
        )
    if isinstance(error, AttributeError) and error.name == attribute:
        return Phrase(
            "The module {module} has no {name}. Check its spelling.",
            module=quoted(module),
            name=quoted(attribute),
        )
    return Phrase("The bot {bot} could not be loaded: {error}", bot=name, error=describe(error))
