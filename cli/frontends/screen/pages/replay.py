"""Stepping through a finished match, forwards and backwards, with every revealed hand open."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from cli.client.replay_cursor import Frame, ReplayCursor, last_view
from cli.client.wording.actions import describe_move
from cli.frontends.screen.draw.open_hands import draw_open_hands
from cli.frontends.screen.draw.results import draw_outcome
from cli.frontends.screen.pages.review import Reviewer, ReviewPage, review_in_own_thread
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.keys import latin
from cli.frontends.screen.toolkit.page import Page
from cli.frontends.screen.toolkit.widgets import BACK, Key, framed, title_bar
from daifugo.phrase import Phrase
from net.api.snapshot import Phase, Snapshot
from net.records.verification import PlayedRound

if TYPE_CHECKING:
    from daifugo.coach.review import Mistake

_REVIEW = Key("r", Phrase("Review"), "r")
_PREVIOUS = Key("←", Phrase("Previous"), "left")
_NEXT = Key("→", Phrase("Next"), "right")
_ROUND = Key("↑↓", Phrase("Round"), "down")


class ReplayPage(Page[None]):
    def __init__(
        self,
        table: str,
        rounds: Sequence[PlayedRound],
        me: str,
        refresh: Callable[[], None],
        reviewer: Reviewer = review_in_own_thread,
    ) -> None:
        """`me` is the player whose moves the review judges."""
        self._table, self._me, self._refresh, self._reviewer = table, me, refresh, reviewer
        self._cursor = ReplayCursor(rounds)
        self._reviews: dict[int, ReviewPage] = {}
        """By the index of their round."""
        self._open_review: ReviewPage | None = None

    def show_review(self, alone: bool = False) -> bool:
        """False if there is none to be had. Leaving one that is shown `alone` closes this page."""
        cursor = self._cursor
        if cursor.index not in self._reviews:
            if (view := last_view(cursor.played, self._me)) is None:
                return False
            self._reviews[cursor.index] = ReviewPage(view, self._reviewer, self._refresh)

        def closed(mistake: "Mistake | None") -> None:
            self._open_review = None
            if mistake is not None:
                cursor.step = _step_of(mistake, cursor.frames)
            elif alone:
                self.close(None)

        self._open_review = self._reviews[cursor.index]
        self._open_review.close = closed
        return True

    def stop(self) -> None:
        for review in self._reviews.values():
            review.stop()

    def draw(self, area: Area) -> None:
        if self._open_review:
            self._open_review.draw(area)
            return
        cursor, title = self._cursor, area.say(Phrase("Replay: {table}", table=self._table))
        keys = [_PREVIOUS, _NEXT, *[_ROUND] * (len(cursor.rounds) > 1)]
        keys += [_REVIEW] if cursor.rounds and self._me in cursor.played.lineup.players else []
        room = framed(area, title, [*keys, BACK])
        if not cursor.rounds:
            empty = Phrase("No round of this match was played to its end.")
            room.inset(2).paragraph(room.height // 2, area.say(empty), "faint", centred=True)
            return
        result = cursor.played.result
        where = Phrase(
            "round {number}, move {step}/{steps}",
            number=result.number,
            step=cursor.step,
            steps=len(cursor.frames),
        )
        bar = title_bar(area)
        bar.part(0, 0, bar.right(0, area.say(where)) - 1).line(0, title, "gold")
        if cursor.frame is None:
            results = tuple(each.result for each in cursor.rounds[: cursor.index + 1])
            draw_outcome(
                room,
                Snapshot(
                    "",
                    Phase.OVER,
                    rules=cursor.played.lineup.rules,
                    results=results,
                    scores=result.scores,
                ),
            )
        else:
            draw_open_hands(room, cursor.played, cursor.frame, self._advice())

    def press(self, key: str) -> None:
        cursor = self._cursor
        match latin(key):
            case _ if self._open_review:
                self._open_review.press(key)
            case "escape" | "q":
                self.close(None)
            case _ if not cursor.rounds:
                pass
            case "right" | " " | "enter" | "wheel-down":
                cursor.forward()
            case "left" | "backspace" | "wheel-up":
                cursor.back()
            case "down" | "pagedown":
                cursor.go_to(cursor.index + 1)
            case "up" | "pageup":
                cursor.go_to(cursor.index - (not cursor.step))
            case "r":
                self.show_review()
            case "home":
                cursor.to_deal()
            case "end":
                cursor.to_result()

    def _advice(self) -> Phrase | None:
        """Just before a move that the review found costly, what would have been better."""
        cursor, review = self._cursor, self._reviews.get(self._cursor.index)
        for mistake in review.mistakes if review else ():
            if _step_of(mistake, cursor.frames) == cursor.step:
                return Phrase(
                    "Your move: {played}. Better: {better}. {reason}",
                    played=describe_move(mistake.played),
                    better=describe_move(mistake.better),
                    reason=mistake.reason,
                )
        return None


def _step_of(mistake: "Mistake", frames: Sequence[Frame]) -> int:
    return sum(len(frame.history) < len(mistake.view.history) for frame in frames)
