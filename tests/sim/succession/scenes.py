"""Steps that the tests of successors share."""

from net.api.intents import CarryOn
from net.api.news import Closed, Notice
from net.deal.playing import has_been_led
from tests.sim.succession.kept import places_of


def into_round(world, machines, number):
    """Until every machine has seen the first card of that round."""

    def is_there(table):
        return table.played == number - 1 and table.deal and has_been_led(table.deal)

    world.until(lambda: all(is_there(it.table) for it in machines))
    return machines


def is_paused(machine):
    return bool(machine.snapshot.wait and machine.snapshot.wait.paused)


def carry_on(world, machine):
    world.until(lambda: is_paused(machine))
    lineage = machine.disk.lineage
    machine.act(CarryOn())
    world.until(lambda: machine.disk.lineage != lineage and machine.table.founded, within=3)
    return machine.disk.lineage


def together(world, machines, within=30):
    """Until all are seated at one table. Returns its lineage."""

    def are_seated():
        keys, tables = {it.who for it in machines}, {it.disk.lineage for it in machines}
        return len(tables) == 1 and all(keys.issubset(it.table.seated) for it in machines)

    world.until(are_seated, within)
    return machines[0].disk.lineage


def shown(machine):
    """Where each result that the machine has shown is kept."""
    return places_of(machine, [it.result for it in machine.heard(Closed)])


def notices(machine):
    return " ".join(str(it.text) for it in machine.heard(Notice))
