"""What the table is waiting for: whose turn it is, and what would beat the pile."""

from cli.client.circumstances import Circumstances
from cli.client.wording.rules import back_name
from daifugo.engine.debt import DebtKind
from daifugo.engine.demand_wording import describe_demand
from daifugo.engine.round import Action, Debt, Round
from daifugo.phrase import Phrase
from net.api.snapshot import Phase, Player, Snapshot

GIFT_HELD = Phrase("Your gift is chosen, and goes when its turn comes.")


def prompt(at: Circumstances) -> Phrase:
    """One line for any moment, which says what to type. A wait has a line of its own."""
    if at.paused and not at.has_a_say:
        return Phrase("The table is paused. Wait, or type quit.")
    if at.paused:
        return Phrase("The table is paused. Wait, or type carry on or abandon.")
    if at.stepped_away and not at.over:
        return Phrase("A bot plays for you. Type back to take over.")
    if at.over and at.may_begin_rematch:
        advice = Phrase("To begin without them, type start.")
        return Phrase("{first} {second}", first=_after_the_end(at), second=advice)
    if at.over and at.has_a_say and not at.snapshot.rematch:
        return Phrase("Type rematch, replay, review or quit.")
    if (at.between_rounds or at.over) and not (at.has_a_say or at.queued):
        return Phrase("You are watching. To play in the next round, type sit.")
    if at.in_lobby and at.has_a_say:
        return Phrase("When everyone is here, type start. Bots fill empty seats.")
    if at.at_results and at.player is not None and not at.player.ready:
        return Phrase("Type ready for the next round.")
    return prompt_for_buttons(at)


def prompt_for_buttons(at: Circumstances) -> Phrase:
    """The same for someone who has a button for each thing that they can do."""
    snapshot = at.snapshot
    if at.stepped_away and not at.over:
        return Phrase("A bot plays for you.")
    if at.kicked and at.in_round:
        return Phrase("The others voted to go on without you. A bot plays your hand.")
    match snapshot.phase:
        case Phase.ARRIVING:
            return Phrase("Joining the table...")
        case Phase.LOBBY | Phase.RESULTS if not at.has_a_say:
            return watching(snapshot)
        case Phase.LOBBY if snapshot.steward and not at.steward:
            return Phrase("Waiting for {name} to start.", name=snapshot.steward)
        case Phase.LOBBY:
            return Phrase("Start when everyone is here. Bots fill empty seats.")
        case Phase.DEALING:
            return Phrase("Shuffling and dealing...")
        case Phase.PLAYING if snapshot.round is not None:
            return _turn(snapshot, at.turn.round if at.turn else snapshot.round)
        case Phase.RESULTS if at.player is not None and not at.player.ready:
            return Phrase("Ready for the next round?")
        case Phase.RESULTS:
            slow = tuple(player.name for player in snapshot.players if _is_awaited(player))
            if slow:
                return Phrase("Not ready yet: {names}.", names=slow)
            return Phrase("The next round is about to begin.")
        case Phase.OVER:
            return _after_the_end(at)
    return Phrase("The round is over.")


def watching(snapshot: Snapshot) -> Phrase:
    if snapshot.me not in snapshot.queue:
        return Phrase("You are watching.")
    place = snapshot.queue.index(snapshot.me) + 1
    return Phrase("You are watching. Your place in the queue for a seat: {place}.", place=place)


def _after_the_end(at: Circumstances) -> Phrase:
    if not (accepted := at.snapshot.rematch):
        return Phrase("The match is over. Thanks for playing!")
    if not at.yet_to_accept:
        return Phrase("The next round is about to begin.")
    return Phrase(
        "Rematch accepted: {names}. Not yet: {others}.", names=accepted, others=at.yet_to_accept
    )


def _is_awaited(player: Player) -> bool:
    return not (player.ready or player.away or player.bot or player.stepped_away)


def _turn(snapshot: Snapshot, round: Round) -> Phrase:
    if round.seeks_lead:
        return Phrase("Whoever holds the {card} will lead.", card=round.lead_card)
    if round.turn is None:
        return Phrase("The round is over.")
    names = [player.name for player in snapshot.players]
    if snapshot.view is None or snapshot.view.seat != round.turn:
        name = names[round.turn]
        if round.debts and round.debts[0].ranks:
            return Phrase("{name} is answering the bomb.", name=name)
        if round.action is Action.BOMB:
            return Phrase("{name} is choosing what to bomb.", name=name)
        if round.action is Action.GIVE:
            return Phrase("{name} is choosing what to give.", name=name)
        if round.action is Action.DISCARD:
            return Phrase("{name} is choosing what to discard.", name=name)
        return Phrase("It is {name}'s turn.", name=name)
    if round.debts:
        return _debt(round.debts[0], names)
    if snapshot.passing_all and round.pile:
        return Phrase("You are passing until the pile is cleared.")
    if (wanted := round.demand) and wanted.unbeatable:
        return Phrase("Your turn. Nothing can beat this, so pass.")
    if round.top is not None:
        return Phrase("Your turn: {demand}.", demand=demand(round))
    return Phrase("Your lead: {demand}.", demand=demand(round))


def _debt(debt: Debt, names: list[str]) -> Phrase:
    size = debt.size
    if debt.ranks:
        return Phrase("The bomb takes every {ranks} that you hold.", ranks=debt.ranks)
    if debt.action is Action.BOMB and size == 1:
        return Phrase("Bomb: name a rank for everyone to discard, or pass.")
    if debt.action is Action.BOMB:
        return Phrase("Bomb: name up to {size} ranks for everyone to discard, or pass.", size=size)
    if debt.receiver is None and debt.optional:
        return Phrase("You may discard up to {size} of your cards, or pass.", size=size)
    if debt.receiver is None:
        return Phrase("You must discard {size} of your cards.", size=size)
    name = names[debt.receiver]
    if debt.optional:
        return Phrase(
            "You may give {name} up to {size} of your cards, or pass.", name=name, size=size
        )
    if debt.kind is DebtKind.SHED:
        return Phrase("You must give {name} {size} of your cards.", name=name, size=size)
    if debt.lowest and size == 1:
        return Phrase("Exchange: give {name} your lowest card.", name=name)
    if debt.lowest:
        return Phrase("Exchange: give {name} your {size} lowest cards.", name=name, size=size)
    if debt.forced and size == 1:
        return Phrase("Exchange: give {name} your highest card.", name=name)
    if debt.forced:
        return Phrase("Exchange: give {name} your {size} highest cards.", name=name, size=size)
    if size == 1:
        return Phrase("Exchange: give {name} any one card.", name=name)
    return Phrase("Exchange: give {name} any {size} cards.", name=name, size=size)


def demand(round: Round) -> Phrase:
    """What may be played now."""
    if wanted := round.demand:
        return describe_demand(wanted)
    if round.must_play:
        return Phrase("any play that holds the {card}", card=round.must_play)
    if round.rules.runs != "off":
        return Phrase("any card, several of one rank, or a run")
    return Phrase("any card, or several of one rank")


def conditions(round: Round) -> tuple[Phrase, ...]:
    """All that makes this moment differ from the start of a round."""
    found = []
    if round.revolution and round.eleven_back:
        found.append(Phrase("Revolution and {rule}: high cards win", rule=back_name(round.rules)))
    elif round.revolution:
        found.append(Phrase("Revolution: low cards win"))
    elif round.eleven_back:
        found.append(Phrase("{rule}: low cards win", rule=back_name(round.rules)))
    if round.bound:
        found.append(Phrase("Bound to {suits}", suits=round.bound))
    if round.number_locked:
        found.append(Phrase("Number lock: the next rank only"))
    if not round.clockwise:
        found.append(Phrase("Play goes anticlockwise"))
    return tuple(found)
