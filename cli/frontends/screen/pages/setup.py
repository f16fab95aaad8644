"""The forms for the settings and for a new table."""

from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec.structs import replace

from cli.app.launch import Launcher
from cli.args.usage import read_name
from cli.client.wording.vocabulary import word_for_level
from cli.config.settings import Preferences
from cli.frontends.screen.pages.forms import ChoiceForm, FormRow, TextForm, ask_name, yes_or_no
from cli.frontends.screen.pages.rule_editor import RuleEditor
from cli.frontends.screen.toolkit.terminal import Terminal
from cli.i18n import LANGUAGES, Spaced
from daifugo.bots.levels import LEVELS
from daifugo.phrase import Phrase
from daifugo.rules.ruleset import PRESET_NAMES, PRESETS, Rules
from daifugo.rules.sheets import exact_sheet
from net.protocol.settings import Settings, rules_of

FormChoices = dict[object, object]

_THEMES: FormChoices = {
    "auto": Phrase("automatic"),
    "dark": Phrase("dark"),
    "light": Phrase("light"),
}
_SCREEN_USES: FormChoices = {False: Phrase("plays a hand"), True: Phrase("is just the table")}


def preferences_form(
    preferences: Callable[[], Preferences], change: Callable[[str, object], None]
) -> ChoiceForm:
    def rows() -> dict[str, FormRow]:
        mine = preferences()
        paces = _seconds((0, 0.4, 0.8, 1.5, 3, mine.pace))
        return {
            "name": FormRow(Phrase("Your name"), mine.name or ""),
            "lang": FormRow(Phrase("Language"), mine.voice.language, dict(LANGUAGES.items())),
            "theme": FormRow(Phrase("Terminal background"), mine.theme, _THEMES),
            "four_colours": yes_or_no(Phrase("Four suit colours"), mine.four_colours),
            "bell": yes_or_no(Phrase("Bell on your turn"), mine.bell),
            "mouse": yes_or_no(Phrase("Mouse"), mine.mouse),
            "emoji": yes_or_no(Phrase("Emoji"), mine.emoji),
            "ascii": yes_or_no(Phrase("ASCII only"), mine.ascii),
            "auto_pass": yes_or_no(Phrase("Auto pass"), mine.auto_pass),
            "pace": FormRow(Phrase("Bots think for"), mine.pace, paces),
            "level": FormRow(Phrase("Bot level"), mine.level, _levels()),
        }

    return ChoiceForm(Phrase("Settings"), rows, change)


async def change_preferences(terminal: Terminal, launcher: Launcher) -> None:
    def change(key: str, value: object) -> None:
        try:
            launcher.remember(**{key: value})
        finally:  # the change holds for now even if it cannot be saved
            terminal.adopt(launcher.preferences)

    form = preferences_form(lambda: launcher.preferences, change)
    while await terminal.ask(form):
        await ask_name(terminal, launcher)


class TableForm:
    """The first row starts the game, so that Enter alone accepts the rest as it is."""

    def __init__(
        self, settings: Settings, alone: bool, home: Path | None = None, phones: bool = False
    ) -> None:
        self._home, self._phones = home, phones
        self.table_only = False
        """This screen takes no seat, and shows the table to those on phones."""
        self._given = self._settings = settings
        self._alone = alone
        self._own_rules = rules_of(settings.rules)
        """The rules that were given or last edited. The arrows come back to them."""
        title = Phrase("Play alone") if alone else Phrase("New table")
        self.page = ChoiceForm(
            Phrase("Play with phones") if phones else title, self._rows, self._change
        )

    async def fill_in(self, terminal: Terminal) -> Settings | None:
        while (chosen := await terminal.ask(self.page)) in ("name", "rules"):
            settings = self._settings
            if chosen == "name":
                question = TextForm(Phrase("What is the table called?"), settings.name, read_name)
                self._change("name", await terminal.ask(question) or settings.name)
            elif rules := await terminal.ask(
                RuleEditor(rules_of(settings.rules), terminal.theme.voice, self._home)
            ):
                self._own_rules = rules
                self._change("rules", rules)
        return self._settings if chosen else None

    def _change(self, key: str, value: object) -> None:
        if key == "screen":
            self.table_only = bool(value)
            return
        changes = {key: value}
        if isinstance(value, Rules):
            bots = min(self._settings.bots, value.max_players - 1)
            changes = {"rules": exact_sheet(value), "bots": bots}
        self._settings = replace(self._settings, **changes)

    def _rows(self) -> dict[str, FormRow]:
        settings, given, alone = self._settings, self._given, self._alone
        rules = rules_of(settings.rules)
        fewest = rules.min_players - 1 if alone else 0
        rounds = {None: Phrase("no limit"), **_numbers((1, 3, 5, 10, given.rounds or 1))}
        targets = {None: Phrase("no limit"), **_numbers((10, 20, 30, 50, given.play_to or 10))}
        timers = {None: Phrase("off"), **_seconds((15, 30, 60, 120, given.turn_timer or 30))}
        bots = _numbers(range(fewest, rules.max_players))
        rows = {
            "start": FormRow(Phrase("Deal the cards") if alone else Phrase("Open the table"), ""),
            "screen": FormRow(Phrase("This screen"), self.table_only, _SCREEN_USES),
            "name": FormRow(Phrase("Table name"), settings.name),
            "rules": FormRow(Phrase("Rules"), rules, _rule_choices(self._own_rules), opens=True),
            "bots": FormRow(Phrase("Bots"), max(settings.bots, fewest), bots),
            "level": FormRow(Phrase("Bot level"), settings.level, _levels()),
            "rounds": FormRow(Phrase("Rounds"), settings.rounds, rounds),
            "play_to": FormRow(Phrase("Points to win"), settings.play_to, targets),
            "turn_timer": FormRow(Phrase("Turn timer"), settings.turn_timer, timers),
            "private": yes_or_no(Phrase("Private table"), settings.private),
        }
        for_friends = ("name", "turn_timer", "private") if alone else ()
        if not self._phones:
            del rows["screen"]
        return {key: row for key, row in rows.items() if key not in for_friends}


def _rule_choices(own: Rules) -> FormChoices:
    choices: FormChoices = {rules: PRESET_NAMES[preset] for preset, rules in PRESETS.items()}
    choices.setdefault(own, Spaced((PRESET_NAMES[own.nearest_preset()[0]], "*")))
    return choices


def _levels() -> FormChoices:
    return {level: word_for_level(level) for level in LEVELS}


def _numbers(choices: Iterable[int]) -> FormChoices:
    return {number: str(number) for number in sorted(choices)}


def _seconds(choices: Iterable[float]) -> FormChoices:
    return {time: Phrase("{seconds} s", seconds=time) for time in sorted(map(float, choices))}
