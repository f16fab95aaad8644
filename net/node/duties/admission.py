"""The door, from both sides: turning peers away and showing who knocks; being turned away."""

from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.api.news import Knocked
from net.api.snapshot import Request
from net.node.duties.departure import LEAVE_WITHIN
from net.node.effects import Effects
from net.node.replication.situation import Situation
from net.protocol.member_acts import Admit, AllowBots
from net.protocol.messages import Denied, Knock
from net.table.state import Presence, Table
from net.wire.codec import Malformed
from net.wire.identity import NodeKey, Who
from net.wire.names import appearance, check_visible_name

KNOCK_AFTER = 5.0
"""A node that was at the table takes this long to learn if it was kicked, before it knocks."""


class Admission:
    def __init__(self) -> None:
        self._turned_away: set[NodeKey] = set()
        self._knocks: dict[NodeKey, Request] = {}
        self._denied_at: dict[NodeKey, float] = {}
        """When each peer said that this node is not let in."""
        self._knocked_at: set[NodeKey] = set()
        self._banned_by: set[NodeKey] = set()

    def link_down(self, peer: NodeKey) -> None:
        self._turned_away.discard(peer)
        self._knocked_at.discard(peer)
        self._knocks.pop(peer, None)
        self._denied_at.pop(peer, None)

    # From the inside.

    def turn_away(self, at: Situation, step_since: float, effects: Effects) -> None:
        table = at.table
        # A cheat is heard for as long as it may be needed to commit its own removal.
        needed = table.voters if at.now < step_since + LEAVE_WITHIN else frozenset()
        for peer in at.links if table.founded else ():
            banned = table.status(peer) is Presence.BANNED
            if table.lets_in(peer):
                self._turned_away.discard(peer)
                self._knocks.pop(peer, None)
            elif peer not in self._turned_away and not (banned and peer in needed):
                self._turned_away.add(peer)
                effects.sends.append((peer, Denied(banned)))
                if banned:
                    effects.drops.append(peer)

    def hear_knock(self, peer: NodeKey, knock: Knock, effects: Effects) -> None:
        """Raises `Malformed`."""
        try:
            request = Request(check_visible_name(knock.name), "watch" if knock.watch else "sit")
        except Refusal:
            raise Malformed("that is no name") from None
        if peer in self._turned_away and peer not in self._knocks:
            self._knocks[peer] = request
            effects.tell(Knocked(request))

    def requests(self, table: Table, who: Who) -> tuple[Request, ...]:
        """Those that this person may grant, and their own for their bots."""
        knocks = self._knocks.values() if table.has_a_say(who) else ()
        waiting = (it for it in _with_waiting_bots(table) if who in (Who(it), *table.stewards))
        bringers = table.owners(waiting)
        return (*knocks, *(Request(name, "bots") for name in bringers))

    def grant(self, table: Table, name: str) -> Admit | AllowBots:
        """Raises `Refusal`."""
        wanted = appearance(name)
        named = [peer for peer, it in self._knocks.items() if appearance(it.name) == wanted]
        for node in _with_waiting_bots(table):
            # A stranger must not get in by knocking with the name of a player who brought bots.
            if appearance(table.people[Who(node)].name) == wanted:
                return AllowBots(0, 0, node)
        if not named:
            raise Refusal(Phrase("Nobody called {name} is asking to come in.", name=name))
        if len(named) > 1:
            raise Refusal(
                Phrase("Two people ask as {name}. Have your friend use another name.", name=name)
            )
        return Admit(0, 0, named[0])

    # From the outside.

    def hear_denial(self, at: Situation, peer: NodeKey, message: Denied) -> None:
        self._denied_at[peer] = at.now
        self._knocked_at.discard(peer)
        if message.banned and (peer in at.voters or not (at.has_log or self._banned_by)):
            self._banned_by.add(peer)

    def knock(self, at: Situation, knock: Knock, was_here: bool, effects: Effects) -> None:
        if at.current and at.table.is_present(Who(at.me)):
            self._denied_at = {
                k: it for k, it in self._denied_at.items() if at.now < it + KNOCK_AFTER
            }
        for peer, denied_at in self._denied_at.items():
            if peer not in self._knocked_at and at.now >= denied_at + was_here * KNOCK_AFTER:
                self._knocked_at.add(peer)
                effects.sends.append((peer, knock))

    def is_denied(self, at: Situation) -> bool:
        if at.host or not self._denied_at:
            return False
        return not at.table.lets_in(at.me) or _are_most_voters(at, set(self._denied_at))

    def is_banned(self, at: Situation) -> bool:
        """Without the entry that says so, it takes the word of most of the other voters."""
        if not (at.paused and self._banned_by):
            return False
        return not at.has_log or _are_most_voters(at, self._banned_by)


def _are_most_voters(at: Situation, peers: set[NodeKey]) -> bool:
    others = at.voters - {at.me}
    return 2 * len(peers & others) > len(others)


def _with_waiting_bots(table: Table) -> list[NodeKey]:
    waiting = (node for node, it in table.machines.items() if it.bots and not it.bots_allowed)
    return [node for node in waiting if table.is_present(Who(node))]
