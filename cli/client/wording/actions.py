"""What a move will do, said before it is made."""

from collections.abc import Sequence

from cli.client.wording.events import FOULS, is_moot
from daifugo.cards import Rank
from daifugo.engine import events as ev
from daifugo.engine.effects import cuts
from daifugo.engine.hand import without
from daifugo.engine.round import Round, Step
from daifugo.engine.shape import NO_SUITS, Shape, strongest
from daifugo.engine.view import View
from daifugo.moves import Bomb, Discard, Give, Move, Pass, Play
from daifugo.phrase import Phrase


def describe_move(move: Move) -> Phrase:
    match move:
        case Play(bind=None):
            return Phrase("Play {cards}", cards=move)
        case Play(bind=suits) if suits:
            return Phrase("Play {cards} and bind {suits}", cards=move, suits=suits)
        case Play():
            return Phrase("Play {cards} and bind", cards=move)
        case Give():
            return Phrase("Give {cards}", cards=move.cards)
        case Discard():
            return Phrase("Discard {cards}", cards=move.cards)
        case Bomb():
            return Phrase("Bomb {ranks}", ranks=move.ranks)
        case Pass():
            return Phrase("Pass")


def hint_for(move: Move) -> Phrase:
    return Phrase("Hint: {move}", move=describe_move(move))


def warnings(step: Step) -> tuple[Phrase, ...]:
    """Why the player may not want to make this legal move."""
    for event in step.events:
        if isinstance(event, ev.Fouled):
            return (
                Phrase("Careful! {rule} You would drop to the bottom.", rule=FOULS[event.foul]),
            )
    return ()


def dead_end(move: Move, step: Step, view: View) -> tuple[Phrase, ...]:
    """A warning if the move leaves only cards that nobody may go out on."""
    rules, kept = view.round.rules, without(view.hand, move.cards)
    if not rules.forbidden_finish or not kept or not move.cards:
        return ()
    if all(_is_foul_finish(card.rank, step.round) for card in kept):
        return (
            Phrase("You would keep only {cards}, and going out on that is a foul.", cards=kept),
        )
    return ()


def _is_foul_finish(rank: Rank, round: Round) -> bool:
    fouls = round.rules.fouls
    return (
        ("joker" in fouls and rank is Rank.JOKER)
        or ("strongest" in fouls and rank is strongest(round.revolution))
        or ("eight_cut" in fouls and cuts(round.rules, Shape(rank, 1, NO_SUITS)))
    )


def consequences(step: Step, players: Sequence[str]) -> tuple[Phrase, ...]:
    """What else the move would set off."""
    events = (event for event in step.events if not is_moot(event, step.round))
    return tuple(said for event in events if (said := _consequence(event, players)))


def _consequence(event: ev.Event, players: Sequence[str]) -> Phrase | None:
    match event:
        case ev.Revolted(revolution=True):
            return Phrase("This starts a revolution.")
        case ev.Revolted():
            return Phrase("This ends the revolution.")
        case ev.Bound(suits=suits, automatic=True):
            return Phrase("This binds {suits}.", suits=suits)
        case ev.NumberLocked():
            return Phrase("This locks the ranks.")
        case ev.ElevenBack():
            return Phrase("This turns the ranks over until the pile is cleared.")
        case ev.Reversed():
            return Phrase("This changes the direction of play.")
        case ev.SevenGive(receiver=receiver):
            return Phrase("You may then give cards to {name}.", name=players[receiver])
        case ev.TenDiscard():
            return Phrase("You may then discard.")
        case ev.BombOffered():
            return Phrase("You may then name ranks that everyone must discard.")
        case ev.Overthrown():
            return Phrase("This ends the round, and turns the last order upside down.")
        case (
            ev.EightCut()
            | ev.SpadeThree()
            | ev.RowClear()
            | ev.FourClear()
            | ev.Completed()
            | ev.EqualClear()
            | ev.OutClear()
        ):
            return Phrase("This clears the pile.")
        case ev.Skipped(seat=seat):
            return Phrase("This skips {name}.", name=players[seat])
        case ev.Passed(locked_out=True):
            return Phrase("You then sit out until the pile is cleared.")
        case ev.WentOut():
            return Phrase("That is the last of your cards!")
    return None
