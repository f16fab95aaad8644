"""What must hold after every step of every honest node, whatever the faults and the cheats.

Those of the log and of blame are here. `scores.py` and `secrecy.py` have the rest.
"""

from collections import defaultdict

from net.api.news import Closed, Voided
from net.node.saved import SaveTable, SaveVote
from net.protocol.commands import read_command
from net.protocol.deal_acts import Turn
from net.raft.entries import Entry
from net.raft.messages import PRE_VOTE
from net.raft.raft import Role
from net.raft.recovery import ABSTAIN
from net.table.state import Presence
from tests.sim.scores import (
    rounds_played_alone_pull_nobody_in,
    scores_are_the_sum_of_the_places_shown,
)
from tests.sim.secrecy import Secrecy
from tests.sim.succession.kept import every_shown_result_is_kept


class Invariants:
    def __init__(self, world):
        self.cheats = set()
        """The keys of the machines that cheat."""
        self.hosts_are_honest = True
        """False once a cheat has told nodes different things about the log."""
        self.deceived = set()
        """By key and table, the machines that a host has shown a history of their own."""
        self.false_tables = set()
        """The ids of successors that a cheat founded on a false heritage."""
        self.hosts = {}
        self.committed = {}
        self.results = {}
        self.tables = {}
        """By id, each table as far as any node has played it."""
        self.secrecy = Secrecy(world, self)
        self._world = world
        self._decisions = set()
        self._checked = {}
        self._forgotten = {}
        self._true_members = set()
        self._votes = {}
        self._unworthy = set()
        self._shown = defaultdict(list)
        self._states = {}
        self._last_seen = {}

    def inspect(self, machine, effects):
        node, honest = machine.node, machine.key not in self.cheats
        if node.match is None:
            return
        if honest:
            self._inspect_honest(machine, effects)
        elif self.hosts_are_honest:
            self.one_host_a_term(node)
        self._last_seen[machine] = node.table
        self.secrecy.inspect_commands(machine)

    def note_a_table(self, machine, table):
        deceived = (machine.key, table.id) in self.deceived
        if not deceived and table is not self._last_seen.get(machine):
            self.secrecy.follow_deals(table)
            known = self.tables.get(table.id)
            if table.founded and (known is None or len(known.results) < len(table.results)):
                self.tables[table.id] = table

    def note_a_lost_file(self, machine):
        """It no longer answers for what it stored or showed."""
        key = machine, machine.disk.lineage
        self._forgotten[key] = max(machine.disk.commit, self._checked.get(key, 0))
        self._shown.pop(machine, None)
        self._true_members.discard(machine)
        self._check_again(machine)

    def note_early_sends(self, machine):
        """A new host can be followed even if it dies before it is inspected."""
        if self.hosts_are_honest:
            self.one_host_a_term(machine.node)

    def note_a_campaign(self, machine, candidate, request):
        behind = (request.last_term, request.last_index) < machine.node.replica.raft.last
        if behind and request.kind != PRE_VOTE:
            self._unworthy.add((machine, machine.disk.lineage, request.term, candidate))

    def _check_again(self, machine):
        self._checked = {key: at for key, at in self._checked.items() if key[0] is not machine}

    def at_the_end(self):
        for machine, results in self._shown.items():
            every_shown_result_is_kept(machine, results)
        self.secrecy.at_the_end()

    def _inspect_honest(self, machine, effects):
        node = machine.node
        table, replica = node.table, node.replica
        moved = any(isinstance(write, SaveTable) for write in effects.writes)
        if self.hosts_are_honest:
            self.one_host_a_term(node)
            self.voters_change_one_at_a_time(replica.raft)
            assert not replica.forks.forked, f"{machine} sees two histories"
            for write in effects.writes:
                if isinstance(write, SaveTable):
                    self._check_again(machine)
                elif (
                    isinstance(write, SaveVote) and write.vote not in (None, ABSTAIN) and not moved
                ):
                    self.no_vote_is_cast_by_a_node_that_has_forgotten(machine)
                    self.one_vote_a_term_for_a_log_as_long(machine, write)
            if replica.raft.commit != self._checked.get((machine, machine.disk.lineage), 0):
                advanced = replica.raft.commit > len(self.committed.get(table.id, ()))
                self.one_committed_entry_an_index(machine)
                if advanced and replica.raft.role is Role.LEADER:
                    self.most_voters_hold_what_is_committed(machine)
        if table is not self._last_seen.get(machine):
            if self.hosts_are_honest:
                self.no_shown_move_can_be_lost(machine)
                self.one_table_an_index(table, replica.machine.applied)
            self._inspect_scores(machine, self._last_seen.get(machine), table)
            self.no_honest_node_is_banned(table)
            self.no_member_follows_a_false_successor(machine, table)
        if moved:
            every_shown_result_is_kept(machine, self._shown[machine])
        for peer in effects.drops:
            assert peer in self.cheats, f"{machine} closed an honest link"
        self.secrecy.inspect_people(machine, effects)
        for item in effects.news_for(0):
            if isinstance(item, Voided):
                assert self.cheats or not item.blamed, f"{item.blamed} were blamed"
            elif isinstance(item, Closed):
                self.all_tell_one_result(item.result)
                self._shown[machine].append(item.result)

    def _inspect_scores(self, machine, before, table):
        if before is None or before.results is not table.results or before.scores != table.scores:
            scores_are_the_sum_of_the_places_shown(table)
        was_here = before is not None and before.id == table.id and before.is_present(machine.who)
        if table.heritage and not self.cheats and table.is_present(machine.who) and not was_here:
            rounds_played_alone_pull_nobody_in(machine, self.tables, self.committed)

    # The log.

    def one_host_a_term(self, node):
        raft = node.replica.raft
        if raft.role is Role.LEADER:
            host = self.hosts.setdefault((node.table.id, raft.term), raft.me)
            assert host == raft.me, f"two hosts in term {raft.term}"
        elif raft.leader:
            host = self.hosts.get((node.table.id, raft.term))
            assert host == raft.leader, f"a host is followed that did not win term {raft.term}"

    def voters_change_one_at_a_time(self, raft):
        """Only then do any two majorities overlap."""
        if raft.role is Role.LEADER and raft.chain.voters_changed_at > raft.commit and raft.current:
            before = raft.chain.voters_at(raft.chain.voters_changed_at - 1)
            assert before == raft.chain.voters_at(raft.commit), "two changes of voters overlap"

    def only_what_is_stored_is_acknowledged(self, machine, reply):
        stored = not reply.ok or reply.index <= len(machine.disk.entries)
        assert stored or machine.key in self.cheats, (
            f"{machine} acknowledges what it has not stored"
        )

    def one_vote_a_term_for_a_log_as_long(self, machine, write):
        key = machine, machine.disk.lineage, write.term
        elected = self.hosts.get((machine.disk.lineage[-1], write.term))
        if key[:2] in self._forgotten and write.vote == elected:
            return  # It has recovered, and notes the term's host so as not to vote in that term.
        assert self._votes.setdefault(key, write.vote) == write.vote, f"{machine} votes twice"
        assert (*key, write.vote) not in self._unworthy, f"{machine} votes for a shorter log"

    def no_vote_is_cast_by_a_node_that_has_forgotten(self, machine):
        """After losing its file, it must hold again all that it had committed."""
        had = self._forgotten.get((machine, machine.disk.lineage), 0)
        assert len(machine.disk.entries) >= had, f"{machine} votes with a log that it has lost"

    def one_table_an_index(self, table, applied):
        """Whether a node folded every entry or began from a checkpoint."""
        state = table.settings, table.people, table.scores, table.results, table.deals, table.head
        assert self._states.setdefault((table.id, applied), state) == state, (
            "two tables at one index"
        )

    def one_committed_entry_an_index(self, machine):
        disk, commit = machine.disk, machine.node.replica.raft.commit
        known = self.committed.setdefault(disk.lineage[-1], [])
        for at in range(self._checked.get((machine, disk.lineage), 0), commit):
            if at == len(known):
                known.append(disk.entries[at])
                self.the_loser_of_a_race_stays_out_of_the_log(disk.entries[at])
            assert disk.entries[at] == known[at], "two entries were committed at one index"
        self._checked[machine, disk.lineage] = commit

    def the_loser_of_a_race_stays_out_of_the_log(self, raw):
        """Its cards go back to its hand, so nobody may read them there."""
        if self.cheats or b"\xa4turn" not in raw:
            return
        _, command = read_command(Entry.read(raw, trusted=True).body.payload.command)
        if isinstance(act := command.act, Turn):
            decision = command.table, act.deal, act.decision
            assert decision not in self._decisions, "two moves for one decision are in the log"
            self._decisions.add(decision)

    def most_voters_hold_what_is_committed(self, host):
        raft, lineage = host.node.replica.raft, host.disk.lineage
        chain, index = raft.chain, raft.commit
        holders = set(self.cheats)
        for machine in self._world.machines:
            disk = (
                machine.disk
                if machine.disk.lineage == lineage
                else machine.disk.earlier.get(lineage[-1])
            )
            held = disk and disk.entries[index - 1 : index] == [host.disk.entries[index - 1]]
            if held or (machine, lineage) in self._forgotten:
                holders.add(machine.key)
        electorates = chain.voters, chain.voters_at(index), chain.voters_at(index - 1)
        assert any(2 * len(holders & it) > len(it) for it in electorates), (
            "a minority's entry is committed"
        )

    def no_shown_move_can_be_lost(self, machine):
        """What a node has folded, and so may have shown, is on its disk and marked as committed.

        The two invariants above then keep it in the log of every later host.
        """
        disk, replica = machine.disk, machine.node.replica
        stored = min(disk.commit, len(disk.entries))
        assert replica.machine.applied <= stored, f"{machine} shows what it has not stored"
        if replica.raft.role is Role.LEADER:
            known = self.committed.get(replica.table.id, [])
            newest = max(term for table, term in self.hosts if table == replica.table.id)
            if known and replica.raft.term == newest:
                held = disk.entries[len(known) - 1 : len(known)]
                assert held == known[-1:], f"the host {machine} lacks a committed entry"

    def all_tell_one_result(self, result):
        assert self.results.setdefault(result.head, result) == result, "two results for one round"

    def no_member_follows_a_false_successor(self, machine, table):
        """A newcomer may, since it has no log to check the heritage against."""
        if machine.key not in table.machines:
            return
        if self.false_tables.isdisjoint(machine.disk.lineage):
            self._true_members.add(machine)
        elif machine.who in table.seated:
            assert machine not in self._true_members, f"{machine} has followed a false successor"

    # Blame.

    def no_honest_node_is_banned(self, table):
        for who, person in table.people.items():
            banned = person.presence is Presence.BANNED
            assert who.node in self.cheats or not banned, f"honest {person.name} was banned"
