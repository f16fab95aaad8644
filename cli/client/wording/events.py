"""Each event of a round in a sentence: what happened, and why."""

from collections.abc import Sequence
from typing import assert_never

from cli.client.wording.events_of_rows import (
    row_banner,
    row_revolution,
    row_sentence,
    skip_sentence,
)
from cli.client.wording.line import Line, Tone
from cli.client.wording.rules import back_name, title_name
from daifugo.engine import events as ev
from daifugo.engine.events import Event, Foul
from daifugo.engine.round import Action, Round
from daifugo.phrase import Phrase, Plural
from daifugo.seats import Title, title_of
from net.api.news import Given, Happened

FOULS = {
    Foul.JOKER: Phrase("Nobody may go out on a joker."),
    Foul.TWO: Phrase("Nobody may go out on a 2."),
    Foul.THREE: Phrase("Nobody may go out on a 3 in a revolution."),
    Foul.EIGHT_CUT: Phrase("Nobody may go out on an eight-cut."),
    Foul.SPADE_THREE: Phrase("Nobody may go out on a lone 3 of spades."),
}

_BANNERS: dict[type[Event], Phrase] = {
    ev.Revolted: Phrase("Revolution!"),
    ev.Bound: Phrase("Bound!"),
    ev.WentOut: Phrase("Out!"),
    ev.NumberLocked: Phrase("Number lock!"),
    ev.Fouled: Phrase("Foul!"),
    ev.Bankrupted: Phrase("Bankrupt!"),
    ev.Overthrown: Phrase("Overthrow!"),
    ev.EightCut: Phrase("Eight-cut!"),
    ev.SpadeThree: Phrase("Three of spades!"),
    ev.FourClear: Phrase("Four in a row!"),
    ev.Completed: Phrase("Completion!"),
    ev.EqualClear: Phrase("Same rank!"),
    ev.Skipped: Phrase("Skip!"),
    ev.Bombed: Phrase("Bomb!"),
}


def banner(event: Event) -> Phrase | None:
    """A word or two for an event that nobody should miss."""
    if row := getattr(event, "row", None):
        return row_banner(row)
    if isinstance(event, ev.Revolted) and not event.revolution:
        return Phrase("Counter-revolution!")
    return _BANNERS.get(type(event))


def is_moot(event: Event, round: Round) -> bool:
    """A bind that the same move ends, as an eight-cut does, would only confuse."""
    return isinstance(event, ev.Bound | ev.NumberLocked) and (round.over or not round.pile)


def order(low_wins: bool) -> Phrase:
    return Phrase("Low cards win now.") if low_wins else Phrase("High cards win now.")


def narrate_event(
    event: Event, players: Sequence[str], round: Round, me: str | None = None
) -> tuple[Line, ...]:
    """`round` is as it stands after the move. Without `me`, nobody is called "you"."""
    if is_moot(event, round):
        return ()
    text = _sentence(event, players, round, me)
    if banner(event) is not None:
        return (Line(text, Tone.MOMENT),)
    return (Line(text, Tone.QUIET if isinstance(event, ev.Passed | ev.Declined) else Tone.PLAIN),)


def narrate_happened(news: Happened, me: str | None = None) -> tuple[Line, ...]:
    """The log shows which cards had been gifts, so the event's line tells everyone."""
    lines = narrate_event(news.event, news.players, news.round, me)
    if not (lines and news.given):
        return lines
    text, tone = lines[0]
    for giver in dict.fromkeys(gift.giver for gift in news.given):
        gifts = [gift for gift in news.given if gift.giver == giver]
        text = Phrase("{first} {second}", first=text, second=_given(gifts, news.players[giver], me))
    return (Line(text, tone),)


def _given(gifts: Sequence[Given], giver: str, me: str | None) -> Phrase:
    cards = tuple(gift.card for gift in gifts if gift.card)
    what = cards or Plural("{count} card", "{count} cards", count=len(gifts))
    if giver == me:
        return Phrase("Given by you: {cards}.", cards=what)
    return Phrase("Given by {name}: {cards}.", name=giver, cards=what)


def _sentence(event: Event, players: Sequence[str], round: Round, me: str | None) -> Phrase:
    seat = event.leader if isinstance(event, ev.Cleared) else getattr(event, "seat", 0)
    name, rules = players[seat], round.rules
    mine = name == me
    match event:
        case ev.Played(play=play) if mine:
            return Phrase("You play {cards}.", cards=play)
        case ev.Played(play=play):
            return Phrase("{name} plays {cards}.", name=name, cards=play)
        case ev.Passed():
            return _passed(event, name, mine)
        case ev.Cleared() if mine:
            return Phrase("The pile is cleared. You lead.")
        case ev.Cleared():
            return Phrase("The pile is cleared. {name} leads.", name=name)
        case ev.Gave():
            return _gave(event, name, players[event.receiver], me)
        case ev.Revolted():
            return _revolted(event, name, mine, order(round.low_wins))
        case ev.Bound():
            return _bound(event, name, mine, round)
        case ev.NumberLocked():
            return Phrase("Number lock! That was the very next rank, so each reply must be too.")
        case ev.DiamondLead() | ev.CardLead():
            return _lead_found(event, name, mine)
        case ev.ElevenBack() | ev.Reversed() | ev.RowClear():
            return row_sentence(event, players, me, rules)
        case ev.SevenGive() | ev.TenDiscard() | ev.BombOffered():
            return row_sentence(event, players, me, rules)
        case ev.ElevenBackEnded(low_wins=low_wins):
            return Phrase("{rule} has ended. {order}", rule=back_name(rules), order=order(low_wins))
        case ev.Bombed(ranks=ranks) if mine:
            return Phrase("Bomb! You name {ranks}, and everyone discards those.", ranks=ranks)
        case ev.Bombed(ranks=ranks):
            return Phrase(
                "Bomb! {name} names {ranks}, and everyone discards those.", name=name, ranks=ranks
            )
        case ev.Discarded():
            return _discarded(event, name, mine)
        case ev.Declined():
            return _declined(event, name, mine)
        case ev.WentOut(place=place):
            title = title_name(title_of(place, len(players)), rules)
            if mine:
                return Phrase("You are out of cards! Your title: {title}.", title=title)
            return Phrase("{name} is out of cards: {title}!", name=name, title=title)
        case ev.Fouled():
            return _fouled(event, name, mine)
        case ev.Bankrupted(by=by):
            return _bankrupted(name, players[by], me, title_name(Title.RICH, rules))
        case ev.Overthrown() if mine:
            return Phrase(
                "Overthrow! You went from last to first, so the round ends with the old order"
                " reversed."
            )
        case ev.Overthrown():
            return Phrase(
                "Overthrow! {name} went from last to first, so the round ends with the old order"
                " reversed.",
                name=name,
            )
        case ev.EightCut():
            return Phrase("Eight-cut! An 8 ends the pile at once.")
        case ev.SpadeThree():
            return Phrase("Three of spades! It beats a lone joker, and ends the pile.")
        case ev.FourClear():
            return Phrase("Four in a row! The fourth card of a rank ends the pile.")
        case ev.Completed(out_of_turn=True):
            return Phrase("Completion! That makes four out of turn, and ends the pile.")
        case ev.Completed():
            return Phrase("Completion! That makes four, and ends the pile.")
        case ev.EqualClear():
            return Phrase("Same rank! Matching the last play ends the pile.")
        case ev.OutClear():
            return Phrase("Going out ends the pile.")
        case ev.Skipped():
            return skip_sentence(event, name, mine)
    assert_never(event)


def _revolted(event: ev.Revolted, name: str, mine: bool, now: Phrase) -> Phrase:
    if event.row:
        return row_revolution(event.row, now)
    if event.revolution and mine:
        return Phrase("Revolution! You turn the ranks over. {order}", order=now)
    if event.revolution:
        return Phrase("Revolution! {name} turns the ranks over. {order}", name=name, order=now)
    if mine:
        return Phrase("Counter-revolution! You turn the ranks back. {order}", order=now)
    return Phrase("Counter-revolution! {name} turns the ranks back. {order}", name=name, order=now)


def _bound(event: ev.Bound, name: str, mine: bool, round: Round) -> Phrase:
    suits, bound = event.suits, round.bound | event.suits
    if event.automatic:
        return Phrase("The suits match: a bind! Every play now needs {suits}.", suits=bound)
    if mine:
        return Phrase(
            "You bind {suits}! Every play on this pile needs {bound}.", suits=suits, bound=bound
        )
    return Phrase(
        "{name} binds {suits}! Every play on this pile needs {bound}.",
        name=name,
        suits=suits,
        bound=bound,
    )


def _lead_found(event: ev.DiamondLead | ev.CardLead, name: str, mine: bool) -> Phrase:
    card = event.card
    if event.held and mine:
        return Phrase("You hold the {card}, and lead.", card=card)
    if event.held:
        return Phrase("{name} holds the {card}, and leads.", name=name, card=card)
    if mine:
        return Phrase("Nobody holds the {card}, so you lead.", card=card)
    return Phrase("Nobody holds the {card}, so {name} leads.", card=card, name=name)


def _discarded(event: ev.Discarded, name: str, mine: bool) -> Phrase:
    cards = event.cards
    if event.bombed and mine:
        return Phrase("You lose {cards} to the bomb.", cards=cards)
    if event.bombed:
        return Phrase("{name} loses {cards} to the bomb.", name=name, cards=cards)
    if mine:
        return Phrase("You discard {cards}.", cards=cards)
    return Phrase("{name} discards {cards}.", name=name, cards=cards)


def _declined(event: ev.Declined, name: str, mine: bool) -> Phrase:
    if event.away:
        yours = Phrase("You were away, and keep every card.")
        theirs = Phrase("{name} is away, and keeps every card.", name=name)
    elif event.bombed:
        yours, theirs = Phrase("The bomb misses you."), Phrase("The bomb misses {name}.", name=name)
    elif event.action is Action.BOMB:
        yours, theirs = Phrase("You bomb nothing."), Phrase("{name} bombs nothing.", name=name)
    elif event.action is Action.GIVE:
        yours, theirs = Phrase("You give nothing."), Phrase("{name} gives nothing.", name=name)
    else:
        yours = Phrase("You discard nothing.")
        theirs = Phrase("{name} discards nothing.", name=name)
    return yours if mine else theirs


def _fouled(event: ev.Fouled, name: str, mine: bool) -> Phrase:
    rule, place = FOULS[event.foul], event.place + 1
    if mine:
        return Phrase("Foul! {rule} You drop to place {place}.", rule=rule, place=place)
    return Phrase("Foul! {rule} {name} drops to place {place}.", rule=rule, name=name, place=place)


def _bankrupted(name: str, winner: str, me: str | None, title: Title | Phrase) -> Phrase:
    if name == me:
        return Phrase(
            "Bankrupt! {winner} was out first, so you, the {title}, drop to the bottom.",
            winner=winner,
            title=title,
        )
    if winner == me:
        return Phrase(
            "Bankrupt! You were out first, so {name}, the {title}, drops to the bottom.",
            name=name,
            title=title,
        )
    return Phrase(
        "Bankrupt! {winner} was out first, so {name}, the {title}, drops to the bottom.",
        winner=winner,
        name=name,
        title=title,
    )


def _passed(event: ev.Passed, name: str, mine: bool) -> Phrase:
    if event.away and mine:
        return Phrase("You were away, and passed.")
    if event.away:
        return Phrase("{name} is away, and passes.", name=name)
    if event.locked_out and mine:
        return Phrase("You pass, and sit out until the pile is cleared.")
    if event.locked_out:
        return Phrase("{name} passes, and sits out this pile.", name=name)
    return Phrase("You pass.") if mine else Phrase("{name} passes.", name=name)


def _gave(event: ev.Gave, name: str, receiver: str, me: str | None) -> Phrase:
    cards, count = event.cards, event.count
    if cards is None and count == 1 and event.forced:
        return Phrase("{name} gives {receiver} their best card.", name=name, receiver=receiver)
    if cards is None and count == 1:
        return Phrase("{name} gives {receiver} a card.", name=name, receiver=receiver)
    if cards is None and event.forced:
        return Phrase(
            "{name} gives {receiver} their {count} best cards.",
            name=name,
            receiver=receiver,
            count=count,
        )
    if cards is None:
        return Phrase(
            "{name} gives {receiver} {count} cards.", name=name, receiver=receiver, count=count
        )
    if name == me:
        return Phrase("You give {cards} to {receiver}.", cards=cards, receiver=receiver)
    if receiver == me:
        return Phrase("{name} gives you {cards}.", name=name, cards=cards)
    return Phrase("{name} gives {cards} to {receiver}.", name=name, cards=cards, receiver=receiver)
