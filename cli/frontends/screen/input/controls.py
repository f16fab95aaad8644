"""The buttons and key hints that are offered at the table.

A button that stands for a command sends that command's line, so a click and the typed word are
read, confirmed and refused by the same code.
"""

from cli.client.wording.help import commands_for
from cli.client.wording.vocabulary import Ask, TypedCommand, Verb, word_for
from cli.frontends.screen.input.composer import Composer
from cli.frontends.screen.toolkit.keys import latin
from cli.frontends.screen.toolkit.widgets import Key
from daifugo.engine.round import Action
from daifugo.moves import Pass
from daifugo.phrase import Phrase
from net.api.snapshot import Phase, Player, Snapshot

_LINE = "line:"


def sending(command: TypedCommand, *operands: str) -> str:
    """What a button sends to the page in place of a key: a whole line, as if typed and entered."""
    return _LINE + " ".join((word_for(command).en, *operands))


def line_in(key: str) -> str | None:
    return key.removeprefix(_LINE) if key.startswith(_LINE) else None


def word_key(command: TypedCommand) -> Key:
    """A button that shows the word to type for it."""
    return Key(word_for(command), None, sending(command))


WAIT = Key("w", Phrase("Wait"), sending(Verb.WAIT))
CARRY_ON = Key("c", Phrase("Carry on"), sending(Verb.CARRY_ON))
ABANDON = Key("x", Phrase("Abandon"), sending(Verb.ABANDON))

_HELP = Key("?", Phrase("Help"), "help")
_CHAT = Key("/", Phrase("Chat"), "chat")
_MENU = Key("F2", Phrase("Menu"), "menu")
_LOG = Key("PgUp", Phrase("Log"), "pageup")
_LEAVE = Key("Esc", Phrase("Leave"), "escape")
_STEWARD = (
    Key("e", Phrase("Edit rules"), sending(Ask.EDIT_RULES)),
    Key("+", Phrase("Add bot"), sending(Verb.ADD_BOT)),
    Key("-", Phrase("Remove bot"), sending(Verb.REMOVE_BOT)),
)
_VERBS = {
    Action.PLAY: Phrase("Play"),
    Action.GIVE: Phrase("Give"),
    Action.DISCARD: Phrase("Discard"),
    Action.BOMB: Phrase("Bomb"),
}


def paused(snapshot: Snapshot) -> bool:
    return snapshot.wait is not None and snapshot.wait.paused


def may_end_pause(snapshot: Snapshot) -> bool:
    """A spectator, or someone who has not been seated yet, can only wait."""
    seated = snapshot.phase is not Phase.ARRIVING and snapshot.me not in snapshot.spectators
    return paused(snapshot) and seated


def may_change_table(snapshot: Snapshot) -> bool:
    return snapshot.me == snapshot.steward and snapshot.phase in (Phase.LOBBY, Phase.RESULTS)


def my_player(snapshot: Snapshot) -> Player | None:
    return next((player for player in snapshot.players if player.name == snapshot.me), None)


def sign_key(key: str) -> str:
    """`?` and `/` act at once on an empty line. They change nothing at the table."""
    return {"?": "help", "/": "chat"}.get(latin(key), key)


def abbreviation(text: str, snapshot: Snapshot) -> Key | None:
    """The button whose one letter is all that has been typed. Like any line, it waits for Enter."""
    keys = _letting_in(snapshot)
    if may_end_pause(snapshot):
        keys += (WAIT, CARRY_ON, ABANDON)
    elif may_change_table(snapshot):
        keys += _STEWARD
    return next((key for key in keys if key.cap == latin(text.strip())), None)


def bare_enter(snapshot: Snapshot) -> tuple[Verb, Phrase] | None:
    """What Enter does on an empty line. It never plays and never passes."""
    me = my_player(snapshot)
    if paused(snapshot) or snapshot.phase is Phase.OVER:
        return None
    if me is not None and me.stepped_away:
        return Verb.BACK, Phrase("I am back")
    if snapshot.phase not in (Phase.LOBBY, Phase.RESULTS):
        return None
    if snapshot.me in snapshot.spectators:
        return Verb.SIT, Phrase("Take a seat")
    if snapshot.phase is Phase.LOBBY:
        return (Verb.START, Phrase("Start")) if snapshot.me == snapshot.steward else None
    return None if me is not None and me.ready else (Verb.READY, Phrase("Next round"))


def buttons(composer: Composer) -> list[Key]:
    """The buttons beside the input line. Each keeps its place from turn to turn."""
    snapshot, turn, text = composer.shown.snapshot, composer.shown.turn, composer.draft.text
    if short := abbreviation(text, snapshot):
        return [Key("Enter", short.does, "enter")]
    if composer.chatting or composer.offered_as_chat:
        return [Key("Enter", Phrase("Send"), "enter")]
    if composer.commanding:
        return [Key("Enter", Phrase("OK"), "enter")]
    if paused(snapshot):
        return [CARRY_ON, ABANDON] if may_end_pause(snapshot) else []
    keys = _letting_in(snapshot)
    keys += _offered(snapshot, Verb.WAIT, Verb.GO_ON, Ask.REMATCH)
    if turn is not None:
        if bind := composer.bind:
            bound = turn.round.judge(bind)[1] - turn.round.bound
            label = Phrase("No bind") if bind.bind is None else Phrase("Bind {suits}", suits=bound)
            keys.append(Key("↑", label, "up"))
        passing = isinstance(composer.move, Pass)
        if turn.round.may_pass and not passing:
            keys.append(Key("↓", Phrase("Pass"), "pass"))
        keys.append(Key("Enter", Phrase("Pass") if passing else _VERBS[turn.round.action], "enter"))
    elif not text and (bare := bare_enter(snapshot)):
        keys.append(Key("Enter", bare[1], "enter"))
    elif not text:
        keys += _offered(snapshot, Verb.SIT, Verb.START)
    return keys


def hints(composer: Composer) -> list[Key]:
    """The bottom row. In a narrow window the later ones are left out, except the last."""
    snapshot = composer.shown.snapshot
    leave = _LEAVE._replace(does=Phrase("Clear")) if composer.draft.text else _LEAVE
    looking_back = _offered(snapshot, Ask.REPLAY, Ask.REVIEW)
    if snapshot.phase is Phase.OVER:
        return [leave, *looking_back, _HELP]
    if paused(snapshot):
        return [_MENU, _CHAT, leave, _LOG, _HELP]
    if composer.shown.hand:
        pick = Key("←→ Space", Phrase("Pick"))
        if composer.shown.turn is None:
            more = _offered(snapshot, Ask.PLAYED, Verb.NUDGE, Verb.AWAY)
            return [pick, _MENU, _CHAT, *more, _LOG, leave, _HELP]
        tab, more = Key("Tab", Phrase("Next move"), "tab"), _offered(snapshot, Verb.PASS_ALL)
        return [pick, tab, _MENU, word_key(Ask.HINT), leave, _CHAT, *more, _HELP]
    steward = _STEWARD if may_change_table(snapshot) else ()
    if snapshot.phase is Phase.RESULTS:
        more = _offered(snapshot, Verb.FINISH, Verb.AWAY, Verb.NUDGE)
        return [_MENU, *looking_back, *more, _CHAT, leave, *steward, _HELP]
    return [_MENU, *steward, _CHAT, leave, *_offered(snapshot, Verb.SAVE_RULES), _LOG, _HELP]


def _offered(snapshot: Snapshot, *commands: TypedCommand) -> list[Key]:
    of_use = commands_for(snapshot)
    return [word_key(command) for command in commands if command in of_use]


def _letting_in(snapshot: Snapshot) -> list[Key]:
    if not snapshot.knocking or snapshot.me in snapshot.spectators:
        return []
    name = snapshot.knocking[0]
    return [Key("y", Phrase("Let {name} in", name=name), sending(Verb.ADMIT, name))]
