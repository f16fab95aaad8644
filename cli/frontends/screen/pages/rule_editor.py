"""The rule editor: arrows change the chosen rule, and typing searches for one."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from cli.client.wording.rules import clash_in_words, is_idle
from cli.config.saved_rules import saved_rules
from cli.frontends.screen.pages.rule_forms import CANCEL, WIDEST, RowForm, SaveForm, draw_about
from cli.frontends.screen.pages.rule_list import (
    EditorAction,
    EditorLine,
    SubsetMember,
    best_match,
    rule_items,
)
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.field import EMPTY, Field
from cli.frontends.screen.toolkit.menu import Item, Menu
from cli.frontends.screen.toolkit.page import Page
from cli.frontends.screen.toolkit.widgets import BACK, CHANGE, Key, framed
from cli.i18n import Voice
from daifugo.errors import RulesError
from daifugo.phrase import Phrase
from daifugo.rules.descriptions import OPTIONS
from daifugo.rules.option_types import spell
from daifugo.rules.row_wording import row_example, row_meaning
from daifugo.rules.rows import EffectRow
from daifugo.rules.ruleset import ABOUT_PRESETS, PRESET_NAMES, PRESETS, Rules

_LONGEST_SEARCH = 30
_MOVES_THE_CURSOR = ("up", "down", "tab", "s-tab", "pageup", "pagedown", "wheel-up", "wheel-down")
_Answer = TypeVar("_Answer")


class RuleEditor(Page[Rules]):
    """With a `home` it offers the rules saved there, and can save more.

    A guest, who may not change the table's rules, can still read them and keep a copy.
    """

    def __init__(
        self, rules: Rules, voice: Voice, home: Path | None = None, editable: bool = True
    ) -> None:
        self._rules, self._home, self._editable = rules, home, editable
        self._voice = voice
        self._named = {**PRESETS, **(saved_rules(home) if home else {})}
        """What the rules can start from. No saved rules have a preset's name."""
        exact = (name for name, named in self._named.items() if named == rules)
        self._base = next(exact, rules.nearest_preset()[0])
        self._search = EMPTY
        self._menu: Menu[EditorLine] = Menu()
        self._form: Page[Any] | None = None
        self._note: tuple[Phrase, str] | None = None
        """What the last key brought about, and its ink."""
        self._offer()

    def draw(self, area: Area) -> None:
        if self._form:
            self._form.draw(area)
            return
        room = framed(area, area.say(Phrase("House rules")), self._keys())
        lines, about = room.split_bottom(4 if room.height < 16 else 5 if room.width >= 70 else 7)
        lines = lines.middle(WIDEST)
        search = lines.row(0).inset(1)
        x = search.put(0, 0, area.say(Phrase("Search:")), "faint") + 1
        hint = "" if self._search.text else area.say(Phrase("type a word or a rank"))
        self._search.draw(search.part(x, 0), hint)
        self._menu.draw(lines.part(0, 1))
        if self._note:
            draw_about(about, self._note[0], None, self._note[1])
        else:
            draw_about(about, *self._explanation())

    def press(self, key: str) -> None:
        if self._form:
            self._form.press(key)
            return
        self._note = None
        line, searching = self._menu.chosen, bool(self._search.text)
        if key == "escape" and searching:
            self._search_for(EMPTY)
        elif key == "escape":
            self.close(None)
        elif key in _MOVES_THE_CURSOR:
            self._menu.press(key)
        elif key == "enter" and not self._opens_a_form(line):
            self.close(self._rules if self._editable else None)
        elif key in ("left", "right", "enter") or (key == " " and not searching):
            self._change(line, -1 if key == "left" else 1)
        elif self._editable and isinstance(line, EffectRow) and self._removes(key):
            self._rules = self._with_row(None, line)
            self._menu.chosen = EditorAction.ADD_ROW
        else:
            self._search_for(self._search.press(key, _LONGEST_SEARCH))
            return
        self._offer()

    def click(self, item: int) -> None:
        """The first click on a rule explains it, and the next changes it."""
        if self._form:
            self._form.click(item)
        elif self._menu.chosen == (line := self._menu.click(item)) or self._opens_a_form(line):
            self.press("right")

    def paste(self, text: str) -> None:
        if self._form:
            self._form.paste(text)
        else:
            self._search_for(self._search.insert(" ".join(text.split()), _LONGEST_SEARCH))

    def _removes(self, key: str) -> bool:
        return key == "delete" or (key == "backspace" and not self._search.text)

    def _opens_a_form(self, line: EditorLine | None) -> bool:
        return line in (EditorAction.SAVE_AS, EditorAction.ADD_ROW)

    def _keys(self) -> tuple[Key, ...]:
        line = self._menu.chosen
        back = Key("Esc", Phrase("All rules"), "escape") if self._search.text else None
        if self._opens_a_form(line):
            return Key("Enter", Phrase("Open"), "enter"), back or (
                CANCEL if self._editable else BACK
            )
        if not self._editable:
            return (back or BACK,)
        remove = [Key("Del", Phrase("Remove"), "delete")] * isinstance(line, EffectRow)
        return Key("Enter", Phrase("Use these"), "enter"), *remove, CHANGE, back or CANCEL

    def _explanation(self) -> tuple[Phrase, Phrase | None]:
        match line := self._menu.chosen:
            case None:
                return Phrase("No rule has those words. Try others, or press Esc."), None
            case EditorAction.START_FROM:
                return ABOUT_PRESETS.get(self._base, Phrase("rules that you have saved")), None
            case EditorAction.SAVE_AS:
                return Phrase("Save these rules under a name, for another evening."), None
            case EffectRow():
                return row_meaning(line, self._rules.must_shed), row_example(line)
            case EditorAction.ADD_ROW:
                key = "effects"
            case _:
                key = line.key if isinstance(line, SubsetMember) else line
        return OPTIONS[key].meaning, OPTIONS[key].example

    def _search_for(self, search: Field) -> None:
        changed, self._search = search.text != self._search.text, search
        self._offer()
        if changed and search.text:
            self._menu.chosen = best_match(list(self._menu.items), search.text, self._voice)

    def _change(self, line: EditorLine | None, step: int) -> None:
        match line:
            case EditorAction.SAVE_AS if self._home:
                self._open(SaveForm(self._home, self._rules), self._saved)
            case _ if not self._editable:
                self._note = (
                    Phrase("You can read and keep these rules, but not change them."),
                    "red",
                )
            case EditorAction.START_FROM:
                names = list(self._named)
                self._base = names[(names.index(self._base) + step) % len(names)]
                self._rules = self._named[self._base]
            case EditorAction.ADD_ROW:
                self._edit_row(None)
            case EffectRow():
                self._edit_row(line)
            case SubsetMember(key, word):
                words = {*spell(self._rules.value(key)).split(",")} ^ {word}
                self._rules = self._rules.changed(**{key: ",".join(words)})
                self._note_if_idle(key)
            case str():
                self._step(line, step)

    def _step(self, key: str, step: int) -> None:
        """On to the next value that works with the other rules, saying why any was passed over."""
        option = OPTIONS[key]
        value = before = self._rules.value(key)
        for _ in option.choices:
            value = option.after(value, step)
            if value == before:
                return
            try:
                rules = self._rules.changed(**{key: value})
            except RulesError as error:
                self._note = clash_in_words(error, self._rules, key), "red"
                continue
            others = tuple(OPTIONS[k].label for k in rules.differences(self._rules) if k != key)
            self._rules = rules
            if others:
                self._note = Phrase("This turns other rules off: {rules}.", rules=others), "red"
            elif value != self._named[self._base].value(key):
                self._note_if_idle(key)
            return

    def _note_if_idle(self, key: str) -> None:
        if is_idle(self._rules, key):
            self._note = Phrase("With the other rules as they are, this changes nothing."), "gold"

    def _edit_row(self, old: EffectRow | None) -> None:
        def objection(row: EffectRow) -> Phrase | None:
            if row != old and row in self._rules.rows:
                return Phrase("That rule is in force already.")
            try:
                self._with_row(row, old)
            except RulesError as error:
                return clash_in_words(error, self._rules, "effects")
            return None

        def keep(row: EffectRow) -> None:
            self._rules, self._menu.chosen = self._with_row(row, old), row

        self._open(RowForm(old, objection), keep)

    def _with_row(self, new: EffectRow | None, old: EffectRow | None) -> Rules:
        rows = [row for row in self._rules.effects if row != str(old)]
        return self._rules.changed(effects=[*rows, str(new)] if new else rows)

    def _saved(self, name: str) -> None:
        self._named[name], self._base = self._rules, name
        self._menu.chosen = EditorAction.START_FROM
        self._note = Phrase("Saved as {name}.", name=name), "gold"

    def _open(self, form: Page[_Answer], done: Callable[[_Answer], None]) -> None:
        def close(answer: _Answer | None) -> None:
            self._form = None
            if answer is not None:
                done(answer)
            self._offer()

        self._form, form.close = form, close

    def _offer(self) -> None:
        voice = self._voice
        base, search = self._named[self._base], self._search.text.strip()
        items: list[Item[EditorLine]] = []
        if not search:
            name = voice.say(PRESET_NAMES[self._base]) if self._base in PRESETS else self._base
            name += " *" * (self._rules != base)
            items.append(
                Item(EditorAction.START_FROM, voice.say(Phrase("Preset")), name, ink="strong")
            )
            if self._home:
                items.append(
                    Item(EditorAction.SAVE_AS, voice.say(Phrase("Keep these rules as...")))
                )
        self._menu.offer(items + rule_items(self._rules, base, search, self._editable, voice))
