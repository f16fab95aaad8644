"""Rules as text for a table's log, in the one spelling that every node must agree on.

A sheet is a list of (option, value) pairs. It lists only what differs from the default game, so a
new option needs no new version of the protocol.
"""

from daifugo.errors import RulesError
from daifugo.phrase import Phrase
from daifugo.rules.descriptions import OPTIONS
from daifugo.rules.option_types import spell
from daifugo.rules.ruleset import PRESETS, Rules
from daifugo.spelling import quoted

OptionPairs = tuple[tuple[str, str], ...]


def exact_sheet(rules: Rules) -> OptionPairs:
    """What differs from `finnish`, sorted by the option's name."""
    differences = rules.differences(PRESETS["finnish"])
    return tuple((key, spell(differences[key])) for key in sorted(differences))


def read_exact_sheet(sheet: OptionPairs) -> Rules:
    """The inverse of `exact_sheet`. Any other spelling or order raises `RulesError`."""
    values = {}
    for key, text in sheet:
        try:
            values[key] = OPTIONS[key].read(text)
        except (KeyError, RulesError):
            reason = Phrase(
                "This table plays with {rule}, which this program does not know. Upgrade it.",
                rule=quoted(f"{key}={text}"),
            )
            raise RulesError(reason, (key,)) from None
    rules = PRESETS["finnish"].changed(**values)
    if exact_sheet(rules) != sheet:
        raise RulesError(Phrase("The table's rules are not written in their exact spelling."))
    return rules
