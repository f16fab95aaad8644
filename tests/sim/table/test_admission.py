"""Who knocks, who is let in, and on whose word a node is turned away."""

from collections import Counter
from dataclasses import replace

import pytest

from net.api.intents import GetReady, Kick, LetIn, Quit
from net.api.snapshot import Request
from net.protocol.messages import Denied
from tests.sim.table.scenes import BY_HAND, in_mid_round


def test_a_stranger_cannot_tell_a_paused_player_that_they_are_banned(world):
    tohru, kyo = in_mid_round(world, 2, BY_HAND)
    kyo.kill()
    stranger = world.add().start()
    world.until(lambda: stranger.key in tohru.node.replica.links)
    stranger.send(tohru.key, Denied(banned=True))
    world.run(10)
    assert tohru.ending is None and tohru.snapshot.wait.paused


@pytest.mark.parametrize("wish", ["sit", "watch"])
def test_once_a_persons_table_has_started_a_newcomer_knocks_and_a_player_just_comes_back(
    world, wish
):
    tohru, kyo = in_mid_round(world, 2, BY_HAND, attended=True)
    kyo.act(Quit())
    world.until(lambda: kyo.ending)
    uo = world.add(player_options=replace(BY_HAND, watch=wish == "watch")).start()
    kyo.start()
    world.until(lambda: kyo.who in tohru.table.seated and kyo.snapshot.knocking)
    assert tohru.snapshot.knocking == (Request("Uo", wish),) and not uo.disk.entries
    kyo.act(LetIn("Uo"))
    world.until(lambda: tohru.table.is_present(uo.who))
    assert (uo.who in tohru.table.seated) == (wish == "sit")


@pytest.mark.parametrize("private", [False, True])
def test_someone_who_was_kicked_has_to_knock_and_reads_nothing_meanwhile(world, private):
    tohru, kyo, uo = world.table_of(3, BY_HAND, start_at=None, private=private)
    if private:
        world.until(lambda: len(tohru.snapshot.knocking) == 2)
        tohru.act(LetIn("Kyo"))
        tohru.act(LetIn("Uo"))
    world.until(lambda: all(len(it.table.voters) == 3 for it in (tohru, kyo, uo)))
    tohru.act(Kick("Uo"))
    kyo.act(Kick("Uo"))
    world.until(lambda: uo.ending)
    tohru.act(GetReady())
    uo.start()
    world.until(lambda: tohru.snapshot.knocking and tohru.snapshot.view)
    assert not tohru.table.is_present(uo.who) and uo.table.deal is None
    tohru.act(LetIn("Uo"))
    world.until(lambda: uo.who in tohru.table.seated)


def test_a_joiners_own_bots_wait_for_the_steward_and_leave_the_founders_hand_unknown(world):
    (tohru,) = world.table_of(1, BY_HAND, start_at=None, attended=True)
    spy = world.add(player_options=replace(BY_HAND, bots=("spy:look", "spy:look"))).start()
    world.until(lambda: tohru.snapshot.knocking == (Request("Kyo", "bots"),))
    assert not tohru.table.bots
    tohru.act(LetIn("Kyo"))
    world.until(lambda: tohru.table.bots)
    assert [it.owner for it in tohru.snapshot.players if it.level == "own"] == ["Kyo", "Kyo"]
    tohru.act(GetReady())
    world.until(lambda: tohru.table.deal)
    assert Counter(tohru.table.deal.runners) == {spy.key: 3, tohru.key: 2}
