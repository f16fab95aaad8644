"""The pages that a player can open over the table to look something up."""

from collections.abc import Callable

from cli.client.table_session import TableSession
from cli.client.wording.answers import answer
from cli.client.wording.vocabulary import Ask
from cli.frontends.screen.draw.feed import INKS, Feed
from cli.frontends.screen.draw.played import draw_played
from cli.frontends.screen.pages.replay import ReplayPage
from cli.frontends.screen.pages.review import review_in_own_thread
from cli.frontends.screen.pages.table.help import help_for, rules_of
from cli.frontends.screen.pages.text_page import Passage, TextPage
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.page import Page
from cli.frontends.screen.toolkit.widgets import BACK, framed
from cli.i18n import Voice
from daifugo.phrase import Phrase
from net.api.snapshot import Phase


def page_for(
    ask: Ask, table: TableSession, feed: Feed, refresh: Callable[[], None], voice: Voice
) -> Page[None] | None:
    """None if one line is answer enough. A page follows the table while it is open."""
    snapshot = table.snapshot
    between_rounds = snapshot.phase in (Phase.RESULTS, Phase.OVER)
    match ask:
        case Ask.HELP:
            return TextPage(Phrase("Help"), lambda: help_for(table.snapshot, table.address, voice))
        case Ask.RULES if rules := snapshot.rules:
            return TextPage(Phrase("Help"), lambda: rules_of(table.snapshot.rules or rules))
        case Ask.LOG:
            return TextPage(Phrase("Log"), lambda: _log(feed), at_end=True)
        case Ask.PLAYED if snapshot.round is not None:
            return PlayedCardsPage(table)
        case Ask.REPLAY | Ask.REVIEW if between_rounds and (played := table.last_round()):
            name = snapshot.settings.name if snapshot.settings else ""
            reviewer = table.review if snapshot.phase is Phase.RESULTS else review_in_own_thread
            page = ReplayPage(name, [played], snapshot.me, refresh, reviewer)
            if ask is Ask.REPLAY or page.show_review(alone=True):
                return page
    if len(answer(ask, snapshot)) == 1 and ask is not Ask.MOVES:
        return None
    return TextPage(Phrase("Table"), lambda: [*map(Passage, answer(ask, table.snapshot))])


def _log(feed: Feed) -> list[Passage]:
    return [Passage(line.text, INKS[line.tone]) for line, _ in feed.entries]


class PlayedCardsPage(Page[None]):
    def __init__(self, table: TableSession) -> None:
        self._table, self._snapshot = table, table.snapshot

    def draw(self, area: Area) -> None:
        if self._table.snapshot.round is not None:
            self._snapshot = self._table.snapshot
        draw_played(framed(area, area.say(Phrase("Cards played")), (BACK,)), self._snapshot)

    def press(self, key: str) -> None:
        if key in ("escape", "enter"):
            self.close(None)
