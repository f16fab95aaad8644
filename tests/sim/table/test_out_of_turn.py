"""Completions that race for the pile, and gifts that are chosen before their turn."""

from dataclasses import replace

import pytest

from daifugo import Pass, Rules
from daifugo.engine.events import Completed
from daifugo.errors import Refusal
from net.api.intents import MakeMove, StepAway
from net.api.news import ChanceOpened, Happened, RequestRefused
from net.node.duties.turns import COMPLETING_PACE, OPEN_PILE_PACE
from net.protocol.commands import read_command
from net.protocol.deal_acts import Turn
from net.raft.entries import SignedCommand
from tests.sim.table.scenes import BY_HAND, at_the_results, get_ready, move_for

ANY_TIME = Rules(completion="any_time")


def at_a_chance(world, fits=lambda completer, in_turn: True, options=BY_HAND):
    """One who can complete out of turn, the one in turn, and everyone."""
    machines = world.table_of(4, options, rules=ANY_TIME)
    while True:
        world.run(0.2)
        in_turn = next((it for it in machines if it.snapshot.decision), None)
        for machine in machines:
            if in_turn and machine.snapshot.chance and fits(machine, in_turn):
                return machine, in_turn, machines
        move_for(machines)
        if all(it.table.deal is None and it.table.started for it in machines):
            get_ready(world, machines)


def complete(machine, opening=None):
    decision, view = opening or machine.snapshot.chance
    machine.act(MakeMove(view.completions()[0], decision))


def completions(machine):
    return [it.event for it in machine.heard(Happened) if isinstance(it.event, Completed)]


def plays_of(machine):
    return [it for it in machine.snapshot.view.legal_moves() if it.cards]


def test_a_completion_still_stands_after_a_pass_that_it_had_not_seen(world):
    def stays_on_the_table(completer, in_turn):
        return in_turn.snapshot.view.preview(Pass()).round.pile

    completer, in_turn, _ = at_a_chance(world, stays_on_the_table)
    opening, before = completer.snapshot.chance, len(completions(in_turn))
    assert completer.heard(ChanceOpened)[-1].moves == tuple(opening.view.completions())
    in_turn.act(MakeMove(Pass(), in_turn.snapshot.decision))
    world.run(0.2)
    complete(completer, opening)
    world.run(0.2)
    assert len(completions(in_turn)) == before + 1 and not completer.heard(RequestRefused)


@pytest.mark.parametrize("completion_wins", [False, True])
def test_whoever_loses_the_race_is_told_and_shows_no_card(world, completion_wins):
    def can_race(completer, in_turn):
        return plays_of(in_turn) and not (in_turn if completion_wins else completer).is_host

    completer, in_turn, machines = at_a_chance(world, can_race)
    loser = in_turn if completion_wins else completer
    hand, decision = loser.snapshot.view.hand, in_turn.snapshot.decision
    world.network.stall(loser, 0.3)
    complete(completer)
    in_turn.act(MakeMove(plays_of(in_turn)[0], decision))
    world.run(1)
    (refused,) = loser.heard(RequestRefused)
    assert "stay in your hand" in str(refused.reason) and loser.snapshot.view.hand == hand
    chain = loser.node.replica.raft.chain
    payloads = (chain[index].body.payload for index in range(1, len(chain) + 1))
    acts = (read_command(it.command)[1].act for it in payloads if isinstance(it, SignedCommand))
    raced = [it for it in acts if isinstance(it, Turn) and (it.deal, it.decision) == decision[1:3]]
    assert len(raced) == 1 and all(
        len(it.heard(RequestRefused)) == (it is loser) for it in machines
    )


def test_a_completion_of_a_pile_that_has_gone_is_refused_at_once(world):
    completer, in_turn, _ = at_a_chance(world, lambda _, in_turn: plays_of(in_turn))
    opening = completer.snapshot.chance
    in_turn.act(MakeMove(plays_of(in_turn)[0], in_turn.snapshot.decision))
    world.run(0.2)
    with pytest.raises(Refusal, match="Too late"):
        complete(completer, opening)


def test_a_completion_outlasts_the_death_of_the_host_that_it_was_sent_to(world):
    completer, _, machines = at_a_chance(world, lambda completer, _: not completer.is_host)
    before = len(completions(completer))
    complete(completer)
    next(it for it in machines if it.is_host).kill()
    world.until(lambda: len(completions(completer)) > before, within=3)
    assert not completer.heard(RequestRefused)


def test_a_bot_completes_late_and_before_a_bot_in_turn_would_close_the_pile(world):
    completer, in_turn, _ = at_a_chance(world, options=replace(BY_HAND, pace=1.0))
    before = len(completions(completer))
    since = world.now - (completer.now - completer.node.turns.out_of_turn.pile_since)
    completer.act(StepAway())
    in_turn.act(StepAway())
    world.until(lambda: len(completions(completer)) > before, within=5)
    assert COMPLETING_PACE <= world.now - since < OPEN_PILE_PACE


def test_everyone_who_can_choose_a_gift_does_so_at_once(world):
    machines = at_the_results(world, 4, rules=Rules.preset("classic"))
    get_ready(world, machines)
    world.run(0.2)
    (early,) = (it for it in machines if it.snapshot.early)
    decision, view = early.snapshot.early
    gift = view.legal_moves()[0]
    early.act(MakeMove(gift, decision))
    world.run(1)
    assert early.snapshot.gift_held and not early.snapshot.early
    assert not early.table.deal.transfers
    move_for([it for it in machines if it is not early])
    world.run(0.2)
    assert len(early.table.deal.transfers) == 2 and not early.snapshot.gift_held
    assert len(early.snapshot.view.hand) == len(view.hand) - len(gift.cards)
