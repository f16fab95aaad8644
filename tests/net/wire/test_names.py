"""Names and chat: what is refused, and what can never reach a terminal."""

import unicodedata
from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daifugo.errors import Refusal
from net.wire.names import appearance, as_text, check_name, check_visible_name, folded


@pytest.mark.parametrize("name", ["Äijä", "本田 透", "<b>Bob.</b>", "x" * 24, "あ" * 12, "🌵"])
def test_a_name_that_fits_is_kept_as_it_is(name):
    assert check_visible_name(name) == name


@pytest.mark.parametrize(
    "name", ["", " Uo", "a\nb", "\x1b[31m", "\x9b", "a\u202eb", "a\u200b", "x" * 25, "あ" * 13]
)
def test_a_name_that_will_not_do_is_refused(name):
    with pytest.raises(Refusal):
        check_name(name)


def test_names_that_look_alike_are_one_name():
    assert len(set(map(folded, ["Kyo", "KYO", "Ｋｙｏ"]))) == 1
    assert folded("A\u0308iti") == folded("äiti")


INVISIBLE = "\ufe0f\u200d\u200c\u034f\u2800\u3164\uffa0\u115f\u17b4\u180b\U000e0100\U0001d173"


@pytest.mark.parametrize("unseen", INVISIBLE, ids=ascii)
def test_what_cannot_be_seen_makes_no_new_name_and_is_no_name(unseen):
    assert {appearance(it) for it in (f"Mika{unseen}", f"{unseen}MIKA{unseen}")} == {"mika"}
    assert appearance(f"Bot {unseen} Aki") == appearance("Bot Aki")
    for name in (unseen, f"{unseen} {unseen}", f"{unseen}\u0301"):
        with pytest.raises(Refusal, match="empty"):
            check_visible_name(name)


@pytest.mark.parametrize("unseen", INVISIBLE, ids=ascii)
def test_older_logs_keep_the_rule_that_they_were_written_by(unseen):
    assert folded(check_name(f"Mika{unseen}")) != folded("Mika") and check_name(unseen)


def test_letters_that_pass_for_others_make_no_new_name_but_accents_and_emoji_do():
    assert appearance("\u041c\u0456k\u0430") == appearance("\u039cika") == appearance("Mika")
    assert appearance("A\u034f\u0308iti") == appearance("Äiti")
    names = ["Mika", "Mikä", "Mi ka", "Мика", "ミカ", "みか", "❤\ufe0f", "👍", "👍🏽"]
    assert len({appearance(check_visible_name(name)) for name in names}) == len(names)


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.characters(categories=["C", "Z", "Lu"])))
def test_text_holds_no_control_or_direction_character(text):
    steering = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
    for character in as_text(text):
        assert unicodedata.category(character) not in ("Cc", "Cs", "Zl", "Zp")
        assert unicodedata.bidirectional(character) not in steering


def test_every_python_folds_by_unicode_14():
    """The digest is that of `casefold` after NFKC 3.2 on Python 3.11, which has Unicode 14."""
    letters = (chr(code) for code in range(0x20000) if not 0xD800 <= code < 0xE000)
    assert sha256(" ".join(map(folded, letters)).encode()).hexdigest()[:16] == "a320b5b481bc2505"
