"""A successor table is held to its parent's log."""

import pytest
from msgspec.structs import replace

from net.protocol.member_acts import Leave, SetName, SetTurnTimer
from net.records.file_format import BadRecord
from net.records.verification import verify_logs, without_open_rounds
from tests.net.records.log_writer import LogWriter


def standing(found, **changes):
    heritage = found["heritage"]
    return {"heritage": replace(heritage, standing=replace(heritage.standing, **changes))}


def people(found, change):
    heritage = found["heritage"]
    return {"heritage": replace(heritage, people=change(heritage.people))}


def banning_hana(heirs):
    return tuple(replace(it, role="banned") if it.name == "Hana" else it for it in heirs)


FORGERIES = {
    "score": lambda found: standing(found, scores=(("Kyo", 99),)),
    "order": lambda found: standing(found, order=found["heritage"].standing.order[::-1]),
    "ban": lambda found: people(found, banning_hana),
    "unclaimed score": lambda found: people(found, lambda it: [h for h in it if h.name != "Uo"]),
    "setting": lambda found: {"settings": replace(found["settings"], rounds=9)},
    "index": lambda found: {"heritage": replace(found["heritage"], index=5)},
}


def test_an_honest_successor_is_borne_out(writer):
    match = verify_logs([writer.log, LogWriter(seed=1, found=writer.carrying_on()).log])
    assert match.faults == ()
    assert [str(it) for it in match.remarks] == ["Kyo carried on at a new table after round 1."]


@pytest.mark.parametrize("what", FORGERIES)
def test_a_successor_that_changes_what_it_took_over_fails(writer, what):
    found = writer.carrying_on()
    forged = LogWriter("Kyo", seed=1, found=found | FORGERIES[what](found))
    (fault,) = verify_logs([writer.log, forged.log]).faults
    assert f"Entry {len(writer.entries) + 1} fails: Kyo carried on" in str(fault)


@pytest.mark.parametrize("changes", [{"scores": (("Kyo", 99),)}, {"played": 0}])
def test_entries_that_the_record_lacks_excuse_no_other_score_and_no_lost_round(writer, changes):
    found = writer.carrying_on()
    found["heritage"] = replace(found["heritage"], index=10_000)
    forged = LogWriter("Kyo", seed=1, found=found | standing(found, **changes))
    assert len(verify_logs([writer.log, forged.log]).faults) == 1


def test_scores_that_come_with_no_parent_are_said_to_be_hearsay(writer):
    successor = LogWriter(seed=1, found=writer.carrying_on())
    assert "rest on the word of Kyo" in str(verify_logs([successor.log]).remarks[-1])


def test_two_matches_do_not_make_one_record():
    with pytest.raises(BadRecord, match="Entry 2 fails"):
        verify_logs([LogWriter("Kyo", seed=1).log, LogWriter("Kyo", seed=2).log])


def test_a_change_in_the_round_that_the_export_leaves_out_is_no_fault(writer):
    writer.begin()
    writer.act("Kyo", SetTurnTimer, 9.0)
    logs = without_open_rounds([writer.log, LogWriter(seed=1, found=writer.carrying_on()).log])
    match = verify_logs(logs)
    assert match.faults == ()
    assert "rest on the word of Kyo" in str(match.remarks[-1])


def test_what_the_parent_did_after_they_parted_is_no_part_of_the_match(writer):
    successor, first = LogWriter(seed=1, found=writer.carrying_on()), writer.table.results[0]
    writer.round()
    writer.act("Uo", SetName, "Arisa")
    writer.begin()
    writer.act("Hana", Leave)
    successor.round()
    match = verify_logs([writer.log, successor.log])
    assert [it.result for it in match.rounds] == [first, *successor.table.results]
    assert (match.voided, len(match.remarks)) == ((), 1)


def test_names_that_change_hands_at_a_successor_reach_back_to_its_parents_rounds(writer):
    successor, order = LogWriter(seed=1, found=writer.carrying_on()), writer.table.last_order
    successor.act("Uo", SetName, "Arisa")
    successor.act("Hana", SetName, "Uo")
    (played,) = verify_logs([writer.log, successor.log]).rounds
    assert played.result.order == tuple({"Uo": "Arisa", "Hana": "Uo"}.get(it, it) for it in order)
