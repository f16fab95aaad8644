import logging
import sys
from pathlib import Path

import pytest

from cli.main import LARGEST_LOG, logging_to


@pytest.fixture
def faulty(monkeypatch):
    monkeypatch.setattr("cli.commands.history.run", lambda options: 1 / 0)


def test_a_fault_of_ours_goes_to_a_private_file_whose_path_is_printed(daifugo, home, faulty):
    log = Path(daifugo("history").refused().rpartition(": ")[2])
    assert log == home / "daifugo.log"
    assert "ZeroDivisionError" in log.read_text()
    assert sys.platform == "win32" or log.stat().st_mode & 0o777 == 0o600


def test_a_log_that_cannot_be_written_still_leaves_one_line(daifugo, home, faulty):
    (home / "daifugo.log").mkdir(parents=True)
    assert "a fault of its own" in daifugo("history").refused()


def test_a_full_log_is_kept_once_under_its_old_name(tmp_path):
    with logging_to(tmp_path) as path:
        assert not path.exists()
        for letter in "abc":
            logging.warning(letter * (LARGEST_LOG * 2 // 3))
    ends = {file.name: file.read_text()[-2] for file in tmp_path.iterdir()}
    assert ends == {"daifugo.old.log": "b", "daifugo.log": "c"}
