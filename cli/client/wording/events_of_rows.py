"""The sentence for an event that a row set off: the rule's name, the cards, and what follows."""

from collections.abc import Sequence

from daifugo.engine import events as ev
from daifugo.phrase import Phrase
from daifugo.rules.row_wording import rank_word, row_cards, row_name
from daifugo.rules.rows import EffectRow, RankEffect
from daifugo.rules.ruleset import Rules

RowEvent = ev.ElevenBack | ev.Reversed | ev.RowClear | ev.SevenGive | ev.TenDiscard | ev.BombOffered


def row_sentence(event: RowEvent, players: Sequence[str], me: str | None, rules: Rules) -> Phrase:
    name = players[event.seat]
    match event:
        case ev.SevenGive():
            outcome = _gift_due(event, name, players[event.receiver], me, rules)
        case ev.TenDiscard():
            outcome = _discard_due(event, name, name == me, rules)
        case ev.BombOffered():
            outcome = _bomb_due(event, name, name == me)
        case _:
            outcome = _row_outcome(event)
    return _with_banner(event.row, outcome)


def row_revolution(row: EffectRow, order: Phrase) -> Phrase:
    outcome = Phrase("After {cards}, the ranks turn over. {order}", cards=_cause(row), order=order)
    return _with_banner(row, outcome)


def skip_sentence(event: ev.Skipped, name: str, mine: bool) -> Phrase:
    if event.row is None and mine:
        return Phrase("Skip! The last play was matched, so you lose a turn.")
    if event.row is None:
        return Phrase("Skip! The last play was matched, so {name} loses a turn.", name=name)
    cards = _cause(event.row)
    if mine:
        return _with_banner(event.row, Phrase("You lose a turn to {cards}.", cards=cards))
    return _with_banner(
        event.row, Phrase("{name} loses a turn to {cards}.", name=name, cards=cards)
    )


def row_banner(row: EffectRow) -> Phrase:
    return Phrase("{rule}!", rule=row_name(row))


def _with_banner(row: EffectRow, outcome: Phrase) -> Phrase:
    return Phrase("{banner} {outcome}", banner=row_banner(row), outcome=outcome)


def _cause(row: EffectRow) -> Phrase:
    """The cards that have just set the row off."""
    if row.count or row.rank is None:
        return row_cards(row)
    return Phrase("the {rank}", rank=rank_word(row.rank))


def _row_outcome(event: ev.ElevenBack | ev.Reversed | ev.RowClear) -> Phrase:
    cards = _cause(event.row)
    match event:
        case ev.ElevenBack(low_wins=True):
            return Phrase("After {cards}, low cards win until the pile is cleared.", cards=cards)
        case ev.ElevenBack():
            return Phrase("After {cards}, high cards win until the pile is cleared.", cards=cards)
        case ev.Reversed(clockwise=True):
            return Phrase("After {cards}, play goes clockwise again.", cards=cards)
        case ev.Reversed():
            return Phrase("After {cards}, play goes anticlockwise.", cards=cards)
    if event.row.effect is RankEffect.TRUMP:
        return Phrase("Anything is beaten by {cards}, and the pile ends.", cards=cards)
    return Phrase("After {cards}, the pile ends at once.", cards=cards)


def _how_many(size: int, rules: Rules) -> Phrase:
    if size == 1:
        return Phrase("a card")
    if rules.must_shed:
        return Phrase("{size} cards", size=size)
    return Phrase("up to {size} cards", size=size)


def _gift_due(event: ev.SevenGive, name: str, to: str, me: str | None, rules: Rules) -> Phrase:
    cause, cards = _cause(event.row), _how_many(event.size, rules)
    if name == me:
        return Phrase("For {cause}, you get to give {to} {cards}.", cause=cause, to=to, cards=cards)
    if to == me:
        return Phrase(
            "For {cause}, {name} gets to give you {cards}.", cause=cause, name=name, cards=cards
        )
    return Phrase(
        "For {cause}, {name} gets to give {to} {cards}.", cause=cause, name=name, to=to, cards=cards
    )


def _discard_due(event: ev.TenDiscard, name: str, mine: bool, rules: Rules) -> Phrase:
    cause, cards = _cause(event.row), _how_many(event.size, rules)
    if mine:
        return Phrase("For {cause}, you get to discard {cards}.", cause=cause, cards=cards)
    return Phrase(
        "For {cause}, {name} gets to discard {cards}.", cause=cause, name=name, cards=cards
    )


def _bomb_due(event: ev.BombOffered, name: str, mine: bool) -> Phrase:
    cause, size = _cause(event.row), event.size
    ranks = Phrase("a rank") if size == 1 else Phrase("up to {size} ranks", size=size)
    if mine:
        return Phrase(
            "For {cause}, you may name {ranks} for everyone to discard.", cause=cause, ranks=ranks
        )
    return Phrase(
        "For {cause}, {name} may name {ranks} for everyone to discard.",
        cause=cause,
        name=name,
        ranks=ranks,
    )
