"""The program's entry point. Whatever goes wrong, a person sees one line and never a traceback."""

import io
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from cli.arguments import Misuse, Options, language_asked, parse
from cli.i18n import Style, choose_language, say, set_language, set_style
from cli.logfile import LogFile
from cli.settings import home_folder, preferences_for
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.names import as_text

DONE, FAILED, MISUSED = 0, 1, 2


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    _make_output_safe()
    set_language(choose_language(language_asked(arguments)))
    try:
        options = parse(arguments)
    except Misuse as misuse:
        return _fail(misuse.reason, MISUSED)
    with LogFile(home_folder(options)) as log:
        try:
            code = _run(options)
            sys.stdout.flush()
        except Refusal as refusal:
            return _fail(refusal.reason, MISUSED if isinstance(refusal, Misuse) else FAILED)
        except KeyboardInterrupt:
            return _fail(Phrase("Stopped before the end."))
        except BrokenPipeError:
            return FAILED  # Whoever was reading has had enough, and wants no word about it.
        except Exception:
            logging.getLogger(__name__).exception("daifugo %s failed", options.command)
            reason = Phrase(
                "Daifugo has hit a fault of its own. Your match is saved: daifugo resume goes back"
                " to it. Please report the fault, with this file: {path}",
                path=log.path,
            )
            return _fail(reason)
        finally:
            _give_up_on_lost_output()
    return code


def _run(options: Options) -> int:
    if options.version:
        from importlib.metadata import version

        print("daifugo", version("daifugo"))
        return DONE
    try:
        preferences = preferences_for(options)
    except Refusal:
        if not options.help:
            raise
    else:
        set_language(choose_language(preferences.lang))
        if preferences.ascii or not _can_print("♠"):
            set_style(Style.ASCII)
    command = import_module(f"cli.commands.{'help' if options.help else options.command}")
    return int(command.run(options))


def _fail(reason: Phrase, code: int = FAILED) -> int:
    with suppress(OSError):
        print(as_text(say(reason)), file=sys.stderr)
    return code


def _make_output_safe() -> None:
    """No text can make printing fail, and neither can a stream that was closed at the start."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # Windows would write a redirected stream in a code page that has no suits or kana.
            encoding = "utf-8" if sys.platform == "win32" else None
            stream.reconfigure(encoding=encoding, errors="replace")


def _can_print(text: str) -> bool:
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "replace").decode(encoding) == text


def _give_up_on_lost_output() -> None:
    """Python would try once more as it exits, and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
