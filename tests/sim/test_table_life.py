"""A table with no faults: hosts, company, housekeeping and what each person may ask."""

from dataclasses import replace

import pytest

from daifugo import Pass, Rules
from daifugo.engine.events import Gave, Passed, Played
from daifugo.errors import Refusal
from daifugo.rules.ruleset import PRESETS
from net.api.intents import ChangeBots, ChangeRules, GetReady, LetIn, MakeMove, Quit, Say, Sit
from net.api.news import (
    Closed,
    Dealt,
    HandChanged,
    Happened,
    HostChanged,
    Knocked,
    Said,
    Seated,
    TurnDue,
)
from net.api.player_options import PlayerOptions
from net.api.snapshot import Outcome, Phase, Request
from net.protocol.commands import sign_command
from net.protocol.member_acts import Ready
from net.protocol.messages import Chat, Hello, Submit
from net.wire.identity import Identity
from tests.sim.world import AUTOPLAY


def lobby(world, people, player_options=PlayerOptions(), **settings):  # noqa: B008 (it is frozen)
    machines = world.table_of(people, player_options, start_at=None, **settings)
    world.until(lambda: all(len(it.snapshot.players) >= people for it in machines))
    return machines


def names(machine):
    return [player.name for player in machine.snapshot.players]


@pytest.mark.parametrize(("people", "bots"), [(4, 0), (7, 0), (2, 3)])
def test_the_poor_mans_node_hosts_each_round_and_all_tell_the_same_story(world, people, bots):
    machines = world.table_of(people, bots=bots, rounds=3)
    hosts = []
    for number in range(1, 4):
        world.until(lambda number=number: len(machines[0].heard(Dealt)) == number)
        deal = machines[0].table.deal
        hosts += machines[0].table.owners([deal.runners[deal.lineup.dealer]])
    world.until(lambda: all(it.ending for it in machines))
    poor_men = [closed.result.order[-1] for closed in machines[0].heard(Closed)[:-1]]
    for machine in machines:
        assert [dealt.host for dealt in machine.heard(Dealt)] == hosts
        told = [(it.host, it.poor_man) for it in machine.heard(HostChanged) if it.poor_man]
        assert told == list(zip(hosts[1:], poor_men, strict=True))
        assert machine.heard(Closed) == machines[0].heard(Closed)
    assert bots or hosts == ["Tohru", *poor_men]


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_is_played_with_hidden_hands(request, preset):
    world = request.getfixturevalue("real_world" if preset == "classic" else "world")
    rules = Rules.preset(preset, seven_give=True, ten_discard=True)
    machines = world.table_of(2, bots=2, rules=rules, rounds=2)
    world.until(lambda: all(it.ending for it in machines))
    assert [closed.result.verified for closed in machines[1].heard(Closed)] == [True, True]


def test_a_gift_is_told_to_its_two_ends_alone(world):
    machines = world.table_of(5, rounds=2)
    world.until(lambda: all(it.ending for it in machines))
    for machine in machines:
        gifts = [it for it in machine.heard(Happened) if isinstance(it.event, Gave)]
        assert len(gifts) == 4
        for gift in gifts:
            ends = gift.players[gift.event.seat], gift.players[gift.event.receiver]
            assert bool(gift.event.cards) == (machine.name in ends)


def test_bots_are_spread_over_the_nodes_and_give_their_seats_to_people(world):
    tohru, _ = world.table_of(2, start_at=2)
    world.until(lambda: tohru.heard(Dealt))
    assert sorted(map(tohru.table.deal.runners.count, tohru.table.playing)) == [2, 2]
    uo = world.add().start()
    world.until(lambda: uo.snapshot.newcomers == ("Uo",))
    assert uo.snapshot.view is None and not uo.heard(HandChanged)
    world.until(lambda: uo.heard(HandChanged))
    lineup = uo.heard(Dealt)[-1].lineup
    assert set(lineup.players) == {"Tohru", "Kyo", "Uo", "Bot Aki"}
    assert lineup.players.index("Uo") not in lineup.ranking
    assert uo.heard(Closed) == tohru.heard(Closed)


def test_a_full_table_has_a_queue_and_a_taken_name_is_refused_with_a_remedy(world):
    tohru, *_ = lobby(world, 7)
    eighth, namesake = world.add().start(), world.add("KYO", PlayerOptions(watch=True)).start()
    world.until(lambda: eighth.snapshot.queue == ("Haru",) and namesake.ending)
    assert namesake.ending.outcome is Outcome.REFUSED and "--name" in str(namesake.ending.reason)
    assert not namesake.news
    tohru.act(Quit())
    world.until(lambda: "Haru" in names(eighth))


def test_a_name_is_free_again_if_its_bearer_left_without_playing(world):
    tohru, kyo = lobby(world, 2)
    kyo.act(Quit())
    world.until(lambda: kyo.ending)
    world.add("Kyo").start()
    world.until(lambda: names(tohru) == ["Tohru", "Kyo"])
    kyo.start()
    world.until(lambda: kyo.ending)
    assert "taken" in str(kyo.ending.reason)


def test_a_spectator_sees_no_hand_and_can_sit_down_for_the_next_deal(world):
    tohru, *_ = world.table_of(4)
    watcher = world.add(player_options=replace(AUTOPLAY, watch=True)).start()
    world.until(lambda: watcher.heard(Closed))
    assert tohru.snapshot.spectators == ("Yuki",) and watcher.key not in tohru.table.voters
    assert not watcher.heard(HandChanged) and not any(it.view for it in watcher.heard(TurnDue))
    watcher.act(Sit())
    world.until(lambda: watcher.heard(HandChanged))
    assert len(watcher.snapshot.players) == 5


def test_the_seventeenth_spectator_is_refused(world):
    (tohru,) = lobby(world, 1)
    crowd = [world.add(f"Fan {n}", PlayerOptions(watch=True)).start() for n in range(17)]
    world.until(lambda: any(it.ending for it in crowd))
    world.run(1)
    assert len(tohru.snapshot.spectators) == 16 and sum(bool(it.ending) for it in crowd) == 1


def test_a_private_table_shows_nothing_until_a_player_lets_you_in(world):
    (tohru,) = lobby(world, 1, private=True)
    kyo, akito = world.add().start(), world.add("Akito").start()
    world.until(lambda: len(tohru.snapshot.knocking) == 2)
    tohru.act(Say("the password is rice"))
    world.run(5)
    assert Knocked(Request("Kyo", "sit")) in tohru.news and "knocked" in str(
        kyo.snapshot.wait.reason
    )
    assert not kyo.disk.entries and not kyo.news
    with pytest.raises(Refusal, match="Nobody called Uo"):
        tohru.act(LetIn("Uo"))
    tohru.act(LetIn("kyo"))
    world.until(lambda: kyo.heard(Seated))
    tohru.act(GetReady())
    kyo.act(Say("hello"))
    world.run(5)
    assert kyo.heard(Dealt) and not akito.disk.entries and not akito.news


def test_chat_is_limited_and_stays_text_whatever_the_sender_does(world):
    tohru, kyo = lobby(world, 2)
    with pytest.raises(Refusal, match="300"):
        kyo.act(Say("x" * 301))
    for _ in range(20):
        kyo.send(tohru.key, Chat(0, "\x1b[2J\u202e<b>hi</b>"))
    world.run(0.5)
    assert tohru.heard(Said) == [Said("Kyo", "[2J<b>hi</b>")] * 5
    for _ in range(5):
        tohru.act(Say("quick"))
    with pytest.raises(Refusal, match="too much"):
        tohru.act(Say("quick"))


def test_only_the_steward_changes_bots_and_rules_and_only_between_rounds(world):
    tohru, kyo = lobby(world, 2)
    with pytest.raises(Refusal, match="Only Tohru"):
        kyo.act(ChangeBots(1))
    with pytest.raises(Refusal, match="no bot"):
        tohru.act(ChangeBots(-1))
    for change in (1, 1, 1, 1, -1):
        tohru.act(ChangeBots(change))
    tohru.act(ChangeRules(Rules.preset("classic")))
    world.until(lambda: kyo.snapshot.rules == Rules.preset("classic"))
    assert len(names(kyo)) == 5
    kyo.act(GetReady())
    world.until(lambda: tohru.heard(Dealt))
    with pytest.raises(Refusal, match="A round is being played"):
        tohru.act(ChangeRules(Rules()))


def test_a_move_answers_one_decision_of_ones_own_and_nothing_passes_unasked(world):
    machines = world.table_of(4, PlayerOptions())
    world.until(lambda: any(it.snapshot.decision for it in machines))
    world.run(60)
    (leader,) = (it for it in machines if it.snapshot.decision)
    shown, other = leader.snapshot, next(it for it in machines if it is not leader)
    move, stale = shown.view.legal_moves()[0], shown.decision._replace(number=0)
    for machine, intent, why in [
        (other, MakeMove(move, shown.decision), f"waits for {leader.name}"),
        (leader, MakeMove(move, stale), "pile has changed"),
        (leader, MakeMove(Pass(), shown.decision), "cannot pass"),
    ]:
        with pytest.raises(Refusal, match=why):
            machine.act(intent)
    assert leader.snapshot is shown and not leader.heard(Happened)
    leader.act(MakeMove(move, shown.decision))
    assert leader.snapshot.decision is None
    world.until(lambda: other.heard(Happened))
    assert other.heard(Happened)[0].event.play == move


def test_the_turn_timer_moves_for_someone_who_has_wandered_off(world):
    (tohru,) = world.table_of(1, PlayerOptions(), bots=3, turn_timer=2.0)
    world.until(lambda: tohru.snapshot.decision)
    assert world.until(lambda: not tohru.snapshot.decision) == pytest.approx(2, abs=0.3)
    world.until(lambda: tohru.heard(Closed))
    world.run(10)
    assert "Everyone is away" in str(tohru.snapshot.wait.reason)
    tohru.act(GetReady())
    world.until(lambda: len(tohru.heard(Closed)) == 2)
    mine = [
        it.event
        for it in tohru.heard(Happened)
        if isinstance(it.event, Played | Passed) and it.players[it.event.seat] == "Tohru"
    ]
    assert {type(event) for event in mine} == {Played, Passed}


def test_the_next_round_waits_for_every_person(world):
    tohru = world.table_of(1, bots=2, start_at=4)[0]
    kyo = world.add(player_options=PlayerOptions()).start()
    while not kyo.heard(Closed):
        world.until(lambda: kyo.snapshot.decision or kyo.heard(Closed))
        if decision := kyo.snapshot.decision:
            kyo.act(MakeMove(kyo.snapshot.view.legal_moves()[0], decision))
    world.run(20)
    assert [it.name for it in tohru.snapshot.players if not it.ready] == ["Kyo"]
    assert tohru.snapshot.phase is Phase.RESULTS
    kyo.act(GetReady())
    world.until(lambda: len(tohru.heard(Dealt)) == 2, within=1)


def test_a_late_joiner_sees_progress_and_is_told_only_the_round_in_progress(world):
    (tohru,) = world.table_of(1, bots=3)
    world.until(lambda: tohru.table.played == 4)
    kyo = world.add().start()
    world.until(lambda: kyo.snapshot.progress and kyo.snapshot.progress[0] > 50)
    assert kyo.snapshot.phase is Phase.ARRIVING and kyo.snapshot.wait
    world.until(lambda: kyo.heard(Dealt))
    assert kyo.heard(Dealt)[0].number == 5 and len(kyo.snapshot.results) == 4


def test_a_crowd_of_strangers_does_not_keep_a_players_command_waiting(world):
    tohru, kyo = lobby(world, 2)
    host, table, now = tohru.node, tohru.table, tohru.now
    for number in range(20):
        stranger = Identity(bytes([number]) * 32)
        host.link_up(stranger.key, now)
        host.receive(stranger.key, Hello(tohru.disk.lineage), now)
        for serial in range(30):
            command = sign_command(stranger, table.id, Ready(serial, 0, 0), table.head)
            host.receive(stranger.key, Submit(command), now)
    command = sign_command(
        kyo.identity, table.id, Ready(table.machines[kyo.key].serial, 0, 0), table.head
    )
    tohru.call("receive", kyo.key, Submit(command))
    assert command in tohru.disk.entries[-1]
    for number in range(20):
        host.link_down(Identity(bytes([number]) * 32).key, now)
    tohru.flush()
    assert host.deadline > tohru.now
