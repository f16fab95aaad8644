"""The fold of an old log, from its founding entry through each deal to the results."""

import dataclasses
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from daifugo.engine.lineup import Lineup, points_for
from daifugo.phrase import Phrase
from net.api.news import News, Notice, Voided
from net.api.snapshot import Result
from net.deal.audit import audit
from net.deal.playing import false_dispute, has_been_led, with_move_for_absent
from net.deal.state import Deal, Stage
from net.protocol.deal_acts import DealAct, ProveShuffle, Reveal
from net.protocol.heritage import Heritage, Standing
from net.protocol.member_acts import AbsenceVote, OverdueVote
from net.protocol.settings import rules_of
from net.raft.entries import Chain, Elected, Entry, SignedCommand, Voters
from net.records.old import acts
from net.records.old.acts import require
from net.records.old.members import BOT_NAMES, Member, OldMembers
from net.records.old.round import OldRound, UnprovenDeal
from net.table.founding import with_milestone
from net.table.naming import NameChange
from net.table.rounds import cards_left, removal
from net.table.state import Machine, Person, Presence, Table
from net.wire.codec import Malformed
from net.wire.identity import NodeKey, Who
from net.wire.names import check_name

Scorer = NodeKey | str
"""A person's key, since they can change their name, or a bot's name."""


class _UncertifiedChain(Chain):
    def check_election(self, entry: Entry) -> None:
        if isinstance(entry.body.payload, Elected):
            raise Malformed("votes do not belong here")


class _Tally(NamedTuple):
    """The scores after one round, for a successor's to be held against."""

    scores: Mapping[Scorer, int]
    held: Counter[Scorer]
    """The part of them that was ever held for a seed. A successor may have left it out."""


class OldLog(OldMembers):
    def __init__(self, table: bytes, version: int, parent: "OldLog | None") -> None:
        """`parent` is the log before this one in the record."""
        super().__init__(version)
        self.chain = (_UncertifiedChain if version == 1 else Chain)(table)
        self.table = Table(table)
        """As version 3 would have it. Its `last_deal` is the one that was last closed or opened."""
        self._parent = parent
        self._head = b""
        self._deals = 0
        self._prepared: OldRound | None = None
        self._unsettled: dict[int, tuple[OldRound, int]] = {}
        """By number, closed deals that lack a seed, each with its place in `results`."""
        self._held = Counter[Scorer]()
        self._tallies: dict[int, _Tally] = {}
        self._last_index: dict[int, int] = {}
        """Both by the number of rounds played."""

    def take(self, entry: Entry) -> list[News]:
        """Raises `Refusal` or `Malformed` for a command that the table passed over."""
        self.news, index = [], entry.body.index
        progress, chapter = self._progress(), self._chapter()
        match entry.body.payload:
            case Voters(nodes):
                self.voters = self.electorate.union(nodes)
            case SignedCommand(signed):
                self._obey(*acts.read_command(signed), entry)
            case _:
                return []
        self.count_votes()
        self._advance(entry)
        if (dealing := self._dealing) and self._progress() != progress:
            dealing.deal = replace(dealing.deal, head=entry.hash)
            if self.version == 2 and self.round:
                self.overdue = set()
        if index == 1 or self._chapter() != chapter:
            self._head, self.overdue = entry.hash, set()
        self._last_index[self.played] = index
        self._show(index)
        return self.news

    def answered_by(self, signed: bytes) -> bytes:
        return acts.read_command(signed)[1].answers

    def change_name(self, change: NameChange) -> None:
        super().change_name(change)
        for round in filter(None, (self._dealing, *(it for it, _ in self._unsettled.values()))):
            round.deal = change.deal(round.deal)

    @property
    def _dealing(self) -> OldRound | None:
        return self.round or self._prepared

    def _progress(self) -> object:
        deal = self._dealing and self._dealing.deal
        return deal and (deal.number, deal.stage, deal.decision, len(deal.decks))

    def _chapter(self) -> object:
        return self.round and self.round.deal.number, self.settings.rules

    def _show(self, index: int) -> None:
        members = self.members.items()
        # No log says whether a script opened its table. Where people have met, newcomers knock.
        with_people = sum(it.name in self.scores for _, it in members) > 1
        table = replace(
            self.table,
            settings=replace(self.settings, attended=with_people),
            founder=self.founder,
            machines=dict.fromkeys(self.members, Machine()),
            people={Who(node): Person(it.name, it.presence, it.since) for node, it in members},
            levels=self.levels,
            started=self.started,
            over=self.over,
            deal=self.round.deal if self.round else None,
            played=self.played,
            last_order=self.last_order,
            last_seats=self.last_seats,
            scores=self.scores,
            results=self.results,
        )
        self.table = with_milestone(self.table, table, index)

    # Commands.

    def _obey(self, author: NodeKey, command: acts.OldCommand, entry: Entry) -> None:
        act, index = command.act, entry.body.index
        require(command.table == self.table.id and command.answers == self._answered_entry(act))
        require((index == 1) == isinstance(act, acts.OldFoundTable))
        if isinstance(act, acts.OldFoundTable):
            require(author == entry.host)
            self._found(author, act)
        elif isinstance(act, AbsenceVote):
            self.take_vote(author, act)
        elif isinstance(act, acts.Share | acts.StandIn):
            self._hand_over(author, act)
        elif isinstance(act, DealAct):
            self._take_seat_act(author, act)
        else:
            self.take_member_act(author, act, index)
        self.members[author].latest, self.members[author].missed_by = index, set()

    def _round_of(self, deal: int) -> OldRound | None:
        return self._unsettled[deal][0] if deal in self._unsettled else self._dealing

    def _answered_entry(self, act: acts.OldAct) -> bytes:
        if self.version == 1:
            return b""
        if isinstance(act, DealAct | acts.Share | acts.StandIn):
            if (round := self._round_of(act.deal)) is None:
                return b""
            if isinstance(act, ProveShuffle) and act.seat in round.deal.unproven:
                return round.deal.deck_heads[round.deal.shuffle_step(act.seat)]
            return round.deal.head
        if isinstance(act, OverdueVote) and self.round:
            return self.round.deal.head
        bound = acts.OldReady | acts.OldLeave | acts.OldKickVote | acts.OldFinishMatch | OverdueVote
        return self._head if isinstance(act, bound) else b""

    def _take_seat_act(self, author: NodeKey, act: acts.OldSeatAct) -> None:
        round, late = self._round_of(act.deal), act.deal in self._unsettled
        require(round and round.deal.number == act.deal and act.seat in round.deal.seats)
        assert round is not None
        own_seed = isinstance(act, Reveal) and author == round.deal.runners[act.seat]
        if not own_seed or author in self.those(Presence.BANNED):
            require(not late and author in self.seated and author == round.acting_node(act.seat))
        require(round is not self._prepared or not isinstance(act, acts.OldUnlock))
        stage = round.deal.stage
        round.take(author, act)
        if late:
            self._settle(round)
        elif round is self.round and round.deal.stage is not stage:
            self.overdue = set()

    def _hand_over(self, author: NodeKey, act: acts.Share | acts.StandIn) -> None:
        require(self.round)
        if self.round and (names := self.round.hand_over(author, act)):
            text = Phrase(
                "In round {n}, a bot on the machine of {name} played for {names}.",
                n=self.played + 1,
                name=self.members[author].name,
                names=names,
            )
            self.news.append(Notice(text))

    # The founding entry. If it is refused there is no table, so it may be left half done.

    def _found(self, founder: NodeKey, act: acts.OldFoundTable) -> None:
        check_name(act.settings.name)
        require(bool(act.parting) == bool(act.heritage and self.version == 2))
        self.settings = replace(act.settings, rules=self.exact(act.settings.rules))
        self.founder, self.voters = founder, {founder}
        if act.heritage:
            self._inherit(act.heritage, act.parting)
        self.require_free(founder, act.name)
        self.members[founder] = Member(act.name, Presence.SEATED, act.bots)
        if act.heritage:
            self._tie_to_parent(act.heritage, act.parting)
        self._note_tally()

    def _inherit(self, heritage: acts.OldHeritage, parting: acts.Parting | None) -> None:
        order, seats, scores = heritage.order, heritage.seats, dict(heritage.scores)
        require(len(set(order)) == len(order) and sorted(order) == sorted(seats))
        for name in (*order, *scores):
            check_name(name)
        for node, name in heritage.people:
            self.require_free(node, name)
            presence = Presence.BANNED if node in heritage.banned else Presence.AWAY
            self.members[node] = Member(name, presence)
        self.started, self.played, self.scores = heritage.started, heritage.played, scores
        self.last_order, self.last_seats = order, seats
        if parting:
            self.levels, names = dict(parting.levels), dict(heritage.people)
            require(self.founder not in heritage.banned and self.levels.keys() <= set(BOT_NAMES))
            require(all(names.get(node) in scores for node in heritage.banned))

    def _tie_to_parent(self, heritage: acts.OldHeritage, parting: acts.Parting | None) -> None:
        """Give the table the heritage and first milestone by which any successor is judged."""
        parent, paid = self._parent, self._pay_what_the_parent_held()
        self._show(0)
        if parting:
            index = parting.index
            self._ban_on_evidence(heritage, parting.evidence)
        elif parent and paid:
            # Version 1 vouched only for the scores, and did not say where the tables parted.
            index = parent._last_index[self.played]
            digest = [it for at, it in parent.table.milestones if at <= index][-1]
            self.table = replace(self.table, milestones=((0, digest),))
        else:
            index = len(parent.chain) + 1 if parent else 0
        standing = Standing(self.started, 0, self.played, False, False, (), (), (), ())
        self.table = replace(self.table, heritage=Heritage(heritage.ancestors, index, standing, ()))

    def _pay_what_the_parent_held(self) -> bool:
        """Returns whether the inherited scores are the parent's, but for such points."""
        claimed = self._by_scorer(self.scores)
        tally = self._parent._tallies.get(self.played) if self._parent else None
        if tally is None or tally.scores.keys() != claimed.keys():
            return False
        unpaid = Counter({it: tally.scores[it] - score for it, score in claimed.items()})
        if not all(0 <= points <= tally.held[it] for it, points in unpaid.items()):
            return False
        self._held = unpaid
        self.scores = {n: tally.scores[it] for n, it in zip(self.scores, claimed, strict=False)}
        return True

    def _ban_on_evidence(self, heritage: acts.OldHeritage, evidence: tuple[bytes, ...]) -> None:
        if evidence:
            first, second = Entry.read(evidence[0]), Entry.read(evidence[-1])
            require(len(evidence) == 1 or first.contradicts(second))
            require((first.body.table,) == heritage.ancestors[-1:] and first.host != self.founder)
            if first.host in self.members:
                self.members[first.host].presence = Presence.BANNED

    def _by_scorer(self, points: Mapping[str, int]) -> dict[Scorer, int]:
        keys: dict[str, Scorer] = {it.name: node for node, it in self.members.items()}
        return {keys.get(name, name): value for name, value in points.items()}

    def _note_tally(self) -> None:
        self._tallies[self.played] = _Tally(self._by_scorer(self.scores), self._held.copy())

    # All that follows with no further command.

    def _advance(self, entry: Entry) -> None:
        if (round := self._dealing) and round.culprits and round.deal.stage is not Stage.REVEAL:
            self._void(*self._ban(round))
        while round := self.round:
            deal, seated = round.deal, self.seated
            round.appoint_stand_ins(seated, self.those(Presence.BANNED))
            absent = round.absent_seats(seated)
            if deal.stage is Stage.REVEAL:
                if not round.ended:
                    round.deal, round.ended = replace(deal, head=entry.hash), True
                if any(seat not in absent for seat in deal.owing):
                    return
                self._end_audit(round, entry)
            elif absent and not has_been_led(deal):
                gone = self.names(dict.fromkeys(deal.runners[seat] for seat in absent))
                self._void(Phrase("{names} went away before the first card was led.", names=gone))
            elif absent and (after := with_move_for_absent(deal, absent)):
                round.deal = after
                if after.stage is not deal.stage:
                    self.overdue = set()
            else:
                return
        self._begin_next_deal()

    def _begin_next_deal(self) -> None:
        seated, start_at = self.seated, self.settings.start_at
        if not self.started and start_at and len(seated) + len(self.bots) >= start_at:
            self.started = True
            self.set_all_ready(True)
        ready = all(self.members[node].ready for node in seated)
        if self.over or not self.started or not seated or (self.version == 1 and not ready):
            self._prepared = None
            return
        players: dict[str, tuple[NodeKey, str | None]]
        players = {**{self.members[node].name: (node, None) for node in seated}, **self.bots}
        rules = rules_of(self.settings.rules)
        lineup = Lineup.draw_up(rules, list(players), self.last_order, self.last_seats)
        runners, levels = zip(*(players[name] for name in lineup.players), strict=True)
        deal = self._prepared and self._prepared.deal
        if not deal or (deal.lineup, deal.runners, deal.levels) != (lineup, runners, levels):
            self._deals += 1
            kind, guests = UnprovenDeal if self.version == 1 else Deal, (0,) * len(runners)
            deal = kind.begin(self.table.id, self._deals, lineup, runners, levels, guests)
            self._prepared = OldRound(deal, self.version)
        if ready:
            self.round, self._prepared = self._prepared, None

    def _end_audit(self, round: OldRound, entry: Entry) -> None:
        """Every seed has come that is going to."""
        deal = round.deal
        held = tuple(deal.lineup.players[seat] for seat in round.held_seats)
        if round.accuser is not None and not round.culprits and not held:
            round.culprits[deal.runners[round.accuser]] = false_dispute(deal, round.accuser).reason
        if round.culprits:
            self._void(*self._ban(round))
        elif round.objection:
            reason = Phrase(
                "{objection} It cannot be checked without {names}, who did not reveal.",
                objection=round.objection,
                names=held,
            )
            self._void(reason)
        else:
            self._close(round, held, entry)

    def _close(self, round: OldRound, held: tuple[str, ...], entry: Entry) -> None:
        deal, names = round.deal, round.deal.lineup.players
        order = tuple(names[seat] for seat in deal.round.finished)
        points = {it: points_for(deal.lineup.rules, at, len(order)) for at, it in enumerate(order)}
        self.scores = self.scores | {it: self.scores.get(it, 0) + points[it] for it in order}
        self.played, self.last_order, self.last_seats = self.played + 1, order, names
        self._held.update(self._by_scorer({name: points[name] for name in held}))
        self._note_tally()
        result = Result(self.played, order, names, points, self.scores, {}, entry.hash)
        if held:
            self._unsettled[deal.number] = round, len(self.results)
        self.results += (self._with_what_is_known(result, deal, ()),)
        self._end_deal(ready=False)

    def _settle(self, round: OldRound) -> None:
        """A seed has come late. The round stands whatever it shows, but a cheat goes."""
        place, results = self._unsettled[round.deal.number][1], list(self.results)
        blamed: tuple[str, ...] = ()
        if round.culprits:
            reason, blamed = self._ban(round)
            text = Phrase("Round {n}: {what}", n=results[place].number, what=reason)
            self.news.append(Notice(text))
        results[place] = self._with_what_is_known(results[place], round.deal, blamed)
        self.results = tuple(results)
        if not round.deal.owing:
            del self._unsettled[round.deal.number]

    def _with_what_is_known(self, result: Result, deal: Deal, blamed: tuple[str, ...]) -> Result:
        """A proven deal that lacks seeds is audited from the log alone, as in version 3."""
        self.table = replace(self.table, last_deal=replace(deal, head=result.head))
        names, proven = result.seats, self.version == 2
        found = (names[it.seat] for it in (audit(deal) if proven and deal.owing else ()))
        return dataclasses.replace(
            result,
            left=cards_left(deal, names),
            proven=proven,
            cheats=tuple(dict.fromkeys((*result.cheats, *blamed, *found))),
            unchecked=() if proven else tuple(names[seat] for seat in deal.owing),
        )

    def _ban(self, round: OldRound) -> tuple[Phrase, tuple[str, ...]]:
        culprits, round.culprits = round.culprits, {}
        for node in culprits:
            self.members[node].presence = Presence.BANNED
        return removal(round.deal, culprits, self.names(culprits))

    def _void(self, reason: Phrase, blamed: tuple[str, ...] = ()) -> None:
        self.news.append(Voided(self.played + 1, reason, blamed))
        self._prepared = None
        if self.round:
            self._end_deal(ready=True)

    def _end_deal(self, *, ready: bool) -> None:
        self.round = None
        for member in self.members.values():
            if member.kicked and member.presence is not Presence.BANNED:
                member.presence = Presence.QUIT
            member.ready, member.kicked, member.kick_votes = ready, False, set()
