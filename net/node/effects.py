"""What a node asks of the world. The shell stores first, and only then sends and shows."""

from dataclasses import dataclass, field
from typing import NamedTuple

from daifugo.engine.view import View
from net.api.news import News
from net.api.snapshot import Decision
from net.api.summary import SideMatch
from net.node.jobs import Job
from net.node.saved import Write
from net.protocol.messages import Message
from net.wire.identity import NodeKey


class BotRequest(NamedTuple):
    """Have a bot choose a move, and give it to `Node.decide`. The level may be `MODULE:NAME`."""

    decision: Decision
    view: View
    level: str
    seed: int


@dataclass
class Effects:
    writes: list[Write] = field(default_factory=list)
    """One transaction. Only the `early` sends and the `jobs` do not wait for it."""
    sends: list[tuple[NodeKey, Message]] = field(default_factory=list)
    early: int = 0
    """So many of the first `sends` depend on none of the `writes`, and may go before them."""
    drops: list[NodeKey] = field(default_factory=list)
    """Links to close, once what is sent to them has gone."""
    wanted: frozenset[NodeKey] | None = None
    """The nodes to keep a link to. Given several times a second."""
    bot_requests: list[BotRequest] = field(default_factory=list)
    jobs: list[Job] = field(default_factory=list)
    """Run each away from the event loop, and give its result to `Node.finish`."""
    news: list[tuple[int | None, News]] = field(default_factory=list)
    """Each item with the number of the guest that it is for. None stands for everyone here."""
    side_matches: tuple[SideMatch, ...] | None = None
    """For the match's summary, if they have changed."""

    def tell(self, *news: News, guest: int | None = None) -> None:
        self.news += ((guest, item) for item in news)

    def news_for(self, guest: int = 0) -> list[News]:
        """What one person is told. Only theirs shows their cards."""
        return [item for audience, item in self.news if audience in (None, guest)]

    def take_early_sends(self) -> list[tuple[NodeKey, Message]]:
        """Those that wait for no write."""
        count = self.early if self.writes else len(self.sends)
        early, self.sends, self.early = self.sends[:count], self.sends[count:], 0
        return early

    def forget(self, peer: NodeKey) -> None:
        """Its link has gone, and what was meant for that one must not open the next."""
        self.sends = [send for send in self.sends if send[0] != peer]
