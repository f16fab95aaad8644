import random

from cli.frontends.screen.toolkit.canvas import Canvas
from cli.frontends.screen.toolkit.text import cells, fit, shortened, wrap
from cli.frontends.screen.toolkit.theme import Theme


def test_half_of_a_wide_letter_is_never_left():
    canvas = Canvas(6, 1, Theme())
    canvas.area.put(0, 0, "大富豪")
    canvas.area.put(1, 0, "ab")
    assert canvas.lines() == [" ab 豪"]
    canvas.area.put(5, 0, "貧")
    assert canvas.lines() == [" ab"]


def test_japanese_wraps_anywhere_but_before_closing_marks():
    assert wrap("革命です。弱い札", 8) == ("革命で", "す。弱い", "札")


def test_a_flag_or_a_family_takes_two_cells_and_is_never_cut_in_half():
    canvas = Canvas(6, 1, Theme())
    assert canvas.area.put(0, 0, "🇫🇮👨\u200d👩\u200d👧e\u0301") == 5
    assert [cell.width for cell in canvas.rows[0]] == [2, 0, 2, 0, 1, 1]
    assert fit("🇫🇮🇯🇵🇸🇪", 4) == "🇫🇮…"
    assert wrap("🇫🇮🇯🇵🇸🇪", 5) == ("🇫🇮🇯🇵", "🇸🇪")


def test_names_that_begin_alike_lose_a_first_word_or_their_middles():
    names = ("Bot Aki", "Bot Momo", "Player 1", "Player 12", "Kyo", "Hanajima")
    short = shortened(names, 5)
    assert [short[name] for name in names] == ["Aki", "Momo", "Pla…", "Pla…2", "Kyo", "Hana…"]


def test_shortened_names_always_fit_and_differ():
    rng = random.Random(1)
    for _ in range(300):
        names = {
            "".join(rng.choices("aaab 札", k=rng.randint(1, 12))).strip() or "a" for _ in range(12)
        }
        width = rng.randint(3, 9)
        short = shortened(tuple(sorted(names)), width)
        assert len({*short.values()}) == len(names), short
        assert max(map(cells, short.values())) <= width, short
