"""The table may change faster than a person reads. What matters stays up, then all is still."""

from dataclasses import replace

from cli.frontends.screen.draw.feed import BANNER_TIME, PINNED_TIME, SHORT_BANNER_TIME
from cli.frontends.screen.pages.table.table_page import LAST_PLAY
from daifugo.phrase import Phrase
from net.api.intents import GetReady
from net.api.news import Happened, Said
from net.api.snapshot import Phase, Wait
from tests.cli.frontends.screen.tables import NAMES, play_match, table_of

HANDS = ("3H 4S KS", "5S 5H 5D 5C", "6C 9D 10C JC", "7C QD AC")


def felt(table):
    return "\n".join(line[:44] for line in table.canvas.lines()[5:-10])


def test_a_cleared_pile_stays_until_the_next_one_has_been_answered():
    table = table_of(*HANDS, leader=2)
    table.play("6C", "QD", "pass", "pass", "pass")
    table.draw()
    assert all(shown in felt(table) for shown in ("6", "Q", "cleared"))
    table.play("7C")
    table.draw()
    assert all(shown in felt(table) for shown in ("Q", "cleared", "7"))
    table.play("KS")
    table.draw()
    assert "cleared" not in felt(table)
    assert all(shown in felt(table) for shown in ("7", "K"))


def test_moments_that_come_together_are_each_shown_in_turn():
    table = table_of(*HANDS, leader=1)
    table.play("5S 5H 5D 5C")
    table.clock += 60  # time spent on another page does not count against a banner
    assert "★ Revolution!" in table.draw()
    assert table.canvas.stale_at == table.clock + SHORT_BANNER_TIME
    table.clock += SHORT_BANNER_TIME
    assert "★ Kyo is out" in table.draw()
    table.clock += BANNER_TIME
    assert "★" not in table.draw()
    assert "low cards win" in felt(table)
    assert table.canvas.stale_at is None


def test_a_message_outlasts_the_moves_that_would_push_it_away():
    table = table_of("3H 7S JS 2S", "4H 8S QS 2H", "5H 9S KS 2D", "6H 10S AS 2C")
    table.change(Said("Kyo", "watch this"))
    table.play("3H", "4H", "5H", "6H", "7S", "8S", "9S", "10S", "JS", "QS", "KS", "AS")
    assert "watch this" in table.draw()
    table.clock += PINNED_TIME
    assert "watch this" not in table.draw()
    assert "watch this" in table.press("pageup")


def finished():
    table = table_of("3H", "4H", "5H", "6H 7H", leader=0)
    table.play("3H", "4H", "5H")
    results = (play_match(NAMES[:4], 1)[0][0].result,)
    table.change(phase=Phase.RESULTS, round=None, view=None, history=(), results=results)
    return table


def test_the_last_play_stays_up_before_the_results():
    table = finished()
    assert "Tohru plays 5♥" in table.text
    assert "Results of round" not in table.text
    table.clock += LAST_PLAY
    assert "Results of round" in table.draw()


def test_enter_skips_to_the_results_without_getting_ready():
    table = finished()
    assert "Results of round" in table.press("enter")
    assert table.intents == []
    table.press("enter")
    assert table.intents == [GetReady()]


def test_a_wait_says_whom_it_is_for_and_counts_down():
    table = table_of(*HANDS, leader=1)
    players = tuple(replace(p, linked=p.name != "Kyo") for p in table.snapshot.players)
    wait = Wait(Phrase("Waiting for {name}.", name="Kyo"), ("Kyo",), table.clock + 20.5)
    text = table.change(wait=wait, players=players)
    assert all(shown in text for shown in ("Waiting for Kyo.", "21 s", "no signal"))
    table.clock = table.canvas.stale_at
    assert "20 s" in table.draw()
    table.clock += 30
    assert "0 s" in table.draw()
    assert table.canvas.stale_at is None


def test_the_turn_timer_counts_down():
    table = table_of(*HANDS)
    assert "10 s" in table.change(turn_ends=table.clock + 9.5)


def test_a_late_arrival_finds_the_round_so_far_in_the_log_and_not_in_banners():
    table = table_of(*HANDS, leader=1)
    table.change(phase=Phase.ARRIVING)
    table.play("5S 5H 5D 5C")
    assert "★" not in table.draw()
    assert "Revolution!" in table.press("pageup")


def test_catching_up_on_many_moves_at_once_raises_no_banner():
    table = table_of(*HANDS, leader=1)
    moves = ["5S 5H 5D 5C", *["pass"] * 3, "JC", "7C", "4S", "pass"]
    events = [event for move in moves for event in table.game.play(move)]
    news = [Happened(table.lineup.players, event, table.game.round) for event in events]
    assert "★" not in table.change(*news)
