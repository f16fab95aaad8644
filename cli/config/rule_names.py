"""All that a house rule may be called: its key, its label in any language, and its other names.

A rule about one rank goes by that rank too.
"""

from collections.abc import Iterator
from functools import cache

from cli.i18n import LANGUAGES, Style, Voice
from daifugo.cards import RANKS, Rank
from daifugo.errors import RulesError
from daifugo.phrase import Phrase
from daifugo.rules.descriptions import OPTIONS, option_named
from daifugo.rules.named_rows import NAMED_ROWS
from daifugo.rules.option_types import Option
from daifugo.rules.ruleset import PRESET_NAMES, PRESETS
from daifugo.spelling import LONGEST_WORD, fold, nearest, quoted

# Every language's names work whichever one is shown, so they are not in the catalogs.
_OTHER_NAMES = {
    "jokers": "joker|wild cards|jokeri|ババ",
    "joker_rank": "top joker|jokers high|ジョーカー最強",
    "equal": "match|matching|same card|same card burns|sama kortti|同数出し|重ね",
    "four_clears": "four burn|four of a kind|quads|neljä samaa|4枚流し",
    "completion": "completions|complete|jump in|social|täydentäminen|割り込み",
    "pass_locks_out": "hard pass|lockout|パス制限",
    "shibari": "bind|binds|binding|suit lock|tight|sidonta|sitominen|しばり|しば|スート縛り"
    "|マーク縛り|色縛り",
    "number_lock": "gekishiba|激縛り|激しばり|激しば|げきしば|げきしばり|完全縛り|完縛り",
    "step_lock": "数字縛り|階段縛り|連番しばり",
    "revolution": "kakumei|revolt|kumous|かくめい",
    "runs": "run|straight|straights|sequence|sequences|stairs|kaidan|suora|かいだん|シーケンス"
    "|連番",
    "revolution_run": "straight revolution|run revolution|かいだん革命|シーケンス革命",
    "eight_cut": "8 cut|8 stop|eight stop|eight burn|eight enders|yagiri|kasi|八切り|8ぎり|8きり"
    "|やぎり|8流し",
    "spade_three": "3 of spades|spade 3|spade reversal|pata 3|スペ3|スペードの3|スペさん",
    "eleven_back": "11 back|j back|jack back|Jバック|11バック|ジャックバック",
    "five_skip": "5 skip|5スキップ|5スキ|5飛ばし|5とび",
    "nine_reverse": "9 reverse|9リバ|9戻し",
    "seven_give": "7 give|7 pass|seven pass|seiska|七渡し|7わたし",
    "ten_discard": "10 discard|10 drop|kymppi|十捨て|10すて",
    "king_skip": "k skip|13 skip|Kスキップ|K飛び|13飛び",
    "ambulance": "99車|きゅうきゅうしゃ",
    "rokurokubi": "ろくろっ首|ろくろくび",
    "coup": "coup d'état|coup d'etat",
    "sandstorm": "すなあらし|33返し",
    "queen_bomber": "q bomber|12 bomber|queen bomb|Qボンバー|クイーンボンバー",
    "two_clears": "burn|twos burn|2 clears|2 clear|kakkonen kaataa|2流し",
    "forbidden_finish": "foul finish|illegal finish|禁止上がり|上がり禁止|反則あがり",
    "bankruptcy": "bankrupt|miyako ochi|capital fall|みやこおち|都おち",
    "gekokujo": "下克上|げこくじょう",
    "points": "score|scoring|pisteytys|点数|ポイント",
    "decks": "deck|packs|pakka|デッキ",
    "tribute": "trade|trading|swap|tax|taxes|korttien vaihto|vero|交換|献上|搾取",
    "reseat": "change seats|paikanvaihto|せきがえ",
}
_OTHER_PRESET_NAMES = {"大富豪": "classic", "japanese": "classic", "大統領": "president"}
_RANK_OF = {
    "eight_cut": Rank.EIGHT,
    "spade_three": Rank.THREE,
    **{key: named.row.rank for key, named in NAMED_ROWS.items()},
}
_AS_KATAKANA = {code: code + 0x60 for code in range(0x3041, 0x3097)}


def bare(name: str) -> str:
    """One spelling for names that differ only in case, width, spaces or kind of kana."""
    return fold(name).replace("_", "").translate(_AS_KATAKANA)


def spellings(phrase: Phrase) -> Iterator[str]:
    """The phrase in each language, made `bare`. Catalogs load only as they are needed."""
    return (bare(Voice(code).say(phrase)) for code in LANGUAGES)


@cache
def names_of(key: str) -> tuple[str, ...]:
    """Each is `bare`. No two options share one."""
    others = _OTHER_NAMES.get(key, key).split("|")
    return (bare(key), *spellings(OPTIONS[key].label), *map(bare, others))


def rank_named(name: str) -> Rank | None:
    """For `J`, `11`, `jack`, `jacks`, `jätkä` and the like."""
    ranks, word = _ranks_by_name(), bare(name)
    return ranks.get(word) or ranks.get(word.removesuffix("s"))


@cache
def _ranks_by_name() -> dict[str, Rank]:
    voices = [Voice(code, Style.WORDS) for code in LANGUAGES]
    names = {"1": Rank.ACE, "11": Rank.JACK, "12": Rank.QUEEN, "13": Rank.KING}
    for rank in RANKS:
        spoken = (voice.show(rank) for voice in voices)
        names |= dict.fromkeys(map(bare, (str(rank), rank.name, *spoken)), rank)
    return names


def keys_of_rank(rank: Rank | None) -> tuple[str, ...]:
    return tuple(key for key, its in _RANK_OF.items() if its is rank)


def key_for(name: str) -> str:
    """The key of the one option that goes by this name. Any other name is only folded."""
    word = fold(name)
    if word in OPTIONS or word == "preset":
        return word
    name = bare(name)
    keys = [key for key in OPTIONS if name in names_of(key)] or keys_of_rank(rank_named(name))
    return keys[0] if len(keys) == 1 else word


def option_for(name: str) -> Option:
    """Raises `RulesError`, which names the rules that may have been meant."""
    if option := OPTIONS.get(key_for(name)):
        return option
    if rank := rank_named(name):
        if keys := keys_of_rank(rank):
            reason = Phrase("Several rules are about that rank. Name one: {rules}.", rules=keys)
        else:
            reason = Phrase(
                "No rule is about that rank. Make your own, like effects={rank}:clear", rank=rank
            )
        raise RulesError(reason)
    keys_by_name = {known: key for key in OPTIONS for known in names_of(key)}
    if not nearest(name, OPTIONS) and (close := nearest(bare(name[:LONGEST_WORD]), keys_by_name)):
        reason = Phrase(
            "There is no rule {name}. Did you mean {guess}?",
            name=quoted(name),
            guess=keys_by_name[close],
        )
        raise RulesError(reason)
    return option_named(name)


def preset_for(name: str) -> str | None:
    """The key of the preset that has this name in any language."""
    if fold(name) in PRESETS:
        return fold(name)
    word = bare(name)
    found = (key for key, label in PRESET_NAMES.items() if word in spellings(label))
    return _OTHER_PRESET_NAMES.get(word) or next(found, None)
