"""Rule files: reading one, and writing one that is short or one that explains every option."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from cli.config.rule_input import read_value, with_values
from cli.config.rule_names import key_for, preset_for
from cli.config.tomlfile import BadFile, Setting, read_settings, shown, toml_value
from cli.i18n import Voice
from daifugo.errors import RulesError
from daifugo.phrase import Phrase
from daifugo.rules.descriptions import GROUPS, OPTIONS
from daifugo.rules.option_types import ChoiceOption, Option, RowsOption
from daifugo.rules.ruleset import PRESETS, Rules, preset_named

_COMMENT_WIDTH = 78


def read_rules(path: Path) -> Rules:
    """The rules in a file: a `preset`, and the options that differ from it. Raises `BadFile`."""
    settings = read_settings(path, ("preset", *OPTIONS), key_for)
    if not settings:
        reason = Phrase(
            "{file} sets no rules. Write one to edit with: daifugo rules --toml", file=shown(path)
        )
        raise BadFile(reason)
    preset, values = "finnish", {}
    for key, setting in settings.items():
        try:
            if key == "preset":
                preset = preset_for(setting.as_text()) or preset_named(setting.as_text())
            else:
                values[key] = read_value(OPTIONS[key], setting.value)
        except RulesError as error:
            raise setting.refused(error.reason) from None
    try:
        return with_values(PRESETS[preset], values)
    except RulesError as clash:
        raise _located(clash, [settings[key] for key in clash.options if key in settings]) from None


def rules_as_toml(rules: Rules, voice: Voice) -> str:
    """A file for a person to edit, in which every option is explained. `read_rules` reads it."""
    preset, changes = rules.nearest_preset()
    how = Phrase(
        "House rules for Daifugo. To change a rule, remove the # before it and edit its value."
        " Then play with: daifugo new --rules THIS_FILE"
    )
    lines = [
        *_comment(voice.say(how)),
        "",
        *_comment(voice.say(Phrase("The rules to start from: {known}.", known=tuple(PRESETS)))),
        f"preset = {toml_value(preset)}",
    ]
    for group in GROUPS:
        lines += ["", "", f"# --- {voice.say(group.label)} ---"]
        for option in group.options:
            line = f"{option.key} = {toml_value(rules.value(option.key))}"
            lines += [
                "",
                *_explained(option, voice),
                line if option.key in changes else f"# {line}",
            ]
    return "\n".join(lines) + "\n"


def short_toml(rules: Rules) -> str:
    """The nearest preset and what differs from it, with no comments."""
    preset, changes = rules.nearest_preset()
    settings = {"preset": preset, **changes}
    return "".join(f"{key} = {toml_value(value)}\n" for key, value in settings.items())


def _located(clash: RulesError, settings: Sequence[Setting]) -> BadFile:
    first, *others = sorted(settings, key=lambda setting: setting.line)
    if not others:
        return first.refused(clash.reason)
    reason = Phrase(
        "{file}, lines {first} and {second}: {reason}",
        file=shown(first.path),
        first=first.line,
        second=others[0].line,
        reason=clash.reason,
    )
    return BadFile(reason)


def _explained(option: Option, voice: Voice) -> Iterator[str]:
    about = Phrase("{label}: {meaning}", label=option.label, meaning=option.meaning)
    yield from _comment(voice.say(about))
    if isinstance(option, ChoiceOption) and len(option.glossary) < len(option.choices):
        yield f"#   {' | '.join(map(toml_value, option.choices))}"
    if isinstance(option, RowsOption):
        yield f"#   {toml_value(option.choices[-1])}"
    for value, words in option.glossary.items():
        yield f"#   {toml_value(value)}: {voice.say(words)}"


def _comment(text: str) -> list[str]:
    from wcwidth import wrap  # Slow to load, and only the writer needs it.

    return [f"# {line}" for line in wrap(text, _COMMENT_WIDTH)]
