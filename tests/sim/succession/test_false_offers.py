"""Nobody is drawn to another table by a peer's word, or made to store what a stranger sends."""

import pytest
from msgspec.structs import replace

from net.api.intents import Finish
from net.protocol.messages import Fetch, Fetched, Hello, Status
from tests.sim.cheats import found_successor, with_heritage, with_standing
from tests.sim.machine import Machine
from tests.sim.succession.scenes import carry_on, into_round, is_paused, together


def test_a_false_status_and_a_hello_move_nobody(world):
    *honest, cheat = into_round(world, world.table_of(3, bots=1), 1)
    for machine in honest:
        cheat.send(machine.key, Status(3, bytes(32), False, ()))
    world.run(0.5)
    found_successor(cheat, with_standing(scores=((cheat.name, 99),)))
    world.until(lambda: honest[0].table.played == 1)
    assert [len(it.disk.lineage) for it in honest] == [1, 1]


def test_a_true_successor_does_not_draw_people_from_a_table_that_goes_on(world):
    *honest, cheat = into_round(world, world.table_of(3, bots=1, grace=30.0), 1)
    found_successor(cheat)
    world.until(lambda: cheat.table.played == 1)
    assert [len(it.disk.lineage) for it in honest] == [1, 1]


def banning(victim, act):
    people = act.heritage.people
    return tuple(replace(it, role="banned") if it.node == victim.key else it for it in people)


FORGERIES = {
    "nothing": lambda _, act: act,
    "scores": lambda _, act: with_standing(scores=(("Kyo", 99),))(act),
    "a ban": lambda victim, act: with_heritage(people=banning(victim, act))(act),
    "the rounds": lambda _, act: with_standing(played=0)(act),
    "the settings": lambda _, act: replace(act, settings=replace(act.settings, bots=5)),
    "the index": lambda _, act: with_heritage(index=10**6)(act),
    "the end": lambda _, act: with_standing(last_round=True)(act),
}


@pytest.mark.parametrize("what", FORGERIES)
def test_a_paused_table_follows_a_successor_only_if_it_has_forged_nothing(world, what):
    victim, cheat = into_round(world, world.table_of(2, bots=2), 2)
    found_successor(cheat, lambda act: FORGERIES[what](victim, act))
    world.run(5)
    assert len(victim.disk.lineage) == (2 if what == "nothing" else 1)


def test_a_spectator_cannot_lead_a_paused_table_away(world):
    tohru, kyo = into_round(world, world.table_of(2, bots=2), 1)
    options = world.machines[0].player_options
    spectator = world.add(player_options=type(options)(watch=True)).start()
    world.until(lambda: spectator.key in spectator.table.machines)
    kyo.kill()
    world.until(lambda: is_paused(tohru))
    found_successor(spectator)
    world.run(5)
    assert len(tohru.disk.lineage) == 1


class Stranger(Machine):
    """Says what the test gives it to say, and keeps what it hears."""

    def call(self, method, *arguments, **_):
        if method == "receive":
            self.news.append(arguments[1])


def stranger_at(world, machine):
    stranger = world.add(kind=Stranger).start()
    world.until(lambda: machine.key in stranger.links)
    return stranger


@pytest.mark.parametrize("private", [False, True])
def test_only_those_who_are_let_in_can_fetch_the_log(world, private):
    (tohru,) = world.table_of(1, bots=3, private=private)
    stranger = stranger_at(world, tohru)
    stranger.send(tohru.key, Hello(()))
    stranger.send(tohru.key, Fetch(tohru.table.id, 0))
    world.until(lambda: stranger.heard(Fetched))
    assert bool(stranger.heard(Fetched)[0].entries) is not private


def test_a_strangers_hellos_and_pages_leave_nothing_behind(world):
    tohru, kyo = into_round(world, world.table_of(2, bots=2), 1)
    tail = tuple(kyo.disk.entries[-3:])
    kyo.kill()
    world.until(lambda: is_paused(tohru))
    stranger, before = stranger_at(world, tohru), tohru.disk.copy()
    for number in range(50):
        other = number.to_bytes(16)
        stranger.send(tohru.key, Hello((tohru.table.id, other)))
        stranger.send(tohru.key, Fetched(other, 0, tail))
        stranger.send(tohru.key, Fetch(other, 0))
        world.run(0.1)
    assert tohru.disk == before and not stranger.heard(Fetch)
    assert not tohru.node._succession._others._replicas


def test_a_peer_that_never_answers_does_not_hold_up_carrying_on(world):
    tohru, kyo, uo, hanajima = into_round(world, world.table_of(4), 1)
    kyo.send = lambda peer, it: isinstance(it, Fetched) or Machine.send(kyo, peer, it)
    uo.kill()
    hanajima.kill()
    lineage = carry_on(world, tohru)
    assert together(world, [tohru, kyo]) == lineage


def test_one_of_two_cannot_reopen_a_finished_match(world):
    victim, cheat = into_round(world, world.table_of(2, bots=2), 1)
    victim.act(Finish())
    world.until(lambda: victim.ending and cheat.ending)
    cheat.start()
    found_successor(cheat, with_standing(over=False, last_round=False))
    world.until(lambda: cheat.table.played == 2)
    victim.start()
    world.until(lambda: victim.ending)
    assert len(victim.disk.lineage) == 1
