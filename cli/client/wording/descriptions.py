"""What a typed line will do, said before Enter is pressed."""

from typing import assert_never

from cli.client.wording.actions import describe_move
from cli.client.wording.help import MEANINGS
from cli.client.wording.requests import PLAIN_INTENTS, Request, SaveRules
from cli.client.wording.rules import rules_summary
from cli.client.wording.vocabulary import Ask, Verb, word_for_level
from daifugo.engine.shape import NO_SUITS
from daifugo.moves import Play
from daifugo.phrase import Phrase
from net.api import intents
from net.api.snapshot import Phase, Snapshot
from net.wire.names import as_text

_VERB_FOR = {type(intent): verb for verb, intent in PLAIN_INTENTS.items()}


def describe_request(request: Request, snapshot: Snapshot) -> Phrase:
    match request:
        case Ask():
            return MEANINGS[request]
        case intents.MakeMove(move=Play(bind=suits) as play) if suits == NO_SUITS and snapshot.view:
            _, bound = snapshot.view.round.judge(play)
            return Phrase("Play {cards} and bind {suits}", cards=play, suits=bound)
        case intents.MakeMove(move=move):
            return describe_move(move)
        case intents.Say(text=text):
            return Phrase("Say to everyone: {text}", text=as_text(text))
        case intents.LetIn(name=name):
            return Phrase("Let {name} in", name=name)
        case intents.ChangeRules(rules=rules):
            return Phrase("Change the rules. {rules}", rules=rules_summary(rules))
        case SaveRules(name=""):
            return MEANINGS[Verb.SAVE_RULES]
        case SaveRules(name=name):
            return Phrase("Save these rules as {name}", name=as_text(name))
        case intents.ChangeBots(by=by) if abs(by) > 1:
            seated = sum(player.bot for player in snapshot.players)
            return Phrase("Set the number of bots to {count}", count=max(seated + by, 0))
        case intents.ChangeBots(by=by):
            return MEANINGS[Verb.ADD_BOT if by > 0 else Verb.REMOVE_BOT]
        case intents.SetBotLevel(name=name, level=level):
            word = word_for_level(level)
            return Phrase("Set the level of {name}: {level}", name=name, level=word)
        case intents.GetReady():
            return MEANINGS[Verb.START if snapshot.phase is Phase.LOBBY else Verb.READY]
        case intents.SetAutoPass(on=True):
            return Phrase("Pass automatically when you have nothing to play")
        case intents.SetAutoPass():
            return Phrase("Stop passing automatically")
        case intents.Nudge(name=None):
            return MEANINGS[Verb.NUDGE]
        case intents.Nudge(name=name):
            return Phrase("Nudge {name}", name=name)
        case intents.SetTimer(seconds=None):
            return Phrase("Turn the timer off")
        case intents.SetTimer(seconds=seconds):
            return Phrase("Allow {seconds} s for each turn", seconds=seconds)
        case intents.Kick(name=name):
            return Phrase("Vote to remove {name}", name=name)
        case intents.Rename(name=name):
            return Phrase("Change your name to {name}", name=name)
        case (
            intents.Sit()
            | intents.StepAway()
            | intents.ComeBack()
            | intents.PassAll()
            | intents.KeepWaiting()
            | intents.GoOn()
            | intents.Finish()
            | intents.CarryOn()
            | intents.Abandon()
            | intents.Quit()
        ):
            return MEANINGS[_VERB_FOR[type(request)]]
    assert_never(request)
