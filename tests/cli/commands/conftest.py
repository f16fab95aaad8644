from functools import cache

import pytest

from net.wire import crypto

REMEMBERED = {it: cache(getattr(crypto, it)) for it in ("verify", "is_point", "multiply", "add")}


@pytest.fixture(autouse=True)
def each_curve_operation_once(monkeypatch):
    """The commands check the same fixtures' signatures and proofs, and these functions are pure."""
    for name, function in REMEMBERED.items():
        monkeypatch.setattr(crypto, name, function)
