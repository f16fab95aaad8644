"""False acts of a seat. Each takes the cheater and its honest act, and gives what to send."""

from msgspec.structs import replace

from daifugo import Give
from daifugo.moves import PASS
from net.deal.deck import split
from net.protocol.deal_acts import (
    Claim,
    Commit,
    Dispute,
    Gift,
    Lock,
    ProveShuffle,
    Reveal,
    Shuffle,
    Turn,
    Unlock,
)
from net.wire import crypto

TWO = (2).to_bytes(32, "little")


def swap_two_cards(_, act):
    """In a shuffle this is only another order, which is allowed."""
    first, second, *rest = split(act.points)
    return replace(act, points=b"".join([second, first, *rest]))


def duplicate_a_card(_, act):
    """Shuffle one card in twice, in disguise."""
    first, _, *rest = split(act.points)
    return replace(act, points=b"".join([first, crypto.multiply(TWO, first), *rest]))


def copy_a_position(cheat, act):
    """Lock one card into two positions, under two scalars so that the points differ."""
    secrets, (first, _, *rest) = cheat.seat_for(act).secrets, split(act.points)
    ratio = crypto.product(crypto.inverse(secrets.lock_scalar(0)), secrets.lock_scalar(1))
    return replace(act, points=b"".join([first, crypto.multiply(ratio, first), *rest]))


def spoil_the_proof(_, act):
    return replace(act, proof=act.proof[::-1])


def publish_a_false_scalar(_, act):
    return replace(act, scalars=TWO + act.scalars[32:])


def commit_to_a_false_box_key(_, act):
    """Then its own seed does not open the seat's gifts."""
    return replace(act, box_key=crypto.box_pair(TWO)[0])


def spoil_the_box(_, act):
    return replace(act, box=act.box[::-1])


def keep_the_best_card(cheat, act):
    seat, deal = cheat.seat_for(act), cheat.deal
    if not deal.round.debts[0].forced:
        return act
    return seat.act_for(deal, Give(seat.view(deal).hand[: len(act.positions)]))


def keep_a_bombed_card(cheat, act):
    debts = cheat.deal.round.debts
    return cheat.seat_for(act).act_for(cheat.deal, PASS) if debts and debts[0].ranks else act


def deny_the_lead_card(_, act):
    return Claim(act.deal, act.seat, False)


def dispute_for_nothing(cheat, act):
    return Dispute(act.deal, act.seat, cheat.seat_for(act).secrets.box_seed)


def reveal_another_seed(_, act):
    return replace(act, seed=bytes(32))


def say_nothing(_, act):
    return None


FORGERIES = {
    "false box key": (Commit, commit_to_a_false_box_key),
    "chosen order": (Shuffle, swap_two_cards),
    "duplicated card": (Shuffle, duplicate_a_card),
    "spoiled proof": (ProveShuffle, spoil_the_proof),
    "withheld proof": (ProveShuffle, say_nothing),
    "exchanged positions": (Lock, swap_two_cards),
    "copied position": (Lock, copy_a_position),
    "false scalar": (Unlock, publish_a_false_scalar),
    "withheld unlock": (Unlock, say_nothing),
    "spoiled gift": (Gift, spoil_the_box),
    "kept tribute": (Gift, keep_the_best_card),
    "kept bombed card": (Turn, keep_a_bombed_card),
    "denied lead card": (Claim, deny_the_lead_card),
    "false dispute": (Turn, dispute_for_nothing),
    "false seed": (Reveal, reveal_another_seed),
    "withheld seed": (Reveal, say_nothing),
}
