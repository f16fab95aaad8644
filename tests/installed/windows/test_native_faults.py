"""What differs on Windows: the console, pipes, files and Winsock."""

import asyncio
import json
import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from daifugo.errors import Refusal
from net.lan.address import Address
from net.lan.discovery.probe import QUICK_TIMEOUT, Failure, Unreachable, probe
from net.lan.sockets import listen
from net.storage.disk import write_whole
from tests.installed.programs import PATIENCE, environment

ROOT = Path(__file__).parents[3]
DAIFUGO = (sys.executable, "-m", "cli")
SOLO = ("solo", "--json", "--name", "Uo", "--pace", "0", "--level", "easy")
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)

# Runs in a console of its own, since Ctrl-C goes to every program in a console.
PRESS_CTRL_C = """
import ctypes, json, msvcrt, os, signal, subprocess, sys, time, _winapi
ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)  # Ignoring Ctrl-C is inherited.
signal.signal(signal.SIGINT, lambda *_: None)
pipe = subprocess.PIPE
game = subprocess.Popen(sys.argv[2:], stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0)
try:
    game.stdout.readline()
    if sys.argv[1] == "when the pipe is full":
        while _winapi.PeekNamedPipe(msvcrt.get_osfhandle(game.stdout.fileno()))[0] <= 4096:
            time.sleep(0.01)
    os.kill(0, signal.CTRL_C_EVENT)
    print(json.dumps([game.wait(30), game.stderr.read().decode()]))
finally:
    game.kill()
"""
# All of run.py but the installing.
RUN_PY = """
import run, subprocess, sys
run.set_up, call = lambda extra: None, subprocess.call
subprocess.call = lambda game: call([sys.executable, *game[1:]])
sys.exit(run.main(sys.argv[1:]))
"""
# Windows resolves a path on a share to itself, but Wine to a path on a drive.
KEEPING_SHARES = """
import os, sys
from cli.main import main
os.path.realpath = lambda path, strict=False: os.path.abspath(path)
sys.exit(main())
"""


def press_ctrl_c(home, when, *command):
    done = subprocess.run(
        [sys.executable, "-c", PRESS_CTRL_C, when, *command],
        creationflags=subprocess.CREATE_NO_WINDOW,
        cwd=ROOT,
        env=environment(home),
        input=b"",
        capture_output=True,
        timeout=PATIENCE,
    )
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def test_ctrl_c_under_run_py_ends_the_game_without_a_traceback(home):
    assert press_ctrl_c(home, "at once", sys.executable, "-c", RUN_PY, *SOLO) == [0, ""]


def test_ctrl_c_works_while_the_output_pipe_is_full(home):
    _, complaint = press_ctrl_c(home, "when the pipe is full", *DAIFUGO, *SOLO, "--autoplay")
    assert complaint == ""


def test_a_closed_pipe_is_not_reported_as_a_fault(home):
    with subprocess.Popen([*DAIFUGO, *SOLO, "--autoplay"], env=environment(home), **PIPES) as game:
        game.stdout.readline()
        game.stdout.close()
        assert (game.wait(PATIENCE), game.stderr.read()) == (1, b"")


def test_the_hard_bot_loads_while_the_input_pipe_is_idle(home):
    command = [*DAIFUGO, "solo", "--json", "--autoplay", "--pace", "0", "--level", "hard"]
    with subprocess.Popen(command, env=environment(home), **PIPES) as game:
        try:
            events = (json.loads(line)["event"] for line in game.stdout)
            assert "clear" in events
            game.stdin.write(b"quit\r\n")
            game.stdin.flush()
            assert (game.communicate(timeout=PATIENCE)[1], game.returncode) == (b"", 0)
        finally:
            game.kill()


def run(home, *arguments):
    how = {"input": b"", "capture_output": True, "timeout": PATIENCE}
    done = subprocess.run([sys.executable, *arguments], env=environment(home), **how)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


def test_a_pipe_is_utf_8(home):
    assert "大富豪" in run(home, "-m", "cli", "rules", "--lang", "ja")


def test_a_home_on_a_network_share_keeps_its_matches():
    """WINDOWS_SHARE names a share. Without it, this disk is reached as one."""
    local = tempfile.gettempdir()
    share = os.environ.get("WINDOWS_SHARE", rf"\\localhost\{local[0]}${local[2:]}")
    with tempfile.TemporaryDirectory(dir=share) as home:
        run(home, "-c", KEEPING_SHARES, *SOLO, "--autoplay", "--rounds", "1")
        assert json.loads(run(home, "-c", KEEPING_SHARES, "history", "--json"))["rounds"] == 1


def test_a_file_is_saved_while_another_program_has_it_open(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_bytes(b"old and long")
    with path.open("rb"):
        write_whole(path, b"new")
    assert (path.read_bytes(), os.listdir(tmp_path)) == (b"new", [path.name])


def test_a_winsock_error_has_words():
    with pytest.raises(Refusal, match="this machine does not have that address"):
        listen("192.0.2.1", 4747)


def test_a_port_that_is_taken_is_said_to_be():
    with socket.create_server(("127.0.0.1", 0)) as other, pytest.raises(Refusal, match="in use"):
        listen("127.0.0.1", other.getsockname()[1])


async def test_a_refusal_that_takes_two_seconds_is_not_taken_for_silence(monkeypatch):
    async def refuse_slowly(*_, **__):
        await asyncio.sleep(2.05)  # Windows tries three times. Wine does not.
        raise ConnectionRefusedError

    monkeypatch.setattr(asyncio, "open_connection", refuse_slowly)
    with pytest.raises(Unreachable) as caught:
        await probe(Address("127.0.0.1", 4747), QUICK_TIMEOUT)
    assert caught.value.failure is Failure.CLOSED_PORT
