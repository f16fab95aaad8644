"""What the network benchmarks share. Like the network tests, they need Linux and root."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.installed.lan.network import obstacle
from tests.installed.lan.players import Party


@contextmanager
def private_lan() -> Iterator[Party]:
    if why := obstacle():
        sys.exit(f"This benchmark cannot run: {why}.")
    # /tmp is often in memory, where a sync costs nothing.
    with TemporaryDirectory(dir="/var/tmp") as folder, closing(Party(Path(folder))) as party:
        yield party
