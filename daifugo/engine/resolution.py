"""How one move resolves, under any rules.

    check it; move the cards; revolution, back, reverse, bind, lock;
    give, discard or bomb; foul; going out; clear or skip; next turn

Each stage takes a round, appends to `events` what a player should be told, and returns the next
round. A gift, a discard or a bomb needs a decision, so `play` stops there and `pay` does the rest.
"""

from collections.abc import Sequence
from itertools import takewhile

from daifugo.cards import SUITS, Rank, Suit
from daifugo.engine import events as ev
from daifugo.engine import places
from daifugo.engine.debt import Debt, DebtKind
from daifugo.engine.demand import next_rank
from daifugo.engine.effects import effects_of, foul_in
from daifugo.engine.events import Event, Played
from daifugo.engine.round_state import AnyRound, RoundState
from daifugo.engine.shape import LONE_SPADE_THREE, NO_SUITS, Shape
from daifugo.errors import IllegalMove
from daifugo.moves import Bomb, Discard, Give, Move, Play, SealedGift
from daifugo.phrase import Phrase
from daifugo.rules.effect_table import NO_EFFECTS, PlayEffects
from daifugo.rules.rows import EffectRow, RankEffect

_NOBODY: frozenset[int] = frozenset()


def play(round: AnyRound, seat: int, play: Play, events: list[Event]) -> AnyRound:
    rules = round.rules
    shape, bound = round.judge(play)
    counts = list(round.counts)
    counts[seat] -= shape.size
    if counts[seat] < 0:
        raise IllegalMove(Phrase("You do not hold that many cards."))
    effects = effects_of(rules, shape)
    after = round if effects is NO_EFFECTS else _turn_the_order(round, seat, effects, events)
    if bound != round.bound:
        events.append(ev.Bound(seat, bound - round.bound, rules.shibari != "declared"))
    if (rules.number_lock or rules.step_lock) and not effects.trump and _locks(round, shape, bound):
        events.append(ev.NumberLocked(seat))
        after = after.replace(number_locked=True)
    played = Played(seat, play, shape, bound, after.low_wins, round.is_completed_by(play))
    events.insert(0, played)
    if played.completes:
        events.insert(1, ev.Completed(seat, out_of_turn=seat != round.player))
    after = after.replace(
        player=seat,
        counts=tuple(counts),
        pile=(*round.pile, played),
        passed=_NOBODY,
        bound=bound,
        must_play=None,
    )
    if effects.decision and counts[seat]:
        debt = _ask(after, seat, effects.decision, effects.decision_size, events)
        return after.replace(debts=(debt,))
    return _finish_play(after, effects, events)


def pay(
    round: AnyRound, move: Move | SealedGift, events: list[Event], away: bool = False
) -> AnyRound:
    """Settle the first debt, or decline to."""
    debt, kind = round.debts[0], round.debts[0].kind
    size = 0 if away and kind is not DebtKind.EXCHANGE else debt.paid_by(move)
    if isinstance(move, Bomb):
        return _bomb(round, debt.seat, tuple(sorted(move.ranks)), events)
    counts = list(round.counts)
    counts[debt.seat] -= size
    if isinstance(move, Discard):
        events.append(ev.Discarded(debt.seat, move.cards, kind is DebtKind.BOMB_ANSWER))
    elif size and debt.receiver is not None:
        counts[debt.receiver] += size
        cards = move.cards if isinstance(move, Give) else None
        exchange = kind is DebtKind.EXCHANGE
        events.append(ev.Gave(debt.seat, debt.receiver, size, debt.forced, cards, exchange))
    else:
        events.append(ev.Declined(debt.seat, debt.action, away, kind is DebtKind.BOMB_ANSWER))
    after = round.replace(counts=tuple(counts), debts=round.debts[1:])
    if kind is DebtKind.EXCHANGE:
        return after
    effects = effects_of(round.rules, round.pile[-1].shape)
    if kind is not DebtKind.BOMB_ANSWER:
        return _finish_play(after, effects, events)
    if not counts[debt.seat]:
        after = places.go_out(after, debt.seat, None, events)
        after = after.replace(debts=tuple(d for d in after.debts if d.seat not in after.finished))
    return after if after.debts or after.over else _clear_or_go_on(after, effects, events)


def pass_turn(round: AnyRound, seat: int, events: list[Event], away: bool = False) -> AnyRound:
    if away and not round.may_pass:
        # A leader who is away hands the lead on. That does not count as a pass.
        events.append(ev.Passed(seat, away))
        return round.replace(player=round.next_after(seat), must_play=None)
    locks = round.rules.pass_locks_out
    events.append(ev.Passed(seat, away, locks))
    if locks:
        round = round.replace(locked_out=round.locked_out | {seat})
    return _next_turn(round, seat, round.passed | {seat}, events)


def _turn_the_order(
    round: AnyRound, seat: int, effects: PlayEffects, events: list[Event]
) -> AnyRound:
    if effects.revolts:
        round = round.replace(revolution=not round.revolution)
        events.append(ev.Revolted(seat, round.revolution, effects.revolution))
    if effects.back:
        round = round.replace(eleven_back=not round.eleven_back)
        events.append(ev.ElevenBack(seat, round.low_wins, effects.back))
    if effects.reverse:
        round = round.replace(clockwise=not round.clockwise)
        events.append(ev.Reversed(seat, round.clockwise, effects.reverse))
    return round


def _locks(before: RoundState, shape: Shape, bound: frozenset[Suit]) -> bool:
    """Whether a play locks the ranks, under rules that have a number lock or a step lock."""
    top = before.top
    if top is None or before.number_locked or Rank.JOKER in (top.rank, shape.rank):
        return False
    first_bind = bool(bound) and not before.bound
    one_step_on = shape.rank == next_rank(before.rules, top, before.low_wins)
    return one_step_on and (before.rules.step_lock or first_bind)


def _ask(round: RoundState, seat: int, row: EffectRow, size: int, events: list[Event]) -> Debt:
    """The decision that a `give`, `discard` or `bomb` row asks of its player."""
    if row.effect is RankEffect.BOMB:
        events.append(ev.BombOffered(seat, size, row))
        return Debt(seat, None, size, optional=True, kind=DebtKind.BOMB)
    size, receiver = min(size, round.counts[seat]), None
    if row.effect is RankEffect.GIVE:
        receiver = round.next_after(seat)
        events.append(ev.SevenGive(seat, receiver, size, row))
    else:
        events.append(ev.TenDiscard(seat, size, row))
    return Debt(seat, receiver, size, optional=not round.rules.must_shed, kind=DebtKind.SHED)


def _bomb(round: AnyRound, seat: int, ranks: tuple[Rank, ...], events: list[Event]) -> AnyRound:
    """Every seat still in the round owes an answer, the bomb's own player first."""
    events.append(ev.Bombed(seat, ranks))
    debts = []
    for _ in round.holders:
        most = min(round.counts[seat], len(SUITS) * round.rules.decks * len(ranks))
        debts.append(Debt(seat, None, most, optional=True, kind=DebtKind.BOMB_ANSWER, ranks=ranks))
        seat = round.next_after(seat)
    return round.replace(debts=tuple(debts))


def _finish_play(round: AnyRound, effects: PlayEffects, events: list[Event]) -> AnyRound:
    """All that follows once every card of the move has left the hand."""
    played = round.pile[-1]
    if not round.counts[played.seat]:
        foul = foul_in(round.rules, played, round.revolution != effects.revolts)
        round = places.go_out(round, played.seat, foul, events)
        if round.over:
            return round
    return _clear_or_go_on(round, effects, events)


def _clear_or_go_on(round: AnyRound, effects: PlayEffects, events: list[Event]) -> AnyRound:
    rules, seat = round.rules, round.pile[-1].seat
    if round.pile[-1].completes:
        return _clear(round, seat, events)
    if (
        effects is NO_EFFECTS
        and rules.equal == "never"
        and not (rules.spade_three or rules.out_clears)
    ):
        return _next_turn(round, seat, _NOBODY, events)
    equal_plays = 1 if rules.equal == "never" else _equal_plays(round.pile)
    if cause := _why_cleared(round, effects, equal_plays):
        events.append(cause)
        return _clear(round, seat, events)
    skips = [effects.skip] * effects.skips
    if equal_plays > 1 and rules.equal == "skips":
        skips.append(None)
    return _next_turn(round, seat, _skip(round, seat, skips, events) if skips else _NOBODY, events)


def _equal_plays(pile: Sequence[Played]) -> int:
    """How many plays in a row, the last included, are of one rank and size."""
    top = pile[-1].shape
    return len([*takewhile(lambda played: played.shape[:2] == top[:2], reversed(pile))])


def _why_cleared(round: RoundState, effects: PlayEffects, equal_plays: int) -> Event | None:
    """The event that ends the pile at once, if the last play does that."""
    rules, pile = round.rules, round.pile
    seat, shape = pile[-1].seat, pile[-1].shape
    if effects.eight_cut:
        return ev.EightCut(seat)
    on_a_joker = rules.spade_three and len(pile) > 1 and pile[-2].shape[:2] == (Rank.JOKER, 1)
    if on_a_joker and shape == LONE_SPADE_THREE:
        return ev.SpadeThree(seat)
    if effects.clear:
        return ev.RowClear(seat, effects.clear)
    if equal_plays > 1:
        if rules.four_clears and equal_plays * shape.size >= len(SUITS):
            return ev.FourClear(seat)
        if rules.equal == "clears":
            return ev.EqualClear(seat)
    return ev.OutClear(seat) if rules.out_clears and seat in round.finished else None


def _skip(
    round: RoundState, seat: int, causes: Sequence[EffectRow | None], events: list[Event]
) -> frozenset[int]:
    """The seats that lose their turn, one for each cause. A player never skips themselves."""
    skipped: list[int] = []
    for row in causes:
        victim = _next_to_answer(round, seat, frozenset((seat, *skipped)))
        if victim is None:
            break
        skipped.append(victim)
        events.append(ev.Skipped(victim, seat, row))
    return frozenset(skipped)


def _next_turn(round: AnyRound, seat: int, passed: frozenset[int], events: list[Event]) -> AnyRound:
    player = _next_to_answer(round, seat, passed)
    last = round.pile[-1].seat if round.pile else None
    if player is not None and (player != last or round.rules.own_turn):
        return round.replace(player=player, passed=passed)
    # If all have passed on an empty pile, the turn has come round to the one who passed first.
    return _clear(round, round.next_after(seat) if last is None else last, events)


def _next_to_answer(round: RoundState, seat: int, passed: frozenset[int]) -> int | None:
    seats, step = len(round.counts), 1 if round.clockwise else -1
    for _ in round.counts:
        seat = (seat + step) % seats
        if seat not in passed and seat not in round.finished and seat not in round.locked_out:
            return seat
    return None


def _clear(round: AnyRound, winner: int, events: list[Event]) -> AnyRound:
    leader = round.next_after(winner) if winner in round.finished else winner
    events.append(ev.Cleared(leader))
    if round.eleven_back:
        events.append(ev.ElevenBackEnded(round.revolution))
    return round.replace(
        player=leader,
        pile=(),
        passed=_NOBODY,
        locked_out=_NOBODY,
        bound=NO_SUITS,
        number_locked=False,
        eleven_back=False,
    )
