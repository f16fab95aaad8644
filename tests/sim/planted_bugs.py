"""Bugs to plant in the node, one for each rule that keeps it safe. They test the simulator."""

import dataclasses
from collections.abc import Callable
from typing import NamedTuple
from unittest.mock import ANY

from msgspec.structs import replace

from net.deal import shuffling
from net.deal.secrets import Secrets
from net.node.duties import dealing
from net.node.effects import Effects
from net.node.own_seats import OwnSeats
from net.node.replication import hosting, persistence
from net.node.replication.hosting import Hosting
from net.node.replication.replica import Replica
from net.node.reporting import snapshots
from net.node.saved import SaveCommit, SaveVote
from net.node.succession import precedence, successors
from net.raft.entries import Chain, Voters
from net.raft.progress import FollowerProgress
from net.raft.raft import Raft
from net.table import fold, membership, rounds
from net.table.state import Table
from tests.sim.machine import Machine

BROKEN_LOG = (
    "two hosts|two entries|two histories|two tables|lacks a committed|honest link|did not win"
    "|overwritten|out of its place|has not stored|a minority|votes twice|a shorter log"
)


class Bug(NamedTuple):
    plant: Callable
    theme: str
    symptom: str
    first_seed: int
    """Where the search begins. A good guess only saves time."""


BUGS = []


def caught_in(theme, symptom, first_seed=0):
    def register(plant):
        BUGS.append(Bug(plant, theme, symptom, first_seed))
        return plant

    return register


@caught_in("elections", BROKEN_LOG, first_seed=2)
def votes_for_a_shorter_log(patch):
    patch.setattr(Raft, "_is_up_to_date", lambda self, request: True)


@caught_in("elections", BROKEN_LOG)
def votes_twice_in_a_term(patch):
    patch.setattr(Raft, "_may_vote_for", lambda self, candidate: True)


@caught_in("elections", BROKEN_LOG + "|not elected by a majority")
def takes_half_for_a_majority(patch):
    def is_majority(self, nodes, of=None):
        voters = of or self.chain.voters
        return 2 * len(voters.intersection((self.me, *nodes))) >= len(voters)

    patch.setattr(Raft, "is_majority", is_majority)


@caught_in("elections", BROKEN_LOG)
def commits_what_it_has_only_sent(patch):
    next_append = FollowerProgress.next_append

    def hasty(self, *arguments):
        append = next_append(self, *arguments)
        self.match = self.sent
        return append

    patch.setattr(FollowerProgress, "next_append", hasty)


@caught_in("unheard host", BROKEN_LOG)
def commits_past_what_it_has_checked(patch):
    accept = Raft._accept

    def trusting(self, append, now):
        agreed = accept(self, append, now)
        self.commit = max(self.commit, min(append.commit, len(self.chain)))
        return agreed

    patch.setattr(Raft, "_accept", trusting)


@caught_in("elections", BROKEN_LOG)
def does_not_store_its_term_or_vote(patch):
    store = Machine.store
    patch.setattr(Machine, "store", lambda it, w: isinstance(w, SaveVote) or store(it, w))


@caught_in("elections", BROKEN_LOG, first_seed=2)
def does_not_store_an_overwritten_entry(patch):
    def appends_only(self, entry, index):
        fresh = index > len(self.chain)
        Chain.put(self.chain, entry, index)
        if fresh:
            self._changed_from = min(self._changed_from or index, index)

    patch.setattr(Raft, "_put", appends_only)


@caught_in("elections", "acknowledges what it has not stored")
def acknowledges_before_storing(patch):
    patch.setattr(Replica, "_may_send_early", lambda *_: True)


@caught_in("elections", "shows what it has not stored")
def does_not_store_its_commit(patch):
    take = persistence.Persistence.take

    def forgetful(self):
        return [write for write in take(self) if not isinstance(write, SaveCommit)]

    patch.setattr(persistence.Persistence, "take", forgetful)


@caught_in("newcomers", "two changes of voters overlap", first_seed=3)
def lets_changes_of_voters_overlap(patch):
    reconfigure = Hosting.reconfigure

    def twice(self, *arguments):
        reconfigure(self, *arguments)
        if self._raft.accepts_proposals:
            reconfigure(self, *arguments)

    patch.setattr(Hosting, "reconfigure", twice)
    patch.setattr(Raft, "change_voters", lambda it, nodes: it._append(Voters(tuple(sorted(nodes)))))


@caught_in("lost file", "votes with a log that it has lost", first_seed=2)
def votes_after_losing_its_file(patch):
    patch.setattr(Raft, "recovering", False)


@caught_in("false host", "did not win")
def follows_any_voter_that_says_it_hosts(patch):
    answer = Raft._answer_append

    def credulous(self, peer, *arguments):
        self.chain.leader_of = lambda term: peer
        answer(self, peer, *arguments)

    patch.setattr(Raft, "_answer_append", credulous)


@caught_in("restarts", "two tables|two results|a wrong score")
def leaves_the_scores_out_of_a_checkpoint(patch):
    pack = persistence.pack_checkpoint
    patch.setattr(
        persistence, "pack_checkpoint", lambda *it: pack(*it[:2], replace(it[2], scores={}))
    )


@caught_in("successors", "has lost round")
def drops_the_rounds_of_a_table_that_gives_way(patch):
    patch.setattr(successors, "_list_side_matches", lambda *_: None)


@caught_in("false successor", "followed a false successor")
def believes_any_heritage(patch):
    patch.setattr(precedence, "is_true_successor", lambda *_: True)


@caught_in("false shuffle", "was banned")
def does_not_check_a_shuffle(patch):
    patch.setattr(shuffling, "shuffle_holds", lambda *_: True)


@caught_in("false lock", "was banned")
def does_not_check_a_lock(patch):
    patch.setattr(shuffling, "lock_holds", lambda *_: True)


@caught_in("two shuffles", "was banned", first_seed=2)
def does_not_check_what_an_act_answers(patch):
    patch.setattr(fold, "answered_entry", lambda *_: ANY)


@caught_in("false close", "gave its seed away early")
def takes_the_hosts_word_that_a_round_is_over(patch):
    patch.setattr(dealing, "_keeps_seed", lambda *_: False)


@caught_in("lids", "a wrong score", first_seed=3)
def holds_back_the_points_of_whoever_is_away(patch):
    closed = rounds.closed

    def stingy(table, deal, *arguments):
        after = closed(table, deal, *arguments)
        away = [deal.lineup.players[seat] for seat in rounds.absent_seats(table, deal)]
        scores = after.scores | {name: table.scores.get(name, 0) for name in away}
        result = dataclasses.replace(after.results[-1], scores=scores)
        return replace(after, scores=scores, results=(*table.results, result))

    patch.setattr(rounds, "closed", stingy)


@caught_in("lids", "others can open the seed")
def commits_to_a_seed_with_the_seed_itself(patch):
    patch.setattr(Secrets, "commitment", property(lambda self: self.seed))


@caught_in("lids", "others can open the card")
def locks_every_position_with_one_scalar(patch):
    lock_scalar = Secrets.lock_scalar
    patch.setattr(Secrets, "lock_scalar", lambda self, position: lock_scalar(self, 0))


@caught_in("lids", "can work out the hand")
def runs_every_bot_on_the_founders_machine(patch):
    bot_seats = Table.bot_seats

    def at_home(table):
        return [bot._replace(runner=table.seated[0].node) for bot in bot_seats(table)]

    patch.setattr(Table, "bot_seats", at_home)


@caught_in("phones", "is not told truly")
def does_not_tell_a_player_who_is_exposed(patch):
    patch.setattr(snapshots, "_exposed_to", lambda *_: None)


@caught_in("successors", "pulled in by rounds that were played alone", first_seed=2)
def counts_rounds_that_were_played_alone(patch):
    for module in (membership, precedence, successors):
        patch.setattr(module, "is_side_match", lambda table: False)


@caught_in("phones", "tells another's cards")
def tells_everyone_at_a_machine_the_same_news(patch):
    tell = Effects.tell
    patch.setattr(Effects, "tell", lambda self, *news, guest=None: tell(self, *news))


@caught_in("phones", "another's cards")
def shows_a_guest_the_owners_hand(patch):
    of = OwnSeats.of
    patch.setattr(OwnSeats, "of", lambda self, deal, who: of(self, deal, who._replace(guest=0)))


@caught_in("races", "two moves for one decision", first_seed=4)
def puts_both_moves_of_a_race_in_the_log(patch):
    patch.setattr(hosting, "_place", lambda proposal: proposal.signed)
