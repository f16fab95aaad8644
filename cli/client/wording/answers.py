"""The table read out on request: the hand, the pile, the players and the scores."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cli.client.choices import choices
from cli.client.wording.actions import describe_move
from cli.client.wording.events import narrate_event
from cli.client.wording.help import typing_help
from cli.client.wording.news import proof_line, standings
from cli.client.wording.prompts import conditions, demand, prompt
from cli.client.wording.rules import rules_in_force, rules_summary, title_name
from cli.client.wording.vocabulary import LEVEL_SPELLINGS, Ask, word_for_level
from cli.i18n import ByRank, Groups
from daifugo.cards import JOKER, Card, in_order
from daifugo.engine import events
from daifugo.engine.round import Round
from daifugo.phrase import Phrase, Plural
from net.api.snapshot import Phase, Player, Snapshot

_MOVES = (
    *(events.Played, events.Passed, events.Gave),
    *(events.Discarded, events.Declined, events.Bombed),
)


def answer(ask: Ask, snapshot: Snapshot) -> tuple[Phrase, ...]:
    """A hint, the log, a replay, a review and a rematch take more than the snapshot.

    For those, this is what to say when the front end cannot give them now.
    """
    match ask:
        case Ask.HELP | Ask.MENU:
            rows = typing_help(snapshot)
            return tuple(Phrase("{typed}: {does}", typed=typed, does=does) for typed, does in rows)
        case Ask.HINT:
            return (Phrase("You can have a hint when it is your turn."),)
        case Ask.RULES if snapshot.rules is not None:
            return (rules_summary(snapshot.rules), *rules_in_force(snapshot.rules))
        case Ask.HAND if snapshot.view is not None and snapshot.view.hand:
            return (hand_of(snapshot.view.hand, snapshot.view.round.low_wins),)
        case Ask.HAND:
            return (Phrase("You have no cards now."),)
        case Ask.PILE if snapshot.round is not None:
            return tuple(pile_of(snapshot.round, [player.name for player in snapshot.players]))
        case Ask.PLAYERS if snapshot.players:
            return tuple(_players(snapshot))
        case Ask.SCORES:
            return (standings(snapshot.scores),)
        case Ask.MOVES:
            return (_moves(snapshot),)
        case Ask.STATUS:
            return tuple(_status(snapshot))
        case Ask.PLAYED if snapshot.round is not None:
            return (_played(snapshot),)
        case Ask.LAST if snapshot.round is not None:
            return tuple(_last_move(snapshot, snapshot.round))
        case Ask.PLAYED | Ask.LAST:
            return (Phrase("No round is being played just now."),)
        case Ask.EDIT_RULES:
            return (Phrase("Name a rule or a preset, like rule eight_cut=on or rule classic."),)
        case Ask.LOG:
            return (Phrase("Nothing has happened yet."),)
        case Ask.REPLAY:
            return (Phrase("You can replay a round when it is over."),)
        case Ask.REVIEW:
            return (Phrase("You can review a round that you played when it is over."),)
        case Ask.REMATCH:
            return (Phrase("You can have a rematch when this match is over."),)
    return (prompt(snapshot),)


def cards_played(snapshot: Snapshot) -> tuple[Card, ...]:
    """Every card that everyone has seen leave a hand in this round, lowest first."""
    cards: list[Card] = []
    for event in snapshot.history:
        if isinstance(event, events.Played):
            cards += event.play.cards
        elif isinstance(event, events.Discarded):
            cards += event.cards
    return in_order(cards)


def _played(snapshot: Snapshot) -> Phrase:
    if not (cards := cards_played(snapshot)):
        return Phrase("No card has been played yet.")
    return Phrase("Played so far ({count}): {cards}.", count=len(cards), cards=by_rank(cards))


def _last_move(snapshot: Snapshot, round: Round) -> Iterator[Phrase]:
    history, names = snapshot.history, [player.name for player in snapshot.players]
    starts = [at for at, event in enumerate(history) if isinstance(event, _MOVES)]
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


def _moves(snapshot: Snapshot) -> Phrase:
    if snapshot.view is None or snapshot.decision is None:
        return Phrase("It is not your turn yet.")
    return Phrase("You can: {moves}.", moves=Groups(map(describe_move, choices(snapshot.view))))


def _players(snapshot: Snapshot) -> Iterator[Phrase]:
    for seat, player in enumerate(snapshot.players):
        facts = tuple(_facts(player, seat, snapshot))
        yield Phrase("{name}: {facts}.", name=player.name, facts=facts)
    if snapshot.newcomers:
        yield Phrase("Joining in the next round: {names}.", names=snapshot.newcomers)
    if snapshot.spectators:
        yield Phrase("Watching: {names}.", names=snapshot.spectators)
    if snapshot.knocking:
        yield Phrase("Asking to join: {names}.", names=snapshot.knocking)


def _facts(player: Player, seat: int, snapshot: Snapshot) -> Iterator[object]:
    round = snapshot.round
    if player.name == snapshot.me:
        yield Phrase("you")
    if player.bot:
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
    if player.stand_in is not None:
        yield Phrase("played by a bot")
    elif player.stepped_away:
        yield Phrase("stepped away")
    elif player.away:
        yield Phrase("away")
    elif not player.linked:
        yield Phrase("no connection")
    elif player.ready and snapshot.phase is Phase.RESULTS:
        yield Phrase("is ready")


def _status(snapshot: Snapshot) -> Iterator[Phrase]:
    if snapshot.settings is not None and snapshot.number:
        table = snapshot.settings.name
        yield Phrase("Table {table}, round {number}.", table=table, number=snapshot.number)
    yield from _players(snapshot)
    if snapshot.round is not None:
        yield proof_line(snapshot.proven)
        yield from answer(Ask.PILE, snapshot)
    if snapshot.view is not None:
        yield from answer(Ask.HAND, snapshot)
    if snapshot.wait is not None:
        yield snapshot.wait.reason
    yield prompt(snapshot)
