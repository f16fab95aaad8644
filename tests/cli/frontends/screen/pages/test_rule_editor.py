"""The rule editor, driven by keys and read from its screen."""

import re

import pytest

from cli.config.saved_rules import save_rules, saved_rules
from cli.frontends.screen.pages.rule_editor import RuleEditor
from cli.frontends.screen.toolkit.theme import Theme
from cli.i18n import LANGUAGES, Voice
from daifugo import Rules
from daifugo.rules.descriptions import GROUPS, OPTIONS
from daifugo.rules.option_types import ChoiceOption, NumbersOption
from tests.cli.frontends.screen.tables import draw

UNANSWERED = object()


class Editing:
    def __init__(self, rules=None, language="en", **options):
        self.answer = UNANSWERED
        self.theme = Theme(language=language)
        self.page = RuleEditor(rules or Rules(), self.theme.voice, **options)
        self.page.close = lambda answer: setattr(self, "answer", answer)

    def press(self, *keys):
        for key in keys:
            self.page.press(key)
        return self.text()

    def text(self, size=(80, 24)):
        return "\n".join(draw(self.page, size, self.theme).lines())

    def find(self, words):
        return self.press(*words)

    @property
    def chosen(self):
        return next(line for line in self.text().splitlines() if "▶" in line)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_rule_is_found_by_its_label_explained_and_changed(language):
    say = Voice(language).say
    rules = Rules.preset("uecda")
    for key, option in OPTIONS.items():
        if isinstance(option, ChoiceOption | NumbersOption):
            editing = Editing(rules, language)
            editing.page.paste(say(option.label))
            shown = "".join(editing.text((100, 30)).split())
            for phrase in (option.meaning, option.example):
                assert "".join(say(phrase).split()) in shown, key
            editing.page.press("right")
            editing.page.press("enter")
            assert editing.answer == rules.changed(**{key: option.after(rules.value(key))}), key


def test_the_list_is_grouped_and_shows_no_key():
    editing = Editing(Rules.preset("party", effects=["Kx2:trump"]))
    seen = "".join(editing.press("pagedown") for _ in range(8))
    assert all(str(group.label) in seen for group in GROUPS[1:])
    assert "Your own: a pair of kings" in seen and not re.search(r"\w_\w|x2", seen)


def test_a_search_narrows_the_list_and_escape_clears_it_before_it_leaves():
    editing = Editing()
    shown = editing.find("9s")
    assert "Ambulance" in shown and "Coup" in shown and "Jokers" not in shown
    assert "No rule has those words" in editing.find("zz")
    editing.press("right", "down", "delete")
    assert "Jokers" in editing.press("escape") and editing.answer is UNANSWERED
    editing.press("escape")
    assert editing.answer is None


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_rule_is_found_by_any_languages_name_its_other_names_and_its_rank(language):
    for search, key in {
        "しばり": "shibari",
        "激縛り": "number_lock",
        "Jバック": "eleven_back",
        "5スキップ": "five_skip",
        "straight": "runs",
        "trade": "tribute",
        "burn": "two_clears",
        "konkurssi": "bankruptcy",
        "都落": "bankruptcy",
        "Eight-cut": "eight_cut",
        "8": "eight_cut",
        "J": "eleven_back",
        "11": "eleven_back",
        "queen": "queen_bomber",
    }.items():
        editing = Editing(language=language)
        editing.page.paste(search)
        assert Voice(language).say(OPTIONS[key].label) in editing.chosen, search


def test_a_rank_finds_only_its_rules_and_the_way_to_make_one():
    shown = Editing().find("3")
    assert all(label in shown for label in ("Three of spades", "Sandstorm", "Add a rule"))
    assert "Fouls" not in shown and "First lead" not in shown


def test_a_row_for_any_rank_always_has_a_count():
    editing = Editing()
    editing.find("of your own")
    assert "If you play any 4 of a kind" in editing.press("enter", "left", "left")
    editing.press("enter", "right", "down", *["right"] * 3, "enter", "enter")
    assert editing.answer.effects == ("*x1:reverse",)


def test_a_clash_is_told_in_labels_and_changes_nothing():
    editing = Editing()
    editing.find("three of spades")
    shown = " ".join(editing.press("right").split())
    assert "cannot work together with Jokers on their own (equal the strongest rank)" in shown
    editing.press("enter")
    assert editing.answer == Rules()


def test_a_rule_with_nothing_to_act_on_says_so():
    editing = Editing()
    editing.find("four in a row")
    assert "this changes nothing" in editing.press("right")


def test_each_foul_has_a_line_of_its_own():
    editing = Editing(Rules.preset("federation"))
    editing.find("fouls")
    editing.press("down", "right", "enter")
    assert editing.answer.fouls == ("strongest", "eight_cut", "spade_three")


def test_a_row_is_added_changed_and_removed():
    editing = Editing()
    editing.find("of your own")
    editing.press("enter", *["right"] * 9, "down", "right", "right", "down", "left")
    assert "If you play a pair of kings, that beats anything" in editing.press("left")
    editing.press("enter")
    assert "a pair of kings" in editing.chosen
    editing.press("right", "right", "enter", "enter")
    assert editing.answer.effects == ("Ax2:trump",)
    editing.press("delete", "escape", "up", "enter")
    assert editing.answer == Rules()


def test_a_row_that_cannot_be_had_is_refused_in_the_form():
    editing = Editing(Rules(seven_give=True))
    editing.find("of your own")
    shown = editing.press("enter", "right", "right", "right", "down", "down", *["right"] * 3)
    assert "in force already" in shown
    assert "cannot work together with Seven-give" in editing.press("right", "enter")
    editing.press("escape", "escape", "up", "enter")
    assert editing.answer == Rules(seven_give=True)


def test_rules_are_saved_and_then_offered_after_the_presets(tmp_path):
    ours = Rules(coup=True)
    editing = Editing(ours, home=tmp_path)
    assert "Choose another name" in editing.press("down", "enter", *"party", "enter")
    assert "Saved as Mökki" in editing.press("c-u", *"Mökki", "enter")
    assert saved_rules(tmp_path) == {"Mökki": ours}
    later = Editing(home=tmp_path)
    assert "Mökki" in later.press("left")
    later.press("enter")
    assert later.answer == ours


def test_replacing_saved_rules_is_announced_first(tmp_path):
    save_rules(tmp_path, "ours", Rules(coup=True))
    editing = Editing(home=tmp_path)
    assert "Enter replaces those rules" in editing.press("down", "enter", *"Ours")
    editing.press("escape")
    assert saved_rules(tmp_path) == {"ours": Rules(coup=True)}


def test_a_guest_can_keep_the_rules_but_not_change_them(tmp_path):
    theirs = Rules.preset("party", effects=["4:skip"])
    editing = Editing(theirs, home=tmp_path, editable=False)
    assert "but not change them" in editing.press("right")
    editing.find("of your own")
    editing.press("delete", "escape", "pageup", *["pageup"] * 6, "down", "enter", *"Uo", "enter")
    editing.press("enter")
    assert (saved_rules(tmp_path), editing.answer) == ({"Uo": theirs}, None)
