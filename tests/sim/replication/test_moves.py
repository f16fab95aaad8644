"""A move that anyone was shown is never lost."""

import pytest

from net.api.news import Happened


@pytest.mark.parametrize("left_out", [0, 1, 2])
def test_a_move_outlives_a_power_cut_although_only_one_had_seen_it(world, left_out):
    machines = world.table_of(3, bots=1, grace=30.0)
    world.until(lambda: all(len(it.heard(Happened)) > 3 for it in machines))
    moves = max(len(it.heard(Happened)) for it in machines)
    world.until(lambda: any(len(it.heard(Happened)) > moves for it in machines))
    furthest = max(machines, key=lambda it: it.node.replica.machine.applied)
    shown, history = furthest.node.replica.machine.applied, furthest.snapshot.history
    for machine in machines:
        machine.kill(sockets_close=False)
    back = [it.start() for at, it in enumerate(machines) if at != left_out]
    world.until(
        lambda: all(it.node.replica.machine.applied >= shown and it.snapshot.history for it in back)
    )
    for machine in back:
        assert machine.disk.entries[:shown] == furthest.disk.entries[:shown]
        assert machine.snapshot.history[: len(history)] == history
