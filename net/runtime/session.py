"""The asyncio shell around a node: one timer, and effects carried out in the order that is safe."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from functools import partial
from math import inf
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from msgspec.structs import replace

from daifugo.bots.bot import Bot
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.api.intents import Intent
from net.api.news import Notice
from net.api.snapshot import Ending, Snapshot
from net.api.summary import Summary
from net.node.effects import BotRequest, Effects
from net.node.jobs import Job
from net.node.node import Node
from net.protocol.messages import Message
from net.runtime.bot_thread import BotThread, is_quick
from net.runtime.participant import Participant
from net.runtime.summarising import summarise
from net.storage.schema import KnownAddresses
from net.storage.store import Store
from net.table.state import Table
from net.wire.identity import Identity, NodeKey

if TYPE_CHECKING:
    from net.lan.address import Contacts
    from net.lan.endpoint import LanEndpoint
    from net.records.verification import PlayedRound


class Session(Participant):
    """One machine at one table, as its owner sees it.

    Nothing is stored, sent or shown until `run` is awaited.
    """

    def __init__(
        self, node: Node, match: bytes, store: Store, held: AsyncExitStack, *, autoplay: bool
    ) -> None:
        """`held` is let go when the session ends."""
        super().__init__(self, 0, node.snapshot(), autoplay)
        self.node, self._match, self._store, self._held = node, match, store, held
        self._people: dict[int, Participant] = {0: self}
        self._loop = asyncio.get_running_loop()
        self._endpoint: LanEndpoint | None = None
        self._disk_thread = held.enter_context(ThreadPoolExecutor(1, "disk"))
        self._curve_thread = ThreadPoolExecutor(1, "curve")
        self._curve_work = Lock()
        self.bot_thread = BotThread(node.options.bots, self._notice, self._curve_work)
        self._shown_table = node.table
        self._searches: set[asyncio.Task[None]] = set()
        self._ending: asyncio.Future[Ending] = self._loop.create_future()
        self._fatal = _Fatal(self._ending)
        self._closed = asyncio.Event()
        self._timer: asyncio.Handle | None = None
        self._timer_at = inf
        self._started = self._flush_due = False
        self._batch: Effects | None = None
        """What is being saved or carried out. Meanwhile the node listens, and is not flushed."""
        self._summarised: Snapshot | None = None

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
    def store_path(self) -> Path:
        return self._store.path

    @property
    def running(self) -> bool:
        return self._started and not self._closed.is_set()

    # Guests.

    @property
    def guests(self) -> tuple[int, ...]:
        return self.node.guests

    def guest(self, number: int) -> Participant:
        """For a number that is no guest's, the snapshot has an `ending`."""
        if number not in self.guests:
            gone = self._people.get(number) if number else None
            return gone or Participant(self, -1, self.node.snapshot(-1), autoplay=False)
        if number not in self._people:
            self._people[number] = Participant(self, number, self.node.snapshot(number), False)
        return self._people[number]

    def add_guest(self, name: str, was: int | None = None) -> int:
        """Returns the guest's number. Raises `Refusal`."""
        number = self.node.add_guest(name, self.now(), was)
        here = (0, *self.guests)
        self._people = {k: it for k, it in self._people.items() if k in here and k != number}
        self._flush_soon()
        return number

    def hear_guest(self, number: int) -> None:
        """Call on each request from the guest's phone."""
        self._feed(self.node.hear_guest, number)

    # The shell.

    def act_for(self, guest: int, intent: Intent) -> None:
        """Raises `Refusal`."""
        if not self._ending.done():
            self.node.act(intent, self.now(), guest)
            self._flush()

    def last_round(self) -> "PlayedRound | None":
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
        self.bot_thread.close()
        self._curve_thread.shutdown(wait=False, cancel_futures=True)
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
                self._in_thread(
                    self._curve_thread,
                    partial(self._compute, job),
                    partial(self._feed, self.node.finish, job),
                )
            snapshots = {
                number: self.node.snapshot(number) for number in (*self._people, *self.guests)
            }
            summary = self._summary(snapshots[0], effects)
            then = partial(self._carry_out, effects, snapshots, self.node.table)
            if effects.writes or summary:
                write = partial(self._store.write, effects.writes, summary)
                self._in_thread(self._disk_thread, write, lambda _: then())
            else:
                then()

    def _in_thread(
        self, thread: ThreadPoolExecutor, work: Callable[[], object], then: Callable[[object], None]
    ) -> None:
        """`then` is called on the event loop with the result. An error ends the session."""

        def done(future: asyncio.Future[object]) -> None:
            with self._fatal:
                if not future.cancelled():
                    result = future.result()
                    if not self._ending.done():
                        then(result)

        self._loop.run_in_executor(thread, work).add_done_callback(done)

    def _compute(self, job: Job) -> object:
        with self._curve_work:  # The bots' thread stands still for it.
            return job.run()

    def _carry_out(self, effects: Effects, snapshots: dict[int, Snapshot], table: Table) -> None:
        """All that had to wait until the batch was on disk."""
        self._shown_table = table
        people = {number: it for number, it in self._people.items() if number in snapshots}
        changed = [number for number, it in people.items() if it.take(snapshots[number])]
        if self._endpoint is not None:
            self._send(self._endpoint, effects)
        for request in effects.bot_requests:
            self._ask_bot(request)
        for number, person in people.items():
            if (news := effects.news_for(number)) or number in changed:
                person.tell(news)
        if (ending := snapshots[0].ending) is not None:
            self._ending.set_result(ending)
            return
        self._batch = None
        self._set_timer(self.node.deadline)
        if self._flush_due:
            self._loop.call_soon(self._flush)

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
        only_a_move = last and last.round and snapshot.round and last.players == snapshot.players
        if (
            last is snapshot or (only_a_move and not snapshot.ending)
        ) and effects.side_matches is None:
            return None
        before, solo = self._store.summary, self._endpoint is None
        if (sides := effects.side_matches) is not None:
            sides = (*self._store.archived_sides, *sides)
        summary = summarise(snapshot, self.node.table, before, self._match, solo, sides)
        return summary and replace(summary, when=time.time())

    def _remember(self, known_addresses: KnownAddresses) -> None:
        write = partial(self._store.remember, known_addresses)
        self._in_thread(self._disk_thread, write, lambda _: None)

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

    def _notice(self, text: Phrase) -> None:
        self.tell([Notice(text)])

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
            move = await self.bot_thread.choose(request.level, request.seed, request.view)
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
        self._session._feed(self.node.receive, peer, message)

    def remember(self, port: int, contacts: "Contacts") -> None:
        peers = tuple((key, tuple((*at,) for at in places)) for key, places in contacts.items())
        self._session._remember(KnownAddresses(port, peers))

    def key_in_use(self, refusal: Refusal) -> None:
        self._session._fatal.report(refusal)

    def notice(self, text: Phrase) -> None:
        self._session._notice(text)

    def snapshot(self) -> Snapshot:
        return self._session.snapshot
