"""From what a person asks for to the duty, act or remark that brings it about."""

from contextlib import suppress
from dataclasses import dataclass, replace

from msgspec import ValidationError, convert

from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from daifugo.rules.sheets import exact_sheet
from net.api import intents
from net.node.duties.admission import Admission
from net.node.duties.chat import LINES_A_SECOND, ChatRoom
from net.node.duties.timeouts import Deadlines, Timeouts
from net.node.duties.turns import Turns
from net.node.effects import Effects
from net.node.people import LocalPerson
from net.node.replication.situation import Situation
from net.protocol import member_acts as acts
from net.protocol.messages import Bell, Chat, ChatMessage, HintTaken, Patience, PhoneReplaced
from net.protocol.settings import Level, Seconds
from net.table.membership import ONLY_WATCHING
from net.table.state import BOT_NAMES, Table
from net.wire.identity import NodeKey, Who
from net.wire.names import appearance

_Remarking = intents.Say | intents.Nudge | intents.KeepWaiting | intents.GoOn | intents.NewPhone


@dataclass
class Controls:
    """Those of one table."""

    turns: Turns
    timeouts: Timeouts
    admission: Admission
    chat: ChatRoom

    def act(
        self,
        person: LocalPerson,
        intent: intents.Intent,
        at: Situation,
        deadlines: Deadlines,
        effects: Effects,
    ) -> None:
        """For a person who has arrived. Raises `Refusal`."""
        table, who, requests = at.table, person.who, person.requests
        match intent:
            case intents.MakeMove() | intents.PassAll() if person.options.autoplay:
                raise Refusal(
                    Phrase("A bot is playing your seat. Leave out --autoplay to play it.")
                )
            case intents.MakeMove(move, decision):
                self._step_away(person, False, table)
                self.turns.make_move(table.deal, who, decision, move)
            case intents.PassAll():
                self._step_away(person, False, table)
                self.turns.pass_all(table.deal, who)
            case intents.StepAway() if who not in table.seated:
                raise Refusal(ONLY_WATCHING)
            case intents.StepAway():
                self._step_away(person, True, table)
            case intents.ComeBack():
                self._step_away(person, False, table)
                self.turns.take_back(table.deal, who)
            case intents.GetReady():
                requests.get_ready(table)
            case intents.Rematch():
                requests.call_rematch(table)
                self._step_away(person, False, table)
            case intents.Sit():
                requests.sit(table)
            case intents.ChangeBots(by):
                requests.change_bots(table, by)
            case intents.LetIn(name):
                requests.ask(table, self.admission.grant(table, name))
            case intents.TakeHint():
                self._take_hint(person, at, effects)
            case _ if isinstance(intent, _Remarking):
                for message in _remarks(who, intent, at, deadlines):
                    self.chat.send(at, message, effects)
                    self._heed(message, at.now)
            case _:
                requests.ask(table, _act_for(table, intent))

    def hear(self, peer: NodeKey, message: ChatMessage, at: Situation, effects: Effects) -> None:
        """Another person's remark. What a person here could not have sent is dropped."""
        sender = Who(peer, message.guest)
        if at.table.is_present(Who(peer)) and sender in at.table.people:
            with suppress(Refusal):
                effects.tell(self.chat.hear(at, peer, message))
                self._heed(message, at.now)

    def _heed(self, message: ChatMessage, now: float) -> None:
        if isinstance(message, Patience):
            self.timeouts.set_patience(Who(*message.target), message.wait, now)

    def _step_away(self, person: LocalPerson, away: bool, table: Table) -> None:
        if person.is_kicked(table):
            raise Refusal(Phrase("The others voted to go on without you. A bot plays your hand."))
        if away != person.options.stepped_away:
            person.options = replace(person.options, stepped_away=away)
            self.turns.take_back(table.deal, person.who)

    def _take_hint(self, person: LocalPerson, at: Situation, effects: Effects) -> None:
        if not at.table.settings.hints:
            raise Refusal(Phrase("Hints are off at this table."))
        if (due := self.turns.due) and due.decision != person.hinted_at:
            person.hinted_at = due.decision
            with suppress(Refusal):  # The table has just been told of five.
                self.chat.send(at, HintTaken(person.who.guest), effects)


def _act_for(table: Table, intent: intents.Intent) -> acts.MemberAct:
    """With no serial or guest number yet. Raises `Refusal`."""
    match intent:
        case intents.Watch():
            return acts.StandUp(0, 0)
        case intents.ChangeRules(rules):
            return acts.SetRules(0, 0, exact_sheet(rules))
        case intents.SetBotLevel(name, level):
            bot = next((it for it in table.bots if appearance(it) == appearance(name)), name)
            return acts.SetLevel(0, 0, bot, convert(level, Level))
        case intents.SetTimer(seconds):
            try:
                return acts.SetTurnTimer(0, 0, convert(seconds, Seconds | None))
            except ValidationError:
                reason = Phrase("The timer takes more than 0 seconds, and a day at most.")
                raise Refusal(reason) from None
        case intents.AllowHints(on):
            return acts.SetHints(0, 0, on)
        case intents.Rename(name):
            return acts.SetName(0, 0, name)
        case intents.Kick(name):
            return acts.KickVote(0, 0, _person_called(table, name))
    assert isinstance(intent, intents.Finish), "the node itself serves the other intents"
    return acts.FinishMatch(0, 0)


def _remarks(
    who: Who, intent: _Remarking, at: Situation, deadlines: Deadlines
) -> list[ChatMessage]:
    """Raises `Refusal`."""
    table = at.table
    match intent:
        case intents.Say(text):
            return [Chat(who.guest, text)]
        case intents.NewPhone():
            return [PhoneReplaced(who.guest)]
        case intents.Nudge(name):
            awaited = [_person_called(table, name)] if name else table.awaited_people
            if not (others := [it for it in awaited if it != who]):
                raise Refusal(Phrase("The table is not waiting for anyone else."))
            return [Bell(who.guest, it) for it in others[:LINES_A_SECOND]]
    wait = isinstance(intent, intents.KeepWaiting)
    if at.paused and not wait:
        raise Refusal(Phrase("Too many are missing to go on. Wait, or type carry on."))
    if not (silent := [it for it in deadlines.away_at if it.node in table.playing]):
        raise Refusal(Phrase("Nobody is silent just now."))
    return [Patience(who.guest, it, wait) for it in silent[:LINES_A_SECOND]]


def _person_called(table: Table, name: str) -> Who:
    for who, person in table.people.items():
        if person.present and appearance(person.name) == appearance(name):
            return who
    if appearance(name) in map(appearance, BOT_NAMES):
        raise Refusal(Phrase("{name} is a bot. Name a person.", name=name))
    raise Refusal(Phrase("Nobody called {name} is at the table.", name=name))
