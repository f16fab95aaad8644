"""The next deal is made while people read the results, and nobody knows a card of it."""

import pytest

from daifugo import Rules
from net.api.intents import ChangeBots, ChangeRules, GetReady, Quit
from net.api.news import Voided
from net.api.snapshot import Phase
from net.deal.state import Stage
from tests.sim.table.scenes import at_the_results, get_ready


def prepared(world, machine):
    def done():
        deal = machine.table.prepared
        return deal and deal.stage is Stage.UNLOCK and not deal.unproven

    world.until(done)
    return machine.table.prepared


def test_only_the_unlock_waits_for_the_last_ready(world):
    tohru, kyo, uo = machines = at_the_results(world, 3)
    deal = prepared(world, tohru)
    tohru.act(GetReady())
    kyo.act(GetReady())
    world.run(60)
    assert not tohru.table.prepared.unlocks and tohru.snapshot.phase is Phase.RESULTS
    assert tohru.snapshot.host == tohru.table.owners([tohru.table.dealer_node])[0]
    get_ready(world, machines)
    assert uo.table.deal.decks == deal.decks


@pytest.mark.parametrize("change", [ChangeBots(2), ChangeRules(Rules.preset("classic")), Quit()])
def test_a_change_of_seats_or_rules_drops_that_deal_without_a_word(world, change):
    tohru, *rest = machines = at_the_results(world, 3)
    dropped = prepared(world, tohru)
    tohru.act(change)
    world.run(5)
    get_ready(world, [it for it in machines if it.running])
    assert rest[0].table.deal.number > dropped.number and not rest[0].heard(Voided)
    assert not set(rest[0].table.deal.commits.values()) & set(dropped.commits.values())
