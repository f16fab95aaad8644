import asyncio
import threading

import pytest

from cli.arguments import Options
from cli.launch import Launcher
from daifugo.errors import Refusal
from net.disk import disk_full
from net.intents import MakeMove, Quit, Say
from net.news import Happened, Said
from net.snapshot import Outcome
from net.store import Store
from net.storefile import read_logs
from net.thinker import Thinker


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
            monkeypatch.setattr(kyo._station, "send", lambda *message: sent.append(message))
            raise disk_full(store.path)
        write(store, writes, summary)

    monkeypatch.setattr(Store, "write", fail_on_a_write)
    kyo.subscribe(shown.append)
    kyo.act(MakeMove(mine.view.legal_moves()[0], mine.decision))
    with pytest.raises(Refusal, match="disk is full"):
        await hosting
    assert sent == shown == []
    assert kyo.snapshot is mine
    with launcher().home.locker("Kyo").held():
        pass


async def test_each_move_is_committed_on_disk_before_it_is_shown(launcher):
    session = await launcher(autoplay=True, rounds=1, level="easy").solo()
    lengths = []

    def note(news):
        if any(isinstance(item, Happened) for item in news):
            ((_, entries),) = read_logs(session._store.path)
            lengths.append((len(entries), session._node.sitting.replica.applied))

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
    move = await session.hint()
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

    monkeypatch.setattr("net.thinker.Bot", Endless)
    monkeypatch.setattr("net.thinker.LONGEST_SEARCH", 600)
    thinker = Thinker()
    search = asyncio.create_task(thinker.choose("hard", 1, None))
    assert await asyncio.to_thread(polled.wait, 60)
    assert not search.done()
    thinker.close()
    assert await asyncio.wait_for(search, 60) is not threading.current_thread()
