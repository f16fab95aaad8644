"""The tests that need no terminal, run by Windows' Python."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.installed.windows.wine import PREFIX, PYTHON

ROOT = Path(__file__).parents[3]
HALVES = (
    ("tests/installed/windows", "tests/net"),
    ("tests/cli", "tests/daifugo/bots/network"),
)
"""One for each of two cores."""
LEFT_OUT = (
    # Computation that touches nothing of the system, and would take minutes.
    "tests/net/deal",
    "tests/net/raft",
    "tests/net/records",
    "tests/net/table",
    "tests/cli/commands/test_old_formats.py",
    "tests/cli/client",
    "tests/cli/frontends/screen",
    "tests/cli/i18n/test_catalogs.py",
    "tests/cli/uecda/test_contest.py::test_whatever_our_rules_allow_the_server_accepts",
    "tests/net/lan/links/test_channel.py",
    # Thousands of sockets or file operations, each of which is slow under Wine.
    "tests/net/lan/links/test_limits.py::test_a_storm_of_announcements_makes_few_connections",
    "tests/cli/frontends/phones/test_guards.py::test_the_table_plays_on_through_idle_connections",
    "tests/net/storage/test_home.py::test_any_name_makes_a_folder_name_that_every_system_takes",
    "tests/net/storage/test_store.py::test_a_changed_byte_is_either_told_or_of_no_account",
    # Its process pool now and then hangs under Wine.
    "tests/cli/commands/test_arena.py",
)


def test_the_suite_passes_on_windows(windows):
    def python(*arguments):
        words = ("env", r"WINDOWS_SHARE=\\server\share", *windows.python, *arguments)
        how = {"cwd": ROOT, "input": b"", "capture_output": True, "timeout": 1200}
        done = subprocess.run(windows.command(*words), **how)
        print(output := (done.stdout + done.stderr).decode(errors="replace"))
        assert done.returncode == 0
        return output

    (PREFIX / "dosdevices" / "unc" / "server" / "share").mkdir(parents=True, exist_ok=True)
    # Only Windows' own pip makes daifugo.exe.
    (wheel,) = (path.relative_to(ROOT) for path in ROOT.glob("build/wheel/*.whl"))
    (pip,) = PYTHON.glob("Lib/ensurepip/_bundled/pip-*.whl")
    install = ("install", "--no-index", "--no-deps", "--no-compile", "--ignore-installed")
    python(pip / "pip", *install, "--disable-pip-version-check", wheel)

    options = ["-q", "--tb=short", "--durations=5", "-p", "no:cacheprovider"]
    options += (f"--{'deselect' if '::' in each else 'ignore'}={each}" for each in LEFT_OUT)
    with ThreadPoolExecutor() as pool:
        for report in pool.map(lambda half: python("-m", "pytest", *options, *half), HALVES):
            assert " passed" in report  # Wine can exit with 0 when its server is lost.
