"""An old summary's standings lack the points that were held for a seed."""

from collections import Counter

from daifugo.engine.lineup import points_for
from net.api.summary import Summary
from net.protocol.settings import rules_of


def is_paid(summary: Summary) -> bool:
    """Whether its own arithmetic shows that no point is missing. If not, only the log can tell."""
    return summary.solo or all(map(_adds_up, summary.each_match()))


def _adds_up(match: Summary) -> bool:
    rules, standings = rules_of(match.settings.rules), dict(match.standings)
    if match.others is None:  # Release 1 stored no places. No round can have paid more than this.
        most = sum(points_for(rules, place, len(standings)) for place in range(len(standings)))
        return sum(standings.values()) == match.played * most
    earned = Counter(dict(match.inherited))
    for order in match.orders:
        earned.update({name: points_for(rules, at, len(order)) for at, name in enumerate(order)})
    return len(match.orders) == match.played and earned == Counter(standings)
