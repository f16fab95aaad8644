"""Ways to see a hand, or to hold the table up."""

from dataclasses import replace

import pytest
from msgspec import structs

from daifugo.errors import Refusal
from net.api.intents import Kick
from net.api.news import Closed, Dealt, Voided, Went
from net.deal.playing import has_been_led
from net.protocol.deal_acts import Gift, Shuffle, Turn
from net.protocol.member_acts import SetBots, SetTurnTimer
from net.protocol.messages import Patience, Status, Submit
from net.raft.entries import Entry, EntryBody, NoOp
from net.raft.messages import AppendEntries
from net.table.fold import fold
from net.table.founding import heritage_of
from net.table.state import Presence
from net.wire.identity import Identity
from tests.sim.cheating.forgeries import (
    FORGERIES,
    duplicate_a_card,
    say_nothing,
)
from tests.sim.cheats import Cheater, SeedCollector, cheater, found_successor
from tests.sim.world import AUTOPLAY

SLOW = replace(AUTOPLAY, pace=0.5)


def until_led(world, machine):
    world.until(lambda: machine.table.deal and has_been_led(machine.table.deal))


def every_second(world, action):
    action()
    world.after(1, every_second, world, action)


def test_a_host_that_starves_a_player_has_it_voted_away_but_gets_no_card_of_its_hand(world):
    class Starver(SeedCollector):
        victim = None

        def send(self, peer, message):
            if not (peer == self.victim and isinstance(message, AppendEntries)):
                super().send(peer, message)

    host, victim, honest, _ = world.table_of(4, SLOW, kinds={0: Starver})
    until_led(world, honest)
    host.victim = victim.key
    world.until(lambda: Went(victim.name, "away") in honest.news)
    world.until(lambda: honest.heard(Closed))
    host.victim, deal = None, honest.table.last_deal
    world.until(lambda: victim.heard(Closed))
    world.run(2)
    seat = deal.seat_of(victim.who)
    assert seat in deal.holders
    assert (deal.number, seat) not in {(it.deal, it.seat) for it in host.secrets_seen}


def test_the_steward_cannot_drop_a_deal_once_it_could_know_its_hand(world):
    steward, *_ = world.table_of(4, kinds={0: cheater(*FORGERIES["withheld unlock"])})
    world.until(lambda: steward.deal and len(steward.deal.unlocks) == 3)
    act = SetBots(steward.table.machines[steward.key].serial, 0, 1)
    with pytest.raises(Refusal, match="A round is being played"):
        fold(steward.table, *steward.entries_with(steward.signed(act)))


def test_whoever_sees_its_hand_first_and_stalls_sits_the_next_deal_out(world):
    honest, *_, cheat = world.table_of(4, kinds={3: cheater(*FORGERIES["withheld unlock"])})
    world.until(lambda: honest.heard(Dealt))
    assert len(honest.heard(Voided)) == 1 and cheat.name not in honest.table.deal.lineup.players


def test_a_silent_player_cannot_ask_the_table_to_wait_for_itself(world):
    class Mute(cheater(Shuffle, say_nothing)):
        def send(self, peer, message):
            if not (isinstance(message, Status) and self.table.deal):
                super().send(peer, message)

    *honest, cheat = world.table_of(4, kinds={3: Mute})
    every_second(world, lambda: [cheat.send(it.key, Patience(0, cheat.who, True)) for it in honest])
    world.until(lambda: honest[0].heard(Dealt), within=15)


def test_a_kicked_steward_cannot_put_off_being_overdue_by_setting_the_timer(world):
    class Staller(cheater(Turn | Gift, say_nothing)):
        def change_the_timer(self):
            if self.node and self.who in self.table.seated:
                serial = self.table.machines[self.key].serial
                command = self.signed(SetTurnTimer(serial, 0, 1.0 + serial % 2))
                self.send(self.node.replica.host, Submit(command))

    steward, *honest = world.table_of(4, kinds={0: Staller}, turn_timer=1.0)
    world.until(lambda: all(it.heard(Dealt) for it in world.machines))
    steward.sleep(3, clock_stops=False)  # So that another hosts.
    world.until(lambda: steward.running and steward.node.replica.host not in (None, steward.key))
    every_second(world, steward.change_the_timer)
    for machine in honest[:2]:
        machine.act(Kick(steward.name))
    world.until(lambda: Went(steward.name, "overdue") in honest[0].news, within=30)


def test_a_player_who_never_moves_and_always_comes_back_cannot_stop_the_round(world):
    def move_only_once(cheat, act):
        return None if has_been_led(cheat.deal) else act

    honest, *_ = world.table_of(
        4, kinds={3: cheater(Turn, move_only_once)}, turn_timer=0.5, grace=1.0
    )
    world.until(lambda: honest.heard(Closed), within=120)


def test_a_host_that_is_banned_and_holds_on_is_replaced(world):
    class Clinger(cheater(Shuffle, duplicate_a_card)):
        def flush(self):
            if self.table.status(self.key) is Presence.BANNED:
                self.node.replica._hosting.reconfigure = lambda *_: None
                self.node._ending = lambda *_: None
                self.node._submit_owed = lambda *_: None
                self.node.replica._hosting.order_next = lambda table, now: (
                    self.node.replica._hosting.proposals.take(table)
                )
            super().flush()

    _, honest, *_ = world.table_of(4, kinds={0: Clinger})
    world.until(lambda: honest.heard(Voided))
    world.until(lambda: honest.heard(Dealt), within=30)


def test_two_entries_by_a_made_up_host_do_not_take_a_paused_table_back_to_an_old_score(world):
    *honest, cheat = world.table_of(3, bots=1, kinds={2: Cheater}, grace=30.0)
    world.until(lambda: cheat.table.played == 1)
    table, replica = cheat.table, cheat.node.replica
    index, made_up = replica.machine.applied, Identity(bytes(32))
    world.until(lambda: all(it.table.played == 3 for it in world.machines))
    bodies = (EntryBody(table.id, 9, 9, bytes([n]) * 32, NoOp()) for n in range(2))
    proof = [Entry.signed(made_up, body) for body in bodies]
    heritage = heritage_of(table, replica.lineage, index, proof)
    found_successor(cheat, lambda act: structs.replace(act, heritage=heritage))
    honest[1].kill()
    world.run(6)
    assert len(honest[0].disk.lineage) == 1
