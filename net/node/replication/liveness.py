"""Which peers can be heard, and whether a table that has no host is really paused."""

from collections.abc import Callable

from net.wire.identity import NodeKey

STATUS_EVERY = 1.0
AUDIBLE_FOR = 1.6
PAUSE_AFTER = 2.0
"""Longer without a host than an election takes, when the links to most voters have closed."""
PAUSE_AFTER_STALL = 7.0
"""The same while those links are open. It outlasts a stall of 3 s and TCP's wait to send again."""


class Liveness:
    def __init__(self, now: float) -> None:
        self.links: list[NodeKey] = []
        self.heard_at: dict[NodeKey, float] = {}
        self.status_due: dict[NodeKey, float] = {}
        self.hostless_since: float | None = now
        self._status_at: dict[NodeKey, float] = {}
        self._paused = False

    def link_up(self, peer: NodeKey, now: float) -> None:
        self.links.append(peer)
        self.heard_at[peer] = now

    def link_down(self, peer: NodeKey, now: float) -> None:
        self.links.remove(peer)
        del self.heard_at[peer]
        self._status_at.pop(peer, None)
        if peer in self.status_due:
            self.status_due[peer] = min(self.status_due[peer], now)

    def keep_only(self, known: Callable[[NodeKey], bool]) -> None:
        self.status_due = {peer: at for peer, at in self.status_due.items() if known(peer)}

    def hear(self, peer: NodeKey, now: float) -> None:
        self.heard_at[peer] = now

    def hear_status(self, peer: NodeKey, can_play: bool, now: float) -> float:
        """Returns how late it is, going by the last one."""
        if can_play:
            self.status_due[peer] = now + 1.25 * STATUS_EVERY
        last, self._status_at[peer] = self._status_at.get(peer, now), now
        return now - last - STATUS_EVERY

    def note_host(self, host: NodeKey | None, now: float) -> bool:
        """Returns whether the table has just gained its host or lost it."""
        if changed := (host is None) != (self.hostless_since is not None):
            self.hostless_since, self._paused = None if host else now, False
        return changed

    def restart(self, now: float) -> None:
        """The time so far says nothing of the table: the node slept, or is fetching the log."""
        self._status_at.clear()
        if self.hostless_since is not None:
            self.hostless_since, self._paused = now, False

    def audible(self, now: float) -> frozenset[NodeKey]:
        return frozenset(it for it in self.links if now - self.heard_at[it] < AUDIBLE_FOR)

    def hostless_for(self, now: float) -> float:
        return 0.0 if self.hostless_since is None else now - self.hostless_since

    def paused(self, linked_to_most: bool, now: float) -> bool:
        """A pause lasts until there is a host, so that its choices do not come and go."""
        if self.hostless_for(now) >= (PAUSE_AFTER_STALL if linked_to_most else PAUSE_AFTER):
            self._paused = True
        return self._paused
