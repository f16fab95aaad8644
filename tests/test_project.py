"""The checkout as a newcomer meets it: `run.py`, and the links in the docs."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import run

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def test_an_older_python_is_told_what_it_needs():
    pretend = "import runpy, sys; sys.version_info = (3, 10, 0); runpy.run_path('run.py')"
    done = subprocess.run([sys.executable, "-c", pretend], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 1 and done.stderr.startswith("Daifugo needs Python 3.11 or newer")


def test_it_sets_up_once_and_again_only_for_the_test_tools(tmp_path, monkeypatch):
    installs = []

    def call(command, **_):
        installs.extend(command[-1:] if "install" in command else [])
        return 0

    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run.subprocess, "call", call)
    for extra in ("", "", "[dev]", "", "[dev]"):
        run.set_up(extra)
    assert installs == [".", ".[dev]"]


def test_any_check_that_fails_fails_the_test_command(monkeypatch):
    monkeypatch.setattr(run, "set_up", lambda extra: None)
    monkeypatch.setattr(run.subprocess, "call", lambda command, cwd: command[0].endswith("mypy"))
    assert run.main(["test"]) == 1


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_in_the_docs_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
