"""Raft survives crashes. Against a host that lies, the promise is that it is noticed."""

from net.api.intents import CarryOn, GetReady, StepAway
from net.api.news import Dealt, Paused
from net.api.player_options import PlayerOptions
from net.api.snapshot import Outcome, Phase
from net.protocol.commands import sign_command
from net.protocol.member_acts import Join, SetBots
from net.protocol.messages import Fork, Status
from net.raft.entries import Entry, EntryBody, NoOp, SignedCommand
from net.raft.messages import AppendEntries, RequestVote
from net.wire.identity import Identity
from tests.sim.cheats import Cheater, SeedCollector


class Liar(SeedCollector):
    def tell(self, victim, *payloads):
        self.deceive(victim, self.entries_with(*payloads))


def dealt_table(world):
    machines = world.table_of(4, PlayerOptions(), kinds={0: Liar})
    world.until(lambda: all(it.heard(Dealt) for it in machines))
    world.run(0.5)
    return machines


def test_two_histories_stop_the_table_and_name_the_host(world):
    liar, *honest = dealt_table(world)
    liar.tell(honest[0], liar.signed(SetBots(0, 0, 0)))
    liar.tell(honest[1], NoOp())
    world.until(lambda: all(it.heard(Paused) for it in honest), within=3)
    world.run(1)
    for machine in honest:
        assert "Tohru hosted two different games" in str(machine.snapshot.wait.reason)
        first, second = machine.node.replica.forks.proof
        assert first.contradicts(second)
    assert not liar.secrets_seen

    honest[0].act(CarryOn())
    world.until(lambda: all(len(it.node.replica.lineage) == 2 for it in honest))
    world.until(lambda: len(honest[0].table.seated) == 3)
    for machine in honest[1:]:
        world.until(lambda it=machine: it.snapshot.phase is Phase.RESULTS)
        machine.act(GetReady())
    world.until(lambda: honest[0].snapshot.phase is Phase.PLAYING)
    assert "Tohru" not in honest[0].snapshot.lineup.players
    world.until(lambda: liar.ending)
    assert liar.ending.outcome is Outcome.REFUSED


def test_a_deceived_node_that_carries_on_is_not_drawn_back(world):
    """There its vote would win elections for hosts whose entries it can never take."""
    liar, deceived, *others = dealt_table(world)
    liar.tell(deceived, NoOp())
    world.until(lambda: deceived.node.replica.raft.commit > liar.node.replica.raft.commit)
    world.network.isolate([deceived])
    liar.kill()
    liar.start()
    world.run(5)
    world.network.heal()
    world.until(lambda: deceived.node.replica.forks.forked and deceived.heard(Paused))
    deceived.act(CarryOn())
    world.until(lambda: deceived.snapshot.phase is Phase.PLAYING and not deceived.snapshot.wait)
    world.run(5)
    deceived.act(StepAway())
    world.until(lambda: deceived.table.results or len(deceived.node.replica.lineage) == 1, 300)
    world.run(5)
    assert [len(it.node.replica.lineage) for it in (deceived, *others)] == [2, 1, 1]


def test_a_spectator_cannot_unseat_the_host_or_stop_the_table(world):
    host, kyo, *_ = table = dealt_table(world)
    stranger = world.add("Akito", PlayerOptions(watch=True), Cheater).start()
    world.until(lambda: stranger.snapshot.phase is Phase.PLAYING)
    log, shown = kyo.node.replica.raft, kyo.table
    body = EntryBody(shown.id, 99, len(log.chain) + 1, log.chain.hash_at(len(log.chain)), NoOp())
    seat = SignedCommand(sign_command(Identity(bytes(32)), shown.id, Join(0, 0, "Rin", False)))
    twins = (
        Entry.signed(stranger.identity, body),
        Entry.signed(stranger.identity, EntryBody(shown.id, 99, body.index, body.previous, seat)),
    )
    for machine in table:
        for message in (
            RequestVote(99, 99, 999, "heir"),
            AppendEntries(99, len(log.chain), body.previous, (twins[0].raw,), body.index),
            Status(2, bytes(32), True, ()),
            Fork(tuple(entry.raw for entry in twins)),
        ):
            stranger.send(machine.key, message)
    world.run(3)
    assert (log.term, log.leader, kyo.snapshot.wait) == (
        host.node.replica.raft.term,
        host.key,
        None,
    )
    assert log.term < 99 and not kyo.heard(Paused)
