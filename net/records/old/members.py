"""Who was at an old table, and what their own acts did to it. A machine had one person."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, field
from itertools import cycle

from msgspec.structs import replace

from daifugo.rules.sheets import exact_sheet, read_exact_sheet
from net.api.news import News, Renamed
from net.api.snapshot import Result
from net.deal.state import Stage
from net.protocol.member_acts import OWN_BOT, AbsenceVote, AwayVote, BotLevel
from net.protocol.settings import Level, RuleSheet, rules_of
from net.records.old import acts
from net.records.old.acts import require
from net.records.old.round import OldRound
from net.table.naming import NameChange
from net.table.state import UNFOUNDED, Presence
from net.wire.identity import NodeKey
from net.wire.names import check_name, folded

BOT_NAMES = ("Bot Aki", "Bot Momo", "Bot Otso", "Bot Hana", "Bot Sisu", "Bot Yuki")
_SEATS, _SPECTATORS = 7, 16
_REMEMBERED = 32
"""How many keys version 2 kept of those admitted, and of those who left with no score."""


@dataclass
class Member:
    """The fields mean what they do in `Machine` and `Person`. A kick barred nobody for good."""

    name: str
    presence: Presence
    bots: tuple[BotLevel, ...] = ()
    since: int = 0
    serial: int = 0
    latest: int = 0
    ready: bool = False
    missed_by: set[NodeKey] = field(default_factory=set)
    stalled_at: bytes = b""
    stepped_away: bool = False
    kick_votes: set[NodeKey] = field(default_factory=set)
    kicked: bool = False

    @property
    def present(self) -> bool:
        return self.presence in (Presence.SEATED, Presence.WATCHING)


class OldMembers:
    """The fields mean what they do in `Table`. A method that raises has changed nothing."""

    def __init__(self, version: int) -> None:
        self.version = version
        self.settings = UNFOUNDED
        self.founder = b""
        self.members: dict[NodeKey, Member] = {}
        self.admitted: list[NodeKey] = []
        self.voters: set[NodeKey] = set()
        self.overdue: set[tuple[NodeKey, NodeKey]] = set()
        self.levels: dict[str, Level] = {}
        self.started = self.last_round = False
        self.round: OldRound | None = None
        self.played = 0
        self.last_order: tuple[str, ...] = ()
        self.last_seats: tuple[str, ...] = ()
        self.scores: dict[str, int] = {}
        self.results: tuple[Result, ...] = ()
        self.news: list[News] = []

    @property
    def over(self) -> bool:
        rounds = self.settings.rounds
        return (self.last_round and not self.round) or bool(rounds and self.played >= rounds)

    @property
    def seated(self) -> list[NodeKey]:
        nodes = self.those(Presence.SEATED)
        return sorted(nodes, key=lambda node: (node != self.founder, self.members[node].since))

    @property
    def electorate(self) -> set[NodeKey]:
        return self.voters.intersection(self.seated)

    @property
    def seat_holders(self) -> set[NodeKey]:
        return {*self.seated, *(self.round.deal.runners if self.round else ())}

    @property
    def bots(self) -> dict[str, tuple[NodeKey, str]]:
        """The bots of the next deal, by name, each with its machine and level."""
        seated = self.seated
        bots = [(node, level) for node in seated for level in self.members[node].bots]
        needed = rules_of(self.settings.rules).min_players - len(seated) - len(bots)
        added = range(max(self.settings.bots, needed if self.started else 0))
        bots += [(node, self.settings.level) for _, node in zip(added, cycle(seated))]
        return {
            name: (node, level if level == OWN_BOT else self.levels.get(name, level))
            for name, (node, level) in zip(BOT_NAMES[: _SEATS - len(seated)], bots, strict=False)
        }

    def those(self, presence: Presence) -> list[NodeKey]:
        return [node for node, member in self.members.items() if member.presence is presence]

    def names(self, nodes: Iterable[NodeKey]) -> tuple[str, ...]:
        return tuple(self.members[node].name for node in nodes)

    def set_all_ready(self, ready: bool) -> None:
        for member in self.members.values():
            member.ready = ready

    def exact(self, sheet: RuleSheet) -> RuleSheet:
        """As version 3 spells the rules; version 1 listed them all. Raises `RulesError`."""
        return exact_sheet(rules_of(sheet) if self.version == 1 else read_exact_sheet(sheet))

    def require_free(self, node: NodeKey, name: str) -> None:
        holders = self.seat_holders
        taken = [
            it.name
            for other, it in self.members.items()
            if other != node and (it.present or other in holders or it.name in self.scores)
        ]
        require(folded(check_name(name)) not in map(folded, (*taken, *BOT_NAMES)))

    # A person's own acts.

    def take_member_act(self, node: NodeKey, act: acts.OldMemberAct, index: int) -> None:
        member = self.members.get(node) or Member("", Presence.QUIT)
        require(act.serial == member.serial and not self.over)
        require(self.version == 2 or not isinstance(act, acts.ADDED_IN_VERSION_2))
        require(member.present or isinstance(act, acts.OldJoin))
        require(
            node in self.seated or isinstance(act, acts.OldJoin | acts.OldLeave | acts.OldSetName)
        )
        match act:
            case acts.OldJoin():
                self._join(node, member, act, index)
            case acts.OldLeave():
                require(node not in self.seated or self.electorate - {node})
                member.presence = Presence.QUIT
            case acts.OldSetName(name=name):
                self._rename(node, member, name)
            case acts.OldReady(played=played):
                require(not self.round and played == self.played and not member.ready)
                if not self.started:
                    self.set_all_ready(True)
                member.ready = self.started = True
            case acts.OldAdmit(node=newcomer):
                require(not self._lets_in(newcomer))
                self.admitted.append(newcomer)
                if self.version == 2:
                    del self.admitted[:-_REMEMBERED]
            case acts.OldSetSteppedAway(away=away):
                require(away != member.stepped_away)
                member.stepped_away = away
            case acts.OldKickVote(node=target):
                self._vote_to_kick(node, target)
            case _:
                require(node == self.seated[0] and not member.kicked)
                self._take_steward_act(act)
        member.serial += 1

    def _lets_in(self, node: NodeKey) -> bool:
        if node in self.members:
            return self.members[node].presence is not Presence.BANNED
        return not self.settings.private or node in self.admitted

    def _join(self, node: NodeKey, member: Member, act: acts.OldJoin, index: int) -> None:
        require(self._lets_in(node))
        if member.presence is Presence.SEATED or (member.present and act.watch):
            require(member.missed_by)
            return
        if self.version == 2 and self.round and not member.present:
            require(not member.kicked and member.stalled_at != self.round.deal.head)
        self.require_free(node, name := member.name or act.name)
        if node in self.seat_holders:
            member.presence = Presence.SEATED
        elif act.watch:
            require(len(self.those(Presence.WATCHING)) < _SPECTATORS)
            member.presence = Presence.WATCHING
        else:
            require(len(self.seat_holders) < _SEATS)
            member.presence, member.since, member.ready = Presence.SEATED, index, False
        self._give_name(member, name)
        member.bots, self.members[node] = act.bots, member
        if self.version == 2:
            self._forget_oldest_visitors()

    def _forget_oldest_visitors(self) -> None:
        needed = {self.founder, *self.seat_holders, *self.voters}
        visitors = [
            node
            for node, it in self.members.items()
            if not (it.present or node in needed or it.name in self.scores)
        ]
        for node in sorted(visitors, key=lambda it: self.members[it].latest)[:-_REMEMBERED]:
            del self.members[node]

    def _give_name(self, member: Member, name: str) -> None:
        for namesake in self.members.values():
            if folded(namesake.name) == folded(name):
                namesake.name = ""
        member.name = name

    def _rename(self, node: NodeKey, member: Member, new: str) -> None:
        require(new != member.name and new not in self.scores and new not in self.last_order)
        self.require_free(node, new)
        self.news.append(Renamed(member.name, new))
        self.change_name(NameChange({member.name: new}))
        self._give_name(member, new)

    def change_name(self, change: NameChange) -> None:
        self.last_order = change.names(self.last_order)
        self.last_seats = change.names(self.last_seats)
        self.results = tuple(map(change.result, self.results))
        self.scores = change.keys(self.scores)

    def _vote_to_kick(self, voter: NodeKey, node: NodeKey) -> None:
        others = {it for it in self.seated if it != node and not self.members[it].kicked}
        require(node in self.members and voter in others)
        target = self.members[node]
        require(target.present and not target.kicked and voter not in target.kick_votes)
        require(len(others) > 1 or node not in self.seated)
        target.kick_votes = others & {*target.kick_votes, voter}
        if 2 * len(target.kick_votes) > len(others):
            target.kick_votes = set()
            if self.round and node in self.round.deal.runners:
                target.kicked = True
            else:
                target.presence = Presence.QUIT

    def _take_steward_act(self, act: acts.OldStewardAct) -> None:
        require(not self.round or isinstance(act, acts.OldSetTurnTimer | acts.OldFinishMatch))
        match act:
            case acts.OldSetBots(bots=bots):
                self.settings = replace(self.settings, bots=bots)
            case acts.OldSetRules(rules=sheet):
                self.settings = replace(self.settings, rules=self.exact(sheet))
                self.set_all_ready(False)
            case acts.OldSetLevel(bot=bot, level=level):
                require(bot in self.bots and self.bots[bot][1] != OWN_BOT)
                self.levels = {**self.levels, bot: level}
            case acts.OldSetTurnTimer(seconds=seconds):
                self.settings = replace(self.settings, turn_timer=seconds)
            case acts.OldFinishMatch():
                require(not self.last_round)
                self.last_round = True

    # Votes on who is away.

    def take_vote(self, voter: NodeKey, act: AbsenceVote) -> None:
        require(voter in self.electorate and voter != act.node and act.node in self.members)
        member, deal = self.members[act.node], self.round and self.round.deal
        require(member.present)
        if isinstance(act, AwayVote):
            require(act.latest == member.latest and voter not in member.missed_by)
            member.missed_by.add(voter)
            return
        require((act.deal, act.stage) == ((deal.number, deal.stage) if deal else (0, "ready")))
        require((voter, act.node) not in self.overdue and self._may_be_overdue(act.node))
        self.overdue.add((voter, act.node))

    def count_votes(self) -> None:
        """One machine's going can tip the count on another, so this goes round again."""
        while gone := next(filter(self._is_voted_out, self.members), None):
            member, round = self.members[gone], self.round
            awaited = round and (round.awaits(gone) or round.deal.stage is Stage.REVEAL)
            member.stalled_at = round.deal.head if round and awaited else b""
            member.presence = Presence.AWAY if gone in self.seated else Presence.QUIT
            member.missed_by = set()
            self.overdue = {vote for vote in self.overdue if vote[1] != gone}

    def _is_voted_out(self, node: NodeKey) -> bool:
        member = self.members[node]
        if not (member.present and (member.missed_by or self.overdue)):
            return False
        others = self.electorate - {node}

        def carried(votes: Set[NodeKey]) -> bool:
            return 2 * len(others & votes) > len(others)

        one_of_two = len(others) == 1 and node in self.electorate
        late = {voter for voter, target in self.overdue if target == node}
        silent = carried(member.missed_by) and not one_of_two
        return silent or (carried(late) and self._may_be_overdue(node))

    def _may_be_overdue(self, node: NodeKey) -> bool:
        member, timer = self.members[node], self.settings.turn_timer
        if self.round is None:
            timed = self.version == 2 and bool(timer or member.stepped_away)
            waiting = self.started and not self.over and node in self.seated and not member.ready
            return timed and waiting
        deal = self.round.deal
        if deal.stage is Stage.PLAY:
            player = self.members[deal.runners[turn := deal.round.turn or 0]]
            by_bot = deal.levels[turn] or player.stepped_away or player.kicked or not player.present
            if self.version == 1 or not (by_bot or timer):
                return False
        # At the reveal, a voter could also hold up the others by not confirming the round's end.
        return self.round.awaits(node) or (deal.stage is Stage.REVEAL and node in self.electorate)
