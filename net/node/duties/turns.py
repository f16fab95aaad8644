"""The moves of this node's seats: by its people, by bots, or unasked when the time is up."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from math import inf

from daifugo.engine.hand import bomb_answer
from daifugo.engine.round import Action
from daifugo.engine.view import View
from daifugo.errors import Refusal
from daifugo.moves import PASS, Move
from daifugo.phrase import Phrase
from net.api.news import RequestRefused
from net.api.player_options import PlayerOptions
from net.api.snapshot import Decision
from net.deal.state import Deal, Stage
from net.node.duties.out_of_turn import OutOfTurn, beaten_by, is_legal
from net.node.effects import BotRequest, Effects
from net.node.own_seats import OwnSeat, OwnSeats
from net.node.replication.situation import Situation
from net.protocol.deal_acts import Gift, SeatAct, Turn
from net.protocol.member_acts import OWN_BOT
from net.table.rounds import absent_seats
from net.table.state import BOT_NAMES, Table
from net.wire.identity import Who

NATURAL_DELAY = (0.8, 2.0)
"""An unasked pass takes about as long as a person's, so its speed tells nothing of the hand."""
COMPLETING_PACE = 2.0
"""A bot completes out of turn after this many paces, so that a person can get there first."""
OPEN_PILE_PACE = 2.5
"""How long a bot in turn leaves a pile that could be completed, whether or not anyone can."""


@dataclass(slots=True)
class Due:
    """The decision that the table is waiting for, whoever's it is."""

    decision: Decision
    since: float
    timer: float | None
    asked: bool = False
    """A bot has been asked for its move."""
    answer: Turn | Gift | None = None
    answer_at: float = 0.0
    final: bool = False
    """The answer is the person's own, has been sent, or is the only one. They can't overrule it."""
    chosen_by: Who | None = None
    """Who chose to play these cards, and is told if a completion gets in first."""


class Turns:
    def __init__(self, seats: OwnSeats, entropy: Callable[[int], bytes]) -> None:
        self.due: Due | None = None
        self.out_of_turn = OutOfTurn(seats)
        self._seats = seats
        self._entropy = entropy
        self._passing_on: dict[Who, object] = {}
        """The first play of the pile on which each of these people passes every time."""
        self._dealt_at = 0.0

    def follow(self, table: Table, now: float, effects: Effects) -> None:
        """Forget what was meant for a turn or a pile that has gone."""
        deal, timer, due = table.deal, table.settings.turn_timer, self.due
        pile = deal.round.pile if deal else ()
        self._passing_on = {k: it for k, it in self._passing_on.items() if pile and it is pile[0]}
        self.out_of_turn.follow(deal, now, effects)
        if deal is None or deal.stage is not Stage.PLAY:
            self.due = None
            return
        decision = Decision(table.id, deal.number, deal.decision)
        if due is None or due.decision.deal != deal.number:
            self._dealt_at = now
        elif due.decision == decision:
            if due.timer != timer:
                due.since, due.timer = now, timer
            return
        elif due.chosen_by and due.answer and (reason := beaten_by(deal, due.answer)):
            effects.tell(RequestRefused(reason), guest=due.chosen_by.guest)
        self.due = Due(decision, now, timer)

    def owed(
        self, at: Situation, options: Mapping[int, PlayerOptions], effects: Effects
    ) -> Iterator[SeatAct]:
        """`options` are those of each of this machine's people, by guest number."""
        deal, due = at.table.deal, self.due
        if deal is None or due is None or self._seats.has_lost_a_seed(deal):
            return
        absent = absent_seats(at.table, deal)
        for seat in self._seats.all_in(deal):
            if seat.number in absent or (view := seat.view(deal)) is None:
                continue
            own = options[deal.guests[seat.number]]
            level = _bot_level(deal, seat.number, own)
            if level and deal.levels[seat.number] != OWN_BOT and view.completions():
                self.out_of_turn.ask_bot(view, level, COMPLETING_PACE * own.pace)
            if completion := self.out_of_turn.completion(view, at.now):
                yield seat.act_for(deal, completion)
            elif seat.number == deal.round.turn:
                if not (due.asked or due.answer):
                    self._find_answer(deal, due, seat, view, own, at.now, effects)
                if due.answer and at.now >= due.answer_at:
                    due.final = True
                    yield due.answer

    def deadline(self, now: float) -> float:
        times = (self.due.answer_at if self.due else inf, self.out_of_turn.deadline(now))
        return min((time for time in times if time > now), default=inf)

    @property
    def turn_ends(self) -> float | None:
        return self.due.since + self.due.timer if self.due and self.due.timer else None

    def is_passing_all(self, who: Who) -> bool:
        return who in self._passing_on

    def open_decision(self, deal: Deal | None, who: Who) -> Decision | None:
        """The decision that waits for this person."""
        seat, due = self._seats.of(deal, who), self.due
        if deal is None or seat is None or due is None or seat.number != deal.round.turn:
            return None
        answered = due.final or self.out_of_turn.has_chosen(seat.number)
        return None if answered else due.decision

    def make_move(self, deal: Deal | None, who: Who, decision: Decision | None, move: Move) -> None:
        """A person's move. Raises `Refusal`."""
        if deal is None or self.due is None or deal.round.turn is None:
            raise Refusal(Phrase("No cards are being played now. Wait for the next deal."))
        seat = self._seats.of(deal, who)
        if seat and decision and decision.kind != "turn":
            self.out_of_turn.choose(deal, seat, decision, move)
        elif seat is None or self.open_decision(deal, who) is None:
            name = deal.lineup.players[deal.round.turn]
            raise Refusal(Phrase("It is not your turn. The table waits for {name}.", name=name))
        elif decision != self.due.decision:
            raise Refusal(Phrase("The pile has changed since you chose. Look again, then play."))
        else:
            _answer(deal, self.due, seat, move, 0.0)
            self.due.final, self.due.chosen_by = True, who if move.cards else None
        self._passing_on.pop(who, None)

    def pass_all(self, deal: Deal | None, who: Who) -> None:
        """Raises `Refusal`."""
        seat = self._seats.of(deal, who) if self.due else None
        if deal is None or seat is None or seat.number not in deal.round.holders:
            raise Refusal(Phrase("You have no cards to pass with now."))
        if not deal.round.pile:
            raise Refusal(Phrase("The pile is empty, so there is nothing to pass on yet."))
        if (decision := self.open_decision(deal, who)) and deal.round.action is Action.PLAY:
            self.make_move(deal, who, decision, PASS)
        self._passing_on[who] = deal.round.pile[0]

    def take_back(self, deal: Deal | None, who: Who) -> None:
        """The person is back, so forget whatever was to be played for them and is not yet sent."""
        self._passing_on.pop(who, None)
        if deal and (seat := self._seats.of(deal, who)) and (due := self.due):
            self.out_of_turn.dismiss_bot(seat.number)
            if seat.number == deal.round.turn and not due.final:
                self.due = Due(due.decision, due.since, due.timer)

    def decide(self, deal: Deal | None, decision: Decision, move: Move) -> None:
        """A bot's move. It may come after the table has moved on."""
        due = self.due
        if not (deal and due and due.decision == decision and due.asked) or due.answer:
            return
        if deal.in_turn is not None and (seat := self._seats.seat(deal, deal.in_turn)):
            _answer(deal, due, seat, move, due.answer_at)

    def _find_answer(
        self,
        deal: Deal,
        due: Due,
        seat: OwnSeat,
        view: View,
        options: PlayerOptions,
        now: float,
        effects: Effects,
    ) -> None:
        """Leaves the decision open if it is a person's to make."""
        gift = self.out_of_turn.take_gift(seat.number)
        if gift and is_legal(view, gift):
            _answer(deal, due, seat, gift, 0.0)
            due.final = True
        elif forced := bomb_answer(view.round, view.hand):
            _answer(deal, due, seat, forced, due.since + options.pace)
            due.final = True
        elif level := _bot_level(deal, seat.number, options):
            seed = int.from_bytes(self._entropy(8))
            effects.bot_requests.append(BotRequest(due.decision, view, level, seed))
            due.asked, due.answer_at = True, self._bot_moves_at(deal, due, options.pace)
        elif due.timer and now >= due.since + due.timer:
            _answer(deal, due, seat, _least(view), 0.0)
        elif deal.round.action is Action.PLAY:
            passing_all = deal.person(seat.number) in self._passing_on
            if passing_all or (options.auto_pass and view.legal_moves() == [PASS]):
                shortest, longest = NATURAL_DELAY
                delay = shortest + (longest - shortest) * self._entropy(1)[0] / 255
                _answer(deal, due, seat, PASS, due.since + delay)
                due.final = not passing_all

    def _bot_moves_at(self, deal: Deal, due: Due, pace: float) -> float:
        """It depends on nothing that is secret."""
        if deal.round.exchanging:  # Bots choose their gifts all at once, as people do.
            return self._dealt_at + pace
        if any(map(deal.round.may_complete, deal.seats)):
            return max(due.since + pace, self.out_of_turn.pile_since + OPEN_PILE_PACE * pace)
        return due.since + pace


def _answer(deal: Deal, due: Due, seat: OwnSeat, move: Move, at: float) -> None:
    """Raises `Refusal`."""
    if view := seat.view(deal):
        view.preview(move)
        if due.timer and deal.person(seat.number):
            at = min(at, due.since + due.timer)
        due.answer, due.answer_at = seat.act_for(deal, move), at


def _bot_level(deal: Deal, seat: int, options: PlayerOptions) -> str | None:
    """Which bot moves for the seat: a level, or `MODULE:NAME`. None if a person does."""
    if (level := deal.levels[seat]) is None:
        return options.level if options.bot_plays else None
    if level != OWN_BOT:
        return level
    names = deal.lineup.players
    mine = (names[it] for it in deal.seats_of(deal.runners[seat]) if deal.levels[it] == OWN_BOT)
    written = (bot for bot in options.bots if ":" in bot)
    by_name = dict(zip(sorted(mine, key=BOT_NAMES.index), written, strict=False))
    return by_name.get(names[seat], "normal")


def _least(view: View) -> Move:
    """For a person whose time has run out: a pass, or else the smallest thing allowed.

    Never a pass on the lead, even where that is allowed, or a deserted round would not end.
    """
    if view.round.may_pass and (view.round.pile or view.round.debts):
        return PASS
    return min((it for it in view.legal_moves() if it.cards), key=lambda it: len(it.cards))
