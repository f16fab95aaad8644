"""Why a move is good, and better than another.

The search gives a number and no reason. So each reason here is a fact that is checked against the
seat's view. It is given only if it holds for the one move and not for the other. The facts stand
in the order of how much they explain, and the first that tells the moves apart is given.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import groupby

from daifugo.bots.counting import Unseen, strength
from daifugo.bots.model.conversion import counted_position, is_modelled, plies_of
from daifugo.bots.policy.certain_wins import winning_ply, wins_by_force
from daifugo.bots.rules_of_thumb import is_dead_end
from daifugo.bots.search.hard import ENDGAME_POSITIONS
from daifugo.cards import JOKER, SUITS, Card, Rank, in_order
from daifugo.engine import events as ev
from daifugo.engine.effects import foul_in
from daifugo.engine.hand import Hand, without
from daifugo.engine.round import Round
from daifugo.engine.view import View
from daifugo.errors import IllegalMove
from daifugo.moves import Bomb, Joker, Move, Pass, Play
from daifugo.phrase import Phrase


def reason_for(view: View, move: Move, instead_of: Move | None = None) -> Phrase:
    """One or two sentences. Both moves must be legal."""
    return next(reasons_for(view, move, instead_of))


def reasons_for(view: View, move: Move, instead_of: Move | None = None) -> Iterator[Phrase]:
    """Each that tells the moves apart, the most telling first. There is always one."""
    yield from _Comparison(view, move, instead_of).reasons()
    yield Phrase("Over the ways that the unseen cards may lie, it is expected to do best.")


class _Prospect:
    """What would be so after one move."""

    def __init__(self, view: View, unseen: Unseen, move: Move) -> None:
        self.view, self.unseen, self.move = view, unseen, move
        self.round, self.events = view.preview(move)
        self.rest = without(view.hand, move.cards)
        self.bound = tuple(suit for suit in SUITS if suit in self.round.bound - view.round.bound)

    def _brings(self, kind: type[ev.Event]) -> bool:
        return any(isinstance(event, kind) for event in self.events)

    def goes_out(self) -> bool:
        return not self.rest and self._brings(ev.WentOut)

    def risks_a_foul(self) -> bool:
        stuck = bool(self.move.cards) and is_dead_end(
            self.round.rules, self.rest, self.round.revolution
        )
        return stuck or self._brings(ev.Fouled)

    def sheds_a_foul(self) -> bool:
        played, before = self.events[0], self.view.round
        return isinstance(played, ev.Played) and bool(
            foul_in(before.rules, played, before.revolution)
        )

    def wins_by_force(self) -> bool:
        if not isinstance(self.move, Play) or not is_modelled(self.view):
            return False
        return wins_by_force(counted_position(self.view), *plies_of(self.view, self.move))

    def wins_the_ending(self) -> bool:
        # The solver lets nobody complete out of turn.
        if not is_modelled(self.view) or self.round.rules.completion == "any_time":
            return False
        position, plies = counted_position(self.view), plies_of(self.view, self.move)
        return winning_ply(position, plies, ENDGAME_POSITIONS, lambda: False) is not None

    def revolts_to_gain(self) -> bool:
        middle = strength(Rank.NINE, False)
        strong = sum(strength(card.rank, self.round.revolution) > middle for card in self.rest)
        return self._brings(ev.Revolted) and 2 * strong > len(self.rest)

    def sheds_more(self) -> bool:
        return bool(self.round.debts) and any(card != JOKER for card in self.rest)

    def leads_next(self) -> bool:
        if not isinstance(self.move, Play) or not self.rest or self.round.debts:
            return False
        return not self.unseen.could_answer(self.round)

    def binds_to_gain(self) -> bool:
        """Whether it binds, and the strongest card left in the bound suits is in this hand."""

        def best(cards: Hand) -> int:
            suited = (card for card in cards if card.suit in self.round.bound)
            return max((strength(card.rank, self.round.low_wins) for card in suited), default=-1)

        return bool(self.bound) and best(self.rest) > best(tuple(self.unseen.cards))

    def shuts_out_the_nearest(self) -> bool:
        """Whether the player with the fewest cards has too few for any answer."""
        others = [self.round.counts[seat] for seat in self.round.holders if seat != self.view.seat]
        demand = self.round.demand
        if not self.move.cards or demand is None or demand.trumps or demand.missing:
            return False
        return min(others, default=0) < demand.top.size

    def sheds_the_weakest(self) -> bool:
        low_wins = self.view.round.revolution
        gone = [strength(card.rank, low_wins) for card in self.move.cards]
        return bool(gone) and all(strength(card.rank, low_wins) > max(gone) for card in self.rest)

    def sheds_whole_ranks(self) -> bool:
        return bool(self.move.cards) and JOKER not in self.move.cards and not self.split()

    def split(self) -> list[Rank]:
        """The ranks of which some cards go and some stay."""
        kept = {card.rank for card in self.rest} - {Rank.JOKER}
        return [card.rank for card in self.move.cards if card.rank in kept]

    def spends(self, group: Hand) -> int:
        return sum(card.rank is group[0].rank for card in self.move.cards)


class _Comparison:
    def __init__(self, view: View, move: Move, other: Move | None) -> None:
        self.view, self.unseen = view, Unseen(view)
        self.this = _Prospect(view, self.unseen, move)
        self.other = None if other is None else _Prospect(view, self.unseen, other)

    def only(self, fact: Callable[[_Prospect], object]) -> bool:
        """Whether the fact holds for this move and not for the other."""
        return bool(fact(self.this)) and not (self.other and fact(self.other))

    def unlike_the_other(self, reason: Phrase) -> Phrase:
        """For a reason that names no cards, so that it says what the move is compared with."""
        if self.other is None or self.other.move.cards == self.this.move.cards:
            return reason
        if isinstance(self.other.move, Pass):
            return Phrase("{reason} Not so with a pass.", reason=reason)
        return Phrase("{reason} Not so with {cards}.", reason=reason, cards=self.other.move.cards)

    def reasons(self) -> Iterator[Phrase]:
        debt, move = next(iter(self.view.round.debts), None), self.this.move
        if self.only(_Prospect.goes_out):
            yield Phrase("It takes you out of the round.")
        if debt and (debt.forced or debt.lowest):
            yield Phrase("The rules say which of your cards must go.")
        if (debt is None or debt.ranks) and len(self.view.legal_moves()) == 1:
            yield Phrase("It is your only move.")
        if debt is None and self.only(_Prospect.wins_by_force):
            yield Phrase("From here nobody can stop you going out, whatever they hold.")
        if debt is None and self.only(_Prospect.wins_the_ending):
            yield Phrase("The last player's cards can be counted, and it wins against any reply.")
        if self.other and self.other.risks_a_foul() and not self.this.risks_a_foul():
            yield self.unlike_the_other(Phrase("It keeps you clear of a forbidden finish."))
        if isinstance(move, Bomb):
            yield from self._for_a_bomb(move)
        elif debt:
            yield from self._for_handing_over()
        elif isinstance(move, Pass):
            yield from self._for_a_pass()
        else:
            yield from self._for_a_play()

    def _for_a_bomb(self, bomb: Bomb) -> Iterator[Phrase]:
        rival = self.other.move if self.other else None
        ranks = set(bomb.ranks).difference(rival.ranks if isinstance(rival, Bomb) else ())
        if own := tuple(card for card in self.view.hand if card.rank in ranks):
            yield Phrase("It rids you of {cards} without a play.", cards=own)
        theirs = in_order(card for card in self.unseen.cards.elements() if card.rank in ranks)
        if theirs and not any(card.rank in bomb.ranks for card in self.view.hand):
            yield Phrase(
                "It costs you nothing, and takes {cards} from whoever holds that.", cards=theirs
            )

    def _for_handing_over(self) -> Iterator[Phrase]:
        if not self.this.move.cards:
            yield Phrase("It keeps your hand as it is.")
        yield from self._what_goes()
        best = self._groups()[-1]
        if self._keeps(best):
            yield Phrase("It keeps {cards}, the best that you hold.", cards=_named(best))
        yield from self._what_the_other_costs()

    def _for_a_pass(self) -> Iterator[Phrase]:
        moves = (move for move in self.view.legal_moves() if isinstance(move, Play))
        plays = [
            _Prospect(self.view, self.unseen, move)
            for move in {move.cards: move for move in moves}.values()
        ]
        if not plays:
            return
        if all(play.risks_a_foul() for play in plays):
            yield Phrase("Any play would be a foul, or leave you only cards that are.")
        if all(JOKER in play.move.cards for play in plays):
            yield Phrase("Any play would cost you a joker.")
        # A pass keeps every card, so it is told apart by what the other move would spend.
        self.other = self.other or plays[0]
        yield from self._winners_kept()
        yield from self._what_the_other_costs()

    def _for_a_play(self) -> Iterator[Phrase]:
        this, unlike = self.this, self.unlike_the_other
        if not this.rest:
            return
        if self.only(_Prospect.revolts_to_gain):
            yield Phrase("It turns the ranks over, and then most of your cards are strong ones.")
        if self.only(_Prospect.sheds_more):
            yield unlike(Phrase("It lets you get rid of more cards than you play."))
        if self.only(_Prospect.leads_next):
            if this.round.pile:
                yield unlike(Phrase("Nobody can beat it, so you lead next."))
            yield unlike(Phrase("It clears the pile, so you lead next."))
        if self.only(_Prospect.binds_to_gain):
            yield Phrase("It binds {suits}, where you hold the best card left.", suits=this.bound)
        if self.only(_Prospect.sheds_a_foul):
            yield Phrase("Going out on it would be a foul, so it has to go before your last play.")
        if self.only(_Prospect.shuts_out_the_nearest):
            yield unlike(Phrase("The player nearest to going out has too few cards to answer it."))
        yield from self._winners_kept()
        yield from self._what_goes()
        if self.only(lambda it: it.bound):
            yield Phrase("It binds {suits}, so fewer cards can answer.", suits=this.bound)
        size = len(this.move.cards)
        if size > max(1, len(self.other.move.cards) if self.other else 0):
            yield unlike(Phrase("It gets rid of {count} cards at once.", count=size))
        yield from self._what_the_other_costs()

    def _winners_kept(self) -> Iterator[Phrase]:
        for group in self._groups():
            if self._keeps(group) and self._wins_a_lead(group):
                yield Phrase("It keeps {cards} to take the lead back.", cards=_named(group))

    def _what_goes(self) -> Iterator[Phrase]:
        if self.only(_Prospect.sheds_the_weakest):
            yield self.unlike_the_other(Phrase("It gets rid of the weakest that you hold."))
        if self.only(_Prospect.sheds_whole_ranks):
            yield self.unlike_the_other(
                Phrase("It leaves you fewer ranks to get rid of, and breaks up no set.")
            )

    def _what_the_other_costs(self) -> Iterator[Phrase]:
        """The plainest differences. One of them holds unless the moves differ only in suits."""
        this, other = self.this, self.other
        if other is None:
            return
        for group in self._groups():
            if group[0].rank in other.split() and not this.spends(group):
                yield Phrase("It keeps {cards} together.", cards=_named(group))
        saved, shed = _beyond(other.move, this.move), _beyond(this.move, other.move)
        low_wins = self.view.round.revolution

        def best(cards: Hand) -> int:
            return max((strength(card.rank, low_wins) for card in cards), default=-1)

        if best(saved) > best(shed):
            yield Phrase("It saves {cards} for later.", cards=saved)
        if shed:
            yield self.unlike_the_other(Phrase("It gets rid of {cards} now.", cards=shed))
        if other.bound and not this.bound:
            yield Phrase("It binds no suit, so more of your own cards can follow.")

    def _keeps(self, group: Hand) -> bool:
        """Whether this move leaves the group whole, and the other does not."""
        return self.only(lambda it: not it.spends(group))

    def _groups(self) -> list[Hand]:
        """The hand's cards of each rank, weakest first, and then its jokers."""
        low_wins = self.view.round.revolution
        hand = sorted(self.view.hand, key=lambda card: strength(card.rank, low_wins))
        return [tuple(cards) for _, cards in groupby(hand, key=lambda card: card.rank)]

    def _wins_a_lead(self, group: Hand) -> bool:
        """Whether no unseen cards could answer the group, if it were led."""
        now, seat = self.view.round, self.view.seat
        lead = Round(now.rules, now.counts, seat, revolution=now.revolution, finished=now.finished)
        play = Play((), (Joker(),) * len(group)) if JOKER in group else Play(group)
        with suppress(IllegalMove):  # A rigged deal can put one card in a hand twice.
            led = lead.after(play).round
            return bool(led.counts[seat]) and not led.debts and not self.unseen.could_answer(led)
        return False


def _beyond(move: Move, other: Move) -> Hand:
    """The cards of a move for which the other has none of the same rank."""
    matched = Counter(card.rank for card in other.cards)
    cards: list[Card] = []
    for card in move.cards:
        matched[card.rank] -= 1
        if matched[card.rank] < 0:
            cards.append(card)
    return tuple(cards)


def _named(group: Hand) -> Phrase:
    if JOKER in group:
        return Phrase("your joker") if len(group) == 1 else Phrase("your jokers")
    if len(group) == 1:
        return Phrase("your {card}", card=group[0])
    if len(group) == 2:
        return Phrase("your pair of {rank}s", rank=group[0].rank)
    return Phrase("your set of {rank}s", rank=group[0].rank)
