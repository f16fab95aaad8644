"""What `?` shows: the keys, the rules in force at this table, and what can be typed."""

from cli.client.commands import typing_help
from cli.client.view import TableView
from cli.frontends.screen.draw.lobby import join_command
from cli.frontends.screen.pages.text_page import Passage
from cli.frontends.screen.toolkit.widgets import spell_keys
from cli.i18n import Voice
from daifugo.phrase import Phrase

_BLANK = Passage(None)
_KEYS = (
    ("← → Space", Phrase("Pick a card, or put it back. A click does the same")),
    ("Tab", Phrase("Go through the moves that you can make")),
    ("Enter", Phrase("Do what the line under your cards says")),
    ("↓ Enter", Phrase("Pass")),
    ("↑", Phrase("Bind a suit with the cards that you have picked")),
    ("/", Phrase("Chat with everyone")),
    ("F2", Phrase("Choose from all that you can do now")),
    ("PgUp", Phrase("Read all that has been played and said")),
    ("Esc", Phrase("Clear the line, and then leave the table")),
)
_STEWARD_KEYS = (("+ - Enter", Phrase("Add or remove a bot")), ("e Enter", Phrase("Edit rules")))
_MARKS = (
    ("▶", Phrase("Whose turn it is")),
    ("▔▔▔", Phrase("Under a card: it can be played now")),
    ("★", Phrase("Under a card: you were just given it")),
)
_PROOF_MARK = ("✓", Phrase("Nobody could choose the cards or peek at them"))


def help_for(view: TableView, voice: Voice) -> list[Passage]:
    snapshot, address = view.snapshot, view.at.address
    marks = (*_MARKS, _PROOF_MARK) if address else _MARKS
    keys = [*_KEYS, *(_STEWARD_KEYS if view.at.may_change_table else ())]
    if snapshot.rules and snapshot.rules.completion != "no":
        keys.append(("↑", Phrase("Play the rest of the four on the pile")))
    passages = [
        Passage(Phrase("Keys"), heading=True),
        *(Passage(does, term=spell_keys(key, voice).ljust(2)) for key, does in keys),
        _BLANK,
        *(rules_of(view) if view.rules else ()),
        _BLANK,
        Passage(Phrase("Typing"), heading=True),
        *(Passage(does, term=voice.show(typed).ljust(2)) for typed, does in typing_help(view.at)),
        _BLANK,
        Passage(Phrase("Marks"), heading=True),
        *(Passage(means, term=mark.ljust(2)) for mark, means in marks),
    ]
    if address and snapshot.settings:
        command = join_command(snapshot.settings.name, address)
        invitation = Phrase("A friend can join for the next round with: {command}", command=command)
        passages += (_BLANK, Passage(invitation))
    return passages


def rules_of(view: TableView) -> list[Passage]:
    summary, *rules = view.rules
    return [
        Passage(Phrase("Rules"), heading=True),
        Passage(summary, "faint"),
        *(Passage(rule, term="·") for rule in rules),
    ]
