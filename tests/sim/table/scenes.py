"""Tables at a chosen moment, for the tests of this folder."""

from dataclasses import replace

from daifugo import Bot
from net.api.intents import GetReady, MakeMove
from net.api.news import Closed
from net.api.snapshot import Phase
from net.deal.playing import has_been_led
from tests.sim.world import AUTOPLAY

BY_HAND = replace(AUTOPLAY, autoplay=False)


def in_mid_round(world, people, options=AUTOPLAY, **settings):
    """A table at which all vote, and a card has been led."""
    machines = world.table_of(people, options, **settings)

    def begun():
        if not options.autoplay:
            move_for(machines)
        return all(it.table.deal and has_been_led(it.table.deal) for it in machines)

    world.until(begun)
    return machines


def at_the_results(world, people, **settings):
    """People who have played one round by hand, and have not said that they are ready."""
    machines = world.table_of(people, BY_HAND, **settings)
    play_out(world, machines)
    return machines


def move_for(machines):
    for machine in machines:
        if machine.running and (shown := machine.snapshot).decision:
            machine.act(MakeMove(Bot("easy").choose(shown.view), shown.decision))


def play_out(world, machines):
    """Move for these people until the round closes."""
    closed = len(machines[0].heard(Closed))

    def over():
        move_for(machines)
        return all(len(it.heard(Closed)) > closed for it in machines)

    world.until(over)


def get_ready(world, machines):
    for machine in machines:
        machine.act(GetReady())
    return world.until(lambda: all(it.snapshot.phase is Phase.PLAYING for it in machines))


def until_the_turn_of(world, machine, others):
    def due():
        move_for(others)
        return machine.snapshot.decision

    world.until(due)


def player(machine, name):
    return next(it for it in machine.snapshot.players if it.name == name)
