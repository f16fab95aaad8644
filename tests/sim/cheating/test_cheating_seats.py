"""A seat that cheats in the deal or the play. Hanajima is always the cheat."""

import re

import pytest
from msgspec.structs import replace

from daifugo import Rules
from daifugo.engine.events import Played
from net.api.news import Dealt, Happened, Notice, Voided, Went
from net.api.snapshot import Outcome
from net.protocol.commands import read_command
from net.protocol.deal_acts import Claim, Commit, Gift, Lock, ProveShuffle, Reveal, Shuffle, Unlock
from net.raft.entries import Entry
from net.table.state import Presence
from net.wire import crypto
from tests.sim.cheating.forgeries import FORGERIES, TWO, duplicate_a_card
from tests.sim.cheats import Cheater, cheater

pytestmark = pytest.mark.slow

HONEST = ("Tohru", "Kyo", "Uo")
LED_BY_3D = Rules.preset("uecda", tribute="none")
STACKED = "stacked the deck instead of shuffling it."
TAMPERED = "tampered with the cards after the shuffle."


def sit_with(world, kind, **settings):
    *honest, cheat = world.table_of(4, kinds={3: kind}, **settings)
    return honest, cheat


def assert_caught(world, honest, cheat, words):
    """Every honest player is told who did what, and the round is dealt again without the cheat."""
    world.until(lambda: all(it.heard(Voided) for it in honest), within=600)
    world.until(lambda: honest[0].table.deal and honest[0].table.deal.dealt)
    for machine in honest:
        (void,) = machine.heard(Voided)
        assert void.blamed == ("Hanajima",)
        assert re.fullmatch(f"Hanajima {words} Removed from the table: Hanajima.", str(void.reason))
    assert set(honest[0].table.deal.lineup.players) == {*HONEST, "Bot Aki"}
    assert honest[0].heard(Dealt)[-1].number == void.number
    assert honest[0].table.status(cheat.key) is Presence.BANNED


@pytest.mark.parametrize(
    ("trick", "words"),
    [
        ("duplicated card", STACKED),
        ("spoiled proof", STACKED),
        ("exchanged positions", TAMPERED),
        ("copied position", TAMPERED),
        ("false scalar", TAMPERED),
    ],
)
@pytest.mark.parametrize("curve", ["world", "real_world"], ids=["stand-in", "real"])
def test_a_false_step_is_found_before_a_hand_is_shown(request, curve, trick, words):
    world = request.getfixturevalue(curve)
    honest, cheat = sit_with(world, cheater(*FORGERIES[trick]))
    world.until(lambda: all(it.heard(Voided) for it in honest))
    assert not any(it.heard(Dealt) for it in honest)
    assert_caught(world, honest, cheat, words)


def test_a_banned_node_is_told_so_and_ends(world):
    _, cheat = sit_with(world, cheater(*FORGERIES["duplicated card"]))
    world.until(lambda: cheat.ending)
    assert cheat.ending.outcome is Outcome.REFUSED and "cheating" in str(cheat.ending.reason)


def test_a_true_proof_of_another_seat_is_false_for_this_one(real_world):
    class Copier(Cheater):
        def forge(self, act):
            if not isinstance(act, ProveShuffle):
                return act
            entries = (Entry.read(raw).body.payload for raw in self.disk.entries)
            acts = (read_command(it.command)[1].act for it in entries if hasattr(it, "command"))
            theirs = next(it for it in acts if isinstance(it, ProveShuffle))
            return replace(act, proof=theirs.proof)

    honest, cheat = sit_with(real_world, Copier)
    assert_caught(real_world, honest, cheat, STACKED)


@pytest.mark.parametrize(
    ("trick", "rules", "words"),
    [
        ("false dispute", Rules(), "cried foul, but the deal was honest."),
        ("kept tribute", Rules(), "had to give their highest card, and kept it."),
        ("denied lead card", LED_BY_3D, "lied about holding 3D."),
    ],
)
def test_a_lie_about_a_hand_voids_the_round_and_removes_the_cheat(world, trick, rules, words):
    honest, cheat = sit_with(world, cheater(*FORGERIES[trick]), rules=rules)
    assert_caught(world, honest, cheat, words)


def test_a_bombed_card_that_was_kept_is_found_by_the_audit(world):
    rules = Rules.preset("finnish", effects=["3: bomb"])
    honest, cheat = sit_with(world, cheater(*FORGERIES["kept bombed card"]), rules=rules)
    assert_caught(world, honest, cheat, "kept a card back from a bomb.")


@pytest.mark.parametrize("sealed", [False, True], ids=["noise", "a false scalar"])
def test_a_gift_that_will_not_open_is_blamed_on_the_giver(real_world, sealed):
    receivers = []

    def spoil(cheat, act):
        receiver = cheat.deal.round.debts[0].receiver
        receivers.append(cheat.deal.lineup.players[receiver])
        key = cheat.deal.commits[receiver].box_key
        return replace(act, box=crypto.seal(key, TWO) if sealed else bytes(len(act.box)))

    honest, cheat = sit_with(real_world, cheater(Gift, spoil))
    real_world.until(lambda: receivers)
    assert_caught(real_world, honest, cheat, f"gave {receivers[0]} a card that would not open.")


def test_a_false_claim_of_the_lead_card_is_refused(world):
    def show_another_card(cheat, act):
        position, held = next(iter(cheat.seat.holdings(cheat.deal).known.items()))
        return act if act.holds else replace(act, holds=True, position=position, scalar=held.scalar)

    honest, _ = sit_with(world, cheater(Claim, show_another_card), rules=LED_BY_3D)
    world.until(lambda: honest[0].heard(Voided), within=600)
    assert Went("Hanajima", "overdue") in honest[0].news


@pytest.mark.parametrize("people", [2, 4])
def test_a_withheld_seed_holds_nothing_up_and_costs_nobody_a_point(world, people):
    kinds = {people - 1: cheater(*FORGERIES["withheld seed"])}
    honest, *_ = world.table_of(people, kinds=kinds, rounds=2, grace=600.0)
    world.until(lambda: honest.ending, within=20)
    first, second = honest.last_snapshot.results
    assert first.verified and second.verified and not honest.heard(Voided)
    assert second.scores == {name: it + second.points[name] for name, it in first.points.items()}


@pytest.mark.parametrize("people", [2, 4])
def test_a_kept_tribute_is_found_although_its_seed_is_kept_too(world, people):
    class Secretive(cheater(*FORGERIES["kept tribute"])):
        def forge(self, act):
            return None if isinstance(act, Reveal) else super().forge(act)

    honest, *_, cheat = world.table_of(people, kinds={people - 1: Secretive})
    world.until(lambda: honest.heard(Voided))
    assert cheat.name in honest.heard(Voided)[0].blamed


def test_a_false_seed_bans_its_sender_and_the_round_stands(world):
    honest, cheat = sit_with(world, cheater(*FORGERIES["false seed"]))
    world.until(lambda: honest[0].heard(Notice) and cheat.ending)
    assert "Round 1: Hanajima revealed a seed that was not" in str(honest[0].heard(Notice)[0].text)
    result = honest[0].table.results[0]
    assert result.cheats == ("Hanajima",) and result.scores == result.points
    assert cheat.ending.outcome is Outcome.REFUSED


def test_blame_falls_on_every_seat_of_the_node(world):
    stacker = cheater(Shuffle, duplicate_a_card)
    honest = world.table_of(3, bots=3, kinds={2: stacker})[0]
    world.until(lambda: honest.heard(Voided))
    deal_runners = honest.heard(Voided)[0].blamed
    assert len(deal_runners) == 2 and {name[:3] for name in deal_runners} == {"Uo", "Bot"}


SMALL_ORDER = bytes([1] + [0] * 31)
NOT_CANONICAL = (2**252 + 27742317777372353535851937790883648493 + 2).to_bytes(32, "little")


@pytest.mark.parametrize(
    ("kind", "forge"),
    [
        (Commit, lambda _, act: replace(act, box_key=bytes(32))),
        (Shuffle, lambda _, act: replace(act, points=SMALL_ORDER + act.points[32:])),
        (Shuffle, lambda _, act: replace(act, points=act.points[32:64] + act.points[32:])),
        (Lock, lambda _, act: replace(act, points=act.points[32:])),
        (Unlock, lambda _, act: replace(act, scalars=NOT_CANONICAL + act.scalars[32:])),
        (Unlock, lambda _, act: replace(act, scalars=bytes(32) + act.scalars[32:])),
        (Lock, lambda _, act: None),
        (ProveShuffle, lambda _, act: None),
    ],
    ids=[
        "box key",
        "point",
        "equal points",
        "short deck",
        "s + L",
        "zero",
        "silence",
        "no proof",
    ],
)
def test_a_step_that_is_plainly_bad_is_refused_and_the_deal_starts_again(real_world, kind, forge):
    honest, _ = sit_with(real_world, cheater(kind, forge))
    real_world.until(lambda: honest[1].snapshot.wait and honest[1].snapshot.wait.names)
    assert "The deal waits for Hanajima" in str(honest[1].snapshot.wait.reason)
    real_world.until(lambda: honest[1].heard(Dealt))
    assert Went("Hanajima", "overdue") in honest[1].news
    assert [void.blamed for void in honest[1].heard(Voided)] == [()]
    assert "Hanajima" not in honest[1].heard(Dealt)[0].lineup.players
    assert not any(isinstance(it.event, Played) for it in honest[1].heard(Happened))
