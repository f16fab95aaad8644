import pytest

from tests.net.records.log_writer import LogWriter, quick_cards


@pytest.fixture
def cards():
    with quick_cards():
        yield


@pytest.fixture
def writer(cards):
    """A table after one round."""
    writer = LogWriter()
    writer.round()
    return writer
