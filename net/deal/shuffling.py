"""The acts that make the hands: commit, shuffle, prove, lock and unlock."""

from collections.abc import Callable
from typing import Protocol

from msgspec.structs import replace

from daifugo.phrase import Phrase
from net.deal.deck import are_scalars, is_deck, split
from net.deal.proofs.lock import lock_holds
from net.deal.proofs.shuffle import shuffle_holds, shuffle_key
from net.deal.refusals import InvalidCards, OutOfPlace
from net.deal.state import Deal, Finding, Stage
from net.protocol.deal_acts import Commit, ProveShuffle, Unlock
from net.wire import crypto
from net.wire.identity import NodeKey


class ProofChecker(Protocol):
    """Answers `holds(*arguments)`. A node passes one that keeps the work off its event loop."""

    def __call__(self, prover: NodeKey, holds: Callable[..., bool], *arguments: object) -> bool: ...


def check_now(prover: NodeKey, holds: Callable[..., bool], *arguments: object) -> bool:
    return holds(*arguments)


def skip_check(prover: NodeKey, holds: Callable[..., bool], *arguments: object) -> bool:
    return True


def with_commit(deal: Deal, act: Commit) -> Deal:
    # A key that nothing can be sealed to would make an honest sender look overdue.
    if crypto.seal(act.box_key, b"") is None:
        raise InvalidCards
    stage = Stage.SHUFFLE if deal.owing == [act.seat] else Stage.COMMIT
    return replace(deal, commits={**deal.commits, act.seat: act}, stage=stage)


def with_deck(deal: Deal, points: bytes) -> Deal:
    if not is_deck(points, len(deal.owners)):
        raise InvalidCards
    decks = (*deal.decks, points)
    stage = (Stage.SHUFFLE, Stage.LOCK, Stage.UNLOCK)[len(decks) // len(deal.runners)]
    return replace(deal, decks=decks, deck_heads=(*deal.deck_heads, deal.head), stage=stage)


def with_shuffle_proof(deal: Deal, act: ProveShuffle, check: ProofChecker) -> Deal:
    if act.seat not in deal.unproven:
        raise OutOfPlace
    seat, step = act.seat, deal.shuffle_step(act.seat)
    statement = deal.proof_context(seat, step), deal.deck_before(step), deal.decks[step]
    if not check(deal.runners[seat], shuffle_holds, *statement, act.proof):
        reason = false_shuffle(deal.lineup.players[seat])
        return replace(deal, findings=(Finding(seat, reason),))
    return replace(deal, shuffle_keys={**deal.shuffle_keys, seat: shuffle_key(act.proof)})


def with_unlock(deal: Deal, act: Unlock, check: ProofChecker) -> Deal:
    seat, positions = act.seat, deal.others_positions(act.seat)
    if deal.unproven:
        raise OutOfPlace
    if not are_scalars(act.scalars, len(positions)):
        raise InvalidCards
    if deal.needs_proofs:
        step = deal.lock_step(seat)
        context, key = deal.proof_context(seat, step), deal.shuffle_keys[seat]
        statement = context, key, deal.deck_before(step), deal.decks[step], positions, act.scalars
        if not check(deal.runners[seat], lock_holds, *statement, act.proof):
            reason = false_lock(deal.lineup.players[seat])
            return replace(deal, findings=(Finding(seat, reason),))
    published = dict(deal.published)
    for at, scalar in zip(positions, split(act.scalars), strict=True):
        published[at] = crypto.product(published[at], scalar) if at in published else scalar
    unlocks = {**deal.unlocks, seat: replace(act, proof=b"")}
    return replace(deal, unlocks=unlocks, published=published)


def false_shuffle(name: str) -> Phrase:
    return Phrase("{name} stacked the deck instead of shuffling it.", name=name)


def false_lock(name: str) -> Phrase:
    return Phrase("{name} tampered with the cards after the shuffle.", name=name)
