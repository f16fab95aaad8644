"""What a batch of news means to one person: lines for the log, banners and bells."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cli.client.wording.events import banner
from cli.client.wording.line import Line, Tone
from cli.client.wording.news import narrate
from cli.client.wording.people import exposure, who_sits, whose_bot
from daifugo.engine.events import Passed, Played, Revolted
from daifugo.phrase import Phrase
from net.api import news as told
from net.api.news import News
from net.api.snapshot import Phase, Snapshot

MOST_MOVES_AT_ONCE = 7
"""A batch with more moves than this means that the node is catching up."""
LAST_PLAY = 2.5
"""Seconds for which a round's last play stays up before its results."""


@dataclass(frozen=True, slots=True)
class Banner:
    text: Phrase
    headline: Phrase | None = None
    alarming: bool = False


@dataclass(frozen=True, slots=True)
class Heard:
    lines: tuple[Line, ...]
    banners: tuple[Banner, ...]
    new_deal: bool
    """Banners from before this batch are out of date."""
    nudged: bool
    noticed: tuple[Line, ...] = ()
    """Those of the lines that come from a change in the snapshot, and not from news."""
    last_play: Snapshot | None = None
    """The table as the round's last move left it. The session goes straight on to the results."""
    calls_a_guest: bool = False
    """The turn has come to a sleeping phone, which cannot ring for itself."""
    turn_came: bool = False
    """This person has a new move to make, and must make it themselves."""
    timed_out: bool = False
    """The turn timer has moved for this person."""

    @property
    def bell(self) -> bool:
        """A chance to complete rings none, since the whole room would hear who has it."""
        return self.nudged or self.turn_came or self.calls_a_guest


def heard_from(news: Sequence[News], before: Snapshot, now: Snapshot) -> Heard:
    me, noticed = now.me, tuple(_noticed(before, now))
    catching_up = before.phase is Phase.ARRIVING or _moves_in(news) > MOST_MOVES_AT_ONCE
    lines: list[Line] = []
    banners: list[Banner] = []
    for item in news:
        if isinstance(item, told.Dealt | told.RematchBegan):
            banners.clear()
        for line in narrate(item, me):
            lines.append(line)
            if not catching_up and (shown := _banner_for(item, line)):
                banners.append(shown)
    sleeper = _sleeper_in_turn(now)
    if calls := sleeper not in (None, _sleeper_in_turn(before)):
        call = Phrase("{name}, it is your turn. Wake your phone!", name=sleeper)
        noticed += (Line(call, Tone.MOMENT),)
        banners.append(Banner(call))
    return Heard(
        (*lines, *noticed),
        tuple(banners),
        new_deal=any(isinstance(item, told.Dealt | told.RematchBegan) for item in news),
        nudged=any(isinstance(item, told.Nudged) and item.name == me for item in news),
        noticed=noticed,
        last_play=None if catching_up else _at_the_last_play(news, before),
        calls_a_guest=calls,
    )


def _at_the_last_play(news: Sequence[News], before: Snapshot) -> Snapshot | None:
    happened = [item for item in news if isinstance(item, told.Happened)]
    if before.round is None or not happened or not (round := happened[-1].round).over:
        return None
    history, view = (*before.history, *(item.event for item in happened)), before.view
    if view is not None:
        hands = (item.cards for item in reversed(news) if isinstance(item, told.HandChanged))
        hand = next(hands, view.hand) if round.counts[view.seat] else ()
        view = replace(view, round=round, history=history, hand=hand)
    at_rest = replace(before, decision=None, chance=None, turn_ends=None, wait=None)
    return replace(at_rest, round=round, history=history, view=view)


def _sleeper_in_turn(snapshot: Snapshot) -> str | None:
    """One of this person's own guests, if the table waits for them and their phone is silent."""
    if snapshot.round is None or snapshot.round.turn is None:
        return None
    player = snapshot.players[snapshot.round.turn]
    awaited = not (player.bot or player.away or player.stepped_away)
    return player.name if awaited and player.owner == snapshot.me and not player.linked else None


def _noticed(before: Snapshot, now: Snapshot) -> Iterator[Line]:
    settled = before.phase is now.phase and now.phase in (Phase.LOBBY, Phase.RESULTS, Phase.OVER)
    if settled and _bots(before) != _bots(now):
        yield Line(who_sits(now))
    if now.round and not before.round:  # A small window has no other place to say it.
        yield from (Line(whose_bot(it, now.me)) for it in now.players if it.bot and it.owner)
    if (mine := (now.me, "bots")) in now.knocking and mine not in before.knocking:
        yield Line(Phrase("Your bots sit down when {name} agrees.", name=now.steward))
    if now.exposed_to != before.exposed_to and (warning := exposure(now)):
        yield Line(warning, Tone.WARNING)


def _bots(snapshot: Snapshot) -> set[tuple[str, str | None]]:
    return {(player.name, player.owner) for player in snapshot.players if player.bot}


def _moves_in(news: Sequence[News]) -> int:
    events = (item.event for item in news if isinstance(item, told.Happened))
    return sum(isinstance(event, Played | Passed) for event in events)


def _banner_for(news: News, line: Line) -> Banner | None:
    match news:
        case told.Voided():
            return Banner(line.text, alarming=True)
        case told.Happened(event=event) if line.tone is Tone.MOMENT:
            return Banner(line.text, banner(event), isinstance(event, Revolted))
        case told.RulesChanged():
            return None
    return Banner(line.text) if line.tone is Tone.MOMENT else None
