"""The table read out on request: the hand, the pile, the players and the scores."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cli.client.choices import choices
from cli.client.circumstances import Circumstances
from cli.client.wording.actions import describe_move
from cli.client.wording.events import narrate_event
from cli.client.wording.people import exposure, others_present, request_line, whose
from cli.client.wording.prompts import conditions, demand, prompt
from cli.client.wording.rules import rules_in_force, rules_summary, title_name
from cli.client.wording.vocabulary import LEVEL_SPELLINGS, word_for_level
from cli.i18n import ByRank, Groups
from daifugo.cards import JOKER, Card, in_order
from daifugo.engine import events
from daifugo.engine.round import Round
from daifugo.phrase import Phrase, Plural
from net.api.snapshot import Phase, Player, Snapshot

_NO_ROUND = Phrase("No round is being played just now.")
_MOVES = (
    *(events.Played, events.Passed, events.Gave),
    *(events.Discarded, events.Declined, events.Bombed),
)


def rules(at: Circumstances) -> tuple[Phrase, ...]:
    if (in_force := at.snapshot.rules) is None:
        return (prompt(at),)
    return (rules_summary(in_force), *rules_in_force(in_force))


def hand(at: Circumstances) -> Iterator[Phrase]:
    view = at.snapshot.view
    if view is not None and view.hand:
        yield hand_of(view.hand, view.round.low_wins)
    else:
        yield Phrase("You have no cards now.")


def pile(at: Circumstances) -> Iterator[Phrase]:
    if (round := at.snapshot.round) is None:
        yield prompt(at)
    else:
        yield from pile_of(round, [player.name for player in at.snapshot.players])


def players(at: Circumstances) -> Iterator[Phrase]:
    yield from _players(at.snapshot) if at.snapshot.players else (prompt(at),)


def cards_played(snapshot: Snapshot) -> tuple[Card, ...]:
    """Every card that everyone has seen leave a hand in this round, lowest first."""
    cards: list[Card] = []
    for event in snapshot.history:
        if isinstance(event, events.Played):
            cards += event.play.cards
        elif isinstance(event, events.Discarded):
            cards += event.cards
    return in_order(cards)


def played(at: Circumstances) -> Iterator[Phrase]:
    if not at.in_round:
        yield _NO_ROUND
    elif cards := cards_played(at.snapshot):
        yield Phrase("Played so far ({count}): {cards}.", count=len(cards), cards=by_rank(cards))
    else:
        yield Phrase("No card has been played yet.")


def last_move(at: Circumstances) -> Iterator[Phrase]:
    snapshot = at.snapshot
    if (round := snapshot.round) is None:
        yield _NO_ROUND
        return
    history, names = snapshot.history, [player.name for player in snapshot.players]
    starts = [index for index, event in enumerate(history) if isinstance(event, _MOVES)]
    if not starts:
        yield Phrase("No card has been played yet.")
        return
    for event in history[starts[-1] :]:
        yield from (line.text for line in narrate_event(event, names, round, snapshot.me))


def hand_of(cards: Sequence[Card], low_wins: bool) -> Phrase:
    hand = by_rank(cards, low_wins)
    return Phrase("Your hand ({count}): {cards}.", count=len(cards), cards=hand)


def by_rank(cards: Sequence[Card], low_wins: bool = False) -> ByRank:
    """Weakest first."""
    sign = -1 if low_wins else 1
    naturals = sorted(in_order(c for c in cards if c != JOKER), key=lambda card: sign * card.rank)
    return ByRank((*naturals, *(card for card in cards if card == JOKER)))


def pile_of(round: Round, names: Sequence[str]) -> Iterator[Phrase]:
    if round.pile:
        last = round.pile[-1]
        yield Phrase("On the pile: {cards}, from {name}.", cards=last.play, name=names[last.seat])
        yield Phrase("To beat it: {demand}.", demand=demand(round))
    else:
        yield Phrase("The pile is empty.")
    yield from conditions_beside_demand(round)


def conditions_beside_demand(round: Round) -> tuple[Phrase, ...]:
    """Without the bind, which the demand names already."""
    return conditions(replace(round, bound=frozenset()))


def moves(at: Circumstances) -> Iterator[Phrase]:
    if possible := choices(at.turn) if at.turn else [made.move for made in at.completions]:
        yield Phrase("You can: {moves}.", moves=Groups(map(describe_move, possible)))
    else:
        yield Phrase("It is not your turn yet.")


def _players(snapshot: Snapshot) -> Iterator[Phrase]:
    for seat, player in enumerate(snapshot.players):
        facts = tuple(_facts(player, seat, snapshot))
        yield Phrase("{name}: {facts}.", name=player.name, facts=facts)
    yield from others_present(snapshot)
    yield from map(request_line, snapshot.knocking)


def _facts(player: Player, seat: int, snapshot: Snapshot) -> Iterator[object]:
    round = snapshot.round
    if player.name == snapshot.me:
        yield Phrase("you")
    if owner := whose(player, snapshot.me):
        yield owner
    elif player.bot:
        yield Phrase("bot")
    if player.level in LEVEL_SPELLINGS:
        yield word_for_level(player.level)
    if player.title is not None:
        yield title_name(player.title, snapshot.rules)
    if round is not None and seat in round.finished:
        yield Phrase("out of the round")
    elif round is not None:
        yield Plural("{count} card", "{count} cards", count=round.counts[seat])
        if seat in round.passed | round.locked_out:
            yield Phrase("has passed")
    yield Phrase("score {score}", score=player.score)
    if player.kicked:
        yield Phrase("voted off")
    elif player.stepped_away:
        yield Phrase("stepped away")
    elif player.away:
        yield Phrase("away")
    elif not player.linked:
        yield Phrase("no connection")
    elif player.ready and snapshot.phase is Phase.RESULTS:
        yield Phrase("is ready")


def status(at: Circumstances) -> Iterator[Phrase]:
    snapshot = at.snapshot
    if snapshot.settings is not None and snapshot.number:
        table = snapshot.settings.name
        yield Phrase("Table {table}, round {number}.", table=table, number=snapshot.number)
    yield from _players(snapshot)
    if snapshot.host is not None and at.address:
        yield Phrase("The computer of {name} runs the table.", name=snapshot.host)
    if at.in_round and at.address:
        yield Phrase("Deal proven: nobody could choose the cards or peek at them.")
    if warning := exposure(snapshot):
        yield warning
    if at.in_round:
        yield from pile(at)
    if snapshot.view is not None:
        yield from hand(at)
    if snapshot.wait is not None:
        yield snapshot.wait.reason
    yield prompt(at)
