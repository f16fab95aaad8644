"""Who is at the table, the scores, and the deal in progress.

A *machine* has a key and a vote, and is what fails. A *person* has a name, a seat and a score, and
belongs to one machine. A machine is at the table for as long as its owner is, seated or watching.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from functools import cached_property
from typing import Any, NamedTuple, Self

from msgspec import Struct, field
from msgspec.structs import replace

from daifugo.engine.lineup import Lineup
from daifugo.rules.ruleset import Rules
from net.api.snapshot import Result
from net.deal.state import Deal
from net.protocol.heritage import Heritage
from net.protocol.member_acts import OWN_BOT, BotLevel
from net.protocol.settings import Level, Settings, rules_of
from net.wire.identity import NodeKey, Who

BOT_NAMES = (
    *("Bot Aki", "Bot Momo", "Bot Otso", "Bot Hana", "Bot Sisu", "Bot Yuki"),
    *("Bot Taro", "Bot Ilma", "Bot Riku", "Bot Nao", "Bot Pyry"),
)
UNFOUNDED = Settings("", ())


class Presence(Enum):
    SEATED = auto()
    WATCHING = auto()
    AWAY = auto()
    """The table has gone on without them. Someone who typed `away` is still seated."""
    QUIT = auto()
    BANNED = auto()
    KICKED = auto()


class Machine(Struct, frozen=True):
    serial: int = 0
    """What its next numbered act must carry."""
    latest: int = 0
    """The log index of its latest command."""
    admitted: bool = False
    """It comes back without knocking."""
    missed_by: frozenset[NodeKey] = frozenset()
    """Who has voted it away since its latest command."""
    stalled_at: bytes = b""
    """The head of the deal that was waiting for it when it was last voted out."""
    kicked_at: int = 0
    """The index of the entry that last removed it by a kick. It may read the log that far."""
    bots: tuple[BotLevel, ...] = ()
    """The levels of the bots that it brought."""
    bots_allowed: bool = False


class Person(Struct, frozen=True):
    """Someone who is at the table, or has been. Their name and score wait for them."""

    name: str
    presence: Presence
    since: int = 0
    """The log index at which they sat down, or joined the queue."""
    queued: bool = False
    standing_up: bool = False
    """They give their seat up when the deal ends."""
    ready: bool = False
    idle: bool = False
    """Their machine had to say `ready` for them, and they have done nothing since."""
    stepped_away: bool = False
    kick_votes: frozenset[Who] = frozenset()
    kicked: bool = False
    """The vote has carried. Their own machine plays their hand out, and then they are removed.
    An owner watches instead, for as long as their machine has guests at the table."""

    @property
    def present(self) -> bool:
        return self.presence in (Presence.SEATED, Presence.WATCHING)

    @property
    def wants_to_play(self) -> bool:
        return self.queued or (self.presence is Presence.SEATED and not self.standing_up)


class BotSeat(NamedTuple):
    runner: NodeKey
    level: str
    brought: bool
    """Its runner brought it. The other bots are the table's."""


class Table(Struct, frozen=True, dict=True):
    id: bytes
    settings: Settings = UNFOUNDED
    founder: NodeKey = b""
    heritage: Heritage | None = None
    milestones: tuple[tuple[int, bytes], ...] = ()
    """By log index, the digest of what a successor would inherit, each time that it changed."""
    head: bytes = b""
    """The hash of the entry that last began or ended a deal or a game, or changed the rules."""
    machines: Mapping[NodeKey, Machine] = field(default_factory=dict)
    people: Mapping[Who, Person] = field(default_factory=dict)
    admitted: tuple[NodeKey, ...] = ()
    """Machines that were let in, and have yet to join."""
    voters: frozenset[NodeKey] = frozenset()
    """The log's voters, and any playing machine that a host has struck from them without cause."""
    levels: Mapping[str, Level] = field(default_factory=dict)
    """By name, the bots that the steward has given a level of their own."""
    started: bool = False
    called: bool = False
    """Some person has asked for the next deal themselves. A table of absentees waits for that."""
    last_round: bool = False
    """The steward has asked to finish."""
    over: bool = False
    ended_at: int = 0
    """The log index at which the match last came to its end."""
    deals: int = 0
    deal: Deal | None = None
    prepared: Deal | None = None
    """The next deal, made as far as its locks while people read the results."""
    last_deal: Deal | None = None
    """The deal of the last result. It takes seeds until another round closes."""
    overdue: frozenset[tuple[NodeKey, NodeKey]] = frozenset()
    """Votes, as (voter, node), about the step that the table waits for."""
    game: int = 0
    """How many rematches have begun. The count of rounds, the order and the scores are of one."""
    played: int = 0
    last_order: tuple[str, ...] = ()
    last_seats: tuple[str, ...] = ()
    scores: Mapping[str, int] = field(default_factory=dict)
    results: tuple[Result, ...] = ()
    """Of every game at this table."""
    had_company: bool = False
    """Two people or more played the first round that closed at this table."""

    @property
    def founded(self) -> bool:
        return self.settings is not UNFOUNDED

    @property
    def winners(self) -> tuple[str, ...]:
        best = max(self.scores.values(), default=0)
        return tuple(name for name, score in self.scores.items() if score == best)

    @property
    def game_results(self) -> tuple[Result, ...]:
        """Those of the game that is being played, or has just ended."""
        return self.results[bisect_left(self.results, self.game, key=lambda it: it.game) :]

    @property
    def rules(self) -> Rules:
        return rules_of(self.settings.rules)

    @property
    def dealing(self) -> Deal | None:
        """The deal that seats are working on, in play or prepared."""
        return self.deal or self.prepared

    # People.

    @cached_property
    def seated(self) -> tuple[Who, ...]:
        """The people who are here to play: the founder, then by how long they have sat."""
        seated = [who for who, it in self.people.items() if it.presence is Presence.SEATED]
        founder = Who(self.founder)
        return tuple(sorted(seated, key=lambda who: (who != founder, self.people[who].since)))

    @property
    def seat_holders(self) -> tuple[Who, ...]:
        """The seated, and those who are away but have a hand to come back to."""
        return tuple(dict.fromkeys((*self.seated, *(self.deal.people if self.deal else ()))))

    @property
    def queue(self) -> list[Who]:
        queued = [who for who, it in self.people.items() if it.queued and it.present]
        return sorted(queued, key=lambda who: self.people[who].since)

    @cached_property
    def stewards(self) -> tuple[Who, ...]:
        """Who may act as the steward: the first in rank who is not idle, and any idle before them.

        The founder ranks first even when watching, as at a laptop that only shows the table.
        """
        ranked = dict.fromkeys((Who(self.founder), *self.seated))
        able = [who for who in ranked if self.is_present(who) and not self.people[who].kicked]
        for place, who in enumerate(able):
            if not (self.people[who].idle or self.people[who].stepped_away):
                return tuple(able[: place + 1])
        return tuple(able[:1])

    @property
    def steward(self) -> Who | None:
        return self.stewards[-1] if self.stewards else None

    def has_a_say(self, who: Who) -> bool:
        return who in self.seated or who in self.stewards

    def presence(self, who: Who) -> Presence | None:
        return person.presence if (person := self.people.get(who)) else None

    def is_present(self, who: Who) -> bool:
        return who in self.people and self.people[who].present

    def people_of(self, node: NodeKey) -> list[Who]:
        return [who for who in self.people if who.node == node]

    def names(self, people: Iterable[Who]) -> tuple[str, ...]:
        return tuple(self.people[who].name for who in people if who in self.people)

    # Machines.

    def status(self, node: NodeKey) -> Presence | None:
        return self.presence(Who(node))

    def owners(self, nodes: Iterable[NodeKey]) -> tuple[str, ...]:
        """What to call these machines."""
        return self.names(map(Who, nodes))

    @cached_property
    def playing(self) -> tuple[NodeKey, ...]:
        """The machines that should vote: those with someone seated, or with seats in the deal."""
        runners = (it for it in (self.deal.nodes if self.deal else ()) if self.is_present(Who(it)))
        return tuple(dict.fromkeys((*(who.node for who in self.seated), *runners)))

    @property
    def electorate(self) -> frozenset[NodeKey]:
        """Whose word counts on who is away."""
        return self.voters.intersection(self.playing)

    @cached_property
    def expected(self) -> frozenset[NodeKey]:
        """All that are here or may be back. Those that are away may be at a successor by now."""
        here = (Presence.SEATED, Presence.WATCHING, Presence.AWAY)
        return frozenset(node for node in self.machines if self.status(node) in here)

    def is_last_voter(self, node: NodeKey) -> bool:
        """Whether this machine would keep the match on quitting, instead of leaving it.

        One that is playing but is not yet a voter may never have heard that it sat down.
        """
        return (node in self.playing or node in self.voters) and self.electorate <= {node}

    @property
    def is_open(self) -> bool:
        """Whether a newcomer comes in without knocking."""
        return not (self.settings.private or (self.settings.attended and self.started))

    def lets_in(self, node: NodeKey) -> bool:
        """Whether the machine may read the log and ask for a seat."""
        status = self.status(node)
        if status is Presence.BANNED or not self.founded:
            return False
        if node in self.admitted or (status is not None and self.machines[node].admitted):
            return True
        return self.is_open and status is not Presence.KICKED

    def must_wait_to_rejoin(self, who: Who) -> bool:
        """Someone voted out could otherwise sit down at once, and hold the same step up again."""
        if self.deal is None or who not in self.people or self.is_present(who):
            return False
        played_out = self.people[who].kicked and who in self.deal.people
        return played_out or self.machines[who.node].stalled_at == self.deal.head

    # What the table waits for.

    @property
    def awaited_people(self) -> list[Who]:
        """Those whose move or `ready` the table waits for."""
        if (deal := self.deal) is None:
            return [who for who in self.seated if not self.people[who].ready]
        who = None if deal.in_turn is None else deal.person(deal.in_turn)
        return [who] if who else []

    def awaits(self, node: NodeKey) -> bool:
        """Whether the deal cannot go on without this machine's step or move."""
        if (deal := self.deal) is None:
            return False
        seats = deal.owing if deal.in_turn is None else [deal.in_turn]
        return any(deal.runners[seat] == node for seat in seats)

    def is_timed(self, who: Who | None) -> bool:
        """Whether a machine must act for this person in time. None stands for a bot."""
        if who is None or self.settings.turn_timer:
            return True
        person = self.people[who]
        return person.stepped_away or person.kicked or not person.present

    def may_be_overdue(self, node: NodeKey) -> bool:
        """A person with no timer may think for ever, and their machine is not to blame."""
        if (deal := self.deal) is None:
            late = (who for who in self.awaited_people if who.node == node)
            return self.started and not self.over and any(map(self.is_timed, late))
        thinking = deal.in_turn is not None and not self.is_timed(deal.person(deal.in_turn))
        return not thinking and self.awaits(node)

    # The next deal.

    @cached_property
    def bots(self) -> Mapping[str, BotSeat]:
        """The bots of the next deal, by name. Only a table that has started is filled up."""
        return {
            name: bot
            if bot.level == OWN_BOT
            else bot._replace(level=self.levels.get(name, bot.level))
            for name, bot in zip(BOT_NAMES, self.bot_seats(), strict=False)
        }

    def bot_seats(self) -> list[BotSeat]:
        """A machine that runs all seats but one knows that one too, so the bots are spread out."""
        load = Counter(who.node for who in self.seated)
        room = self.rules.max_players - len(self.seated) if load else 0
        brought = [
            BotSeat(node, level, True)
            for node in load
            for level in self.machines[node].bots
            if self.machines[node].bots_allowed
        ][:room]
        load.update(bot.runner for bot in brought)
        needed = self.rules.min_players - load.total() if self.started else 0
        added: list[BotSeat] = []

        def add_bot() -> None:
            added.append(BotSeat(min(load, key=load.__getitem__), self.settings.level, False))
            load[added[-1].runner] += 1

        for _ in range(min(max(self.settings.bots, needed), room - len(brought))):
            add_bot()
        # Of three machines, each lacks two hands anyway. Of two, each must run two seats.
        if self.started and len(load) == 2 and (brought or added) and min(load.values()) == 1:
            if len(brought) + len(added) == room:
                brought.pop()
            add_bot()
        return brought + added

    @cached_property
    def next_deal(self) -> Deal:
        """The deal that would begin now. Someone must be seated."""
        players = {self.people[who].name: who for who in self.seated}
        players |= {name: Who(bot.runner) for name, bot in self.bots.items()}
        lineup = Lineup.draw_up(self.rules, list(players), self.last_order, self.last_seats)
        runners, guests = zip(*(players[name] for name in lineup.players), strict=True)
        levels = tuple(self.bots[it].level if it in self.bots else None for it in lineup.players)
        return Deal.begin(self.id, self.deals + 1, lineup, runners, levels, guests)

    @property
    def dealer_node(self) -> NodeKey | None:
        """The machine that should host: the dealer's, who after the first round is the Poor Man."""
        if self.over or not self.seated:
            return None
        deal = self.dealing or self.next_deal
        return deal.runners[deal.lineup.dealer]

    # Changed copies.

    def with_machine(self, node: NodeKey, **changes: Any) -> Self:
        machine = replace(self.machines.get(node, Machine()), **changes)
        return replace(self, machines={**self.machines, node: machine})

    def with_person(self, who: Who, **changes: Any) -> Self:
        return replace(self, people={**self.people, who: replace(self.people[who], **changes)})

    def with_all_ready(self, ready: bool) -> Self:
        people = {who: replace(it, ready=ready) for who, it in self.people.items()}
        return replace(self, people=people, called=ready)

    def without_machine(self, node: NodeKey, presence: Presence) -> Self:
        """Its guests did not choose to go, so they are away, and come back with it."""
        table = self.with_person(Who(node), presence=presence, queued=False)
        for who in self.people_of(node):
            if who.guest and self.is_present(who):
                table = table.with_person(who, presence=Presence.AWAY, queued=False)
        return table
