"""Holds each hand to the rules that only its holder could check during play.

The audit needs no seeds. Positions are public, so the log says which positions a seat held at every
move. By the end of the round most of them have been opened, and the rest hold the cards that nobody
has seen. A seat is blamed only if no placing of those cards makes its move an honest one.

A seed that is revealed afterwards opens more positions, and the same audit is made again.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import ge, le, ne

from msgspec.structs import replace

from daifugo.cards import Card, Rank, in_order
from daifugo.engine.round import Debt
from daifugo.phrase import Phrase
from net.deal.holdings import Holdings
from net.deal.playing import bad_gift
from net.deal.secrets import Secrets, locked, shuffled
from net.deal.shuffling import false_lock, false_shuffle
from net.deal.state import Deal, Finding, positions_of
from net.protocol.deal_acts import Claim, Gift, Turn


class Knowledge:
    """What anyone who reads the log knows of the deck."""

    def __init__(self, deal: Deal) -> None:
        self.known = {at: deal.card(number) for at, number in deal.shown.items()}
        numbers = set(range(len(deal.owners))).difference(deal.shown.values())
        self._unseen = [deal.card(number) for number in numbers]

    def hand(self, positions: Sequence[int]) -> tuple[Card, ...] | None:
        """The cards at these positions, if each is known or they take all the unseen ones."""
        cards = [self.known[at] for at in positions if at in self.known]
        if len(cards) + len(self._unseen) == len(positions):
            cards += self._unseen
        return in_order(cards) if len(cards) == len(positions) else None

    def could_all(self, positions: Sequence[int], fits: Callable[[Card], bool]) -> bool:
        """Whether every one of these positions may hold a card that fits."""
        cards = [self.known[at] for at in positions if at in self.known]
        return all(map(fits, cards)) and len(positions) - len(cards) <= sum(map(fits, self._unseen))

    def could_outrank(self, high: Sequence[int], low: Sequence[int]) -> bool:
        """Whether some rank may lie between the `low` cards and the `high` ones."""

        def beside(compare: Callable[[Rank, Rank], bool], rank: Rank, card: Card) -> bool:
            return compare(card.rank, rank)

        return any(
            self.could_all(high, partial(beside, ge, rank))
            and self.could_all(low, partial(beside, le, rank))
            for rank in Rank
        )


def audit(deal: Deal) -> tuple[Finding, ...]:
    """All that the positions opened so far prove."""
    return tuple(_false_moves(deal, Knowledge(deal)))


def with_seed(deal: Deal, seat: int, seed: bytes) -> Deal:
    """The deal with this seat's cards open, and with whatever that proves against anyone."""
    secrets = Secrets(deal.table, deal.number, seat, seed)
    deal = replace(deal, seeds={**deal.seeds, seat: seed})
    if false_step := _false_step(deal, secrets):
        return replace(deal, findings=(*deal.findings, Finding(seat, false_step)))
    holdings = Holdings(deal, secrets)
    findings = [bad_gift(deal, gift) for gift in holdings.bad_gifts]
    if deal.needs_proofs and not holdings.dealt_cards_open:
        # Every step was proven, so only a lock that did not come from this seed can cause that.
        findings = [Finding(seat, false_lock(deal.lineup.players[seat]))]
    elif holdings.sound:
        opened = {at: held.number for at, held in holdings.known.items()}
        deal = replace(deal, shown={**deal.shown, **opened})
        findings += audit(deal)
    blamed = {finding.seat for finding in deal.findings}
    return replace(deal, findings=(*deal.findings, *(f for f in findings if f.seat not in blamed)))


def _false_step(deal: Deal, secrets: Secrets) -> Phrase | None:
    """Steps that had no proof are done again, each from the input that the log shows."""
    seat = secrets.seat
    name, commit = deal.lineup.players[seat], deal.commits[seat]
    shuffle, lock = deal.shuffle_step(seat), deal.lock_step(seat)
    if (secrets.commitment, secrets.box_pair[0]) != (commit.commitment, commit.box_key):
        return Phrase("{name} revealed a seed that was not the one they committed to.", name=name)
    if deal.needs_proofs:
        return None
    if shuffled(secrets, deal.deck_before(shuffle)) != deal.decks[shuffle]:
        return false_shuffle(name)
    if locked(secrets, deal.deck_before(lock)) != deal.decks[lock]:
        return false_lock(name)
    if secrets.lock_scalars(deal.others_positions(seat)) != deal.unlocks[seat].scalars:
        return Phrase("{name} gave out a false key to someone's card.", name=name)
    return None


def _false_moves(deal: Deal, knowledge: Knowledge) -> Iterator[Finding]:
    names = deal.lineup.players
    for decision, act, before, holders, _ in deal.moves:
        if isinstance(act, Turn | Gift) and before.debts:
            kept = [at for at in positions_of(act.seat, holders) if at not in act.positions]
            if breach := _breach(knowledge, before.debts[0], act.positions, kept, names[act.seat]):
                yield Finding(act.seat, breach, decision)
        elif isinstance(act, Claim):  # The last claim. No card has moved since the first.
            card = before.lead_card
            for seat in (seat for seat, claim in deal.claims.items() if not claim.holds):
                if not knowledge.could_all(positions_of(seat, holders), partial(ne, card)):
                    lie = Phrase("{name} lied about holding {card}.", name=names[seat], card=card)
                    yield Finding(seat, lie)


def _breach(
    knowledge: Knowledge, debt: Debt, paid: Sequence[int], kept: Sequence[int], name: str
) -> Phrase | None:
    if debt.forced and not knowledge.could_outrank(paid, kept):
        return Phrase("{name} had to give their highest card, and kept it.", name=name)
    if debt.lowest and not knowledge.could_outrank(kept, paid):
        return Phrase("{name} had to give their lowest card, and kept it.", name=name)
    if debt.ranks and not knowledge.could_all(kept, lambda card: card.rank not in debt.ranks):
        return Phrase("{name} kept a card back from a bomb.", name=name)
    return None
