"""What follows a command word: a name, a number, a level or some rules.

Each reader raises a `Refusal` that gives an example.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from unicodedata import normalize

from cli.client.wording.requests import NAME_THE_RULES, Request, SaveRules
from cli.client.wording.vocabulary import (
    LEVEL_SPELLINGS,
    SWITCH_SPELLINGS,
    TypedCommand,
    Verb,
    fold,
)
from cli.config.rule_input import rules_from_typed
from cli.i18n import LANGUAGES, Voice
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from daifugo.rules.ruleset import Rules
from daifugo.seats import MAX_SEATS
from net.api import intents
from net.api.snapshot import Snapshot
from net.wire.names import check_name, folded

SHORTEST_TIMER, LONGEST_TIMER = 0.1, 86_400
_SECONDS = re.compile(r"([0-9]{1,5}(?:[.,][0-9]+)?|[.,][0-9]+) ?(?:s|secs?|seconds?|sekuntia|秒)?")


def is_sentence(text: str) -> bool:
    """Too long for a name, or a question or an exclamation."""
    return len(text.split()) > 3 or fold(text).endswith(("?", "!", "。"))


def _one_of(typed: str, names: Sequence[str]) -> str | None:
    """The name as the table spells it. One word of it will do, if nobody else has that word."""
    word = folded(typed)
    exact = [name for name in names if folded(name) == word]
    found = exact or [name for name in names if not word or word in folded(name).split()]
    return found[0] if len(found) == 1 else None


def _other_people(snapshot: Snapshot) -> tuple[str, ...]:
    seated = (player.name for player in snapshot.players if not player.bot)
    everyone = (*seated, *snapshot.newcomers, *snapshot.spectators)
    return tuple(name for name in dict.fromkeys(everyone) if name != snapshot.me)


def _admit(typed: str, snapshot: Snapshot) -> Request:
    if not snapshot.knocking:
        raise Refusal(Phrase("Nobody is waiting to be let in."))
    if name := _one_of(typed, snapshot.knocking):
        return intents.LetIn(name)
    raise Refusal(Phrase("Type admit and one of these names: {names}", names=snapshot.knocking))


def _nudge(typed: str, snapshot: Snapshot) -> Request:
    if not (others := _other_people(snapshot)):
        raise Refusal(Phrase("There is nobody to nudge. The other players are bots."))
    if not typed:
        return intents.Nudge()
    if name := _one_of(typed, others):
        return intents.Nudge(name)
    raise Refusal(Phrase("Type nudge alone, or with one of these names: {names}", names=others))


def _kick(typed: str, snapshot: Snapshot) -> Request:
    if not (others := _other_people(snapshot)):
        raise Refusal(Phrase("There is nobody to remove. For a bot, type remove bot."))
    if typed and (name := _one_of(typed, others)):
        return intents.Kick(name)
    raise Refusal(Phrase("Type kick and one of these names: {names}", names=others))


def _name(typed: str, snapshot: Snapshot) -> Request:
    if not typed or is_sentence(typed):
        raise Refusal(Phrase("Type name and your new name, like name Uo."))
    return intents.Rename(check_name(normalize("NFC", typed)))


def _timer(typed: str, snapshot: Snapshot) -> Request:
    word = fold(typed)
    if SWITCH_SPELLINGS.get(word) is False or word == "0":
        return intents.SetTimer(None)
    if found := _SECONDS.fullmatch(word):
        seconds = float(found[1].replace(",", "."))
        if SHORTEST_TIMER <= seconds <= LONGEST_TIMER:
            return intents.SetTimer(seconds)
    raise Refusal(Phrase("Type the seconds for a turn, like timer 30, or timer off."))


def _auto_pass(typed: str, snapshot: Snapshot) -> Request:
    if (on := SWITCH_SPELLINGS.get(fold(typed) or "on")) is None:
        raise Refusal(Phrase("Type auto pass on, or auto pass off."))
    return intents.SetAutoPass(on)


def _bots(typed: str, snapshot: Snapshot) -> Request:
    typed = fold(typed)
    if not re.fullmatch(r"[+-]?[0-9]", typed) or abs(int(typed)) >= MAX_SEATS:
        raise Refusal(Phrase("Type add bot, remove bot, or how many you want, like bots 3."))
    seated = sum(player.bot for player in snapshot.players)
    by = int(typed) if typed[0] in "+-" else int(typed) - seated
    if by == 0:
        raise Refusal(Phrase("The table has that many bots already."))
    return intents.ChangeBots(by)


def _level(typed: str, snapshot: Snapshot) -> Request:
    """The level may come after the bot's name, or before it."""
    bots = [player.name for player in snapshot.players if player.bot]
    as_shown = {Voice(code).show(name): name for name in bots for code in LANGUAGES}
    spellings = [[Voice(code).show(name) for name in bots] for code in LANGUAGES]
    if not bots:
        raise Refusal(Phrase("There is no bot at the table. Type add bot first."))
    words = typed.split() or [""]
    for word, others in ((words[-1], words[:-1]), (words[0], words[1:])):
        level, who = LEVEL_SPELLINGS.get(fold(word)), " ".join(others)
        names = (_one_of(who, shown) for shown in spellings)
        if level and (name := next(filter(None, names), None)):
            return intents.SetBotLevel(as_shown[name], level)
    reason = Phrase(
        "Name a bot and beginner, easy, normal or hard, like level {name} easy", name=bots[0]
    )
    raise Refusal(reason)


def _save_rules(typed: str, snapshot: Snapshot) -> Request:
    if is_sentence(typed):
        raise Refusal(NAME_THE_RULES)
    return SaveRules(typed, _rules_in_force(snapshot))


def _rules_in_force(snapshot: Snapshot) -> Rules:
    if snapshot.rules is None:
        raise Refusal(Phrase("You are not at the table yet. Wait a moment."))
    return snapshot.rules


def rules(typed: str, snapshot: Snapshot, saved: Mapping[str, Rules]) -> Request:
    return intents.ChangeRules(rules_from_typed(typed, _rules_in_force(snapshot), saved))


READERS: dict[TypedCommand | None, Callable[[str, Snapshot], Request]] = {
    Verb.ADMIT: _admit,
    Verb.NUDGE: _nudge,
    Verb.KICK: _kick,
    Verb.NAME: _name,
    Verb.TIMER: _timer,
    Verb.AUTO_PASS: _auto_pass,
    Verb.BOTS: _bots,
    Verb.LEVEL: _level,
    Verb.SAVE_RULES: _save_rules,
}
