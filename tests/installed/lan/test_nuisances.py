"""Others on the network cannot disturb a match."""

import json
import sys
from pathlib import Path

import pytest

from tests.installed.lan.players import peak_memory
from tests.installed.lan.test_faults import mid_round
from tests.installed.lan.test_meeting import verified

pytestmark = pytest.mark.slow

BAD_NEIGHBOUR = Path(__file__).with_name("bad_neighbour.py")


def test_noise_idle_connections_and_hostile_records_do_not_disturb_a_match(
    party, machines, short_deck
):
    *laptops, neighbour, visitor = machines(5)
    people = mid_round(party, laptops, table="Kitchen")
    before = {person.process.pid: peak_memory(person.process.pid) for person in people}
    addresses = [person.last("table", "address") for person in people]
    nuisance = party.run(
        "nuisance", neighbour, sys.executable, BAD_NEIGHBOUR, neighbour.host, *addresses
    )
    party.wait(lambda: len(nuisance.events) >= 60)

    listed = party.ask(visitor, "tables", "--json")
    assert [json.loads(line)["table"] for line in listed.stdout.splitlines()] == ["Kitchen"]
    # By now 9 MB of records have been sent to each.
    assert max(peak_memory(pid) - was for pid, was in before.items()) < 8_000_000

    party.kill(people[1])
    people[1] = party.come_back(people[1])
    assert verified(party.finish(people)) == [True]
    assert not nuisance.ended
    assert not [event for person in people for event in person.all("void", "paused")]
