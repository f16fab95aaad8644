import asyncio
import threading
from dataclasses import replace

import pytest

from cli.app.launch import Launcher
from cli.args.arguments import Options
from daifugo.errors import Refusal
from net.api.intents import AllowHints, GetReady, MakeMove, Quit, Say
from net.api.news import HandChanged, Happened, Said, TookHint
from net.api.snapshot import Outcome
from net.node.saved import SaveSeed
from net.protocol.messages import Hello
from net.runtime.bot_thread import BotThread
from net.storage.disk import disk_full
from net.storage.schema import read_logs
from net.storage.store import Store


@pytest.fixture
def launcher(tmp_path, monkeypatch):
    monkeypatch.setenv("DAIFUGO_MDNS", "off")
    return lambda name="Uo", **options: Launcher(
        Options(name=name, home=tmp_path, pace=0, interface="127.0.0.1", **options)
    )


@pytest.fixture
async def running():
    tasks = []

    def run(session):
        tasks.append(asyncio.create_task(session.run()))
        return tasks[-1]

    yield run
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def until(session, holds):
    changed = asyncio.Event()
    unsubscribe = session.subscribe(lambda news: changed.set())
    async with asyncio.timeout(60):
        while not holds(session.snapshot):
            await changed.wait()
            changed.clear()
    unsubscribe()
    return session.snapshot


async def test_a_move_that_cannot_be_saved_is_neither_sent_nor_shown(
    launcher, running, monkeypatch
):
    kyo = await launcher("Kyo", start_at=2).new()
    hosting = running(kyo)
    await until(kyo, lambda now: now.players)
    uo = await launcher().join(kyo.address)
    running(uo)
    lead = await until(uo, lambda now: now.decision)
    uo.act(MakeMove(lead.view.legal_moves()[0], lead.decision))
    mine = await until(kyo, lambda now: now.decision)

    sent, shown, write = [], [], Store.write

    def fail_on_a_write(store, writes, summary=None):
        if store is kyo._store and writes:
            monkeypatch.setattr(kyo._endpoint, "send", lambda *message: sent.append(message))
            raise disk_full(store.path)
        write(store, writes, summary)

    monkeypatch.setattr(Store, "write", fail_on_a_write)
    kyo.subscribe(shown.append)
    kyo.act(MakeMove(mine.view.legal_moves()[0], mine.decision))
    with pytest.raises(Refusal, match="disk is full"):
        await hosting
    assert sent == shown == []
    assert kyo.snapshot == replace(mine, decision=None)
    with launcher().home.profile("Kyo").held():
        pass


async def test_each_move_is_committed_on_disk_before_it_is_shown(launcher):
    session = await launcher(autoplay=True, rounds=1, level="easy").solo()
    lengths = []

    def note(news):
        if any(isinstance(item, Happened) for item in news):
            ((_, entries),) = read_logs(session._store.path)
            lengths.append((len(entries), session.node.replica.machine.applied))

    session.subscribe(note)
    assert (await session.run()).outcome is Outcome.FINISHED
    assert len(lengths) > 20
    assert all(on_disk >= shown for on_disk, shown in lengths)


async def test_a_subscriber_may_act_and_all_hear_the_news_in_one_order(launcher, running):
    session = await launcher().solo()
    ending, heard = running(session), []
    await until(session, lambda now: now.decision)
    session.subscribe(lambda news: Said("Uo", "one") in news and session.act(Say("two")))
    session.subscribe(heard.extend)
    session.act(Say("one"))
    session.act(Quit())
    assert (await ending).outcome is Outcome.KEPT
    assert heard == [Said("Uo", "one"), Said("Uo", "two")]


async def test_a_fault_in_a_front_end_ends_the_session_and_is_not_swallowed(launcher):
    session = await launcher().solo()
    session.subscribe(lambda news: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await session.run()


async def test_a_hint_is_legal_and_is_withheld_once_the_turn_has_gone(launcher, running):
    session = await launcher().solo()
    assert await session.hint() is None
    running(session)
    turn = await until(session, lambda now: now.decision)
    move = (await session.hint()).move
    turn.view.preview(move)
    late = asyncio.create_task(session.hint())
    await asyncio.sleep(0)
    session.act(MakeMove(move, turn.decision))
    assert await late is None


async def test_a_search_runs_off_the_loop_and_stops_when_told(monkeypatch):
    polled = threading.Event()

    class Endless:
        def __init__(self, level, seed, stop):
            self.stop = stop

        def choose(self, view):
            while not self.stop():
                polled.set()
            return threading.current_thread()

    monkeypatch.setattr("net.runtime.bot_thread.Bot", Endless)
    monkeypatch.setattr("net.runtime.bot_thread.LONGEST_SEARCH", 600)
    thinker = BotThread()
    search = asyncio.create_task(thinker.choose("hard", 1, None))
    assert await asyncio.to_thread(polled.wait, 60)
    assert not search.done()
    thinker.close()
    assert await asyncio.wait_for(search, 60) is not threading.current_thread()


class SlowDisk:
    """Holds every write of one store until it is let go."""

    def __init__(self, session, monkeypatch):
        self.free, self.error, write = threading.Event(), None, session._store.write

        def write_slowly(*what):
            assert self.free.wait(60)
            if self.error:
                raise self.error
            write(*what)

        monkeypatch.setattr(session._store, "write", write_slowly)


async def a_move_on_a_slow_disk(session, monkeypatch):
    turn = await until(session, lambda now: now.decision)
    disk, heard = SlowDisk(session, monkeypatch), []
    session.subscribe(heard.extend)
    session.act(MakeMove(turn.view.legal_moves()[0], turn.decision))
    session.act(Say("meanwhile"))
    for _ in range(20):
        await asyncio.sleep(0)
    assert heard == [] and session.snapshot == replace(turn, decision=None)
    return turn, disk, heard


async def test_a_slow_disk_holds_up_the_move_but_not_the_event_loop(launcher, running, monkeypatch):
    session = await launcher().solo()
    running(session)
    turn, disk, heard = await a_move_on_a_slow_disk(session, monkeypatch)
    disk.free.set()
    shown = await until(session, lambda now: Said("Uo", "meanwhile") in heard)
    assert len(shown.history) > len(turn.history)


async def test_a_slow_write_from_before_a_move_does_not_open_the_turn_again(
    launcher, running, monkeypatch
):
    session = await launcher().solo()
    running(session)
    turn = await until(session, lambda now: now.decision)
    disk, shown = SlowDisk(session, monkeypatch), []
    session.subscribe(lambda news: shown.append(session.snapshot.decision))
    session.node._effects.writes.append(SaveSeed(99, 0, bytes(32)))
    session.act(Say("first"))
    session.act(MakeMove(turn.view.legal_moves()[0], turn.decision))
    disk.free.set()
    await until(session, lambda now: len(now.history) > len(turn.history))
    assert shown and turn.decision not in shown


async def test_a_write_that_fails_slowly_ends_the_session_too(launcher, running, monkeypatch):
    session = await launcher().solo()
    ending = running(session)
    _, disk, heard = await a_move_on_a_slow_disk(session, monkeypatch)
    disk.error = disk_full(session._store.path)
    disk.free.set()
    with pytest.raises(Refusal, match="disk is full"):
        await ending
    assert heard == []


async def test_a_link_that_came_during_a_slow_write_opens_with_a_hello(
    launcher, running, monkeypatch
):
    kyo = await launcher("Kyo", start_at=2).new()
    running(kyo)
    await until(kyo, lambda now: now.players)
    uo = await launcher().join(kyo.address)
    running(uo)
    lead = await until(uo, lambda now: now.decision)
    uo.act(MakeMove(lead.view.legal_moves()[0], lead.decision))
    _, disk, _ = await a_move_on_a_slow_disk(kyo, monkeypatch)

    first, (peer,) = asyncio.Future(), kyo.node.replica.wanted
    monkeypatch.setattr(kyo._endpoint, "send", lambda _, it: first.done() or first.set_result(it))
    listener = kyo._endpoint._listener
    listener.link_down(peer)
    listener.link_up(peer)
    disk.free.set()
    assert isinstance(await asyncio.wait_for(first, 60), Hello)


async def test_messages_that_come_in_one_turn_of_the_loop_are_flushed_together(
    launcher, monkeypatch
):
    session, flushes = await launcher().new(), []
    monkeypatch.setattr(session, "_flush", lambda: flushes.append(None))
    monkeypatch.setattr(session.node, "receive", lambda *message: None)
    for _ in range(3):
        session._endpoint._listener.receive(bytes(32), None)
    assert not flushes
    await asyncio.sleep(0)
    assert len(flushes) == 1
    await session.close()


async def test_a_guest_hears_only_their_own_hand_and_is_there_again_after_a_restart(
    launcher, running
):
    session = await launcher().new()
    ending, ours, theirs = running(session), [], []
    await until(session, lambda now: now.players)
    number = session.add_guest("Rin")
    guest = session.guest(number)
    session.subscribe(ours.extend)
    guest.subscribe(theirs.extend)
    await until(guest, lambda now: len(now.players) == 2)
    guest.act(GetReady())
    hand = (await until(guest, lambda now: now.view)).view.hand
    assert [it.cards for it in theirs if isinstance(it, HandChanged)] == [hand]
    assert HandChanged(hand) not in ours and session.snapshot.view.hand != hand
    assert session.guest(number + 1).snapshot.ending
    ending.cancel()
    await session.wait_closed()

    again = await launcher().resume(launcher().history()[0])
    running(again)
    await until(again, lambda now: now.view)
    assert again.guests == (number,)
    assert (await until(again.guest(number), lambda now: now.view)).view.hand == hand


async def test_a_hint_is_told_to_the_table_and_refused_where_hints_are_off(launcher, running):
    session, heard = await launcher().solo(), []
    running(session)
    session.subscribe(heard.extend)
    await until(session, lambda now: now.decision)
    await session.hint()
    session.act(AllowHints(False))
    await until(session, lambda now: not now.settings.hints)
    with pytest.raises(Refusal, match="Hints are off"):
        await session.hint()
    assert heard.count(TookHint("Uo")) == 1
