import plistlib
import re
import sys
from dataclasses import astuple
from pathlib import Path

import pytest

from cli.client.commands import COMMANDS, SPELLINGS
from cli.client.wording.vocabulary import (
    BIND_SPELLINGS,
    LEVEL_SPELLINGS,
    SWITCH_SPELLINGS,
    agrees,
    fold,
)
from cli.i18n import Style, Voice, choose_language
from cli.i18n.locale.refresh import read_catalog
from cli.i18n.names import BOTS
from daifugo import Suit, Title
from daifugo.moves import parse_move
from daifugo.phrase import Phrase
from daifugo.rules.ruleset import PRESET_NAMES
from net.table.state import BOT_NAMES


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", ["Rich Man", "Poor Man", "Revolution!"]),
        ("fi", ["Rikas mies", "Köyhä mies", "Vallankumous!"]),
        ("ja", ["大富豪", "大貧民", "革命！"]),
    ],
)
def test_each_language_has_the_game_s_own_words(language, words):
    show = Voice(language).show
    assert [show(Title.RICH), show(Title.POOR), show(Phrase("Revolution!"))] == words


@pytest.mark.parametrize(
    ("language", "style", "shown"),
    [
        ("en", Style.SYMBOLS, "Q♦ JK=Q♠ / ♥ ♣"),
        ("ja", Style.ASCII, "QD JK=QS / H C"),
        ("en", Style.WORDS, "queen of diamonds, joker as queen of spades / hearts, clubs"),
        ("fi", Style.WORDS, "ruutu rouva, jokeri (pata rouva) / hertta, risti"),
        ("ja", Style.WORDS, "ダイヤのクイーン、ジョーカー（スペードのクイーン） / ハート・クラブ"),
    ],
)
def test_cards_are_shown_in_the_chosen_style(language, style, shown):
    show = Voice(language, style).show
    suits = frozenset({Suit.CLUBS, Suit.HEARTS})
    assert f"{show(parse_move('QD JK=QS'))} / {show(suits)}" == shown


@pytest.mark.parametrize(
    ("preferred", "environ", "chosen"),
    [
        (("ja", "fi"), {"LANG": "en_GB"}, "ja"),
        ((None, "fi"), {"LANG": "ja_JP.UTF-8"}, "fi"),
        ((), {"LANG": "ja_JP.UTF-8"}, "ja"),
        ((), {"LANG": "ja_JP", "LC_MESSAGES": "fi_FI"}, "fi"),
        ((), {"LANG": "ja_JP", "LC_ALL": "C", "LANGUAGE": "fi"}, "en"),
        ((), {"LANG": "sv_FI", "LANGUAGE": "sv:fi:en"}, "fi"),
        ((), {"LANG": "fil_PH"}, "en"),
    ],
)
def test_the_language_comes_from_a_preference_or_else_the_locale(preferred, environ, chosen):
    assert choose_language(*preferred, environ=environ) == chosen


def test_a_mac_without_a_locale_follows_its_desktop(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert choose_language(environ={}) == "en"
    path = tmp_path / "Library" / "Preferences" / ".GlobalPreferences.plist"
    path.parent.mkdir(parents=True)
    path.write_bytes(plistlib.dumps({"AppleLanguages": ["sv-FI", "fi-FI"]}))
    assert choose_language(environ={}) == "fi"


def test_every_bot_has_a_name_to_show():
    assert tuple(BOTS) == BOT_NAMES


def test_a_bot_is_shown_by_its_local_name_and_a_person_by_their_own():
    assert Voice("ja").show(("Bot Aki", "Aki")) == "あきロボ、Aki"


def test_one_phrase_is_said_to_each_person_in_their_own_language():
    rules = Phrase("Rules: {rules}", rules=PRESET_NAMES["finnish"])
    assert (Voice("ja").say(rules), Voice("en").say(rules)) == (
        "ルール：フィンランド式",
        "Rules: Finnish",
    )


def test_the_page_of_languages_has_every_command_and_only_words_that_are_understood():
    page = (Path(__file__).parents[3] / "docs" / "languages.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`.*`) \|$", page, re.MULTILINE)
    words = [word for row in rows for word in re.findall("`(.+?)`", row)]
    assert {word for row in COMMANDS for word in astuple(row.word)} <= set(words)
    assert [word for word in words if not is_a_typed_word(word)] == []


def test_what_the_japanese_tells_a_player_to_type_is_understood():
    text = "\n".join(str(message.string) for message in read_catalog("ja"))
    quoted = re.findall(r"「([^\x00-\x7f」][^ 」]*)[^」]*」(?:と|とだけ|のように.*)入力", text)
    assert len(quoted) > 20
    assert [word for word in quoted if not is_a_typed_word(word)] == []


def is_a_typed_word(word):
    known = {*SPELLINGS, *BIND_SPELLINGS, *LEVEL_SPELLINGS, *SWITCH_SPELLINGS}
    return fold(word) in known or agrees(word) is not None
