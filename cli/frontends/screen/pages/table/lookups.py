"""The pages that a player can open over the table: the help, the rules, the log and the like."""

from collections.abc import Callable

from cli.client import commands
from cli.client.commands import typing_help
from cli.client.controller import Controller
from cli.client.inputs import Answered, LookBack
from cli.client.table_session import TableSide
from cli.client.view import TableView
from cli.frontends.screen.draw.feed import INKS
from cli.frontends.screen.draw.lobby import join_command
from cli.frontends.screen.draw.played import draw_played
from cli.frontends.screen.pages.replay import ReplayPage
from cli.frontends.screen.pages.text_page import Passage, TextPage
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.page import Page
from cli.frontends.screen.toolkit.widgets import BACK, framed, spell_keys
from cli.i18n import Voice
from daifugo.phrase import Phrase


def page_for(
    reply: Answered | LookBack, controller: Controller, refresh: Callable[[], None], voice: Voice
) -> Page[None] | Phrase:
    """A page, which follows the table while it is open, or one line if that is answer enough."""
    view = controller.view
    match reply:
        case LookBack():
            return _replay(reply, controller, refresh)
        case Answered(commands.HELP):
            return TextPage(Phrase("Help"), lambda: help_for(view(), voice))
        case Answered(commands.RULES) if view().rules:
            return TextPage(Phrase("Help"), lambda: rules_of(view()))
        case Answered(commands.LOG):
            return TextPage(Phrase("Log"), lambda: _log(view()), at_end=True)
        case Answered(commands.PLAYED) if view().at.in_round:
            return PlayedCardsPage(controller.session)
        case Answered(command, (line,)) if command is not commands.MOVES:
            return line
    command = reply.command or commands.STATUS
    return TextPage(Phrase("Table"), lambda: [*map(Passage, command.answer(view().at))])


def _replay(
    wanted: LookBack, controller: Controller, refresh: Callable[[], None]
) -> Page[None] | Phrase:
    """It covers the table, so it is not opened during a round."""
    at = controller.view().at
    if not (at.at_results or at.over):
        return (commands.REVIEW if wanted.review else commands.REPLAY).answer(at)[0]
    name = at.snapshot.settings.name if at.snapshot.settings else ""
    page = ReplayPage(name, [wanted.played], at.snapshot.me, refresh, controller.session.review)
    if wanted.review is not None:
        page.show_review(alone=True)
    return page


def _log(view: TableView) -> list[Passage]:
    return [Passage(line.text, INKS[line.tone]) for line in view.log]


class PlayedCardsPage(Page[None]):
    def __init__(self, table: TableSide) -> None:
        self._table, self._snapshot = table, table.snapshot

    def draw(self, area: Area) -> None:
        if self._table.snapshot.round is not None:
            self._snapshot = self._table.snapshot
        draw_played(framed(area, area.say(Phrase("Cards played")), (BACK,)), self._snapshot)

    def press(self, key: str) -> None:
        if key in ("escape", "enter"):
            self.close(None)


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
