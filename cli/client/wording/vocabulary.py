"""The words that a player can type. Every language's words work whichever one is shown."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import TypeVar
from unicodedata import normalize

from cli.i18n import Word
from daifugo.cards import RANKS, Rank, Suit

T = TypeVar("T")


class Ask(Enum):
    """A command that the front end carries out itself. Nothing is sent to the table."""

    HELP = auto()
    HINT = auto()
    RULES = auto()
    HAND = auto()
    PILE = auto()
    PLAYERS = auto()
    SCORES = auto()
    MOVES = auto()
    STATUS = auto()
    PLAYED = auto()
    LAST = auto()
    LOG = auto()
    REPLAY = auto()
    REVIEW = auto()
    REMATCH = auto()
    MENU = auto()
    EDIT_RULES = auto()


class Verb(Enum):
    PASS = auto()
    PLAY = auto()
    GIVE = auto()
    DISCARD = auto()
    BOMB = auto()
    PASS_ALL = auto()
    AUTO_PASS = auto()
    BIND = auto()
    START = auto()
    READY = auto()
    SAY = auto()
    ADMIT = auto()
    SIT = auto()
    ADD_BOT = auto()
    REMOVE_BOT = auto()
    BOTS = auto()
    LEVEL = auto()
    RULE = auto()
    SAVE_RULES = auto()
    AWAY = auto()
    BACK = auto()
    NUDGE = auto()
    TIMER = auto()
    WAIT = auto()
    GO_ON = auto()
    KICK = auto()
    NAME = auto()
    FINISH = auto()
    CARRY_ON = auto()
    ABANDON = auto()
    QUIT = auto()


TypedCommand = Ask | Verb

# English, Finnish, Japanese. The first of each is the one that help and completion offer.
_WORDS: dict[TypedCommand, tuple[str, str, str]] = {
    Verb.PASS: ("pass|p", "passaa|ohi|passi|pas", "パス"),
    Verb.PLAY: ("play|lead", "pelaa|lyö", "出す|だす"),
    Verb.GIVE: ("give", "anna", "渡す|わたす|あげる"),
    Verb.DISCARD: ("discard", "hylkää|heitä", "捨てる|すてる"),
    Verb.BOMB: ("bomb", "pommi|pommita", "ボンバー|爆弾"),
    Verb.PASS_ALL: ("pass all", "passaa kaikki|ohi kaikki", "全部パス|ぜんぶパス|ずっとパス"),
    Verb.AUTO_PASS: ("auto pass", "automaattipassi|autopassi", "自動パス|じどうパス|オートパス"),
    Verb.BIND: ("bind|shibari|b|bi|bin", "sido|sidonta", "縛り|しばり|縛る|しばる"),
    Verb.START: ("start|begin", "aloita", "開始|かいし|スタート"),
    Verb.READY: ("ready|next", "valmis", "準備OK|準備|じゅんび|準備完了"),
    Verb.SAY: ("say|chat", "sano", "チャット|発言"),
    Verb.ADMIT: ("admit", "päästä", "許可|きょか"),
    Verb.SIT: ("sit|sit down", "istu", "座る|すわる|着席"),
    Verb.ADD_BOT: ("add bot|add a bot|+bot|bot+|bot add", "lisää botti", "ボット追加"),
    Verb.REMOVE_BOT: (
        "remove bot|remove a bot|-bot|bot-|bot remove",
        "poista botti",
        "ボット削除",
    ),
    Verb.BOTS: ("bots", "botit|botteja", "ボット"),
    Verb.RULE: ("rule", "sääntö", "ルール変更"),
    Verb.LEVEL: ("level|bot level", "taso", "レベル|強さ"),
    Verb.SAVE_RULES: ("save rules|save as", "tallenna säännöt", "ルール保存"),
    Verb.AWAY: ("away|afk|brb", "poissa|tauko", "離席|りせき"),
    Verb.BACK: ("back", "takaisin|palaa", "戻る|ただいま"),
    Verb.NUDGE: ("nudge", "tönäise|hoputa", "呼ぶ|よぶ"),
    Verb.TIMER: ("timer", "ajastin|aikaraja", "タイマー|制限時間"),
    Verb.WAIT: ("wait", "odota", "待つ|まつ"),
    Verb.GO_ON: ("go on", "älä odota", "待たない|またない"),
    Verb.KICK: ("kick", "erota|potki", "退場|たいじょう|キック"),
    Verb.NAME: ("name|rename", "nimi", "名前|なまえ"),
    Verb.FINISH: ("finish", "päätä ottelu|päätä", "お開き|おひらき|試合終了"),
    Verb.CARRY_ON: ("carry on", "jatka", "続ける|つづける|続行"),
    Verb.ABANDON: ("abandon", "keskeytä", "中止|ちゅうし"),
    Verb.QUIT: ("quit|exit|leave", "lopeta|poistu", "終了|しゅうりょう|やめる"),
    Ask.HELP: ("help|?", "ohje|apua", "ヘルプ"),
    Ask.HINT: ("hint", "vihje", "ヒント"),
    Ask.RULES: ("rules", "säännöt", "ルール"),
    Ask.HAND: ("hand|cards", "käsi|kortit", "手札|てふだ"),
    Ask.PILE: ("pile", "pino", "場|ば"),
    Ask.PLAYERS: ("players|who", "pelaajat", "プレイヤー"),
    Ask.SCORES: ("scores|score", "pisteet", "得点|とくてん|スコア"),
    Ask.MOVES: ("moves", "siirrot", "候補|こうほ"),
    Ask.STATUS: ("table|status|turn", "pöytä|tilanne|vuoro", "状況|じょうきょう"),
    Ask.PLAYED: ("played|cards played", "pelatut", "出たカード|捨て札"),
    Ask.LAST: ("last|last move", "viimeisin", "直前|ちょくぜん"),
    Ask.LOG: ("log", "loki", "ログ"),
    Ask.REPLAY: ("replay", "toisto", "リプレイ"),
    Ask.REVIEW: ("review", "analyysi", "振り返り|ふりかえり"),
    Ask.REMATCH: ("rematch", "uusinta|revanssi", "再戦|さいせん"),
    Ask.MENU: ("menu", "valikko", "メニュー"),
    Ask.EDIT_RULES: ("edit rules", "muokkaa sääntöjä", "ルール編集"),
}
_LEVEL_WORDS = {
    "beginner": ("beginner", "aloittelija", "入門|初心者"),
    "easy": ("easy", "helppo", "やさしい|弱い|よわい"),
    "normal": ("normal", "tavallinen|normaali", "ふつう|普通"),
    "hard": ("hard", "vaikea", "むずかしい|難しい|強い|つよい"),
}
_SWITCH_WORDS = {
    True: ("on|yes", "päälle|päällä|kyllä", "オン|あり"),
    False: ("off|no", "pois|ei", "オフ|なし"),
}
# No `k` for kyllä: it is a king.
_ANSWER_WORDS = {
    True: ("yes|y", "kyllä|joo", "はい|うん"),
    False: ("no|n", "ei|en", "いいえ"),
}

_RANK_WORDS = {
    Rank.THREE: "three|kolmonen",
    Rank.FOUR: "four|nelonen",
    Rank.FIVE: "five|viitonen|vitonen",
    Rank.SIX: "six|kuutonen|kutonen",
    Rank.SEVEN: "seven|seiska",
    Rank.EIGHT: "eight|kahdeksikko",
    Rank.NINE: "nine|ysi",
    Rank.TEN: "t|ten|kymppi",
    Rank.JACK: "jack|jätkä|sotilas|ジャック",
    Rank.QUEEN: "queen|rouva|kuningatar|クイーン",
    Rank.KING: "king|kuningas|kunkku|キング",
    Rank.ACE: "ace|ässä|エース",
    Rank.TWO: "two|kakkonen",
    Rank.JOKER: "jk|joker|jokeri|ジョーカー|🃏",
}
_SUIT_WORDS = {
    Suit.SPADES: "s|♠|♤|spade|spades|pata|スペード",
    Suit.HEARTS: "h|♥|♡|❤|heart|hearts|hertta|ハート",
    Suit.DIAMONDS: "d|♦|♢|◆|◇|diamond|diamonds|ruutu|ダイヤ",
    Suit.CLUBS: "c|♣|♧|club|clubs|risti|クラブ|クローバー",
}

# Hiragana reads as katakana, and the selectors that turn a suit into an emoji are dropped.
_ALIKE = {code: code + 0x60 for code in range(0x3041, 0x3097)} | {0xFE0E: None, 0xFE0F: None}


def fold(text: str) -> str:
    """One spelling for all that differ only in case, width or kind of kana."""
    return normalize("NFKC", text).casefold().translate(_ALIKE)


def word_for(command: TypedCommand) -> Word:
    return _first(_WORDS[command])


def word_for_level(level: str) -> Word:
    return _first(_LEVEL_WORDS[level])


def word_for_switch(on: bool) -> Word:
    return _first(_SWITCH_WORDS[on])


def word_for_answer(yes: bool) -> Word:
    return _first(_ANSWER_WORDS[yes])


def _first(words: tuple[str, str, str]) -> Word:
    return Word(*(spellings.partition("|")[0] for spellings in words))


def agrees(text: str) -> bool | None:
    """True for a yes, False for a no, and None for any other line."""
    return _ANSWERS.get(fold(text).strip(" .!。"))


def _by_word(table: Mapping[T, tuple[str, str, str]]) -> dict[str, T]:
    return {word: key for key, words in table.items() for word in "|".join(words).split("|")}


def _by_folded_word(table: Mapping[T, tuple[str, str, str]]) -> dict[str, T]:
    return {fold(word): key for word, key in _by_word(table).items()}


COMMANDS = _by_word(_WORDS)
SPELLINGS = _by_folded_word(_WORDS)
LEVEL_SPELLINGS = _by_folded_word(_LEVEL_WORDS)
SWITCH_SPELLINGS = _by_folded_word(_SWITCH_WORDS)
_ANSWERS = _by_folded_word(_ANSWER_WORDS)
SIGNS: dict[str, Rank | Suit] = {
    **{fold(str(rank)): rank for rank in RANKS},
    **{fold(word): rank for rank, words in _RANK_WORDS.items() for word in words.split("|")},
    **{fold(word): suit for suit, words in _SUIT_WORDS.items() for word in words.split("|")},
}
