"""A record's bytes, and what is read back from a table's log."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from cli.client.replay_cursor import frames_of
from daifugo import Rules
from daifugo.engine.events import Gave, Played
from daifugo.engine.hand import completions
from net.deal.state import Stage
from net.protocol.deal_acts import Reveal, Shuffle
from net.protocol.member_acts import Leave, Ready, SetName
from net.raft.entries import Voters
from net.records.file_format import HEADINGS, BadRecord, pack_record, unpack_record
from net.records.verification import last_round_of, open_record, verify_logs, without_open_rounds
from net.storage.record_files import read_record
from tests.net.records.log_writer import LogWriter
from tests.net.table.log import identity, key

fuzz = settings(max_examples=100, deadline=None, derandomize=True, database=None)


@pytest.fixture(scope="module")
def lobby():
    """A small record with real signatures, every byte of which can be tried."""
    return pack_record(identity("Uo"), [LogWriter("Kyo Uo").log])


def opened(data):
    return open_record(unpack_record(data))


def as_text(hands):
    return [hand and tuple(sorted(hand, key=str)) for hand in hands]


def test_a_record_gives_back_every_hand_gift_and_result(cards):
    writer = LogWriter()
    hands = [writer.round(), writer.round()]
    match = opened(pack_record(identity("Uo"), [writer.log]))
    assert (match.table, match.exporter) == ("Kitchen", "Uo")
    assert match.faults == match.remarks == match.voided == ()
    assert [as_text(each.hands) for each in match.rounds] == hands
    assert tuple(each.result for each in match.rounds) == writer.table.results
    assert dict(match.standings) == writer.table.scores
    gifts = [step.event for step in match.rounds[1].steps if isinstance(step.event, Gave)]
    assert [len(gift.cards) for gift in gifts] == [1, 1, 1, 1]
    assert match.rounds[1].steps[-1].round.over
    assert last_round_of(writer.table) == match.rounds[1]


def test_nothing_of_an_open_round_is_exported(writer):
    closed = len(writer.entries)
    writer.begin()
    writer.play(until=lambda: writer.deal.decision > 8)
    ((_, entries),) = without_open_rounds([writer.log])
    assert entries == writer.entries[: closed + 4], "up to everyone's being ready"


def test_every_changed_byte_and_every_cut_fails(lobby):
    assert opened(lobby).entries == 3
    for at in range(len(lobby)):
        for changed in (
            lobby[:at] + bytes([lobby[at] ^ 1 << at % 8]) + lobby[at + 1 :],
            lobby[:at],
        ):
            with pytest.raises(BadRecord):
                opened(changed)
    with pytest.raises(BadRecord):
        opened(lobby + b"\n")


def test_the_entry_that_changed_is_named_even_if_the_file_is_signed_again(writer):
    table, entries = writer.log
    entries[40] = entries[40][:-1] + bytes([entries[40][-1] ^ 1])
    with pytest.raises(BadRecord, match="Entry 41 fails"):
        opened(pack_record(identity("Uo"), [(table, entries)]))


def test_a_record_signed_by_a_stranger_names_no_exporter():
    assert opened(pack_record(identity("Ritsu"), [LogWriter().log])).exporter is None


def test_the_heading_gives_the_version_and_cannot_be_changed(lobby):
    assert lobby.startswith(b"daifugo record 3\n")
    with pytest.raises(BadRecord, match="changed since its export"):
        opened(lobby.replace(b"record 3", b"record 2", 1))
    for newer in (b"record 4\n", b"record 12\n"):
        with pytest.raises(BadRecord, match="newer"):
            opened(lobby.replace(b"record 3\n", newer))


def test_a_file_beyond_the_limit_is_not_read_whole(tmp_path, lobby, monkeypatch):
    monkeypatch.setattr("net.storage.record_files.LARGEST_RECORD", len(lobby))
    (tmp_path / "record").write_bytes(lobby)
    assert read_record(tmp_path / "record").exporter == key("Uo")
    (tmp_path / "record").write_bytes(lobby * 2)
    with pytest.raises(BadRecord, match="too large"):
        read_record(tmp_path / "record")


def test_a_repeated_command_is_no_fault_but_a_forged_one_is():
    writer = LogWriter()
    writer.append(writer.sign("Uo", Ready(0, 0, 0)))
    assert verify_logs([writer.log]).faults == ()
    writer.append(key("Uo") + writer.sign("Kyo", Ready(0, 0, 0))[32:])
    (fault,) = verify_logs([writer.log]).faults
    assert str(fault).startswith(f"Entry {len(writer.entries)} fails: its host, Kyo,")


def test_a_round_with_no_seeds_is_verified_and_the_play_shows_its_hands(cards):
    writer = LogWriter()
    hands = writer.round(reveal=False)
    (played,) = verify_logs([writer.log]).rounds
    assert played.result.verified and as_text(played.hands) == hands


def test_the_hands_of_two_who_never_played_them_out_wait_for_a_seed(cards):
    writer = LogWriter()
    deal = writer.begin()
    hands = [writer.hand(seat) for seat in deal.seats]
    writer.play(until=lambda: any(isinstance(it, Played) for it in writer.deal.history))
    writer.act("Uo", Leave)
    writer.act("Hana", Leave)
    writer.play()
    (before,) = verify_logs([writer.log]).rounds
    assert as_text(before.hands) == [hands[0], None, hands[2], None]
    writer.reveal(1)
    (after,) = verify_logs([writer.log]).rounds
    assert as_text(after.hands) == hands


def test_a_false_seed_is_told_and_the_round_keeps_its_points(cards):
    writer = LogWriter()
    writer.round(reveal=False)
    writer.send(Reveal(writer.table.last_deal.number, 1, bytes(32)))
    match = verify_logs([writer.log])
    assert match.rounds[0].result.cheats == ("Uo",) and sum(dict(match.standings).values()) == 6
    assert "Removed from the table: Uo." in str(*match.remarks)


def test_a_deal_that_was_thrown_in_is_reported(cards):
    writer = LogWriter()
    writer.begin()
    writer.act("Hana", Leave)
    match = verify_logs(without_open_rounds([writer.log]))
    assert match.rounds == ()
    assert [(void.number, "Hana" in str(void.reason)) for void in match.voided] == [(1, True)]


def test_a_false_proof_that_the_writer_played_past_is_caught():
    writer = LogWriter()
    writer.ready("Kyo")
    writer.play(until=lambda: writer.deal.stage is Stage.UNLOCK)
    writer.send(replace(writer.next_act(), seat=2))
    (void,) = verify_logs([writer.log]).voided
    assert void.blamed == ("Tohru",)


def test_an_honest_step_put_after_another_input_fails_the_record_and_convicts_nobody(cards):
    honest, forged = LogWriter(), LogWriter()
    for writer in (honest, forged):
        writer.ready("Kyo")
        while writer.deal.stage is not Stage.SHUFFLE:
            writer.step()
    first = forged.next_act()
    forged.send(Shuffle(first.deal, first.seat, first.points[32:] + first.points[:32]))
    honest.step()
    second = honest.next_act()
    forged.append(honest.sign(honest.deal.lineup.players[second.seat], second))
    match = verify_logs([forged.log])
    (fault,) = match.faults
    assert str(fault).startswith(f"Entry {len(forged.entries)} fails: its host, Kyo,")
    assert match.voided == ()


def test_every_round_goes_by_a_players_last_name(writer):
    writer.begin()
    writer.act("Uo", SetName, "Arisa")
    writer.play()
    match = verify_logs([writer.log])
    assert [it.result for it in match.rounds] == list(writer.table.results)
    for played in match.rounds:
        assert "Arisa" in played.lineup.players
        assert {step.players for step in played.steps} == {played.lineup.players}
    assert [str(it) for it in match.remarks] == ["Uo took the name Arisa."]


def test_a_host_that_makes_up_a_voter_fails_the_record(writer):
    writer.append(Voters((*writer.chain.voters, bytes(32))))
    (fault,) = verify_logs([writer.log]).faults
    assert "Kyo, changed who votes" in str(fault)


def test_the_end_is_exported_and_read_back(writer):
    assert verify_logs([writer.log]).end is None
    writer.finish()
    match = verify_logs(without_open_rounds([writer.log]))
    assert (match.end.winners, match.end.rounds) == (writer.table.last_order[:1], 1)
    assert match.rounds[0].result.proven


def test_twelve_seats_two_decks_and_completions_are_read_back(cards):
    people = "Kyo Kyo1 Kyo2 Kyo3 Uo Uo1 Uo2 Uo3 Hana Hana1 Hana2 Hana3"
    writer, out_of_turn = LogWriter(people, Rules(decks=2, completion="any_time")), []

    def complete_if_anyone_can():
        deal = writer.deal
        for seat in deal.seats if deal.stage is Stage.PLAY else ():
            if moves := completions(deal.round, seat, writer.hand(seat)):
                out_of_turn.append(seat)
                return writer.send(writer.act_for(seat, moves[0]))
        return writer.step()

    hands = []
    for _ in range(2):
        hands.append([writer.hand(seat) for seat in writer.begin().seats])
        writer.play(step=complete_if_anyone_can)
        for seat in range(12):
            writer.reveal(seat)
    match = opened(pack_record(identity("Uo"), [writer.log]))
    assert out_of_turn and match.faults == match.voided == ()
    assert [as_text(it.hands) for it in match.rounds] == hands
    for played in match.rounds:
        left = dict(zip(played.result.seats, as_text(frames_of(played)[-1].hands), strict=True))
        assert played.result.verified
        assert as_text(played.result.left.values()) == [*filter(None, left.values())]


@fuzz
@given(st.binary(max_size=300), st.integers(0, 1500), st.integers(0, 40))
def test_no_splice_gets_past_the_reader(lobby, noise, at, length):
    changed = lobby[:at] + noise + lobby[at + length :]
    if changed != lobby:
        with pytest.raises(BadRecord):
            opened(changed)


@fuzz
@given(st.binary(max_size=200), st.lists(st.binary(max_size=200), max_size=4))
def test_well_signed_nonsense_is_refused(body, entries):
    signed = [identity("Kyo").sign("entry", entry) for entry in entries]
    for data in (
        HEADINGS[3] + identity("Uo").sign("record", body),
        pack_record(identity("Uo"), [(bytes(16), signed)]),
    ):
        with pytest.raises(BadRecord):
            opened(data)


@fuzz
@given(st.binary(max_size=100))
def test_a_signed_command_that_cannot_be_read_is_a_fault_and_no_crash(body):
    writer = LogWriter("Kyo")
    writer.append(identity("Uo").sign("command", body))
    assert len(verify_logs([writer.log]).faults) == 1
