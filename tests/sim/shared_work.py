"""All nodes hash, decode and fold the same bytes, so in one process once serves for all."""

from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple
from unittest import mock

from net.node.replication import state_machine
from net.node.reporting import snapshots
from net.table.state import Table
from net.wire import crypto
from net.wire.codec import Decoder


class SharedFold(NamedTuple):
    before: Table
    checks: list
    """The proofs that the fold checked. Each node still waits for a job to do the same."""
    result: object


@contextmanager
def shared_work():
    real_fold, folds = state_machine.fold, {}

    def fold(table, entry, check):
        known = folds.get(entry.hash)
        if known is None or not (known.before is table or known.before == table):
            checks = []

            def record(prover, holds, *arguments):
                checks.append((prover, holds, *arguments))
                return holds(*arguments)

            known = folds[entry.hash] = SharedFold(table, checks, real_fold(table, entry, record))
        for arguments in known.checks:
            check(*arguments)
        return known.result

    cached = lru_cache(maxsize=1024)
    decode = cached(Decoder.__call__)
    with (
        mock.patch.object(state_machine, "fold", fold),
        mock.patch.object(crypto, "digest", cached(crypto.digest)),
        mock.patch.object(snapshots, "Player", cached(snapshots.Player)),
        mock.patch.object(Decoder, "__call__", lambda self, data: decode(self, data)),
    ):
        yield
