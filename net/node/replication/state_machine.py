"""Raft's state machine: applies committed entries to the table, in order."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from daifugo.errors import Refusal, RulesError
from daifugo.phrase import Phrase
from net.api.news import News
from net.node.jobs import Jobs, Unfinished
from net.raft.entries import Chain
from net.table.fold import fold, is_improper
from net.table.state import Table
from net.wire.codec import Malformed
from net.wire.identity import NodeKey

APPLY_AT_ONCE = 32


class Applied(NamedTuple):
    at: int
    """The entry's index."""
    before: Table
    after: Table
    news: list[News]


class StateMachine:
    def __init__(self, me: NodeKey, chain: Chain, table: Table, jobs: Jobs) -> None:
        """The table is as of the chain's base."""
        self.table = table
        self.applied = chain.base
        self.blocked = False
        """The next entry waits for a job: the check of a proof."""
        self.unknown_rules: Phrase | None = None
        self.cheat: NodeKey | None = None
        """The signer of the next entry, if it is one that no honest host would have made."""
        self._me = me
        self._chain = chain
        self._jobs = jobs

    def apply(self, commit: int) -> Iterator[Applied]:
        """Apply some entries. A slow one is the last, so that keys get their turn."""
        self.blocked = False
        for index in range(self.applied + 1, min(self.applied + APPLY_AT_ONCE, commit) + 1):
            before, entry = self.table, self._chain[index]
            if is_improper(before, entry, self._chain):
                self.cheat = entry.host
                return
            try:
                self.table, news = fold(before, entry, self._check)
            except Unfinished:
                self.blocked = True
                return
            except RulesError as error:
                # A later release may know these rules, and would not pass the entry over.
                self.applied, self.unknown_rules = index, error.reason
                return
            except (Refusal, Malformed):
                self.applied = index  # Every node passes over the same entries.
                continue
            self.applied = index
            yield Applied(index, before, self.table, news)
            if _was_slow(before, self.table):
                return

    def _check(self, prover: NodeKey, holds: Callable[..., bool], *arguments: object) -> bool:
        return prover == self._me or self._jobs.result(holds, *arguments)


def _was_slow(before: Table, after: Table) -> bool:
    """Whether the entry brought a deck to check, a seed to open or a round to audit."""
    old, new = before.dealing, after.dealing
    new_deck = old is not None and new is not None and old.decks is not new.decks
    return new_deck or before.last_deal is not after.last_deal
