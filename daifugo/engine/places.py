"""The finishing order. Seats fill it from the top, and bankrupt or fouled ones from the bottom."""

from collections.abc import Iterable

from daifugo.engine.events import Bankrupted, Event, Foul, Fouled, Overthrown, WentOut
from daifugo.engine.round_state import AnyRound, RoundState


def go_out(round: AnyRound, seat: int, foul: Foul | None, events: list[Event]) -> AnyRound:
    """Place a seat whose hand is empty, and end the round if that settles every place."""
    rules, rich, top = round.rules, round.rich, _top_places(round)
    if foul:
        events.append(Fouled(seat, foul, len(round.counts) - 1 - len(round.fouled)))
        round = _placed(round.replace(fouled=(seat, *round.fouled)), top)
    else:
        events.append(WentOut(seat, len(top)))
        if rules.gekokujo and not top and round.last_order[-1:] == (seat,):
            events.append(Overthrown(seat))
            return _ended(round, (s for s in reversed(round.last_order) if s not in round.fouled))
        if rules.bankruptcy and not top and rich is not None and rich not in (seat, *round.fouled):
            events.append(Bankrupted(rich, by=seat))
            round = round.replace(bankrupt=rich)
        round = _placed(round, (*top, seat))
    return close(round) if len(round.counts) - len(round.finished) < 2 else round


def close(round: AnyRound) -> AnyRound:
    """End the round, placing whoever is still in it by fewest cards and then by seat."""
    rest = sorted(round.holders, key=round.counts.__getitem__)
    return _ended(round, (*_top_places(round), *rest))


def _ended(round: AnyRound, top: Iterable[int]) -> AnyRound:
    return _placed(round, tuple(top)).replace(player=None, debts=(), lead_card=None, must_play=None)


def _bottom_places(round: RoundState) -> tuple[int, ...]:
    return round.fouled if round.bankrupt is None else (round.bankrupt, *round.fouled)


def _top_places(round: RoundState) -> tuple[int, ...]:
    return round.finished[: len(round.finished) - len(_bottom_places(round))]


def _placed(round: AnyRound, top: tuple[int, ...]) -> AnyRound:
    return round.replace(finished=top + _bottom_places(round))
