"""The buttons, the key hints and the note that stand under the hand.

A button that stands for a command sends an `Order`, so a click and the typed word are read,
confirmed and refused by the same code.
"""

from cli.client import commands
from cli.client.commands import SPELLINGS, TableCommand, commands_for
from cli.client.inputs import Order
from cli.client.offering import Kind, Offer
from cli.client.parsing.typed_lines import looks_mistyped
from cli.client.view import TableView
from cli.client.wording.vocabulary import agrees
from cli.frontends.screen.input.composer import Composer
from cli.frontends.screen.toolkit.canvas import Span
from cli.frontends.screen.toolkit.keys import latin
from cli.frontends.screen.toolkit.widgets import Key
from daifugo.moves import Pass
from daifugo.phrase import Phrase
from net.api.snapshot import Phase

_ORDER = "order:"
YES = "y"


def sending(command: TableCommand, operand: str = "") -> str:
    """What a button sends to the page in place of a key."""
    return f"{_ORDER}{command.word.en}:{operand}"


def order_in(key: str) -> Order | None:
    if not key.startswith(_ORDER):
        return None
    word, _, operand = key.removeprefix(_ORDER).partition(":")
    return Order(SPELLINGS[word], operand)


def _lettered(letter: str, command: TableCommand) -> Key:
    return Key(letter, command.label, sending(command))


def _word_key(command: TableCommand) -> Key:
    """A button that shows the word to type for it."""
    return Key(command.word, None, sending(command))


WAIT = _lettered("w", commands.WAIT)
CARRY_ON = _lettered("c", commands.CARRY_ON)
ABANDON = _lettered("x", commands.ABANDON)

_DECLINE = Key("n", Phrase("Not now"), "decline")
_HELP = Key("?", Phrase("Help"), "help")
_CHAT = Key("/", Phrase("Chat"), "chat")
_MENU = Key("F2", Phrase("Menu"), "menu")
_PICK = Key("←→ Space", Phrase("Pick"))
_NEXT_MOVE = Key("Tab", Phrase("Next move"), "tab")
_LEAVE = Key("Esc", Phrase("Leave"), "escape")
_CLEAR = Key("Esc", Phrase("Clear"), "escape")
_STEWARD = (
    _lettered("e", commands.EDIT_RULES),
    _lettered("+", commands.ADD_BOT),
    _lettered("-", commands.REMOVE_BOT),
)


def sign_key(key: str) -> str:
    """`?` and `/` act at once on an empty line. They change nothing at the table."""
    return {"?": "help", "/": "chat"}.get(latin(key), key)


def abbreviation(text: str, view: TableView) -> Key | None:
    """The button that one letter, a yes or a no stands for. Like any line, it waits for Enter."""
    letter, call = latin(text.strip()), view.call
    if call and call.kind is Kind.URGENT and (yes := agrees(letter)) is not None:
        return _urgent_key(call) if yes else _DECLINE
    keys: list[Key] = []
    if view.at.may_end_pause:
        keys += (WAIT, CARRY_ON, ABANDON)
    elif view.at.may_change_table:
        keys += _STEWARD
    return next((key for key in keys if key.cap == letter), None)


def for_up_key(composer: Composer) -> Offer | None:
    """What ↑ does at once, unless it has a bind to make: it completes the pile, or adds a deck."""
    wanted = (commands.COMPLETE, commands.ADD_DECK)
    offers = (offer for offer in composer.view.offers if offer.command in wanted)
    return None if composer.bind else next(offers, None)


def buttons(composer: Composer) -> list[Key]:
    """The buttons beside the input line. Each keeps its place from turn to turn."""
    view, text = composer.view, composer.text
    quick = [Key("↑", offer.label, "up")] if (offer := for_up_key(composer)) else []
    if short := abbreviation(text, view):
        return [Key("Enter", short.does, "enter")]
    if composer.chatting or composer.offered_as_chat:
        return [*quick, Key("Enter", Phrase("Send"), "enter")]
    if composer.commanding:
        return [*quick, Key("Enter", Phrase("OK"), "enter")]
    if view.at.paused:
        return [CARRY_ON, ABANDON] if view.at.may_end_pause else []
    urgent = (it for it in view.offers if it.kind is Kind.URGENT and it is not offer)
    keys = [*map(_urgent_key, urgent), *quick]
    if view.call and view.call.kind is Kind.URGENT:
        keys.insert(0, _DECLINE)
    if move := view.offer(Kind.MOVE):
        if composer.bind:
            keys.append(Key("↑", composer.bind.label, "up"))
        passing = isinstance(composer.move, Pass) or (view.must_pass and not text)
        if view.offer(Kind.PASS) and not passing:
            keys.append(Key("↓", commands.PASS.label, "pass"))
        keys.append(Key("Enter", commands.PASS.label if passing else move.label, "enter"))
    elif not text and (step := view.next_step):
        does = Phrase("Next round") if step.command is commands.READY else step.label
        keys.append(Key("Enter", does, "enter"))
    elif view.preview and view.preview.ok:
        keys.append(Key("Enter", commands.PLAY.label, "enter"))
    elif not text:
        keys += _offered(view, commands.SIT, *([commands.START] if view.at.in_lobby else []))
    return keys


def _urgent_key(offer: Offer) -> Key:
    order = offer.input
    assert isinstance(order, Order)
    if offer.question:
        return Key(YES, offer.label, sending(order.command, order.operand))
    return _word_key(order.command)


def hints(composer: Composer) -> list[Key]:
    """The bottom row: the five things that are most wanted now. The menu has the rest."""
    view, at = composer.view, composer.view.at
    chat = [] if at.solo or view.snapshot.phase is Phase.ARRIVING else [_CHAT]
    leave = _CLEAR if composer.text else _LEAVE
    if at.paused:
        wanted = [*chat, leave]
    elif view.my_turn and view.hand:
        wanted = [
            _PICK,
            _NEXT_MOVE,
            *([] if composer.text else _offered(view, commands.HINT)),
            leave,
        ]
    elif view.hand:
        wanted = [_PICK, *chat, leave]
    elif at.over:
        wanted = [leave, *chat, *_offered(view, commands.REPLAY, commands.REVIEW)]
    elif at.at_results:
        wanted = [*_offered(view, commands.REPLAY, commands.REVIEW), *chat, leave]
    elif at.may_change_table:
        wanted = [*_STEWARD]
    else:
        wanted = [*chat, leave, *(_offered(view, commands.SAVE_RULES) if at.in_lobby else ())]
    return [*wanted[:3], _MENU, _HELP]


def _offered(view: TableView, *wanted: TableCommand) -> list[Key]:
    of_use = commands_for(view.at)
    return [_word_key(command) for command in wanted if command in of_use]


def note(composer: Composer) -> Span | None:
    """The line under the input: what Enter will do, or else something worth knowing."""
    view, say = composer.view, composer.voice.say
    if (short := abbreviation(composer.text, view)) and short.does:
        return say(Phrase("Press Enter: {action}", action=short.does)), "good"
    if (preview := view.preview) is None:
        said = [*view.remarks]
        if view.call and view.call.question and view.call.question != view.prompt:
            said.insert(0, view.call.question)
        if view.at.queued and not view.at.between_rounds and view.why_no_cards:
            said.append(view.why_no_cards)
        if view.must_pass and not view.snapshot.passing_all:
            said.append(Phrase("No card will do. Enter passes."))
        return (" ".join(map(say, said)), "gold") if said else None
    if not preview.ok and (line := composer.completion):
        return say(Phrase("Tab completes it: {line}", line=line)), "faint"
    if view.stale:
        changed = Phrase("The pile has changed since you chose this. Enter twice plays it.")
        return say(changed), "gold"
    if preview.chat and composer.offered_as_chat and not looks_mistyped(composer.text):
        return say(commands.SAY.describe(preview.chat, view.at)), "chat"
    if not preview.ok:
        return say(preview.text), "faint"
    if preview.warnings:
        return "! " + " ".join(map(say, preview.warnings)), "alarm"
    return " · ".join(map(say, (preview.text, *preview.notes))), "good"
