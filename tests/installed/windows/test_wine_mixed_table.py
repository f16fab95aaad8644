"""A Windows node and Linux nodes at one table."""

import sys

import pytest

from tests.installed.lan.players import host_and_rest, story
from tests.installed.lan.test_faults import hand, mid_round
from tests.installed.lan.test_meeting import verified

RESET_CONNECTIONS = """
import socket, struct, sys
host, port = sys.argv[1].split(":")
for _ in range(300):
    with socket.create_connection((host, int(port))) as sock:
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
"""
# To close a window, Windows runs CtrlRoutine on a new thread of the program, and then ends it.
WITH_A_WINDOW_TO_CLOSE = """
import ctypes, os, sys, threading, time
from cli.main import main

def close_the_window():
    while not os.path.exists("close the window"):
        time.sleep(0.05)
    ctypes.WinDLL("kernelbase").CtrlRoutine(2)
    os._exit(0)

threading.Thread(target=close_the_window, daemon=True).start()
sys.exit(main())
"""


@pytest.mark.parametrize("windows_hosts", [True, False], ids=["Windows hosts", "Linux hosts"])
def test_a_mixed_table_is_found_by_mdns_and_plays_two_rounds(party, windows, windows_hosts):
    linux = [party.network.machine() for _ in range(2)]
    laptops = [windows, *linux] if windows_hosts else [*linux, windows]
    people = party.seat(laptops, "--rounds", 2, each=["--autoplay"], names=("うお", "Kyö", "Yuki"))
    assert verified(party.finish(people, by_hand=False)) == [True, True]
    assert people[0].all("round")[0]["host"] == people[0].name
    assert all(story(person) == story(people[0]) for person in people)


def test_a_windows_host_that_is_killed_comes_back_to_its_hand(party, windows):
    laptops = [windows, party.network.machine(), party.network.machine()]
    host, rest = host_and_rest(mid_round(party, laptops, "--grace", 3600))
    assert host.machine is windows
    party.kill(host)
    back = party.come_back(host)
    party.wait(lambda: len(story(back)) >= len(story(host)) and back.last("turn", "player"))
    assert (story(back), hand(back)) == (story(host), hand(host))
    assert verified(party.finish([*rest, back])) == [True]


def test_connections_that_are_reset_do_not_close_the_port(party, windows):
    founder = party.daifugo("Uo", windows, "new")
    party.wait(lambda: founder.host)
    linux = party.network.machine()
    linux.run(sys.executable, "-c", RESET_CONNECTIONS, founder.last("table", "address"))
    # A search is short, and may end while the founder is still busy with those connections.
    party.wait(lambda: '"players": ["Uo"]' in party.ask(linux, "tables", "--json").stdout)


def test_closing_the_window_leaves_the_table(party, windows):
    founder = party.daifugo("Uo", party.network.machine(), "new", "--grace", 3600)
    party.wait(lambda: founder.host)
    join = ("join", "--name", "Kyo", "--json")
    party.run("Kyo", windows, *windows.python, "-c", WITH_A_WINDOW_TO_CLOSE, *join)
    party.wait(lambda: founder.last("table", "players") == ["Uo", "Kyo"])
    (party.folder / "close the window").touch()
    party.wait(lambda: founder.last("table", "players") == ["Uo"])


def test_the_doctor_finds_a_linux_table_and_nothing_wrong(party, windows):
    founder = party.daifugo("Uo", party.network.machine(), "new", "--table", "台所")
    party.wait(lambda: founder.host)
    report = party.ask(windows, "doctor")
    assert (report.returncode, report.stderr) == (0, "")
    assert f"台所 answers at {founder.last('table', 'address')}" in report.stdout
