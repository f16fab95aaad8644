"""What the steward alone may change: the bots, the rules, the timer, hints, and the match's end."""

from msgspec.structs import replace

from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from daifugo.rules.sheets import read_exact_sheet
from net.api.news import HintsChanged, LastRound, News, Notice, RulesChanged, TimerChanged
from net.deal.refusals import OutOfPlace
from net.protocol.member_acts import (
    OWN_BOT,
    AllowBots,
    FinishMatch,
    SetBots,
    SetHints,
    SetLevel,
    SetRules,
    SetTurnTimer,
    StewardAct,
)
from net.protocol.settings import RuleSheet
from net.table.rounds import check_between_rounds
from net.table.state import Table
from net.wire.identity import Who

MATCH_OVER = Phrase("This match is over. Type rematch to play another.")


def with_steward_act(table: Table, who: Who, act: StewardAct, news: list[News]) -> Table:
    """Raises `Refusal`, in words meant for the author."""
    if isinstance(act, SetBots | SetRules | SetLevel):
        check_between_rounds(table)
    if who not in table.stewards and not _is_timing_the_steward(table, who, act):
        raise Refusal(_only_the_steward(act, "".join(table.names(table.stewards[-1:]))))
    name = table.people[who].name
    match act:
        case AllowBots(node=node):
            if node not in table.machines or table.machines[node].bots_allowed:
                raise OutOfPlace
            allowed = Phrase(
                "{by} lets the bots of {name} sit down.", by=name, name=table.owners([node])
            )
            news.append(Notice(allowed))
            return table.with_machine(node, bots_allowed=True)
        case SetBots(bots=bots):
            return replace(table, settings=replace(table.settings, bots=bots))
        case SetRules(rules=sheet):
            return _with_rules(table, name, sheet, news)
        case SetLevel(bot=bot, level=level):
            if bot not in table.bots:
                raise Refusal(Phrase("No bot called {name} is at the table.", name=bot))
            if table.bots[bot].level == OWN_BOT:
                raise Refusal(Phrase("{name} is a player's own bot, and has no level.", name=bot))
            return replace(table, levels={**table.levels, bot: level})
        case SetTurnTimer(seconds=seconds):
            news.append(TimerChanged(name, seconds))
            return replace(table, settings=replace(table.settings, turn_timer=seconds))
        case SetHints(allowed=on):
            news.append(HintsChanged(name, on))
            return replace(table, settings=replace(table.settings, hints=on))
        case FinishMatch():
            if table.over:
                raise Refusal(MATCH_OVER)
            if table.deal is None:
                return replace(table.with_all_ready(False), last_round=True, over=True)
            if table.last_round:
                raise Refusal(Phrase("This is the last round already."))
            news.append(LastRound(name))
            return replace(table, last_round=True)


def _with_rules(table: Table, name: str, sheet: RuleSheet, news: list[News]) -> Table:
    rules = read_exact_sheet(sheet)
    if len(table.seated) > rules.max_players:
        reason = Phrase(
            "Those rules seat {most}, and {count} people sit here. Keep two decks.",
            most=rules.max_players,
            count=len(table.seated),
        )
        raise Refusal(reason)
    news.append(RulesChanged(name, rules))
    table = replace(table, settings=replace(table.settings, rules=sheet))
    return table.with_all_ready(False)  # Nobody plays by rules that they have not seen.


def _is_timing_the_steward(table: Table, who: Who, act: StewardAct) -> bool:
    """Any player may turn the timer on while the table waits for the steward, who may be gone."""
    if not isinstance(act, SetTurnTimer) or act.seconds is None or table.settings.turn_timer:
        return False
    steward = table.steward
    if steward is None or table.people[who].kicked or not table.started:
        return False
    return steward in table.awaited_people


def _only_the_steward(act: StewardAct, name: str) -> Phrase:
    match act:
        case SetTurnTimer():
            return Phrase("Only {name} can set the timer. Ask them.", name=name)
        case SetHints():
            return Phrase("Only {name} can allow or forbid hints. Ask them.", name=name)
        case FinishMatch():
            return Phrase("Only {name} can finish the match. Ask them, or type quit.", name=name)
    return Phrase("Only {name} can change the bots and rules. Ask them.", name=name)
