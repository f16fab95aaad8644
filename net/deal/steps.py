"""How each act of a seat moves a deal on. What can be checked at once is checked here."""

from msgspec.structs import replace

from daifugo.engine.round import Step
from net.deal import playing, shuffling
from net.deal.audit import with_seed
from net.deal.proofs.shuffle import shuffle_key
from net.deal.refusals import OutOfPlace
from net.deal.shuffling import ProofChecker, check_now
from net.deal.state import Deal, Stage
from net.protocol.deal_acts import (
    Claim,
    Commit,
    Dispute,
    Gift,
    Lock,
    ProveShuffle,
    Reveal,
    SeatAct,
    Shuffle,
    Turn,
    Unlock,
)

_STAGE_OF = {
    Commit: Stage.COMMIT,
    Shuffle: Stage.SHUFFLE,
    Lock: Stage.LOCK,
    Unlock: Stage.UNLOCK,
    Claim: Stage.CLAIM,
    Reveal: Stage.REVEAL,
}


def deal_after(deal: Deal, act: SeatAct, check: ProofChecker = check_now) -> Deal:
    """Raises `Refusal`. That the author runs the seat is for the caller to check."""
    stage = _STAGE_OF.get(type(act))
    if stage is not None and (deal.stage is not stage or act.seat not in deal.owing):
        raise OutOfPlace
    deal = replace(deal, inputs=(*deal.inputs, _without_proof(act)))
    match act:
        case Commit():
            return shuffling.with_commit(deal, act)
        case Shuffle() | Lock():
            return shuffling.with_deck(deal, act.points)
        case ProveShuffle():
            return shuffling.with_shuffle_proof(deal, act, check)
        case Unlock():
            deal = shuffling.with_unlock(deal, act, check)
            return playing.with_step(deal, Step(deal.round, ())) if deal.dealt else deal
        case Claim():
            return playing.with_claim(deal, act)
        case Turn():
            return playing.with_turn(deal, act)
        case Gift():
            return playing.with_gift(deal, act)
        case Dispute():
            return playing.with_dispute(deal, act)
        case Reveal():
            return with_seed(deal, act.seat, act.seed)


def _without_proof(act: SeatAct) -> SeatAct:
    """A proof is checked once. Only the key that a shuffle's proof publishes is needed again."""
    if isinstance(act, ProveShuffle):
        return replace(act, proof=shuffle_key(act.proof))
    return replace(act, proof=b"") if isinstance(act, Unlock) else act
