"""What everyone can see on the table: each seat, and the cards that lie in the middle."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cli.client.wording.line import Tone
from cli.client.wording.people import label_of, whose
from cli.client.wording.rules import title_name
from daifugo.cards import Card
from daifugo.engine import events
from daifugo.engine.round import Round
from daifugo.moves import Play
from daifugo.phrase import Phrase
from daifugo.seats import Title, title_of
from net.api.snapshot import Player, Snapshot


class SeatStatus(NamedTuple):
    what: Phrase | Play
    tone: Tone


@dataclass(frozen=True, slots=True)
class Seat:
    player: Player
    """The name, the score, and whether they are a bot, ready or away."""
    mine: bool
    in_turn: bool
    title: Title | Phrase | None
    """From the last round, as these rules call it."""
    cards: int | None
    """How many they hold. None between rounds."""
    place: int | None
    """Set once the seat is out; 0 for the Rich Man."""
    title_won: Title | Phrase | None
    """The title that goes with that place."""
    action: SeatStatus | None
    """What the seat did last. It is quiet once that pile has been cleared."""
    absence: SeatStatus | None
    """Why the player is not at their keyboard."""
    label: Phrase | str
    """The name, with "you" or `whose` after it."""
    whose: Phrase | None
    """For a guest or a bot that a player brought: whose computer holds this hand."""


@dataclass(frozen=True, slots=True)
class Laid:
    """Cards that lie together in the middle of the table."""

    cards: Play | tuple[Card, ...]
    """A play, or the cards of a gift."""
    seat: int
    receiver: int | None = None
    """Set for a gift."""
    beaten: bool = False
    cleared: bool = False
    """It was the last play of a pile that has been cleared."""


def seats_of(snapshot: Snapshot) -> tuple[Seat, ...]:
    round, rules, seats = snapshot.round, snapshot.rules, []
    actions, places = _so_far(snapshot.history) if round else ({}, {})
    for at, player in enumerate(snapshot.players):
        in_turn = round is not None and round.turn == at
        action = None if in_turn else actions.get(at)
        if round and at in round.locked_out and not played_by_bot(player):
            action = SeatStatus(Phrase("sits out"), Tone.QUIET)
        place = round.finished.index(at) if round and round.over else places.get(at)
        won = None if place is None else title_name(title_of(place, len(snapshot.players)), rules)
        seats.append(
            Seat(
                player,
                mine=player.name == snapshot.me,
                in_turn=in_turn,
                title=title_name(player.title, rules) if player.title else None,
                cards=round.counts[at] if round else None,
                place=place,
                title_won=won,
                action=action,
                absence=absence(player),
                label=label_of(player, snapshot.me),
                whose=whose(player, snapshot.me),
            )
        )
    return tuple(seats)


def played_by_bot(player: Player) -> bool:
    return player.stepped_away and player.linked


def absence(player: Player) -> SeatStatus | None:
    if played_by_bot(player):
        return SeatStatus(Phrase("bot plays"), Tone.MOMENT)
    if player.away:
        return SeatStatus(Phrase("away"), Tone.WARNING)
    return None if player.linked else SeatStatus(Phrase("no signal"), Tone.WARNING)


def _so_far(history: Sequence[events.Event]) -> tuple[dict[int, SeatStatus], dict[int, int]]:
    """Each seat's last action, and the places taken."""
    last: dict[int, tuple[int, events.Event]] = {}
    places: dict[int, int] = {}
    cleared = -1
    for at, event in enumerate(history):
        if isinstance(event, events.Cleared):
            cleared = at
        elif isinstance(event, events.WentOut):
            places[event.seat] = event.place
        elif isinstance(event, _ACTIONS):
            last[event.seat] = at, event
    actions = {}
    for seat, (at, event) in last.items():
        what, tone = _action(event)
        actions[seat] = SeatStatus(
            what, Tone.QUIET if at < cleared and tone is Tone.PLAIN else tone
        )
    return actions, places


_ACTIONS = (
    events.Played
    | events.Passed
    | events.Skipped
    | events.Gave
    | events.Discarded
    | events.Bombed
    | events.Fouled
    | events.Bankrupted
)


def _action(event: events.Event) -> SeatStatus:
    match event:
        case events.Played():
            return SeatStatus(event.play, Tone.PLAIN)
        case events.Gave():
            return SeatStatus(Phrase("gave {count}", count=event.count), Tone.QUIET)
        case events.Bombed():
            return SeatStatus(Phrase("bombed {ranks}", ranks=event.ranks), Tone.PLAIN)
        case events.Discarded(bombed=True):
            return SeatStatus(Phrase("lost {cards}", cards=event.cards), Tone.QUIET)
        case events.Discarded():
            return SeatStatus(Phrase("discarded {cards}", cards=event.cards), Tone.QUIET)
        case events.Skipped():
            return SeatStatus(Phrase("skipped"), Tone.QUIET)
        case events.Fouled():
            return SeatStatus(Phrase("foul"), Tone.WARNING)
        case events.Bankrupted():
            return SeatStatus(Phrase("bankrupt"), Tone.WARNING)
    return SeatStatus(Phrase("passed"), Tone.QUIET)


def laid_out(round: Round, history: Sequence[events.Event]) -> tuple[Laid, ...]:
    """Oldest first. A cleared pile stays until the next lead, and its last play until the reply.

    Until the first lead, it is the cards of the exchange that this person may see.
    """
    earlier: list[events.Played] = []
    current: list[events.Played] = []
    for event in history:
        if isinstance(event, events.Played):
            current.append(event)
        elif isinstance(event, events.Cleared) and current:
            earlier, current = current, []
    old = [Laid(it.play, it.seat, beaten=True, cleared=it is earlier[-1]) for it in earlier]
    if round.pile:
        beaten = [Laid(it.play, it.seat, beaten=True) for it in round.pile[:-1]]
        return *(beaten or old[-1:]), Laid(round.pile[-1].play, round.pile[-1].seat)
    gifts = (event for event in history if isinstance(event, events.Gave))
    return tuple(old or (Laid(it.cards, it.seat, it.receiver) for it in gifts if it.cards))
