"""What a table leaves to a successor, and who may follow there."""

import pytest
from msgspec.structs import replace

from daifugo.errors import Refusal
from net.api.news import Voided
from net.protocol import member_acts as acts
from net.table.founding import heritage_of, is_true_successor
from net.table.membership import is_side_match
from tests.net.table.log import Log, key


def played(people, **settings):
    log = Log(people, **settings)
    log.play()
    return log


def claiming(log, founder, change):
    heritage = change(heritage_of(log.table, (log.table.id,), log.index))
    return Log(founder, seed=1, found={"settings": log.table.settings, "heritage": heritage})


def with_heirs(heritage, **changes):
    people = (replace(it, **changes.get(it.name, {})) for it in heritage.people)
    return replace(heritage, people=tuple(people))


def test_a_successor_has_the_scores_the_guests_and_the_order():
    log = played("Ann Bo Bo1", attended=True)
    successor = log.successor("Bo Bo1 Ann")
    assert is_true_successor(log.table, successor.table)
    assert successor.table.scores == log.table.scores and successor.begin().lineup.ranking
    assert not successor.table.lets_in(key("Cy"))


@pytest.mark.parametrize(
    "change",
    [
        lambda it: replace(it, standing=replace(it.standing, played=9)),
        lambda it: replace(it, standing=replace(it.standing, over=True)),
        lambda it: replace(it, standing=replace(it.standing, scores=it.standing.scores[:-1])),
        lambda it: replace(it, index=1),
        lambda it: with_heirs(it, Cy={"role": "banned"}),
        lambda it: with_heirs(it, Cy={"role": "kicked"}),
        lambda it: with_heirs(it, Cy={"node": key("Di")}),
        lambda it: with_heirs(it, Ann={"role": "banned"}),
    ],
    ids=["rounds", "end", "scores", "index", "ban", "kick", "key", "ban of a guest's machine"],
)
def test_a_changed_heritage_is_found_out(change):
    log = played("Ann Ann1 Bo Cy", found={"watch": True})
    assert is_true_successor(log.table, claiming(log, "Bo", lambda it: it).table)
    assert not is_true_successor(log.table, claiming(log, "Bo", change).table)


def test_a_guest_is_inherited_with_a_machine_whose_owner_has_lost_their_name():
    log = Log("Ann Bo Bo1 Cy")
    log.vote_away("Bo")
    log.join("Di", called="Bo")
    assert is_true_successor(log.table, log.successor("Ann").table)


def test_names_that_an_old_match_told_apart_keep_their_scores():
    log, twin = played("Ann Bo"), "Ann\ufe0f"

    def as_an_old_table_allowed(heritage):
        standing = replace(heritage.standing, order=(), seats=(), scores=(("Ann", 3), (twin, 2)))
        return with_heirs(replace(heritage, standing=standing), Bo={"name": twin})

    successor = claiming(log, "Ann", as_an_old_table_allowed)
    successor.join("Bo")
    assert successor.table.names(successor.table.seated) == ("Ann", twin)


def test_whoever_follows_within_the_first_round_is_dealt_in():
    successor = played("Ann Bo").successor("Ann")
    successor.begin()
    successor.join("Bo")
    assert successor.heard(Voided) and len(successor.deal.people) == 2


def test_rounds_played_alone_stay_a_side_match_even_after_a_stranger_has_joined():
    successor = played("Ann Bo").successor("Ann")
    successor.play()
    successor.join("Cy")
    for _ in range(2):
        assert is_side_match(successor.table)
        with pytest.raises(Refusal):
            successor.join("Bo")
        successor.play()


def test_two_who_carry_on_together_are_the_match():
    successor = played("Ann Bo Cy Di").successor("Ann Bo")
    successor.play()
    successor.act("Bo", acts.Leave)
    successor.play()
    successor.join("Cy")
    assert not is_side_match(successor.table)
