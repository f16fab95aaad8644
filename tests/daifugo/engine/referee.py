"""A second, naive statement of the rules, which shares only the notation with the engine.

It keeps open hands in lists and finds the legal moves by trying every spelling of every group
of cards. Ranks are plain numbers, from 3 to 15 for the 2.
"""

import re
from collections import Counter
from itertools import combinations, combinations_with_replacement, takewhile
from typing import NamedTuple

from daifugo.cards import JOKER, RANKS, SUITS, in_order
from daifugo.moves import PASS, Bomb, Discard, Give, Joker, Play

ABOVE_ALL = 99
NUMBERS = {"J": 11, "Q": 12, "K": 13, "A": 14, "2": 15}
JOKER_NAMES = [Joker(), *(Joker(rank, suit) for rank in RANKS for suit in (None, *SUITS))]


def subsets(items, sizes):
    return {group for size in sizes for group in combinations(items, size)}


def namings(naturals, wild):
    """One joker under every name. More would be millions, so they share a rank or a suit."""
    if wild < 2:
        return set(combinations(JOKER_NAMES, wild))
    ranks, suits = {card.rank for card in naturals}, {card.suit for card in naturals}
    pools = [
        [name for name in JOKER_NAMES if name.rank in (None, rank)]
        for rank in RANKS
        if ranks <= {rank}
    ] + [
        [name for name in JOKER_NAMES if name.rank is None or name.suit == suit]
        for suit in SUITS
        if suits <= {suit}
    ]
    return {names for pool in pools for names in combinations_with_replacement(pool, wild)}


class Reading(NamedTuple):
    ranks: tuple
    """One for each card, ascending."""
    suits: frozenset
    binding_suits: frozenset
    shown: tuple = ()
    """Of a set, the suit of each card that has one, sorted."""
    natural: tuple = ()
    """Likewise, without the jokers."""

    @property
    def is_run(self):
        return self.ranks[0] != self.ranks[-1]


class Referee:
    def __init__(self, rules, hands, leader, last_order, opening_card):
        self.rules, self.turn, self.last_order = rules, leader, list(last_order)
        self.rich = last_order[0] if last_order else None
        self.opening_card = opening_card if rules.must_open else None
        self.rows = [
            re.fullmatch(r"(\w+?|\*)(?:x(\d))?:(\w+)", str(row)).groups() for row in rules.rows
        ]
        self.decision, self.bombed, self.to_answer = None, (), []
        self.hands = [list(hand) for hand in hands]
        self.playing = list(range(len(hands)))
        self.winners, self.bankrupt, self.fouls = [], [], []
        self.revolution, self.step, self.owed = False, 1, 0
        self.sweep()

    def sweep(self):
        self.top = self.owner = None
        self.bound, self.ranks_locked, self.jack = frozenset(), False, False
        self.passes, self.sitting_out, self.matched = [], [], 0
        self.laid = []

    @property
    def finished(self):
        return self.winners + self.bankrupt + self.fouls[::-1]

    @property
    def sign(self):
        return -1 if self.revolution ^ self.jack else 1

    def around(self, seat):
        """Those still playing, in turn order from the next seat, and ending with this one."""
        seats = len(self.hands)
        ring = [(seat + self.step * distance) % seats for distance in range(1, seats + 1)]
        return [other for other in ring if other in self.playing]

    def cards_that(self, effect, ranks):
        """How many of the cards with these ranks set the effect off."""
        is_run = len(set(ranks)) > 1
        counts = [None] * self.rules.effects_in_runs if is_run else [None, str(len(ranks))]
        rows = [rank for rank, count, does in self.rows if does == effect and count in counts]
        if "*" in rows:
            return len(ranks) * (ABOVE_ALL not in ranks)
        return sum(rank in [NUMBERS.get(name) or int(name) for name in rows] for rank in ranks)

    def is_trump(self, ranks):
        return len(set(ranks)) == 1 and self.cards_that("trump", ranks) > 0

    def read(self, play):
        faces = [*play.naturals, *play.jokers]
        ranks = [int(face.rank) for face in faces if face.rank]
        suits = [face.suit for face in faces if face.suit]
        as_a_set = (ranks or [9 + 6 * self.sign])[:1] * len(faces)
        if len(set(ranks)) > 1 or (self.top and self.top.is_run and not self.is_trump(as_a_set)):
            if self.rules.runs == "off" or len(faces) < 3 or len(set(suits)) != 1:
                return None
            windows = [tuple(range(low, low + len(faces))) for low in range(3, 17 - len(faces))]
            windows = [window for window in windows if len(set(ranks) & set(window)) == len(ranks)]
            if not windows:
                return None
            window = max(windows, key=lambda window: self.sign * window[0])
            return Reading(window, frozenset(suits), frozenset(suits))
        if any(suits.count(suit) > self.rules.decks for suit in suits):
            return None
        for _ in range(len(faces) - len(suits)):
            suits += [suit for suit in SUITS if suit in self.bound and suit not in suits][:1]
        if not ranks:
            ranks = [ABOVE_ALL if self.rules.joker_rank == "top" else 9 + 6 * self.sign]
        natural = tuple(sorted(card.suit for card in play.naturals))
        binding = frozenset(suits if self.rules.shibari_jokers else natural)
        shown = tuple(sorted(suits))
        return Reading((ranks[0],) * len(faces), frozenset(suits), binding, shown, natural)

    def completes(self, move):
        if self.rules.completion == "no" or not isinstance(move, Play) or move.jokers:
            return False
        if self.decision or self.to_answer or not self.top or self.top.is_run:
            return False
        rank = self.top.ranks[0]
        in_a_row = list(takewhile(lambda it: set(it.ranks) == {rank}, reversed(self.laid)))
        ranks = [card.rank for card in move.cards] + [r for it in in_a_row for r in it.ranks]
        return ranks == [rank] * 4

    def completions(self):
        """For each seat that could cut in, every play with which it could."""
        if self.rules.completion != "any_time" or not self.top:
            return {}
        found = {}
        for seat in set(self.playing) - {self.turn}:
            held = in_order(card for card in self.hands[seat] if card.rank == self.top.ranks[0])
            found[seat] = set(filter(self.completes, map(Play, subsets(held, (1, 2, 3)))))
        return {seat: plays for seat, plays in found.items() if plays}

    def margin(self, new):
        """By how many steps a play is stronger than the pile."""
        ours = [self.sign * rank for rank in new.ranks]
        theirs = [self.sign * rank for rank in self.top.ranks]
        return min(ours) - (max(theirs) if self.rules.runs == "above" else min(theirs))

    def returns_the_joker(self, new):
        on_a_joker = self.rules.spade_three and self.top and self.top.ranks == (ABOVE_ALL,)
        return on_a_joker and new.ranks == (3,) and new.suits == {"S"}

    def beats(self, new):
        if not self.top or self.returns_the_joker(new) or self.is_trump(new.ranks):
            return True
        extra = len(new.ranks) - len(self.top.ranks)
        if new.is_run != self.top.is_run or extra < 0 or self.bound - new.suits:
            return False
        if extra and (new.is_run or self.rules.count == "exact"):
            return False
        if ABOVE_ALL in self.top.ranks:
            return ABOVE_ALL in new.ranks and extra > 0
        if ABOVE_ALL in new.ranks:
            return True
        if new.ranks == self.top.ranks and not new.is_run:
            return self.rules.equal != "never" and not self.ranks_locked
        return self.margin(new) == 1 if self.ranks_locked else self.margin(new) >= 1

    def bound_after(self, new, bind):
        """None if the bind is refused."""
        shared = frozenset()
        if self.top:
            may_bind = self.bound | (new.binding_suits & self.top.binding_suits)
            shared = new.suits & self.top.suits & may_bind
        if bind is not None:
            allowed = self.rules.shibari == "declared" and shared and bind <= shared
            return self.bound | (bind or shared) if allowed else None
        if self.rules.shibari == "partial":
            return self.bound | shared
        if self.rules.shibari == "automatic" and shared:
            alike = len(new.shown) == len(new.ranks) and new.shown == self.top.shown
            if not self.rules.shibari_jokers:
                unbound = [suit for suit in new.shown if suit not in self.bound]
                for it in (new, self.top):
                    alike &= unbound == [suit for suit in it.natural if suit not in self.bound]
            if (new.is_run or alike) and shared == new.suits == self.top.suits:
                return self.bound | shared
        return self.bound

    def outcome(self, move):
        """What tells this move from the others that are legal. None if it is not legal itself."""
        hand, cards = self.hands[self.turn], move.cards
        if any(cards.count(card) > hand.count(card) for card in cards):
            return None
        if self.to_answer:
            lost = Counter(card for card in hand if card.rank in self.bombed)
            kind = Discard if lost else type(PASS)
            return move if isinstance(move, kind) and Counter(move.cards) == lost else None
        if self.opening_card and self.opening_card not in move.cards:
            return None
        must = self.rules.must_shed and self.decision in (Give, Discard)
        if move == PASS:
            return move if (self.top or self.rules.leader_may_pass) and not must else None
        if self.decision:
            size = len(move.ranks if isinstance(move, Bomb) else move.cards)
            fits = size == self.owed if must else 0 < size <= self.owed
            return move if isinstance(move, self.decision) and fits else None
        new = self.read(move) if isinstance(move, Play) else None
        if not new or not (self.completes(move) or self.beats(new)):
            return None
        if (bound := self.bound_after(new, move.bind)) is None:
            return None
        if self.completes(move):
            return move.cards
        suits = new.binding_suits if self.rules.shibari != "off" else None
        if self.rules.shibari == "automatic" and self.rules.shibari_jokers:
            suits = suits, new.shown
        return move.cards, new.ranks, suits, bound

    def spellings(self):
        """Every move, legal or not, whose other cards share a rank or a suit. No binds."""
        hand = in_order(self.hands[self.turn])
        yield PASS
        bombed = [card for card in hand if card.rank in self.bombed]
        all_or_nearly = subsets(bombed, range(max(1, len(bombed) - 2), len(bombed) + 1))
        for cards in subsets(hand, range(1, self.owed + 2)) | all_or_nearly:
            yield from (Give(cards), Discard(cards))
        yield from map(Bomb, subsets(RANKS, range(1, self.owed + 2)))
        groups = [[card for card in hand if card.rank == rank] for rank in RANKS]
        if self.rules.runs != "off":
            groups += [[card for card in hand if card.suit == suit] for suit in SUITS]
        for naturals in set().union(*(subsets(group, range(len(group) + 1)) for group in groups)):
            for wild in range(0 if naturals else 1, hand.count(JOKER) + 1):
                for jokers in namings(naturals, wild):
                    yield Play(naturals, jokers)

    def outcomes(self):
        found = set()
        for move in self.spellings():
            if outcome := self.outcome(move):
                found.add(outcome)
                if isinstance(move, Play):
                    found.update(map(self.outcome, with_binds(move)))
        return found - {None}

    def make(self, move, seat):
        self.turn, rules = seat, self.rules
        for card in move.cards:
            self.hands[seat].remove(card)
        if self.to_answer:
            if not self.hands[seat]:
                self.retire(seat, foul=False)
            self.to_answer = [other for other in self.to_answer[1:] if other in self.playing]
        elif isinstance(move, Play):
            self.lay(move)
            if self.decision:
                return
        elif self.decision:
            self.decision, self.owed = None, 0
            if isinstance(move, Give):
                self.hands[self.around(seat)[0]] += move.cards
            if isinstance(move, Bomb):
                self.bombed, self.to_answer = move.ranks, [seat, *self.around(seat)[:-1]]
        else:
            self.passes.append(seat)
            self.sitting_out += [seat] * rules.pass_locks_out
            self.move_on(seat)
            return
        if not self.hands[seat] and seat in self.playing:
            self.retire(seat, self.forbidden)
        if len(self.playing) < 2:
            self.winners += self.playing
            self.turn = None
        elif self.to_answer:
            self.turn = self.to_answer[0]
        else:
            seat, self.bombed = self.owner, ()
            others = [
                other for other in self.around(seat) if other not in (seat, *self.sitting_out)
            ]
            self.passes = others[: self.skips]
            self.move_on(
                seat, self.ends_the_pile or (rules.out_clears and seat not in self.playing)
            )

    def lay(self, play):
        rules, new = self.rules, self.read(play)
        completes, size = self.completes(play), len(new.ranks)
        bound = self.bound if completes else self.bound_after(new, play.bind)
        sets_off = {effect: self.cards_that(effect, new.ranks) for _, _, effect in self.rows}.get
        one_on = self.top and self.margin(new) == 1 and not self.is_trump(new.ranks)
        if one_on and (rules.step_lock or (rules.number_lock and bound and not self.bound)):
            self.ranks_locked = True
        equal = bool(self.top) and new.ranks == self.top.ranks
        self.matched = self.matched * equal + size
        self.skips = sets_off("skip", 0) + (equal and rules.equal == "skips")
        cut = 8 in new.ranks and rules.eight_cut in (("all",) if new.is_run else ("all", "sets"))
        self.ends_the_pile = (
            cut
            or completes
            or self.returns_the_joker(new)
            or sets_off("clear")
            or sets_off("trump")
            or (equal and (rules.equal == "clears" or (rules.four_clears and self.matched >= 4)))
        )
        finishes = {
            "eight_cut": cut,
            "joker": play.jokers,
            "strongest": (3 if self.revolution else 15) in new.ranks,
            "spade_three": new.ranks == (3,) and new.suits == {"S"},
        }
        self.forbidden = rules.forbidden_finish and any(finishes[foul] for foul in rules.fouls)
        if new.is_run:
            by_size = size >= (rules.revolution_run or 99)
        else:
            by_size = (
                rules.revolution * size >= rules.revolution_size and ABOVE_ALL not in new.ranks
            )
        self.revolution ^= bool(by_size or sets_off("revolution"))
        self.jack ^= bool(sets_off("back"))
        self.step *= -1 if sets_off("reverse") else 1
        held = len(self.hands[self.turn])
        for kind in (Give, Discard, Bomb):
            if held and (cards := sets_off(kind.__name__.lower())):
                assert self.decision is None
                self.decision, self.owed = kind, cards if kind is Bomb else min(cards, held)
        self.laid.append(new)
        self.top, self.owner, self.bound, self.opening_card = new, self.turn, bound, None

    def retire(self, seat, foul):
        self.playing.remove(seat)
        if foul:
            self.fouls.append(seat)
            return
        first = not self.winners
        self.winners.append(seat)
        if first and self.rules.gekokujo and [seat] == self.last_order[-1:]:
            self.winners += sorted(self.playing, key=self.last_order.index, reverse=True)
            self.playing = []
        elif first and self.rules.bankruptcy and self.rich in self.playing:
            self.playing.remove(self.rich)
            self.bankrupt.append(self.rich)

    def move_on(self, seat, clear=False):
        done = self.passes + self.sitting_out + ([] if self.rules.own_turn else [self.owner])
        waiting = [other for other in self.around(seat) if other not in done]
        if waiting and not clear:
            self.turn = waiting[0]
            return
        leader = self.passes[0] if self.owner is None else self.owner
        self.turn = leader if leader in self.playing else self.around(leader)[0]
        self.sweep()


def with_binds(play):
    for suits in subsets(SUITS, range(5)):
        yield Play(play.naturals, play.jokers, frozenset(suits))
