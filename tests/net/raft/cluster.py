"""Raft nodes whose messages and time are in the test's hands."""

from random import Random

from net.raft.entries import Chain, table_id
from net.raft.raft import Raft, Role
from net.wire.identity import Identity

NONCE = bytes(32)
IDENTITIES = {name: Identity(name.encode() * 32) for name in "abcde"}
KEYS = {name: identity.key for name, identity in IDENTITIES.items()}
TABLE = table_id(KEYS["a"], NONCE)


class Cluster:
    """Founded by `a`. Nothing is delivered, and no time passes, unless the test says so."""

    def __init__(self, names):
        self.now = 0.0
        self.nodes = {}
        for name in names:
            self.start_empty(name)
        self["a"].found(NONCE, b"founded")
        self.talk(names)
        for name in names[1:]:
            self["a"].change_voters(self["a"].chain.voters | {KEYS[name]})
            self.talk(names)

    def __getitem__(self, name):
        return self.nodes[name]

    def start_empty(self, name):
        """A new node, or one that has lost its disk."""
        old = self.nodes.pop(name, None)
        node = Raft(IDENTITIES[name], Chain(TABLE), (0, None, 0), bool, Random(0))
        for other in self.nodes.values():
            if old:
                other.link_down(node.me, self.now)
            other.link_up(node.me, self.now)
            node.link_up(other.me, self.now)
        self.nodes[name] = node
        return node

    def talk(self, names, until=lambda: False):
        """Deliver among these until they fall silent. What they send to others is lost."""
        by_key = {self[name].me: self[name] for name in names}
        while mail := [(node.me, *item) for node in by_key.values() for item in node.outgoing()]:
            for sender, receiver, message in mail:
                if receiver in by_key:
                    by_key[receiver].receive(sender, message, self.now)
                    if until():
                        return

    def elect(self, name, names, until=lambda: False):
        """Time passes until all leaders are forgotten, and then `name` stands."""
        self.now += 10
        for node in self.nodes.values():
            if node.role is Role.LEADER:
                node.tick(self.now)
                node.outgoing()
        self[name].tick(self.now)
        self.talk(names, until)
