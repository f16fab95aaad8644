"""The asyncio shell around a node: one timer, and effects carried out in the order that is safe."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from functools import partial
from math import inf
from typing import TYPE_CHECKING

from msgspec.structs import replace

from daifugo.bots.bot import Bot
from daifugo.engine.view import View
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.api.intents import Intent, MakeMove
from net.api.news import News, Notice
from net.api.snapshot import Decision, Ending, Snapshot
from net.api.summary import Summary
from net.node.effects import BotRequest, Effects, Urgency
from net.node.jobs import Job
from net.node.node import Node
from net.protocol.messages import Message
from net.runtime.bot_thread import BotThread, is_quick
from net.runtime.disk_thread import DiskThread
from net.runtime.job_thread import JobThread
from net.runtime.summarising import summarise
from net.storage.schema import KnownAddresses
from net.storage.store import Store
from net.table.state import Table
from net.wire.identity import Identity, NodeKey

if TYPE_CHECKING:
    from daifugo.coach.hints import Hint
    from daifugo.coach.review import RoundReview
    from net.lan.address import Contacts
    from net.lan.endpoint import LanEndpoint
    from net.records.verification import PlayedRound

Subscriber = Callable[[Sequence[News]], None]


class Session:
    """One person at one table. Nothing is stored, sent or shown until `run` is awaited."""

    now = staticmethod(time.monotonic)

    def __init__(
        self, node: Node, match: bytes, store: Store, held: AsyncExitStack, *, autoplay: bool
    ) -> None:
        """`held` is let go when the session ends."""
        self.autoplay = autoplay
        self.snapshot: Snapshot = node.snapshot()
        """Never ahead of the entries that are on disk."""
        self.node, self._match, self._store, self._held = node, match, store, held
        self._loop = asyncio.get_running_loop()
        self._endpoint: LanEndpoint | None = None
        self._disk_thread = DiskThread()
        held.callback(self._disk_thread.close)
        self._job_thread = JobThread(self._finish)
        self._bot_thread = BotThread(node.options.bots, self._notice, self._job_thread.busy)
        self._shown_table = node.table
        self._searches: set[asyncio.Task[None]] = set()
        self._subscribers: list[Subscriber] = []
        self._ending: asyncio.Future[Ending] = self._loop.create_future()
        self._fatal = _Fatal(self._ending)
        self._closed = asyncio.Event()
        self._timer: asyncio.Handle | None = None
        self._timer_at = inf
        self._started = self._flush_due = False
        self._batch: Effects | None = None
        """What is being saved or carried out. Meanwhile the node listens, and is not flushed."""
        self._summarised: Snapshot | None = None
        self._answered: Decision | None = None

    async def connect(
        self, identity: Identity, interface: str | None, port: int | None, contacts: "Contacts"
    ) -> None:
        """Go on the LAN, knowing these nodes and the stored ones. Without this, it is solo."""
        from net.lan.address import Address
        from net.lan.endpoint import LanEndpoint

        stored = self._store.known_addresses
        known = {key: tuple(map(Address._make, places)) for key, places in stored.peers}
        endpoint = LanEndpoint(identity, self._match, _EndpointEvents(self))
        await endpoint.open(
            interface=interface, port=port, last_port=stored.port, contacts={**known, **contacts}
        )
        self._endpoint = endpoint
        self._held.push_async_callback(endpoint.close)

    @property
    def address(self) -> str | None:
        return None if self._endpoint is None else str(self._endpoint.address)

    @property
    def running(self) -> bool:
        return self._started and not self._closed.is_set()

    def subscribe(self, subscriber: Subscriber) -> Callable[[], None]:
        """Be called after each batch that has news or changes the snapshot. Returns the undoing."""
        self._subscribers.append(subscriber)
        return lambda: self._subscribers.remove(subscriber)

    def act(self, intent: Intent) -> None:
        """Raises `Refusal`."""
        if self._ending.done():
            return
        self.node.act(intent, self.now())
        self._flush()
        if isinstance(intent, MakeMove):
            self._answered = intent.decision
            self._take(self.snapshot)

    async def hint(self) -> "Hint | None":
        """What the best bot would do, and why, unless the turn goes by before it can say."""
        asked = self.snapshot
        if asked.decision is None or asked.view is None or self._ending.done():
            return None
        hint = await self._bot_thread.hint(asked.view)
        return hint if self.snapshot.decision == asked.decision else None

    async def review(self, view: View) -> "RoundReview":
        return await self._bot_thread.review(view)

    def last_round(self) -> "PlayedRound | None":
        """The round that closed last. It can still be had after the session has ended."""
        from net.records.verification import last_round_of

        return last_round_of(self._shown_table)

    async def run(self) -> Ending:
        """Until the node ends. Raises `DiskError`, having sent nothing that was not saved."""
        self._started = True
        try:
            self._flush()
            return await self._ending
        finally:
            await self.close()

    async def close(self) -> None:
        """Stop as a power cut would, without a word to the table. `Quit` is the polite way."""
        self._ending.cancel()
        if self._timer is not None:
            self._timer.cancel()
        for search in self._searches:
            search.cancel()
        self._bot_thread.close()
        self._job_thread.close()
        try:
            await self._held.aclose()
        finally:
            self._closed.set()

    async def wait_closed(self) -> None:
        await self._closed.wait()

    def _feed(self, give: Callable[..., None], *values: object) -> None:
        """Tell the node something. Whatever comes in one turn of the loop is saved together."""
        if self._ending.done():
            return
        with self._fatal:
            give(*values, self.now())
        self._flush_soon()

    def _receive(self, peer: NodeKey, message: Message) -> None:
        """Like `_feed`, but a move does not wait for the end of the turn, unless more has come."""
        if self._ending.done():
            return
        with self._fatal:
            urgency, endpoint = self.node.receive(peer, message, self.now()), self._endpoint
            if urgency is Urgency.HIGH and endpoint and not endpoint.has_unread(peer):
                self._flush()
            elif urgency is not Urgency.NONE:
                self._flush_soon()

    def _flush_soon(self) -> None:
        if not self._flush_due:
            self._flush_due = True
            self._loop.call_soon(self._flush)

    def _flush(self) -> None:
        self._flush_due = self._batch is not None
        if self._flush_due or not self._started or self._ending.done():
            return
        with self._fatal:
            self._batch = effects = self.node.flush()
            if self._endpoint is not None:  # A host's appends need not wait for its own disk.
                for peer, message in effects.take_early_sends():
                    self._endpoint.send(peer, message)
            for job in effects.jobs:
                self._job_thread.start(job)
            snapshot = self.node.snapshot()
            summary = self._summary(snapshot, effects)
            then = partial(self._saved, effects, snapshot, self.node.table)
            if effects.writes or summary:
                self._disk_thread.save(partial(self._store.write, effects.writes, summary), then)
            else:
                then(None)

    def _saved(
        self, effects: Effects, snapshot: Snapshot, table: Table, error: Exception | None
    ) -> None:
        self._fatal.report(error)
        if self._ending.done():
            return
        self._shown_table = table
        with self._fatal:
            self._carry_out(effects, snapshot)
        self._batch = None
        if self._flush_due:
            self._loop.call_soon(self._flush)

    def _carry_out(self, effects: Effects, snapshot: Snapshot) -> None:
        changed = self._take(snapshot)
        if self._endpoint is not None:
            self._send(self._endpoint, effects)
        for request in effects.bot_requests:
            self._ask_bot(request)
        if changed or effects.news:
            for subscriber in tuple(self._subscribers):
                subscriber(effects.news)
        if snapshot.ending is not None:
            self._ending.set_result(snapshot.ending)
            return
        self.node.look_ahead()
        self._set_timer(self.node.deadline)

    def _take(self, snapshot: Snapshot) -> bool:
        """Returns whether it is new. A turn that was answered is closed, however slow the disk."""
        if snapshot.decision is not None and snapshot.decision == self._answered:
            snapshot = snapshot.replace(decision=None)
        before, self.snapshot = self.snapshot, snapshot
        return snapshot is not before

    def _set_timer(self, at: float) -> None:
        """One that fires too early does no harm, so it is never put off."""
        if at < self._timer_at:
            if self._timer is not None:
                self._timer.cancel()
            self._timer_at = at
            self._timer = self._loop.call_later(min(at - self.now(), 3600), self._on_timer)

    def _on_timer(self) -> None:
        self._timer_at = inf
        self._feed(self.node.tick)

    def _summary(self, snapshot: Snapshot, effects: Effects) -> Summary | None:
        """None if the stored one still holds."""
        last, self._summarised = self._summarised, snapshot
        # The node lists the players afresh for any change but a move.
        if last and last.players is snapshot.players != () and effects.side_matches is None:
            return None
        before, solo = self._store.summary, self._endpoint is None
        summary = summarise(snapshot, before, self._match, solo, effects.side_matches)
        return summary and replace(summary, when=time.time())

    def _remember(self, known_addresses: KnownAddresses) -> None:
        self._disk_thread.save(partial(self._store.remember, known_addresses), self._fatal.report)

    def _link_down(self, peer: NodeKey) -> None:
        if self._batch is not None:
            self._batch.forget(peer)
        self._feed(self.node.link_down, peer)

    def _send(self, endpoint: "LanEndpoint", effects: Effects) -> None:
        for peer, message in effects.sends:
            endpoint.send(peer, message)
        for peer in effects.drops:
            endpoint.drop(peer)
        if effects.wanted is not None:
            endpoint.want(effects.wanted)
            if self.snapshot.settings is not None and self.snapshot.ending is None:
                endpoint.announce()

    def _finish(self, job: Job, result: object, error: BaseException | None) -> None:
        self._fatal.report(error)
        self._feed(self.node.finish, job, result)

    def _notice(self, text: Phrase) -> None:
        for subscriber in tuple(self._subscribers):
            subscriber([Notice(text)])

    def _ask_bot(self, request: BotRequest) -> None:
        if is_quick(request.level):
            move = Bot(request.level, request.seed).choose(request.view)
            self._loop.call_soon(self._feed, self.node.decide, request.decision, move)
        else:
            search = self._loop.create_task(self._search(request))
            self._searches.add(search)
            search.add_done_callback(self._searches.discard)

    async def _search(self, request: BotRequest) -> None:
        with self._fatal:
            move = await self._bot_thread.choose(request.level, request.seed, request.view)
            self._feed(self.node.decide, request.decision, move)


class _Fatal:
    """An error inside this ends the session, and is raised from `run`."""

    def __init__(self, ending: asyncio.Future[Ending]) -> None:
        self._ending = ending

    def report(self, error: BaseException | None) -> None:
        if isinstance(error, Exception) and not self._ending.done():
            self._ending.set_exception(error)

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if error is not None:
            self.report(error)
        return isinstance(error, Exception)


class _EndpointEvents:
    """The session as its LAN endpoint sees it."""

    def __init__(self, session: Session) -> None:
        self._session, self.node = session, session.node

    def link_up(self, peer: NodeKey) -> None:
        self._session._feed(self.node.link_up, peer)

    def link_down(self, peer: NodeKey) -> None:
        self._session._link_down(peer)

    def receive(self, peer: NodeKey, message: Message) -> None:
        self._session._receive(peer, message)

    def remember(self, port: int, contacts: "Contacts") -> None:
        peers = tuple((key, tuple((*at,) for at in places)) for key, places in contacts.items())
        self._session._remember(KnownAddresses(port, peers))

    def key_in_use(self, refusal: Refusal) -> None:
        self._session._fatal.report(refusal)

    def notice(self, text: Phrase) -> None:
        self._session._notice(text)

    def snapshot(self) -> Snapshot:
        return self._session.snapshot
