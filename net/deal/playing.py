"""The acts of a round: claims, turns, gifts and disputes, and moves made for absent seats."""

from collections import Counter
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from daifugo.cards import Card
from daifugo.engine.events import Gave, Played
from daifugo.engine.round import Step
from daifugo.moves import Give, SealedGift, parse_move
from daifugo.phrase import Phrase
from net.deal.holdings import opened, opened_gift
from net.deal.refusals import InvalidCards, OutOfPlace, ShownTwice
from net.deal.state import Deal, Finding, MadeMove, Stage, Transfer
from net.protocol.deal_acts import Claim, Dispute, Gift, Turn
from net.wire import crypto


def has_been_led(deal: Deal) -> bool:
    return any(isinstance(event, Played) for event in deal.history)


def with_step(deal: Deal, step: Step) -> Deal:
    """The deal once the round has taken this step, which its last input brought about."""
    after = step.round
    move = MadeMove(deal.decision, deal.inputs[-1], deal.round, deal.holders, step)
    return replace(
        deal,
        round=after,
        moves=(*deal.moves, move),
        history=deal.history + step.events,
        stage=Stage.REVEAL if after.over else Stage.CLAIM if after.seeks_lead else Stage.PLAY,
    )


def with_move_for_absent(deal: Deal, absent: Collection[int]) -> Deal | None:
    """The deal after the table has made one move for those who are away, if one is due."""
    if deal.stage is not Stage.PLAY:
        return None
    if all(seat in absent for seat in deal.round.holders):
        step = deal.round.cut_short()
    elif deal.round.turn in absent:
        step = deal.round.without_a_move()
    else:
        return None
    return with_step(replace(deal, inputs=(*deal.inputs, tuple(absent))), step)


def with_claim(deal: Deal, act: Claim) -> Deal:
    if act.holds:
        _check_holds(deal, act.seat, (act.position,))
        deal = _with_shown(deal, (act.position,), act.scalar, [deal.round.lead_card])
    return with_claim_counted(deal, act)


def with_claim_counted(deal: Deal, act: Claim) -> Deal:
    deal = replace(deal, claims={**deal.claims, act.seat: act})
    if deal.owing:
        return deal
    claimants = [seat for seat, claim in deal.claims.items() if claim.holds]
    return with_step(deal, deal.round.led_by(deal.round.first_holder(claimants)))


def with_turn(deal: Deal, act: Turn) -> Deal:
    _check_turn(deal, act)
    move = parse_move(act.move)
    if isinstance(move, Give):
        raise InvalidCards
    step = deal.round.after(move, act.seat)
    after = with_step(_with_shown(deal, act.positions, act.scalars, move.cards), step)
    return replace(after, holders=_moved(deal, act.positions, None))


def with_gift(deal: Deal, act: Gift) -> Deal:
    _check_turn(deal, act)
    step = deal.round.after(SealedGift(len(act.positions)), act.seat)
    receiver = next(event.receiver for event in step.events if isinstance(event, Gave))
    transfer = Transfer(act.seat, receiver, act.positions, act.box, act.decision)
    holders = _moved(deal, act.positions, receiver)
    return replace(with_step(deal, step), transfers=(*deal.transfers, transfer), holders=holders)


def with_dispute(deal: Deal, act: Dispute) -> Deal:
    """Everyone tries the gifts with the seat's own key, and so sees at once who lied."""
    if deal.stage not in (Stage.CLAIM, Stage.PLAY):
        raise OutOfPlace
    findings: tuple[Finding, ...] = ()
    if (pair := crypto.box_pair(act.box_seed))[0] == deal.commits[act.seat].box_key:
        gifts = (gift for gift in deal.transfers if gift.receiver == act.seat)
        findings = tuple(bad_gift(deal, it) for it in gifts if opened_gift(deal, it, pair) is None)
    return replace(deal, findings=findings or (false_dispute(deal, act.seat),))


def bad_gift(deal: Deal, gift: Transfer) -> Finding:
    reason = Phrase(
        "{name} gave {receiver} a card that would not open.",
        name=deal.lineup.players[gift.giver],
        receiver=deal.lineup.players[gift.receiver],
    )
    return Finding(gift.giver, reason, gift.decision)


def false_dispute(deal: Deal, seat: int) -> Finding:
    name = deal.lineup.players[seat]
    return Finding(seat, Phrase("{name} cried foul, but the deal was honest.", name=name))


def _with_shown(
    deal: Deal, positions: tuple[int, ...], scalars: bytes, claimed: Sequence[Card | None]
) -> Deal:
    cards = opened(deal, positions, scalars)
    if cards is None or Counter(held.card for held in cards.values()) != Counter(claimed):
        raise InvalidCards
    shown = {**deal.shown, **{position: held.number for position, held in cards.items()}}
    if len(set(shown.values())) < len(shown):
        raise ShownTwice
    return replace(deal, shown=shown)


def _check_turn(deal: Deal, act: Turn | Gift) -> None:
    """Whose turn it is, the round itself judges: a completion may come from any seat."""
    if (deal.stage, deal.decision) != (Stage.PLAY, act.decision):
        raise OutOfPlace
    _check_holds(deal, act.seat, act.positions)


def _check_holds(deal: Deal, seat: int, positions: tuple[int, ...]) -> None:
    held = {at for at in positions if 0 <= at < len(deal.holders) and deal.holders[at] == seat}
    if len(held) != len(positions):
        raise InvalidCards


def _moved(deal: Deal, positions: Collection[int], seat: int | None) -> tuple[int | None, ...]:
    """The holders once these positions have gone to a seat, or to the pile."""
    holders = list(deal.holders)
    for at in positions:
        holders[at] = seat
    return tuple(holders)
