"""Every command at a table, one row each. The help, the menus and the parser all come from here.

The rows are in the order in which they are offered, the most useful first.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from cli.client import acts
from cli.client.acts import SaveRules
from cli.client.circumstances import Circumstances
from cli.client.inviting import InvitePhones, StopInviting
from cli.client.wording import answers
from cli.client.wording.news import NO_HINTS, standings
from cli.client.wording.vocabulary import (
    BIND,
    Words,
    first_of,
    fold,
    spellings_of,
    word_for_level,
    word_for_switch,
)
from cli.i18n import Spaced, Word
from daifugo.engine.round import Action
from daifugo.moves import PASS as NO_CARDS
from daifugo.moves import Pass
from daifugo.phrase import Phrase
from daifugo.rules.rows import RankEffect
from daifugo.rules.ruleset import PRESETS
from net.api import intents
from net.api.intents import Intent
from net.wire.names import as_text


@dataclass(frozen=True, slots=True)
class Lookup:
    """A request that is answered here. Nothing is sent to the table."""

    answer: Callable[[Circumstances], Iterable[Phrase]]


Instruction = Intent | SaveRules | Lookup | InvitePhones | StopInviting
Reader = Callable[[str, Circumstances], Instruction]


@dataclass(frozen=True, eq=False)
class TableCommand:
    words: Words
    does: Instruction | Reader | Action | Pass
    """What the word asks for, how its operand is read, or the kind of move that it makes."""
    meaning: Phrase | None = None
    """Its line in the help."""
    of_use: Callable[[Circumstances], object] = lambda at: False
    """Whether the help and the menus offer it. It can be typed at any time."""
    _: KW_ONLY
    label: Phrase | None = None
    """For a button, and as the title of its question."""
    example: Callable[[Circumstances], object] | str = ""
    """The operand that the help shows. Three dots stand for text of the person's own."""
    operands: Callable[[Circumstances], Sequence[object]] = lambda at: ()
    """What a menu offers to follow the word."""
    completes: Callable[[str, Circumstances], Iterable[str]] = lambda typed, at: ()
    """What else Tab offers to follow the word."""
    describes: Callable[[Any, Circumstances], Phrase | None] = lambda request, at: None
    """What one request will do, if there is more to say than the meaning."""
    asks: Callable[[Any, Circumstances], Phrase | None] = lambda request, at: None
    """The question to put before a request that cannot be undone."""
    unannounced: bool = False
    """The table has no news for it, so a front end with no picture acknowledges it."""

    @property
    def word(self) -> Word:
        return first_of(self.words)

    @property
    def takes_text(self) -> bool:
        return callable(self.does)

    @property
    def is_move(self) -> bool:
        return isinstance(self.does, Action | Pass)

    def describe(self, request: Instruction, at: Circumstances) -> Phrase:
        description = self.describes(request, at) or self.meaning
        assert description is not None, "a row with no meaning describes each request"
        return description

    def answer(self, at: Circumstances) -> tuple[Phrase, ...]:
        """What it says, if it is a lookup."""
        return tuple(self.does.answer(at)) if isinstance(self.does, Lookup) else ()

    def __post_init__(self) -> None:
        COMMANDS.append(self)

    def __repr__(self) -> str:
        return f"Command({self.word.en!r})"


COMMANDS: list[TableCommand] = []
"""Each row adds itself."""

_ON_OR_OFF = Word("on|off", "päälle|pois", "オン|オフ")
_SWITCHES = (word_for_switch(True), word_for_switch(False))


def _always(at: Circumstances) -> bool:
    return True


def _has_effect(at: Circumstances, effect: RankEffect) -> bool:
    view = at.snapshot.view
    return view is not None and any(row.effect is effect for row in view.round.rules.rows)


def _has_gifts(at: Circumstances) -> bool:
    view = at.snapshot.view
    return bool(view and view.round.rules.tribute != "none") or _has_effect(at, RankEffect.GIVE)


def _saying(text: Phrase) -> Lookup:
    """For a lookup that takes more than the snapshot: what to say when it cannot be given."""
    return Lookup(lambda at: (text,))


def _help(at: Circumstances) -> Iterator[Phrase]:
    return (Phrase("{typed}: {does}", typed=typed, does=does) for typed, does in typing_help(at))


# While the table waits for someone

CARRY_ON = TableCommand(
    ("carry on", "jatka", "続ける|つづける|続行"),
    intents.CarryOn(),
    Phrase("Go on without those who are missing"),
    lambda at: at.may_end_pause,
    label=Phrase("Carry on"),
    asks=acts.ask_carry_on,
)
ABANDON = TableCommand(
    ("abandon", "keskeytä", "中止|ちゅうし"),
    intents.Abandon(),
    Phrase("Give up the match"),
    lambda at: at.may_end_pause,
    label=Phrase("Abandon"),
    asks=acts.ask_abandon,
)
WAIT = TableCommand(
    ("wait", "odota", "待つ|まつ"),
    intents.KeepWaiting(),
    Phrase("Keep the missing player's place for longer"),
    lambda at: at.has_a_say and at.someone_is_silent,
    label=Phrase("Wait"),
)
GO_ON = TableCommand(
    ("go on", "älä odota", "待たない|またない"),
    intents.GoOn(),
    Phrase("Stop waiting for the missing player"),
    lambda at: at.has_a_say and at.someone_is_silent,
    label=Phrase("Go on"),
)
BACK = TableCommand(
    ("back", "takaisin|palaa", "戻る|ただいま"),
    intents.ComeBack(),
    Phrase("Take your seat back from the bot"),
    lambda at: at.stepped_away and not at.over,
    label=Phrase("I am back"),
)

# In a round

PLAY = TableCommand(("play|lead", "pelaa|lyö", "出す|だす"), Action.PLAY, label=Phrase("Play"))
PASS = TableCommand(
    ("pass|p", "passaa|ohi|passi|pas", "パス"),
    NO_CARDS,
    Phrase("Play nothing this turn"),
    lambda at: at.dealt_in,
    label=Phrase("Pass"),
)
PASS_ALL = TableCommand(
    ("pass all", "passaa kaikki|ohi kaikki", "全部パス|ぜんぶパス|ずっとパス"),
    intents.PassAll(),
    Phrase("Pass until the pile is cleared"),
    lambda at: (view := at.snapshot.view) and view.hand and view.round.pile,
    unannounced=True,
)
COMPLETE = TableCommand(
    ("complete", "täydennä", "完成|かんせい"),
    acts.read_complete,
    Phrase("Play the rest of the four on the pile"),
    lambda at: (view := at.snapshot.view) and view.round.rules.completion != "no",
    label=Phrase("Complete"),
)
GIVE = TableCommand(
    ("give", "anna", "渡す|わたす|あげる"),
    Action.GIVE,
    Phrase("Hand a card over, when it is time to"),
    _has_gifts,
    label=Phrase("Give"),
    example="3",
)
DISCARD = TableCommand(
    ("discard", "hylkää|heitä", "捨てる|すてる"),
    Action.DISCARD,
    Phrase("Throw a card away, when it is time to"),
    lambda at: _has_effect(at, RankEffect.DISCARD),
    label=Phrase("Discard"),
    example="3",
)
BOMB = TableCommand(
    ("bomb", "pommi|pommita", "ボンバー|爆弾"),
    Action.BOMB,
    Phrase("Name the ranks that everyone must throw away"),
    lambda at: _has_effect(at, RankEffect.BOMB),
    label=Phrase("Bomb"),
    example="5 k",
)
HINT = TableCommand(
    ("hint", "vihje", "ヒント"),
    _saying(acts.NO_HINT_NOW),
    Phrase("Suggest a move"),
    lambda at: at.dealt_in and at.hints_allowed,
    label=Phrase("Hint"),
    describes=lambda hint, at: None if at.hints_allowed else NO_HINTS,
)
MOVES = TableCommand(
    ("moves", "siirrot", "候補|こうほ"),
    Lookup(answers.moves),
    Phrase("Show what you can play"),
    lambda at: at.dealt_in,
)
HAND = TableCommand(
    ("hand|cards", "käsi|kortit", "手札|てふだ"),
    Lookup(answers.hand),
    Phrase("Show your cards"),
    lambda at: at.dealt_in,
)
PILE = TableCommand(
    ("pile", "pino", "場|ば"),
    Lookup(answers.pile),
    Phrase("Show the pile, and what beats it"),
    lambda at: at.in_round,
)
LAST = TableCommand(
    ("last|last move", "viimeisin", "直前|ちょくぜん"),
    Lookup(answers.last_move),
    Phrase("Show the last move"),
    lambda at: at.in_round,
)
PLAYED = TableCommand(
    ("played|cards played", "pelatut", "出たカード|捨て札"),
    Lookup(answers.played),
    Phrase("Show the cards played in this round"),
    lambda at: at.in_round,
)

# Between rounds

START = TableCommand(
    ("start|begin", "aloita", "開始|かいし|スタート"),
    intents.GetReady(),
    Phrase("Start the game"),
    lambda at: (at.in_lobby and at.has_a_say) or at.may_begin_rematch,
    label=Phrase("Start"),
    describes=acts.describe_ready,
)
READY = TableCommand(
    ("ready|next", "valmis", "準備OK|準備|じゅんび|準備完了"),
    intents.GetReady(),
    Phrase("Get ready for the next round"),
    lambda at: at.at_results and at.playing,
    label=Phrase("Ready"),
    describes=acts.describe_ready,
)
REMATCH = TableCommand(
    ("rematch", "uusinta|revanssi", "再戦|さいせん"),
    intents.Rematch(),
    Phrase("Play a new match with the same people and rules"),
    lambda at: at.over and at.has_a_say and not at.accepted_rematch,
    label=Phrase("Rematch"),
)
REPLAY = TableCommand(
    ("replay", "toisto", "リプレイ"),
    _saying(Phrase("You can replay a round when it is over.")),
    Phrase("Step through the last round with the hands open"),
    lambda at: at.at_results or at.over,
)
REVIEW = TableCommand(
    ("review", "analyysi", "振り返り|ふりかえり"),
    _saying(Phrase("You can review a round that you played when it is over.")),
    Phrase("See which of your moves mattered"),
    lambda at: (at.at_results or at.over) and at.playing,
)
SIT = TableCommand(
    ("sit|sit down", "istu", "座る|すわる|着席"),
    intents.Sit(),
    Phrase("Take a seat for the next round"),
    lambda at: not (at.playing or at.queued) or at.snapshot.standing_up,
    label=Phrase("Take a seat"),
    describes=acts.describe_sit,
)
ADMIT = TableCommand(
    ("admit", "päästä", "許可|きょか"),
    acts.read_admit,
    Phrase("Let in someone who asks to join"),
    lambda at: at.has_a_say and acts.knockers(at),
    example="...",
    operands=acts.knockers,
    describes=acts.describe_admit,
)
ADD_DECK = TableCommand(
    ("add deck|add a deck", "lisää pakka", "トランプ追加"),
    acts.read_add_deck,
    Phrase("Play with two decks, which seat twelve"),
    lambda at: at.may_change_table and at.lacks_a_deck,
    label=Phrase("Add a deck"),
)
ADD_BOT = TableCommand(
    ("add bot|add a bot|+bot|bot+|bot add", "lisää botti", "ボット追加"),
    intents.ChangeBots(1),
    Phrase("Add a bot"),
    lambda at: at.may_change_table,
    label=Phrase("Add bot"),
)
REMOVE_BOT = TableCommand(
    ("remove bot|remove a bot|-bot|bot-|bot remove", "poista botti", "ボット削除"),
    intents.ChangeBots(-1),
    Phrase("Remove a bot"),
    lambda at: at.may_change_table,
    label=Phrase("Remove bot"),
)
BOTS = TableCommand(
    ("bots", "botit|botteja", "ボット"), acts.read_bots, describes=acts.describe_bots
)
LEVEL = TableCommand(
    ("level|bot level", "taso", "レベル|強さ"),
    acts.read_level,
    Phrase("Choose how well a bot plays"),
    lambda at: at.may_change_table and at.bots,
    example=lambda at: Spaced((at.bots[0], word_for_level("easy"))),
    operands=acts.bots_and_levels,
    describes=acts.describe_level,
    unannounced=True,
)
RULE = TableCommand(
    ("rule", "sääntö", "ルール変更"),
    acts.read_rule,
    Phrase("Change a rule, or name a preset or saved rules"),
    lambda at: at.may_change_table,
    example="eight_cut=on",
    operands=lambda at: (*at.saved_rules, *PRESETS),
    completes=acts.complete_rule,
    describes=acts.describe_rule,
)
EDIT_RULES = TableCommand(
    ("edit rules", "muokkaa sääntöjä", "ルール編集"),
    _saying(Phrase("Name a rule or a preset, like rule eight_cut=on or rule classic.")),
    Phrase("Edit the house rules"),
    label=Phrase("Edit rules"),
)

# At any time

PHONES = TableCommand(
    ("phones|phone|phones on", "puhelimet|puhelin|puhelimet päälle", "スマホ|すまほ|スマホ オン"),
    InvitePhones(),
    Phrase("Show the code that seats a phone"),
    lambda at: at.may_invite_phones,
    label=Phrase("Phones"),
)
PHONES_OFF = TableCommand(
    ("phones off", "puhelimet pois", "スマホ オフ"),
    StopInviting(),
    Phrase("Stop inviting phones. Those that are seated play on"),
    lambda at: at.poster,
)
NEW_PHONE = TableCommand(
    ("new phone", "uusi puhelin", "スマホ交換"),
    acts.read_new_phone,
    Phrase("Give a guest's seat to another phone"),
    lambda at: at.silent_guests,
    example="...",
    operands=lambda at: at.silent_guests,
)
AWAY = TableCommand(
    ("away|afk|brb", "poissa|tauko", "離席|りせき"),
    intents.StepAway(),
    Phrase("Let a bot play for you for a while"),
    lambda at: at.playing and at.under_way and not (at.stepped_away or at.kicked),
)
AUTO_PASS = TableCommand(
    ("auto pass", "automaattipassi|autopassi", "自動パス|じどうパス|オートパス"),
    acts.read_auto_pass,
    Phrase("Pass automatically when you have nothing to play"),
    lambda at: at.playing and at.under_way,
    example=lambda at: _ON_OR_OFF,
    operands=lambda at: _SWITCHES,
    describes=lambda auto, at: None if auto.on else Phrase("Stop passing automatically"),
    unannounced=True,
)
NUDGE = TableCommand(
    ("nudge", "tönäise|hoputa", "呼ぶ|よぶ"),
    acts.read_nudge,
    Phrase("Ring the bell of whoever everyone is waiting for"),
    lambda at: at.has_a_say and at.under_way and acts.other_people(at),
    completes=lambda typed, at: acts.other_people(at),
    describes=lambda nudge, at: Phrase("Nudge {name}", name=nudge.name) if nudge.name else None,
)
TIMER = TableCommand(
    ("timer", "ajastin|aikaraja", "タイマー|制限時間"),
    acts.read_timer,
    Phrase("Limit the seconds for a turn, or turn that off"),
    lambda at: at.may_set_timer,
    example="30",
    operands=lambda at: ("15", "30", "60", "120", word_for_switch(False)),
    describes=acts.describe_timer,
)
HINTS = TableCommand(
    ("hints", "vihjeet", "ヒント許可"),
    acts.read_hints,
    Phrase("Allow or forbid hints at this table"),
    lambda at: at.steward and not (at.solo and at.hints_allowed),
    example=lambda at: _ON_OR_OFF,
    operands=lambda at: _SWITCHES,
    describes=acts.describe_hints,
)
WATCH = TableCommand(
    ("watch", "katso", "観戦|かんせん"),
    intents.Watch(),
    Phrase("Give up your seat after this round, and watch"),
    lambda at: at.queued or (at.playing and not (at.solo or at.snapshot.standing_up)),
    describes=acts.describe_watch,
)
KICK = TableCommand(
    ("kick", "erota|potki", "退場|たいじょう|キック"),
    acts.read_kick,
    Phrase("Vote to remove a player"),
    lambda at: at.has_a_say and at.people > 2,
    label=Phrase("Vote to remove"),
    example="...",
    operands=acts.other_people,
    describes=lambda kick, at: Phrase("Vote to remove {name}", name=kick.name),
    asks=acts.ask_kick,
)
FINISH = TableCommand(
    ("finish", "päätä ottelu|päätä", "お開き|おひらき|試合終了"),
    intents.Finish(),
    Phrase("End the match, and see who won"),
    lambda at: at.steward and at.under_way,
    label=Phrase("Finish the match"),
    asks=acts.ask_finish,
)
NAME = TableCommand(
    ("name|rename", "nimi", "名前|なまえ"),
    acts.read_name,
    Phrase("Change your name, and keep your score"),
    _always,
    example="...",
    describes=lambda rename, at: Phrase("Change your name to {name}", name=rename.name),
)
PLAYERS = TableCommand(
    ("players|who", "pelaajat", "プレイヤー"),
    Lookup(answers.players),
    Phrase("Show who is at the table"),
    _always,
)
SCORES = TableCommand(
    ("scores|score", "pisteet", "得点|とくてん|スコア"),
    Lookup(lambda at: (standings(at.snapshot.scores),)),
    Phrase("Show the scores"),
    _always,
)
STATUS = TableCommand(
    ("table|status|turn", "pöytä|tilanne|vuoro", "状況|じょうきょう"),
    Lookup(answers.status),
    Phrase("Show how things stand"),
    _always,
)
LOG = TableCommand(
    ("log", "loki", "ログ"),
    _saying(Phrase("Nothing has happened yet.")),
    Phrase("Show what has been played and said"),
    lambda at: at.begun,
)
RULES = TableCommand(
    ("rules", "säännöt", "ルール"),
    Lookup(answers.rules),
    Phrase("Show the rules of this table"),
    _always,
)
SAVE_RULES = TableCommand(
    ("save rules|save as", "tallenna säännöt", "ルール保存"),
    acts.read_save_rules,
    Phrase("Keep these rules under a name"),
    lambda at: at.snapshot.rules is not None,
    label=Phrase("Replace"),
    example="...",
    describes=acts.describe_save_rules,
    asks=acts.ask_save_rules,
)
SAY = TableCommand(
    ("say|chat", "sano", "チャット|発言"),
    acts.read_say,
    Phrase("Chat with everyone"),
    lambda at: not at.solo,
    example="...",
    describes=lambda say, at: Phrase("Say to everyone: {text}", text=as_text(say.text)),
)
MENU = TableCommand(
    ("menu", "valikko", "メニュー"), Lookup(_help), Phrase("Show all that you can do now")
)
HELP = TableCommand(
    ("help|?", "ohje|apua", "ヘルプ"),
    Lookup(_help),
    Phrase("Show what you can type"),
    _always,
)
QUIT = TableCommand(
    ("quit|exit|leave", "lopeta|poistu", "終了|しゅうりょう|やめる"),
    intents.Quit(),
    Phrase("Leave the table"),
    _always,
    label=Phrase("Leave"),
    asks=acts.ask_quit,
)

SPELLINGS = {fold(word): row for row in COMMANDS for word in spellings_of(row.words)}
"""Every language's words work, whichever language is shown."""
FOR_ACTION = {row.does: row for row in COMMANDS if isinstance(row.does, Action)}


def commands_for(at: Circumstances) -> list[TableCommand]:
    """The commands that are of use now."""
    return [row for row in COMMANDS if row.of_use(at) and (_is_guided(row) or not at.guided)]


def _is_guided(row: TableCommand) -> bool:
    """Whether the guided game takes it."""
    looks_up = isinstance(row.does, Lookup) and row not in (REPLAY, REVIEW)
    return looks_up or row.is_move or row in (READY, QUIT)


def typing_help(at: Circumstances) -> Iterator[tuple[object, Phrase]]:
    """Pairs of something to type and what it does."""
    if at.snapshot.view is not None:
        rules = at.snapshot.view.round.rules
        yield "7 7", Phrase("Play two 7s. The suits are picked for you")
        yield "qd", Phrase("Play the queen of diamonds. The suits are s, h, d and c")
        if rules.jokers:
            yield "9 jk", Phrase("Play a 9 and a joker as a pair")
        if rules.runs != "off":
            yield "5-7d", Phrase("Play the run 5, 6, 7 of diamonds")
        if rules.shibari == "declared":
            yield Spaced(("qd", first_of(BIND))), Phrase("Play it, and bind its suit")
    for row in commands_for(at):
        example = row.example(at) if callable(row.example) else row.example
        if row.meaning is not None:
            yield Spaced((row.word, example)) if example else row.word, row.meaning
