"""What a simulated person does by themselves, at a keyboard or on a phone."""

from contextlib import suppress

from daifugo import Bot
from daifugo.errors import Refusal
from net.api.intents import GetReady, MakeMove
from net.api.news import ChanceOpened, Closed, Dealt, TurnDue
from net.api.snapshot import Phase

GLANCE_EVERY = 1.0


def catches_the_eye(news):
    return any(
        isinstance(it, Closed | Dealt | ChanceOpened) or (isinstance(it, TurnDue) and it.view)
        for it in news
    )


def respond(person):
    """Move, complete the pile, choose a gift early or get ready, as the snapshot invites."""
    shown, random, tally = person.snapshot, person.random, person.world.tally
    if any(player.name == shown.me and player.stepped_away for player in shown.players):
        return
    with suppress(Refusal):
        if shown.decision:
            person.act(MakeMove(Bot("easy").choose(shown.view), shown.decision))
        elif shown.chance and random.random() < 0.8:
            decision, view = shown.chance
            person.act(MakeMove(random.choice(view.completions()), decision))
            tally["completions tried by people"] += 1
        elif shown.early and random.random() < 0.8:
            decision, view = shown.early
            person.act(MakeMove(random.choice(view.legal_moves()), decision))
            tally["early gifts"] += 1
        elif shown.phase is Phase.RESULTS:
            person.act(GetReady())
