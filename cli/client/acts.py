"""What the rows in `commands` call: how each operand is read, described and confirmed.

A reader raises a `Refusal` that gives an example. A question says what will be lost, and is None
if nothing would be, or if the table is sure to refuse.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from unicodedata import normalize

from cli.client.circumstances import Circumstances
from cli.client.inviting import InvitePhones
from cli.client.wording.rules import rules_summary
from cli.client.wording.vocabulary import (
    LEVEL_SPELLINGS,
    SWITCH_SPELLINGS,
    fold,
    word_for_level,
)
from cli.config.rule_input import rules_from_typed
from cli.i18n import LANGUAGES, Spaced, Voice
from daifugo import spelling
from daifugo.bots.levels import LEVELS
from daifugo.engine.events import Played
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from daifugo.rules.descriptions import OPTIONS
from daifugo.rules.option_types import spell
from daifugo.rules.ruleset import Rules
from net.api import intents
from net.wire.names import appearance, as_text, check_visible_name

SHORTEST_TIMER, LONGEST_TIMER = 0.1, 86_400
NAME_THE_RULES = Phrase("Give the rules a name, like save rules family.")
NO_HINT_NOW = Phrase("You can have a hint when it is your turn.")
LEAVE = Phrase("Do you want to leave this table?")
_IN_QUOTES = re.compile(r'["“”「](.+ .+)["“”」]')
_SECONDS = re.compile(r"([0-9]{1,5}(?:[.,][0-9]+)?|[.,][0-9]+) ?(?:s|secs?|seconds?|sekuntia|秒)?")


class NoMoveNow(Refusal):
    """The player has no move to make just now."""


@dataclass(frozen=True, slots=True)
class SaveRules:
    """Keep these rules on this machine, under this name."""

    name: str
    """Empty if none was typed."""
    rules: Rules


def is_sentence(text: str) -> bool:
    """Too long for a name, or a question or an exclamation."""
    return len(text.split()) > 3 or fold(text).endswith(("?", "!", "。"))


def _one_of(typed: str, names: Sequence[str]) -> str | None:
    """The name as the table spells it. One word of it will do, if nobody else has that word."""
    word = appearance(typed)
    exact = [name for name in names if appearance(name) == word]
    found = exact or [name for name in names if not word or word in appearance(name).split()]
    return found[0] if len(found) == 1 else None


def _switch(typed: str, advice: Phrase) -> bool:
    if (on := SWITCH_SPELLINGS.get(fold(typed))) is None:
        raise Refusal(advice)
    return on


# Moves


def read_complete(typed: str, at: Circumstances) -> intents.MakeMove:
    if typed:
        raise Refusal(Phrase("Type complete alone, or only the cards."))
    if not (completions := at.completions):
        raise NoMoveNow(Phrase("You have nothing to complete just now."))
    return completions[0]


# People


def other_people(at: Circumstances) -> tuple[str, ...]:
    snapshot = at.snapshot
    seated = (player.name for player in snapshot.players if not player.bot)
    everyone = (*seated, *snapshot.newcomers, *snapshot.spectators)
    return tuple(name for name in dict.fromkeys(everyone) if name != snapshot.me)


def read_say(typed: str, at: Circumstances) -> intents.Say:
    if not typed:
        raise Refusal(Phrase("Type your message too, like say hello."))
    return intents.Say(typed)


def read_new_phone(typed: str, at: Circumstances) -> InvitePhones:
    if not (name := _one_of(typed, at.guests if typed else at.silent_guests) or typed):
        raise Refusal(Phrase("Say whose phone is lost, like new phone Mika."))
    return InvitePhones(name)


def knockers(at: Circumstances) -> tuple[str, ...]:
    """Those whom this person can let in. Only the steward answers for a player's bots."""
    return tuple(it.name for it in at.snapshot.knocking if at.steward or it.wish != "bots")


def describe_admit(let_in: intents.LetIn, at: Circumstances) -> Phrase:
    if (let_in.name, "bots") in at.snapshot.knocking:
        return Phrase("Seat the bots of {name}", name=let_in.name)
    return Phrase("Let {name} in", name=let_in.name)


def read_admit(typed: str, at: Circumstances) -> intents.LetIn:
    if not (knocking := knockers(at)):
        raise Refusal(Phrase("Nobody is waiting to be let in."))
    if name := _one_of(typed, knocking):
        return intents.LetIn(name)
    raise Refusal(Phrase("Type admit and one of these names: {names}", names=knocking))


def describe_sit(sit: intents.Sit, at: Circumstances) -> Phrase | None:
    rules = at.snapshot.rules
    if rules and not at.playing and at.people >= rules.max_players:
        return Phrase("Join the queue for a seat")
    return None


def describe_watch(watch: intents.Watch, at: Circumstances) -> Phrase | None:
    if at.queued:
        return Phrase("Leave the queue, and watch")
    return None if at.dealt_in else Phrase("Give up your seat, and watch")


def describe_ready(ready: intents.GetReady, at: Circumstances) -> Phrase:
    if at.over and at.accepted_rematch:
        return Phrase("Begin the rematch without {names}", names=at.yet_to_accept)
    return Phrase("Start the game") if at.in_lobby else Phrase("Get ready for the next round")


def read_nudge(typed: str, at: Circumstances) -> intents.Nudge:
    if not (others := other_people(at)):
        raise Refusal(Phrase("There is nobody to nudge. The other players are bots."))
    if not typed:
        return intents.Nudge()
    if name := _one_of(typed, others):
        return intents.Nudge(name)
    raise Refusal(Phrase("Type nudge alone, or with one of these names: {names}", names=others))


def read_kick(typed: str, at: Circumstances) -> intents.Kick:
    if not (others := other_people(at)):
        raise Refusal(Phrase("There is nobody to remove. For a bot, type remove bot."))
    if typed and (name := _one_of(typed, others)):
        return intents.Kick(name)
    raise Refusal(Phrase("Type kick and one of these names: {names}", names=others))


def ask_kick(kick: intents.Kick, at: Circumstances) -> Phrase | None:
    if at.people <= 2:
        return None
    return Phrase(
        "Vote to remove {name}? If most agree, {name} loses the seat, and a bot plays"
        " the hand out. The score is kept.",
        name=kick.name,
    )


def read_name(typed: str, at: Circumstances) -> intents.Rename:
    if not typed or is_sentence(typed):
        raise Refusal(Phrase("Type name and your new name, like name Uo."))
    quoted = _IN_QUOTES.fullmatch(typed)
    return intents.Rename(check_visible_name(normalize("NFC", quoted[1] if quoted else typed)))


# Pace


def read_timer(typed: str, at: Circumstances) -> intents.SetTimer:
    word = fold(typed)
    if SWITCH_SPELLINGS.get(word) is False or word == "0":
        return intents.SetTimer(None)
    if found := _SECONDS.fullmatch(word):
        seconds = float(found[1].replace(",", "."))
        if SHORTEST_TIMER <= seconds <= LONGEST_TIMER:
            return intents.SetTimer(seconds)
    raise Refusal(Phrase("Type the seconds for a turn, like timer 30, or timer off."))


def describe_timer(timer: intents.SetTimer, at: Circumstances) -> Phrase:
    if timer.seconds is None:
        return Phrase("Turn the timer off")
    return Phrase("Allow {seconds} s for each turn", seconds=timer.seconds)


def read_auto_pass(typed: str, at: Circumstances) -> intents.SetAutoPass:
    advice = Phrase("Type auto pass on, or auto pass off.")
    return intents.SetAutoPass(_switch(typed or "on", advice))


def read_hints(typed: str, at: Circumstances) -> intents.AllowHints:
    return intents.AllowHints(_switch(typed, Phrase("Type hints on, or hints off.")))


def describe_hints(hints: intents.AllowHints, at: Circumstances) -> Phrase:
    return Phrase("Allow hints") if hints.on else Phrase("Forbid hints")


# Bots


def read_bots(typed: str, at: Circumstances) -> intents.ChangeBots:
    typed, at_most = fold(typed), _rules_in_force(at).max_players
    if not re.fullmatch(r"[+-]?[0-9]{1,2}", typed) or abs(int(typed)) >= at_most:
        raise Refusal(Phrase("Type add bot, remove bot, or how many you want, like bots 3."))
    by = int(typed) if typed[0] in "+-" else int(typed) - len(at.bots)
    if by == 0:
        raise Refusal(Phrase("The table has that many bots already."))
    return intents.ChangeBots(by)


def describe_bots(change: intents.ChangeBots, at: Circumstances) -> Phrase:
    if abs(change.by) == 1:
        return Phrase("Add a bot") if change.by > 0 else Phrase("Remove a bot")
    return Phrase("Set the number of bots to {count}", count=max(len(at.bots) + change.by, 0))


def read_level(typed: str, at: Circumstances) -> intents.SetBotLevel:
    """The level may come after the bot's name, or before it."""
    if not at.bots:
        raise Refusal(Phrase("There is no bot at the table. Type add bot first."))
    words = typed.split() or [""]
    for word, others in ((words[-1], words[:-1]), (words[0], words[1:])):
        level, name = LEVEL_SPELLINGS.get(fold(word)), _bot_called(" ".join(others), at.bots)
        if level and name:
            return intents.SetBotLevel(name, level)
    reason = Phrase(
        "Name a bot and beginner, easy, normal or hard, like level {name} easy", name=at.bots[0]
    )
    raise Refusal(reason)


def _bot_called(typed: str, bots: Sequence[str]) -> str | None:
    """A bot has a name in each language, and answers to them all."""
    for language in LANGUAGES:
        as_shown = {Voice(language).show(name): name for name in bots}
        if shown := _one_of(typed, list(as_shown)):
            return as_shown[shown]
    return None


def bots_and_levels(at: Circumstances) -> list[Spaced]:
    return [Spaced((bot, word_for_level(level))) for bot in at.bots for level in LEVELS]


def describe_level(change: intents.SetBotLevel, at: Circumstances) -> Phrase:
    level: object = word_for_level(change.level)
    if change.level == "hard" and _rules_in_force(at).decks > 1:
        level = Phrase("{level}, which with two decks plays like normal", level=level)
    return Phrase("Set the level of {name}: {level}", name=change.name, level=level)


# Rules


def _rules_in_force(at: Circumstances) -> Rules:
    if at.snapshot.rules is None:
        raise Refusal(Phrase("You are not at the table yet. Wait a moment."))
    return at.snapshot.rules


def read_rule(typed: str, at: Circumstances) -> intents.ChangeRules:
    return intents.ChangeRules(rules_from_typed(typed, _rules_in_force(at), at.saved_rules))


def read_add_deck(typed: str, at: Circumstances) -> intents.ChangeRules:
    if typed:
        raise Refusal(Phrase("Type add deck alone."))
    if (rules := _rules_in_force(at)).decks > 1:
        raise Refusal(Phrase("The table has two decks already."))
    return intents.ChangeRules(rules.changed(decks=2))


def describe_rule(change: intents.ChangeRules, at: Circumstances) -> Phrase:
    return Phrase("Change the rules. {rules}", rules=rules_summary(change.rules))


def complete_rule(typed: str, at: Circumstances) -> Iterator[str]:
    key, equals, _ = fold(typed).partition("=")
    if equals and key in OPTIONS:
        yield from (f"{key}={spell(value)}" for value in OPTIONS[key].choices)
    yield from (f"{key}=" for key in OPTIONS)


def read_save_rules(typed: str, at: Circumstances) -> SaveRules:
    if is_sentence(typed):
        raise Refusal(NAME_THE_RULES)
    return SaveRules(typed, _rules_in_force(at))


def describe_save_rules(save: SaveRules, at: Circumstances) -> Phrase | None:
    return Phrase("Save these rules as {name}", name=as_text(save.name)) if save.name else None


def ask_save_rules(save: SaveRules, at: Circumstances) -> Phrase | None:
    for name, rules in at.saved_rules.items():
        if spelling.fold(name) == spelling.fold(save.name) and rules != save.rules:
            return Phrase("Replace the rules saved as {name}? Those are lost.", name=save.name)
    return None


# Pauses and endings


def ask_carry_on(request: intents.CarryOn, at: Circumstances) -> Phrase | None:
    if not at.paused:
        return None
    if at.in_round:
        question = Phrase(
            "Carry on without those who are missing? This round is lost, and the cards are"
            " dealt again. The scores are kept."
        )
    else:
        question = Phrase(
            "Carry on without those who are missing? They miss the rounds until they are"
            " back. The scores are kept."
        )
    if not at.left_alone:
        return question
    aside = Phrase("Rounds that you play alone will not count once they are back.")
    return Phrase("{first} {second}", first=question, second=aside)


def ask_abandon(request: intents.Abandon, at: Circumstances) -> Phrase | None:
    if not at.paused:
        return None
    return Phrase(
        "Abandon the match? It ends with no winner, and an unfinished round is lost."
        " The finished rounds stay in your history."
    )


def ask_finish(request: intents.Finish, at: Circumstances) -> Phrase | None:
    if not at.steward or at.over:
        return None
    if at.between_rounds:
        return Phrase("End the match now, for everyone? No more rounds can be played.")
    return Phrase("End the match after this round, for everyone? No more rounds can be played.")


def ask_quit(request: intents.Quit, at: Circumstances) -> Phrase | None:
    question = _leaving_a_hand(at)
    if not at.guests:
        return question
    return Phrase(
        "{question} These players go too, since their phones play through this computer: {names}.",
        question=question or LEAVE,
        names=at.guests,
    )


def _leaving_a_hand(at: Circumstances) -> Phrase | None:
    snapshot = at.snapshot
    if snapshot.view is None or not snapshot.view.hand or at.kicked:
        return None
    if at.guided:
        return Phrase("Leave the guided game? Next time it starts from the beginning.")
    going = (snapshot.me, *at.guests)
    others_play = any(not (it.bot or it.away or it.name in going) for it in snapshot.players)
    if at.paused or not others_play:
        return Phrase("Leave in the middle of the round? It is saved, so nothing is lost.")
    if not any(isinstance(event, Played) for event in snapshot.view.history):
        return Phrase("Leave now? The cards are dealt again without you. Your score is kept.")
    return Phrase(
        "Leave in the middle of the round? Your seat passes until you join again, and you come"
        " back to the same hand. Your score is kept."
    )
