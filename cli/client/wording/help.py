"""What can be typed now, and what it does."""

from cli.client.wording.vocabulary import (
    Ask,
    TypedCommand,
    Verb,
    word_for,
    word_for_level,
    word_for_switch,
)
from cli.i18n import Spaced, Word
from daifugo.phrase import Phrase
from daifugo.rules.rows import RankEffect
from daifugo.rules.ruleset import Rules
from net.api.snapshot import Phase, Snapshot

MEANINGS: dict[TypedCommand, Phrase] = {
    Verb.PASS: Phrase("Play nothing this turn"),
    Verb.GIVE: Phrase("Hand a card over, when it is time to"),
    Verb.DISCARD: Phrase("Throw a card away, when it is time to"),
    Verb.BOMB: Phrase("Name the ranks that everyone must throw away"),
    Verb.PASS_ALL: Phrase("Pass until the pile is cleared"),
    Verb.AUTO_PASS: Phrase("Pass automatically when you have nothing to play"),
    Verb.START: Phrase("Start the game"),
    Verb.READY: Phrase("Get ready for the next round"),
    Verb.SAY: Phrase("Chat with everyone"),
    Verb.ADMIT: Phrase("Let in someone who asks to join"),
    Verb.SIT: Phrase("Take a seat for the next round"),
    Verb.ADD_BOT: Phrase("Add a bot"),
    Verb.REMOVE_BOT: Phrase("Remove a bot"),
    Verb.RULE: Phrase("Change a rule, or name a preset or saved rules"),
    Verb.SAVE_RULES: Phrase("Keep these rules under a name"),
    Verb.LEVEL: Phrase("Choose how well a bot plays"),
    Verb.AWAY: Phrase("Let a bot play for you for a while"),
    Verb.BACK: Phrase("Take your seat back from the bot"),
    Verb.NUDGE: Phrase("Ring the bell of whoever everyone is waiting for"),
    Verb.TIMER: Phrase("Limit the seconds for a turn, or turn that off"),
    Verb.WAIT: Phrase("Keep the missing player's place for longer"),
    Verb.GO_ON: Phrase("Stop waiting for the missing player"),
    Verb.KICK: Phrase("Vote to remove a player"),
    Verb.NAME: Phrase("Change your name, and keep your score"),
    Verb.FINISH: Phrase("End the match, and see who won"),
    Verb.CARRY_ON: Phrase("Go on without those who are missing"),
    Verb.ABANDON: Phrase("Give up the match"),
    Verb.QUIT: Phrase("Leave the table"),
    Ask.HELP: Phrase("Show what you can type"),
    Ask.HINT: Phrase("Suggest a move"),
    Ask.RULES: Phrase("Show the rules of this table"),
    Ask.HAND: Phrase("Show your cards"),
    Ask.PILE: Phrase("Show the pile, and what beats it"),
    Ask.PLAYERS: Phrase("Show who is at the table"),
    Ask.SCORES: Phrase("Show the scores"),
    Ask.MOVES: Phrase("Show what you can play"),
    Ask.STATUS: Phrase("Show how things stand"),
    Ask.PLAYED: Phrase("Show the cards played in this round"),
    Ask.LAST: Phrase("Show the last move"),
    Ask.LOG: Phrase("Show what has been played and said"),
    Ask.REPLAY: Phrase("Step through the last round with the hands open"),
    Ask.REVIEW: Phrase("See which of your moves mattered"),
    Ask.REMATCH: Phrase("Play a new match with the same people and rules"),
    Ask.MENU: Phrase("Show all that you can do now"),
    Ask.EDIT_RULES: Phrase("Edit the house rules"),
}
_EXAMPLES: dict[TypedCommand, str] = {
    Verb.GIVE: "3",
    Verb.DISCARD: "3",
    Verb.BOMB: "5 k",
    Verb.TIMER: "30",
    Verb.SAVE_RULES: "...",
    Verb.KICK: "...",
    Verb.NAME: "...",
    Verb.SAY: "...",
    Verb.ADMIT: "...",
    Verb.RULE: "eight_cut=on",
}


def commands_for(snapshot: Snapshot) -> list[TypedCommand]:
    """The commands that are of use now, the most useful first."""
    if snapshot.phase is Phase.OVER:
        return [Ask.REMATCH, Ask.REPLAY, Ask.REVIEW, Ask.SCORES, Ask.HELP, Verb.QUIT]
    rules, wait, round = snapshot.rules or Rules(), snapshot.wait, snapshot.round
    me = next((player for player in snapshot.players if player.name == snapshot.me), None)
    people = sum(not player.bot for player in snapshot.players)
    effects = {row.effect for row in rules.rows}
    holding = snapshot.view is not None
    playing = snapshot.me not in snapshot.spectators
    begun = snapshot.phase not in (Phase.ARRIVING, Phase.LOBBY)
    stepped_away = me is not None and me.stepped_away
    steward = snapshot.me == snapshot.steward
    setting_up = steward and snapshot.phase in (Phase.LOBBY, Phase.RESULTS)
    paused = playing and wait is not None and wait.paused
    silence = playing and wait is not None and wait.silent
    version_2 = snapshot.protocol >= 2
    of_use: dict[TypedCommand, bool] = {
        Verb.CARRY_ON: paused,
        Verb.ABANDON: paused,
        Verb.WAIT: silence,
        Verb.GO_ON: silence,
        Verb.BACK: stepped_away,
        Verb.PASS: holding,
        Verb.PASS_ALL: holding,
        Verb.GIVE: holding and (rules.tribute != "none" or RankEffect.GIVE in effects),
        Verb.DISCARD: holding and RankEffect.DISCARD in effects,
        Verb.BOMB: holding and RankEffect.BOMB in effects,
        Ask.HINT: holding,
        Ask.MOVES: holding,
        Ask.HAND: holding,
        Ask.PILE: round is not None,
        Ask.LAST: round is not None,
        Ask.PLAYED: round is not None,
        Verb.START: snapshot.phase is Phase.LOBBY and playing,
        Verb.READY: snapshot.phase is Phase.RESULTS and playing,
        Ask.REPLAY: snapshot.phase is Phase.RESULTS,
        Ask.REVIEW: snapshot.phase is Phase.RESULTS and playing,
        Verb.SIT: not playing,
        Verb.ADMIT: bool(snapshot.knocking),
        Verb.ADD_BOT: setting_up,
        Verb.REMOVE_BOT: setting_up,
        Verb.LEVEL: setting_up and version_2 and people < len(snapshot.players),
        Verb.RULE: setting_up,
        Verb.AWAY: playing and begun and not stepped_away,
        Verb.AUTO_PASS: playing and begun,
        Verb.NUDGE: playing and begun and people > 1,
        Verb.TIMER: steward and version_2,
        Verb.KICK: playing and people > 2 and version_2,
        Verb.FINISH: steward and begun and version_2,
        Verb.NAME: version_2,
        Ask.PLAYERS: True,
        Ask.SCORES: True,
        Ask.STATUS: True,
        Ask.LOG: begun,
        Ask.RULES: True,
        Verb.SAVE_RULES: snapshot.rules is not None,
    }
    return [*filter(of_use.__getitem__, of_use), Verb.SAY, Ask.HELP, Verb.QUIT]


def typing_help(snapshot: Snapshot) -> tuple[tuple[object, Phrase], ...]:
    """Pairs of something to type and what it does."""
    rows: list[tuple[object, Phrase]] = []
    if snapshot.view is not None:
        rules = snapshot.view.round.rules
        rows.append(("7 7", Phrase("Play two 7s. The suits are picked for you")))
        rows.append(("qd", Phrase("Play the queen of diamonds. The suits are s, h, d and c")))
        if rules.jokers:
            rows.append(("9 jk", Phrase("Play a 9 and a joker as a pair")))
        if rules.runs != "off":
            rows.append(("5-7d", Phrase("Play the run 5, 6, 7 of diamonds")))
        if rules.shibari == "declared":
            rows.append((Spaced(("qd", word_for(Verb.BIND))), Phrase("Play it, and bind its suit")))
    for command in commands_for(snapshot):
        typed = Spaced((word_for(command), *_example(command, snapshot)))
        rows.append((typed, MEANINGS[command]))
    return tuple(rows)


def _example(command: TypedCommand, snapshot: Snapshot) -> tuple[object, ...]:
    if command is Verb.LEVEL:
        bot = next(player.name for player in snapshot.players if player.bot)
        return bot, word_for_level("easy")
    if command is Verb.AUTO_PASS:
        on, off = word_for_switch(True), word_for_switch(False)
        return (Word(f"{on.en}|{off.en}", f"{on.fi}|{off.fi}", f"{on.ja}|{off.ja}"),)
    return (_EXAMPLES[command],) if command in _EXAMPLES else ()
