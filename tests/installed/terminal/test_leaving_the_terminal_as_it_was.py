"""However the program ends, the shell gets its terminal back."""

import re
import signal
import sys

import pytest

from tests.installed.terminal.program import MY_TURN

# The alternate screen, three kinds of mouse report, and bracketed paste.
MODES = (b"1049", b"1000", b"1003", b"1006", b"2004")
SABOTAGE = """
import sys
from cli.main import main
from cli.frontends.screen.pages.table.table_page import TablePage
whole = TablePage.{method}
def broken(self, value):
    if self._composer.text == "say boom":
        raise RuntimeError("sabotage")
    whole(self, value)
TablePage.{method} = broken
sys.exit(main())
"""


def assert_restored(program):
    def last(mode):
        return re.findall(rb"\x1b\[\?" + mode + rb"([hl])", program.output)[-1]

    assert [last(mode) for mode in MODES] == [b"l"] * len(MODES)
    assert last(b"25") == last(b"7") == b"h", "the cursor shows, and lines wrap"
    assert program.cooked
    assert b"Traceback" not in program.output


def at_a_table(start, **options):
    program = start("solo", "--name", "Uo", "--pace", "0", "--level", "easy", **options)
    program.see(*MY_TURN)
    assert not program.cooked
    return program


@pytest.mark.parametrize("keys", ["quit\ryes\r", "\x03"])
def test_after_quitting(start, keys):
    program = at_a_table(start)
    program.press(keys)
    assert program.finish() == 0
    assert_restored(program)
    assert b"The match is saved" in program.output


@pytest.mark.parametrize("sent", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_after_a_signal(start, sent):
    program = at_a_table(start)
    program.child.kill(sent)
    assert program.finish() == 0
    assert_restored(program)


@pytest.mark.parametrize("leave", ["q", "\x03", signal.SIGTERM])
def test_after_the_home_screen(start, leave):
    program = start("--name", "Uo")
    program.see("Play alone")
    program.press(leave) if isinstance(leave, str) else program.child.kill(leave)
    assert program.finish() == 0
    assert_restored(program)


@pytest.mark.parametrize("method", ["draw", "press"])
def test_after_a_crash(start, tmp_path, method):
    program = at_a_table(start, command=(sys.executable, "-c", SABOTAGE.format(method=method)))
    program.press("say boom")
    if method == "press":
        program.press("!")
    assert program.finish() == 1
    assert_restored(program)
    assert b"Please report the fault" in program.output
    assert any("sabotage" in log.read_text() for log in tmp_path.rglob("*.log"))


def test_closing_the_window_keeps_the_match(start):
    program = at_a_table(start)
    program.child.ptyproc.fileobj.close()
    assert program.child.wait() == 0
    again = start("--name", "Uo")
    again.click("Resume")
    again.see(*MY_TURN)
