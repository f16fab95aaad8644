"""Whatever a signed command holds, a table takes it or refuses it. It never fails on it.

An entry that made the fold raise would stop every node, and stop it again at each restart.
"""

from contextlib import suppress
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from daifugo.errors import Refusal
from net.deal.state import Stage
from net.protocol import deal_acts, member_acts
from net.table.absence import awaited_step
from net.table.checkpoint import pack_table, unpack_table
from net.table.founding import is_true_successor
from net.wire.codec import Malformed
from net.wire.identity import Who
from net.wire.names import appearance
from tests.daifugo.random_rules import party_rules
from tests.net.table.log import Log, key, who

OWNERS = ("Ann", "Bo", "Cy", "Di", "Ed")
PEOPLE = (*OWNERS, "Ann1", "Ann2", "Ann3", "Bo1", "Bo2")
MOVES = ("pass", "JK", "JK JK bind", "discard 3S", "give 3S", "3S 4S 5S", "bomb 3", "", "\x1b[2J")


def any_value(log, field):
    random, table = log.random, log.table
    row = bytes([random.randrange(3)]) * 32 * random.choice([0, 1, 2, 26])
    values = {
        "move": MOVES,
        "name": (*PEOPLE, "ann", "Bot Aki", "\u2800", " "),
        "rules": ((), (("decks", "2"),), (("jokers", "9"),), (("x", ""),)),
        "positions": [tuple(random.choices(range(28), k=random.randrange(4)))],
        "node": [key(it) for it in OWNERS],
        "target": [tuple(who(it)) for it in PEOPLE],
        "played": (table.played, table.played, 7),
        "bot": ("Bot Aki", "Bot Yuki", "Bo"),
        "level": ("easy", "hard"),
        "seconds": (None, 0.001, 86_400.0),
        **dict.fromkeys(["holds", "watch", "away", "unasked", "allowed"], (False, False, True)),
        **dict.fromkeys(["deal", "seat", "decision", "position"], range(12)),
        **dict.fromkeys(["seed", "box_key", "box_seed", "commitment"], (bytes(32), b"\1" * 32)),
        **dict.fromkeys(["points", "scalars", "scalar", "box", "proof"], (row,)),
    }
    return random.choice(values[field])


def a_persons_act(log):
    random = log.random
    kind = random.choice([*get_args(member_acts.MemberAct), *[member_acts.Join] * 6])
    name, fields = random.choice(PEOPLE), kind.__struct_fields__[2:]
    if kind is member_acts.Join:
        bots = random.choice([(), (), ("own",), ("easy",) * 5])
        called = random.choice([name, name, any_value(log, "name")])
        log.join(name, watch=any_value(log, "watch"), bots=bots, called=called)
    elif kind is member_acts.SetBots:
        log.act(name, kind, random.randrange(12))
    elif kind is member_acts.KickVote:
        target = random.choice(PEOPLE)
        for voter in PEOPLE:
            with suppress(Refusal):
                log.kick(target, by=voter)
    else:
        log.act(name, kind, *(any_value(log, field) for field in fields))


def a_vote(log):
    name = log.random.choice(OWNERS)
    if log.random.random() < 0.5:
        log.vote_away(name)
    for voter in sorted(log.table.electorate - {key(name)}):
        log.put(voter, member_acts.OverdueVote(key(name), *awaited_step(log.table)))


def a_bent_step(log):
    if log.table.dealing and log.table.dealing.needs_proofs:
        act, random = log.next_act(), log.random
        runner = log.table.dealing.runners[act.seat]
        if random.random() < 0.3:
            kind = random.choice(get_args(deal_acts.SeatAct))
            rest = (any_value(log, field) for field in kind.__struct_fields__[2:])
            act = kind(act.deal, act.seat, *rest)
        else:
            field = random.choice(act.__struct_fields__)
            act = replace(act, **{field: any_value(log, field)})
        if not isinstance(act, deal_acts.Commit | deal_acts.Gift):  # `Log` could not play on.
            log.put(runner, act)


def a_seed(log):
    if deal := log.table.last_deal:
        seat = log.random.choice(deal.seats)
        if log.random.random() < 0.9:
            log.reveal(seat)
        log.send(deal_acts.Reveal(deal.number, seat, bytes(32)))


def honest_play(log):
    for _ in range(log.random.randrange(30)):
        if log.deal:
            log.step()


def all_get_ready(log):
    for name in PEOPLE:
        with suppress(Refusal):
            log.ready(name)


def check(log):
    table = log.table
    assert len(table.seat_holders) <= table.rules.max_players
    assert not table.queue or len(table.seat_holders) == table.rules.max_players
    assert all(table.is_present(Who(it.node)) for it in table.people if table.is_present(it))
    names = [appearance(it.name) for it in table.people.values() if it.name]
    assert len(set(names)) == len(names)
    if deal := table.deal:
        assert deal.stage is not Stage.REVEAL and not table.over
        assert sum(deal.round.counts) == sum(seat is not None for seat in deal.holders)
    results = [it for it in table.results if it.game == table.game]
    assert sum(table.scores.values()) == sum(sum(it.points.values()) for it in results)


def walk(seed, steps=150):
    random = Random(seed)
    rules = party_rules(random, tribute_cards=(1,))
    flags = {name: random.random() < 0.3 for name in ("attended", "private")}
    log = Log("Ann", rules, seed=seed, rounds=2, found={"watch": random.random() < 0.2}, **flags)
    doings = [*[a_persons_act] * 8, a_vote, a_bent_step, a_bent_step, a_seed, all_get_ready]
    for _ in range(steps):
        with suppress(Refusal, Malformed):
            random.choice([*doings, honest_play, honest_play])(log)
        check(log)
    return log


@pytest.mark.parametrize("seed", range(20))
def test_any_commands_leave_a_sound_table_that_can_be_stored_and_carried_on(seed):
    log = walk(seed)
    table = log.table
    assert unpack_table(pack_table(table)) == table
    for name in OWNERS:
        if who(name) in table.seated and not table.people[who(name)].kicked:
            successor = log.successor(name, called=table.people[who(name)].name)
            assert is_true_successor(table, successor.table)
