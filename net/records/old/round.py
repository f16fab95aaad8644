"""One deal of an old log: its stand-ins, and its audit, which waited for each seat's seed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import astuple, replace

from daifugo.phrase import Phrase
from net.deal.audit import with_seed
from net.deal.playing import bad_gift, has_been_led, with_claim_counted
from net.deal.refusals import ShownTwice
from net.deal.secrets import Secrets
from net.deal.state import Deal, Finding, Stage, positions_of
from net.deal.steps import deal_after
from net.protocol import deal_acts
from net.protocol.deal_acts import Claim, Dispute, Reveal
from net.records.old.acts import OldCommit, OldSeatAct, OldUnlock, Share, StandIn, require
from net.wire import crypto
from net.wire.identity import NodeKey


class UnprovenDeal(Deal, frozen=True):
    """Version 1 had no proofs. Each step was done again from its seat's seed."""

    @property
    def needs_proofs(self) -> bool:
        return False


@dataclass
class Takeover:
    """An absent machine's seats on their way to a stand-in, or in its care."""

    stand_in: NodeKey
    shared_by: set[NodeKey] = field(default_factory=set)
    able: bool | None = None
    """Whether the stand-in has the seeds. None until it has said."""


class OldRound:
    """A method that raises `Refusal` has changed nothing."""

    def __init__(self, deal: Deal, version: int) -> None:
        self.deal = deal
        self.takeovers: dict[NodeKey, Takeover] = {}
        """By absent machine."""
        self.culprits: dict[NodeKey, Phrase] = {}
        self.objection: Phrase | None = None
        """What stopped the round before its end, for the seeds to settle."""
        self.accuser: int | None = None
        self.ended = False
        """The reveal has begun, and the deal's head stays at that entry."""
        self._version = version
        self._signers: dict[int, NodeKey] = {}
        """By decision, who made the move: the seat's own machine, or a stand-in."""

    def take(self, author: NodeKey, act: OldSeatAct) -> None:
        decision = self.deal.decision
        if isinstance(act, Reveal):
            deal, blamed = self._with_seed(author, act), self.deal.runners[act.seat]
        else:
            deal, blamed = self._after(act), author
            self._signers[decision] = author
        for _, reason, move in deal.findings:
            self.culprits[blamed if move is None else self._signers[move]] = reason
        self.deal = replace(deal, findings=())

    @property
    def held_seats(self) -> list[int]:
        """Whose points waited. In version 2, one missing seed held all of its machine's seats."""
        deal = self.deal
        owing = {deal.runners[seat] for seat in deal.owing}
        whole_machines = [seat for seat in deal.seats if deal.runners[seat] in owing]
        return deal.owing if self._version == 1 else whole_machines

    def acting_node(self, seat: int) -> NodeKey:
        takeover = self.takeovers.get(runner := self.deal.runners[seat])
        return takeover.stand_in if takeover and takeover.able else runner

    def awaits(self, node: NodeKey) -> bool:
        """Whether the deal cannot go on without this machine's step, move or word as a stand-in."""
        deal = self.deal
        seats = [deal.round.turn or 0] if deal.stage is Stage.PLAY else deal.owing
        return any(node == (self._cover(deal.runners[it]) or deal.runners[it]) for it in seats)

    def absent_seats(self, seated: Sequence[NodeKey]) -> list[int]:
        """The seats that nobody plays. The table waits for a stand-in that has yet to answer."""
        runners = enumerate(self.deal.runners)
        return [seat for seat, node in runners if node not in seated and not self._cover(node)]

    def appoint_stand_ins(self, seated: Sequence[NodeKey], banned: Sequence[NodeKey]) -> None:
        """Each absent machine gets the seated machine of this deal that acts for fewest seats."""
        deal = self.deal
        gone = [node for node in deal.nodes if node not in seated]
        if self._version == 1 or not (gone or self.takeovers) or not has_been_led(deal):
            return
        here = [node for node in seated if node in deal.runners]
        kept = {n: it for n, it in self.takeovers.items() if n in gone and it.stand_in in here}
        for node in gone:
            unrevealed = any(seat not in deal.seeds for seat in deal.seats_of(node))
            if here and unrevealed and node not in banned and node not in kept:
                load = Counter(kept[it].stand_in if it in kept else it for it in deal.runners)
                kept[node] = Takeover(min(here, key=load.__getitem__))
        self.takeovers = kept

    def hand_over(self, author: NodeKey, act: Share | StandIn) -> tuple[str, ...]:
        """Returns the players whose cards the author plays from now on."""
        deal = self.deal
        require(act.deal == deal.number and act.node in self.takeovers and author in deal.runners)
        takeover = self.takeovers[act.node]
        require(not takeover.able)
        if isinstance(act, Share):
            require(act.stand_in == takeover.stand_in and author not in takeover.shared_by)
            takeover.shared_by.add(author)
            return ()
        require(author == takeover.stand_in and act.able != takeover.able)
        takeover.able = act.able
        seats = (seat for seat in deal.seats_of(act.node) if seat in deal.round.holders)
        return tuple(deal.lineup.players[seat] for seat in seats if act.able)

    def _cover(self, node: NodeKey) -> NodeKey | None:
        takeover = self.takeovers.get(node)
        return takeover.stand_in if takeover and takeover.able is not False else None

    def _after(self, act: OldSeatAct) -> Deal:
        deal, names = self.deal, self.deal.lineup.players
        match act:
            case OldCommit():
                require(self._version == 1 or len(act.share_key) == crypto.KEY)
                require(self._version == 1 or crypto.seal(act.share_key, b"") is not None)
                return deal_after(deal, deal_acts.Commit(*astuple(act)[:-1]))
            case OldUnlock():
                shared = self._version == 2 and len(deal.nodes) > 2
                require(len(act.shares) == (len(deal.nodes) - 1 if shared else 0))
                return deal_after(deal, deal_acts.Unlock(*astuple(act)[:-1]))
            case Dispute() if self._version == 1:
                require(deal.stage in (Stage.CLAIM, Stage.PLAY))
                self.accuser, name = act.seat, names[act.seat]
                return self._stopped(Phrase("{name} says that a card will not open.", name=name))
            case Claim() if self._version == 1:
                return self._with_unshown_claim(act)
        try:
            return deal_after(deal, act)
        except ShownTwice:
            return self._stopped(Phrase("One card has turned up twice."))

    def _with_unshown_claim(self, act: Claim) -> Deal:
        deal, names = self.deal, self.deal.lineup.players
        require(deal.stage is Stage.CLAIM and act.seat in deal.owing)
        rivals = [names[seat] for seat, claim in deal.claims.items() if claim.holds]
        if not (act.holds and rivals):
            return with_claim_counted(replace(deal, inputs=(*deal.inputs, act)), act)
        both = Phrase(
            "{first} and {second} both claim the lead.", first=rivals[0], second=names[act.seat]
        )
        return replace(self._stopped(both), claims={**deal.claims, act.seat: act})

    def _stopped(self, objection: Phrase) -> Deal:
        self.objection = objection
        return replace(self.deal, stage=Stage.REVEAL)

    def _with_seed(self, author: NodeKey, act: Reveal) -> Deal:
        """A seed told only against its own seat, and against whoever had sent it a bad gift."""
        deal, seat = self.deal, act.seat
        require(deal.stage is Stage.REVEAL and seat in deal.owing)
        # A false seed is evidence against the seat's own machine only if that machine signed it.
        commitment = Secrets(deal.table, deal.number, seat, act.seed).commitment
        require(author == deal.runners[seat] or commitment == deal.commits[seat].commitment)
        deal = with_seed(deal, seat, act.seed)
        bad_gifts = [bad_gift(deal, gift) for gift in deal.transfers]
        findings = tuple(it for it in deal.findings if it.seat == seat or it in bad_gifts)
        return replace(deal, findings=findings or _false_claim(deal, seat))


def _false_claim(deal: Deal, seat: int) -> tuple[Finding, ...]:
    """Version 1 took a claim of the lead on trust. No card moves while the claims come in."""
    claimed = (move.holders for move in deal.moves if isinstance(move.source, Claim))
    hand, card = positions_of(seat, next(claimed, deal.holders)), deal.opening.lead_card
    if seat not in deal.claims or not all(at in deal.shown for at in hand):
        return ()
    if deal.claims[seat].holds == any(deal.card(deal.shown[at]) == card for at in hand):
        return ()
    name = deal.lineup.players[seat]
    return (Finding(seat, Phrase("{name} lied about holding {card}.", name=name, card=card)),)
