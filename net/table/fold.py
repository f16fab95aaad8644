"""One committed entry at a time, from the table before it to the table after it.

A table is immutable, so a refused command cannot leave anything half done, and a host can try a
command before it puts it in the log.
"""

from msgspec.structs import replace

from daifugo.errors import Refusal
from net.api.news import Dealt, MatchEnded, News, SteppedAway
from net.deal.refusals import OutOfPlace
from net.deal.shuffling import ProofChecker, check_now, skip_check
from net.deal.state import Deal
from net.deal.steps import deal_after
from net.protocol import member_acts as acts
from net.protocol.commands import Act, Command, read_command
from net.protocol.deal_acts import DealAct, ProveShuffle, Reveal, SeatAct, Unlock
from net.raft.entries import Chain, Entry, SignedCommand, Voters
from net.table import membership, rounds
from net.table.absence import with_vote, without_the_absent
from net.table.founding import founded, with_milestone
from net.table.naming import renamed
from net.table.state import Presence, Table
from net.table.stewardship import with_steward_act
from net.wire.identity import NodeKey, Who


def fold(table: Table, entry: Entry, check: ProofChecker = check_now) -> tuple[Table, list[News]]:
    """Raises `Refusal` or `Malformed` for a command that every node is to pass over."""
    before, news = table, list[News]()
    match entry.body.payload:
        case Voters(nodes):
            table = replace(table, voters=table.electorate.union(nodes))
        case SignedCommand(signed):
            author, command = read_command(signed)
            table = obey(table, author, command, entry.body.index, entry.host, news, check)
        case _:
            return table, news
    table = rounds.advanced(without_the_absent(table, news), entry, news)
    return with_entry_noted(before, table, entry, news), news


def is_improper(table: Table, entry: Entry, chain: Chain) -> bool:
    """Whether Raft allows the entry, but the table before it shows that its host is dishonest.

    A host changes the voters only when it has applied its whole log, so it saw this very table.
    """
    index, payload = entry.body.index, entry.body.payload
    if not isinstance(payload, Voters) or index == 1:
        return False
    (changed,) = chain.voters_at(index - 1).symmetric_difference(payload.nodes)
    return (changed in payload.nodes) != (changed in table.playing)


def obey(
    table: Table,
    author: NodeKey,
    command: Command,
    index: int,
    host: NodeKey,
    news: list[News],
    check: ProofChecker = skip_check,
) -> Table:
    """What the command itself does, before all that follows from it. Raises `Refusal`.

    A host that tries a command need not check its proof: a false one is logged too, as evidence.
    """
    act = command.act
    if command.table != table.id or table.founded == isinstance(act, acts.FoundTable):
        raise OutOfPlace
    if command.answers != answered_entry(table, act):
        raise OutOfPlace
    if isinstance(act, acts.FoundTable):
        if (index, author) != (1, host):
            raise OutOfPlace
        table = founded(table, author, act)
    elif isinstance(act, acts.AwayVote | acts.OverdueVote):
        table = with_vote(table, author, act)
    elif isinstance(act, Reveal):
        table = _with_seed(table, author, act, news)
    elif isinstance(act, DealAct):
        table = _with_seat_act(table, author, act, host, news, check)
    else:
        table = with_member_act(table, author, act, index, news)
    return table.with_machine(author, latest=index, missed_by=frozenset())


def answered_entry(table: Table, act: Act) -> bytes:
    """The hash of the entry that a command must name with this act. Empty if it names none."""
    if isinstance(act, DealAct):
        if (deal := table.last_deal if isinstance(act, Reveal) else table.dealing) is None:
            return b""
        if isinstance(act, ProveShuffle) and act.seat in deal.unproven:
            return deal.deck_heads[deal.shuffle_step(act.seat)]
        return deal.head
    if isinstance(act, acts.OverdueVote):
        return table.deal.head if table.deal else table.head
    bound = acts.Ready | acts.Hurry | acts.Leave | acts.Asleep | acts.KickVote | acts.FinishMatch
    return table.head if isinstance(act, bound) else b""


def with_member_act(
    table: Table, author: NodeKey, act: acts.MemberAct, index: int, news: list[News]
) -> Table:
    """Raises `Refusal`, in words meant for the person."""
    who, machine = Who(author, act.guest), table.machines.get(author)
    if act.serial != (machine.serial if machine else 0):
        raise OutOfPlace
    if not (isinstance(act, acts.Join) or table.is_present(who)):
        raise OutOfPlace
    match act:
        case acts.Join():
            table = membership.joined(table, who, act, index, news)
        case acts.Leave():
            table = membership.left(table, who, news)
        case acts.Asleep():
            table = membership.asleep(table, who, news)
        case acts.StandUp():
            table = membership.stood_up(table, who, news)
        case acts.SetName(name=name):
            table = renamed(table, who, name, news)
        case _ if not table.has_a_say(who):
            raise Refusal(membership.ONLY_WATCHING)
        case acts.Ready():
            table = rounds.with_ready(table, who, act, news)
        case acts.Hurry():
            table = rounds.hurried(table, who, news)
        case acts.Admit(node=node):
            table = membership.admitted(table, who, node)
        case acts.KickVote(target=target):
            table = membership.with_kick_vote(table, who, Who(*target), index, news)
        case acts.SetSteppedAway(away=away):
            if away == table.people[who].stepped_away:
                raise OutOfPlace
            news.append(SteppedAway(table.people[who].name, away))
            table = table.with_person(who, stepped_away=away, idle=False)
        case _:
            table = with_steward_act(table, who, act, news).with_person(who, idle=False)
    return table.with_machine(author, serial=act.serial + 1)


def with_entry_noted(before: Table, table: Table, entry: Entry, news: list[News]) -> Table:
    """Note the entry as the one to answer, wherever it has taken things further."""
    if (deal := table.dealing) is not None and _progress(deal) != _progress(before.dealing):
        deal = replace(deal, head=entry.hash)
        if table.deal:
            table = replace(table, deal=deal, overdue=frozenset())
        else:
            table = replace(table, prepared=deal)
    if not before.founded or _chapter(before) != _chapter(table):
        table = replace(table, head=entry.hash, overdue=frozenset())
    if table.over and not before.over:
        if before.founded:  # A successor may inherit an end that has been told.
            news.append(MatchEnded(table.winners, table.scores, table.played))
        table = replace(table, ended_at=entry.body.index)
    return with_milestone(before, table, entry.body.index)


def _progress(deal: Deal | None) -> object:
    return deal and (deal.number, deal.stage, deal.decision, len(deal.decks))


def _chapter(table: Table) -> object:
    return table.deal and table.deal.number, table.settings.rules, table.over


def _with_seat_act(
    table: Table,
    author: NodeKey,
    act: SeatAct,
    host: NodeKey,
    news: list[News],
    check: ProofChecker,
) -> Table:
    deal = _deal_of(table.dealing, author, act)
    if not table.is_present(deal.keeper(act.seat)):
        raise OutOfPlace
    if deal is table.prepared:
        if isinstance(act, Unlock):  # Nobody may know a card until all are ready.
            raise OutOfPlace
        return replace(table, prepared=deal_after(deal, act, check))
    after = deal_after(deal, act, check)
    if after.dealt and not deal.dealt:
        news.append(Dealt(table.played + 1, deal.lineup, "".join(table.owners([host]))))
    return rounds.with_deal(table, deal, after, news)


def _with_seed(table: Table, author: NodeKey, act: Reveal, news: list[News]) -> Table:
    deal = _deal_of(table.last_deal, author, act)
    if table.status(author) in (None, Presence.BANNED):
        raise OutOfPlace
    return rounds.with_opened_deal(table, deal, deal_after(deal, act), news)


def _deal_of(deal: Deal | None, author: NodeKey, act: SeatAct) -> Deal:
    if deal is None or deal.number != act.deal or act.seat not in deal.seats_of(author):
        raise OutOfPlace
    return deal
