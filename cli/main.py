"""Runs a command line. Whatever goes wrong, a person sees one line and never a traceback."""

import errno
import logging
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from importlib import import_module
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from cli.args.arguments import Misuse, Options, language_asked, parse
from cli.config.settings import home_folder, preferences_for
from cli.i18n import Voice, choose_language
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.storage import disk
from net.wire.names import as_text

DONE, FAILED, MISUSED = 0, 1, 2
LARGEST_LOG = 1024 * 1024


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    _write_utf8()
    voice = Voice(choose_language(language_asked(arguments)))
    try:
        options = parse(arguments)
    except Misuse as misuse:
        return _fail(misuse.reason, voice, MISUSED)
    with logging_to(home_folder(options)) as log:
        try:
            voice = _voice_for(options, voice)
            code = _run(replace(options, voice=voice))
            sys.stdout.flush()
        except (Exception, KeyboardInterrupt) as error:
            if isinstance(error, KeyboardInterrupt):
                from cli.app.signals import limit_blocked_output

                limit_blocked_output()
            _drop_unwritable_output()
            return _explain(error, log, voice)
    return code


def _explain(error: BaseException, log: Path, voice: Voice) -> int:
    match error:
        case Refusal():
            return _fail(error.reason, voice, MISUSED if isinstance(error, Misuse) else FAILED)
        case KeyboardInterrupt():
            return _fail(Phrase("Stopped before the end."), voice)
        case BrokenPipeError():
            return FAILED  # The reader has closed the pipe, as `head` does. That needs no message.
        case OSError(errno=errno.EINVAL) if sys.platform == "win32":
            return FAILED  # Windows' error for a closed pipe.
        case OSError(errno=errno.ENOSPC | errno.EIO):
            # Errors in our own files are raised as `Refusal`, so this one is standard output's.
            reason = Phrase(
                "The output could not be written: {cause}. Send it somewhere else.",
                cause=error.strerror,
            )
            return _fail(reason, voice)
    logging.getLogger(__name__).error("the command failed", exc_info=error)
    reason = Phrase(
        "Daifugo has hit a fault of its own. Your matches are safe. Please report the fault,"
        " with this file: {path}",
        path=log,
    )
    return _fail(reason, voice)


def _voice_for(options: Options, asked: Voice) -> Voice:
    """The help and the version are given even if the settings file cannot be read."""
    try:
        return preferences_for(options).voice
    except Refusal:
        if options.help or options.version:
            return asked
        raise


def _run(options: Options) -> int:
    if options.version:
        from importlib.metadata import version

        print("daifugo", version("daifugo"))
        return DONE
    command = import_module(f"cli.commands.{'help' if options.help else options.command}")
    return int(command.run(options))


def _fail(reason: Phrase, voice: Voice, code: int = FAILED) -> int:
    with suppress(OSError):
        print(as_text(voice.say(reason)), file=sys.stderr)
    return code


def _write_utf8() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # The program was started with this stream closed.
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
        getattr(sys, name).reconfigure(encoding="utf-8", errors="replace")


def _drop_unwritable_output() -> None:
    """Otherwise Python would try to flush it again as it exits, and print an error."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class _PrivateLog(RotatingFileHandler):
    """Makes its folder and file at the first record, with the modes of all our files."""

    def _open(self) -> TextIOWrapper:
        path = Path(self.baseFilename)
        disk.make_folder(path.parent)
        path.touch(disk.PRIVATE)
        return super()._open()

    def handleError(self, record: logging.LogRecord) -> None:
        """The default would print a traceback over the screen."""


@contextmanager
def logging_to(folder: Path) -> Iterator[Path]:
    """Keeps every library's log, warnings and unraisable errors off the screen. Gives the path."""
    path = folder / "daifugo.log"
    handler = _PrivateLog(
        path, "a", LARGEST_LOG, 1, encoding="utf-8", delay=True, errors="backslashreplace"
    )
    handler.namer = lambda _: str(folder / "daifugo.old.log")
    handler.setFormatter(logging.Formatter("%(asctime)s %(process)d %(name)s: %(message)s"))
    logging.root.addHandler(handler)
    logging.captureWarnings(True)
    hook, sys.unraisablehook = sys.unraisablehook, _log_unraisable
    with closing(handler):
        try:
            yield path
        finally:
            sys.unraisablehook = hook
            logging.captureWarnings(False)
            logging.root.removeHandler(handler)


def _log_unraisable(lost: "sys.UnraisableHookArgs") -> None:
    logging.getLogger(__name__).error("an error could not be raised", exc_info=lost.exc_value)
