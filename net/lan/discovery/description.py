"""What a node answers to a probe about its own table."""

from daifugo.rules.ruleset import Rules
from daifugo.seats import MOST_PLAYERS
from net.api.snapshot import Phase, Snapshot
from net.lan.links.messages import MAX_SUMMARY, TableInfo
from net.wire.identity import NodeKey


def describe_table(snapshot: Snapshot, match: bytes, node: NodeKey) -> TableInfo | None:
    """None while the node is not at the table."""
    settings, rules = snapshot.settings, snapshot.rules
    if settings is None or rules is None or snapshot.ending:
        return None
    started = snapshot.phase is not Phase.LOBBY
    names = (*(player.name for player in snapshot.players), *snapshot.newcomers)
    # A bot gives its seat up to a person.
    people = len(names) - sum(player.bot for player in snapshot.players)
    return TableInfo(
        match=match,
        node=node,
        name=settings.name,
        players=() if settings.private else names[:MOST_PLAYERS],
        rules=_summary(rules),
        private=settings.private,
        free_seats=max(0, rules.max_players - people),
        started=started,
        knock=settings.private or (settings.attended and started),
        over=snapshot.phase is Phase.OVER,
    )


def _summary(rules: Rules) -> str:
    """The nearest preset and what differs from it, as `--rules` and `--rule` would take them."""
    preset, changes = rules.nearest_preset()
    spelled = rules.spelled()
    summary = ", ".join((preset, *(f"{key}={spelled[key]}" for key in changes)))
    if len(summary) > MAX_SUMMARY:
        summary = summary[: MAX_SUMMARY - len(" ...")].rpartition(" ")[0] + " ..."
    return summary
